// The Tilesets and Generate views. Each gives the regions of the page that it fills, by their ids.

import { animationsPanel } from "./animations.js";
import { post } from "./api.js";
import { button, note, row } from "./controls.js";
import { openProject } from "./documents.js";
import { h } from "./dom.js";
import { showScene } from "./map-view.js";
import { elementsPanel, spotsPanel } from "./placeables.js";
import { rolesPanel } from "./roles.js";
import { roomsPanel } from "./rooms.js";
import { sheetBar, showSheet } from "./sheet-view.js";
import { attempt, currentTileset, show, ui } from "./store.js";
import { sheetOfTileset } from "./tiles.js";
import { chooseSheets, folderImageChoice, tilesetList } from "./tileset-list.js";

export { generateView } from "./generate.js";

/** @import {Child} from "./dom.js" */

/** @type {Record<string, () => Child[]>} */
const panels = {
  tiles: rolesPanel,
  elements: elementsPanel,
  spots: spotsPanel,
  rooms: roomsPanel,
  animations: animationsPanel,
};

/** @param {string[]} names @param {"view" | "panel"} key */
export function tabs(names, key) {
  return names.map((name) =>
    button(name[0].toUpperCase() + name.slice(1), () => show({ [key]: name, pick: null }), {
      "aria-pressed": ui[key] === name,
    }),
  );
}

function welcome() {
  const addExamples = () => attempt(() => post("/api/examples", {}).then(openProject));
  return [
    h("strong", {}, "Drop a tile sheet here"),
    note("Pick a ground tile, animate what should move, and generate a map that plays it."),
    row(
      button("Choose a sheet…", chooseSheets, { class: "primary" }),
      button("Add the examples to this folder", addExamples),
    ),
    folderImageChoice(),
  ];
}

/** @returns {Record<string, Child[]>} */
export function tilesetsView() {
  showScene(null);
  if (!currentTileset()) return { left: tilesetList(), welcome: welcome() };
  const animated = currentTileset()
    .tileAnimations.map(({ baseTile }) => baseTile)
    .filter(Number.isInteger);
  showSheet(sheetOfTileset(ui.tileset), {
    used: ui.analysis.tilesets[ui.tileset]?.used ?? [],
    animated,
  });
  return {
    left: tilesetList(),
    right: [
      h("nav", { class: "row", "aria-label": "Panels" }, tabs(Object.keys(panels), "panel")),
      ...panels[ui.panel](),
    ],
    "sheet-bar": sheetBar(
      "A green corner marks a tile that is used; a pink one, an animation's base.",
    ),
  };
}
