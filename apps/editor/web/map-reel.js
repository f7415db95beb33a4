// A map's picture. The npm package's painter draws it, from frames that the server sends ahead.

import { PLAIN } from "../../../js/src/look.js";
import { WebGLDrawing } from "../../../js/src/webgl.js";
import { post, postForBytes } from "./api.js";
import { clock } from "./clock.js";
import { unsavedWork } from "./documents.js";
import { setStyle } from "./dom.js";

/** @import {Scene} from "./types.js" */
/** @import {Rect, Viewport} from "./viewport.js" */

/** A frame of the server's, with the part of the map that it covers and the bytes that it refers to. @typedef {{time: number, changes: number[], draws?: number[], view: Rect, bytes: Uint8Array}} Frame */

/** How much of the future one request covers. */
const SPAN_MS = 600;
/** Of the canvas. Every WebGL has room for it. */
const LONGEST_SIDE = 4096;
const RETRY_MS = 1000;
/** Of the screen, on each side, so that panning need not wait. */
const MARGIN = 0.25;
/** A frame of the screen that comes this long after a picture has missed its turn. */
const LATE_MS = 25;
/** After so many late frames, a playing map is drawn only in every second frame of the screen. */
const MOST_LATE_FRAMES = 3;

/** @param {Rect} outer @param {Rect} inner */
const holds = (outer, inner) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

