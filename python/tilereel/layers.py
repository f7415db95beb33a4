"""The layers of a loaded map, and the ways to name one."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias
from weakref import WeakSet

from . import _native
from ._attributes import lazy_attribute
from ._native_mapping import NativeMapping
from ._read_only import ReadOnlyDict, ReadOnlyList, ReadOnlyNamespace, read_only, refuse_field
from ._types import Box, Pair, Rgba, Tree
from .model import MapObject, Tile, _box, _GetIndex, _object, _tile, _xy


class Group(NamedTuple):
    """A group around a layer, with its own settings."""

    name: str
    class_name: str
    visible: bool
    properties: Mapping[str, Any]
    opacity: float = 1
    tint: Rgba = (255, 255, 255, 255)


class _LoadedTiles(NativeMapping[tuple[int, int], Tile]):
    """They never change, so each Tile is kept once it has been made."""

    def __init__(self, native: _native.Map, layer: int) -> None:
        self._native, self._layer = native, layer
        self._kept: dict[tuple[int, int], Tile] = {}
        self._keeps_all = False

    def __len__(self) -> int:
        return self._native.cell_count(self._layer)

    def _snapshot(self) -> dict[tuple[int, int], Tile]:
        if not self._keeps_all:
            self._kept, self._keeps_all = self._native.cells(self._layer, _tile), True
        return self._kept

    def _find(self, key: Any) -> Tile | None:
        tile = self._kept.get(key)
        if tile is None and not self._keeps_all:
            x, y = key
            if (cell := self._native.cell_at(self._layer, x, y)) and cell["pos"] == key:
                tile = self._kept[key] = _tile(cell)
        return tile


@dataclass(frozen=True, eq=False)
class _LayerFacts:
    """What no edit changes."""

    id: int
    """Its number in file order, without counting groups. A group has -1."""
    name: str
    layer_type: str
    z_index: int
    y_sort_origin: int
    locked: bool
    collision_enabled: bool
    properties: Mapping[str, Any]
    image_path: str | None
    image_rect: Box | None
    image_placements: Sequence[SimpleNamespace]
    class_name: str
    parallax: Pair
    """Its own times its groups'."""
    _map: _native.Map = field(repr=False)
    _index: int = field(repr=False)
    """The index by which the native module knows it: in drawing order, counting groups."""
    _parent: Layer | None = field(repr=False)
    _loaded: Tree = field(repr=False)
    """The settings with which it was loaded, and any new `visible`."""
    _get_index: _GetIndex = field(repr=False)
    _first_object: int = field(repr=False)
    """The number of its first object among all those of the map."""
    _drawn_by: WeakSet[_native.Scene] = field(default_factory=WeakSet, repr=False)


class Layer(_LayerFacts):
    """A layer as it was loaded or, if it comes from a scene, as it now is there.

    The two are equal, since they are one layer of one map.
    """

    if not TYPE_CHECKING:  # It would make type checkers accept any name.

        def __setattr__(self, name: str, value: object) -> None:
            if name != "visible":
                refuse_field(self, name)
            object.__setattr__(self, name, value)

        __delattr__ = refuse_field

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layer):
            return NotImplemented
        return self._map is other._map and self._index == other._index

    def __hash__(self) -> int:
        return hash((self._index, self.name))

    @property
    def visible(self) -> bool:
        """Its own flag. Set it on a loaded map's layer to change all the map's renderers."""
        return bool(self._settings()["visible"])

    @visible.setter
    def visible(self, value: bool) -> None:
        self._show(value)

    @property
    def opacity(self) -> float:
        """Its own, from 0 to 1."""
        return float(self._settings()["opacity"])

    @property
    def tint(self) -> Rgba:
        """Its own. It is white if it has none."""
        tint: Rgba = self._settings()["tint"]
        return tint

    @property
    def offset(self) -> Pair:
        """Its own plus its groups', in pixels."""
        offset: Pair = self._settings()["offset"]
        return offset

    @property
    def own_offset(self) -> Pair:
        """Without its groups'. This is the one that `set_layer` sets."""
        offset: Pair = self._settings()["own_offset"]
        return offset

    @property
    def y_sort(self) -> bool:
        return bool(self._settings()["y_sort"])

    @property
    def collides(self) -> bool:
        """Whether each of its cells or objects is a collider."""
        return bool(self._settings()["collides"])

    @property
    def groups(self) -> tuple[Group, ...]:
        """Those around it, outermost first."""
        return tuple(
            Group(g.name, g.class_name, g.visible, g.properties, g.opacity, g.tint)
            for g in self._ancestors()
        )

    @property
    def objects(self) -> Mapping[int, MapObject]:
        """By their ids."""
        return self._objects_by_id

    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        """By column and row."""
        return self._tiles

    @lazy_attribute
    def _tiles(self) -> Mapping[tuple[int, int], Tile]:
        return _LoadedTiles(self._map, self._index)

    @lazy_attribute
    def _objects_by_id(self) -> Mapping[int, MapObject]:
        return ReadOnlyDict({item.id: item for item in self._objects})

    @lazy_attribute
    def _objects(self) -> list[MapObject]:
        """All that were loaded; in old Tiled files, objects have no ids."""
        objects = [_object(tree, self.id) for tree in self._map.stated_objects(self._index)]
        for number, item in enumerate(objects, self._first_object):
            vars(item)["_source"] = (self._get_index, number)
        return objects

    def _settings(self) -> Tree:
        return self._loaded

    def _show(self, visible: bool) -> None:
        for scene in list(self._drawn_by):
            scene.set_layer(self._index, visible, None, ..., None, None, None)
        self._loaded["visible"] = visible

    def _ancestors(self) -> list[Layer]:
        return [] if self._parent is None else [*self._parent._ancestors(), self._parent]


