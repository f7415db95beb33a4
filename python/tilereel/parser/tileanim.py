"""Tile clips and their `*.tanim.json` sidecars."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from .. import _native
from ..diagnostics import Diagnostic, _diagnostics

_Path: TypeAlias = "str | os.PathLike[str]"


@dataclass(frozen=True)
class TileClipFrame:
    sheet: str = ""
    variant: int = 0
    duration_ms: float = 100.0


@dataclass(frozen=True)
class TileAnimClip:
    name: str = ""
    frames: Sequence[TileClipFrame] = ()
    loop: bool = True
    mode: str = "default"
    """Or "random_start_times", or "random_time_offset"."""
    direction: str = "forward"
    """Or "reverse", or "ping_pong"."""

    def total_duration_ms(self) -> float:
        return _native.total_duration(self)


@dataclass(frozen=True)
class TileAnimFile:
    """A sidecar. Bad content never raises: it is skipped, and `warnings` says so."""

    tileset: str = ""
    clips: Sequence[TileAnimClip] = ()
    warnings: Sequence[Diagnostic] = field(default=(), compare=False)

    @classmethod
    def load(cls, path: _Path) -> TileAnimFile:
        return _from_native(*_native.load_sidecar(path))

    @classmethod
    def from_dict(cls, data: object) -> TileAnimFile:
        return _from_native(*_native.read_sidecar(data))

    def to_dict(self) -> dict[str, Any]:
        clips = {}
        for clip in self.clips:
            turned = {} if clip.direction == "forward" else {"direction": clip.direction}
            frames = [asdict(frame) for frame in clip.frames]
            clips[clip.name] = {"loop": clip.loop, "mode": clip.mode, **turned, "frames": frames}
        return {"version": 1, "tileset": self.tileset, "clips": clips}

    def by_name(self, name: str) -> TileAnimClip | None:
        return next((clip for clip in self.clips if clip.name == name), None)


def load_tile_anim_file(path: _Path) -> dict[str, TileAnimClip]:
    """The clips by name, in file order; none if the file cannot be used."""
    return {clip.name: clip for clip in TileAnimFile.load(path).clips}


def find_tileanims(directory: _Path) -> list[Path]:
    """The sidecars directly in a folder, sorted; none if there is no such folder."""
    return [Path(directory, os.fsdecode(name)) for name in _native.find_sidecars(directory)]


def clip_frame_at(clip: TileAnimClip, time_ms: float, phase: int = 0) -> TileClipFrame | None:
    """The frame on show, or None if there are none. `phase` rotates the playing order."""
    index = _native.frame_index(clip, time_ms, phase)
    return None if index is None else clip.frames[index]


def resolve_clip_sheet(paths: Iterable[_Path], sheet_ref: str) -> int | None:
    """The index of the path that a frame's `sheet` names."""
    return _native.resolve_clip_sheet([os.fspath(path) for path in paths], sheet_ref)


_Clips: TypeAlias = "_Path | Iterable[_Path] | Mapping[str, TileAnimClip] | None"


def _clip_options(
    tile_clips: _Clips, clip_property: str | None, load_optional_anim: str | None
) -> tuple[Any, ...]:
    paths: list[_Path] = []
    parsed = {}
    if isinstance(tile_clips, Mapping):
        parsed = dict(tile_clips)
    elif isinstance(tile_clips, str | os.PathLike):
        paths = [tile_clips]
    elif tile_clips is not None:
        paths = list(tile_clips)
    return paths, parsed, clip_property or "", load_optional_anim or ""


def _from_native(tree: dict[str, Any], warnings: list[dict[str, Any]]) -> TileAnimFile:
    clips = tuple(
        TileAnimClip(
            name,
            tuple(
                TileClipFrame(f["sheet"], f["variant"], f["duration_ms"]) for f in clip["frames"]
            ),
            clip["loop"],
            clip["mode"],
            clip.get("direction", "forward"),
        )
        for name, clip in tree["clips"].items()
    )
    return TileAnimFile(tree["tileset"], list(clips), _diagnostics(warnings))
