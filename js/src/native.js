// The way into the WebAssembly. js/native/request.hpp and numbers.hpp are its other side.

import { frozen } from "./values.js";

/** @import { Diagnostic, Point, Properties, Rect, Size } from "./types.js" */
/** @import { Module } from "../wasm/page.js" */

/** Input that cannot be used, or output that cannot be written. */
export class TilereelError extends Error {
  /** @param {string} message @param {Diagnostic} diagnostic */
  constructor(message, diagnostic) {
    super(message);
    this.name = "TilereelError";
    this.diagnostic = diagnostic;
  }
}

/** @type {Module | undefined} */
let wasm;
/** @type {Promise<Module> | undefined} */
let arriving;

/** @param {Module} module */
export function useModule(module) {
  wasm = module;
}

/** @param {URL} url */
async function compile(url) {
  const reply = await fetch(url);
  const type = reply.headers.get("Content-Type");
  if (!reply.ok || type?.startsWith("text/html")) {
    throw new Error(`cannot fetch ${url}: the server answered ${reply.status} (${type})`);
  }
  // Streaming is refused for any other type.
  if (type === "application/wasm") return WebAssembly.compileStreaming(reply);
  return WebAssembly.compile(await reply.arrayBuffer());
}

/**
 * Fetches a module at the same time as its glue, which would ask for it only once it has arrived.
 * @template T
 * @param {Promise<{default: (settings: import("../wasm/page.js").Settings) => Promise<T>}>} glue
 * @param {URL} url @returns {Promise<T>}
 */
async function instantiate(glue, url) {
  const [{ default: create }, module] = await Promise.all([glue, compile(url)]);
  return new Promise((resolve, reject) => {
    create({
      instantiateWasm: (imports, use) =>
        WebAssembly.instantiate(module, imports).then(use).catch(reject),
    }).then(resolve, reject);
  });
}

// As a relative URL, "tilereel/../../wasm/" is "../wasm/". The dev server of Vite 6 and 7 moves this
// code away from that folder, and then finds the file as one of the exports in package.json.

/** Downloads the page's build, unless one is in use. A failure may be tried again. */
export async function ready() {
  if (wasm) return;
  arriving ??= instantiate(
    import("../wasm/page.js"),
    new URL("tilereel/../../wasm/page.wasm", import.meta.url),
  );
  wasm = await arriving.finally(() => (arriving = undefined));
}

export function started() {
  if (!wasm) throw new Error("Tilereel has not started yet: await loadMap() first");
  return wasm;
}

/** Downloads the rare decoders. Each call gives a new instance, whose memory goes when it does. */
export const fetchCodecs = () =>
  instantiate(
    import("../wasm/codecs.js"),
    new URL("tilereel/../../wasm/codecs.wasm", import.meta.url),
  );

/** Lends those decoders to the C++ during `act`. @template T @param {object | undefined} codecs @param {() => T} act */
export function withCodecs(codecs, act) {
  started().codecs = codecs;
  try {
    return act();
  } finally {
    started().codecs = undefined;
  }
}

/** The module's memory. A view of it lasts only until the next call. */
export const memory = () => started().HEAPU8;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {number} start */
const textAt = (start) => decoder.decode(memory().subarray(start, memory().indexOf(0, start)));

/** @param {string} name @param {object} [values] @returns {any} */
export function call(name, values) {
  const request = encoder.encode(JSON.stringify({ call: name, with: values }));
  const room = started()._tilereel_request(request.length) >>> 0;
  memory().set(request, room);
  const reply = JSON.parse(textAt(started()._tilereel_reply() >>> 0));
  if (reply.diagnostic) throw new TilereelError(reply.error, reply.diagnostic);
  if (reply.error) throw new RangeError(reply.error);
  return reply.value;
}

/** The names and properties that compute() gives by number. @type {{name: string, className: string, properties: Properties}[]} */
export const labels = [frozen({ name: "", className: "", properties: {} })];
/** The address of each function that compute() has called. @type {Map<string, number>} */
const addresses = new Map();
/** The arguments of compute(), and then its results. It turns empty when the memory grows. */
let block = new Float64Array();

