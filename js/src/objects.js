import { compute, labels, pointIn, pointOf, sizeOf, withText } from "./native.js";
import { pointsIn, shapeIn } from "./shape.js";
import { tileIn } from "./tiles.js";
import { allFinite, tileFrom } from "./values.js";

/** @import { LayerTable } from "./layers.js" */
/** @import { Handle } from "./native.js" */
/** @import * as T from "./types.js" */

/** So many objects are described in one call, which keeps the block of results small. */
const BATCH = 1024;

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

/** Whether they are surely right, and only such as may change in every frame. @param {any} fields */
function isMove(fields) {
  for (const key in fields) {
    const value = fields[key];
    const fits =
      key === "position"
        ? Number.isFinite(value?.x) && Number.isFinite(value.y)
        : key === "rotation" || key === "opacity"
          ? Number.isFinite(value)
          : key === "visible" && typeof value === "boolean";
    if (!fits) return false;
  }
  return fields?.constructor === Object;
}

/**
 * From describe_objects() of js/native/game_data.cpp.
 * @param {Float64Array} results @param {number} at @param {T.Layer[]} layers @returns {T.MapObject}
 */
function objectIn(results, at, layers) {
  const { name, className, properties } = labels[results[at]];
  const shape = shapeIn(results, at + 16);
  return Object.freeze({
    id: results[at + 2],
    name,
    className,
    properties,
    layer: layers[results[at + 3]],
    position: Object.freeze(pointIn(results, at + 4)),
    shape,
    rotation: results[at + 6],
    visible: results[at + 7] > 0,
    opacity: results[at + 8],
    tile: tileIn(results, at + 9),
    points: /** @type {T.Point[]} */ (pointsIn(results, at + 18 + 2 * shape.outline.length)),
    text: labels[results[at + 1]].name,
  });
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
    return (this.#all ??= Object.freeze(this.find({})));
  }

  /** @param {string | T.ObjectKey} key */
  get(key) {
    const address =
      typeof key === "string"
        ? compute("map.objectNamed", withText([this.#map.number], key))[0]
        : compute("map.objectWithKey", this.#withKey(key))[0];
    if (address && !this.#described.has(address)) this.#describe([address]);
    return this.#described.get(address) ?? null;
  }

  /** @param {{name?: string, className?: string}} wanted */
  find(wanted) {
    /** @type {number[]} */
    const addresses = this.#map.call("map.findObjects", wanted);
    const unknown = addresses.filter((address) => !this.#described.has(address));
    for (let first = 0; first < unknown.length; first += BATCH) {
      this.#describe(unknown.slice(first, first + BATCH));
    }
    return addresses.map((address) => /** @type {T.MapObject} */ (this.#described.get(address)));
  }

  /** @param {T.Layer} layer @param {T.ObjectFields} fields @returns {number} */
  add({ index }, fields) {
    this.#all = undefined;
    return this.#map.change("map.addObject", { layer: index, fields: plainFields(fields) });
  }

  /** @param {T.ObjectKey} key @param {T.ObjectFields} fields */
  set(key, fields) {
    const values = this.#withKey(key);
    if (isMove(fields)) {
      const { position, visible, rotation, opacity } = fields;
      values.push(position?.x ?? NaN, position?.y ?? NaN, Number(visible));
      values.push(rotation ?? NaN, opacity ?? NaN);
      this.#drop(compute("map.moveObject", values)[0]);
    } else {
      const [, id, layer] = values;
      this.#drop(this.#map.call("map.changeObject", { id, layer, fields: plainFields(fields) }));
    }
  }

  /** @param {T.ObjectKey} key */
  remove(key) {
    this.#drop(compute("map.removeObject", this.#withKey(key))[0]);
  }

  /** For when any of them may have changed. */
  forget() {
    if (this.#described.size) this.#described = new Map();
    this.#all = undefined;
  }

  /** @param {number[]} addresses */
  #describe(addresses) {
    const results = compute("map.describeObjects", [
      this.#map.number,
      addresses.length,
      ...addresses,
    ]);
    let at = 0;
    for (const address of addresses) {
      const object = objectIn(results, at, this.#layers.all);
      this.#described.set(address, object);
      at += 19 + 2 * (object.shape.outline.length + object.points.length);
    }
  }

  /** @param {number} address Of an object that has changed. */
  #drop(address) {
    this.#map.revision++;
    this.#described.delete(address);
    this.#all = undefined;
  }

  /** The first values of a call about one object. NaN is for no layer. @param {T.ObjectKey} key */
  #withKey(key) {
    if (typeof key === "number") return [this.#map.number, key, NaN];
    if (!key?.layer) throw new TypeError("expected one of the map's objects, or its id");
    // By its index, so that an object also stands for its like in a copy of the map.
    const layer = typeof key.layer === "string" ? this.#layers.get(key.layer) : key.layer;
    return [this.#map.number, key.id, layer.index];
  }
}
