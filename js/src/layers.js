import { compute, pointIn } from "./native.js";
import { finite, frozen, withOnly } from "./values.js";

/** @import { Handle } from "./native.js" */
/** @import * as T from "./types.js" */

const SETTINGS = ["visible", "opacity", "tint", "offset", "ySort", "collides"];

/** @param {unknown} flag @param {string} name */
function flagFrom(flag, name) {
  if (flag === undefined) return NaN;
  if (typeof flag === "boolean") return Number(flag);
  throw new RangeError(`${name} must be true or false`);
}

/** With red in its lowest byte. A tween's fractions are rounded. @param {T.Color} tint @param {string} name */
export function packed(tint, name) {
  let bits = tint?.length === 3 ? 255 : tint?.length === 4 ? 0 : NaN;
  for (let index = tint?.length - 1; index >= 0; index--) {
    const channel = Number.isFinite(tint[index]) ? Math.round(tint[index]) : NaN;
    bits = channel >= 0 && channel <= 255 ? bits * 256 + channel : NaN;
  }
  if (bits >= 0) return bits;
  throw new RangeError(`${name} must be [r, g, b] or [r, g, b, a], each from 0 to 255`);
}

/** From layer_state() of js/native/layers.cpp. @param {Float64Array} results */
function stateIn(results) {
  const { freeze } = Object;
  const own = freeze({
    visible: results[4] > 0,
    opacity: results[5],
    tint: freeze([results[6], results[7], results[8], results[9]]),
    offset: freeze(pointIn(results, 10)),
    ySort: results[12] > 0,
    collides: results[13] > 0,
  });
  return {
    visible: results[0] > 0,
    offset: freeze(pointIn(results, 1)),
    collides: results[3] > 0,
    own,
  };
}

/** A map's layers and groups. Each stays the same object, and its settings follow the edits. */
export class LayerTable {
  #map;
  /** What each name stands for. @type {Map<string, {layer: T.Layer | null, range: [number, number] | null}>} */
  #names = new Map();
  /** @type {Map<T.LayerKey, number>} */
  #indexes = new Map();

  /** @param {Handle} map @param {any[]} rows Those of describe_map(). */
  constructor(map, rows) {
    this.#map = map;
    /** By their indexes. @type {T.Layer[]} */
    this.all = [];
    for (const row of rows) this.all.push(this.#describe(row));
    this.withoutGroups = Object.freeze(this.all.filter(({ kind }) => kind !== "group"));
  }

  /** A layer that is drawn comes before a group of its name, and that before any other. @param {string} name */
  named(name) {
    return this.#lookUp(name).layer;
  }

  /** @param {T.LayerKey} key */
  get(key) {
    const layer = typeof key === "string" ? this.named(key) : key;
    if (layer && this.all[layer.index] === layer) return layer;
    throw new RangeError(
      typeof key === "string"
        ? `no layer is named '${key}'`
        : "that is not one of this map's layers",
    );
  }

  /** As get(key).index, but quicker the second time. @param {T.LayerKey} key */
  indexOf(key) {
    let index = this.#indexes.get(key);
    if (index === undefined) this.#indexes.set(key, (index = this.get(key).index));
    return index;
  }

  /** The first index that it draws, and the one after the last. @param {T.LayerKey} key @returns {[number, number]} */
  range(key) {
    if (typeof key === "string") {
      const { range } = this.#lookUp(key);
      if (!range) throw new RangeError(`no layer that is drawn is named '${key}'`);
      return range;
    }
    const group = this.get(key);
    let end = group.index + 1;
    while (this.all[end]?.groups.includes(group)) end++;
    return [group.index, end];
  }

  /** See js/native/layers.cpp. @param {T.Layer} layer @param {Partial<T.LayerSettings>} change */
  set({ index }, change) {
    const { visible, opacity, tint, offset, ySort, collides } = withOnly(change, SETTINGS);
    this.#map.revision++;
    compute("map.setLayer", [
      this.#map.number,
      index,
      flagFrom(visible, "visible"),
      opacity === undefined ? NaN : finite(opacity, "opacity"),
      offset === undefined ? NaN : finite(offset?.x, "offset.x"),
      offset === undefined ? NaN : finite(offset.y, "offset.y"),
      flagFrom(ySort, "ySort"),
      flagFrom(collides, "collides"),
      tint === undefined ? NaN : packed(tint, "tint"),
    ]);
  }

  /** @param {string} name */
  #lookUp(name) {
    const known = this.#names.get(name);
    if (known) return known;
    const range = this.#map.call("map.findLayer", { name });
    const namesakes = this.all.filter((each) => each.name === name);
    const layer =
      namesakes.find(({ index }) => index === range?.[0]) ??
      namesakes.find(({ kind }) => kind === "group") ??
      namesakes.at(0) ??
      null;
    if (layer || range) this.#names.set(name, { layer, range });
    return { layer, range };
  }

  /** @param {any} row @returns {T.Layer} */
  #describe({ index, parent, name, kind, className, properties, parallax }) {
    const group = this.all[parent];
    const groups = group ? [...group.groups, group] : [];
    let [revision, state] = [-1, /** @type {any} */ (null)];
    const now = () => {
      if (revision !== this.#map.revision) {
        state = stateIn(compute("map.layerState", [this.#map.number, index]));
        revision = this.#map.revision;
      }
      return state;
    };
    /** @type {any} */
    const layer = { ...frozen({ index, name, kind, className, properties, parallax, groups }) };
    const follow = (/** @type {string} */ key, /** @type {() => unknown} */ get) => {
      const set = () => {
        throw new TypeError(`a layer's ${key} cannot be assigned; call the map's setLayer()`);
      };
      Object.defineProperty(layer, key, { get, set, enumerable: true });
    };
    for (const key of ["visible", "offset", "collides", "own"]) follow(key, () => now()[key]);
    for (const key of ["opacity", "tint", "ySort"]) follow(key, () => now().own[key]);
    return Object.freeze(layer);
  }
}
