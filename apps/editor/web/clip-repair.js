// The offer to keep frames on their art when a sheet gets another number of columns.

import { post } from "./api.js";
import { sheets } from "./clip-sheets.js";
import { button, counted, row } from "./controls.js";
import { h } from "./dom.js";
import { change, inTurn, pending, refresh, show, ui, work } from "./store.js";

/** @import {Sheet} from "./types.js" */

/** @type {Map<string, {first: number, bySidecar: Map<string, number>}>} The columns that frames were picked from. */
const known = new Map();

/** Maps may cut one image in different ways. @param {Sheet} sheet */
function columnsOf({ path, tileWidth, margin, spacing, columns }) {
  const key = [path, tileWidth, margin, spacing].join();
  const entry = known.get(key) ?? { first: columns, bySidecar: new Map() };
  known.set(key, entry);
  return entry;
}

/** @param {Sheet} sheet */
function offerFor(sheet) {
  const { first, bySidecar } = columnsOf(sheet);
  const { played, sidecar: path } = ui;
  const { name, columns, rows } = sheet;
  const oldColumns = bySidecar.get(path) ?? first;
  const index = played?.sheets.indexOf(name) ?? -1;
  if (oldColumns === columns || played?.path !== path || index < 0) return [];
  const settle = () => bySidecar.set(path, columns);
  if (!played.clips.some(({ frames }) => frames.some((frame) => frame.sheet === index))) {
    settle();
    return [];
  }
  const repair = async () => {
    if (bySidecar.get(path) === columns) return;
    const sidecar = structuredClone(work.sidecars[path]);
    const request = { sidecar, sheets: played.sheets, sheet: index, oldColumns, columns, rows };
    const { clips, lost } = await post("/api/repair", request);
    if (JSON.stringify(sidecar) !== JSON.stringify(work.sidecars[path]))
      throw new Error("Nothing was done, since the clips changed meanwhile.");
    settle();
    change(() => (work.sidecars[path].clips = clips));
    if (lost)
      show({ notice: { text: `The art of ${counted(lost, "frame")} is no longer in ${name}.` } });
  };
  const text = `${name} now has ${counted(columns, "column")}, not ${oldColumns}, so frames may show other art.`;
  return h(
    "div",
    { class: "card" },
    h("p", { class: "warning" }, text),
    row(
      button("Repair the frames", () => pending(inTurn(repair)), { class: "primary" }),
      button("Leave them", () => settle() && refresh()),
    ),
  );
}

/** The tiles of an image collection keep their numbers. */
export const repairOffers = () =>
  sheets()
    .filter(({ tiles }) => !tiles)
    .flatMap(offerFor);
