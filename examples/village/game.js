// Plays a map that Tilereel built. Phaser 4 animates its tiles by itself, under WebGL.

/** @import {} from "phaser" */

const mapUrl = new URL("../../build/village/map.json", location.href);
/** @type {{width: number, height: number, tilewidth: number, tileheight: number, tilesets: {name: string, image: string}[]}} */
const data = await (await fetch(mapUrl)).json();

class Village extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON("map", data);
    for (const { name, image } of data.tilesets) this.load.image(name, new URL(image, mapUrl).href);
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    const tilesets = data.tilesets.flatMap(({ name }) => map.addTilesetImage(name) ?? []);
    for (const { name } of map.layers) map.createLayer(name, tilesets);
  }
}

export const game = new Phaser.Game({
  type: Phaser.WEBGL,
  width: data.width * data.tilewidth,
  height: data.height * data.tileheight,
  pixelArt: true,
  scene: Village,
});
