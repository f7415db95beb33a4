"""Every code of docs/reference/diagnostics.md, provoked as a user would meet it.

To cover a new code, add a `Row` to `ROWS`, or to `EDITOR_ROWS` if only the server gives it.
"""

import os
import re
import resource
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from helpers import ROOT, ask, documented_codes, tilereel, write, write_sheet
from PIL import Image


class Row(NamedTuple):
    """`command` runs in a folder with `files` and the sheets a.png and b.png, of 4 x 4 tiles."""

    code: str
    start: str  # "file:place: severity", where the place is a pointer or "line:column".
    words: str  # A part of the cause.
    command: str
    files: dict  # By name: bytes, text, or a value to write as JSON.


SIZE = {"tilewidth": 4, "tileheight": 4}


def tiled(data=(1, 2), tileset=None, layer=None, **more):
    tilesets = [{"firstgid": 1, "name": "t", "image": "a.png", **SIZE, **(tileset or {})}]
    layers = [{"type": "tilelayer", "name": "l", "data": data, **(layer or {})}]
    grid = {"width": 2, "height": 1, **SIZE}
    return {"m.tmj": {**grid, "tilesets": tilesets, "layers": layers, **more}}


def animated(*loops):
    """Tile n has frames of the durations in loop n."""
    tiles = [
        {"id": n, "animation": [{"tileid": 8 + i, "duration": ms} for i, ms in enumerate(loop)]}
        for n, loop in enumerate(loops)
    ]
    return tiled(tileset={"tiles": tiles})


def clip_map(cell=None, tileset=None, layer=None):
    cells = {"k": {"pos": "0;0", "ttype": 0, "variant": 1, **(cell or {})}}
    return {
        "m.json": {
            "meta": {"tile_size": "4;4"},
            "resources": {"tilesets": [{"path": "a.png", **(tileset or {})}]},
            "data": {"layers": [{"name": "l", "type": "tile", "tiles": cells, **(layer or {})}]},
        }
    }


def frame(variant=2, **more):
    return {"sheet": "a.png", "variant": variant, **more}


def playing(*frames, properties=None, **options):
    """A clip map whose one cell plays the clip 'c' of its sidecar, which also has a good clip."""
    clips = {"good": {"frames": [frame()]}, "c": {"frames": frames, **options}}
    cell = {"properties": {"anim_clip": "c", **(properties or {})}}
    return {**clip_map(cell), "m.tanim.json": {"clips": clips}}


def aseprite(*titles, source=4):
    """A sheet with one frame from each file, and one tag."""
    frames = {
        f"{title} 0.ase": {
            "frame": {"x": 4 * n, "y": 0, "w": 4, "h": 4},
            "sourceSize": {"w": source, "h": source},
        }
        for n, title in enumerate(titles)
    }
    meta = {"size": {"w": 16, "h": 4}, "frameTags": [{"name": "t", "from": 0, "to": 0}]}
    return {"s.json": {"frames": frames, "meta": meta}}


def rock(name="rock-001", tiles=((3, 3),)):
    return {"name": name, "quantity": 1, "layers": [{"type": "collisions", "tiles": tiles}]}


