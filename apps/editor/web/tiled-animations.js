// The animations that a Tiled tileset holds itself. One that Tiled cannot hold becomes a clip.

import { orderButtons } from "./animation-card.js";
import { rewriteFrames, tryChange } from "./blocks.js";
import { MODES, addTileClips, mapButton } from "./clip-animations.js";
import { checkbox, choice, note, row } from "./controls.js";
import { currentScene } from "./documents.js";
import { h } from "./dom.js";
import { tilesetOf } from "./map-sheets.js";
import { knownMarks, prepareMarks } from "./marks.js";
import { change, ui } from "./store.js";

/** @import {Frame, Keeper, Spot, Strand} from "./animation-types.js" */
/** @import {MapTileset, Target} from "./types.js" */

/** The duration that Tiled gives a new frame. */
export const TILED_DURATION = 100;

/** @param {number} tile */
const nameOf = (tile) => `Tile ${tile}`;
/** @param {MapTileset} tileset @param {number} tile */
export const tiledId = (tileset, tile) => `tile ${tile} of ${tileset.sheet?.name}`;

/** Pairs of a tile and a duration, or null, by tile. Edits count at once. @param {MapTileset} tileset @returns {Map<number, any>} */
export const tiledAnimations = ({ animations, animationTarget }) =>
  new Map([
    ...animations.map(({ tile, frames }) => /** @type {const} */ ([tile, frames])),
    ...(animationTarget ? knownMarks(animationTarget) : []),
  ]);

/** Inside a change(). @param {MapTileset} tileset @param {[number, number[][]][]} animations Each tile, and its frames. */
export function setTiledAnimations(tileset, animations) {
  const before = tiledAnimations(tileset);
  const marks = animations.map(([tile, frames]) => ({
    target: /** @type {Target} */ ({ ...tileset.animationTarget, tile }),
    clip: frames.length ? frames : null,
    was: before.get(tile) ?? null,
  }));
  prepareMarks(marks)();
}

/** Why Tiled cannot hold these frames of a tile; empty if it can. @param {Spot | undefined} base @param {Frame[]} frames */
export function obstacleIn(base, frames) {
  if (frames.some(({ sheet }) => sheet?.name !== base?.sheet?.name))
    return "it has a frame from another sheet";
  return frames.some(({ duration }) => duration % 1) ? "it has a fraction of a millisecond" : "";
}

/** Inside a change(). The tileset's own animation stays, for the programs that know no clips. @param {Strand[]} block @param {Frame[][]} frames @param {string} mode */
function turnIntoClips(block, frames, mode) {
  const plans = block.map(({ base }, at) => ({
    base: /** @type {Spot} */ (base),
    frames: frames[at],
  }));
  ui.open = { id: addTileClips(plans, mode), tiles: plans.map(({ base }) => base.tile) };
}

/** @param {Strand[]} block @param {boolean} loops */
const setLooping = (block, loops) =>
  rewriteFrames(block, (frames) => {
    const usual = frames.findLast(({ duration }) => duration)?.duration ?? TILED_DURATION;
    const last = frames.length - 1;
    return frames.map((frame, at) => ({
      ...frame,
      duration: !loops && at === last ? 0 : frame.duration || usual,
    }));
  });

/** @type {Keeper} */
const keeper = {
  durations: { min: 0, step: "any" },
  write(block, edited, { rounds }) {
    const frames = edited.map((list) =>
      list.map((frame) => {
        const duration = frame.duration ?? TILED_DURATION;
        return { ...frame, duration: rounds ? Math.round(duration) : duration };
      }),
    );
    if (block.some(({ base }, at) => obstacleIn(base, frames[at])))
      return turnIntoClips(block, frames, "default");
    currentScene()?.tilesets.forEach((tileset, index) => {
      const own = [...block.keys()].filter((at) => block[at].index === index);
      setTiledAnimations(
        tileset,
        own.map((at) => [
          block[at].base?.tile ?? NaN,
          frames[at].map(({ tile, duration }) => [tile, duration]),
        ]),
      );
    });
  },
  remove(block) {
    change(() => {
      keeper.write(
        block,
        block.map(() => []),
        {},
      );
      Object.assign(ui, { pick: null, open: null });
    });
  },
  title: (block) =>
    h(
      "strong",
      { class: "grow" },
      nameOf(block.reduce((least, { base }) => Math.min(least, base?.tile ?? 0), Infinity)),
    ),
  actions: (block) => [...orderButtons(block), mapButton(block)],
  details(block) {
    const [{ base, frames }] = block;
    const toClips = (/** @type {string} */ mode) =>
      tryChange(() =>
        turnIntoClips(
          block,
          block.map((strand) => strand.frames),
          mode,
        ),
      );
    return [
      row(
        choice("Cells start", "default", MODES, toClips),
        checkbox(
          "Loop",
          frames.every(({ duration }) => duration > 0),
          (on) => setLooping(block, on),
        ),
      ),
      note(
        `Saved in ${tilesetOf(base?.sheet)?.target.file}. It plays in Tiled, and in any game that reads Tiled's animations.`,
      ),
    ];
  },
};

/** Leaves out the tiles that a clip plays on. @param {(spot: Spot) => boolean} hasClip @returns {Strand[]} */
export const tiledStrands = (hasClip) =>
  (currentScene()?.tilesets ?? []).flatMap((tileset, index) => {
    const { sheet, animations, blocks } = tileset;
    if (!sheet) return [];
    const timings = new Map(animations.map(({ tile, timing }) => [tile, timing]));
    const blockOf = new Map(blocks.flatMap((block) => block.map((tile) => [tile, block])));
    return [...tiledAnimations(tileset)]
      .filter(([tile, frames]) => frames && !hasClip({ sheet, tile }))
      .sort(([a], [b]) => a - b)
      .map(([tile, frames]) => ({
        id: tiledId(tileset, tile),
        index,
        keeper,
        name: nameOf(tile),
        base: { sheet, tile },
        frames: frames.map((/** @type {number[]} */ [shown, duration]) => ({
          sheet,
          tile: shown,
          duration,
          effective: duration,
        })),
        timing: timings.get(tile),
        block: blockOf.get(tile),
      }));
  });
