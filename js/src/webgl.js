import { PLAIN } from "./look.js";
import { after } from "./placing.js";
import { TABLE_UNIT } from "./webgl/program.js";
import { Resources } from "./webgl/resources.js";

/** @import { Look } from "./look.js" */
/** @import { TileMap } from "./map.js" */
/** @import { SortedSprite } from "./painter.js" */
/** @import { Color, Size, View } from "./types.js" */
/** @typedef {WebGLRenderingContext | WebGL2RenderingContext} Context */
/** @typedef {readonly number[]} Matrix [a, b, c, d, e, f], as a 2D canvas takes it. */
/**
 * An engine that shares the context.
 * @typedef {object} Host
 * @property {() => void} enter Finishes its own drawing, and binds its target with blending on.
 * @property {() => void} leave Takes back the program, the blending, the array buffer, and texture
 *   units 0 and 1.
 * @property {readonly number[]} [sprites] For each, the first and the end of its layers, and its foot.
 * @property {(indices: number[]) => void} [drawSprites]
 */

// The lengths of the parts of what "gpu.frame" in js/native/drawing.cpp gives.
const [HEADER, BUFFER_CHANGE, TEXTURE_CHANGE, DRAW] = [6, 5, 8, 9];
const [NORMAL, ADD, MULTIPLY, SCREEN] = [0, 1, 2, 3];

/** For premultiplied colours. @param {Context} gl @param {number} mode */
function blendAs(gl, mode) {
  const { ONE, ONE_MINUS_SRC_ALPHA: REST } = gl;
  if (mode === NORMAL) gl.blendFunc(ONE, REST);
  else if (mode === ADD) gl.blendFuncSeparate(ONE, ONE, ONE, REST);
  else if (mode === SCREEN) gl.blendFuncSeparate(ONE, gl.ONE_MINUS_SRC_COLOR, ONE, REST);
  else gl.blendFuncSeparate(gl.DST_COLOR, REST, gl.ZERO, ONE);
}

/** Draws a map that stays on the GPU, for any number of cameras. */
export class WebGLDrawing {
  #gl;
  #map;
  /** @type {Resources | undefined} */
  #resources;

  /** @param {TileMap} map @param {Context} gl */
  constructor(map, gl) {
    this.#gl = gl;
    this.#map = map;
    gl.canvas.addEventListener("webglcontextlost", this.#onLoss);
  }

  /** @param {Event} event */
  #onLoss = (event) => {
    event.preventDefault(); // Or the browser never restores it.
    this.#resources?.delete();
    this.#resources = undefined;
  };

