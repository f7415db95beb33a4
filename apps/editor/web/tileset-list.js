// Adding, cutting, removing and merging tilesets.

import { ServerError, fileUrl, post, writeFile } from "./api.js";
import {
  button,
  checkbox,
  choice,
  heading,
  note,
  numberField,
  row,
  warningList,
} from "./controls.js";
import { refreshProject, openState } from "./documents.js";
import { h } from "./dom.js";
import { attempt, change, currentTileset, files, show, ui, work } from "./store.js";
import { tidyState } from "./tidy-state.js";

/** @import {Tileset} from "./types.js" */

/** @type {Set<string>} The file names of the tilesets left out of a merge. */
const unmerged = new Set();

const stateFolder = () => files.state.path.replace(/[^/]*$/, "");

/** @param {Tileset} tileset */
function recount(tileset) {
  const { margin = 0, spacing = 0 } = tileset;
  const fitting = (/** @type {number} */ length, /** @type {number} */ tile) =>
    Math.max(0, Math.floor((length - 2 * margin + spacing) / (tile + spacing)));
  tileset.tilesetColumns = fitting(tileset.imageWidth, tileset.tileWidth);
  tileset.tileRows = fitting(tileset.imageHeight, tileset.tileHeight);
  tileset.tileCount = tileset.tilesetColumns * tileset.tileRows;
  return tileset;
}

/** @param {string} path An image in the folder. */
async function addSheet(path) {
  const image = Object.assign(new Image(), { src: fileUrl(path) });
  await image
    .decode()
    .catch(() => Promise.reject(new Error(`${path} is not an image that can be shown.`)));
  const filename = path.replace(/^.*\//, "");
  const stem = filename.replace(/\.\w+$/, "");
  const folder = stateFolder();
  const tileset = recount({
    filename,
    filePath: path.startsWith(folder)
      ? path.slice(folder.length)
      : folder.replace(/[^/]+/g, "..") + path,
    mapName: stem.toLowerCase().replace(/[\s_]+/g, "-"),
    mapTitle: stem,
    imageWidth: image.naturalWidth,
    imageHeight: image.naturalHeight,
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
  });
  Object.assign(ui, { view: "tilesets", pick: null, selection: [] });
  change(() => (ui.tileset = work.state.tilesets.push(tileset) - 1));
}

/** Copies images into the folder, never over another file, and adds them. @param {Iterable<File>} dropped */
export async function uploadSheets(dropped) {
  for (const file of [...dropped]) {
    if (!/\.(png|jpe?g|gif|webp|bmp)$/i.test(file.name))
      throw new Error(`${file.name} is not a PNG, JPEG, GIF, WebP or BMP.`);
    let path = stateFolder() + file.name;
    for (let number = 2, written = false; !written; number += 1) {
      try {
        written = !!(await writeFile(path, file, ""));
      } catch (error) {
        if (!(error instanceof ServerError) || error.code !== "changed-on-disk") throw error;
        path = stateFolder() + file.name.replace(/(\.\w+)$/, `-${number}$1`);
      }
    }
    await addSheet(path);
  }
  await refreshProject();
}

export function chooseSheets() {
  const input = /** @type {HTMLInputElement} */ (
    h("input", { type: "file", multiple: true, accept: ".png,.jpg,.jpeg,.gif,.webp,.bmp" })
  );
  input.onchange = () => attempt(() => uploadSheets(input.files ?? []));
  input.click();
}

export function folderImageChoice() {
  const images = ui.project.images.filter(
    (path) =>
      !path.startsWith("output/") && !ui.analysis.tilesets.some(({ sheet }) => sheet === path),
  );
  return (
    images.length > 0 &&
    choice("Add an image from the folder", "", [["", "Choose…"], ...images], (path) =>
      attempt(() => addSheet(path)),
    )
  );
}

async function mergeTilesets() {
  const tilesets = work.state.tilesets.flatMap(({ filename }, index) =>
    unmerged.has(filename) ? [] : [index],
  );
  const reply = await post("/api/merge", { path: files.state.path, state: work.state, tilesets });
  const said = reply.warnings
    .map((/** @type {{message: string}} */ warning) => warning.message)
    .join("; ");
  Object.assign(ui, {
    tileset: reply.state.tilesets.length - 1,
    pick: null,
    selection: [],
    notice: said ? { text: said } : null,
  });
  change(() => (work.state = tidyState(reply.state)));
}

function mergeControls() {
  const { tilesets } = work.state;
  const boxes = tilesets.map(({ filename }) =>
    checkbox(filename, !unmerged.has(filename), (on) => {
      unmerged[on ? "delete" : "add"](filename);
      show({});
    }),
  );
  const disabled = tilesets.filter(({ filename }) => !unmerged.has(filename)).length < 2;
  return [
    heading("Merge"),
    ...boxes,
    button("Merge onto one sheet", () => attempt(mergeTilesets), { disabled }),
  ];
}

/** @param {Tileset} tileset */
function gridControls(tileset) {
  const field = (
    /** @type {string} */ label,
    /** @type {"tileWidth" | "tileHeight" | "margin" | "spacing"} */ key,
    /** @type {number} */ min,
  ) =>
    numberField(
      label,
      tileset[key],
      (value) =>
        change(() => recount(Object.assign(currentTileset(), { [key]: value ?? tileset[key] }))),
      { min, max: 4096 },
    );
  const remove = () => {
    Object.assign(ui, { pick: null, selection: [] });
    change(() => {
      work.state.tilesets.splice(ui.tileset, 1);
      ui.tileset = 0;
    });
  };
  return [
    heading("Grid"),
    row(field("Tile width", "tileWidth", 1), field("Tile height", "tileHeight", 1)),
    row(field("Margin", "margin", 0), field("Spacing", "spacing", 0)),
    note(
      `${tileset.tilesetColumns} × ${tileset.tileRows} tiles. Set the grid before you pick any.`,
    ),
    button("Remove this tileset", remove),
  ];
}

export function tilesetList() {
  const { tilesets } = work.state;
  const states = [...new Set([files.state.path, ...ui.project.states])];
  return [
    choice("Editor state", files.state.path, states, (path) => attempt(() => openState(path))),
    heading("Tilesets"),
    h(
      "div",
      { class: "card", hidden: !tilesets.length },
      tilesets.map(({ filename }, index) =>
        row(
          button(filename, () => show({ tileset: index, pick: null, selection: [] }), {
            class: "item",
            "aria-pressed": index === ui.tileset,
          }),
        ),
      ),
    ),
    button("Add a sheet…", chooseSheets),
    folderImageChoice(),
    ...(currentTileset() ? gridControls(currentTileset()) : []),
    ...(tilesets.length > 1 ? mergeControls() : []),
    ...warningList(ui.analysis.warnings),
  ];
}
