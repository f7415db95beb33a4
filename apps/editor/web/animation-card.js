// The card of the open block, and what it shares with the list: retiming.

import {
  blockOf,
  cellsOfBlock,
  framePick,
  open,
  rewriteFrames,
  studio,
  tilesOnShow,
} from "./blocks.js";
import { button, counted, numberField, row } from "./controls.js";
import { h } from "./dom.js";
import { frameStrip } from "./frame-strip.js";
import { preview } from "./preview.js";
import { pickButton } from "./sheet-view.js";
import { show } from "./store.js";
import { boxAround } from "./tiles.js";

/** @import {Frame, Strand} from "./animation-types.js" */

/** "3 × 3, 4 frames". @param {Strand[]} block */
export function summaryOf(block) {
  const { width, height } = boxAround(cellsOfBlock(block));
  const count = block[0].frames.length + (block[0].implied ? 1 : 0);
  return `${block.length > 1 ? `${width} × ${height}, ` : ""}${counted(count, "frame")}`;
}

/** Fields that retime every frame. One of 0 ms holds for ever, and stays so. @param {Strand[]} strands @param {string} [whose] Ends their names. */
export function retimeFields(strands, whose = "") {
  /** @param {(duration: number) => number | null} retimes @param {boolean} rounds */
  const retime = (retimes, rounds) => {
    const retimed = (/** @type {Frame} */ frame) =>
      frame.duration && frame.effective ? { ...frame, duration: retimes(frame.effective) } : frame;
    rewriteFrames(strands, (frames) => frames.map(retimed), { retimes, rounds });
  };
  const durations = new Set(
    strands.flatMap(({ frames }) => frames.flatMap(({ effective }) => effective || [])),
  );
  const isWhole = strands.some(({ keeper }) => !keeper.durations.step);
  const speedUp = (/** @type {number | null} */ factor) =>
    factor &&
    retime((ms) => Math.min(2 ** 31 - 2, Math.max(1, Math.round((100 * ms) / factor) / 100)), true);
  return row(
    numberField(
      `Every frame${whose}, ms`,
      durations.size === 1 ? [...durations][0] : null,
      (ms) => retime(() => ms, false),
      {
        min: 1,
        step: isWhole ? undefined : "any",
        placeholder: "mixed",
        disabled: !durations.size,
      },
    ),
    numberField(`Speed${whose}, ×`, null, speedUp, {
      min: 0.01,
      max: 100,
      step: "any",
      placeholder: "2 is twice as fast",
      disabled: !durations.size,
    }),
  );
}

/** For a file that has no setting for the direction. @param {Strand[]} block */
export function orderButtons(block) {
  const { frames, implied } = block[0];
  // The frame that plays first stays first, since a state takes it for the base.
  const first = implied ? 0 : 1;
  const disabled = frames.length - first < 2 || frames.some(({ duration }) => duration === 0);
  const reverse = (/** @type {Frame[]} */ old) => [
    ...old.slice(0, first),
    ...old.slice(first).reverse(),
  ];
  const bounce = (/** @type {Frame[]} */ old) => [...old, ...old.slice(first, -1).reverse()];
  return [
    button("Reverse", () => rewriteFrames(block, reverse), { disabled }),
    button("There and back", () => rewriteFrames(block, bounce), { disabled }),
  ];
}

/** @param {Strand[]} block */
export function animationCard(block) {
  const [lead] = block;
  const { bases } = tilesOnShow(block);
  const isApart = block.length < blockOf(lead).length;
  const tile = lead.base?.tile ?? NaN;
  return h(
    "section",
    { class: "card", id: "animation", "aria-label": lead.name },
    row(lead.keeper.title(block), h("span", { class: "quiet beside" }, summaryOf(block))),
    preview(cellsOfBlock(block)),
    frameStrip(block),
    retimeFields(block),
    h(
      "div",
      { class: "row wrap" },
      pickButton("Pick frames", framePick, { disabled: !studio.sheet }),
      button("Find the frames", () => show({ selection: bases, pick: null }), {
        disabled: !bases.length,
      }),
      lead.keeper.actions(block),
      isApart && button("Edit the whole block", () => open(lead)),
      !isApart && block.length > 1 && button(`Edit only tile ${tile}`, () => open(lead, [tile])),
      button("Delete", () => lead.keeper.remove(block)),
    ),
    ...lead.keeper.details(block),
  );
}
