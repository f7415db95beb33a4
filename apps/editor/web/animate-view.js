// The Animate view: the animations of a map or a tileset that exists already, and where they play.

import { animationList } from "./animation-list.js";
import {
  framePick,
  isOnShow,
  open,
  openBlock,
  select,
  strandOn,
  studio,
  useStudio,
} from "./blocks.js";
import {
  addTileClips,
  assignPick,
  clipId,
  clipStrands,
  isClip,
  setTileClips,
  soughtFor,
  sourceOf,
  tileClips,
} from "./clip-animations.js";
import { addClip, assignClip, entries, mapGetsSidecar } from "./clip-edits.js";
import { repairOffers } from "./clip-repair.js";
import { button, choice, heading, listed, note, refuse } from "./controls.js";
import { currentScene, isGenerated, openMap, openSidecar } from "./documents.js";
import { h } from "./dom.js";
import { fileName, sheetChoice, shownSheet, tilesetOf } from "./map-sheets.js";
import { mapViewport, showScene } from "./map-view.js";
import { problem, problemList } from "./problems.js";
import { marksOnSheet, workCards } from "./selection-card.js";
import { revealTiles, sheetBar, showSheet } from "./sheet-view.js";
import { attempt, change, files, isUnsaved, refresh, show, ui, work } from "./store.js";
import { TILED_DURATION, setTiledAnimations, tiledId, tiledStrands } from "./tiled-animations.js";

/** @import {Spot, Studio} from "./animation-types.js" */
/** @import {Child} from "./dom.js" */
/** @import {Brush} from "./map-view.js" */
/** @import {Hit, Scene, Sheet} from "./types.js" */

const LONGEST_SHOWN = 28;
/** Where a sidecar goes if there is no map to put it beside. */
const LOOSE_SIDECAR = "clips.tanim.json";
const chosen = { scope: "tile", layer: "" };

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  Object.assign(chosen, changes);
  refresh();
}

/** The clip that a tile asks for, if any. @param {Sheet | undefined} sheet @param {number} tile */
function clipOn(sheet, tile) {
  const tileset = tilesetOf(sheet);
  return tileset && tileClips(tileset).get(tile);
}

/** In the tileset if that is Tiled's, and otherwise as clips. @type {Studio["create"]} */
function create(plans, duration) {
  const { sheet } = studio;
  const tileset = tilesetOf(sheet);
  if (!tileset?.animationTarget) {
    const frame = (/** @type {number} */ tile) => ({ sheet, tile, duration });
    return addTileClips(
      plans.map(({ base, frames }) => ({ base: { sheet, tile: base }, frames: frames.map(frame) })),
      "default",
    );
  }
  setTiledAnimations(
    tileset,
    plans.map(({ base, frames }) => [base, frames.map((tile) => [tile, duration])]),
  );
  setTileClips(
    plans.map(({ base }) => ({ sheet, tile: base })),
    () => null,
  );
  return tiledId(tileset, plans[0].base);
}

/** @returns {Studio} */
function mapStudio() {
  const [sheet, clips] = [shownSheet(), clipStrands()];
  const named = new Map(
    currentScene()?.tilesets.map((each) => [each.sheet?.name, tileClips(each)]),
  );
  // A name that no sidecar has is a fault, and so leaves the tile's own animation in the list.
  const hasClip = (/** @type {Spot} */ spot) => {
    const name = named.get(spot.sheet?.name)?.get(spot.tile);
    return !!sourceOf(name) || clips.some((clip) => clip.base && clip.name === name);
  };
  return {
    sheet,
    strands: [...tiledStrands(hasClip), ...clips],
    fallback: clips[ui.clip],
    usual: tilesetOf(sheet)?.animationTarget ? TILED_DURATION : (ui.played?.usualDuration ?? 1),
    create,
    prepare(strand) {
      if (isClip(strand)) ui.clip = strand.index;
      const spots = [strand.base ?? [], strand.frames].flat().filter((spot) => spot.sheet);
      if (!spots.some(isOnShow)) ui.sheet = spots[0]?.sheet?.name ?? ui.sheet;
    },
  };
}

