// The plug-in for Phaser 3.90 and 4. It is given Phaser, so that it works with a script tag's too.
// What a game sees of it is declared in ../phaser.d.ts.

import { CanvasDrawing } from "./canvas.js";
import { TileMap } from "./map.js";
import { Painter } from "./painter.js";
import { cacheOf, installLoader } from "./phaser/loader.js";
import { after, placeView } from "./placing.js";

/** @import { Layers, Rect, View } from "./types.js" */
/** @import { Matrix } from "./webgl.js" */
/** @typedef {{layers?: Layers, playback?: View["playback"], parallax?: boolean}} LayerOptions */

/** @type {WeakMap<object, {time: number}>} */
const clocks = new WeakMap();

/** One for a scene, so that all its layers are in step. It runs as the scene's timers do. @param {any} scene */
function clockOf({ sys }) {
  const known = clocks.get(sys);
  if (known) return known;
  const clock = { time: 0 };
  const tick = (/** @type {number} */ _now, /** @type {number} */ delta) => {
    if (!sys.time.paused) clock.time += delta * sys.time.timeScale;
  };
  sys.events.on("preupdate", tick).once("shutdown", () => {
    sys.events.off("preupdate", tick);
    clocks.delete(sys);
  });
  clocks.set(sys, clock);
  return clock;
}

/** @type {WeakMap<object, Map<TileMap, {painter: Painter, users: number}>>} */
const paintersOfGames = new WeakMap();

/** The layers of one map share a painter, and so its textures. @param {any} game @param {TileMap} map */
function borrowPainter(game, map) {
  const painters = paintersOfGames.get(game) ?? new Map();
  paintersOfGames.set(game, painters);
  const shared = painters.get(map) ?? { painter: new Painter(map, game.context), users: 0 };
  painters.set(map, shared);
  shared.users++;
  const giveBack = () => {
    if (--shared.users > 0) return;
    shared.painter.dispose();
    painters.delete(map);
  };
  return { painter: /** @type {Painter} */ (shared.painter), giveBack };
}

/** @param {any} Phaser */
function defineLayer(Phaser) {
  return class extends Phaser.GameObjects.Extern {
    #clock;
    #painter;

    /** @param {any} scene @param {TileMap} map @param {LayerOptions} options */
    constructor(scene, map, { layers, playback = null, parallax = false }) {
      map.settle({ layers, playback }); // A wrong name throws here, and not in the game's loop.
      super(scene);
      this.type = "Tilereel";
      this.map = map;
      this.layers = layers;
      this.playback = playback;
      this.parallax = parallax;
      this.setOrigin(0);
      this.width = map.size.width;
      this.height = map.size.height;
      this.#clock = clockOf(scene);
      if (!scene.sys.game.renderer) return; // A headless game.
      const { painter, giveBack } = borrowPainter(scene.sys.game, map);
      this.#painter = painter;
      this.once("destroy", giveBack);
    }

    get time() {
      return this.#clock.time;
    }

    set time(time) {
      this.#clock.time = time;
    }

    /** @param {number} x @param {number} y */
    pick(x, y) {
      const { time, layers, playback } = this;
      const point = this.getWorldTransformMatrix().applyInverse(x, y);
      return this.map.pick(point, { time, layers, playback });
    }

    /** Under WebGL. Phaser 3 gives a camera, and Phaser 4 a drawing context. @param {any[]} given */
    render(...[renderer, target, matrix]) {
      const camera = target.camera ?? target;
      if (target.camera) {
        target.beginDraw();
        renderer.setProjectionMatrixFromDrawingContext(target);
      }
      const { 0: a, 1: b, 4: c, 5: d, 12: e, 13: f } = renderer.projectionMatrix.val;
      // Phaser 4 draws a faded or filtered camera apart, at the corner of a texture.
      const { x, y } = target.useCanvas === false ? { x: 0, y: 0 } : camera;
      const screen = { x, y, width: camera.width, height: camera.height };
      this.#draw(screen, matrix, [a, b, c, d, e, f], target.camera ? 1 : camera.alpha);
    }

    /** @param {any[]} given */
    renderCanvas(...[renderer, , camera, parentMatrix]) {
      const { calc } = Phaser.GameObjects.GetCalcMatrix(this, camera, parentMatrix);
      this.#draw(camera, calc, [1, 0, 0, 1, 0, 0], camera.alpha, renderer.currentContext);
    }

    /**
     * @param {Rect} screen The camera's part of the target.
     * @param {{matrix: Matrix}} toTarget From the map's pixels to the target's.
     * @param {Matrix} projection From those to what the drawing takes.
     * @param {number} opacity
     * @param {CanvasRenderingContext2D} [context]
     */
    #draw(screen, { matrix: toTarget }, projection, opacity, context) {
      const drawing = this.#painter?.drawing;
      const placed = placeView(toTarget, screen, this.map.size);
      if (!drawing || !placed) return;
      const { time, layers, playback, parallax } = this;
      const view = { time, layers, playback, parallax, camera: placed.camera };
      const matrix = after(projection, placed.matrix);
      if (drawing instanceof CanvasDrawing) {
        drawing.draw(placed.size, view, matrix, opacity * this.alpha, context);
      } else {
        drawing.draw(placed.size, view, matrix, opacity * this.alpha);
      }
    }
  };
}

/** Gives every scene `this.load.tilereel()` and `this.add.tilereel()`. @param {any} Phaser */
export function install(Phaser) {
  const Layer = defineLayer(Phaser);
  installLoader(Phaser);
  Phaser.GameObjects.GameObjectFactory.register(
    "tilereel",
    /** @this {any} @param {string | TileMap} source @param {LayerOptions} options */
    function (source, options = {}) {
      const map = source instanceof TileMap ? source : cacheOf(this.systems.game).get(source);
      if (!map) throw new RangeError(`no map was loaded as '${source}'`);
      return this.existing(new Layer(this.scene, map, options));
    },
  );
}
