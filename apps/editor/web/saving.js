// Saving all the work at once, and the ways out of a conflict.

import { describe, post } from "./api.js";
import { listed } from "./controls.js";
import { catchUp, closeDocument, follow, openSidecar, readDisk, unsavedWork } from "./documents.js";
import { typingField } from "./dom.js";
import { dropMarks, markKey, noteSavingMarks, unsavedMarks } from "./marks.js";
import { readDocument, rebase } from "./rebasing.js";
import { agreed, riskSentences } from "./risks.js";
import {
  bonds,
  change,
  files,
  hasEditUnderWay,
  inTurn,
  isEdited,
  isUnsaved,
  openFiles,
  refresh,
  setTree,
  show,
  ui,
  work,
} from "./store.js";

/** @import {Conflict, OpenFile, Risk} from "./types.js" */
/** @typedef {{text: string, actions: [string, () => unknown][]}} Banner */

/** Whether a clip has another name than on disk, so that other files will follow it. */
const hasRenames = () =>
  Object.values(files.sidecars).some((file) => {
    /** @type {typeof work.sidecars[string]} */
    const saved = isEdited(file) ? JSON.parse(file.saved) : { clips: [] };
    const names = new Map(saved.clips.map(({ serial, name }) => [serial, name]));
    return work.sidecars[file.path].clips.some(
      ({ serial, name }) => (names.get(serial) ?? name) !== name,
    );
  });

/** @type {string[]} */
let followers = [];
follow(
  "/api/foresee",
  () => (hasRenames() ? unsavedWork() : null),
  ({ paths }) => (followers = paths) && refresh(),
  () => (followers = []),
);

