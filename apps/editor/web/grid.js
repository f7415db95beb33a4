// How a tileset's image is cut, and the repairs that are offered when picks no longer fit it.

import { button, counted, heading, note, numberField, refuse, row } from "./controls.js";
import { h } from "./dom.js";
import { rework } from "./rework.js";
import { change, currentTileset, show, ui, work } from "./store.js";
import { sheetOfTileset } from "./tiles.js";

/** Changes of one grid in a row all start from the same state, so a step between costs no picks. */
let series = { tileset: -1, start: {}, changes: {}, end: "" };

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
    if (series.tileset !== tileset || series.end !== JSON.stringify(work.state))
      series = { tileset, start: structuredClone(work.state), changes: {}, end: "" };
    return { state: series.start, tileset, ...series.changes, ...changes };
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
  ui.analysis.tilesets.some(({ grid, refit }) => refit && refit.columns !== grid?.columns);

export function repairs() {
  /** @param {number} index @param {string} text @param {string} label */
  const offer = (index, text, label) =>
    h(
      "div",
      { class: "card" },
      h("p", { class: "warning" }, text),
      button(label, () => recut(index), { class: "primary" }),
    );
  return work.state.tilesets.flatMap(({ filename, tilesetColumns, elements }, index) => {
    const { grid, refit, hasTextIds } = ui.analysis.tilesets[index] ?? {};
    if (grid && refit) {
      const text = `${filename} now has ${refit.columns} × ${refit.rows} tiles, but was picked from as ${grid.columns} × ${grid.rows}. The repair keeps each pick at its place in the image. If the tiles have a new size, set that instead.`;
      return offer(index, text, "Repair the picks");
    }
    if (grid?.columns && !tilesetColumns && elements.length) {
      const text = `The elements of ${filename} are left out, since the state does not give its columns.`;
      return offer(index, text, "Measure the sheet");
    }
    const text = `Animations of ${filename} give tiles as text, and those do not play.`;
    return grid && hasTextIds ? offer(index, text, "Make them numbers") : [];
  });
}
