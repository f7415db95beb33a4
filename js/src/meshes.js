// Most frames show the tiles of the frame before, a little to the side. So a mesh is made with a
// margin, and stays on the GPU until the camera leaves that or a tile changes.

import { originOnScreen } from "./native.js";

/** @import { TileMap } from "./map.js" */
/** @import { Handle } from "./native.js" */
/** @import { Point, Size } from "./types.js" */
/** @typedef {{page: number, blendMode: string, first: number, count: number}} Batch */

const MARGIN = 64; // In pixels of the screen.

/** The latest mesh of one range of layers. */
export class KeptMesh {
  /** @type {Batch[]} */
  batches = [];
  /** All that must stay the same. @type {unknown[]} */
  #inputs = [];
  #from = 0;
  #until = 0;
  #origin = { x: 0, y: 0 };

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
    const inputs = [width, height, zoom, map.handle.revision, playback, playback?.revision];
    // Under parallax, layers move against each other with any step of the camera.
    inputs.push(parallax ? position.x : null, parallax ? position.y : null);
    const margin = parallax ? 0 : MARGIN;
    const origin = { x: originOnScreen(position.x, zoom), y: originOnScreen(position.y, zoom) };
    const [x, y] = [origin.x - this.#origin.x, origin.y - this.#origin.y];
    const isCurrent = time >= this.#from && time < this.#until;
    const isNear = Math.abs(x) <= margin && Math.abs(y) <= margin;
    if (isCurrent && isNear && inputs.every((each, index) => each === this.#inputs[index])) {
      return { x: x - margin, y: y - margin };
    }
    const mesh = atlas.call("atlas.mesh", { width, height, margin, map: map.handle, view });
    upload(mesh);
    this.batches = mesh.batches;
    [this.#inputs, this.#origin, this.#from, this.#until] = [inputs, origin, time, mesh.until];
    return { x: -margin, y: -margin };
  }
}
