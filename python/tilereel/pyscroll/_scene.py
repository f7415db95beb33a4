"""Keeps a TileLayerRenderer in step with a game's data, which the game may change at any time."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pygame import Rect, Surface

from .. import _native, _surfaces
from ..diagnostics import _log
from ..maps import TilemapData
from ..parser.tileanim import _NearbySidecars
from ..renderer import TileLayerRenderer
from .data import PyscrollDataAdapter

GROUND = "ground"
"""An empty layer under the others, for sprites that every tile covers."""

Frames: TypeAlias = list[tuple[Surface, float]]


def _pixels_of(image: Surface) -> _native._Pixels:
    """As a blit would show it, with its colour key and its alpha."""
    if not isinstance(image, Surface):
        raise TypeError(f"a tile must be a Surface, not {image!r}; load the map with load_pygame")
    return _surfaces.to_pixels(image)


def layer_entry(name: object, like: int | None = None) -> dict[str, Any]:
    """`like` is the number of a layer in the file, whose opacity, tint and offset it takes."""
    return {"name": str(name), "like": like}


class Scene(ABC):
    """The renderer's layers are GROUND, and then those of `layers`, named by their numbers."""

    renderer: TileLayerRenderer

    def __init__(self, data: PyscrollDataAdapter) -> None:
        self.data = data
        self.layers: list[int] = []
        self.visible: list[int] = []
        self._pictures: list[Any] = []

    @abstractmethod
    def follow(self, view: Rect, time_ms: float) -> None:
        """Makes the renderer right for these pixels of the map."""

    @abstractmethod
    def doubt(self) -> None:
        """Looks for changes that are too costly to look for in every frame."""

    def _frames(self, painted: Surface, listed: Iterable[tuple[Any, float]]) -> Frames:
        image_of = self.data._get_tile_image_by_id
        return [(image_of(each) or painted, duration) for each, duration in listed]

    @staticmethod
    def _copied(pictures: Sequence[Frames]) -> list[Any]:
        images = {id(image): image for frames in pictures for image, _ in frames}
        usual = zip(images, _native.surface_pixels(list(images.values())), strict=True)
        pixels = {key: read or _pixels_of(images[key]) for key, read in usual}
        return [[(pixels[id(image)], round(ms)) for image, ms in frames] for frames in pictures]

    def _assemble(
        self,
        layers: list[dict[str, Any]],
        base: _native.Map | None = None,
        sidecars: Sequence[bytes] = (),
    ) -> list[tuple[int, int]]:
        """Makes a renderer with no cells. Gives the tileset and tile of each of `_pictures`."""
        self._sizes = tuple(self.data.map_size), tuple(self.data.tile_size)
        native, tiles = _native.assemble_map(
            base,
            size=tuple(map(int, self._sizes[0])),
            tile_size=tuple(map(int, self._sizes[1])),
            pictures=self._pictures,
            layers=[layer_entry(GROUND), *layers],
        )
        self.renderer = TileLayerRenderer(
            TilemapData(native, "", (0, 0), None),
            tile_clips=_NearbySidecars(map(os.fsdecode, sidecars)),
        )
        self.renderer.warm_cache()
        for warning in self.renderer.warnings:
            _log(warning)
        self.visible = self.layers
        return tiles

    def _index_of(self, layer: int) -> int:
        """The index in the native scene of one of `layers`."""
        return self.layers.index(layer) + 1

    def _is_resized(self) -> bool:
        return self._sizes != (tuple(self.data.map_size), tuple(self.data.tile_size))

    def _cells_under(self, view: Rect) -> Rect:
        corners = view.topleft, view.topright, view.bottomleft, view.bottomright
        xs, ys = zip(*map(self.renderer.cell_at, corners), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
