// The plain values that the package takes and gives.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size} Rect */
/** @typedef {readonly number[]} Color [r, g, b] or [r, g, b, a], each from 0 to 255. */
/** @typedef {Readonly<Record<string, any>>} Properties */
/** @typedef {Record<string, any>} Data Versioned JSON data, to be kept or sent as it is. */

/**
 * Something that was dropped, repaired, approximated or refused.
 * @typedef {object} Diagnostic
 * @property {"warning" | "error"} severity
 * @property {string} code Stable: match this, never the wording.
 * @property {string} file
 * @property {string} message
 * @property {string} [pointer] A JSON pointer.
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [hint]
 */

/**
 * @typedef {object} ClipNaming
 * @property {string} [clipProperty] The property that names a cell's clip: "anim_clip".
 * @property {string} [animFlag] Stride only on cells where this property is true.
 */

/**
 * What counts of a clip map beside its tiles. Each is true unless it is turned off.
 * @typedef {object} ClipMapParts
 * @property {boolean} [layerOpacity]
 * @property {boolean} [objectLayers]
 * @property {boolean} [imageLayers]
 */

/**
 * @typedef {object} LoadSettings
 * @property {(string | URL)[]} [clips] The sidecars. Without it, they are sought near the map.
 * @property {string | URL | false} [project] The Tiled project. Node finds the nearest; a page must name it.
 * @property {boolean} [readImages] False opens no image, for a server that has no art.
 * @property {"usual" | "warn" | "fail"} [missingImages] Usually, only a sheet that a Tiled map uses must be there.
 * @property {Record<string, string>} [headers] Sent with each request to the map's origin.
 * @property {boolean} [includeHiddenLayers]
 * @property {(url: URL, init: RequestInit) => Promise<Response>} [fetch] Gets each file, in place of the browser's.
 */
/** @typedef {LoadSettings & ClipNaming & ClipMapParts} LoadOptions */

/**
 * A map of a Tiled world. Give `file` to loadMap(). `position` is that of the map's `origin`.
 * @typedef {Readonly<{file: string, position: Point, rect: Rect}>} PlacedMap
 */

/**
 * What setLayer() changes of a layer or a group.
 * @typedef {object} LayerSettings
 * @property {boolean} visible
 * @property {number} opacity From 0 to 1.
 * @property {Color} tint Multiplies each pixel. White changes nothing.
 * @property {Point} offset In pixels.
 * @property {boolean} ySort Whether its tiles and objects are drawn by rising foot.
 * @property {boolean} collides Whether each painted cell or visible object is a collider.
 */

/**
 * @typedef {object} LayerFacts
 * @property {number} index Its place in drawing order, where groups count too. C++ has the same.
 * @property {string} name
 * @property {"tile" | "object" | "image" | "group" | "other"} kind
 * @property {string} className
 * @property {Properties} properties
 * @property {Point} parallax Its own times its groups'.
 * @property {readonly Layer[]} groups Outermost first.
 * @property {Readonly<LayerSettings>} own Without its groups'.
 */
/**
 * Its settings follow every edit. Its groups count in `visible`, `offset` and `collides`.
 * @typedef {Readonly<LayerFacts & LayerSettings>} Layer
 */
/** @typedef {string | Layer} LayerKey A layer, its name, or the name of a group. */
/** @typedef {LayerKey | readonly [LayerKey | null, LayerKey | null]} Layers Null leaves an end open. */

/**
 * @typedef {object} View
 * @property {number} [time] In milliseconds: 0. Times may come in any order.
 * @property {{position: Point, zoom?: number, size?: Size}} [camera] Such as a Camera.
 * @property {Layers} [layers] One, or the first and the last of a range.
 * @property {import("./playback.js").Playback | null} [playback]
 * @property {boolean} [parallax] Moves Tiled layers by their parallax factors.
 * @property {Color | null} [background] Replaces what was there. Without it, the map is drawn over that.
 */

/**
 * @typedef {object} Tileset
 * @property {string} name Or its sheet's path, if it has none.
 * @property {string} className
 * @property {Properties} properties
 * @property {Size} tileSize
 * @property {number} tileCount
 */

