// JSON in which a number that JavaScript cannot hold, such as a 20-digit id or Python's NaN,
// survives. In the page it is a marked string.

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
const MARK = '"\\u0000number ';

/** @param {string} token */
function fits(token) {
  const number = Number(token);
  if (Number.isNaN(number)) return token !== "NaN"; // Any other is for JSON.parse to refuse.
  return /^-?\d+$/.test(token) ? Number.isSafeInteger(number) : Number.isFinite(number);
}

/** @param {string} text @returns {any} */
export const parseJson = (text) =>
  JSON.parse(
    text.replace(TOKENS, (token) => (token[0] === '"' || fits(token) ? token : `${MARK}${token}"`)),
  );

/** @param {unknown} value */
export const toJson = (value) =>
  JSON.stringify(value).replace(TOKENS, (token) =>
    token.startsWith(MARK) ? token.slice(MARK.length, -1) : token,
  );
