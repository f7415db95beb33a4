// How each version of Phaser lends its WebGL context. Phaser's own way, that of an Extern, clears
// the depth buffer and sets all of the state again, which costs more than drawing a map.

/** @import { Point, Rect, Size } from "../types.js" */
/**
 * Where a game object is being drawn.
 * @typedef {object} Target
 * @property {any} camera
 * @property {Size} size
 * @property {Rect} screen The camera's part of it.
 * @property {number} alpha What the camera leaves to its objects.
 * @property {number} blendMode
 * @property {boolean} isApart Whether the camera draws at the corner of a texture of its own.
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {(light: any) => number} heightOf Of a light above the map, in pixels of the world.
 */

/** @param {any} renderer @param {any} camera @returns {Target} */
export function phaser3Target(renderer, camera) {
  const blendMode = Math.max(0, renderer.currentBlendMode);
  return {
    camera,
    size: { width: renderer.projectionWidth, height: renderer.projectionHeight },
    screen: camera,
    alpha: camera.alpha,
    blendMode,
    isApart: false,
    enter() {
      renderer.pipelines.flush();
      renderer.setBlendMode(blendMode);
    },
    leave() {
      renderer.currentProgram = null; // The next pipeline then binds all that it needs.
      renderer.setBlendMode(blendMode, true);
    },
    heightOf: () => Math.min(renderer.width, renderer.height) / 20,
  };
}

const UNBOUND = { vao: null, bindings: { arrayBuffer: null, program: null } };

/** @param {any} renderer @param {any} context Its DrawingContext. @returns {Target} */
export function phaser4Target({ renderNodes, glWrapper, glTextureUnits }, context) {
  const { camera, blendMode, useCanvas } = context;
  return {
    camera,
    size: context,
    screen: useCanvas ? camera : { x: 0, y: 0, width: camera.width, height: camera.height },
    alpha: 1,
    blendMode,
    isApart: !useCanvas,
    enter() {
      renderNodes.finishBatch();
      context.beginDraw();
    },
    leave() {
      glWrapper.update(UNBOUND, true);
      glWrapper.updateBlendFunc(glWrapper.state, true);
      glTextureUnits.bind(null, 1, true);
      glTextureUnits.bind(null, 0, true);
    },
    heightOf: (light) => light.z,
  };
}

/**
 * A scene's lights as a Look takes them, or null if it has not enabled them.
 * @param {any} Phaser @param {any} manager @param {Target} target
 */
export function lightsOf(Phaser, manager, { camera, size, isApart, heightOf }) {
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
        [e, f, heightOf(light) * camera.zoom, light.radius * camera.zoom],
        [color.r * intensity, color.g * intensity, color.b * intensity, 0],
        [a / length, b / length, Math.min(outer, inner - 1e-4), inner],
      ].flat(),
      8 + 12 * index,
    );
  });
  return values;
}
