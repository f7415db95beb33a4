"""Pauses, speeds and triggered clips."""

from __future__ import annotations

from typing import Literal, NamedTuple

from . import _native


class EndedClip(NamedTuple):
    id: int
    layer: str
    cells: tuple[int, int, int, int]
    clip: str
    time_ms: float


class Playback:
    """The game owns it and passes it to `render`.

    It records when each change was made, so a picture depends on its time alone. `now_ms` is the
    game's clock. A change applies to one `layer`, one `clip` or, with neither, everything.
    """

    def __init__(self) -> None:
        self._native = _native.Playback()

    def pause(self, now_ms: float, *, layer: str = "", clip: str = "") -> None:
        self._native.pause(now_ms, layer=layer, clip=clip)

    def resume(self, now_ms: float, *, layer: str = "", clip: str = "") -> None:
        self._native.resume(now_ms, layer=layer, clip=clip)

    def set_speed(self, now_ms: float, speed: float, *, layer: str = "", clip: str = "") -> None:
        """Negative plays backwards. The speeds of everything, a layer and a clip multiply."""
        self._native.set_speed(now_ms, speed, layer=layer, clip=clip)

    def seek(self, now_ms: float, position_ms: float, *, layer: str = "", clip: str = "") -> None:
        """Triggered clips are not moved."""
        self._native.seek(now_ms, position_ms, layer=layer, clip=clip)

    def position(self, now_ms: float, *, layer: str = "", clip: str = "") -> float:
        return self._native.position(now_ms, layer=layer, clip=clip)

    def trigger(
        self,
        layer: str,
        cells: tuple[int, int] | tuple[int, int, int, int],
        clip: str,
        start_ms: float,
        *,
        after: Literal["hold", "restore"] = "hold",
        next_clip: str = "",
    ) -> int:
        """Plays `clip` once on a cell (x, y) or a rectangle (x, y, w, h), and returns an id.

        Then `next_clip` follows if there is one. Otherwise the last frame holds, or what is painted
        is restored.
        """
        if after not in ("hold", "restore") or len(cells) not in (2, 4):
            raise ValueError("after is 'hold' or 'restore', and cells is (x, y) or (x, y, w, h)")
        box = (*cells, 1, 1)[:4]
        return self._native.trigger(
            layer=layer,
            cells=box,
            clip=clip,
            start_ms=start_ms,
            restore=after == "restore",
            next_clip=next_clip,
        )

    def cancel(self, trigger_id: int) -> bool:
        return self._native.cancel(trigger_id)

    def forget_before(self, time_ms: float) -> None:
        """Frees whatever matters only before that time. Later pictures stay the same."""
        self._native.forget_before(time_ms)
