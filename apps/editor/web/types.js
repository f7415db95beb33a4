// The shapes of the files and of the server's replies. Files may hold more keys, which are kept.

/** @typedef {{tile: number, duration: number | null}} Frame */
/** @typedef {{name: string, baseTile: number | null, defaultDuration: number | null, frames: Frame[]}} Animation */
/** @typedef {{name: string, layers: {type: string, tiles: number[][]}[], [key: string]: any}} Element */
/** @typedef {Record<string, any>} Roles A spot, or a tileset's `tileOptions`. */

/**
 * @typedef {object} Tileset
 * @property {string} filename
 * @property {string} filePath
 * @property {string} mapName
 * @property {string} mapTitle
 * @property {number} imageWidth
 * @property {number} imageHeight
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {number} margin
 * @property {number} spacing
 * @property {number} tilesetColumns
 * @property {number} tileRows
 * @property {number} tileCount
 * @property {Roles} tileOptions
 * @property {Element[]} elements
 * @property {Roles[]} spots
 * @property {Animation[]} tileAnimations
 * @property {number | null} animationsDefaultDuration
 * @property {boolean} [skipTileAnimations]
 */

/** @typedef {{sessionId: string, tilesets: Tileset[], globalTileOptions?: object}} State */
/** @typedef {{sheet: string, variant: number, duration_ms?: number}} ClipFrame */
/** @typedef {{loop?: boolean, mode?: string, direction?: string, frames: ClipFrame[]}} Clip */
/** @typedef {{version: number, tileset: string, clips: Record<string, Clip>}} Sidecar */
/** @typedef {{clip: string | null, tileset?: number, tile?: number, layer?: number, x?: number, y?: number}} Assignment */
/** @typedef {{code: string, message: string, hint?: string}} Diagnostic */
/** @typedef {{name: string, states: string[], maps: string[], sidecars: string[], images: string[]}} Project */

/**
 * A sheet, cut into tiles. Clip frames call it by `name`, and the server by `path`.
 * @typedef {{name: string, path: string, width: number, height: number, tileWidth: number,
 *   tileHeight: number, margin: number, spacing: number, columns: number, rows: number}} Sheet
 */

/** @typedef {{usual: number, durations: number[], track: number[][], dropped: string, remedy: string}} Played */
/** @typedef {{tilesets: {sheet: string, used: number[], animations: Played[]}[], warnings: Diagnostic[]}} Analysis */

/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {number[]} cell
 * @property {[number, number, number, number, string, string][]} sprites x, y, width, height, pixels and blend mode.
 * @property {number[][][]} tracks Each is pairs of a sprite and a duration.
 * @property {number[][]} figures x, y, track, layer, column, row, tileset and tile; bottom first.
 * @property {{id: number, name: string}[]} layers
 * @property {Sheet[]} sheets
 * @property {string[]} sidecars
 * @property {boolean} isClipMap
 * @property {string} version
 * @property {Diagnostic[]} warnings
 */

/**
 * What a click on the sheet does at the moment.
 * @typedef {object} Pick
 * @property {string} id
 * @property {string} hint
 * @property {(tiles: number[]) => void} add
 * @property {(tile: number) => void} [remove]
 * @property {() => number[]} marked
 */

export {};
