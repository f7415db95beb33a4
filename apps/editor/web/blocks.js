// Blocks of strands: which one is open, and the edits that apply to a whole block.

import { refuse } from "./controls.js";
import { revealTiles } from "./sheet-view.js";
import { change, show, ui } from "./store.js";
import { boxAround, cellOf, tileAt } from "./tiles.js";

/** @import {Frame, Rewrite, Spot, Strand, Studio} from "./animation-types.js" */
/** @import {Cell} from "./tiles.js" */
/** @import {Pick, Sheet} from "./types.js" */
/** @import {Point} from "./viewport.js" */

/** That of the view on show. @type {Studio} */
export let studio;
/** @type {Map<string, Strand>} */
let byBase = new Map();

/** @param {Spot} spot */
const keyOf = ({ sheet, tile }) => `${tile} ${sheet?.name}`;

/** Call it first when a view is drawn. Of two strands on one base, the last counts. @param {Studio} next */
export function useStudio(next) {
  studio = next;
  byBase = new Map(next.strands.flatMap((each) => (each.base ? [[keyOf(each.base), each]] : [])));
}

/** The strand that plays in place of a tile. @param {Spot} spot */
export const strandOn = (spot) => byBase.get(keyOf(spot));
/** @param {Spot | undefined} spot */
export const isOnShow = (spot) => !!spot?.sheet && spot.sheet.name === studio.sheet?.name;

/** `lead` first, and then the strands on those tiles that an edit of it fits. @param {Strand} lead */
export function blockOf(lead, tiles = lead.block) {
  const { base, keeper, frames } = lead;
  if (!base || strandOn(base) !== lead || !tiles?.includes(base.tile)) return [lead];
  const fits = (/** @type {Strand} */ other) =>
    other !== lead && other.keeper === keeper && other.frames.length === frames.length;
  return [lead, ...tiles.flatMap((tile) => strandOn({ ...base, tile }) ?? []).filter(fits)];
}

/** @param {Strand[]} strands */
export function blocksAmong(strands) {
  const listed = new Set();
  return strands.flatMap((strand) => {
    if (listed.has(strand)) return [];
    const block = blockOf(strand);
    block.forEach((each) => listed.add(each));
    return [block];
  });
}

/** Empty if none is open. The tiles with which it was opened hold it together during edits. */
export function openBlock() {
  const { id, tiles } = ui.open ?? {};
  const lead = studio.strands.find((strand) => strand.id === id) ?? studio.fallback;
  if (!lead || ui.selection.length) return [];
  return blockOf(lead, tiles?.includes(lead.base?.tile ?? NaN) ? tiles : lead.block);
}

/** The tiles that a block has on the sheet on show: its bases, and then each frame's. @param {Strand[]} block */
export function tilesOnShow(block) {
  const tiles = (/** @type {(Spot | undefined)[]} */ spots) =>
    spots.flatMap((spot) => (spot && isOnShow(spot) ? spot.tile : []));
  return {
    bases: tiles(block.map(({ base }) => base)),
    frames: (block[0]?.frames ?? []).map((_, at) => tiles(block.map(({ frames }) => frames[at]))),
  };
}

/** @param {Strand} strand @param {number[]} [tiles] The bases to open with it. */
export function open(strand, tiles = strand.block) {
  studio.prepare?.(strand);
  show({ open: { id: strand.id, tiles }, selection: [], pick: null });
  const { bases, frames } = tilesOnShow(openBlock());
  revealTiles(bases, frames.flat());
}

/** What a click or a sweep on the sheet does while nothing is being picked. @param {number[]} tiles */
export function select(tiles) {
  const strand = tiles.length === 1 && strandOn({ sheet: studio.sheet, tile: tiles[0] });
  if (strand) open(strand);
  else show({ selection: tiles, pick: null });
}

/** Each strand at the place of its base, playing. @param {Strand[]} block @returns {Cell[]} */
export const cellsOfBlock = (block) =>
  block.map((strand) => {
    const { sheet, tile } = strand.base ??
      strand.frames.find((frame) => frame.sheet) ?? { tile: NaN };
    return { x: 0, y: 0, ...cellOf({ sheet, tile }), sheet, tile, strand };
  });

/**
 * Gives each strand other frames, as one step of undo.
 * @param {Strand[]} strands @param {(frames: Frame[], at: number) => Frame[]} edit @param {Rewrite} [how]
 */
