// The Clips view: a sidecar's clips, and where they play on a map.

import {
  button,
  checkbox,
  choice,
  freeName,
  heading,
  note,
  row,
  textField,
  warningList,
} from "./controls.js";
import { openMap, openSidecar } from "./documents.js";
import { h } from "./dom.js";
import { frameStrip, moveItem } from "./frame-strip.js";
import { pickButton } from "./sheet-view.js";
import { attempt, change, files, refresh, show, ui, work } from "./store.js";
import { preview, sheetOfTileset, tileStyle } from "./tiles.js";

/** @import {Clip, Pick, Sheet} from "./types.js" */

const USUAL_DURATION_MS = 100;
const chosen = { clip: "", sheet: "", scope: "tile", layer: "" };

/** @param {Partial<typeof chosen>} changes */
function choose(changes) {
  Object.assign(chosen, changes);
  refresh();
}

/** The map's sheets, then those of the editor state. @returns {Sheet[]} */
function sheets() {
  const all = [
    ...(ui.scene?.sheets ?? []),
    ...work.state.tilesets.flatMap((_, index) => sheetOfTileset(index) ?? []),
  ];
  return all.filter((sheet, index) => all.findIndex(({ path }) => path === sheet.path) === index);
}

/** Only for thumbnails; what plays is the server's to decide. @param {unknown} name */
function sheetNamed(name) {
  const stem = (/** @type {unknown} */ text) =>
    String(text)
      .replace(/^.*[/\\]/, "")
      .replace(/\.\w+$/, "");
  return (
    sheets().find((sheet) => sheet.name === name) ??
    sheets().find((sheet) => stem(sheet.name) === stem(name))
  );
}

export const clipSheet = () => sheets().find(({ path }) => path === chosen.sheet) ?? sheets()[0];

const names = () =>
  Object.keys(work.sidecar.clips).filter((name) => Array.isArray(work.sidecar.clips[name]?.frames));
const currentName = () => (names().includes(chosen.clip) ? chosen.clip : names()[0]);
const currentClip = () => work.sidecar.clips[currentName()];

/** @param {string} stem @param {Clip} clip */
function addClip(stem, clip) {
  chosen.clip = freeName(Object.keys(work.sidecar.clips), (number) => `${stem}-${number}`);
  files.sidecar.path ||= freeName(ui.project.sidecars, (number) => `clips-${number}.tanim.json`);
  work.sidecar.tileset ||= clipSheet()?.name ?? "";
  work.sidecar.clips[chosen.clip] = clip;
}

/** @param {string} name */
function rename(name) {
  const old = currentName();
  if (!name || Object.hasOwn(work.sidecar.clips, name))
    return show({ notice: { text: "A clip needs a name that no other has." } });
  chosen.clip = name;
  change(() => {
    work.sidecar.clips = Object.fromEntries(
      Object.entries(work.sidecar.clips).map(([key, clip]) => [key === old ? name : key, clip]),
    );
    work.assignments.forEach((each) => (each.clip = each.clip === old ? name : each.clip));
  });
}

/** @type {Pick} */
const framePick = {
  id: "clip",
  hint: "Click or sweep frames, on any sheet. A right click removes one.",
  add: (tiles) =>
    change(() =>
      currentClip().frames.push(
        ...tiles.map((variant) => ({
          sheet: clipSheet().name,
          variant,
          duration_ms: USUAL_DURATION_MS,
        })),
      ),
    ),
  remove: (tile) => {
    const last = currentClip().frames.findLastIndex(
      (frame) => frame?.variant === tile && sheetNamed(frame.sheet)?.path === clipSheet().path,
    );
    if (last >= 0) change(() => currentClip().frames.splice(last, 1));
  },
  marked: () =>
    currentClip().frames.flatMap((frame) =>
      frame && sheetNamed(frame.sheet)?.path === clipSheet()?.path ? [frame.variant] : [],
    ),
};

/** @param {string} name */
function clipPreview(name) {
  const frames = ui.playedClips.find((clip) => clip.name === name)?.frames ?? [];
  return preview(
    frames.map(([sheet, tile, duration]) => [tileStyle(sheetNamed(sheet), tile), duration]),
  );
}

