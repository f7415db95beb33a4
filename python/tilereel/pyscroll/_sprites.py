"""Turns pyscroll's (surface, rect, layer) into Tilereel's sprites."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pygame import Rect, Surface

from .. import _native

Entry: TypeAlias = Sequence[Any]
"""A Surface, a rectangle, a layer, and perhaps pygame's special_flags."""
Cut: TypeAlias = list[tuple[int, int, int, int, bool]] | None
"""The areas of a picture, each with whether it is trodden on; or None to leave it whole."""


class Placed:
    """A sprite, or an `area` of one, on top of the layer of that index in the native scene."""

    __slots__ = "area", "entry", "image", "layer", "x", "y"
    foot = math.inf

    def __init__(
        self, entry: Entry, x: int, y: int, layer: int, area: tuple[int, int, int, int] | None
    ) -> None:
        self.entry, self.x, self.y, self.layer, self.area = entry, x, y, layer, area
        self.image: Surface = entry[0]


def in_drawing_order(entries: Iterable[Entry]) -> list[Entry]:
    """pyscroll 2.31 goes by layer, then x, then y, and only then by the order given."""
    return sorted(entries, key=lambda entry: (entry[2], entry[1][0], entry[1][1]))


def flags_of(entry: Entry) -> int:
    return (entry[3] or 0) if len(entry) > 3 else 0


def have_flags(entries: Iterable[Entry]) -> bool:
    return any(entry[3] for entry in entries if len(entry) > 3)


def place(
    entries: Sequence[Entry],
    layers: Sequence[int],
    indexes: Sequence[int],
    origin: Sequence[int],
    cuts: Sequence[Cut],
) -> list[Placed]:
    """Each goes on the last of `layers` that is not above its own, and `origin` is added.

    Its parts in cells that no sprite treads on go on the top layer. `indexes` has the native
    scene's index for what lies under all `layers`, and then for each of them.
    """
    left, top = origin
    placed: list[Placed] = []
    for entry, parts in zip(entries, cuts, strict=True):
        x, y = int(entry[1][0]) + left, int(entry[1][1]) + top
        index = indexes[bisect_right(layers, entry[2])]
        if parts is None:
            placed.append(Placed(entry, x, y, index, None))
            continue
        for part in parts:
            own = index if part[4] else indexes[-1]
            placed.append(Placed(entry, x + part[0], y + part[1], own, part[:4]))
    return placed


def cut_overhangs(
    entries: Sequence[Entry],
    foot_height: int,
    top_layer: int,
    tile_size: Sequence[int],
    origin: Sequence[int],
    view: Rect,
) -> Sequence[Cut]:
    """In pyscroll, tiles cover sprites only in the cells that some sprite treads on.

    It treads with its rectangle, or with the lowest `foot_height` pixels of that. A picture that
    reaches further is cut along the grid.
    """
    if not foot_height and not _any_overhangs(entries):
        return [None] * len(entries)
    left, top = origin
    boxes: list[tuple[int, ...]] = []
    for image, rect, layer, *_ in entries:
        size = image.get_size()
        x, y, width, height = map(int, rect if len(rect) == 4 else (*rect, *size))
        x, y = x + left, y + top
        foot = foot_height or height
        seen = size if layer < top_layer else (0, 0)
        boxes.append((x, y, *seen, x, y + height - foot, width, foot if layer <= top_layer else 0))
    return _native.cut_sprites(boxes, view, tuple(map(int, tile_size)))


def _any_overhangs(entries: Iterable[Entry]) -> bool:
    for entry in entries:
        (width, height), rect = entry[0].get_size(), entry[1]
        if len(rect) == 4 and (width > rect[2] or height > rect[3]):
            return True
    return False
