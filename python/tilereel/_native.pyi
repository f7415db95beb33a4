from collections.abc import Mapping
from typing import Any, TypeAlias, TypedDict

from ._files import DiskPath, Located, Source

_Tree: TypeAlias = dict[str, Any]
_Numbers: TypeAlias = tuple[float, ...]
_Box: TypeAlias = tuple[int, int, int, int]

class _Pixels(TypedDict):
    size: tuple[int, int]
    rgba: bytes

class _Clips(TypedDict):
    sidecars: list[DiskPath]
    files: Source | None
    parsed: Mapping[str, object]
    clip_property: str
    load_optional_anim: str

class _View(TypedDict):
    time_ms: float
    camera: _Numbers
    first_layer: int
    end_layer: int
    background: _Numbers | None
    playback: Playback | None
    parallax: bool
    viewport: _Numbers | None

version: str

class Map:
    def __init__(
        self,
        path: DiskPath,
        *,
        files: Source | None,
        extra_search_base: DiskPath | None,
        nodes_dir: DiskPath | None,
        needs_images: bool,
        offset_tiles: tuple[int, int],
    ) -> None: ...
    def describe(self) -> _Tree: ...
    def cells(self, layer: int, /) -> list[_Tree]: ...
    def cell_at(self, layer: int, x: int, y: int, /) -> _Tree | None: ...
    def sheet(self, tileset: int, /) -> _Pixels | None: ...
    def layer_image(self, layer: int, /) -> _Pixels | None: ...
    def tile(self, tileset: int, tile: int, /) -> _Pixels | None: ...

class Playback:
    def pause(self, now_ms: float, *, layer: str, clip: str) -> None: ...
    def resume(self, now_ms: float, *, layer: str, clip: str) -> None: ...
    def set_speed(self, now_ms: float, speed: float, *, layer: str, clip: str) -> None: ...
    def seek(self, now_ms: float, position_ms: float, *, layer: str, clip: str) -> None: ...
    def position(self, now_ms: float, *, layer: str, clip: str) -> float: ...
    def trigger(
        self,
        *,
        layer: str,
        cells: _Numbers,
        clip: str,
        start_ms: float,
        restore: bool,
        next_clip: str,
    ) -> int: ...
    def cancel(self, trigger: int, /) -> bool: ...
    def forget_before(self, time: float, /) -> None: ...

class Renderer:
    def __init__(
        self,
        data: Map,
        *,
        clips: _Clips,
        include_hidden_layers: bool,
        layer_opacity: bool,
        object_layers: bool,
        image_layers: bool,
        threads: int,
    ) -> None: ...
    def render(
        self, buffer: object, *, layout: str, clip: _Numbers | None, view: _View
    ) -> _Tree: ...
    def update(
        self, buffer: object, *, layout: str, clip: _Numbers | None, view: _View
    ) -> list[_Box]: ...
    def invalidate(self) -> None: ...
    def next_change(self, size: _Numbers, view: _View, /) -> float: ...
    def export(
        self,
        path: DiskPath,
        *,
        time_ms: float,
        camera: _Numbers,
        size: _Numbers | None,
        background: _Numbers,
        scale: int,
        duration_ms: float | None,
    ) -> list[_Tree]: ...
    def warnings(self) -> list[_Tree]: ...
    def size(self) -> tuple[int, int]: ...
    def cell_rect(self, x: int, y: int, /) -> _Box: ...
    def layers(self) -> list[_Tree]: ...
    def inspect(
        self, layer: int, x: int, y: int, time: float, playback: Playback | None, /
    ) -> _Tree | None: ...
    def ended_clips(self, playback: Playback, start: float, end: float, /) -> list[_Tree]: ...
    def set_layer_visible(self, layer: int, visible: bool, /) -> None: ...
    def set_cell(self, layer: int, x: int, y: int, tile: object, /) -> None: ...
    def reload_clips(self, clips: _Clips, /) -> None: ...

def load_sidecar(path: DiskPath, files: Source | None) -> _Tree: ...
def read_sidecar(tree: object, /) -> _Tree: ...
def import_aseprite(path: DiskPath, files: Source | None) -> _Tree: ...
def find_sidecars(path: DiskPath, files: Source | None) -> list[bytes]: ...
def saved_clip(clip: object, /) -> _Tree: ...
def frame_index(clip: object, time: float, phase: int, /) -> int | None: ...
def total_duration(clip: object, /) -> float: ...
def resolve_clip_sheet(paths: list[str], sheet: str, /) -> int | None: ...
def diff(a: Renderer, b: Renderer, /) -> _Tree | None: ...
def composite(state: Located, folder: DiskPath) -> list[_Tree]: ...
def merge(state: Located, folder: DiskPath, *, resize: str) -> list[_Tree]: ...
def generate(config: Located, output: DiskPath, *, seed: int, extrude: int) -> list[_Tree]: ...
def build(
    state: Located,
    output: DiskPath,
    *,
    config: Located | None,
    settings: _Tree | None,
    seed: int,
    extrude: int,
) -> _Tree: ...
def optimize(
    data: Map,
    output: DiskPath,
    *,
    clips: _Clips,
    extrude: int,
    max_size: int,
    scale: int,
    keep_unpainted_animations: bool,
    verify: bool,
) -> list[_Tree]: ...
def convert(
    data: Map,
    output: DiskPath,
    *,
    clips: _Clips,
    to_clips: bool,
    for_phaser: bool,
    sidecar_dir: DiskPath | None,
) -> list[_Tree]: ...
