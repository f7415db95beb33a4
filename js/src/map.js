import { LayerTable } from "./layers.js";
import { Handle, compute, labels, memory, pointIn, rectIn, rectOf, sendNumbers } from "./native.js";
import { ObjectTable } from "./objects.js";
import { Playback } from "./playback.js";
import { shapeIn, withShape } from "./shape.js";
import { tileIn, tileValues } from "./tiles.js";
import { allFinite, frozen, gidFrom, withOnly } from "./values.js";

/** @import * as T from "./types.js" */
/**
 * Where a map's files are: on a server or on the disk.
 * @typedef {object} Home
 * @property {(map: Handle, done: () => void) => Promise<void>} reload Calls `done` before anything can draw.
 * @property {(map: Handle, output: string | URL, options: T.SaveOptions) => T.Saved} [save]
 */

const SAVE_OPTIONS = [
  "to",
  "forPhaser",
  "forGodot",
  "sidecarDir",
  "force",
  "layerOpacity",
  "objectLayers",
  "imageLayers",
];

/** @type {NonNullable<T.View["camera"]>} */
const NO_CAMERA = { position: { x: 0, y: 0 } };

/** @param {number} result NaN if it is unset. */
const orNull = (result) => (Number.isNaN(result) ? null : result);
/** @param {Float64Array} results @param {number} at */
const cellIn = (results, at) => (Number.isNaN(results[at]) ? null : pointIn(results, at));

/** @param {unknown} playback */
function handleOf(playback) {
  if (playback instanceof Playback) return playback.handle;
  throw new TypeError("playback must be a Playback");
}

/**
 * A loaded map, which a game may change through its methods. What it gives is frozen. Positions are
 * in pixels of the whole picture, as `tilereel render` draws it.
 */
export class TileMap {
  #home;
  #facts;
  #layers;
  #objects;
  /** @type {T.Links | undefined} */
  #links;

  /** Use loadMap(). @param {number} number @param {Home} home */
  constructor(number, home) {
    /** @internal */
    this.handle = new Handle(number);
    /** What is to be disposed with it. @internal @type {Set<{dispose(): void}>} */
    this.dependents = new Set();
    this.#home = home;
    this.#facts = frozen(this.handle.call("map.describe"));
    this.#layers = new LayerTable(this.handle, this.#facts.layers);
    this.#objects = new ObjectTable(this.handle, this.#layers);
  }

  /** Of the whole picture, in pixels. @returns {Readonly<T.Size>} */
  get size() {
    return this.#facts.size;
  }

  /** Its columns and rows. @returns {Readonly<T.Size>} */
  get cells() {
    return this.#facts.cells;
  }

  /** @returns {Readonly<T.Size>} */
  get tileSize() {
    return this.#facts.tileSize;
  }

  /** Where the map's own (0, 0) lies in the whole picture. @returns {Readonly<T.Point>} */
  get origin() {
    return this.#facts.origin;
  }

  /** @returns {"orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique"} */
  get orientation() {
    return this.#facts.orientation;
  }

  /** @returns {string} */
  get className() {
    return this.#facts.className;
  }

  /** @returns {T.Properties} */
  get properties() {
    return this.#facts.properties;
  }

  /** The file's background colour. Give it to a view to have it drawn. @returns {T.Color | null} */
  get background() {
    return this.#facts.background;
  }

  /** @returns {readonly T.Tileset[]} */
  get tilesets() {
    return this.#facts.tilesets;
  }

  /** The names that setTerrain() takes. @returns {readonly string[]} */
  get terrains() {
    return this.#facts.terrains;
  }

  /** The values of each enum in its Tiled project. @returns {Readonly<Record<string, readonly string[]>>} */
  get enums() {
    return this.#facts.enums;
  }

  /** In drawing order, without groups. @returns {readonly T.Layer[]} */
  get layers() {
    return this.#layers.withoutGroups;
  }

