// The blocks of a view in a list, which can be filtered and retimed together.

import { retimeFields, summaryOf } from "./animation-card.js";
import { blocksAmong, cellsOfBlock, open, openBlock } from "./blocks.js";
import { button, counted, note, textField } from "./controls.js";
import { h } from "./dom.js";
import { refresh } from "./store.js";
import { picture } from "./tiles.js";

/** @import {Strand} from "./animation-types.js" */

const PAGE_SIZE = 24;
const LEAST_FILTERED = 12;
/** `lead` is the strand that the list was last turned to. */
const listing = { filter: "", page: 0, lead: "" };

/** @param {Partial<typeof listing>} changes */
function list(changes) {
  Object.assign(listing, changes);
  refresh();
}

/** @param {Strand[]} block @param {boolean} isOpen @param {boolean} scrolls */
function blockRow(block, isOpen, scrolls) {
  const name = block[0].name || "(no name)";
  return h(
    "button",
    {
      class: "item block",
      "aria-label": name,
      "aria-pressed": isOpen,
      reveal: scrolls && isOpen && block[0].id,
      onclick: () => open(block[0]),
    },
    picture(cellsOfBlock(block)),
    h("span", { class: "grow clipped" }, name, h("small", {}, summaryOf(block))),
    block.some(({ hasFault }) => hasFault) &&
      h("span", { class: "fault", title: "Has a fault" }, "!"),
  );
}

/** @param {number} page @param {number} pages */
function pager(page, pages) {
  /** @param {string} sign @param {string} name @param {number} to */
  const turn = (sign, name, to) =>
    button(sign, () => list({ page: to }), {
      disabled: to < 0 || to >= pages,
      "aria-label": name,
      "data-repeats": true,
    });
  return h(
    "div",
    { class: "row middle", hidden: pages < 2 },
    turn("‹", "Previous page", page - 1),
    h("span", { class: "quiet grow centred" }, `${page + 1} of ${pages}`),
    turn("›", "Next page", page + 1),
  );
}

/** @param {Strand[]} strands @param {boolean} scrolls Whether it scrolls to the open block. */
export function animationList(strands, scrolls) {
  const all = blocksAmong(strands);
  const [lead] = openBlock();
  const matching = () => {
    const sought = listing.filter.trim().toLowerCase();
    return all.filter((block) => block.some(({ name }) => name.toLowerCase().includes(sought)));
  };
  if (lead && lead.id !== listing.lead) {
    const place = () => matching().findIndex((block) => block.includes(lead));
    if (place() < 0) listing.filter = "";
    Object.assign(listing, { lead: lead.id, page: Math.floor(Math.max(0, place()) / PAGE_SIZE) });
  }
  const blocks = matching();
  const pages = Math.max(1, Math.ceil(blocks.length / PAGE_SIZE));
  const page = Math.min(listing.page, pages - 1);
  const filter = (/** @type {string} */ text) =>
    text.trim() !== listing.filter.trim() && list({ filter: text, page: 0 });
  return [
    h(
      "div",
      { class: "stack", hidden: all.length < LEAST_FILTERED && !listing.filter },
      textField("Filter by name", listing.filter, filter, {
        oninput: (/** @type {any} */ event) => filter(event.target.value),
        "data-transient": true,
      }),
      all.length > 0 && !blocks.length && note("No animation has that in its name."),
    ),
    h(
      "details",
      { hidden: blocks.length < 2 },
      h("summary", {}, `Retime all ${counted(blocks.length, "animation")}`),
      note("For fewer, filter the list, or sweep their tiles on the sheet."),
      retimeFields(blocks.flat(), " of all"),
    ),
    pager(page, pages),
    h(
      "div",
      { class: "blocks", role: "group", "aria-label": "Animations" },
      blocks
        .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
        .map((block) => blockRow(block, block.includes(lead), scrolls)),
    ),
  ];
}
