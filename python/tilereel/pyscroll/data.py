"""Where a BufferedRenderer gets its tiles."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeAlias

from pygame import Rect, Surface

from .. import _native
from ..pytmx import TiledMap, TiledObjectGroup, load_pygame
from .common import RectLike, Vector2D, Vector2DInt

if TYPE_CHECKING:
    from ..parser.tileanim import TileAnimClip

__all__ = ["MapAggregator", "PyscrollDataAdapter", "TiledMapData"]

_Placed: TypeAlias = tuple[int, int, int, Surface]
_Animation: TypeAlias = tuple[Any, Iterable[tuple[Any, float]]]
_wants_painted = ContextVar("wants_painted", default=False)


def _as_clip(frames: Iterable[tuple[Any, float]]) -> tuple[TileAnimClip, list[Any]]:
    """The clip's variants are indexes into the list of ids."""
    from ..parser.tileanim import TileAnimClip, TileClipFrame  # Slow, and drawing needs neither.

    listed = list(frames)
    numbered = [TileClipFrame("", number, ms) for number, (_, ms) in enumerate(listed)]
    return TileAnimClip(frames=numbered), [each for each, _ in listed]


class PyscrollDataAdapter:
    """For tiles of your own: set the three attributes, and override `_get_tile_image`."""

    tile_size: Any = None
    map_size: Any = None
    visible_tile_layers: Any = None

    _last_time = 0.0
    _started: float | None = None
    _shown_ms = 0.0
    """The time of the last picture."""
    _playing: dict[Surface | None, tuple[TileAnimClip, list[Any]]] | None = None

    def reload_data(self) -> None:
        raise NotImplementedError(f"{type(self).__name__} has no reload_data")

    def reload_animations(self) -> None:
        """Starts every animation again."""
        self._update_time()
        self._started, self._shown_ms, self._playing = self._last_time, 0.0, None

    def process_animation_queue(self, tile_view: RectLike) -> list[_Placed]:
        raise NotImplementedError(
            "tilereel.pyscroll leaves out the animation queue; the renderer times each tile"
        )

    def prepare_tiles(self, tiles: RectLike) -> None:
        """Is told which cells are about to be asked for."""

    def get_animations(self) -> Iterable[_Animation]:
        """An image's id, with the id and milliseconds of each frame that replaces it."""
        return ()

    def get_tile_image(self, x: int, y: int, l: int) -> Surface | None:  # noqa: E741
        """An animated tile gives the frame that was drawn last."""
        painted = self._get_tile_image(x, y, l)
        if not painted or _wants_painted.get():
            return painted
        if self._playing is None:
            self._playing = {
                self._get_tile_image_by_id(each): _as_clip(frames)
                for each, frames in self.get_animations() or ()
            }
        clip, ids = self._playing.get(painted, (None, []))
        if not (clip and clip.frames) or self._shown_ms < clip.frames[0].duration_ms:
            return painted
        index = _native.frame_index(clip, self._shown_ms, 0)
        return painted if index is None else self._get_tile_image_by_id(ids[index])

    def get_tile_images_by_rect(self, rect: RectLike) -> Iterator[_Placed]:
        """The x, y, layer and image of each tile in a rectangle of cells."""
        cells = Rect(rect)
        for layer in self.visible_tile_layers:
            for y in range(cells.top, cells.bottom):
                for x in range(cells.left, cells.right):
                    if image := self.get_tile_image(x, y, layer):
                        yield x, y, layer, image

    def _get_tile_image(self, x: int, y: int, l: int) -> Surface | None:  # noqa: E741
        raise NotImplementedError(f"{type(self).__name__} has no _get_tile_image")

    def _get_tile_image_by_id(self, id: Any) -> Surface | None:
        raise NotImplementedError(f"{type(self).__name__} has no _get_tile_image_by_id")

    def _painted_in(self, cells: Iterable[Rect]) -> list[_Placed]:
        """Without animation, which is the renderer's job. A game's overrides are asked too."""
        before = _wants_painted.set(True)
        try:
            return [tile for rect in cells for tile in self.get_tile_images_by_rect(rect)]
        finally:
            _wants_painted.reset(before)

    def _update_time(self) -> None:
        self._last_time = time.time() * 1000

    def _elapsed_ms(self) -> float:
        self._update_time()
        if self._started is None:
            self._started = self._last_time
        return self._last_time - self._started