export class MapReel {
  /** Why the picture is missing or stands still; empty if it plays. */
  fault = "";
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Frame[]} Each changes what the one before left on the GPU, so none may be skipped. */
  #waiting = [];
  /** What the last request covered. Null if the GPU and the server must start afresh. @type {{view: Rect, until: number, jumps: number} | null} */
  #reel = null;
  /** @type {{draws: Float64Array, view: Rect} | null} */
  #shown = null;
  /** @type {{numbers: Float64Array, bytes: Uint8Array}} What the painter gets next. */
  #next = { numbers: new Float64Array(), bytes: new Uint8Array() };
  #isAsking = false;
  #isDrawn = false;
  /** When the last tick drew a picture; NaN if it drew none. */
  #drawnAt = NaN;
  #lateFrames = 0;
  /** @type {WebGLRenderingContext | null | undefined} */
  #gl;
  /** @type {WebGLDrawing | undefined} */
  #drawing;
  #canvas;
  #viewport;

  /** @param {HTMLElement} canvas @param {Viewport} viewport That of the canvas which lies over it. */
  constructor(canvas, viewport) {
    this.#canvas = /** @type {HTMLCanvasElement} */ (canvas);
    this.#viewport = viewport;
  }

  /** The old picture stays until the new one has come, if it is of the same map. @param {Scene | null} scene */
  show(scene) {
    if (scene?.path !== this.#scene?.path) {
      this.#forget();
      this.#lateFrames = 0;
    }
    [this.#scene, this.#reel, this.#waiting] = [scene, null, []];
    if (!scene || this.#gl !== undefined) return;
    const gl = (this.#gl = this.#canvas.getContext("webgl", {
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    }));
    const feed = {
      frame: () => this.#next.numbers,
      memory: () => this.#next.bytes,
      forget: () => this.#forget(),
    };
    if (gl) this.#drawing = new WebGLDrawing(feed, gl);
    else this.fault = "The map cannot be drawn, since this browser has no WebGL.";
  }

  #forget() {
    [this.#reel, this.#shown, this.#waiting] = [null, null, []];
  }

  /** Call it in each frame of the screen. */
  tick() {
    const [gl, scene] = [this.#gl, this.#scene];
    if (!gl || gl.isContextLost()) return;
    if (scene && !this.#isAsking) this.#askIfNeeded(scene);
    if (!this.#shouldRest()) this.#advance((frame) => frame.time <= clock.time);
    this.#canvas.hidden = !this.#shown;
    if (!this.#shown) return;
    // The canvas has at most one pixel for each of the map's, and the browser moves and enlarges it.
    const [{ draws, view }, { left, top, zoom }] = [this.#shown, this.#viewport];
    const [x, y] = [left + view.x * zoom, top + view.y * zoom];
    setStyle(
      this.#canvas,
      `translate: ${x}px ${y}px; width: ${view.width * zoom}px; height: ${view.height * zoom}px`,
    );
    const scale = Math.min(
      1,
      zoom * devicePixelRatio,
      LONGEST_SIDE / Math.max(view.width, view.height),
    );
    const [width, height] = [view.width, view.height].map((side) => Math.ceil(side * scale));
    if (width !== this.#canvas.width || height !== this.#canvas.height)
      Object.assign(this.#canvas, { width, height });
    else if (this.#isDrawn) return;
    [this.#isDrawn, this.#drawnAt] = [true, performance.now()];
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#paint(draws, new Uint8Array(), [2 / view.width, 0, 0, -2 / view.height, -1, 1]);
  }

  /** Without a GPU, a new picture in each frame of the screen would hold up panning and typing. */
  #shouldRest() {
    const wait = performance.now() - this.#drawnAt;
    this.#drawnAt = NaN;
    if (wait > LATE_MS) this.#lateFrames += 1;
    return wait >= 0 && clock.playing && this.#lateFrames >= MOST_LATE_FRAMES;
  }

  /** @param {Float64Array} numbers @param {Uint8Array} bytes @param {number[]} toClip */
  #paint(numbers, bytes, toClip = [1, 0, 0, 1, 0, 0]) {
    this.#next = { numbers, bytes };
    this.#drawing?.draw(this.#canvas, {}, toClip, PLAIN, this.#drawing.alone);
  }

  /** Gives the GPU the frames that wait, as long as they are due. @param {(frame: Frame) => boolean} isDue */
  #advance(isDue) {
    while (this.#waiting.length && isDue(this.#waiting[0])) {
      const { changes, draws, view, bytes } = /** @type {Frame} */ (this.#waiting.shift());
      this.#paint(Float64Array.from(changes), bytes);
      if (draws) this.#shown = { draws: Float64Array.from(draws), view };
      this.#isDrawn = false;
    }
  }

  /** @param {Scene} scene */
  #askIfNeeded(scene) {
    const [seen, reel] = [this.#viewport.visible(), this.#reel];
    if (!seen) return;
    const wanted = /** @type {Rect} */ (this.#viewport.visible(MARGIN));
    const isInStep =
      reel && reel.jumps === clock.jumps && clock.time < reel.until && holds(reel.view, seen);
    if (!isInStep) this.#ask(scene, wanted, clock.time, false);
    else if (clock.playing && reel.until - clock.time < SPAN_MS / 2)
      this.#ask(scene, wanted, reel.until, true);
  }

  /** @param {Scene} scene @param {Rect} view @param {number} time @param {boolean} followsOn Otherwise it replaces the frames that wait. */
  async #ask(scene, view, time, followsOn) {
    const [before, { jumps, playing }] = [this.#reel, clock];
    const request = {
      scene: scene.key,
      view,
      time: Math.floor(time),
      span: playing ? SPAN_MS : 0,
      anew: !before,
    };
    this.#isAsking = true;
    try {
      const reply = await postForBytes("/api/reel", request);
      if (scene !== this.#scene || before !== this.#reel) return;
      const end = reply.indexOf(0);
      const { frames, until } = JSON.parse(new TextDecoder().decode(reply.subarray(0, end)));
      const bytes = reply.subarray(end + 1);
      this.#waiting.push(
        ...frames.map((/** @type {Frame} */ frame) => ({ ...frame, view, bytes })),
      );
      if (!followsOn) this.#advance(() => this.#waiting.length >= frames.length);
      [this.#reel, this.fault] = [{ view, until, jumps }, ""];
    } catch (error) {
      [this.#reel, this.#waiting] = [null, []];
      await this.#recover(scene, /** @type {Error & {code?: string}} */ (error));
    } finally {
      this.#isAsking = false;
    }
  }

  /** A server that has dropped the scene, or was restarted, makes it again. @param {Scene} scene @param {Error & {code?: string}} error */
  async #recover(scene, { code, message }) {
    const again =
      code === "stale" &&
      (await post("/api/map", { path: scene.path, ...unsavedWork() }).catch(() => null));
    if (again) return void (scene.key = again.key);
    if (code !== "offline") this.fault = `The map cannot be drawn: ${message}`;
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}
