// Brings a tab back to what it showed, when it is reloaded.

import { openMap, openSidecar, openState } from "./documents.js";
import { files, show, ui, work } from "./store.js";

const KEY = "place";

addEventListener("pagehide", () => {
  const { view, panel, tileset, map, sidecar, clip, sheet, open, project } = ui;
  const place = { view, panel, tileset, map, sidecar, clip, sheet, open };
  sessionStorage.setItem(
    KEY,
    JSON.stringify({ folder: project.name, state: files.state.path, place }),
  );
});

/** Call it once the folder is listed. It returns false if there is no place to go back to. */
export async function restorePlace() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const { folder, state, place } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  if (navigation?.type === "navigate" || folder !== ui.project.name) return false;
  const { states, maps, tilesets, sidecars } = ui.project;
  const { map, sidecar, tileset, ...rest } = place;
  if (state !== files.state.path && states.includes(state)) await openState(state);
  if ([...maps, ...tilesets].includes(map)) openMap(map);
  if (sidecars.includes(sidecar)) await openSidecar(sidecar);
  show({ ...rest, tileset: tileset in work.state.tilesets ? tileset : 0 });
  return true;
}
