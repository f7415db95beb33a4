// The frames of a block in a row, where they can be retimed, removed and reordered.

import { cellsOfBlock, openBlock, rewriteFrames } from "./blocks.js";
import { clock, goToStep, stepAt } from "./clock.js";
import { button, numberInput, refuse } from "./controls.js";
import { h } from "./dom.js";
import { events } from "./store.js";
import { picture } from "./tiles.js";
import { arrows } from "./viewport.js";

/** @import {Strand} from "./animation-types.js" */

/** A press that moves further than this is a drag. */
const CLICK_PIXELS = 4;

/** @param {Event} event */
const listOf = (event) =>
  /** @type {HTMLElement} */ (/** @type {HTMLElement} */ (event.currentTarget).closest("ol"));

/** @param {ParentNode} list */
const itemsOf = (list) =>
  /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".frames > .frame")]);

/** @param {number} from @param {number} to */
const move = (from, to) =>
  rewriteFrames(openBlock(), (frames) => frames.toSpliced(from, 1).toSpliced(to, 0, frames[from]), {
    rebases: true,
  });

/** The focus stays in the strip. @param {number} index @param {Event} event */
function remove(index, event) {
  const list = listOf(event);
  event.preventDefault();
  rewriteFrames(openBlock(), (frames) => frames.toSpliced(index, 1));
  (itemsOf(list)[index] ?? itemsOf(list).at(-1) ?? list).focus();
}

/** @param {Strand[]} block @param {number} index @param {number | null} duration */
function retime(block, index, duration) {
  if (block[0].frames[index].tile === undefined)
    return refuse(`Frame ${index + 1} has no tile. Remove it.`);
  rewriteFrames(block, (frames) => frames.with(index, { ...frames[index], duration }));
}

/** @param {number} index @param {KeyboardEvent} event */
function onKey(index, event) {
  const list = listOf(event);
  const to = index + (arrows[event.key]?.x ?? 0);
  if (event.target !== event.currentTarget) return;
  if (event.key === "Delete") {
    if (!event.repeat) remove(index, event);
  } else if (to !== index && itemsOf(list)[to]) {
    event.preventDefault();
    if (event.shiftKey) move(index, to);
    itemsOf(list)[to]?.focus();
  }
}

/** While the clock stands, a click on a frame shows it. @param {number} index */
function showFrame(index) {
  const timing = openBlock()[0]?.timing;
  if (!clock.playing && timing?.frames.includes(index))
    goToStep(timing, timing.frames.indexOf(index));
}

/** The frame follows the mouse, and takes the place of the nearest in its strip. @param {number} index @param {PointerEvent} start */
function drag(index, start) {
  if (start.button !== 0 || /** @type {Element} */ (start.target).closest("input, button")) return;
  const items = itemsOf(listOf(start));
  const boxes = items.map((item) => item.getBoundingClientRect());
  const strip = listOf(start).getBoundingClientRect();
  const dragging = new AbortController();
  let hasMoved = false;
  /** @param {PointerEvent} event */
  const follow = ({ type, x, y }) => {
    hasMoved ||= Math.hypot(x - start.x, y - start.y) > CLICK_PIXELS;
    const isNear = y > strip.top - boxes[0].height && y < strip.bottom + boxes[0].height;
    const isPast = (/** @type {DOMRect} */ box) =>
      y > box.bottom || (y >= box.top && x >= box.left);
    const to = hasMoved && isNear ? Math.max(0, boxes.findLastIndex(isPast)) : index;
    const isHeld = type === "pointermove";
    items[index].style.translate = isHeld && hasMoved ? `${x - start.x}px ${y - start.y}px` : "";
    items.forEach((item, at) => {
      if (isHeld && at === to && to !== index) item.dataset.drop = to < index ? "before" : "after";
      else delete item.dataset.drop;
    });
    if (!isHeld) dragging.abort();
    if (type !== "pointerup") return;
    if (to !== index) move(index, to);
    else if (!hasMoved) showFrame(index);
    items[to].focus();
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow, { signal: dragging.signal });
}

/** @param {Strand[]} block */
function impliedItem(block) {
  const { tile, effective } = block[0].implied ?? {};
  return h(
    "li",
    { class: "implied", title: `Tile ${tile} is the base, so it plays first.` },
    picture(cellsOfBlock(block).map((cell) => ({ ...cell, strand: undefined }))),
    h("span", { class: "quiet" }, `base ${effective}`),
    button("×", () => rewriteFrames(block, (frames) => frames, { rebases: true }), {
      "aria-label": "Remove the base",
    }),
  );
}

/** Tab goes from one duration to the next, and the arrows from one frame to the next. @param {Strand[]} block */
export function frameStrip(block) {
  const [{ frames, implied, keeper, timing }] = block;
  const cells = cellsOfBlock(block);
  const items = frames.map((frame, index) =>
    h(
      "li",
      {
        tabindex: index === 0 ? 0 : -1,
        class: frame.dropped ? "frame dropped" : "frame",
        "aria-label": `Frame ${index + 1}, tile ${frame.tile}`,
        title: frame.dropped
          ? "This frame does not play."
          : `Tile ${frame.tile}. Drag it to move it; a right click removes it.`,
        onpointerdown: (/** @type {PointerEvent} */ event) => drag(index, event),
        onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(index, event),
        oncontextmenu: (/** @type {Event} */ event) =>
          event.target instanceof HTMLInputElement || remove(index, event),
      },
      picture(
        cells.map(({ x, y }, at) => {
          const { sheet, tile } = block[at].frames[index];
          return { x, y, sheet, tile };
        }),
      ),
      numberInput(frame.duration, (duration) => retime(block, index, duration), {
        ...keeper.durations,
        placeholder: frame.effective,
        "aria-label": `Duration of frame ${index + 1} in ms`,
      }),
      button("×", (/** @type {Event} */ event) => remove(index, event), {
        tabindex: -1,
        "aria-label": `Remove frame ${index + 1}`,
      }),
    ),
  );
  // The implied frame always has its place, so that the others keep their elements and the focus.
  const first = implied ? impliedItem(block) : h("template", {});
  return h(
    "ol",
    { class: "frames", tabindex: -1, "aria-label": "Frames", art: timing },
    first,
    items,
  );
}

events.addEventListener("tick", () => {
  const timing = /** @type {any} */ (document.querySelector(".frames"))?.art;
  const now = timing?.frames[stepAt(timing, clock.time)];
  itemsOf(document).forEach((item, at) => item.toggleAttribute("data-now", at === now));
});
