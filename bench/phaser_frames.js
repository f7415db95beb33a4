// Times a frame of each way to draw a map in Phaser. They take turns, each in a game of its own.

import { install } from "/js/src/phaser.js";

const WARM_UP = 40;
const FRAMES = 380;
/** Software WebGL takes up to 0.3 s for a whole picture, so only some of the first are whole. */
const WHOLE = { from: 2, to: 7 };

/** Paints 1,000 cells of the ground in each frame, all over the map. */
function editEachFrame(scene, paint, show) {
  let step = 0;
  scene.events.on("update", () => {
    for (const end = step + 1000; step < end; step++) {
      paint((step * 37) % 256, (step * 11 + (step >> 8)) % 256, 1 + (step % 13));
    }
    show?.();
  });
}

function addOurs(scene, view) {
  const { map } = scene.add.tilereel("ours", { parallax: view === "parallax" });
  const [ground] = map.layers;
  if (view === "edits") editEachFrame(scene, (x, y, gid) => map.setCell(ground, { x, y }, gid));
}

function addTilemap(scene, gpu, view) {
  const map = scene.make.tilemap({ key: "tiled" });
  const tileset = map.addTilesetImage(map.tilesets[0].name, "sheet");
  map.layers.forEach(({ name }, index) => {
    const layer = map.createLayer(name, tileset, 0, 0, gpu);
    if (view === "parallax") layer.setScrollFactor(1 + index / 10);
    if (view !== "edits" || index > 0) return;
    const show = () => layer.generateLayerDataTexture?.();
    editEachFrame(scene, (x, y, gid) => layer.putTileAt(gid, x, y), show);
  });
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
  Tilereel: addOurs,
  "Tilereel, isometric": (scene) => scene.add.tilereel("isometric"),
  "Tilereel, with layers that change": addChanging,
  TilemapLayer: (scene, view) => addTilemap(scene, false, view),
  TilemapGPULayer: (scene, view) => addTilemap(scene, true, view),
  "An empty scene": () => {},
};

function start(name, view) {
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.tilereel("ours", "/map/parallax.tmj").tilereel("isometric", "/map/isometric.tmj");
        this.load.tilemapTiledJSON("tiled", "/map/map.tmj").image("sheet", "/map/sheet.png");
      },
      create() {
        WAYS[name](this, view);
        if (view === "zoom 0.25") this.cameras.main.setZoom(0.25);
        if (view === "minimap")
          this.cameras
            .add(1600, 20, 256, 256)
            .setZoom(1 / 16)
            .centerOn(2048, 2048);
        this.game.loop.stop();
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: 1920, height: 1080, pixelArt: true, scene });
  });
}

/** For each way, the milliseconds of each step, and those until it has been drawn. */
export async function measure([view, names]) {
  install(Phaser);
  const runs = [];
  for (const name of names)
    runs.push({ name, scene: await start(name, view), steps: [], drawn: [] });
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    for (const { scene, steps, drawn } of runs) {
      scene.cameras.main.setScroll(900 + 3 * frame, 900 + 2 * frame);
      if (frame === WHOLE.to) Object.assign(scene.game.canvas, { width: 64, height: 64 });
      const before = performance.now();
      scene.game.step((frame * 1000) / 60, 1000 / 60);
      if (frame >= WARM_UP) steps.push(performance.now() - before);
      // Waits for the GPU, so that no frame queues behind another's.
      const gl = scene.game.context;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      if (frame >= WHOLE.from && frame < WHOLE.to) drawn.push(performance.now() - before);
    }
  }
  return Object.fromEntries(runs.map(({ name, steps, drawn }) => [name, [steps, drawn]]));
}
