"""What a loaded map says about its layers, tiles and objects."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeAlias

from . import _native
from ._files import DiskPath, Source
from .diagnostics import _diagnostics
from .model import Layer, MapObject, Tile, TileInfo, _layers, _sides, _tile_info, _tileset, _xy

_LayerKey: TypeAlias = int | str | Layer


class MapData:
    """The part of TilemapData that needs no pygame."""

    def __init__(
        self,
        native: _native.Map,
        path: DiskPath,
        tile_offset: tuple[int, int],
        files: Source | None,
    ) -> None:
        tree = native.describe()
        self._native = native
        self._files = files
        stated = tree["stated"]
        self._is_tiled: bool = stated["kind"] == "tiled"
        self._tilesets = [
            _tileset(item, native.tile_properties(number), self._is_tiled)
            for number, item in enumerate(tree["tilesets"])
        ]
        self._index = cache(lambda: _native.Index(native))
        self._layers = _layers(tree["layers"], native, self._index, self._is_tiled)
        self._tile_infos: dict[tuple[int, int], TileInfo] = {}
        self._saved_visible = [layer.visible for layer in self._layers]
        self._on_disk: bool = tree["onDisk"]
        self._file = Path(path).absolute() if self._on_disk else Path(path)
        self._search_base: Path | None = None
        self.map_path = Path(path)
        self.orientation: str = tree["orientation"]
        self.class_name: str = tree["className"]
        self.tile_size: tuple[int, int] = _sides(tree["tileSize"])
        self.map_size: tuple[int, int] = _sides(
            tree["cells"] if self._is_tiled else stated["cellsWithoutImages"]
        )
        self.render_scale: float = stated["renderScale"]
        self.properties: dict[str, Any] = tree["properties"]
        self.tile_offset = tile_offset
        (across, down), (width, height) = _xy(stated["originShift"]), self.tile_size
        scale = self.render_scale
        self.origin_offset: tuple[int, int] = (
            across * int(width * scale),
            down * int(height * scale),
        )
        """How far everything was moved on loading, in scaled pixels."""
        self.warnings = _diagnostics(tree["warnings"])
        sheets = (item["stated"]["sheet"] for item in tree["tilesets"])
        paths = (Path(sheet["file"] if sheet else "") for sheet in sheets)
        self.resolved_paths = [path.resolve() if self._on_disk else path for path in paths]
        extra = stated["keys"]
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

    @cached_property
    def _objects(self) -> list[MapObject]:
        """In the order in which the native index numbers them."""
        return [item for layer in self._layers for item in layer._objects]

    def get_raw(self) -> dict[str, Any]:
        """A clip map's JSON, read again from its file. It is empty for a Tiled map."""
        return {} if self._is_tiled else dict(json.loads(self._native.read_file(self._file)))

    def resolve_image_path(self, image_path: str) -> Path:
        """From the map's folder or, if the file is only there, from `extra_search_base`."""
        written = Path(image_path.replace("\\", "/"))
        if written.is_absolute():
            return written
        places = [base / written for base in (self._file.parent, self._search_base) if base]
        found = next(filter(self._native.has_file, places), places[0])
        return found.resolve() if self._on_disk else Path(posixpath.normpath(found.as_posix()))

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

    def get_layer(self, layer_id_or_name: _LayerKey) -> Layer | None:
        return next((x for x in self._layers if layer_id_or_name in (x, x.id, x.name)), None)

    def get_tile_layers_dict(self, *, include_hidden: bool = True) -> dict[int, Layer]:
        layers = self.get_layers(
            include_hidden=include_hidden, layer_type="tile", sort_by_zindex=False
        )
        return {layer.id: layer for layer in layers}

    def get_tile_at(self, layer_id_or_name: _LayerKey, x: float, y: float) -> Tile | None:
        """x and y are a cell's column and row. No cell has a fractional one."""
        layer = self.get_layer(layer_id_or_name)
        if layer is None or not all(abs(side) < 2**63 and side == int(side) for side in (x, y)):
            return None
        cell = self._native.cell_at(layer._index, int(x), int(y))
        return None if cell is None else Tile(**cell)

    def build_tile_map(
        self, exclude_layers: Collection[str] | None = None, use_gids: bool = False
    ) -> dict[tuple[int, int], tuple[tuple[int, int], ...]]:
        """Each cell's distinct (variant, flips), bottom first, for tilemap-parser's collision.

        Hidden layers count, and those without `collision_enabled` do not. The flips are the sum of
        1 for `flip_h`, 2 for `flip_v` and 4 for `flip_d`.
        """
        first_gids = dict(enumerate(tileset.firstgid for tileset in self._tilesets))
        stacks: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}
        for layer in self.get_layers(layer_type="tile"):
            if not layer.collision_enabled or layer.name in (exclude_layers or ()):
                continue
            for position, tile in layer.tiles.items():
                gid = first_gids.get(tile.ttype, 0) + tile.variant if tile.gid is None else tile.gid
                flips = tile.flip_h + 2 * tile.flip_v + 4 * tile.flip_d
                entry = (int(gid) if use_gids else tile.variant, flips)
                if entry not in (stack := stacks.get(position, ())):
                    stacks[position] = (*stack, entry)
        return stacks

    def get_tile_properties(
        self, ttype: int, variant: int, placement: Tile | dict[str, Any] | None = None
    ) -> dict[str, Any]:
        """The tileset's properties for that tile, under those of a cell."""
        known = 0 <= ttype < len(self._tilesets)
        shared = self._tilesets[ttype].tile_properties.get(str(variant), {}) if known else {}
        own = placement.properties if isinstance(placement, Tile) else placement
        return {**shared, **(own or {})}

    def get_tile_info(self, ttype: int, variant: int) -> TileInfo:
        """Its parts are empty if the tileset says nothing about the tile."""
        if (ttype, variant) not in self._tile_infos:
            self._tile_infos[ttype, variant] = _tile_info(
                self._index().describe_tile(ttype, variant)
            )
        return self._tile_infos[ttype, variant]

    def get_tileset_animation(self, ttype: int) -> dict[str, Any] | None:
        animation = self._tilesets[ttype].animation if 0 <= ttype < len(self._tilesets) else None
        return None if animation is None else dict(vars(animation))

    @property
    def origin(self) -> tuple[int, int]:
        """Where the map's own (0, 0) lies in the whole picture."""
        return self._index().origin()

    @property
    def objects(self) -> list[MapObject]:
        """Those of all layers, in file order, hidden ones included."""
        return list(self._objects)

    def get_object(self, id_or_name: int | str) -> MapObject | None:
        """The first. In a clip map, each layer numbers its own objects."""
        if isinstance(id_or_name, str):
            return next(iter(self.find_objects(name=id_or_name)), None)
        number = self._index().object_with_id(id_or_name)
        return None if number is None else self._objects[number]

    def find_objects(
        self, *, name: str | None = None, class_name: str | None = None
    ) -> list[MapObject]:
        """Those that match all that is given, in file order."""
        if name is not None:
            named = (self._objects[number] for number in self._index().objects_named(name))
            return [item for item in named if class_name is None or item.class_name == class_name]
        if class_name is not None:
            return [self._objects[number] for number in self._index().objects_of_class(class_name)]
        return self.objects

    def _follow_visibility(
        self, scene: _native.Scene, places: Mapping[object, list[int]], include_hidden: bool
    ) -> None:
        """Makes a new scene obey `Layer.visible`. A layer that it leaves out now stays out."""
        for layer, saved in zip(self._layers, self._saved_visible, strict=True):
            own = places.get(layer.id, [])
            if include_hidden or layer.visible:
                layer._drawn_by[scene] = own
            for place in own if bool(layer.visible) != saved and not include_hidden else ():
                scene.set_layer_visible(place, layer._is_shown())