def sheet(name="a.png", side=4, **more):
    grid = {"tileWidth": side, "tileHeight": side, "tileCount": (16 // side) ** 2}
    grid |= {"tilesetColumns": 16 // side, "tileRows": 16 // side}
    roles = {"groundTile": 0, "pathTile": 1}
    return {"filename": name, **grid, "tileOptions": roles, "elements": [], **more}


def state(*sheets, **first):
    return {"s.json": {"tilesets": [sheet(**first), *sheets]}}


def animation(base=0, **first_frame):
    return state(tileAnimations=[{"name": "n", "baseTile": base, "frames": [first_frame]}])


def config(layer="rock-001-collisions", role="groundTile", **keys):
    tiles = [{"id": 0, "properties": [{"name": "key", "value": role}]}]
    quantity = [{"name": "quantity", "type": "int", "value": 9}]
    composite = tiled(tileset={"tiles": tiles}, layer={"name": layer, "properties": quantity})
    return {**composite, "c.json": {"compositeElementsFile": "m.tmj", **keys}}


STRIDE = {"frame_count": 2, "frame_duration_ms": 50}
UNEVEN = playing(frame(2, duration_ms=100.00031), frame(3))
LEFT_CHUNK = {"x": -1, "y": 0, "width": 1, "height": 1, "data": [1]}
GENERATE = "generate c.json --seed=1 -o out/m.json"

# fmt: off
ROWS = [
    # Files
    Row("missing-file", "none.tmj: error", "no such file", "info none.tmj", {}),
    Row("missing-file", "c.json:/compositeElementsFile: error", "'none.json'", GENERATE,
        config(compositeElementsFile="none.json")),
    Row("cannot-read", "maps: error", "a folder", "info maps", {"maps/x": ""}),
    Row("cannot-write", "b.png/out.png: error", "cannot write", "render m.tmj -o b.png/out.png",
        tiled()),
    Row("overwrites-input", "a.png: error", "an input", "render m.tmj -o a.png", tiled()),
    Row("encoding", "m.tmx:2:7: error", "UTF-8", "check m.tmx",
        {"m.tmx": '<map\nname="é"/>'.encode("latin-1")}),
    Row("syntax", "m.json:2:2: error", "comments", "check m.json", {"m.json": '{\n // a\n"a": 1}'}),
    Row("syntax", "m.tanim.json:1:11: warning", "ends too soon", "info m.json",
        {**clip_map(), "m.tanim.json": '{"clips": '}),
    Row("wrong-kind", "s.json: error", "an editor state", "info s.json", state()),
    Row("missing-key", "m.json:/data/layers/0/tiles/k: error", "'pos'", "check m.json",
        clip_map(layer={"tiles": {"k": {"variant": 1}}})),
    Row("bad-value", "m.tmj:/tilewidth: error", "'wide'", "check m.tmj", tiled(tilewidth="wide")),
    Row("limit", "m.tmj:/layers/0/data: error", "2^28", "check m.tmj",
        tiled(layer={"width": 20_000, "height": 20_000})),
    # Tiled maps
    Row("unsupported", "m.tmj:/layers/0: warning", "'overlay'", "check m.tmj",
        tiled(layer={"mode": "overlay"})),
    Row("not-drawn", "m.tmj: warning", "1 text object", "check m.tmj",
        tiled(layer={"type": "objectgroup", "objects": [{"text": {"text": "Inn"}}]})),
    Row("missing-image", "m.tmj:/tilesets/0/image: error", "'none.png'", "check m.tmj",
        tiled(tileset={"image": "none.png"})),
    Row("missing-image", "m.json:/resources/tilesets/0/path: warning", "no such", "check m.json",
        clip_map(tileset={"path": "none.png"})),
    Row("bad-image", "m.tmj:/tilesets/0/image: error", "cannot be decoded", "check m.tmj",
        {**tiled(), "a.png": "no picture"}),
    Row("bad-layer-data", "m.tmj:/layers/0/data: error", "needs 2", "check m.tmj", tiled([1])),
    Row("sheet-size", "m.tmj:/tilesets/0: warning", "5 columns", "check m.tmj",
        tiled(tileset={"columns": 5})),
    Row("tile-out-of-range", "m.tmj: warning", "tile 98", "check m.tmj", tiled([1, 99])),
    Row("bad-wang-tile", "m.tmj:/tilesets/0/wangsets/0/wangtiles/0: warning", "eight colours",
        "check m.tmj",
        tiled(tileset={"wangsets": [{"name": "w", "wangtiles": [{"tileid": 1, "wangid": [1]}]}]})),
    # Clip maps
    Row("unknown-tileset", "m.json:/data/layers/0/tiles/k/ttype: warning", "'none.png'",
        "check m.json", clip_map({"ttype": "none.png"})),
    Row("bad-variant-key", "m.json:/resources/tilesets/0/tile_properties/01: warning", "'01'",
        "check m.json", clip_map(tileset={"tile_properties": {"01": {"solid": True}}})),
    Row("bad-placement", "m.json:/data/layers/0/image_placements/0: warning", "is missing",
        "check m.json",
        clip_map(layer={"type": "image", "image_path": "a.png", "image_placements": [{"x": 1}]})),
    Row("bad-object-animation", "m.json:/data/layers/0/objects/1/animation: warning",
        "'frame_count'", "check m.json",
        clip_map(layer={"type": "object", "objects": {"1": {
            "area": {"x": 0, "y": 0, "w": 4, "h": 4}, "ttype": 0, "variant": 0,
            "animation": {}}}})),
    Row("bad-autotile-rule", "m.json:/project_state/rules/0: warning", "skips this rule",
        "check m.json",
        {"m.json": {**clip_map()["m.json"], "project_state": {"rules": [{"variant_ids": [-1]}]}}}),
    Row("bad-nodes", "m.nodes.json:/nodes/0: warning", "'area'", "check m.json",
        {**clip_map(), "m.nodes.json": {"nodes": [{}]}}),
    Row("unknown-layer-type", "m.json:/data/layers/0/type: warning", "'Tile'", "check m.json",
        clip_map(layer={"type": "Tile"})),
    Row("unknown-mode", "m.json:/resources/tilesets/0/animation/animation_mode: warning", "'any'",
        "check m.json", clip_map(tileset={"animation": {**STRIDE, "animation_mode": "any"}})),
    # Sidecars, and binding their clips
    Row("empty-sidecar", "m.tanim.json:/clips: warning", "is empty", "info m.json",
        {**clip_map(), "m.tanim.json": {"clips": {}}}),
    Row("bad-clip", "m.tanim.json:/clips/c: warning", "'frames'", "check m.tanim.json",
        {"m.tanim.json": {"clips": {"good": {"frames": [frame()]}, "c": 3}}}),
    Row("empty-clip", "m.tanim.json:/clips/c: warning", "no usable frame", "check m.tanim.json",
        playing()),
    Row("bad-frame", "m.tanim.json:/clips/c/frames/1: warning", "'duration_ms'", "check m.json",
        playing(frame(), frame(duration_ms=0))),
    Row("duplicate-clip", "z.tanim.json:/clips/c: warning", "loaded earlier",
        "check m.json --clips=m.tanim.json --clips=z.tanim.json",
        {**playing(frame()), "z.tanim.json": {"clips": {"c": {"frames": [frame()]}}}}),
    Row("broken-sidecar", "m.tanim.json:1:2: error", "the clip 'c'", "optimize m.json -o o.tmj",
        {**playing(frame()), "m.tanim.json": "{"}),
    Row("bad-clip-option", "m.tanim.json:/clips/c/direction: warning", "'sideways'", "check m.json",
        playing(frame(), direction="sideways")),
    Row("bad-offset", "m.json: warning", "anim_offset_ms on tile 1", "check m.json",
        playing(frame(2), frame(3), properties={"anim_offset_ms": "soon"})),
    Row("unknown-clip", "m.json: warning", "did you mean 'good'", "check m.json",
        playing(frame(), properties={"anim_clip": "god"})),
    Row("unknown-sheet", "m.tanim.json:/clips/c: warning", "'b.png'", "check m.json",
        playing(frame(), frame(sheet="b.png"))),
    Row("frame-out-of-range", "m.tanim.json:/clips/c: warning", "no tile 16", "check m.json",
        playing(frame(15), frame(16))),
    Row("frame-out-of-range", "m.json: warning", "off its sheet", "check m.json",
        clip_map({"variant": 15}, {"animation": STRIDE})),
    # Pictures
    Row("unknown-layer", "m.tmj: warning", "'sky'", "render m.tmj --hide-layer=sky -o o.png",
        tiled()),
    Row("still-picture", "o.png: warning", "no effect", "render m.tmj --duration=500 -o o.png",
        animated([100, 100])),
    Row("loop-capped", "o.apng: warning", "60000 ms", "render m.tmj -o o.apng",
        animated([9970, 10], [9900, 10])),
    Row("plays-once", "o.apng: warning", "only once", "render m.tmj -o o.apng",
        animated([100, 0], [100, 100])),
    Row("gif-approximated", "o.gif: warning", "under 20 ms", "render m.tmj -o o.gif",
        animated([100, 5, 100])),
    Row("short-frames", "o.webp: warning", "10 ms or less", "render m.tmj -o o.webp",
        animated([100, 5, 100])),
    Row("no-display", "error", "no display", "play m.tmj", tiled()),
    # Converting and packing
    Row("approximated", "m.json: warning", "whole milliseconds", "convert m.json -o o.tmj", UNEVEN),
    Row("not-converted", "m.tmj: warning", "tint", "convert m.tmj --to=clips -o o.json",
        tiled(layer={"tintcolor": "#ff0000"})),
    Row("made-infinite", "m.json: warning", "mostly empty", "convert m.json -o o.tmx",
        clip_map({"pos": "4000;4000"})),
    Row("large-output", "m.json: warning", "paints 1,", "convert m.json -o o.tmx",
        clip_map({"pos": "1500;1500"})),
    Row("properties-moved", "m.json: warning", "'cell_properties'", "convert m.json -o o.tmx",
        clip_map(layer={"tiles": {
            str(n): {"pos": f"{n};0", "ttype": 0, "variant": 1, "properties": {"n": n}}
            for n in range(300)}})),
    Row("not-in-phaser", "m.tmj: warning", "parallax", "convert m.tmj -o o.json --for phaser",
        tiled(layer={"parallaxx": 0.5})),
    Row("not-in-godot", "m.tmj: warning", "oblique", "convert m.tmj -o o.tscn",
        tiled(orientation="oblique", skewx=1)),
    Row("renumbered", "o_numbers.json: warning", "damaged", "convert m.tmj -o o.tscn --force",
        tiled() | {"o_numbers.json": {"version": 0}}),
    Row("unknown-extension", "o.ldtk: warning", "Tiled map in JSON", "convert m.tmj -o o.ldtk",
        tiled()),
    Row("padded-sheet", "s.json:/frames/a 0.ase: warning", "margin 1", "check s.json",
        aseprite("a", source=2)),
    Row("unsure-tag", "s.json:/meta/frameTags/0: warning", "which file", "check s.json",
        aseprite("a", "b")),
    Row("not-saved", "o.tmx: warning", "left of the map", "convert m.tmj -o o.tmx",
        tiled(layers=[{"type": "tilelayer", "chunks": [LEFT_CHUNK]}])),
    Row("cannot-convert", "m.tmj: error", "orthogonal", "convert m.tmj --to=clips -o o.json",
        tiled(orientation="isometric")),
    Row("sheet-too-large", "m.tmj: warning", "over 4 pixels",
        "optimize m.tmj --max-size=4 -o o.tmj", animated([100, 100])),
    Row("grid-size", "m.tmj: warning", "8x8 and not 10x8", "optimize m.tmj --scale=2 -o o.tmj",
        tiled(orientation="staggered", tilewidth=5)),
    Row("not-alike", "m.json: error", "nothing is written", "optimize m.json --verify -o o.tmj",
        UNEVEN),
    # Editor states
    Row("dropped-animation", "s.json:/tilesets/0/tileAnimations/0: warning", "nothing uses",
        "check s.json", animation(base=5, tile=5)),
    Row("dropped-frame", "s.json:/tilesets/0/tileAnimations/0/frames/0: warning", "16",
        "check s.json", animation(tile=16)),
    Row("bad-duration", "s.json:/tilesets/0/tileAnimations/0/frames/0/duration: warning",
        "rounded to 13", "check s.json", animation(tile=0, duration=12.5)),
    Row("bad-role", "s.json:/tilesets/0/tileOptions/pathTile: warning", "16 tiles", "check s.json",
        state(tileOptions={"groundTile": 0, "pathTile": 16})),
    Row("bad-element-tile", "s.json:/tilesets/0/elements/0/layers/0/tiles/1: warning", "4 columns",
        "check s.json", state(elements=[rock(tiles=[[0, 3], [0, 4]])])),
    Row("duplicate-element", "s.json:/tilesets/0/elements/1: warning", "'rock-001'", "check s.json",
        state(elements=[rock(), rock()])),
    Row("duplicate-spot", "s.json:/tilesets/0/spots/1: warning", "name of its own", "check s.json",
        state(spots=[{"name": "pond", "spotTile": 2}] * 2)),
    Row("lost-role", "s.json:/tilesets/1/tileOptions/groundTile: warning", "'a.png' has that role",
        "check s.json", state(sheet("b.png", tileOptions={"groundTile": 3}))),
    Row("not-merged", "s.json:/tilesets/2: warning", "stays as it is", "merge s.json -o out",
        state(sheet("b.png"), sheet(tileOptions={}))),
    Row("resized", "s.json:/tilesets/0: warning", "8x8", "merge s.json -o out",
        state(sheet("b.png", side=8))),
    Row("cannot-merge", "s.json: error", "two tilesets", "merge s.json -o out", state()),
    Row("tile-sizes", "s.json:/tilesets/1: warning", "the ground's tile size",
        "build s.json --seed=1 -o out/m.json",
        state(sheet("b.png", side=8, tileOptions={}, elements=[rock(tiles=[[0, 0]])]))),
    # The generator
    Row("unknown-key", "c.json:/colour: warning", "no effect", GENERATE, config(colour=1)),
    Row("unknown-key", "c.json:/groundSpots/pond/deep: warning", "'deep'", GENERATE,
        config(groundSpots={"pond": {"spotTile": 2, "deep": True}})),
    Row("bad-layer-name", "m.tmj: warning", "'rock'", GENERATE, config(layer="rock")),
    Row("missing-role", "c.json: warning", "no path tile", GENERATE, config(mainPathSize=2)),
    Row("no-walls", "c.json:/groundSpots/cave: warning", "'cave'", GENERATE,
        config(groundSpots={"cave": {"spotTile": 2, "borderInnerWalls": True}})),
    Row("cannot-generate", "m.tmj: error", "no ground tile", GENERATE, config(role="pathTile")),
    Row("cannot-generate", "c.json: error", "no room", GENERATE,
        config(mapSize={"mapWidth": 4, "mapHeight": 4})),
    Row("bad-world", "c.json:/mapNames/2: error", "two maps would be named 'A'", GENERATE,
        config(mapNames=["a", "b", "A"])),
]
# fmt: on


class EditorRow(NamedTuple):
    """A request that the server refuses, in a folder that holds old.json."""

    code: str
    status: int
    words: str
    request: str
    body: str = ""
    headers: tuple = ()


# fmt: off
EDITOR_ROWS = [
    EditorRow("outside-folder", 403, "outside", "GET /api/file?path=../a.png"),
    EditorRow("changed-on-disk", 409, "old.json: error: the file was changed",
              "PUT /api/file?path=old.json", "2", (("If-Match", "stale"),)),
    EditorRow("too-large", 413, "256 MiB", "PUT /api/file?path=new.png", "",
              (("Content-Length", str(257 << 20)),)),
    EditorRow("bad-request", 400, "request:1:2: error", "POST /api/map", "{"),
    EditorRow("bad-request", 404, "no such route", "POST /api/none", "{}"),
    EditorRow("stale", 400, "no longer holds", "GET /api/sheet?pixels=0"),
    EditorRow("foreign", 403, "own page", "GET /api/project", "", (("Origin", "null"),)),
    EditorRow("bad-token", 401, "whole address", "PUT /api/file?path=new.json", "1",
              (("Authorization", None),)),
]
# fmt: on

# Codes that need more than a row, and the file with a test that names each.
ELSEWHERE = {
    "port-in-use": __file__,
    "sidecar-elsewhere": ROOT / "tests/cli/test_shared_sidecars.py",
    "failed": __file__,
    "more-warnings": ROOT / "tests/cli/test_warning_cap.py",
    "dead-door": ROOT / "tests/cli/test_worlds.py",
    "several-projects": ROOT / "tests/cli/test_tiled_projects.py",
    "bad-pattern": ROOT / "tests/cli/test_tiled_worlds.py",
    "stale-size": ROOT / "tests/cli/test_tiled_worlds.py",
    "name-taken": ROOT / "tests/cli/test_outputs.py",
    "left-behind": ROOT / "tests/cli/test_ownership.py",
    "folder-busy": ROOT / "tests/cli/test_saves_at_once.py",
    "no-sidecar": ROOT / "tests/platforms/wasm/test_page.py",
    "missing-terrain-tile": ROOT / "tests/runtime/terrain_test.cpp",
    "sdl": ROOT / "tests/sdl/backend_test.cpp",
}


def lay_out(folder, files):
    write_sheet(folder / "a.png")
    write_sheet(folder / "b.png")
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        if isinstance(content, dict):
            write(folder / name, content)
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def assert_reported(text, code, start, words):
    (line,) = (line for line in text.splitlines() if f" [{code}]" in line)
    assert line.startswith(start + ": "), line
    assert words in line.removeprefix(start)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.code)
def test_the_command_gives(row, tmp_path):
    lay_out(tmp_path, row.files)
    headless = {**os.environ, "SDL_VIDEODRIVER": "none"}
    status = 1 if row.start.endswith("error") else 0
    done = tilereel(
        *shlex.split(row.command), status=status, cwd=tmp_path, env=headless, timeout=60
    )
    assert_reported(done.stderr, row.code, row.start, row.words)


@pytest.mark.parametrize("row", EDITOR_ROWS, ids=lambda row: row.code)
def test_the_editor_gives(row, editor):
    write(editor.folder / "old.json", 1)
    status, reply = ask(editor, *row.request.split(), row.body or None, **dict(row.headers))
    assert (status, reply["code"]) == (row.status, row.code)
    assert row.words in reply["error"]
    assert [(file.name, file.read_text()) for file in editor.folder.iterdir()] == [
        ("old.json", "1")
    ]


def test_a_busy_port(editor):
    arguments = ("edit", editor.folder, "--port", editor.port, "--no-browser")
    done = tilereel(*arguments, status=1, timeout=20)
    assert_reported(done.stderr, "port-in-use", "error", f"port {editor.port}")


def test_the_editor_outlives_a_lack_of_memory(editor):
    lay_out(editor.folder, tiled(tileset={"tilewidth": 4000, "tileheight": 4000}))
    Image.new("1", (8000, 8000)).save(editor.folder / "a.png", compress_level=1)
    assert ask(editor, "GET", "/api/project")[0] == 200
    pages = int(Path(f"/proc/{editor.process.pid}/statm").read_text().split()[0])
    most = pages * resource.getpagesize() + (128 << 20)
    resource.prlimit(editor.process.pid, resource.RLIMIT_AS, (most, most))
    status, reply = ask(editor, "POST", "/api/map", {"path": "m.tmj"})
    assert (status, reply["code"]) == (500, "failed")
    assert "alloc" in reply["error"]
    assert ask(editor, "GET", "/api/project")[0] == 200


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("check m.tmj", animated([100, 100])),
        ("check m.json", playing(frame())),
        ("check s.json", animation(tile=0)),
        (GENERATE, config()),
    ],
    ids=["tiled", "clips", "state", "config"],
)
def test_the_files_give_nothing_until_a_row_spoils_them(command, files, tmp_path):
    lay_out(tmp_path, files)
    assert tilereel(*command.split(), cwd=tmp_path).stderr == ""


def test_every_code_has_a_test():
    assert {row.code for row in (*ROWS, *EDITOR_ROWS)} | set(ELSEWHERE) == documented_codes()
    for code, file in ELSEWHERE.items():
        assert re.search(rf'["[]{code}[]"](?!:)', (ROOT / file).read_text()), code
