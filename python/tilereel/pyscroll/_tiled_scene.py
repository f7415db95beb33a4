"""The scene of a TiledMapData."""

from __future__ import annotations

from itertools import chain, islice
from typing import Any, NamedTuple

from pygame import Rect, Surface

from .. import _native
from ..model import Tile
from ..pytmx._origin import Origin
from ..pytmx.util_pygame import handle_transformation
from ._scene import Frames, Scene, layer_entry
from .data import TiledMapData


class _LeadIn(NamedTuple):
    """pyscroll shows the painted tile until the first change of frame."""

    end_ms: float
    gid: int
    animated: Tile


class TiledScene(Scene):
    """Tiles are drawn from the map's `images`, except those that only the file can describe."""

    data: TiledMapData
    _lead_ins: list[_LeadIn]
    """The next to end is last."""

    def __init__(self, data: TiledMapData) -> None:
        super().__init__(data)
        self._build()

    def follow(self, view: Rect, time_ms: float) -> None:
        tmx = self.data.tmx
        if (
            tmx is not self._tmx
            or tmx.images != self._images
            or list(map(id, tmx.layers)) != list(map(id, self._all_layers))
            or self._is_resized()
        ):
            self._build()
        if self._lead_ins and self._lead_ins[-1].end_ms <= time_ms:
            self._start_animations(time_ms)
        visible = sorted(self._known.keys() & self.data.visible_tile_layers)
        for layer in set(visible).symmetric_difference(self.visible):
            self.renderer.set_layer_visible(str(layer), layer in visible)
        self.visible = visible
        cells = self._cells_under(view).inflate(2 * self._reach, 2 * self._reach)
        edges = cells.left, cells.top, cells.right, cells.bottom
        for layer in visible:
            known = self._known[layer]
            for x, y, gid in _native.changed_cells(tmx.layers[layer].data, known, edges):
                self.renderer.set_cell(str(layer), x, y, self._tiles[gid])
                known[y][x] = gid

    def doubt(self) -> None:
        if self.data.tmx is not self._tmx or self._own_pictures() != self._pictures:
            self._build()

    def _start_animations(self, time_ms: float) -> None:
        """Their cells are forgotten, so each is set again when it is in view."""
        started = set()
        while self._lead_ins and self._lead_ins[-1].end_ms <= time_ms:
            _, gid, animated = self._lead_ins.pop()
            self._tiles[gid] = animated
            started.add(gid)
        for row in chain.from_iterable(self._known.values()):
            if not started.isdisjoint(row):
                row[:] = [None if gid in started else gid for gid in row]

    def _build(self) -> None:
        tmx = self._tmx = self.data.tmx
        self._images, self._all_layers = list(tmx.images), list(tmx.layers)
        self._known = {
            index: [list(row) for row in layer.data]
            for index, layer in enumerate(tmx.layers)
            if "data" in vars(layer)
        }
        self.layers = list(self._known)
        origin: Origin | None = vars(tmx).get("_origin")  # pytmx's own maps have none.
        is_plain = origin is None or (origin.is_tiled and tmx.orientation == "orthogonal")
        self._from_file = _cells_from_file(tmx, origin, is_plain) if origin else {}
        self._skipped = self._from_file.keys() | (origin.pictures if origin else ())
        self._pictures = self._own_pictures()

        base = origin.whole() if origin and (self._from_file or not is_plain) else None
        first = origin.tileset_count if origin and base else 0
        own = {gid: Tile(first + n) for n, gid in enumerate(self._own_gids())}
        self._lead_ins = []
        for number, (gid, end_ms) in enumerate(self._first_durations().items(), first + len(own)):
            self._lead_ins.append(_LeadIn(end_ms, gid, own[gid]))
            own[gid] = Tile(number)
        self._lead_ins.sort(key=lambda each: -each.end_ms)
        self._tiles = list(map((own | self._from_file).get, range(len(tmx.images))))
        models = origin.layer_numbers if origin and not is_plain else {}
        layers = [
            layer_entry(index, rows, like=models.get(id(tmx.layers[index])))
            for index, rows in self._known.items()
        ]
        sidecars = _native.sidecars_near(origin.path) if origin and base else []
        self._assemble(self._tiles, layers, base, sidecars)
        self._reach = self._furthest_reach()

    def _own_gids(self) -> list[int]:
        images = enumerate(self._tmx.images)
        return [gid for gid, image in images if gid and image and gid not in self._skipped]

    def _own_pictures(self) -> list[Any]:
        animations = dict(self.data.get_animations() or ())
        played = [self._frames_of(gid, animations.get(gid)) for gid in self._own_gids()]
        still = [self._frames_of(gid, None) for gid in self._first_durations()]
        return self._copied(played + still)

    def _first_durations(self) -> dict[int, float]:
        """Of each animation whose first frame is another tile."""
        own, in_file = set(self._own_gids()), self._tmx.tiledgidmap.get
        return {
            gid: duration
            for gid, frames in self.data.get_animations() or ()
            for shown, duration in islice(frames, 1)
            if gid in own and in_file(gid) != in_file(shown)
        }

    def _frames_of(self, gid: int, listed: Any) -> Frames:
        tmx = self._tmx
        if not listed:
            return [(tmx.images[gid], 0)]
        frames = self._frames(tmx.images[gid], listed)
        flags = dict(tmx.gidmap.get(tmx.tiledgidmap.get(gid, 0), ())).get(gid)
        if flags and any(flags) and tmx.get_tileset_from_gid(gid).source:
            return [(handle_transformation(image, flags), ms) for image, ms in frames]
        return frames

    def _furthest_reach(self) -> int:
        """How many cells away a tile can be, and still be seen."""
        tmx = self._tmx
        surfaces = (tmx.images[gid] for gid, tile in enumerate(self._tiles) if tile)
        pixels = max((max(s.get_size()) for s in surfaces if isinstance(s, Surface)), default=0)
        pixels += max((abs(int(side)) for each in tmx.tilesets for side in each.offset), default=0)
        for layer in tmx.layers:
            pixels += max(abs(int(vars(layer).get(key, 0))) for key in ("offsetx", "offsety"))
        return 2 * pixels // max(1, int(min(self.data.tile_size))) + 1


def _cells_from_file(tmx: Any, origin: Origin, is_plain: bool) -> dict[int, Tile]:
    """On a plain map, only tiles with clips need the file. A replaced image never does."""

    def needs_file(gid: int) -> bool:
        return not is_plain or any(
            str(name).startswith("anim_") for name in tmx.tile_properties.get(gid) or ()
        )

    loaded = enumerate(zip(tmx.images, origin.images, strict=False))
    gids = [gid for gid, (now, then) in loaded if now is then and needs_file(gid)]
    cells = origin.cells_by_gid(tmx) if gids else {}
    return {gid: cells[gid] for gid in gids if gid in cells}
