// The Animations panel of a tileset.

import { button, checkbox, note, numberField, numberedName, row, textField } from "./controls.js";
import { h } from "./dom.js";
import { frameStrip, moveItem } from "./frame-strip.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, refresh, ui } from "./store.js";
import { preview, sheetOfTileset, tileStyle } from "./tiles.js";

/** @import {Animation, Pick} from "./types.js" */

const PAGE_SIZE = 20;
const form = { page: 0, filter: "", frames: 4, step: 0, duration: 200 };

const animations = () => currentTileset().tileAnimations;

/** @param {Partial<typeof form>} changes */
function setForm(changes) {
  Object.assign(form, changes);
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
        if (animation.baseTile === null)
          Object.assign(animation, { baseTile: tiles[0], frames: [] });
        animation.frames.push(...tiles.map((tile) => ({ tile, duration: null })));
      }),
    remove: (tile) =>
      changeAnimation(index, (animation) => {
        const last = animation.frames.findLastIndex((frame) => frame.tile === tile);
        if (last < 0) return;
        animation.frames.splice(last, 1);
        if (!animation.frames.some((frame) => frame.tile === animation.baseTile))
          takeBaseFromFirstFrame(animation);
      }),
    marked: () => animations()[index].frames.map((frame) => frame.tile),
  };
}

/** @param {number[]} tiles */
function addAnimation(tiles) {
  const frames = tiles.map((tile) => ({ tile, duration: null }));
  animations().push({
    name: numberedName("animation", animations()),
    baseTile: tiles[0] ?? null,
    defaultDuration: null,
    frames,
  });
  Object.assign(form, { filter: "", page: Math.floor((animations().length - 1) / PAGE_SIZE) });
}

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
  return h(
    "section",
    { class: "card", "aria-label": animation.name },
    row(
      preview((played?.track ?? []).map(([tile, duration]) => [tileStyle(sheet, tile), duration])),
      textField(
        `Name (base ${animation.baseTile === null ? "-" : `#${animation.baseTile}`})`,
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
      owner: `animation ${index}`,
      frames: animation.frames.map((frame, at) => ({
        ...frame,
        sheet,
        effective: played?.durations[at],
      })),
      retime: (at, duration) => edit((each) => (each.frames[at].duration = duration)),
      remove: (at) => edit((each) => each.frames.splice(at, 1)),
      move: (from, to) =>
        edit((each) => {
          moveItem(each.frames, from, to);
          takeBaseFromFirstFrame(each);
        }),
    }),
    row(
      pickButton("Pick frames", framePick(index)),
      button("Same duration for all", fillDurations),
      button("Delete", remove),
    ),
    isMarked &&
      h(
        "p",
        { class: "warning" },
        `It will not reach the map: ${played.dropped}. To keep it, ${played.remedy}.`,
      ),
  );
}

function blockControls() {
  const { tilesetColumns, tileCount } = currentTileset();
  const { selection } = ui;
  const width = new Set(selection.map((tile) => tile % tilesetColumns)).size;
  const step = form.step || width;
  const fits = Math.max(...selection) + (form.frames - 1) * step < tileCount;
  const animate = () =>
    change(() => {
      currentTileset().tileAnimations = animations().filter(
        ({ baseTile }) => !selection.includes(baseTile ?? -1),
      );
      for (const tile of selection)
        addAnimation(Array.from({ length: form.frames }, (_, frame) => tile + frame * step));
    });
  const problem = selection.length
    ? !fits && "The last frame would lie beyond the sheet."
    : "Sweep the first frame's tiles on the sheet.";
  return h(
    "details",
    {},
    h("summary", {}, "Animate a block"),
    note(
      problem ||
        `Each of the ${selection.length} selected tiles gets an animation. A step of ${tilesetColumns} is one row down.`,
    ),
    row(
      numberField("Frame count", form.frames, (frames) => setForm({ frames: frames ?? 4 }), {
        min: 2,
        max: 256,
      }),
      numberField("Step, in tiles", form.step || null, (value) => setForm({ step: value ?? 0 }), {
        min: 1,
        placeholder: width || "",
      }),
      button("Animate block", animate, { disabled: !!problem }),
    ),
  );
}

/** @param {number[]} listed The indexes that pass the filter. */
function retimeControls(listed) {
  const chosen = listed.filter(
    (index) => !ui.selection.length || ui.selection.includes(animations()[index].baseTile ?? -1),
  );
  const retime = () =>
    change(() => {
      for (const animation of chosen.map((index) => animations()[index])) {
        animation.defaultDuration = form.duration;
        animation.frames.forEach((frame) => (frame.duration = null));
      }
    });
  return h(
    "details",
    {},
    h("summary", {}, "Retime many"),
    note(
      ui.selection.length
        ? "Those whose base is selected on the sheet. Escape clears the selection."
        : "All that are listed. Select tiles, or filter, for fewer.",
    ),
    row(
      numberField(
        "New duration, ms",
        form.duration,
        (duration) => setForm({ duration: duration ?? 200 }),
        { min: 1 },
      ),
      button(`Retime ${chosen.length}`, retime, { disabled: !chosen.length }),
    ),
  );
}

export function animationsPanel() {
  const tileset = currentTileset();
  const listed = [...animations().keys()].filter((index) =>
    String(animations()[index].name).includes(form.filter),
  );
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const page = Math.min(form.page, pages - 1);
  const add = () => {
    ui.pick = framePick(animations().length);
    change(() => addAnimation([]));
  };
  return [
    row(
      numberField(
        "Default duration, ms",
        tileset.animationsDefaultDuration,
        (value) => change(() => (currentTileset().animationsDefaultDuration = value)),
        { min: 1, placeholder: 200 },
      ),
      button("Add animation", add, { class: "primary" }),
    ),
    checkbox("Skip tile animations", tileset.skipTileAnimations, (on) =>
      change(() => (currentTileset().skipTileAnimations = on)),
    ),
    h(
      "p",
      { class: "warning", hidden: !tileset.skipTileAnimations },
      "Generated maps leave these out. They stay saved.",
    ),
    blockControls(),
    retimeControls(listed),
    h(
      "div",
      { class: "row", hidden: animations().length <= PAGE_SIZE && !form.filter },
      textField("Filter by name", form.filter, (filter) => setForm({ filter, page: 0 })),
      button("‹", () => setForm({ page: page - 1 }), {
        disabled: page === 0,
        "aria-label": "Previous page",
      }),
      note(`${page + 1} of ${pages}`),
      button("›", () => setForm({ page: page + 1 }), {
        disabled: page === pages - 1,
        "aria-label": "Next page",
      }),
    ),
    !animations().length && note("No animations yet. Add one, then click its frames on the sheet."),
    ...listed
      .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
      .map((index) => card(animations()[index], index)),
  ];
}
