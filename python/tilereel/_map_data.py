"""What a loaded map says about its layers, tiles and objects."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, overload

from . import _native
from ._attributes import lazy_attribute
from ._files import DiskPath, Source
from ._read_only import ReadOnlyList, ReadOnlyNamespace, read_only, refuse_field
from ._types import PointLike, Rgba, Tree
from .diagnostics import _diagnostics
from .layers import Layer, LayerKey, _check_key, _each_key, _layers, _name_of, _unknown_layer
from .links import Links, _links
from .model import MapObject, Tile, TileInfo, _sides, _tile, _tile_info, _tileset, _xy

_FIXED = frozenset(
    (
        *("orientation", "class_name", "tile_size", "map_size", "render_scale", "properties"),
        *("tile_offset", "origin_offset", "background_color", "terrains", "enums", "parsed"),
    )
)


def _sheet_files(tree: Tree) -> Sequence[Path]:
    sheets = (item["stated"]["sheet"] for item in tree["tilesets"])
    paths = (Path(sheet["file"] if sheet else "") for sheet in sheets)
    return ReadOnlyList(path.resolve() if tree["onDisk"] else path for path in paths)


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
        self._tilesets = ReadOnlyList(
            _tileset(item, native.tile_properties(number), self._is_tiled)
            for number, item in enumerate(tree["tilesets"])
        )
        self._index = cache(lambda: _native.Index(native))
        self._layers_and_groups = _layers(tree["layers"], native, self._index, self._is_tiled)
        self._layers = ReadOnlyList(layer for layer in self._layers_and_groups if layer.id >= 0)
        self._tile_infos: dict[tuple[int, int], TileInfo] = {}
        self._saved_visible = [layer.visible for layer in self._layers]
        self._on_disk: bool = tree["onDisk"]
        self._file = Path(path).absolute() if self._on_disk else Path(path)
        self._search_base: Path | None = None
        self.map_path = Path(path)
        self.orientation: Final[str] = tree["orientation"]
        self.class_name: Final[str] = tree["className"]
        self.tile_size: Final[tuple[int, int]] = _sides(tree["tileSize"])
        self.map_size: Final[tuple[int, int]] = _sides(
            tree["cells"] if self._is_tiled else stated["cellsWithoutImages"]
        )
        self.render_scale: Final[float] = stated["renderScale"]
        self.properties: Final[Mapping[str, Any]] = read_only(tree["properties"])
        self.background_color: Final[Rgba | None] = tree["background"] and tuple(tree["background"])
        """The one that a Tiled map states. It is drawn only if you pass it on as `background`."""
        self.terrains: Final[Sequence[str]] = read_only(tree["terrains"])
        self.enums: Final[Mapping[str, Sequence[str]]] = read_only(tree["enums"])
        """The values of each enum in the map's Tiled project."""
        self.tile_offset: Final = tile_offset
        (across, down), (width, height) = _xy(stated["originShift"]), self.tile_size
        scale = self.render_scale
        self.origin_offset: Final[tuple[int, int]] = (
            across * int(width * scale),
            down * int(height * scale),
        )
        """How far everything was moved on loading, in scaled pixels."""
        self.warnings = _diagnostics(tree["warnings"])
        self.resolved_paths = _sheet_files(tree)
        extra = stated["keys"]
        meta = extra.get("meta") or {}
        self.parsed: Final = ReadOnlyNamespace(
            meta=ReadOnlyNamespace(
                tile_size=self.tile_size,
                map_size=self.map_size,
                render_scale=scale,
                zoom_level=meta.get("zoom_level", 1.0),
                version=meta.get("version", extra.get("version", "1.1")),
            ),
            tilesets=self._tilesets,
            layers=self._layers,
            project_state=read_only(extra.get("project_state", {})),
        )

    if not TYPE_CHECKING:  # It would make type checkers accept any name.

        def __setattr__(self, name: str, value: object) -> None:
            if name in _FIXED and name in vars(self):
                refuse_field(self, name)
            super().__setattr__(name, value)

    @lazy_attribute
    def _objects(self) -> list[MapObject]:
        """In the order in which the native index numbers them."""
        return ReadOnlyList(item for layer in self._layers for item in layer._objects)

    def get_raw(self) -> dict[str, Any]:
        """A clip map's JSON, read again from its file. It is empty for a Tiled map."""
        import json  # Few games need it, and it takes long to import.

        return {} if self._is_tiled else dict(json.loads(self._native.read_file(self._file)))

    def resolve_image_path(self, image_path: DiskPath) -> Path:
        """From the map's folder or, if the file is only there, from `extra_search_base`."""
        written = Path(os.fspath(image_path).replace("\\", "/"))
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

    def get_layer(self, layer_id_or_name: LayerKey) -> Layer | None:
        """None if the map has no such layer. Every other call then raises KeyError."""
        key = layer_id_or_name
        if not isinstance(key, str | int):
            _check_key(key)
        if isinstance(key, Layer):
            return next((x for x in self._layers if (x.id, x.name) == (key.id, key.name)), None)
        return next((x for x in self._layers if key in (x.id, x.name)), None)

    def get_tile_layers_dict(self, *, include_hidden: bool = True) -> dict[int, Layer]:
        layers = self.get_layers(
            include_hidden=include_hidden, layer_type="tile", sort_by_zindex=False
        )
        return {layer.id: layer for layer in layers}

    @overload
    def get_tile_at(self, layer_id_or_name: LayerKey, x: float, y: float) -> Tile | None: ...
    @overload
    def get_tile_at(self, layer_id_or_name: LayerKey, x: PointLike, /) -> Tile | None: ...
    def get_tile_at(
        self, layer_id_or_name: LayerKey, x: float | PointLike, y: float | None = None
    ) -> Tile | None:
        """What is painted at a column and a row, or None where nothing is."""
        cell = self._native.cell_at(self._find_layer(layer_id_or_name)._index, x, y)
        return None if cell is None else _tile(cell)

    def build_tile_map(
        self,
        exclude_layers: str | Layer | Iterable[str | Layer] | None = None,
        use_gids: bool = False,
    ) -> dict[tuple[int, int], tuple[tuple[int, int], ...]]:
        """Each cell's distinct (variant, flips), bottom first, for tilemap-parser's collision.

        Hidden layers count, and those without `collision_enabled` do not. The flips are the sum of
        1 for `flip_h`, 2 for `flip_v` and 4 for `flip_d`.
        """
        excluded = list(map(_name_of, _each_key(exclude_layers)))
        first_gids = dict(enumerate(tileset.firstgid for tileset in self._tilesets))
        stacks: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}
        for layer in self.get_layers(layer_type="tile"):
            if not layer.collision_enabled or layer.name in excluded:
                continue
            for position, tile in layer.tiles.items():
                gid = first_gids.get(tile.ttype, 0) + tile.variant if tile.gid is None else tile.gid
                flips = tile.flip_h + 2 * tile.flip_v + 4 * tile.flip_d
                entry = (int(gid) if use_gids else tile.variant, flips)
                if entry not in (stack := stacks.get(position, ())):
                    stacks[position] = (*stack, entry)
        return stacks

    def get_tile_properties(
        self, ttype: int, variant: int, placement: Tile | Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """The tileset's properties for that tile, under those of a cell."""
        ttype, variant = _native.whole(ttype, "ttype"), _native.whole(variant, "variant")
        known = 0 <= ttype < len(self._tilesets)
        shared = self._tilesets[ttype].tile_properties.get(str(variant), {}) if known else {}
        own = placement.properties if isinstance(placement, Tile) else placement
        return {**shared, **(own or {})}

    def get_tile_info(self, ttype: int, variant: int) -> TileInfo:
        """Its parts are empty if the tileset says nothing about the tile."""
        ttype, variant = _native.whole(ttype, "ttype"), _native.whole(variant, "variant")
        if (ttype, variant) not in self._tile_infos:
            self._tile_infos[ttype, variant] = _tile_info(
                self._index().describe_tile(ttype, variant)
            )
        return self._tile_infos[ttype, variant]

    def get_tileset_animation(self, ttype: int) -> dict[str, Any] | None:
        ttype = _native.whole(ttype, "ttype")
        animation = self._tilesets[ttype].animation if 0 <= ttype < len(self._tilesets) else None
        return None if animation is None else dict(vars(animation))

    @property
    def origin(self) -> tuple[int, int]:
        """Where the map's own (0, 0) lies in the whole picture."""
        return self._index().origin()

    @property
    def links(self) -> Links:
        """The doors and arrival points of a generated map."""
        return _links(*self._native.links())

    @property
    def objects(self) -> Sequence[MapObject]:
        """Those of all layers, in file order, hidden ones included."""
        return self._objects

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
        return list(self._objects)

    def _find_layer(self, key: LayerKey) -> Layer:
        layer = self.get_layer(key)
        if layer is None:
            raise _unknown_layer(key, self._layers_and_groups)
        return layer

    def _follow_visibility(self, scene: _native.Scene, include_hidden: bool) -> None:
        """Makes a new scene obey `Layer.visible`. A layer that it leaves out now stays out."""
        for layer, saved in zip(self._layers, self._saved_visible, strict=True):
            if include_hidden or layer.visible:
                layer._drawn_by.add(scene)
            if layer.visible != saved and not include_hidden:
                scene.set_layer(layer._index, layer.visible, None, ..., None, None, None)
