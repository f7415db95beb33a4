"""Drawing maps."""

from __future__ import annotations

from typing import Any, Final, NamedTuple, NoReturn, TypeAlias

from . import _native, _surfaces
from ._scene_edits import SceneEdits
from ._targets import LastTarget
from ._types import Box, ColorLike, Pixels, PointLike, RectLike
from .camera import Camera
from .diagnostics import Diagnostic, _scene_warnings
from .layers import Layer, LayerChoice
from .maps import TilemapData
from .parser.tileanim import _Clips
from .playback import Playback, _native_playback
from .scene import Scene
from .sprites import DrawItem, Hit, Sprite, _as_sprite, _listed, _Sprites

_Camera: TypeAlias = PointLike | Camera


class LayerRenderStats(NamedTuple):
    drawn_tiles: int
    skipped_tiles: int
    visible_layers: int


class _ListedPictures(dict[int, tuple[Any, int, int, str]]):
    """By a sprite's id: its Surface, the left and top of that, and its blend mode."""

    def __init__(self, native: _native.Renderer) -> None:
        self._native = native

    def __missing__(self, sprite: int) -> tuple[Any, int, int, str]:
        pixels, left, top, blend_mode = self._native.picture(sprite)
        return self.setdefault(sprite, (_surfaces.from_pixels(pixels), left, top, blend_mode))


