"""Where a TiledMap came from, and so where its pictures are."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from .. import _native
from .._files import Source
from ..diagnostics import MapParseError, TilereelError
from ..model import Tile
from ._content import MapContent

_TILED_ENDINGS = (".tmx", ".tmj", ".xml")
_LARGE_SHEET_PIXELS = 1 << 18


def is_aseprite(filename: object) -> bool:
    return str(filename).lower().endswith((".aseprite", ".ase"))


class Picture(NamedTuple):
    """A file of its own, or a part of one."""

    filename: str
    colorkey: str | None
    region: tuple[int, int, int, int] | None = None


class Origin:
    def __init__(self, filename: str, text: bytes | None) -> None:
        """`text` stands for the file's content."""
        self.folder = os.path.dirname(filename)
        self.path = Path(os.path.abspath(filename))
        self._text = text
        self._whole: _native.Map | None = None
        if text is None:
            os.stat(filename)  # Games catch FileNotFoundError.
        self.is_tiled = True
        self.tileset_count = 0
        self.sheets: dict[int, Picture] = {}
        """By the tileset's first gid."""
        self.pictures: dict[int, Picture] = {}
        """By gid, for what is not a tile of a sheet."""
        self.collected: dict[int, Picture] = {}
        """The tiles of image collections, by the file's gid."""
        self.cells: dict[int, Tile] = {}
        """By gid, where the tile and pytmx's three flips do not say everything."""
        self.layer_numbers: dict[int, int] = {}
        """Each layer's index in the native map, by its id()."""
        self.images: list[Any] = []
        """As they were loaded."""
        self._decoding: dict[str, Callable[[], Any]] = {}

    def describe(self) -> tuple[_native.Map, dict[str, Any]]:
        """The image loader decodes the sheets, so they are read here only to learn their size."""
        if self.path.suffix.lower() in _TILED_ENDINGS:
            native = self._load(read_images=False)
            tree = native.describe()
            sheets = (tileset["stated"]["sheet"] for tileset in tree["tilesets"])
            if all(sheet is None or all(sheet["size"].values()) for sheet in sheets):
                return native, tree
        return self.whole(), self.whole().describe()

    def whole(self) -> _native.Map:
        """The map with its sheets."""
        if self._whole is None:
            self._whole = self._load(read_images=True)
        return self._whole

    def files(self) -> list[Picture]:
        """Those of the map's tiles."""
        return [*self.sheets.values(), *self.collected.values()]

    def _read(self, path: str) -> bytes | None:
        file = Path(path)
        if file == self.path:
            return self._text
        return file.read_bytes() if file.is_file() else None

    def _load(self, *, read_images: bool) -> _native.Map:
        try:
            return _native.Map(
                self.path,
                files=None if self._text is None else Source(self._read),
                extra_search_base=None,
                nodes_dir=None,
                needs_images=False,
                read_images=read_images,
                offset_tiles=(0, 0),
            )
        except TilereelError as error:
            raise MapParseError(error.diagnostic) from None

    def start_decoding(self, tmx: MapContent, have_data: list[bool]) -> None:
        """Lets the image loader decode the large sheets in use while their tiles are read."""
        start = getattr(tmx.image_loader, "start_decoding", None)
        for tileset, has_data in zip(tmx.tilesets, have_data, strict=True) if start else ():
            sheet, first = self.sheets.get(tileset.firstgid), tileset.firstgid
            if not sheet or tileset.width * tileset.height < _LARGE_SHEET_PIXELS:
                continue
            if start and (has_data or any(0 <= g - first < tileset.tilecount for g in tmx.gidmap)):
                self._decoding[sheet.filename] = start(sheet.filename)

    def load_images(self, tmx: MapContent) -> list[Any]:
        """By gid. The loader is asked once for each file that is in use."""
        images: list[Any] = [None] * tmx.maxgid
        opened: dict[object, Callable[..., Any]] = {}

        def cutter(picture: Picture, **more: Any) -> Callable[..., Any]:
            key = picture.filename, picture.colorkey, *more.values()
            if key not in opened:
                if decoded := self._decoding.pop(picture.filename, None):
                    more["decoded"] = decoded
                opened[key] = tmx.image_loader(picture.filename, picture.colorkey, **more)
            return opened[key]

        tilesets = sorted(tmx.tilesets, key=lambda each: each.firstgid)
        firsts = [each.firstgid for each in tilesets]
        pictures = dict(self.pictures)
        for tiled_gid, uses in tmx.gidmap.items():
            if tiled_gid in self.collected:
                pictures.update((gid, self.collected[tiled_gid]) for gid, _ in uses)
            elif uses and (place := bisect_right(firsts, tiled_gid)):
                tileset = tilesets[place - 1]
                tile, sheet = tiled_gid - tileset.firstgid, self.sheets.get(tileset.firstgid)
                if sheet and tile < tileset.tilecount:
                    cut, rect = cutter(sheet, tileset=tileset), _rect_of(tile, tileset)
                    for gid, flags in uses:
                        images[gid] = cut(rect, flags)
        for gid, picture in pictures.items():
            cut = cutter(picture)
            images[gid] = cut(picture.region, None) if picture.region else cut()
        self.images = images.copy()
        self._decoding.clear()
        return images

    def cells_by_gid(self, tmx: MapContent) -> dict[int, Tile]:
        """What each gid means to the map that `whole` gives."""
        listed = tmx.tilesets[: self.tileset_count]
        firsts = sorted((tileset.firstgid, n) for n, tileset in enumerate(listed))
        found = {}
        for tiled_gid, uses in tmx.gidmap.items():
            if place := bisect_right(firsts, (tiled_gid, len(firsts))):
                first, tileset = firsts[place - 1]
                found.update({gid: Tile(tileset, tiled_gid - first, *flags) for gid, flags in uses})
        return found | self.cells


def _rect_of(tile: int, tileset: Any) -> tuple[int, int, int, int]:
    row, column = divmod(tile, tileset.columns)
    width, height = tileset.tilewidth, tileset.tileheight
    x, y = column * (width + tileset.spacing), row * (height + tileset.spacing)
    return tileset.margin + x, tileset.margin + y, width, height
