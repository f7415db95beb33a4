// Opening and saving, and asking the server how the work plays.

import { ServerError, listProject, post, readFile, writeFile } from "./api.js";
import { parseJson, toJson } from "./json.js";
import {
  adopt,
  attempt,
  events,
  files,
  isUnsaved,
  parts,
  rebaseAssignments,
  show,
  ui,
  work,
} from "./store.js";
import { tidyState } from "./tidy-state.js";

/** @import {Part} from "./store.js" */

/** @param {...Part} which */
const mayDiscard = (...which) =>
  !which.some(isUnsaved) || confirm("Discard the changes that are not saved?");

/** @param {string} path */
async function readJson(path) {
  const { text, version } = await readFile(path);
  try {
    return { value: parseJson(text), version };
  } catch (error) {
    throw new Error(`${path} cannot be opened: ${/** @type {Error} */ (error).message}`, {
      cause: error,
    });
  }
}

export const refreshProject = async () => show({ project: await listProject() });

/** @param {string} path */
export async function openState(path) {
  if (!mayDiscard("state")) return show({});
  const { value, version } = await readJson(path);
  const state = tidyState(value);
  Object.assign(files.state, { path, version });
  Object.assign(ui, { tileset: 0, selection: [], analysis: { tilesets: [], warnings: [] } });
  adopt("state", state);
}

/** A path that does not exist yet starts an empty sidecar. @param {string} path */
export async function openSidecar(path) {
  if (!mayDiscard("sidecar")) return show({});
  const empty = { value: { version: 1, tileset: "", clips: {} }, version: "" };
  const { value, version } = ui.project.sidecars.includes(path) ? await readJson(path) : empty;
  const { sidecar } = await post("/api/fold", { sidecar: value });
  Object.assign(files.sidecar, { path, version });
  adopt("sidecar", { ...sidecar, clips: sidecar?.clips ?? {} });
}

/** @param {string} path */
export async function openMap(path) {
  if (!mayDiscard("assignments")) return show({});
  const scene = await post("/api/scene", { path });
  Object.assign(files.assignments, { path, version: scene.version });
  ui.scene = scene;
  adopt("assignments", []);
  const own = scene.sidecars[0] ?? path.replace(/\.\w+$/, ".tanim.json");
  if (!isUnsaved("sidecar") && !scene.sidecars.includes(files.sidecar.path)) await openSidecar(own);
}

/** Opens what the folder most likely holds for us. */
export async function openProject() {
  await refreshProject();
  const own = (/** @type {string[]} */ paths) =>
    paths
      .filter((path) => !path.startsWith("output/"))
      .sort((a, b) => a.split("/").length - b.split("/").length)[0];
  const [state, map] = [own(ui.project.states), own(ui.project.maps)];
  if (map && !state) show({ view: "clips" });
  if (state) await attempt(() => openState(state));
  if (map) await openMap(map);
}

/** @param {Part} part */
async function savePart(part) {
  const file = files[part];
  if (part === "assignments") {
    const sent = structuredClone(work.assignments);
    const reply = await post("/api/assign", {
      path: file.path,
      version: file.version,
      assignments: sent,
    });
    file.version = reply.version;
    rebaseAssignments(sent, reply.inverses);
  } else {
    const saved = JSON.stringify(work[part]);
    const content =
      part === "sidecar"
        ? (await post("/api/unroll", { sidecar: work.sidecar })).sidecar
        : work[part];
    file.version = await writeFile(file.path, `${toJson(content, 2)}\n`, file.version);
    file.saved = saved;
  }
}

/** Takes the file as it now is for the one that the work replaces. @param {Part} part */
async function saveAnyway(part) {
  const { path } = files[part];
  const now =
    part === "assignments"
      ? post("/api/scene", { path })
      : readFile(path).catch(() => ({ version: "" }));
  files[part].version = (await now).version;
  await saveAll();
}

export async function saveAll() {
  for (const part of parts.filter(isUnsaved)) {
    try {
      await savePart(part);
    } catch (error) {
      const conflict = error instanceof ServerError && error.code === "changed-on-disk";
      const text = `Not saved; your work is still here. ${/** @type {Error} */ (error).message}`;
      const action = { label: "Save over it", run: () => attempt(() => saveAnyway(part)) };
      return show({ notice: conflict ? { text, action } : { text } });
    }
  }
  show({ notice: null });
  await attempt(refreshProject);
}

/**
 * Gives a function that sends `request()` whenever it has changed, one at a time.
 * @param {string} route @param {() => object | null} request @param {(reply: any) => void} take
 */
function follow(route, request, take) {
  let [busy, asked] = [false, ""];
  return async () => {
    for (let next = request(); !busy && next && JSON.stringify(next) !== asked; next = request()) {
      [busy, asked] = [true, JSON.stringify(next)];
      await attempt(async () => {
        const reply = await post(route, next);
        if (JSON.stringify(request()) === asked) take(reply);
      });
      busy = false;
    }
  };
}

const followers = [
  follow(
    "/api/analyze",
    () => ({ path: files.state.path, state: work.state }),
    (analysis) => show({ analysis }),
  ),
  follow(
    "/api/clips",
    () => ({ sidecar: work.sidecar }),
    ({ clips }) => show({ playedClips: clips }),
  ),
  follow(
    "/api/scene",
    () => {
      const { path, version } = files.assignments;
      const { sidecar, assignments } = work;
      return path ? { path, version, sidecarPath: files.sidecar.path, sidecar, assignments } : null;
    },
    (scene) => show({ scene }),
  ),
];
events.addEventListener("work", () => followers.forEach((ask) => ask()));