/** Throws what the latest function threw, or else finds the block and the new labels. @param {number} room */
function catchUp(room) {
  block = new Float64Array(); // A function may move it and then throw.
  const news = call("numbers.news", { room: Math.max(room, 256) });
  labels.length = news.kept;
  for (const label of news.labels) labels.push(frozen(label));
  block = new Float64Array(memory().buffer, news.start, news.count);
}

/** @param {unknown[]} values @param {number} at */
function write(values, at) {
  const into = block;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    into[at + index] = typeof value === "number" ? value : NaN;
  }
}

/**
 * Calls a function of js/native/numbers.hpp. Whatever is not a number arrives as NaN.
 * @param {string} name @param {unknown[]} values
 * @param {unknown[]} [more] Follow the values. To push them would cost a new array.
 * @returns {Float64Array} Starts with the results. Read them before any other call.
 */
export function compute(name, values, more) {
  let address = addresses.get(name);
  if (!address) addresses.set(name, (address = /** @type {number} */ (call(name))));
  const count = values.length + (more?.length ?? 0);
  if (block.length < count) catchUp(count);
  write(values, 0);
  if (more) write(more, values.length);
  if (!started()._tilereel_compute(address) || !block.length) catchUp(0);
  return block;
}

/** Appends its length and its bytes in UTF-8, for Numbers::text(). @param {unknown[]} values @param {unknown} text */
export function withText(values, text) {
  if (typeof text !== "string") {
    values.push(NaN);
    return values;
  }
  const start = values.length;
  let bits = 0;
  values.push(text.length);
  for (let index = 0; index < text.length; index++) {
    bits |= text.charCodeAt(index);
    values.push(text.charCodeAt(index));
  }
  if (bits < 128) return values;
  const bytes = encoder.encode(text); // It takes a microsecond, so ASCII does without.
  values.length = start;
  values.push(bytes.length);
  for (const byte of bytes) values.push(byte);
  return values;
}

/** Puts numbers where the next call of js/native/edits.cpp finds them. @param {Uint32Array | number[]} numbers */
export function sendNumbers(numbers) {
  const room = call("numbers.room", { count: numbers.length });
  new Uint32Array(memory().buffer, room, numbers.length).set(numbers);
}

const forgotten = new FinalizationRegistry((self) => call("release", { self }));

/** An object of the C++'s. It is freed by release(), or some time after nothing refers to this. */
export class Handle {
  #number;
  /** Rises with each change(). */
  revision = 0;

  /** @param {number} number */
  constructor(number) {
    this.#number = number;
    forgotten.register(this, number, this);
  }

  /** @param {string} name @param {object} [values] */
  call(name, values) {
    return call(name, { ...values, self: this });
  }

  /** A call after which pictures may differ. @param {string} name @param {object} [values] */
  change(name, values) {
    this.revision++;
    return this.call(name, values);
  }

  release() {
    if (forgotten.unregister(this)) this.change("release");
    this.#number = 0;
  }

  get isReleased() {
    return !this.#number;
  }

  /** What stands for it among the values of compute(). */
  get number() {
    if (!this.#number) throw new Error("this has been disposed");
    return this.#number;
  }

  toJSON() {
    return this.number;
  }
}

// JSON.stringify skips getters, and would take in all of a game object.

/** @param {Point} point */
export const pointOf = ({ x, y }) => ({ x, y });
/** @param {Size} size */
export const sizeOf = ({ width, height }) => ({ width, height });
/** @param {Rect} rect */
export const rectOf = ({ x, y, width, height }) => ({ x, y, width, height });

/** @param {Float64Array} results @param {number} at @returns {Point} */
export const pointIn = (results, at = 0) => ({ x: results[at], y: results[at + 1] });
/** @param {Float64Array} results @param {number} at @returns {Rect} */
export const rectIn = (results, at = 0) => ({
  x: results[at],
  y: results[at + 1],
  width: results[at + 2],
  height: results[at + 3],
});
