import { Handle, pixelOf, pointOf, rectOf, sizeOf } from "./native.js";
import { Playback } from "./playback.js";
import { Shape } from "./shape.js";

/** @import * as T from "./types.js" */

/** @param {any} row */
const withShape = (row) => ({ ...row, shape: new Shape(row.shape.kind, row.shape.outline) });

/** Gives each layer its groups in place of its parent's index. @param {any[]} rows @returns {T.Layer[]} */
function withGroups(rows) {
  return rows.map(({ parent, ...layer }) => {
    const groups = [];
    for (let group = rows[parent]; group; group = rows[group.parent]) {
      const { name, className, properties } = group;
      groups.unshift({ name, className, properties });
    }
    return { ...layer, groups };
  });
}

/** @param {unknown} playback */
function handleOf(playback) {
  if (playback instanceof Playback) return playback.handle;
  throw new TypeError("playback must be a Playback");
}

/** A loaded map. Positions are in pixels of the whole picture, as `tilereel render` draws it. */
export class TileMap {
  /** By their indexes, groups included. @type {T.Layer[]} */
  #allLayers;
  /** @type {T.MapObject[] | undefined} */
  #objects;
  /** @type {Map<string, [number, number] | null>} */
  #ranges = new Map();

  /** Use loadMap(). @param {number} number */
  constructor(number) {
    /** @internal */
    this.handle = new Handle(number);
    /** What is to be disposed with it. @internal @type {Set<{dispose(): void}>} */
    this.dependents = new Set();
    const facts = this.handle.call("map.describe");
    this.#allLayers = withGroups(facts.layers);
    /** Of the whole picture, in pixels. @readonly @type {T.Size} */
    this.size = facts.size;
    /** Its columns and rows. @readonly @type {T.Size} */
    this.cells = facts.cells;
    /** @readonly @type {T.Size} */
    this.tileSize = facts.tileSize;
    /** Where the map's own (0, 0) lies in the whole picture. @readonly @type {T.Point} */
    this.origin = facts.origin;
    /** @readonly @type {"orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique"} */
    this.orientation = facts.orientation;
    /** @readonly @type {string} */
    this.className = facts.className;
    /** @readonly @type {T.Properties} */
    this.properties = facts.properties;
    /** @readonly @type {readonly T.Tileset[]} */
    this.tilesets = facts.tilesets;
    /** In drawing order, without groups. @readonly @type {readonly T.Layer[]} */
    this.layers = this.#allLayers.filter(({ index }) => facts.layers[index].kind !== "group");
  }

  /** Of loading, and about layers or clips that a playback has named in vain. @returns {T.Diagnostic[]} */
  get warnings() {
    return this.handle.call("map.warnings");
  }

