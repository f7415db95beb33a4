"""Loading maps, and getting their pictures."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, _surfaces
from ._attributes import live_attribute
from ._files import AnyPath, DiskPath, Files, Project, Source, locate, locate_project, source_of
from ._map_data import MapData, _sheet_files
from ._pictures import Background, Pictures, check_scale
from ._types import PointLike
from .diagnostics import MapParseError, TilereelError
from .layers import Layer, LayerKey
from .model import MapObject

if TYPE_CHECKING:
    from pygame import Surface


class TilemapData(MapData):
    """A clip map or a Tiled map. Only what returns a Surface needs pygame.

    Surfaces have alpha, and are in the display's format. With `copy_surface=False`, a call gives
    the Surface that the map keeps, which is quicker but must not be drawn on.
    """

    def __init__(
        self,
        native: _native.Map,
        path: DiskPath,
        tile_offset: tuple[int, int],
        files: Source | None,
    ) -> None:
        """Use `load_map` instead."""
        super().__init__(native, path, tile_offset, files)
        self._pictures = Pictures(native, self._index, len(self._tilesets), self._is_tiled)
        self.background_layer = next(
            (Background(x, self._pictures) for x in self._layers if x.image_path and x.visible),
            None,
        )
        """The first visible image layer's `image_path`, `image_rect` and `surface`."""

    @classmethod
    def load(
        cls,
        path: AnyPath,
        *,
        files: Files | Source | None = None,
        extra_search_base: DiskPath | None = None,
        skip_missing_images: bool = True,
        nodes_dir: DiskPath | None = None,
        offset_tiles: PointLike | None = None,
        offset_x: int | None = None,
        offset_y: int | None = None,
        tileset_surfaces: Mapping[Any, Surface | None] | None = None,
        read_images: bool = True,
        project: Project = None,
    ) -> TilemapData:
        """Raises MapParseError. Offsets are whole cells, added after the origin shift.

        `path` may be a zipfile.Path or a path of importlib.resources. Or give `files`, from which
        the map, the files that it refers to and its renderer's sidecars are then read: a ZipFile,
        a folder of either kind, a mapping of paths to bytes, or a function that takes a path and
        returns bytes or None.

        `tileset_surfaces` replaces sheets with Surfaces of the same size. A key is a tileset's
        index, or its sheet's path, file name or stem.

        With `read_images=False`, no image is opened or reported as missing, and the map has no
        pictures. It is for a game server that has no art.

        A Tiled map gets the default properties of the classes in the nearest `.tiled-project` above
        it. `project` names another, which is read from where the map is, and False means none.
        """
        source = source_of(files)
        place = locate(path, source)
        x, y = (0, 0) if offset_tiles is None else _native.cell(offset_tiles, "offset_tiles")
        x = x if offset_x is None else _native.whole(offset_x, "offset_x")
        y = y if offset_y is None else _native.whole(offset_y, "offset_y")
        try:
            native = _native.Map(
                **place,
                extra_search_base=extra_search_base,
                nodes_dir=nodes_dir,
                needs_images=not (skip_missing_images or tileset_surfaces),
                read_images=read_images,
                offset_tiles=(x, y),
                project=locate_project(project),
            )
            given = _by_tileset(tileset_surfaces, native) if tileset_surfaces else {}
            sheets = {n: _surfaces.to_pixels(surface) for n, surface in given.items()}
            data = cls(
                native.with_sheets(sheets) if given else native, place["path"], (x, y), source
            )
        except TilereelError as error:
            raise MapParseError(error.diagnostic) from None
        if given:  # A sheet that was replaced has no file any more.
            data.resolved_paths = _sheet_files(native.describe())
        for warning in () if skip_missing_images else data.warnings:
            if warning.code in ("missing-image", "bad-image", "missing-file"):
                raise MapParseError(warning)
        if data._is_tiled and (x or y):
            raise ValueError("offsets apply to clip maps only; move the camera instead")
        data._pictures.given_sheets = given
        if extra_search_base is not None:
            base = Path(extra_search_base)
            data._search_base = base.absolute() if data._on_disk else base
        return data

    @live_attribute
    def surfaces(self) -> Sequence[Surface | None]:
        """Each tileset's sheet; None where it is missing."""
        return self._pictures.sheets()

    def get_tile_surface(
        self, ttype: int, variant: int, *, copy_surface: bool = True
    ) -> Surface | None:
        """Unscaled; None if it is out of range."""
        return _copied(self._pictures.tile(ttype, variant), copy_surface)

    def get_image(
        self, variant: int, ttype: int = 0, *, copy_surface: bool = True
    ) -> Surface | None:
        return self.get_tile_surface(ttype, variant, copy_surface=copy_surface)

    def get_tile_surface_at(
        self, layer_id_or_name: LayerKey, x: float | PointLike, y: float | None = None
    ) -> Surface | None:
        """A copy of the painted tile, without the cell's flips."""
        cell = self._native.cell_at(self._find_layer(layer_id_or_name)._index, x, y)
        return self.get_tile_surface(cell["ttype"], cell["variant"]) if cell else None

    def get_object_surface(self, obj: MapObject, *, copy_surface: bool = True) -> Surface | None:
        """A Tiled object's is flipped, turned and stretched as it is drawn."""
        placed = self._pictures.placed_object(obj, 1)
        return placed and _copied(placed[0], copy_surface)

    def get_object_surface_by_id(
        self,
        layer_id_or_name: LayerKey,
        object_id: int,
        *,
        copy_surface: bool = True,
        scaled: bool = False,
    ) -> tuple[Surface, float, float] | None:
        """The Surface, and the x and y of its top left. `scaled` applies `render_scale`."""
        item = self._find_layer(layer_id_or_name).objects.get(_native.whole(object_id, "object_id"))
        return self._placed_object(item, copy_surface, scaled) if item else None

    def get_object_surfaces(
        self, layer_id_or_name: LayerKey, *, copy_surface: bool = True, scaled: bool = False
    ) -> list[tuple[Surface, float, float, int]]:
        """(surface, x, y, id) of each visible object that has a picture, in file order."""
        return [
            (*placed, item.id)
            for item in self._find_layer(layer_id_or_name)._objects
            if item.visible and (placed := self._placed_object(item, copy_surface, scaled))
        ]

    def get_object_animation(
        self, obj: MapObject, render_scale: float = 1.0
    ) -> dict[str, Any] | None:
        """The `frames` of a clip map's object, as new Surfaces, and how to play them.

        `frame_duration_ms` is as in the file, before the animation's `speed`.
        """
        check_scale(render_scale)
        frames = self._pictures.object_frames(obj, render_scale)
        if not frames:
            return None
        stated = obj.animation or self._tilesets[obj.ttype].animation
        assert stated is not None
        return {
            "frames": frames,
            "properties": dict(obj.properties),
            "frame_duration_ms": float(stated.frame_duration_ms),
            "loop": bool(stated.loop),
            "animation_mode": stated.animation_mode,
            "frame_w": frames[0].get_width(),
            "frame_h": frames[0].get_height(),
        }

    def get_image_layer_surface(
        self, layer: LayerKey, *, copy_surface: bool = False, include_hidden: bool = False
    ) -> Surface | None:
        """The layer's whole image, wherever it is placed."""
        found = self._image_layer(layer, include_hidden)
        return _copied(self._pictures.layer_image(found._index), copy_surface) if found else None

    def get_image_layer_surfaces(
        self, *, include_hidden: bool = False, copy_surface: bool = False
    ) -> list[tuple[Layer, Surface | None]]:
        return [
            (layer, _copied(self._pictures.layer_image(layer._index), copy_surface))
            for layer in self.get_layers(include_hidden=include_hidden, layer_type="image")
        ]

    def get_placed_image_layer_surface(
        self, layer: LayerKey, *, render_scale: float = 1.0, include_hidden: bool = False
    ) -> Surface | None:
        """An image layer's rectangle and placements, on a new Surface that just holds them all."""
        check_scale(render_scale)
        found = self._image_layer(layer, include_hidden)
        return self._pictures.placed_image(found._index, render_scale) if found else None

    def _image_layer(self, key: LayerKey, include_hidden: bool) -> Layer | None:
        layer = self._find_layer(key)
        return layer if include_hidden or layer.visible else None

    def _placed_object(
        self, item: MapObject, copy: bool, scaled: bool
    ) -> tuple[Surface, float, float] | None:
        placed = self._pictures.placed_object(item, self.render_scale if scaled else 1.0)
        return (placed[0].copy(), *placed[1:]) if placed and copy else placed


def _copied(surface: Surface | None, copy: bool) -> Surface | None:
    return surface.copy() if copy and surface is not None else surface


def _by_tileset(surfaces: Mapping[Any, Surface | None], native: _native.Map) -> dict[int, Surface]:
    """Each tileset takes the first that names it."""
    if not isinstance(surfaces, Mapping) or not all(
        each is None or _surfaces.is_surface(each) for each in surfaces.values()
    ):
        shown = reprlib.repr(surfaces)
        raise TypeError(f"tileset_surfaces must be a dict of Surfaces, but is {shown}")
    given: dict[int, Surface] = {}
    for index, path in enumerate(native.sheet_paths()):
        for key, surface in surfaces.items():
            named = isinstance(key, str) and _native.resolve_clip_sheet([path], key) is not None
            if surface is not None and (named or key == index):
                given.setdefault(index, surface)
    return given


load_map = TilemapData.load
