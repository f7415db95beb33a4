// What is being edited, its history, and what the page shows.

/** @import {Analysis, State} from "./state-types.js" */
/** @import {Pick, Project, Scene} from "./types.js" */
/** @import {Conflict, Diagnostic, Findings, OpenFile, PlayedClips, Sidecar, Uses} from "./types.js" */
/** @import {Risk} from "./types.js" */

/** Everything that undo covers. Its objects are replaced by undo, so hold indexes and not them. */
export const work = {
  /** @type {State} */
  state: { sessionId: "session", tilesets: [] },
  /** @type {Record<string, Sidecar>} Those that were opened, by their paths. */
  sidecars: {},
  /** @type {Record<string, import("./marks.js").ClipRef>} See marks.js. */
  marks: {},
  /** @type {Record<string, number>} For each image that the state was repaired for, the version that its picks fit. */
  art: {},
};

/** For each kind of document but the state, its key in `work` and in `files`. */
export const SHELVES = /** @type {const} */ ({ sidecar: "sidecars" });

/** A file that is not on disk yet. @param {OpenFile["kind"]} kind @param {string} path @param {object} tree @returns {OpenFile} */
export function newFile(kind, path, tree) {
  const opened = JSON.stringify(tree);
  return { kind, path, version: "", stamp: "", text: "", opened, saved: opened, conflict: null };
}

/** The files of the work. */
export const files = {
  state: newFile("state", "session-editor-state.json", work.state),
  /** @type {Record<string, OpenFile>} */
  sidecars: {},
};

/** @typedef {{label: string, run: () => unknown}} Action */

export const ui = {
  view: "tilesets",
  panel: "tiles",
  tileset: 0,
  /** @type {Pick | null} */
  pick: null,
  /** @type {number[]} The tiles last selected with no pick under way. */
  selection: [],
  /** @type {{id: string, tiles?: number[]} | null} The open animation's strand, and the bases of its block. */
  open: null,
  showsMarks: true,
  /** @type {Project} */
  project: {
    name: "",
    revision: "",
    states: [],
    maps: [],
    tilesets: [],
    sidecars: [],
    images: [],
    stamps: [],
    clipNames: [],
  },
  /** @type {Findings | null} */
  findings: null,
  offline: false,
  /** Counts the times that the server turned out to have forgotten what it gave. */
  lapses: 0,
  /** @type {Analysis} */
  analysis: { tilesets: [], warnings: [] },
  /** The paths of the Animate view's map (or tileset) and sidecar, its sheet's name, and the index of its clip. */
  map: "",
  sidecar: "",
  sheet: "",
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
  /** @type {Risk[]} Those that stopped the last save. */
  risks: [],
  /** @type {Map<string, string>} Why a question that is asked again and again failed, by its route. */
  faults: new Map(),
  /** @type {{text: string, action?: Action, otherAction?: Action} | null} */
  notice: null,
};

/** Where on the screen an edit is made. */
function place() {
  const { view, panel, tileset, map, sidecar, clip, sheet, open } = ui;
  return view === "animate"
    ? { view, map, sidecar, clip, sheet, open }
    : { view, panel, tileset, open };
}

/**
 * @typedef {object} Step
 * @property {string} work As JSON.
 * @property {Partial<typeof ui>} undo Where on the screen an undo leads.
 * @property {Partial<typeof ui>} redo
 * @property {string[]} folds The titles of the folded sections that were open.
 * @property {(way: "undo" | "redo") => Promise<unknown>} [act] For a step that changes files on disk, and not the work.
 */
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

/** Has each question that follows the work asked again. */
export const askAgain = () => show({ lapses: ui.lapses + 1 });

let serials = 0;

/** Gives each clip that has none a serial, by which it is known through renames and merges. @param {Sidecar[]} sidecars */
export function numberClips(sidecars) {
  for (const { clips } of sidecars) {
    const seen = new Set();
    for (const entry of clips) {
      if (!entry.serial || seen.has(entry.serial)) entry.serial = serials += 1;
      seen.add(entry.serial);
    }
  }
}

