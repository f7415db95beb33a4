// A map that plays, with a pause and a scrubber, and what the mouse and the keys do on it.

import { post } from "./api.js";
import { clock, playButton, rewind, scrubber } from "./clock.js";
import { button, refuse } from "./controls.js";
import { byId, h, update } from "./dom.js";
import { MapReel } from "./map-reel.js";
import { events, ui } from "./store.js";
import { Viewport, arrows, outline } from "./viewport.js";

/** @import {Hit, Scene} from "./types.js" */
/** @import {Point, Rect} from "./viewport.js" */

/** @typedef {{tiles?: {tileset: number, tile: number}[], clips?: string[]}} Sought */
/**
 * What a click on the map does.
 * @typedef {object} Brush
 * @property {number} [layer] The only one that it reaches.
 * @property {(hit: Hit | null) => Sought} marks What to outline, with the mouse on that tile.
 * @property {(hit: Promise<Hit | null>, isRight: boolean) => void} use
 */

/** @typedef {(pen: CanvasRenderingContext2D) => void} Overlay Draws over the map. */

/** A press that moves further than this pans the map. */
const CLICK_PIXELS = 4;

/** @type {Scene | null} */
let scene = null;
/** @type {Brush | undefined} */
let brush;
/** @type {Overlay | undefined} */
let overlay;
let cursor = { x: 0, y: 0 };
/** @type {Point | null} The pixel of the map that the mouse or the keys are on. */
let aim = null;
/** @type {Point | null} Where a press began, while it may still be a click. */
let pressed = null;

export const mapViewport = new Viewport(byId("map"), paint);
const reel = new MapReel(byId("map-picture"), mapViewport);

/**
 * Keeps the answer to a question about the scene, which is asked again whenever it changes.
 * @template T @param {string} route @param {() => object | null} question
 */
function watch(route, question) {
  const known = { reply: /** @type {T | null} */ (null) };
  let [busy, asked] = [false, "null"];
  events.addEventListener("tick", async () => {
    const request = scene && !busy && question();
    const text = JSON.stringify(request && [scene?.key, request]);
    if (busy || text === asked) return;
    [busy, asked] = [true, text];
    known.reply =
      request && (await post(route, { scene: scene?.key, ...request }).catch(() => null));
    busy = false;
    mapViewport.redraw();
  });
  return known;
}

/** @type {{reply: {hit: Hit | null} | null}} */
const hovered = watch("/api/probe", () =>
  brush && aim ? { point: aim, layer: brush.layer } : null,
);
/** @type {{reply: {boxes: Rect[]} | null}} */
const marked = watch("/api/places", () => {
  const sought = ui.showsMarks && brush?.marks(hovered.reply?.hit ?? null);
  const view = mapViewport.visible(0.25, 256);
  return sought && view && (sought.tiles?.length || sought.clips?.length)
    ? { view, ...sought }
    : null;
});

/** @param {CanvasRenderingContext2D} pen */
function paint(pen) {
  if (!scene) return;
  overlay?.(pen);
  const [width, height] = scene.cell;
  const boxes = [hovered.reply?.hit?.box ?? []].flat();
  if (mapViewport.canvas.matches(":focus-visible"))
    boxes.push({ x: cursor.x * width, y: cursor.y * height, width, height });
  outline(pen, marked.reply?.boxes ?? [], "#ffffffc0", 1);
  for (const box of boxes) outline(pen, [box], "#f2c063");
}

/** The tile at a pixel of the map on show. @param {Point} point @returns {Promise<Hit | null>} */
async function probe(point) {
  const asked = scene;
  const request = { scene: asked?.key, point, time: Math.floor(clock.time), layer: brush?.layer };
  const { hit } = await post("/api/probe", request);
  return asked?.path === scene?.path ? hit : null;
}

/** Goes to a place where one of these is painted. @param {Sought} sought */
export async function findOnMap(sought) {
  const whole = { x: 0, y: 0, width: scene?.width, height: scene?.height };
  for (const view of [mapViewport.visible(), whole]) {
    /** @type {{boxes: Rect[]}} */
    const { boxes } = await post("/api/places", {
      scene: scene?.key,
      view: view ?? whole,
      ...sought,
    });
    if (boxes.length) return mapViewport.focus(boxes[boxes.length >> 1], 3, true);
  }
  refuse("No tile that plays it was found on this map.");
}

/** The pixel of the map under the mouse. @param {MouseEvent} event */
function pixelUnder(event) {
  const { x, y } = mapViewport.toContent(event.offsetX, event.offsetY);
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** Without a brush, a click sends the event "map-click", which holds a way to get its tile. @param {Point} point @param {boolean} isRight */
function touch(point, isRight) {
  if (scene && brush) brush.use(probe(point), isRight);
  else if (scene && !isRight)
    events.dispatchEvent(new CustomEvent("map-click", { detail: () => probe(point) }));
}

const { canvas } = mapViewport;
canvas.addEventListener("pointerdown", (event) => {
  pressed = event.altKey || event.button === 1 ? null : { x: event.x, y: event.y };
});
canvas.addEventListener("pointermove", (event) => {
  aim = event.buttons ? null : pixelUnder(event);
  if (pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_PIXELS)
    pressed = null;
  if (!pressed && event.buttons === 1 && !event.altKey)
    mapViewport.pan(event.movementX, event.movementY);
});
canvas.addEventListener("pointerup", (event) => {
  if (pressed) touch(pixelUnder(event), event.button === 2);
  pressed = aim = null; // Until it moves on, nothing covers the result.
});
canvas.addEventListener("pointerleave", () => (aim = null));
canvas.addEventListener("keydown", (event) => {
  if (!scene) return;
  const step = arrows[event.key] ?? { x: 0, y: 0 };
  cursor = { x: Math.max(0, cursor.x + step.x), y: Math.max(0, cursor.y + step.y) };
  const [x, y] = [cursor.x, cursor.y].map((at, axis) =>
    Math.floor((at + 0.5) * (scene?.cell[axis] ?? 0)),
  );
  if (event.key in arrows) mapViewport.reveal((aim = { x, y }));
  if (event.key === "Enter" || event.key === "Delete") touch({ x, y }, event.key === "Delete");
});

const restart = () => rewind(scene?.longestPass ?? 0);

events.addEventListener("tick", () => {
  reel.tick();
  byId("transport").hidden = !scene;
  if (!scene) return;
  update(byId("transport"), [
    playButton(),
    button("Restart", restart),
    ...scrubber(),
    reel.fault && h("p", { class: "warning" }, reel.fault),
  ]);
});

/** @param {Scene | null} next @param {Brush} [nextBrush] @param {Overlay} [nextOverlay] */
export function showScene(next, nextBrush, nextOverlay) {
  if (nextOverlay || overlay) mapViewport.redraw();
  [brush, overlay] = [nextBrush, nextOverlay];
  if (next === scene) return;
  const isAnother =
    next?.path !== scene?.path || next?.width !== scene?.width || next?.height !== scene?.height;
  scene = next;
  if (isAnother) mapViewport.fit(next ?? { width: 0, height: 0 });
  if (isAnother && next) restart();
  reel.show(next);
}
