// The plug-in for Phaser 3.90 and 4. It is given Phaser, so that it works with a script tag's too.
// What a game sees of it is declared in ../phaser.d.ts.

import { TileMap } from "./map.js";
import { installArcade } from "./phaser/arcade.js";
import { defineLayer } from "./phaser/layer.js";
import { cacheOf, installLoader } from "./phaser/loader.js";
import { resetAfter } from "./phaser/sharing.js";

/** Gives every scene `this.load.tilereel()` and `this.add.tilereel()`. @param {any} Phaser */
export function install(Phaser) {
  const Layer = defineLayer(Phaser);
  installLoader(Phaser);
  installArcade(Phaser);
  Phaser.GameObjects.GameObjectFactory.register(
    "tilereel",
    /**
     * @this {any} @param {string | TileMap} source
     * @param {import("./phaser/layer.js").LayerOptions} options
     */
    function (source, options = {}) {
      const map = source instanceof TileMap ? source : cacheOf(this.systems.game).get(source);
      if (!map) throw new RangeError(`no map was loaded as '${source}'`);
      const layer = new Layer(this.scene, map, options);
      if (map !== source) resetAfter(this.scene, map, options.keep ?? false);
      return this.existing(layer);
    },
  );
}
