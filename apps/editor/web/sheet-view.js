// The sheet with its grid, on which tiles are picked by mouse or keyboard.

import { button } from "./controls.js";
import { byId, h } from "./dom.js";
import { events, show, ui } from "./store.js";
import { boxAround, cellsOf, cornerOf, imageOf, tileAt } from "./tiles.js";
import { Viewport, arrows, outline } from "./viewport.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {Pick, Sheet} from "./types.js" */
/** @import {Point} from "./viewport.js" */

/**
 * What is marked on the sheet. Each list holds tiles.
 * @typedef {object} Marks
 * @property {number[]} [used]
 * @property {number[]} [animated]
 * @property {number[]} [bases] Of the open animation.
 * @property {number[][]} [frames] Of that, or of a proposal. They are numbered.
 * @property {{tiles: number[], color: string}[]} [areas]
 */

/** Tiles that are at least this wide on the screen show their numbers. */
const NUMBERED_PIXELS = 64;

/** @type {Sheet | undefined} */
let sheet;
/** @type {Marks} */
let marks = {};
/** @type {(tiles: number[]) => void} */
let select = () => {};
/** The rectangle being selected, in columns and rows. */
let [anchor, cursor] = [
  { x: 0, y: 0 },
  { x: 0, y: 0 },
];
/** @type {Point | null} The cell under the mouse. */
let hovered = null;
let sweeping = false;
/** What the page last gave to be shown. Most edits leave it alone. */
let lastLook = "";

const view = new Viewport(byId("sheet"), paint);
events.addEventListener("image", () => view.redraw());

/** @param {Sheet} grid */
function selectedTiles(grid) {
  const box = boxAround([anchor, cursor]);
  return Array.from({ length: box.width * box.height }, (_, at) =>
    tileAt(grid, { x: box.x + (at % box.width), y: box.y + Math.floor(at / box.width) }),
  ).filter((tile) => tile !== undefined);
}

/** With its share of the spacing, so that neighbours meet. @param {Sheet} grid @param {Point} cell */
function rectOf(grid, cell, { width, height } = { width: 1, height: 1 }) {
  const [{ x, y }, half] = [cornerOf(grid, cell), grid.spacing / 2];
  const far = cornerOf(grid, { x: cell.x + width, y: cell.y + height });
  return { x: x - half, y: y - half, width: far.x - x, height: far.y - y };
}

/** @param {Sheet} grid @param {number[]} [tiles] */
const rectsOf = (grid, tiles = []) => cellsOf(grid, tiles).map((cell) => rectOf(grid, cell));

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

/** A small label that starts at a point of the sheet. @param {CanvasRenderingContext2D} pen @param {Point} at @param {string} text @param {string} color */
function label(pen, { x, y }, text, color) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / view.zoom, 1 / view.zoom);
  pen.font = "600 10px system-ui, sans-serif";
  pen.fillStyle = "#14171dd0";
  pen.fillRect(0, 0, pen.measureText(text).width + 4, 12);
  pen.fillStyle = color;
  pen.fillText(text, 2, 10);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Sheet} grid */
