// A program written against the first npm package. It must keep working, unedited.

import assert from "node:assert/strict";
import * as tilereel from "tilereel";
import { install } from "tilereel/phaser";

const [examples, out] = process.argv.slice(2);
const { Camera, Painter, Playback, Shape, TileMap, TilereelError } = tilereel;
for (const each of [install, Painter, tilereel.merge]) assert.equal(typeof each, "function");

const map = await tilereel.loadMap(`${examples}/walk/walk.tmj`, { includeHiddenLayers: false });
assert(map instanceof TileMap);
assert.deepEqual([map.orientation, map.tileSize.width, map.warnings], ["orthogonal", 16, []]);
assert.equal(map.size.width, map.cells.width * 16);
assert.equal(map.findObjects({ name: "start" })[0], map.getObject("start"));
assert.deepEqual(map.cellAt({ x: 20, y: 40 }), { x: 1, y: 2 });
assert.deepEqual(map.cellRect({ x: 1, y: 2 }), { x: 16, y: 32, width: 16, height: 16 });

const chest = map.colliders({ x: 0, y: 0, ...map.size }).find((each) => each.className === "chest");
assert(chest.shape instanceof Shape && chest.shape.touches(chest.shape.bounds));
const painted = map.getTileAt(chest.layer, chest.cell);
assert.equal(map.getTileInfo(painted).colliders[0].className, "chest");

const playback = new Playback();
const id = playback.trigger(chest.layer.name, chest.cell, "chest-open", 0, { after: "hold" });
assert.equal(map.inspect(chest.layer, chest.cell, { time: 1, playback }).clip, "chest-open");
assert.equal(map.endedClips(playback, 0, 60_000)[0].id, id);
assert(playback.cancel(id));
playback.seek(0, 50);
playback.setSpeed(0, 2);
playback.pause(100);
playback.resume(200);
assert.equal(playback.position(300), 450);
playback.forgetBefore(300);
assert(map.nextChange(map.size, { time: 300, playback }) > 300);
playback.dispose();

const camera = new Camera({ width: 100, height: 60 }, 2);
camera.centerOn({ x: 0, y: 0 });
camera.keepInside(map.size);
camera.scroll({ x: 4, y: 0 });
assert.deepEqual(camera.toWorld(camera.toScreen({ x: 9, y: 9 })), { x: 9, y: 9 });
assert.deepEqual([camera.visible.x, camera.center.x, camera.pixelAt({ x: 0, y: 0 }).x], [2, 27, 2]);
assert.equal(map.pick({ x: 0, y: 0 }, { camera, layers: "ground" }).layer, map.getLayer("ground"));

tilereel.optimize(`${examples}/walk/walk.tmj`, `${out}/packed.tmj`, { extrude: 1, verify: true });
const { files } = tilereel.convert(`${out}/packed.tmj`, `${out}/packed.tmx`);
assert.deepEqual(tilereel.check(files.find((file) => file.endsWith(".tmx"))), []);
const packed = await tilereel.loadMap(`${out}/packed.tmx`);
assert.equal(tilereel.diff(map, packed), null);
packed.setCell(chest.layer.name, chest.cell, null);
packed.setLayerVisible("shore", false);
assert.notEqual(tilereel.diff(map, packed), null);
assert.deepEqual(tilereel.exportPicture(map, `${out}/walk.png`).size, map.size);
map.dispose();

const state = `${examples}/village/session-editor-state.json`;
assert(tilereel.build(state, `${out}/built/map.json`, { seed: 1 }).animations.length > 0);
tilereel.composite(state, out);
assert(tilereel.generate(`${out}/map-generator-config.json`, `${out}/a/map.json`).files.length > 0);
await assert.rejects(tilereel.loadMap(`${out}/none.tmj`), TilereelError);
