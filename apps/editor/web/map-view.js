// A map that plays the tracks which the server gave, with a pause and a scrubber.

import { button } from "./controls.js";
import { byId, h, update } from "./dom.js";
import { MapPicture } from "./map-picture.js";
import { shownAt } from "./tiles.js";
import { Viewport, arrows } from "./viewport.js";

/** @import {Scene} from "./types.js" */
/** @import {Point} from "./viewport.js" */

/**
 * What a click on the map does.
 * @typedef {object} Brush
 * @property {(figure: number[]) => boolean} accepts
 * @property {boolean} takesEveryCell Of the tile.
 * @property {(figure: number[], remove: boolean) => void} use
 */

/** @typedef {(pen: CanvasRenderingContext2D) => void} Overlay Draws over the map. */

const LEAST_SCRUBBER_MS = 10_000;

/** @type {Scene | null} */
let scene = null;
/** @type {MapPicture | null} */
let picture = null;
/** @type {number[]} The sprite that each track shows. */
let shown = [];
/** @type {Brush | undefined} */
let brush;
/** @type {Overlay | undefined} */
let overlay;
let cursor = { x: 0, y: 0 };
/** @type {Point | null} Where the mouse is on the canvas. */
let pointer = null;
/** `reach` is the scrubber's end, which moves on as the time does. */
const clock = { time: 0, reach: LEAST_SCRUBBER_MS, playing: true, last: performance.now() };
export const mapViewport = new Viewport(byId("map"), paint);

/** @param {CanvasRenderingContext2D} pen */
function paint(pen) {
  if (!scene) return;
  const { canvas } = mapViewport;
  const from = mapViewport.toContent(0, 0);
  const to = mapViewport.toContent(canvas.clientWidth, canvas.clientHeight);
  picture?.paint(pen, shown, { left: from.x, top: from.y, right: to.x, bottom: to.y });
  overlay?.(pen);
  pen.lineWidth = 2 / mapViewport.zoom;
  pen.strokeStyle = "#f2c063";
  const [width, height] = scene.cell;
  const byKeys = canvas.matches(":focus-visible");
  if (byKeys) pen.strokeRect(cursor.x * width, cursor.y * height, width, height);
  const aim = pointer ? mapViewport.toContent(pointer.x, pointer.y) : byKeys && cursorMiddle(scene);
  if (aim) outline(pen, scene, aim);
}

/** @param {Scene} map */
const cursorMiddle = ({ cell }) => ({
  x: (cursor.x + 0.5) * cell[0],
  y: (cursor.y + 0.5) * cell[1],
});

/** Around what a figure shows now. @param {Scene} map @param {number[]} figure */
function boxOf(map, [x, y, track]) {
  const [dx, dy, width, height] = map.sprites[shown[track]] ?? [0, 0, map.cell[0], map.cell[1]];
  return { x: x + dx, y: y + dy, width, height };
}

/** The topmost tile that is seen at a point; where none is, the topmost in that cell. @param {Scene} map @param {Point} point */
function figureAt(map, point) {
  const seen = map.figures.findLast((figure) => {
    const box = boxOf(map, figure);
    const [x, y] = [Math.floor(point.x - box.x), Math.floor(point.y - box.y)];
    if (x < 0 || y < 0 || x >= box.width || y >= box.height || !brush?.accepts(figure))
      return false;
    return picture?.sprites[shown[figure[2]]]?.pixels[4 * (y * box.width + x) + 3];
  });
  if (seen) return seen;
  const [width, height] = map.cell;
  const offsets = (/** @type {number[]} */ [x, y]) =>
    [(point.x - x) / width, (point.y - y) / height].map((share) => Math.abs(share - 0.5));
  const distance = (/** @type {number[]} */ figure) => offsets(figure).reduce((a, b) => a + b);
  // The boxes of slanted cells overlap; the nearest middle decides.
  return map.figures
    .filter((figure) => Math.max(...offsets(figure)) <= 0.5 && brush?.accepts(figure))
    .reverse()
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}

