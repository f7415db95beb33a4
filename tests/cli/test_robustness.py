"""Files as people save them, files past the limits, and outputs that fail."""

import base64
import json
import shutil
import struct
import zlib

import pytest
from helpers import (
    HARBOUR,
    SEEDS,
    assert_alike,
    capped,
    diagnostics,
    read,
    render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image

GRID = {"width": 2, "height": 1, "tilewidth": 4, "tileheight": 4}
TILESET = {"firstgid": 1, "image": "a.png", "tilewidth": 4, "tileheight": 4}


def tiled(data, **more):
    return json.dumps(
        {**GRID, "tilesets": [TILESET], "layers": [{"type": "tilelayer", "data": data, **more}]}
    )


def packed(raw):
    return base64.b64encode(zlib.compress(raw)).decode()


def png_declaring(width, height):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(99)))
        + chunk(b"IEND", b"")
    )


def sorted_keys(value):
    return json.dumps(value, sort_keys=True, indent=2, ensure_ascii=False)


def test_files_as_people_save_them(tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "my häfen 港")
    (folder / "art 港").mkdir()
    (folder / "foam.png").rename(folder / "art 港/foam.png")
    text = sorted_keys(read(HARBOUR)).replace('"foam.png"', '"art 港\\\\foam.png"')
    (folder / "MAP.JSON").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    (folder / "harbour.tanim.json").rename(folder / "H.TANIM.JSON")
    for locale in ("C", "de_DE.UTF-8"):
        done = tilereel(
            "render",
            "MAP.JSON",
            "-o",
            "../OUT.PNG",
            "--time=250.5",
            cwd=folder,
            env={"LC_ALL": locale},
        )
        assert not done.stderr
        assert_alike(tmp_path / "OUT.PNG", render(HARBOUR, tmp_path, "--time=250"))


@pytest.mark.parametrize("kind", ["jpg", "bmp"])
def test_sheets_in_other_formats(kind, tmp_path):
    Image.open(write_sheet(tmp_path / "b.png")).convert("RGB").save(tmp_path / f"a.{kind}")
    (tmp_path / "m.tmj").write_text(tiled([1, 2]).replace("a.png", f"a.{kind}"))
    assert_alike(
        render(tmp_path / "m.tmj", tmp_path),
        Image.open(tmp_path / f"a.{kind}").crop((0, 0, 8, 4)),
        tolerance=2,
    )


