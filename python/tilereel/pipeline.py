"""The jobs of the command as functions, from files to files. Each raises TilereelError.

A map gets the sidecars near it, unless `tile_clips` names others; `tile_clips=[]` gives it none.
A clip map's opacities, objects and images count unless they are turned off. `force` replaces maps
that were changed, or that Tilereel did not write. `project` is that of `load_map`.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._files import (
    AnyPath,
    DiskPath,
    Located,
    Project,
    Resource,
    Source,
    locate,
    locate_all,
    locate_project,
)
from ._scene_queries import _parts
from ._types import ColorLike, PointLike
from .diagnostics import Diagnostic, _diagnostics
from .layers import Group, Layer, _each_key, _name_of
from .maps import TilemapData
from .parser.tileanim import TileAnimFile, _clip_options, _Clips, _from_native
from .renderer import TileLayerRenderer
from .reports import Report, _report
from .scene import Scene

_Map: TypeAlias = "AnyPath | TilemapData"
_Picture: TypeAlias = "_Map | Scene | TileLayerRenderer"
_Hidden: TypeAlias = str | Layer | Group | Iterable[str | Layer | Group]


class AnimationReport(NamedTuple):
    sheet: str
    name: str
    cells: int
    dropped: str
    """Why no cell plays it; empty if any does."""


class BuildReport(NamedTuple):
    warnings: Report
    animations: list[AnimationReport]

    @property
    def files(self) -> list[Path]:
        return self.warnings.files

    @property
    def removed(self) -> list[Path]:
        return self.warnings.removed


class Difference(NamedTuple):
    time_ms: float
    pixel: tuple[int, int]
    layer: str
    """Empty if the pictures differ in size."""
    cell: tuple[int, int] | None


def _map(source: _Map) -> _native.Map | Located:
    if isinstance(source, Scene | TileLayerRenderer):
        raise TypeError("this job takes a path or a loaded map; write a scene with its save()")
    return source._native if isinstance(source, TilemapData) else locate(source)


def _pictures(hidden: list[str], *sources: _Picture) -> list[_native._Picture]:
    """A job draws a scene as it is, so its layers are hidden here, in a copy."""
    own = [each.scene if isinstance(each, TileLayerRenderer) else each for each in sources]
    own = [each.copy() if hidden and isinstance(each, Scene) else each for each in own]
    scenes = [each for each in own if isinstance(each, Scene)]
    for name in hidden:
        having = [scene for scene in scenes if scene.get_layer(name)]
        # A job warns of a name that a map lacks. Among scenes alone, it raises KeyError here.
        for scene in having or (scenes if len(scenes) == len(own) else ()):
            scene.set_layer_visible(name, False)
    return list(map(_picture, own))


def _picture(source: _Map | Scene) -> _native._Picture:
    if isinstance(source, Scene):
        return source._core.native
    if isinstance(source, TilemapData):
        return source._native, [bool(layer.visible) for layer in source._layers]
    return locate(source)


def _files_of(source: _Picture) -> Source | None:
    if isinstance(source, TileLayerRenderer):
        source = source.scene
    if isinstance(source, Scene):
        source = source.data
    if isinstance(source, TilemapData):
        return source._files
    return locate(source)["files"]


def _settings(
    tile_clips: _Clips,
    clip_property: str | None,
    load_optional_anim: str | None,
    files: Source | None,
    project: Project,
    *,
    force: bool = False,
) -> _native._Settings:
    clips = _clip_options(tile_clips, clip_property, load_optional_anim, files)
    clips["searched"] = tile_clips is None
    return {"clips": clips, "force": force, "project": locate_project(project)}


def export_picture(
    source: _Picture,
    output: DiskPath,
    *,
    time_ms: float = 0,
    camera_xy: PointLike = (0, 0),
    size: PointLike | None = None,
    background: ColorLike | None = (0, 0, 0, 0),
    scale: int = 1,
    duration_ms: float | None = None,
    hide_layers: _Hidden = (),
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
    layer_opacity: bool = True,
    object_layers: bool = True,
    image_layers: bool = True,
    project: Project = None,
) -> Report:
    """A still (.png) or one seamless loop (.gif, .apng, .webp).

    A renderer is drawn with the clips and layers that it has.
    """
    hidden = list(map(_name_of, _each_key(hide_layers)))
    tree = _native.render(
        _pictures(hidden, source)[0],
        output,
        time_ms=time_ms,
        camera=camera_xy,
        size=size,
        background=background,
        scale=scale,
        duration_ms=duration_ms,
        parts=_parts(layer_opacity, object_layers, image_layers),
        hidden=hidden,
        settings=_settings(
            tile_clips, clip_property, load_optional_anim, _files_of(source), project
        ),
    )
    return _report(tree)


def diff(
    a: _Picture,
    b: _Picture,
    output: DiskPath | None = None,
    *,
    warnings: list[Diagnostic] | None = None,
    hide_layers: _Hidden = (),
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
    layer_opacity: bool = True,
    object_layers: bool = True,
    image_layers: bool = True,
    project: Project = None,
) -> Difference | None:
    """None if the two look alike at every instant. Otherwise `output` gets a picture of where.

    The job's warnings are added to the list `warnings`.
    """
    if not isinstance(warnings, list | None):
        raise TypeError(f"warnings must be a list to add them to, but is {warnings!r}")
    hidden = list(map(_name_of, _each_key(hide_layers)))
    first, second = _pictures(hidden, a, b)
    tree = _native.diff(
        first,
        second,
        output,
        parts=_parts(layer_opacity, object_layers, image_layers),
        hidden=hidden,
        settings=_settings(tile_clips, clip_property, load_optional_anim, _files_of(a), project),
    )
    if warnings is not None:
        warnings += _report(tree)
    return Difference(**tree["difference"]) if "difference" in tree else None


def check(
    paths: AnyPath | Iterable[AnyPath],
    *,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
    layer_opacity: bool = True,
    object_layers: bool = True,
    image_layers: bool = True,
    project: Project = None,
) -> list[Diagnostic]:
    """What is wrong with these files, or with each in these folders. Errors are listed too."""
    if isinstance(paths, str | os.PathLike | Resource) or not isinstance(paths, Iterable):
        place = locate(paths)
        names, files = [place["path"]], place["files"]
    else:
        names, files = locate_all(paths, None)
    trees = _native.check(
        names,
        files,
        parts=_parts(layer_opacity, object_layers, image_layers),
        settings=_settings(tile_clips, clip_property, load_optional_anim, files, project),
    )
    return _diagnostics(trees)


def composite(state: AnyPath, folder: DiskPath, *, force: bool = False) -> Report:
    settings: _native._Settings = {"clips": None, "force": force}
    return _report(_native.composite(locate(state), folder, settings=settings))


def merge(
    state: AnyPath,
    folder: DiskPath,
    *,
    resize: Literal["bigger", "smaller", "never"] = "bigger",
    force: bool = False,
) -> Report:
    settings: _native._Settings = {"clips": None, "force": force}
    return _report(_native.merge(locate(state), folder, resize=resize, settings=settings))


def generate(
    config: AnyPath,
    output: DiskPath,
    *,
    seed: int = 0,
    extrude: int = 0,
    for_godot: bool = False,
    force: bool = False,
) -> Report:
    """The first map is written to `output`, and any others of its world beside it."""
    settings: _native._Settings = {"clips": None, "force": force}
    return _report(
        _native.generate(
            locate(config),
            output,
            seed=seed,
            extrude=extrude,
            for_godot=for_godot,
            settings=settings,
        )
    )


def build(
    state: AnyPath,
    output: DiskPath,
    *,
    seed: int | None = None,
    extrude: int | None = None,
    config: AnyPath | Mapping[str, Any] | None = None,
    for_godot: bool = False,
    force: bool = False,
) -> BuildReport:
    """From an editor state to a finished map, and beside it any other maps of its world.

    What is not given here comes from the settings that the state has saved; failing that, the seed
    and `extrude` are 0.
    """
    tree = _native.build(
        locate(state),
        output,
        config_file=None if config is None or isinstance(config, Mapping) else locate(config),
        config_keys=dict(config) if isinstance(config, Mapping) else None,
        seed=seed,
        extrude=extrude,
        for_godot=for_godot,
        settings={"clips": None, "force": force},
    )
    return BuildReport(_report(tree), [AnimationReport(**row) for row in tree["animations"]])


def optimize(
    source: _Map,
    output: DiskPath,
    *,
    extrude: int = 0,
    max_size: int = 4096,
    scale: int = 1,
    keep_unpainted_animations: bool = False,
    drop_unused_clips: bool = False,
    verify: bool = False,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
    layer_opacity: bool = True,
    object_layers: bool = True,
    image_layers: bool = True,
    project: Project = None,
    force: bool = False,
) -> Report:
    """Packs the tiles that a map uses onto new sheets, with a sidecar of its clips for those."""
    files = _files_of(source)
    tree = _native.optimize(
        _map(source),
        output,
        options={
            "extrude": extrude,
            "max_size": max_size,
            "scale": scale,
            "keep_unpainted_animations": keep_unpainted_animations,
            "verify": verify,
            "drop_unused_clips": drop_unused_clips,
        },
        parts=_parts(layer_opacity, object_layers, image_layers),
        settings=_settings(
            tile_clips, clip_property, load_optional_anim, files, project, force=force
        ),
    )
    return _report(tree)


def convert(
    source: _Map,
    output: DiskPath,
    *,
    to: Literal["tiled", "clips"] | None = None,
    for_phaser: bool = False,
    for_godot: bool = False,
    sidecar_dir: DiskPath | None = None,
    tile_clips: _Clips = None,
    clip_property: str | None = "anim_clip",
    load_optional_anim: str | None = None,
    layer_opacity: bool = True,
    object_layers: bool = True,
    image_layers: bool = True,
    project: Project = None,
    force: bool = False,
) -> Report:
    """Writes a Tiled map or a clip map, or a sidecar for an Aseprite file or its exported JSON.

    `sidecar_dir` gives a clip map, whose clips are added to `<sheet>.tanim.json` there.
    `for_godot`, or just an output in `.tscn`, gives a scene for Godot 4.
    """
    files = _files_of(source)
    tree = _native.convert(
        _map(source),
        output,
        to=to,
        for_phaser=for_phaser,
        for_godot=for_godot,
        sidecar_dir=sidecar_dir,
        parts=_parts(layer_opacity, object_layers, image_layers),
        settings=_settings(
            tile_clips, clip_property, load_optional_anim, files, project, force=force
        ),
    )
    return _report(tree)


def import_aseprite(path: AnyPath) -> TileAnimFile:
    """A clip for each tag of the JSON that Aseprite exports with a sheet."""
    return _from_native(_native.import_aseprite(**locate(path)))
