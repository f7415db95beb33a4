"""Keeps a TileLayerRenderer in step with a game's data, which the game may change at any time."""

from __future__ import annotations

import logging
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pygame import Rect, Surface

from .. import _native, _surfaces
from ..maps import TilemapData
from ..model import Tile
from ..parser.tileanim import _NearbySidecars
from ..renderer import TileLayerRenderer
from .data import PyscrollDataAdapter

GROUND = "ground"
"""An empty layer under the others, for sprites that every tile covers."""

Frames: TypeAlias = list[tuple[Surface, float]]


def pixels_of(image: Surface) -> _native._Pixels:
    """As a blit would show it, with its colour key and its alpha."""
    if not isinstance(image, Surface):
        raise TypeError(f"a tile must be a Surface, not {image!r}; load the map with load_pygame")
    return _surfaces.to_pixels(image)


def layer_entry(
    name: object, rows: object = (), corner: Sequence[int] = (0, 0), like: int | None = None
) -> dict[str, Any]:
    """`like` is the number of a layer in the file, whose opacity, tint and offset it takes."""
    return {"name": str(name), "rows": rows, "corner": corner, "like": like}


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
    def _copied(pictures: Iterable[Frames]) -> list[Any]:
        return [[(pixels_of(image), round(ms)) for image, ms in frames] for frames in pictures]

    def _assemble(
        self,
        tiles: list[Tile | None],
        layers: list[dict[str, Any]],
        base: _native.Map | None = None,
        sidecars: Sequence[bytes] = (),
    ) -> None:
        """Each of `_pictures` becomes a tileset, after those of `base`."""
        self._sizes = tuple(self.data.map_size), tuple(self.data.tile_size)
        native = _native.assemble_map(
            base,
            size=tuple(map(int, self._sizes[0])),
            tile_size=tuple(map(int, self._sizes[1])),
            pictures=self._pictures,
            tiles=tiles,
            layers=[layer_entry(GROUND), *layers],
        )
        self.renderer = TileLayerRenderer(
            TilemapData(native, "", (0, 0), None),
            tile_clips=_NearbySidecars(map(os.fsdecode, sidecars)),
        )
        self.renderer.warm_cache()
        for warning in self.renderer.warnings:
            logging.getLogger("tilereel").warning("%s", warning)
        self.visible = self.layers

    def _is_resized(self) -> bool:
        return self._sizes != (tuple(self.data.map_size), tuple(self.data.tile_size))

    def _cells_under(self, view: Rect) -> Rect:
        corners = view.topleft, view.topright, view.bottomleft, view.bottomright
        xs, ys = zip(*map(self.renderer.cell_at, corners), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
