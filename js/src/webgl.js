import { PLAIN } from "./look.js";
import { after } from "./placing.js";
import { TABLE_UNIT } from "./webgl/program.js";
import { Resources } from "./webgl/resources.js";

/** @import { Look } from "./look.js" */
/** @import { Color, Size, View } from "./types.js" */
/** @typedef {WebGLRenderingContext | WebGL2RenderingContext} Context */
/** @typedef {readonly number[]} Matrix [a, b, c, d, e, f], as a 2D canvas takes it. */
/**
 * An engine that shares the context.
 * @typedef {object} Host
 * @property {() => void} enter Finishes its own drawing, and binds its target. It blends normally,
 *   unless the Look keeps its blending.
 * @property {() => void} leave Takes back the program, the array buffer, and texture units 0 and 1.
 *   Unit 0 is then the active one, and no vertex array is bound.
 * @property {readonly number[]} [sprites] For each, the first and the end of its layers, and its foot.
 * @property {(indices: number[]) => void} [drawSprites]
 */
/**
 * Where frames come from: a Painter's map, or the editor's server.
 * @typedef {object} Feed
 * @property {(size: Size, view: View, sprites?: readonly number[]) => Float64Array} frame
 * @property {() => Uint8Array} memory What the addresses in the last frame refer to.
 * @property {() => void} forget Is told when the GPU has lost all that it was given.
 */

// These describe what js/native/frame_numbers.hpp gives.
const [HEADER, BUFFER_CHANGE, TEXTURE_CHANGE, BATCH] = [5, 5, 8, 7];
const [QUADS_FOLLOW, NO_MORE] = [-1, -2];
const [NORMAL, ADD, MULTIPLY, SCREEN] = [0, 1, 2, 3];

/** For premultiplied colours. @param {Context} gl @param {number} mode */
function blendAs(gl, mode) {
  const { ONE, ONE_MINUS_SRC_ALPHA: REST } = gl;
  if (mode === NORMAL) gl.blendFunc(ONE, REST);
  else if (mode === ADD) gl.blendFunc(ONE, ONE);
  else if (mode === SCREEN) gl.blendFuncSeparate(ONE, gl.ONE_MINUS_SRC_COLOR, ONE, REST);
  else gl.blendFuncSeparate(gl.DST_COLOR, REST, gl.ZERO, ONE);
}

/** Whether `values` differ from those that are held from `at` on, which they then replace. @param {Float64Array} held @param {number} at @param {readonly number[]} values */
function isNew(held, at, values) {
  let differs = false;
  for (let index = 0; index < values.length; index++) {
    differs ||= held[at + index] !== values[index];
    held[at + index] = values[index];
  }
  return differs;
}

/** Draws a map that stays on the GPU, for any number of cameras. */
export class WebGLDrawing {
  #gl;
  #feed;
  /** @type {Resources | undefined} */
  #resources;

  /** @param {Feed} feed @param {Context} gl */
  constructor(feed, gl) {
    this.#gl = gl;
    this.#feed = feed;
    gl.canvas.addEventListener("webglcontextlost", this.#onLoss);
  }

  /** @param {Event} event */
  #onLoss = (event) => {
    event.preventDefault(); // Or the browser never restores it.
    this.#forget();
  };

