"""Inputs whose cost could grow faster than the job needs."""

import json
import os
import random
import resource
import subprocess

import numpy as np
import pytest
from helpers import (
    assert_alike,
    capped,
    read,
    render,
    tiled_render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image, ImageSequence

HOUR_MS = 3_600_000


def clip(frames, **more):
    steps = [{"sheet": "a.png", "variant": tile, "duration_ms": ms} for tile, ms in frames]
    return {"frames": steps, **more}


def clip_map(folder, layers, clips, tile=(4, 4), size=(1, 1)):
    """A layer maps (x, y) to the keys of a cell. The sheet is a.png."""
    folder.mkdir(exist_ok=True)
    if not (folder / "a.png").exists():
        write_sheet(folder / "a.png", size=tile)
    write(folder / "a.tanim.json", {"version": 1, "clips": clips})
    made = [
        {
            "name": f"layer {index}",
            "type": "tile",
            "z_index": index,
            "tiles": {
                f"{x};{y}": {"pos": f"{x};{y}", "ttype": 0, "variant": 0, **keys}
                for (x, y), keys in cells.items()
            },
        }
        for index, cells in enumerate(layers)
    ]
    document = {
        "meta": {"tile_size": "{};{}".format(*tile), "map_size": "{};{}".format(*size)},
        "resources": {"tilesets": [{"path": "a.png"}]},
        "data": {"layers": made},
    }
    return write(folder / "map.json", document)


def playing(name, **properties):
    return {"properties": {"anim_clip": name, **properties}}


def tiny_clip_map(rng, folder):
    """Opaque, cut-out and translucent tiles, whose clips take long to repeat together."""
    tile = rng.choice([(4, 4), (4, 4), (8, 8), (5, 3)])
    sheet = np.random.default_rng(rng.randrange(1000)).integers(
        256, size=(4 * tile[1], 4 * tile[0], 4), dtype=np.uint8
    )
    sheet[: 2 * tile[1], :, 3] = 255
    sheet[2 * tile[1] : 3 * tile[1], :, 3] //= 128
    sheet[2 * tile[1] : 3 * tile[1], :, 3] *= 255
    Image.fromarray(sheet).save(folder / "a.png")
    clips = {}
    for name in "abcde":
        tiles = range(rng.choice([8, 8, 12, 16]))
        clips[name] = clip(
            [(rng.choice(tiles), rng.randrange(16, 200)) for _ in range(rng.randint(2, 4))],
            loop=name != "a",
            mode=rng.choice(["default", "random_start_times"]),
        )
    layers = [
        {
            (x, y): playing(rng.choice(names)) | {"flip_d": rng.random() < 0.2}
            for x in range(2)
            for y in range(2)
            if rng.random() < share
        }
        for names, share in (("abcde", 1), ("bcde", 0.9), ("bcde", 0.8))
    ]
    return clip_map(folder, layers, clips, tile)


@pytest.mark.parametrize("seed", range(24))
def test_diff_decides_a_tiny_clip_map_against_its_phaser_export(seed, tmp_path):
    source, made = tiny_clip_map(random.Random(seed), tmp_path), tmp_path / "out/map.json"
    warnings = tilereel("convert", source, "--for=phaser", "-o", made).stderr
    said = tilereel("diff", source, made, status=(0, 1))
    assert said.stderr == ""
    if said.returncode != 0:
        time = int(said.stdout.split("first at ")[1].split(" ms")[0])
        assert time >= HOUR_MS
        assert "after an hour" in warnings
        for at in (time - 1, time):
            a, b = (render(file, tmp_path, f"--time={at}") for file in (source, made))
            assert (a.convert("RGBA").tobytes() != b.convert("RGBA").tobytes()) == (at == time)


def test_diff_decides_where_a_restart_is_lost_under_nearly_opaque_tiles(tmp_path):
    sheet = np.random.default_rng(1).integers(256, size=(16, 16, 4), dtype=np.uint8)
    sheet[..., 3] = 254
    sheet[:4, :, :3] //= 64  # The first clip is dark, so not even rounding shows it.
    Image.fromarray(sheet).save(tmp_path / "a.png")
    clips = {
        "once": clip([(0, 50), (1, 51)], loop=False),
        "one": clip([(4, 503), (5, 506)]),
        "other": clip([(6, 500), (7, 513)]),
    }
    source = clip_map(tmp_path, [{(0, 0): playing(name)} for name in clips], clips)
    tilereel("convert", source, "--for=phaser", "-o", tmp_path / "out/map.json")
    tilereel("diff", source, tmp_path / "out/map.json")


WAVE = {"wave": clip([(1, 100), (2, 100)])}


def numbered(folder, properties, side=20):
    cells = {(n % side, n // side): playing("wave", **properties(n)) for n in range(side**2)}
    return clip_map(folder, [cells], WAVE)


def values(owner):
    return {each["name"]: each["value"] for each in owner.get("properties", [])}


def animated_tiles(document):
    tiles = (tile for tileset in document["tilesets"] for tile in tileset.get("tiles", []))
    return [tile for tile in tiles if "animation" in tile]


@pytest.mark.parametrize(
    "command", [["convert"], ["convert", "--for=phaser"], ["optimize", "--verify"]], ids=str
)
def test_cells_with_many_properties_share_a_tile_and_keep_them(command, tmp_path):
    source = numbered(tmp_path, lambda n: {"wet": True, "number": n, "sign": f'"{n}" <\n'})
    made = tmp_path / "out/map.tmj"
    assert "400 cells of layer 'layer 0'" in tilereel(*command, source, "-o", made).stderr
    tilereel("diff", source, made)
    document = read(made)
    assert [values(tile) for tile in animated_tiles(document)] == [
        {"wet": True, "baked_clip": "wave"}
    ]
    assert json.loads(values(document["layers"][0])["cell_properties"]) == {
        f"{n % 20};{n // 20}": {"number": n, "sign": f'"{n}" <\n'} for n in range(400)
    }
    assert_alike(tiled_render(made, tmp_path, 151), render(source, tmp_path, "--time=150"))


def test_a_few_sets_of_properties_stay_on_tiles(tmp_path):
    source, made = numbered(tmp_path, lambda n: {"number": n % 200}), tmp_path / "out/map.tmj"
    assert tilereel("convert", source, "-o", made).stderr == ""
    assert sorted(values(tile)["number"] for tile in animated_tiles(read(made))) == [*range(200)]


def test_a_clip_map_keeps_many_properties_on_its_cells(tmp_path):
    source, made = numbered(tmp_path / "in", lambda n: {"number": n}), tmp_path / "out/map.json"
    tilereel("convert", source, "--to=clips", "-o", made)
    tilereel("diff", source, made)
    cells = read(made)["data"]["layers"][0]["tiles"]
    assert [cells[f"{n % 20};{n // 20}"]["properties"]["number"] for n in range(400)] == [
        *range(400)
    ]
    assert len(read(made.with_suffix(".tanim.json"))["clips"]) == 1


def test_offsets_a_loop_apart_share_a_tile(tmp_path):
    source = numbered(tmp_path, lambda n: {"anim_offset_ms": n * 50 - 1000})
    assert tilereel("convert", source, "-o", tmp_path / "out/map.tmj").stderr == ""
    tilereel("diff", source, tmp_path / "out/map.tmj")
    assert len(animated_tiles(read(tmp_path / "out/map.tmj"))) == 4


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("map.tmx", ["convert"]),
        ("map.json", ["convert", "--for=phaser"]),
        ("map.tmj", ["optimize", "--verify"]),
    ],
)
def test_a_stray_cell_is_written_in_a_chunk(name, command, tmp_path):
    cells = {(20, 3): playing("wave"), (21, 3): {"variant": 5}, (16000, 16000): {"variant": 7}}
    source, made = clip_map(tmp_path, [cells], WAVE), tmp_path / "out" / name
    said = tilereel(*command, source, "-o", made, **capped()).stderr
    assert "[made-infinite]" in said
    assert ("Phaser makes an object for each" in said) == ("--for=phaser" in command)
    assert made.stat().st_size < 10_000
    tilereel("diff", source, made)
    resaved = tmp_path / "out/resaved.tmj"
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
    subprocess.run(["tiled", "--export-map", "json", made, resaved], check=True, env=environment)
    assert read(resaved)["infinite"]
    tilereel("diff", resaved, source)
    moved = clip_map(tmp_path, [cells | {(16000, 16000): {"variant": 8}}], WAVE)
    assert "cell 16000,16000" in tilereel("diff", moved, made, status=1).stdout


def endless(folder, cells):
    """One animated cell, in the far corner of a picture of 16 x 16 pixels a cell."""
    return clip_map(folder, [{(cells - 1, cells - 1): playing("wave")}], WAVE, (16, 16))


@pytest.mark.parametrize(("kind", "bits"), [("gif", 25), ("apng", 26), ("webp", 24)])
def test_an_animation_that_is_too_large_is_refused_before_it_is_drawn(kind, bits, tmp_path):
    source, made = endless(tmp_path, 1000), tmp_path / f"out.{kind}"
    small = capped(resource.RLIMIT_AS, 256 << 20)
    just_over = f"--size=4096x{(1 << bits - 12) + 1}"
    corner = "--camera=15000,15000"
    for options in ([], [corner, just_over], [corner, "--size=1100x1000", "--scale=8"]):
        said = tilereel("render", source, "-o", made, *options, status=1, **small).stderr
        assert f"(2^{bits}) pixels for a .{kind} file [limit]" in said
    assert not made.exists()


@pytest.mark.parametrize(("side", "options"), [(4640, []), (5920, ["--duration=1"])])
def test_a_webp_still_may_be_larger_than_an_animation(side, options, tmp_path):
    last = side // 32 - 1
    cell = playing("wave") if options else {"variant": 3}
    source = clip_map(tmp_path, [{(0, 0): {"variant": 5}, (last, last): cell}], WAVE, (16, 16))
    done = tilereel("render", source, "-o", tmp_path / "out.webp", "--scale=2", *options)
    assert f"{side}x{side}, 1 frame" in done.stdout
    made, expected = Image.open(tmp_path / "out.webp"), render(source, tmp_path, "--scale=2")
    for box in [(0, 0, 64, 64), (side - 64, side - 64, side, side)]:
        assert_alike(made.crop(box), expected.crop(box))


@pytest.mark.parametrize("kind", ["gif", "apng", "webp"])
def test_an_animation_has_no_seams_between_the_patches_that_it_is_drawn_in(kind, tmp_path):
    cells = {(x, y): playing("wave") for x in (0, 73, 74) for y in (0, 36, 37)}
    cells[74, 37] = playing("slow")
    clips = WAVE | {"slow": clip([(3, 200), (4, 200)])}
    source, made = clip_map(tmp_path, [cells], clips, (7, 7)), tmp_path / f"out.{kind}"
    view = ["--camera=1.5,0.25", "--background=#204060"]
    tilereel("render", source, "-o", made, *view)
    frames = [frame.convert("RGBA") for frame in ImageSequence.Iterator(Image.open(made))]
    assert len(frames) == 4
    for index, frame in enumerate(frames):
        assert_alike(frame, render(source, tmp_path, f"--time={index * 100}", *view))
