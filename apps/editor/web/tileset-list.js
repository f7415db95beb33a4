// Adding, cutting, removing and merging tilesets.

import { ServerError, writeFile } from "./api.js";
import { button, checkbox, choice, counted, heading, note, row } from "./controls.js";
import { openState, refreshProject } from "./documents.js";
import { h } from "./dom.js";
import { LABELS, findingList, sentence } from "./findings.js";
import { artVersion, gridControls, picksAreMisplaced, repairs } from "./grid.js";
import { goTo } from "./places.js";
import { rework } from "./rework.js";
import { attempt, change, currentTileset, files, show, ui, work } from "./store.js";

/** @type {Set<string>} The file names of the tilesets left out of a merge. */
const unmerged = new Set();
let merging = false;

const stateFolder = () => files.state.path.replace(/[^/]*$/, "");

/** A path of the folder, as the state would write it. @param {string} path */
function fromState(path) {
  const folder = stateFolder();
  return path.startsWith(folder)
    ? path.slice(folder.length)
    : folder.replace(/[^/]+/g, "..") + path;
}

/** The server measures it. @param {string} path An image in the folder. */
function addSheet(path) {
  const filename = path.replace(/^.*\//, "");
  const stem = filename.replace(/\.\w+$/, "");
  const tileset = {
    filename,
    filePath: fromState(path),
    mapName: stem.toLowerCase().replace(/[\s_]+/g, "-"),
    mapTitle: stem,
    imageWidth: 0,
    imageHeight: 0,
    tileWidth: currentTileset()?.tileWidth ?? 16,
    tileHeight: currentTileset()?.tileHeight ?? 16,
    margin: 0,
    spacing: 0,
    tilesetColumns: 0,
    tileRows: 0,
    tileCount: 0,
    tileOptions: {},
    elements: [],
    spots: [],
    animationsDefaultDuration: 200,
    skipTileAnimations: false,
    tileAnimations: [],
  };
  const request = () => ({
    state: { ...work.state, tilesets: [...work.state.tilesets, tileset] },
    tileset: work.state.tilesets.length,
  });
  return rework("/api/recut", request, () => goTo({ tileset: work.state.tilesets.length - 1 }));
}

/** Gives a tileset another image, in which each pick finds its art. @param {number} tileset @param {string} path */
function replaceImage(tileset, path) {
  const request = () => {
    const state = structuredClone(work.state);
    state.tilesets[tileset].filePath = fromState(path);
    const oldImage = ui.analysis.tilesets[tileset]?.sheet;
    return { state, tileset, oldImage, version: artVersion(tileset) };
  };
  return rework("/api/recut", request, ({ lost, isGuessed }) => {
    goTo({ tileset });
    const said = [
      `${currentTileset().filename} now has the image ${path}.`,
      isGuessed && "The old art was not found in it, so the picks kept their rows and columns.",
      lost && `The art of ${counted(lost, "pick")} is gone.`,
      "Undo takes it back.",
    ];
    show({ notice: { text: said.filter(Boolean).join(" ") } });
  });
}

/** A file with the name of a tileset is most likely that one, repainted. @param {string} path @param {string} name */
function addOrOffer(path, name) {
  const indexOf = () => work.state.tilesets.findIndex(({ filename }) => filename === name);
  if (indexOf() < 0) return addSheet(path);
  const replace = () => indexOf() >= 0 && replaceImage(indexOf(), path);
  return show({
    notice: {
      text: `There is a tileset named ${name} already. The new image is ${path}.`,
      action: { label: "Replace its image", run: replace },
      otherAction: { label: "Add a new tileset", run: () => addSheet(path) },
    },
  });
}

/**
 * Copies images into the folder, never over another file.
 * @param {Iterable<File>} dropped @param {(path: string, name: string) => unknown} [use]
 */
export async function uploadSheets(dropped, use = addOrOffer) {
  for (const file of [...dropped]) {
    if (!/\.(png|jpe?g|gif|webp|bmp|ase|aseprite)$/i.test(file.name))
      throw new Error(`${file.name} is not a PNG, JPEG, GIF, WebP, BMP or Aseprite file.`);
    let path = stateFolder() + file.name;
    for (let number = 2, written = false; !written; number += 1) {
      try {
        written = !!(await writeFile(path, file, ""));
      } catch (error) {
        if (!(error instanceof ServerError) || error.code !== "changed-on-disk") throw error;
        path = stateFolder() + file.name.replace(/(\.\w+)$/, `-${number}$1`);
      }
    }
    await use(path, file.name);
  }
  await refreshProject();
}

/** @param {(path: string) => unknown} [use] For a single image. By default, several are added. */
function chooseImages(use) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: !use,
    accept: ".png,.jpg,.jpeg,.gif,.webp,.bmp,.ase,.aseprite",
  });
  input.onchange = () => attempt(() => uploadSheets(input.files ?? [], use));
  input.click();
}

