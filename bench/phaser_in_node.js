// Phaser 4's own tile map, with no browser. Whatever it would ask of one does nothing.

const nothing = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => "" : nothing),
  set: () => true,
  apply: () => nothing,
  construct: () => nothing,
});
for (const name of ["window", "document", "Element", "HTMLCanvasElement", "Image", "navigator"]) {
  Object.defineProperty(globalThis, name, { value: nothing, configurable: true });
}
const Phaser = await import("phaser");
for (const name of ["window", "document"]) delete globalThis[name];

/** A TilemapGPULayer of 16 tiles, each of 16 pixels, and a camera for it. */
export function gpuLayer(side) {
  const { Parsers, Tilemap, TilemapGPULayer, Tileset } = Phaser.Tilemaps;
  const rows = Array.from({ length: side }, () => Array(side).fill(1));
  const data = Parsers.Parse2DArray("map", rows, 16, 16, false);
  const tileset = new Tileset("sheet", 1, 16, 16).updateTileData(64, 64);
  const noAnimations = new Map();
  tileset.getAnimationDataIndexMap = () => noAnimations;
  data.tilesets = [tileset];
  data.tiles = Parsers.Tiled.BuildTilesetIndex(data);
  const layer = new TilemapGPULayer(nothing, new Tilemap(nothing, data), 0, tileset);
  return { layer, camera: new Phaser.Cameras.Scene2D.Camera(0, 0, 1280, 720) };
}