/** Opens what a tile of the map or of the sheet plays, or else selects the tile. @param {Sheet} sheet @param {number} tile @param {unknown} clip The one that it asks for. */
async function openTile(sheet, tile, clip) {
  const sidecar = sourceOf(clip);
  if (sidecar) await openSidecar(sidecar);
  show({ sheet: sheet.name });
  const index = clip ? entries().findIndex(({ name }) => name === clip) : -1;
  const strand = studio.strands.find(({ id }) => id === clipId(index)) ?? strandOn({ sheet, tile });
  if (strand) return open(strand);
  select([tile]);
  revealTiles([tile]);
}

/** @param {number[]} tiles */
function selectOnSheet(tiles) {
  const clip = tiles.length === 1 && clipOn(studio.sheet, tiles[0]);
  if (clip) attempt(() => openTile(/** @type {Sheet} */ (studio.sheet), tiles[0], clip));
  else select(tiles);
}

/** A box cuts a long path off before the file's name. @param {string} path */
const nameNote = (path) =>
  path.length > LONGEST_SHOWN &&
  path.includes("/") &&
  h("p", { class: "quiet clipped" }, `…/${fileName(path)}`);

function mapChoice() {
  const { maps, tilesets } = ui.project;
  const paths = [...new Set([...maps, ...tilesets, ui.map])].filter(Boolean);
  paths.sort((a, b) => Number(isGenerated(a)) - Number(isGenerated(b)));
  const broken = new Set(ui.findings?.broken);
  const options = paths.map((path) => [path, broken.has(path) ? `${path} (broken)` : path]);
  return choice("Map or tileset", ui.map, [...options, ["", "None"]], openMap, { title: ui.map });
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
  change(() => {
    if (!sidecar.clips.length) sidecar.tileset ||= studio.sheet?.name ?? "";
    addClip("clip", { loop: true, mode: "default", frames: [] });
    Object.assign(ui, { open: null, selection: [], pick: framePick });
  });
}

function fileList() {
  const canAdd = !!studio.sheet && (ui.sidecar ? ui.sidecar in work.sidecars : !ui.map);
  const takesClips = currentScene()?.layers.length !== 0 || entries().length > 0;
  const listedHere = studio.strands.filter((strand) => isClip(strand) || isOnShow(strand.base));
  return [
    h("div", {}, mapChoice(), nameNote(ui.map)),
    h("div", {}, sheetChoice()),
    h("div", { hidden: !takesClips }, sidecarChoice(), nameNote(ui.sidecar)),
    h(
      "div",
      { class: "row middle spread" },
      heading("Animations"),
      button("Add clip", () => attempt(add), { disabled: !canAdd, hidden: !takesClips }),
    ),
    !listedHere.length && !!studio.sheet && note("This sheet has none yet."),
    ...animationList(listedHere, true),
  ];
}

/** What stands in the way of animating. */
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
  if (!studio.sheet && scene) return [note("It has no sheet from which frames could be taken.")];
  if (!studio.sheet && !ui.map)
    return [
      note("Choose a map or a tileset, or add a sheet under Tilesets, to have tiles to pick from."),
    ];
  return [];
}

function mapWarnings() {
  const scene = currentScene();
  const isElsewhere = (/** @type {Scene["warnings"][number]} */ { file, clip }) =>
    file !== ui.sidecar || (!ui.unopened.has(file) && clip !== openBlock().find(isClip)?.name);
  const warnings = (scene?.warnings ?? []).filter(isElsewhere);
  const lost = listed(scene?.lost ?? []);
  if (!warnings.length && !lost) return [];
  return [
    heading("This map"),
    lost && h("p", { class: "warning" }, `It no longer has what you edited: ${lost}.`),
    ...problemList(warnings),
  ];
}

/** @param {Scene} scene */
const takesCells = (scene) => scene.layers.some(({ target }) => target);
/** The index and the name of each layer that a click can reach. @param {Scene} scene */
const layerOptions = (scene) =>
  scene.layers.flatMap(({ name, hasTiles }, index) =>
    hasTiles ? [[`${index}`, name || "(no name)"]] : [],
  );
/** @param {Scene} scene */
const chosenLayer = (scene) =>
  layerOptions(scene).find(([index]) => index === chosen.layer)?.[0] ?? "";

