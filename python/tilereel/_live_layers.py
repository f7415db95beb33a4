"""A scene's layers as they now are, and finding them."""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import FrozenInstanceError, fields
from typing import Any, TypeAlias

from . import _native
from ._live_objects import LiveObjects
from ._native_mapping import NativeMapping
from ._read_only import ReadOnlyList
from ._types import Tree
from .layers import Group, Layer, _check_key, _each_key, _is_key, _unknown_layer
from .model import MapObject, Tile, _tile

Run: TypeAlias = tuple[int, int]
"""The index of a layer, and the one after the last layer that goes with it."""

_ALL_LAYERS = ((0, sys.maxsize),)
_FACTS = [each.name for each in fields(Layer)]


class _LiveTiles(NativeMapping[tuple[int, int], Tile]):
    def __init__(self, layer: LiveLayer) -> None:
        self._layer = layer

    def _snapshot(self) -> dict[tuple[int, int], Tile]:
        return self._layer._scene.tiles(self._layer._index, _tile)

    def _find(self, key: Any) -> Tile | None:
        cell = self._layer._scene.tile_at(self._layer._index, key, None)
        return None if cell is None else _tile(cell)


class _ObjectsOfLayer(NativeMapping[int, MapObject]):
    def __init__(self, layer: LiveLayer) -> None:
        self._layer = layer

    def _snapshot(self) -> dict[int, MapObject]:
        return {item.id: item for item in self._layer._live.find(layer=self._layer._index)}

    def _find(self, key: Any) -> MapObject | None:
        return None if isinstance(key, str) else self._layer._live.get(key, self._layer._index)


class LiveLayer(Layer):
    """A layer or a group of a scene. It is read-only, and shows every edit."""

    _scene: _native.Scene
    _live: LiveObjects

    def __init__(
        self, loaded: Layer, parent: Layer | None, scene: _native.Scene, objects: LiveObjects
    ) -> None:
        facts = {name: vars(loaded)[name] for name in _FACTS}
        vars(self).update(facts, _parent=parent, _scene=scene, _live=objects)

    @property
    def objects(self) -> Mapping[int, MapObject]:
        return _ObjectsOfLayer(self)

    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        return _LiveTiles(self)

    def _settings(self) -> Tree:
        return self._scene.layer_state(self._index)

    def _show(self, visible: bool) -> None:
        raise FrozenInstanceError(
            f"a scene's layer is read-only; call set_layer({self.name!r}, visible={visible!r})"
        )


