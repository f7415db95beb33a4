// A Phaser game with the plug-in, which steps only when told to.

import { install } from "/package/src/phaser.js";

export * as tilereel from "/package/src/index.js";

install(Phaser);

/** The first scene of a new game, once it has loaded `files`: the arguments of load.tilereel(). */
export async function start(config, files) {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
      backgroundColor: "#204060",
      ...config,
      scene: {
        preload() {
          for (const file of files) this.load.tilereel(...file);
        },
        create() {
          resolve(this);
        },
      },
    });
  });
  scene.game.loop.stop();
  return scene;
}

/** A PNG data URL, after a step of so many milliseconds. */
export function shot({ game }, delta = 0) {
  game.step(0, delta);
  return game.canvas.toDataURL();
}
