"""Everything that touches pygame, which is imported only when a Surface is asked for."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native

if TYPE_CHECKING:
    from pygame import Surface

    from ._native import _Pixels

_Result = TypeVar("_Result")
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
    """pygame's tick count if its clock runs, and otherwise the time since this import."""
    pygame = sys.modules.get("pygame")
    if pygame and (pygame.get_init() or pygame.time.get_ticks()):
        return float(pygame.time.get_ticks())
    return (time.monotonic() - _STARTED) * 1000


def blank(size: tuple[int, int]) -> Surface:
    import pygame

    return pygame.Surface(size, pygame.SRCALPHA, 32)


def display_format() -> object:
    """A value that changes when the display's format does; None while there is no display."""
    pygame = sys.modules.get("pygame")
    display = pygame and pygame.display.get_surface()
    return display and display.get_masks()


def for_display(surface: Surface) -> Surface:
    """With alpha, in the format that blits fastest. It is the same Surface if it already is."""
    if display_format() is None or surface.get_masks() == blank((1, 1)).convert_alpha().get_masks():
        return surface
    return surface.convert_alpha()


def from_pixels(pixels: _Pixels | None) -> Surface | None:
    """In the display's format or, with no display, in the one that nearly all displays have."""
    import pygame

    if pixels is None:
        return None
    swapped = bytearray(pixels["rgba"])
    swapped[0::4], swapped[2::4] = swapped[2::4], swapped[0::4]
    return for_display(pygame.image.frombuffer(swapped, pixels["size"], "BGRA").copy())


def as_blitted(surface: Surface) -> Surface:
    """A new Surface in whose pixels the palette, the colour key and the alpha are applied."""
    import pygame

    plain, alpha = blank(surface.get_size()), surface.get_alpha()
    if alpha is None or alpha == 255:
        plain.blit(surface, (0, 0))
        return plain
    # A faded blit onto nothing comes out dark. To lock or blit the original could also spoil it.
    unfaded = surface.copy()
    unfaded.set_alpha(255)
    plain.blit(unfaded, (0, 0))
    plain.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return plain


def to_pixels(surface: Surface) -> _Pixels:
    import pygame

    return {"size": surface.get_size(), "rgba": pygame.image.tobytes(as_blitted(surface), "RGBA")}


def readable(image: Any) -> _native._Readable:
    """For what the native module cannot read by itself, which is all but the usual Surfaces."""
    if not is_surface(image):
        return {"buffer": image, "layout": "rgba", "columns_first": False}
    plain = as_blitted(image) if all(image.get_size()) else blank((1, 1))
    layout = layout_of(plain)
    assert layout is not None
    return {"buffer": plain.get_view("2"), "layout": layout, "columns_first": True}


def draw_on(
    renderer: _native.Renderer,
    draw: Callable[..., _Result],
    target: Any,
    pixel_format: str,
    view: _native._View,
) -> _Result:
    """Calls `draw`, which is the renderer's `render` or `update`, on a Surface or a buffer."""
    if not is_surface(target):
        return draw(target, pixel_format, None, view)
    clip = tuple(target.get_clip())
    layout = layout_of(target)
    if layout is not None:
        return draw(target.get_view("2"), layout, clip, view)
    if target.get_bytesize() == 3 and not target.get_masks()[3]:
        return draw(target.get_view("3"), "rgbx", clip, view)
    # Any other depth is drawn on a copy, which pygame then converts.
    copy = blank(target.get_size())
    if target.get_bitsize() > 8 and not target.get_masks()[3]:
        copy.blit(target, (0, 0))  # Blend modes need what lies below.
    copy.set_clip(clip)
    renderer.invalidate()
    result = draw_on(renderer, draw, copy, pixel_format, view)
    if view["background"] is not None:
        target.fill(_native.color(view["background"], "background"))
    target.blit(copy, (0, 0))
    return result


@lru_cache(maxsize=256)
def color_of(name: str | int) -> tuple[int, ...]:
    """The channels of what pygame.Color takes, or none. The native module calls this."""
    if isinstance(name, str) and re.fullmatch("#([0-9a-fA-F]{2}){3,4}", name):
        return tuple(bytes.fromhex(name[1:]))
    try:
        import pygame
    except ImportError:
        raise ValueError(f"the colour {name!r} needs pygame; give (r, g, b) instead") from None
    try:
        return tuple(pygame.Color(name))
    except (ValueError, OverflowError):
        return ()


def tiled(piece: Surface, size: tuple[int, int]) -> Surface:
    """Copies of `piece` side by side, cut off at `size`."""
    import pygame

    result = blank(size)
    result.blit(piece, (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    for axis, done in enumerate(piece.get_size()):
        while done < size[axis]:
            place = (0, done) if axis else (done, 0)
            result.blit(result.copy(), place, special_flags=pygame.BLEND_RGBA_MAX)
            done *= 2
    return result


def scaled(surface: Surface, size: tuple[Any, Any]) -> Surface:
    import pygame

    return pygame.transform.scale(surface, (max(1, int(size[0])), max(1, int(size[1]))))
