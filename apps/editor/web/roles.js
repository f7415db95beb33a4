// Slots that give tiles their roles, for a tileset, a spot and a room.

import { button, heading, note, refuse } from "./controls.js";
import { h } from "./dom.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, ui } from "./store.js";
import { sheetOfTileset, thumbnail } from "./tiles.js";

/** @import {Roles} from "./state-types.js" */
/** @import {Pick} from "./types.js" */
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
const MOST_THUMBNAILS = 60;
const isCorner = (/** @type {number} */ index) => index % 2 === 0 && index !== 4;

/** @typedef {{role: string, keys: string[]} | null} Place The first key is the one to add. */

/** A place of a ring is saved under its offset, or under its name. @param {string} role @param {number} index */
function ringPlace(role, index) {
  const [line, column] = [Math.floor(index / 3), index % 3];
  const name = `${["top", "middle", "bottom"][line]}-${["left", "center", "right"][column]}`;
  return { role, keys: [`${line - 1},${column - 1}`, name] };
}

/** For each of the nine places, the role that it fills; null where it fills none. */
export const layouts = {
  ring: (/** @type {string} */ role) =>
    PLACES.map((_, index) => (index === 4 ? null : ringPlace(role, index))),
  full: (/** @type {string} */ role) => PLACES.map((_, index) => ringPlace(role, index)),
  corners: (/** @type {string} */ role) =>
    PLACES.map((_, index) => (isCorner(index) ? ringPlace(role, index) : null)),
  border: () =>
    PLACES.map((place, index) => {
      if (!isCorner(index)) return index === 4 ? null : { role: "bordersTiles", keys: [place] };
      const { role, keys } = ringPlace("borderCornersTiles", index);
      return { role, keys: keys.reverse() };
    }),
};

/**
 * @param {string} label @param {() => unknown} get @param {(tile: number | null) => void} set
 * @param {(tiles: number[], columns: number) => void} [sweep] Takes several tiles at once.
 * @param {string} [shape] The place in a ring that it shows while it is empty; see tilesets.css.
 */
function slot(
  label,
  get,
  set,
  sweep = () => refuse(`“${label}” takes one tile. Click it.`),
  shape = "middle",
) {
  const tile = () => (get() === null || get() === undefined ? undefined : Number(get()));
  /** @type {Pick} */
  const pick = {
    id: label,
    hint: `Click the tile for: ${label}. A right click clears it.`,
    add: (tiles, columns) => {
      if (tiles.length > 1) return sweep(tiles, columns);
      ui.pick = null;
      change(() => set(tiles[0]));
    },
    remove: () => tile() !== undefined && change(() => set(null)),
    marked: () => [tile() ?? []].flat(),
  };
  return pickButton(thumbnail(sheetOfTileset(ui.tileset), tile()), pick, {
    class: "slot",
    "data-shape": tile() === undefined ? shape : undefined,
    "aria-label": label,
    title: label,
  });
}

/** @param {string} label @param {Owner} owner @param {string} role */
export function singleRole(label, owner, role) {
  const set = (/** @type {number | null} */ tile) => (owner()[role] = tile);
  return h(
    "div",
    { class: "row middle" },
    slot(label, () => owner()[role], set),
    label,
  );
}

/** Sweeping 3 x 3 tiles, or 2 x 2 for corners, fills all the slots. @param {string} label @param {Owner} owner @param {Place[]} places */
export function gridRole(label, owner, places) {
  const keyOf = (/** @type {NonNullable<Place>} */ { role, keys }) =>
    keys.find((key) => owner()[role]?.[key] !== undefined) ?? keys[0];
  const put = (/** @type {Place} */ place, /** @type {number | null} */ tile) => {
    if (!place) return;
    const role = (owner()[place.role] = { ...owner()[place.role] });
    if (tile === null) delete role[keyOf(place)];
    else role[keyOf(place)] = tile;
  };
  const filled = places.filter(Boolean);
  const sweep = (/** @type {number[]} */ tiles, /** @type {number} */ columns) => {
    const all = [places, filled].find(
      ({ length }) => length === tiles.length && length === columns ** 2,
    );
    const block = filled.length === 4 ? "2 × 2" : "3 × 3";
    if (!all) return refuse(`Click one tile, or sweep ${block} to fill all of “${label}”.`);
    ui.pick = null;
    change(() => all.forEach((place, at) => put(place, tiles[at])));
  };
  const slots = places.map((place, index) => {
    if (!place) return h("span", {});
    const get = () => owner()[place.role]?.[keyOf(place)];
    return slot(
      `${label}, ${PLACES[index]}`,
      get,
      (tile) => put(place, tile),
      sweep,
      `${filled.length === 4 ? "concave " : ""}${PLACES[index]}`,
    );
  });
  return h("div", {}, note(label), h("div", { class: "ring" }, slots));
}

/** @param {string} label @param {Owner} owner @param {string} role */
export function listRole(label, owner, role) {
  /** @type {() => number[]} */
  const list = () =>
    [owner()[role]]
      .flat()
      .flatMap((tile) => (tile === null || tile === undefined ? [] : Number(tile)));
  const remove = (/** @type {number} */ tile) =>
    list().includes(tile) && change(() => (owner()[role] = list().filter((each) => each !== tile)));
  const pick = {
    id: label,
    hint: `Click or sweep tiles for: ${label}. A right click removes one.`,
    add: (/** @type {number[]} */ tiles) =>
      change(() => (owner()[role] = [...new Set([...list(), ...tiles])])),
    remove,
    marked: list,
  };
  const tiles = list()
    .slice(0, MOST_THUMBNAILS)
    .map((tile) =>
      button(thumbnail(sheetOfTileset(ui.tileset), tile), () => remove(tile), {
        class: "slot",
        "aria-label": `Remove tile ${tile} from ${label}`,
        title: "Remove",
      }),
    );
  const more = list().length > tiles.length && note(`and ${list().length - tiles.length} more`);
  return h("div", { class: "row middle wrap" }, pickButton(label, pick), tiles, more);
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
