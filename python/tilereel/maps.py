"""Loading maps and asking about them."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from . import _native, _surfaces
from ._files import AnyPath, DiskPath, Files, Source, locate, source_of
from .diagnostics import MapParseError, TilereelError, _diagnostics
from .model import Layer, MapObject, Tile, _layer, _tileset

if TYPE_CHECKING:
    from pygame import Surface


class TilemapData:
    """A clip map or a Tiled map. Only what returns a Surface needs pygame."""

    def __init__(
        self,
        native: _native.Map,
        path: DiskPath,
        tile_offset: tuple[int, int],
        files: Source | None,
    ) -> None:
        """Use `load_map` instead."""
        tree = native.describe()
        self._native = native
        self._files = files
        self._is_tiled: bool = tree["is_tiled"]
        self._tilesets = [_tileset(item) for item in tree["tilesets"]]
        self._layers = [
            _layer(item, native, index, self._is_tiled) for index, item in enumerate(tree["layers"])
        ]
        self._saved_ids = [(item["id"], item["name"]) for item in tree["layers"]]
        self.map_path = Path(path)
        self.tile_size: tuple[int, int] = tuple(tree["tile_size"])
        self.map_size: tuple[int, int] = tuple(tree["map_size"])
        self.render_scale: float = tree["render_scale"]
        self.properties: dict[str, Any] = tree["properties"]
        self.tile_offset = tile_offset
        (across, down), (width, height) = tree["origin_shift"], self.tile_size
        scale = self.render_scale
        self.origin_offset: tuple[int, int] = (
            across * int(width * scale),
            down * int(height * scale),
        )
        """How far everything was moved on loading, in scaled pixels."""
        self.warnings = _diagnostics(tree["warnings"])
        self.resolved_paths = [
            Path(item["file"]).resolve() if tree["on_disk"] else Path(item["file"])
            for item in tree["tilesets"]
        ]
        extra = tree["extra"] or {}
        meta = extra.get("meta") or {}
        self.parsed = SimpleNamespace(
            meta=SimpleNamespace(
                tile_size=self.tile_size,
                map_size=self.map_size,
                render_scale=scale,
                zoom_level=meta.get("zoom_level", 1.0),
                version=meta.get("version", extra.get("version", "1.1")),
            ),
            tilesets=self._tilesets,
            layers=self._layers,
            project_state=extra.get("project_state", {}),
        )

    @classmethod
    def load(
        cls,
        path: AnyPath,
        *,
        files: Files | None = None,
        extra_search_base: DiskPath | None = None,
        skip_missing_images: bool = True,
        nodes_dir: DiskPath | None = None,
        offset_tiles: tuple[int, int] | None = None,
        offset_x: int | None = None,
        offset_y: int | None = None,
    ) -> TilemapData:
        """Raises MapParseError. Offsets are whole cells, added after the origin shift.

        `path` may be a zipfile.Path or a path of importlib.resources. Or give `files`, from which
        the map, the files that it refers to and its renderer's sidecars are then read: a ZipFile,
        a folder of either kind, a mapping of paths to bytes, or a function that takes a path and
        returns bytes or None.
        """
        source = source_of(files)
        place = locate(path, source)
        x, y = offset_tiles or (0, 0)
        x, y = x if offset_x is None else offset_x, y if offset_y is None else offset_y
        try:
            native = _native.Map(
                **place,
                extra_search_base=extra_search_base,
                nodes_dir=nodes_dir,
                needs_images=not skip_missing_images,
                offset_tiles=(x, y),
            )
        except TilereelError as error:
            raise MapParseError(error.diagnostic) from None
        data = cls(native, place["path"], (x, y), source)
        if data._is_tiled and (x or y):
            raise ValueError("offsets apply to clip maps only; move the camera instead")
        return data

    @cached_property
    def surfaces(self) -> list[Surface | None]:
        """Each tileset's sheet; None where it is missing."""
        return [_surfaces.from_pixels(self._native.sheet(n)) for n in range(len(self._tilesets))]

    @cached_property
    def background_layer(self) -> SimpleNamespace | None:
        """The first image layer's `image_path`, `image_rect` and `surface`."""
        for layer in self._layers:
            if layer.image_path:
                surface = _surfaces.from_pixels(self._native.layer_image(layer.id))
                return SimpleNamespace(
                    image_path=layer.image_path, image_rect=layer.image_rect, surface=surface
                )
        return None

    def get_layers(
        self,
        *,
        include_hidden: bool = True,
        layer_type: str | None = None,
        sort_by_zindex: bool = True,
    ) -> list[Layer]:
        layers = [
            layer
            for layer in self._layers
            if (include_hidden or layer.visible) and layer_type in (None, layer.layer_type)
        ]
        return sorted(layers, key=lambda layer: layer.z_index) if sort_by_zindex else layers

    def get_layer(self, layer_id_or_name: int | str | Layer) -> Layer | None:
        return next((x for x in self._layers if layer_id_or_name in (x, x.id, x.name)), None)

    def get_tile_at(self, layer_id_or_name: int | str | Layer, x: int, y: int) -> Tile | None:
        layer = self.get_layer(layer_id_or_name)
        cell = None if layer is None else self._native.cell_at(layer.id, x, y)
        return None if cell is None else Tile(**cell)

    def get_tile_surface(self, ttype: int, variant: int) -> Surface | None:
        """Unscaled; None if it is out of range."""
        return _surfaces.from_pixels(self._native.tile(ttype, variant))

    def get_tile_properties(
        self, ttype: int, variant: int, placement: Tile | dict[str, Any] | None = None
    ) -> dict[str, Any]:
        """The tileset's properties for that tile, under those of a cell."""
        known = 0 <= ttype < len(self._tilesets)
        shared = self._tilesets[ttype].tile_properties.get(str(variant), {}) if known else {}
        own = placement.properties if isinstance(placement, Tile) else placement
        return {**shared, **(own or {})}

    def get_tileset_animation(self, ttype: int) -> dict[str, Any] | None:
        animation = self._tilesets[ttype].animation if 0 <= ttype < len(self._tilesets) else None
        return None if animation is None else dict(vars(animation))

    def get_object_surfaces(
        self, layer_id_or_name: int | str | Layer, *, scaled: bool = False
    ) -> list[tuple[Surface, float, float, int]]:
        """(surface, x, y, id) of each object that has a picture; x and y are its top left."""
        layer = self.get_layer(layer_id_or_name)
        scale = self.render_scale if scaled else 1.0
        found = []
        for number, item in layer.objects.items() if layer else ():
            surface = self._object_surface(item)
            if surface is None:
                continue
            width, height = surface.get_size()
            top = item.area.y - height if self._is_tiled else item.area.y
            if scale != 1:
                surface = _surfaces.scaled(surface, (width * scale, height * scale))
            found.append((surface, item.area.x * scale, top * scale, number))
        return found

    def get_placed_image_layer_surface(
        self, layer: int | str | Layer, *, render_scale: float = 1.0
    ) -> Surface | None:
        """An image layer's rectangle and placements on one surface, whose corner is the map's."""
        found = self.get_layer(layer)
        image = None if found is None else _surfaces.from_pixels(self._native.layer_image(found.id))
        if found is None or image is None:
            return None
        copies = [((p.x, p.y, p.w, p.h), p.mode == "repeat") for p in found.image_placements]
        if found.image_rect or not copies:
            copies.insert(0, (found.image_rect or (0, 0, *image.get_size()), False))
        boxes = [([int(side * render_scale) for side in box], repeats) for box, repeats in copies]
        right, bottom = (max(1, *(b[axis] + b[axis + 2] for b, _ in boxes)) for axis in (0, 1))
        result = _surfaces.blank((right, bottom))
        natural = (image.get_width() * render_scale, image.get_height() * render_scale)
        for (x, y, width, height), repeats in boxes:
            piece = _surfaces.scaled(image, natural if repeats else (width, height))
            result.set_clip((x, y, width, height))
            for top in range(y, y + height, piece.get_height()):
                for left in range(x, x + width, piece.get_width()):
                    result.blit(piece, (left, top))
        result.set_clip(None)
        return result

    def _object_surface(self, item: MapObject) -> Surface | None:
        size = (item.area.w, item.area.h)
        if self._is_tiled:
            tile = self.get_tile_surface(item.ttype, item.variant)
            return _surfaces.scaled(tile, size) if tile and min(size) > 0 else tile
        sheet = self.surfaces[item.ttype] if 0 <= item.ttype < len(self.surfaces) else None
        if sheet is None or size == sheet.get_size():
            return sheet and sheet.copy()
        row, column = divmod(item.variant, max(1, sheet.get_width() // self.tile_size[0]))
        cut = sheet.get_rect().clip(column * self.tile_size[0], row * self.tile_size[1], *size)
        return sheet.subsurface(cut).copy() if cut.size == size else None


load_map = TilemapData.load
