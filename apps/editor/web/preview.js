// The large preview of an animation, with its controls.

import { strandOn } from "./blocks.js";
import { clock, goToStep, playButton, stepAt } from "./clock.js";
import { button, choice } from "./controls.js";
import { h } from "./dom.js";
import { refresh } from "./store.js";
import { boxAround, picture, sizeOf, tileAt } from "./tiles.js";

/** @import {Cell} from "./tiles.js" */

const SETTINGS = [
  ["alone", "Alone"],
  ["repeated", "Repeated"],
  ["sheet", "With neighbours"],
];
const ZOOMS = [["", "Fit"], ...[1, 2, 3, 4, 6, 8, 12, 16].map((zoom) => [`${zoom}`, `${zoom}×`])];
const chosen = { setting: "alone", zoom: "", isLarge: false };

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  Object.assign(chosen, changes);
  refresh();
}

/** The cells, and around them either copies, which show the seams, or the sheet. @param {Cell[]} cells @returns {Cell[]} */
function inSetting(cells) {
  const box = boxAround(cells);
  const sheet = cells[0]?.sheet;
  if (chosen.setting === "repeated")
    return [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((copy) =>
      cells.map((cell) => ({
        ...cell,
        x: cell.x + (copy % 3) * box.width,
        y: cell.y + Math.floor(copy / 3) * box.height,
      })),
    );
  if (chosen.setting === "alone" || !sheet) return cells;
  const own = new Set(cells.map(({ tile }) => tile));
  const around = [];
  for (let y = box.y - 1; y <= box.y + box.height; y += 1) {
    for (let x = box.x - 1; x <= box.x + box.width; x += 1) {
      const tile = tileAt(sheet, { x, y }) ?? NaN;
      if (!own.has(tile)) around.push({ x, y, sheet, tile, strand: strandOn({ sheet, tile }) });
    }
  }
  return [...around, ...cells];
}

/** At the largest whole zoom that fits its box, unless one is given. @param {Cell[]} cells @param {string} label */
export function showcase(cells, label, zoom = 0, isLarge = false) {
  const { width, height } = sizeOf(cells);
  const style = `--width: ${width}px; --shape: ${width / height}; ${zoom ? `width: ${zoom * width}px` : ""}`;
  return h(
    "div",
    { class: isLarge ? "showcase large" : "showcase" },
    picture(cells, { style, role: "img", "aria-label": label }),
  );
}

/** @param {Cell[]} cells The first one's frames are those that it steps through. */
export function preview(cells) {
  const timing = cells[0]?.strand?.timing;
  /** @param {string} sign @param {string} name @param {number} by */
  const stepper = (sign, name, by) =>
    button(sign, () => timing && goToStep(timing, stepAt(timing, clock.time) + by), {
      disabled: !timing,
      "aria-label": name,
      title: name,
      "data-repeats": true,
    });
  const { setting, zoom, isLarge } = chosen;
  return [
    showcase(inSetting(cells), "Preview", Number(zoom), isLarge),
    h(
      "div",
      { class: "row middle controls" },
      stepper("‹", "Previous frame", -1),
      playButton(" the preview"),
      stepper("›", "Next frame", 1),
      choice("Show it", setting, SETTINGS, (value) => choose({ setting: value }), {
        class: "bare grow",
      }),
      choice("Preview zoom", zoom, ZOOMS, (value) => choose({ zoom: value }), { class: "bare" }),
      button("Large", () => choose({ isLarge: !isLarge }), { "aria-pressed": isLarge }),
    ),
  ];
}
