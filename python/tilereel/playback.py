"""Pauses, speeds and triggered clips."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._read_only import ReadOnlyList
from ._types import Box, RectLike
from .layers import Group, Layer, _each_key, _name_of
from .parser.tileanim import TileAnimClip

_Layer: TypeAlias = str | Layer | Group
_Layers: TypeAlias = _Layer | Iterable[_Layer] | None
_Clip: TypeAlias = str | TileAnimClip


class EndedClip(NamedTuple):
    id: int
    layer: str
    cells: Box
    clip: str
    time_ms: float


class Trigger(NamedTuple):
    """A call of `Playback.trigger`, with the id that it returned."""

    id: int
    layer: str
    cells: Box
    clip: str
    start_ms: float
    after: Literal["hold", "restore"]
    next_clip: str


class PlaybackSetting(NamedTuple):
    """The state of one layer, of one clip or, if both names are empty, of everything."""

    layer: str
    clip: str
    speed: float
    paused: bool


class Playback:
    """The game owns it and passes it to `render`.

    It records when each change was made, so a picture depends on its time alone. `now_ms` is the
    game's clock. A change applies to a `layer` or a list of them, to one `clip` or, with neither,
    to everything.
    """

    def __init__(self) -> None:
        self._native = _native.Playback()

    def pause(self, now_ms: float, *, layer: _Layers = "", clip: _Clip | None = "") -> None:
        for scope in _scopes(layer, clip):
            self._native.pause(now_ms, scope)

    def resume(self, now_ms: float, *, layer: _Layers = "", clip: _Clip | None = "") -> None:
        for scope in _scopes(layer, clip):
            self._native.resume(now_ms, scope)

    def set_speed(
        self, now_ms: float, speed: float, *, layer: _Layers = "", clip: _Clip | None = ""
    ) -> None:
        """Negative plays backwards. The speeds of everything, a layer and a clip multiply."""
        for scope in _scopes(layer, clip):
            self._native.set_speed(now_ms, speed, scope)

    def seek(
        self, now_ms: float, position_ms: float, *, layer: _Layers = "", clip: _Clip | None = ""
    ) -> None:
        """Triggered clips are not moved."""
        for scope in _scopes(layer, clip):
            self._native.seek(now_ms, position_ms, scope)

    def position(
        self, now_ms: float, *, layer: _Layer | None = "", clip: _Clip | None = ""
    ) -> float:
        return self._native.position(now_ms, (_layer_name(layer), _clip_name(clip)))

    def trigger(
        self,
        layer: str | Layer,
        cells: RectLike,
        clip: _Clip,
        start_ms: float,
        *,
        after: Literal["hold", "restore"] = "hold",
        next_clip: _Clip | None = "",
    ) -> int:
        """Plays `clip` once on a cell (x, y) or a rectangle (x, y, w, h), and returns an id.

        Then `next_clip` follows if there is one. Otherwise the last frame holds, or what is painted
        is restored.
        """
        if after not in ("hold", "restore"):
            raise ValueError(f"after must be 'hold' or 'restore', but is {after!r}")
        return self._native.trigger(
            _layer_name(layer),
            cells,
            _clip_name(clip),
            start_ms,
            after == "restore",
            _clip_name(next_clip),
        )

    def cancel(self, trigger_id: int) -> bool:
        return self._native.cancel(trigger_id)

    def forget_before(self, time_ms: float) -> None:
        """Frees whatever matters only before that time. Later pictures stay the same."""
        self._native.forget_before(time_ms)

    @property
    def triggers(self) -> Sequence[Trigger]:
        """Those that have been neither cancelled nor freed, oldest first."""
        return ReadOnlyList(map(Trigger._make, self._native.triggers()))

    @property
    def settings(self) -> Sequence[PlaybackSetting]:
        """One for each layer or clip that is paused, or whose speed is not 1."""
        return ReadOnlyList(map(PlaybackSetting._make, self._native.settings()))

    def to_data(self) -> dict[str, Any]:
        """JSON data for a saved game. Its times are on the game's clock, so save that too."""
        return self._native.to_data()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Playback:
        """The Playback whose `to_data` gave this. Other data raises TilereelError."""
        made = object.__new__(cls)
        made._native = _native.Playback.from_data(data)
        return made

    def copy(self) -> Playback:
        """An independent copy, in which the triggers keep their ids."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy())
        return twin

    def __copy__(self) -> Playback:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self.to_data()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Playback.from_data(state["_native"]))


def _native_playback(playback: Playback) -> _native.Playback:
    if not isinstance(playback, Playback):
        raise TypeError(f"playback must be a Playback, but is {reprlib.repr(playback)}")
    return playback._native


def _layer_name(layer: object) -> str:
    name = "" if layer is None else _name_of(layer)
    if not isinstance(name, str):
        shown = reprlib.repr(layer)
        raise TypeError(f"a Playback's layer must be a name or a Layer, but is {shown}")
    if not name and isinstance(layer, Layer | Group):
        raise ValueError("a Playback knows layers by their names, and this one has none")
    return name


def _clip_name(clip: _Clip | None) -> str:
    return "" if clip is None else clip.name if isinstance(clip, TileAnimClip) else clip


def _scopes(layers: _Layers, clip: _Clip | None) -> list[tuple[str, str]]:
    return [(_layer_name(layer), _clip_name(clip)) for layer in _each_key(layers)]
