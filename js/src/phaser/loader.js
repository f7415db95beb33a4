// Maps as a file type of Phaser's loader.

import { loadMap } from "../download.js";

/** @import { TileMap } from "../map.js" */
/** @import { LoadOptions } from "../types.js" */
/**
 * @typedef {object} XHRSettings Those of Phaser's that count for a map.
 * @property {Record<string, string> | object} [headers]
 * @property {string} [header]
 * @property {string} [headerValue]
 * @property {string | boolean} [requestedWith]
 * @property {boolean} [withCredentials]
 * @property {number} [timeout] For each file, in milliseconds.
 */
/** @typedef {LoadOptions & {xhrSettings?: XHRSettings}} FileOptions */
/**
 * Without a `url`, the file is the key with the `extension`, which is by default "json".
 * @typedef {FileOptions & {key: string, url?: string | URL, extension?: string}} FileConfig
 */

/** The game's cache of maps, which disposes of those that leave it. @param {any} game */
export function cacheOf(game) {
  if (game.cache.custom.tilereel) return game.cache.custom.tilereel;
  const cache = game.cache.addCustom("tilereel");
  /** @type {Set<TileMap>} */
  const maps = new Set(); // A cache that is destroyed forgets them first, and says nothing.
  cache.events.on("add", (/** @type {any[]} */ ...[, , map]) => maps.add(map));
  cache.events.on(
    "remove",
    (/** @type {any[]} */ ...[, , map]) => maps.delete(map) && map.dispose(),
  );
  game.events.once("destroy", () => maps.forEach((map) => map.dispose()));
  return cache;
}

/**
 * The options of loadMap() that stand for the loader's XHR settings and the file's.
 * @param {any} Phaser @param {any} loader @param {FileConfig} config @returns {LoadOptions}
 */
function requestOptions(Phaser, { xhr }, { xhrSettings, headers, fetch: get = fetch }) {
  const settings = Phaser.Loader.MergeXHRSettings(xhr, xhrSettings);
  const { header, headerValue, requestedWith, withCredentials, timeout } = settings;
  const all = { ...xhr.headers, ...settings.headers, ...headers };
  if (header && headerValue) all[header] = headerValue;
  if (requestedWith) all["X-Requested-With"] = requestedWith;
  return {
    headers: Object.keys(all).length > 0 ? all : undefined,
    fetch: (url, init) =>
      get(url, {
        ...init,
        credentials: withCredentials ? "include" : undefined,
        signal: timeout ? AbortSignal.timeout(timeout) : undefined,
      }),
  };
}

/** @param {any} Phaser */
function defineFile(Phaser) {
  return class extends Phaser.Loader.File {
    /** @param {any} loader @param {FileConfig} config */
    constructor(loader, config) {
      const { key, url, extension = "json", clips, project } = config;
      const cache = cacheOf(loader.systems.game);
      super(loader, { type: "tilereel", cache, key, url: url?.toString(), extension });
      // Sidecars and the project are found as the map is, through the loader's path.
      const fileAt = (/** @type {string | URL} */ each) =>
        new Phaser.Loader.File(loader, { type: "tilereel", key, url: String(each) });
      this.sidecars = clips?.map(fileAt);
      this.project = project && fileAt(project);
      this.config = config;
    }

    async load() {
      const { loader, config } = this;
      // Only Phaser 4 notes the base URL in each file.
      const locate = (/** @type {object} */ file) =>
        Phaser.Loader.GetURL(file, this.baseURL ?? loader.baseURL);
      this.state = Phaser.Loader.FILE_LOADING;
      this.src = locate(this);
      try {
        const clips = this.sidecars?.map(locate);
        const project = this.project && locate(this.project);
        const options = { ...config, ...requestOptions(Phaser, loader, config), clips, project };
        this.data = await loadMap(this.src, options);
        for (const { file, message, code } of this.data.warnings) {
          console.warn(`${file}: ${message} [${code}]`);
        }
      } catch (error) {
        console.error((this.error = error));
      }
      if (!loader.inflight) return this.data?.dispose(); // The scene has been destroyed.
      this.state = this.data ? Phaser.Loader.FILE_LOADED : Phaser.Loader.FILE_FAILED;
      loader.nextFile(this, Boolean(this.data));
    }
  };
}

/** Gives every scene `this.load.tilereel()`. @param {any} Phaser */
export function installLoader(Phaser) {
  const MapFile = defineFile(Phaser);
  Phaser.Loader.FileTypesManager.register(
    "tilereel",
    /**
     * @this {any} @param {string | FileConfig | FileConfig[]} key
     * @param {string | URL} [url] @param {FileOptions} [options]
     */
    function (key, url, options) {
      const configs = typeof key === "object" ? [key].flat() : [{ ...options, key, url }];
      for (const config of configs) this.addFile(new MapFile(this, config));
      return this;
    },
  );
}
