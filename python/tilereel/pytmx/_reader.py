"""Fills a TiledMap from the description of a map that Tilereel has read."""

from __future__ import annotations

import os
from itertools import compress, zip_longest
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

from .. import _native
from ..diagnostics import _diagnostics, _log
from . import _values
from ._content import MapContent
from ._elements import (
    AnimationFrame,
    Point,
    TiledElement,
    TiledGroupLayer,
    TiledImageLayer,
    TiledObject,
    TiledObjectGroup,
    TiledTileLayer,
    TiledTileset,
    TileFlags,
)
from ._origin import FileCell, Origin, Picture
from ._values import as_text, attributes

_Tree: TypeAlias = dict[str, Any]
_Element = TypeVar("_Element", bound=TiledElement)

_xy, _sides = itemgetter("x", "y"), itemgetter("width", "height")

_LAYER_ORDER = ("group", "tile", "image", "object")
_ALIGNMENTS = (
    *("topleft", "top", "topright"),
    *("left", "center", "right"),
    *("bottomleft", "bottom", "bottomright"),
)
_NOT_ATTRIBUTES = frozenset({"type", "gid", "point", "ellipse", "capsule"})
_MOST_CELLS = 1 << 28
_CHUNK = 16


def read_map(tmx: MapContent, origin: Origin) -> None:
    native, tree = origin.describe()
    for warning in _diagnostics(tree["warnings"]):
        if warning.code != "missing-image":  # That is for the image loader to say.
            _log(warning)
    _Reader(tmx, origin, native, tree).read()


