"""Loading a TiledMap whose images are pygame Surfaces."""

from __future__ import annotations

import io
import math
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import pygame
from pygame import Rect, Surface

from .. import _native
from ..diagnostics import TilereelError
from ._elements import TileFlags
from ._map import TiledMap
from ._origin import Cutter, Region, is_aseprite

if TYPE_CHECKING:
    from .._files import DiskPath

__all__ = ["build_rects", "load_pygame", "pygame_image_loader", "simplify"]

_LARGE_SHEET_PIXELS = 1 << 16
_HAS_THREADS = sys.platform != "emscripten"  # There, an attempt at one would never end.


def load_pygame(filename: DiskPath, *args: Any, **kwargs: Any) -> TiledMap:
    """Takes what TiledMap takes. The images are in the display's format, if there is a display."""
    kwargs |= {"image_loader": pygame_image_loader, "_opens_early": True}
    return TiledMap(filename, *args, **kwargs)


def handle_transformation(tile: Surface, flags: TileFlags) -> Surface:
    horizontal, vertical, diagonal = map(bool, flags)
    if diagonal:  # A quarter turn and a mirror swap x and y.
        tile, vertical = pygame.transform.rotate(tile, 90), not vertical
    return pygame.transform.flip(tile, horizontal, vertical) if horizontal or vertical else tile


def smart_convert(original: Surface, colorkey: Any, pixelalpha: bool) -> Surface:
    """A copy in the format that is quickest to blit."""
    if pygame.display.get_surface() is None:
        converted = original.copy()
    elif colorkey or not pixelalpha or _is_opaque(original):
        converted = original.convert()
    else:
        converted = original.convert_alpha()
    if colorkey:
        converted.set_colorkey(colorkey, pygame.RLEACCEL)
    return converted


def _is_opaque(surface: Surface) -> bool:
    width, height = surface.get_size()
    whole = [(0, 0, width, height)]
    if surface.get_alpha() == 255 and (found := _native.opaque_parts(surface, whole)):
        return found[0]
    return pygame.mask.from_surface(surface, 254).count() == width * height


def _is_rgba_png(filename: str) -> bool:
    try:
        with open(filename, "rb", buffering=0) as file:
            header = file.read(26)
    except (OSError, TypeError):  # pygame also takes a file that is open.
        return False
    return header.startswith(b"\x89PNG") and header[24:] == b"\x08\x06"


def _open_sheet(filename: str, on_a_thread: bool) -> Callable[[], Surface]:
    """Of an RGBA PNG, our decoder makes the same Surface as pygame's, and sooner."""
    if str(filename).startswith("data:"):
        from binascii import a2b_base64

        return lambda: pygame.image.load(io.BytesIO(a2b_base64(filename.partition(",")[2])))
    if not is_aseprite(filename) and not _is_rgba_png(filename):
        return lambda: pygame.image.load(filename)
    decoding = _native.Decoding(filename, on_a_thread=on_a_thread)

    def result() -> Surface:
        try:
            size = decoding.size()
        except TilereelError:
            if is_aseprite(filename):
                raise
            return pygame.image.load(filename)  # Games catch pygame's own error.
        return pygame.image.frombuffer(memoryview(decoding), size, "RGBA")

    return result


def pygame_image_loader(filename: str, colorkey: Any, **kwargs: Any) -> Callable[..., Surface]:
    """Returns a function that cuts a rectangle from the file, and flips it.

    The large sheet of a `tileset` may be decoded on a thread, for which the first cut waits.
    """
    pixels = (getattr(kwargs.get("tileset"), side, 0) for side in ("width", "height"))
    is_large = math.prod(pixels) >= _LARGE_SHEET_PIXELS and os.path.isfile(filename)
    sheet = cache(_open_sheet(filename, on_a_thread=is_large and _HAS_THREADS))
    if not is_large:
        sheet()
    if colorkey and isinstance(colorkey, str):
        colorkey = pygame.Color("#" + colorkey.lstrip("#"))
    return _Cutter(sheet, colorkey, kwargs.get("pixelalpha", True))


class _Cutter(Cutter):
    def __init__(self, sheet: Callable[[], Surface], colorkey: Any, pixelalpha: bool) -> None:
        self._sheet, self._colorkey, self._pixelalpha = sheet, colorkey, pixelalpha

    def __call__(self, rect: Any = None, flags: TileFlags | None = None) -> Surface:
        tile = self._sheet().subsurface(rect) if rect else self._sheet()
        if flags and any(flags):
            tile = handle_transformation(tile, flags)
        return smart_convert(tile, self._colorkey, self._pixelalpha)

    def cut_all(self, rects: list[Region]) -> list[Surface] | None:
        if self._colorkey or not self._pixelalpha or pygame.display.get_surface() is None:
            return None
        sheet = self._sheet()
        plain = sheet if sheet.get_bitsize() == 32 else sheet.convert_alpha()
        if (opaque := _native.opaque_parts(plain, rects)) is None:
            return None
        if not sheet.get_colorkey():  # Otherwise an opaque tile inherits the key.
            sheet = plain
        parts = zip(map(sheet.subsurface, rects), opaque, strict=True)
        return [part.convert() if is_opaque else part.convert_alpha() for part, is_opaque in parts]


def build_rects(
    tmxmap: TiledMap, layer: int | str, tileset: int | str | None, real_gid: int | None
) -> list[Rect]:
    """Rectangles that cover a layer's tiles, or only those with one gid of the file."""
    found = tmxmap.get_layer_by_name(layer) if isinstance(layer, str) else tmxmap.layers[layer]
    if isinstance(tileset, str) and all(each.name != tileset for each in tmxmap.tilesets):
        raise ValueError(f"no tileset is named {tileset!r}")
    uses = tmxmap.map_gid(real_gid) if real_gid else None
    if uses == []:
        raise ValueError(f"the map does not use the gid {real_gid}")
    cells = [(x, y) for x, y, gid in found if (gid == uses[0][0] if uses else gid)]
    return simplify(cells, tmxmap.tilewidth, tmxmap.tileheight)


def simplify(all_points: Iterable[Sequence[int]], tilewidth: int, tileheight: int) -> list[Rect]:
    """Joins cells into rectangles of pixels that do not overlap."""
    left = {(int(x), int(y)) for x, y in all_points}
    rects = []
    for x, y in sorted(left, key=lambda cell: (sum(cell), cell)):
        width = height = 0
        while (x + width, y) in left:
            width += 1
        while width and (row := {(x + n, y + height) for n in range(width)}) <= left:
            left -= row
            height += 1
        if width:
            rects.append(
                Rect(x * tilewidth, y * tileheight, width * tilewidth, height * tileheight)
            )
    return rects
