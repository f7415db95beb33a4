"""Turns pyscroll's (surface, rect, layer) into Tilereel's sprites."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pygame import Rect

from .. import _native
from ..sprites import Sprite, _SpritePart
from ._scene import GROUND

Entry: TypeAlias = Sequence[Any]
"""A Surface, a rectangle, a layer, and perhaps pygame's special_flags."""
Cut: TypeAlias = list[tuple[int, int, int, int, bool]] | None
"""The areas of a picture, each with whether it is trodden on; or None to leave it whole."""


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
    origin: Sequence[int],
    cuts: Sequence[Cut],
) -> list[tuple[Sprite, Entry]]:
    """Each goes on the last of `layers` that is not above its own, and `origin` is added.

    Its parts in cells that no sprite treads on go on the top layer.
    """
    names, (left, top) = [GROUND, *map(str, layers)], origin
    placed: list[tuple[Sprite, Entry]] = []
    for entry, parts in zip(entries, cuts, strict=True):
        x, y = int(entry[1][0]) + left, int(entry[1][1]) + top
        image, name = entry[0], names[bisect_right(layers, entry[2])]
        if parts is None:
            placed.append((Sprite(image, x, y, name, math.inf), entry))
            continue
        for part in parts:
            own = name if part[4] else names[-1]
            sprite = _SpritePart(image, x + part[0], y + part[1], own, math.inf, part[:4])
            placed.append((sprite, entry))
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
