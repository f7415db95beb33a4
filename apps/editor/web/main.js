// Puts the views together, and starts the page.

import { assign, assignControls, clipDetails, clipList, clipSheet, sheetChoice } from "./clips.js";
import { button } from "./controls.js";
import { openProject, saveAll } from "./documents.js";
import { byId, h, update } from "./dom.js";
import { mapViewport, playMap, showScene } from "./map-view.js";
import { sheetBar, showSheet } from "./sheet-view.js";
import { generateView, tabs, tilesetsView } from "./state-views.js";
import { attempt, events, history, isUnsaved, parts, show, travel, ui } from "./store.js";
import { playPreviews } from "./tiles.js";
import { uploadSheets } from "./tileset-list.js";

/** @import {Child} from "./dom.js" */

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
  return ui.view === "generate" ? generateView() : tilesetsView();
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
