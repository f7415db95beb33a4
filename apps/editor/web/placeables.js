// The Elements and Spots panels: things that the generator places.

import { addCard, cards, everyItem, fieldsOf, opened } from "./cards.js";
import { button, note, numberedName, row } from "./controls.js";
import { h } from "./dom.js";
import { gridRole, layouts, listRole, singleRole } from "./roles.js";
import { interiorControls } from "./rooms.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, show, ui } from "./store.js";
import { sheetOfTileset } from "./tiles.js";

/** @import {Child} from "./dom.js" */
/** @import {Element} from "./state-types.js" */
/** @import {Pick} from "./types.js" */

/** What the tiles of each type of layer are. @type {Record<string, string>} */
const LAYER_TYPES = {
  "below-player": "drawn under the player",
  collisions: "walls",
  "over-player": "drawn over the player",
  "collisions-over-player": "walls drawn over the player",
  base: "what it stands on",
  path: "where a path leads; a path tile is painted there",
  "change-points": "a door",
  "return-point": "where one comes out of its door",
};

const element = () => /** @type {Element} */ (opened("elements"));
const columns = () => sheetOfTileset(ui.tileset)?.columns ?? 0;
/** @param {number[]} pair A row and a column. */
const toTile = ([line, column]) => Number(line) * columns() + Number(column);
/** @param {Element["layers"][number]} layer */
const typeOf = (layer) => layer.type ?? "below-player";

/** A tile lies on one layer of an element. @param {string} type @returns {Pick} */
function layerPick(type) {
  const take = (/** @type {number[]} */ tiles) => {
    const taken = new Set(tiles);
    for (const layer of element().layers)
      layer.tiles = layer.tiles.filter((pair) => !taken.has(toTile(pair)));
  };
  const dropEmpty = () => (element().layers = element().layers.filter(({ tiles }) => tiles.length));
  const add = (/** @type {number[]} */ tiles) => {
    const { layers } = element();
    const layer =
      layers.find((each) => typeOf(each) === type) ?? layers[layers.push({ type, tiles: [] }) - 1];
    currentTileset().tilesetColumns ||= columns();
    take(tiles);
    layer.tiles.push(...tiles.map((tile) => [Math.floor(tile / columns()), tile % columns()]));
    dropEmpty();
  };
  return {
    id: `layer ${type}`,
    hint: `Click or sweep the tiles of ${type}: ${LAYER_TYPES[type] ?? "a layer"}. A right click removes one.`,
    add: (tiles) => change(() => add(tiles)),
    remove: (tile) =>
      change(() => {
        take([tile]);
        dropEmpty();
      }),
    marked: () =>
      element().layers.flatMap((layer) => (typeOf(layer) === type ? layer.tiles.map(toTile) : [])),
  };
}

function elementDetails() {
  const { number, flag } = fieldsOf(element, ui.analysis.usual?.elements);
  const types = new Set([...Object.keys(LAYER_TYPES), ...element().layers.map(typeOf)]);
  const buttons = [...types].map((type) => {
    const pick = layerPick(type);
    const { length } = pick.marked();
    return pickButton(length ? `${type} · ${length}` : type, pick, { title: LAYER_TYPES[type] });
  });
  return [
    note("Choose a layer, then its tiles. A door is change-points, and paths lead to path."),
    h("div", { class: "row wrap" }, buttons),
    row(number("quantity"), number("freeSpaceAround"), number("mapCentered")),
    note("An order above 0 puts it near the map's centre. The lowest goes first."),
    flag("allowPathsInFreeSpace"),
    ...interiorControls(),
  ];
}

function spotDetails() {
  const owner = () => opened("spots");
  const { number, flag } = fieldsOf(owner, ui.analysis.usual?.spots);
  const wrapped = (/** @type {Child[]} */ ...children) =>
    h("div", { class: "row wrap" }, ...children);
  return [
    row(number("width", { min: 1 }), number("height", { min: 1 }), number("quantity")),
    row(number("markPercentage", { max: 100 }), number("variableTilesPercentage", { max: 100 })),
    wrapped(flag("walkable"), flag("isElement"), flag("placeRandomPath")),
    singleRole("Spot tile", owner, "spotTile"),
    listRole("Spot variations", owner, "spotTileVariations"),
    wrapped(
      gridRole("Ring", owner, layouts.ring("surroundingTiles")),
      gridRole("Concave corners", owner, layouts.corners("corners")),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Walls"),
      flag("borderInnerWalls"),
      wrapped(
        gridRole("Inner wall", owner, layouts.full("innerWallsTiles")),
        gridRole("Its corners", owner, layouts.corners("innerWallsCornerTiles")),
      ),
      flag("borderOuterWalls"),
      wrapped(
        gridRole("Outer wall", owner, layouts.full("outerWallsTiles")),
        gridRole("Their corners", owner, layouts.corners("outerWallsCornerTiles")),
      ),
    ),
  ];
}

/** Completes a name to the usual form, lower-case words and a number. @param {string} text */
function renameElement(text) {
  const name = text.toLowerCase().replace(/\s+/g, "-") || "element";
  const others = everyItem("elements").filter((each) => each !== element());
  change(() => (element().name = /-\d+$/.test(name) ? name : numberedName(name, others)));
}

export function elementsPanel() {
  const add = () => {
    addCard("elements", {
      name: numberedName("element", everyItem("elements")),
      type: "element",
      approved: true,
      quantity: 1,
      freeSpaceAround: 1,
      allowPathsInFreeSpace: false,
      mapCentered: 0,
      layers: [],
    });
    show({ pick: layerPick("collisions") });
  };
  return [
    button("Add element", add, { class: "primary" }),
    !currentTileset().elements.length &&
      note("An element is a house, a tree or a torch: a group of tiles that is placed whole."),
    ...cards("elements", {
      tile: ({ layers }) => layers[0]?.tiles[0] && toTile(layers[0].tiles[0]),
      details: elementDetails,
      rename: renameElement,
    }),
  ];
}

export function spotsPanel() {
  const add = () =>
    addCard("spots", {
      name: numberedName("spot", everyItem("spots")),
      type: "spot",
      spotTile: null,
      width: 5,
      height: 5,
      quantity: 1,
      markPercentage: 100,
      variableTilesPercentage: 0,
      walkable: false,
      isElement: true,
    });
  return [
    button("Add spot", add, { class: "primary" }),
    !currentTileset().spots.length &&
      note("A spot is a patch with a shape of its own, such as a pond or a cave."),
    ...cards("spots", {
      tile: (spot) => spot.spotTile,
      details: spotDetails,
      rename: (name) => change(() => (opened("spots").name = name)),
    }),
  ];
}
