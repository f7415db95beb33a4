// An editor state, as the page wants it.

/** @import {State} from "./types.js" */

/** @param {unknown} value @param {number} least */
function wholeOrNull(value, least) {
  const number = value === null || String(value).trim() === "" ? NaN : Math.floor(Number(value));
  return number >= least && Number.isFinite(number) ? number : null;
}

/** Fills in absent lists, and makes numbers of ids and durations that a form left as text. @param {State} state */
export function tidyState(state) {
  for (const tileset of state.tilesets) {
    tileset.tileOptions ??= {};
    tileset.elements ??= [];
    tileset.spots ??= [];
    tileset.tileAnimations ??= [];
    for (const animation of tileset.tileAnimations) {
      animation.baseTile = wholeOrNull(animation.baseTile, 0);
      animation.defaultDuration = wholeOrNull(animation.defaultDuration, 1);
      animation.frames = (animation.frames ?? []).flatMap((frame) => {
        const tile = wholeOrNull(frame?.tile, 0);
        return tile === null ? [] : [{ ...frame, tile, duration: wholeOrNull(frame.duration, 1) }];
      });
    }
  }
  return state;
}
