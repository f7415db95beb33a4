import { packed } from "./layers.js";
import { PLAIN } from "./look.js";
import { Handle, call, memory } from "./native.js";

/** @import { Look } from "./look.js" */
/** @import { TileMap } from "./map.js" */
/** @import { Size, View } from "./types.js" */
/** @import { Matrix } from "./webgl.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/** @type {Record<string, GlobalCompositeOperation>} */
const OPERATIONS = {
  normal: "source-over",
  add: "lighter",
  multiply: "multiply",
  screen: "screen",
};

/** @param {ImageData} image @param {Look} look */
function tinted(image, { color, glow }) {
  const { data } = image;
  for (const part of [0, 1, 2].filter((each) => color[each] !== 1 || glow[each] !== 0)) {
    const [factor, added] = [color[part], 255 * glow[part]];
    for (let at = part; at < data.length; at += 4) data[at] = data[at] * factor + added;
  }
  return image;
}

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

  /** Over the whole canvas. @param {View} view @param {readonly object[]} sprites */
  fill(view, sprites) {
    if (sprites.length) throw new Error("sprites are sorted among tiles only with WebGL");
    const { width, height } = this.#context.canvas;
    if (!width || !height) return;
    const size = { width, height };
    if (!view.background) return this.draw(size, view, [1, 0, 0, 1, 0, 0], PLAIN);
    this.#context.putImageData(this.#pixels(size, view, this.#map.rangeOf(view.layers)), 0, 0);
  }

  /**
   * @param {Size} size @param {View} view
   * @param {Matrix} matrix From the pixels of a screen of that size to those of the canvas.
   * @param {Look} look
   * @param {Context} context
   */
  draw(size, view, [a, b, c, d, e, f], look, context = this.#context) {
    // putImageData would replace what is there, and takes no matrix.
    const { width, height } = size;
    if (this.#between?.canvas.width !== width || this.#between.canvas.height !== height) {
      this.#between = new OffscreenCanvas(width, height).getContext("2d");
    }
    if (!this.#between) return;
    const [first, end] = this.#map.rangeOf(view.layers);
    /** @type {{first: number, end: number, mode?: string}[]} */
    const runs = look.keepsBlending
      ? [{ first, end }]
      : this.#map.handle.call("map.blendRuns", { first, end });
    for (const { mode, ...run } of runs) {
      this.#between.putImageData(
        tinted(this.#pixels(size, view, [run.first, run.end]), look),
        0,
        0,
      );
      context.save();
      context.setTransform(a, b, c, d, e, f);
      context.globalAlpha = look.color[3];
      if (mode) context.globalCompositeOperation = OPERATIONS[mode];
      context.imageSmoothingEnabled = false;
      context.drawImage(this.#between.canvas, 0, 0);
      context.restore();
    }
  }

  dispose() {
    this.#image.release();
    this.#between = null;
  }

  /** @param {Size} size @param {View} view @param {number[]} layers In place of the view's own. */
  #pixels({ width, height }, view, layers) {
    const background = view.background ? packed(view.background, "background") : 0;
    const values = [this.#image.number, width, height, ...layers, background];
    const [start] = this.#map.ask("image.draw", view, values);
    return new ImageData(new Uint8ClampedArray(memory().buffer, start, width * height * 4), width);
  }
}
