// How each version of Phaser lends its WebGL context. Phaser's own way, that of an Extern, clears
// the depth buffer and sets all of the state again, which costs more than drawing a map.

/** @import { Rect, Size } from "../types.js" */
/** @import { SortedSprites } from "./sprites.js" */

/** Where a game object is being drawn. It is the Host of a WebGLDrawing. */
class Target {
  /** @type {number[] | undefined} */
  sprites;
  /** @type {SortedSprites | undefined} */
  #sorted;

  /** @param {any} renderer @param {any} where What Phaser draws its objects with: a camera, or a drawing context. */
  constructor(renderer, where) {
    this.renderer = renderer;
    this.where = where;
  }

  /** @param {SortedSprites} sorted @param {number[]} places */
  sort(sorted, places) {
    this.#sorted = sorted;
    this.sprites = places;
  }

  /** @param {number[]} indices */
  drawSprites(indices) {
    this.#sorted?.draw(indices, this.renderer, this.where);
  }
}

export class Phaser3Target extends Target {
  camera = this.where;
  /** @type {Size} */
  size = { width: this.renderer.projectionWidth, height: this.renderer.projectionHeight };
  /** The camera's part of it. @type {Rect} */
  screen = this.camera;
  /** What the camera leaves to its objects. @type {number} */
  alpha = this.camera.alpha;
  blendMode = Math.max(0, this.renderer.currentBlendMode);
  /** Whether the camera draws at the corner of a texture of its own. */
  isApart = false;

  enter() {
    this.renderer.pipelines.flush();
    this.renderer.setBlendMode(this.blendMode);
  }

  leave() {
    this.renderer.currentProgram = null; // The next pipeline then binds all that it needs.
  }

  /** Of a light above the map, in pixels of the world. */
  heightOf() {
    return Math.min(this.renderer.width, this.renderer.height) / 20;
  }
}

/** Its members mean what those of Phaser3Target do. */
export class Phaser4Target extends Target {
  camera = this.where.camera;
  /** @type {Size} */
  size = this.where;
  isApart = !this.where.useCanvas;
  /** @type {Rect} */
  screen = this.isApart
    ? { x: 0, y: 0, width: this.camera.width, height: this.camera.height }
    : this.camera;
  alpha = 1;
  blendMode = this.where.blendMode;

  enter() {
    this.renderer.renderNodes.finishBatch();
    this.where.beginDraw();
  }

  /** Phaser binds again whatever its record does not show to be bound. */
  leave() {
    const { state } = this.renderer.glWrapper;
    const { units } = this.renderer.glTextureUnits;
    state.vao = state.bindings.arrayBuffer = state.bindings.program = null;
    state.bindings.activeTexture = 0;
    units[0] = units[1] = undefined;
  }

  /** @param {any} light @returns {number} */
  heightOf(light) {
    return light.z;
  }
}

/**
 * A scene's lights as a Look takes them, or null if it has not enabled them.
 * @param {any} Phaser @param {any} manager @param {Phaser3Target | Phaser4Target} target
 */
export function lightsOf(Phaser, manager, target) {
  const { camera, size, isApart } = target;
  if (!manager?.active) return null;
  const lights = manager.getLights(camera);
  const values = new Float32Array(8 + 12 * Math.max(1, manager.maxLights));
  const { r, g, b } = manager.ambientColor;
  values.set([size.width, size.height, lights.length, 0, r, g, b]);
  lights.forEach((/** @type {any} */ { light }, /** @type {number} */ index) => {
    const { x, y, scrollFactorX, scrollFactorY, color, intensity, coneRotation = 0 } = light;
    const lamp = {
      x,
      y,
      scrollFactorX,
      scrollFactorY,
      rotation: coneRotation,
      scaleX: 1,
      scaleY: 1,
    };
    const { a, b, e, f } = Phaser.GameObjects.GetCalcMatrix(lamp, camera, null, isApart).calc;
    const [outer, inner] = light.coneEnabled
      ? [light.coneOuterAngle, light.coneInnerAngle].map((angle) => Math.cos(angle / 2))
      : [-3, -2];
    const length = Math.hypot(a, b);
    values.set(
      [
        [e, f, target.heightOf(light) * camera.zoom, light.radius * camera.zoom],
        [color.r * intensity, color.g * intensity, color.b * intensity, 0],
        [a / length, b / length, Math.min(outer, inner - 1e-4), inner],
      ].flat(),
      8 + 12 * index,
    );
  });
  return values;
}
