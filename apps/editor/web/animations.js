// The Animations panel of a tileset.

import {
  button,
  checkbox,
  counted,
  note,
  numberField,
  numberedName,
  row,
  textField,
} from "./controls.js";
import { h } from "./dom.js";
import { LABELS, findingsOn, inScreenWords } from "./findings.js";
import { frameStrip, moveItem } from "./frame-strip.js";
import { PAGE_SIZE, goTo, listing, visitOf } from "./places.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, refresh, show, ui } from "./store.js";
import { preview, sheetOfTileset, tileStyle } from "./tiles.js";

/** @import {Animation} from "./state-types.js" */
/** @import {Pick, Sheet} from "./types.js" */

const form = { frames: 4, step: 0, duration: 200 };
const TRANSIENT = { "data-transient": true };

const animations = () => currentTileset().tileAnimations;

/** @template {object} T @param {T} target @param {Partial<T>} changes */
function set(target, changes) {
  Object.assign(target, changes);
  refresh();
}

/** @param {number} index @param {(animation: Animation) => unknown} edit */
const changeAnimation = (index, edit) => change(() => edit(animations()[index]));

/** @param {Animation} animation */
const takeBaseFromFirstFrame = (animation) =>
  (animation.baseTile = animation.frames[0]?.tile ?? null);

/** @param {number} index @returns {Pick} */
function framePick(index) {
  return {
    id: `animation ${index}`,
    hint: "Click tiles in playing order; the first is the base. A right click removes one.",
    add: (tiles) =>
      changeAnimation(index, (animation) => {
        animation.frames.push(...tiles.map((tile) => ({ tile, duration: null })));
        animation.baseTile ??= animation.frames[0].tile;
      }),
    remove: (tile) =>
      changeAnimation(index, (animation) => {
        const { frames, baseTile } = animation;
        const last = frames.findLastIndex((frame) => frame.tile === tile);
        if (last >= 0) frames.splice(last, 1);
        const baseIsGone = tile === baseTile && !frames.some((frame) => frame.tile === tile);
        if (baseIsGone || !frames.length) takeBaseFromFirstFrame(animation);
      }),
    marked: () => {
      const { baseTile, frames } = animations()[index];
      return [baseTile, ...frames.map((frame) => frame.tile)].filter(Number.isInteger);
    },
  };
}

/** @param {number[]} tiles */
function addAnimation(tiles) {
  animations().push({
    name: numberedName("animation", animations()),
    baseTile: tiles[0] ?? null,
    defaultDuration: null,
    frames: tiles.map((tile) => ({ tile, duration: null })),
  });
}

const goToAnimation = (/** @type {number} */ index) =>
  goTo({ tileset: ui.tileset, list: "tileAnimations", index });

/** @param {Animation} animation @param {number} index */
function card(animation, index) {
  const sheet = sheetOfTileset(ui.tileset);
  const played = ui.analysis.tilesets[ui.tileset]?.animations[index];
  const edit = (/** @type {(animation: Animation) => unknown} */ how) =>
    changeAnimation(index, how);
  const remove = () => {
    if (!confirm(`Delete ${animation.name}?`)) return;
    ui.pick = null;
    change(() => animations().splice(index, 1));
  };
  const fillDurations = () =>
    edit((each) => each.frames.forEach((frame) => (frame.duration = played?.usual ?? null)));
  const isMarked =
    played?.dropped && animation.frames.length > 0 && !currentTileset().skipTileAnimations;
  const base = { sheet, tile: animation.baseTile, effective: played?.usual };
  return h(
    "section",
    { class: "card", "aria-label": animation.name, reveal: visitOf("tileAnimations", index) },
    row(
      preview((played?.track ?? []).map(([tile, duration]) => [tileStyle(sheet, tile), duration])),
      textField(
        `Name (base ${Number.isInteger(animation.baseTile) ? `#${animation.baseTile}` : "-"})`,
        animation.name,
        (name) => edit((each) => (each.name = name)),
      ),
      numberField(
        "Duration, ms",
        animation.defaultDuration,
        (value) => edit((each) => (each.defaultDuration = value)),
        { min: 1, placeholder: played?.usual },
      ),
    ),
    frameStrip({
      owner: animation.name,
      frames: animation.frames.map(({ tile, duration }, at) => ({
        sheet,
        tile,
        duration,
        effective: played?.durations[at],
        dropped: played?.droppedFrames.includes(at),
      })),
      implied: played?.implied
        ? { ...base, remove: () => edit(takeBaseFromFirstFrame) }
        : undefined,
      retime: (at, duration) => edit((each) => (each.frames[at].duration = duration)),
      remove: (at) =>
        edit((each) => {
          each.frames.splice(at, 1);
          if (!each.frames.length) each.baseTile = null;
        }),
      move: (from, to) =>
        edit((each) => {
          moveItem(each.frames, from, to);
          takeBaseFromFirstFrame(each);
        }),
    }),
    h(
      "div",
      { class: "row wrap" },
      pickButton("Pick frames", framePick(index)),
      button("Same duration", fillDurations, { title: "Gives every frame the duration above" }),
      button("Delete", remove),
    ),
    findingsOn("tileAnimations", index),
    isMarked &&
      h(
        "p",
        { class: "warning" },
        inScreenWords(
          `It will not reach the map: ${played.dropped}. To keep it, ${played.remedy}.`,
        ),
      ),
  );
}

