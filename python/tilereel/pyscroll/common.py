"""What data adapters import from pyscroll.common."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from pygame import Rect, Surface, Vector2

RectLike: TypeAlias = Rect | tuple[int, int, int, int]
Vector2D: TypeAlias = Vector2 | tuple[float, float]
Vector2DInt: TypeAlias = tuple[int, int]


def rect_to_bb(rect: RectLike) -> tuple[int, int, int, int]:
    """The first x and y, and the last."""
    x, y, width, height = rect
    return x, y, x + width - 1, y + height - 1


def rect_difference(a: RectLike, b: RectLike) -> list[Rect]:
    """Up to four rectangles that cover what is in `a` and not in `b`."""
    whole = Rect(a)
    hole = whole.clip(b) or Rect(whole.topleft, (0, 0))
    parts = (
        Rect(whole.x, whole.y, whole.w, hole.y - whole.y),
        Rect(whole.x, hole.y, hole.x - whole.x, hole.h),
        Rect(hole.right, hole.y, whole.right - hole.right, hole.h),
        Rect(whole.x, hole.bottom, whole.w, whole.bottom - hole.bottom),
    )
    return [part for part in parts if part]


@contextmanager
def surface_clipping_context(surface: Surface, clip: RectLike) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(clip)
    try:
        yield
    finally:
        surface.set_clip(before)
