// The Problems view: what `tilereel check` finds in the folder, with a way to each place.

import { describe } from "./api.js";
import { button, counted, note, shortList } from "./controls.js";
import { currentScene, follow, openMap, openSidecar, openState } from "./documents.js";
import { h } from "./dom.js";
import { inScreenWords } from "./findings.js";
import { goTo, placeAt } from "./places.js";
import { attempt, files, show, ui, work } from "./store.js";

/** @import {Child} from "./dom.js" */
/** @import {Diagnostic} from "./types.js" */

const MOST_FILES = 200;

follow(
  "/api/findings",
  () => ({}),
  (findings) => show({ findings }),
);

/** Undefined if the editor has no place for it. @param {Diagnostic} finding */
function wayTo({ file = "", clip, pointer = "" }) {
  if ([...ui.project.maps, ...ui.project.tilesets].includes(file))
    return async () => {
      openMap(file);
      show({ view: "animate" });
    };
  if (ui.project.states.includes(file))
    return async () => {
      if (file !== files.state.path) await openState(file);
      const place = file === files.state.path && placeAt(pointer);
      if (place) goTo(place);
      else show({ view: "tilesets", pick: null });
    };
  if (ui.project.sidecars.includes(file) || file in work.sidecars)
    return async () => {
      const scene = currentScene();
      if (!scene || ![...scene.sidecars, scene.homeSidecar].includes(file))
        openMap(new Map(ui.findings?.firstMaps).get(file) ?? "");
      await openSidecar(file);
      const index = work.sidecars[file]?.clips.findIndex(({ name }) => name === clip);
      show({
        view: "animate",
        clip: Math.max(0, index ?? 0),
        open: null,
        selection: [],
        pick: null,
      });
    };
  return undefined;
}

/** A JSON pointer is given only where no field on the screen stands for it. @param {Diagnostic} finding */
export function problem(finding) {
  const { file, line, pointer, clip, severity } = finding;
  const isOfState = ui.project.states.includes(file ?? "");
  const hasField = clip !== undefined || isOfState;
  const text = describe({ ...finding, file: "" });
  const place = [file, line ? `line ${line}` : !hasField && pointer].filter(Boolean).join(", ");
  const way = wayTo(finding);
  return h(
    "p",
    { class: severity },
    way
      ? button(place, () => attempt(way), { class: "link" })
      : h("span", { class: "place" }, place),
    isOfState ? inScreenWords(text) : text,
  );
}

/** @param {Diagnostic[]} findings */
export const problemList = (findings) => shortList(findings.map(problem));

/** @returns {Record<string, Child[]>} */
export function problemsView() {
  if (!ui.findings) return { problems: [note("Checking the folder…")] };
  const { findings, checked } = ui.findings;
  const errors = findings.filter(({ severity }) => severity === "error");
  const paths = [...new Set([...errors, ...findings].map(({ file }) => file))];
  const card = (/** @type {string | undefined} */ path) =>
    h("section", { class: "card" }, problemList(findings.filter(({ file }) => file === path)));
  const counts = `${counted(errors.length, "error")}, ${counted(findings.length - errors.length, "warning")}`;
  return {
    problems: [
      h("strong", {}, `${counted(checked, "file")} checked: ${counts}`),
      note("These are the files as they are saved. The command “tilereel check” finds the same."),
      ...paths.slice(0, MOST_FILES).map(card),
      paths.length > MOST_FILES &&
        note(`The command lists ${counted(paths.length - MOST_FILES, "more file")}.`),
    ],
  };
}
