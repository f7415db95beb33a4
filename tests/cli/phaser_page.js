// One Phaser game that loads map after map, as examples/village/game.js does, and draws on demand.

const scene = await new Promise((resolve) => {
  new Phaser.Game({
    type: Phaser.WEBGL,
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
    backgroundColor: "#204060",
    scene: {
      create() {
        resolve(this);
      },
    },
  });
});
scene.game.loop.stop();

let map = null;
let keys = [];

/** `sheets` has a data URL for each tileset. Returns what Phaser complained of. */
export async function load({ text, sheets, gpu }) {
  map?.destroy();
  for (const key of keys) scene.textures.remove(key);
  const complaints = [];
  console.warn = (message) => complaints.push(message);
  const data = JSON.parse(text);
  keys = data.tilesets.map(({ name }) => name);
  for (const [index, src] of sheets.entries()) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    scene.textures.addImage(keys[index], image);
  }
  scene.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  map = scene.make.tilemap({ key: "map" });
  const tilesets = keys.map((name) => map.addTilesetImage(name));
  for (const { name } of map.layers) {
    map.createLayer(name, gpu ? tilesets[0] : tilesets, undefined, undefined, gpu);
  }
  return complaints;
}

/** A PNG data URL for each time. */
export function draw({ corner, size, times }) {
  scene.scale.resize(...size);
  scene.cameras.main.setSize(...size).setScroll(...corner);
  return times.map((timeElapsed) => {
    for (const layer of scene.children.list) {
      Object.assign(layer, { timePaused: true, timeElapsed });
    }
    scene.game.step(0, 0);
    return scene.game.canvas.toDataURL();
  });
}

/** What a game can learn about a cell, or null if it is empty. */
export function tileAt([layer, x, y]) {
  const tile = map.getTileAt(x, y, false, layer);
  return tile && { ...tile.getTileData(), properties: tile.properties, flipX: tile.flipX };
}

export function tilemap() {
  return map;
}
