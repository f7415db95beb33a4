"""Drawing maps."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from . import _native, _surfaces
from ._targets import LastTarget
from .camera import Camera
from .diagnostics import Diagnostic, _diagnostics
from .maps import TilemapData
from .model import Layer
from .parser.tileanim import _Clips
from .playback import Playback
from .scene import Scene, _Box, _LayerKey, _Layers, _SceneCalls
from .sprites import DrawItem, Hit, Sprite, _pixels_of

_Camera: TypeAlias = Sequence[float] | Camera
_Result = TypeVar("_Result")


class LayerRenderStats(NamedTuple):
    drawn_tiles: int
    skipped_tiles: int
    visible_layers: int


def _rgba(color: Sequence[int]) -> tuple[int, ...]:
    if len(color) not in (3, 4):
        raise ValueError("a colour is (r, g, b) or (r, g, b, a)")
    return (*color, 255)[:4]


def _frame(
    view: _native._View, viewport: Sequence[int] | None, background: Sequence[int] | None
) -> None:
    view["viewport"] = None if viewport is None else (0, 0, *map(int, viewport))
    view["background"] = None if background is None else _rgba(background)


class TileLayerRenderer(_SceneCalls):
    """Draws a Scene at any time. Several renderers may draw one scene.

    Given a loaded map, it makes a scene of its own with the other options, which are those of
    Scene. A clip map's opacities, objects and images are then left out by default.
    """

    def __init__(
        self,
        data: TilemapData | Scene,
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
        if not isinstance(data, Scene):
            data = Scene(
                data,
                tile_clips=tile_clips,
                clip_property=clip_property,
                load_optional_anim=load_optional_anim,
                include_hidden_layers=include_hidden_layers,
                layer_opacity=layer_opacity,
                object_layers=object_layers,
                image_layers=image_layers,
            )
        elif (tile_clips, clip_property, load_optional_anim) != (None, "anim_clip", None) or any(
            (include_hidden_layers, layer_opacity, object_layers, image_layers)
        ):
            raise TypeError("a Scene has its own clips and layers; give those options to Scene")
        self.scene: Final = data
        self._scene, self._indexes = data._scene, data._indexes
        self._native = _native.Renderer(self._scene, threads)
        self.data: TilemapData | None = data.data
        self.clip_property = data.clip_property
        self.load_optional_anim = data.load_optional_anim
        self.size = data.size
        """The size of the whole picture, in pixels."""
        layers = data.data.get_layers(
            include_hidden=data._includes_hidden_layers, layer_type="tile"
        )
        self.tile_layers = {layer.id: layer for layer in layers}
        self.sorted_layer_ids = list(self.tile_layers)
        self._pictures: dict[int, dict[str, Any]] = {}
        self._last_target = LastTarget()
        self._warnings: list[Diagnostic] = []
        self._warnings_read = 0
        self._reloads: int = data._reloads

    @property
    def warnings(self) -> list[Diagnostic]:
        """The scene's, and one for each layer or clip that a playback has named in vain so far."""
        if self._reloads != self.scene._reloads:
            self._keep_warnings([], 0)
        found = self._native.warnings()
        self._warnings += _diagnostics(found[self._warnings_read :], "tile_clips: ")
        self._warnings_read = len(found)
        return self._warnings

    @warnings.setter
    def warnings(self, value: list[Diagnostic]) -> None:
        self._keep_warnings(value, len(self._native.warnings()))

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

    def reload_clips(self, tile_clips: _Clips) -> None:
        self.scene.clip_property = self.clip_property
        self.scene.load_optional_anim = self.load_optional_anim
        self.scene.reload_clips(tile_clips)

    def warm_cache(self) -> None:
        """Sets `data` to None, as tilemap-parser does. The tiles are prepared already."""
        self.data = None

    def get_layer_dict(self) -> dict[int, Layer]:
        return dict(self.tile_layers)

    def _keep_warnings(self, warnings: list[Diagnostic], read: int) -> None:
        """A game may change the list, so only warnings past the first `read` are added to it."""
        self._warnings, self._warnings_read, self._reloads = warnings, read, self.scene._reloads

    def _control(self, playback: Playback) -> _native.Playback:
        self._native.check(playback._native)
        return playback._native

    def _find_run(self, layer: _LayerKey) -> tuple[int, int]:
        """The first layer of a name, or else the layers of the first such group."""
        first = self._indexes.find(layer)[0]
        return self._scene.find_layer(layer) if isinstance(layer, str) else (first, first + 1)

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
        first, end = self._indexes.range_of(layers)
        (x, y), usual = (
            (camera.position, camera.zoom) if isinstance(camera, Camera) else (camera, 1)
        )
        return {
            "time_ms": _surfaces.clock_ms() if time is None else time,
            "camera": (x, y),
            "zoom": usual if zoom is None else zoom,
            "first_layer": first,
            "end_layer": end,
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
            self._indexes.layers.get(row["layer"]),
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
