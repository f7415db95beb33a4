// The Clips view: a sidecar's clips, and where they play on a map.

import { clipCard } from "./clip-card.js";
import {
  addClip,
  assignClip,
  currentEntry,
  entries,
  listed,
  mapGetsSidecar,
} from "./clip-edits.js";
import { repairOffers } from "./clip-repair.js";
import { clipPreview, clipSheet, fileName, framePick, sheetChoice } from "./clip-sheets.js";
import { button, choice, heading, note } from "./controls.js";
import { currentScene, isGenerated, openMap, openSidecar } from "./documents.js";
import { h } from "./dom.js";
import { mapViewport, showScene } from "./map-view.js";
import { problem, problemList } from "./problems.js";
import { sheetBar, showSheet } from "./sheet-view.js";
import { attempt, change, files, isUnsaved, refresh, show, ui, work } from "./store.js";

/** @import {Child} from "./dom.js" */
/** @import {Brush} from "./map-view.js" */
/** @import {Scene} from "./types.js" */

const MOST_LISTED = 100;
const LEAST_FILTERED = 12;
const LONGEST_SHOWN = 20;
/** Where a sidecar goes if there is no map to put it beside. */
const LOOSE_SIDECAR = "clips.tanim.json";
const chosen = { scope: "tile", layer: "", filter: "" };

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  Object.assign(chosen, changes);
  refresh();
}

/** A box cuts a long path off before the file's name. @param {string} path */
const nameNote = (path) =>
  path.length > LONGEST_SHOWN &&
  path.includes("/") &&
  h("p", { class: "quiet clipped" }, `…/${fileName(path)}`);

function mapChoice() {
  const maps = [...new Set([...ui.project.maps, ui.map])].filter(Boolean);
  maps.sort((a, b) => Number(isGenerated(a)) - Number(isGenerated(b)));
  const broken = new Set(ui.findings?.broken);
  const options = maps.map((path) => [path, broken.has(path) ? `${path} (broken)` : path]);
  return choice("Map", ui.map, [...options, ["", "None"]], openMap, { title: ui.map });
}

/** Those that the map gets come first, in the order in which it gets them. */
function sidecarChoice() {
  const scene = currentScene();
  const own = scene ? [...scene.sidecars, scene.homeSidecar] : [];
  const edited = Object.values(files.sidecars)
    .filter(isUnsaved)
    .map(({ path }) => path);
  const all = [...own, ...ui.project.sidecars, ...edited, ui.sidecar, ui.map ? "" : LOOSE_SIDECAR];
  const remark = (/** @type {string} */ path) => {
    if (ui.unopened.has(path)) return " (broken)";
    if (scene && !own.includes(path)) return " (not for this map)";
    return ui.project.sidecars.includes(path) ? "" : " (new)";
  };
  const options = [...new Set(all)].filter(Boolean).map((path) => [path, path + remark(path)]);
  const open = (/** @type {string} */ path) => attempt(() => openSidecar(path));
  if (!ui.sidecar) options.push(["", "None"]);
  return choice("Sidecar", ui.sidecar, options, open, { title: ui.sidecar });
}

async function add() {
  if (!ui.sidecar) await openSidecar(LOOSE_SIDECAR);
  const sidecar = work.sidecars[ui.sidecar];
  if (!sidecar) return;
  chosen.filter = "";
  ui.pick = framePick;
  change(() => {
    if (!sidecar.clips.length) sidecar.tileset ||= clipSheet()?.name ?? "";
    addClip("clip", { loop: true, mode: "default", frames: [] });
  });
}

function clipRows() {
  const wanted = chosen.filter.toLowerCase();
  const matching = [...entries().entries()].filter(([, { name }]) =>
    name.toLowerCase().includes(wanted),
  );
  const shown = matching.filter(([index], at) => at < MOST_LISTED || index === ui.clip);
  const rows = shown.map(([index, { name }]) =>
    h(
      "div",
      { class: "row middle", reveal: index === ui.clip },
      clipPreview(index),
      button(name || "(no name)", () => show({ clip: index }), {
        class: "item",
        "aria-pressed": index === ui.clip,
      }),
    ),
  );
  const more = matching.length - shown.length;
  return [...rows, more > 0 && note(`${more} more. Filter by name to find them.`)];
}

function clipList() {
  const oninput = (/** @type {Event} */ event) =>
    choose({ filter: /** @type {HTMLInputElement} */ (event.target).value });
  const canAdd = !!clipSheet() && (ui.sidecar ? ui.sidecar in work.sidecars : !ui.map);
  return [
    h("div", {}, mapChoice(), nameNote(ui.map)),
    h("div", {}, sidecarChoice(), nameNote(ui.sidecar)),
    heading("Clips"),
    button("Add clip", () => attempt(add), { class: "primary", disabled: !canAdd }),
    h(
      "label",
      { hidden: entries().length < LEAST_FILTERED && !chosen.filter },
      "Filter clips",
      h("input", { type: "text", value: chosen.filter, oninput, "data-transient": true }),
    ),
    ...clipRows(),
  ];
}

