// Small pictures of tiles, still and playing.

import { fileUrl } from "./api.js";
import { h, setStyle } from "./dom.js";
import { ui } from "./store.js";

/** @import {Sheet} from "./types.js" */

const THUMBNAIL_PIXELS = 32;

/** Undefined until the server has found the image. @param {number} index @returns {Sheet | undefined} */
export function sheetOfTileset(index) {
  const { sheet, grid } = ui.analysis.tilesets[index] ?? {};
  return grid && { ...grid, path: sheet };
}

/** @param {Sheet} sheet @param {number} tile */
export function tileCorner(sheet, tile) {
  return {
    x: sheet.margin + (tile % sheet.columns) * (sheet.tileWidth + sheet.spacing),
    y: sheet.margin + Math.floor(tile / sheet.columns) * (sheet.tileHeight + sheet.spacing),
  };
}

/** @param {Sheet | undefined} sheet @param {number | null | undefined} tile */
export function tileStyle(sheet, tile) {
  if (!sheet || typeof tile !== "number") return "";
  const { x, y } = tileCorner(sheet, tile);
  const [across, down] = [THUMBNAIL_PIXELS / sheet.tileWidth, THUMBNAIL_PIXELS / sheet.tileHeight];
  return `background-image: url("${fileUrl(sheet.path)}");
    background-size: ${sheet.width * across}px ${sheet.height * down}px;
    background-position: ${-x * across}px ${-y * down}px`;
}

/** @param {Sheet | undefined} sheet @param {number | null | undefined} tile */
export const thumbnail = (sheet, tile) =>
  h("span", { class: "tile", style: tileStyle(sheet, tile) });

/**
 * What a track from the server shows at a time. It loops unless its last duration is 0.
 * @template T @param {(readonly [T, number])[]} track @param {number} time
 */
export function shownAt(track, time) {
  const last = track[track.length - 1];
  let left = last[1] === 0 ? time : time % track.reduce((sum, step) => sum + step[1], 0);
  return (track.find((step) => (left -= step[1]) < 0) ?? last)[0];
}

/** @param {[string, number][]} track Styles from tileStyle(), with their durations. */
export function preview(track) {
  const style = track.length ? shownAt(track, performance.now()) : "";
  return h("span", { class: "tile preview", role: "img", "aria-label": "Preview", track, style });
}

export function playPreviews() {
  for (const element of /** @type {NodeListOf<any>} */ (document.querySelectorAll(".preview"))) {
    setStyle(element, element.track.length ? shownAt(element.track, performance.now()) : "");
  }
  requestAnimationFrame(playPreviews);
}
