"""pygame.transform.scale, pixel for pixel, but quicker."""

from __future__ import annotations

from array import array
from functools import lru_cache

import pygame
from pygame import Surface

from .. import _native


def stretch(source: Surface, target: Surface) -> None:
    """Both have one format."""
    if target.get_bytesize() != 4:
        pygame.transform.scale(source, target.get_size(), target)
        return
    columns, rows = map(_choices, source.get_size(), target.get_size())
    _native.resample(source.get_view("2"), target.get_view("2"), columns, rows)


@lru_cache(maxsize=16)
def _choices(before: int, after: int) -> array[int]:
    """Which pixel each one shows. pygame and pygame-ce differ, so whichever is in use is asked."""
    numbered = pygame.image.frombytes(array("I", range(before)).tobytes(), (before, 1), "RGBA")
    return array("I", pygame.image.tobytes(pygame.transform.scale(numbered, (after, 1)), "RGBA"))