/** What a click at the point would reach. @param {CanvasRenderingContext2D} pen @param {Scene} map @param {Point} point */
function outline(pen, map, point) {
  const hit = brush && figureAt(map, point);
  if (!hit) return;
  const alike = brush?.takesEveryCell
    ? map.figures.filter((figure) => figure[6] === hit[6] && figure[7] === hit[7])
    : [];
  pen.fillStyle = "#f2c06340";
  for (const { x, y, width, height } of alike.map((figure) => boxOf(map, figure)))
    pen.fillRect(x, y, width, height);
  const { x, y, width, height } = boxOf(map, hit);
  pen.strokeRect(x, y, width, height);
}

/** @param {Point} point @param {boolean} remove */
function touch(point, remove) {
  const figure = scene && brush && figureAt(scene, point);
  if (!figure) return;
  pointer = null; // Until it moves on, nothing covers the result.
  brush?.use(figure, remove);
}

mapViewport.canvas.addEventListener("pointerdown", (event) => {
  if (event.altKey || event.button === 1) return;
  touch(mapViewport.toContent(event.offsetX, event.offsetY), event.button === 2);
});
mapViewport.canvas.addEventListener("pointermove", (event) => {
  if (brush) {
    pointer = { x: event.offsetX, y: event.offsetY };
    mapViewport.redraw();
  } else if (event.buttons === 1 && !event.altKey) {
    mapViewport.pan(event.movementX, event.movementY);
  }
});
mapViewport.canvas.addEventListener("pointerleave", () => {
  pointer = null;
  mapViewport.redraw();
});
mapViewport.canvas.addEventListener("keydown", (event) => {
  if (!scene) return;
  const step = arrows[event.key] ?? { x: 0, y: 0 };
  cursor = { x: Math.max(0, cursor.x + step.x), y: Math.max(0, cursor.y + step.y) };
  const middle = cursorMiddle(scene);
  if (event.key in arrows) {
    pointer = null;
    mapViewport.reveal(middle);
  }
  if (event.key === "Enter" || event.key === "Delete") touch(middle, event.key === "Delete");
});

/** The scrubber then covers one pass of the longest track. */
function restart() {
  const lengths = (scene?.tracks ?? []).map((track) =>
    track.reduce((sum, step) => sum + step[1], 0),
  );
  clock.time = 0;
  clock.reach = Math.ceil(lengths.reduce((a, b) => Math.max(a, b), LEAST_SCRUBBER_MS));
}

function showTransport() {
  const oninput = (/** @type {Event} */ event) => {
    Object.assign(clock, {
      playing: false,
      time: /** @type {HTMLInputElement} */ (event.target).valueAsNumber,
    });
  };
  while (clock.time > clock.reach) clock.reach *= 2;
  update(byId("transport"), [
    button(clock.playing ? "Pause" : "Play", () => (clock.playing = !clock.playing), {
      "data-repeats": true,
    }),
    button("Restart", restart),
    h("input", {
      type: "range",
      class: "grow",
      max: clock.reach,
      "aria-label": "Time",
      value: Math.floor(clock.time),
      oninput,
    }),
    h("span", { class: "quiet" }, `${(clock.time / 1000).toFixed(2)} s`),
  ]);
}

function advance() {
  const next = (scene?.tracks ?? []).map((track) =>
    shownAt(/** @type {[number, number][]} */ (track), Math.floor(clock.time)),
  );
  if (next.some((sprite, track) => sprite !== shown[track])) mapViewport.redraw();
  shown = next;
}

export function playMap() {
  const now = performance.now();
  if (scene) {
    clock.time += clock.playing ? now - clock.last : 0;
    advance();
    showTransport();
  }
  byId("transport").hidden = !scene;
  clock.last = now;
  requestAnimationFrame(playMap);
}

/** @param {Scene | null} next @param {Brush} [nextBrush] @param {Overlay} [nextOverlay] */
export function showScene(next, nextBrush, nextOverlay) {
  [brush, overlay] = [nextBrush, nextOverlay];
  mapViewport.redraw();
  if (next === scene) return;
  const isAnother =
    next?.path !== scene?.path || next?.width !== scene?.width || next?.height !== scene?.height;
  scene = next;
  if (isAnother) {
    mapViewport.fit(next ?? { width: 0, height: 0 });
    restart();
  }
  picture = next && new MapPicture(next);
  advance();
}
