"""The steps of the command as functions, from files to files.

Each returns its warnings unless it says otherwise, and raises TilereelError.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._files import AnyPath, DiskPath, locate
from .diagnostics import Diagnostic, _diagnostics
from .maps import TilemapData, load_map
from .parser.tileanim import TileAnimFile, _clip_options, _Clips, _from_native
from .renderer import TileLayerRenderer, _rgba

_Map: TypeAlias = "AnyPath | TilemapData"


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
    output: DiskPath,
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
            output,
            time_ms=time_ms,
            camera=tuple(camera_xy),
            size=view,
            background=_rgba(background),
            scale=scale,
            duration_ms=duration_ms,
        )
    )


def diff(a: _Map | TileLayerRenderer, b: _Map | TileLayerRenderer) -> Difference | None:
    """None if the two look alike at every instant. Pass renderers to play clips."""
    row = _native.diff(_renderer(a)._native, _renderer(b)._native)
    return None if row is None else Difference(**row)


def composite(state: AnyPath, folder: DiskPath) -> list[Diagnostic]:
    return _diagnostics(_native.composite(locate(state), folder))


def merge(
    state: AnyPath, folder: DiskPath, *, resize: Literal["bigger", "smaller", "never"] = "bigger"
) -> list[Diagnostic]:
    return _diagnostics(_native.merge(locate(state), folder, resize=resize))


def generate(config: AnyPath, output: DiskPath, *, seed: int, extrude: int = 0) -> list[Diagnostic]:
    """The first map is written to `output`, and any others of its world beside it."""
    return _diagnostics(_native.generate(locate(config), output, seed=seed, extrude=extrude))


def build(
    state: AnyPath,
    output: DiskPath,
    *,
    seed: int | None = None,
    extrude: int | None = None,
    config: AnyPath | Mapping[str, Any] | None = None,
) -> BuildReport:
    """From an editor state to a finished map, and beside it any other maps of its world.

    What is not given here comes from the settings that the state has saved; failing that, the seed
    and `extrude` are 0.
    """
    built = _native.build(
        locate(state),
        output,
        config=None if config is None or isinstance(config, Mapping) else locate(config),
        settings=dict(config) if isinstance(config, Mapping) else None,
        seed=seed,
        extrude=extrude,
    )
    animations = [AnimationReport(**row) for row in built["animations"]]
    return BuildReport(_diagnostics(built["warnings"]), animations)


def optimize(
    source: _Map,
    output: DiskPath,
    *,
    extrude: int = 0,
    max_size: int = 4096,
    scale: int = 1,
    keep_unpainted_animations: bool = False,
    verify: bool = False,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
) -> list[Diagnostic]:
    data = _data(source)
    warnings = _native.optimize(
        data._native,
        output,
        clips=_clip_options(tile_clips, clip_property, load_optional_anim, data._files),
        extrude=extrude,
        max_size=max_size,
        scale=scale,
        keep_unpainted_animations=keep_unpainted_animations,
        verify=verify,
    )
    return _diagnostics(warnings)


def convert(
    source: _Map,
    output: DiskPath,
    *,
    to: Literal["tiled", "clips"] = "tiled",
    for_phaser: bool = False,
    sidecar_dir: DiskPath | None = None,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
) -> list[Diagnostic]:
    """With `sidecar_dir`, clips are added to `<sheet>.tanim.json` there, not saved by the map."""
    if sidecar_dir is not None and to != "clips":
        raise ValueError("only a clip map has sidecars, so sidecar_dir needs to='clips'")
    if to not in ("tiled", "clips") or (for_phaser and to == "clips"):
        raise ValueError("to must be 'tiled' or 'clips', and Phaser needs 'tiled'")
    data = _data(source)
    warnings = _native.convert(
        data._native,
        output,
        clips=_clip_options(tile_clips, clip_property, load_optional_anim, data._files),
        to_clips=to == "clips",
        for_phaser=for_phaser,
        sidecar_dir=sidecar_dir,
    )
    return _diagnostics(warnings)


def import_aseprite(path: AnyPath) -> TileAnimFile:
    """A clip for each tag of the JSON that Aseprite exports with a sheet."""
    return _from_native(_native.import_aseprite(**locate(path)))
