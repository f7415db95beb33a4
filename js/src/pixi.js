// A map in a PixiJS 8 scene. It is given PixiJS, so that it works with a script tag's too.
// What a game sees of it is declared in ../pixi.d.ts.

import { Painter } from "./painter.js";
import { after, placeView } from "./placing.js";
import { WebGLDrawing } from "./webgl.js";

/** @import { TileMap } from "./map.js" */
/** @import { View } from "./types.js" */

/** @param {any} matrix */
const numbersOf = ({ a, b, c, d, tx, ty }) => [a, b, c, d, tx, ty];
/** @param {number} color @param {number} part */
const shareOf = (color, part) => ((color >>> (8 * part)) & 255) / 255;

/** @param {any} PIXI @param {TileMap} map @param {Omit<View, "camera" | "background">} view */
export function mapContainer({ RenderContainer }, map, view = {}) {
  map.check(view); // A wrong name throws here, and not in the game's loop.
  /** @type {Painter | undefined} */
  let painter;
  const { width, height } = map.size;

  /** @param {any} renderer */
  function render(renderer) {
    const { drawing } = (painter ??= renderer.gl && new Painter(map, renderer.gl)) ?? {};
    if (drawing === undefined) throw new Error('a map needs PixiJS\'s preference: "webgl"');
    const { projectionMatrix, worldTransformMatrix, worldColor, offset } =
      renderer.globalUniforms.globalUniformData;
    const toWorld = after(numbersOf(worldTransformMatrix), numbersOf(container.groupTransform));
    const { a, d } = projectionMatrix;
    const screen = { x: offset.x, y: offset.y, width: Math.abs(2 / a), height: Math.abs(2 / d) };
    const camera = placeView(toWorld, screen);
    if (!(drawing instanceof WebGLDrawing) || !camera) return;
    const toTarget = after([1, 0, 0, 1, -offset.x, -offset.y], camera.matrix);
    const { groupColorAlpha, groupBlendMode, layers, playback, parallax, time } = container;
    const color = [0, 1, 2, 3].map((at) => shareOf(worldColor, at) * shareOf(groupColorAlpha, at));
    drawing.draw(
      camera.size,
      { time, layers, playback, parallax, camera },
      after(numbersOf(projectionMatrix), toTarget),
      { color, glow: [0, 0, 0], keepsBlending: groupBlendMode !== "normal" },
      {
        enter() {
          renderer.state.set(renderer.state.defaultState);
          renderer.state.setBlendMode(groupBlendMode);
          for (const unit of [0, 1]) renderer.gl.bindSampler?.(unit, null);
        },
        leave() {
          for (const name of ["shader", "geometry", "buffer", "texture", "state"]) {
            renderer[name].resetState();
          }
        },
      },
    );
  }

  const container = new RenderContainer({
    render,
    addBounds: (/** @type {any} */ bounds) => bounds.addFrame(0, 0, width, height),
    containsPoint: (/** @type {any} */ { x, y }) => x >= 0 && y >= 0 && x < width && y < height,
  });
  container.once("destroyed", () => painter?.dispose());
  return Object.assign(container, { time: 0, ...view, map });
}
