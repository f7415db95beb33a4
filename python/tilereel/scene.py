"""A map in play: what can be asked of it and changed in it, with or without drawing it."""

from __future__ import annotations

import reprlib
from typing import Any, NoReturn

from . import _native
from ._scene_edits import SceneEdits
from ._scene_queries import CellInfo, SceneCore, _parts
from .diagnostics import Diagnostic, _diagnostics, _scene_warnings
from .maps import TilemapData
from .parser.tileanim import _clip_options, _Clips
from .playback import Playback, _native_playback

__all__ = ["CellInfo", "Scene"]


class Scene(SceneEdits):
    """A map whose cells are bound to their animations. It needs neither pygame nor the map's art.

    `tile_clips` is a sidecar or its path, several of those, or a mapping of names to clips.
    """

    def __init__(
        self,
        data: TilemapData,
        *,
        tile_clips: _Clips = None,
        clip_property: str | None = "anim_clip",
        load_optional_anim: str | None = None,
        include_hidden_layers: bool = False,
        layer_opacity: bool = True,
        object_layers: bool = True,
        image_layers: bool = True,
    ) -> None:
        if not isinstance(data, TilemapData):
            raise TypeError(f"data must come from tilereel.load_map, but is {reprlib.repr(data)}")
        native = _native.Scene(
            data._native,
            clips=_clip_options(tile_clips, clip_property, load_optional_anim, data._files),
            include_hidden_layers=include_hidden_layers,
            parts=_parts(layer_opacity, object_layers, image_layers),
        )
        self._core = SceneCore(native, data)
        self._includes_hidden_layers = include_hidden_layers
        data._follow_visibility(native, include_hidden_layers)
        self.clip_property = clip_property
        self.load_optional_anim = load_optional_anim

    @property
    def data(self) -> TilemapData:
        """The map as it was loaded, without the scene's edits."""
        return self._core.data

    def copy(self) -> Scene:
        """An independent copy, for a restart or a second room. The loaded map is shared."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _core=SceneCore(self._core.native.copy(), self.data))
        return twin

    def __copy__(self) -> Scene:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Scene:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Scene cannot be pickled; keep its changes(), and apply() them later")

    @property
    def warnings(self) -> list[Diagnostic]:
        """Faults in the sidecars and in how cells use their clips, and shapes a terrain lacks."""
        return _scene_warnings(self._core.native.warnings())

    def check(self, playback: Playback) -> list[Diagnostic]:
        """A warning for each layer and clip that `playback` names and the scene cannot play."""
        return _diagnostics(self._core.native.check(_native_playback(playback)))

    def reload_clips(self, tile_clips: _Clips) -> None:
        """Replaces the clips, and the warnings about them."""
        data = self.data
        clips = _clip_options(tile_clips, self.clip_property, self.load_optional_anim, data._files)
        self._core.native.reload_clips(data._native, clips)
        self._core.reloads += 1
