// The package in Node: all that a page has, and the jobs of the command, from files to files.
// Each job throws TilereelError, and writes either all its files or none.

import { loadMap as download, loadTiledWorld as downloadWorld } from "./download.js";
import { pathIn, pathOut, start } from "./host.cjs";
import { TileMap } from "./map.js";
import { call, pointOf, sizeOf, useModule } from "./native.js";
import { TiledWorld } from "./world.js";

export * from "./index.js";

/** @import * as T from "./types.js" */
/** @typedef {string | URL} Path */
/**
 * `clips` are sidecars, or folders of them. Without it, a map gets those near it.
 * @typedef {T.ClipNaming & T.ClipMapParts & {clips?: Path[], project?: Path | false}} MapOptions
 */
/** @typedef {MapOptions & {hideLayers?: string[]}} DrawOptions A TileMap keeps its own. */
/** @typedef {{force?: boolean}} Force Replaces maps that were changed, or that are not Tilereel's. */
/** @typedef {Force & {seed?: number | bigint, extrude?: number, forGodot?: boolean}} GenerateOptions */
/** @typedef {{sheet: string, name: string, cells: number, dropped: string}} AnimationReport */

useModule(start());

/** @param {string} name @param {Record<string, any>} options */
function ask(name, { clips, project, seed, sidecarDir, output, ...options }) {
  return call(name, {
    ...options,
    clips: clips?.map(pathIn),
    project: project === false ? "" : project && pathIn(project),
    seed: seed?.toString(),
    sidecarDir: sidecarDir && pathIn(sidecarDir),
    output: output && pathIn(output),
  });
}

/** @param {unknown} value @returns {value is Path} */
const isPath = (value) => typeof value === "string" || value instanceof URL;

/** @param {string} name @param {unknown} input @param {Path} output @param {object} [options] */
function save(name, input, output, options) {
  if (!isPath(output)) throw new TypeError("the output must be a path");
  const saved = ask(name, { ...options, input, output });
  return { ...saved, files: saved.files.map(pathOut), removed: saved.removed.map(pathOut) };
}

/** @param {Path} file @param {T.LoadOptions} options */
const isFetched = (file, options) => options.fetch || /^https?:\/\//.test(String(file));

/** @type {import("./map.js").Home} */
const DISK = {
  async reload(map, done) {
    map.call("reload");
    done();
  },
  save: (map, output, options) => save("save", map, output, options),
};

/**
 * Reads a map from the disk or, given an http: or https: URL or a `fetch`, as a page would.
 * @param {Path} file @param {T.LoadOptions} options @returns {Promise<TileMap>}
 */
export async function loadMap(file, options = {}) {
  if (isFetched(file, options)) return download(file, options);
  return new TileMap(ask("open", { ...options, input: pathIn(file) }), DISK);
}

/**
 * Reads a Tiled world as loadMap() reads a map. Only one on the disk may have patterns.
 * @param {Path} file @param {Pick<T.LoadOptions, "fetch" | "headers">} options
 * @returns {Promise<TiledWorld>}
 */
export async function loadTiledWorld(file, options = {}) {
  if (isFetched(file, options)) return downloadWorld(file, options);
  return new TiledWorld(call("openWorld", { input: pathIn(file) }), pathOut);
}

/**
 * Packs the tiles that a map uses onto new sheets, with a sidecar of its clips for those.
 * @param {Path} map @param {Path} output
 * @param {MapOptions & Force & {extrude?: number, maxSize?: number, scale?: number,
 *   keepUnpaintedAnimations?: boolean, dropUnusedClips?: boolean, verify?: boolean}} [options]
 * @returns {T.Saved}
 */
export function optimize(map, output, options) {
  return save("optimize", pathIn(map), output, options);
}

/**
 * Bakes a map for Tiled or, with `to: "clips"` or a `sidecarDir`, lifts it into clips. The JSON of
 * an Aseprite sheet becomes a sidecar.
 * @param {Path} map @param {Path} output
 * @param {MapOptions & T.SaveOptions} [options]
 * @returns {T.Saved}
 */
export function convert(map, output, options) {
  return save("convert", pathIn(map), output, options);
}

/** @param {Path} state @param {Path} folder @param {Force} [options] @returns {T.Saved} */
export function composite(state, folder, options) {
  return save("composite", pathIn(state), folder, options);
}

/**
 * @param {Path} state @param {Path} folder
 * @param {Force & {resize?: "bigger" | "smaller" | "never"}} [options]
 * @returns {T.Saved}
 */
export function merge(state, folder, options) {
  return save("merge", pathIn(state), folder, options);
}

/**
 * The first map is written to `output`, and any others of its world beside it. The seed is by default 0.
 * @param {Path} config @param {Path} output @param {GenerateOptions} [options] @returns {T.Saved}
 */
export function generate(config, output, options) {
  return save("generate", pathIn(config), output, options);
}

/**
 * From an editor state to a finished map. What is not given comes from the state's saved settings.
 * @param {Path} state @param {Path} output
 * @param {GenerateOptions & {config?: Path | Record<string, unknown>}} options
 * @returns {T.Saved & {animations: AnimationReport[]}}
 */
export function build(state, output, { config, ...options } = {}) {
  const settings = { ...options, config: isPath(config) ? pathIn(config) : config };
  return save("build", pathIn(state), output, settings);
}

/**
 * What is wrong with these files, or with each in these folders. Errors are listed, not thrown.
 * @param {Path | Path[]} paths @param {MapOptions} options @returns {T.Diagnostic[]}
 */
export function check(paths, options = {}) {
  return ask("check", { ...options, paths: [paths].flat().map(pathIn) });
}

/** @param {unknown} map */
function pictureOf(map) {
  if (isPath(map)) return pathIn(map);
  if (map instanceof TileMap) return map.handle;
  throw new TypeError("map must be a path, or come from await loadMap()");
}

/**
 * A still (.png) or one seamless loop (.gif, .apng, .webp).
 * @param {Path | TileMap} map @param {Path} output
 * @param {DrawOptions & {time?: number, duration?: number, position?: T.Point, size?: T.Size,
 *   scale?: number, background?: T.Color}} options
 * @returns {T.Saved & {size: T.Size, frames: number, duration: number}}
 */
export function exportPicture(map, output, { position, size, ...options } = {}) {
  const view = { position: position && pointOf(position), size: size && sizeOf(size) };
  return save("exportPicture", pictureOf(map), output, { ...options, ...view });
}

/**
 * Where two maps first look unlike, or null if they never do. If they do, `output` gets a picture
 * of where. The job's warnings are added to the array `warnings`.
 * @param {Path | TileMap} a @param {Path | TileMap} b
 * @param {DrawOptions & {output?: Path, warnings?: T.Diagnostic[]}} options
 * @returns {{time: number, pixel: T.Point, layer: string, cell: T.Point | null, message: string} | null}
 */
export function diff(a, b, { warnings, ...options } = {}) {
  const report = ask("diff", { ...options, a: pictureOf(a), b: pictureOf(b) });
  warnings?.push(...report.warnings);
  return report.difference ?? null;
}
