// The game object. ../../phaser.d.ts says what each member does.

import { CanvasDrawing } from "../canvas.js";
import { after, inverse, placeView, pointUnder } from "../placing.js";
import { WebGLDrawing } from "../webgl.js";
import { borrowPainter, clockOf } from "./sharing.js";
import { SortedSprites } from "./sprites.js";
import { Phaser3Target, Phaser4Target, lightsOf } from "./targets.js";
import { tinted } from "./tint.js";

/** @import { TileMap } from "../map.js" */
/** @import { Layers, View } from "../types.js" */
/** @import { Matrix } from "../webgl.js" */
/** @typedef {{layers?: Layers, playback?: View["playback"], parallax?: boolean, keep?: boolean}} LayerOptions */

/** Phaser 4 has no PostPipeline. */
const COMPONENTS = `AlphaSingle BlendMode ComputedSize Depth Flip GetBounds Mask Origin PostPipeline
  ScrollFactor Transform Visible`.split(/\s+/);

/** @param {any} Phaser @returns {any} */
function defineBase(Phaser) {
  const { GameObject, Components } = Phaser.GameObjects;
  class Base extends GameObject {}
  const components = COMPONENTS.map((name) => Components[name]);
  components.push(Phaser.Physics?.Arcade?.Components.Collision);
  Phaser.Class.mixin(Base, components.filter(Boolean));
  return tinted(Base);
}

