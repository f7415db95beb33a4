// What is being edited, its history, and what the page shows.

/** @import {Analysis, Assignment, Pick, Project, Scene, Sidecar, State} from "./types.js" */

/** Everything that undo covers. Its objects are replaced by undo, so hold indexes and not them. */
export const work = {
  /** @type {State} */
  state: { sessionId: "session", tilesets: [] },
  /** @type {Sidecar} */
  sidecar: { version: 1, tileset: "", clips: {} },
  /** @type {Assignment[]} Those not yet written into the map. */
  assignments: [],
};

/** @typedef {keyof typeof work} Part */
/** @type {Part[]} */
export const parts = ["state", "sidecar", "assignments"];

/** For each part: its file, that file's version, and the part as it was last saved. */
export const files = {
  state: { path: "session-editor-state.json", version: "", saved: JSON.stringify(work.state) },
  sidecar: { path: "", version: "", saved: JSON.stringify(work.sidecar) },
  assignments: { path: "", version: "", saved: "[]" },
};

export const ui = {
  view: "tilesets",
  panel: "tiles",
  tileset: 0,
  /** @type {Pick | null} */
  pick: null,
  /** @type {number[]} The tiles last selected with no pick under way. */
  selection: [],
  /** @type {Project} */
  project: { name: "", states: [], maps: [], sidecars: [], images: [] },
  /** @type {Analysis} */
  analysis: { tilesets: [], warnings: [] },
  /** @type {Scene | null} The map of the Clips view. */
  scene: null,
  /** @type {{name: string, frames: [string, number, number][]}[]} */
  playedClips: [],
  /** @type {{text: string, action?: {label: string, run: () => unknown}} | null} */
  notice: null,
};

/** @type {{undo: string[], redo: string[]}} */
export const history = { undo: [], redo: [] };
const MOST_UNDO_STEPS = 200;

export const events = new EventTarget();

/** Draws the page again. */
export const refresh = () => events.dispatchEvent(new Event("refresh"));

/** Also asks the server what the work now means. */
export function workChanged() {
  events.dispatchEvent(new Event("work"));
  refresh();
}

/** @param {Partial<typeof ui>} changes */
export function show(changes) {
  Object.assign(ui, changes);
  refresh();
}

/** Makes one step of undo. @param {() => unknown} edit */
export function change(edit) {
  const before = JSON.stringify(work);
  edit();
  if (JSON.stringify(work) !== before) {
    history.undo = [...history.undo.slice(1 - MOST_UNDO_STEPS), before];
    history.redo = [];
  }
  workChanged();
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const snapshot = history[way].pop();
  if (snapshot === undefined) return;
  history[way === "undo" ? "redo" : "undo"].push(JSON.stringify(work));
  Object.assign(work, JSON.parse(snapshot));
  ui.pick = null;
  ui.tileset = Math.max(0, Math.min(ui.tileset, work.state.tilesets.length - 1));
  workChanged();
}

/** Sets a part to what a file holds, in the history too. @template {Part} P @param {P} part @param {(typeof work)[P]} value */
export function adopt(part, value) {
  work[part] = value;
  files[part].saved = JSON.stringify(value);
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const rewritten = history[way].map((text) =>
      JSON.stringify({ ...JSON.parse(text), [part]: value }),
    );
    history[way] = [...new Set(rewritten)].filter((text) => text !== JSON.stringify(work));
  }
  ui.pick = null;
  workChanged();
}

/**
 * Once `saved` are in the map's file, an earlier step of the history is the taking back of some.
 * @param {Assignment[]} saved @param {Assignment[][]} inverses What takes back each of them.
 */
export function rebaseAssignments(saved, inverses) {
  const texts = saved.map((each) => JSON.stringify(each));
  /** @param {typeof work} step */
  const rebased = (step) => {
    const first = texts.findIndex((text, at) => text !== JSON.stringify(step.assignments[at]));
    const shared = first < 0 ? saved.length : first;
    const takenBack = inverses.slice(shared).reverse().flat();
    return { ...step, assignments: [...takenBack, ...step.assignments.slice(shared)] };
  };
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    history[way] = history[way].map((text) => JSON.stringify(rebased(JSON.parse(text))));
  }
  Object.assign(work, rebased(work));
  workChanged();
}

/** @param {Part} part */
export const isUnsaved = (part) => JSON.stringify(work[part]) !== files[part].saved;

export const currentTileset = () => work.state.tilesets[ui.tileset];

/** Runs something that may fail, and says so if it does. @param {() => Promise<unknown>} task */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    show({ notice: { text: /** @type {Error} */ (error).message } });
  }
}
