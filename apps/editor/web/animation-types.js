// What the components for animations know of one, whether a state, a Tiled tileset or a sidecar
// keeps it.

/** @import {Child, Sketch} from "./dom.js" */
/** @import {Sheet} from "./types.js" */

/** A tile of a sheet, by the number that files give it. @typedef {{sheet?: Sheet, tile: number}} Spot */

/**
 * From `starts[n]` on, in each `period`, the frame of index `frames[n]` shows; -1 is the base.
 * @typedef {{frames: number[], starts: number[], period: number}} Timing
 */

/**
 * `duration` is as the file has it, where null means the usual one; `effective` is what applies.
 * `written` is the file's own object, which a new frame lacks.
 * @typedef {Spot & {duration: any, effective?: number, dropped?: boolean, written?: any}} Frame
 */

/**
 * The animation of one tile, or one clip. A *block* is a list of strands that are edited as one.
 * @typedef {object} Strand
 * @property {string} id
 * @property {number} index In the list that holds it; for a Tiled animation, that of its tileset.
 * @property {Keeper} keeper
 * @property {string} name
 * @property {Spot} [base] The tile in whose place it plays.
 * @property {Frame[]} frames
 * @property {Frame} [implied] Plays first, though it is not listed.
 * @property {Timing | null} [timing] Lacking until the server has answered, or if nothing plays.
 * @property {number[]} [block] The base tiles of the block that the server finds it in.
 * @property {boolean} [hasFault]
 */

/**
 * @typedef {object} Rewrite
 * @property {boolean} [rebases] Whether the base is to follow the first frame, in a state.
 * @property {(duration: number) => number | null} [retimes] What is done to every duration.
 * @property {boolean} [rounds] Whether durations may be rounded to what the file can hold.
 */

/**
 * What differs between the kinds of file that keep animations.
 * @typedef {object} Keeper
 * @property {(block: Strand[], frames: Frame[][], how: Rewrite) => void} write Runs in a change().
 * @property {(block: Strand[]) => unknown} remove
 * @property {(block: Strand[]) => Child} title
 * @property {(block: Strand[]) => (Sketch | false)[]} actions Buttons.
 * @property {(block: Strand[]) => Child[]} details
 * @property {Record<string, unknown>} durations The props of a field for a duration.
 */

/**
 * The animations of a view.
 * @typedef {object} Studio
 * @property {Sheet | undefined} sheet The one on show.
 * @property {Strand[]} strands
 * @property {Strand} [fallback] Is open while no other is.
 * @property {number} usual The duration of a new frame.
 * @property {(plans: {base: number, frames: number[]}[], duration: number) => string | undefined} create
 *   Runs in a change(). Animates tiles of the sheet in place of what they played, and gives the
 *   first one's id.
 * @property {(strand: Strand) => void} [prepare] Brings what a strand needs on show.
 */

export {};