class TileLayerRenderer(SceneEdits):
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
        self._core = data._core
        self._native = _native.Renderer(self._core.native, threads)
        self.data: TilemapData | None = data.data
        self.clip_property = data.clip_property
        self.load_optional_anim = data.load_optional_anim
        layers = data.data.get_layers(
            include_hidden=data._includes_hidden_layers, layer_type="tile"
        )
        self.tile_layers = {layer.id: layer for layer in layers}
        self.sorted_layer_ids = list(self.tile_layers)
        self._pictures = _ListedPictures(self._native)
        self._pictures_stamp: object = None
        self._last_target = LastTarget()
        self._warnings: list[Diagnostic] = []
        self._warned: set[str] = set()
        self._reloads = self._core.reloads

    def __reduce__(self) -> NoReturn:
        raise TypeError("a renderer cannot be copied or pickled; make one from its scene's copy()")

    @property
    def warnings(self) -> list[Diagnostic]:
        """The scene's, and one for each layer or clip that a playback has named in vain so far."""
        if self._reloads != self._core.reloads:
            self._warnings, self._warned, self._reloads = [], set(), self._core.reloads
        # A game may change the list, so only those that it has not been given are added.
        new = [
            each for each in _scene_warnings(self._native.warnings()) if each not in self._warned
        ]
        self._warnings += new
        self._warned.update(new)
        return self._warnings

    @warnings.setter
    def warnings(self, value: list[Diagnostic]) -> None:
        self._warned = set(_scene_warnings(self._native.warnings()))
        self._warnings, self._reloads = value, self._core.reloads

    def render(
        self,
        target: Pixels,
        camera_xy: _Camera = (0, 0),
        viewport_size: PointLike | None = None,
        *,
        current_time_ms: float | None = None,
        layers: LayerChoice = None,
        background: ColorLike | None = None,
        playback: Playback | None = None,
        parallax: bool = False,
        pixel_format: str = "rgba",
        sprites: _Sprites = (),
        zoom: float | None = None,
    ) -> LayerRenderStats:
        """Draws over a pygame Surface, or a writable buffer whose bytes are in `pixel_format`.

        `layers` is one layer, a list of layers, or a tuple of the first and the last of a range, in
        which None leaves an end open. `sprites` may be pygame's, or a Group of them.
        `zoom` is by default that of a Camera, or else 1.
        """
        view = self._view(camera_xy, current_time_ms, layers, playback, parallax, sprites, zoom)
        view["viewport_size"], view["background"] = viewport_size, background
        return LayerRenderStats(
            *_surfaces.draw_on(self._native, self._native.render, target, pixel_format, view)
        )

    def update(
        self,
        target: Pixels,
        camera_xy: _Camera = (0, 0),
        viewport_size: PointLike | None = None,
        *,
        current_time_ms: float | None = None,
        layers: LayerChoice = None,
        background: ColorLike = (0, 0, 0, 0),
        playback: Playback | None = None,
        parallax: bool = False,
        pixel_format: str = "rgba",
        sprites: _Sprites = (),
        zoom: float | None = None,
    ) -> list[Box]:
        """For a target that nothing else draws on: draws only what changed, and returns where."""
        view = self._view(camera_xy, current_time_ms, layers, playback, parallax, sprites, zoom)
        view["viewport_size"], view["background"] = viewport_size, background
        if self._last_target.replace(target):
            self.invalidate()
        return _surfaces.draw_on(self._native, self._native.update, target, pixel_format, view)

    def invalidate(self) -> None:
        """Makes the next `update` draw everything."""
        self._native.invalidate()

    def next_change(
        self,
        viewport_size: PointLike,
        camera_xy: _Camera = (0, 0),
        *,
        current_time_ms: float | None = None,
        layers: LayerChoice = None,
        playback: Playback | None = None,
        parallax: bool = False,
        zoom: float | None = None,
    ) -> float:
        """The view stays as it is until at least this time; infinite if nothing moves."""
        view = self._view(camera_xy, current_time_ms, layers, playback, parallax, (), zoom)
        return self._native.next_change(viewport_size, view)

    def pick(
        self,
        pixel: PointLike,
        camera: _Camera = (0, 0),
        *,
        current_time_ms: float | None = None,
        layers: LayerChoice = None,
        playback: Playback | None = None,
        parallax: bool = False,
        sprites: _Sprites = (),
        zoom: float | None = None,
    ) -> Hit | None:
        """The topmost tile, object or sprite that `render` shows at a pixel of its target.

        Without a camera, that is a pixel of the whole picture. Parallax needs a Camera.
        """
        if parallax and not isinstance(camera, Camera):
            raise TypeError("parallax depends on the screen's size, so it needs a Camera")
        view = self._view(camera, current_time_ms, layers, playback, parallax, sprites, zoom)
        size = camera.size if isinstance(camera, Camera) else (0, 0)
        row = self._native.pick(pixel, size, view)
        return None if row is None else self._origin(row, view)

    def draw_list(
        self,
        rect: RectLike,
        *,
        current_time_ms: float | None = None,
        layers: LayerChoice = None,
        playback: Playback | None = None,
        parallax: bool = False,
        sprites: _Sprites = (),
    ) -> list[DrawItem]:
        """What lies in a rectangle of the whole picture, such as `camera.visible`, bottom first."""
        x, y, width, height = _native.pixels(rect, "rect")
        view = self._view((x, y), current_time_ms, layers, playback, parallax, sprites)
        by_index = self._core.layers.by_index
        return self._native.draw_list((width, height), view, DrawItem, by_index, self._pictures_for)

    def reload_clips(self, tile_clips: _Clips) -> None:
        self.scene.clip_property = self.clip_property
        self.scene.load_optional_anim = self.load_optional_anim
        self.scene.reload_clips(tile_clips)

    def warm_cache(self) -> None:
        """Sets `data` to None, as tilemap-parser does. The tiles are prepared already."""
        self.data = None

    def get_layer_dict(self) -> dict[int, Layer]:
        return dict(self.tile_layers)

    def _control(self, playback: Playback) -> _native.Playback:
        self._native.check(control := _native_playback(playback))
        return control

    def _view(
        self,
        camera: _Camera,
        time: float | None,
        layers: LayerChoice,
        playback: Playback | None,
        parallax: bool = False,
        sprites: _Sprites = (),
        zoom: float | None = None,
    ) -> _native._View:
        corner, usual = (
            (camera.position, camera.zoom) if isinstance(camera, Camera) else (camera, 1)
        )
        return {
            "current_time_ms": _surfaces.clock_ms() if time is None else time,
            "camera": corner,
            "zoom": usual if zoom is None else zoom,
            "runs": self._core.layers.runs(layers),
            "background": None,
            "playback": None if playback is None else _native_playback(playback),
            "parallax": parallax,
            "viewport_size": None,
            "sprites": _listed(sprites),
            "sprite_class": Sprite,
            "have_areas": False,
            "as_sprite": _as_sprite,
            "pixels_of": _surfaces.readable,
            "layers_of": self._core.layers.sorted_with,
        }

    def _origin(self, row: dict[str, Any], view: _native._View) -> Hit:
        return Hit(
            self._core.layers.by_index.get(row["layer"]),
            row["foot"],
            row["cell"],
            row["object_id"],
            None if row["placed"] is None else view["sprites"][row["placed"]],
        )

    def _pictures_for(self, stamp: object) -> _ListedPictures:
        if self._pictures_stamp != (stamp, self._core.reloads):
            self._pictures.clear()
            self._pictures_stamp = stamp, self._core.reloads
        return self._pictures
