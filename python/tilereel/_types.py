"""What arguments take, for type checkers. pygame's Vector2, Rect and Color are no Sequences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

if TYPE_CHECKING:
    from pygame import Surface

_Item = TypeVar("_Item", covariant=True)


class Indexed(Protocol[_Item]):
    def __getitem__(self, index: int, /) -> _Item: ...
    def __len__(self) -> int: ...


class Coordinates(Indexed[float], Protocol):
    """For an attribute that a game both sets and unpacks."""

    def __iter__(self) -> Iterator[float]: ...


class HasRect(Protocol):
    @property
    def rect(self) -> Any: ...


class PygameSprite(HasRect, Protocol):
    @property
    def image(self) -> Any: ...


class Buffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


class Array(Protocol):
    """numpy declares its arrays as Buffers only from Python 3.12 on."""

    @property
    def __array_interface__(self) -> Any: ...


PointLike: TypeAlias = Indexed[float]
RectLike: TypeAlias = Indexed[float] | Indexed[PointLike] | HasRect
ColorLike: TypeAlias = Indexed[float] | str | int
Pixels: TypeAlias = "Surface | Buffer | Array"
Cells: TypeAlias = Iterable[PointLike] | Indexed[float] | Buffer | Array
Gids: TypeAlias = int | Iterable[int] | Iterable[Iterable[int]] | Buffer | Array

Box: TypeAlias = tuple[int, int, int, int]
Pair: TypeAlias = tuple[float, float]
Rgba: TypeAlias = tuple[int, int, int, int]
Tree: TypeAlias = dict[str, Any]
