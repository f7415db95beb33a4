// The places of an editor state on the screen: which card is open, and how to get to one.

import { show, ui, work } from "./store.js";

/** @typedef {"elements" | "spots" | "rooms" | "tileAnimations"} List */
/** @typedef {{tileset: number, list?: List | "tileOptions", index?: number}} Place */

const PANELS = {
  tileOptions: "tiles",
  elements: "elements",
  spots: "spots",
  rooms: "rooms",
  tileAnimations: "animations",
};

/** The index of the chosen card in each list. */
export const chosen = { elements: 0, spots: 0, rooms: 0 };
let visits = 0;

/** A card's `reveal` prop. @param {keyof typeof chosen} list @param {number} index */
export const visitOf = (list, index) => index === chosen[list] && visits;

/** Shows a place, and scrolls to its card. @param {Place} place */
export function goTo({ tileset, list, index = 0 }) {
  if (list === "tileAnimations")
    Object.assign(ui, { open: { id: `state ${index}` }, selection: [] });
  else if (list && list !== "tileOptions") chosen[list] = index;
  visits += 1;
  const selection = tileset === ui.tileset ? ui.selection : [];
  show({ view: "tilesets", panel: list ? PANELS[list] : ui.panel, tileset, selection, pick: null });
}

/** @param {string} pointer Into the state. @returns {Place | undefined} */
export function placeAt(pointer) {
  const [, top, tileset, list, index] = pointer.split("/");
  if (top !== "tilesets" || !work.state.tilesets[Number(tileset)]) return undefined;
  if (!Object.hasOwn(PANELS, list)) return { tileset: Number(tileset) };
  return { tileset: Number(tileset), list: /** @type {List} */ (list), index: Number(index) || 0 };
}

/** @param {Place} place */
export function nameOf({ tileset, list, index = 0 }) {
  const owner = work.state.tilesets[tileset];
  if (!list) return owner.filename;
  const card = list === "tileOptions" ? "Tiles" : owner[list][index]?.name || "(no name)";
  return `${owner.filename} › ${card}`;
}
