"""pyscroll's names for isometric maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .orthographic import BufferedRenderer

if TYPE_CHECKING:
    from .._types import PointLike


def vector2_to_iso(vector2: PointLike) -> tuple[float, float]:
    """From the ground to a 2:1 isometric view. Half a pixel of y is rounded down."""
    x, y = vector2[0], vector2[1]
    return x - y, (x + y) // 2


def vector3_to_iso(vector3: PointLike) -> tuple[float, float]:
    """The same for a point that is z above the ground."""
    x, y = vector2_to_iso(vector3)
    return x, y - vector3[2]


class IsometricBufferedRenderer(BufferedRenderer):
    """The same as BufferedRenderer, which draws every orientation."""
