"""The scene of a game's own data adapter."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

from pygame import Rect, Surface

from .. import _native
from ._scene import Scene, layer_entry
from .common import rect_difference
from .data import PyscrollDataAdapter

_Cells: TypeAlias = dict[tuple[int, int, int], Surface]

_MOST_IMAGES_KEPT = 2048


class AdapterScene(Scene):
    """Asks for each cell when it comes into view. An image not seen before needs a new scene."""

    def __init__(self, data: PyscrollDataAdapter) -> None:
        super().__init__(data)
        self._window = Rect(0, 0, 0, 0)
        self._shown: _Cells = {}
        self._tiles: dict[Surface, tuple[int, int]] = {}
        self._build({})

    def follow(self, view: Rect, time_ms: float) -> None:
        if self._is_resized():
            self._window = Rect(0, 0, 0, 0)
            self._build({})
        window = self._cells_under(view).clip((0, 0), self.data.map_size)
        strips = rect_difference(window, self._window)
        self._window = window
        if not strips:
            return
        self.data.prepare_tiles(window)
        found: _Cells = {
            (layer, x, y): image for x, y, layer, image in self.data._painted_in(strips) if image
        }
        cells = (product(self.layers, range(s.x, s.right), range(s.y, s.bottom)) for s in strips)
        stale = {cell for strip in cells for cell in strip if cell in self._shown} - found.keys()
        for cell in stale:
            del self._shown[cell]
        changed = {cell: image for cell, image in found.items() if self._shown.get(cell) != image}
        self._shown |= changed
        if any(i not in self._tiles or c[0] not in self.layers for c, i in changed.items()):
            self._build({c: i for c, i in self._shown.items() if window.collidepoint(c[1:])})
            return
        for layer, x, y in stale:
            self.native.set_cell(self.index_of(layer), x, y, None)
        self._paint(changed)

    def doubt(self) -> None:
        self._window = Rect(0, 0, 0, 0)
        if self._read_pictures(self._tiles) != self._pictures:
            self._tiles, self._shown = {}, {}
            self._build({})

    def _read_pictures(self, images: Iterable[Surface]) -> list[object]:
        image_of = self.data._get_tile_image_by_id
        animations = {image_of(each): listed for each, listed in self.data.get_animations() or ()}
        return self._copied(
            [self._frames(image, animations.get(image, ())) or [(image, 0)] for image in images]
        )

    def _build(self, cells: _Cells) -> None:
        """`cells` lie in the window."""
        kept = self._tiles if len(self._tiles) < _MOST_IMAGES_KEPT else {}
        images = list(dict.fromkeys([*kept, *cells.values()]))
        self._pictures = self._read_pictures(images)
        self._shown = cells
        self.layers = sorted({*self.layers, *(layer for layer, _, _ in cells)})
        tiles = self._assemble([layer_entry(layer) for layer in self.layers])
        self._tiles = dict(zip(images, tiles, strict=True))
        self._paint(cells)

    def _paint(self, cells: _Cells) -> None:
        for layer in {layer for layer, _, _ in cells}:
            painted = [
                (x, y, self._tiles[image]) for (own, x, y), image in cells.items() if own == layer
            ]
            _native.paint_cells(self.native, self.index_of(layer), painted)
