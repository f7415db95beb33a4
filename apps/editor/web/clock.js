// The one clock by which the map and every preview play.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { events, refresh } from "./store.js";

/** @import {Timing} from "./animation-types.js" */

const LEAST_SCRUBBER_MS = 10_000;

/** `jumps` counts the times that it was set or stopped. `reach` is the scrubber's end. */
export const clock = { time: 0, playing: true, jumps: 0, reach: LEAST_SCRUBBER_MS };

/** Looks a time up in a table from the server. @param {Timing} timing @param {number} time */
export const stepAt = ({ starts, period }, time) =>
  starts.findLastIndex((start) => start <= Math.floor(time) % period);

/** @param {number} time @param {boolean} playing */
function setClock(time, playing) {
  Object.assign(clock, { time, playing, jumps: clock.jumps + 1 });
  refresh();
}

/** Stops at the start of a step, which may be of the pass before or after. @param {Timing} timing @param {number} step */
export function goToStep({ starts, period }, step) {
  const pass = Math.floor(Math.floor(clock.time) / period) + Math.floor(step / starts.length);
  const start = starts[(step + starts.length) % starts.length];
  setClock(Math.ceil(Math.max(0, pass) * period + start), false);
}

/** Does not draw the page. @param {number} longest The scrubber will cover this. */
export function rewind(longest) {
  const reach = Math.ceil(Math.max(LEAST_SCRUBBER_MS, longest));
  Object.assign(clock, { time: 0, reach, jumps: clock.jumps + 1 });
}

/** @param {string} [what] Completes its name. */
export function playButton(what = "") {
  const word = clock.playing ? "Pause" : "Play";
  const props = { "aria-label": word + what, class: "play", "data-repeats": true };
  return button(word, () => setClock(clock.time, !clock.playing), props);
}

export function scrubber() {
  while (clock.time > clock.reach) clock.reach *= 2;
  const oninput = (/** @type {any} */ event) => setClock(event.target.valueAsNumber, false);
  const value = Math.floor(clock.time);
  return [
    h("input", {
      type: "range",
      class: "grow",
      max: clock.reach,
      "aria-label": "Time",
      value,
      oninput,
    }),
    h(
      "span",
      { class: "quiet seconds" },
      `${(clock.time / 1000).toFixed(clock.playing ? 1 : 3)} s`,
    ),
  ];
}

/** Sends the event "tick" before each frame of the screen. */
export function runClock(last = performance.now()) {
  const now = performance.now();
  if (clock.playing) clock.time += now - last;
  requestAnimationFrame(() => runClock(now));
  events.dispatchEvent(new Event("tick"));
}
