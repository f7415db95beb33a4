"""The scrolling, zooming view of a map."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pygame
from pygame import Rect, Surface

from .. import _surfaces
from . import _sprites
from ._scene import Scene
from ._sprites import Entry
from ._tiled_scene import TiledScene
from .common import RectLike, Vector2D, Vector2DInt, rect_difference, surface_clipping_context
from .data import PyscrollDataAdapter, TiledMapData

_WALL_CLOCK = time.time
_TILE_GETTERS = ("get_tile_images_by_rect", "get_tile_image", "_get_tile_image")
_BUFFER_INTERNALS = (
    *("_render_map", "_draw_surfaces", "_clear_surface", "_create_buffers", "_initialize_buffers"),
    *("_queue_edge_tiles", "_flush_tile_queue", "_tile_queue", "_layer_quadtree"),
)


def _scene_of(data: PyscrollDataAdapter) -> Scene:
    if isinstance(data, TiledMapData) and all(
        getattr(getattr(data, name), "__func__", None) is getattr(TiledMapData, name)
        for name in _TILE_GETTERS
    ):
        return TiledScene(data)
    from ._adapter_scene import AdapterScene  # Few games have an adapter of their own.

    return AdapterScene(data)


def _format_of(surface: Surface) -> object:
    return surface.get_bitsize(), surface.get_masks()


def _left_out(name: str) -> str:
    return f"tilereel.pyscroll leaves out BufferedRenderer.{name}: it keeps no buffer of tiles"


class BufferedRenderer:
    """Draws the tile layers of a map, with sprites among them.

    With `alpha` or `colorkey`, what the target holds shows through empty cells. `time_source`
    gives seconds. With `tall_sprites`, tiles cover a sprite only in the cells that its lowest so
    many pixels touch.
    """

    def __init__(
        self,
        data: PyscrollDataAdapter,
        size: Vector2DInt,
        clamp_camera: bool = True,
        colorkey: Any = None,
        alpha: bool = False,
        time_source: Callable[[], float] = time.time,
        scaling_function: Callable[..., object] = pygame.transform.scale,
        tall_sprites: int = 0,
        sprite_damage_height: int = 0,
        zoom: float = 1.0,
    ) -> None:
        if colorkey and alpha:
            raise ValueError("give either colorkey or alpha, not both")
        self.data = data
        self.clamp_camera = clamp_camera
        self.time_source = time_source
        self.scaling_function = scaling_function
        self.tall_sprites = tall_sprites
        self.sprite_damage_height = sprite_damage_height
        self.view_rect = Rect(0, 0, 0, 0)
        """The part of the map that is shown, in the map's pixels."""
        self._clear_color = (0, 0, 0, 0) if alpha else colorkey
        self._colorkey = pygame.Color(*pygame.Color(colorkey)[:3]) if colorkey else None
        self._scene = _scene_of(data)
        self._zoom_buffer: Surface | None = None
        # Games pass this to redraw_tiles. No tiles are kept in it.
        self._buffer = Surface((0, 0))
        self._x_offset = self._y_offset = 0
        self._size = size
        self.zoom = zoom
        # As in pyscroll, the translate methods learn of a zoom only when it is assigned.
        self._real_ratio_x = self._real_ratio_y = 1.0
        self._started: tuple[Callable[[], float], float] | None = None
        self._time_ms()

    def __init_subclass__(cls) -> None:
        """An override that nothing calls would change the picture in silence."""
        for name in vars(cls).keys() & _BUFFER_INTERNALS:
            raise NotImplementedError(_left_out(name))

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in _BUFFER_INTERNALS:
                raise AttributeError(_left_out(name))
            return object.__getattribute__(self, name)

    @property
    def zoom(self) -> float:
        return self._zoom_level

    @zoom.setter
    def zoom(self, value: float) -> None:
        if not value > 0:
            raise ValueError(f"zoom must be above 0, but is {value}")
        self._zoom_level = value
        self.set_size(self._size)
        self._real_ratio_x = self._size[0] / self.view_rect.w
        self._real_ratio_y = self._size[1] / self.view_rect.h

    def set_size(self, size: Vector2DInt) -> None:
        """Of the target, in pixels. The view keeps its top left until `center` is called."""
        self._size = size
        shrink = 1 / self._zoom_level
        width, height = (max(1, int(side * shrink)) for side in size)
        self.view_rect.size = width, height
        self.map_rect = Rect((0, 0), self._current_scene().native.size())
        self._half_width, self._half_height = width // 2, height // 2
        self._previous_blit: Rect | None = None

    def center(self, coords: Vector2D) -> None:
        """On a pixel of the map. Fractions are rounded."""
        self.view_rect.center = round(coords[0]), round(coords[1])
        if self.clamp_camera:
            self.view_rect.clamp_ip(self.map_rect)
        self._x_offset, self._y_offset = self._place_in_cell()

    def scroll(self, vector: Vector2D) -> None:
        self.center((self.view_rect.centerx + vector[0], self.view_rect.centery + vector[1]))

    def reload(self) -> None:
        """Reads the map and its clips again."""
        self.data.reload_data()
        self.data.reload_animations()
        self._scene = _scene_of(self.data)
        self.set_size(self._size)

    def redraw_tiles(self, surface: Surface) -> None:
        """Notices tile images that were drawn on, and draws the view's cells on `surface`."""
        self._current_scene().doubt()
        if surface is not self._buffer:
            width, height = self.data.tile_size
            corner = self._tile_view.x * width, self._tile_view.y * height
            shown = Rect(corner, surface.get_size())
            self._paint(surface, shown, self._follow(shown), self._background(), [])

    def get_center_offset(self) -> Vector2DInt:
        """Added to a position in the map, it gives one in the view, before the zoom."""
        return -self.view_rect.x, -self.view_rect.y

    def translate_point(self, point: Vector2D) -> Vector2DInt:
        """From the map to the screen."""
        x, y = point[0] - self.view_rect.x, point[1] - self.view_rect.y
        if self._zoom_level == 1:
            return int(x), int(y)
        return int(round(x) * self._real_ratio_x), round(y * self._real_ratio_y)

    def translate_points(self, points: Iterable[Vector2D]) -> list[tuple[float, float]]:
        moved = [(x - self.view_rect.x, y - self.view_rect.y) for x, y in points]
        if self._zoom_level == 1:
            return moved
        return [(round(x * self._real_ratio_x), round(y * self._real_ratio_y)) for x, y in moved]

    def translate_rect(self, rect: RectLike) -> Rect:
        x, y, width, height = rect
        corner = self.translate_points([(x, y)])[0]
        if self._zoom_level == 1:
            return Rect(corner, (width, height))
        return Rect(corner, (round(width * self._real_ratio_x), round(height * self._real_ratio_y)))

    def translate_rects(self, rects: Iterable[RectLike]) -> list[Rect]:
        return [self.translate_rect(rect) for rect in rects]

    def draw(
        self, surface: Surface, rect: RectLike, surfaces: Iterable[Entry] | None = None
    ) -> Rect:
        """Draws the view into `rect`, and returns the area that it drew.

        Each of `surfaces` is (surface, rect, layer) or (surface, rect, layer, special_flags), with
        its rectangle moved by `get_center_offset`.
        """
        area, entries = Rect(rect), _sprites.in_drawing_order(surfaces or ())
        if self._zoom_level == 1:
            return self._draw_unzoomed(surface, area, entries)
        if area.size == surface.get_size():  # pyscroll then fills it, wherever `rect` lies.
            area.topleft = 0, 0
        if area.clip(surface.get_rect()):
            self._draw_zoomed(surface, area, entries)
        return area.clip(surface.get_rect())

    @property
    def _tile_view(self) -> Rect:
        """The cells of an orthogonal map that pyscroll would keep drawn."""
        view, (width, height) = self.view_rect, self.data.tile_size
        size = math.ceil(view.w / width) + 1, math.ceil(view.h / height) + 1
        return Rect((view.x // width, view.y // height), size)

    def _place_in_cell(self) -> Vector2DInt:
        width, height = self.data.tile_size
        return int(self.view_rect.x % width), int(self.view_rect.y % height)

    def _current_scene(self) -> Scene:
        if self._scene.data is not self.data:
            self._scene = _scene_of(self.data)
        return self._scene

    def _background(self) -> Sequence[int]:
        return tuple(pygame.Color(self._clear_color or "black"))

    def _time_ms(self) -> float:
        source = self.time_source
        if source is _WALL_CLOCK:
            return self.data._elapsed_ms()
        now = source()
        if self._started is None or self._started[0] != source:
            self._started = source, now
        return (now - self._started[1]) * (1 if source is pygame.time.get_ticks else 1000)

    def _draw_unzoomed(self, surface: Surface, rect: Rect, entries: list[Entry]) -> Rect:
        view, (width, height) = self.view_rect, self.data.tile_size
        span = Rect(0, 0, self._tile_view.w * width, self._tile_view.h * height)
        across, down = self._place_in_cell()
        area = span.move(rect.x - across, rect.y - down).clip(rect).clip(surface.get_clip())
        background = None if self._clear_color else self._background()
        if background and not self.clamp_camera and not self.map_rect.contains(view):
            # Beyond the map, only what the last frame covered is cleared.
            on_map = span.union(self.map_rect).move(rect.x - view.x, rect.y - view.y).clip(area)
            surface.fill(background, area.clip(self._previous_blit or area))
            surface.fill(background, on_map)
            self._previous_blit, background = on_map, None
        else:
            self._previous_blit = area
        if area:
            shown = area.move(view.x - rect.x, view.y - rect.y)
            origin = view.x - rect.x, view.y - rect.y
            self._show(surface.subsurface(area), shown, background, entries, origin)
        for beyond in rect_difference(rect.clip(surface.get_clip()), area):
            with surface_clipping_context(surface, beyond):
                for entry in entries:
                    surface.blit(entry[0], entry[1], None, _sprites.flags_of(entry))
        return area

    def _draw_zoomed(self, surface: Surface, rect: Rect, entries: list[Entry]) -> None:
        view = self.view_rect
        background = (0, 0, 0) if self._colorkey else self._background()
        fits = surface.get_clip().contains(rect)
        target = surface.subsurface(rect) if fits else Surface(rect.size, 0, surface)
        factor = max(1, rect.w // view.w)
        is_plain = self.scaling_function is pygame.transform.scale
        is_whole = rect.size == (factor * view.w, factor * view.h)
        if is_plain and is_whole and not (self._colorkey or _sprites.have_flags(entries)):
            self._paint(target, view, self._follow(view), background, entries, view.topleft, factor)
        else:
            buffer = self._zoom_buffer
            form = view.size, _format_of(surface)
            if buffer is None or (buffer.get_size(), _format_of(buffer)) != form:
                flags = surface.get_flags() & pygame.SRCALPHA
                buffer = self._zoom_buffer = Surface(view.size, flags, surface)
            self._show(buffer, view, background, entries, view.topleft)
            if is_plain:
                from ._stretch import stretch  # A whole zoom does without it.

                stretch(buffer, target)
            else:
                self.scaling_function(buffer, rect.size, target)
        if not fits:
            surface.blit(target, rect)

    def _follow(self, shown: Rect) -> float:
        """Makes the scene right for these pixels of the map, and gives the time to draw."""
        now = self.data._shown_ms = self._time_ms()
        self._current_scene().follow(shown, now)
        return now

    def _show(
        self,
        target: Surface,
        shown: Rect,
        background: Sequence[int] | None,
        entries: list[Entry],
        origin: Vector2DInt,
    ) -> None:
        """Like `_paint`, but where the tiles have the key colour, only the sprites are drawn."""
        now, key = self._follow(shown), self._colorkey
        if key is None:
            self._paint(target, shown, now, background, entries, origin)
            return
        if background:
            target.fill(background)
        tiles = _surfaces.blank(target.get_size())  # A key would not match without an alpha mask.
        self._paint(tiles, shown, now, tuple(key), [])
        tiles.set_colorkey(key)
        tiles.set_alpha(None)
        left, top = origin[0] - shown.x, origin[1] - shown.y
        boxes = [
            target.blit(e[0], (int(e[1][0]) + left, int(e[1][1]) + top), None, _sprites.flags_of(e))
            for e in entries
        ]
        target.blit(tiles, (0, 0))
        if any(boxes):
            with_sprites = Surface(target.get_size(), 0, 32)
            self._paint(with_sprites, shown, now, tuple(key), entries, origin)
            for box in filter(None, boxes):
                # A sprite may have the key colour too, so the tiles alone say what is clear.
                part = _surfaces.blank(box.size)
                solid = pygame.mask.from_surface(tiles.subsurface(box))
                solid.to_surface(part, setcolor="white", unsetcolor=(0, 0, 0, 0))
                part.blit(with_sprites, (0, 0), box, pygame.BLEND_RGB_MULT)
                target.blit(part, box)

    def _paint(
        self,
        target: Surface,
        shown: Rect,
        now: float,
        background: Sequence[int] | None,
        entries: list[Entry],
        origin: Vector2DInt = (0, 0),
        zoom: int = 1,
    ) -> None:
        """`shown` is in the map's pixels, and the rectangles of `entries` start from `origin`."""
        scene = self._scene
        top_layer, tile_size = max(scene.visible, default=0), self.data.tile_size
        cuts = _sprites.cut_overhangs(
            entries, self.tall_sprites, top_layer, tile_size, origin, shown
        )
        indexes = [0, *map(scene.index_of, scene.visible)]
        placed = _sprites.place(entries, scene.visible, indexes, origin, cuts)
        if not _sprites.have_flags(entries):
            scene.render(target, shown.topleft, now, background, placed, zoom)
            return
        # Only pygame knows its special flags, so it draws the sprites, layer by layer.
        for index in indexes:
            scene.render(target, shown.topleft, now, background, [], only=index)
            background = None
            for sprite in placed:
                if sprite.layer == index:
                    place = sprite.x - shown.x, sprite.y - shown.y
                    target.blit(sprite.image, place, sprite.area, _sprites.flags_of(sprite.entry))
