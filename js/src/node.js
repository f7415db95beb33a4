// The package in Node: all that a page has, and the steps of the command from files to files.
// Each step throws TilereelError, and writes either all its files or none.

import { loadMap as download } from "./download.js";
import { pathIn, pathOut, start } from "./host.cjs";
import { TileMap } from "./map.js";
import { call, pointOf, sizeOf, useModule } from "./native.js";

export * from "./index.js";

/** @import * as T from "./types.js" */
/** @typedef {string | URL} Path */
/** @typedef {T.ClipNaming & {clips?: Path[]}} ClipOptions Without `clips`, those near the map. */
/** @typedef {{files: string[], warnings: T.Diagnostic[]}} Saved */
/** @typedef {{seed?: number | bigint, extrude?: number}} GenerateOptions */
/** @typedef {{sheet: string, name: string, cells: number, dropped: string}} AnimationReport */

useModule(await start());

/** @param {string} name @param {Path} input @param {Record<string, any>} options */
function ask(name, input, { clips, seed, sidecarDir, ...options }) {
  return call(name, {
    ...options,
    input: pathIn(input),
    clips: clips?.map(pathIn),
    seed: seed?.toString(),
    sidecarDir: sidecarDir && pathIn(sidecarDir),
  });
}

/** @param {string} name @param {Path} input @param {Path} output @param {object} [options] */
function save(name, input, output, options) {
  const saved = ask(name, input, { ...options, output: pathIn(output) });
  return { ...saved, files: saved.files.map(pathOut) };
}

/**
 * Reads a map from the disk or, given an http: or https: URL or a `fetch`, as a page would.
 * @param {Path} file @param {T.LoadOptions} options @returns {Promise<TileMap>}
 */
export async function loadMap(file, options = {}) {
  if (options.fetch || /^https?:\/\//.test(String(file))) return download(file, options);
  return new TileMap(ask("open", file, options));
}

/**
 * Packs the tiles that a map uses onto new sheets.
 * @param {Path} map @param {Path} output
 * @param {ClipOptions & {extrude?: number, maxSize?: number, scale?: number,
 *   keepUnpaintedAnimations?: boolean, verify?: boolean}} [options]
 * @returns {Saved}
 */
export function optimize(map, output, options) {
  return save("optimize", map, output, options);
}

/**
 * Bakes a map for Tiled or, with `to: "clips"`, lifts it into clips.
 * @param {Path} map @param {Path} output
 * @param {ClipOptions & {to?: "tiled" | "clips", forPhaser?: boolean, sidecarDir?: Path}} [options]
 * @returns {Saved}
 */
export function convert(map, output, options) {
  return save("convert", map, output, options);
}

/** @param {Path} state @param {Path} folder @returns {Saved} */
export function composite(state, folder) {
  return save("composite", state, folder);
}

/**
 * @param {Path} state @param {Path} folder
 * @param {{resize?: "bigger" | "smaller" | "never"}} [options]
 * @returns {Saved}
 */
export function merge(state, folder, options) {
  return save("merge", state, folder, options);
}

/**
 * The first map is written to `output`, and any others of its world beside it. The seed is by default 0.
 * @param {Path} config @param {Path} output @param {GenerateOptions} [options] @returns {Saved}
 */
export function generate(config, output, options) {
  return save("generate", config, output, options);
}

/**
 * From an editor state to a finished map. What is not given comes from the state's saved settings.
 * @param {Path} state @param {Path} output
 * @param {GenerateOptions & {config?: Path | Record<string, unknown>}} options
 * @returns {Saved & {animations: AnimationReport[]}}
 */
export function build(state, output, { config, ...options } = {}) {
  const isFile = typeof config === "string" || config instanceof URL;
  return save("build", state, output, { ...options, config: isFile ? pathIn(config) : config });
}

/**
 * What is wrong with a file, or with each in a folder. Errors are listed, not thrown.
 * @param {Path} path @param {ClipOptions} options @returns {T.Diagnostic[]}
 */
export function check(path, options = {}) {
  return ask("check", path, options);
}

/** @param {unknown} map */
function handleOf(map) {
  if (map instanceof TileMap) return map.handle;
  throw new TypeError("map must come from await loadMap()");
}

/**
 * A still (.png) or one seamless loop (.gif, .apng, .webp).
 * @param {TileMap} map @param {Path} output
 * @param {{time?: number, duration?: number, position?: T.Point, size?: T.Size, scale?: number,
 *   background?: T.Color}} options
 * @returns {{size: T.Size, frames: number, duration: number, warnings: T.Diagnostic[]}}
 */
export function exportPicture(map, output, { position, size, ...options } = {}) {
  const view = { position: position && pointOf(position), size: size && sizeOf(size) };
  return call("exportPicture", { ...options, ...view, map: handleOf(map), output: pathIn(output) });
}

/**
 * Where two maps first look unlike, or null if they never do.
 * @param {TileMap} a @param {TileMap} b
 * @returns {{time: number, pixel: T.Point, layer: string, cell: T.Point | null, message: string} | null}
 */
export function diff(a, b) {
  return call("diff", { a: handleOf(a), b: handleOf(b) });
}
