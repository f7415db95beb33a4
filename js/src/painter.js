import { CanvasDrawing } from "./canvas.js";
import { TileMap } from "./map.js";
import { Handle, call, memory } from "./native.js";
import { WebGLDrawing } from "./webgl.js";
import { PAGE_SIDE } from "./webgl/program.js";

/** @import { Layers, View } from "./types.js" */
/**
 * Something that the game draws itself, among the tiles.
 * @typedef {object} SortedSprite
 * @property {Layers} layers Those with which it is sorted.
 * @property {number} foot The y on which it stands, in the whole picture.
 * @property {() => void} draw Is called at its turn. It must bind its own program, buffers and textures.
 */

/** The frames of a map that is in the WebAssembly. @param {TileMap} map @returns {import("./webgl.js").Feed} */
function feedOf(map) {
  /** @type {Handle | undefined} */
  let scene;
  return {
    memory,
    frame(size, view, sprites) {
      scene ??= new Handle(call("gpu.new", { pageSide: PAGE_SIDE }));
      const values = [scene.number, size.width, size.height, (sprites?.length ?? 0) / 3];
      return map.ask("gpu.frame", view, sprites ? values.concat(sprites) : values);
    },
    forget() {
      scene?.release();
      scene = undefined;
    },
  };
}

/** Draws one map on one canvas. It comes through a lost WebGL context by itself. */
export class Painter {
  #map;

  /**
   * @param {TileMap} map
   * @param {import("./webgl.js").Context | import("./canvas.js").Context | null} context
   */
  constructor(map, context) {
    if (!(map instanceof TileMap)) throw new TypeError("map must come from await loadMap()");
    if (!context?.canvas) throw new TypeError("context must come from a canvas's getContext()");
    this.#map = map;
    /** @internal @type {WebGLDrawing | CanvasDrawing | null} */
    this.drawing =
      "drawElements" in context
        ? new WebGLDrawing(feedOf(map), context)
        : new CanvasDrawing(map, context);
    map.dependents.add(this);
  }

  /** Draws over the whole canvas. @param {View & {sprites?: readonly SortedSprite[]}} view */
  draw(view = {}) {
    if (!this.drawing) throw new Error("this has been disposed");
    const sprites = view.sprites ?? [];
    if (this.drawing instanceof CanvasDrawing) return this.drawing.fill(view, sprites);
    this.drawing.fill(view, {
      sprites: sprites.flatMap(({ layers, foot }) => [...this.#map.rangeOf(layers), foot]),
      drawSprites: (indices) => indices.forEach((index) => sprites[index].draw()),
    });
  }

  /** Frees its textures and buffers. The map stays. */
  dispose() {
    this.drawing?.dispose();
    this.drawing = null;
    this.#map.dependents.delete(this);
  }
}
