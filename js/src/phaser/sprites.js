import { pointUnder } from "../placing.js";

/** @import { Matrix } from "../webgl.js" */

/**
 * The game objects that one map draws among its tiles. They belong to a Layer of Phaser's that is
 * not on the display list, so their animations, bodies and input go on as ever.
 */
export class SortedSprites {
  /** @type {WeakMap<object, {first: number, end: number, foot: number | undefined}>} */
  #places = new WeakMap();
  #holder;
  /** Stands in for the holder, with just the objects whose turn it is. */
  #run;
  /** Those that the latest place() has listed. @type {any[]} */
  #listed = [];

  /** @param {any} Phaser @param {any} scene */
  constructor(Phaser, scene) {
    this.#holder = new Phaser.GameObjects.Layer(scene);
    this.#run = Object.assign(Object.create(this.#holder), { depthSort() {} });
  }

  /** @returns {readonly any[]} */
  get all() {
    return this.#holder.list;
  }

  /** @param {any} sprite @param {number} first @param {number} end @param {number} [foot] */
  add(sprite, first, end, foot) {
    sprite.parentContainer?.remove(sprite);
    this.#holder.add(sprite);
    this.#places.set(sprite, { first, end, foot });
  }

  /** Puts it back on the scene's display list. @param {any} sprite */
  remove(sprite) {
    if (sprite.displayList === this.#holder) sprite.addToDisplayList();
  }

  /** What a Host's `sprites` holds. @param {any} camera @param {Matrix} toMap From the world. */
  place(camera, toMap) {
    this.#holder.depthSort();
    this.#listed = this.all.filter((sprite) => sprite.willRender(camera));
    const numbers = [];
    for (const sprite of this.#listed) {
      const { first = 0, end = 0, foot } = this.#places.get(sprite) ?? {};
      const below = foot ?? (sprite.displayHeight * (1 - sprite.originY) || 0);
      numbers.push(first, end, pointUnder(toMap, sprite.x, sprite.y + below).y);
    }
    return numbers;
  }

  /** @param {number[]} indices @param {any} renderer @param {any} target A camera or a drawing context. */
  draw(indices, renderer, target) {
    this.#run.list = indices.map((index) => this.#listed[index]);
    this.#run.renderWebGL(renderer, this.#run, target);
  }

  /** @param {boolean} withScene If not, its objects live on. */
  destroy(withScene) {
    if (!withScene) for (const sprite of [...this.all]) this.remove(sprite);
    this.#holder.destroy(withScene);
  }
}
