// What the game objects of one scene, or of one game, have in common.

import { Painter } from "../painter.js";

/** @import { TileMap } from "../map.js" */
/** @typedef {{time: number}} Clock */

/** Of scenes that run, and of the maps and playbacks that they play. @type {WeakMap<object, Clock>} */
const clocks = new WeakMap();

/**
 * One for a scene, so that all its layers are in step. It runs as the scene's timers do. It starts
 * at 0, or goes on from the time of a map or a playback that the game has kept from an earlier scene.
 * @param {any} scene @param {(object | null)[]} played
 */
export function clockOf({ sys }, played) {
  const kept = played.filter((each) => each !== null);
  let clock = clocks.get(sys);
  if (!clock) {
    const own = (clock = { time: 0 });
    const tick = (/** @type {number} */ _now, /** @type {number} */ delta) => {
      if (!sys.time.paused) own.time += delta * sys.time.timeScale;
    };
    sys.events.on("preupdate", tick).once("shutdown", () => {
      sys.events.off("preupdate", tick);
      clocks.delete(sys);
    });
    clocks.set(sys, own);
  }
  for (const each of kept) {
    clock.time = Math.max(clock.time, clocks.get(each)?.time ?? 0);
    clocks.set(each, clock);
  }
  return clock;
}

/** For each loaded map, the scenes that show it. @type {WeakMap<TileMap, {scenes: Set<object>, keep: boolean}>} */
const uses = new WeakMap();

/**
 * Undoes a loaded map's edits when the last scene that shows it stops, unless one of them keeps it.
 * @param {any} scene @param {TileMap} map @param {boolean} keep
 */
export function resetAfter({ sys }, map, keep) {
  const use = uses.get(map) ?? { scenes: new Set(), keep };
  uses.set(map, use);
  use.keep ||= keep;
  if (use.scenes.has(sys)) return;
  use.scenes.add(sys);
  const stop = () => {
    sys.events.off("shutdown", stop).off("destroy", stop);
    use.scenes.delete(sys);
    if (use.scenes.size > 0) return;
    uses.delete(map);
    if (use.keep || map.handle.isReleased) return;
    map.apply({ ...map.changes(), layers: [], nextObjectId: 1 });
    clocks.delete(map);
  };
  sys.events.on("shutdown", stop).on("destroy", stop);
}

/** @type {WeakMap<object, Map<TileMap, {painter: Painter, users: number}>>} */
const paintersOfGames = new WeakMap();

/** The layers of one map share a painter, and so its textures. @param {any} game @param {TileMap} map */
export function borrowPainter(game, map) {
  const painters = paintersOfGames.get(game) ?? new Map();
  paintersOfGames.set(game, painters);
  const shared = painters.get(map) ?? { painter: new Painter(map, game.context), users: 0 };
  painters.set(map, shared);
  shared.users++;
  const giveBack = () => {
    if (--shared.users > 0) return;
    shared.painter.dispose();
    painters.delete(map);
  };
  return { painter: /** @type {Painter} */ (shared.painter), giveBack };
}
