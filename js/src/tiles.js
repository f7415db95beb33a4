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
 * A tile, a gid or null, for cell_in() of js/native/edits.cpp.
 * @param {Tile | number | null} tile @param {Handle} map
 */
export function tileValues(tile, map) {
  if (tile === null) return [0];
  if (typeof tile !== "object") return [gidFrom(tile)];
  if (isPlain(tile)) {
    const { flipH, flipV, flipD, hex120 } = tile;
    return [BY_MEMBERS, tile.tileset, tile.tile, +!!flipH, +!!flipV, +!!flipD, +!!hex120];
  }
  map.call("map.sendTile", { tile: tileFrom(tile) });
  return [BY_JSON];
}

/** Tiles that were given before, by a hash. To freeze a new one costs more than the call. @type {(PaintedTile | null)[]} */
const recent = Array(1024).fill(null);

/** From seven results. @param {Float64Array} results @param {number} at @returns {PaintedTile | null} */
export function tileIn(results, at = 0) {
  if (Number.isNaN(results[at])) return null;
  const tileset = results[at];
  const tile = results[at + 1];
  const flipH = results[at + 2] > 0;
  const flipV = results[at + 3] > 0;
  const flipD = results[at + 4] > 0;
  const hex120 = results[at + 5] > 0;
  const { properties } = labels[results[at + 6]];
  const hash = (tile + 331 * tileset) & (recent.length - 1);
  const known = recent[hash];
  if (
    known?.tile === tile &&
    known.tileset === tileset &&
    known.flipH === flipH &&
    known.flipV === flipV &&
    known.flipD === flipD &&
    known.hex120 === hex120 &&
    known.properties === properties
  ) {
    return known;
  }
  return (recent[hash] = Object.freeze({ tileset, tile, flipH, flipV, flipD, hex120, properties }));
}