/** @type {string[][]} For each unsaved edit of several parts, the paths of its documents and the keys of its marks. */
export const bonds = [];

/** @param {typeof work} before */
function noteBond(before) {
  /** @type {(a: unknown, b: unknown) => boolean} */
  const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);
  const documents = openFiles().filter((file) => differ(treeOf(file), treeOf(file, before)));
  const marks = Object.keys({ ...before.marks, ...work.marks }).filter((key) =>
    differ(before.marks[key], work.marks[key]),
  );
  const parts = [...documents.map(({ path }) => path), ...marks];
  if (parts.length > 1) bonds.push(parts);
}

/** @param {Omit<Step, "redo" | "folds">} step */
function addStep(step) {
  const open = [...document.querySelectorAll("details[open] > summary")];
  const folds = open.map(({ textContent }) => textContent ?? "");
  history.undo = [...history.undo.slice(1 - MOST_UNDO_STEPS), { ...step, redo: place(), folds }];
  history.redo = [];
}

/** Makes one step of undo, however many documents and marks it changes. @param {() => unknown} edit */
export function change(edit) {
  const [before, undo] = [JSON.stringify(work), place()];
  edit();
  numberClips(Object.values(work.sidecars));
  if (JSON.stringify(work) !== before) {
    addStep({ work: before, undo });
    noteBond(JSON.parse(before));
  }
  show({ notice: null, conflicts: [], risks: [] });
}

/** Makes a step of undo for something that was done on disk. @param {Step["act"]} act */
export const addDiskStep = (act) => addStep({ work: JSON.stringify(work), undo: place(), act });

/** @param {"undo" | "redo"} way */
async function takeStep(way) {
  const act = history[way].at(-1)?.act;
  if (act) {
    await act(way).catch((error) => {
      if (error.code !== "changed-on-disk") throw error;
      history[way] = [];
      throw new Error(`${error.fault.file} has changed since, so the repair is the end of ${way}.`);
    });
  }
  const step = history[way].pop();
  if (!step) return;
  const before = { ...work };
  history[way === "undo" ? "redo" : "undo"].push({ ...step, work: JSON.stringify(work) });
  if (!act) Object.assign(work, JSON.parse(step.work));
  noteBond(before);
  Object.assign(ui, step[way], { selection: [], notice: null, conflicts: [], risks: [] });
  afterReplacing();
  events.dispatchEvent(new CustomEvent("travelled", { detail: { before, folds: step.folds } }));
}

/** Shows the place of the edit, too. It waits only if the server is needed. @param {"undo" | "redo"} way */
export const travel = (way) =>
  hasEditUnderWay() || history[way].at(-1)?.act
    ? pending(inTurn(() => takeStep(way)))
    : takeStep(way);

export function afterReplacing() {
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
    history[way] = steps.filter(
      (step, at) => step.act || step.work !== (steps[at + 1]?.work ?? now),
    );
  }
}

/** The work, and then each step of its history. @returns {(typeof work)[]} */
export const everyStep = () => [
  work,
  ...[...history.undo, ...history.redo].map((step) => JSON.parse(step.work)),
];

export const openFiles = () => [
  files.state,
  ...Object.values(SHELVES).flatMap((shelf) => Object.values(files[shelf])),
];
/** @param {OpenFile} file @param {typeof work} [step] @returns {any} */
export const treeOf = ({ kind, path }, step = work) =>
  kind === "state" ? step.state : step[SHELVES[kind]][path];
/** @param {OpenFile} file @param {any} tree @param {typeof work} [step] */
export const setTree = ({ kind, path }, tree, step = work) =>
  kind === "state" ? (step.state = tree) : (step[SHELVES[kind]][path] = tree);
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
