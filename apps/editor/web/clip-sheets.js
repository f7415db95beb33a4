// The sheets of the Clips view, and picking frames from them.

import { currentEntry } from "./clip-edits.js";
import { choice } from "./controls.js";
import { currentScene, follow } from "./documents.js";
import { change, refresh, show, ui, work } from "./store.js";
import { preview, sheetOfTileset, tileStyle } from "./tiles.js";

/** @import {Pick, Sheet} from "./types.js" */
/** @typedef {Sheet & {tiles?: number[]}} ClipSheet An image collection lists the tile in each square. */

let chosen = "";

/** The map's; with no map, those of the editor state. @returns {ClipSheet[]} */
export function sheets() {
  if (!ui.map) return work.state.tilesets.flatMap((_, index) => sheetOfTileset(index) ?? []);
  return (currentScene()?.tilesets ?? []).flatMap(({ name, sheet }) => {
    const query = new URLSearchParams({ map: ui.map, name, stamp: sheet?.stamp ?? "" });
    return sheet ? { ...sheet, name, path: sheet.path ?? `/api/collection?${query}` } : [];
  });
}

/** @param {unknown} name */
const sheetNamed = (name) => sheets().find((sheet) => sheet.name === name);
export const clipSheet = () => sheetNamed(chosen) ?? sheets().at(0);

follow(
  "/api/play",
  () => {
    const sidecar = work.sidecars[ui.sidecar];
    const names = (currentScene()?.tilesets ?? sheets()).map(({ name }) => name);
    return sidecar ? { path: ui.sidecar, sidecar, sheets: names } : null;
  },
  (reply, { path, sheets }) => show({ played: { ...reply, path, sheets } }),
);

/** How the server says that a clip plays. @param {number} index */
export const playedClip = (index) =>
  ui.played?.path === ui.sidecar ? ui.played.clips.at(index) : undefined;

/** A tile as the sheet's view counts it; NaN if it is not there. @param {ClipSheet | undefined} sheet @param {number} variant */
function squareOf(sheet, variant) {
  const square = sheet?.tiles?.indexOf(variant) ?? variant;
  return sheet && square >= 0 && square < sheet.columns * sheet.rows ? square : NaN;
}

/** Where each frame of the current clip lies. */
export function framePlaces() {
  const frames = currentEntry()?.clip?.frames;
  return (Array.isArray(frames) ? frames : []).map((frame, at) => {
    const resolved = ui.played?.sheets[playedClip(ui.clip)?.frames[at]?.sheet ?? -1];
    const sheet = sheetNamed(frame?.sheet) ?? sheetNamed(resolved);
    const tile = squareOf(sheet, frame?.variant);
    return Number.isNaN(tile) ? { tile: frame?.variant } : { sheet, tile };
  });
}

/** @param {number} index */
export function clipPreview(index) {
  const all = sheets();
  const steps = (playedClip(index)?.track ?? []).map(([at, variant, duration]) => {
    const sheet = all.find(({ name }) => name === ui.played?.sheets[at ?? -1]);
    const tile = squareOf(sheet, variant);
    return /** @type {[string, number]} */ ([
      Number.isNaN(tile) ? "" : tileStyle(sheet, tile),
      duration,
    ]);
  });
  return preview(steps);
}

/** @param {{sheet?: Sheet}} place */
const isOnShow = ({ sheet }) => !!sheet && sheet.name === clipSheet()?.name;

/** @type {Pick} */
export const framePick = {
  id: "clip",
  hint: "Click or sweep frames. A right click removes one.",
  add: (squares) => {
    const [sheet, entry] = [clipSheet(), currentEntry()];
    if (!sheet || !Array.isArray(entry?.clip?.frames)) return;
    const variants = squares.flatMap((square) =>
      sheet.tiles ? (sheet.tiles[square] ?? []) : square,
    );
    const duration_ms = ui.played?.usualDuration;
    change(() =>
      entry.clip.frames.push(
        ...variants.map((variant) => ({ sheet: sheet.name, variant, duration_ms })),
      ),
    );
  },
  remove: (tile) => {
    const last = framePlaces().findLastIndex((place) => isOnShow(place) && place.tile === tile);
    if (last >= 0) change(() => currentEntry()?.clip.frames.splice(last, 1));
  },
  marked: () =>
    framePlaces()
      .filter(isOnShow)
      .map(({ tile }) => tile),
};

/** @param {string} path */
export const fileName = (path) => path.replace(/.*[/\\]/, "");

export function sheetChoice() {
  const choose = (/** @type {string} */ name) => {
    chosen = name;
    refresh();
  };
  const sheet = clipSheet();
  const names = sheets().map(({ name }) => name);
  const isShared = (/** @type {string} */ name) =>
    names.some((other) => other !== name && fileName(other) === fileName(name));
  const options = names.map((name) => [name, isShared(name) ? name : fileName(name)]);
  return (
    sheet && choice("Sheet", sheet.name, options, choose, { class: "inline", title: sheet.name })
  );
}
