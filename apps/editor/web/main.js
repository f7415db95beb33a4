// Puts the views together, and starts the page.

import { animationsPanel } from "./animations.js";
import { post } from "./api.js";
import { assign, assignControls, clipDetails, clipList, clipSheet, sheetChoice } from "./clips.js";
import { button, note, row } from "./controls.js";
import { openMap, openState, refreshProject, saveAll } from "./documents.js";
import { byId, h, update } from "./dom.js";
import { generateResults, generateSettings, generated } from "./generate.js";
import { mapViewport, playMap, showScene } from "./map-view.js";
import { elementsPanel, spotsPanel } from "./placeables.js";
import { rolesPanel } from "./roles.js";
import { sheetBar, showSheet } from "./sheet-view.js";
import {
  attempt,
  currentTileset,
  events,
  history,
  isUnsaved,
  parts,
  show,
  travel,
  ui,
} from "./store.js";
import { playPreviews, sheetOfTileset } from "./tiles.js";
import { chooseSheets, folderImageChoice, tilesetList, uploadSheets } from "./tileset-list.js";

/** @import {Child} from "./dom.js" */

/** @type {Record<string, () => Child[]>} */
const panels = {
  tiles: rolesPanel,
  elements: elementsPanel,
  spots: spotsPanel,
  animations: animationsPanel,
};

/** @param {string[]} names @param {"view" | "panel"} key */
function tabs(names, key) {
  return names.map((name) =>
    button(name[0].toUpperCase() + name.slice(1), () => show({ [key]: name, pick: null }), {
      "aria-pressed": ui[key] === name,
    }),
  );
}

function header() {
  const unsaved = parts.some(isUnsaved);
  document.title = `${unsaved ? "• " : ""}${ui.project.name} - Tilereel`;
  return [
    h("h1", {}, "Tilereel"),
    h(
      "nav",
      { class: "row grow", "aria-label": "Views" },
      tabs(["tilesets", "generate", "clips"], "view"),
    ),
    h(
      "span",
      { id: "saved", class: unsaved ? "warning" : "quiet" },
      unsaved ? "Unsaved changes" : "All saved",
    ),
    button("Undo", () => travel("undo"), { disabled: !history.undo.length, title: "Ctrl+Z" }),
    button("Redo", () => travel("redo"), { disabled: !history.redo.length, title: "Ctrl+Shift+Z" }),
    button("Save", saveAll, { class: unsaved ? "primary" : "", title: "Ctrl+S" }),
  ];
}

function notice() {
  if (!ui.notice) return [];
  const { text, action } = ui.notice;
  return [
    h("p", { class: "grow" }, text),
    action && button(action.label, action.run),
    button("Dismiss", () => show({ notice: null })),
  ];
}

/** Opens what the folder most likely holds for us. */
async function openProject() {
  await refreshProject();
  const own = (/** @type {string[]} */ paths) =>
    paths
      .filter((path) => !path.startsWith("output/"))
      .sort((a, b) => a.split("/").length - b.split("/").length)[0];
  const [state, map] = [own(ui.project.states), own(ui.project.maps)];
  if (map && !state) show({ view: "clips" });
  if (state) await attempt(() => openState(state));
  if (map) await openMap(map);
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

/** The regions of the page that the view fills. @returns {Record<string, Child[]>} */
function regions() {
  if (ui.view === "clips") {
    showSheet(clipSheet(), { used: [], animated: [] });
    showScene(ui.scene, assign);
    return {
      left: clipList(),
      right: clipDetails(),
      "sheet-bar": [sheetChoice(), ...sheetBar("")],
      "map-bar": [...assignControls(), ...mapViewport.buttons()],
    };
  }
  showScene(ui.view === "generate" ? generated.scene : null);
  if (ui.view === "generate") {
    const status = generated.scene ? "Drag to pan." : "Generate a map to see it play here.";
    return {
      left: generateSettings(),
      right: generateResults(),
      "map-bar": [
        h("span", { class: "grow quiet" }, generated.busy ? "Generating…" : status),
        ...mapViewport.buttons(),
      ],
    };
  }
  if (!currentTileset()) return { left: tilesetList(), welcome: welcome() };
  const animated = currentTileset().tileAnimations.flatMap(({ baseTile }) => baseTile ?? []);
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

let [drawing, stale] = [false, false];

/** Replacing a focused field commits it, which asks for another drawing in the middle of this one. */
function draw() {
  stale = true;
  if (drawing) return;
  drawing = true;
  try {
    while (stale) {
      stale = false;
      const filled = regions();
      document.body.dataset.view = ui.view;
      for (const [id, region] of [
        ["sheet-stage", "sheet-bar"],
        ["map-stage", "map-bar"],
        ["welcome", "welcome"],
        ["right", "right"],
      ]) {
        byId(id).hidden = !(region in filled);
      }
      for (const [id, children] of Object.entries({
        right: [],
        welcome: [],
        header: header(),
        notice: notice(),
        ...filled,
      }))
        update(byId(id), children);
    }
  } finally {
    drawing = false;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (event.key === "Escape") show({ pick: null, selection: [] });
  if (!["s", "z", "y"].includes(key)) return;
  event.preventDefault();
  // Leaving a field commits what was typed in it.
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  focused?.blur();
  if (key === "s") saveAll();
  else travel(key === "y" || event.shiftKey ? "redo" : "undo");
  focused?.focus();
}

events.addEventListener("refresh", draw);
addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => parts.some(isUnsaved) && event.preventDefault());
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  event.preventDefault();
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length) attempt(() => uploadSheets(dropped));
});

draw();
playPreviews();
playMap();
attempt(openProject);
