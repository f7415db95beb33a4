"""The parts of a loaded map. They describe it: changing them changes nothing that is drawn."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

from . import _native


@dataclass(frozen=True)
class Tile:
    """What is painted on a cell: tile number `variant` of tileset number `ttype`."""

    ttype: int = 0
    variant: int = 0
    flip_h: bool = False
    flip_v: bool = False
    flip_d: bool = False
    rotated_hex120: bool = False
    properties: dict[str, Any] | None = None
    gid: int | None = None
    pos: tuple[int, int] = (0, 0)


class _Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float


@dataclass(frozen=True)
class MapObject:
    area: _Area
    """In unscaled pixels. On a Tiled map, x and y are the object's anchor."""
    ttype: int
    """-1 for a Tiled object that has no tile."""
    variant: int
    name: str
    tileset_type: str
    properties: dict[str, Any]
    animation: SimpleNamespace | None


@dataclass(frozen=True)
class Tileset:
    path: str
    type: str
    firstgid: int
    tile_count: int
    properties: dict[str, Any]
    tile_properties: dict[str, dict[str, Any]]
    animation: SimpleNamespace | None


@dataclass(frozen=True, eq=False)
class Layer:
    id: int
    name: str
    layer_type: str
    visible: bool
    opacity: float
    z_index: int
    y_sort: bool
    y_sort_origin: int
    locked: bool
    collision_enabled: bool
    properties: dict[str, Any]
    objects: dict[int, MapObject] = field(repr=False)
    image_path: str | None
    image_rect: tuple[int, int, int, int] | None
    image_placements: list[SimpleNamespace]
    _map: _native.Map = field(repr=False)
    _index: int = field(repr=False)

    @cached_property
    def tiles(self) -> dict[tuple[int, int], Tile]:
        """Made when first asked for; drawing does not need it."""
        return {cell["pos"]: Tile(**cell) for cell in self._map.cells(self._index)}


def _tileset(tree: dict[str, Any]) -> Tileset:
    extra = tree["extra"] or {}
    return Tileset(
        tree["path"],
        extra.get("type", "tile"),
        extra.get("firstgid", tree["firstgid"]),
        extra.get("tile_count", 0),
        tree["properties"],
        tree["tile_properties"],
        tree["animation"] and SimpleNamespace(**tree["animation"]),
    )


def _object(tree: dict[str, Any]) -> MapObject:
    extra = tree["extra"] or {}
    animation = extra.get("animation")
    usual = {"speed": 1.0, "loop": True, "animation_mode": "default", "random_phase": False}
    return MapObject(
        _Area(*(int(side) if side.is_integer() else side for side in tree["area"])),
        tree["ttype"],
        tree["variant"],
        tree["name"],
        extra.get("tileset_type", "object"),
        tree["properties"],
        SimpleNamespace(**{**usual, "frames": None, **animation})
        if isinstance(animation, dict)
        else None,
    )


def _layer(tree: dict[str, Any], native: _native.Map, index: int, is_tiled: bool) -> Layer:
    extra = tree["extra"] or {}
    return Layer(
        id=index,
        name=tree["name"],
        layer_type=tree["type"],
        visible=tree["visible"],
        opacity=tree["opacity"],
        z_index=index if is_tiled else tree["z_index"],
        y_sort=tree["y_sort"],
        y_sort_origin=extra.get("y_sort_origin", 0),
        locked=bool(extra.get("locked")),
        collision_enabled=bool(
            extra.get("collision_enabled", tree["properties"].get("collision_enabled", True))
        ),
        properties=tree["properties"],
        objects={item["id"]: _object(item) for item in tree["objects"]},
        image_path=tree["image_path"],
        image_rect=tree["image_rect"],
        image_placements=[SimpleNamespace(**each) for each in tree["image_placements"]],
        _map=native,
        _index=index,
    )