  #forget() {
    this.#resources?.delete();
    this.#resources = undefined;
    this.#feed.forget();
  }

  /** The Host of a canvas that no engine shares. @type {Host} */
  alone = {
    enter: () => {
      const gl = this.#gl;
      gl.disable(gl.DEPTH_TEST);
      gl.disable(gl.CULL_FACE);
      gl.enable(gl.BLEND);
      gl.blendEquation(gl.FUNC_ADD);
      blendAs(gl, NORMAL);
    },
    leave() {},
  };

  /** Over the whole canvas. @param {View} view @param {Pick<Host, "sprites" | "drawSprites">} [among] */
  fill(view, among) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const { width, height } = gl.canvas;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (view.background) this.#clear(view.background);
    const toClip = [2 / width, 0, 0, -2 / height, -1, 1];
    this.draw({ width, height }, view, toClip, PLAIN, { ...this.alone, ...among });
  }

  /**
   * @param {Size} size @param {View} view
   * @param {Matrix} toClip From the pixels of a screen of that size.
   * @param {Look} look @param {Host} host
   */
  draw(size, view, toClip, look, host) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const resources = (this.#resources ??= new Resources(gl));
    const { sprites } = host;
    let frame = this.#feed.frame(size, view, sprites);
    const memory = this.#feed.memory();
    const matrix = after(toClip, [frame[0], 0, 0, frame[0], frame[1], frame[2]]);

    host.enter();
    gl.activeTexture(gl.TEXTURE0);
    let at = HEADER;
    for (let left = frame[3]; left > 0; left--, at += BUFFER_CHANGE) {
      resources.writeBuffer(frame.subarray(at), memory);
    }
    for (let left = frame[4]; left > 0; left--, at += TEXTURE_CHANGE) {
      resources.writeTexture(frame.subarray(at), memory);
    }
    if (sprites?.length) {
      // A sprite may make calls of its own, which use the same block.
      let end = at;
      while (frame[end] !== NO_MORE) {
        end = frame[end] === QUADS_FOLLOW ? frame.indexOf(NO_MORE, end + BATCH) + 1 : end + 1;
      }
      frame = frame.slice(0, end + 1);
    }
    for (; ; host.enter()) {
      if (frame[at] === QUADS_FOLLOW) at = this.#drawBatches(resources, frame, at, matrix, look);
      resources.arrays.bind(null);
      host.leave();
      if (frame[at] === NO_MORE) return;
      const indices = [];
      while (frame[at] >= 0) indices.push(frame[at++]);
      host.drawSprites?.(indices);
      if (frame[at] === NO_MORE) return;
    }
  }

  dispose() {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#onLoss);
    this.#forget();
  }

  /**
   * Draws from `at` up to the next sprite, and gives that one's place.
   * @param {Resources} resources @param {Float64Array} frame @param {number} at
   * @param {Matrix} matrix @param {Look} look
   */
  #drawBatches(resources, frame, at, matrix, { color, glow, keepsBlending, lights }) {
    const gl = this.#gl;
    const { textures, buffers, arrays } = resources;
    const table = /** @type {NonNullable<typeof textures[0]>} */ (textures[0]);
    const uniforms = resources.program(lights ? (lights.length - 8) / 12 : 0);
    const { held } = uniforms;
    gl.useProgram(uniforms.program);
    gl.activeTexture(gl.TEXTURE0 + TABLE_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, table.texture);
    gl.activeTexture(gl.TEXTURE0);
    const tableSize = [table.width, table.height];
    if (isNew(held, 0, tableSize)) gl.uniform2fv(uniforms.tableSize, tableSize);
    if (isNew(held, 2, matrix)) gl.uniform2fv(uniforms.toClip, matrix);
    if (isNew(held, 8, glow)) gl.uniform3fv(uniforms.glow, glow);
    if (lights) gl.uniform4fv(uniforms.lights, lights);

    let buffer = -1;
    let page = -1;
    let bytes = -1;
    let mode = NORMAL;
    while (frame[at] === QUADS_FOLLOW) {
      if (buffer !== frame[at + 1]) arrays.bind(buffers[(buffer = frame[at + 1])]?.array ?? null);
      if (page !== frame[at + 4]) {
        gl.bindTexture(gl.TEXTURE_2D, textures[1 + (page = frame[at + 4])]?.texture ?? null);
      }
      if (mode !== frame[at + 5] && !keepsBlending) blendAs(gl, (mode = frame[at + 5]));
      if (bytes !== frame[at + 6]) {
        bytes = frame[at + 6];
        const tint = [
          (color[0] * (bytes & 255)) / 255,
          (color[1] * ((bytes >> 8) & 255)) / 255,
          (color[2] * ((bytes >> 16) & 255)) / 255,
          (color[3] * (bytes >>> 24)) / 255,
        ];
        if (isNew(held, 11, tint)) gl.uniform4fv(uniforms.tint, tint);
      }
      gl.uniform3f(uniforms.chunk, frame[at + 2], frame[at + 3], (page % 255) + 1);
      if (mode === MULTIPLY) {
        // The second pass makes a tile look as it is where nothing lies below it.
        resources.drawRanges(frame, at + BATCH);
        gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
        mode = -1;
      }
      at = resources.drawRanges(frame, at + BATCH);
    }
    if (mode !== NORMAL) blendAs(gl, NORMAL);
    return at;
  }

  /** @param {Color} color */
  #clear([red, green, blue, alpha = 255]) {
    const share = alpha / 255 / 255;
    this.#gl.clearColor(red * share, green * share, blue * share, alpha / 255);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
  }
}
