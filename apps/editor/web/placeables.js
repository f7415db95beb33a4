// The Elements and Spots panels: things that the generator places.

import { strandOn } from "./blocks.js";
import { addCard, cards, everyItem, fieldsOf, opened } from "./cards.js";
import { button, note, numberedName, row } from "./controls.js";
import { h } from "./dom.js";
import { showcase } from "./preview.js";
import { gridRole, layouts, listRole, singleRole } from "./roles.js";
import { interiorControls } from "./rooms.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, show, ui } from "./store.js";
import { cellsOf, sheetOfTileset } from "./tiles.js";

/** @import {Child} from "./dom.js" */
/** @import {Element} from "./state-types.js" */
/** @import {Pick} from "./types.js" */

/** The name, the colour and the meaning of each type of layer. @type {Record<string, string[]>} */
const LAYER_TYPES = {
  "below-player": ["Walked over", "#8df29a", "drawn under the player"],
  collisions: ["Solid", "#ff6b6b", "walls, which stop the player"],
  "over-player": ["Overhead", "#5cc8e8", "drawn over the player, as a roof is"],
  "collisions-over-player": ["Solid and overhead", "#b98cff", "walls drawn over the player"],
  base: ["Footing", "#c9a27a", "what it stands on"],
  path: ["End of a path", "#ffe066", "where a path leads; a path tile is painted there"],
  "change-points": ["Door", "#ff9f43", "the way into its interior"],
  "return-point": ["Doorstep", "#f58af0", "where one comes out of its door"],
};

/** @param {string} type */
function layerLook(type) {
  const known = Object.hasOwn(LAYER_TYPES, type) ? LAYER_TYPES[type] : [type, "#9ba6b8", "a layer"];
  return { name: known[0], color: known[1], meaning: known[2] };
}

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
    hint: `Click or sweep the tiles of “${layerLook(type).name}”: ${layerLook(type).meaning}. A right click removes one.`,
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

/** The layers of the open element, each in its colour. */
export const elementAreas = () =>
  (element()?.layers ?? []).map((layer) => ({
    tiles: layer.tiles.map(toTile),
    color: layerLook(typeOf(layer)).color,
  }));

/** The element as it will look, and beside that its layers. */
function elementPictures() {
  const sheet = sheetOfTileset(ui.tileset);
  const tinted = elementAreas().flatMap(({ tiles, color }) =>
    cellsOf(sheet, tiles).map((cell) => ({ ...cell, tint: `${color}90` })),
  );
  const playing = tinted.map((cell) => ({ ...cell, tint: undefined, strand: strandOn(cell) }));
  return h(
    "div",
    { class: "row pair", hidden: !tinted.length },
    showcase(playing, "The element"),
    showcase(tinted, "Its layers"),
  );
}

function elementDetails() {
  const { number, flag } = fieldsOf(element, ui.analysis.usual?.elements);
  const types = new Set([...Object.keys(LAYER_TYPES), ...element().layers.map(typeOf)]);
  const buttons = [...types].map((type) => {
    const pick = layerPick(type);
    const { length } = pick.marked();
    const { name, color, meaning } = layerLook(type);
    const props = { class: "layer", style: `--layer: ${color}`, title: `${meaning} (${type})` };
    return pickButton(length ? `${name} · ${length}` : name, pick, props);
  });
  return [
    elementPictures(),
    note("Choose a layer, then its tiles on the sheet."),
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
      tile: ({ layers }) =>
        layers.flatMap((/** @type {Element["layers"][number]} */ { tiles }) => tiles.map(toTile)),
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
