// A canvas that pans and zooms, with crisp pixels.

import { button } from "./controls.js";

/** @typedef {{x: number, y: number}} Point */

export class Viewport {
  /** @param {HTMLElement} element @param {(pen: CanvasRenderingContext2D) => void} paint Draws in the content's pixels. */
  constructor(element, paint) {
    this.canvas = /** @type {HTMLCanvasElement} */ (element);
    this.paint = paint;
    this.content = { width: 0, height: 0 };
    this.zoom = 1;
    this.left = 0;
    this.top = 0;
    this.fitted = true;
    this.queued = false;
    new ResizeObserver(() => (this.fitted ? this.fit() : this.redraw())).observe(element);
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1 : -1, { x: event.offsetX, y: event.offsetY });
    });
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("pointermove", (event) => {
      if (event.buttons === 4 || (event.buttons === 1 && event.altKey))
        this.pan(event.movementX, event.movementY);
    });
    element.addEventListener("keydown", (event) => {
      if (["+", "=", "-"].includes(event.key)) this.zoomBy(event.key === "-" ? -1 : 1);
    });
  }

  /** @param {{width: number, height: number}} content */
  fit(content = this.content) {
    const { clientWidth, clientHeight } = this.canvas;
    const most = Math.min((clientWidth - 16) / content.width, (clientHeight - 16) / content.height);
    this.content = content;
    this.zoom = most >= 1 ? Math.min(8, Math.floor(most)) : Math.max(most, 1 / 32);
    this.left = Math.round((clientWidth - content.width * this.zoom) / 2);
    this.top = Math.round((clientHeight - content.height * this.zoom) / 2);
    this.fitted = true;
    this.redraw();
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.left = Math.round(this.left + x);
    this.top = Math.round(this.top + y);
    this.fitted = false;
    this.redraw();
  }

  /** Whole steps from 1 up, so that every pixel is the same size. @param {number} step @param {Point} [about] */
  zoomBy(step, about = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const small = Math.min(1, Math.max(1 / 32, this.zoom * 2 ** step));
    const zoom = this.zoom >= 1 && this.zoom + step >= 1 ? Math.min(24, this.zoom + step) : small;
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.pan((this.left - about.x) * growth, (this.top - about.y) * growth);
  }

  /** Pans just enough to show a point of the content. @param {Point} point */
  reveal(point) {
    const shift = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.max(24, Math.min(size - 24, at)) - at;
    this.pan(
      shift(this.left + point.x * this.zoom, this.canvas.clientWidth),
      shift(this.top + point.y * this.zoom, this.canvas.clientHeight),
    );
  }

  /** The content's pixel under a point of the canvas. @param {number} x @param {number} y */
  toContent(x, y) {
    return { x: (x - this.left) / this.zoom, y: (y - this.top) / this.zoom };
  }

  redraw() {
    this.canvas.dataset.view = `${this.left},${this.top},${this.zoom}`;
    if (this.queued) return;
    this.queued = true;
    requestAnimationFrame(() => {
      this.queued = false;
      const ratio = devicePixelRatio;
      const { canvas } = this;
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.floor(side * ratio),
      );
      if (width !== canvas.width || height !== canvas.height)
        Object.assign(canvas, { width, height });
      const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      pen.clearRect(0, 0, width, height);
      pen.save();
      pen.setTransform(
        this.zoom * ratio,
        0,
        0,
        this.zoom * ratio,
        this.left * ratio,
        this.top * ratio,
      );
      pen.imageSmoothingEnabled = false;
      pen.save();
      this.paint(pen);
      pen.restore();
      // The backdrop goes underneath afterwards, so that nothing is blended with it.
      pen.globalCompositeOperation = "destination-over";
      pen.fillStyle = "#2b313d";
      pen.fillRect(0, 0, this.content.width, this.content.height);
      pen.restore();
    });
  }

  buttons() {
    const title = "The wheel zooms. The middle button, or Alt and the left, pans.";
    return [
      button("−", () => this.zoomBy(-1), { "aria-label": "Zoom out", title, "data-repeats": true }),
      button("+", () => this.zoomBy(1), { "aria-label": "Zoom in", title, "data-repeats": true }),
      button("Fit", () => this.fit(), { title }),
    ];
  }
}

/** @type {Record<string, Point>} */
export const arrows = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
