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
_Tree: TypeAlias = dict[str, Any]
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
        tree = index.describe_object(number)
        return _ObjectFacts(
            tree["className"],
            tree["properties"],
            _xy(tree["position"]),
            _shape(tree["shape"]),
            [_xy(point) for point in tree["points"]],
            tree["text"],
        )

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
    image_path: str | None
    image_rect: tuple[int, int, int, int] | None
    image_placements: list[SimpleNamespace]
    class_name: str
    offset: _Pair
    """Its own plus its groups', in pixels."""
    parallax: _Pair
    """Its own times its groups'."""
    groups: tuple[Group, ...] = field(repr=False)
    """Those around it, outermost first."""
    _map: _native.Map = field(repr=False)
    _index: int = field(repr=False)
    """The index by which the native module knows it: in drawing order, counting groups."""
    _get_index: _GetIndex = field(repr=False)
    _first_object: int = field(repr=False)
    """The number of its first object among all those of the map."""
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

    @cached_property
    def objects(self) -> dict[int, MapObject]:
        """By their ids."""
        return {item.id: item for item in self._objects}

    @cached_property
    def tiles(self) -> dict[tuple[int, int], Tile]:
        """Made when first asked for; drawing does not need it."""
        return {cell["pos"]: Tile(**cell) for cell in self._map.cells(self._index)}

    @cached_property
    def _objects(self) -> list[MapObject]:
        """All of them; in old Tiled files, objects have no ids."""
        objects = [_object(tree, self.id) for tree in self._map.stated_objects(self._index)]
        for number, item in enumerate(objects, self._first_object):
            vars(item)["_source"] = (self._get_index, number)
        return objects

    def _is_shown(self) -> bool:
        return bool(self.visible) and all(group.visible for group in self.groups)


def _xy(point: _Tree) -> tuple[Any, Any]:
    return point["x"], point["y"]


def _sides(size: _Tree) -> tuple[Any, Any]:
    return size["width"], size["height"]


def _box(rect: _Tree | None) -> tuple[int, int, int, int] | None:
    return (*_xy(rect), *_sides(rect)) if rect else None


def _shape(tree: _Tree) -> Shape:
    return Shape(tree["kind"], [_xy(point) for point in tree["outline"]])


def _tile_info(tree: _Tree) -> TileInfo:
    frames = [TileFrame(each["tile"], each["duration"]) for each in tree["frames"]]
    colliders = [
        Collider(
            each["id"], each["name"], each["className"], each["properties"], _shape(each["shape"])
        )
        for each in tree["colliders"]
    ]
    return TileInfo(tree["className"], tree["properties"], frames, colliders)


def _tileset(tree: _Tree, tile_properties: dict[str, _Tree], is_tiled: bool) -> Tileset:
    stated = tree["stated"]
    keys = stated["keys"]
    return Tileset(
        stated["sheet"]["path"] if stated["sheet"] else "",
        keys.get("type", "tile"),
        keys.get("firstgid", stated["firstGid"]),
        tree["tileCount"] if is_tiled else keys.get("tile_count", 0),
        tree["properties"],
        tile_properties,
        stated["stride"] and SimpleNamespace(**stated["stride"]),
        stated["name"],
        tree["className"],
        _sides(tree["tileSize"]),
    )


def _object(tree: _Tree, layer_id: int) -> MapObject:
    keys, tile = tree["keys"], tree["tile"] or {}
    animation = keys.get("animation")
    usual = {"speed": 1.0, "loop": True, "animation_mode": "default", "random_phase": False}
    return MapObject(
        _Area(*(int(side) if side.is_integer() else side for side in (*_xy(tree), *_sides(tree)))),
        tile.get("tileset", -1),
        tile.get("tile", -1),
        tree["name"],
        keys.get("tileset_type", "object"),
        {each["name"]: each["value"] for each in tree["properties"]},
        SimpleNamespace(**{**usual, "frames": None, **animation})
        if isinstance(animation, dict)
        else None,
        tree["id"],
        layer_id,
        tree["rotation"],
        tree["visible"],
        tree["opacity"],
        *(tile.get(flip, False) for flip in ("flipH", "flipV", "flipD")),
    )


def _layers(
    trees: list[_Tree], native: _native.Map, get_index: _GetIndex, is_tiled: bool
) -> list[Layer]:
    """In file order and without groups, since tilemap-parser numbers its layers so."""
    layers: list[Layer] = []
    inside: dict[int | None, tuple[Group, ...]] = {None: ()}
    objects = 0
    for tree in trees if is_tiled else sorted(trees, key=lambda each: each["stated"]["id"]):
        stated, properties, groups = tree["stated"], tree["properties"], inside[tree["parent"]]
        if tree["kind"] == "group":
            own = Group(tree["name"], tree["className"], stated["visible"], properties)
            inside[tree["index"]] = (*groups, own)
            continue
        keys = stated["keys"]
        layer = Layer(
            id=len(layers),
            name=tree["name"],
            layer_type=stated["kind"],
            visible=stated["visible"],
            opacity=tree["opacity"],
            z_index=len(layers) if is_tiled else stated["zIndex"],
            y_sort=stated["ySort"],
            y_sort_origin=keys.get("y_sort_origin", 0),
            locked=bool(keys.get("locked")),
            collision_enabled=bool(
                keys.get("collision_enabled", properties.get("collision_enabled", True))
            ),
            properties=properties,
            image_path=stated["sheet"] and stated["sheet"]["path"],
            image_rect=_box(stated["imageRect"]),
            image_placements=[SimpleNamespace(**each) for each in stated["imagePlacements"]],
            class_name=tree["className"],
            offset=_xy(tree["offset"]),
            parallax=_xy(tree["parallax"]),
            groups=groups,
            _map=native,
            _index=tree["index"],
            _get_index=get_index,
            _first_object=objects,
        )
        layers.append(layer)
        objects += stated["objectCount"]
    return layers
