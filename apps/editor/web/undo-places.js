// Brings what an undo or a redo has changed into sight.

import { goTo, placeAt } from "./places.js";
import { events, show, ui, work } from "./store.js";

/** @param {unknown} a @param {unknown} b */
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** The JSON pointer of the first value that differs. @param {any} a @param {any} b @returns {string} */
function firstDifference(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return "";
  const key = Object.keys({ ...a, ...b }).find((each) => differ(a[each], b[each]));
  return key === undefined ? "" : `/${key}${firstDifference(a[key], b[key])}`;
}

events.addEventListener("travelled", (event) => {
  /** @type {{before: typeof work, folds: string[]}} */
  const { before, folds } = /** @type {CustomEvent} */ (event).detail;
  const place = ui.view === "tilesets" && placeAt(firstDifference(before.state, work.state));
  // A step knows which animation was open, with its block.
  const isOpen = place && place.list === "tileAnimations" && ui.open;
  if (place && place.list && place.tileset === ui.tileset && !isOpen) goTo(place);
  const [old, now] = [before, work].map(({ sidecars }) => sidecars[ui.sidecar]?.clips ?? []);
  if (ui.view === "animate" && old.length === now.length && !differ(old[ui.clip], now[ui.clip])) {
    const clip = now.findIndex((entry, index) => differ(entry, old[index]));
    if (clip >= 0) show({ clip, open: null });
  }
  for (const fold of document.querySelectorAll("details"))
    fold.open ||= folds.includes(fold.firstElementChild?.textContent ?? "");
});
