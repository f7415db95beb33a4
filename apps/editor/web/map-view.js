// A map that plays the tracks which the server gave, with a pause and a scrubber.

import { button } from "./controls.js";
import { byId, h, update } from "./dom.js";
import { shownAt } from "./tiles.js";
import { Viewport, arrows } from "./viewport.js";

/** @import {Scene} from "./types.js" */
/** @import {Point} from "./viewport.js" */
/** @typedef {(figures: number[][], remove: boolean) => void} OnCell Gets what lies at a point, top first. */

const SCRUBBER_MS = 10_000;
/** @type {Record<string, GlobalCompositeOperation>} By blend mode. */
const OPERATIONS = {
  normal: "source-over",
  add: "lighter",
  multiply: "multiply",
  screen: "screen",
};

/** @type {Scene | null} */
let scene = null;
/** @type {HTMLCanvasElement[]} */
let sprites = [];
/** @type {number[]} The sprite that each track shows. */
let shown = [];
/** @type {OnCell | undefined} */
let onCell;
let cursor = { x: 0, y: 0 };
const clock = { time: 0, playing: true, last: performance.now() };
export const mapViewport = new Viewport(byId("map"), paint);

/** @param {Scene["sprites"][number]} sprite */
function toCanvas([, , width, height, base64]) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pixels = Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
  canvas
    .getContext("2d", { willReadFrequently: true })
    ?.putImageData(new ImageData(pixels, width), 0, 0);
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen */
function paint(pen) {
  if (!scene) return;
  const { canvas } = mapViewport;
  const [from, to] = [
    mapViewport.toContent(0, 0),
    mapViewport.toContent(canvas.clientWidth, canvas.clientHeight),
  ];
  // Edges are put on whole pixels, so that tiles meet at any zoom.
  const scale = mapViewport.zoom * devicePixelRatio;
  const snap = (/** @type {number} */ at) => Math.round(at * scale) / scale;
  let blendMode = "normal";
  for (const [x, y, track] of scene.figures) {
    if (shown[track] < 0) continue;
    const [dx, dy, width, height, , mode] = scene.sprites[shown[track]];
    const [left, top] = [x + dx, y + dy];
    if (left < to.x && top < to.y && left + width > from.x && top + height > from.y) {
      if (mode !== blendMode) pen.globalCompositeOperation = OPERATIONS[mode];
      blendMode = mode;
      pen.drawImage(
        sprites[shown[track]],
        snap(left),
        snap(top),
        snap(left + width) - snap(left),
        snap(top + height) - snap(top),
      );
    }
  }
  pen.globalCompositeOperation = OPERATIONS.normal;
  if (canvas.matches(":focus-visible")) {
    pen.lineWidth = 2 / mapViewport.zoom;
    pen.strokeStyle = "#f2c063";
    pen.strokeRect(
      cursor.x * scene.cell[0],
      cursor.y * scene.cell[1],
      scene.cell[0],
      scene.cell[1],
    );
  }
}

/** @param {Point} point @param {boolean} remove */
function touch(point, remove) {
  if (!scene || !onCell) return;
  const [width, height] = scene.cell;
  const distance = (/** @type {number[]} */ [x, y]) =>
    Math.abs((point.x - x) / width - 0.5) + Math.abs((point.y - y) / height - 0.5);
  const under = scene.figures.filter(
    ([x, y, , layer]) =>
      layer >= 0 && point.x >= x && point.x < x + width && point.y >= y && point.y < y + height,
  );
  // The boxes of slanted cells overlap; the nearest middle decides.
  onCell(
    under.reverse().sort((a, b) => distance(a) - distance(b)),
    remove,
  );
}

mapViewport.canvas.addEventListener("pointerdown", (event) => {
  if (event.altKey || event.button === 1) return;
  touch(mapViewport.toContent(event.offsetX, event.offsetY), event.button === 2);
});
mapViewport.canvas.addEventListener("pointermove", (event) => {
  if (!onCell && event.buttons === 1 && !event.altKey)
    mapViewport.pan(event.movementX, event.movementY);
});
mapViewport.canvas.addEventListener("keydown", (event) => {
  if (!scene) return;
  const step = arrows[event.key] ?? { x: 0, y: 0 };
  cursor = { x: Math.max(0, cursor.x + step.x), y: Math.max(0, cursor.y + step.y) };
  const middle = { x: (cursor.x + 0.5) * scene.cell[0], y: (cursor.y + 0.5) * scene.cell[1] };
  if (event.key in arrows) mapViewport.reveal(middle);
  if (event.key === "Enter" || event.key === "Delete") touch(middle, event.key === "Delete");
});

function showTransport() {
  const oninput = (/** @type {Event} */ event) => {
    Object.assign(clock, {
      playing: false,
      time: /** @type {HTMLInputElement} */ (event.target).valueAsNumber,
    });
  };
  const value = Math.floor(clock.time % SCRUBBER_MS);
  update(byId("transport"), [
    button(clock.playing ? "Pause" : "Play", () => (clock.playing = !clock.playing)),
    button("Restart", () => (clock.time = 0)),
    h("input", {
      type: "range",
      class: "grow",
      max: SCRUBBER_MS - 1,
      "aria-label": "Time",
      value,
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
  clock.last = now;
  requestAnimationFrame(playMap);
}

/** @param {Scene | null} next @param {OnCell} [handler] */
export function showScene(next, handler) {
  onCell = handler;
  if (next === scene) return;
  if (next?.width !== scene?.width || next?.height !== scene?.height) {
    mapViewport.fit(next ?? { width: 0, height: 0 });
    clock.time = 0;
  }
  scene = next;
  sprites = next?.sprites.map(toCanvas) ?? [];
  advance();
  mapViewport.redraw();
}
