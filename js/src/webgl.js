import { KeptMesh, poseOf } from "./meshes.js";
import { Handle, call, memory } from "./native.js";
import { after } from "./placing.js";

/** @import { TileMap } from "./map.js" */
/** @import { Color, Size, View } from "./types.js" */
/** @typedef {WebGLRenderingContext | WebGL2RenderingContext} Context */
/** @typedef {readonly number[]} Matrix [a, b, c, d, e, f], as a 2D canvas takes it. */

const PAGE_SIDE = 2048; // Every WebGL has textures this large.
const VERTEX_BYTES = 16;
const INDEX_BYTES = 4;

const VERTEX_SHADER = `
attribute vec4 corner;
uniform vec2 toClip[3];
uniform vec2 shift;
varying vec2 texel;
void main() {
  vec2 at = corner.xy + shift;
  gl_Position = vec4(at.x * toClip[0] + at.y * toClip[1] + toClip[2], 0.0, 1.0);
  texel = corner.zw;
}`;

const FRAGMENT_SHADER = `
precision highp float;
uniform sampler2D page;
uniform vec4 tint;
varying vec2 texel;
void main() {
  vec4 color = texture2D(page, texel) * tint;
  gl_FragColor = vec4(color.rgb, 1.0) * color.a;
}`;

/** For premultiplied colours. @type {Record<string, (gl: Context) => [GLenum, GLenum]>} */
const BLEND_FACTORS = {
  normal: (gl) => [gl.ONE, gl.ONE_MINUS_SRC_ALPHA],
  add: (gl) => [gl.ONE, gl.ONE],
  multiply: (gl) => [gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA],
  screen: (gl) => [gl.ONE, gl.ONE_MINUS_SRC_COLOR],
};

