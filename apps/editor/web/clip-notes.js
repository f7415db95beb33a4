// What the card of a clip says about it: its faults, and where it does and does not play.

import { playedClip, setTileClips } from "./clip-animations.js";
import { copyClipTo, currentEntry, entries } from "./clip-edits.js";
import { button, heading, listed, note, row, shortList, warningList } from "./controls.js";
import { currentScene, follow, openMap, unsavedWork } from "./documents.js";
import { h } from "./dom.js";
import { tilesetOf } from "./map-sheets.js";
import { unsavedMarks } from "./marks.js";
import { change, files, show, ui, work } from "./store.js";
import { obstacleIn, setTiledAnimations, tiledAnimations, tiledId } from "./tiled-animations.js";

/** @import {Strand} from "./animation-types.js" */
/** @import {Child} from "./dom.js" */
/** @import {MapTileset, Sidecar} from "./types.js" */

follow(
  "/api/uses",
  () =>
    ui.view === "animate" && currentEntry()
      ? { sidecar: ui.sidecar, clip: ui.clip, ...unsavedWork() }
      : null,
  (reply, { sidecar, clip }) => show({ uses: { ...reply, sidecar, clip } }),
  () => show({ uses: null }),
);

/** @param {string} text */
const warning = (text) => h("p", { class: "warning" }, text);

function usesList() {
  const { uses } = ui;
  if (uses?.sidecar !== ui.sidecar || uses.clip !== ui.clip)
    return [note("Looking through the maps…")];
  const link = (/** @type {string} */ map) =>
    row(button(map, () => openMap(map), { class: "item", title: map }));
  const without = uses.without.map(({ map, sidecar }) =>
    h(
      "div",
      { class: "card" },
      warning(`${map} paints the same tile, but does not get this clip.`),
      button("Give it a copy", () => copyClipTo(sidecar), { title: `Into ${sidecar}` }),
    ),
  );
  return [
    ...shortList(uses.maps.map(link)),
    !uses.maps.length && note("No map plays it. Press “Give it to tiles”, and click one."),
    uses.holders.length > 0 && note(`It is named in ${listed(uses.holders)}.`),
    ...shortList(without),
    uses.rivals.length > 0 &&
      note(`Other maps with that tileset get a clip of this name from ${listed(uses.rivals)}.`),
  ];
}

/** @param {string} name */
function clipFaults(name) {
  const played = playedClip(ui.clip);
  const frames = currentEntry()?.clip.frames ?? [];
  const names = currentScene()?.tilesets.map((tileset) => tileset.name);
  const isOfThisMap = JSON.stringify(names) === JSON.stringify(ui.played?.sheets);
  const ofFrames = (played?.frames ?? []).flatMap(({ sheet, fault }, at) => {
    if (fault) return warning(`Frame ${at + 1} is skipped: ${fault}.`);
    if (sheet !== null || !isOfThisMap) return [];
    return warning(`Frame ${at + 1} is from ${frames[at]?.sheet}, which this map does not have.`);
  });
  const others = (currentScene()?.warnings ?? []).filter(
    ({ file, clip, code }) =>
      file === ui.sidecar &&
      clip === name &&
      !["bad-frame", "unknown-sheet", "empty-clip"].includes(code),
  );
  return [
    played?.isHidden && warning("Another clip in this sidecar has this name, and plays instead."),
    ...shortList(ofFrames),
    ...warningList(others.map(({ code, message, hint }) => ({ code, message, hint }))),
  ];
}

/** Puts the clips' frames into the tileset, in playing order. A clip that was saved stays, since a game may trigger it. @param {Strand[]} block @param {MapTileset} tileset */
function moveIntoTileset(block, tileset) {
  const bases = block.flatMap(({ base }) => base ?? []);
  /** @type {[number, number[][]][]} */
  const animations = block.map(({ base, frames, timing, index }) => {
    const steps = (timing?.frames ?? []).map((at) => [frames[at].tile, frames[at].effective ?? 0]);
    if (playedClip(index)?.loop === false) steps[steps.length - 1][1] = 0;
    return [base?.tile ?? NaN, steps];
  });
  change(() => {
    setTiledAnimations(tileset, animations);
    setTileClips(bases, () => null);
    /** @type {Sidecar} */
    const saved = JSON.parse(files.sidecars[ui.sidecar].saved);
    const needed = new Set(unsavedMarks().map(({ clip }) => clip));
    const sidecar = work.sidecars[ui.sidecar];
    sidecar.clips = entries().filter(
      ({ name, serial }, at) =>
        !block.some(({ index }) => index === at) ||
        needed.has(name) ||
        saved.clips.some((each) => each.serial === serial),
    );
    if (!sidecar.clips.length) sidecar.tileset = saved.tileset;
    ui.open = { id: tiledId(tileset, bases[0].tile), tiles: bases.map(({ tile }) => tile) };
    ui.pick = null;
  });
}

/** On a Tiled map, says what will and what will not play a clip. @param {Strand[]} block */
function reachNotes(block) {
  const [{ base, index, timing }] = block;
  const tileset = tilesetOf(base?.sheet);
  if (!currentScene()?.tilesets.some(({ animationTarget }) => animationTarget)) return [];
  const obstacle =
    playedClip(index)?.mode === "default"
      ? block.map((strand) => obstacleIn(strand.base, strand.frames)).find(Boolean)
      : "its cells do not start together";
  const hasOwn = tileset && base && tiledAnimations(tileset).get(base.tile);
  const reason = base && timing && obstacle ? `It has to be a clip, since ${obstacle}. ` : "";
  return [
    h(
      "p",
      { class: "aside" },
      `${reason}A clip plays wherever Tilereel draws the map. Tiled, and games that use pytmx, `,
      hasOwn ? "play the tile's own animation instead" : "show the tile still",
      ", unless you give them what “tilereel convert” makes.",
    ),
    tileset &&
      timing &&
      !obstacle &&
      row(button("Save it in the tileset instead", () => moveIntoTileset(block, tileset))),
  ];
}

/** @param {Strand[]} block @param {Child} options They go among the notes. Without them, it is no clip. @returns {Child[]} */
export function clipNotes(block, options) {
  if (!options) return [warning("This is not a clip, since it has no list of frames.")];
  return [
    ...clipFaults(block[0].name),
    ...reachNotes(block),
    options,
    h("section", { class: "stack", "aria-label": "Used in" }, heading("Used in"), usesList()),
  ];
}
