// A row of frames that can be retimed, removed and reordered, for animations and for clips.

import { button, numberInput } from "./controls.js";
import { h } from "./dom.js";
import { thumbnail } from "./tiles.js";
import { arrows } from "./viewport.js";

/** @import {Sheet} from "./types.js" */

/**
 * @typedef {object} Strip
 * @property {string} owner A frame can be dropped only in a strip of its own owner.
 * @property {{sheet?: Sheet, tile: number, duration?: number | null, effective?: number}[]} frames
 * @property {(index: number, duration: number | null) => void} retime
 * @property {(index: number) => void} remove
 * @property {(from: number, to: number) => void} move
 */

/** @type {{owner: string, index: number} | null} */
let dragged = null;

/** @template T @param {T[]} list @param {number} from @param {number} to */
export const moveItem = (list, from, to) => list.splice(to, 0, ...list.splice(from, 1));

/** @param {Strip} strip @param {number} index @param {KeyboardEvent} event */
function onKey(strip, index, event) {
  const item = /** @type {HTMLElement} */ (event.currentTarget);
  const to = index + (arrows[event.key]?.x ?? 0);
  if (event.target !== item) return;
  if (event.key === "Delete") {
    strip.remove(index);
  } else if (to !== index && to >= 0 && to < strip.frames.length) {
    event.preventDefault();
    if (event.shiftKey) strip.move(index, to);
    /** @type {HTMLElement | undefined} */ (item.parentElement?.children[to])?.focus();
  }
}

/** @param {Strip} strip */
export function frameStrip(strip) {
  const accepts = () => dragged?.owner === strip.owner;
  const items = strip.frames.map((frame, index) =>
    h(
      "li",
      {
        draggable: true,
        tabindex: 0,
        "aria-label": `Frame ${index + 1}, tile ${frame.tile}`,
        title: `Tile ${frame.tile}. Drag it, or press Shift and an arrow, to move it.`,
        ondragstart: (/** @type {DragEvent} */ event) => {
          dragged = { owner: strip.owner, index };
          event.dataTransfer?.setData("application/x-tilereel-frame", "");
        },
        ondragend: () => (dragged = null),
        ondragover: (/** @type {DragEvent} */ event) => {
          if (accepts()) event.preventDefault();
        },
        ondrop: () => {
          if (dragged && accepts() && dragged.index !== index) strip.move(dragged.index, index);
        },
        onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(strip, index, event),
      },
      thumbnail(frame.sheet, frame.tile),
      numberInput(frame.duration, (duration) => strip.retime(index, duration), {
        min: 1,
        placeholder: frame.effective,
        "aria-label": `Duration of frame ${index + 1} in ms`,
      }),
      button("×", () => strip.remove(index), { "aria-label": `Remove frame ${index + 1}` }),
    ),
  );
  return h("ol", { class: "frames" }, items);
}
