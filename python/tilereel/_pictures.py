"""A map's Surfaces: made when first asked for, kept, and in the display's format."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Hashable
from numbers import Real
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from . import _native, _surfaces
from ._attributes import live_attribute
from ._read_only import ReadOnlyList
from .layers import Layer
from .model import MapObject, _GetIndex

if TYPE_CHECKING:
    from pygame import Surface

_MOST_PIXELS = 2**29


def check_scale(scale: object) -> None:
    if not (isinstance(scale, Real) and 0 < float(scale) < math.inf):
        raise ValueError(f"render_scale must be a finite number above 0, but is {scale!r}")


def _checked(item: MapObject) -> MapObject:
    if not hasattr(item, "area"):
        raise TypeError(f"obj must be a MapObject, but is {reprlib.repr(item)}")
    return item


def _check_pixels(count: float) -> None:
    if count > _MOST_PIXELS:
        raise ValueError(f"the picture would be over the limit of {_MOST_PIXELS} pixels")


class Pictures:
    """What it returns is shared, unless it says that it is new."""

    def __init__(
        self, native: _native.Map, index: _GetIndex, tilesets: int, is_tiled: bool
    ) -> None:
        self._native = native
        self._index = index
        self._tilesets = tilesets
        self._is_tiled = is_tiled
        self._format: object = None
        self._kept: dict[Hashable, Surface] = {}
        self._sheets: list[Surface | None] | None = None
        self._drawn_objects: dict[int, tuple[Hashable, int, int]] = {}
        self._looks: dict[Any, Any] = {}
        self.given_sheets: dict[int, Surface] = {}

    def sheets(self) -> list[Surface | None]:
        """Nothing else is cut from these, so the game may draw on them."""
        self._follow_display()
        if self._sheets is None:
            self._sheets = ReadOnlyList(
                self.given_sheets.get(index) or _surfaces.from_pixels(self._native.sheet(index))
                for index in range(self._tilesets)
            )
        return self._sheets

    def tile(self, ttype: int, variant: int) -> Surface | None:
        if type(ttype) is not int or type(variant) is not int:
            ttype, variant = _native.whole(ttype, "ttype"), _native.whole(variant, "variant")
        return self._keep((ttype, variant), lambda: self._native.tile(ttype, variant))

    def layer_image(self, layer: int) -> Surface | None:
        return self._keep(("layer", layer), lambda: self._native.layer_image(layer))

    def placed_object(self, item: MapObject, scale: float) -> tuple[Surface, float, float] | None:
        if self._is_tiled:
            return self._drawn_object(item)
        area = _checked(item).area
        cut = (item.ttype, item.variant, int(area.w), int(area.h))
        surface = self._keep(cut, lambda: self._index().cut(*cut))
        if surface is None:
            return None
        if scale != 1:
            if (cut, scale) not in self._kept:
                _check_pixels(area.w * scale * area.h * scale)
                self._kept[cut, scale] = _surfaces.scaled(surface, (area.w * scale, area.h * scale))
            surface = self._kept[cut, scale]
        return surface, area.x * scale, area.y * scale

    def object_frames(self, item: MapObject, scale: float) -> list[Surface]:
        """They are new. One beyond the sheet is clear."""
        frames = self._index().object_frames(self._number_of(item))
        if not frames:
            return []
        sheet = self._keep(("sheet", item.ttype), lambda: self._native.sheet(item.ttype))
        if sheet is None:
            return []
        _, _, width, height = frames[0]["area"]
        size = (max(1, int(width * scale)), max(1, int(height * scale)))
        _check_pixels(len(frames) * size[0] * size[1])
        return [
            _surfaces.scaled(sheet.subsurface(frame["area"]), size)
            if frame["on_sheet"]
            else _surfaces.for_display(_surfaces.blank(size))
            for frame in frames
        ]

    def placed_image(self, layer: int, scale: float) -> Surface | None:
        """It is new. Each length is rounded to the nearest pixel, as in tilemap-parser."""
        image = self._keep(("unshared layer", layer), lambda: self._native.layer_image(layer))
        if image is None:
            return None

        def scaled_size(width: int, height: int) -> tuple[int, int]:
            _check_pixels(max(1, width * scale) * max(1, height * scale))
            return max(1, round(width * scale)), max(1, round(height * scale))

        if self._is_tiled:
            return _surfaces.scaled(image, scaled_size(*image.get_size()))
        copies = [SimpleNamespace(**each) for each in self._native.image_copies(layer)]
        copies = [copy for copy in copies if copy.w > 0 and copy.h > 0]
        if not copies:
            return None
        left, top = min(copy.x for copy in copies), min(copy.y for copy in copies)
        right, bottom = max(c.x + c.w for c in copies), max(c.y + c.h for c in copies)
        result = _surfaces.for_display(_surfaces.blank(scaled_size(right - left, bottom - top)))
        for copy in copies:
            size = scaled_size(copy.w, copy.h)
            if copy.mode == "repeat":
                piece = _surfaces.tiled(
                    _surfaces.scaled(image, scaled_size(*image.get_size())), size
                )
            else:
                piece = _surfaces.scaled(image, size)
            result.blit(piece, (round((copy.x - left) * scale), round((copy.y - top) * scale)))
        return result

    def _drawn_object(self, item: MapObject) -> tuple[Surface, float, float] | None:
        """Objects that look alike share a Surface, so a forest costs no more than its kinds."""
        number = self._number_of(item)
        if number not in self._drawn_objects:
            drawn = self._index().object_image(number)
            if drawn is None:
                return None
            pixels, x, y = drawn
            look = pixels["size"], pixels["rgba"]
            look = self._looks.setdefault(look, look)  # The objects share one copy of the bytes.
            self._keep(look, lambda: pixels)
            self._drawn_objects[number] = (look, x, y)
        self._follow_display()
        key, x, y = self._drawn_objects[number]
        return self._kept[key], x, y

    def _number_of(self, item: MapObject) -> int:
        index, number = item._place() if isinstance(_checked(item), MapObject) else (None, 0)
        if index is not self._index():
            raise ValueError("that object is not one of this map's own")
        return number

    def _keep(self, key: Hashable, read: Callable[[], _native._Pixels | None]) -> Surface | None:
        self._follow_display()
        surface = self._kept.get(key)
        if surface is None and (surface := _surfaces.from_pixels(read())) is not None:
            self._kept[key] = surface
        return surface

    def _follow_display(self) -> None:
        """Converts what is kept, so that whatever the game drew on it stays."""
        if self._format != (now := _surfaces.display_format()):
            self._format = now
            self._kept = {key: _surfaces.for_display(each) for key, each in self._kept.items()}
            self._sheets = self._sheets and ReadOnlyList(
                _surfaces.for_display(sheet) if sheet and n not in self.given_sheets else sheet
                for n, sheet in enumerate(self._sheets)
            )


class Background(SimpleNamespace):
    def __init__(self, layer: Layer, pictures: Pictures) -> None:
        super().__init__(image_path=layer.image_path, image_rect=layer.image_rect)
        self._layer_index = layer._index
        self._pictures = pictures

    @live_attribute
    def surface(self) -> Surface | None:
        return self._pictures.layer_image(self._layer_index)
