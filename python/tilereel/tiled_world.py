"""Tiled's .world files, which lay maps side by side. Positions are in the world's pixels."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from . import _native
from ._files import AnyPath, Files, Located, Project, locate, source_of
from ._read_only import ReadOnlyList, read_only
from ._types import Box, RectLike
from .diagnostics import MapParseError, TilereelError, _diagnostics
from .maps import TilemapData


class PlacedMap(NamedTuple):
    """One map of a Tiled world. It can be the key of a dict."""

    path: Path
    position: tuple[int, int]
    """Where the map's own (0, 0) lies."""
    rect: Box
    """The rectangle that the map's grid covers."""

    def corner(self, data: TilemapData) -> tuple[int, int]:
        """Where the top left of the loaded map's whole picture lies.

        Subtract it from a position in the world to get one for the map's renderer or scene.
        """
        return self.position[0] - data.origin[0], self.position[1] - data.origin[1]


class TiledWorld:
    """Says where each map lies, and loads none until it is asked to."""

    def __init__(self, place: Located) -> None:
        """Use `load_tiled_world` instead."""
        self._native = _native.TiledWorld(**place)
        self._files = place["files"]
        tree = self._native.describe()
        self.maps: Final[Sequence[PlacedMap]] = ReadOnlyList(
            PlacedMap(Path(os.fsdecode(path)), *where) for path, *where in tree["maps"]
        )
        """A later one is drawn over an earlier one."""
        self.bounds: Final[Box] = tree["bounds"]
        self.properties: Final[Mapping[str, Any]] = read_only(tree["properties"])
        self.warnings = _diagnostics(tree["warnings"])

    def maps_in(self, rect: RectLike) -> list[PlacedMap]:
        """The maps that share a pixel with a rectangle, such as `camera.visible`, bottom first."""
        return [self.maps[index] for index in self._native.maps_in(rect)]

    def load_map(
        self, placed: PlacedMap, *, project: Project = None, read_images: bool = True
    ) -> TilemapData:
        """Loads one of the maps from where the world was read. Raises MapParseError."""
        return TilemapData.load(
            placed.path, files=self._files, project=project, read_images=read_images
        )


def load_tiled_world(path: AnyPath, *, files: Files | None = None) -> TiledWorld:
    """Raises MapParseError. `path` and `files` are as for `load_map`.

    It opens a map only if the world does not state that map's size.
    """
    try:
        return TiledWorld(locate(path, source_of(files)))
    except TilereelError as error:
        raise MapParseError(error.diagnostic) from None
