"""Tiled's .world files are rendered, checked and converted."""

import shutil
from pathlib import Path

import pytest
from helpers import ROOT, assert_alike, capped, diagnostics, read, render, tiled_render, tilereel
from PIL import Image
from tiled_files import SHEET, put, tiled_world, tileset, tmx, write_sheet

HERE = Path()
VALLEY = ROOT / "examples/valley/valley.world"
GRID = {"regexp": r"m_(-?\d+)_(-?\d+)\.tmx", "multiplierX": 8, "multiplierY": 4}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet("s.png")


def variant(name, *swaps, **parts):
    text = Path(tmx(name=name, **parts)).read_text()
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        text = text.replace(old, new, 1)
    return put(name, text)


def blinking(name, duration):
    frames = "".join(f'<frame tileid="{tile}" duration="{duration}"/>' for tile in (3, 9))
    return tmx(tileset(f'{SHEET}<tile id="0"><animation>{frames}</animation></tile>'), name=name)


def test_each_kind_of_map_lies_where_tiled_puts_it():
    chunk = '<chunk x="-16" y="16" width="2" height="1">5,6</chunk>'
    tall = tileset().replace('tileheight="4"', 'tileheight="16"')
    put("deep/far.tmx", Path(tmx(cells="7,8")).read_text().replace("s.png", "../s.png"))
    for x, y in ((0, 0), (-2, 1), (3, "02")):
        blinking(f"m_{x}_{y}.tmx", 100)
    world = tiled_world(
        ("deep/far.tmx", -30, -9, 8, 4),
        (variant("offset.tmx", 'name="l"', 'name="l" offsetx="-3" offsety="2"'), 0, -8, 99, 99),
        (variant("iso.tmx", "orthogonal", "isometric"), 20, 20),
        (variant("endless.tmx", "<map ", '<map infinite="1" ', cells=chunk), 40, -40),
        (tmx(tall, name="tall.tmx"), -28, -4, 8, 4),
        ("m.tmx", 2, 3, 8, 4),
        patterns=[GRID | {"offsetX": 1, "offsetY": 2}],
    )
    for time in (50, 150):
        assert_alike(render(world, HERE, f"--time={time}"), tiled_render(world, HERE, time))


def test_a_view_is_a_part_of_the_whole_picture():
    whole = render(VALLEY, HERE, "--time=250")
    assert_alike(whole, tiled_render(VALLEY, HERE, 250))
    view = render(VALLEY, HERE, "--time=250", "--camera=400,130", "--size=120x70")
    assert_alike(view, whole.crop((400, 130, 520, 200)))
    assert render(VALLEY, HERE, "--camera=-90,0", "--size=20x20").getbbox() is None


def test_one_loop_has_the_animations_of_all_the_maps():
    world = tiled_world((blinking("a.tmx", 100), 0, 0), (blinking("b.tmx", 150), 8, 0))
    assert "8 frames in 600 ms" in tilereel("render", world, "-o", "loop.apng").stdout
    with Image.open("loop.apng") as loop:
        loop.seek(2)
        assert_alike(loop, render(world, HERE, "--time=150"))


@pytest.mark.parametrize("by_pattern", [False, True])
def test_a_view_opens_only_the_maps_in_it(by_pattern):
    places = [
        (put(f"m_{x}_{y}.tmx", "broken"), x * 8, y * 4, 8, 4) for x in range(40) for y in range(25)
    ]
    world = tiled_world(patterns=[GRID]) if by_pattern else tiled_world(*places)
    for name in ("m_20_10.tmx", "m_21_10.tmx"):
        tmx(name=name)
    assert render(world, HERE, "--camera=160,40", "--size=16x4").getbbox() == (0, 0, 16, 4)
    wider = tilereel("render", world, "--camera=160,40", "--size=17x4", "-o", "o.png", status=1)
    assert "m_22_10.tmx" in wider.stderr


def test_measuring_a_map_needs_none_of_its_tilesets():
    far = tmx('<tileset firstgid="1" source="gone.tsx"/>', name="far.tmx")
    assert render(tiled_world((tmx(), 0, 0), (far, 8, 0)), HERE, "--size=8x4").getbbox()


def test_a_layer_is_hidden_in_the_maps_that_have_it():
    world = tiled_world((tmx(), 0, 0), (variant("b.tmx", 'name="l"', 'name="top"'), 8, 0))
    done = tilereel("render", world, "--hide-layer=top", "--hide-layer=none", "-o", "o.png")
    assert (done.stderr.count("unknown-layer"), Image.open("o.png").getbbox()) == (1, (0, 0, 8, 4))


