/**
 * What an engine's object does to the colours of a map.
 * @typedef {object} Look
 * @property {readonly number[]} color Multiplies red, green, blue and alpha. Each is from 0 to 1.
 * @property {readonly number[]} glow Is then added to red, green and blue.
 * @property {boolean} keepsBlending Whether every layer is blended as the context is set to.
 * @property {Float32Array | null} [lights] In groups of four. First the target's width, its height
 *   and the number of lights; then the ambient colour. Each light has three groups: x, y, height
 *   and radius, in the target's pixels; its colour; and its direction, with the cosines at which its
 *   cone starts and is full.
 */

/** @type {Look} */
export const PLAIN = { color: [1, 1, 1, 1], glow: [0, 0, 0], keepsBlending: false };
