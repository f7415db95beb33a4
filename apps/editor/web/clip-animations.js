// The clips of the current sidecar: their frames, their options, and the tiles that name them.

import { Refusal, studio } from "./blocks.js";
import {
  addClip,
  assignClip,
  currentEntry,
  deleteClips,
  entries,
  mapGetsSidecar,
  renameClip,
} from "./clip-edits.js";
import { clipNotes } from "./clip-notes.js";
import { button, checkbox, choice, row, textField } from "./controls.js";
import { currentScene, follow } from "./documents.js";
import { everySheet, fileName, tilesetOf } from "./map-sheets.js";
import { findOnMap } from "./map-view.js";
import { knownMarks, prepareMarks } from "./marks.js";
import { pickButton } from "./sheet-view.js";
import { attempt, change, show, ui, work } from "./store.js";

/** @import {Frame, Keeper, Spot, Strand} from "./animation-types.js" */
/** @import {Clip, MapTileset, Pick} from "./types.js" */

export const MODES = [
  ["default", "Together"],
  ["random_start_times", "At any frame"],
  ["random_time_offset", "At any time"],
];
const DIRECTIONS = [
  ["forward", "Forward"],
  ["reverse", "Reverse"],
  ["ping_pong", "Ping-pong"],
];

follow(
  "/api/play",
  () => {
    const sidecar = work.sidecars[ui.sidecar];
    const names = (currentScene()?.tilesets ?? everySheet()).map((each) => each?.name ?? "");
    return sidecar ? { path: ui.sidecar, sidecar, sheets: names } : null;
  },
  (reply, { path, sheets }) => show({ played: { ...reply, path, sheets } }),
);

/** How the server says that a clip plays. @param {number} index */
export const playedClip = (index) =>
  ui.played?.path === ui.sidecar ? ui.played.clips.at(index) : undefined;
/** @param {number} index */
export const clipId = (index) => `clip ${index} of ${ui.sidecar}`;

/** The name that each tile asks for. Edits count at once. @param {MapTileset} tileset @returns {Map<number, any>} */
export const tileClips = ({ animations, target }) =>
  new Map([
    ...animations.map(({ tile, clip }) => /** @type {const} */ ([tile, clip])),
    ...knownMarks(target, true),
  ]);

/** Inside a change(). @param {Spot[]} spots @param {(at: number) => string | null} nameAt */
export function setTileClips(spots, nameAt) {
  const marks = spots.flatMap(({ sheet, tile }, at) => {
    const tileset = tilesetOf(sheet);
    const was = (tileset && tileClips(tileset).get(tile)) ?? null;
    return tileset && was !== nameAt(at)
      ? { target: { ...tileset.target, tile }, clip: nameAt(at), was }
      : [];
  });
  prepareMarks(marks)();
}

/** As a sidecar writes it. @param {Frame} frame */
function clipFrame({ sheet, tile, duration, written }) {
  const duration_ms = duration ?? ui.played?.usualDuration;
  if (written !== undefined)
    return duration === written?.duration_ms ? written : { ...written, duration_ms };
  if (tilesetOf(sheet)?.canBeNamed === false)
    throw new Refusal(`A clip cannot tell ${sheet?.name} from another tileset of that name.`);
  return { sheet: sheet?.name, variant: tile, duration_ms };
}

/**
 * Inside a change(), gives each tile a new clip, and returns the first one's id. A last frame of
 * 0 ms makes a clip that plays once.
 * @param {{base: Spot, frames: Frame[]}[]} plans @param {string} mode
 */
export function addTileClips(plans, mode) {
  const scene = currentScene();
  if (scene && !scene.layers.length)
    throw new Refusal(
      "Tiled cannot hold that, so it needs a clip. Open a map that uses this tileset to make one.",
    );
  if (!work.sidecars[ui.sidecar] || (scene && !mapGetsSidecar()))
    throw new Refusal(
      "That needs a clip. Choose a sidecar that this map gets, and that is not broken.",
    );
  const clips = plans.map(({ frames }) => ({
    loop: frames.every(({ duration }) => duration !== 0),
    mode,
    frames: frames.map((frame) => clipFrame({ ...frame, duration: frame.duration || null })),
  }));
  const first = entries().length;
  const stem = fileName(plans[0].base.sheet?.name ?? "").replace(/\.\w+$/, "") || "clip";
  if (!first) work.sidecars[ui.sidecar].tileset ||= plans[0].base.sheet?.name ?? "";
  clips.forEach((clip) => addClip(stem, clip));
  setTileClips(
    plans.map(({ base }) => base),
    (at) => entries()[first + at].name,
  );
  return clipId((ui.clip = first));
}

/** While it is under way, a click on the map gives the current clip to a tile too. @type {Pick} */
export const assignPick = {
  id: "assign",
  hint: "Click a tile to give it the clip. A right click takes it off.",
  add: (tiles) => tiles.forEach((tile) => assignOnSheet(tile, false)),
  remove: (tile) => assignOnSheet(tile, true),
  marked: () => [],
};

