// The shapes of the files and of the server's replies. Files may hold more keys, which are kept.

/** @import {Timing} from "./animation-types.js" */
/** @import {Point, Rect} from "./viewport.js" */

/** @typedef {{sheet: string, variant: number, duration_ms?: number}} ClipFrame */
/** @typedef {{loop?: boolean, mode?: string, direction?: string, frames: ClipFrame[]}} Clip */
/** @typedef {{version: number, tileset: string, clips: {name: string, clip: Clip, serial?: number}[]}} Sidecar A name may repeat. See numberClips(). */
/** @typedef {{code: string, message: string, hint?: string, severity?: string, file?: string, line?: number, pointer?: string, clip?: string}} Diagnostic */
/** @typedef {{findings: Diagnostic[], broken: string[], checked: number, askedNames: string[], firstMaps: [string, string][]}} Findings `broken` are maps. `firstMaps` has one for each sidecar that any map gets. `askedNames` are the clips that tiles and cells name. */
/** @typedef {{file: string, tile: number, x: number, y: number}} Target A tile or a cell. It has more keys, for the server. */
/** @typedef {{target: Target, clip: unknown, was: unknown}} Mark */
/** @typedef {{kind: "stops" | "unreadable", path: string, clip: string}} Risk A map that a save would leave without a clip, or a file of which that is not known. */
/** @typedef {{text: string, yes: string, no: string}} Question What a merge cannot tell. */

/**
 * @typedef {object} Project
 * @property {string} name
 * @property {string} revision Changes when any file does.
 * @property {string[]} states
 * @property {string[]} maps
 * @property {string[]} tilesets
 * @property {string[]} sidecars
 * @property {string[]} images
 * @property {[string, string][]} stamps
 * @property {string[]} clipNames
 */

/**
 * A document of the work.
 * @typedef {object} OpenFile
 * @property {"state" | keyof typeof import("./store.js").SHELVES} kind
 * @property {string} path
 * @property {string} version Of its content on disk, when the page last read or wrote it. Empty for none.
 * @property {string} stamp When the page last looked.
 * @property {string} text As it was opened. Only the server reads this.
 * @property {string} opened Its tree then, as JSON.
 * @property {string} saved Its tree at the last save.
 * @property {Conflict | null} conflict
 */

/**
 * How a file on disk has come to differ from what the work rests on.
 * @typedef {object} Conflict
 * @property {"changed" | "broken" | "missing" | "reassigned" | "lost" | "renumbered" | "unreadable"} kind The last four are of marks.
 * @property {string} path
 * @property {Diagnostic} [fault]
 * @property {Target[]} [targets]
 * @property {string[]} [places] The targets, in words.
 * @property {Question} [question] The one at which a merge has stopped.
 * @property {Record<string, boolean>} [answers] To the earlier ones.
 */

/**
 * @typedef {object} PlayedClip
 * @property {Timing | null} [timing]
 * @property {{sheet: number | null, fault: string}[]} frames
 * @property {boolean} isHidden Behind another of its name in the sidecar.
 * @property {boolean} [loop]
 * @property {string} [mode]
 * @property {string} [direction]
 */
/** @typedef {{path: string, sheets: string[], clips: PlayedClip[], usualDuration: number}} PlayedClips */

/**
 * @typedef {object} Uses
 * @property {string} sidecar
 * @property {number} clip
 * @property {string[]} maps Those that paint something with it.
 * @property {string[]} holders Other files that name it.
 * @property {{map: string, sidecar: string}[]} without Maps that share its tile, but get no such clip.
 * @property {string[]} rivals Sidecars that give such maps a clip of their own.
 */

/**
 * A sheet, cut into tiles. Clip frames call it by `name`, and the server by `pixels`. An image
 * collection has no path, and lists the tile in each square.
 * @typedef {{name: string, path: string, pixels: string, width: number, height: number, tileWidth: number,
 *   tileHeight: number, margin: number, spacing: number, columns: number, rows: number, tiles?: number[]}} Sheet
 */

/**
 * @typedef {object} MapTileset
 * @property {string} name
 * @property {boolean} canBeNamed Whether a clip's frame of that name means this tileset.
 * @property {Sheet | null} sheet
 * @property {Target} target For the clip of a tile.
 * @property {Target} [animationTarget] For its Tiled animation, if the tileset is Tiled's.
 * @property {{tile: number, frames: number[][] | null, timing: Timing | null, clip: unknown}[]} animations
 * @property {number[][]} blocks The base tiles of each.
 */

/** A tile on a map. `clip` is the one that it asks for, and `name` that of what it plays. @typedef {{tileset: number, tile: number, layer: number, cell: Point, box: Rect, clip: string, name: string, rule: string}} Hit */

/**
 * A map. That of a tileset's file has no layers.
 * @typedef {object} Scene
 * @property {string} path
 * @property {string} key By which the server knows it.
 * @property {number} width
 * @property {number} height
 * @property {number} largestView An area in pixels.
 * @property {number} longestPass Of any animation, in milliseconds.
 * @property {number[]} cell
 * @property {number[]} originShift What was added to each cell's position in the file.
 * @property {{name: string, hasTiles: boolean, target?: Target}[]} layers With a target if its cells can take clips.
 * @property {MapTileset[]} tilesets
 * @property {[string, string][]} clipSources The name and the sidecar of each clip that it gets.
 * @property {string[]} sidecars Those that it gets, in order.
 * @property {string} homeSidecar Where its new clips belong.
 * @property {string[]} lost Unsaved marks for which it no longer has a place.
 * @property {Diagnostic[]} warnings
 */

/**
 * What a click on the sheet does at the moment.
 * @typedef {object} Pick
 * @property {string} id
 * @property {string} hint
 * @property {(tiles: number[], columns: number) => void} add Gets a rectangle, row by row.
 * @property {(tile: number) => void} [remove]
 * @property {() => number[]} marked
 * @property {() => Point[]} [shape] The cells that a click takes, from the one that is clicked.
 */

export {};
