"""The names of the package itself, which imports this when one of them is first used."""

from .camera import Camera
from .diagnostics import Diagnostic, MapParseError, TilereelError
from .layers import Group, Layer
from .links import Arrival, Door, Links
from .maps import TilemapData, load_map
from .model import Collider, MapObject, Tile, TileFrame, TileInfo, Tileset
from .parser.tileanim import (
    TileAnimClip,
    TileAnimFile,
    TileClipFrame,
    clip_frame_at,
    find_tileanims,
    load_tile_anim_file,
    resolve_clip_sheet,
)
from .pipeline import (
    AnimationReport,
    BuildReport,
    Difference,
    build,
    check,
    composite,
    convert,
    diff,
    export_picture,
    generate,
    import_aseprite,
    merge,
    optimize,
)
from .playback import EndedClip, Playback, PlaybackSetting, Trigger
from .renderer import LayerRenderStats, TileLayerRenderer
from .reports import Report
from .scene import CellInfo, Scene
from .shapes import Shape
from .sprites import DrawItem, Hit, PlacedCollider, Sprite
from .tiled_world import PlacedMap, TiledWorld, load_tiled_world

__all__ = [
    "AnimationReport",
    "Arrival",
    "BuildReport",
    "Camera",
    "CellInfo",
    "Collider",
    "Diagnostic",
    "Difference",
    "Door",
    "DrawItem",
    "EndedClip",
    "Group",
    "Hit",
    "Layer",
    "LayerRenderStats",
    "Links",
    "MapObject",
    "MapParseError",
    "PlacedCollider",
    "PlacedMap",
    "Playback",
    "PlaybackSetting",
    "Report",
    "Scene",
    "Shape",
    "Sprite",
    "Tile",
    "TileAnimClip",
    "TileAnimFile",
    "TileClipFrame",
    "TileFrame",
    "TileInfo",
    "TileLayerRenderer",
    "TiledWorld",
    "TilemapData",
    "TilereelError",
    "Tileset",
    "Trigger",
    "build",
    "check",
    "clip_frame_at",
    "composite",
    "convert",
    "diff",
    "export_picture",
    "find_tileanims",
    "generate",
    "import_aseprite",
    "load_map",
    "load_tile_anim_file",
    "load_tiled_world",
    "merge",
    "optimize",
    "resolve_clip_sheet",
]