/** What stands in the way of making clips, or else how to begin. */
function guidance() {
  const scene = currentScene();
  const faults = [ui.map, ui.sidecar].flatMap((path) => ui.unopened.get(path) ?? []);
  if (faults.length)
    return [
      ...faults.map((fault) => problem({ ...fault, severity: "error" })),
      note("It opens here as soon as it is mended."),
    ];
  if (scene && ui.sidecar && !mapGetsSidecar()) {
    const text = `${ui.map} does not get these clips. A map gets the sidecars beside it, and those in tileanims/ or animations/ there or one folder up.`;
    return [h("p", { class: "warning" }, text)];
  }
  if (!clipSheet() && scene)
    return [note("This map has no sheet from which a clip could take frames.")];
  if (!clipSheet() && !ui.map)
    return [note("Choose a map, or add a sheet under Tilesets, to have tiles to pick from.")];
  return currentEntry() || (ui.map && !work.sidecars[ui.sidecar])
    ? []
    : [note("A clip is a named run of frames, from any of the map's sheets. Add one to begin.")];
}

function mapWarnings() {
  const scene = currentScene();
  const isElsewhere = (/** @type {Scene["warnings"][number]} */ { file, clip }) =>
    file !== ui.sidecar || (!ui.unopened.has(file) && clip !== currentEntry()?.name);
  const warnings = (scene?.warnings ?? []).filter(isElsewhere);
  const lost = listed(scene?.lost ?? []);
  if (!warnings.length && !lost) return [];
  return [
    heading("This map"),
    lost && h("p", { class: "warning" }, `It no longer has what you gave a clip: ${lost}.`),
    ...problemList(warnings),
  ];
}

/** @param {Scene} scene */
const takesCells = (scene) => scene.layers.some(({ target }) => target);
/** @param {Scene} scene */
const layerNames = (scene) => [
  ...new Set(scene.layers.flatMap(({ name, hasTiles }) => (hasTiles && name) || [])),
];
/** @param {Scene} scene */
const chosenLayer = (scene) => (layerNames(scene).includes(chosen.layer) ? chosen.layer : "");

/** @param {Scene} scene @returns {Brush} */
function brushFor(scene) {
  const takesEveryCell = chosen.scope === "tile" || !takesCells(scene);
  const only = chosenLayer(scene);
  return {
    takesEveryCell,
    accepts: ([, , , layer, , , tileset]) =>
      tileset in scene.tilesets && (!only || scene.layers[layer].name === only),
    use: ([, , , layer, column, row, tileset, tile], remove) => {
      const cells = scene.layers[layer].target;
      const [x, y] = [column - scene.originShift[0], row - scene.originShift[1]];
      const target = !takesEveryCell && cells ? { ...cells, x, y } : scene.tilesets[tileset].target;
      assignClip({ ...target, tile }, remove);
    },
  };
}

/** @param {Scene} scene */
function brushControls(scene) {
  const scopes = [
    ["tile", "every such tile"],
    ...(takesCells(scene) ? [["cell", "that cell"]] : []),
  ];
  return [
    choice(
      "A click assigns to",
      takesCells(scene) ? chosen.scope : "tile",
      scopes,
      (scope) => choose({ scope }),
      {
        class: "inline",
        title: "A right click takes the clip off.",
      },
    ),
    choice(
      "Layer",
      chosenLayer(scene),
      [["", "what is seen"], ...layerNames(scene)],
      (layer) => choose({ layer }),
      { class: "inline" },
    ),
    h("span", { class: "row last" }, mapViewport.buttons()),
  ];
}

function mapStatus() {
  if (!ui.map) return "Choose a map to see clips play on it.";
  return ui.unopened.has(ui.map) ? `${ui.map} cannot be shown.` : `Opening ${ui.map}…`;
}

/** @returns {Record<string, Child[]>} */
export function clipsView() {
  const scene = currentScene();
  ui.clip = Math.max(0, Math.min(ui.clip, entries().length - 1));
  showSheet(clipSheet(), { used: [], animated: [] });
  showScene(scene, scene ? brushFor(scene) : undefined);
  return {
    left: clipList(),
    right: [
      h("div", { class: "stack" }, repairOffers(), guidance()),
      ...clipCard(),
      ...mapWarnings(),
    ],
    "sheet-bar": clipSheet() ? [sheetChoice(), ...sheetBar("")] : [],
    "map-bar": scene ? brushControls(scene) : [h("span", { class: "grow quiet" }, mapStatus())],
  };
}
