// Prints the processor time of edits and questions through the npm package in Node, as JSON rows:
// the call, its microseconds and, where Phaser has its like, Phaser's and the ratio.

import { readFileSync } from "node:fs";
import { Camera, Playback, loadMap } from "../js/src/node.js";

const { gpuLayer } = await import("./phaser_in_node.js"); // Later, since it feigns a browser.

const SIDE = 128;
const SHEET = readFileSync(new URL("../examples/harbour/harbour.png", import.meta.url));

/** Grass with a corner set of water, a layer of walls, and so many objects. */
function open(objectCount) {
  const wangtiles = Array.from({ length: 16 }, (_, tileid) => ({
    tileid,
    wangid: [0, 1, 2, 3].flatMap((bit) => [0, 1 + ((tileid >> bit) & 1)]),
  }));
  const colors = ["grass", "water"].map((name) => ({ name, color: "#000000" }));
  const wangsets = [{ name: "land", type: "corner", colors, wangtiles }];
  const grid = { width: SIDE, height: SIDE, tilewidth: 16, tileheight: 16 };
  const objects = Array.from({ length: objectCount }, (_, id) => {
    return {
      id: id + 1,
      name: `coin ${id}`,
      gid: 1,
      x: id % 2000,
      y: id / 50,
      width: 16,
      height: 16,
    };
  });
  const text = JSON.stringify({
    ...grid,
    type: "map",
    orientation: "orthogonal",
    tilesets: [{ firstgid: 1, image: "sheet.png", tilewidth: 16, tileheight: 16, wangsets }],
    layers: [
      {
        name: "ground",
        type: "tilelayer",
        width: SIDE,
        height: SIDE,
        data: Array(SIDE ** 2).fill(1),
      },
      {
        name: "walls",
        type: "tilelayer",
        width: SIDE,
        height: SIDE,
        data: Array.from({ length: SIDE ** 2 }, (_, at) => (at % 4 ? 0 : 2)),
        properties: [{ name: "collides", type: "bool", value: true }],
      },
      { name: "things", type: "objectgroup", objects },
    ],
  });
  const fetch = async ({ pathname }) => new Response(pathname.endsWith(".png") ? SHEET : text);
  return loadMap("file:///map.tmj", { fetch });
}

/** The latest results, so that no compiler leaves out the work of making them. */
const kept = [];

/** The median of nine rounds of so many calls. */
function microseconds(calls, act) {
  let step = 0;
  const rounds = Array.from({ length: 9 }, () => {
    const before = process.cpuUsage();
    for (let call = 0; call < calls; call++) kept[call & 7] = act(step++);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / calls;
  });
  return rounds.sort((a, b) => a - b)[4];
}

const map = await open(0);
const block = { x: 0, y: 0, width: SIDE, height: SIDE };
const cells = Array.from({ length: SIDE ** 2 }, (_, at) => ({
  x: at % SIDE,
  y: Math.floor(at / SIDE),
}));
const gids = [1, 2].map((gid) => new Uint32Array(cells.length).fill(gid));
const perCell = (act) => microseconds(10, act) / cells.length;
const rows = [];
const note = (name, ours, phasers) =>
  rows.push([name, ours, phasers ?? "", phasers ? ours / phasers : ""]);
const compare = (name, ours, phasers, calls = 50_000) =>
  note(name, microseconds(calls, ours), phasers && microseconds(calls, phasers));

const { layer, camera: phaserCamera } = gpuLayer(SIDE);
layer.tilemap.setCollision(2, true, true, layer);
const camera = new Camera({ width: 1280, height: 720 }, 2);
const playback = new Playback();
const cell = (step) => cells[(step * 37) % cells.length];
const point = (step) => ({ x: (step * 37) % 1999, y: (step * 11) % 1999 });
const gid = (step) => 1 + (step % 13);
const setCell = (step) => map.setCell("ground", cell(step), gid(step));
const putTileAt = (step) => layer.putTileAt(gid(step), cell(step).x, cell(step).y);
/** A frame's thousand edits, and then what makes them show. */
const frame = (edit, show) => (step) => {
  for (let index = 0; index < 1000; index++) edit(1000 * step + index);
  show?.();
};

compare(
  "getTileAt",
  (step) => map.getTileAt("ground", cell(step)),
  (step) => layer.getTileAt(cell(step).x, cell(step).y),
);
compare(
  "cellAt",
  (step) => map.cellAt(point(step)),
  (step) => layer.worldToTileXY(point(step).x, point(step).y, true, undefined, phaserCamera),
);
compare(
  "cellRect",
  (step) => map.cellRect(cell(step)),
  (step) => layer.tileToWorldXY(cell(step).x, cell(step).y, undefined, phaserCamera),
);
compare("getTerrain", (step) => map.getTerrain("ground", cell(step)));
compare("inspect", (step) => map.inspect("ground", cell(step), { time: step }));
compare("pick", (step) => map.pick(point(step), { time: step }));
compare(
  "colliders, of a 12x12 body",
  (step) => {
    const { x, y } = point(step);
    return map.colliders({ x, y, width: 12, height: 12 }, { time: step });
  },
  (step) => {
    const { x, y } = point(step);
    return layer.getTilesWithinWorldXY(x, y, 12, 12, { isColliding: true }, phaserCamera);
  },
);
compare("Camera.toWorld", (step) => camera.toWorld(point(step)));
compare("Camera.centerOn", (step) => camera.centerOn(point(step)));
compare("Playback.position", (step) => playback.position(step, { layer: "ground" }));
compare("endedClips", (step) => map.endedClips(playback, step, step + 16));
compare("setLayer", (step) => map.setLayer("ground", { opacity: (step % 99) / 99 }));
compare("setCell, against putTileAt", setCell, putTileAt);
compare(
  "1,000 setCell, against putTileAt and the GPU layer's new data",
  frame(setCell),
  frame(putTileAt, () => layer.generateLayerDataTexture()),
  50,
);
note(
  "setTerrain, each of 128x128 cells",
  perCell((step) => map.setTerrain("ground", cells, map.terrains[step % 2])),
);
note(
  "setCells, each of 128x128 cells",
  perCell((step) => map.setCells("ground", block, gids[step % 2])),
);
for (const count of [100, 100_000]) {
  const crowded = await open(count);
  const names = Array.from({ length: 100 }, (_, index) => `coin ${index}`);
  const get = (step) => crowded.getObject(names[step % 100]);
  const move = (step) => crowded.setObject(1 + (step % 100), { position: { x: step % 500, y: 9 } });
  compare(`getObject, among ${count}`, get);
  compare(`setObject, among ${count}`, move, undefined, 5000);
  compare(
    `setObject and getObject, among ${count}`,
    (step) => (move(step), get(step)),
    undefined,
    5000,
  );
}
console.log(JSON.stringify(rows));
