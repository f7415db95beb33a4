import { call, pixelOf, pointOf, rectOf, sizeOf } from "./native.js";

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
    return this.#ask("center");
  }

  /** The rectangle of the picture that is in view. @returns {Rect} */
  get visible() {
    return this.#ask("visible");
  }

  /** @param {Point} point */
  centerOn(point) {
    this.position = this.#ask("centerOn", pointOf(point));
  }

  /**
   * Shows nothing outside a rectangle, or a size such as `map.size`. A smaller one is centred.
   * @param {Size & Partial<Point>} area
   */
  keepInside({ x = 0, y = 0, width, height }) {
    this.position = this.#ask("keepInside", rectOf({ x, y, width, height }));
  }

  /** Moves by exactly so many screen pixels. @param {Point} pixels */
  scroll(pixels) {
    this.position = this.#ask("scroll", pointOf(pixels));
  }

  /** @param {Point} onScreen @returns {Point} */
  toWorld(onScreen) {
    return this.#ask("toWorld", pointOf(onScreen));
  }

  /** @param {Point} inWorld @returns {Point} */
  toScreen(inWorld) {
    return this.#ask("toScreen", pointOf(inWorld));
  }

  /** The pixel of the picture that a pixel of the screen shows. @param {Point} onScreen @returns {Point} */
  pixelAt(onScreen) {
    return this.#ask("pixelAt", pixelOf(onScreen));
  }

  /** @param {string} name @param {object} [values] */
  #ask(name, values) {
    const camera = { size: sizeOf(this.size), zoom: this.zoom, position: pointOf(this.position) };
    return call(`camera.${name}`, { ...values, camera });
  }
}