  /** The doors and arrival points of a generated map. @returns {T.Links} */
  get links() {
    return (this.#links ??= frozen(this.handle.call("map.links")));
  }

  /** Of loading, and about layers or clips that a playback has named in vain. @returns {T.Diagnostic[]} */
  get warnings() {
    return this.handle.call("map.warnings");
  }

  /** As they now are, in the file's order, hidden ones included. @returns {readonly T.MapObject[]} */
  get objects() {
    return this.#objects.all;
  }

  /** The first with that name or id, or what has become of an object. @param {string | T.ObjectKey} key */
  getObject(key) {
    return this.#objects.get(key);
  }

  /** @param {{name?: string, className?: string}} wanted */
  findObjects(wanted = {}) {
    allFinite(withOnly(wanted, ["name", "className"]), "wanted");
    return this.#objects.find(wanted);
  }

  /** The layer or the group of that name. @param {string} name */
  getLayer(name) {
    return this.#layers.named(name);
  }

  /** What is painted there now. @param {T.LayerKey} layer @param {T.Point} cell @returns {T.PaintedTile | null} */
  getTileAt(layer, cell) {
    return tileIn(compute("map.getTileAt", this.#cell(layer, cell)));
  }

  /** A copy of a block's gids, row by row, with their flip bits. @param {T.LayerKey} layer @param {T.Rect} cells @returns {Uint32Array} */
  getCells(layer, cells) {
    const { start, count } = this.handle.call("map.getCells", this.#at(layer, rectOf(cells)));
    return new Uint32Array(memory().buffer, start, count).slice();
  }

  /** What was painted there, or else what its tile shows. @param {T.LayerKey} layer @param {T.Point} cell @returns {string | null} */
  getTerrain(layer, cell) {
    const results = compute("map.getTerrain", this.#cell(layer, cell));
    return results[0] ? labels[results[1]].name : null;
  }

  /** 0 if no tileset has that tile. @param {T.Tile | null} tile @returns {number} */
  gidOf(tile) {
    return compute("map.gidOf", [this.handle.number], tileValues(tile, this.handle))[0];
  }

  /** @param {number} gid @returns {T.PaintedTile | null} */
  tileOf(gid) {
    return tileIn(compute("map.tileOf", [this.handle.number, gidFrom(gid)]));
  }

  /** @param {T.Tile} tile @returns {T.TileInfo} */
  getTileInfo({ tileset, tile }) {
    const info = this.handle.call("map.tileInfo", { tileset, tile });
    return frozen({ ...info, colliders: info.colliders.map(withShape) });
  }

  /**
   * What a cell shows at the view's time, with its playback.
   * @param {T.LayerKey} layer @param {T.Point} cell @param {T.View} [view]
   * @returns {T.CellInfo | null}
   */
  inspect(layer, cell, view) {
    const results = this.ask("map.inspect", view, [this.#layers.indexOf(layer), cell.x, cell.y]);
    const painted = tileIn(results);
    if (!painted) return null;
    const { name: clip, className: rule } = labels[results[7]];
    return Object.freeze({
      painted,
      rule,
      clip,
      frame: results[8],
      frameCount: results[9],
      tileset: results[10],
      tile: results[11],
    });
  }

  /**
   * Paints a cell with a tile or a gid, or clears it. That ends the clips triggered on it.
   * @param {T.LayerKey} layer @param {T.Point} cell @param {T.Tile | number | null} tile
   */
  setCell(layer, cell, tile) {
    this.handle.revision++;
    if (typeof tile === "number") {
      const index = this.#layers.indexOf(layer);
      compute("map.setCell", [this.handle.number, index, cell.x, cell.y, gidFrom(tile)]);
    } else {
      compute("map.setCell", this.#cell(layer, cell), tileValues(tile, this.handle));
    }
  }

  /** Paints a block, row by row. @param {T.LayerKey} layer @param {T.Rect} cells @param {Uint32Array | readonly number[]} gids */
  setCells(layer, cells, gids) {
    const request = this.#at(layer, rectOf(cells));
    sendNumbers(gids instanceof Uint32Array ? gids : [...gids].map(gidFrom));
    this.handle.change("map.setCells", request);
  }

  /**
   * Paints cells with a terrain, or erases them. They and their neighbours get the tiles that fit.
   * @param {T.LayerKey} layer @param {Iterable<T.Point>} cells @param {string | null} terrain
   */
  setTerrain(layer, cells, terrain) {
    if (terrain !== null && typeof terrain !== "string") {
      throw new TypeError("terrain must be a name, or null to erase");
    }
    const list = Array.isArray(cells) ? cells : [...cells];
    const pairs = new Uint32Array(2 * list.length);
    for (let index = 0; index < list.length; index++) {
      const { x, y } = list[index];
      if ((x | 0) !== x || (y | 0) !== y) {
        throw new RangeError(`cell ${index} must be {x, y}, with whole numbers within 2^31`);
      }
      pairs[2 * index] = x;
      pairs[2 * index + 1] = y;
    }
    const request = this.#at(layer, { terrain });
    sendNumbers(pairs);
    this.handle.change("map.setTerrain", request);
  }

  /** Adds an object to an object layer, and gives its id. @param {T.LayerKey} layer @param {T.ObjectFields} fields */
  addObject(layer, fields) {
    return this.#objects.add(this.#layers.get(layer), fields);
  }

  /** The fields that are left out stay. @param {T.ObjectKey} object @param {T.ObjectFields} fields */
  setObject(object, fields) {
    this.#objects.set(object, fields);
  }

  /** @param {T.ObjectKey} object */
  removeObject(object) {
    this.#objects.remove(object);
  }

  /**
   * Changes a layer or a group. Opacity, tint and offset may change in every frame.
   * @param {T.LayerKey} key @param {Partial<T.LayerSettings>} change
   */
  setLayer(key, change) {
    const layer = this.#layers.get(key);
    this.#layers.set(layer, change);
    if (change.offset && (layer.kind === "object" || layer.kind === "group"))
      this.#objects.forget();
  }

  /** Shows or hides a layer or all of a group, whatever its groups say. @param {T.LayerKey} layer @param {boolean} visible */
  setLayerVisible(layer, visible) {
    this.handle.change("map.setLayerVisible", this.#at(layer, { visible }));
  }

  /** An independent copy, with the edits so far. */
  copy() {
    return new TileMap(this.handle.call("map.copy"), this.#home);
  }

  /** What differs from the loaded map: a saved game, or a message to another player. @returns {T.Data} */
  changes() {
    return this.handle.call("map.changes");
  }

  /**
   * Makes this the map that gave those changes. With `merge`, its own edits stay where they say
   * nothing. If they do not fit, it throws TilereelError and changes nothing.
   * @param {T.Data} changes @param {{merge?: boolean}} options
   */
  apply(changes, options = {}) {
    const { merge } = allFinite(withOnly(options, ["merge"]), "options");
    this.handle.change("map.apply", { changes: allFinite(changes, "changes"), merge });
    this.#objects.forget();
  }

  /** In Node, writes the map as it now is, with its clips. @param {string | URL} output @param {T.SaveOptions} options */
  save(output, options = {}) {
    if (!this.#home.save) {
      throw new Error(
        "only a map that Node has read from the disk can be saved as a file; keep changes() instead",
      );
    }
    return this.#home.save(this.handle, output, withOnly(options, SAVE_OPTIONS));
  }

  /** Reads the sheets and sidecars again, and keeps the edits. If that fails, nothing changes. */
  async reload() {
    await this.#home.reload(this.handle, () => {
      this.handle.revision++;
      this.#facts = frozen(this.handle.call("map.describe"));
      this.#objects.forget();
    });
  }

  /** The rectangle around a cell. @param {T.Point} cell @returns {T.Rect} */
  cellRect(cell) {
    return rectIn(compute("map.cellRect", [this.handle.number, cell.x, cell.y]));
  }

  /**
   * The cell under a point. With a layer, its offset counts.
   * @param {T.Point} point @param {T.LayerKey} [layer] @returns {T.Point}
   */
  cellAt(point, layer) {
    const index = layer === undefined ? -1 : this.#layers.range(layer)[0];
    return pointIn(compute("map.cellAt", [this.handle.number, point.x, point.y, index]));
  }

  /**
   * The topmost tile or object at a pixel of the screen or, with no camera, of the whole picture.
   * @param {T.Point} pixel @param {T.View} [view] @returns {T.Hit | null}
   */
  pick(pixel, view) {
    const results = this.ask("map.pick", view, [Math.floor(pixel.x), Math.floor(pixel.y)]);
    if (!results[0]) return null;
    const layer = this.#layers.all[results[1]];
    return { layer, foot: results[2], cell: cellIn(results, 3), objectId: orNull(results[5]) };
  }

  /**
   * Those that touch a rectangle, placed as their tiles are drawn.
   * @param {T.Rect} rect @param {T.View} [view] @returns {T.PlacedCollider[]}
   */
  colliders(rect, view) {
    const results = this.ask("map.colliders", view, [rect.x, rect.y, rect.width, rect.height]);
    const found = [];
    for (let at = 1; found.length < results[0]; at += 10 + 2 * results[at + 9]) {
      const { name, className, properties } = labels[results[at + 1]];
      const hasTile = results[at + 5] >= 0;
      found.push(
        Object.freeze({
          id: results[at],
          name,
          className,
          properties,
          shape: shapeIn(results, at + 8),
          cell: Object.freeze(cellIn(results, at + 2)),
          objectId: orNull(results[at + 4]),
          tileset: hasTile ? results[at + 5] : null,
          tile: hasTile ? results[at + 6] : null,
          layer: this.#layers.all[results[at + 7]],
        }),
      );
    }
    return found;
  }

  /**
   * A screen of this size stays as it is until at least this time, which may be Infinity.
   * @param {T.Size} size @param {T.View} [view] @returns {number}
   */
  nextChange(size, view) {
    return this.ask("map.nextChange", view, [size.width, size.height])[0];
  }

  /**
   * The triggered clips that ended after `from` and no later than `to`, in order.
   * @param {Playback} playback @param {number} from @param {number} to @returns {T.EndedClip[]}
   */
  endedClips(playback, from, to) {
    const results = compute("map.endedClips", [
      this.handle.number,
      handleOf(playback).number,
      from,
      to,
    ]);
    const ended = [];
    for (let at = 1; ended.length < results[0]; at += 7) {
      const { name: layer, className: clip } = labels[results[at + 6]];
      ended.push({
        id: results[at],
        layer,
        cells: rectIn(results, at + 1),
        clip,
        time: results[at + 5],
      });
    }
    return ended;
  }

  /** Frees it and its painters now, and not when they are collected. */
  dispose() {
    for (const dependent of this.dependents) dependent.dispose();
    this.handle.release();
  }

  /** The index of the first layer, and the one after the last. @internal @param {T.Layers | undefined} layers */
  rangeOf(layers) {
    if (layers === undefined) return [0, this.#layers.all.length];
    const first = (Array.isArray(layers) ? layers[0] : layers) ?? null;
    const last = (Array.isArray(layers) ? layers[1] : layers) ?? null;
    return [
      first === null ? 0 : this.#layers.range(first)[0],
      last === null ? this.#layers.all.length : this.#layers.range(last)[1],
    ];
  }

  /** Throws what drawing this view would. @internal @param {T.View} view */
  check({ layers, playback }) {
    this.rangeOf(layers);
    if (playback) handleOf(playback);
  }

  /**
   * Calls compute() with this map, a view for render_options() to read, and then `values`.
   * @internal @param {string} name @param {T.View | undefined} view @param {unknown[]} values
   */
  ask(name, { time, camera, layers, playback, parallax } = {}, values) {
    const range = this.rangeOf(layers);
    const { position, zoom, size } = camera ?? NO_CAMERA;
    if (!Number.isFinite(time ?? 0) || !Number.isFinite(zoom ?? 1)) {
      throw new RangeError("time and zoom must be finite numbers");
    }
    const view = [
      this.handle.number,
      time ?? 0,
      size ? size.width : 0,
      size ? size.height : 0,
      zoom ?? 1,
      position.x,
      position.y,
      range[0],
      range[1],
      playback ? handleOf(playback).number : 0,
      parallax ? 1 : 0,
    ];
    return compute(name, view, values);
  }

  /** The first values of a call about one cell. @param {T.LayerKey} layer @param {T.Point} cell */
  #cell(layer, cell) {
    return [this.handle.number, this.#layers.indexOf(layer), cell.x, cell.y];
  }

  /** @param {T.LayerKey} layer @param {object} values */
  #at(layer, values) {
    return { ...values, layer: this.#layers.get(layer).index };
  }
}
