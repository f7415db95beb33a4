"""Turns pyscroll's (surface, rect, layer) into Tilereel's sprites."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from typing import Any, TypeAlias

from pygame import RLEACCEL, Rect

from ..sprites import Sprite
from ._scene import GROUND

Entry: TypeAlias = Sequence[Any]
"""A Surface, a rectangle, a layer, and perhaps pygame's special_flags."""


def in_drawing_order(entries: Iterable[Entry]) -> list[Entry]:
    """pyscroll 2.31 goes by layer, then x, then y, and only then by the order given."""
    return sorted(entries, key=lambda entry: (entry[2], entry[1][0], entry[1][1]))


def flags_of(entry: Entry) -> int:
    return (entry[3] or 0) if len(entry) > 3 else 0


def have_flags(entries: Iterable[Entry]) -> bool:
    return any(entry[3] for entry in entries if len(entry) > 3)


def place(entries: Iterable[Entry], layers: Sequence[int], left: int, top: int) -> list[Sprite]:
    """Each goes on the last of `layers` that is not above its own. (left, top) is added."""
    names = [GROUND, *map(str, layers)]
    return [
        Sprite(
            entry[0],
            int(entry[1][0]) + left,
            int(entry[1][1]) + top,
            names[bisect_right(layers, entry[2])],
            math.inf,
        )
        for entry in entries
    ]


def lift_overhangs(
    entries: list[Entry],
    foot_height: int,
    top_layer: int,
    tile_size: Sequence[int],
    origin: Sequence[int],
) -> list[Entry]:
    """In pyscroll, tiles cover sprites only in the cells that some sprite treads on.

    It treads with its rectangle, or with the lowest `foot_height` pixels of that. A picture that
    reaches further is cut along the grid, and its parts in other cells go above every layer.
    """
    if not foot_height and not _any_overhangs(entries):
        return entries
    (width, height), (left, top) = map(int, tile_size), origin

    def cells_of(box: Rect) -> tuple[range, range]:
        return (
            range((box.left + left) // width, (box.right + left - 1) // width + 1),
            range((box.top + top) // height, (box.bottom + top - 1) // height + 1),
        )

    trodden: set[tuple[int, int]] = set()
    for entry in entries:
        if entry[2] <= top_layer:
            box = Rect(entry[1]) if len(entry[1]) == 4 else entry[0].get_rect(topleft=entry[1])
            foot = Rect(box.x, box.bottom - foot_height, box.w, foot_height) if foot_height else box
            trodden.update(product(*cells_of(foot)) if foot else ())

    def parts(entry: Entry) -> Iterator[Entry]:
        image, rect, layer, *flags = entry
        box = image.get_rect().move(int(rect[0]), int(rect[1]))
        columns, rows = cells_of(box)
        if layer >= top_layer or not box or trodden.issuperset(product(columns, rows)):
            yield entry
            return
        if image.get_flags() & RLEACCEL:  # Cutting locks it, which spoils one that is faded.
            image = image.copy()
        for y in rows:
            x = columns.start
            for covered, run in groupby((column, y) in trodden for column in columns):
                count = len(list(run))
                area = box.clip(x * width - left, y * height - top, count * width, height)
                part = image.subsurface(area.move(-box.x, -box.y))
                part.set_alpha(image.get_alpha())
                yield part, area, layer if covered else math.inf, *flags
                x += count

    return [part for entry in entries for part in parts(entry)]


def _any_overhangs(entries: Iterable[Entry]) -> bool:
    for entry in entries:
        (width, height), rect = entry[0].get_size(), entry[1]
        if len(rect) == 4 and (width > rect[2] or height > rect[3]):
            return True
    return False
