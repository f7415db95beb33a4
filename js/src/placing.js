// From an engine's matrix to a view of the map.

/** @import { Point, Rect, Size } from "./types.js" */
/** @import { Matrix } from "./webgl.js" */

/** What applies `inner`, and then `outer`. @param {Matrix} outer @param {Matrix} inner @returns {Matrix} */
export function after([a, b, c, d, e, f], inner) {
  const turn = (/** @type {number} */ x, /** @type {number} */ y) => [a * x + c * y, b * x + d * y];
  const [x, y] = turn(inner[4], inner[5]);
  return [...turn(inner[0], inner[1]), ...turn(inner[2], inner[3]), x + e, y + f];
}

/**
 * The view that covers a screen, and the matrix from its pixels to the target's. Null if the map is
 * too small to see.
 * @param {Matrix} toTarget From the map's pixels.
 * @param {Rect} screen In the target.
 * @param {Size} whole The map's size.
 * @returns {{size: Size, camera: {position: Point, zoom: number}, matrix: Matrix} | null}
 */
export function placeView(toTarget, screen, whole) {
  const [a, b, c, d, e, f] = toTarget;
  const area = a * d - b * c;
  if (!(Math.abs(area) >= 2 ** -20) || screen.width < 1 || screen.height < 1) return null;
  if (a === d && a > 0 && a <= 1024 && b === 0 && c === 0) {
    const zoom = Number(a.toPrecision(7)); // It has been through 32 bits.
    // To the nearest pixel of the screen, where the engine puts its own objects.
    const position = { x: Math.round(screen.x - e) / zoom, y: Math.round(screen.y - f) / zoom };
    const size = { width: Math.ceil(screen.width), height: Math.ceil(screen.height) };
    return { size, camera: { position, zoom }, matrix: [1, 0, 0, 1, screen.x, screen.y] };
  }

  // Turned, mirrored or stretched: the map is drawn at its own size, and then transformed.
  const corners = [0, 1, 2, 3].map((corner) => {
    const x = screen.x + (corner % 2) * screen.width - e;
    const y = screen.y + (corner >> 1) * screen.height - f;
    return [(d * x - c * y) / area, (a * y - b * x) / area];
  });
  const [[x, width], [y, height]] = [whole.width, whole.height].map((side, axis) => {
    const places = corners.map((corner) => corner[axis]);
    const first = Math.max(0, Math.floor(Math.min(...places)));
    return [first, Math.min(side, Math.ceil(Math.max(...places))) - first];
  });
  if (width < 1 || height < 1) return null;
  const camera = { position: { x, y }, zoom: 1 };
  return { size: { width, height }, camera, matrix: after(toTarget, [1, 0, 0, 1, x, y]) };
}
