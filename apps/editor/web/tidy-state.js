// An editor state, as the page wants it: every list is there. No value is read here.

/** @import {State} from "./state-types.js" */

const isObject = (/** @type {unknown} */ value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An animation or a frame of another type means what an empty one does. @param {unknown[]} list @returns {any[]} */
const asObjects = (list) => list.map((item) => (isObject(item) ? item : {}));

/** Throws if the page could not show it. @param {State} state @param {string} path */
export function tidyState(state, path) {
  /** @param {any} owner @param {string} key @param {(item: unknown) => boolean} fits @returns {any[]} */
  const listAt = (owner, key, fits = isObject) => {
    const list = (owner[key] ??= []);
    if (Array.isArray(list) && list.every(fits)) return list;
    throw new Error(`${path} cannot be opened, since a list of “${key}” in it is malformed.`);
  };
  for (const tileset of listAt(state, "tilesets")) {
    for (const owner of [tileset, ...listAt(tileset, "rooms")]) owner.tileOptions ??= {};
    listAt(tileset, "spots");
    for (const element of listAt(tileset, "elements")) {
      for (const layer of listAt(element, "layers")) listAt(layer, "tiles", Array.isArray);
    }
    tileset.tileAnimations = asObjects(listAt(tileset, "tileAnimations", () => true));
    for (const animation of tileset.tileAnimations)
      animation.frames = Array.isArray(animation.frames) ? asObjects(animation.frames) : [];
  }
  return state;
}
