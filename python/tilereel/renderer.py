"""Drawing maps."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from . import _native, _surfaces
from ._targets import LastTarget
from .camera import Camera
from .diagnostics import Diagnostic, _diagnostics
from .maps import TilemapData
from .model import Layer, Tile
from .parser.tileanim import _clip_options, _Clips
from .playback import EndedClip, Playback
from .sprites import DrawItem, Hit, PlacedCollider, Sprite, _pixels_of

_LayerKey: TypeAlias = int | str | Layer
_Layers: TypeAlias = _LayerKey | tuple[_LayerKey | None, _LayerKey | None] | None
_Camera: TypeAlias = Sequence[float] | Camera
_Box: TypeAlias = tuple[int, int, int, int]
_Result = TypeVar("_Result")


class LayerRenderStats(NamedTuple):
    drawn_tiles: int
    skipped_tiles: int
    visible_layers: int


class CellInfo(NamedTuple):
    """What a cell shows, and by which rule."""

    painted: Tile
    rule: str
    clip: str
    frame: int
    frame_count: int
    ttype: int
    variant: int


def _rgba(color: Sequence[int]) -> tuple[int, ...]:
    if len(color) not in (3, 4):
        raise ValueError("a colour is (r, g, b) or (r, g, b, a)")
    return (*color, 255)[:4]


def _frame(
    view: _native._View, viewport: Sequence[int] | None, background: Sequence[int] | None
) -> None:
    view["viewport"] = None if viewport is None else (0, 0, *map(int, viewport))
    view["background"] = None if background is None else _rgba(background)


class TileLayerRenderer:
    """Draws a map at any time. It keeps its own copy of what it needs.

    `tile_clips` is a sidecar's path, several paths, or a mapping of names to clips. A layer is
    named by its id, its name, its group's name or itself.
    """

    def __init__(
        self,
        data: TilemapData,
        *,
        include_hidden_layers: bool = False,
        tile_clips: _Clips = None,
        clip_property: str | None = "anim_clip",
        load_optional_anim: str | None = None,
        layer_opacity: bool = False,
        object_layers: bool = False,
        image_layers: bool = False,
        threads: int = 1,
    ) -> None:
        if not isinstance(data, TilemapData):
            raise TypeError("data must come from tilereel.load_map")
        self._files = data._files
        self._native = _native.Renderer(
            data._native,
            clips=_clip_options(tile_clips, clip_property, load_optional_anim, self._files),
            include_hidden_layers=include_hidden_layers,
            layer_opacity=layer_opacity,
            object_layers=object_layers,
            image_layers=image_layers,
            threads=threads,
        )
        self.data: TilemapData | None = data
        self.clip_property = clip_property
        self.load_optional_anim = load_optional_anim
        self.size = self._native.size()
        """Of the whole picture, in pixels."""
        layers = data.get_layers(include_hidden=include_hidden_layers, layer_type="tile")
        self.tile_layers = {layer.id: layer for layer in layers}
        self.sorted_layer_ids = list(self.tile_layers)
        self._places: dict[object, list[int]] = {}
        ids = {saved: number for number, saved in enumerate(data._saved_ids)}
        self._drawn: list[Layer] = []
        self._pictures: dict[int, dict[str, Any]] = {}
        for index, drawn in enumerate(self._native.layers()):
            self._drawn.append(data._layers[ids[drawn["id"], drawn["name"]]])
            for key in (self._drawn[-1].id, drawn["name"], *drawn["groups"]):
                self._places.setdefault(key, []).append(index)
        data._follow_visibility(self._native, self._places, include_hidden_layers)
        self._last_target = LastTarget()
        self._warnings: list[Diagnostic] = []
        self._warnings_read = 0

    @property
    def warnings(self) -> list[Diagnostic]:
        """About the clips, and about layers or clips that a playback has named in vain so far."""
        found = self._native.warnings()
        self._warnings += _diagnostics(found[self._warnings_read :], "tile_clips: ")
        self._warnings_read = len(found)
        return self._warnings

    @warnings.setter
    def warnings(self, value: list[Diagnostic]) -> None:
        self._warnings, self._warnings_read = value, len(self._native.warnings())

    def render(
        self,
        target: object,
        camera_xy: _Camera = (0, 0),
        viewport_size: Sequence[int] | None = None,
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        background: Sequence[int] | None = None,
        playback: Playback | None = None,
        parallax: bool = False,
        pixel_format: str = "rgba",
        sprites: Iterable[Sprite] = (),
        zoom: float | None = None,
    ) -> LayerRenderStats:
        """Draws over a pygame Surface, or a writable buffer whose bytes are in `pixel_format`.

        `layers` is one layer, or the first and the last of a range; None leaves an end open.
        `zoom` is by default that of a Camera, or else 1.
        """
        view = self._view(camera_xy, current_time_ms, layers, playback, parallax, sprites, zoom)
        _frame(view, viewport_size, background)
        return LayerRenderStats(**self._draw(self._native.render, target, pixel_format, view))

    def update(
        self,
        target: object,
        camera_xy: _Camera = (0, 0),
        viewport_size: Sequence[int] | None = None,
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        background: Sequence[int] = (0, 0, 0, 0),
        playback: Playback | None = None,
        parallax: bool = False,
        pixel_format: str = "rgba",
        sprites: Iterable[Sprite] = (),
        zoom: float | None = None,
    ) -> list[_Box]:
        """For a target that nothing else draws on: draws only what changed, and returns where."""
        view = self._view(camera_xy, current_time_ms, layers, playback, parallax, sprites, zoom)
        _frame(view, viewport_size, background)
        if self._last_target.replace(target):
            self.invalidate()
        return self._draw(self._native.update, target, pixel_format, view)

    def invalidate(self) -> None:
        """Makes the next `update` draw everything."""
        self._native.invalidate()

    def next_change(
        self,
        viewport_size: Sequence[int],
        camera_xy: _Camera = (0, 0),
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        playback: Playback | None = None,
        parallax: bool = False,
        zoom: float | None = None,
    ) -> float:
        """The view stays as it is until at least this time; infinite if nothing moves."""
        view = self._view(camera_xy, current_time_ms, layers, playback, parallax, (), zoom)
        return self._native.next_change(tuple(viewport_size), view)

    def ended_clips(self, playback: Playback, from_ms: float, to_ms: float) -> list[EndedClip]:
        """The triggered clips that ended after `from_ms` and no later than `to_ms`, in order."""
        return [
            EndedClip(**row) for row in self._native.ended_clips(playback._native, from_ms, to_ms)
        ]

    def inspect(
        self,
        layer: _LayerKey,
        x: int,
        y: int,
        time_ms: float = 0,
        *,
        playback: Playback | None = None,
    ) -> CellInfo | None:
        control = None if playback is None else playback._native
        row = self._native.inspect(self._find(layer)[0], x, y, time_ms, control)
        return None if row is None else CellInfo(**{**row, "painted": Tile(**row["painted"])})

    def cell_rect(self, x: int, y: int) -> _Box:
        """The rectangle around a cell, in pixels of the whole picture."""
        return self._native.cell_rect(x, y)

    def cell_at(self, point: Sequence[float], layer: _LayerKey | None = None) -> tuple[int, int]:
        """The cell under a point of the whole picture. With a layer, its offset counts."""
        x, y = point
        return self._native.cell_at(x, y, None if layer is None else self._find(layer)[0])

    def pick(
        self,
        pixel: Sequence[float],
        camera: _Camera = (0, 0),
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        playback: Playback | None = None,
        parallax: bool = False,
        sprites: Iterable[Sprite] = (),
        zoom: float | None = None,
    ) -> Hit | None:
        """The topmost tile, object or sprite that `render` shows at a pixel of its target.

        Without a camera, that is a pixel of the whole picture. Parallax needs a Camera.
        """
        if parallax and not isinstance(camera, Camera):
            raise TypeError("parallax depends on the screen's size, so it needs a Camera")
        view = self._view(camera, current_time_ms, layers, playback, parallax, sprites, zoom)
        size = tuple(map(int, camera.size)) if isinstance(camera, Camera) else (0, 0)
        row = self._native.pick(tuple(map(math.floor, pixel)), size=size, view=view)
        return None if row is None else self._origin(row, view)

    def colliders(
        self,
        rect: Sequence[float],
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        playback: Playback | None = None,
    ) -> list[PlacedCollider]:
        """Those that touch a rectangle of the whole picture, placed as their tiles are drawn."""
        view = self._view((0, 0), current_time_ms, layers, playback)
        return [
            PlacedCollider(**{**row, "layer": self._drawn[row["layer"]]})
            for row in self._native.colliders(tuple(rect), view)
        ]

    def draw_list(
        self,
        rect: Sequence[int],
        *,
        current_time_ms: float | None = None,
        layers: _Layers = None,
        playback: Playback | None = None,
        parallax: bool = False,
        sprites: Iterable[Sprite] = (),
    ) -> list[DrawItem]:
        """What lies in a rectangle of the whole picture, such as `camera.visible`, bottom first."""
        x, y, width, height = map(int, rect)
        view = self._view((x, y), current_time_ms, layers, playback, parallax, sprites)
        return [self._draw_item(row, view) for row in self._native.draw_list((width, height), view)]

    def set_cell(self, layer: _LayerKey, x: int, y: int, tile: Tile | None) -> None:
        """Paints or clears a cell in this renderer. `data` is not changed."""
        self._native.set_cell(self._find(layer)[0], x, y, tile)

    def set_layer_visible(self, layer: _LayerKey, visible: bool) -> None:
        for index in self._find(layer):
            self._native.set_layer_visible(index, visible)

    def reload_clips(self, tile_clips: _Clips) -> None:
        options = _clip_options(
            tile_clips, self.clip_property, self.load_optional_anim, self._files
        )
        self._native.reload_clips(options)
        self._warnings, self._warnings_read = [], 0

    def warm_cache(self) -> None:
        """Lets go of `data`. Every tile was prepared when the renderer was made."""
        self.data = None

    def get_layer_dict(self) -> dict[int, Layer]:
        return dict(self.tile_layers)

    def _find(self, layer: _LayerKey) -> list[int]:
        places = self._places.get(layer.id if isinstance(layer, Layer) else layer)
        if places is None:
            raise KeyError(f"no layer that is drawn is {layer!r}")
        return places

    def _find_run(self, layer: _LayerKey) -> tuple[int, int]:
        """The first layer of a name, or else the layers of the first such group."""
        places = self._find(layer)
        return (
            self._native.find_layer(layer) if isinstance(layer, str) else (places[0], places[0] + 1)
        )

    def _view(
        self,
        camera: _Camera,
        time: float | None,
        layers: _Layers,
        playback: Playback | None,
        parallax: bool = False,
        sprites: Iterable[Sprite] = (),
        zoom: float | None = None,
    ) -> _native._View:
        first, last = layers if isinstance(layers, tuple) else (layers, layers)
        (x, y), usual = (
            (camera.position, camera.zoom) if isinstance(camera, Camera) else (camera, 1)
        )
        return {
            "time_ms": _surfaces.clock_ms() if time is None else time,
            "camera": (x, y),
            "zoom": usual if zoom is None else zoom,
            "first_layer": 0 if first is None else self._find(first)[0],
            "end_layer": sys.maxsize if last is None else self._find(last)[-1] + 1,
            "background": None,
            "playback": None if playback is None else playback._native,
            "parallax": parallax,
            "viewport": None,
            "sprites": list(sprites),
            "pixels_of": _pixels_of,
            "layers_of": self._find_run,
        }

    def _origin(self, row: dict[str, Any], view: _native._View) -> Hit:
        return Hit(
            self._drawn[row["layer"]] if row["layer"] < len(self._drawn) else None,
            row["foot"],
            row["cell"],
            row["object_id"],
            None if row["placed"] is None else view["sprites"][row["placed"]],
        )

    def _draw_item(self, row: dict[str, Any], view: _native._View) -> DrawItem:
        origin = self._origin(row, view)
        if origin.sprite is not None:
            return DrawItem(origin.sprite.image, row["x"], row["y"], *origin, "normal")
        picture = self._pictures.get(row["picture"])
        if picture is None:
            picture = self._pictures[row["picture"]] = self._native.picture(row["picture"])
            picture["image"] = _surfaces.from_pixels(picture.pop("pixels"))
        left, top = picture["offset"]
        return DrawItem(
            picture["image"], row["x"] + left, row["y"] + top, *origin, picture["blend_mode"]
        )

    def _draw(
        self, draw: Callable[..., _Result], target: Any, pixel_format: str, view: _native._View
    ) -> _Result:
        if not _surfaces.is_surface(target):
            return draw(target, layout=pixel_format, clip=None, view=view)
        clip = tuple(target.get_clip())
        layout = _surfaces.layout_of(target)
        if layout is not None:
            return draw(target.get_view("2"), layout=layout, clip=clip, view=view)
        if target.get_bytesize() == 3 and not target.get_masks()[3]:
            return draw(target.get_view("3"), layout="rgbx", clip=clip, view=view)
        # Any other depth is drawn on a copy, which pygame then converts.
        copy = _surfaces.blank(target.get_size())
        if target.get_bitsize() > 8 and not target.get_masks()[3]:
            copy.blit(target, (0, 0))  # Blend modes need what lies below.
        copy.set_clip(clip)
        self.invalidate()
        result = self._draw(draw, copy, pixel_format, view)
        if view["background"] is not None:
            target.fill(view["background"])
        target.blit(copy, (0, 0))
        return result
