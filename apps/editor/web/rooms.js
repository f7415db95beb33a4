// The Rooms panel, and what ties an element to a room: it leads into one, or furnishes some.

import { addCard, cards, everyItem, fieldsOf, opened, removeOpened, setKey } from "./cards.js";
import { button, checkbox, choice, heading, note, numberedName, refuse, row } from "./controls.js";
import { h } from "./dom.js";
import { goTo } from "./places.js";
import { gridRole, layouts, listRole, singleRole } from "./roles.js";
import { change, currentTileset, ui } from "./store.js";

/** @import {Item} from "./cards.js" */

/** @returns {string[]} */
const roomNames = () => everyItem("rooms").map(({ name }) => name);
const newRoom = () => ({ name: numberedName("room", everyItem("rooms")), tileOptions: {} });
/** The rooms that an element furnishes. @param {Item} element @returns {string[]} */
const roomsOf = (element) => [element.rooms ?? []].flat();
/** @param {Item} element @param {string[]} names */
const setRooms = (element, names) => setKey(element, "rooms", names.length ? names : null);

/** @param {string} name */
const usersOf = (name) => ({
  buildings: everyItem("elements").filter((element) => element.interior?.room === name),
  furniture: everyItem("elements").filter((element) => roomsOf(element).includes(name)),
});

/** @param {Item[]} elements */
const listed = (elements) => elements.map(({ name }) => name).join(", ");

/** @param {string} name */
function rename(name) {
  const old = opened("rooms").name;
  if (name === old) return;
  if (!name || roomNames().includes(name)) return refuse("A room needs a name that no other has.");
  const { buildings, furniture } = usersOf(old);
  change(() => {
    opened("rooms").name = name;
    for (const element of buildings) element.interior.room = name;
    for (const element of furniture)
      element.rooms = roomsOf(element).map((each) => (each === old ? name : each));
  });
}

function remove() {
  const { name } = opened("rooms");
  const { buildings, furniture } = usersOf(name);
  const homeless = furniture.filter((element) => roomsOf(element).length === 1);
  const effects = [
    buildings.length > 0 && `${listed(buildings)} will have no interior.`,
    homeless.length > 0 && `${listed(homeless)} will stand outdoors.`,
  ].filter(Boolean);
  if (effects.length && !confirm(`Delete ${name}? ${effects.join(" ")}`)) return;
  change(() => {
    removeOpened("rooms");
    for (const element of buildings) delete element.interior;
    for (const element of furniture)
      setRooms(
        element,
        roomsOf(element).filter((each) => each !== name),
      );
  });
}

function details() {
  const { number } = fieldsOf(() => opened("rooms"), { width: "auto", height: "auto" });
  const owner = () => opened("rooms").tileOptions;
  const { buildings, furniture } = usersOf(opened("rooms").name);
  return [
    row(number("width", { min: 1 }), number("height", { min: 1 })),
    row(singleRole("Floor", owner, "groundTile"), singleRole("Doormat", owner, "pathTile")),
    listRole("Floor variations", owner, "randomGroundTiles"),
    gridRole("Walls", owner, layouts.border()),
    note(
      buildings.length
        ? `It is the interior of ${listed(buildings)}.`
        : "No door leads here yet. Choose it as an element's Interior.",
    ),
    note(
      furniture.length
        ? `It is furnished with ${listed(furniture)}.`
        : "To furnish it, tick its name on an element.",
    ),
  ];
}

export function roomsPanel() {
  return [
    button("Add room", () => addCard("rooms", newRoom()), { class: "primary" }),
    !currentTileset().rooms.length &&
      note("A room is what lies behind an element's door: a floor, walls and furniture."),
    ...cards("rooms", { tile: (room) => room.tileOptions.groundTile, details, rename, remove }),
  ];
}

/** For the open element. */
export function interiorControls() {
  const element = () => opened("elements");
  const { number, text } = fieldsOf(() => element().interior, { upperFloors: 0, downFloors: 0 });
  const { interior } = element();
  const leadTo = (/** @type {string} */ room) =>
    setKey(element(), "interior", room && { ...element().interior, room });
  const leadToNew = () => {
    const { rooms } = currentTileset();
    change(() => leadTo(rooms[rooms.push(newRoom()) - 1].name));
    goTo({ tileset: ui.tileset, list: "rooms", index: rooms.length - 1 });
  };
  const furnishes = (/** @type {string} */ name) =>
    checkbox(name, roomsOf(element()).includes(name), (on) => {
      const others = roomsOf(element()).filter((each) => each !== name);
      change(() => setRooms(element(), on ? [...others, name] : others));
    });
  const known = (/** @type {string[]} */ own) => [...new Set([...roomNames(), ...own])];
  const boxes = known(roomsOf(element())).map(furnishes);
  const options = [["", "None"], ...known(interior?.room ? [interior.room] : [])];
  return [
    heading("Rooms"),
    row(
      choice("Interior", interior?.room ?? "", options, (room) => change(() => leadTo(room))),
      button("New room", leadToNew),
    ),
    interior && row(text("title"), number("upperFloors"), number("downFloors")),
    !!(interior?.upperFloors || interior?.downFloors) &&
      note("Floors need furniture named stairs-up-001 and stairs-down-001, each with a door."),
    boxes.length > 0 && note("As furniture, it stands in these rooms and not outdoors:"),
    h("div", { class: "row wrap" }, boxes),
  ];
}
