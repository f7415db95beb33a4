// The sheet with its grid, on which tiles are picked by mouse or keyboard.

import { fileUrl } from "./api.js";
import { button } from "./controls.js";
import { byId, h } from "./dom.js";
import { show, ui } from "./store.js";
import { tileCorner } from "./tiles.js";
import { Viewport, arrows } from "./viewport.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {Pick, Sheet} from "./types.js" */
/** @import {Point} from "./viewport.js" */

/** @type {Sheet | undefined} */
let sheet;
/** @type {{used: number[], animated: number[]}} */
let badges = { used: [], animated: [] };
/** The rectangle being selected, in columns and rows. */
let [anchor, cursor] = [
  { x: 0, y: 0 },
  { x: 0, y: 0 },
];
let sweeping = false;
/** What the page last gave to be shown. Most edits leave it alone. */
let lastLook = "";

const image = new Image();
const view = new Viewport(byId("sheet"), paint);
image.addEventListener("load", () => view.redraw());

/** @param {Sheet} grid */
function selectedTiles(grid) {
  const tiles = [];
  for (let y = Math.min(anchor.y, cursor.y); y <= Math.max(anchor.y, cursor.y); y += 1) {
    for (let x = Math.min(anchor.x, cursor.x); x <= Math.max(anchor.x, cursor.x); x += 1) {
      tiles.push(y * grid.columns + x);
    }
  }
  return tiles;
}

/** Thin rectangles draw far faster than one stroked path. @param {CanvasRenderingContext2D} pen @param {Sheet} grid */
function paintGrid(pen, { columns, rows, tileWidth, tileHeight, margin, spacing }) {
  /** @param {number} count @param {number} side */
  const edges = (count, side) => {
    const starts = Array.from({ length: count }, (_, at) => margin + at * (side + spacing));
    return [...new Set(starts.flatMap((start) => [start, start + side]))];
  };
  const [xs, ys] = [edges(columns, tileWidth), edges(rows, tileHeight)];
  const [width, height] = [xs, ys].map((list) => list[list.length - 1] - margin);
  const thin = 1 / view.zoom;
  const snap = (/** @type {number} */ at) => Math.round(at / thin) * thin;
  pen.fillStyle = "#ffffff28";
  for (const x of xs) pen.fillRect(snap(x), margin, thin, height);
  for (const y of ys) pen.fillRect(margin, snap(y), width, thin);
}

/** @param {CanvasRenderingContext2D} pen */
function paint(pen) {
  const grid = sheet;
  if (!grid) return;
  if (image.complete && image.naturalWidth) pen.drawImage(image, 0, 0);
  if (grid.tileWidth * view.zoom >= 6) paintGrid(pen, grid);
  const dot = Math.min(6 / view.zoom, grid.tileWidth / 3);
  for (const [tiles, color, shift] of /** @type {const} */ ([
    [badges.used, "#8df29a", 0],
    [badges.animated, "#f58af0", grid.tileWidth - dot],
  ])) {
    pen.fillStyle = color;
    for (const { x, y } of tiles.map((tile) => tileCorner(grid, tile)))
      pen.fillRect(x + shift, y, dot, dot);
  }
  const pointed = sweeping || view.canvas.matches(":focus-visible") ? selectedTiles(grid) : [];
  for (const [tiles, color] of /** @type {const} */ ([
    [ui.pick?.marked() ?? ui.selection, "#5cc8e8"],
    [pointed, "#f2c063"],
  ])) {
    pen.beginPath();
    for (const { x, y } of tiles.map((tile) => tileCorner(grid, tile)))
      pen.rect(x, y, grid.tileWidth, grid.tileHeight);
    pen.lineWidth = 2 / view.zoom;
    pen.strokeStyle = color;
    pen.stroke();
  }
}

/** @param {Sheet} grid @param {Point} at */
function clamped(grid, at) {
  return {
    x: Math.max(0, Math.min(grid.columns - 1, at.x)),
    y: Math.max(0, Math.min(grid.rows - 1, at.y)),
  };
}

/** @param {Sheet} grid @param {MouseEvent} event */
function cellUnder(grid, event) {
  const { x, y } = view.toContent(event.offsetX, event.offsetY);
  return {
    x: Math.floor((x - grid.margin) / (grid.tileWidth + grid.spacing)),
    y: Math.floor((y - grid.margin) / (grid.tileHeight + grid.spacing)),
  };
}

/** @param {Sheet} grid */
function commit(grid) {
  const columns = Math.abs(cursor.x - anchor.x) + 1;
  if (!grid.columns || !grid.rows) return;
  if (ui.pick) ui.pick.add(selectedTiles(grid), columns);
  else show({ selection: selectedTiles(grid) });
}

view.canvas.addEventListener("pointerdown", (event) => {
  if (!sheet || event.altKey || event.button === 1) return;
  const at = cellUnder(sheet, event);
  if (at.x !== clamped(sheet, at).x || at.y !== clamped(sheet, at).y) return;
  anchor = cursor = at;
  sweeping = event.button === 0;
  if (event.button === 2) ui.pick?.remove?.(selectedTiles(sheet)[0]);
  view.redraw();
});
view.canvas.addEventListener("pointermove", (event) => {
  if (!sheet || !sweeping) return;
  cursor = clamped(sheet, cellUnder(sheet, event));
  view.redraw();
});
view.canvas.addEventListener("pointerup", () => {
  if (!sheet || !sweeping) return;
  sweeping = false;
  view.redraw();
  commit(sheet);
});
for (const type of ["focus", "blur"]) view.canvas.addEventListener(type, () => view.redraw());
view.canvas.addEventListener("pointercancel", () => {
  sweeping = false;
  view.redraw();
});
view.canvas.addEventListener("keydown", (event) => {
  const step = arrows[event.key];
  if (!sheet) return;
  if (step) {
    cursor = clamped(sheet, { x: cursor.x + step.x, y: cursor.y + step.y });
    if (!event.shiftKey) anchor = cursor;
    view.reveal(tileCorner(sheet, cursor.y * sheet.columns + cursor.x));
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) commit(sheet);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    ui.pick?.remove?.(cursor.y * sheet.columns + cursor.x);
  } else {
    return;
  }
  event.preventDefault();
});

/** @param {Sheet | undefined} next @param {typeof badges} marks */
export function showSheet(next, marks) {
  if (next && image.getAttribute("src") !== fileUrl(next.path)) image.src = fileUrl(next.path);
  if (next?.path !== sheet?.path || next?.width !== sheet?.width || next?.height !== sheet?.height)
    view.fit(next ?? { width: 0, height: 0 });
  if (next?.path !== sheet?.path || next?.columns !== sheet?.columns || next?.rows !== sheet?.rows)
    anchor = cursor = { x: 0, y: 0 };
  [sheet, badges] = [next, marks];
  const look = JSON.stringify([sheet, badges, ui.pick?.marked() ?? ui.selection]);
  if (look !== lastLook) view.redraw();
  lastLook = look;
}

/** @param {string} idle What to say when nothing is being picked. @returns {Child[]} */
export function sheetBar(idle) {
  return [
    h("span", { class: ui.pick ? "grow" : "grow quiet" }, ui.pick?.hint ?? idle),
    ...view.buttons(),
  ];
}

/** Starts or ends a pick. @param {Child} label @param {Pick} pick @param {Props} [props] */
export function pickButton(label, pick, props) {
  const active = ui.pick?.id === pick.id;
  return button(label, () => show({ pick: active ? null : pick }), {
    "aria-pressed": active,
    ...props,
  });
}
