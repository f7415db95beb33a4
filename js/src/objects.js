import { pointOf, sizeOf } from "./native.js";
import { withShape } from "./shape.js";
import { allFinite, frozen, tileFrom } from "./values.js";

/** @import { LayerTable } from "./layers.js" */
/** @import { Handle } from "./native.js" */
/** @import * as T from "./types.js" */

/** As the C++ reads them, which refuses other keys. @param {T.ObjectFields} fields */
function plainFields(fields) {
  if (!fields || typeof fields !== "object") throw new TypeError("the fields must be an object");
  const { position, size, points, tile } = fields;
  const plain = {
    ...fields,
    position: position && pointOf(position),
    size: size && sizeOf(size),
    points: Array.isArray(points) ? points.map(pointOf) : points,
    tile: tile === undefined ? undefined : tileFrom(tile),
  };
  return allFinite(plain, "fields");
}

/** A map's objects. The C++ finds them, and each is described once until it changes. */
export class ObjectTable {
  #map;
  #layers;
  /** By their addresses in the C++. @type {Map<number, T.MapObject>} */
  #described = new Map();
  /** @type {readonly T.MapObject[] | undefined} */
  #all;

  /** @param {Handle} map @param {LayerTable} layers */
  constructor(map, layers) {
    this.#map = map;
    this.#layers = layers;
  }

  get all() {
    return (this.#all ??= Object.freeze(this.find("map.findObjects", {})));
  }

  /** @param {string | T.ObjectKey} key */
  get(key) {
    const wanted = typeof key === "string" ? { name: key } : this.#keyOf(key);
    return this.find("map.getObject", wanted).at(0) ?? null;
  }

  /** @param {string} search The call. @param {object} wanted */
  find(search, wanted) {
    /** @type {number[]} */
    const addresses = this.#map.call(search, wanted);
    const places = [...addresses.keys()].filter((place) => !this.#described.has(addresses[place]));
    const rows = places.length ? this.#map.call("map.describeFound", { places }) : [];
    places.forEach((place, index) => {
      const object = { ...withShape(rows[index]), layer: this.#layers.all[rows[index].layer] };
      this.#described.set(addresses[place], frozen(object));
    });
    return addresses.map((address) => /** @type {T.MapObject} */ (this.#described.get(address)));
  }

  /** @param {T.Layer} layer @param {T.ObjectFields} fields @returns {number} */
  add({ index }, fields) {
    this.#all = undefined;
    return this.#map.change("map.addObject", { layer: index, fields: plainFields(fields) });
  }

  /** @param {T.ObjectKey} key @param {T.ObjectFields} fields */
  set(key, fields) {
    this.#change({ ...this.#keyOf(key), fields: plainFields(fields) });
  }

  /** @param {T.ObjectKey} key */
  remove(key) {
    this.#change(this.#keyOf(key));
  }

  /** For when any of them may have changed. */
  forget() {
    if (this.#described.size) this.#described = new Map();
    this.#all = undefined;
  }

  /** @param {object} request */
  #change(request) {
    this.#described.delete(this.#map.change("map.changeObject", request));
    this.#all = undefined;
  }

  /** @param {T.ObjectKey} key */
  #keyOf(key) {
    if (typeof key === "number") return { id: key };
    if (!key?.layer) throw new TypeError("expected one of the map's objects, or its id");
    // By its index, so that an object also stands for its like in a copy of the map.
    const layer = typeof key.layer === "string" ? this.#layers.get(key.layer) : key.layer;
    return { id: key.id, layer: layer.index };
  }
}
