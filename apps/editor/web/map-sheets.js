// The sheets of the Animate view, and which one is on show.

import { choice } from "./controls.js";
import { currentScene } from "./documents.js";
import { show, ui, work } from "./store.js";
import { sheetOfTileset } from "./tiles.js";

/** @import {Sheet} from "./types.js" */

/** One for each of the map's tilesets; with no map, those of the editor state. @returns {(Sheet | undefined)[]} */
export const everySheet = () =>
  ui.map
    ? (currentScene()?.tilesets.map(({ sheet }) => sheet ?? undefined) ?? [])
    : work.state.tilesets.map((_, index) => sheetOfTileset(index));

const sheets = () => everySheet().filter((sheet) => !!sheet);

/** Unless one is chosen, the one with the most animations. */
export function shownSheet() {
  const count = (/** @type {Sheet} */ sheet) => tilesetOf(sheet)?.blocks.length ?? 0;
  const sheet =
    sheets().find(({ name }) => name === ui.sheet) ??
    sheets().sort((a, b) => count(b) - count(a))[0];
  ui.sheet = sheet?.name ?? ui.sheet;
  return /** @type {Sheet | undefined} */ (sheet);
}

/** @param {Sheet | undefined} sheet */
export const tilesetOf = (sheet) =>
  sheet && currentScene()?.tilesets.find((tileset) => tileset.sheet?.name === sheet.name);

/** @param {string} path */
export const fileName = (path) => path.replace(/.*[/\\]/, "");

export function sheetChoice() {
  const sheet = shownSheet();
  const names = sheets().map(({ name }) => name);
  const isShared = (/** @type {string} */ name) =>
    names.some((other) => other !== name && fileName(other) === fileName(name));
  const options = names.map((name) => [name, isShared(name) ? name : fileName(name)]);
  const choose = (/** @type {string} */ name) => show({ sheet: name, selection: [] });
  return sheet && choice("Sheet", sheet.name, options, choose, { title: sheet.name });
}
