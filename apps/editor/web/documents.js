// Opening files, following the disk, and asking the server how the work plays.

import { ServerError, listProject, post, stamps } from "./api.js";
import { typingField } from "./dom.js";
import { catchUpAnimations, unsavedMarks } from "./marks.js";
import { adopt, readDocument, rebase, treesInHistory } from "./rebasing.js";
import {
  SHELVES,
  attempt,
  events,
  files,
  inTurn,
  isEdited,
  isUnsaved,
  newFile,
  openFiles,
  refresh,
  rewrite,
  show,
  treeOf,
  ui,
  work,
} from "./store.js";

/** @import {OpenFile} from "./types.js" */

const LEAST_POLL_MS = 1000;

/** @param {string} path */
export async function openState(path) {
  await inTurn(() => {});
  const read = await readDocument({ path, kind: "state" });
  if (isUnsaved(files.state) && !confirm(`Discard the unsaved changes to ${files.state.path}?`))
    return;
  if (path !== files.state.path) ui.analysis = { tilesets: [], warnings: [] };
  files.state.path = path;
  Object.assign(ui, { tileset: 0, open: null, selection: [], notice: null });
  adopt(files.state, read);
}

/**
 * Adds a document to the work.
 * @param {keyof typeof SHELVES} kind @param {string} path
 * @param {object} [empty] The tree of a new one, if there is no such file.
 */
export async function loadDocument(kind, path, empty) {
  const shelf = files[SHELVES[kind]];
  if (shelf[path]) return;
  const read = await readDocument({ path, kind }).catch((error) => {
    if (error.code === "missing-file" && empty) return { tree: empty };
    if (error.code !== "offline") ui.unopened.set(path, error.fault);
    throw error;
  });
  ui.unopened.delete(path);
  if (!shelf[path]) adopt((shelf[path] = newFile(kind, path, read.tree)), read);
}

/** @param {string} path */
export const loadSidecar = (path) =>
  loadDocument("sidecar", path, { version: 1, tileset: "", clips: [] });

/** One that is broken stays chosen, and shows its fault. @param {string} path */
export async function openSidecar(path) {
  if (path !== ui.sidecar) show({ sidecar: path, clip: 0, pick: null, notice: null });
  await loadSidecar(path).catch(refresh);
}

/** Takes it out of the work and its history. @param {OpenFile} file */
export function closeDocument({ kind, path }) {
  if (kind === "state") return;
  delete files[SHELVES[kind]][path];
  rewrite((step) => delete step[SHELVES[kind]][path]);
  if (path === ui.sidecar) ui.pick = null;
}

/** The sidecar to stay with, if the next map gets it too. */
let lastChoice = { sidecar: "", clip: 0 };

/** Nothing is discarded: the edits of other maps and sidecars wait for the next save. @param {string} path */
export function openMap(path) {
  if (path === ui.map) return;
  lastChoice = { sidecar: ui.sidecar, clip: ui.clip };
  show({
    map: path,
    sidecar: "",
    scene: null,
    open: null,
    selection: [],
    pick: null,
    notice: null,
  });
}

/** Null while it is on its way, or if it is broken. */
export const currentScene = () => (ui.scene?.path === ui.map ? ui.scene : null);

/** @param {string} path */
export const isGenerated = (path) => path.startsWith("output/");

/** Opens what the folder most likely holds for us. @param {() => Promise<boolean>} [restore] If it returns true, it has opened something itself. */
export async function openProject(restore) {
  await refreshProject();
  if (await restore?.()) return;
  const own = (/** @type {string[]} */ paths) =>
    paths
      .filter((path) => !isGenerated(path))
      .sort((a, b) => a.split("/").length - b.split("/").length)[0];
  const [state, map] = [own(ui.project.states), own(ui.project.maps) ?? own(ui.project.tilesets)];
  if (map) openMap(map);
  else if (ui.project.sidecars.length) await openSidecar(ui.project.sidecars[0]);
  if (map && !state) show({ view: "animate" });
  // Reading the disk has opened a state of the usual name.
  if (state && !files.state.version) await openState(state);
}

/** Takes up what the disk has, or else notes the conflict. @param {OpenFile} file */
export async function catchUp(file) {
  const { path } = file;
  const stamp = stamps.get(path) ?? "";
  try {
    const read = await readDocument(file);
    if (read.version === file.version) file.conflict = null;
    else if (isEdited(file)) file.conflict = { kind: "changed", path };
    else if (file.version || treesInHistory(file).length > 1) await rebase(file, read);
    else adopt(file, read);
  } catch (error) {
    if (!(error instanceof ServerError) || error.code === "offline") throw error;
    const isMissing = error.code === "missing-file";
    const isUntouched = !isEdited(file) && treesInHistory(file).length === 1;
    if (isMissing && !file.version) file.conflict = null;
    else if (file !== files.state && isUntouched && !(isMissing && path === ui.sidecar))
      closeDocument(file);
    else file.conflict = { kind: isMissing ? "missing" : "broken", path, fault: error.fault };
  }
  file.stamp = stamp;
  refresh();
}

