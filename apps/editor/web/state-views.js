// The Tilesets and Generate views. Each gives the regions of the page that it fills, by their ids.

import { post } from "./api.js";
import { select, strandOn, useStudio } from "./blocks.js";
import { button, note, row } from "./controls.js";
import { openProject } from "./documents.js";
import { h } from "./dom.js";
import { mapViewport, showScene } from "./map-view.js";
import { elementAreas, elementsPanel, spotsPanel } from "./placeables.js";
import { goTo } from "./places.js";
import { rolesPanel } from "./roles.js";
import { roomsPanel } from "./rooms.js";
import { marksOnSheet } from "./selection-card.js";
import { sheetBar, showSheet } from "./sheet-view.js";
import { animationsPanel, stateStudio } from "./state-animations.js";
import { attempt, currentTileset, events, show, ui, work } from "./store.js";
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
    button(
      name[0].toUpperCase() + name.slice(1),
      () => show({ [key]: name, pick: null, ...(key === "view" && { selection: [] }) }),
      {
        "aria-pressed": ui[key] === name,
      },
    ),
  );
}

// A generated map's animations have the names that they have in the state.
events.addEventListener("map-click", (event) =>
  attempt(async () => {
    if (mapViewport.canvas.classList.contains("over-door")) return;
    const name = (await /** @type {CustomEvent} */ (event).detail())?.name;
    work.state.tilesets.some(({ tileAnimations }, tileset) => {
      const index = name ? tileAnimations.findIndex((each) => each.name === name) : -1;
      if (index >= 0) goTo({ tileset, list: "tileAnimations", index });
      return index >= 0;
    });
  }),
);

function welcome() {
  const addExamples = () => attempt(() => post("/api/examples", {}).then(() => openProject()));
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
  useStudio(stateStudio());
  const { animated, ...ofAnimation } = marksOnSheet();
  const marks = {
    used: ui.analysis.tilesets[ui.tileset]?.used,
    animated,
    ...(ui.panel === "animations" && ofAnimation),
    areas: ui.panel === "elements" ? elementAreas() : [],
  };
  const sheet = sheetOfTileset(ui.tileset);
  showSheet(sheet, marks, (tiles) => {
    if (tiles.length === 1 && strandOn({ sheet, tile: tiles[0] })) ui.panel = "animations";
    select(tiles);
  });
  return {
    left: tilesetList(),
    right: [
      h("nav", { class: "row", "aria-label": "Panels" }, tabs(Object.keys(panels), "panel")),
      ...panels[ui.panel](),
    ],
    "sheet-bar": sheetBar("A green corner marks a used tile, and a pink one a moving tile."),
  };
}
