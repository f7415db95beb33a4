// Labelled controls.

import { h } from "./dom.js";
import { show } from "./store.js";

/** @import {Child, Props, Sketch} from "./dom.js" */
/** @import {Diagnostic} from "./types.js" */

const LISTED_AT_FIRST = 8;

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);
/** @param {string} text */
export const heading = (text) => h("h2", {}, text);
/** @param {string} text */
export const note = (text) => h("p", { class: "quiet" }, text);

/** @param {Child} label @param {(event: Event) => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button", { onclick, ...props }, label);

/** Says why something was not done. @param {string} text */
export const refuse = (text) => show({ notice: { text } });

/** @param {string} label @param {unknown} value @param {(text: string) => void} set @param {Props} [props] */
export function textField(label, value, set, props = {}) {
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).value.trim());
  return h("label", {}, label, h("input", { type: "text", value, onchange, ...props }));
}

/**
 * A number from `min` to `max`, or null for a blank. It must be whole, unless `step` is "any".
 * @param {unknown} value @param {(value: number | null) => void} set @param {Props} props
 */
export function numberInput(value, set, props) {
  const { min = 0, max = 2 ** 31 - 2 } = props;
  const onchange = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    if (input.validity.valid) return set(input.value === "" ? null : input.valueAsNumber);
    const range = "max" in props || input.validity.rangeOverflow ? `to ${max}` : "up";
    input.value = String(value ?? "");
    refuse(
      `“${props["aria-label"]}” takes a ${props.step ? "" : "whole "}number from ${min} ${range}.`,
    );
  };
  // Letters in a blank field leave its value blank, which is no change.
  const onblur = (/** @type {Event} */ event) => {
    if (inputOf(event).validity.badInput) onchange(event);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const input = inputOf(event);
    if (["ArrowUp", "ArrowDown"].includes(event.key) && Number(input.placeholder) >= min)
      input.value ||= input.placeholder;
  };
  return h("input", { type: "number", min, max, value, onchange, onblur, onkeydown, ...props });
}

/** @param {string} label @param {unknown} value @param {(value: number | null) => void} set @param {Props} [props] */
export function numberField(label, value, set, props = {}) {
  return h("label", {}, label, numberInput(value, set, { "aria-label": label, ...props }));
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
  return h(
    "label",
    props,
    h("span", {}, label),
    h("select", { "aria-label": label, value, onchange }, items),
  );
}

/** The first few, and the rest folded under their count. @param {Sketch[]} items */
export function shortList(items) {
  const rest = items.slice(LISTED_AT_FIRST);
  if (!rest.length) return items;
  const folded = h("details", {}, h("summary", {}, `${rest.length} more`), rest);
  return [...items.slice(0, LISTED_AT_FIRST), folded];
}

/** @param {(Diagnostic & {file?: string})[]} warnings */
export function warningList(warnings) {
  return shortList(
    warnings.map(({ file, message, hint }) =>
      h("p", { class: "warning" }, file && `${file}: `, message, hint && `; ${hint}`),
    ),
  );
}

/** "1 cell", "2 cells". @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b and 3 more". @param {string[]} names */
export const listed = (names, most = 12, separator = ", ") =>
  names.slice(0, most).join(separator) +
  (names.length > most ? ` and ${names.length - most} more` : "");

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
