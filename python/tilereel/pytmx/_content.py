"""What a TiledMap holds and answers, apart from how it is read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeAlias

from ._elements import (
    TiledClassType,
    TiledElement,
    TiledObject,
    TiledObjectGroup,
    TiledTileLayer,
    TiledTileset,
    TileFlags,
    decode_gid,
    empty_flags,
)

ImageLoader: TypeAlias = Callable[..., Callable[..., Any]]


class _NoSuchGid(ValueError, IndexError):
    """pytmx documents the one and raises the other."""


class MapContent(TiledElement):
    """An empty map, for the reader to fill."""

    def __init__(self, image_loader: ImageLoader, kwargs: Mapping[str, Any]) -> None:
        super().__init__()
        self.image_loader = image_loader
        self.optional_gids: Iterable[int] = kwargs.get("optional_gids", set())
        # pytmx has this on by default, and yet gives an unused tile no gid.
        self.load_all_tiles: bool = kwargs.get("load_all_tiles", True)
        self._wants_unused: bool = kwargs.get("load_all_tiles", False)
        # pytmx calls a loader when the rest has been read. That of load_pygame need not wait.
        self._opens_early: bool = kwargs.get("_opens_early", False)
        self.invert_y: bool = kwargs.get("invert_y", True)
        self.layers: list[Any] = []
        self.tilesets: list[TiledTileset] = []
        self.images: list[Any] = []
        self.tile_properties: dict[int, dict[str, Any]] = {}
        self.layernames: dict[str, Any] = {}
        self.objects_by_id: dict[int, TiledObject] = {}
        self.objects_by_name: dict[str, TiledObject] = {}
        self.custom_types: dict[str, TiledClassType] = {}
        self.gidmap: dict[int, list[tuple[int, TileFlags]]] = defaultdict(list)
        self.imagemap: dict[tuple[int, Any], Any] = {(0, 0): 0}
        self.tiledgidmap: dict[int, int] = {}
        self.maxgid = 1
        self.version, self.tiledversion = "0.0", ""
        self.orientation, self.renderorder = "orthogonal", "right-down"
        self.width = self.height = self.tilewidth = self.tileheight = 0
        self.hexsidelength = self.nextobjectid = 0
        self.staggeraxis: str | None = None
        self.staggerindex: str | None = None
        self.background_color: str | None = None

    @property
    def objectgroups(self) -> Iterator[TiledObjectGroup]:
        return (layer for layer in self.layers if isinstance(layer, TiledObjectGroup))

    @property
    def objects(self) -> Iterator[TiledObject]:
        return chain(*self.objectgroups)

    @property
    def visible_layers(self) -> Iterator[Any]:
        return (layer for layer in self.layers if layer.visible)

    @property
    def visible_tile_layers(self) -> Iterator[int]:
        """Indexes into `layers`."""
        return self._visible(TiledTileLayer)

    @property
    def visible_object_groups(self) -> Iterator[int]:
        """Indexes into `layers`."""
        return self._visible(TiledObjectGroup)

    def _visible(self, kind: type[TiledElement]) -> Iterator[int]:
        return (n for n, each in enumerate(self.layers) if isinstance(each, kind) and each.visible)

    def add_layer(self, layer: TiledElement) -> None:
        self.layers.append(layer)
        self.layernames[layer.name] = layer

    def add_tileset(self, tileset: TiledTileset) -> None:
        self.tilesets.append(tileset)

    def get_layer_by_name(self, name: str) -> Any:
        """The last of that name. Raises ValueError."""
        if name not in self.layernames:
            raise ValueError(f"no layer is named {name!r}")
        return self.layernames[name]

    def get_object_by_id(self, obj_id: int) -> TiledObject:
        """Raises KeyError."""
        return self.objects_by_id[obj_id]

    def get_object_by_name(self, name: str) -> TiledObject:
        """The last of that name. Raises KeyError."""
        return self.objects_by_name[name]

    def get_tile_gid(self, x: float, y: float, layer: int) -> int:
        """Raises ValueError outside the map."""
        if x >= 0 and y >= 0 and layer >= 0:
            try:
                gid: int = self.layers[int(layer)].data[int(y)][int(x)]
                return gid
            except IndexError:
                pass
        raise ValueError(f"the map has no cell ({x}, {y}) in layer {layer}")

    def get_tile_image(self, x: int, y: int, layer: int) -> Any:
        """None for an empty cell. Raises ValueError outside the map."""
        if x >= 0 and y >= 0:
            try:
                found = self.layers[layer]
                if not isinstance(found, TiledTileLayer):
                    raise AssertionError(f"{found!r} is not a tile layer")
                return self.images[found.data[y][x]]
            except IndexError:
                pass
        raise ValueError(f"the map has no cell ({x}, {y}) in layer {layer}")

    def get_tile_image_by_gid(self, gid: int) -> Any:
        if not 0 <= int(gid) < len(self.images):
            raise _NoSuchGid(f"no image has the gid {gid}")
        return self.images[gid]

    def get_tile_properties(self, x: float, y: float, layer: int) -> dict[str, Any] | None:
        return self.tile_properties.get(self.get_tile_gid(x, y, layer))

    def get_tile_properties_by_gid(self, gid: int) -> dict[str, Any] | None:
        """Besides the tile's own, it has "id", "width", "height", "frames" and any "colliders"."""
        return self.tile_properties.get(gid)

    def get_tile_properties_by_layer(self, layer: int) -> Iterator[tuple[int, dict[str, Any]]]:
        if layer < 0:
            raise ValueError(f"the map has no layer {layer}")
        gids = set(chain.from_iterable(self.layers[int(layer)].data))
        return ((gid, self.tile_properties[gid]) for gid in gids if gid in self.tile_properties)

    def set_tile_properties(self, gid: int, properties: dict[str, Any]) -> None:
        self.tile_properties[gid] = properties

    def get_tile_locations_by_gid(self, gid: int) -> Iterator[tuple[int, int, int]]:
        """The x, y and layer of each such cell in the visible layers."""
        for index in self.visible_tile_layers:
            yield from ((x, y, index) for x, y, found in self.layers[index] if found == gid)

    def get_tile_colliders(self) -> Iterator[tuple[int, TiledObjectGroup]]:
        """Each gid that has shapes, with them. They do not follow the tile's flips."""
        found = self.tile_properties.items()
        return ((gid, each["colliders"]) for gid, each in found if each.get("colliders"))

    def get_tileset_from_gid(self, gid: int) -> TiledTileset:
        owners = [each for each in self.tilesets if each.firstgid <= self.tiledgidmap.get(gid, 0)]
        if not owners:
            raise ValueError(f"no tileset has the gid {gid}")
        return max(owners, key=lambda each: each.firstgid)

    def register_gid(self, tiled_gid: int, flags: TileFlags | None = None) -> int:
        """The gid for a tile of the file. A new one has no image until `reload_images`."""
        if not tiled_gid:
            return 0
        key = tiled_gid, flags or empty_flags
        known = self.imagemap.get(key)
        if known is None:
            known = self.imagemap[key] = self._new_gid(tiled_gid, key[1]), key[1]
        gid: int = known[0]
        return gid

    def _new_gid(self, tiled_gid: int, flags: TileFlags) -> int:
        gid = self.maxgid
        self.maxgid += 1
        self.gidmap[tiled_gid].append((gid, flags))
        self.tiledgidmap[gid] = tiled_gid
        return gid

    def register_gid_check_flags(self, tiled_gid: int) -> int:
        """The same for a gid that holds its flips."""
        return self.register_gid(*decode_gid(tiled_gid))

    def map_gid(self, tiled_gid: int) -> list[tuple[int, TileFlags]]:
        """The gid and flips of each use of a tile of the file."""
        return self.gidmap[int(tiled_gid)]

    def map_gid2(self, tiled_gid: int) -> list[tuple[int, TileFlags]]:
        """The same, after registering the tile if it has no use."""
        uses = self.gidmap[int(tiled_gid)]
        if not uses:
            self.register_gid(int(tiled_gid))
        return uses