/** Brings the listing and the open files up to date. Call it in its turn. */
export async function readDisk() {
  const project = await listProject(ui.project.revision);
  const wasOffline = ui.offline;
  ui.offline = false;
  if (project.revision !== ui.project.revision) {
    const before = new Map(stamps);
    stamps.clear();
    project.stamps.forEach(([path, stamp]) => stamps.set(path, stamp));
    const paths = [...new Set([...before.keys(), ...stamps.keys()])];
    const detail = paths.filter((path) => before.get(path) !== stamps.get(path));
    detail.forEach((path) => ui.unopened.delete(path));
    ui.project = project;
    events.dispatchEvent(new CustomEvent("disk", { detail }));
    refresh();
  }
  if (ui.faults.delete("/api/project") || wasOffline) refresh();
  // What is being typed would be lost in a file that is read again.
  for (const file of typingField() ? [] : openFiles()) {
    const hasSettled = file.conflict?.kind === "changed" && !isEdited(file);
    if (hasSettled || file.stamp !== (stamps.get(file.path) ?? "")) await catchUp(file);
  }
  if (ui.sidecar && !files.sidecars[ui.sidecar] && !ui.unopened.has(ui.sidecar))
    await openSidecar(ui.sidecar);
}

/** @param {string} route @param {unknown} error */
function noteFault(route, error) {
  const { code, message } = /** @type {ServerError} */ (error);
  if (code === "offline") ui.offline = true;
  else ui.faults.set(route, message);
  refresh();
}

export const refreshProject = () =>
  inTurn(() => readDisk().catch((error) => noteFault("/api/project", error)));

/** A folder that is slow to list is listed less often. */
export async function watchDisk() {
  const start = performance.now();
  if (!document.hidden) await refreshProject();
  const pause = Math.min(10 * LEAST_POLL_MS, 4 * (performance.now() - start));
  setTimeout(watchDisk, Math.max(LEAST_POLL_MS, pause));
}

/** The unsaved work, as a request holds it. @param {OpenFile[]} [among] */
export const unsavedWork = (among = openFiles().filter(({ kind }) => kind !== "state")) => ({
  documents: among.filter(isUnsaved).map((file) => ({
    path: file.path,
    kind: file.kind,
    version: file.version,
    art: file === files.state ? work.art : undefined,
    text: file.text,
    opened: JSON.parse(file.opened),
    saved: JSON.parse(file.saved),
    now: structuredClone(treeOf(file)),
  })),
  marks: unsavedMarks(),
});

/**
 * Sends `request()` whenever it or a file on disk has changed, one at a time. Null asks nothing.
 * @template {object} Request
 * @param {string} route @param {() => Request | null} request
 * @param {(reply: any, request: Request) => void} accept
 * @param {(error: ServerError) => void} [fail] Without it, a failure is shown until the next success.
 */
export function follow(route, request, accept, fail) {
  let [busy, asked] = [false, ""];
  events.addEventListener("refresh", async () => {
    while (!busy && !ui.offline && ui.project.revision) {
      const next = request();
      const text = JSON.stringify(next);
      if (!next) asked = "";
      const question = `${ui.project.revision} ${ui.lapses} ${text}`;
      if (!next || asked === question) return;
      [busy, asked] = [true, question];
      const isWanted = () => JSON.stringify(request()) === text;
      try {
        const reply = await post(route, next);
        ui.faults.delete(route);
        if (isWanted()) accept(reply, next);
        else asked = "";
      } catch (error) {
        const isOffline = /** @type {ServerError} */ (error).code === "offline";
        if (isOffline || !isWanted()) asked = "";
        if (isOffline || (asked && !(fail && error instanceof ServerError)))
          noteFault(route, error);
        else if (asked) fail?.(/** @type {ServerError} */ (error));
      }
      busy = false;
    }
  });
}

follow(
  "/api/analyze",
  () => ({ path: files.state.path, state: work.state, art: work.art }),
  (analysis) => show({ analysis }),
  ({ fault }) => show({ analysis: { tilesets: [], warnings: [{ ...fault, severity: "error" }] } }),
);

follow(
  "/api/map",
  () => (ui.view === "animate" && ui.map ? { path: ui.map, ...unsavedWork() } : null),
  (scene) => {
    ui.unopened.delete(ui.map);
    catchUpAnimations(scene);
    show({ scene });
    if (ui.sidecar) return;
    if (scene.sidecars.includes(lastChoice.sidecar)) show(lastChoice);
    attempt(() => openSidecar(ui.sidecar || scene.homeSidecar));
  },
  ({ fault }) => {
    ui.unopened.set(ui.map, fault);
    show({ scene: null, pick: null });
  },
);