/** @param {Context} gl */
function linkProgram(gl) {
  const program = gl.createProgram();
  for (const [type, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.bindAttribLocation(program, 0, "corner");
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`the shaders were refused: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

/** A vertex array of our own, which leaves an engine's attributes as they are. @param {Context} gl */
function makeVertexArray(gl) {
  gl.getExtension("OES_element_index_uint"); // WebGL 2 has both of these built in.
  const first = gl.getExtension("OES_vertex_array_object");
  const second = /** @type {WebGL2RenderingContext} */ (gl);
  const array = first ? first.createVertexArrayOES() : second.createVertexArray();
  return {
    /** @param {boolean} bound */
    bind(bound) {
      if (first) first.bindVertexArrayOES(bound ? array : null);
      else second.bindVertexArray(bound ? array : null);
    },
    delete: () => (first ? first.deleteVertexArrayOES(array) : second.deleteVertexArray(array)),
  };
}

/** An atlas, and all that a lost context takes with it. */
class Resources {
  /** @type {WebGLTexture[]} */
  pages = [];
  /** By their ranges of layers. @type {Map<string, KeptMesh>} */
  meshes = new Map();
  indexedQuads = 0;

  /** @param {Context} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = linkProgram(gl);
    this.toClip = gl.getUniformLocation(this.program, "toClip");
    this.shift = gl.getUniformLocation(this.program, "shift");
    this.tint = gl.getUniformLocation(this.program, "tint");
    this.indices = gl.createBuffer();
    this.vertexArray = makeVertexArray(gl);
    this.vertexArray.bind(true);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.enableVertexAttribArray(0);
    this.vertexArray.bind(false);
    this.atlas = new Handle(call("atlas.new", { pageSide: PAGE_SIDE }));
  }

  /** @param {{page: number, top: number, rows: number, pixels: number}} change */
  updatePage({ page, top, rows, pixels }) {
    const { gl } = this;
    const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
    const flags = [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_FLIP_Y_WEBGL];
    const raised = flags.filter((flag) => gl.getParameter(flag));
    for (const flag of raised) gl.pixelStorei(flag, false);
    const isNew = !this.pages[page];
    gl.bindTexture(TEXTURE_2D, (this.pages[page] ??= gl.createTexture()));
    if (isNew) {
      gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.texImage2D(TEXTURE_2D, 0, RGBA, PAGE_SIDE, PAGE_SIDE, 0, RGBA, UNSIGNED_BYTE, null);
    }
    const bytes = memory().subarray(pixels, pixels + rows * PAGE_SIDE * 4);
    gl.texSubImage2D(TEXTURE_2D, 0, 0, top, PAGE_SIDE, rows, RGBA, UNSIGNED_BYTE, bytes);
    for (const flag of raised) gl.pixelStorei(flag, true);
  }

  /** Binds the vertex array, with the vertices of that range of layers. @param {string} range */
  bindMesh(range) {
    const { gl } = this;
    const mesh = this.meshes.get(range) ?? new KeptMesh(gl.createBuffer());
    this.meshes.set(range, mesh);
    this.vertexArray.bind(true);
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh.vertices);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, VERTEX_BYTES, 0);
    return mesh;
  }

  /** Into what is bound. @param {{quads: number, vertices: number, indices: number, changes: any[]}} mesh */
  upload({ quads, vertices, indices, changes }) {
    const { gl } = this;
    for (const change of changes) this.updatePage(change);
    const corners = memory().subarray(vertices, vertices + quads * 4 * VERTEX_BYTES);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.DYNAMIC_DRAW);
    // Every mesh's indices are the start of the same list.
    if (quads > this.indexedQuads) {
      const list = memory().subarray(indices, indices + quads * 6 * INDEX_BYTES);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, list, gl.STATIC_DRAW);
      this.indexedQuads = quads;
    }
  }

  /**
   * Draws the mesh that is bound, and sets only the state that differs from one batch to the next.
   * @param {KeptMesh} mesh @param {Float64Array} now The layers' poses.
   * @param {number} zoom @param {number} opacity
   */
  drawBatches({ batches, poses: then }, now, zoom, opacity) {
    const { gl } = this;
    let last, lastX, lastY;
    for (const batch of batches) {
      const { page, blendMode, layer } = batch;
      if (layer !== last?.layer) {
        const at = poseOf(layer ?? 0);
        if (layer === null) gl.uniform4f(this.tint, 1, 1, 1, opacity);
        else gl.uniform4f(this.tint, now[at], now[at + 1], now[at + 2], now[at + 3] * opacity);
        const x = layer === null ? 0 : (now[at + 4] - then[at + 4]) * zoom;
        const y = layer === null ? 0 : (now[at + 5] - then[at + 5]) * zoom;
        if (x !== lastX || y !== lastY) gl.uniform2f(this.shift, (lastX = x), (lastY = y));
      }
      if (blendMode !== last?.blendMode) {
        gl.blendFuncSeparate(...BLEND_FACTORS[blendMode](gl), gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      }
      if (page !== last?.page) gl.bindTexture(gl.TEXTURE_2D, this.pages[page]);
      gl.drawElements(gl.TRIANGLES, batch.count, gl.UNSIGNED_INT, batch.first * INDEX_BYTES);
      last = batch;
    }
  }

  delete() {
    const { gl } = this;
    for (const page of this.pages) gl.deleteTexture(page);
    for (const { vertices } of this.meshes.values()) gl.deleteBuffer(vertices);
    gl.deleteBuffer(this.indices);
    gl.deleteProgram(this.program);
    this.vertexArray.delete();
    this.atlas.release();
  }
}

/** Draws a map's mesh, in one call for each page, blend mode and layer that a game has changed. */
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

  /** Over the whole canvas. @param {View} view */
  fill(view) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const { width, height } = gl.canvas;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (view.background) this.#clear(view.background);
    this.draw({ width, height }, view, [2 / width, 0, 0, -2 / height, -1, 1], 1);
  }

  /**
   * Into whatever is bound.
   * @param {Size} size @param {View} view
   * @param {Matrix} toClip From the pixels of a screen of that size.
   * @param {number} opacity
   */
  draw(size, view, toClip, opacity) {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const resources = (this.#resources ??= new Resources(gl));
    const settled = this.#map.settle(view);
    const mesh = resources.bindMesh(`${settled.first} ${settled.end}`);
    gl.activeTexture(gl.TEXTURE0);
    const upload = resources.upload.bind(resources);
    const { x, y } = mesh.place(resources.atlas, this.#map, size, settled, upload);
    gl.useProgram(resources.program);
    gl.uniform2fv(resources.toClip, after(toClip, [1, 0, 0, 1, x, y]));
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    resources.drawBatches(mesh, this.#map.poses, settled.camera.zoom ?? 1, opacity);
    resources.vertexArray.bind(false);
  }

  dispose() {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#onLoss);
    this.#resources?.delete();
    this.#resources = undefined;
  }

  /** @param {Color} color */
  #clear([red, green, blue, alpha = 255]) {
    const share = alpha / 255 / 255;
    this.#gl.clearColor(red * share, green * share, blue * share, alpha / 255);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
  }
}
