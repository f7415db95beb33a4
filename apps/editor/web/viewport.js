// A canvas that pans and zooms, with crisp pixels.

import { button } from "./controls.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Rect */
/** @typedef {{width: number, height: number, largestView?: number}} Content No more than the area `largestView` is shown at once. */

const LEAST_ZOOM = 1 / 32;
/** What is brought into view keeps this far from the edge, in pixels of the screen. */
const CLEARANCE = 24;

export class Viewport {
  /** @param {HTMLElement} element @param {(pen: CanvasRenderingContext2D) => void} paint Draws in the content's pixels. */
  constructor(element, paint) {
    this.canvas = /** @type {HTMLCanvasElement} */ (element);
    this.paint = paint;
    /** @type {Content} */
    this.content = { width: 0, height: 0 };
    this.zoom = 1;
    this.left = 0;
    this.top = 0;
    this.fitted = true;
    /** Content that would fit only at a smaller zoom starts at its top left. */
    this.leastFit = 0;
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

  leastZoom() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, height, largestView = Infinity } = this.content;
    const needed = Math.sqrt((clientWidth * clientHeight) / largestView);
    return Math.max(
      LEAST_ZOOM,
      width * height <= largestView ? 0 : needed > 1 ? Math.ceil(needed) : needed,
    );
  }

  /** @param {Content} content */
  fit(content = this.content, leastFit = this.leastFit) {
    const { clientWidth, clientHeight } = this.canvas;
    const most = Math.min((clientWidth - 16) / content.width, (clientHeight - 16) / content.height);
    [this.content, this.leastFit] = [content, leastFit];
    this.zoom = Math.max(
      leastFit,
      this.leastZoom(),
      most >= 1 ? Math.min(8, Math.floor(most)) : most,
    );
    this.left = Math.round((clientWidth - content.width * this.zoom) / 2);
    this.top = Math.round((clientHeight - content.height * this.zoom) / 2);
    if (leastFit > most) [this.left, this.top] = [this.left, this.top].map((at) => Math.max(8, at));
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
    const small = Math.min(1, this.zoom * 2 ** step);
    const next = this.zoom >= 1 && this.zoom + step >= 1 ? Math.min(24, this.zoom + step) : small;
    const zoom = Math.max(this.leastZoom(), next);
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.pan((this.left - about.x) * growth, (this.top - about.y) * growth);
  }

  /** Pans just enough to show a point of the content. @param {Point} point */
  reveal(point) {
    const shift = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.max(CLEARANCE, Math.min(size - CLEARANCE, at)) - at;
    this.pan(
      shift(this.left + point.x * this.zoom, this.canvas.clientWidth),
      shift(this.top + point.y * this.zoom, this.canvas.clientHeight),
    );
  }

  /** Centres a part of the content at `leastZoom` or more, unless it is in view so. @param {Rect} part @param {number} leastZoom */
  focus({ x, y, width, height }, leastZoom, always = false) {
    const { clientWidth, clientHeight } = this.canvas;
    const fitting = Math.floor(Math.min(clientWidth / width, clientHeight / height));
    const zoom = Math.max(this.zoom, Math.min(leastZoom, fitting));
    const [from, to] = [this.toContent(0, 0), this.toContent(clientWidth, clientHeight)];
    const isInView = from.x <= x && from.y <= y && x + width <= to.x && y + height <= to.y;
    if (isInView && zoom === this.zoom && !always) return;
    this.zoom = zoom;
    /** Content that is larger than the canvas keeps it filled. @param {number} room @param {number} middle @param {number} side */
    const start = (room, middle, side) =>
      side * zoom <= room
        ? (room - side * zoom) / 2
        : Math.min(CLEARANCE, Math.max(room - CLEARANCE - side * zoom, room / 2 - middle * zoom));
    this.pan(
      start(clientWidth, x + width / 2, this.content.width) - this.left,
      start(clientHeight, y + height / 2, this.content.height) - this.top,
    );
  }

  /**
   * The content's pixels that are in view; null if none is.
   * @param {number} margin A share of the canvas to add on each side.
   * @param {number} grain Its edges are moved out to multiples of this. @returns {Rect | null}
   */
  visible(margin = 0, grain = 1) {
    const { clientWidth, clientHeight } = this.canvas;
    const from = this.toContent(-margin * clientWidth, -margin * clientHeight);
    const to = this.toContent((1 + margin) * clientWidth, (1 + margin) * clientHeight);
    const [x, y] = [from.x, from.y].map((at) => Math.max(0, Math.floor(at / grain) * grain));
    const width = Math.min(this.content.width, Math.ceil(to.x / grain) * grain) - x;
    const height = Math.min(this.content.height, Math.ceil(to.y / grain) * grain) - y;
    return clientWidth && width > 0 && height > 0 ? { x, y, width, height } : null;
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
      pen.fillStyle = "#14171d";
      pen.fillRect(0, 0, width, height);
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
      // What lies under the canvas shows through: a chequerboard, or the map's picture.
      pen.clearRect(0, 0, this.content.width, this.content.height);
      this.paint(pen);
      pen.restore();
    });
  }

  buttons() {
    const title = "The wheel zooms. The middle button, or Alt and the left, pans.";
    return [
      button("−", () => this.zoomBy(-1), { "aria-label": "Zoom out", title, "data-repeats": true }),
      button("+", () => this.zoomBy(1), { "aria-label": "Zoom in", title, "data-repeats": true }),
      button("Fit", () => this.fit(this.content, 0), { title }),
    ];
  }
}

/**
 * Draws around rectangles, and leaves out each edge that two of them share.
 * @param {CanvasRenderingContext2D} pen @param {Rect[]} boxes @param {string} color @param {number} thickness On the screen.
 */
export function outline(pen, boxes, color, thickness = 2) {
  const edges = new Map();
  for (const { x, y, width, height } of new Map(
    boxes.map((box) => [JSON.stringify(box), box]),
  ).values()) {
    for (const edge of [
      [x, y, width, 0],
      [x, y + height, width, 0],
      [x, y, 0, height],
      [x + width, y, 0, height],
    ])
      if (!edges.delete(edge.join())) edges.set(edge.join(), edge);
  }
  const line = (thickness * devicePixelRatio) / pen.getTransform().a;
  pen.fillStyle = color;
  for (const [x, y, width, height] of edges.values())
    pen.fillRect(x - line / 2, y - line / 2, width + line, height + line);
}

/** @type {Record<string, Point>} */
export const arrows = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
