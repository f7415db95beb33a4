import type { Container } from "pixi.js";
import type { TileMap, View } from "./types/index.js";

export type MapOptions = Omit<View, "camera" | "background">;

/** Some layers of a map. Its own pixels are those of the whole picture. */
export interface MapContainer extends Container, MapOptions {
  readonly map: TileMap;
  /** In milliseconds. The game advances it. */
  time: number;
}

/** @param pixi PixiJS 8, or just `{ RenderContainer }`. Its renderer must be WebGL. */
export function mapContainer(
  pixi: { RenderContainer: object },
  map: TileMap,
  options?: MapOptions,
): MapContainer;
