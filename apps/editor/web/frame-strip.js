// A row of frames that can be retimed, removed and reordered, for animations and for clips.

import { button, numberInput } from "./controls.js";
import { h } from "./dom.js";
import { thumbnail } from "./tiles.js";
import { arrows } from "./viewport.js";

/** @import {Sheet} from "./types.js" */

/** @typedef {{sheet?: Sheet, tile: number, duration?: number | null, effective?: number, dropped?: boolean}} StripFrame */

/**
 * @typedef {object} Strip
 * @property {string} owner What the frames belong to.
 * @property {StripFrame[]} frames
 * @property {StripFrame & {remove: () => void}} [implied] Plays first, though it is not listed.
 * @property {(index: number, duration: number | null) => void} retime
 * @property {(index: number) => void} remove
 * @property {(from: number, to: number) => void} move
 */

/** @template T @param {T[]} list @param {number} from @param {number} to */
export const moveItem = (list, from, to) => list.splice(to, 0, ...list.splice(from, 1));

/** @param {Event} event */
const listOf = (event) =>
  /** @type {HTMLElement} */ (/** @type {HTMLElement} */ (event.currentTarget).closest("ol"));

/** @param {HTMLElement} list */
const itemsOf = (list) => /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[tabindex]")]);

/** The focus stays in the strip. @param {Strip} strip @param {number} index @param {Event} event */
function remove(strip, index, event) {
  const list = listOf(event);
  strip.remove(index);
  (itemsOf(list)[index] ?? itemsOf(list).at(-1) ?? list).focus();
}

/** @param {Strip} strip @param {number} index @param {KeyboardEvent} event */
function onKey(strip, index, event) {
  const list = listOf(event);
  const to = index + (arrows[event.key]?.x ?? 0);
  if (event.target !== event.currentTarget) return;
  if (event.key === "Delete") {
    if (!event.repeat) remove(strip, index, event);
  } else if (to !== index && to >= 0 && to < strip.frames.length) {
    event.preventDefault();
    if (event.shiftKey) strip.move(index, to);
    itemsOf(list)[to]?.focus();
  }
}

/** A frame can be dropped only in its own strip. @param {Strip} strip @param {number} index @param {PointerEvent} start */
function drag(strip, index, start) {
  if (start.button !== 0 || /** @type {Element} */ (start.target).closest("input, button")) return;
  const items = itemsOf(listOf(start));
  const dragging = new AbortController();
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const to = items.findIndex((item, at) => at !== index && item.contains(under));
    const moving = event.type === "pointermove";
    items.forEach((item, at) => item.toggleAttribute("data-target", moving && at === to));
    if (!moving) dragging.abort();
    if (event.type === "pointerup" && to >= 0) {
      strip.move(index, to);
      items[to].focus();
    }
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow, { signal: dragging.signal });
}

/** @param {NonNullable<Strip["implied"]>} frame */
function impliedItem({ sheet, tile, effective, remove }) {
  return h(
    "li",
    { class: "implied", title: `Tile ${tile} is the base, so it plays first.` },
    thumbnail(sheet, tile),
    h("span", { class: "quiet" }, `base ${effective}`),
    button("×", remove, { "aria-label": "Remove the base" }),
  );
}

/** @param {Strip} strip */
export function frameStrip(strip) {
  const items = strip.frames.map((frame, index) =>
    h(
      "li",
      {
        tabindex: 0,
        class: frame.dropped ? "dropped" : undefined,
        "aria-label": `Frame ${index + 1}, tile ${frame.tile}`,
        title: frame.dropped
          ? "This frame does not play."
          : `Tile ${frame.tile}. Drag it, or press Shift and an arrow, to move it.`,
        onpointerdown: (/** @type {PointerEvent} */ event) => drag(strip, index, event),
        onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(strip, index, event),
      },
      thumbnail(frame.sheet, frame.tile),
      numberInput(frame.duration, (duration) => strip.retime(index, duration), {
        min: 1,
        placeholder: frame.effective,
        "aria-label": `Duration of frame ${index + 1} in ms`,
      }),
      h(
        "button",
        {
          onclick: (/** @type {Event} */ event) => remove(strip, index, event),
          "aria-label": `Remove frame ${index + 1}`,
        },
        "×",
      ),
    ),
  );
  // The implied frame always has its place, so that the others keep their elements and the focus.
  const first = strip.implied ? impliedItem(strip.implied) : h("template", {});
  const props = { class: "frames", tabindex: -1, "aria-label": `Frames of ${strip.owner}` };
  return h("ol", props, first, items);
}
