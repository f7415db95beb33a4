import { call, compute, labels, pointIn, pointOf, rectIn } from "./native.js";

/** @import { Point, Rect } from "./types.js" */
/**
 * @typedef {"rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" | "tile"} ShapeKind
 */

/** The number that the C++ has for each kind. @type {Map<string, number>} */
const kinds = new Map();

/** An outline in pixels. A curve is cut into short straight pieces. */
export class Shape {
  /** @param {ShapeKind} kind @param {readonly Point[]} outline */
  constructor(kind, outline) {
    /** @readonly */
    this.kind = kind;
    /** @readonly */
    this.outline = outline.map(pointOf);
  }

  /** The smallest upright rectangle around it. @returns {Rect} */
  get bounds() {
    return rectIn(compute("shape.bounds", numbersOf(this)));
  }

  /** To share only an edge is not to touch. @param {Rect} rect @returns {boolean} */
  touches(rect) {
    const values = numbersOf(this);
    values.push(rect.x, rect.y, rect.width, rect.height);
    return compute("shape.touches", values)[0] > 0;
  }

  /** @param {Point} point @returns {boolean} */
  contains(point) {
    const values = numbersOf(this);
    values.push(point.x, point.y);
    return compute("shape.contains", values)[0] > 0;
  }

  /**
   * @param {Point} origin Where (0, 0) lands.
   * @param {Point} across What one step right becomes.
   * @param {Point} down What one step down becomes.
   */
  transformed(origin, across = { x: 1, y: 0 }, down = { x: 0, y: 1 }) {
    const values = numbersOf(this);
    values.push(origin.x, origin.y, across.x, across.y, down.x, down.y);
    return new Shape(this.kind, pointsIn(compute("shape.transformed", values), 0));
  }
}

/** As shape_in() of js/native/values.cpp reads it. @param {Shape} shape */
function numbersOf({ kind, outline }) {
  if (!kinds.has(kind)) kinds.set(kind, call("shape.kind", { kind }));
  const values = [kinds.get(kind), outline.length];
  for (const corner of outline) values.push(corner.x, corner.y);
  return values;
}

/** From a count, and then so many points. Each is frozen. @internal @param {Float64Array} results @param {number} at */
export function pointsIn(results, at) {
  const points = [];
  for (let index = 0; index < results[at]; index++) {
    points.push(Object.freeze(pointIn(results, at + 1 + 2 * index)));
  }
  return Object.freeze(points);
}

/** A frozen one, from the label of its kind and then its points. @internal @param {Float64Array} results @param {number} at */
export function shapeIn(results, at) {
  const shape = new Shape(/** @type {ShapeKind} */ (labels[results[at]].name), []);
  /** @type {any} */ (shape).outline = pointsIn(results, at + 1);
  return Object.freeze(shape);
}

/** A row of the C++'s, with a Shape in place of its plain one. @internal @param {any} row */
export const withShape = (row) => ({ ...row, shape: new Shape(row.shape.kind, row.shape.outline) });
