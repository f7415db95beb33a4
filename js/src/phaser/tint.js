// A tint in the words of Phaser 3 and of Phaser 4, and the colours that it comes to.

const WHITE = 0xffffff;
/** Those of Phaser 4's TintModes that a map can take. */
const [MULTIPLY, FILL, ADD, SCREEN] = [0, 1, 2, 4];

/** @param {number} color @param {number[]} corners */
function oneColor(color, corners) {
  if (corners.every((corner) => (corner ?? color) === color)) return color;
  throw new RangeError("a map takes one tint, and not one for each corner");
}

/** @template {new (...given: any[]) => object} T @param {T} Base */
export const tinted = (Base) =>
  class extends Base {
    tint = WHITE;
    #mode = MULTIPLY;
    #fillsOnce = false;

    get tintMode() {
      return this.#mode;
    }

    set tintMode(mode) {
      if (![MULTIPLY, FILL, ADD, SCREEN].includes(mode)) {
        throw new RangeError("a map's tint mode must be MULTIPLY, FILL, ADD or SCREEN");
      }
      this.#mode = mode;
      this.#fillsOnce = false;
    }

    get isTinted() {
      return this.tint !== WHITE || this.#mode !== MULTIPLY;
    }

    /** @param {number[]} corners */
    setTint(color = WHITE, ...corners) {
      this.tint = oneColor(color, corners);
      return this.#fillsOnce ? this.setTintMode(MULTIPLY) : this;
    }

    /** It lasts until the next setTint(). @param {number[]} corners */
    setTintFill(color = WHITE, ...corners) {
      this.setTint(color, ...corners).setTintMode(FILL);
      this.#fillsOnce = true;
      return this;
    }

    /** @param {number} mode */
    setTintMode(mode) {
      this.tintMode = mode;
      return this;
    }

    clearTint() {
      return this.setTint().setTintMode(MULTIPLY);
    }

    /** @internal @param {number} alpha @param {boolean} keepsBlending @returns {import("../look.js").Look} */
    lookAt(alpha, keepsBlending) {
      const { tint } = this;
      const own = [
        ((tint >> 16) & 255) / 255,
        ((tint >> 8) & 255) / 255,
        (tint & 255) / 255,
        alpha,
      ];
      if (this.#mode === MULTIPLY)
        return { color: own, glow: [0, 0, 0], keepsBlending, lights: null };
      const glow = own.slice(0, 3);
      const kept = glow.map((part) => (this.#mode === SCREEN ? 1 - part : +(this.#mode === ADD)));
      return { color: [...kept, alpha], glow, keepsBlending, lights: null };
    }
  };
