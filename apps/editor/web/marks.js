// The clips that tiles and cells name. `work.marks` has those that were edited, by their targets.

import { rewrite, work } from "./store.js";

/** @import {Mark, Target} from "./types.js" */

/** @type {Map<string, {target: Target, first: unknown, saved: unknown}>} What each had before any edit, and has on disk. */
const known = new Map();

/** @param {Target} target */
const keyOf = (target) => JSON.stringify(target);
/** @param {unknown} a @param {unknown} b */
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** @returns {Mark[]} */
export const unsavedMarks = () =>
  [...known].flatMap(([key, { target, first, saved }]) => {
    const clip = key in work.marks ? work.marks[key] : first;
    return differ(clip, saved) ? [{ target, clip, was: saved }] : [];
  });

/** Takes them out of the work and its history. @param {Target[]} targets */
export function forgetMarks(targets) {
  const keys = targets.map(keyOf).filter((key) => known.delete(key));
  if (keys.length) rewrite((step) => keys.forEach((key) => delete step.marks[key]));
}

/** Gives the edit that sets the server's marks, for change(). @param {Mark[]} marks */
export function prepareMarks(marks) {
  const unsaved = new Set(unsavedMarks().map(({ target }) => keyOf(target)));
  const changedOnDisk = marks.filter(
    ({ target, was }) =>
      !unsaved.has(keyOf(target)) && differ(known.get(keyOf(target))?.saved, was),
  );
  forgetMarks(changedOnDisk.map(({ target }) => target));
  return () => {
    for (const { target, clip, was } of marks) {
      if (!known.has(keyOf(target))) known.set(keyOf(target), { target, first: was, saved: was });
      work.marks[keyOf(target)] = clip;
    }
  };
}

/** @param {Mark[]} marks */
export function noteSaved(marks) {
  for (const { target, clip } of marks)
    Object.assign(known.get(keyOf(target)) ?? {}, { saved: clip });
}
