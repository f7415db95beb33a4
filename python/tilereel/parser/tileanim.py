"""Tile clips and their `*.tanim.json` sidecars."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

from .. import _native
from .._files import AnyPath, DiskPath, Files, Resource, Source, locate, locate_all, source_of
from ..diagnostics import Diagnostic, _diagnostics

_Folder = TypeVar("_Folder", bound=Resource)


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
    def load(cls, path: AnyPath, *, files: Files | None = None) -> TileAnimFile:
        return _from_native(_native.load_sidecar(**locate(path, source_of(files))))

    @classmethod
    def from_dict(cls, data: object) -> TileAnimFile:
        return _from_native(_native.read_sidecar(data))

    def to_dict(self) -> dict[str, Any]:
        """As it is saved: frames are listed in playing order, whatever their direction."""
        clips = {}
        for clip in self.clips:
            if clip.direction == "forward":
                frames = [asdict(frame) for frame in clip.frames]
                clips[clip.name] = {"loop": clip.loop, "mode": clip.mode, "frames": frames}
            else:
                clips[clip.name] = _native.saved_clip(clip)
        return {"version": 1, "tileset": self.tileset, "clips": clips}

    def by_name(self, name: str) -> TileAnimClip | None:
        return next((clip for clip in self.clips if clip.name == name), None)


def load_tile_anim_file(path: AnyPath, *, files: Files | None = None) -> dict[str, TileAnimClip]:
    """The clips by name, in file order; none if the file cannot be used."""
    return {clip.name: clip for clip in TileAnimFile.load(path, files=files).clips}


@overload
def find_tileanims(directory: DiskPath, *, files: Files | None = None) -> list[Path]: ...
@overload
def find_tileanims(directory: _Folder) -> list[_Folder]: ...
def find_tileanims(directory: Any, *, files: Files | None = None) -> list[Any]:
    """The sidecars directly in a folder, sorted; none if there is no such folder."""
    names = _native.find_sidecars(**locate(directory, source_of(files)))
    folder = Path(directory) if isinstance(directory, str | os.PathLike) else directory
    return [folder / os.fsdecode(name) for name in names]


def clip_frame_at(clip: TileAnimClip, time_ms: float, phase: int = 0) -> TileClipFrame | None:
    """The frame on show, or None if there are none. `phase` rotates the playing order."""
    index = _native.frame_index(clip, time_ms, phase)
    return None if index is None else clip.frames[index]


def resolve_clip_sheet(paths: Iterable[DiskPath], sheet_ref: str) -> int | None:
    """The index of the path that a frame's `sheet` names."""
    return _native.resolve_clip_sheet(list(paths), sheet_ref)


_ClipSource: TypeAlias = "AnyPath | TileAnimFile | TileAnimClip | Mapping[str, TileAnimClip]"
_Clips: TypeAlias = "_ClipSource | Iterable[_ClipSource] | None"


def _each_source(tile_clips: Any) -> list[Any]:
    if tile_clips is None:
        return []
    is_one = isinstance(tile_clips, str | bytes | Mapping) or not isinstance(tile_clips, Iterable)
    return [tile_clips] if is_one else list(tile_clips)


def _clip_options(
    tile_clips: _Clips,
    clip_property: str | None,
    load_optional_anim: str | None,
    files: Source | None,
) -> _native._Clips:
    paths: list[AnyPath] = []
    parsed: dict[str, TileAnimClip] = {}
    for each in _each_source(tile_clips):
        if isinstance(each, TileAnimFile | TileAnimClip):
            clips = each.clips if isinstance(each, TileAnimFile) else [each]
            each = {clip.name: clip for clip in reversed(clips)}
        if isinstance(each, Mapping):
            parsed |= {name: clip for name, clip in each.items() if name not in parsed}
        else:
            paths.append(each)
    sidecars, source = locate_all(paths, files)
    return {
        "sidecars": sidecars,
        "files": source,
        "parsed": parsed,
        "clip_property": clip_property or "",
        "load_optional_anim": load_optional_anim or "",
        "searched": False,
    }


def _from_native(tree: dict[str, Any]) -> TileAnimFile:
    clips = [
        TileAnimClip(**{**clip, "frames": tuple(TileClipFrame(**each) for each in clip["frames"])})
        for clip in tree["clips"]
    ]
    return TileAnimFile(tree["tileset"], clips, _diagnostics(tree["warnings"]))
