import { call, pointOf, rectOf } from "./native.js";

/** @import { Point, Rect } from "./types.js" */
/**
 * @typedef {"rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" | "tile"} ShapeKind
 */

/** An outline in pixels. A curve is cut into short straight pieces. */
export class Shape {
  /** @param {ShapeKind} kind @param {Point[]} outline */
  constructor(kind, outline) {
    /** @readonly */
    this.kind = kind;
    /** @readonly */
    this.outline = outline.map(pointOf);
  }

  /** The smallest upright rectangle around it. @returns {Rect} */
  get bounds() {
    return call("shape.bounds", { shape: this });
  }

  /** To share only an edge is not to touch. @param {Rect} rect @returns {boolean} */
  touches(rect) {
    return call("shape.touches", { shape: this, ...rectOf(rect) });
  }

  /** @param {Point} point @returns {boolean} */
  contains(point) {
    return call("shape.contains", { shape: this, ...pointOf(point) });
  }

  /**
   * @param {Point} origin Where (0, 0) lands.
   * @param {Point} across What one step right becomes.
   * @param {Point} down What one step down becomes.
   */
  transformed(origin, across = { x: 1, y: 0 }, down = { x: 0, y: 1 }) {
    const moves = { origin: pointOf(origin), across: pointOf(across), down: pointOf(down) };
    return new Shape(this.kind, call("shape.transformed", { shape: this, ...moves }).outline);
  }
}

/** A row of the C++'s, with a Shape in place of its plain one. @internal @param {any} row */
export const withShape = (row) => ({ ...row, shape: new Shape(row.shape.kind, row.shape.outline) });
