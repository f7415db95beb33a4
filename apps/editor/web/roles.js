// Slots that give tiles their roles, for a tileset and for a spot.

import { button, heading, note } from "./controls.js";
import { h } from "./dom.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, ui } from "./store.js";
import { sheetOfTileset, thumbnail } from "./tiles.js";

/** @import {Roles} from "./types.js" */
/** @typedef {() => Roles} Owner */

const PLACES = [
  "top left",
  "top",
  "top right",
  "left",
  "middle",
  "right",
  "bottom left",
  "bottom",
  "bottom right",
];
const GRID_KEYS = PLACES.map((_, index) => `${Math.floor(index / 3) - 1},${(index % 3) - 1}`);
const isCorner = (/** @type {number} */ index) => index % 2 === 0 && index !== 4;

/** For each of the nine places, the role that it fills and its key there; null where it fills none. */
export const layouts = {
  ring: (/** @type {string} */ role) =>
    GRID_KEYS.map((key, index) => (index === 4 ? null : [role, key])),
  full: (/** @type {string} */ role) => GRID_KEYS.map((key) => [role, key]),
  corners: (/** @type {string} */ role) =>
    GRID_KEYS.map((key, index) => (isCorner(index) ? [role, key] : null)),
  border: () =>
    PLACES.map((place, index) =>
      index === 4
        ? null
        : [isCorner(index) ? "borderCornersTiles" : "bordersTiles", place.replace(" ", "-")],
    ),
};

/** @param {string} label @param {() => number | null | undefined} get @param {(tiles: number[] | null) => void} set */
function slot(label, get, set) {
  const pick = {
    id: label,
    hint: `Click the tile for: ${label}. A right click clears it.`,
    add: (/** @type {number[]} */ tiles) => {
      ui.pick = null;
      change(() => set(tiles));
    },
    remove: () => change(() => set(null)),
    marked: () => [get() ?? []].flat(),
  };
  return pickButton(thumbnail(sheetOfTileset(ui.tileset), get()), pick, {
    class: "slot",
    "aria-label": label,
    title: label,
  });
}

/** @param {string} label @param {Owner} owner @param {string} role */
export function singleRole(label, owner, role) {
  return h(
    "div",
    { class: "row middle" },
    slot(
      label,
      () => owner()[role],
      (tiles) => (owner()[role] = tiles?.[0] ?? null),
    ),
    label,
  );
}

/** Sweeping 3 x 3 tiles, or 2 x 2 for corners, fills all the slots. @param {string} label @param {Owner} owner @param {(string[] | null)[]} places */
export function gridRole(label, owner, places) {
  const put = (/** @type {string[] | null} */ place, /** @type {number | undefined} */ tile) => {
    if (!place) return;
    const role = (owner()[place[0]] ??= {});
    if (tile === undefined) delete role[place[1]];
    else role[place[1]] = tile;
  };
  const filled = places.filter(Boolean);
  const slots = places.map((place, index) => {
    if (!place) return h("span", {});
    return slot(
      `${label}, ${PLACES[index]}`,
      () => owner()[place[0]]?.[place[1]],
      (tiles) => {
        const all = [places, filled].find((list) => list.length === tiles?.length);
        if (all && tiles) all.forEach((each, at) => put(each, tiles[at]));
        else put(place, tiles?.[0]);
      },
    );
  });
  return h("div", {}, note(label), h("div", { class: "ring" }, slots));
}

/** @param {string} label @param {Owner} owner @param {string} role */
export function listRole(label, owner, role) {
  /** @type {() => number[]} */
  const list = () => owner()[role] ?? [];
  const remove = (/** @type {number} */ tile) =>
    change(() => (owner()[role] = list().filter((each) => each !== tile)));
  const pick = {
    id: label,
    hint: `Click or sweep tiles for: ${label}. A right click removes one.`,
    add: (/** @type {number[]} */ tiles) =>
      change(() => (owner()[role] = [...new Set([...list(), ...tiles])])),
    remove,
    marked: list,
  };
  const tiles = list()
    .slice(0, 60)
    .map((tile) =>
      button(thumbnail(sheetOfTileset(ui.tileset), tile), () => remove(tile), {
        class: "slot",
        "aria-label": `Remove tile ${tile} from ${label}`,
        title: "Remove",
      }),
    );
  return h("div", { class: "row middle wrap" }, pickButton(label, pick), tiles);
}

export function rolesPanel() {
  const owner = () => currentTileset().tileOptions;
  return [
    note("Choose a slot, then its tile on the sheet. A map needs at least a ground tile."),
    heading("Ground"),
    singleRole("Ground", owner, "groundTile"),
    listRole("Variations", owner, "randomGroundTiles"),
    heading("Path"),
    singleRole("Path", owner, "pathTile"),
    h(
      "div",
      { class: "row wrap" },
      gridRole("Ring", owner, layouts.ring("surroundingTiles")),
      gridRole("Concave corners", owner, layouts.corners("corners")),
    ),
    heading("Map border"),
    gridRole("Border", owner, layouts.border()),
  ];
}
