"""The steps of the command as functions, from files to files.

Each returns its warnings unless it says otherwise, and raises TilereelError.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from .diagnostics import Diagnostic, _diagnostics
from .maps import TilemapData, load_map
from .parser.tileanim import TileAnimFile, _clip_options, _Clips, _from_native, _Path
from .renderer import TileLayerRenderer, _rgba

_Map: TypeAlias = "_Path | TilemapData"


class AnimationReport(NamedTuple):
    sheet: str
    name: str
    cells: int
    dropped: str
    """Why no cell plays it; empty if any does."""


class BuildReport(NamedTuple):
    warnings: list[Diagnostic]
    animations: list[AnimationReport]


class Difference(NamedTuple):
    time_ms: float
    pixel: tuple[int, int]
    layer: str
    """Empty if the pictures differ in size."""
    cell: tuple[int, int] | None


def _data(source: _Map) -> TilemapData:
    return (
        source if isinstance(source, TilemapData) else load_map(source, skip_missing_images=False)
    )


def _renderer(source: _Map | TileLayerRenderer) -> TileLayerRenderer:
    return source if isinstance(source, TileLayerRenderer) else TileLayerRenderer(_data(source))


def export_picture(
    source: _Map | TileLayerRenderer,
    output: _Path,
    *,
    time_ms: float = 0,
    camera_xy: Sequence[float] = (0, 0),
    size: Sequence[int] | None = None,
    background: Sequence[int] = (0, 0, 0, 0),
    scale: int = 1,
    duration_ms: float | None = None,
) -> list[Diagnostic]:
    """A still (.png) or one seamless loop (.gif, .apng, .webp). Pass a renderer to play clips."""
    view = None if size is None else tuple(size)
    return _diagnostics(
        _renderer(source)._native.export(
            output, time_ms, tuple(camera_xy), view, _rgba(background), scale, duration_ms
        )
    )


def diff(a: _Map | TileLayerRenderer, b: _Map | TileLayerRenderer) -> Difference | None:
    """None if the two look alike at every instant. Pass renderers to play clips."""
    row = _native.diff(_renderer(a)._native, _renderer(b)._native)
    return None if row is None else Difference(*row)


def composite(state: _Path, folder: _Path) -> list[Diagnostic]:
    return _diagnostics(_native.composite(state, folder))


def merge(
    state: _Path, folder: _Path, *, resize: Literal["bigger", "smaller", "never"] = "bigger"
) -> list[Diagnostic]:
    return _diagnostics(_native.merge(state, folder, ("bigger", "smaller", "never").index(resize)))


def generate(config: _Path, output: _Path, *, seed: int, extrude: int = 0) -> list[Diagnostic]:
    return _diagnostics(_native.generate(config, output, seed, extrude))


def build(
    state: _Path,
    output: _Path,
    *,
    seed: int,
    extrude: int = 0,
    config: _Path | Mapping[str, Any] | None = None,
) -> BuildReport:
    """From an editor state to a finished map. The keys of `config` replace the defaults."""
    overrides = dict(config) if isinstance(config, Mapping) else config
    warnings, rows = _native.build(state, output, overrides, seed, extrude)
    return BuildReport(_diagnostics(warnings), [AnimationReport(*row) for row in rows])


def optimize(
    source: _Map,
    output: _Path,
    *,
    extrude: int = 0,
    max_size: int = 4096,
    scale: int = 1,
    keep_unpainted_animations: bool = False,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
) -> list[Diagnostic]:
    clips = _clip_options(tile_clips, clip_property, load_optional_anim)
    native, keep = _data(source)._native, keep_unpainted_animations
    return _diagnostics(_native.optimize(native, output, clips, extrude, max_size, scale, keep))


def convert(
    source: _Map,
    output: _Path,
    *,
    to: Literal["tiled", "clips"] = "tiled",
    for_phaser: bool = False,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
) -> list[Diagnostic]:
    if to not in ("tiled", "clips") or (for_phaser and to == "clips"):
        raise ValueError("to must be 'tiled' or 'clips', and Phaser needs 'tiled'")
    clips = _clip_options(tile_clips, clip_property, load_optional_anim)
    native = _data(source)._native
    return _diagnostics(_native.convert(native, output, clips, to == "clips", for_phaser))


def import_aseprite(path: _Path) -> TileAnimFile:
    """A clip for each tag of the JSON that Aseprite exports with a sheet."""
    return _from_native(*_native.import_aseprite(path))
