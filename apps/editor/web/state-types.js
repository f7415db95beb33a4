// The shapes of an editor state, and of what the server says about one. A state's values are as its
// file has them, so only the server knows what an id or a duration comes to.

/** @import {Timing} from "./animation-types.js" */
/** @import {Diagnostic, Sheet} from "./types.js" */

/** @typedef {{tile: any, duration?: any}} Frame */
/** @typedef {{name: string, baseTile: any, defaultDuration: any, frames: Frame[]}} Animation */
/** @typedef {{name: string, layers: {type?: string, tiles: number[][]}[], [key: string]: any}} Element */
/** @typedef {Record<string, any>} Roles A spot, or the `tileOptions` of a tileset or a room. */
/** @typedef {{name: string, tileOptions: Roles, [key: string]: any}} Room */

/**
 * @typedef {{filename: string, filePath: string, tileOptions: Roles, elements: Element[],
 *   spots: Roles[], rooms: Room[], tileAnimations: Animation[], [key: string]: any}} Tileset
 */

/** @typedef {{seed?: number, extrude?: number, config?: Record<string, any>}} SavedSettings */
/** @typedef {{sessionId?: string, tilesets: Tileset[], tilereel?: SavedSettings}} State */

/**
 * An animation as it will play.
 * @typedef {object} Played
 * @property {number} usual The duration of a frame that has none.
 * @property {number[]} durations One for each frame.
 * @property {number[]} droppedFrames The indexes of those that do not play.
 * @property {boolean} implied Whether the base is put in front of the frames.
 * @property {Timing | null} timing
 * @property {string} dropped
 * @property {string} remedy
 */

/**
 * @typedef {object} TilesetAnalysis
 * @property {string} sheet The image's path; empty if it cannot be read.
 * @property {Omit<Sheet, "path">} [grid] As the picks were made.
 * @property {{columns: number, rows: number}} [refit] The image's grid, if that is another.
 * @property {{isGuessed: boolean, isMisplaced: boolean} | null} moved Set if the image has changed since the picks were made.
 * @property {number[]} used
 * @property {number} usual The duration that applies if the tileset gives none.
 * @property {number} applied The duration of a new animation's frames.
 * @property {Played[]} animations
 * @property {number[][]} blocks The base tiles of each.
 * @property {boolean} hasTextIds
 */

/**
 * @typedef {object} Analysis
 * @property {TilesetAnalysis[]} tilesets
 * @property {Diagnostic[]} warnings
 * @property {Record<string, Record<string, any>>} [usual] What applies where a key is left out, for
 *   "config", "elements" and "spots".
 */

/**
 * @typedef {object} BuiltMap
 * @property {string} name
 * @property {string} title
 * @property {string} path
 * @property {number[]} size In cells.
 * @property {{to: string, x: number, y: number}[]} doors
 * @property {{from: string, x: number, y: number}[]} arrivals
 */

/**
 * @typedef {object} Build
 * @property {string} folder
 * @property {string} zipUrl
 * @property {[string, string][]} stamps Of its files, when they were written.
 * @property {BuiltMap[]} maps
 * @property {{name: string, downloadUrl: string}[]} files
 * @property {{name: string, cells: number, dropped: string}[]} animations In the state's order.
 * @property {Diagnostic[]} warnings
 */

export {};
