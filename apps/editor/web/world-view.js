// Going from one generated map to another, through their doors.

import { post } from "./api.js";
import { button, heading, shortList } from "./controls.js";
import { mapViewport } from "./map-view.js";
import { attempt, refresh, ui } from "./store.js";

/** @import {BuiltMap} from "./state-types.js" */
/** @import {Scene} from "./types.js" */

/** A press that moves further than this pans the map. */
const CLICK_PIXELS = 4;

/** @type {BuiltMap[]} */
let maps = [];
let [shown, cameFrom, requests] = ["", "", 0];
let pressed = { x: 0, y: 0 };

export const visit = {
  /** @type {Scene | null} */
  scene: null,
  /** Why there is no scene. */
  fault: "",
  open: (/** @type {string} */ name) => attempt(() => open(name, "")),
};

/** @param {string} name */
const mapNamed = (name) => maps.find((map) => map.name === name);
export const builtMap = () => mapNamed(shown);

/** @param {string} name @param {string} from */
async function open(name, from) {
  const request = (requests += 1);
  const found = await post("/api/map", { path: mapNamed(name)?.path }).then(
    (scene) => ({ scene, fault: "" }),
    (error) => {
      const fault = `The map's files are made, but it cannot be shown: ${error.message}`;
      return { scene: null, fault };
    },
  );
  if (request !== requests) return;
  [shown, cameFrom] = [name, from];
  Object.assign(visit, found);
  refresh();
}

/** Starts on the first of a new set of maps. @param {BuiltMap[]} built */
export async function enter(built) {
  [maps, shown, cameFrom] = [built, built[0]?.name ?? "", ""];
  Object.assign(visit, { scene: null, fault: "" });
  if (built.length) await open(shown, "");
}

/** Those that lead to one of these maps. */
const doors = () => builtMap()?.doors.filter(({ to }) => mapNamed(to)) ?? [];
const goThrough = (/** @type {string} */ to) => attempt(() => open(to, shown));

export function doorButtons() {
  const buttons = [...new Set(doors().map(({ to }) => to))].map((to) =>
    button(`To ${mapNamed(to)?.title || to}`, () => goThrough(to), { class: "link" }),
  );
  return buttons.length ? [heading("Doors"), ...shortList(buttons)] : [];
}

/** Also marks where one arrives. @param {CanvasRenderingContext2D} pen */
export function outlineDoors(pen) {
  const [width, height] = visit.scene?.cell ?? [0, 0];
  const arrival = builtMap()?.arrivals.find(({ from }) => from === cameFrom);
  pen.lineWidth = 2 / mapViewport.zoom;
  pen.strokeStyle = "#f2c063";
  for (const { x, y } of doors()) pen.strokeRect(x * width, y * height, width, height);
  if (!arrival) return;
  pen.beginPath();
  pen.arc((arrival.x + 0.5) * width, (arrival.y + 0.5) * height, width / 4, 0, 2 * Math.PI);
  pen.fillStyle = "#5cc8e8";
  pen.fill();
}

/** @param {MouseEvent} event */
function doorUnder(event) {
  if (ui.view !== "generate" || !visit.scene || !doors().length) return undefined;
  const [width, height] = visit.scene.cell;
  const point = mapViewport.toContent(event.offsetX, event.offsetY);
  return doors().find(
    ({ x, y }) => x === Math.floor(point.x / width) && y === Math.floor(point.y / height),
  );
}

const { canvas } = mapViewport;
canvas.addEventListener("pointerdown", (event) => (pressed = { x: event.x, y: event.y }));
canvas.addEventListener("pointermove", (event) =>
  canvas.classList.toggle("over-door", !!doorUnder(event)),
);
canvas.addEventListener("click", (event) => {
  const door = doorUnder(event);
  const moved = Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_PIXELS;
  if (door && !moved && event.detail < 2) goThrough(door.to);
});
