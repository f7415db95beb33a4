// What the library says of a state, in the words of the screen and with a way to the place.

import { button, shortList } from "./controls.js";
import { h } from "./dom.js";
import { goTo, nameOf, placeAt } from "./places.js";
import { files, ui } from "./store.js";

/** @import {List} from "./places.js" */
/** @import {Diagnostic} from "./types.js" */

/** The label of the field for each key that a message may name. @type {Record<string, string>} */
export const LABELS = {
  allowPathsInFreeSpace: "Paths may cross its free space",
  animationsDefaultDuration: "Default duration, ms",
  blockMapBorder: "Block the border",
  borderCornersTiles: "Border",
  borderInnerWalls: "Inner walls",
  borderOuterWalls: "Outer walls",
  bordersTiles: "Border",
  downFloors: "Floors below",
  freeSpaceAround: "Free space",
  groundTile: "Ground",
  isElement: "Placed like an element",
  mainPathSize: "Entrance width",
  mapCentered: "Order at centre",
  mapHeight: "Height",
  mapName: "Map name",
  mapSize: "Width and Height",
  mapTitle: "Title",
  mapWidth: "Width",
  markPercentage: "Filled %",
  pathSize: "Path size",
  pathTile: "Path",
  placeRandomPath: "Opens to a path",
  randomGroundTiles: "Variations",
  skipTileAnimations: "Skip tile animations",
  spotTile: "Spot tile",
  surroundingTiles: "Ring",
  tileHeight: "Tile height",
  tileWidth: "Tile width",
  upperFloors: "Floors above",
  variableTilesPercentage: "Variations %",
};

/** What is quoted is the user's own text, and stays. @param {string} text */
export const inScreenWords = (text) =>
  text.replace(/(?<!\w)'.*?'(?!\w)|\w+/g, (word) =>
    Object.hasOwn(LABELS, word) ? `“${LABELS[word]}”` : word,
  );

/** A file is named unless it is the open state. @param {Diagnostic} finding */
export function sentence({ file, message, hint }) {
  // A message about a wrong value opens with its key.
  const text = inScreenWords(
    `${message.replace(/^'(\w+)'(?= must be)/, "$1")}${hint ? `; ${hint}` : ""}`,
  );
  if (file && file !== files.state.path && file !== "request") return `${file}: ${text}.`;
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** @param {Diagnostic[]} findings */
export function findingList(findings) {
  return shortList(
    findings.map((finding) => {
      const place = placeAt(finding.pointer ?? "");
      return h(
        "p",
        { class: finding.severity },
        place && button(nameOf(place), () => goTo(place), { class: "link" }),
        sentence(finding),
      );
    }),
  );
}

/** Those of one card of the current tileset. @param {List} list @param {number} index */
export function findingsOn(list, index) {
  const start = `/tilesets/${ui.tileset}/${list}/${index}/`;
  return ui.analysis.warnings
    .filter(({ pointer }) => `${pointer}/`.startsWith(start))
    .map((finding) => h("p", { class: finding.severity }, sentence(finding)));
}
