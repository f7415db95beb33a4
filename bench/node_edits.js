// Prints the processor time of edits through the npm package in Node, as JSON rows of microseconds.

import { readFileSync } from "node:fs";
import { loadMap } from "../js/src/node.js";

const SIDE = 128;
const SHEET = readFileSync(new URL("../examples/harbour/harbour.png", import.meta.url));

/** Grass with a corner set of water, and so many objects. */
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
      { name: "things", type: "objectgroup", objects },
    ],
  });
  const fetch = async ({ pathname }) => new Response(pathname.endsWith(".png") ? SHEET : text);
  return loadMap("file:///map.tmj", { fetch });
}

/** The median of nine rounds of so many calls. */
function microseconds(calls, act) {
  let step = 0;
  const rounds = Array.from({ length: 9 }, () => {
    const before = process.cpuUsage();
    for (let call = 0; call < calls; call++) act(step++);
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
const rows = [
  [
    "setTerrain, each of 128x128 cells",
    perCell((step) => map.setTerrain("ground", cells, map.terrains[step % 2])),
  ],
  [
    "setCells, each of 128x128 cells",
    perCell((step) => map.setCells("ground", block, gids[step % 2])),
  ],
  [
    "setCell",
    microseconds(3000, (step) => map.setCell("ground", cells[step % 999], 1 + (step % 16))),
  ],
  [
    "setLayer",
    microseconds(30000, (step) => map.setLayer("ground", { opacity: (step % 99) / 99 })),
  ],
];
for (const count of [100, 100_000]) {
  const crowded = await open(count);
  const move = (step) => {
    crowded.setObject(1 + (step % 100), { position: { x: step % 500, y: 9 } });
    crowded.getObject(`coin ${step % 100}`);
  };
  rows.push([`setObject and getObject, among ${count}`, microseconds(1000, move)]);
}
console.log(JSON.stringify(rows));
