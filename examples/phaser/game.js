import Phaser from "phaser";
import { install } from "tilereel/phaser";

install(Phaser);

const SPEED = 80; // In pixels a second.
const [DAY, NIGHT] = [0xffffff, 0x303860];

/** One map of the world. To go through a door, it starts again with another. */
class Place extends Phaser.Scene {
  place = "town";
  cameFrom = "";
  isNight = false;

  preload() {
    this.load.tilereel(this.place, `world/${this.place}.json`);
    this.load.spritesheet("walker", "walker.png", { frameWidth: 16 });
  }

  create() {
    const land = this.add.tilereel(this.place);
    const hero = this.addHero(land.map);
    land.addSprite(hero); // It now walks behind and in front of trees and houses.
    this.physics.add.collider(hero, land);

    this.addCameras(land.map, hero);
    this.addNight(land, hero);
    this.addDoors(land.map, hero);
  }

  /** @param {import("tilereel").TileMap} map */
  addHero(map) {
    const { arrivals } = map.links;
    const arrival = arrivals.find(({ from }) => from === this.cameFrom) ?? arrivals[0];
    const { x, y } = map.cellRect(arrival.cell);
    const hero = this.physics.add.sprite(x + 8, y + 12, "walker").setOrigin(0.5, 1);
    hero.setName("hero").setSize(8, 5).setOffset(4, 11).setCollideWorldBounds(); // Its feet.
    this.physics.world.setBounds(0, 0, map.size.width, map.size.height);

    const frames = this.anims.generateFrameNumbers("walker");
    hero.anims.create({ key: "walk", frames, frameRate: 8, repeat: -1 });
    const keys = this.input.keyboard?.createCursorKeys();
    this.eachFrame(() => {
      if (!keys) return;
      const { left, right, up, down } = keys;
      hero.setVelocity(+right.isDown - +left.isDown, +down.isDown - +up.isDown);
      if (hero.body.velocity.setLength(SPEED).length() > 0) hero.play("walk", true);
      else hero.stop().setFrame(0);
    });
    return hero;
  }

  /** @param {import("tilereel").TileMap} map @param {Phaser.GameObjects.Sprite} hero */
  addCameras({ size: { width, height } }, hero) {
    const { main } = this.cameras;
    main.setZoom(3).centerOn(width / 2, height / 2);
    if (this.place !== "town") return; // A room fits on the screen.
    main.setBounds(0, 0, width, height).startFollow(hero, true);
    const minimap = this.cameras.add(main.width - width / 4 - 8, 8, width / 4, height / 4);
    minimap.setZoom(1 / 4).centerOn(width / 2, height / 2);
    const dot = this.add.circle(0, 0, 10, 0xffffff);
    const frame = this.add.rectangle(0, 0, width, height).setOrigin(0).setStrokeStyle(16, 0x202020);
    main.ignore([dot, frame]);
    this.eachFrame(() => dot.copyPosition(hero));
  }

  /** @param {import("tilereel/phaser").TilereelLayer} land @param {Phaser.GameObjects.Sprite} hero */
  addNight(land, hero) {
    const fires = land.map
      .colliders({ x: 0, y: 0, ...land.map.size })
      .filter(({ layer }) => /^(torch|hearth)/.test(layer.name))
      .map(({ shape: { bounds } }) => this.lights.addLight(bounds.x + 8, bounds.y, 70, 0xffa050));
    const lantern = this.lights.addLight(0, 0, 60, 0xffe0a0);
    this.lights.enable();
    land.setLighting(true);
    this.input.keyboard?.on("keydown-N", () => (this.isNight = !this.isNight));
    this.eachFrame(() => {
      this.lights.setAmbientColor(this.isNight ? NIGHT : DAY);
      for (const light of [lantern, ...fires]) light.intensity = this.isNight ? 1.5 : 0;
      [lantern.x, lantern.y] = [hero.x, hero.y - 8];
    });
  }

  /** @param {import("tilereel").TileMap} map @param {Phaser.GameObjects.Sprite} hero */
  addDoors(map, hero) {
    this.eachFrame(() => {
      const { x, y } = map.cellAt({ x: hero.x, y: hero.y - 2 });
      const door = map.links.doors.find(({ cell }) => cell.x === x && cell.y === y);
      if (!door) return;
      [this.cameFrom, this.place] = [this.place, door.to];
      this.scene.restart();
    });
  }

  /** @param {() => void} act Is called until the scene stops. */
  eachFrame(act) {
    this.events.on("update", act).once("shutdown", () => this.events.off("update", act));
  }
}

export const game = new Phaser.Game({
  type: Phaser.WEBGL,
  width: 768,
  height: 480,
  pixelArt: true,
  physics: { default: "arcade" },
  scene: Place,
});
