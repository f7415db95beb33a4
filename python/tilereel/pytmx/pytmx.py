"""The names of the module pytmx.pytmx."""

from __future__ import annotations

from typing import NoReturn

from ._elements import (
    GID_MASK,
    GID_TRANS_FLIPX,
    GID_TRANS_FLIPY,
    GID_TRANS_ROT,
    AnimationFrame,
    Point,
    TiledClassType,
    TiledElement,
    TiledGroupLayer,
    TiledImageLayer,
    TiledObject,
    TiledObjectGroup,
    TiledTileLayer,
    TiledTileset,
    TileFlags,
    decode_gid,
    empty_flags,
    refuse_xml,
    resolve_to_class,
    rotate,
)
from ._map import TiledMap, default_image_loader

__all__ = [
    "GID_MASK",
    "GID_TRANS_FLIPX",
    "GID_TRANS_FLIPY",
    "GID_TRANS_ROT",
    "AnimationFrame",
    "Point",
    "TileFlags",
    "TiledClassType",
    "TiledElement",
    "TiledGroupLayer",
    "TiledImageLayer",
    "TiledMap",
    "TiledObject",
    "TiledObjectGroup",
    "TiledProperty",
    "TiledTileLayer",
    "TiledTileset",
    "convert_to_bool",
    "decode_gid",
    "default_image_loader",
    "empty_flags",
    "parse_properties",
    "resolve_to_class",
    "rotate",
    "unpack_gids",
]


def convert_to_bool(value: object) -> bool:
    """Reads "true", "yes", "1" and their opposites by their first letter."""
    first = str(value).strip().lower()[:1]
    if first not in ("", "-", "0", "n", "f", "1", "y", "t"):
        raise ValueError(f"{value!r} is neither true nor false")
    return first in ("1", "y", "t")


class TiledProperty(TiledElement):
    """Left out: it can only be made from XML."""


def parse_properties(node: object, customs: object = None) -> NoReturn:
    refuse_xml("parse_properties")


def unpack_gids(text: str, encoding: str | None = None, compression: str | None = None) -> NoReturn:
    refuse_xml("unpack_gids")