CLIP_MAP = """{"meta": {"tile_size": "4;4"},
"data": {"layers": [{"name": "l", "type": "tile", "tiles": {"k": %s}}]}}"""
BAD_FILES = {
    "utf-16": (tiled([1, 2]).encode("utf-16"), "encoding", "UTF-16"),
    "latin-1": ('<map name="é"/>'.encode("latin-1"), "encoding", ":1:12"),
    "comment": (
        '{\n // why\n "layers": []}',
        "syntax",
        ":2:2: error: JSON does not allow comments",
    ),
    "trailing comma": (
        '{"layers": [1,\n]}',
        "syntax",
        ":1:14: error: JSON does not allow a trailing",
    ),
    "letter case": (
        tiled([1, 2]).replace("a.png", "A.png"),
        "missing-image",
        "differs only in letter case",
    ),
    "no tileset": (
        json.dumps(
            json.loads(tiled([1, 0])) | {"tilesets": [{"firstgid": 1, "source": "x/t.tsx"}]}
        ),
        "missing-file",
        "x/t.tsx",
    ),
    "wrong type": (
        CLIP_MAP % '{"pos": "0;0", "variant": 1.5}',
        "bad-value",
        "/data/layers/0/tiles/k/variant",
    ),
    "null": (CLIP_MAP % '{"pos": "0;0", "variant": null}', "missing-key", "'variant' is null"),
    "short data": (tiled([1]), "bad-layer-data", "1 cell, but 2x1 needs 2"),
    "long data": (tiled([1, 2, 3]), "bad-layer-data", "more than 2 cells"),
    "corrupt data": (
        tiled("AAAA", encoding="base64", compression="zstd"),
        "bad-layer-data",
        "unpacked",
    ),
    "swelling layer": (
        tiled(packed(bytes(64 << 20)), encoding="base64", compression="zlib"),
        "bad-layer-data",
        "more than",
    ),
    "declared cells": (tiled([1], width=16000, height=16000), "bad-layer-data", "needs 256000000"),
    "too many cells": (tiled([1], width=20000, height=20000), "limit", "2^28"),
    "deep json": ("[" * 100_000, "limit", "256"),
    "deep xml": ("<map>" + "<group>" * 100_000 + "</group>" * 100_000 + "</map>", "limit", "256"),
    "own tileset": (
        json.dumps(
            {**GRID, "layers": [], "type": "map", "tilesets": [{"firstgid": 1, "source": "input"}]}
        ),
        "wrong-kind",
        "tileset is needed",
    ),
    "own template": (
        '<template><object template="input"/></template>',
        "bad-value",
        "cannot use a template",
    ),
    "too many pixels": (png_declaring(30_000, 30_000), "limit", "2^29"),
    "declared pixels": (png_declaring(20_000, 20_000), "bad-image", "far more than"),
    "long animation": (
        json.dumps({**TILESET, "tiles": [{"id": 0, "animation": [0] * 65_537}]}),
        "limit",
        "65536",
    ),
    "image for a composite": ('{"compositeElementsFile": "a.png"}', "wrong-kind", "an image"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_quickly_with_its_cause(name, tmp_path):
    content, code, words = BAD_FILES[name]
    write_sheet(tmp_path / "a.png")
    (tmp_path / "input").write_bytes(content if isinstance(content, bytes) else content.encode())
    message = tilereel("check", tmp_path / "input", status=1, **capped()).stderr
    assert message.startswith(str(tmp_path))
    assert f"[{code}]" in message
    assert words in message


def test_a_word_that_is_not_understood_is_pointed_out(tmp_path):
    write_sheet(tmp_path / "a.png")
    stride = {"frame_count": 2, "frame_duration_ms": 9, "animation_mode": "Random_Start_Times"}
    placement = {"pid": 1, "x": 0, "y": 0, "w": 4, "h": 4, "mode": "Repeat"}
    layers = [
        {"name": "l", "type": "Tile", "tiles": {"k": {"pos": "0;0", "variant": 1}}},
        {"name": "i", "type": "image", "image_path": "a.png", "image_placements": [placement]},
        {"name": "nothing to draw", "type": "notes"},
    ]
    resources = [{"path": "a.png", "animation": stride}]
    document = {"meta": {"tile_size": "4;4"}, "resources": resources, "data": {"layers": layers}}
    found = diagnostics(write(tmp_path / "m.json", document))
    assert {each["pointer"]: each["code"] for each in found} == {
        "/resources/0/animation/animation_mode": "unknown-mode",
        "/data/layers/0/type": "unknown-layer-type",
        "/data/layers/1/image_placements/0/mode": "unknown-mode",
    }


@pytest.mark.parametrize("merged", [False, True])
def test_roles_written_as_text_build_the_same_map(merged, tmp_path):
    shutil.copy(SEEDS / "image.png", tmp_path)
    plain = read(SEEDS / "state.json")
    animations = plain["tilesets"][0].pop("tileAnimations")
    as_text = json.loads(json.dumps(plain), parse_int=str)
    for name, state in (("plain", plain), ("text", as_text)):
        state["tilesets"][0]["tileAnimations"] = animations
        file = write(tmp_path / f"{name}.json", state)
        if merged:
            tilereel("merge", file, "-o", tmp_path / f"{name}-merged")
            file = tmp_path / f"{name}-merged/session-editor-state.json"
        tilereel("build", file, "--seed=1", "-o", tmp_path / name / "map.json")
    assert read(tmp_path / "text/map.json") == read(tmp_path / "plain/map.json")


def test_other_limits(tmp_path):
    with open(tmp_path / "big.json", "wb") as big:
        big.truncate((1 << 30) + 1)
    assert "1 GiB" in tilereel("info", tmp_path / "big.json", status=1, **capped()).stderr
    assert (
        "2^29"
        in tilereel(
            "render", HARBOUR, "--scale=200", "-o", tmp_path / "a.png", status=1, **capped()
        ).stderr
    )
    too_long = ("--duration=1e7", "--size=200x200")
    assert (
        "10000 frames"
        in tilereel(
            "render", HARBOUR, *too_long, "-o", tmp_path / "a.gif", status=1, **capped()
        ).stderr
    )
    sidecar = write(tmp_path / "long.tanim.json", {"clips": {"foam": {"frames": [{}] * 65_537}}})
    assert (
        "[limit]"
        in tilereel(
            "render", HARBOUR, "--clips", sidecar, "-o", tmp_path / "a.png", **capped()
        ).stderr
    )
    config = write(
        tmp_path / "config.json", {"groundSpots": {"s": {"quantity": 10**6, "width": 900}}}
    )
    assert (
        "[limit]"
        in tilereel(
            "build",
            SEEDS / "state.json",
            "--config",
            config,
            "-o",
            tmp_path / "m.json",
            status=1,
            **capped(),
        ).stderr
    )


def test_coordinates_near_the_ends_of_32_bits(tmp_path):
    write_sheet(tmp_path / "a.png")
    cells = {str(n): {"pos": f"{n};{n}", "variant": 1} for n in (-(2**31), 2**31 - 1)}
    layer = {"name": "l", "type": "tile", "tiles": cells}
    far = write(
        tmp_path / "far.json",
        {"meta": {"tile_size": "4;4"}, "resources": ["a.png"], "data": {"layers": [layer]}},
    )
    corner = 4 * (2**32 - 1)
    tilereel(
        "render",
        far,
        f"--camera={corner},{corner}",
        "--size=4x4",
        "-o",
        tmp_path / "far.png",
        **capped(),
    )
    assert_alike(tmp_path / "far.png", Image.open(tmp_path / "a.png").crop((4, 0, 8, 4)))
    tilereel("diff", far, far, **capped())
    assert (
        "[limit]"
        in tilereel("convert", far, "-o", tmp_path / "far.tmj", status=1, **capped()).stderr
    )


def test_check_info_and_exit_statuses(tmp_path):
    assert (
        diagnostics(HARBOUR, *SEEDS.glob("part-*"), SEEDS / "state.json", SEEDS / "image.jpg") == []
    )
    assert {
        found["code"] for found in diagnostics(HARBOUR, "--no-clips", "--strict", status=1)
    } == {"unknown-clip"}
    (shore, *_) = json.loads(
        tilereel("info", HARBOUR, "--cell=0,9", "--time=330", "--json").stdout
    )["cell"]["layers"][::-1]
    assert (shore["rule"], shore["clip"], shore["shown"]) == (
        "clip",
        "foam",
        {"tileset": 1, "tile": 2},
    )
    assert "tile layer 'canopy'" in tilereel("info", HARBOUR).stdout
    for wrong in (
        [],
        ["render", HARBOUR],
        ["render", HARBOUR, "-o", tmp_path / "a.png", "--size=3"],
        ["paint"],
    ):
        tilereel(*wrong, status=2)
