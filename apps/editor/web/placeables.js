// The Elements and Spots panels: things that the generator places.

import { button, checkbox, note, numberField, numberedName, row, textField } from "./controls.js";
import { h } from "./dom.js";
import { gridRole, layouts, listRole, singleRole } from "./roles.js";
import { pickButton } from "./sheet-view.js";
import { change, currentTileset, show, ui, work } from "./store.js";
import { sheetOfTileset, thumbnail } from "./tiles.js";

/** @import {Child} from "./dom.js" */
/** @import {Pick} from "./types.js" */
/** @typedef {"elements" | "spots"} Kind */

const LAYER_TYPES = [
  "below-player",
  "collisions",
  "over-player",
  "collisions-over-player",
  "base",
  "path",
  "change-points",
];
const open = { elements: 0, spots: 0 };

/** @param {Kind} kind @returns {Record<string, any>} */
const opened = (kind) => currentTileset()[kind][open[kind]];

/** @param {Kind} kind @param {string} label @param {string} key @param {number} usual */
function count(kind, label, key, usual, limits = {}) {
  return numberField(
    label,
    opened(kind)[key],
    (value) => change(() => (opened(kind)[key] = value ?? usual)),
    limits,
  );
}

/** @param {Kind} kind @param {string} label @param {string} key */
const flag = (kind, label, key) =>
  checkbox(label, opened(kind)[key], (on) => change(() => (opened(kind)[key] = on)));

/** @param {number[]} pair A row and a column. */
const toTile = ([line, column]) => line * currentTileset().tilesetColumns + column;

/** A tile lies on one layer of an element. @param {string} type @returns {Pick} */
function layerPick(type) {
  const element = () => currentTileset().elements[open.elements];
  const take = (/** @type {number[]} */ tiles) => {
    for (const layer of element().layers)
      layer.tiles = layer.tiles.filter((pair) => !tiles.includes(toTile(pair)));
    element().layers = element().layers.filter((layer) => layer.tiles.length > 0);
  };
  const add = (/** @type {number[]} */ tiles) => {
    take(tiles);
    const { layers } = element();
    const columns = currentTileset().tilesetColumns;
    const layer =
      layers.find((each) => each.type === type) ?? layers[layers.push({ type, tiles: [] }) - 1];
    layer.tiles.push(...tiles.map((tile) => [Math.floor(tile / columns), tile % columns]));
  };
  return {
    id: `layer ${type}`,
    hint: `Click or sweep the tiles of the ${type} layer. A right click removes one.`,
    add: (tiles) => change(() => add(tiles)),
    remove: (tile) => change(() => take([tile])),
    marked: () =>
      element().layers.flatMap((layer) => (layer.type === type ? layer.tiles.map(toTile) : [])),
  };
}

function elementDetails() {
  const buttons = LAYER_TYPES.map((type) => {
    const pick = layerPick(type);
    return pickButton(pick.marked().length ? `${type} · ${pick.marked().length}` : type, pick);
  });
  return [
    row(
      count("elements", "Quantity", "quantity", 1),
      count("elements", "Free space", "freeSpaceAround", 1),
      count("elements", "Turn at centre", "mapCentered", 0),
    ),
    flag("elements", "Paths may cross its free space", "allowPathsInFreeSpace"),
    note("Choose a layer type, then its tiles. Paths lead to a tile on the path layer."),
    h("div", { class: "row wrap" }, buttons),
  ];
}

