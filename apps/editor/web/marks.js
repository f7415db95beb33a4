// The clips that tiles and cells name, and the animations that Tiled tilesets hold.
// `work.marks` has those that were edited, by their targets.

import { files, numberClips, rewrite, ui, work } from "./store.js";

/** @import {Mark, Scene, Sidecar, Target} from "./types.js" */

/**
 * What a mark holds. It means one clip of an open sidecar, however that is renamed. `name` counts
 * only if there is no such clip; for a Tiled animation, it holds the frames.
 * @typedef {{name: unknown, sidecar?: string, serial?: number}} ClipRef
 */

/** @type {Map<string, {target: Target, first: ClipRef, saved: ClipRef}>} What each had before any edit, and has on disk. */
const known = new Map();

/** @param {Target} target */
export const markKey = (target) => JSON.stringify(target);

/** @param {ClipRef} ref @param {Sidecar | undefined} sidecar */
const clipIn = (ref, sidecar) => sidecar?.clips.find(({ serial }) => serial === ref.serial);
/** @param {ClipRef} ref */
const clipOf = (ref) => clipIn(ref, work.sidecars[ref.sidecar ?? ""]);
/** @param {ClipRef} ref */
const nameNow = (ref) => clipOf(ref)?.name ?? ref.name;

/** @param {ClipRef} ref */
function nameOnDisk(ref) {
  const saved = files.sidecars[ref.sidecar ?? ""]?.saved;
  return clipIn(ref, saved && JSON.parse(saved))?.name ?? ref.name;
}

/** @param {ClipRef} a @param {ClipRef} b */
const areSame = (a, b) =>
  a.serial && b.serial
    ? a.serial === b.serial
    : JSON.stringify(nameNow(a)) === JSON.stringify(nameNow(b));

/** @param {unknown} name @param {string[]} sidecars The first that has such a clip counts. @returns {ClipRef} */
function refTo(name, sidecars) {
  for (const sidecar of sidecars) {
    const entry = work.sidecars[sidecar]?.clips.find((each) => each.name === name);
    if (entry) return { name, sidecar, serial: entry.serial };
  }
  return { name };
}

const unsaved = () =>
  [...known].flatMap(([key, { target, first, saved }]) => {
    const ref = work.marks[key] ?? first;
    return areSame(ref, saved) ? [] : [{ key, target, ref, saved }];
  });

/** @returns {Mark[]} */
export const unsavedMarks = () =>
  unsaved().map(({ target, ref, saved }) => ({
    target,
    clip: nameNow(ref),
    was: nameOnDisk(saved),
  }));

/** Returns a function that notes today's unsaved marks as saved. */
export function noteSavingMarks() {
  const sent = unsaved();
  return () => sent.forEach(({ key, ref }) => Object.assign(known.get(key) ?? {}, { saved: ref }));
}

/** Inside a change(), puts back what the disk has, there and wherever the clip is gone. @param {Set<string>} keys */
export function dropMarks(keys) {
  for (const { key, ref, saved } of unsaved())
    if (keys.has(key) || (ref.serial && !clipOf(ref))) work.marks[key] = saved;
}

/** Takes what the disk now has for a mark, in each step that had what it had before. @param {string} key @param {ClipRef} ref */
function catchUpMark(key, ref) {
  const mark = known.get(key);
  if (!mark || areSame(mark.saved, ref)) return;
  const { saved } = mark;
  rewrite(({ marks }) => key in marks && areSame(marks[key], saved) && (marks[key] = ref));
  Object.assign(mark, { first: areSame(mark.first, saved) ? ref : mark.first, saved: ref });
}

/** Tiled animations that are not edited take what the disk has. @param {Scene} scene As the work now makes it. */
export function catchUpAnimations({ tilesets }) {
  const edited = new Set(unsaved().map(({ key }) => key));
  for (const { animationTarget, animations } of tilesets) {
    if (!animationTarget) continue;
    const framesOf = new Map(animations.map(({ tile, frames }) => [tile, frames]));
    for (const [tile] of knownMarks(animationTarget)) {
      const key = markKey({ ...animationTarget, tile });
      if (!edited.has(key)) catchUpMark(key, { name: framesOf.get(tile) ?? null });
    }
  }
}

/** The tiles of a tileset whose marks were ever edited, and what each holds now. @param {Target} owner @returns {[number, unknown][]} */
export function knownMarks(owner, onlyUnsaved = false) {
  return [...known].flatMap(([key, { target, first, saved }]) => {
    const ref = work.marks[key] ?? first;
    const counts =
      key === markKey({ ...owner, tile: target.tile }) && !(onlyUnsaved && areSame(ref, saved));
    return counts ? [[target.tile, nameNow(ref)]] : [];
  });
}

/** Gives the edit that sets the server's marks, for change(). @param {Mark[]} marks */
export function prepareMarks(marks) {
  const ofMap = ui.scene ? [...ui.scene.sidecars, ui.scene.homeSidecar] : [];
  const edited = new Set(unsaved().map(({ key }) => key));
  for (const { target, was } of marks) {
    const [key, ref] = [markKey(target), refTo(was, ofMap)];
    if (!known.has(key)) known.set(key, { target, first: ref, saved: ref });
    else if (!edited.has(key)) catchUpMark(key, ref);
  }
  return () => {
    numberClips(Object.values(work.sidecars));
    for (const { target, clip } of marks)
      work.marks[markKey(target)] = refTo(clip, [ui.sidecar, ...ofMap]);
  };
}
