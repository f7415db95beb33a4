"""Fills a TiledMap from the outline of a map that Tilereel has read."""

from __future__ import annotations

import logging
import os
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from .. import _native
from ..diagnostics import _diagnostics
from ..model import Tile
from . import _values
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
from ._origin import Origin, Picture
from ._values import as_text, attributes, color_text

if TYPE_CHECKING:
    from ._map import TiledMap

_Tree: TypeAlias = dict[str, Any]
_Element = TypeVar("_Element", bound=TiledElement)

_LAYER_ORDER = ("group", "tile", "image", "object")
_ALIGNMENTS = (
    *("topleft", "top", "topright"),
    *("left", "center", "right"),
    *("bottomleft", "bottom", "bottomright"),
)
_OBJECT_KEYS = frozenset(
    {"id", "name", "type", "x", "y", "width", "height", "rotation", "visible", "properties"}
    | {"cell", "inherited", "gid", "template", "point", "ellipse", "capsule"}
)
_MOST_CELLS = 1 << 28
_CHUNK = 16


def read_map(tmx: TiledMap, origin: Origin) -> None:
    native, tree = origin.outline()
    for warning in _diagnostics(tree["warnings"]):
        if warning.code != "missing-image":  # That is for the image loader to say.
            logging.getLogger("tilereel").warning("%s", warning)
    _Reader(tmx, origin, native, tree).read()


