// The way into the WebAssembly. js/native/request.hpp is its other side.

/** @import { Diagnostic, Point, Rect, Size } from "./types.js" */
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

/** Downloads the page's build, unless one is in use. A failure may be tried again. */
export async function ready() {
  if (wasm) return;
  arriving ??= import("../wasm/page.js").then((glue) => glue.default());
  wasm = await arriving.finally(() => (arriving = undefined));
}

export function started() {
  if (!wasm) throw new Error("Tilereel has not started yet: await loadMap() first");
  return wasm;
}

/** Downloads the rare decoders. Each call gives a new instance, whose memory goes when it does. */
export const fetchCodecs = async () => (await import("../wasm/codecs.js")).default();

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
export const textAt = (start) =>
  decoder.decode(memory().subarray(start, memory().indexOf(0, start)));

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

/** On one axis of a camera's screen, or NaN. @param {number} position @param {number} zoom */
export const originOnScreen = (position, zoom) => started()._tilereel_origin(position, zoom);

/** @param {Handle} map @param {Float64Array} poses Gets them. */
export function readPoses(map, poses) {
  const start = started()._tilereel_poses(map.toJSON()) >>> 3;
  const { HEAPF64 } = started();
  for (let index = 0; index < poses.length; index++) poses[index] = HEAPF64[start + index];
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

  toJSON() {
    if (!this.#number) throw new Error("this has been disposed");
    return this.#number;
  }
}

// JSON.stringify skips getters, and would take in all of a game object.

/** @param {Point} point */
export const pointOf = ({ x, y }) => ({ x, y });
/** @param {Size} size */
export const sizeOf = ({ width, height }) => ({ width, height });
/** @param {Rect} rect */
export const rectOf = ({ x, y, width, height }) => ({ x, y, width, height });
/** The pixel that holds a point. @param {Point} point */
export const pixelOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
