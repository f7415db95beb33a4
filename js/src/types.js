// The plain values that the package takes and gives.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size} Rect */
/** @typedef {readonly number[]} Color [r, g, b] or [r, g, b, a], each from 0 to 255. */
/** @typedef {Record<string, any>} Properties */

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
 * @property {boolean} [includeHiddenLayers]
 * @property {(url: URL) => Promise<Response>} [fetch] Gets each file, in place of the browser's.
 */
/** @typedef {LoadSettings & ClipNaming & ClipMapParts} LoadOptions */

/**
 * @typedef {object} Layer
 * @property {number} index Its place in drawing order, where groups count too. C++ has the same.
 * @property {string} name
 * @property {"tile" | "object" | "image" | "other"} kind
 * @property {string} className
 * @property {Properties} properties
 * @property {boolean} visible As in the file, where its groups count too.
 * @property {number} opacity
 * @property {Point} offset Its own plus its groups'.
 * @property {Point} parallax Its own times its groups'.
 * @property {{name: string, className: string, properties: Properties}[]} groups Outermost first.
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
 * @property {Color} [background] Replaces what was there. Without it, the map is drawn over that.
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
 * @property {Required<Tile>} painted
 * @property {string} rule
 * @property {string} clip
 * @property {number} frame
 * @property {number} frameCount
 * @property {number} tileset Of the tile on show.
 * @property {number} tile
 */

/**
 * @typedef {object} MapObject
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
 * @property {Required<Tile> | null} tile
 * @property {Point[]} points Of a polygon or a polyline, as in the file.
 * @property {string} text
 */

/** @typedef {{layer: Layer, cell: Point | null, objectId: number | null}} Origin */
/** @typedef {Origin & {foot: number}} Hit */
/** @typedef {Origin & Collider & {tileset: number, tile: number}} PlacedCollider */
/** @typedef {{id: number, layer: string, cells: Rect, clip: string, time: number}} EndedClip */

export {};
