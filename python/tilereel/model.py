"""The parts of a loaded map. They describe it, and only a layer's `visible` can be changed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import FrozenInstanceError, dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from . import _native
from ._native import Shape

_Pair: TypeAlias = tuple[float, float]
_GetIndex: TypeAlias = Callable[[], _native.Index]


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


class Collider(NamedTuple):
    """A shape drawn on a tile in Tiled's collision editor."""

    id: int
    name: str
    class_name: str
    properties: dict[str, Any]
    shape: Shape


class TileFrame(NamedTuple):
    variant: int
    duration_ms: int


class TileInfo(NamedTuple):
    """What a tileset says about one of its tiles."""

    class_name: str
    properties: dict[str, Any]
    frames: list[TileFrame]
    """Its Tiled animation."""
    colliders: list[Collider]
    """In pixels from the top left of the tile's picture."""


class Group(NamedTuple):
    name: str
    class_name: str
    visible: bool
    properties: dict[str, Any]


class _ObjectFacts(NamedTuple):
    class_name: str
    all_properties: dict[str, Any]
    position: _Pair
    shape: Shape
    points: list[_Pair]
    text: str


class _LayerFacts(NamedTuple):
    offset: _Pair
    parallax: _Pair
    groups: tuple[Group, ...]


class _Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float


@dataclass(frozen=True)
class MapObject:
    area: _Area
    """As in the file, in unscaled pixels. On a Tiled map, x and y are the object's anchor."""
    ttype: int
    """-1 for a Tiled object that has no tile."""
    variant: int
    name: str
    tileset_type: str
    properties: dict[str, Any]
    """Its own and its template's."""
    animation: SimpleNamespace | None
    id: int = field(default=0, compare=False)
    layer_id: int = field(default=-1, compare=False)
    rotation: float = field(default=0.0, compare=False)
    """Degrees clockwise about `position`."""
    visible: bool = field(default=True, compare=False)
    """Its own flag; its layer may still be hidden."""
    opacity: float = field(default=1.0, compare=False)
    flip_h: bool = field(default=False, compare=False)
    flip_v: bool = field(default=False, compare=False)
    flip_d: bool = field(default=False, compare=False)

    @property
    def class_name(self) -> str:
        """Its own or its template's, or else its tile's."""
        return self._facts.class_name

    @property
    def all_properties(self) -> dict[str, Any]:
        """Its tile's, under its template's, under its own."""
        return self._facts.all_properties

    @property
    def position(self) -> _Pair:
        """Where its anchor lies in the whole picture."""
        return self._facts.position

    @property
    def shape(self) -> Shape:
        """In the whole picture. A tile object's is the edge of what is drawn."""
        return self._facts.shape

    @property
    def points(self) -> list[_Pair]:
        """Of a polygon or a polyline, as in the file: relative to its anchor, and not turned."""
        return self._facts.points

    @property
    def text(self) -> str:
        return self._facts.text

    @cached_property
    def _facts(self) -> _ObjectFacts:
        index, number = self._place()
        return _ObjectFacts(**index.describe_object(number))

    def _place(self) -> tuple[_native.Index, int]:
        """Its map's index, and its number there. That is no field, so copies stay plain data."""
        if "_source" not in vars(self):
            raise ValueError("this object is not one of a loaded map's own")
        get_index, number = vars(self)["_source"]
        return get_index(), number

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        if state.pop("_source", None):
            state["_facts"] = self._facts
        return state


@dataclass(frozen=True)
class Tileset:
    path: str
    type: str
    firstgid: int
    tile_count: int
    properties: dict[str, Any]
    tile_properties: dict[str, dict[str, Any]]
    animation: SimpleNamespace | None
    name: str = field(default="", compare=False)
    class_name: str = field(default="", compare=False)
    tile_size: tuple[int, int] = field(default=(0, 0), compare=False)


@dataclass(eq=False)
class Layer:
    id: int
    name: str
    layer_type: str
    visible: bool
    """Set it to hide the layer, or to show it again, in the map's renderers."""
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
    class_name: str
    _get_index: _GetIndex = field(repr=False)
    _objects: list[MapObject] = field(repr=False)
    """All of them; in old Tiled files, objects have no ids."""
    _drawn_by: WeakKeyDictionary[_native.Scene, list[int]] = field(
        default_factory=WeakKeyDictionary, repr=False
    )

    def __setattr__(self, name: str, value: object) -> None:
        if "_drawn_by" in vars(self) and name != "visible":  # It is the last to be filled in.
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        vars(self)[name] = value
        for scene, places in list(vars(self).get("_drawn_by", {}).items()):
            for place in places:
                scene.set_layer_visible(place, self._is_shown())

    @property
    def offset(self) -> _Pair:
        """Its own plus its groups', in pixels."""
        return self._facts.offset

    @property
    def parallax(self) -> _Pair:
        """Its own times its groups'."""
        return self._facts.parallax

    @property
    def groups(self) -> tuple[Group, ...]:
        """Those around it, outermost first."""
        return self._facts.groups

    @cached_property
    def tiles(self) -> dict[tuple[int, int], Tile]:
        """Made when first asked for; drawing does not need it."""
        return {cell["pos"]: Tile(**cell) for cell in self._map.cells(self._index)}

    @cached_property
    def _facts(self) -> _LayerFacts:
        tree = self._get_index().describe_layer(self._index)
        return _LayerFacts(**{**tree, "groups": tuple(Group(**each) for each in tree["groups"])})

    def _is_shown(self) -> bool:
        return bool(self.visible) and all(group.visible for group in self.groups)


def _tile_info(tree: dict[str, Any]) -> TileInfo:
    frames = [TileFrame(**each) for each in tree["frames"]]
    colliders = [Collider(**each) for each in tree["colliders"]]
    return TileInfo(tree["class_name"], tree["properties"], frames, colliders)


def _tileset(tree: dict[str, Any], is_tiled: bool) -> Tileset:
    extra = tree["extra"] or {}
    return Tileset(
        tree["path"],
        extra.get("type", "tile"),
        extra.get("firstgid", tree["firstgid"]),
        tree["tile_count"] if is_tiled else extra.get("tile_count", 0),
        tree["properties"],
        tree["tile_properties"],
        tree["animation"] and SimpleNamespace(**tree["animation"]),
        tree["name"],
        tree["class_name"],
        tree["tile_size"],
    )


def _object(tree: dict[str, Any], layer_id: int) -> MapObject:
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
        tree["id"],
        layer_id,
        tree["rotation"],
        tree["visible"],
        tree["opacity"],
        *tree["flips"],
    )


def _layer(
    tree: dict[str, Any], native: _native.Map, get_index: _GetIndex, index: int, is_tiled: bool
) -> Layer:
    extra = tree["extra"] or {}
    objects = [_object(item, index) for item in tree["objects"]]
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
        objects={item.id: item for item in objects},
        image_path=tree["image_path"],
        image_rect=tree["image_rect"],
        image_placements=[SimpleNamespace(**each) for each in tree["image_placements"]],
        _map=native,
        _index=index,
        class_name=tree["class_name"],
        _get_index=get_index,
        _objects=objects,
    )


def _numbered_objects(layers: list[Layer], get_index: _GetIndex) -> list[MapObject]:
    """In the order of the index, which each can ask from now on."""
    objects = [item for layer in layers for item in layer._objects]
    for number, item in enumerate(objects):
        vars(item)["_source"] = (get_index, number)
    return objects
