"""Animated tile maps for pygame, and for anything else with a writable buffer."""

from . import _native
from ._native import Shape
from .camera import Camera
from .diagnostics import Diagnostic, MapParseError, TilereelError
from .maps import TilemapData, load_map
from .model import Collider, Group, Layer, MapObject, Tile, TileFrame, TileInfo, Tileset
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
    Report,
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
from .playback import EndedClip, Playback
from .renderer import LayerRenderStats, TileLayerRenderer
from .scene import CellInfo, Scene
from .sprites import DrawItem, Hit, PlacedCollider, Sprite

__version__: str = _native.version

__all__ = [
    "AnimationReport",
    "BuildReport",
    "Camera",
    "CellInfo",
    "Collider",
    "Diagnostic",
    "Difference",
    "DrawItem",
    "EndedClip",
    "Group",
    "Hit",
    "Layer",
    "LayerRenderStats",
    "MapObject",
    "MapParseError",
    "PlacedCollider",
    "Playback",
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
    "TilemapData",
    "TilereelError",
    "Tileset",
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
    "merge",
    "optimize",
    "resolve_clip_sheet",
]
