// Describing elements, and bringing the page into line with them without losing focus or a drag.

/** @typedef {{tag: string, props: Props, children: Child[]}} Sketch What an element should be. */
/** @typedef {Sketch | string | number | boolean | null | undefined} Leaf */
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

/** @param {HTMLElement & {lastStyle?: string}} element @param {string} style */
export function setStyle(element, style) {
  if (style !== element.lastStyle) element.style.cssText = element.lastStyle = style;
}

/** Writes only what differs, since a write may cost a layout. @param {any} element @param {Props} props */
function apply(element, props) {
  const before = propsOf.get(element) ?? {};
  for (const key of Object.keys({ ...before, ...props })) {
    const value = props[key];
    if (key === "style") {
      setStyle(element, value ?? "");
    } else if (key === "value") {
      const text = String(value ?? "");
      if (element.value !== text && (value !== before.value || element !== typingField()))
        element.value = text;
    } else if (key === "reveal") {
      if (value && value !== before.reveal)
        queueMicrotask(() => element.isConnected && element.scrollIntoView({ block: "nearest" }));
    } else if (key.startsWith("on") || key === "checked" || key === "art") {
      element[key] = value ?? null;
    } else if (value === undefined || (value === false && !key.startsWith("aria-"))) {
      element.removeAttribute(key);
    } else if (element.getAttribute(key) !== String(value)) {
      element.setAttribute(key, String(value));
    }
  }
  propsOf.set(element, props);
}

/**
 * Text is always text, never markup. The element scrolls into view when its prop `reveal` is new.
 * @param {string} tag @param {Props} props @param {...Child} children @returns {Sketch}
 */
export const h = (tag, props, ...children) => ({ tag, props, children });

/** @param {Node | undefined} old @param {Sketch} sketch @returns {Node} The old one, if it will do. */
function elementFor(old, { tag, props, children }) {
  const fits =
    old instanceof Element && old.localName === tag && propsOf.get(old)?.type === props.type;
  const element = fits ? old : document.createElement(tag);
  update(element, children);
  apply(element, props);
  return element;
}

/** @param {Node | undefined} old @param {string} text @returns {Node} The old one, if it will do. */
function textFor(old, text) {
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/** Gives `parent` these children, reusing what it has. @param {Node} parent @param {Child[]} children */
export function update(parent, children) {
  const wanted = children.flat().filter((child) => child !== true && (child || child === 0));
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = child instanceof Object ? elementFor(old, child) : textFor(old, String(child));
    if (!old) parent.appendChild(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.childNodes[wanted.length].remove();
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