def _covered_cells(tree: _Tree) -> tuple[int, int, int, int]:
    """The cells that the layers' `data` hold. A corner before (0, 0) is that of a chunk."""
    boxes = [(0, 0, *tree["size"]), *tree["painted"]]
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
    def __init__(self, tmx: TiledMap, origin: Origin, native: _native.Map, tree: _Tree) -> None:
        self._tmx, self._origin, self._native, self._tree = tmx, origin, native, tree
        self._area = _covered_cells(tree)
        self._first_gids: list[int] = []
        self._rare_gids: dict[str, int] = {}
        self._templated: list[tuple[TiledObject, tuple[Any, ...]]] = []
        origin.is_tiled, origin.tileset_count = tree["is_tiled"], len(tree["tilesets"])

    def read(self) -> None:
        """The order of these steps decides the gids."""
        tmx, tree = self._tmx, self._tree
        self._read_header()
        for each in tree["tilesets"]:
            tmx.add_tileset(self._tileset(each))
        layers = sorted(enumerate(tree["layers"]), key=lambda pair: pair[1]["z_index"])
        for kind in _LAYER_ORDER:
            for number, each in layers:
                if each["kind"] == kind:
                    tmx.add_layer(self._layer(number, each))
                    self._origin.layer_numbers[id(tmx.layers[-1])] = number
        for tileset, each in zip(tmx.tilesets, tree["tilesets"], strict=True):
            for tile in each["tiles"]:
                self._read_tile(tileset, tile, each["source"])
        for layer in tmx.layers:
            if isinstance(layer, TiledImageLayer) and layer.source:
                sheet = tree["layers"][self._origin.layer_numbers[id(layer)]]["sheet"]
                layer.gid = self._gid_of_picture(self._picture(sheet, layer.source))
        self._register_the_rest()
        self._finish_objects()

    def _read_header(self) -> None:
        tmx, tree = self._tmx, self._tree
        tmx.properties = self._properties(tree)
        if tree["is_tiled"]:
            taken = vars(tmx).keys() - {"version", "tiledversion", "nextobjectid"}
            extra = attributes(tree["extra"])
            vars(tmx).update((key, extra[key]) for key in extra if key not in taken)
            vars(tmx)["infinite"] = as_text(tree["infinite"])
        tmx.orientation, tmx.renderorder = tree["orientation"], tree["renderorder"]
        tmx.width, tmx.height = self._area[2:]
        tmx.tilewidth, tmx.tileheight = tree["tile_size"]
        tmx.background_color = tree["extra"].get("backgroundcolor")
        tmx.hexsidelength = tree["hexsidelength"]
        if tmx.orientation in ("staggered", "hexagonal"):
            tmx.staggeraxis, tmx.staggerindex = tree["staggeraxis"], tree["staggerindex"]
        vars(tmx).update(_stated("parallaxorigin", tree["parallax_origin"], 0))

    def _properties(self, tree: _Tree) -> dict[str, Any]:
        listed = tree.get("properties")
        return _values.properties(listed, self._tmx.custom_types) if listed else {}

    def _make(self, kind: type[_Element], tree: _Tree, values: dict[str, Any]) -> _Element:
        element = kind()
        vars(element).update(values, parent=self._tmx, properties=self._properties(tree))
        return element

    def _from_map(self, file: str) -> str:
        try:
            return os.path.relpath(file, self._origin.path.parent)
        except ValueError:  # On another drive.
            return file

    def _source(self, sheet: _Tree, tileset_file: str = "") -> str:
        """The path from the map's folder. A picture inside the map is a data: address."""
        written: str = sheet["path"]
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
        first = tree["firstgid"]
        if not (first and self._origin.is_tiled):  # A clip map's, or one that a template brought.
            first = 1
            for known, each in zip(self._first_gids, self._tree["tilesets"], strict=False):
                after = max([each["tilecount"], *(tile["id"] + 1 for tile in each["tiles"])])
                first = max(first, known + max(after, 1))
        self._first_gids.append(first)
        sheet = tree["sheet"]
        same = ("name", "tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns")
        values = {key: tree[key] for key in same}
        values |= {"firstgid": first, "source": None, "trans": None, "width": 0, "height": 0}
        values["offset"] = tuple(map(str, tree["offset"])) if any(tree["offset"]) else (0, 0)
        if self._origin.is_tiled:
            values |= attributes(tree["extra"])
        if tree["anchor"]:
            values["objectalignment"] = _ALIGNMENTS[
                round(tree["anchor"][0] * 2 + tree["anchor"][1] * 6)
            ]
        if sheet:
            source, (width, height) = self._source(sheet, tree["source"]), sheet["size"]
            values.update(source=source, trans=_key_of(sheet), width=width, height=height)
            self._origin.sheets[first] = self._picture(sheet, source)
        return self._make(TiledTileset, tree, values)

    def _read_tile(self, tileset: TiledTileset, tree: _Tree, tileset_file: str) -> None:
        tmx, extra, sheet = self._tmx, tree["extra"], tree["sheet"]
        tiled_gid = tileset.firstgid + tree["id"]
        found = {"id": tree["id"], **attributes(extra)}
        if isinstance(extra.get("terrain"), list):
            found["terrain"] = ",".join(
                "" if each == -1 else str(each) for each in extra["terrain"]
            )
        if tree["region"]:
            found["x"], found["y"] = map(float, tree["region"][:2])
        found |= self._properties(tree)
        if sheet:
            source = self._source(sheet, tileset_file)
            region = tree["region"]
            size = region[2:] if region else sheet["size"]
            width, height = (str(side) if side else None for side in size)
            found.update(source=source, trans=_key_of(sheet), width=width, height=height)
            self._origin.collected[tiled_gid] = self._picture(sheet, source)._replace(region=region)
        else:
            found.update(width=tileset.tilewidth, height=tileset.tileheight)
        found["frames"] = [
            AnimationFrame(tmx.register_gid(tileset.firstgid + tile), duration)
            for tile, duration in tree["frames"]
        ]
        if isinstance(extra.get("objectgroup"), dict):
            found["colliders"] = self._colliders(extra["objectgroup"])
        for gid, _ in tmx.map_gid2(tiled_gid):
            tmx.tile_properties[gid] = found

    def _colliders(self, tree: _Tree) -> TiledObjectGroup:
        values = {"name": tree.get("name") or None, "color": None, "opacity": 1, "visible": 1}
        values |= {"offsetx": 0, "offsety": 0, "draworder": "index"}
        values |= {key: tree[key] for key in ("id", "draworder", "color") if key in tree}
        group = self._make(TiledObjectGroup, tree, values)
        group += map(self._object, tree.get("objects", ()))
        return group

    def _layer(self, number: int, tree: _Tree) -> TiledElement:
        values = attributes(tree["extra"]) if self._origin.is_tiled else {}
        values.update(id=tree["id"], name=tree["name"] or None)
        values.update(visible=tree["visible"], opacity=tree["opacity"])
        if tree["kind"] != "tile":  # pytmx's defaults for these are plain numbers.
            values.update((key, 1) for key in ("visible", "opacity") if values[key] == 1)
        values["offsetx"], values["offsety"] = (
            int(side) if side.is_integer() else side for side in tree["offset"]
        )
        values |= _stated("parallax", tree["parallax"], 1) | _stated("repeat", tree["repeat"], 0)
        if tree["tint"]:
            values["tintcolor"] = "#" + color_text(tree["tint"])
        if tree["kind"] == "group":
            return self._make(TiledGroupLayer, tree, values)
        if tree["kind"] == "tile":
            gids = [self._gid_of(cell) for cell in tree["palette"]]
            values["data"] = _native.gid_rows(self._native, number, self._area, gids)
            values["width"], values["height"] = self._area[2:]
            return self._make(TiledTileLayer, tree, values)
        if tree["kind"] == "image":
            sheet = tree["sheet"]
            values.update(
                gid=0, source=sheet and self._source(sheet), trans=sheet and _key_of(sheet)
            )
            return self._make(TiledImageLayer, tree, values)
        values.setdefault("color", None)
        values.update((key, float(values[key])) for key in ("width", "height") if key in values)
        values["draworder"] = "topdown" if tree["y_sort"] else "index"
        group = self._make(TiledObjectGroup, tree, values)
        tmx = self._tmx
        across = tmx.tileheight if tmx.orientation == "isometric" else tmx.tilewidth
        for each in tree["objects"]:
            each["x"] -= self._area[0] * across
            each["y"] -= self._area[1] * tmx.tileheight
            group.append(made := self._object(each))
            tmx.objects_by_id[made.id] = tmx.objects_by_name[made.name] = made
        return group

    def _object(self, tree: _Tree) -> TiledObject:
        """From a dict in the form of Tiled's JSON."""
        get = tree.get
        x, y = float(get("x", 0)), float(get("y", 0))
        others = tree.keys() - _OBJECT_KEYS
        values = attributes({key: tree[key] for key in others}) if others else {}
        values.update(
            id=get("id", 0),
            name=get("name") or None,
            type=get("type") or None,
            x=x,
            y=y,
            width=float(get("width", 0)) or 0,
            height=float(get("height", 0)) or 0,
            rotation=float(get("rotation", 0)) or 0,
            gid=0,
            visible=get("visible", True) and 1,
            closed="polyline" not in tree,
            template=self._from_map(tree["template"]) if "template" in tree else None,
        )
        if corners := get("polygon") or get("polyline"):
            xs, ys = ([float(corner[axis]) for corner in corners] for axis in "xy")
            values["points"] = tuple(Point(x + a, y + b) for a, b in zip(xs, ys, strict=True))
            values["width"], values["height"] = (max(0, *v) - min(0, *v) for v in (xs, ys))
        made = self._make(TiledObject, tree, values)
        if "region" in tree and "cell" in tree:
            made.gid = self._gid_of_cut(tree["cell"][0], tree["region"])
        elif "cell" in tree and "gid" in get("inherited", ()):
            self._templated.append((made, tree["cell"]))
        elif "cell" in tree:
            made.gid = self._gid_of(tree["cell"])
        return made

    def _gid_of(self, cell: tuple[Any, ...]) -> int:
        tileset, tile, horizontal, vertical, diagonal, turned, properties = cell
        if not 0 <= tileset < len(self._first_gids) or tile < 0:
            return 0
        if not self._origin.is_tiled and tile >= self._tree["tilesets"][tileset]["tilecount"]:
            return 0  # Its number would belong to the next tileset.
        known = self._first_gids[tileset] + tile, TileFlags(horizontal, vertical, diagonal)
        if not turned and properties is None:
            return self._tmx.register_gid(*known)
        key = repr(cell)
        if key not in self._rare_gids:
            self._rare_gids[key] = self._tmx._new_gid(*known)
            self._origin.cells[self._rare_gids[key]] = Tile(*cell)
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
                tmx.tile_properties[gid] = usual | rare.properties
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
    return color_text(sheet["key"]) if sheet["key"] else None


def _stated(name: str, pair: tuple[float, float], usual: float) -> dict[str, str]:
    """Tiled writes such an attribute only where it is not the usual one."""
    return {name + axis: as_text(v) for axis, v in zip("xy", pair, strict=True) if v != usual}
