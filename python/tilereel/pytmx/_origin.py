"""Where a TiledMap came from, and so where its pictures are."""

# Annotations are not postponed here, since a NamedTuple would compile each of its own.
import os
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from .. import _native
from ..diagnostics import MapParseError, TilereelError
from ._content import MapContent
from ._elements import TiledTileset, TileFlags, empty_flags

_TILED_ENDINGS = (".tmx", ".tmj", ".xml")

Region: TypeAlias = tuple[int, int, int, int]


def is_aseprite(filename: object) -> bool:
    return str(filename).lower().endswith((".aseprite", ".ase"))


class Picture(NamedTuple):
    """A file of its own, or a part of one."""

    filename: str
    colorkey: str | None
    region: Region | None = None


class Cutter:
    """What an image loader may return, to be asked for many tiles at once."""

    def __call__(self, rect: Any = None, flags: TileFlags | None = None) -> Any:
        raise NotImplementedError

    def cut_all(self, rects: list[Region]) -> list[Any] | None:
        """The tiles with no flips, or None if they must be cut one by one."""
        raise NotImplementedError


class FileCell:
    """A tile of the file, with the attributes of a tilereel.Tile, which takes long to import."""

    def __init__(
        self,
        ttype: int,
        variant: int,
        flags: TileFlags,
        rotated_hex120: bool = False,
        properties: dict[str, Any] | None = None,
    ) -> None:
        self.ttype, self.variant, self.properties = ttype, variant, properties
        self.flip_h, self.flip_v, self.flip_d = flags
        self.rotated_hex120 = rotated_hex120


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
        self.cells: dict[int, FileCell] = {}
        """By gid, where the tile and pytmx's three flips do not say everything."""
        self.layer_numbers: dict[int, int] = {}
        """Each layer's index in the native map, by its id()."""
        self.images: list[Any] = []
        """As they were loaded."""
        self._cutters: dict[TiledTileset, Callable[..., Any]] = {}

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
        files = None
        if self._text is not None:
            from .._files import Source

            files = Source(self._read)
        try:
            return _native.Map(
                self.path,
                files=files,
                extra_search_base=None,
                nodes_dir=None,
                needs_images=False,
                read_images=read_images,
                offset_tiles=(0, 0),
            )
        except TilereelError as error:
            raise MapParseError(error.diagnostic) from None

    def tiles_in_use(self, tmx: MapContent) -> dict[TiledTileset, list[int]]:
        """The tiles of each sheet that have a gid so far, in rising order."""
        gids = sorted(gid for gid, uses in tmx.gidmap.items() if uses and gid not in self.collected)
        used = {}
        for tileset in sorted(tmx.tilesets, key=lambda each: each.firstgid)[::-1]:
            first = tileset.firstgid
            start = bisect_left(gids, first)
            own = gids[start : bisect_left(gids, first + tileset.tilecount)]
            del gids[start:]
            if own and first in self.sheets:
                used[tileset] = [gid - first for gid in own]
        return dict(reversed(used.items()))

    def open_sheets(self, tmx: MapContent, tilesets: Iterable[TiledTileset]) -> None:
        """Gives the loader each of their sheets that it has not been given yet."""
        for tileset in tilesets:
            if (sheet := self.sheets.get(tileset.firstgid)) and tileset not in self._cutters:
                cut = tmx.image_loader(sheet.filename, sheet.colorkey, tileset=tileset)
                self._cutters[tileset] = cut

    def load_images(self, tmx: MapContent) -> list[Any]:
        """By gid. The loader is asked once for each file that is in use."""
        images: list[Any] = [None] * tmx.maxgid
        used = self.tiles_in_use(tmx)
        self.open_sheets(tmx, used)
        cutters, self._cutters = self._cutters, {}
        # A small sheet is ready first, and is cut while the large ones are still being decoded.
        for tileset in sorted(used, key=lambda each: each.tilecount):
            cut, first, tiles = cutters.pop(tileset), tileset.firstgid, used[tileset]
            rects = _rects_of(tiles, tileset)
            plain = cut.cut_all(rects) if isinstance(cut, Cutter) else None
            for tile, rect, ready in zip_longest(tiles, rects, plain or ()):
                for gid, flags in tmx.gidmap[first + tile]:
                    if ready and flags == empty_flags:
                        images[gid], ready = ready, None  # Each gid has a Surface of its own.
                    else:
                        images[gid] = cut(rect, flags)
        pictures = dict(self.pictures)
        for tiled_gid, picture in self.collected.items():
            pictures.update((gid, picture) for gid, _ in tmx.gidmap.get(tiled_gid, ()))
        cutter = cache(tmx.image_loader)
        for gid, picture in pictures.items():
            cut = cutter(picture.filename, picture.colorkey)
            images[gid] = cut(picture.region, None) if picture.region else cut()
        self.images = images.copy()
        return images

    def cells_by_gid(self, tmx: MapContent) -> dict[int, FileCell]:
        """What each gid means to the map that `whole` gives."""
        listed = tmx.tilesets[: self.tileset_count]
        firsts = sorted((tileset.firstgid, n) for n, tileset in enumerate(listed))
        found = {}
        for tiled_gid, uses in tmx.gidmap.items():
            if place := bisect_right(firsts, (tiled_gid, len(firsts))):
                first, tileset = firsts[place - 1]
                found.update(
                    {gid: FileCell(tileset, tiled_gid - first, flags) for gid, flags in uses}
                )
        return found | self.cells


def _rects_of(tiles: list[int], tileset: Any) -> list[Region]:
    width, height = tileset.tilewidth, tileset.tileheight
    across, down = width + tileset.spacing, height + tileset.spacing
    margin, columns = tileset.margin, tileset.columns
    return [
        (margin + tile % columns * across, margin + tile // columns * down, width, height)
        for tile in tiles
    ]
