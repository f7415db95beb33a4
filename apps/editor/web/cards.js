// Lists of cards of which one is open, for elements, spots and rooms, and the fields on a card.

import { button, checkbox, numberField, row, textField } from "./controls.js";
import { h } from "./dom.js";
import { LABELS, findingsOn } from "./findings.js";
import { chosen, goTo, visitOf } from "./places.js";
import { change, currentTileset, ui, work } from "./store.js";
import { sheetOfTileset, thumbnail } from "./tiles.js";

/** @import {Child, Props} from "./dom.js" */
/** @typedef {"elements" | "spots" | "rooms"} Kind */
/** @typedef {Record<string, any>} Item */

/** @param {Kind} kind */
const openIndex = (kind) => Math.min(chosen[kind], currentTileset()[kind].length - 1);

/** @param {Kind} kind @returns {Item} */
export const opened = (kind) => currentTileset()[kind][openIndex(kind)];

/** Those of every tileset. @param {Kind} kind @returns {Item[]} */
export const everyItem = (kind) =>
  work.state.tilesets.flatMap((tileset) => /** @type {Item[]} */ (tileset[kind]));

/** A blank takes the key away. @param {Item} owner @param {string} key @param {unknown} value */
export function setKey(owner, key, value) {
  if (value === null || value === "") delete owner[key];
  else owner[key] = value;
}

/** Fields for an object's keys. One that is left out shows what applies. @param {() => Item} owner @param {Item} usual */
export function fieldsOf(owner, usual = {}) {
  const labelOf = (/** @type {string} */ key) => LABELS[key] ?? key[0].toUpperCase() + key.slice(1);
  const setter = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    change(() => setKey(owner(), key, value));
  return {
    number: (/** @type {string} */ key, /** @type {Props} */ props = {}) =>
      numberField(labelOf(key), owner()[key], setter(key), { placeholder: usual[key], ...props }),
    flag: (/** @type {string} */ key) =>
      checkbox(labelOf(key), owner()[key] ?? usual[key], setter(key)),
    text: (/** @type {string} */ key) => textField(labelOf(key), owner()[key], setter(key)),
  };
}

/** @param {Kind} kind @param {Item} item */
export function addCard(kind, item) {
  const list = /** @type {Item[]} */ (currentTileset()[kind]);
  ui.pick = null;
  change(() => list.push(item));
  goTo({ tileset: ui.tileset, list: kind, index: list.length - 1 });
}

/** Inside a change(), takes the open card out. @param {Kind} kind */
export function removeOpened(kind) {
  ui.pick = null;
  currentTileset()[kind].splice(openIndex(kind), 1);
}

/**
 * @typedef {object} Look
 * @property {(item: Item) => number | number[] | undefined} tile Or all of its tiles.
 * @property {() => Child[]} details
 * @property {(name: string) => void} rename
 * @property {() => void} [remove]
 */

/** @param {Kind} kind @param {Look} look */
export function cards(kind, { tile, details, rename, remove }) {
  return currentTileset()[kind].map((item, index) => {
    const picture = thumbnail(sheetOfTileset(ui.tileset), tile(item));
    const findings = findingsOn(kind, index);
    if (index !== openIndex(kind)) {
      const open = () => goTo({ tileset: ui.tileset, list: kind, index });
      return h(
        "div",
        { class: "row middle" },
        picture,
        button(item.name || "(no name)", open, { class: "item" }),
        findings.length > 0 && h("span", { class: "warning" }, "Has a fault"),
      );
    }
    return h(
      "section",
      { class: "card", reveal: visitOf(kind, index) },
      row(
        picture,
        textField("Name", item.name, rename),
        button("Delete", remove ?? (() => change(() => removeOpened(kind)))),
      ),
      h("div", { class: "stack" }, findings),
      ...details(),
    );
  });
}
