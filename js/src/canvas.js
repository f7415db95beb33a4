import { Handle, call, memory } from "./native.js";

/** @import { TileMap } from "./map.js" */
/** @import { Size, View } from "./types.js" */
/** @import { Matrix } from "./webgl.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/** Draws a map with the library's own rasterizer, and hands the pixels to a 2D canvas. */
export class CanvasDrawing {
  #context;
  #map;
  #image = new Handle(call("image.new"));
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  #between = null;

  /** @param {TileMap} map @param {Context} context */
  constructor(map, context) {
    this.#context = context;
    this.#map = map;
  }

  /** Over the whole canvas. @param {View} view */
  fill(view) {
    const { width, height } = this.#context.canvas;
    if (!width || !height) return;
    if (view.background) this.#context.putImageData(this.#pixels({ width, height }, view), 0, 0);
    else this.draw({ width, height }, view, [1, 0, 0, 1, 0, 0], 1);
  }

  /**
   * @param {Size} size @param {View} view
   * @param {Matrix} matrix From the pixels of a screen of that size to those of the canvas.
   * @param {number} opacity
   * @param {Context} context
   */
  draw(size, view, matrix, opacity, context = this.#context) {
    // putImageData would replace what is there, and takes no matrix.
    const { width, height } = size;
    if (this.#between?.canvas.width !== width || this.#between.canvas.height !== height) {
      this.#between = new OffscreenCanvas(width, height).getContext("2d");
    }
    if (!this.#between) return;
    this.#between.putImageData(this.#pixels(size, view), 0, 0);
    const [a, b, c, d, e, f] = matrix;
    context.save();
    context.setTransform(a, b, c, d, e, f);
    context.globalAlpha = opacity;
    context.globalCompositeOperation = "source-over";
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#between.canvas, 0, 0);
    context.restore();
  }

  dispose() {
    this.#image.release();
    this.#between = null;
  }

  /** @param {Size} size @param {View} view */
  #pixels({ width, height }, view) {
    const request = { width, height, map: this.#map.handle, view: this.#map.settle(view) };
    const start = this.#image.call("image.draw", request);
    return new ImageData(new Uint8ClampedArray(memory().buffer, start, width * height * 4), width);
  }
}