LayerKey: TypeAlias = int | str | Layer | Group
"""A layer's id, the name of a layer or a group, or the thing itself."""
LayerChoice: TypeAlias = (
    LayerKey | tuple[LayerKey | None, LayerKey | None] | Iterable[LayerKey] | None
)


def _is_key(value: object) -> bool:
    """Whether it names one layer, as opposed to listing several."""
    return isinstance(value, str | Group) or not isinstance(value, Iterable)


def _each_key(layers: Any) -> list[Any]:
    return [layers] if _is_key(layers) else list(layers)


def _name_of(layer: Any) -> Any:
    return layer.name if isinstance(layer, Layer | Group) else layer


def _check_key(key: object) -> None:
    if not isinstance(key, str | Layer | Group | SupportsIndex) or not _is_key(key):
        shown = reprlib.repr(key)
        raise TypeError(f"a layer must be given by its name, its id or its Layer, but is {shown}")


def _unknown_layer(key: object, layers: Iterable[Layer]) -> KeyError:
    _check_key(key)
    if isinstance(key, Layer | Group):
        return KeyError(f"the layer {key.name!r} is not one of this map's")
    if not isinstance(key, str):
        return KeyError(f"no layer has the id {key}")
    names = [layer.name for layer in layers]
    if key in names:
        return KeyError(f"{key!r} is a group; name one of its layers")
    import difflib

    close = difflib.get_close_matches(key, names, 1)
    hint = f"did you mean {close[0]!r}?" if close else f"the map has {reprlib.repr(names)}"
    return KeyError(f"no layer is named {key!r}; {hint}")


def _layers(
    trees: list[Tree], native: _native.Map, get_index: _GetIndex, is_tiled: bool
) -> list[Layer]:
    """In file order, with groups. The ids skip those, as tilemap-parser's do."""
    by_index: dict[int | None, Layer] = {}
    count = objects = 0
    for tree in trees if is_tiled else sorted(trees, key=lambda each: each["stated"]["id"]):
        stated, properties = tree["stated"], read_only(tree["properties"])
        keys, is_group = stated["keys"], tree["kind"] == "group"
        by_index[tree["index"]] = Layer(
            id=-1 if is_group else count,
            name=tree["name"],
            layer_type=stated["kind"],
            z_index=count if is_tiled else stated["zIndex"],
            y_sort_origin=keys.get("y_sort_origin", 0),
            locked=bool(keys.get("locked")),
            collision_enabled=bool(
                keys.get("collision_enabled", properties.get("collision_enabled", True))
            ),
            properties=properties,
            image_path=stated["sheet"] and stated["sheet"]["path"],
            image_rect=_box(stated["imageRect"]),
            image_placements=ReadOnlyList(
                ReadOnlyNamespace(**each) for each in stated["imagePlacements"]
            ),
            class_name=tree["className"],
            parallax=_xy(tree["parallax"]),
            _map=native,
            _index=tree["index"],
            _parent=by_index.get(tree["parent"]),
            _loaded={
                "visible": stated["visible"],
                "opacity": tree["opacity"],
                "tint": tuple(tree["tint"]),
                "offset": _xy(tree["offset"]),
                "own_offset": _xy(stated["offset"]),
                "y_sort": stated["ySort"] or properties.get("y_sort") is True,
                "collides": tree["collides"],
            },
            _get_index=get_index,
            _first_object=objects,
        )
        count += not is_group
        objects += stated["objectCount"]
    return list(by_index.values())
