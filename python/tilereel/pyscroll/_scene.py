"""Keeps a native scene in step with a game's data, which the game may change at any time."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pygame import Rect, Surface

from .. import _native, _surfaces
from ..diagnostics import _log, _scene_warnings
from ._sprites import Placed
from .data import PyscrollDataAdapter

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
    """The native scene has an empty layer, for sprites under every tile, and then `layers`."""

    native: _native.Scene

    def __init__(self, data: PyscrollDataAdapter) -> None:
        self.data = data
        self.layers: list[int] = []
        self.visible: list[int] = []
        self._pictures: list[Any] = []

    @abstractmethod
    def follow(self, view: Rect, time_ms: float) -> None:
        """Makes the native scene right for these pixels of the map."""

    @abstractmethod
    def doubt(self) -> None:
        """Looks for changes that are too costly to look for in every frame."""

    def render(
        self,
        target: Surface,
        camera: Sequence[int],
        time_ms: float,
        background: Sequence[int] | None,
        sprites: list[Placed],
        zoom: int = 1,
        only: int | None = None,
    ) -> None:
        """`only` is the index in the native scene of a layer to draw alone."""
        view: _native._View = {
            "current_time_ms": time_ms,
            "camera": camera,
            "zoom": zoom,
            "runs": [(0, sys.maxsize) if only is None else (only, only + 1)],
            "background": background,
            "playback": None,
            "parallax": False,
            "viewport_size": None,
            "sprites": sprites,
            "sprite_class": Placed,
            "have_areas": True,
            "as_sprite": lambda sprite: sprite,
            "pixels_of": _surfaces.readable,
            "layers_of": lambda index: (index, index + 1),
        }
        _surfaces.draw_on(self._renderer, self._renderer.render, target, "rgba", view)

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
        """Makes a native scene with no cells. Gives the tileset and tile of each of `_pictures`."""
        self._sizes = tuple(self.data.map_size), tuple(self.data.tile_size)
        assembled, tiles = _native.assemble_map(
            base,
            size=tuple(map(int, self._sizes[0])),
            tile_size=tuple(map(int, self._sizes[1])),
            pictures=self._pictures,
            layers=[layer_entry("ground"), *layers],
        )
        clips: _native._Clips = {
            "sidecars": [os.fsdecode(path) for path in sidecars],
            "files": None,
            "parsed": {},
            "clip_property": "anim_clip",
            "load_optional_anim": "",
            "searched": True,
        }
        parts = {"layer_opacity": False, "object_layers": False, "image_layers": False}
        self.native = _native.Scene(
            assembled, clips=clips, include_hidden_layers=False, parts=parts
        )
        self._renderer = _native.Renderer(self.native, 1)
        for warning in _scene_warnings(self._renderer.warnings()):
            _log(warning)
        self.visible = self.layers
        return tiles

    def index_of(self, layer: int) -> int:
        """The index in the native scene of one of `layers`."""
        return self.layers.index(layer) + 1

    def _is_resized(self) -> bool:
        return self._sizes != (tuple(self.data.map_size), tuple(self.data.tile_size))

    def _cells_under(self, view: Rect) -> Rect:
        corners = view.topleft, view.topright, view.bottomleft, view.bottomright
        xs, ys = zip(*(self.native.cell_at(corner, None) for corner in corners), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
