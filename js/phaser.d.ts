import type { Hit, Layers, LoadOptions, Playback, TileMap } from "./types/index.js";

/** Gives every scene `this.load.tilereel()` and `this.add.tilereel()`. Call it before the game is made. */
export function install(phaser: object): void;

export interface LayerOptions {
  /** One layer or group, or the first and the last of a range. Without it, all. */
  layers?: Layers;
  playback?: Playback | null;
  /** Moves Tiled layers by their parallax factors. */
  parallax?: boolean;
}

/** Some layers of a map, as a game object. Its position is that of the whole picture's top left. */
export interface TilereelLayer extends Phaser.GameObjects.Extern, LayerOptions {
  readonly map: TileMap;
  /** In milliseconds. A scene's layers share it, so setting one sets them all. */
  time: number;
  /** The topmost tile or object of these layers at a point of the world. */
  pick(x: number, y: number): Hit | null;
}

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      tilereel(key: string, url: string | URL, options?: LoadOptions): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      tilereel(map: string | TileMap, options?: LayerOptions): TilereelLayer;
    }
  }
}
