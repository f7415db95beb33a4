// Maps as a file type of Phaser's loader.

import { loadMap } from "../download.js";

/** @import { TileMap } from "../map.js" */
/** @import { LoadOptions } from "../types.js" */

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

/** @param {any} Phaser */
function defineFile(Phaser) {
  return class extends Phaser.Loader.File {
    /** @param {any} loader @param {string} key @param {string | URL} url @param {LoadOptions} options */
    constructor(loader, key, url, options) {
      const cache = cacheOf(loader.systems.game);
      super(loader, { type: "tilereel", cache, key, url: String(url), extension: "json" });
      // Sidecars are found as the map is, through the loader's path.
      this.sidecars = options.clips?.map(
        (each) => new Phaser.Loader.File(loader, { type: "tilereel", key, url: String(each) }),
      );
      this.options = options;
    }

    async load() {
      const locate = (/** @type {object} */ file) =>
        Phaser.Loader.GetURL(file, this.loader.baseURL);
      this.state = Phaser.Loader.FILE_LOADING;
      this.src = locate(this);
      try {
        this.data = await loadMap(this.src, { ...this.options, clips: this.sidecars?.map(locate) });
        for (const { file, message, code } of this.data.warnings) {
          console.warn(`${file}: ${message} [${code}]`);
        }
      } catch (error) {
        console.error((this.error = error));
      }
      this.state = this.data ? Phaser.Loader.FILE_LOADED : Phaser.Loader.FILE_FAILED;
      this.loader.nextFile(this, Boolean(this.data));
    }
  };
}

/** Gives every scene `this.load.tilereel()`. @param {any} Phaser */
export function installLoader(Phaser) {
  const MapFile = defineFile(Phaser);
  Phaser.Loader.FileTypesManager.register(
    "tilereel",
    /** @this {any} @param {string} key @param {string | URL} url @param {LoadOptions} options */
    function (key, url, options = {}) {
      this.addFile(new MapFile(this, key, url, options));
      return this;
    },
  );
}
