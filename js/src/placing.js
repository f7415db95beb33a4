// From an engine's matrix to a view of the map.

/** @import { Point, Rect, Size } from "./types.js" */
/** @import { Matrix } from "./webgl.js" */

/** What applies `inner`, and then `outer`. @param {Matrix} outer @param {Matrix} inner @returns {Matrix} */
export function after(outer, inner) {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

/** What undoes a matrix. @param {Matrix} matrix @returns {Matrix} */
export function inverse([a, b, c, d, e, f]) {
  const area = a * d - b * c;
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((each) => each / area);
}

/** Where a matrix takes a point. @param {Matrix} matrix @param {number} x @param {number} y @returns {Point} */
export const pointUnder = (matrix, x, y) => ({
  x: matrix[0] * x + matrix[2] * y + matrix[4],
  y: matrix[1] * x + matrix[3] * y + matrix[5],
});

/** The upright rectangle around what a matrix makes of one. @param {Matrix} matrix @param {Rect} rect @returns {Rect} */
export function boundsUnder(matrix, { x, y, width, height }) {
  const middle = pointUnder(matrix, x + width / 2, y + height / 2);
  const across = Math.abs(matrix[0] * width) + Math.abs(matrix[2] * height);
  const down = Math.abs(matrix[1] * width) + Math.abs(matrix[3] * height);
  return { x: middle.x - across / 2, y: middle.y - down / 2, width: across, height: down };
}

/**
 * The view that covers a screen, and the matrix from its pixels to the target's. Null if the map is
 * too small to see.
 * @param {Matrix} toTarget From the map's pixels.
 * @param {Rect} screen In the target.
 * @returns {{position: Point, zoom: number, size: Size, matrix: Matrix} | null}
 */
export function placeView(toTarget, screen) {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = toTarget; // In each frame, an iterator costs.
  if (!(Math.abs(a * d - b * c) >= 2 ** -20) || screen.width < 1 || screen.height < 1) return null;
  if (a === d && a > 0 && a <= 1024 && b === 0 && c === 0) {
    const zoom = Number.isInteger(a * 1024) ? a : Number(a.toPrecision(7)); // It has been through 32 bits.
    // To the nearest pixel of the screen, where the engine puts its own objects.
    const position = { x: Math.round(screen.x - e) / zoom, y: Math.round(screen.y - f) / zoom };
    const size = { width: Math.ceil(screen.width), height: Math.ceil(screen.height) };
    return { position, zoom, size, matrix: [1, 0, 0, 1, screen.x, screen.y] };
  }

  // Turned, mirrored or stretched: an upright view is drawn, and then transformed. It has the
  // screen's middle for its own, since parallax goes by that.
  const scale = Math.max(Math.hypot(a, b), Math.hypot(c, d));
  const zoom = Math.min(1, 2 ** Math.ceil(Math.log2(scale)));
  const seen = boundsUnder(inverse(toTarget), screen);
  const [[x, width], [y, height]] = [
    [seen.x, seen.width],
    [seen.y, seen.height],
  ].map(([start, side]) => {
    const half = Math.ceil((side / 2) * zoom) + 1;
    return [(Math.floor((start + side / 2) * zoom + 0.25) - half) / zoom, 2 * half];
  });
  const matrix = after(toTarget, [1 / zoom, 0, 0, 1 / zoom, x, y]);
  return { position: { x, y }, zoom, size: { width, height }, matrix };
}
