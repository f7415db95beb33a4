// What is being edited, its history, and what the page shows.

/** @import {Analysis, State} from "./state-types.js" */
/** @import {Pick, Project, Scene} from "./types.js" */
/** @import {Conflict, Diagnostic, Findings, OpenFile, PlayedClips, Sidecar, Uses} from "./types.js" */

/** Everything that undo covers. Its objects are replaced by undo, so hold indexes and not them. */
export const work = {
  /** @type {State} */
  state: { sessionId: "session", tilesets: [] },
  /** @type {Record<string, Sidecar>} Those that were opened, by their paths. */
  sidecars: {},
  /** @type {Record<string, unknown>} See marks.js. */
  marks: {},
};

/** A file that is not on disk yet. @param {string} path @param {object} tree @returns {OpenFile} */
export function newFile(path, tree) {
  const opened = JSON.stringify(tree);
  return { path, version: "", stamp: "", text: "", opened, saved: opened, conflict: null };
}

/** The files of the work. */
export const files = {
  state: newFile("session-editor-state.json", work.state),
  /** @type {Record<string, OpenFile>} */
  sidecars: {},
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
  project: {
    name: "",
    revision: "",
    states: [],
    maps: [],
    sidecars: [],
    images: [],
    stamps: [],
    clipNames: [],
  },
  /** @type {Findings | null} */
  findings: null,
  offline: false,
  /** @type {Analysis} */
  analysis: { tilesets: [], warnings: [] },
  /** The paths of the Clips view's map and sidecar, and the index of its clip. */
  map: "",
  sidecar: "",
  clip: 0,
  /** @type {Scene | null} */
  scene: null,
  /** @type {Map<string, Diagnostic>} Why a map or a sidecar could not be opened, by its path. */
  unopened: new Map(),
  /** @type {PlayedClips | null} */
  played: null,
  /** @type {Uses | null} */
  uses: null,
  /** @type {Conflict[]} Those of marks, from the last save. */
  conflicts: [],
  /** @type {Map<string, string>} Why a question that is asked again and again failed, by its route. */
  faults: new Map(),
  /** @type {{text: string, action?: {label: string, run: () => unknown}} | null} */
  notice: null,
};

/** Where on the screen an edit is made. */
function place() {
  const { view, panel, tileset, map, sidecar, clip } = ui;
  return view === "clips" ? { view, map, sidecar, clip } : { view, panel, tileset };
}

/** @typedef {{work: string, undo: Partial<typeof ui>, redo: Partial<typeof ui>}} Step The work, and where each way leads. */
/** @type {{undo: Step[], redo: Step[]}} */
export const history = { undo: [], redo: [] };
const MOST_UNDO_STEPS = 200;

export const events = new EventTarget();

/** Draws the page again. */
export const refresh = () => events.dispatchEvent(new Event("refresh"));

/** @param {Partial<typeof ui>} changes */
export function show(changes) {
  Object.assign(ui, changes);
  refresh();
}

/** Makes one step of undo. @param {() => unknown} edit */
export function change(edit) {
  const [before, undo] = [JSON.stringify(work), place()];
  edit();
  if (JSON.stringify(work) !== before) {
    const step = { work: before, undo, redo: place() };
    history.undo = [...history.undo.slice(1 - MOST_UNDO_STEPS), step];
    history.redo = [];
  }
  show({ notice: null, conflicts: [] });
}

/** Shows the place of the edit, too. @param {"undo" | "redo"} way */
export function travel(way) {
  const step = history[way].pop();
  if (!step) return;
  history[way === "undo" ? "redo" : "undo"].push({ ...step, work: JSON.stringify(work) });
  Object.assign(work, JSON.parse(step.work));
  if ((step[way].tileset ?? ui.tileset) !== ui.tileset) ui.selection = [];
  Object.assign(ui, step[way], { notice: null, conflicts: [] });
  afterReplacing();
}

function afterReplacing() {
  const tileset = Math.max(0, Math.min(ui.tileset, work.state.tilesets.length - 1));
  show({ tileset, pick: null });
}

/** Alters the work and every step of its history alike. @param {(step: typeof work) => unknown} edit */
export function rewrite(edit) {
  edit(work);
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const steps = history[way].map((step) => {
      const earlier = JSON.parse(step.work);
      edit(earlier);
      return { ...step, work: JSON.stringify(earlier) };
    });
    const now = JSON.stringify(work);
    history[way] = steps.filter((step, at) => step.work !== (steps[at + 1]?.work ?? now));
  }
}

/** Sets a file's part of the work to what was read. @param {OpenFile} file @param {any} tree */
export function adopt(file, tree) {
  file.opened = file.saved = JSON.stringify(tree);
  rewrite((step) =>
    file === files.state ? (step.state = tree) : (step.sidecars[file.path] = tree),
  );
  afterReplacing();
}

export const openFiles = () => [files.state, ...Object.values(files.sidecars)];
/** @param {OpenFile} file */
export const treeOf = (file) => (file === files.state ? work.state : work.sidecars[file.path]);
/** @param {OpenFile} file */
export const isEdited = (file) => JSON.stringify(treeOf(file)) !== file.saved;
/** Also if the disk no longer has what was saved. @param {OpenFile} file */
export const isUnsaved = (file) => file.conflict !== null || isEdited(file);

export const currentTileset = () => work.state.tilesets[ui.tileset];

/** Runs something that may fail, and says so if it does. @param {() => Promise<unknown>} task */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    const { message, code } = /** @type {Error & {code?: string}} */ (error);
    show(code === "offline" ? { offline: true } : { notice: { text: message } });
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let editsUnderWay = 0;

/** As attempt(), once every earlier task has ended. @param {() => unknown} task */
export const inTurn = (task) => (queue = queue.then(() => attempt(async () => task())));

/** For an edit that needs the server. It counts as unsaved, and later tasks wait for it. @param {Promise<unknown>} edit */
export function pending(edit) {
  editsUnderWay += 1;
  queue = Promise.allSettled([queue, edit]).then(() => {
    editsUnderWay -= 1;
    refresh();
  });
  refresh();
  return edit;
}

export const hasEditUnderWay = () => editsUnderWay > 0;