/** @param {number} tile @param {boolean} remove */
function assignOnSheet(tile, remove) {
  const tileset = tilesetOf(studio.sheet);
  if (tileset) assignClip({ ...tileset.target, tile }, remove);
}

/** What plays a block on the map. @param {Strand[]} block */
export function soughtFor(block) {
  if (block[0]?.keeper === keeper) return { clips: block.map(({ name }) => name) };
  return { tiles: block.map(({ index, base }) => ({ tileset: index, tile: base?.tile ?? -1 })) };
}

/** @param {Strand[]} block */
export const mapButton = (block) =>
  !!currentScene()?.layers.length &&
  button("Show on the map", () => attempt(() => findOnMap(soughtFor(block))));

/** A value that is not one of the choices shows as what the server takes it for. @param {Strand[]} block */
function options(block) {
  const { clip } = entries()[ui.clip];
  const played = playedClip(ui.clip);
  const set = (/** @type {Partial<Clip>} */ changes) =>
    change(() => block.forEach(({ index }) => Object.assign(entries()[index].clip, changes)));
  const option = (
    /** @type {string} */ label,
    /** @type {"mode" | "direction"} */ key,
    /** @type {string[][]} */ choices,
  ) => {
    const value =
      choices.find(([word]) => word === clip[key])?.[0] ?? played?.[key] ?? choices[0][0];
    return choice(label, value, choices, (word) => set({ [key]: word }));
  };
  const loop = typeof clip.loop === "boolean" ? clip.loop : (played?.loop ?? true);
  return row(
    option("Cells start", "mode", MODES),
    option("Direction", "direction", DIRECTIONS),
    checkbox("Loop", loop, (on) => set({ loop: on })),
  );
}

/** @type {Keeper} */
const keeper = {
  durations: { min: 0.01, step: "any" },
  write(block, edited, { retimes }) {
    // A frame that gives no duration has the usual one, and is retimed with the rest.
    const timed = (/** @type {Frame} */ frame) =>
      retimes && frame.effective && frame.duration === undefined && !frame.dropped
        ? { ...frame, duration: retimes(frame.effective) }
        : frame;
    const frames = edited.map((list) => list.map(timed).map(clipFrame));
    block.forEach(({ index }, at) => {
      const { clip } = entries()[index];
      if (Array.isArray(clip?.frames)) clip.frames = frames[at];
    });
  },
  remove: (block) => deleteClips(block.map(({ index }) => index)),
  title: ([{ name }]) => textField("Clip name", name, renameClip),
  actions(block) {
    const [{ name, index }] = block;
    const duplicate = () => change(() => addClip(name, structuredClone(entries()[index].clip)));
    return [
      block.length === 1 &&
        pickButton("Give it to tiles", assignPick, { disabled: !currentScene() }),
      block.length === 1 && button("Duplicate", duplicate),
      mapButton(block),
    ];
  },
  details: (block) =>
    clipNotes(block, Array.isArray(currentEntry()?.clip?.frames) && options(block)),
};

/** The sidecar from which the map gets the clip of a name. @param {unknown} name */
export const sourceOf = (name) => currentScene()?.clipSources.find(([each]) => each === name)?.[1];

/** A clip's base is the first tile that asks for it. @returns {Strand[]} */
export function clipStrands() {
  const sheets = everySheet();
  /** @type {Map<string, {base: Spot, block?: number[]}>} */
  const places = new Map();
  for (const tileset of mapGetsSidecar() ? (currentScene()?.tilesets ?? []) : []) {
    const blockOf = new Map(tileset.blocks.flatMap((block) => block.map((tile) => [tile, block])));
    for (const [tile, name] of tileset.sheet ? tileClips(tileset) : []) {
      if (!places.has(name) && (sourceOf(name) ?? ui.sidecar) === ui.sidecar)
        places.set(name, {
          base: { sheet: tileset.sheet ?? undefined, tile },
          block: blockOf.get(tile),
        });
    }
  }
  return entries().map(({ name, clip }, index) => {
    const played = playedClip(index);
    const frames = (Array.isArray(clip?.frames) ? clip.frames : []).map((written, at) => ({
      sheet:
        sheets.find((sheet) => sheet?.name === written?.sheet) ??
        sheets[played?.frames[at]?.sheet ?? -1],
      tile: written?.variant,
      duration: written?.duration_ms,
      effective: Number(written?.duration_ms ?? ui.played?.usualDuration) || undefined,
      dropped: !!played?.frames[at]?.fault,
      written,
    }));
    const place = played?.isHidden ? {} : places.get(name);
    const hasFault = played?.isHidden || frames.some(({ dropped }) => dropped);
    return {
      id: clipId(index),
      index,
      keeper,
      name,
      frames,
      timing: played?.timing,
      hasFault,
      ...place,
    };
  });
}

/** @param {Strand | undefined} strand */
export const isClip = (strand) => strand?.keeper === keeper;
