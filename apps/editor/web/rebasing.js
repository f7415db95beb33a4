// Carrying the work, and every step of its history, over to a file that has changed on disk.

import { post } from "./api.js";
import {
  afterReplacing,
  events,
  everyStep,
  files,
  isEdited,
  numberClips,
  rewrite,
  setTree,
  treeOf,
  ui,
} from "./store.js";
import { tidyState } from "./tidy-state.js";

/** @import {OpenFile, Question} from "./types.js" */
/** @typedef {{tree: any, text: string, version: string, stamp: string}} Read */

/** @param {{path: string, kind: string}} file @returns {Promise<Read>} */
export async function readDocument({ path, kind }) {
  const read = await post("/api/open", { path, kind });
  if (kind === "state") tidyState(read.tree, path);
  if (kind === "sidecar") numberClips([read.tree]);
  return read;
}

/**
 * Makes `read` the file's saved version.
 * @param {OpenFile} file @param {Partial<Read>} read
 * @param {(old: any) => unknown} [treeFor] Gives each step's new tree. By default they all get the file's.
 */
export function adopt(file, { tree, ...read }, treeFor = () => tree) {
  const keepsArt = isEdited(file) && JSON.stringify(treeFor(treeOf(file))) !== JSON.stringify(tree);
  const opened = JSON.stringify(tree);
  Object.assign(file, read, { opened, saved: opened, conflict: null });
  rewrite((step) => {
    setTree(file, treeFor(treeOf(file, step)), step);
    if (file === files.state && !keepsArt) step.art = {};
  });
  afterReplacing();
  if (file === files.state) events.dispatchEvent(new Event("state-opened"));
}

/** The file's distinct trees as JSON, the current one first. @param {OpenFile} file */
export const treesInHistory = (file) => [
  ...new Set(everyStep().map((step) => JSON.stringify(treeOf(file, step)))),
];

/**
 * Merges each step of the work with the newer file. If the merge has a question, this changes
 * nothing and returns it.
 * @param {OpenFile} file @param {Read} read
 * @param {Record<string, boolean>} [answers] By the text of each question. Without it, none is asked.
 * @returns {Promise<Question | undefined>}
 */
export async function rebase(file, read, answers) {
  for (;;) {
    const texts = treesInHistory(file);
    const { newer, trees, questions } = await post("/api/rebase", {
      path: file.path,
      base: JSON.parse(file.saved),
      newer: read.tree,
      trees: texts.map((text) => JSON.parse(text)),
      answers,
    });
    if (answers && questions.length) return questions[0];
    const now = treesInHistory(file);
    if (now[0] !== texts[0] || now.some((text) => !texts.includes(text))) continue;
    if (file.kind === "sidecar" && file.path === ui.sidecar) {
      const shown = treeOf(file).clips[ui.clip]?.serial;
      const index = trees[0].clips.findIndex((/** @type {any} */ { serial }) => serial === shown);
      if (index >= 0) ui.clip = index;
    }
    adopt(file, { ...read, tree: newer }, (old) => trees[texts.indexOf(JSON.stringify(old))]);
    return undefined;
  }
}
