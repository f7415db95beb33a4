// JSON in which a number that JavaScript cannot hold, such as a 20-digit id or Python's NaN,
// survives. In the page it is a marked string.

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
const MAY_NOT_FIT = /NaN|Infinity|\d{16}|\d[eE]/;
const MARK = '"\\u0000number ';

/** @param {string} token */
function fits(token) {
  const number = Number(token);
  if (Number.isNaN(number)) return token !== "NaN"; // Any other is for JSON.parse to refuse.
  return /^-?\d+$/.test(token) ? Number.isSafeInteger(number) : Number.isFinite(number);
}

/** @param {string} text @returns {any} */
export function parseJson(text) {
  if (!MAY_NOT_FIT.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(TOKENS, (token) => (token[0] === '"' || fits(token) ? token : `${MARK}${token}"`)),
  );
}

/** @param {unknown} value */
export function toJson(value) {
  const text = JSON.stringify(value);
  if (!text.includes(MARK)) return text;
  return text.replace(TOKENS, (token) =>
    token.startsWith(MARK) ? token.slice(MARK.length, -1) : token,
  );
}