  /** In the file's order, hidden ones included. @returns {readonly T.MapObject[]} */
  get objects() {
    return (this.#objects ??= this.handle
      .call("map.objects")
      .map((/** @type {any} */ row) => ({ ...withShape(row), layer: this.#allLayers[row.layer] })));
  }

  /** The first with that name or id. @param {string | number} key */
  getObject(key) {
    return this.objects.find(({ name, id }) => name === key || id === key) ?? null;
  }

  /** @param {{name?: string, className?: string}} wanted */
  findObjects({ name, className }) {
    return this.objects.filter(
      (each) =>
        each.name === (name ?? each.name) && each.className === (className ?? each.className),
    );
  }

  /** @param {string} name */
  getLayer(name) {
    return this.layers.find((layer) => layer.name === name) ?? null;
  }

  /** What is painted there now. @param {T.LayerKey} layer @param {T.Point} cell */
  getTileAt(layer, cell) {
    return this.inspect(layer, cell)?.painted ?? null;
  }

  /** @param {T.Tile} tile @returns {T.TileInfo} */
  getTileInfo({ tileset, tile }) {
    const info = this.handle.call("map.tileInfo", { tileset, tile });
    return { ...info, colliders: info.colliders.map(withShape) };
  }

  /**
   * What a cell shows at the view's time, with its playback.
   * @param {T.LayerKey} layer @param {T.Point} cell @param {T.View} [view]
   * @returns {T.CellInfo | null}
   */
  inspect(layer, cell, view) {
    return this.#ask("inspect", { ...pointOf(cell), layer: this.#range(layer)[0] }, view);
  }

  /** Paints a cell, or clears it. @param {T.LayerKey} layer @param {T.Point} cell @param {T.Tile | null} tile */
  setCell(layer, cell, tile) {
    this.handle.change("map.setCell", { ...pointOf(cell), layer: this.#range(layer)[0], tile });
  }

  /** @param {T.LayerKey} layer @param {boolean} visible */
  setLayerVisible(layer, visible) {
    for (let [index, end] = this.#range(layer); index < end; index++) {
      this.handle.change("map.setLayerVisible", { layer: index, visible });
    }
  }

  /** The rectangle around a cell. @param {T.Point} cell @returns {T.Rect} */
  cellRect(cell) {
    return this.handle.call("map.cellRect", pointOf(cell));
  }

  /**
   * The cell under a point. With a layer, its offset counts.
   * @param {T.Point} point @param {T.LayerKey} [layer] @returns {T.Point}
   */
  cellAt(point, layer) {
    const index = layer === undefined ? null : this.#range(layer)[0];
    return this.handle.call("map.cellAt", { ...pointOf(point), layer: index });
  }

  /**
   * The topmost tile or object at a pixel of the screen or, with no camera, of the whole picture.
   * @param {T.Point} pixel @param {T.View} [view] @returns {T.Hit | null}
   */
  pick(pixel, view) {
    const hit = this.#ask("pick", pixelOf(pixel), view);
    return hit && { ...hit, layer: this.#allLayers[hit.layer] };
  }

  /**
   * Those that touch a rectangle, placed as their tiles are drawn.
   * @param {T.Rect} rect @param {T.View} [view] @returns {T.PlacedCollider[]}
   */
  colliders(rect, view) {
    return this.#ask("colliders", rectOf(rect), view).map((/** @type {any} */ row) => {
      const { collider, layer, ...origin } = row;
      return { ...withShape(collider), ...origin, layer: this.#allLayers[layer] };
    });
  }

  /**
   * A screen of this size stays as it is until at least this time, which may be Infinity.
   * @param {T.Size} size @param {T.View} [view] @returns {number}
   */
  nextChange(size, view) {
    return this.#ask("nextChange", sizeOf(size), view);
  }

  /**
   * The triggered clips that ended after `from` and no later than `to`, in order.
   * @param {Playback} playback @param {number} from @param {number} to @returns {T.EndedClip[]}
   */
  endedClips(playback, from, to) {
    return this.handle.call("map.endedClips", { playback: handleOf(playback), from, to });
  }

  /** Frees it and its painters now, and not when they are collected. */
  dispose() {
    for (const dependent of this.dependents) dependent.dispose();
    this.handle.release();
  }

  /** A view as the C++ reads it. @internal @param {T.View} view */
  settle({ time, camera, layers, playback, parallax, background } = {}) {
    const [first, last] = Array.isArray(layers) ? layers : [layers, layers];
    const { position, zoom, size } = camera ?? { position: { x: 0, y: 0 } };
    if (!Number.isFinite(time ?? 0) || !Number.isFinite(zoom ?? 1)) {
      throw new RangeError("time and zoom must be finite numbers"); // JSON would leave them out.
    }
    return {
      time,
      camera: { position: pointOf(position), zoom, size: size && sizeOf(size) },
      first: (first ?? null) === null ? null : this.#range(first)[0],
      end: (last ?? null) === null ? null : this.#range(last)[1],
      playback: playback && handleOf(playback),
      parallax,
      background,
    };
  }

  /** @param {string} name @param {object} values @param {T.View} [view] */
  #ask(name, values, view) {
    return this.handle.call(`map.${name}`, { ...values, view: this.settle(view) });
  }

  /** Its first index, and the one after its last. @param {T.LayerKey} key @returns {[number, number]} */
  #range(key) {
    if (typeof key !== "string") {
      if (this.layers.includes(key)) return [key.index, key.index + 1];
      throw new RangeError("that is not one of this map's layers");
    }
    const range = this.#ranges.get(key) ?? this.handle.call("map.findLayer", { name: key });
    if (!range) throw new RangeError(`no layer that is drawn is named '${key}'`);
    this.#ranges.set(key, range);
    return range;
  }
}
