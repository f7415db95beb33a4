// The animations of an editor state, and the Animations panel of a tileset.

import { orderButtons } from "./animation-card.js";
import { animationList } from "./animation-list.js";
import { framePick, studio } from "./blocks.js";
import {
  button,
  checkbox,
  heading,
  numberField,
  numberedName,
  row,
  textField,
} from "./controls.js";
import { h } from "./dom.js";
import { LABELS, findingsOn, inScreenWords } from "./findings.js";
import { workCards } from "./selection-card.js";
import { change, currentTileset, ui } from "./store.js";
import { sheetOfTileset } from "./tiles.js";

/** @import {Keeper, Strand, Studio} from "./animation-types.js" */

const animations = () => currentTileset().tileAnimations;
const analysis = () => ui.analysis.tilesets[ui.tileset];
/** @param {number} index */
const idOf = (index) => `state ${index}`;
/** @param {number | null} ms */
const whole = (ms) => ms && Math.round(ms);

/** Why it will not reach a map; empty if it will, or if the panel says so for all. @param {number} index */
function dropWarning(index) {
  const { dropped, remedy } = analysis()?.animations[index] ?? {};
  if (!dropped || !animations()[index].frames.length || currentTileset().skipTileAnimations)
    return "";
  return inScreenWords(`It will not reach the map: ${dropped}. To keep it, ${remedy}.`);
}

/** @type {Keeper} */
const keeper = {
  durations: { min: 1 },
  write: (block, edited, { rebases, retimes }) =>
    block.forEach(({ index, frames: before }, at) => {
      const animation = animations()[index];
      const usual = analysis()?.animations[index]?.usual;
      if (retimes && usual) animation.defaultDuration = whole(retimes(usual));
      animation.frames = edited[at].map((frame) => {
        const { tile, duration, written } = frame;
        return before.includes(frame) ? written : { tile, ...written, duration: whole(duration) };
      });
      const first = animation.frames[0]?.tile ?? null;
      if (rebases || first === null) animation.baseTile = first;
      animation.baseTile ??= first;
    }),
  remove(block) {
    const others = block.length > 1 ? ` and the ${block.length - 1} others of its block` : "";
    if (!confirm(`Delete ${block[0].name}${others}?`)) return;
    const gone = new Set(block.map(({ index }) => index));
    change(() => {
      currentTileset().tileAnimations = animations().filter((_, index) => !gone.has(index));
      Object.assign(ui, { pick: null, open: null });
    });
  },
  title: ([{ index, name, base }]) =>
    textField(`Name (base ${base ? `#${base.tile}` : "-"})`, name, (text) =>
      change(() => (animations()[index].name = text)),
    ),
  actions: orderButtons,
  details(block) {
    const warnings = block.map(({ index }) => dropWarning(index)).filter(Boolean);
    const more =
      warnings.length > 1 ? ` ${warnings.length - 1} more of its tiles are left out too.` : "";
    return [
      block.flatMap(({ index }) => findingsOn("tileAnimations", index)),
      warnings.length > 0 && h("p", { class: "warning" }, warnings[0], more),
    ];
  },
};

/** @param {number[]} tiles The first is the base. @param {number | null} defaultDuration */
function addAnimation(tiles, defaultDuration) {
  const frames = tiles.map((tile) => ({ tile, duration: null }));
  const name = numberedName("animation", animations());
  return idOf(animations().push({ name, baseTile: tiles[0] ?? null, defaultDuration, frames }) - 1);
}

/** Those of the current tileset. @returns {Studio} */
export function stateStudio() {
  const sheet = sheetOfTileset(ui.tileset);
  const blocks = new Map(
    analysis()?.blocks?.flatMap((block) => block.map((tile) => [tile, block])),
  );
  /** @type {Strand[]} */
  const strands = animations().map(({ name, baseTile, frames }, index) => {
    const played = analysis()?.animations[index];
    const base = Number.isInteger(baseTile) ? { sheet, tile: baseTile } : undefined;
    return {
      id: idOf(index),
      index,
      keeper,
      name: String(name ?? ""),
      base,
      frames: frames.map((written, at) => ({
        sheet,
        tile: written.tile,
        duration: written.duration,
        effective: played?.durations[at],
        dropped: played?.droppedFrames.includes(at),
        written,
      })),
      implied:
        base && played?.implied ? { ...base, duration: null, effective: played.usual } : undefined,
      timing: played?.timing,
      block: blocks.get(baseTile),
      hasFault: !!dropWarning(index) || !!played?.droppedFrames.length,
    };
  });
  return {
    sheet,
    strands,
    fallback: strands[0],
    usual: analysis()?.applied ?? 1,
    create(plans, duration) {
      const bases = new Set(plans.map(({ base }) => base));
      currentTileset().tileAnimations = animations().filter(({ baseTile }) => !bases.has(baseTile));
      // The base always plays first, so it takes the place of the frame that it stands in for.
      const own = duration === studio.usual ? null : duration;
      return plans.map(({ base, frames }) => addAnimation(frames.with(0, base), own))[0];
    },
  };
}

export function animationsPanel() {
  const tileset = currentTileset();
  const add = () =>
    change(() =>
      Object.assign(ui, { open: { id: addAnimation([], null) }, selection: [], pick: framePick }),
    );
  return [
    h("div", { class: "stack" }, workCards()),
    heading("All animations"),
    row(
      numberField(
        LABELS.animationsDefaultDuration,
        tileset.animationsDefaultDuration,
        (value) => change(() => (currentTileset().animationsDefaultDuration = value)),
        { min: 1, placeholder: analysis()?.usual },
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
    ...animationList(studio.strands, false),
  ];
}
