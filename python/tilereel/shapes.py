"""The outlines of objects and colliders."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from . import _native
from ._read_only import ReadOnlyList
from ._types import Pair, PointLike, RectLike


class Shape:
    """An outline in pixels. It never changes."""

    __slots__ = ("_native",)

    def __init__(self, kind: str, outline: Iterable[PointLike]) -> None:
        self._native = _native.Shape(kind, outline)

    @property
    def kind(self) -> str:
        return self._native.kind()

    @property
    def outline(self) -> Sequence[Pair]:
        return ReadOnlyList(self._native.outline())

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self._native.bounds()

    def touches(self, rect: RectLike) -> bool:
        """Whether any of it is inside a rectangle. To share only an edge is not to touch."""
        return self._native.touches(rect)

    def contains(self, point: PointLike) -> bool:
        return self._native.contains(point)

    def transformed(
        self, origin: PointLike = (0, 0), across: PointLike = (1, 0), down: PointLike = (0, 1)
    ) -> Shape:
        """Given where (0, 0) lands, and what one step right and one step down become."""
        return _shape_of(self._native.transformed(origin, across, down))

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Shape) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.bounds)

    def __reduce__(self) -> tuple[Any, ...]:
        return Shape, (self.kind, self._native.outline())

    def __repr__(self) -> str:
        return f"Shape({self.kind!r}, {self.outline!r})"


def _shape_of(native: _native.Shape) -> Shape:
    shape = object.__new__(Shape)
    shape._native = native
    return shape
