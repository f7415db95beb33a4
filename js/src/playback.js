import { Handle, call, compute, withText } from "./native.js";
import { allFinite, frozen } from "./values.js";

/** @import { Data, PlaybackSetting, Point, Size, Trigger } from "./types.js" */
/** @typedef {{layer?: string | null, clip?: string | null}} Scope One layer, one clip or, with neither, everything. */

/** @param {unknown[]} values @param {Scope} [scope] */
const withScope = (values, scope) =>
  withText(withText(values, scope?.layer ?? ""), scope?.clip ?? "");

/**
 * Pauses, speeds and triggered clips. It records when each change was made, so a picture depends
 * on its time alone. `now` is the game's clock, in milliseconds.
 */
export class Playback {
  /** @type {Handle | undefined} */
  #handle;

  /** Made late, so that a Playback can be older than the first map. @internal */
  get handle() {
    return (this.#handle ??= new Handle(call("playback.new")));
  }

  /** The Playback that gave `data`. In a page, load a map first. @param {Data} data */
  static fromData(data) {
    return Playback.#holding(call("playback.fromData", { data: allFinite(data, "data") }));
  }

  /** @param {number} number */
  static #holding(number) {
    const playback = new Playback();
    playback.#handle = new Handle(number);
    return playback;
  }

  /** An independent copy. */
  copy() {
    return Playback.#holding(this.handle.call("playback.copy"));
  }

  /** All that it holds, for a saved game. Its times are on the game's clock, so save that too. @returns {Data} */
  toData() {
    return this.handle.call("playback.toData");
  }

  /** Lets JSON.stringify() take a Playback for its data. */
  toJSON() {
    return this.toData();
  }

  /** Those that are neither cancelled nor freed, oldest first. @returns {readonly Trigger[]} */
  get triggers() {
    return frozen(this.handle.call("playback.triggers"));
  }

  /** Each scope that is paused, or whose speed is not 1. @returns {readonly PlaybackSetting[]} */
  get settings() {
    return frozen(this.handle.call("playback.settings"));
  }

  /** @param {number} now @param {Scope} [scope] */
  pause(now, scope) {
    compute("playback.pause", withScope([this.handle.number, now], scope));
  }

  /** @param {number} now @param {Scope} [scope] */
  resume(now, scope) {
    compute("playback.resume", withScope([this.handle.number, now], scope));
  }

  /**
   * Negative plays backwards. The speeds of everything, a layer and a clip multiply.
   * @param {number} now @param {number} speed @param {Scope} [scope]
   */
  setSpeed(now, speed, scope) {
    compute("playback.setSpeed", withScope([this.handle.number, now, speed], scope));
  }

  /** Triggered clips are not moved. @param {number} now @param {number} position @param {Scope} [scope] */
  seek(now, position, scope) {
    compute("playback.seek", withScope([this.handle.number, now, position], scope));
  }

  /** Where animations stand. @param {number} now @param {Scope} [scope] @returns {number} */
  position(now, scope) {
    return compute("playback.position", withScope([this.handle.number, now], scope))[0];
  }

  /**
   * Plays a clip once on a cell or a rectangle of them. Then `nextClip` follows if there is one.
   * Otherwise the last frame holds, or what is painted is restored.
   * @param {string} layer
   * @param {Point & Partial<Size>} cells
   * @param {string} clip
   * @param {number} start
   * @param {{after?: "hold" | "restore", nextClip?: string}} [options]
   * @returns {number} Its id.
   */
  trigger(layer, { x, y, width = 1, height = 1 }, clip, start, options) {
    const values = withText([this.handle.number], layer);
    values.push(x, y, width, height);
    withText(values, clip).push(start);
    withText(withText(values, options?.after ?? "hold"), options?.nextClip ?? "");
    return compute("playback.trigger", values)[0];
  }

  /** As if it had never been triggered. @param {number} id @returns {boolean} Whether there was one. */
  cancel(id) {
    return compute("playback.cancel", [this.handle.number, id])[0] > 0;
  }

  /** Frees whatever matters only before that time. @param {number} time */
  forgetBefore(time) {
    compute("playback.forgetBefore", [this.handle.number, time]);
  }

  /** Frees it now, and not when it is collected. */
  dispose() {
    this.#handle?.release();
  }
}
