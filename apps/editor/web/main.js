// Puts the views together, and starts the page.

import { animateView } from "./animate-view.js";
import { OFFLINE } from "./api.js";
import { runClock } from "./clock.js";
import { button } from "./controls.js";
import { openProject, refreshProject, watchDisk } from "./documents.js";
import { byId, h, setTyping, typingField, update } from "./dom.js";
import { showScene } from "./map-view.js";
import { problemsView } from "./problems.js";
import { restorePlace } from "./reloading.js";
import { conflictBanners, isAllSaved, saveAll, unsavedPaths } from "./saving.js";
import { generateView, tabs, tilesetsView } from "./state-views.js";
import { attempt, events, history, refresh, show, travel, ui } from "./store.js";
import { uploadSheets } from "./tileset-list.js";
import "./undo-places.js";

/** @import {Child} from "./dom.js" */
/** @import {Banner} from "./saving.js" */

/** Each gives the regions of the page that it fills, by their ids. @type {Record<string, () => Record<string, Child[]>>} */
const views = {
  animate: animateView,
  tilesets: tilesetsView,
  generate: generateView,
  problems: problemsView,
};

/** Each part of the page, and the region without which it is hidden. */
const STAGES = {
  left: "left",
  "sheet-stage": "sheet-bar",
  "map-stage": "map-bar",
  welcome: "welcome",
  problems: "problems",
  right: "right",
};

function header() {
  const unsaved = !isAllSaved();
  const paths = unsavedPaths().join(", ");
  const count = ui.findings?.findings.length ?? 0;
  document.title = `${unsaved ? "• " : ""}${ui.project.name} - Tilereel`;
  return [
    h("h1", {}, "Tilereel"),
    h(
      "nav",
      { class: "row middle grow", "aria-label": "Views" },
      tabs(Object.keys(views), "view"),
      count > 0 && h("span", { class: "warning", title: "Problems in the folder" }, count),
    ),
    h(
      "span",
      { id: "to-save", class: "quiet clipped", title: paths },
      paths && `Save writes ${paths}`,
    ),
    h(
      "span",
      { id: "saved", class: unsaved ? "warning" : "quiet" },
      unsaved ? "Unsaved changes" : "All saved",
    ),
    button("Undo", () => travel("undo"), {
      disabled: !history.undo.length,
      title: "Ctrl+Z",
      "data-repeats": true,
    }),
    button("Redo", () => travel("redo"), {
      disabled: !history.redo.length,
      title: "Ctrl+Shift+Z",
      "data-repeats": true,
    }),
    button("Save", saveAll, { class: unsaved ? "primary" : "", title: "Ctrl+S" }),
  ];
}

/** All but the notice last exactly as long as their cause. */
function banners() {
  const faults = ui.offline ? [OFFLINE] : [...new Set(ui.faults.values())];
  /** @type {Banner[]} */
  const all = [...faults.map((text) => ({ text, actions: [] })), ...conflictBanners()];
  if (ui.notice) {
    const { text, action, otherAction } = ui.notice;
    /** @type {Banner["actions"]} */
    const own = [action, otherAction].flatMap((each) => (each ? [[each.label, each.run]] : []));
    all.push({ text, actions: [...own, ["Dismiss", () => show({ notice: null })]] });
  }
  return all.map(({ text, actions }) =>
    h(
      "div",
      { class: "row middle" },
      h("p", { class: "grow" }, text),
      actions.map(([label, run]) => button(label, run)),
    ),
  );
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
      const filled = views[ui.view]();
      if (!("map-bar" in filled)) showScene(null);
      document.body.dataset.view = ui.view;
      for (const [id, region] of Object.entries(STAGES)) byId(id).hidden = !(region in filled);
      const frame = {
        left: [],
        right: [],
        welcome: [],
        problems: [],
        header: header(),
        notice: banners(),
      };
      for (const [id, children] of Object.entries({ ...frame, ...filled }))
        update(byId(id), children);
    }
  } finally {
    drawing = false;
  }
}

function endTyping() {
  setTyping(null);
  refresh();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  if (event.key === "Escape") show({ pick: null, selection: [] });
  if (key === "s") {
    event.preventDefault();
    // Leaving a field commits what was typed in it.
    focused?.blur();
    saveAll();
    focused?.focus();
  } else if ((key === "z" || key === "y") && !typingField()) {
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}

/** What a button's first click brings under the mouse must not get the second. @param {MouseEvent} event */
function dropSecondClick(event) {
  const pressed = /** @type {Element} */ (event.target).closest("button:not([data-repeats])");
  if (pressed && event.detail > 1) event.stopPropagation();
}

events.addEventListener("refresh", draw);
addEventListener("keydown", onKey);
addEventListener("click", dropSecondClick, { capture: true });
// Typing is noted before the field's own handler can draw the page.
addEventListener(
  "input",
  ({ target }) =>
    target instanceof HTMLInputElement &&
    ["text", "number"].includes(target.type) &&
    setTyping(target),
  { capture: true },
);
addEventListener("input", () => typingField() && refresh());
addEventListener("change", endTyping);
addEventListener("focusout", ({ target }) => target instanceof HTMLInputElement && endTyping());
addEventListener("keyup", ({ key }) => key === "Enter" && typingField() && endTyping());
addEventListener("focus", refreshProject);
addEventListener("beforeunload", (event) => isAllSaved() || event.preventDefault());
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
runClock();
attempt(() => openProject(restorePlace)).then(watchDisk);
