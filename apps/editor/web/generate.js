// The Generate view: the maps that the state gives, the report on them, and their files.

import { fileUrl, stamps, withToken } from "./api.js";
import { button, choice, counted, heading, note, shortList } from "./controls.js";
import { refreshProject } from "./documents.js";
import { h } from "./dom.js";
import { findingList, inScreenWords } from "./findings.js";
import { FIRST_SEED, setter, settingFields } from "./generate-settings.js";
import { picksAreMisplaced, repairs } from "./grid.js";
import { mapViewport, showScene } from "./map-view.js";
import { goTo } from "./places.js";
import { askAboutState } from "./rework.js";
import { attempt, files, refresh, show, ui, work } from "./store.js";
import { builtMap, doorButtons, enter, outlineDoors, visit } from "./world-view.js";

/** @import {Child} from "./dom.js" */
/** @import {Build} from "./state-types.js" */
/** @import {Diagnostic} from "./types.js" */

/** @type {{path: string, inputs: string, build?: Build, failure?: Diagnostic} | null} */
let last = null;
let busy = false;

/** All that a build depends on. An image's address changes when the image does. */
const inputs = () =>
  JSON.stringify([work.state, ui.analysis.tilesets.map(({ sheet }) => fileUrl(sheet))]);

/** Whether another tab or program has changed its files. @param {Build} build */
const isReplaced = (build) =>
  !busy &&
  build.stamps.some(
    ([path, stamp]) =>
      path.startsWith(`${build.folder}/generated/`) && (stamps.get(path) ?? "") !== stamp,
  );

/**
 * @param {number} seed It is kept in the state, so that the map can be made again.
 * @param {boolean} [force] Replaces files that the user has changed, too.
 */
async function generate(seed, force = false) {
  busy = true;
  setter("seed")(seed);
  show({ notice: null });
  await attempt(async () => {
    const asked = { path: files.state.path, inputs: inputs() };
    const reply = await askAboutState("/api/build", { force });
    last = reply.fault ? { ...asked, failure: reply.fault } : { ...asked, build: reply };
    await enter(last.build?.maps ?? []);
    await refreshProject();
  });
  busy = false;
  refresh();
}

const savedSeed = () => work.state.tilereel?.seed ?? FIRST_SEED;

function controls() {
  const disabled = busy || !ui.analysis.tilesets.length || picksAreMisplaced();
  const again = () => generate(savedSeed());
  const another = () => generate(Math.floor(Math.random() * 1e6));
  return [
    button("Generate map", again, { class: "primary", disabled }),
    button("Try another seed", another, { disabled, "data-repeats": true }),
    ...settingFields(),
  ];
}

/** Each line leads to its animation; those that are dropped come first. @param {Build} build */
function animationReport({ animations }) {
  const places = work.state.tilesets.flatMap(({ tileAnimations }, tileset) =>
    tileAnimations.map((_, index) => ({ tileset, index })),
  );
  const lines = animations.map(({ name, cells, dropped }, at) =>
    h(
      "p",
      { class: dropped ? "warning" : "" },
      button(name || "(no name)", () => goTo({ ...places[at], list: "tileAnimations" }), {
        class: "link inline",
      }),
      dropped ? `: dropped, as ${inScreenWords(dropped)}` : `: plays on ${counted(cells, "cell")}`,
    ),
  );
  const dropped = lines.filter((_, at) => animations[at].dropped);
  const playing = lines.filter((_, at) => !animations[at].dropped);
  return lines.length ? shortList([...dropped, ...playing]) : [note("There are none.")];
}

/** @param {Build} build */
function report(build) {
  const links = (/** @type {boolean} */ forGame) =>
    shortList(
      build.files
        .filter(({ name }) => name.startsWith("generated/") === forGame)
        .map(({ name, downloadUrl }) =>
          h("a", { href: withToken(downloadUrl), download: name.replace(/^.*\//, "") }, name),
        ),
    );
  const options = build.maps.map(({ name, title }) => [name, title ? `${title} (${name})` : name]);
  return [
    ...findingList(build.warnings.filter(({ code }) => code !== "dropped-animation")),
    options.length > 1 &&
      choice(`One of ${options.length} maps`, builtMap()?.name ?? "", options, visit.open),
    ...doorButtons(),
    heading("Animations"),
    ...animationReport(build),
    heading("For your game"),
    h(
      "a",
      { href: withToken(build.zipUrl), download: `${build.folder.replace(/^.*\//, "")}.zip` },
      "Download all as a zip",
    ),
    note(`In ${build.folder}/`),
    ...links(true),
    heading("For other tools"),
    ...links(false),
  ];
}

/** @param {Diagnostic} failure */
function failureReport(failure) {
  if (failure.code !== "name-taken") return findingList([failure]);
  return [
    ...findingList([{ ...failure, hint: "move what you want to keep to another folder" }]),
    button("Replace the changed files", () => generate(savedSeed(), true), { disabled: busy }),
  ];
}

/** What stands in the way of a build, or else what will be shown. */
function outlook() {
  if (!work.state.tilesets.length) {
    const toTilesets = () => show({ view: "tilesets" });
    return [note("A map is made from a sheet's tiles."), button("Add a sheet first", toTilesets)];
  }
  return [
    ...repairs(),
    ...findingList(ui.analysis.warnings),
    note("The report on each animation, and the map's files, will be listed here."),
  ];
}

/** @param {boolean} isStale */
function status(isStale) {
  const map = last?.build && builtMap();
  if (busy) return "Generating…";
  if (last?.failure && !isStale) return "No map could be made.";
  if (!map) return "Generate a map to see it play here.";
  if (last?.build && isReplaced(last.build))
    return "Out of date, since something else has changed its files. Generate again.";
  if (isStale) return "Out of date. Generate again to see your changes.";
  const doors = map.doors.length && visit.scene ? " Click a door to go through." : "";
  return `${map.title || map.name}: ${map.size.join(" × ")} cells.${doors}`;
}

/** @returns {Record<string, Child[]>} */
export function generateView() {
  if (last?.path !== files.state.path) last = null;
  const isStale = !!last && (last.inputs !== inputs() || !!(last.build && isReplaced(last.build)));
  const { build, failure } = (!isStale && last) || {};
  showScene(last?.build ? visit.scene : null, undefined, outlineDoors);
  const said = build ? report(build) : failure && failureReport(failure);
  return {
    left: controls(),
    right: [
      build && visit.fault && h("p", { class: "warning" }, visit.fault),
      ...(said ?? outlook()),
    ],
    "map-bar": [
      h("span", { class: isStale && last?.build ? "grow stale" : "grow" }, status(isStale)),
      ...mapViewport.buttons(),
    ],
  };
}