/** Why the selection cannot be animated; empty if it can. @param {Sheet | undefined} sheet @param {number} step */
function blockProblem(sheet, step) {
  if (ui.pick) return "Press Escape to end the picking, then sweep the first frame's tiles.";
  if (!sheet || !ui.selection.length) return "Sweep the first frame's tiles on the sheet.";
  const { columns, rows } = sheet;
  const [corner, steps] = [ui.selection[ui.selection.length - 1], form.frames - 1];
  if ((corner % columns) + steps * (step % columns) >= columns)
    return `The last frame would lie past the sheet's right edge. A step of ${columns} goes down.`;
  return corner + steps * step < columns * rows ? "" : "The last frame would lie below the sheet.";
}

/** @param {number} step */
function animateBlock(step) {
  const isReplaced = (/** @type {Animation} */ { baseTile }) => ui.selection.includes(baseTile);
  const names = animations()
    .filter(isReplaced)
    .map(({ name }) => name);
  const some = `${names.slice(0, 8).join(", ")}${names.length > 8 ? "…" : ""}`;
  if (names.length && !confirm(`Replace ${counted(names.length, "animation")} (${some})?`)) return;
  change(() => {
    currentTileset().tileAnimations = animations().filter((each) => !isReplaced(each));
    for (const tile of ui.selection)
      addAnimation(Array.from({ length: form.frames }, (_, frame) => tile + frame * step));
  });
  goToAnimation(animations().length - ui.selection.length);
}

function blockControls() {
  const sheet = sheetOfTileset(ui.tileset);
  const width = new Set(ui.selection.map((tile) => tile % (sheet?.columns ?? 1))).size;
  const step = form.step || width;
  const problem = blockProblem(sheet, step);
  return h(
    "details",
    {},
    h("summary", {}, "Animate a block"),
    note(
      problem ||
        `Each of the ${ui.selection.length} selected tiles gets an animation. A step of ${sheet?.columns} is one row down.`,
    ),
    row(
      numberField("Frame count", form.frames, (frames) => set(form, { frames: frames ?? 4 }), {
        min: 2,
        max: 256,
        ...TRANSIENT,
      }),
      numberField("Step, in tiles", form.step || null, (value) => set(form, { step: value ?? 0 }), {
        min: 1,
        placeholder: width || "",
        ...TRANSIENT,
      }),
      button("Animate block", () => animateBlock(step), { disabled: !!problem }),
    ),
  );
}

/** @param {number[]} listed The indexes that pass the filter. */
function retimeControls(listed) {
  const selection = new Set(ui.selection);
  const chosen = listed.filter(
    (index) => !selection.size || selection.has(animations()[index].baseTile),
  );
  const retime = () =>
    change(() => {
      for (const animation of chosen.map((index) => animations()[index])) {
        animation.defaultDuration = form.duration;
        animation.frames.forEach((frame) => (frame.duration &&= null));
      }
    });
  return h(
    "details",
    {},
    h("summary", {}, "Retime many"),
    note(
      selection.size
        ? "Every frame of those whose base is selected. Escape clears the selection."
        : "Every frame of all that are listed. Select tiles, or filter, for fewer.",
    ),
    row(
      numberField(
        "New duration, ms",
        form.duration,
        (duration) => set(form, { duration: duration ?? form.duration }),
        { min: 1, ...TRANSIENT },
      ),
      button(`Retime ${chosen.length}`, retime, { disabled: !chosen.length }),
    ),
  );
}

/** @param {number} page @param {number} pages */
function listControls(page, pages) {
  const filter = (/** @type {string} */ text) =>
    text.trim() !== listing.filter.trim() && set(listing, { filter: text, page: 0 });
  /** @param {string} sign @param {string} name @param {number} to */
  const turn = (sign, name, to) =>
    button(sign, () => set(listing, { page: to }), {
      disabled: to < 0 || to >= pages,
      "aria-label": name,
      "data-repeats": true,
    });
  return h(
    "div",
    { class: "row", hidden: animations().length <= PAGE_SIZE && !listing.filter },
    textField("Filter by name", listing.filter, filter, {
      oninput: (/** @type {any} */ event) => filter(event.target.value),
      ...TRANSIENT,
    }),
    turn("‹", "Previous page", page - 1),
    note(`${page + 1} of ${pages}`),
    turn("›", "Next page", page + 1),
  );
}

export function animationsPanel() {
  const tileset = currentTileset();
  const sought = listing.filter.trim().toLowerCase();
  const listed = [...animations().keys()].filter((index) =>
    String(animations()[index].name).toLowerCase().includes(sought),
  );
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const page = Math.min(listing.page, pages - 1);
  const add = () => {
    change(() => addAnimation([]));
    goToAnimation(animations().length - 1);
    show({ pick: framePick(animations().length - 1) });
  };
  return [
    row(
      numberField(
        LABELS.animationsDefaultDuration,
        tileset.animationsDefaultDuration,
        (value) => change(() => (currentTileset().animationsDefaultDuration = value)),
        { min: 1, placeholder: ui.analysis.tilesets[ui.tileset]?.usual },
      ),
      button("Add animation", add, { class: "primary" }),
    ),
    checkbox(LABELS.skipTileAnimations, tileset.skipTileAnimations, (on) =>
      change(() => (currentTileset().skipTileAnimations = on)),
    ),
    h(
      "p",
      { class: "warning", hidden: !tileset.skipTileAnimations },
      "Generated maps leave these out. They stay saved.",
    ),
    blockControls(),
    retimeControls(listed),
    listControls(page, pages),
    !animations().length && note("No animations yet. Add one, then click its frames on the sheet."),
    animations().length > 0 && !listed.length && note("No animation has that in its name."),
    ...listed
      .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
      .map((index) => card(animations()[index], index)),
  ];
}
