// The shapes of the files and of the server's replies. Files may hold more keys, which are kept.

/** @typedef {{sheet: string, variant: number, duration_ms?: number}} ClipFrame */
/** @typedef {{loop?: boolean, mode?: string, direction?: string, frames: ClipFrame[]}} Clip */
/** @typedef {{version: number, tileset: string, clips: {name: string, clip: Clip, serial?: number}[]}} Sidecar A name may repeat. See numberClips(). */
/** @typedef {{code: string, message: string, hint?: string, severity?: string, file?: string, line?: number, pointer?: string, clip?: string}} Diagnostic */
/** @typedef {{findings: Diagnostic[], broken: string[], checked: number, askedNames: string[]}} Findings `broken` are maps. `askedNames` are the clips that tiles and cells name. */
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
 * @property {[number | null, number, number][]} track Sheet, tile and duration, in playing order.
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
 * A sheet, cut into tiles. Clip frames call it by `name`, and the server by `path`.
 * @typedef {{name: string, path: string, width: number, height: number, tileWidth: number,
 *   tileHeight: number, margin: number, spacing: number, columns: number, rows: number}} Sheet
 */

/**
 * @typedef {object} Scene
 * @property {string} path
 * @property {number} width
 * @property {number} height
 * @property {number[]} cell
 * @property {[number, number, number, number, string, string][]} sprites x, y, width, height, pixels and blend mode.
 * @property {number[][][]} tracks Each is pairs of a sprite and a duration.
 * @property {number[][]} figures x, y, track, layer, column, row, tileset and tile; bottom first.
 * @property {number[]} originShift What was added to each cell's position in the file.
 * @property {{name: string, hasTiles: boolean, target?: Target}[]} layers With a target if its cells can take clips.
 * @property {{name: string, target: Target, sheet: (Sheet & {tiles?: number[], stamp?: string}) | null}[]} tilesets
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
 */

export {};
