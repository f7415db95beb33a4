// How a tileset's image is cut, and the repairs that are offered when picks no longer fit it.

import { post } from "./api.js";
import { button, choice, counted, heading, note, numberField, refuse, row } from "./controls.js";
import { h } from "./dom.js";
import { rework } from "./rework.js";
import { attempt, change, currentTileset, files, refresh, show, ui, work } from "./store.js";
import { sheetOfTileset } from "./tiles.js";

/** Changes of one grid in a row all start from the same state, so a step between costs no picks. */
let series = { tileset: -1, start: {}, version: 0, changes: {}, end: "" };
const CORNERS = ["top left", "top right", "bottom left", "bottom right"];
let corner = CORNERS[0];

/** Where the user says that the old art lies in a sheet, as the server counts corners. */
export const oldCorner = () => CORNERS.indexOf(corner);
export const cornerChoice = () =>
  choice("The old art is now at the", corner, CORNERS, (chosen) => (corner = chosen) && refresh());

/** The version of its image that a tileset's picks fit; 0 leaves that to the server. @param {number} tileset */
export const artVersion = (tileset) => work.art[ui.analysis.tilesets[tileset]?.sheet] ?? 0;

/** @param {number} tileset @param {{shifted: number, lost: number}} cost */
function tellCost(tileset, { shifted, lost }) {
  const costs = [
    shifted &&
      `The new grid cuts through the art of ${counted(shifted, "pick")}; each took the tile that holds most of it.`,
    lost && `${counted(lost, "pick")} fell off the sheet.`,
  ].filter(Boolean);
  const action = {
    label: "Keep their rows and columns instead",
    run: () => recut(tileset, { byCell: true }),
  };
  const text = `${costs.join(" ")} Undo takes it back.`;
  if (costs.length) show({ notice: shifted ? { text, action } : { text } });
}

/** Cuts a tileset's image anew; each pick follows its art. @param {number} tileset @param {object} changes */
function recut(tileset, changes = {}) {
  const request = () => {
    const isRepair = "corner" in changes;
    if (isRepair || series.tileset !== tileset || series.end !== JSON.stringify(work.state)) {
      const [start, version] = [structuredClone(work.state), artVersion(tileset)];
      series = { tileset, start, version, changes: {}, end: "" };
    }
    const { start: state, version } = series;
    return { state, tileset, version, ...series.changes, ...changes };
  };
  return rework("/api/recut", request, (reply) => {
    Object.assign(series.changes, changes);
    series.end = JSON.stringify(work.state);
    tellCost(tileset, reply);
  });
}

/** The fault may be in the grid itself, which must then be open to mending. */
const isUnreadable = () => ui.analysis.warnings[0]?.severity === "error";

export function gridControls() {
  const sheet = sheetOfTileset(ui.tileset);
  /** @param {string} label @param {string} key @param {number} min */
  const field = (label, key, min) => {
    const set = (/** @type {number} */ value) =>
      isUnreadable()
        ? change(() => (currentTileset()[key] = value))
        : recut(ui.tileset, { [key]: value });
    const take = (/** @type {number | null} */ value) =>
      value === null && min > 0 ? refuse(`“${label}” cannot be blank.`) : set(value ?? 0);
    return numberField(label, currentTileset()[key] ?? 0, take, { min, max: 4096 });
  };
  return [
    heading("Grid"),
    row(field("Tile width", "tileWidth", 1), field("Tile height", "tileHeight", 1)),
    row(field("Margin", "margin", 0), field("Spacing", "spacing", 0)),
    note(sheet ? `${sheet.columns} × ${sheet.rows} tiles.` : ""),
  ];
}

/** With other columns, every pick below the first row would be built from the wrong art. */
export const picksAreMisplaced = () =>
  ui.analysis.tilesets.some(
    ({ grid, refit, moved }) => moved?.isMisplaced || (refit && refit.columns !== grid?.columns),
  );

/** Notes that the picks fit the image as it now is. @param {string} image */
async function leavePicks(image) {
  const { version } = await post("/api/repair", { image, files: [files.state.path], leave: true });
  change(() => (work.art[image] = version));
}

export function repairs() {
  /** @param {number} index @param {string} text @param {string} label @param {...import("./dom.js").Child} more */
  const offer = (index, text, label, ...more) =>
    h(
      "div",
      { class: "card" },
      h("p", { class: "warning" }, text),
      ...more,
      button(label, () => recut(index, { corner: oldCorner() }), { class: "primary" }),
    );
  return work.state.tilesets.flatMap(({ filename, tilesetColumns, elements }, index) => {
    const { sheet, grid, refit, moved, hasTextIds } = ui.analysis.tilesets[index] ?? {};
    if (grid && (refit || moved?.isMisplaced)) {
      const isGuessed = moved?.isGuessed ?? true;
      const fact = refit
        ? `${filename} now has ${refit.columns} × ${refit.rows} tiles, but was picked from as ${grid.columns} × ${grid.rows}.`
        : `The art in ${filename} has moved since it was picked.`;
      const way = isGuessed
        ? "Its earlier pixels are not known, or not found. If the tiles have a new size, set that instead."
        : "The repair finds each pick's art by its pixels.";
      const leave = !refit && button("Leave them", () => attempt(() => leavePicks(sheet)));
      return offer(index, `${fact} ${way}`, "Repair the picks", isGuessed && cornerChoice(), leave);
    }
    if (grid?.columns && !tilesetColumns) {
      const harm = elements.length
        ? "its elements are left out"
        : "its picks would shift if the sheet got wider";
      const text = `The state does not give the columns of ${filename}, so ${harm}.`;
      return offer(index, text, "Measure the sheet");
    }
    const text = `Animations of ${filename} give tiles as text, and those do not play.`;
    return grid && hasTextIds ? offer(index, text, "Make them numbers") : [];
  });
}
