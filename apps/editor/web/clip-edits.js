// The current clip, and the edits of it that reach other files.

import { post } from "./api.js";
import { freeName, listed } from "./controls.js";
import { currentScene, loadSidecar, unsavedWork } from "./documents.js";
import { prepareMarks, unsavedMarks } from "./marks.js";
import { agreed, riskSentences, risksAfter } from "./risks.js";
import { change, inTurn, pending, show, ui, work } from "./store.js";

/** @import {Clip, Target, Uses} from "./types.js" */

export const entries = () => work.sidecars[ui.sidecar]?.clips ?? [];
export const currentEntry = () => entries().at(ui.clip);

/** Whether the map gets the clips of the current sidecar, or will once that has any. */
export function mapGetsSidecar() {
  const scene = currentScene();
  return !!scene && [...scene.sidecars, scene.homeSidecar].includes(ui.sidecar);
}

/** No clip of the project has its name, and no tile asks for it. @param {string} stem @param {Clip} clip */
export function addClip(stem, clip) {
  const open = Object.values(work.sidecars).flatMap(({ clips }) => clips.map(({ name }) => name));
  const asked = [
    ...(ui.findings?.askedNames ?? []),
    ...unsavedMarks().map((mark) => `${mark.clip}`),
  ];
  const name = freeName(
    [...ui.project.clipNames, ...open, ...asked],
    (number) => `${stem}-${number}`,
  );
  ui.clip = entries().push({ name, clip }) - 1;
}

/**
 * Runs an edit in its turn. `entry` gives the clip that was current, and throws if that has moved.
 * @param {(at: {sidecar: string, clip: number}, entry: () => {name: string, clip: Clip}) => Promise<unknown>} edit
 */
function withCurrentClip(edit) {
  const { sidecar, clip } = ui;
  const clips = entries();
  const mine = currentEntry();
  const entry = () => {
    if (!mine || work.sidecars[sidecar]?.clips !== clips || clips[clip] !== mine)
      throw new Error("Nothing was done, since the clips changed meanwhile.");
    return mine;
  };
  return pending(inTurn(() => edit({ sidecar, clip }, entry)));
}

/** The save follows it into every map and tileset. @param {string} name */
export const renameClip = (name) =>
  withCurrentClip(async (at, entry) => {
    const old = entry().name;
    if (name === old) return;
    const plan = await post("/api/rename", { ...at, name, ...unsavedWork() });
    /** @type {{sidecar: string, clip: number}[]} */
    const rivals = plan.rivals;
    const others = listed(rivals.map(({ sidecar }) => sidecar));
    for (const { sidecar } of rivals) await loadSidecar(sidecar);
    /** @param {typeof work.sidecars} sidecars */
    const rename = (sidecars) => {
      const renamed = [at, ...rivals].map(({ sidecar, clip }) => sidecars[sidecar].clips[clip]);
      if (renamed.some((each) => each?.name !== old))
        throw new Error(`${others || at.sidecar} changed meanwhile.`);
      renamed.forEach((each) => (each.name = name));
    };
    const risks = await risksAfter(rename);
    const questions = [
      others &&
        `Maps that share a tileset get their own “${old}” from ${others}, which must be renamed too.`,
      plan.asking.length &&
        `Tiles in ${listed(plan.asking)} ask for “${name}” already, and will play this clip.`,
      ...riskSentences(risks),
    ].filter(Boolean);
    if (questions.length && !confirm(`${questions.join("\n\n")}\n\nRename it?`)) return;
    entry();
    agreed.push(...risks);
    change(() => rename(work.sidecars));
  });

/** @param {number[]} indexes The current clip's is one of them. */
export const deleteClips = (indexes) =>
  withCurrentClip(async (at, entry) => {
    /** @type {Uses[]} */
    const uses = await Promise.all(
      indexes.map((clip) => post("/api/uses", { ...at, clip, ...unsavedWork() })),
    );
    const users = [...new Set(uses.flatMap(({ maps, holders }) => [...maps, ...holders]))];
    const name = `“${entry().name}”${indexes.length > 1 ? ", with the rest of its block," : ""}`;
    const remove = (/** @type {typeof work.sidecars} */ sidecars) => {
      const sidecar = sidecars[at.sidecar];
      sidecar.clips = sidecar.clips.filter((_, index) => !indexes.includes(index));
    };
    const risks = await risksAfter(remove);
    const questions = [
      users.length > 0 &&
        `${name} is used in ${listed(users)}. The tiles that name it will stand still.`,
      ...riskSentences(risks.filter(({ path }) => !users.includes(path))),
    ].filter(Boolean);
    if (questions.length && !confirm(`${questions.join("\n\n")} Delete it?`)) return;
    entry();
    agreed.push(...risks);
    change(() => {
      remove(work.sidecars);
      Object.assign(ui, {
        pick: null,
        open: null,
        clip: Math.max(0, Math.min(ui.clip, entries().length - 1)),
      });
    });
  });

/** Under the same name. @param {string} sidecar */
export const copyClipTo = (sidecar) =>
  withCurrentClip(async (_at, entry) => {
    await loadSidecar(sidecar);
    change(() => work.sidecars[sidecar].clips.push({ ...structuredClone(entry()), serial: 0 }));
  });

/** @param {Target | Promise<Target | undefined>} wanted @param {boolean} remove */
export function assignClip(wanted, remove) {
  const [path, entry] = [ui.map, currentEntry()];
  if (!remove && !entry) return show({ notice: { text: "Add a clip first, or choose one." } });
  if (!remove && !entry?.clip?.frames?.length)
    return show({ notice: { text: `“${entry?.name}” has no frames yet. Pick some first.` } });
  if (!remove && !mapGetsSidecar())
    return show({ notice: { text: `${path} does not get the clips of ${ui.sidecar}.` } });
  const assign = async () => {
    const [target, clip] = [await wanted, remove ? "" : entry?.name];
    if (!target) return;
    const { marks } = await post("/api/marks", { path, target, clip, ...unsavedWork() });
    change(prepareMarks(marks));
  };
  return pending(inTurn(assign));
}