export function clipList() {
  const sidecars = [...new Set([files.sidecar.path, ...ui.project.sidecars])].map((path) => [
    path,
    path || "A new one",
  ]);
  const add = () => {
    ui.pick = framePick;
    change(() => addClip("clip", { loop: true, mode: "default", frames: [] }));
  };
  return [
    choice(
      "Map",
      files.assignments.path,
      [...(ui.scene ? [] : [["", "Choose…"]]), ...ui.project.maps],
      (path) => attempt(() => openMap(path)),
    ),
    choice("Sidecar", files.sidecar.path, sidecars, (path) => attempt(() => openSidecar(path))),
    heading("Clips"),
    button("Add clip", add, { class: "primary", disabled: !clipSheet() }),
    !clipSheet() && note("Open a map, or add a sheet under Tilesets, to have tiles to pick from."),
    ...names().map((name) =>
      h(
        "div",
        { class: "row middle" },
        clipPreview(name),
        button(name, () => choose({ clip: name }), {
          class: "item",
          "aria-pressed": name === currentName(),
        }),
      ),
    ),
  ];
}

export function clipDetails() {
  const clip = currentClip();
  const warnings = warningList(ui.scene?.warnings ?? []);
  if (!clip)
    return [
      note("A clip is a named run of frames, from any of the map's sheets. Add one to begin."),
      ...warnings,
    ];
  const set = (/** @type {Partial<Clip>} */ changes) =>
    change(() => Object.assign(currentClip(), changes));
  const remove = () => {
    ui.pick = null;
    change(() => delete work.sidecar.clips[currentName()]);
  };
  const modes = [
    ["default", "All together"],
    ["random_start_times", "Each from another frame"],
    ["random_time_offset", "Each at its own time"],
  ];
  const directions = [
    ["forward", "Forward"],
    ["reverse", "Reverse"],
    ["ping_pong", "Ping-pong"],
  ];
  return [
    h(
      "section",
      { class: "card" },
      row(clipPreview(currentName()), textField("Clip name", currentName(), rename)),
      frameStrip({
        owner: "clip",
        frames: clip.frames.map((frame) => ({
          sheet: sheetNamed(frame?.sheet),
          tile: frame?.variant,
          duration: frame?.duration_ms,
          effective: USUAL_DURATION_MS,
        })),
        retime: (at, duration) =>
          change(() => (currentClip().frames[at].duration_ms = duration ?? USUAL_DURATION_MS)),
        remove: (at) => change(() => currentClip().frames.splice(at, 1)),
        move: (from, to) => change(() => moveItem(currentClip().frames, from, to)),
      }),
      row(
        choice("Cells play", clip.mode ?? "default", modes, (mode) => set({ mode })),
        choice("Direction", clip.direction ?? "forward", directions, (direction) =>
          set({ direction }),
        ),
      ),
      checkbox("Loop", (clip.loop ?? true) === true, (loop) => set({ loop })),
      row(
        pickButton("Pick frames", framePick),
        button("Duplicate", () => change(() => addClip(currentName(), structuredClone(clip)))),
        button("Delete", remove),
      ),
    ),
    ...warnings,
  ];
}

export function sheetChoice() {
  const options = sheets().map(({ path, name }) => [path, name]);
  return (
    options.length > 0 &&
    choice("Sheet", clipSheet().path, options, (sheet) => choose({ sheet }), { class: "inline" })
  );
}

export function assignControls() {
  if (!ui.scene)
    return [h("span", { class: "grow quiet" }, "Choose a map to see clips play on it.")];
  const scopes = [
    ["tile", "every cell of the tile"],
    ...(ui.scene.isClipMap ? [["cell", "that cell only"]] : []),
  ];
  const layers = [["", "the top"], ...ui.scene.layers.map(({ id, name }) => [String(id), name])];
  return [
    choice(
      "A click assigns to",
      ui.scene.isClipMap ? chosen.scope : "tile",
      scopes,
      (scope) => choose({ scope }),
      { class: "inline", title: "A right click takes the clip off." },
    ),
    choice("Layer", chosen.layer, layers, (layer) => choose({ layer }), { class: "inline" }),
    h("span", { class: "grow" }),
  ];
}

/** @type {import("./map-view.js").OnCell} */
export function assign(figures, remove) {
  const known = ui.scene?.layers.some(({ id }) => String(id) === chosen.layer);
  const figure = figures.find(([, , , layer]) => !known || String(layer) === chosen.layer);
  if (!figure || (!remove && !currentClip())) return;
  const [, , , layer, x, y, tileset, tile] = figure;
  const target =
    chosen.scope === "cell" && ui.scene?.isClipMap ? { layer, x, y } : { tileset, tile };
  change(() => work.assignments.push({ ...target, clip: remove ? "" : currentName() }));
}