/** The paths that a save would write. */
export const unsavedPaths = () => [
  ...new Set([
    ...openFiles()
      .filter(isUnsaved)
      .map(({ path }) => path),
    ...unsavedMarks().map(({ target }) => target.file),
    ...(hasRenames() ? followers : []),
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

/** Returns whether it was saved. */
async function save() {
  await readDisk();
  const [sent, noteMarksSaved] = [unsavedWork(openFiles()), noteSavingMarks()];
  /** @type {{conflicts: Conflict[], risks: Risk[], versions: Record<string, string>}} */
  const { conflicts, risks, versions } = await post("/api/save", { ...sent, over, agreed });
  for (const conflict of conflicts.filter(({ targets }) => !targets))
    Object.assign(fileAt(conflict.path) ?? {}, { conflict });
  Object.assign(ui, { conflicts: conflicts.filter(({ targets }) => targets), risks });
  if (conflicts.length || risks.length) {
    show({ notice: { text: "Not saved; your work is still here." } });
    return false;
  }
  over = [];
  agreed.length = bonds.length = 0;
  noteMarksSaved();
  for (const { path, now } of sent.documents) {
    const file = fileAt(path);
    if (!file) continue;
    Object.assign(file, { saved: JSON.stringify(now), conflict: null });
    if (path in versions) file.version = versions[path];
    else await catchUp(file);
  }
  show({ notice: null });
  return true;
}

/** For a task that changes files on disk, in its turn. It throws unless all the work is saved. */
export async function saveFirst() {
  if (unsavedPaths().length && !(await save()))
    throw new Error("Nothing was done, since your work must be saved first.");
}

/** @param {() => unknown} first The save is left out if this gives false. */
const saveAfter = (first) =>
  inTurn(async () => {
    if ((await first()) === false) return refresh();
    await save().catch((error) => {
      const offline = error.code === "offline";
      const text = `Not saved; your work is still here. ${offline ? "" : error.message}`;
      show({ offline, notice: { text } });
    });
  });

export const saveAll = () => saveAfter(() => (over = []));

/** Merges the file's edits into the newer file, and saves, unless there is a question. @param {OpenFile} file @param {Record<string, boolean>} answers */
const mergeAndSave = (file, answers) =>
  saveAfter(async () => {
    const question = await rebase(file, await readDocument(file), answers);
    if (question) file.conflict = { kind: "changed", path: file.path, question, answers };
    return !question;
  });

/** The parts of the work that are in conflict, and all that an unsaved edit has changed along with them. @param {Conflict} conflict */
function partsOf({ path, targets }) {
  const parts = new Set(targets?.map(markKey) ?? [path]);
  for (const part of parts)
    for (const bond of bonds) if (bond.includes(part)) bond.forEach((each) => parts.add(each));
  return parts;
}

/** @param {Conflict} conflict */
function editedAlong(conflict) {
  const parts = partsOf(conflict);
  return openFiles().filter((file) => parts.has(file.path) && isEdited(file));
}

/** Drops the edits that are in conflict, each one whole. That is a step of undo. @param {Conflict} conflict */
async function giveWay(conflict) {
  const file = conflict.targets ? undefined : fileAt(conflict.path);
  if (file) await rebase(file, await readDocument(file));
  const [parts, others] = [partsOf(conflict), ui.conflicts.filter((each) => each !== conflict)];
  change(() => {
    for (const each of editedAlong(conflict)) setTree(each, JSON.parse(each.saved));
    if (parts.has(files.state.path)) work.art = {};
    dropMarks(parts);
  });
  show({ conflicts: others, pick: null });
}

/** @param {Conflict} conflict */
async function keepBoth(conflict) {
  /** @type {string[]} */
  const copies = [];
  for (const path of new Set([conflict.path, ...editedAlong(conflict).map((file) => file.path)]))
    copies.push((await post("/api/copy", { path, ...unsavedWork(openFiles()) })).path);
  await giveWay(conflict);
  const text = `Your version is saved as ${listed(copies)}. The newer file is open.`;
  const action = { label: "Open your version", run: () => openSidecar(copies[0]) };
  show({ notice: conflict.path in files.sidecars ? { text, action } : { text } });
}

/** @param {Conflict} conflict @returns {Banner} */
function changedBanner(conflict) {
  const { path, question, answers, places = [] } = conflict;
  const file = conflict.targets ? undefined : fileAt(path);
  /** @type {Banner["actions"]} */
  const ways = [
    ["Take the newer file", () => inTurn(() => giveWay(conflict))],
    ["Keep both", () => inTurn(() => keepBoth(conflict))],
  ];
  if (file && question) {
    const answer = (/** @type {boolean} */ yes) => () =>
      mergeAndSave(file, { ...answers, [question.text]: yes });
    return {
      text: `${path}: ${question.text}`,
      actions: [[question.yes, answer(true)], [question.no, answer(false)], ways[0]],
    };
  }
  const what = file ? path : `In ${path}, ${listed(places, 3, "; ")}`;
  const along = editedAlong(conflict).flatMap((each) => (each === file ? [] : each.path));
  const also = along.length ? ` The other two ways also drop your edits of ${listed(along)}.` : "";
  const saveOver = () => (file ? mergeAndSave(file, {}) : saveAfter(() => over.push(path)));
  return {
    text: `${what} was changed by something else. “Save over it” adds your edits to the newer file.${also}`,
    actions: [["Save over it", saveOver], ...ways],
  };
}

/** @param {Conflict} conflict @returns {Banner} */
function bannerFor(conflict) {
  const { kind, path, fault, places = [] } = conflict;
  /** @type {Banner["actions"]} */
  const drop = [["Drop those and save the rest", () => saveAfter(() => giveWay(conflict))]];
  if (kind === "missing") {
    const file = fileAt(path);
    const close = () => {
      if (file) closeDocument(file);
      show({ sidecar: "", scene: null });
    };
    /** @type {Banner["actions"]} */
    const closing = file === files.state ? [] : [["Let it go", close]];
    return {
      text: `${path} is no longer on disk.`,
      actions: [["Write it again", saveAll], ...closing],
    };
  }
  if (kind === "broken" && fault)
    return {
      text: `The file on disk is broken. ${describe(fault)}. Mend it, or set it aside to save yours.`,
      actions: [["Set it aside and save", () => saveAfter(() => over.push(path))]],
    };
  if (kind === "unreadable" && fault)
    return {
      text: `Tiles cannot be edited in ${describe(fault)}. Mend that and save again.`,
      actions: drop,
    };
  if (kind === "lost")
    return {
      text: `${path} has changed, and no longer has what you edited: ${listed(places, 3, "; ")}.`,
      actions: drop,
    };
  if (kind === "renumbered")
    return {
      text: `The tiles of ${path} were renumbered after you gave clips to them.`,
      actions: drop,
    };
  return changedBanner(conflict);
}

/** @returns {Banner[]} */
export function conflictBanners() {
  const { risks } = ui;
  const conflicts = [...openFiles().flatMap(({ conflict }) => conflict ?? []), ...ui.conflicts];
  /** @type {Banner} */
  const warning = {
    text: riskSentences(risks).join(" "),
    actions: [["Save anyway", () => saveAfter(() => agreed.push(...risks))]],
  };
  return [...conflicts.map(bannerFor), ...(risks.length ? [warning] : [])];
}
