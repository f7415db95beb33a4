import { Handle } from "./native.js";
import { frozen } from "./values.js";

/** @import * as T from "./types.js" */

/** A .world file of Tiled's. Positions are in the world's pixels. */
export class TiledWorld {
  #handle;

  /** Use loadTiledWorld(). @param {any} facts @param {(path: string) => string} locate */
  constructor({ number, maps, bounds, properties, warnings }, locate) {
    this.#handle = new Handle(number);
    for (const map of maps) map.file = locate(map.file);
    /** Bottom first. @readonly @type {readonly T.PlacedMap[]} */
    this.maps = frozen(maps);
    /** @readonly @type {Readonly<T.Rect>} */
    this.bounds = frozen(bounds);
    /** @readonly @type {T.Properties} */
    this.properties = frozen(properties);
    /** @readonly @type {T.Diagnostic[]} */
    this.warnings = warnings;
  }

  /** Those that share a pixel with the rectangle. @param {T.Rect} rect @returns {T.PlacedMap[]} */
  mapsIn({ x, y, width, height }) {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    [width, height] = [Math.ceil(x + width) - left, Math.ceil(y + height) - top];
    const found = this.#handle.call("world.mapsIn", { rect: { x: left, y: top, width, height } });
    return found.map((/** @type {number} */ index) => this.maps[index]);
  }
}
