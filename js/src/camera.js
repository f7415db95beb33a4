import { compute, pointIn, rectIn } from "./native.js";

/** @import { Point, Rect, Size } from "./types.js" */

/** A screen's view of the whole picture. */
export class Camera {
  /**
   * @param {Size} size Of the screen. A canvas will do, and is then followed when it is resized.
   * @param {number} zoom
   * @param {Point} position The view's top left, in pixels of the whole picture.
   */
  constructor(size, zoom = 1, position = { x: 0, y: 0 }) {
    this.size = size;
    this.zoom = zoom;
    this.position = position;
  }

  /** @returns {Point} */
  get center() {
    return pointIn(this.#ask("camera.center"));
  }

  /** The rectangle of the picture that is in view. @returns {Rect} */
  get visible() {
    return rectIn(this.#ask("camera.visible"));
  }

  /** @param {Point} point */
  centerOn(point) {
    this.position = pointIn(this.#ask("camera.centerOn", point.x, point.y));
  }

  /**
   * Shows nothing outside a rectangle, or a size such as `map.size`. A smaller one is centred.
   * @param {Size & Partial<Point>} area
   */
  keepInside({ x = 0, y = 0, width, height }) {
    this.position = pointIn(this.#ask("camera.keepInside", x, y, width, height));
  }

  /** Moves by exactly so many screen pixels. @param {Point} pixels */
  scroll(pixels) {
    this.position = pointIn(this.#ask("camera.scroll", pixels.x, pixels.y));
  }

  /** @param {Point} onScreen @returns {Point} */
  toWorld(onScreen) {
    return pointIn(this.#ask("camera.toWorld", onScreen.x, onScreen.y));
  }

  /** @param {Point} inWorld @returns {Point} */
  toScreen(inWorld) {
    return pointIn(this.#ask("camera.toScreen", inWorld.x, inWorld.y));
  }

  /** The pixel of the picture that a pixel of the screen shows. @param {Point} onScreen @returns {Point} */
  pixelAt(onScreen) {
    return pointIn(this.#ask("camera.pixelAt", Math.floor(onScreen.x), Math.floor(onScreen.y)));
  }

  /** @param {string} name @param {number} [x] @param {number} [y] @param {number} [width] @param {number} [height] */
  #ask(name, x, y, width, height) {
    const { size, zoom, position } = this;
    return compute(name, [
      size.width,
      size.height,
      zoom,
      position.x,
      position.y,
      x,
      y,
      width,
      height,
    ]);
  }
}
