"""The scene of a TiledMapData."""

from __future__ import annotations

from itertools import islice
from typing import Any

from pygame import Rect, Surface

from .. import _native
from ..pytmx._origin import FileCell, Origin, is_aseprite
from ..pytmx.util_pygame import handle_transformation
from ._scene import Frames, Scene, layer_entry
from .data import TiledMapData


class TiledScene(Scene):
    """Tiles are drawn from the map's `images`, except those that only the file can describe.

    Only the images of painted gids are copied, and a cell is set when it first comes into view.
    """

    data: TiledMapData
    _lead_ins: list[tuple[float, int, tuple[int, int]]]
    """pyscroll shows the painted tile until the first change of frame.

    Each has that time, the gid and its animated tile. The next to end is last.
    """

    def __init__(self, data: TiledMapData) -> None:
        super().__init__(data)
        self._read_layers()
        self._build()

    def follow(self, view: Rect, time_ms: float) -> None:
        tmx = self.data.tmx
        if self._has_other_layers():
            self._read_layers()
            self._build()
        elif tmx.images != self._images:
            self._build()
        while lacking := self._follow_cells(view, time_ms):
            self._painted |= lacking
            self._build()

    def doubt(self) -> None:
        # Other layers or other images are noticed in every frame.
        is_noticed = self._has_other_layers() or self._tmx.images != self._images
        if not is_noticed and self._own_pictures() != self._pictures:
            self._build()

    def _has_other_layers(self) -> bool:
        tmx = self.data.tmx
        return (
            tmx is not self._tmx
            or list(map(id, tmx.layers)) != list(map(id, self._all_layers))
            or self._is_resized()
        )

    def _follow_cells(self, view: Rect, time_ms: float) -> set[int]:
        """Gives the gids in view that have no tile yet."""
        if self._lead_ins and self._lead_ins[-1][0] <= time_ms:
            self._start_animations(time_ms)
        visible = sorted(self._known.keys() & self.data.visible_tile_layers)
        for layer in set(visible).symmetric_difference(self.visible):
            self.native.set_layer_visible(self.index_of(layer), layer in visible)
        self.visible = visible
        cells = self._cells_under(view).inflate(2 * self._reach, 2 * self._reach)
        edges = cells.left, cells.top, cells.right, cells.bottom
        lacking: set[int] = set()
        for layer in visible:
            rows, known = self._tmx.layers[layer].data, self._known[layer]
            index = self.index_of(layer)
            lacking |= _native.follow_rows(self.native, index, rows, known, edges, self._tiles)
        return lacking

    def _start_animations(self, time_ms: float) -> None:
        while self._lead_ins and self._lead_ins[-1][0] <= time_ms:
            _, gid, self._tiles[gid] = self._lead_ins.pop()
        self._forget_cells()

    def _forget_cells(self) -> None:
        """Each is then set again when it is in view."""
        self._known: dict[int, list[Any]] = {
            layer: [None] * len(self._tmx.layers[layer].data) for layer in self.layers
        }

    def _read_layers(self) -> None:
        tmx = self._tmx = self.data.tmx
        self._all_layers = list(tmx.layers)
        self.layers = [index for index, layer in enumerate(tmx.layers) if "data" in vars(layer)]
        self._painted = {0}.union(*(_native.gids_in(tmx.layers[n].data) for n in self.layers))

    def _build(self) -> None:
        tmx = self._tmx
        if unknown := [gid for gid in self._painted if gid and not 0 < gid < len(tmx.images)]:
            self._painted.difference_update(unknown)
            raise IndexError(f"no image has the gid {unknown[0]}")
        self._images = list(tmx.images)
        origin: Origin | None = vars(tmx).get("_origin")  # pytmx's own maps have none.
        is_plain = origin is None or (origin.is_tiled and tmx.orientation == "orthogonal")
        from_file = _cells_from_file(tmx, origin, is_plain, self._painted) if origin else {}
        skipped = {0, *from_file, *(origin.pictures if origin else ())}
        self._own_gids = [int(gid) for gid in sorted(self._painted - skipped) if tmx.images[gid]]
        self._pictures = self._own_pictures()

        base = origin.whole() if origin and (from_file or not is_plain) else None
        models = origin.layer_numbers if origin and not is_plain else {}
        layers = [layer_entry(n, like=models.get(id(tmx.layers[n]))) for n in self.layers]
        sidecars = _native.sidecars_near(origin.path) if origin and base else []
        tiles = iter(self._assemble(layers, base, sidecars))
        own = dict(zip(self._own_gids, tiles, strict=False))
        self._lead_ins = []
        for (gid, end_ms), still in zip(self._first_durations.items(), tiles, strict=True):
            self._lead_ins.append((end_ms, gid, own[gid]))
            own[gid] = still
        self._lead_ins.sort(reverse=True)
        self._tiles: dict[int, Any] = dict.fromkeys(self._painted) | own | from_file
        self._reach = self._furthest_reach()
        self._forget_cells()

    def _own_pictures(self) -> list[Any]:
        """Those of `_own_gids`, and then the painted tile of each of `_first_durations`."""
        animations, in_file = dict(self.data.get_animations() or ()), self._tmx.tiledgidmap.get
        self._first_durations: dict[int, float] = {
            gid: duration
            for gid in self._own_gids
            if gid in animations
            for shown, duration in islice(animations[gid], 1)
            if in_file(gid) != in_file(shown)
        }
        played = [self._frames_of(gid, animations.get(gid)) for gid in self._own_gids]
        return self._copied(played + [self._frames_of(gid, None) for gid in self._first_durations])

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
        surfaces = (tmx.images[gid] for gid, tile in self._tiles.items() if tile)
        pixels = max((max(s.get_size()) for s in surfaces if isinstance(s, Surface)), default=0)
        pixels += max((abs(int(side)) for each in tmx.tilesets for side in each.offset), default=0)
        for layer in tmx.layers:
            pixels += max(abs(int(vars(layer).get(key, 0))) for key in ("offsetx", "offsety"))
        return 2 * pixels // max(1, int(min(self.data.tile_size))) + 1


def _cells_from_file(
    tmx: Any, origin: Origin, is_plain: bool, gids: set[int]
) -> dict[int, FileCell]:
    """A plain map needs the file only for clips and timelines. A replaced image never does."""
    has_timelines = any(is_aseprite(each.filename) for each in origin.files())

    def needs_file(gid: int) -> bool:
        properties = tmx.tile_properties.get(gid) or {}
        if not is_plain or any(str(name).startswith("anim_") for name in properties):
            return True
        if not has_timelines or gid not in tmx.tiledgidmap:
            return False
        return is_aseprite(properties.get("source") or tmx.get_tileset_from_gid(gid).source or "")

    loaded = (gid for gid in gids if 0 < gid < len(origin.images))
    wanted = [gid for gid in loaded if tmx.images[gid] is origin.images[gid] and needs_file(gid)]
    cells = origin.cells_by_gid(tmx) if wanted else {}
    return {gid: cells[gid] for gid in wanted if gid in cells}
