// Where tiles lie on their sheets, and pictures of them, still and playing.

import { withToken } from "./api.js";
import { clock, stepAt } from "./clock.js";
import { h } from "./dom.js";
import { askAgain, events, ui } from "./store.js";

/** @import {Spot, Strand, Timing} from "./animation-types.js" */
/** @import {Props} from "./dom.js" */
/** @import {Sheet} from "./types.js" */
/** @import {Point} from "./viewport.js" */

/** A place of a picture, in tiles. It shows its spot, or plays its strand. @typedef {Point & Spot & {strand?: Pick<Strand, "frames" | "timing">, tint?: string}} Cell */

const MOST_IMAGES = 32;
const RETRY_MS = 1000;

/** Undefined until the server has found the image. @param {number} index @returns {Sheet | undefined} */
export function sheetOfTileset(index) {
  const { sheet, grid } = ui.analysis.tilesets[index] ?? {};
  return grid && { ...grid, path: sheet };
}

/** Its column and row; undefined if the sheet has no such tile. @param {Spot} spot @returns {Point | undefined} */
export function cellOf({ sheet, tile }) {
  const square = sheet?.tiles?.indexOf(tile) ?? tile;
  if (!sheet || !Number.isInteger(square) || square < 0 || square >= sheet.columns * sheet.rows)
    return undefined;
  return { x: square % sheet.columns, y: Math.floor(square / sheet.columns) };
}

/** @param {Sheet} sheet @param {Point} cell @returns {number | undefined} */
export function tileAt({ columns, rows, tiles }, { x, y }) {
  if (x < 0 || y < 0 || x >= columns || y >= rows) return undefined;
  return tiles ? tiles[y * columns + x] : y * columns + x;
}

/** In the sheet's pixels. @param {Sheet} sheet @param {Point} cell */
export const cornerOf = (sheet, { x, y }) => ({
  x: sheet.margin + x * (sheet.tileWidth + sheet.spacing),
  y: sheet.margin + y * (sheet.tileHeight + sheet.spacing),
});

/** @param {Point[]} cells */
export function boxAround(cells) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [xs, ys].map((list) => list.reduce((a, b) => Math.min(a, b), list[0] ?? 0));
  const [width, height] = [xs, ys].map((list) =>
    list.reduce((a, b) => Math.max(a, b), list[0] ?? 0),
  );
  return { x, y, width: width - x + 1, height: height - y + 1 };
}

/** Tiles, as they lie on their sheet. @param {Sheet | undefined} sheet @param {unknown[]} tiles @returns {Cell[]} */
export const cellsOf = (sheet, tiles) =>
  /** @type {number[]} */ (tiles).flatMap((tile) => {
    const cell = cellOf({ sheet, tile });
    return cell ? { ...cell, sheet, tile } : [];
  });

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();
let imagesLoaded = 0;

/** The sheet as the library decodes it. Undefined until the event "image". @param {Sheet} sheet */
export function imageOf({ pixels }) {
  let image = images.get(pixels);
  if (!image) {
    images.set(pixels, (image = new Image()));
    if (images.size > MOST_IMAGES) images.delete([...images.keys()][0]);
    image.onload = () => {
      imagesLoaded += 1;
      events.dispatchEvent(new Event("image"));
    };
    image.onerror = () => setTimeout(() => images.delete(pixels) && askAgain(), RETRY_MS);
    image.src = withToken(`/api/sheet?pixels=${pixels}`);
  }
  return image.complete && image.naturalWidth ? image : undefined;
}

/** @typedef {{cells: Cell[], timings: Timing[]}} Art */

/** A canvas with one pixel for each of the art's. Styles give it its size. @param {Cell[]} cells @param {Props} [props] */
export function picture(cells, props) {
  const timings = [...new Set(cells.flatMap(({ strand }) => strand?.timing ?? []))];
  const { width, height } = sizeOf(cells);
  return h("canvas", { class: "picture", width, height, art: { cells, timings }, ...props });
}

/** In pixels. @param {Cell[]} cells */
export function sizeOf(cells) {
  const { tileWidth = 1, tileHeight = 1 } = cells.find(({ sheet }) => sheet)?.sheet ?? {};
  const { width, height } = boxAround(cells);
  return { width: width * tileWidth, height: height * tileHeight };
}

/** One tile, or several as they lie on the sheet. @param {Sheet | undefined} sheet @param {unknown} tiles */
export const thumbnail = (sheet, tiles) => picture(cellsOf(sheet, [tiles].flat()));

/** @param {HTMLCanvasElement} canvas @param {Cell[]} cells */
function paint(canvas, cells) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const box = boxAround(cells);
  const [width, height] = [canvas.width / box.width, canvas.height / box.height];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingEnabled = false;
  for (const cell of cells) {
    const { timing, frames } = cell.strand ?? {};
    const spot = (timing && frames?.[timing.frames[stepAt(timing, clock.time)]]) || cell;
    const [at, { sheet }] = [cellOf(spot), spot];
    const image = sheet && imageOf(sheet);
    const [left, top] = [(cell.x - box.x) * width, (cell.y - box.y) * height];
    if (at && image) {
      const { x, y } = cornerOf(sheet, at);
      pen.drawImage(image, x, y, sheet.tileWidth, sheet.tileHeight, left, top, width, height);
    }
    if (cell.tint) {
      pen.fillStyle = cell.tint;
      pen.fillRect(left, top, width, height);
    }
  }
}

/** @type {WeakMap<Art, string>} What each was last painted with. */
const painted = new WeakMap();

events.addEventListener("tick", () => {
  for (const canvas of /** @type {NodeListOf<any>} */ (document.querySelectorAll(".picture"))) {
    const { cells, timings } = /** @type {Art} */ (canvas.art);
    const look = `${imagesLoaded} ${timings.map((timing) => stepAt(timing, clock.time))}`;
    if (painted.get(canvas.art) !== look) paint(canvas, cells);
    painted.set(canvas.art, look);
  }
});