class LiveLayers:
    """Finds a scene's layers by the keys that a game uses.

    A name means the first drawn layer that has it, or else the first other layer, or else the
    first group.
    """

    def __init__(self, scene: _native.Scene, loaded: Iterable[Layer], objects: LiveObjects) -> None:
        self._scene = scene
        self.by_index: dict[int, LiveLayer] = {}
        self.within: dict[int, list[int]] = {}
        """For each index, itself and those of all that it holds."""
        for layer in sorted(loaded, key=lambda each: each._index):
            parent = layer._parent and self.by_index[layer._parent._index]
            self.by_index[layer._index] = LiveLayer(layer, parent, scene, objects)
            for outer in *layer._ancestors(), layer:
                self.within.setdefault(outer._index, []).append(layer._index)
        every = self.by_index.values()
        self.listed: list[Layer] = ReadOnlyList(layer for layer in every if layer.id >= 0)
        self.drawn = frozenset(scene.drawn_layers())
        self._spans: dict[object, Run] = {}
        self._by_key: dict[object, LiveLayer] = {}
        self._drawn_by_key: dict[object, list[int]] = {}
        for layer in sorted(every, key=lambda each: (each._index not in self.drawn, each.id < 0)):
            drawn = [index for index in self.within[layer._index] if index in self.drawn]
            for key in (layer, layer.name) if layer.id < 0 else (layer, layer.name, layer.id):
                self._by_key.setdefault(key, layer)
                self._drawn_by_key[key] = sorted({*self._drawn_by_key.get(key, ()), *drawn})

    def get(self, key: object) -> LiveLayer | None:
        try:
            return self._by_key[key]
        except (KeyError, TypeError):
            _check_key(key)
        every = self.by_index.values()
        if isinstance(key, Group):
            return next((x for x in every if (x.id, x.name) == (-1, key.name)), None)
        if isinstance(key, Layer):  # It may come from another load of the same file.
            return next((x for x in every if (x.id, x.name) == (key.id, key.name)), None)
        return None

    def find(self, key: object) -> LiveLayer:
        layer = self.get(key)
        if layer is None:
            raise _unknown_layer(key, self.by_index.values())
        return layer

    def with_cells(self, key: object) -> int:
        """The index of a layer, or of the first that a group draws."""
        layer = self.find(key)
        return layer._index if layer.id >= 0 else self.all_drawn(layer)[0]

    def all_named(self, key: object) -> list[LiveLayer]:
        layer = self.find(key)
        every = self.by_index.values()
        return [each for each in every if each.name == key] if isinstance(key, str) else [layer]

    def all_drawn(self, key: object) -> list[int]:
        """The drawn layers that have this name, or that lie in a group or sort group of it."""
        if sorted_together := self._sort_group(key):
            return sorted_together
        layer = self.find(key)
        indexes = self._drawn_by_key[key if isinstance(key, str | int) else layer]
        if not indexes:
            why = "holds no layer that is drawn" if layer.id < 0 else "is not drawn"
            if layer.layer_type in ("object", "image"):
                why += f", since {layer.layer_type}_layers is off"
            raise KeyError(f"the layer {layer.name!r} {why}")
        return indexes

    def runs(self, layers: Any) -> tuple[Run, ...]:
        """What the option `layers` chooses, in as few runs as hold no other drawn layer."""
        if layers is None:
            return _ALL_LAYERS
        if isinstance(layers, tuple) and not isinstance(layers, Group):
            return (self._from_first_to_last(layers),)
        if _is_key(layers):
            indexes = self.all_drawn(layers)
            return ((indexes[0], indexes[-1] + 1),)
        runs: list[Run] = []
        for index in sorted({index for key in layers for index in self.all_drawn(key)}):
            joins = runs and self.drawn.isdisjoint(range(runs[-1][1], index))
            runs.append((runs.pop()[0] if joins else index, index + 1))
        return tuple(runs) or ((0, 0),)

    def sorted_with(self, layers: object) -> Run:
        """What a sprite's `layer` means: all from the lowest that it names to the highest."""
        key = tuple(layers) if type(layers) is list else layers
        try:
            return self._spans[key]
        except (KeyError, TypeError):
            pass
        span = self._span_of(key)
        if isinstance(key, str | int | Layer | tuple):  # An iterator would be a new key each time.
            with suppress(TypeError):  # A Group cannot be hashed.
                self._spans[key] = span
        return span

    def _span_of(self, layers: object) -> Run:
        if isinstance(layers, tuple) and None in layers:
            return self._from_first_to_last(layers)
        indexes = [index for key in _each_key(layers) for index in self._drawn_as(key)]
        if not indexes:
            raise ValueError("a sprite's layer is an empty list; None puts it above every layer")
        return min(indexes), max(indexes) + 1

    def _drawn_as(self, key: object) -> list[int]:
        """Like `all_drawn`, but of several layers with one name only the first counts."""
        return self._sort_group(key) or self.all_drawn(self.find(key))

    def _sort_group(self, key: object) -> list[int]:
        """The layers that a name means if only their property `sort_group` has it."""
        if not isinstance(key, str) or key in self._by_key:
            return []
        return [index for index in range(*self._scene.find_layer(key)) if index in self.drawn]

    def _from_first_to_last(self, ends: tuple[object, ...]) -> Run:
        if len(ends) != 2:
            raise ValueError(
                f"a tuple of layers is a first and a last, but this is {reprlib.repr(ends)}; "
                "give a list to choose single layers"
            )
        first, last = ends
        return (
            0 if first is None else self.all_drawn(first)[0],
            sys.maxsize if last is None else self.all_drawn(last)[-1] + 1,
        )
