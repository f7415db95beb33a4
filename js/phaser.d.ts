import type { Hit, Layers, Playback, TileMap } from "./types/index.js";
import type { FileConfig, FileOptions } from "./types/phaser/loader.js";

/** Gives every scene `this.load.tilereel()` and `this.add.tilereel()`. Call it before the game is made. */
export function install(phaser: object): void;

export interface LayerOptions {
  /** One layer or group, or the first and the last of a range. Without it, all. */
  layers?: Layers;
  playback?: Playback | null;
  /** Moves Tiled layers by their parallax factors. */
  parallax?: boolean;
  /** Leaves a loaded map its edits and its clock when the scene stops. */
  keep?: boolean;
}

export interface SpriteOptions {
  /** Those with which it is sorted. Without it, the object's own `layers`, or else "standing". */
  layers?: Layers;
  /** How far below its `y` it stands. Without it, it stands on the bottom of its picture. */
  foot?: number;
}

type GameObjects = Phaser.GameObjects.GameObject | readonly Phaser.GameObjects.GameObject[];

/** Some layers of a map, as a game object. Its origin starts at the whole picture's top left. */
export interface TilereelLayer
  extends Phaser.GameObjects.GameObject,
    Phaser.GameObjects.Components.AlphaSingle,
    Phaser.GameObjects.Components.BlendMode,
    Phaser.GameObjects.Components.ComputedSize,
    Phaser.GameObjects.Components.Depth,
    Phaser.GameObjects.Components.Flip,
    Phaser.GameObjects.Components.GetBounds,
    Phaser.GameObjects.Components.Mask,
    Phaser.GameObjects.Components.Origin,
    Phaser.GameObjects.Components.ScrollFactor,
    Phaser.GameObjects.Components.Transform,
    Phaser.GameObjects.Components.Visible,
    Phaser.Physics.Arcade.Components.Collision,
    PostEffects,
    Omit<LayerOptions, "keep"> {
  readonly map: TileMap;
  /** In milliseconds. A scene's layers share it, so setting one sets them all. */
  time: number;
  /** The topmost tile or object of these layers at a point of the world, as a camera shows it. */
  pick(x: number, y: number, camera?: Phaser.Cameras.Scene2D.Camera): Hit | null;

  /** Those that it draws among its tiles. */
  readonly sprites: readonly Phaser.GameObjects.GameObject[];
  /** Draws game objects among its tiles, by their feet. They keep their places in the world. */
  addSprite(sprites: GameObjects, options?: SpriteOptions): this;
  /** Puts them back on the scene's display list, as its own destroy() does. */
  removeSprite(sprites: GameObjects): this;

  tint: number;
  /** Phaser 4's MULTIPLY, FILL, ADD or SCREEN. */
  tintMode: number;
  readonly isTinted: boolean;
  setTint(color?: number): this;
  setTintFill(color?: number): this;
  setTintMode(mode: number): this;
  clearTint(): this;

  /** Whether the scene's lights fall on it. */
  lighting: boolean;
  setLighting(lighting: boolean): this;
  /** Phaser 3's word for setLighting(true). */
  setPipeline(pipeline: "Light2D"): this;
  resetPipeline(): this;
}

/** Those of Phaser 3. Phaser 4 has none of these, and gives every game object filters. */
type PostEffects = Pick<
  Phaser.GameObjects.Container,
  keyof Phaser.GameObjects.Container & ("postFX" | "clearFX" | `${string}PostPipeline${string}`)
>;

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      tilereel(key: string, url?: string | URL, options?: FileOptions): this;
      tilereel(config: FileConfig | FileConfig[]): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      tilereel(map: string | TileMap, options?: LayerOptions): TilereelLayer;
    }
  }
}