/** @param {any} Phaser @returns {new (scene: any, map: TileMap, options: LayerOptions) => object} */
export function defineLayer(Phaser) {
  const { GetCalcMatrix } = Phaser.GameObjects;
  return class extends defineBase(Phaser) {
    // These three are for Arcade Physics.
    isTilemap = true;
    collisionCategory = 1;
    collisionMask = 1;
    /** Phaser 4's filters then take a texture as large as the camera, and not as the map. */
    filtersFocusContext = true;
    #lighting = false;
    #clock;
    #painter;
    /** @type {SortedSprites | undefined} */
    #sprites;

    /** @param {any} scene @param {TileMap} map @param {LayerOptions} options */
    constructor(scene, map, { layers, playback = null, parallax = false }) {
      map.check({ layers, playback }); // A wrong name throws here, and not in the game's loop.
      super(scene, "Tilereel");
      this.map = map;
      this.layers = layers;
      this.playback = playback;
      this.parallax = parallax;
      this.setSize(map.size.width, map.size.height).setOrigin(0);
      this.initPostPipeline?.();
      this.#clock = clockOf(scene, [map, playback]);
      this.once("destroy", (/** @type {any[]} */ ...[, fromScene]) =>
        this.#sprites?.destroy(fromScene || scene.sys.settings.status >= Phaser.Scenes.SHUTDOWN),
      );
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

    get lighting() {
      return this.#lighting;
    }

    set lighting(lighting) {
      if (lighting) this.#requireWebGL("lights");
      this.#lighting = lighting;
    }

    /** @param {boolean} lighting */
    setLighting(lighting) {
      this.lighting = lighting;
      return this;
    }

    /** @param {string | {name: string}} pipeline */
    setPipeline(pipeline) {
      const name = typeof pipeline === "string" ? pipeline : pipeline?.name;
      if (name === "Light2D") return this.setLighting(true);
      throw new RangeError(
        "a map takes no pipeline but Light2D; use setPostPipeline() for your own",
      );
    }

    resetPipeline() {
      return this.setLighting(false);
    }

    get sprites() {
      return [...(this.#sprites?.all ?? [])];
    }

    /** @param {any} sprites @param {{layers?: Layers, foot?: number}} options */
    addSprite(sprites, { layers = this.layers ?? "standing", foot } = {}) {
      this.#requireWebGL("sprites among its tiles");
      const [[first, end], own] = [this.map.rangeOf(layers), this.map.rangeOf(this.layers)];
      if (Math.max(first, own[0]) >= Math.min(end, own[1])) {
        throw new RangeError("a sprite's layers must be among those that this object draws");
      }
      if (Number.isNaN(foot) || typeof (foot ?? 0) !== "number") {
        throw new RangeError("foot must be a number");
      }
      this.#sprites ??= new SortedSprites(Phaser, this.scene);
      for (const sprite of [sprites].flat()) this.#sprites.add(sprite, first, end, foot);
      return this;
    }

    /** @param {any} sprites */
    removeSprite(sprites) {
      for (const sprite of [sprites].flat()) this.#sprites?.remove(sprite);
      return this;
    }

    /** From the map's pixels. @internal @returns {Matrix} */
    get toWorld() {
      return this.#fromMap(this.getWorldTransformMatrix());
    }

    /** @param {number} x @param {number} y @param {any} camera */
    pick(x, y, camera = this.scene.cameras.main) {
      const { time, layers, playback, parallax } = this;
      const { parentContainer: parent, rotation, scaleX, scaleY } = this;
      let { scrollFactorX, scrollFactorY } = this;
      for (let outer = parent; outer; outer = outer.parentContainer) {
        scrollFactorX *= outer.scrollFactorX;
        scrollFactorY *= outer.scrollFactorY;
      }
      const point = pointUnder(
        inverse(this.toWorld),
        x - camera.scrollX * (1 - scrollFactorX),
        y - camera.scrollY * (1 - scrollFactorY),
      );
      if (!parallax) return this.map.pick(point, { time, layers, playback });
      const drawn = {
        x: this.x,
        y: this.y,
        rotation,
        scaleX,
        scaleY,
        scrollFactorX,
        scrollFactorY,
      };
      const { calc } = GetCalcMatrix(drawn, camera, parent?.getWorldTransformMatrix());
      const view = placeView(this.#fromMap(calc), camera);
      if (!view) return null;
      const { position, zoom } = view;
      const pixel = { x: (point.x - position.x) * zoom, y: (point.y - position.y) * zoom };
      return this.map.pick(pixel, this.#viewFrom(view));
    }

    /**
     * Phaser 4 calls it with no `this`, and with a drawing context in place of a camera.
     * @param {any} renderer @param {any} layer @param {any} where @param {any} parentMatrix
     */
    renderWebGL(renderer, layer, where, parentMatrix) {
      if (where.camera) return layer.#drawOnGpu(new Phaser4Target(renderer, where), parentMatrix);
      renderer.pipelines.preBatch(layer);
      layer.#drawOnGpu(new Phaser3Target(renderer, where), parentMatrix);
      renderer.pipelines.postBatch(layer);
    }

    /** @param {any[]} given */
    renderCanvas(...[renderer, , camera, parentMatrix]) {
      camera.addToRenderList(this);
      const drawing = this.#painter?.drawing;
      const view = placeView(this.#fromMap(GetCalcMatrix(this, camera, parentMatrix).calc), camera);
      if (!(drawing instanceof CanvasDrawing) || !view) return;
      const context = renderer.currentContext;
      const look = this.lookAt(camera.alpha * this.alpha, this.blendMode > 0);
      context.save();
      if (look.keepsBlending)
        context.globalCompositeOperation = renderer.blendModes[this.blendMode];
      drawing.draw(view.size, this.#viewFrom(view), view.matrix, look, context);
      context.restore();
    }

    /** @param {Phaser3Target | Phaser4Target} target @param {any} parentMatrix */
    #drawOnGpu(target, parentMatrix) {
      const { camera, size } = target;
      camera.addToRenderList(this);
      const drawing = this.#painter?.drawing;
      const { calc } = GetCalcMatrix(this, camera, parentMatrix, target.isApart);
      const view = placeView(this.#fromMap(calc), target.screen);
      if (!(drawing instanceof WebGLDrawing) || !view) return;
      const look = this.lookAt(target.alpha * this.alpha, target.blendMode > 0);
      if (this.#lighting) look.lights = lightsOf(Phaser, this.scene.sys.lights, target);
      if (this.#sprites)
        target.sort(this.#sprites, this.#sprites.place(camera, inverse(this.toWorld)));
      const toClip = after([2 / size.width, 0, 0, -2 / size.height, -1, 1], view.matrix);
      drawing.draw(view.size, this.#viewFrom(view), toClip, look, target);
    }

    /** Adds the origin and the flips to one of Phaser's matrices. @param {{matrix: Matrix}} own */
    #fromMap({ matrix }) {
      const { flipX, flipY, displayOriginX, displayOriginY } = this;
      const x = (flipX ? this.width : 0) - displayOriginX;
      const y = (flipY ? this.height : 0) - displayOriginY;
      return after(matrix, [flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, x, y]);
    }

    /** @param {View["camera"]} camera @returns {View} */
    #viewFrom(camera) {
      const { time, layers, playback, parallax } = this;
      return { time, layers, playback, parallax, camera };
    }

    /** @param {string} feature */
    #requireWebGL(feature) {
      if (this.#painter?.drawing instanceof CanvasDrawing) {
        throw new Error(`a map takes ${feature} only in a game whose type is Phaser.WEBGL`);
      }
    }
  };
}
