"""pytmx's interface, over Tilereel's readers. docs/reference/pytmx.md lists what differs."""

from importlib.util import find_spec

from . import pytmx
from .pytmx import (
    TiledClassType,
    TiledElement,
    TiledGroupLayer,
    TiledImageLayer,
    TiledMap,
    TiledObject,
    TiledObjectGroup,
    TiledTileLayer,
    TiledTileset,
    TileFlags,
    convert_to_bool,
    parse_properties,
    resolve_to_class,
)

__version__ = (3, 32)
"""The version of pytmx that this follows."""

__all__ = [
    "TileFlags",
    "TiledClassType",
    "TiledElement",
    "TiledGroupLayer",
    "TiledImageLayer",
    "TiledMap",
    "TiledObject",
    "TiledObjectGroup",
    "TiledTileLayer",
    "TiledTileset",
    "convert_to_bool",
    "parse_properties",
    "pytmx",
    "resolve_to_class",
]

if find_spec("pygame"):
    from . import util_pygame
    from .util_pygame import load_pygame

    __all__ += ["load_pygame", "util_pygame"]
