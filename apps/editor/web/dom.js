// Building elements, and bringing the page into line with them without losing focus or a drag.

/** @typedef {Node | string | number | boolean | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, any>} Props */

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/** @type {EventTarget | null} The field whose text is not committed yet. */
let typing = null;

/** @param {EventTarget | null} field */
export const setTyping = (field) => (typing = field);
export const typingField = () =>
  /** @type {HTMLInputElement | null} */ (typing === document.activeElement ? typing : null);

/** @param {any} element @param {Props} props */
function apply(element, props) {
  const before = propsOf.get(element) ?? {};
  for (const key of Object.keys({ ...before, ...props })) {
    const value = props[key];
    if (key === "style") {
      element.style.cssText = value ?? "";
    } else if (key === "value") {
      const text = String(value ?? "");
      if (element.value !== text && (value !== before.value || element !== typingField()))
        element.value = text;
    } else if (key === "reveal") {
      // An element that update() only copies from is never connected.
      if (value && value !== before.reveal)
        queueMicrotask(() => element.isConnected && element.scrollIntoView({ block: "nearest" }));
    } else if (key.startsWith("on") || key === "checked" || key === "track") {
      element[key] = value ?? null;
    } else if (value === undefined || (value === false && !key.startsWith("aria-"))) {
      element.removeAttribute(key);
    } else {
      element.setAttribute(key, String(value));
    }
  }
  propsOf.set(element, props);
}

/** @param {Child[]} children */
function toNodes(children) {
  return children
    .flat()
    .filter((child) => child !== true && (child || child === 0))
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Text is always text, never markup. The element scrolls into view when its prop `reveal` is new.
 * @param {string} tag @param {Props} props @param {...Child} children
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  element.append(...toNodes(children));
  apply(element, props);
  return element;
}

/** Gives `parent` these children, reusing what it has. @param {Node} parent @param {Child[]} children */
export function update(parent, children) {
  const nodes = toNodes(children);
  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    const props = propsOf.get(node);
    if (!old) {
      parent.appendChild(node);
    } else if (old.nodeName !== node.nodeName || propsOf.get(old)?.type !== props?.type) {
      old.replaceWith(node);
    } else if (props) {
      update(old, [...node.childNodes]);
      apply(old, props);
    } else {
      old.nodeValue = node.nodeValue;
    }
  });
  [...parent.childNodes].slice(nodes.length).forEach((extra) => extra.remove());
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
