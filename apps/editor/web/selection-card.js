// What can be done with the selected tiles: finding their frames, and retiming what they play.

import { animationCard, retimeFields } from "./animation-card.js";
import {
  animate,
  blocksAmong,
  framePick,
  isOnShow,
  open,
  openBlock,
  strandOn,
  studio,
  tilesOnShow,
} from "./blocks.js";
import { button, counted, heading, note, numberField, row } from "./controls.js";
import { follow } from "./documents.js";
import { h } from "./dom.js";
import { preview } from "./preview.js";
import { revealTiles } from "./sheet-view.js";
import { askAgain, refresh, show, ui } from "./store.js";
import { boxAround, cellsOf, tileAt } from "./tiles.js";

/** @import {Timing} from "./animation-types.js" */
/** @import {Sheet} from "./types.js" */
/** @import {Point} from "./viewport.js" */

/** @typedef {{start: Point, step: Point, count: number, perRow: number, first: number}} Run */
/** `cells` are those of the selection that any frame paints. @typedef {{run: Run, offsets: Point[], cells: Point[], timing: Timing, fault: string}} Proposal */

const ORIGIN = { x: 0, y: 0 };

/** All that is known of one selection. `run` is unset until the user has chosen or changed one. @param {string} subject */
const newSearch = (subject) => ({
  subject,
  /** @type {Run[] | undefined} */
  found: undefined,
  place: 0,
  /** @type {Run | undefined} */
  run: undefined,
  /** @type {Proposal | undefined} */
  shown: undefined,
  fault: "",
});
let search = newSearch("");
/** @type {number | null} The duration that the user last asked for. */
let duration = null;

const selectedCells = () => cellsOf(studio.sheet, ui.selection).map(({ x, y }) => ({ x, y }));

/** Tiles that move already keep their pace, until the user gives another. */
function chosenDuration() {
  const [strand] = ui.selection.flatMap((tile) => strandOn({ sheet: studio.sheet, tile }) ?? []);
  return duration ?? (Math.round(strand?.frames[0]?.effective ?? 0) || studio.usual);
}

const isInView = () =>
  ui.view === "animate" || (ui.view === "tilesets" && ui.panel === "animations");

function currentSearch() {
  const subject = JSON.stringify([studio.sheet, ui.selection]);
  return subject === search.subject ? search : (search = newSearch(subject));
}

/** @param {Partial<typeof search>} changes */
function update(changes) {
  Object.assign(search, changes);
  refresh();
}

follow(
  "/api/frames",
  () => {
    if (!isInView() || !studio?.sheet || !selectedCells().length) return null;
    const { run } = currentSearch();
    return { sheet: studio.sheet, block: selectedCells(), duration: chosenDuration(), run };
  },
  (/** @type {{proposals: Proposal[]}} */ { proposals }, { run, block, sheet }) => {
    const sideBySide = {
      start: ORIGIN,
      step: { x: boxAround(block).width, y: 0 },
      count: 2,
      perRow: 0,
      first: 0,
    };
    const found = run ? search.found : proposals.map((each) => each.run);
    update({
      found,
      shown: proposals[0],
      run: run ?? (proposals.length ? undefined : sideBySide),
      fault: "",
    });
    if (!run && proposals.length)
      revealTiles(ui.selection, proposedTiles(sheet, proposals[0]).flat());
  },
  (error) => (error.code === "stale" ? askAgain() : update({ fault: error.message })),
);

/** The tiles of each frame that is proposed. @param {Sheet} sheet @param {Proposal} proposal */
const proposedTiles = (sheet, { offsets, cells }) =>
  offsets.map((by) => cells.map(({ x, y }) => tileAt(sheet, { x: x + by.x, y: y + by.y }) ?? NaN));

/** What the sheet marks of the open block, or else of the proposal. */
export function marksOnSheet() {
  const animated = studio.strands.flatMap(({ base }) => (base && isOnShow(base) ? base.tile : []));
  const { shown } = currentSearch();
  if (!ui.selection.length) return { animated, ...tilesOnShow(openBlock()) };
  return { animated, frames: studio.sheet && shown ? proposedTiles(studio.sheet, shown) : [] };
}

/** @param {number | null} ms */
function setDuration(ms) {
  duration = ms;
  refresh();
}

/** @param {Run} run */
function runFields(run) {
  /** Playing still begins with the frame that the selection stands in for, if that is left. @param {Partial<Run>} changes */
  const set = (changes) => {
    const keepsFirst = !changes.step && run.first < (changes.count ?? run.count);
    update({ run: { ...run, first: keepsFirst ? run.first : 0, ...changes } });
  };
  /** @param {string} label @param {unknown} value @param {(value: number) => Partial<Run>} changes @param {object} props */
  const field = (label, value, changes, props) =>
    numberField(label, value, (next) => set(changes(next ?? 0)), {
      "data-transient": true,
      ...props,
    });
  const distance = { min: -4096, max: 4096 };
  return [
    row(
      field("Frames", run.count, (count) => ({ count: count || 1 }), { min: 1, max: 256 }),
      field("Step across", run.step.x, (x) => ({ step: { ...run.step, x } }), distance),
      field("Step down", run.step.y, (y) => ({ step: { ...run.step, y } }), distance),
    ),
    row(
      field("Frames in a row", run.perRow || null, (perRow) => ({ perRow }), {
        max: 256,
        placeholder: "all",
      }),
      numberField("Every frame, ms", chosenDuration(), setDuration, {
        min: 1,
        "data-transient": true,
      }),
    ),
  ];
}