class TiledMapData(PyscrollDataAdapter):
    """The tile layers of a map from `load_pygame`."""

    def __init__(self, tmx: TiledMap) -> None:
        self.tmx = tmx
        self.reload_animations()

    @property
    def tile_size(self) -> Vector2DInt:
        return self.tmx.tilewidth, self.tmx.tileheight

    @property
    def map_size(self) -> Vector2DInt:
        return self.tmx.width, self.tmx.height

    @property
    def visible_tile_layers(self) -> Iterator[int]:
        return self.tmx.visible_tile_layers

    @property
    def visible_object_layers(self) -> Iterator[TiledObjectGroup]:
        return (self.tmx.layers[index] for index in self.tmx.visible_object_groups)

    def reload_data(self) -> None:
        """Replaces `tmx` with what its file holds now."""
        if self.tmx.filename is None:
            raise ValueError("a map that came from no file cannot be loaded again")
        self.tmx = load_pygame(self.tmx.filename, self.tmx.custom_property_filename)

    def get_animations(self) -> Iterable[_Animation]:
        found = self.tmx.tile_properties.items()
        return ((gid, each["frames"]) for gid, each in found if each.get("frames"))

    def convert_surfaces(self, parent: Surface, alpha: bool = False) -> None:
        self.tmx.images = [
            image and (image.convert_alpha() if alpha else image.convert(parent))
            for image in self.tmx.images
        ]

    def _get_tile_image(self, x: int, y: int, l: int) -> Surface | None:  # noqa: E741
        try:
            image: Surface | None = self.tmx.get_tile_image(x, y, l)
        except ValueError:
            return None
        return image

    def _get_tile_image_by_id(self, id: Any) -> Surface | None:
        image: Surface | None = self.tmx.images[id]
        return image


class MapAggregator(PyscrollDataAdapter):
    """Several maps of one tile size, side by side."""

    def __init__(self, tile_size: Vector2DInt) -> None:
        self.tile_size = tile_size
        self.map_size = 0, 0
        self.maps: list[tuple[PyscrollDataAdapter, Rect]] = []
        self._origin = 0, 0
        """The cell that the offset (0, 0) means, after all the moves so far."""

    @property
    def visible_tile_layers(self) -> list[int]:
        return sorted({layer for data, _ in self.maps for layer in data.visible_tile_layers})

    def add_map(self, data: PyscrollDataAdapter, offset: Vector2D) -> None:
        """`offset` is in cells. A negative one moves every map, so that no cell is negative."""
        if tuple(data.tile_size) != tuple(self.tile_size):
            raise ValueError(f"the tiles are {data.tile_size}, but must be {self.tile_size}")
        added = Rect(offset, data.map_size).move(self._origin)
        self.maps.append((data, added))
        across, down = max(0, -added.x), max(0, -added.y)
        for _, cells in self.maps:
            cells.move_ip(across, down)
        self._origin = self._origin[0] + across, self._origin[1] + down
        self._measure()

    def remove_map(self, data: PyscrollDataAdapter) -> None:
        self.maps = [each for each in self.maps if each[0] is not data]
        self._measure()

    def _measure(self) -> None:
        self.map_size = Rect(0, 0, 0, 0).unionall([cells for _, cells in self.maps]).size

    def reload_data(self) -> None:
        for data, _ in self.maps:
            data.reload_data()

    def get_animations(self) -> Iterable[_Animation]:
        for data, _ in self.maps:
            for painted, frames in data.get_animations() or ():
                yield (data, painted), [((data, frame), duration) for frame, duration in frames]

    def get_tile_images_by_rect(self, rect: RectLike) -> Iterator[_Placed]:
        for data, cells in self.maps:
            if shared := cells.clip(rect):
                found = data.get_tile_images_by_rect(shared.move(-cells.x, -cells.y))
                yield from ((x + cells.x, y + cells.y, *rest) for x, y, *rest in found)  # type: ignore[misc]

    def _get_tile_image(self, x: int, y: int, l: int) -> Surface | None:  # noqa: E741
        found = self.get_tile_images_by_rect((x, y, 1, 1))
        return {layer: image for _, _, layer, image in found}.get(l)

    def _get_tile_image_by_id(self, id: Any) -> Surface | None:
        image: Surface | None = id[0]._get_tile_image_by_id(id[1])
        return image
