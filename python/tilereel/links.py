"""The ways out of a generated map, and into it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ._read_only import ReadOnlyList


class Door(NamedTuple):
    """One cell of a door or a stair."""

    to: str
    """The name of the map that it leads to: that of its file, without the extension."""
    cell: tuple[int, int]


class Arrival(NamedTuple):
    """The cell on which a player appears after coming from another map."""

    source: str
    """The name of the map that the player left."""
    cell: tuple[int, int]
    position: str
    """The direction in which the player faces: usually "down" or "up"."""
    is_default: bool
    """Whether it also serves a player who comes from any other map."""


class Links(NamedTuple):
    doors: Sequence[Door]
    arrivals: Sequence[Arrival]


def _links(doors: list[Any], arrivals: list[Any]) -> Links:
    return Links(ReadOnlyList(map(Door._make, doors)), ReadOnlyList(map(Arrival._make, arrivals)))