def _covered_cells(native: _native.Map, tree: _Tree) -> tuple[int, int, int, int]:
    """The cells that the layers' `data` hold. A corner before (0, 0) is that of a chunk."""
    boxes = [(0, 0, *_sides(tree["cells"]))]
    if tree["stated"]["infinite"] or tree["stated"]["kind"] != "tiled":
        painted = (layer["index"] for layer in tree["layers"] if layer["stated"]["cellCount"])
        boxes += (_native.painted_area(native, index) for index in painted)
    left, top = (min(box[axis] for box in boxes) // _CHUNK * _CHUNK for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    layers = sum(layer["kind"] == "tile" for layer in tree["layers"])
    if max(right - left, 1) * (bottom - top) * layers > _MOST_CELLS:
        raise ValueError("the rectangle around the map is over the limit of 2^28 cells")
    if (left or top) and tree["orientation"] not in ("orthogonal", "isometric"):
        raise NotImplementedError(
            f"tilereel.pytmx leaves out {tree['orientation']} maps with cells before (0, 0); "
            "use tilereel.load_map"
        )
    return left, top, right - left, bottom - top


class _Reader:
    def __init__(self, tmx: MapContent, origin: Origin, native: _native.Map, tree: _Tree) -> None:
        self._tmx, self._origin, self._native, self._tree = tmx, origin, native, tree
        self._area = _covered_cells(native, tree)
        self._tiles = [_native.stated_tiles(native, n) for n in range(len(tree["tilesets"]))]
        self._first_gids: list[int] = []
        self._rare_gids: dict[str, int] = {}
        self._relative_paths: dict[str, str] = {}
        self._templated: list[tuple[TiledObject, _Tree]] = []
        origin.is_tiled = tree["stated"]["kind"] == "tiled"
        origin.tileset_count = len(tree["tilesets"])
        self._cuts = None if origin.is_tiled else _native.Index(native)

    def read(self) -> None:
        """The order of these steps decides the gids."""
        tmx, tree = self._tmx, self._tree
        self._read_header()
        for each in tree["tilesets"]:
            tmx.add_tileset(self._tileset(each))
        if tmx._opens_early:  # Each tile that has data will get an image.
            self._origin.open_sheets(tmx, compress(tmx.tilesets, self._tiles))
        for kind in _LAYER_ORDER:
            for each in tree["layers"]:
                if each["kind"] == kind:
                    tmx.add_layer(self._layer(each))
                    self._origin.layer_numbers[id(tmx.layers[-1])] = each["index"]
        if tmx._opens_early:
            self._origin.open_sheets(tmx, self._origin.tiles_in_use(tmx))
        for tileset, each, tiles in zip(tmx.tilesets, tree["tilesets"], self._tiles, strict=True):
            self._read_tiles(tileset, tiles, each["stated"]["source"])
        for layer in tmx.layers:
            if isinstance(layer, TiledImageLayer) and layer.source:
                sheet = tree["layers"][self._origin.layer_numbers[id(layer)]]["stated"]["sheet"]
                layer.gid = self._gid_of_picture(self._picture(sheet, layer.source))
        self._register_the_rest()
        self._finish_objects()

    def _read_header(self) -> None:
        tmx, tree, stated = self._tmx, self._tree, self._tree["stated"]
        tmx.properties = self._properties(stated)
        if self._origin.is_tiled:
            taken = vars(tmx).keys() - {"version", "tiledversion", "nextobjectid"}
            given = attributes(stated["keys"])
            vars(tmx).update((key, given[key]) for key in given if key not in taken)
            vars(tmx)["infinite"] = as_text(stated["infinite"])
        tmx.orientation, tmx.renderorder = tree["orientation"], stated["renderOrder"]
        tmx.width, tmx.height = self._area[2:]
        tmx.tilewidth, tmx.tileheight = _sides(tree["tileSize"])
        tmx.background_color = stated["keys"].get("backgroundcolor")
        tmx.hexsidelength = stated["hexSide"]
        if tmx.orientation in ("staggered", "hexagonal"):
            tmx.staggeraxis, tmx.staggerindex = stated["staggerAxis"], stated["staggerIndex"]
        vars(tmx).update(_unusual("parallaxorigin", stated["parallaxOrigin"], 0))

    def _properties(self, tree: _Tree) -> dict[str, Any]:
        listed = tree.get("properties")
        return _values.properties(listed, self._tmx.custom_types) if listed else {}

    def _make(self, kind: type[_Element], tree: _Tree, values: dict[str, Any]) -> _Element:
        element = kind()
        vars(element).update(values, parent=self._tmx, properties=self._properties(tree))
        return element

    def _from_map(self, file: str) -> str:
        if file not in self._relative_paths:
            try:
                self._relative_paths[file] = os.path.relpath(file, self._origin.path.parent)
            except ValueError:  # On another drive.
                return file
        return self._relative_paths[file]

    def _source(self, sheet: _Tree, tileset_file: str = "") -> str:
        """The path from the map's folder. A picture inside the map is a data: address."""
        written: str = sheet["embedded"] or sheet["path"]
        if not sheet["file"]:
            return written
        if not self._origin.is_tiled:
            return self._from_map(sheet["file"])
        folder = os.path.dirname(self._from_map(tileset_file)) if tileset_file else ""
        return os.path.join(folder, written.replace("\\", "/"))

    def _picture(self, sheet: _Tree, source: str) -> Picture:
        filename = os.path.join(self._origin.folder, source) if sheet["file"] else source
        return Picture(filename, _key_of(sheet))

    def _tileset(self, tree: _Tree) -> TiledTileset:
        stated = tree["stated"]
        first = stated["firstGid"]
        if not (first and self._origin.is_tiled):  # A clip map's, or one that a template brought.
            first = 1
            earlier = zip(self._first_gids, self._tree["tilesets"], self._tiles, strict=False)
            for known, each, tiles in earlier:
                after = max([each["tileCount"], *(tile[0] + 1 for tile in tiles)])
                first = max(first, known + max(after, 1))
        self._first_gids.append(first)
        values = {key: stated[key] for key in ("name", "spacing", "margin", "columns")}
        values["tilewidth"], values["tileheight"] = _sides(tree["tileSize"])
        values |= {"firstgid": first, "tilecount": tree["tileCount"]}
        values |= {"source": None, "trans": None, "width": 0, "height": 0}
        offset = _xy(stated["offset"])
        values["offset"] = tuple(map(str, offset)) if any(offset) else (0, 0)
        if self._origin.is_tiled:
            values |= attributes(stated["keys"])
        if anchor := stated["anchor"]:
            values["objectalignment"] = _ALIGNMENTS[round(anchor["x"] * 2 + anchor["y"] * 6)]
        if sheet := stated["sheet"]:
            source = self._source(sheet, stated["source"])
            values.update(sheet["size"], source=source, trans=_key_of(sheet))
            self._origin.sheets[first] = self._picture(sheet, source)
        return self._make(TiledTileset, stated, values)

    def _read_tiles(
        self, tileset: TiledTileset, tiles: list[_native._StatedTile], tileset_file: str
    ) -> None:
        tmx, first = self._tmx, tileset.firstgid
        size = {"width": tileset.tilewidth, "height": tileset.tileheight}
        register, uses_of, by_gid = tmx.register_gid, tmx.map_gid2, tmx.tile_properties
        for number, frames, properties, tree in tiles:
            if tree is None:
                found = {"id": number, **properties, **size, "frames": []}
            else:
                found = self._tile_facts(tree, first, size, tileset_file)
            if frames:
                found["frames"] = [AnimationFrame(register(first + n), ms) for n, ms in frames]
            if tree and tree["collision"]:
                found["colliders"] = self._colliders(tree["collision"])
            for gid, _ in uses_of(first + number):
                by_gid[gid] = found

    def _tile_facts(self, tree: _Tree, first_gid: int, size: _Tree, tileset_file: str) -> _Tree:
        """For a tile that has more than frames and plain properties."""
        keys, sheet, part = tree["keys"], tree["sheet"], tree["region"]
        found = {"id": tree["id"], **attributes(keys)}
        if isinstance(keys.get("terrain"), list):
            found["terrain"] = ",".join("" if each == -1 else str(each) for each in keys["terrain"])
        if part:
            found["x"], found["y"] = map(float, _xy(part))
        found |= self._properties(tree)
        if sheet:
            source = self._source(sheet, tileset_file)
            width, height = (str(side) if side else None for side in _sides(part or sheet["size"]))
            found.update(source=source, trans=_key_of(sheet), width=width, height=height)
            region = (*_xy(part), *_sides(part)) if part else None
            picture = self._picture(sheet, source)._replace(region=region)
            self._origin.collected[first_gid + tree["id"]] = picture
        else:
            found |= size
        found["frames"] = []
        return found

    def _colliders(self, tree: _Tree) -> TiledObjectGroup:
        keys = tree["keys"]
        values = {"name": keys.get("name") or None, "color": None, "opacity": 1, "visible": 1}
        values |= {"offsetx": 0, "offsety": 0, "draworder": "index"}
        values |= {key: keys[key] for key in ("id", "draworder", "color") if key in keys}
        group = self._make(TiledObjectGroup, tree, values)
        group += map(self._object, tree["objects"])
        return group

    def _layer(self, tree: _Tree) -> TiledElement:
        stated, index = tree["stated"], tree["index"]
        values = attributes(stated["keys"]) if self._origin.is_tiled else {}
        values.update(id=stated["id"], name=tree["name"] or None)
        values.update(visible=stated["visible"], opacity=tree["opacity"])
        if tree["kind"] != "tile":  # pytmx's defaults for these are plain numbers.
            values.update((key, 1) for key in ("visible", "opacity") if values[key] == 1)
        values["offsetx"], values["offsety"] = (
            int(side) if side == int(side) else side
            for side in _xy(stated["imageRect"] or stated["offset"])
        )
        values |= _unusual("parallax", stated["parallax"], 1)
        values |= _unusual("repeat", stated["repeat"], 0)
        if stated["tint"]:
            values["tintcolor"] = stated["tint"]
        if tree["kind"] == "group":
            return self._make(TiledGroupLayer, stated, values)
        if tree["kind"] == "tile":
            gids = [self._gid_of(cell) for cell in _native.palette(self._native, index)]
            values["data"] = _native.gid_rows(self._native, index, self._area, gids)
            values["width"], values["height"] = self._area[2:]
            return self._make(TiledTileLayer, stated, values)
        if tree["kind"] == "image":
            sheet = stated["sheet"]
            values.update(
                gid=0, source=sheet and self._source(sheet), trans=sheet and _key_of(sheet)
            )
            return self._make(TiledImageLayer, stated, values)
        values.setdefault("color", None)
        values.update((key, float(values[key])) for key in ("width", "height") if key in values)
        values["draworder"] = "topdown" if stated["ySort"] else "index"
        group = self._make(TiledObjectGroup, stated, values)
        tmx = self._tmx
        across = tmx.tileheight if tmx.orientation == "isometric" else tmx.tilewidth
        regions = self._cuts.object_regions(index) if self._cuts else []
        for each, region in zip_longest(self._native.stated_objects(index), regions):
            each["x"] -= self._area[0] * across
            each["y"] -= self._area[1] * tmx.tileheight
            group.append(made := self._object(each, region))
            tmx.objects_by_id[made.id] = tmx.objects_by_name[made.name] = made
        return group

    def _object(self, tree: _Tree, region: tuple[int, int, int, int] | None = None) -> TiledObject:
        """`region` is the part of its sheet that a clip map's object shows."""
        keys, tile, (x, y) = tree["keys"], tree["tile"], _xy(tree)
        others = keys.keys() - _NOT_ATTRIBUTES
        values = attributes({key: keys[key] for key in others}) if others else {}
        values.update(
            id=tree["id"],
            name=tree["name"] or None,
            type=keys.get("type") or None,
            x=x,
            y=y,
            width=tree["width"] or 0,
            height=tree["height"] or 0,
            rotation=tree["rotation"] or 0,
            gid=0,
            visible=tree["visible"] and 1,
            closed="polyline" not in keys,
            template=self._from_map(tree["template"]) if tree["template"] else None,
        )
        if corners := keys.get("polygon") or keys.get("polyline"):
            xs, ys = ([float(corner[axis]) for corner in corners] for axis in "xy")
            values["points"] = tuple(Point(x + a, y + b) for a, b in zip(xs, ys, strict=True))
            values["width"], values["height"] = (max(0, *v) - min(0, *v) for v in (xs, ys))
        made = self._make(TiledObject, tree, values)
        if tile and region:
            made.gid = self._gid_of_cut(tile["tileset"], region)
        elif tile and tree["tileIsInherited"]:
            self._templated.append((made, tile))
        elif tile:
            made.gid = self._gid_of(tile)
        return made

    def _gid_of(self, cell: _Tree) -> int:
        tileset, tile = cell["tileset"], cell["tile"]
        if not 0 <= tileset < len(self._first_gids) or tile < 0:
            return 0
        if not self._origin.is_tiled and tile >= self._tree["tilesets"][tileset]["tileCount"]:
            return 0  # Its number would belong to the next tileset.
        flips = TileFlags(cell["flipH"], cell["flipV"], cell["flipD"])
        known = self._first_gids[tileset] + tile, flips
        if not cell["hex120"] and not cell["properties"]:
            return self._tmx.register_gid(*known)
        key = repr(cell)
        if key not in self._rare_gids:
            gid = self._rare_gids[key] = self._tmx._new_gid(*known)
            self._origin.cells[gid] = FileCell(
                tileset, tile, flips, cell["hex120"], cell["properties"] or None
            )
        return self._rare_gids[key]

    def _gid_of_cut(self, tileset: int, region: tuple[int, int, int, int]) -> int:
        """A clip map's object shows any rectangle of its sheet."""
        if not all(region[2:]):
            return 0
        sheet = self._origin.sheets[self._first_gids[tileset]]
        key = repr((tileset, region))
        if key not in self._rare_gids:
            self._rare_gids[key] = self._gid_of_picture(sheet._replace(region=region))
        return self._rare_gids[key]

    def _gid_of_picture(self, picture: Picture) -> int:
        gid = self._tmx.maxgid
        self._tmx.maxgid += 1
        self._origin.pictures[gid] = picture
        return gid

    def _register_the_rest(self) -> None:
        """What pytmx gives no gid comes last, so that every other gid is the same as there."""
        tmx = self._tmx
        for made, cell in self._templated:
            made.gid = self._gid_of(cell)
            first_use = tmx.gidmap[tmx.tiledgidmap[made.gid]][0][0]
            if first_use in tmx.tile_properties:
                tmx.tile_properties[made.gid] = tmx.tile_properties[first_use]
        for gid, rare in self._origin.cells.items():
            if rare.properties:
                tileset = tmx.tilesets[rare.ttype]
                size = {"width": tileset.tilewidth, "height": tileset.tileheight}
                usual = tmx.tile_properties.get(gid) or {"id": rare.variant, **size, "frames": []}
                tmx.tile_properties[gid] = {**usual, **rare.properties}
        for tiled_gid in sorted(tmx.optional_gids):
            tmx.map_gid2(tiled_gid)
        for tileset in tmx.tilesets if tmx._wants_unused else ():
            for tile in range(tileset.tilecount if tileset.source else 0):
                tmx.map_gid2(tileset.firstgid + tile)

    def _finish_objects(self) -> None:
        tmx = self._tmx
        for made in tmx.objects:
            if made.gid:
                for key, value in tmx.tile_properties.get(made.gid, {}).items():
                    made.properties.setdefault(key, value)
                if tmx.invert_y and self._origin.is_tiled:
                    vars(made)["y"] -= made.height


def _key_of(sheet: _Tree) -> str | None:
    return sheet["colorKey"][1:] if sheet["colorKey"] else None


def _unusual(name: str, pair: _Tree, usual: float) -> dict[str, str]:
    """Tiled writes such an attribute only where it is not the usual one."""
    return {name + axis: as_text(v) for axis, v in pair.items() if v != usual}