export function rewriteFrames(strands, edit, how = {}) {
  const edited = new Map(strands.map((strand, at) => [strand, edit(strand.frames, at)]));
  tryChange(() => {
    for (const keeper of new Set(strands.map((strand) => strand.keeper))) {
      const own = strands.filter((strand) => strand.keeper === keeper);
      keeper.write(
        own,
        own.map((strand) => edited.get(strand) ?? []),
        how,
      );
    }
  });
}

/** Why an edit was not made. A keeper throws it before it has changed anything. */
export class Refusal extends Error {}

/** As change(), for an edit that may be refused. @param {() => unknown} edit */
export function tryChange(edit) {
  try {
    change(edit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
  }
}

/**
 * The corners of the frames that a sweep gives a block: as many as fit it, or one for a click.
 * @param {Sheet} sheet @param {number[]} tiles @param {{width: number, height: number}} block
 */
function cornersIn(sheet, tiles, { width, height }) {
  const cells = tiles.flatMap((tile) => cellOf({ sheet, tile }) ?? []);
  const swept = boxAround(cells);
  const starts = (
    /** @type {number} */ at,
    /** @type {number} */ room,
    /** @type {number} */ side,
  ) => at === 0 || (at % side === 0 && at + side <= room);
  return cells.filter(
    ({ x, y }) =>
      starts(x - swept.x, swept.width, width) && starts(y - swept.y, swept.height, height),
  );
}

/** The open block's cells, from the corner of the box around them. */
function openShape() {
  const cells = cellsOfBlock(openBlock());
  const box = boxAround(cells);
  return cells.map(({ x, y }) => ({ x: x - box.x, y: y - box.y }));
}

/** @param {number[]} tiles */
function addFrames(tiles) {
  const [block, shape, { sheet }] = [openBlock(), openShape(), studio];
  if (!sheet || !block.length) return;
  const added = cornersIn(sheet, tiles, boxAround(shape)).map((corner) =>
    shape.map(({ x, y }) => tileAt(sheet, { x: corner.x + x, y: corner.y + y }) ?? NaN),
  );
  if (added.flat().some(Number.isNaN)) return refuse("That frame would lie partly off the sheet.");
  const { bases, frames } = tilesOnShow(block);
  const overlaps = (/** @type {number[]} */ frame) =>
    [bases, ...frames].some((old) =>
      old.some((tile, at) => tile !== frame[at] && frame.includes(tile)),
    );
  if (added.some(overlaps))
    return refuse("That frame would overlap another. Click its top left tile.");
  // A last frame of 0 ms holds for ever, and so stays the last.
  rewriteFrames(block, (old, at) => {
    const held = old.at(-1)?.duration === 0;
    const duration = old.at(held ? -2 : -1)?.duration ?? null;
    const all = [...old, ...added.map((frame) => ({ sheet, tile: frame[at], duration }))];
    return all.map((frame, index) =>
      held && index >= old.length - 1
        ? { ...frame, duration: index < all.length - 1 ? duration : 0 }
        : frame,
    );
  });
}

/** @param {number} tile */
function removeFrameOn(tile) {
  const block = openBlock();
  const { bases, frames } = tilesOnShow(block);
  const last = frames.findLastIndex((frame) => frame.includes(tile));
  const stays = frames.some((frame, at) => at !== last && frame.includes(tile));
  const rebases = bases.includes(tile) && !stays;
  if (last >= 0 || rebases)
    rewriteFrames(block, (old) => old.filter((_, at) => at !== last), { rebases });
}

/** @type {Pick} */
export const framePick = {
  id: "frames",
  hint: "Click or sweep frames in order. A right click removes one.",
  add: addFrames,
  remove: removeFrameOn,
  marked: () => [],
  shape: openShape,
};

/**
 * Animates tiles of the sheet on show, and opens them as a block.
 * @param {Point[]} cells @param {Point[]} offsets Of each frame. @param {number} duration
 */
export function animate(cells, offsets, duration) {
  const sheet = /** @type {Sheet} */ (studio.sheet);
  const plans = cells.map((cell) => ({
    base: tileAt(sheet, cell) ?? NaN,
    frames: offsets.map(({ x, y }) => tileAt(sheet, { x: cell.x + x, y: cell.y + y }) ?? NaN),
  }));
  if (plans.some(({ frames }) => frames.some(Number.isNaN)))
    return refuse("A frame would lie on an empty square.");
  const count = plans.filter(({ base }) => strandOn({ sheet, tile: base })).length;
  if (count && !confirm(`Replace the animation of ${count} of these tiles?`)) return;
  tryChange(() => {
    const id = studio.create(plans, duration);
    if (id)
      Object.assign(ui, { open: { id, tiles: plans.map(({ base }) => base) }, selection: [] });
  });
}
