// Times a frame of each way to draw a map in Phaser. They take turns, each in a game of its own.

import { install } from "/js/src/phaser.js";

const WARM_UP = 30;
const FRAMES = 120;

function addTilemap(scene, gpu) {
  const map = scene.make.tilemap({ key: "tiled" });
  const tileset = map.addTilesetImage(map.tilesets[0].name, "sheet");
  for (const { name } of map.layers) map.createLayer(name, tileset, 0, 0, gpu);
}

/** In every frame, night falls on all layers, and the top one fades and sways. */
function addChanging(scene) {
  const { map } = scene.add.tilereel("ours");
  let frame = 0;
  scene.events.on("update", () => {
    const light = 255 - (++frame % 200);
    for (const layer of map.layers) map.setLayer(layer, { tint: [light, light, 255] });
    map.setLayer(map.layers.at(-1), { opacity: light / 255, offset: { x: frame % 9, y: 0 } });
  });
}

const WAYS = {
  Tilereel: (scene) => scene.add.tilereel("ours"),
  "Tilereel, with layers that change": addChanging,
  TilemapLayer: (scene) => addTilemap(scene, false),
  TilemapGPULayer: (scene) => addTilemap(scene, true),
  "An empty scene": () => {},
};

function start(fill) {
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.tilereel("ours", "/map/map.tmj");
        this.load.tilemapTiledJSON("tiled", "/map/map.tmj").image("sheet", "/map/sheet.png");
      },
      create() {
        fill(this);
        this.game.loop.stop();
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: 1920, height: 1080, pixelArt: true, scene });
  });
}

/** The milliseconds of each frame, for each way that this Phaser has. */
export async function measure() {
  install(Phaser);
  const runs = [];
  for (const [name, fill] of Object.entries(WAYS)) {
    if (name === "TilemapGPULayer" && !Phaser.Tilemaps.TilemapGPULayer) continue;
    runs.push({ name, scene: await start(fill), times: [] });
  }
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    for (const { scene, times } of runs) {
      scene.cameras.main.setScroll(3 * frame, 2 * frame);
      const before = performance.now();
      scene.game.step((frame * 1000) / 60, 1000 / 60);
      if (frame >= WARM_UP) times.push(performance.now() - before);
      // Waits for the GPU, so that no frame queues behind another's.
      const gl = scene.game.context;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, times]));
}
