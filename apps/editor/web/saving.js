// Saving all the work at once, and the ways out of a conflict.

import { describe, post } from "./api.js";
import { catchUp, closeSidecar, readDisk, reopen, unsavedWork } from "./documents.js";
import { typingField } from "./dom.js";
import { forgetMarks, noteSaved, unsavedMarks } from "./marks.js";
import { files, hasEditUnderWay, inTurn, isUnsaved, openFiles, show, ui } from "./store.js";

/** @import {Conflict} from "./types.js" */
/** @typedef {{text: string, actions: [string, () => unknown][]}} Banner */

/** The paths that a save would write. */
export const unsavedPaths = () => [
  ...new Set([
    ...openFiles()
      .filter(isUnsaved)
      .map(({ path }) => path),
    ...unsavedMarks().map(({ target }) => target.file),
  ]),
];

export const isAllSaved = () =>
  !unsavedPaths().length &&
  !hasEditUnderWay() &&
  (typingField()?.hasAttribute("data-transient") ?? true);

/** @param {string} path */
const fileAt = (path) => openFiles().find((file) => file.path === path);

/** @type {string[]} The files that this save may write over, while it meets one conflict after another. */
let over = [];

async function save() {
  await readDisk();
  const sent = unsavedWork(openFiles());
  /** @type {{conflicts: Conflict[], versions: Record<string, string>}} */
  const { conflicts, versions } = await post("/api/save", { ...sent, over });
  for (const conflict of conflicts) Object.assign(fileAt(conflict.path) ?? {}, { conflict });
  ui.conflicts = conflicts.filter(({ targets }) => targets);
  if (conflicts.length) return show({ notice: { text: "Not saved; your work is still here." } });
  over = [];
  noteSaved(sent.marks);
  for (const { path, now } of sent.documents) {
    const file = fileAt(path);
    if (!file) continue;
    Object.assign(file, { saved: JSON.stringify(now), conflict: null });
    if (path in versions) file.version = versions[path];
    else await catchUp(file);
  }
  show({ notice: null });
}

/** @param {() => unknown} first */
const saveAfter = (first) =>
  inTurn(async () => {
    await first();
    await save().catch((error) => {
      const offline = error.code === "offline";
      const text = `Not saved; your work is still here. ${offline ? "" : error.message}`;
      show({ offline, notice: { text } });
    });
  });

export const saveAll = () => saveAfter(() => (over = []));

/** Drops the edits that are in conflict. @param {Conflict} conflict */
async function giveWay(conflict) {
  const file = fileAt(conflict.path);
  if (file) await reopen(file);
  forgetMarks(conflict.targets ?? []);
  show({ conflicts: ui.conflicts.filter((other) => other !== conflict), notice: null });
}

/** @param {Conflict} conflict */
async function keepBoth(conflict) {
  const copy = await post("/api/copy", { path: conflict.path, ...unsavedWork(openFiles()) });
  await giveWay(conflict);
  show({ notice: { text: `Your version is saved as ${copy.path}. The newer file is open.` } });
}

/** @param {Conflict} conflict @returns {Banner} */
function bannerFor(conflict) {
  const { kind, path, fault, places = [] } = conflict;
  const named =
    places.slice(0, 3).join("; ") + (places.length > 3 ? ` and ${places.length - 3} more` : "");
  const saveOver = () => saveAfter(() => over.push(path));
  /** @type {Banner["actions"]} */
  const drop = [["Drop those and save the rest", () => saveAfter(() => giveWay(conflict))]];
  if (kind === "missing") {
    const close = () => {
      closeSidecar(files.sidecars[path]);
      show({ sidecar: "", scene: null });
    };
    /** @type {Banner["actions"]} */
    const closing = path in files.sidecars ? [["Let it go", close]] : [];
    return {
      text: `${path} is no longer on disk.`,
      actions: [["Write it again", saveAll], ...closing],
    };
  }
  if (kind === "broken" && fault)
    return {
      text: `The file on disk is broken. ${describe(fault)}. Mend it, or set it aside to save yours.`,
      actions: [["Set it aside and save", saveOver]],
    };
  if (kind === "unreadable" && fault)
    return {
      text: `Clips cannot be assigned in ${describe(fault)}. Mend that and save again.`,
      actions: drop,
    };
  if (kind === "lost")
    return {
      text: `${path} has changed, and no longer has what you gave a clip: ${named}.`,
      actions: drop,
    };
  const what = kind === "changed" ? path : `In ${path}, the clip of ${named}`;
  return {
    text: `${what} was changed by something else. “Save over it” adds your edits to the newer file.`,
    actions: [
      ["Save over it", saveOver],
      ["Take the newer file", () => inTurn(() => giveWay(conflict))],
      ["Keep both", () => inTurn(() => keepBoth(conflict))],
    ],
  };
}

export const conflictBanners = () =>
  [...openFiles().flatMap(({ conflict }) => conflict ?? []), ...ui.conflicts].map(bannerFor);
