// Checks of what a game gives, where JSON would hide the fault, and the freezing of what it gets.

/** Makes a value and all in it unchangeable. @template T @param {T} value @returns {T} */
export function frozen(value) {
  if (typeof value === "object" && !Object.isFrozen(value)) {
    Object.values(Object.freeze(/** @type {object} */ (value))).forEach(frozen);
  }
  return value;
}

/** Refuses a misspelt option. @template T @param {T} options @param {readonly string[]} keys */
export function withOnly(options, keys) {
  if (!options || typeof options !== "object") {
    throw new TypeError(`expected an object with some of ${keys.join(", ")}`);
  }
  for (const key in options) {
    if (!keys.includes(key)) throw new RangeError(`'${key}' is not one of ${keys.join(", ")}`);
  }
  return options;
}

/** @param {unknown} number @param {string} name */
export function finite(number, name) {
  if (Number.isFinite(number)) return /** @type {number} */ (number);
  throw new RangeError(`${name} must be a finite number`);
}

/** Refuses NaN and infinity at any depth: JSON would make them null. @template T @param {T} value @param {string} name */
export function allFinite(value, name) {
  if (typeof value === "number") finite(value, name);
  else if (value && typeof value === "object") {
    for (const [key, each] of Object.entries(value)) allFinite(each, `${name}/${key}`);
  }
  return value;
}

/** JavaScript's `|` makes a flipped gid negative, so that counts too. @param {unknown} gid */
export function gidFrom(gid) {
  if (typeof gid === "number" && (gid >>> 0 === gid || (gid | 0) === gid)) return gid >>> 0;
  throw new RangeError(`a gid must be a whole number of 32 bits, not ${gid}`);
}

/** A tile, a gid or null, as the C++ reads it. @param {unknown} tile */
export function tileFrom(tile) {
  return typeof tile === "object" ? allFinite(tile, "tile") : gidFrom(tile);
}