  /** Over the whole canvas. @param {View} view @param {readonly SortedSprite[]} sprites */
  fill(view, sprites) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const { width, height } = gl.canvas;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (view.background) this.#clear(view.background);
    this.draw({ width, height }, view, [2 / width, 0, 0, -2 / height, -1, 1], PLAIN, {
      enter() {
        gl.disable(gl.DEPTH_TEST);
        gl.disable(gl.CULL_FACE);
        gl.enable(gl.BLEND);
        gl.blendEquation(gl.FUNC_ADD);
      },
      leave: () => blendAs(gl, NORMAL),
      sprites: sprites.flatMap(({ layers, foot }) => [...this.#map.rangeOf(layers), foot]),
      drawSprites: (indices) => indices.forEach((index) => sprites[index].draw()),
    });
  }

  /**
   * @param {Size} size @param {View} view
   * @param {Matrix} toClip From the pixels of a screen of that size.
   * @param {Look} look @param {Host} host
   */
  draw({ width, height }, view, toClip, look, host) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const resources = (this.#resources ??= new Resources(gl));
    const { sprites = [] } = host;
    const values = [resources.scene.number, width, height, sprites.length / 3].concat(sprites);
    let frame = this.#map.ask("gpu.frame", view, values);
    const firstTexture = HEADER + BUFFER_CHANGE * frame[3];
    const firstDraw = firstTexture + TEXTURE_CHANGE * frame[4];
    const end = firstDraw + DRAW * frame[5];
    if (sprites.length) frame = frame.slice(0, end); // A sprite may make calls of its own.
    const matrix = after(toClip, [frame[0], 0, 0, frame[0], frame[1], frame[2]]);

    host.enter();
    for (let at = HEADER; at < firstTexture; at += BUFFER_CHANGE) {
      resources.writeBuffer(frame.subarray(at));
    }
    for (let at = firstTexture; at < firstDraw; at += TEXTURE_CHANGE) {
      gl.activeTexture(gl.TEXTURE0);
      resources.writeTexture(frame.subarray(at));
    }
    for (let at = firstDraw; ; host.enter()) {
      at = this.#drawChunks(resources, frame, at, end, matrix, look);
      resources.arrays.bind(null);
      host.leave();
      const indices = [];
      for (; at < end && frame[at] >= 0; at += DRAW) indices.push(frame[at]);
      if (indices.length) host.drawSprites?.(indices);
      if (at === end) return;
    }
  }

  dispose() {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#onLoss);
    this.#resources?.delete();
    this.#resources = undefined;
  }

  /**
   * Makes the draws from `at` up to the next sprite, and gives that one's place.
   * @param {Resources} resources @param {Float64Array} frame @param {number} at @param {number} end
   * @param {Matrix} matrix @param {Look} look
   */
  #drawChunks(resources, frame, at, end, matrix, { color, glow, keepsBlending, lights }) {
    const gl = this.#gl;
    const { textures, chunks, arrays } = resources;
    if (at === end || frame[at] >= 0 || !textures[0]) return at;
    const uniforms = resources.program(lights ? (lights.length - 8) / 12 : 0);
    gl.useProgram(uniforms.program);
    gl.activeTexture(gl.TEXTURE0 + TABLE_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, textures[0].texture);
    gl.activeTexture(gl.TEXTURE0);
    gl.uniform2f(uniforms.tableSize, textures[0].width, textures[0].height);
    gl.uniform2fv(uniforms.toClip, matrix);
    gl.uniform3f(uniforms.glow, glow[0], glow[1], glow[2]);
    if (lights) gl.uniform4fv(uniforms.lights, lights);

    let [page, mode, tint] = [-1, -1, -1];
    for (; at < end && frame[at] < 0; at += DRAW) {
      if (page !== frame[at + 6]) {
        page = frame[at + 6];
        gl.bindTexture(gl.TEXTURE_2D, textures[1 + page]?.texture ?? null);
      }
      if (mode !== frame[at + 7] && !keepsBlending) blendAs(gl, (mode = frame[at + 7]));
      if (tint !== frame[at + 8]) {
        tint = frame[at + 8];
        const share = (/** @type {number} */ part) =>
          (((tint >>> (8 * part)) & 255) / 255) * color[part];
        gl.uniform4f(uniforms.tint, share(0), share(1), share(2), share(3));
      }
      arrays.bind(chunks[frame[at + 1]]?.array ?? null);
      gl.uniform3f(uniforms.chunk, frame[at + 4], frame[at + 5], (page % 255) + 1);
      const [firstByte, indices] = [24 * frame[at + 2], 6 * frame[at + 3]];
      gl.drawElements(gl.TRIANGLES, indices, gl.UNSIGNED_INT, firstByte);
      if (mode === MULTIPLY) {
        // Where nothing lies below it, a tile looks as it is.
        gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
        gl.drawElements(gl.TRIANGLES, indices, gl.UNSIGNED_INT, firstByte);
        mode = -1;
      }
    }
    return at;
  }

  /** @param {Color} color */
  #clear([red, green, blue, alpha = 255]) {
    const share = alpha / 255 / 255;
    this.#gl.clearColor(red * share, green * share, blue * share, alpha / 255);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
  }
}
