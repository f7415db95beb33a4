// Most frames show the tiles of the frame before, a little to the side. So a mesh is made with a
// margin, and stays on the GPU until the camera leaves that or a tile changes. A layer that fades,
// is tinted or moves keeps its part of the mesh too, and is drawn in its new pose.

import { originOnScreen } from "./native.js";

/** @import { TileMap } from "./map.js" */
/** @import { Handle } from "./native.js" */
/** @import { Point, Size } from "./types.js" */
/** @typedef {{page: number, blendMode: string, first: number, count: number, layer: number | null}} Batch */

const MARGIN = 64; // In pixels of the screen.
/** Where a layer's r, g, b, a, x and y start in TileMap.poses. @param {number} layer */
export const poseOf = (layer) => 1 + 6 * layer;

/** The latest mesh of one range of layers. */
export class KeptMesh {
  /** @type {Batch[]} */
  batches = [];
  /** All that must stay the same. @type {unknown[]} */
  #inputs = [];
  #from = 0;
  #until = 0;
  #origin = { x: 0, y: 0 };
  #margin = 0;
  /** The layers' poses when it was made. @type {Float64Array} */
  poses = new Float64Array();

  /** @param {WebGLBuffer} vertices */
  constructor(vertices) {
    this.vertices = vertices;
  }

  /**
   * Where on the screen to draw it. If it no longer shows the view, a new one goes to `upload` first.
   * @param {Handle} atlas @param {TileMap} map @param {Size} size
   * @param {ReturnType<TileMap["settle"]>} view
   * @param {(mesh: any) => void} upload
   * @returns {Point}
   */
  place(atlas, map, { width, height }, view, upload) {
    const { time = 0, camera, playback, parallax } = view;
    const { position, zoom = 1 } = camera;
    const { poses } = map;
    const inputs = [width, height, zoom, poses[0], playback, playback?.revision];
    // Under parallax, layers move against each other with any step of the camera.
    inputs.push(parallax ? position.x : null, parallax ? position.y : null);
    const origin = { x: originOnScreen(position.x, zoom), y: originOnScreen(position.y, zoom) };
    const [x, y] = [origin.x - this.#origin.x, origin.y - this.#origin.y];
    const isAlike = inputs.every((each, index) => each === this.#inputs[index]);
    const reach = isAlike ? this.#reach(poses, view, x, y) : 0;
    if (isAlike && reach <= this.#margin && time >= this.#from && time < this.#until) {
      return { x: x - this.#margin, y: y - this.#margin };
    }
    let margin = MARGIN;
    if (parallax) {
      // Only moving layers need one. In whole pixels of the map, it leaves the view's centre alone.
      margin = reach > 0 && Number.isInteger(zoom) ? Math.ceil(MARGIN / zoom) * zoom : 0;
    }
    const mesh = atlas.call("atlas.mesh", { width, height, margin, map: map.handle, view });
    upload(mesh);
    [this.batches, this.poses, this.#margin] = [mesh.batches, poses.slice(), margin];
    [this.#inputs, this.#origin, this.#from, this.#until] = [inputs, origin, time, mesh.until];
    return { x: -margin, y: -margin };
  }

  /**
   * The farthest that any layer has moved on the screen. One with no batch may be coming into view.
   * @param {Float64Array} poses @param {ReturnType<TileMap["settle"]>} view
   * @param {number} x @param {number} y How far the camera has moved them all.
   */
  #reach(poses, { first, end, camera: { zoom = 1 } }, x, y) {
    const last = end === null ? poses.length : poseOf(end);
    let reach = Math.max(Math.abs(x), Math.abs(y));
    for (let at = poseOf(first ?? 0) + 4; at < last; at += 6) {
      const across = x + (poses[at] - this.poses[at]) * zoom;
      const down = y + (poses[at + 1] - this.poses[at + 1]) * zoom;
      reach = Math.max(reach, Math.abs(across), Math.abs(down));
    }
    return reach;
  }
}