/** @param {Scene} scene @param {Hit | null} hit */
async function openHit(scene, hit) {
  const sheet = hit && scene.tilesets[hit.tileset]?.sheet;
  if (!sheet) return;
  await openTile(sheet, hit.tile, hit.clip);
  if (hit.rule.endsWith("stride"))
    refuse(
      "That tile plays its whole tileset's animation, which the map's file sets. Frames that you give it replace that.",
    );
  else if (hit.rule === "timeline" || (hit.rule === "clip" && !sourceOf(hit.clip)))
    refuse(
      `That tile plays the frames of ${fileName(sheet.name)}, so edit it in Aseprite. Frames that you give it here replace those.`,
    );
}

/** @param {Scene} scene @returns {Brush} */
function brushFor(scene) {
  const takesEveryCell = chosen.scope === "tile" || !takesCells(scene);
  const isAssigning = ui.pick === assignPick;
  /** @param {Hit | null} hit */
  const targetOf = (hit) => {
    if (!hit || !(hit.tileset in scene.tilesets)) return undefined;
    const cells = scene.layers[hit.layer].target;
    const [x, y] = [hit.cell.x - scene.originShift[0], hit.cell.y - scene.originShift[1]];
    const target =
      !takesEveryCell && cells ? { ...cells, x, y } : scene.tilesets[hit.tileset].target;
    return { ...target, tile: hit.tile };
  };
  const tileset = scene.tilesets.findIndex((each) => each === tilesetOf(studio.sheet));
  const sought = ui.selection.length
    ? { tiles: ui.selection.map((tile) => ({ tileset, tile })) }
    : soughtFor(openBlock());
  return {
    layer: chosenLayer(scene) ? Number(chosen.layer) : undefined,
    marks: (hit) =>
      isAssigning && takesEveryCell && hit
        ? { tiles: [{ tileset: hit.tileset, tile: hit.tile }] }
        : sought,
    use(hit, isRight) {
      if (isAssigning || isRight) assignClip(hit.then(targetOf), isRight);
      else attempt(async () => openHit(scene, await hit));
    },
  };
}

/** @param {Scene} scene */
function mapBar(scene) {
  const scopes = [
    ["tile", "every such tile"],
    ["cell", "that cell"],
  ];
  const hint =
    ui.pick === assignPick
      ? "Click a tile to give it the clip."
      : "Click a tile to open its animation.";
  return [
    ui.pick === assignPick && takesCells(scene)
      ? choice("A click assigns to", chosen.scope, scopes, (scope) => choose({ scope }), {
          class: "inline grow",
        })
      : h("span", { class: "grow hint quiet", title: hint }, hint),
    choice(
      "Layer",
      chosenLayer(scene),
      [["", "what is seen"], ...layerOptions(scene)],
      (layer) => choose({ layer }),
      {
        class: "inline",
      },
    ),
    ...mapViewport.buttons(),
  ];
}

function mapStatus() {
  if (!ui.map) return "Choose a map to see its animations play.";
  return ui.unopened.has(ui.map) ? `${ui.map} cannot be shown.` : `Opening ${ui.map}…`;
}

/** @returns {Record<string, Child[]>} */
export function animateView() {
  const scene = currentScene();
  ui.clip = Math.max(0, Math.min(ui.clip, entries().length - 1));
  // Whatever makes another clip the current one thereby opens it.
  if (ui.open?.id.startsWith("clip ") && ui.open.id !== clipId(ui.clip)) ui.open = null;
  useStudio(mapStudio());
  showSheet(studio.sheet, marksOnSheet(), selectOnSheet);
  const hasMap = scene?.layers.length !== 0;
  showScene(hasMap ? scene : null, scene ? brushFor(scene) : undefined);
  return {
    left: fileList(),
    right: [
      h("div", { class: "stack" }, repairOffers(), guidance()),
      h("div", { class: "stack" }, workCards()),
      ...mapWarnings(),
    ],
    "sheet-bar": studio.sheet ? sheetBar("Click a tile, or sweep a block.") : [],
    ...(hasMap && {
      "map-bar": scene ? mapBar(scene) : [h("span", { class: "grow quiet" }, mapStatus())],
    }),
  };
}