/**
 * What is painted on a cell.
 * @typedef {object} Tile
 * @property {number} tileset Its place in `TileMap.tilesets`.
 * @property {number} tile Its number in that tileset, from 0.
 * @property {boolean} [flipH]
 * @property {boolean} [flipV]
 * @property {boolean} [flipD] Swaps x and y, before the other two.
 * @property {boolean} [hex120]
 * @property {Properties} [properties] The cell's own, which override the tile's.
 */

/** @typedef {Readonly<Required<Tile>>} PaintedTile */

/**
 * A shape drawn on a tile in Tiled's collision editor.
 * @typedef {object} Collider
 * @property {number} id
 * @property {string} name
 * @property {string} className
 * @property {Properties} properties
 * @property {import("./shape.js").Shape} shape
 */

/**
 * What a tileset says about one of its tiles.
 * @typedef {object} TileInfo
 * @property {string} className
 * @property {Properties} properties
 * @property {{tile: number, duration: number}[]} frames Its Tiled animation.
 * @property {Collider[]} colliders In pixels from the top left of the tile's picture.
 */

/**
 * What a cell shows, and by which rule.
 * @typedef {object} CellInfo
 * @property {PaintedTile} painted
 * @property {string} rule
 * @property {string} clip
 * @property {number} frame
 * @property {number} frameCount
 * @property {number} tileset Of the tile on show.
 * @property {number} tile
 */

/**
 * @typedef {object} ObjectFacts
 * @property {number} id
 * @property {string} name
 * @property {string} className Its own or its template's, or else its tile's.
 * @property {Properties} properties Its tile's, under its template's, under its own.
 * @property {Layer} layer
 * @property {Point} position The point about which it turns, in the whole picture.
 * @property {import("./shape.js").Shape} shape In the whole picture.
 * @property {number} rotation In degrees, clockwise.
 * @property {boolean} visible
 * @property {number} opacity
 * @property {PaintedTile | null} tile
 * @property {Point[]} points Of a polygon or a polyline, as in the file.
 * @property {string} text
 */
/** @typedef {Readonly<ObjectFacts>} MapObject As it was when it was asked for. Ask again after an edit. */
/** @typedef {number | {id: number, layer: LayerKey}} ObjectKey An object or its id. In a clip map, each layer counts its own ids. */

/**
 * @typedef {object} ObjectFields
 * @property {Point} [position] In the whole picture.
 * @property {Tile | number | null} [tile] A tile, a gid, or none.
 * @property {boolean} [visible]
 * @property {Size} [size]
 * @property {number} [rotation]
 * @property {number} [opacity]
 * @property {string} [name]
 * @property {string} [className]
 * @property {Properties} [properties] Those to set. Null removes one, and the others stay.
 * @property {import("./shape.js").ShapeKind} [shape]
 * @property {readonly Point[]} [points]
 */

/**
 * @typedef {object} Links
 * @property {readonly {to: string, cell: Point}[]} doors One for each cell of a wide door.
 * @property {readonly {from: string, cell: Point, position: string, isDefault: boolean}[]} arrivals
 */

/**
 * @typedef {object} SaveSettings
 * @property {"tiled" | "clips"} [to]
 * @property {boolean} [forPhaser]
 * @property {boolean} [forGodot] An output in .tscn implies it.
 * @property {string | URL} [sidecarDir]
 * @property {boolean} [force] Replaces maps that were changed, or that are not Tilereel's.
 */
/** @typedef {SaveSettings & ClipMapParts} SaveOptions */
/**
 * `removed` are the files of an earlier run that were deleted.
 * @typedef {{files: string[], removed: string[], warnings: Diagnostic[]}} Saved
 */

/**
 * @typedef {{id: number, layer: string, cells: Rect, clip: string, start: number,
 *   after: "hold" | "restore", nextClip: string | null}} Trigger
 */
/** @typedef {{layer: string | null, clip: string | null, speed: number, paused: boolean}} PlaybackSetting */

/** @typedef {{layer: Layer, cell: Point | null, objectId: number | null}} Origin */
/** @typedef {Origin & {foot: number}} Hit */
/** @typedef {Origin & Collider & {tileset: number | null, tile: number | null}} PlacedCollider */
/** @typedef {{id: number, layer: string, cells: Rect, clip: string, time: number}} EndedClip */

export {};
