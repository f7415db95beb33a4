// The offer to keep maps, tilesets and clips on their art when a sheet changes.

import { post } from "./api.js";
import { button, checkbox, counted, note, row, shortList } from "./controls.js";
import { follow, readDisk, unsavedWork } from "./documents.js";
import { h } from "./dom.js";
import { cornerChoice, oldCorner } from "./grid.js";
import { saveFirst } from "./saving.js";
import { addDiskStep, inTurn, pending, refresh, show, ui } from "./store.js";

/** @typedef {{path: string, isDoubtful: boolean}} StaleFile A doubtful one may have been renumbered by another program. */
/** @typedef {{image: string, isGuessed: boolean, files: StaleFile[]}} MovedSheet */

/** @type {MovedSheet[]} */
let moved = [];
let answered = 0;
/** @type {Map<string, boolean>} Whether to repair a file, where the user has said so. */
const ticks = new Map();

follow(
  "/api/moved",
  () => (ui.view === "animate" ? { answered, ...unsavedWork() } : null),
  ({ sheets }) => {
    const isNews = JSON.stringify(sheets) !== JSON.stringify(moved);
    moved = sheets;
    if (isNews) refresh();
  },
);

/** @param {StaleFile} file */
const isTicked = ({ path, isDoubtful }) => ticks.get(path) ?? !isDoubtful;

/** @param {MovedSheet} sheet @param {StaleFile[]} files Those that fit the sheet as they are. */
async function leave(sheet, files) {
  const paths = files.map(({ path }) => path);
  await post("/api/repair", { image: sheet.image, files: paths, leave: true });
  moved = moved.filter(({ image }) => image !== sheet.image);
  answered += 1;
  ticks.clear();
}

/** @param {MovedSheet} sheet */
async function repair(sheet) {
  await saveFirst();
  const { image } = sheet;
  const files = sheet.files.filter(isTicked).map(({ path }) => path);
  const { id, written, lost } = await post("/api/repair", { image, files, corner: oldCorner() });
  addDiskStep(async (way) => {
    await saveFirst();
    await post("/api/travel", { id, undo: way === "undo" });
    await readDisk();
  });
  await leave(
    sheet,
    sheet.files.filter((file) => !isTicked(file)),
  );
  await readDisk();
  const loss = lost ? ` In ${counted(lost, "place")}, the art is no longer in ${image}.` : "";
  const text = `Repaired and saved ${counted(written, "file")}.${loss} Undo takes it back.`;
  show({ notice: { text } });
}

/** @param {MovedSheet} sheet */
function offerFor(sheet) {
  const boxes = sheet.files.map((file) =>
    checkbox(file.path, isTicked(file), (on) => ticks.set(file.path, on) && refresh()),
  );
  return h(
    "section",
    { class: "card", "aria-label": `Repair for ${sheet.image}` },
    h("p", { class: "warning" }, `The art in ${sheet.image} has moved, so these show other tiles:`),
    shortList(boxes),
    sheet.files.some(({ isDoubtful }) => isDoubtful) &&
      note(
        "A file that is not ticked may be right already: it was saved since, or its age is not known.",
      ),
    sheet.isGuessed && cornerChoice(),
    row(
      button("Repair and save", () => pending(inTurn(() => repair(sheet))), {
        class: "primary",
        disabled: !sheet.files.some(isTicked),
      }),
      button("Leave them", () => pending(inTurn(() => leave(sheet, sheet.files)))),
    ),
  );
}

export const repairOffers = () => moved.map(offerFor);
