// A scene's picture. It is kept between frames, and only the patches that change are drawn again.

/** @import {Scene} from "./types.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Box & {figures: number[][], isStale: boolean}} Patch With every figure that may be seen in it. */

/** A larger map is drawn afresh in each frame. */
const MOST_KEPT_SIDE = 4096;
const LEAST_PATCH_SIDE = 16;
/** @type {Record<string, GlobalCompositeOperation>} By blend mode. */
const OPERATIONS = {
  normal: "source-over",
  add: "lighter",
  multiply: "multiply",
  screen: "screen",
};

/** Its box is from its figure's corner. @param {Scene["sprites"][number]} sprite */
function readSprite([left, top, width, height, base64, mode]) {
  const pixels = Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
  const canvas = new OffscreenCanvas(width, height);
  canvas
    .getContext("2d", { willReadFrequently: true })
    ?.putImageData(new ImageData(pixels, width), 0, 0);
  return {
    pixels,
    mode,
    bitmap: canvas.transferToImageBitmap(),
    box: { left, top, right: left + width, bottom: top + height },
    isSolid: mode === "normal" && pixels.every((value, at) => at % 4 < 3 || value === 255),
  };
}

/** @param {Box} a @param {Box} b */
const holds = (a, b) =>
  a.left <= b.left && a.top <= b.top && b.right <= a.right && b.bottom <= a.bottom;

/** @param {Box} a @param {Box} b */
const meet = (a, b) => a.left < b.right && a.top < b.bottom && b.left < a.right && b.top < a.bottom;

/** @param {Box[]} boxes @returns {Box} */
const around = (boxes) => ({
  left: boxes.reduce((least, { left }) => Math.min(least, left), Infinity),
  top: boxes.reduce((least, { top }) => Math.min(least, top), Infinity),
  right: boxes.reduce((most, { right }) => Math.max(most, right), -Infinity),
  bottom: boxes.reduce((most, { bottom }) => Math.max(most, bottom), -Infinity),
});

/** @param {Box} box @param {number[]} by @returns {Box} */
const moved = ({ left, top, right, bottom }, [x, y]) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

export class MapPicture {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.sprites = scene.sprites.map(readSprite);
    /** @type {Map<string, Patch>} */
    this.patches = new Map();
    /** @type {Patch[][]} Those that each track may reach. */
    this.reached = scene.tracks.map(() => []);
    /** @type {number[]} The sprite that each track showed in the last frame. */
    this.shown = [];

    const reaches = scene.tracks.map((track) =>
      around(track.flatMap(([sprite]) => this.sprites[sprite]?.box ?? [])),
    );
    const boxes = scene.figures.map((figure) => moved(reaches[figure[2]], figure));
    this.bounds = around(boxes);
    const [width, height] = [
      this.bounds.right - this.bounds.left,
      this.bounds.bottom - this.bounds.top,
    ];
    const isKept = [width, height].every((side) => side > 0 && side <= MOST_KEPT_SIDE);
    this.kept = isKept
      ? Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")
      : null;
    this.kept?.translate(-this.bounds.left, -this.bounds.top);
    if (isKept) scene.figures.forEach((figure, index) => this.#addToPatches(figure, boxes[index]));
    for (const patch of this.patches.values())
      for (const [, , track] of patch.figures) this.reached[track].push(patch);
  }

  /** Patches are lined up with the cells, so that most figures reach only one. @param {number[]} figure @param {Box} box */
  #addToPatches(figure, box) {
    const [width, height] = this.scene.cell.map(
      (side) => side * Math.ceil(LEAST_PATCH_SIDE / side),
    );
    const [x, y] = this.scene.figures[0];
    const firstLeft = x + Math.floor((box.left - x) / width) * width;
    const firstTop = y + Math.floor((box.top - y) / height) * height;
    for (let top = firstTop; top < box.bottom; top += height) {
      for (let left = firstLeft; left < box.right; left += width) {
        const key = `${left},${top}`;
        const patch = this.patches.get(key) ?? {
          left,
          top,
          right: left + width,
          bottom: top + height,
          figures: [],
          isStale: true,
        };
        this.patches.set(key, patch);
        if (this.#alwaysHides(figure, patch)) patch.figures = [];
        patch.figures.push(figure);
      }
    }
  }

  /** @param {number[]} figure @param {Box} area */
  #alwaysHides(figure, area) {
    return this.scene.tracks[figure[2]].every(
      ([sprite]) =>
        this.sprites[sprite]?.isSolid && holds(moved(this.sprites[sprite].box, figure), area),
    );
  }

  /**
   * Draws the parts of the figures that lie in `area`.
   * @param {CanvasRenderingContext2D} pen @param {number[][]} figures @param {Box} area
   * @param {number} scale Edges are put on the pen's whole pixels, so that tiles meet at any zoom.
   */
  #draw(pen, figures, area, scale) {
    const snap = (/** @type {number} */ at) => Math.round(at * scale) / scale;
    let blendMode = "normal";
    for (const figure of figures) {
      const sprite = this.sprites[this.shown[figure[2]]];
      const box = sprite && moved(sprite.box, figure);
      if (!box || !meet(box, area)) continue;
      const { mode, bitmap } = sprite;
      if (mode !== blendMode) pen.globalCompositeOperation = OPERATIONS[mode];
      blendMode = mode;
      const [left, right] = [
        Math.max(box.left, Math.floor(area.left)),
        Math.min(box.right, Math.ceil(area.right)),
      ];
      const [top, bottom] = [
        Math.max(box.top, Math.floor(area.top)),
        Math.min(box.bottom, Math.ceil(area.bottom)),
      ];
      pen.drawImage(
        bitmap,
        left - box.left,
        top - box.top,
        right - left,
        bottom - top,
        snap(left),
        snap(top),
        snap(right) - snap(left),
        snap(bottom) - snap(top),
      );
    }
    if (blendMode !== "normal") pen.globalCompositeOperation = OPERATIONS.normal;
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} shown The sprite of each track. @param {Box} visible */
  paint(pen, shown, visible) {
    shown.forEach((sprite, track) => {
      if (sprite !== this.shown[track])
        this.reached[track].forEach((patch) => (patch.isStale = true));
    });
    this.shown = shown;
    if (!this.kept) return this.#draw(pen, this.scene.figures, visible, pen.getTransform().a);
    for (const patch of this.patches.values()) {
      if (!patch.isStale || !meet(patch, visible)) continue;
      this.kept.clearRect(
        patch.left,
        patch.top,
        patch.right - patch.left,
        patch.bottom - patch.top,
      );
      this.#draw(this.kept, patch.figures, patch, 1);
      patch.isStale = false;
    }
    pen.drawImage(this.kept.canvas, this.bounds.left, this.bounds.top);
  }
}
