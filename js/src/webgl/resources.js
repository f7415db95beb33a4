import { linkProgram } from "./program.js";

/** @import { Context } from "../webgl.js" */

const VERTEX_BYTES = 12;
const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

/** Vertex arrays, which leave an engine's attributes as they are. @param {Context} gl */
function vertexArraysOf(gl) {
  gl.getExtension("OES_element_index_uint"); // WebGL 2 has both of these built in.
  const first = gl.getExtension("OES_vertex_array_object");
  const second = /** @type {WebGL2RenderingContext} */ (gl);
  return {
    create: first?.createVertexArrayOES.bind(first) ?? second.createVertexArray.bind(gl),
    bind: first?.bindVertexArrayOES.bind(first) ?? second.bindVertexArray.bind(gl),
    delete: first?.deleteVertexArrayOES.bind(first) ?? second.deleteVertexArray.bind(gl),
  };
}

/** What a GpuScene has put on the GPU. A lost context takes all of this with it. */
export class Resources {
  /** @type {({buffer: WebGLBuffer, array: WebGLVertexArrayObject, capacity: number} | undefined)[]} */
  buffers = [];
  /** The frame table, and then the pages. @type {({texture: WebGLTexture, width: number, height: number} | undefined)[]} */
  textures = [];
  /** By the most lights that they take. @type {Map<number, ReturnType<typeof linkProgram>>} */
  #programs = new Map();
  #indexedQuads = 0;
  #indices;
  #multiDraw;
  #counts = new Int32Array(256);
  #offsets = new Int32Array(256);
  #gl;

  /** @param {Context} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#indices = gl.createBuffer();
    this.arrays = vertexArraysOf(gl);
    this.#multiDraw = gl.getExtension("WEBGL_multi_draw");
  }

  /** @param {number} lights */
  program(lights) {
    let program = this.#programs.get(lights);
    if (!program) this.#programs.set(lights, (program = linkProgram(this.#gl, lights)));
    return program;
  }

  /** Makes a GpuBufferChange. @param {Float64Array} change @param {Uint8Array} memory */
  writeBuffer([number, capacity, first, count, address], memory) {
    const gl = this.#gl;
    if (!capacity) return this.#deleteBuffer(number);
    const held = (this.buffers[number] ??= this.#makeBuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, held.buffer);
    if (held.capacity !== capacity) {
      gl.bufferData(gl.ARRAY_BUFFER, (held.capacity = capacity) * VERTEX_BYTES, gl.STATIC_DRAW);
      this.#index(held.array, capacity / 4);
    }
    const bytes = memory.subarray(address, address + count * VERTEX_BYTES);
    gl.bufferSubData(gl.ARRAY_BUFFER, first * VERTEX_BYTES, bytes);
  }

  /** Makes a GpuTextureChange, on the active unit. @param {Float64Array} change @param {Uint8Array} memory */
  writeTexture([number, width, height, x, y, columns, rows, address], memory) {
    const gl = this.#gl;
    const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
    if (!width) return this.#deleteTexture(number);
    const held = (this.textures[number] ??= { texture: gl.createTexture(), width: 0, height: 0 });
    gl.bindTexture(TEXTURE_2D, held.texture);
    if (held.width !== width || held.height !== height) {
      gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.texImage2D(TEXTURE_2D, 0, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, null);
      Object.assign(held, { width, height });
    }
    const flags = [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_FLIP_Y_WEBGL];
    const raised = flags.filter((flag) => gl.getParameter(flag));
    for (const flag of raised) gl.pixelStorei(flag, false);
    const bytes = memory.subarray(address, address + 4 * columns * rows);
    gl.texSubImage2D(TEXTURE_2D, 0, x, y, columns, rows, RGBA, UNSIGNED_BYTE, bytes);
    for (const flag of raised) gl.pixelStorei(flag, true);
  }

  /**
   * Draws ranges of the bound buffer, and gives the index after their list.
   * @param {Float64Array} list Each range's first quad and count, and then a negative number.
   * @param {number} at
   */
  drawRanges(list, at) {
    const gl = this.#gl;
    const counts = this.#counts;
    const offsets = this.#offsets;
    while (list[at] >= 0) {
      let count = 0;
      for (; list[at] >= 0 && count < counts.length; at += 2, count++) {
        offsets[count] = 24 * list[at];
        counts[count] = 6 * list[at + 1];
        if (!this.#multiDraw)
          gl.drawElements(gl.TRIANGLES, counts[count], gl.UNSIGNED_INT, offsets[count]);
      }
      this.#multiDraw?.multiDrawElementsWEBGL(
        gl.TRIANGLES,
        counts,
        0,
        gl.UNSIGNED_INT,
        offsets,
        0,
        count,
      );
    }
    return at + 1;
  }

  delete() {
    this.buffers.forEach((_, number) => this.#deleteBuffer(number));
    this.textures.forEach((_, number) => this.#deleteTexture(number));
    for (const { program } of this.#programs.values()) this.#gl.deleteProgram(program);
    this.#gl.deleteBuffer(this.#indices);
  }

  #makeBuffer() {
    const gl = this.#gl;
    const held = { buffer: gl.createBuffer(), array: this.arrays.create(), capacity: 0 };
    this.arrays.bind(held.array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
    gl.bindBuffer(gl.ARRAY_BUFFER, held.buffer);
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
    gl.vertexAttribPointer(0, 4, gl.SHORT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.SHORT, false, VERTEX_BYTES, 8);
    return held;
  }

  /** Makes the list of indices that all buffers share long enough. @param {WebGLVertexArrayObject} array @param {number} quads */
  #index(array, quads) {
    if (quads <= this.#indexedQuads) return;
    this.arrays.bind(array);
    this.#indexedQuads = quads;
    const list = new Uint32Array(6 * quads);
    list.set(QUAD_CORNERS);
    for (let at = 6; at < list.length; at++) list[at] = list[at - 6] + 4;
    this.#gl.bufferData(this.#gl.ELEMENT_ARRAY_BUFFER, list, this.#gl.STATIC_DRAW);
  }

  /** @param {number} number */
  #deleteBuffer(number) {
    this.arrays.delete(this.buffers[number]?.array ?? null);
    this.#gl.deleteBuffer(this.buffers[number]?.buffer ?? null);
    this.buffers[number] = undefined;
  }

  /** @param {number} number */
  #deleteTexture(number) {
    this.#gl.deleteTexture(this.textures[number]?.texture ?? null);
    this.textures[number] = undefined;
  }
}
