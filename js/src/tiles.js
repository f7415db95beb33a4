// A painted tile on its way through compute().

import { labels } from "./native.js";
import { gidFrom, tileFrom } from "./values.js";

/** @import { Handle } from "./native.js" */
/** @import { PaintedTile, Tile } from "./types.js" */

const [BY_MEMBERS, BY_JSON] = [-1, -2];
const MEMBERS = ["tileset", "tile", "flipH", "flipV", "flipD", "hex120", "properties"];

/** Whether it is surely right, and has no properties. @param {any} tile */
function isPlain(tile) {
  for (const key in tile) {
    const value = tile[key];
    if (!MEMBERS.includes(key)) return false;
    const isSimple =
      typeof value === "boolean" || (typeof value === "number" && (value | 0) === value);
    if (key === "properties" ? value !== labels[0].properties : !isSimple) return false;
  }
  return Number.isInteger(tile.tileset) && Number.isInteger(tile.tile);
}

/**
 * Appends a tile, a gid or null, for cell_in() of js/native/edits.cpp.
 * @param {unknown[]} values @param {Tile | number | null} tile @param {Handle} map
 */
export function withTile(values, tile, map) {
  if (tile === null) values.push(0);
  else if (typeof tile !== "object") values.push(gidFrom(tile));
  else if (isPlain(tile)) {
    const { flipH, flipV, flipD, hex120 } = tile;
    values.push(BY_MEMBERS, tile.tileset, tile.tile, +!!flipH, +!!flipV, +!!flipD, +!!hex120);
  } else {
    map.call("map.sendTile", { tile: tileFrom(tile) });
    values.push(BY_JSON);
  }
  return values;
}

/** From seven results. @param {Float64Array} results @param {number} at @returns {PaintedTile | null} */
export function tileIn(results, at = 0) {
  if (Number.isNaN(results[at])) return null;
  return Object.freeze({
    tileset: results[at],
    tile: results[at + 1],
    flipH: results[at + 2] > 0,
    flipV: results[at + 3] > 0,
    flipD: results[at + 4] > 0,
    hex120: results[at + 5] > 0,
    properties: labels[results[at + 6]].properties,
  });
}