export const chooseSheets = () => chooseImages();

/** @param {string} label @param {(path: string) => unknown} take */
function imageChoice(label, take) {
  const images = ui.project.images.filter(
    (path) =>
      !path.startsWith("output/") && !ui.analysis.tilesets.some(({ sheet }) => sheet === path),
  );
  return images.length > 0 && choice(label, "", [["", "Choose…"], ...images], take);
}

export const folderImageChoice = () =>
  imageChoice("Add an image from the folder", (path) =>
    addOrOffer(path, path.replace(/^.*\//, "")),
  );

/** For a tileset whose image is gone. */
function relinkChoice() {
  const relink = (/** @type {string} */ path) =>
    change(() => (currentTileset().filePath = fromState(path)));
  return ui.analysis.tilesets[ui.tileset]?.sheet === "" && imageChoice("Its image is now", relink);
}

function mergeTilesets() {
  const before = work.state.tilesets;
  const tilesets = before.flatMap(({ filename }, index) => (unmerged.has(filename) ? [] : [index]));
  const skipping = (/** @type {typeof before} */ list) =>
    list.filter((tileset) => tileset.skipTileAnimations).map(({ filename }) => filename);
  return rework(
    "/api/merge",
    () => ({ tilesets }),
    ({ warnings }) => {
      const left = work.state.tilesets;
      const resumed = skipping(before).filter((name) => !skipping(left).includes(name));
      goTo({ tileset: left.length - 1 });
      const said = warnings.map(sentence);
      if (resumed.length) {
        said.unshift(
          `“${LABELS.skipTileAnimations}” was on for ${resumed.join(", ")}. It is off for the merged tileset, so those animations play again.`,
        );
      }
      if (said.length) show({ notice: { text: said.join(" ") } });
    },
  );
}

function mergeControls() {
  const { tilesets } = work.state;
  const boxes = tilesets.map(({ filename }) =>
    checkbox(filename, !unmerged.has(filename), (on) => {
      unmerged[on ? "delete" : "add"](filename);
      show({});
    }),
  );
  const merge = async () => {
    merging = true;
    show({});
    await mergeTilesets();
    merging = false;
    show({});
  };
  const tooFew = tilesets.filter(({ filename }) => !unmerged.has(filename)).length < 2;
  const disabled = merging || tooFew || picksAreMisplaced();
  return [
    heading("Merge"),
    note("Only sheets of different tile sizes need it."),
    ...boxes,
    button("Merge onto one sheet", merge, { disabled }),
  ];
}

function removeTileset() {
  Object.assign(ui, { pick: null, selection: [] });
  change(() => {
    work.state.tilesets.splice(ui.tileset, 1);
    ui.tileset = 0;
  });
}

export function tilesetList() {
  const { tilesets } = work.state;
  const states = [...new Set([files.state.path, ...ui.project.states])];
  return [
    choice("Editor state", files.state.path, states, (path) => attempt(() => openState(path))),
    h("div", { class: "stack" }, repairs()),
    heading("Tilesets"),
    h(
      "div",
      { class: "card", hidden: !tilesets.length },
      tilesets.map(({ filename }, index) =>
        row(
          button(filename, () => goTo({ tileset: index }), {
            class: "item",
            "aria-pressed": index === ui.tileset,
          }),
        ),
      ),
    ),
    h("div", { class: "stack" }, button("Add a sheet…", chooseSheets), folderImageChoice()),
    ...(currentTileset() ? gridControls() : []),
    currentTileset() &&
      button("Replace its image…", () => chooseImages((path) => replaceImage(ui.tileset, path))),
    currentTileset() && button("Remove this tileset", removeTileset),
    relinkChoice(),
    ...findingList(ui.analysis.warnings),
    ...(tilesets.length > 1 ? mergeControls() : []),
  ];
}
