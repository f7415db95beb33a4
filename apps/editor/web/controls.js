// Labelled controls.

import { h } from "./dom.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {Diagnostic} from "./types.js" */

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);
/** @param {string} text */
export const heading = (text) => h("h2", {}, text);
/** @param {string} text */
export const note = (text) => h("p", { class: "quiet" }, text);

/** @param {Child} label @param {() => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button", { onclick, ...props }, label);

/** @param {string} label @param {string} value @param {(text: string) => void} set */
export function textField(label, value, set) {
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).value.trim());
  return h("label", {}, label, h("input", { type: "text", value, onchange }));
}

/**
 * A whole number. A blank, or one below `min`, gives null.
 * @param {unknown} value @param {(value: number | null) => void} set @param {Props} props
 */
export function numberInput(value, set, props) {
  const { min = 0, max = 2 ** 31 - 2 } = props;
  const onchange = (/** @type {Event} */ event) => {
    const number = Math.floor(inputOf(event).valueAsNumber);
    set(number >= min ? Math.min(number, max) : null);
  };
  return h("input", { type: "number", min, max, value, onchange, ...props });
}

/** @param {string} label @param {unknown} value @param {(value: number | null) => void} set @param {Props} [props] */
export function numberField(label, value, set, props = {}) {
  return h("label", {}, label, numberInput(value, set, props));
}

/** @param {string} label @param {unknown} checked @param {(on: boolean) => void} set */
export function checkbox(label, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).checked);
  return h(
    "label",
    { class: "inline" },
    h("input", { type: "checkbox", checked: !!checked, onchange }),
    label,
  );
}

/**
 * @param {string} label @param {string} value
 * @param {(string | string[])[]} options Each is a value, or a value and its text.
 * @param {(value: string) => void} set @param {Props} [props]
 */
export function choice(label, value, options, set, props = {}) {
  const items = options.map((option) => {
    const [key, text = key] = [option].flat();
    return h("option", { value: key }, text);
  });
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).value);
  return h("label", props, label, h("select", { "aria-label": label, value, onchange }, items));
}

/** @param {Diagnostic[]} warnings */
export function warningList(warnings) {
  return warnings
    .slice(0, 8)
    .map(({ message, hint }) =>
      h("p", { class: "warning" }, hint ? `${message}; ${hint}` : message),
    );
}

/** The first of `name(1)`, `name(2)`... that is not taken. @param {string[]} taken @param {(n: number) => string} name */
export function freeName(taken, name) {
  const names = new Set(taken);
  let number = 1;
  while (names.has(name(number))) number += 1;
  return name(number);
}

/** "stem-001", "stem-002"... @param {string} stem @param {Record<string, any>[]} siblings */
export function numberedName(stem, siblings) {
  return freeName(
    siblings.map((sibling) => sibling.name),
    (n) => `${stem}-${String(n).padStart(3, "0")}`,
  );
}
