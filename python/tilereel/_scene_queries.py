"""What a game asks of a scene."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import NamedTuple, overload

from . import _native, _surfaces
from ._live_layers import LiveLayers
from ._live_objects import LiveObjects
from ._read_only import ReadOnlyList, read_only
from ._types import Box, PointLike, RectLike
from .layers import Layer, LayerChoice, LayerKey
from .links import Links, _links
from .maps import TilemapData
from .model import MapObject, Tile, _tile
from .playback import EndedClip, Playback, _native_playback
from .shapes import _shape_of
from .sprites import PlacedCollider


class CellInfo(NamedTuple):
    """What a cell shows, and by which rule."""

    painted: Tile
    rule: str
    clip: str
    frame: int
    frame_count: int
    ttype: int
    variant: int


def _parts(layer_opacity: bool, object_layers: bool, image_layers: bool) -> dict[str, bool]:
    """The parts of a clip map that count, as the native module takes them."""
    return {
        "layer_opacity": layer_opacity,
        "object_layers": object_layers,
        "image_layers": image_layers,
    }


class SceneCore:
    """What a Scene shares with its renderers."""

    def __init__(self, native: _native.Scene, data: TilemapData) -> None:
        self.native = native
        self.data = data
        self.objects = LiveObjects(native, data._layers_and_groups)
        self.layers = LiveLayers(native, data._layers_and_groups, self.objects)
        self.reloads = 0
        """How often the clips or the sheets were replaced."""


class SceneQueries:
    """The questions that a Scene and a TileLayerRenderer both answer. They see every edit.

    A layer is named by its id, its name, its group's name or itself, and an unknown one is a
    KeyError. A cell is given as `x, y`, or as one pair.
    """

    _core: SceneCore

    @property
    def size(self) -> tuple[int, int]:
        """The size of the whole picture, in pixels."""
        return self._core.native.size()

    @property
    def layers(self) -> Sequence[Layer]:
        """Bottom first, without groups. They are read-only, and show every later edit."""
        return self._core.layers.listed

    def get_layer(self, layer: LayerKey) -> Layer | None:
        """A layer or a group, as `layers` gives them. None if the map has no such layer."""
        return self._core.layers.get(layer)

    @property
    def objects(self) -> Sequence[MapObject]:
        """Those of all layers as they now are, in file order, hidden ones included."""
        return ReadOnlyList(self._core.objects.find())

    def get_object(self, id_or_name: int | str) -> MapObject | None:
        """The first, as it now is. In a clip map, each layer numbers its own objects."""
        return self._core.objects.get(id_or_name)

    def find_objects(
        self, *, name: str | None = None, class_name: str | None = None
    ) -> list[MapObject]:
        """The objects that match all that is given, in file order."""
        return self._core.objects.find(name, class_name)

    @property
    def links(self) -> Links:
        """The doors and arrival points of a generated map."""
        return _links(*self._core.native.links())

    @property
    def terrains(self) -> Sequence[str]:
        """The names that `set_terrain` takes."""
        return self._core.data.terrains

    @overload
    def cell_rect(self, x: float, y: float) -> Box: ...
    @overload
    def cell_rect(self, x: PointLike, /) -> Box: ...
    def cell_rect(self, x: float | PointLike, y: float | None = None) -> Box:
        """The rectangle around a cell, in pixels of the whole picture."""
        return self._core.native.cell_rect(x, y)

    def cell_at(self, point: PointLike, layer: LayerKey | None = None) -> tuple[int, int]:
        """The cell under a point of the whole picture. With a layer, its offset counts."""
        core = self._core
        return core.native.cell_at(point, None if layer is None else core.layers.with_cells(layer))

    @overload
    def get_tile_at(self, layer: LayerKey, x: float, y: float) -> Tile | None: ...
    @overload
    def get_tile_at(self, layer: LayerKey, x: PointLike, /) -> Tile | None: ...
    def get_tile_at(
        self, layer: LayerKey, x: float | PointLike, y: float | None = None
    ) -> Tile | None:
        """What is painted on a cell now, or None where nothing is."""
        cell = self._core.native.tile_at(self._core.layers.with_cells(layer), x, y)
        return None if cell is None else _tile(cell)

    @overload
    def get_terrain(self, layer: LayerKey, x: float, y: float) -> str | None: ...
    @overload
    def get_terrain(self, layer: LayerKey, x: PointLike, /) -> str | None: ...
    def get_terrain(
        self, layer: LayerKey, x: float | PointLike, y: float | None = None
    ) -> str | None:
        """The terrain that was painted on a cell, or else the one that its tile shows."""
        return self._core.native.get_terrain(self._core.layers.with_cells(layer), x, y)

    def get_cells(self, layer: LayerKey, rect: RectLike) -> array[int]:
        """The gids of a block of cells, row by row, with Tiled's flip bits. 0 is no tile."""
        return array("I", self._core.native.get_cells(self._core.layers.with_cells(layer), rect))

    def gid_of(self, tile: Tile | None) -> int:
        """The number that `get_cells` and `set_cells` use for a tile."""
        return self._core.native.gid_of(tile)

    def tile_of(self, gid: int) -> Tile | None:
        """The tile that a number from `get_cells` stands for, or None for 0."""
        cell = self._core.native.tile_of(gid)
        return None if cell is None else _tile(cell)

    @overload
    def inspect(
        self,
        layer: LayerKey,
        x: float,
        y: float,
        time_ms: float = 0,
        *,
        playback: Playback | None = None,
    ) -> CellInfo | None: ...
    @overload
    def inspect(
        self,
        layer: LayerKey,
        x: PointLike,
        /,
        *,
        time_ms: float = 0,
        playback: Playback | None = None,
    ) -> CellInfo | None: ...
    def inspect(
        self,
        layer: LayerKey,
        x: float | PointLike,
        y: float | None = None,
        time_ms: float = 0,
        *,
        playback: Playback | None = None,
    ) -> CellInfo | None:
        """What a cell shows at a time, or None where nothing is painted."""
        control = None if playback is None else self._control(playback)
        row = self._core.native.inspect(self._core.layers.with_cells(layer), x, y, time_ms, control)
        return None if row is None else CellInfo(**{**row, "painted": _tile(row["painted"])})

    def colliders(
        self,
        rect: RectLike,
        *,
        current_time_ms: float | None = None,
        layers: LayerChoice = None,
        playback: Playback | None = None,
    ) -> list[PlacedCollider]:
        """The colliders that touch a rectangle of the whole picture, placed as their tiles are."""
        rows = self._core.native.colliders(
            rect,
            _surfaces.clock_ms() if current_time_ms is None else current_time_ms,
            self._core.layers.runs(layers),
            None if playback is None else _native_playback(playback),
        )
        by_index = self._core.layers.by_index
        return [
            PlacedCollider(_shape_of(shape), name, kind, read_only(own), by_index[layer], *rest)
            for shape, name, kind, own, layer, *rest in rows
        ]

    def ended_clips(self, playback: Playback, from_ms: float, to_ms: float) -> list[EndedClip]:
        """The triggered clips that ended after `from_ms` and no later than `to_ms`, in order."""
        rows = self._core.native.ended_clips(self._control(playback), from_ms, to_ms)
        return [EndedClip(**row) for row in rows]

    def _control(self, playback: Playback) -> _native.Playback:
        return _native_playback(playback)
