"""A map in play: what can be asked of it and changed in it, with or without drawing it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from . import _native, _surfaces
from .diagnostics import Diagnostic, _diagnostics
from .maps import TilemapData
from .model import Layer, MapObject, Tile
from .parser.tileanim import _clip_options, _Clips
from .playback import EndedClip, Playback
from .sprites import PlacedCollider

_LayerKey: TypeAlias = int | str | Layer
_Layers: TypeAlias = _LayerKey | tuple[_LayerKey | None, _LayerKey | None] | None
_Box: TypeAlias = tuple[int, int, int, int]


class CellInfo(NamedTuple):
    """What a cell shows, and by which rule."""

    painted: Tile
    rule: str
    clip: str
    frame: int
    frame_count: int
    ttype: int
    variant: int


class _LayerIndexes:
    """Finds the indexes by which the native module knows the layers that are drawn."""

    def __init__(self, native: _native.Scene, data: TilemapData) -> None:
        drawn = set(native.drawn_layers())
        self.layers = {layer._index: layer for layer in data._layers if layer._index in drawn}
        self.by_key: dict[object, list[int]] = {}
        for index, layer in sorted(self.layers.items()):
            for key in (layer.id, layer.name, *(group.name for group in layer.groups)):
                self.by_key.setdefault(key, []).append(index)

    def find(self, layer: _LayerKey) -> list[int]:
        indexes = self.by_key.get(layer.id if isinstance(layer, Layer) else layer)
        if indexes is None:
            raise KeyError(f"no layer that is drawn is {layer!r}")
        return indexes

    def range_of(self, layers: _Layers) -> tuple[int, int]:
        first, last = layers if isinstance(layers, tuple) else (layers, layers)
        return (
            0 if first is None else self.find(first)[0],
            sys.maxsize if last is None else self.find(last)[-1] + 1,
        )


class _SceneCalls:
    """The calls that a Scene and a TileLayerRenderer both offer.

    A layer is named by its id, its name, its group's name or itself.
    """

    _scene: _native.Scene
    _indexes: _LayerIndexes

    def cell_rect(self, x: int, y: int) -> _Box:
        """The rectangle around a cell, in pixels of the whole picture."""
        return self._scene.cell_rect(x, y)

    def cell_at(self, point: Sequence[float], layer: _LayerKey | None = None) -> tuple[int, int]:
        """The cell under a point of the whole picture. With a layer, its offset counts."""
        x, y = point
        return self._scene.cell_at(x, y, None if layer is None else self._indexes.find(layer)[0])

    def inspect(
        self,
        layer: _LayerKey,
        x: int,
        y: int,
        time_ms: float = 0,
        *,
        playback: Playback | None = None,
    ) -> CellInfo | None:
        """What a cell shows at a time, or None where nothing is painted."""
        control = None if playback is None else self._control(playback)
        row = self._scene.inspect(self._indexes.find(layer)[0], x, y, time_ms, control)
        return None if row is None else CellInfo(**{**row, "painted": Tile(**row["painted"])})

    def colliders(
        self,
        rect: Sequence[float],
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        playback: Playback | None = None,
    ) -> list[PlacedCollider]:
        """The colliders that touch a rectangle of the whole picture, placed as their tiles are."""
        rows = self._scene.colliders(
            tuple(rect),
            _surfaces.clock_ms() if current_time_ms is None else current_time_ms,
            self._indexes.range_of(layers),
            None if playback is None else playback._native,
        )
        return [
            PlacedCollider(**{**row, "layer": self._indexes.layers[row["layer"]]}) for row in rows
        ]

    def ended_clips(self, playback: Playback, from_ms: float, to_ms: float) -> list[EndedClip]:
        """The triggered clips that ended after `from_ms` and no later than `to_ms`, in order."""
        rows = self._scene.ended_clips(self._control(playback), from_ms, to_ms)
        return [EndedClip(**row) for row in rows]

    def set_cell(self, layer: _LayerKey, x: int, y: int, tile: Tile | None) -> None:
        """Paints or clears a cell of the scene. The loaded map is not changed."""
        self._scene.set_cell(self._indexes.find(layer)[0], x, y, tile)

    def set_layer_visible(self, layer: _LayerKey, visible: bool) -> None:
        for index in self._indexes.find(layer):
            self._scene.set_layer_visible(index, visible)

    def _control(self, playback: Playback) -> _native.Playback:
        return playback._native


class Scene(_SceneCalls):
    """A map whose cells are bound to their animations. It needs neither pygame nor the map's art.

    `tile_clips` is a sidecar's path, several paths, or a mapping of names to clips.
    """

    def __init__(
        self,
        data: TilemapData,
        *,
        tile_clips: _Clips = None,
        clip_property: str | None = "anim_clip",
        load_optional_anim: str | None = None,
        include_hidden_layers: bool = False,
        layer_opacity: bool = True,
        object_layers: bool = True,
        image_layers: bool = True,
    ) -> None:
        if not isinstance(data, TilemapData):
            raise TypeError("data must come from tilereel.load_map")
        self._scene = _native.Scene(
            data._native,
            clips=_clip_options(tile_clips, clip_property, load_optional_anim, data._files),
            include_hidden_layers=include_hidden_layers,
            layer_opacity=layer_opacity,
            object_layers=object_layers,
            image_layers=image_layers,
        )
        self._indexes = _LayerIndexes(self._scene, data)
        self._includes_hidden_layers = include_hidden_layers
        self._reloads = 0
        data._follow_visibility(self._scene, self._indexes.by_key, include_hidden_layers)
        self.data = data
        """The map as it was loaded, without the scene's edits."""
        self.clip_property = clip_property
        self.load_optional_anim = load_optional_anim
        self.size = self._scene.size()
        """The size of the whole picture, in pixels."""

    def copy(self) -> Scene:
        """An independent copy, for a restart or a second room."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _scene=self._scene.copy())
        return twin

    __copy__ = copy

    @property
    def warnings(self) -> list[Diagnostic]:
        """Faults in the sidecars, and in how cells use their clips."""
        return _diagnostics(self._scene.warnings(), "tile_clips: ")

    def check(self, playback: Playback) -> list[Diagnostic]:
        """A warning for each layer and clip that `playback` names and the scene cannot play."""
        return _diagnostics(self._scene.check(playback._native))

    def get_tile_at(self, layer: _LayerKey, x: int, y: int) -> Tile | None:
        """What is painted on a cell now. None where nothing is, and for an unknown layer."""
        found = self.get_layer(layer)
        if found is None or found.id not in self._indexes.by_key or (x, y) != (int(x), int(y)):
            return None
        info = self.inspect(found, int(x), int(y))
        return None if info is None else info.painted

    def get_layer(self, layer: _LayerKey) -> Layer | None:
        return self.data.get_layer(layer)

    @property
    def objects(self) -> list[MapObject]:
        """The objects of all layers, in file order, hidden ones included."""
        return self.data.objects

    def get_object(self, id_or_name: int | str) -> MapObject | None:
        return self.data.get_object(id_or_name)

    def find_objects(
        self, *, name: str | None = None, class_name: str | None = None
    ) -> list[MapObject]:
        """The objects that match all that is given, in file order."""
        return self.data.find_objects(name=name, class_name=class_name)

    def reload_clips(self, tile_clips: _Clips) -> None:
        """Replaces the clips, and the warnings about them."""
        self._scene.reload_clips(
            _clip_options(tile_clips, self.clip_property, self.load_optional_anim, self.data._files)
        )
        self._reloads += 1
