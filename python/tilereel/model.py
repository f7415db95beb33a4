"""The tiles, objects and tilesets of a map. None of them can be changed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._attributes import lazy_attribute
from ._read_only import ReadOnlyList, ReadOnlyNamespace, read_only
from ._types import Pair, Tree
from .shapes import Shape

_GetIndex: TypeAlias = Callable[[], _native.Index]


class _Default(int):
    """Tells `Tile(gid=3)` from `Tile(0, 0, gid=3)`, which contradicts itself."""

    is_default = True


_UNSTATED = _Default(0)


@dataclass(frozen=True)
class Tile:
    """What is painted on a cell: tile number `variant` of tileset number `ttype`."""

    ttype: int = _UNSTATED
    variant: int = _UNSTATED
    flip_h: bool = False
    flip_v: bool = False
    flip_d: bool = False
    rotated_hex120: bool = False
    properties: Mapping[str, Any] | None = None
    gid: int | None = None
    """On a Tiled map, it can name the tile in place of `ttype` and `variant`."""
    pos: tuple[int, int] = (0, 0)


class Collider(NamedTuple):
    """A shape drawn on a tile in Tiled's collision editor."""

    id: int
    name: str
    class_name: str
    properties: Mapping[str, Any]
    shape: Shape


class TileFrame(NamedTuple):
    variant: int
    duration_ms: int


class TileInfo(NamedTuple):
    """What a tileset says about one of its tiles."""

    class_name: str
    properties: Mapping[str, Any]
    frames: Sequence[TileFrame]
    """Its Tiled animation."""
    colliders: Sequence[Collider]
    """In pixels from the top left of the tile's picture."""


class _ObjectFacts(NamedTuple):
    class_name: str
    all_properties: Mapping[str, Any]
    position: Pair
    shape: Shape
    points: Sequence[Pair]
    text: str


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
    properties: Mapping[str, Any]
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
    def all_properties(self) -> Mapping[str, Any]:
        """Its tile's, under its template's, under its own."""
        return self._facts.all_properties

    @property
    def position(self) -> Pair:
        """Where its anchor lies in the whole picture."""
        return self._facts.position

    @property
    def shape(self) -> Shape:
        """In the whole picture. A tile object's is the edge of what is drawn."""
        return self._facts.shape

    @property
    def points(self) -> Sequence[Pair]:
        """Of a polygon or a polyline, as in the file: relative to its anchor, and not turned."""
        return self._facts.points

    @property
    def text(self) -> str:
        return self._facts.text

    @lazy_attribute
    def _facts(self) -> _ObjectFacts:
        index, number = self._place()
        return _object_facts(index.describe_object(number))

    def _place(self) -> tuple[_native.Index, int]:
        """Its map's index, and its number there. That is no field, so copies stay plain data."""
        if layer := vars(self).get("_loaded_layer"):  # It is a scene's.
            loaded: MapObject | None = layer.objects.get(self.id)
            if loaded is None or loaded._look() != self._look():
                raise ValueError("the loaded map has no picture of an added or changed object")
            return loaded._place()
        if "_source" not in vars(self):
            raise ValueError("this object is not one of a loaded map's own")
        get_index, number = vars(self)["_source"]
        return get_index(), number

    def _look(self) -> tuple[object, ...]:
        flips = self.flip_h, self.flip_v, self.flip_d
        return self.ttype, self.variant, self.area[2:], self.rotation, flips

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        state.pop("_loaded_layer", None)
        if state.pop("_source", None):
            state["_facts"] = self._facts
        return state


@dataclass(frozen=True)
class Tileset:
    path: str
    type: str
    firstgid: int
    tile_count: int
    properties: Mapping[str, Any]
    tile_properties: Mapping[str, Mapping[str, Any]]
    animation: SimpleNamespace | None
    name: str = field(default="", compare=False)
    class_name: str = field(default="", compare=False)
    tile_size: tuple[int, int] = field(default=(0, 0), compare=False)


def _xy(point: Tree) -> tuple[Any, Any]:
    return point["x"], point["y"]


def _sides(size: Tree) -> tuple[Any, Any]:
    return size["width"], size["height"]


def _box(rect: Tree | None) -> tuple[int, int, int, int] | None:
    return (*_xy(rect), *_sides(rect)) if rect else None


def _shape(tree: Tree) -> Shape:
    return Shape(tree["kind"], [_xy(point) for point in tree["outline"]])


def _tile(row: Tree) -> Tile:
    if row["properties"]:
        row["properties"] = read_only(row["properties"])
    return Tile(**row)


def _object_facts(tree: Tree) -> _ObjectFacts:
    return _ObjectFacts(
        tree["className"],
        read_only(tree["properties"]),
        _xy(tree["position"]),
        _shape(tree["shape"]),
        ReadOnlyList(map(_xy, tree["points"])),
        tree["text"],
    )


def _collider(tree: Tree) -> Collider:
    properties = read_only(tree["properties"])
    return Collider(tree["id"], tree["name"], tree["className"], properties, _shape(tree["shape"]))


def _tile_info(tree: Tree) -> TileInfo:
    return TileInfo(
        tree["className"],
        read_only(tree["properties"]),
        ReadOnlyList(TileFrame(each["tile"], each["duration"]) for each in tree["frames"]),
        ReadOnlyList(map(_collider, tree["colliders"])),
    )


def _tileset(tree: Tree, tile_properties: dict[str, Tree], is_tiled: bool) -> Tileset:
    stated = tree["stated"]
    keys = stated["keys"]
    return Tileset(
        stated["sheet"]["path"] if stated["sheet"] else "",
        keys.get("type", "tile"),
        keys.get("firstgid", stated["firstGid"]),
        tree["tileCount"] if is_tiled else keys.get("tile_count", 0),
        read_only(tree["properties"]),
        read_only(tile_properties),
        stated["stride"] and ReadOnlyNamespace(**stated["stride"]),
        stated["name"],
        tree["className"],
        _sides(tree["tileSize"]),
    )


def _object(tree: Tree, layer_id: int) -> MapObject:
    keys, tile = tree["keys"], tree["tile"] or {}
    animation = keys.get("animation")
    usual = {"speed": 1.0, "loop": True, "animation_mode": "default", "random_phase": False}
    return MapObject(
        _Area(*(int(side) if side.is_integer() else side for side in (*_xy(tree), *_sides(tree)))),
        tile.get("tileset", -1),
        tile.get("tile", -1),
        tree["name"],
        keys.get("tileset_type", "object"),
        read_only({each["name"]: each["value"] for each in tree["properties"]}),
        ReadOnlyNamespace(**read_only({**usual, "frames": None, **animation}))
        if isinstance(animation, dict)
        else None,
        tree["id"],
        layer_id,
        tree["rotation"],
        tree["visible"],
        tree["opacity"],
        *(tile.get(flip, False) for flip in ("flipH", "flipV", "flipD")),
    )
