// Lets Arcade Physics take a map wherever it takes one of Phaser's tilemap layers. No body is made
// for a tile: each step asks the map for the colliders near a body, so edits count at once.

import { boundsUnder, inverse } from "../placing.js";

/** @import { Rect } from "../types.js" */

/** Rounding leaves no gap wider than this between colliders that are meant to meet. */
const SEAM = 1e-3;

/**
 * Whether a neighbour covers all that a body touches of one side of a box. Such a side must not
 * stop the body, which would catch on each seam of a wall.
 * @param {Rect} box @param {Rect[]} boxes @param {Rect} body
 * @param {"x" | "y"} axis @param {boolean} isFar The right or the bottom side.
 */
function isCovered(box, boxes, body, axis, isFar) {
  const depth = axis === "x" ? "width" : "height";
  const along = axis === "x" ? "y" : "x";
  const length = axis === "x" ? "height" : "width";
  const outside = isFar ? box[axis] + box[depth] + SEAM : box[axis] - SEAM;
  const from = Math.max(box[along], body[along]) + SEAM;
  const to = Math.min(box[along] + box[length], body[along] + body[length]) - SEAM;
  return boxes.some(
    (other) =>
      other[axis] < outside &&
      outside < other[axis] + other[depth] &&
      other[along] <= from &&
      to <= other[along] + other[length],
  );
}

/**
 * Moves the one static body that stands for each collider in turn.
 * @param {any} wall @param {Rect} box @param {boolean} isCircle @param {Rect[]} boxes @param {Rect} body
 */
function shapeWall(wall, box, isCircle, boxes, body) {
  const { x, y, width, height } = box;
  Object.assign(wall, { width, height, halfWidth: width / 2, halfHeight: height / 2, isCircle });
  wall.radius = isCircle ? width / 2 : 0;
  wall.position.set(x, y);
  wall.updateCenter();
  wall.checkCollision.left = !isCovered(box, boxes, body, "x", false);
  wall.checkCollision.right = !isCovered(box, boxes, body, "x", true);
  wall.checkCollision.up = !isCovered(box, boxes, body, "y", false);
  wall.checkCollision.down = !isCovered(box, boxes, body, "y", true);
}

/** @param {any} Phaser */
export function installArcade(Phaser) {
  const { World, StaticBody } = Phaser.Physics?.Arcade ?? {};
  if (!World) return; // A build of Phaser without Arcade.
  const withTilemap = World.prototype.collideSpriteVsTilemapLayer;

  /**
   * @this {any} @param {any} sprite @param {any} layer @param {Function | null} onCollide
   * @param {Function | null} mayCollide @param {unknown} context @param {boolean} overlapOnly
   */
  function withMap(sprite, layer, onCollide, mayCollide, context, overlapOnly) {
    const body = sprite.isBody ? sprite : sprite.body;
    if (!layer.scene || !body.enable || !this.canCollide(body, layer)) return false;
    const { map, time, layers, playback, toWorld } = layer;
    const near = { x: body.x - 1, y: body.y - 1, width: body.width + 2, height: body.height + 2 };
    const found = map
      .colliders(boundsUnder(inverse(toWorld), near), { time, layers, playback })
      .filter((/** @type {any} */ { shape }) => shape.kind !== "point");
    if (!found.length) return false;
    const boxes = found.map((/** @type {any} */ { shape }) => boundsUnder(toWorld, shape.bounds));
    const isRound = (/** @type {number} */ index) =>
      found[index].shape.kind === "ellipse" &&
      Math.abs(boxes[index].width - boxes[index].height) < SEAM;
    const upright = boxes.filter((/** @type {Rect} */ _, /** @type {number} */ at) => !isRound(at));
    const wall = Object.assign(new StaticBody(this), {
      gameObject: layer,
      collisionCategory: layer.collisionCategory,
      collisionMask: layer.collisionMask,
    });
    const before = this._total;
    found.forEach((/** @type {object} */ collider, /** @type {number} */ index) => {
      shapeWall(wall, boxes[index], isRound(index), overlapOnly ? [] : upright, body);
      const asks = mayCollide && (() => mayCollide.call(context, sprite, collider));
      if (!this.separate(body, wall, asks, context, overlapOnly)) return;
      this._total++;
      onCollide?.call(context, sprite, collider);
    });
    return this._total > before;
  }

  /** @this {any} @param {any[]} given */
  World.prototype.collideSpriteVsTilemapLayer = function (...given) {
    return (given[1].type === "Tilereel" ? withMap : withTilemap).apply(this, given);
  };
}