def test_check_finds_the_faults_of_a_world_and_of_its_maps():
    put("../elsewhere.tmx", "<map")
    tiled_world((tmx(), 0, 0, 4, 4), ("gone.tmx", 8, 0, 8, 4), ("../elsewhere.tmx", 0, 4, 8, 4))
    put("robot.world", "<sdf/>")
    for path in ("land.world", "."):
        found = {each["code"]: each for each in diagnostics(path, status=1)}
        assert found.keys() == {"stale-size", "missing-file", "syntax"}
        assert found["missing-file"]["pointer"] == "/maps/1/fileName"
    assert "'gone.tmx'" in tilereel("render", "land.world", "-o", "o.png", status=1).stderr
    tilereel("check", VALLEY.parent, "--strict")


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"m_(\d+_(\d+)", "not a regular expression"),
        (r"m_(\d+)", "has 1 group"),
        (r"(m)_(\d+)", "captures 'm'"),
        (r"_(\d+)_(\d)a", "2^31"),
        ("(" * 50_000, "limit"),
        (r"(?:(?:a?){99}){99}(\d)(\d)", "limit"),
        (r"(?:a{0,99}){0,99}(\d)(\d)", "limit"),
        (r"(?=(?:a*(?=(?:a*(?=(?:a*(?=a*))*))*))*b)(\d)(\d)", "too long"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_pattern_is_refused(pattern, words):
    tmx(name="m_999999999_2" + "a" * 200 + ".tmx")
    world = tiled_world(patterns=[GRID | {"regexp": pattern}])
    said = tilereel("check", world, status=1, **capped()).stderr
    assert "/patterns/0/regexp" in said
    assert words in said
    assert "[bad-pattern]" in said


def test_a_pattern_takes_only_maps_and_warns_if_there_are_none():
    tmx(name="M-1-2.tmx")
    shutil.copy("s.png", "M-3-4.png")
    put("M-5-6.tanim.json", '{"clips": {"a": {"frames": [{"sheet": "s.png", "variant": 1}]}}}')
    named = {"regexp": r"(?i)m-(?<x>\d+)-(?P<y>\d+)"}
    world = tiled_world(patterns=[named, {"regexp": r"(?:a*)*(\d)(\d)b"}])
    assert render(world, HERE).size == (8, 4)
    assert [each["pointer"] for each in diagnostics(world)] == ["/patterns/1/regexp"]


@pytest.mark.parametrize("flags", [[], ["--for=phaser"], ["--to=clips"]])
def test_a_converted_world_looks_the_same(flags):
    chunk = '<chunk x="-16" y="16" width="2" height="1">5,6</chunk>'
    put("deep/m.tmx", Path(tmx(cells="7,8")).read_text().replace("s.png", "../s.png"))
    blinking("m_1_1.tmx", 100)
    world = tiled_world(
        *((name, x, 0) for name, x in ((tmx(), -8), ("deep/m.tmx", 0), ("m.tmx", 8))),
        (variant("endless.tmx", "<map ", '<map infinite="1" ', cells=chunk), 40, -40),
        patterns=[GRID],
        onlyShowAdjacentMaps=True,
    )
    tilereel("convert", world, *flags, "-o", "out/land.world")
    before = render(world, HERE, "--time=150")
    assert_alike(render("out/land.world", HERE, "--time=150").crop((0, 0, *before.size)), before)
    saved = read("out/land.world")
    assert [Path(each["fileName"]).stem for each in saved["maps"]] == [
        "m",
        "m-2",
        "m",
        "endless",
        "m_1_1",
    ]
    assert saved["onlyShowAdjacentMaps"]
    tilereel("check", "out/land.world", "--strict")
    if flags != ["--to=clips"]:
        assert_alike(tiled_render("out/land.world", HERE, 150), tiled_render(world, HERE, 150))


def test_converting_replaces_no_input_and_no_map_of_the_users():
    world = tiled_world((tmx(), 0, 0))
    original = Path("m.tmx").read_text()
    assert "overwrites-input" in tilereel("convert", world, "-o", "copy.world", status=1).stderr
    assert ".world" in tilereel("convert", world, "-o", "out/m.tmx", status=2).stderr
    for cells in ("1,2", "3,4"):
        tmx(cells=cells)
        tilereel("convert", world, "-o", "out/land.world")
    put("out/m.tmx", original)
    assert "name-taken" in tilereel("convert", world, "-o", "out/land.world", status=1).stderr
    assert Path("out/m.tmx").read_text() == original
    tilereel("convert", world, "-o", "out/land.world", "--force")
    tilereel("diff", "m.tmx", "out/m.tmx")


def test_a_scene_for_godot_has_each_map_in_its_place():
    offset = variant("land.tmx", 'name="l"', 'name="l" offsetx="-3"')
    tilereel("convert", tiled_world((tmx(), -8, 0), (offset, 0, 4)), "-o", "out/land.tscn")
    scene = Path("out/land.tscn").read_text()
    assert 'path="land-2.tscn"' in scene
    assert [line for line in scene.split("\n") if line.startswith("position")] == [
        "position = Vector2(-8, 0)",
        "position = Vector2(-3, 4)",
    ]