function verdict() {
  const { found, place, run, shown, fault } = search;
  if (fault || shown?.fault) return h("p", { class: "warning" }, fault || shown?.fault);
  if (!found || !shown) return note("Looking at the sheet…");
  if (!found.length)
    return note("Nothing on the sheet looks like a next frame. Give the step, or pick the frames.");
  const { start } = shown.run;
  const isElsewhere = (start.x || start.y) && !shown.offsets.some(({ x, y }) => !x && !y);
  const which =
    run && run !== found[place] ? "Adjusted" : `Proposal ${place + 1} of ${found.length}`;
  return h(
    "div",
    { class: "row middle" },
    h(
      "p",
      { class: "quiet grow" },
      `${which}. Its frames are numbered on the sheet.`,
      isElsewhere ? " The selection stands in for one of them." : "",
    ),
    isElsewhere
      ? button("Start here", () => update({ run: { ...shown.run, start: ORIGIN, first: 0 } }))
      : "",
  );
}

/** @param {Sheet} sheet */
function proposalCard(sheet) {
  const { found = [], place, run, shown } = currentSearch();
  const selected = cellsOf(sheet, ui.selection);
  const frames = shown ? proposedTiles(sheet, shown) : [];
  const cells = shown?.cells.map((cell, at) => ({
    ...cell,
    sheet,
    tile: tileAt(sheet, cell) ?? NaN,
    strand: {
      timing: shown.timing,
      frames: frames.map((tiles) => ({ sheet, tile: tiles[at], duration })),
    },
  }));
  const isReady =
    shown && !shown.fault && (!run || JSON.stringify(run) === JSON.stringify(shown.run));
  const ms = chosenDuration();
  const byHand = () => {
    animate(selected, [ORIGIN], ms);
    if (!ui.selection.length) show({ pick: framePick });
  };
  const next = (place + 1) % found.length;
  const { width, height } = boxAround(selected);
  return h(
    "section",
    { class: "card", "aria-label": "Find the frames" },
    row(
      h("strong", { class: "grow" }, "Find the frames"),
      h(
        "span",
        { class: "quiet" },
        selected.length > 1 ? `${width} × ${height} tiles` : `Tile ${ui.selection[0]}`,
      ),
    ),
    preview(cells ?? selected),
    verdict(),
    shown ? runFields(run ?? shown.run) : "",
    h(
      "div",
      { class: "row wrap" },
      button("Accept", () => shown && animate(shown.cells, shown.offsets, ms), {
        class: "primary",
        disabled: !isReady,
      }),
      button("Next proposal", () => update({ place: next, run: found[next] }), {
        disabled: found.length < (run && run !== found[place] ? 1 : 2),
        "data-repeats": true,
      }),
      button("Pick frames by hand", byHand),
      button("Cancel", () => show({ selection: [] })),
    ),
  );
}

/** What the selected tiles have to do with the animations that there are. @param {Sheet} sheet */
function knownAnimations(sheet) {
  const playing = ui.selection.flatMap((tile) => strandOn({ sheet, tile }) ?? []);
  const count = blocksAmong(playing).length;
  if (playing.length)
    return h(
      "section",
      { class: "card", "aria-label": "Selected animations" },
      heading(`${counted(playing.length, "moving tile")}, of ${counted(count, "animation")}`),
      retimeFields(playing, " of these"),
    );
  const isSelected = (/** @type {{sheet?: Sheet, tile: number}} */ frame) =>
    frame.tile === ui.selection[0] && isOnShow(frame);
  const user =
    ui.selection.length === 1 && studio.strands.find(({ frames }) => frames.some(isSelected));
  return (
    user &&
    h(
      "p",
      {},
      "This tile is a frame of ",
      button(user.name, () => open(user), { class: "link inline" }),
      ".",
    )
  );
}

/** The cards of the selection, or else that of the open block. */
export function workCards() {
  const [block, { sheet }] = [openBlock(), studio];
  if (block.length) return [animationCard(block)];
  if (!sheet) return [];
  if (ui.selection.length)
    return [h("div", { class: "stack" }, knownAnimations(sheet)), proposalCard(sheet)];
  return [
    note(
      "Click a moving tile to open its animation. To make one, click a still tile or sweep a block on the sheet, and its frames are found for you.",
    ),
  ];
}
