"""Everything that touches pygame, which is imported only when a Surface is asked for."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pygame import Surface

    from ._native import _Pixels

_LAYOUTS = {
    (0xFF, 0xFF00, 0xFF0000, 0xFF000000): "rgba",
    (0xFF0000, 0xFF00, 0xFF, 0xFF000000): "bgra",
    (0xFF, 0xFF00, 0xFF0000, 0): "rgbx",
    (0xFF0000, 0xFF00, 0xFF, 0): "bgrx",
}
_STARTED = time.monotonic()


def is_surface(target: object) -> bool:
    pygame = sys.modules.get("pygame")
    return pygame is not None and isinstance(target, pygame.Surface)


def layout_of(surface: Surface) -> str | None:
    """The order of a pixel's bytes, if it is one that can be drawn into directly."""
    red, green, blue, alpha = (mask & 0xFFFFFFFF for mask in surface.get_masks())
    return _LAYOUTS.get((red, green, blue, alpha)) if surface.get_bytesize() == 4 else None


def clock_ms() -> float:
    """pygame's tick count if pygame is in use, and otherwise the time since this import."""
    pygame = sys.modules.get("pygame")
    return float(pygame.time.get_ticks()) if pygame else (time.monotonic() - _STARTED) * 1000


def blank(size: tuple[int, int]) -> Surface:
    import pygame

    return pygame.Surface(size, pygame.SRCALPHA, 32)


def from_pixels(pixels: _Pixels | None) -> Surface | None:
    import pygame

    return (
        None if pixels is None else pygame.image.frombytes(pixels["rgba"], pixels["size"], "RGBA")
    )


def scaled(surface: Surface, size: tuple[Any, Any]) -> Surface:
    import pygame

    return pygame.transform.scale(surface, (max(1, int(size[0])), max(1, int(size[1]))))