function spotDetails() {
  const owner = () => opened("spots");
  const pair = (/** @type {Child} */ a, /** @type {Child} */ b) =>
    h("div", { class: "row wrap" }, a, b);
  return [
    row(
      count("spots", "Width", "width", 5, { min: 1 }),
      count("spots", "Height", "height", 5, { min: 1 }),
      count("spots", "Quantity", "quantity", 1),
    ),
    row(
      count("spots", "Filled %", "markPercentage", 100, { max: 100 }),
      count("spots", "Variations %", "variableTilesPercentage", 0, { max: 100 }),
    ),
    h(
      "div",
      { class: "row wrap" },
      flag("spots", "Walkable", "walkable"),
      flag("spots", "Placed like an element", "isElement"),
      flag("spots", "Opens to a path", "placeRandomPath"),
    ),
    singleRole("Spot tile", owner, "spotTile"),
    listRole("Spot variations", owner, "spotTileVariations"),
    pair(
      gridRole("Ring", owner, layouts.ring("surroundingTiles")),
      gridRole("Concave corners", owner, layouts.corners("corners")),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Walls"),
      flag("spots", "Inner walls", "borderInnerWalls"),
      pair(
        gridRole("Inner wall", owner, layouts.full("innerWallsTiles")),
        gridRole("Its corners", owner, layouts.corners("innerWallsCornerTiles")),
      ),
      flag("spots", "Outer walls", "borderOuterWalls"),
      pair(
        gridRole("Outer wall", owner, layouts.full("outerWallsTiles")),
        gridRole("Their corners", owner, layouts.corners("outerWallsCornerTiles")),
      ),
    ),
  ];
}

/** Lower-case words and then a number, which is how the generator tells elements apart. @param {string} text */
function elementName(text) {
  const name = text.toLowerCase().replace(/\s+/g, "-") || "element";
  return /-\d+$/.test(name)
    ? name
    : numberedName(
        name,
        work.state.tilesets.flatMap((tileset) => tileset.elements),
      );
}

/** @param {Kind} kind @param {() => Child[]} details @param {(item: Record<string, any>) => number | undefined} firstTile */
function cards(kind, details, firstTile) {
  return currentTileset()[kind].map((item, index) => {
    const picture = thumbnail(sheetOfTileset(ui.tileset), firstTile(item));
    if (index !== open[kind]) {
      const choose = () => {
        open[kind] = index;
        show({ pick: null });
      };
      return h(
        "div",
        { class: "row middle" },
        picture,
        button(item.name || "(no name)", choose, { class: "item" }),
      );
    }
    const rename = (/** @type {string} */ text) =>
      change(() => (opened(kind).name = kind === "elements" ? elementName(text) : text));
    const remove = () => {
      ui.pick = null;
      change(() => currentTileset()[kind].splice(index, 1));
    };
    return h(
      "section",
      { class: "card" },
      row(picture, textField("Name", item.name, rename), button("Delete", remove)),
      ...details(),
    );
  });
}

export function elementsPanel() {
  const add = () => {
    const placing = {
      quantity: 1,
      freeSpaceAround: 1,
      allowPathsInFreeSpace: false,
      mapCentered: 0,
    };
    const element = {
      name: elementName("element"),
      type: "element",
      approved: true,
      ...placing,
      layers: [],
    };
    ui.pick = layerPick("collisions");
    change(() => (open.elements = currentTileset().elements.push(element) - 1));
  };
  const firstTile = (/** @type {Record<string, any>} */ item) =>
    item.layers[0]?.tiles[0] && toTile(item.layers[0].tiles[0]);
  return [
    button("Add element", add, { class: "primary" }),
    !currentTileset().elements.length &&
      note("An element is a house, a tree or a torch: a group of tiles that is placed whole."),
    ...cards("elements", elementDetails, firstTile),
  ];
}

export function spotsPanel() {
  const add = () => {
    const name = numberedName(
      "spot",
      work.state.tilesets.flatMap((tileset) => tileset.spots),
    );
    const shape = {
      width: 5,
      height: 5,
      quantity: 1,
      markPercentage: 100,
      variableTilesPercentage: 0,
    };
    const spot = {
      name,
      type: "spot",
      spotTile: null,
      ...shape,
      walkable: true,
      isElement: false,
      depth: false,
    };
    ui.pick = null;
    change(() => (open.spots = currentTileset().spots.push(spot) - 1));
  };
  return [
    button("Add spot", add, { class: "primary" }),
    !currentTileset().spots.length &&
      note("A spot is a patch with a shape of its own, such as a pond or a cave."),
    ...cards("spots", spotDetails, (item) => item.spotTile),
  ];
}
