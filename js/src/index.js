export { Camera } from "./camera.js";
export { loadMap, loadTiledWorld } from "./download.js";
export { TileMap } from "./map.js";
export { TilereelError } from "./native.js";
export { Painter } from "./painter.js";
export { Playback } from "./playback.js";
export { Shape } from "./shape.js";
export { TiledWorld } from "./world.js";
export * from "./types.js";
