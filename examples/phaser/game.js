import Phaser from "phaser";
import { Playback } from "tilereel";
import { install } from "tilereel/phaser";

install(Phaser);

const DOOR = { x: 10, y: 5 };

class Harbour extends Phaser.Scene {
  preload() {
    this.load.tilereel("harbour", "harbour.json");
  }

  create() {
    // Whatever is added between two ranges of layers is drawn between them.
    const playback = new Playback();
    const ground = this.add.tilereel("harbour", { layers: ["ground", "fittings"], playback });
    const ball = this.add.circle(150, 120, 5, 0xffe08a);
    this.add.tilereel("harbour", { layers: "canopy", playback });

    const { width, height } = ground.map.size;
    this.cameras.main.setBounds(0, 0, width, height).setZoom(3).startFollow(ball);

    this.input.on("pointerdown", (/** @type {Phaser.Input.Pointer} */ { worldX: x, worldY: y }) => {
      const cell = ground.pick(x, y)?.cell;
      if (cell?.x === DOOR.x && cell.y === DOOR.y) {
        playback.trigger("fittings", cell, "door-open", ground.time);
      } else {
        this.tweens.killTweensOf(ball);
        this.tweens.add({ targets: ball, x, y, duration: 600 });
      }
    });
  }
}

export const game = new Phaser.Game({ width: 768, height: 448, pixelArt: true, scene: Harbour });