function paintNumbers(pen, grid) {
  const seen = view.visible();
  if (!seen) return;
  const from = clamped(grid, cellAt(grid, seen));
  const to = clamped(grid, cellAt(grid, { x: seen.x + seen.width, y: seen.y + seen.height }));
  for (let y = from.y; y <= to.y; y += 1) {
    for (let x = from.x; x <= to.x; x += 1) {
      const [corner, tile] = [cornerOf(grid, { x, y }), tileAt(grid, { x, y })];
      const foot = { x: corner.x, y: corner.y + grid.tileHeight - 12 / view.zoom };
      if (tile !== undefined) label(pen, foot, String(tile), "#9ba6b8");
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Sheet} grid */
function paintMarks(pen, grid) {
  if (grid.tileWidth * view.zoom >= 6) paintGrid(pen, grid);
  if (grid.tileWidth * view.zoom >= NUMBERED_PIXELS) paintNumbers(pen, grid);
  const dot = Math.min(6 / view.zoom, grid.tileWidth / 3);
  for (const [tiles, color, shift] of /** @type {const} */ ([
    [marks.used, "#8df29a", 0],
    [marks.animated, "#f58af0", grid.tileWidth - dot],
  ])) {
    pen.fillStyle = color;
    for (const { x, y } of cellsOf(grid, tiles ?? []).map((cell) => cornerOf(grid, cell)))
      pen.fillRect(x + shift, y, dot, dot);
  }
  for (const { tiles, color } of marks.areas ?? []) {
    pen.fillStyle = `${color}50`;
    for (const { x, y, width, height } of rectsOf(grid, tiles)) pen.fillRect(x, y, width, height);
    outline(pen, rectsOf(grid, tiles), color);
  }
  const frames = (marks.frames ?? []).map((tiles) => cellsOf(grid, tiles));
  for (const cells of frames)
    outline(
      pen,
      cells.map((cell) => rectOf(grid, cell)),
      "#5cc8e8",
      1,
    );
  outline(pen, rectsOf(grid, marks.bases), "#f58af0");
  /** @type {Map<string, number[]>} A place may be several frames. */
  const numbers = new Map();
  frames.forEach((cells, at) => {
    const key = JSON.stringify(cornerOf(grid, boxAround(cells)));
    if (cells.length) numbers.set(key, [...(numbers.get(key) ?? []), at + 1]);
  });
  if (grid.tileWidth * view.zoom >= 12)
    for (const [key, list] of numbers)
      label(pen, JSON.parse(key), list.slice(0, 3).join(), "#5cc8e8");
}

/** @param {CanvasRenderingContext2D} pen */
function paint(pen) {
  const grid = sheet;
  if (!grid) return;
  const image = imageOf(grid);
  if (image) pen.drawImage(image, 0, 0);
  if (ui.showsMarks) paintMarks(pen, grid);
  outline(pen, rectsOf(grid, ui.pick?.marked() ?? ui.selection), "#5cc8e8");
  const box = boxAround([anchor, cursor]);
  const { x, y } = hovered ?? { x: 0, y: 0 };
  if (sweeping || view.canvas.matches(":focus-visible"))
    outline(pen, [rectOf(grid, box, box)], "#f2c063");
  else if (hovered) {
    const shape = ui.pick?.shape?.() ?? [{ x: 0, y: 0 }];
    outline(
      pen,
      shape.map((cell) => rectOf(grid, { x: x + cell.x, y: y + cell.y })),
      "#f2c063",
      1,
    );
  }
}

/** Names the tile that the mouse or the keys are on. @param {Point | null} cell */
function point(cell) {
  const tile = sheet && cell ? tileAt(sheet, cell) : undefined;
  const text = cell && tile !== undefined ? `Tile ${tile}: column ${cell.x}, row ${cell.y}` : "";
  if (text !== byId("sheet-status").textContent) view.redraw();
  byId("sheet-status").textContent = text;
  hovered = text ? cell : null;
}

/** @param {Sheet} grid @param {Point} at */
function clamped(grid, at) {
  return {
    x: Math.max(0, Math.min(grid.columns - 1, at.x)),
    y: Math.max(0, Math.min(grid.rows - 1, at.y)),
  };
}

/** @param {Sheet} grid @param {Point} pixel */
const cellAt = (grid, { x, y }) => ({
  x: Math.floor((x - grid.margin) / (grid.tileWidth + grid.spacing)),
  y: Math.floor((y - grid.margin) / (grid.tileHeight + grid.spacing)),
});

/** @param {Sheet} grid @param {MouseEvent} event */
const cellUnder = (grid, event) => cellAt(grid, view.toContent(event.offsetX, event.offsetY));

/** @param {Sheet} grid */
function commit(grid) {
  const columns = Math.abs(cursor.x - anchor.x) + 1;
  if (!selectedTiles(grid).length) return;
  if (ui.pick) ui.pick.add(selectedTiles(grid), columns);
  else select(selectedTiles(grid));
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
  if (!sheet) return;
  point(cellUnder(sheet, event));
  if (!sweeping) return;
  cursor = clamped(sheet, cellUnder(sheet, event));
  view.redraw();
});
view.canvas.addEventListener("pointerleave", () => point(null));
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
    view.reveal(cornerOf(sheet, cursor));
    point(cursor);
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) commit(sheet);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    ui.pick?.remove?.(tileAt(sheet, cursor) ?? NaN);
  } else {
    return;
  }
  event.preventDefault();
});

/** @param {Sheet | undefined} next @param {Marks} nextMarks @param {typeof select} onSelect Is told of a click or a sweep that no pick takes. */
export function showSheet(next, nextMarks, onSelect) {
  const differs = (/** @type {(keyof Sheet)[]} */ ...keys) =>
    keys.some((key) => next?.[key] !== sheet?.[key]);
  if (differs("name", "path", "width", "height"))
    view.fit(next ?? { width: 0, height: 0 }, Math.min(1, 16 / (next?.tileWidth ?? 16)));
  if (differs("name", "path", "columns", "rows")) anchor = cursor = { x: 0, y: 0 };
  [sheet, marks, select] = [next, nextMarks, onSelect];
  const look = JSON.stringify([
    sheet,
    marks,
    ui.showsMarks,
    ui.pick?.id,
    ui.pick?.marked() ?? ui.selection,
  ]);
  if (look !== lastLook) view.redraw();
  lastLook = look;
}

/** Brings tiles of the sheet on show into view, large enough to see. @param {number[]} tiles @param {number[]} others Too, if they fit. */
export function revealTiles(tiles, others = []) {
  if (!sheet) return;
  const zoom = Math.max(view.zoom, Math.ceil(24 / sheet.tileWidth));
  const [own, all] = [tiles, [...tiles, ...others]].map((some) => cellsOf(sheet, some));
  const [near, wide] = [own, all]
    .map(boxAround)
    .map((box) => rectOf(/** @type {Sheet} */ (sheet), box, box));
  const fits =
    wide.width * zoom < view.canvas.clientWidth && wide.height * zoom < view.canvas.clientHeight;
  if (all.length) view.focus(fits || !own.length ? wide : near, zoom);
}

/** @param {string} idle What to say when nothing is being picked. @returns {Child[]} */
export function sheetBar(idle) {
  const hint = ui.pick?.hint ?? idle;
  return [
    h("span", { class: ui.pick ? "grow hint" : "grow hint quiet", title: hint }, hint),
    button("Marks", () => show({ showsMarks: !ui.showsMarks }), {
      class: "toggle",
      "aria-pressed": ui.showsMarks,
      title:
        "The grid, the numbers and the outlines. A pink corner is a moving tile; a green one is used.",
      "data-repeats": true,
    }),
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
