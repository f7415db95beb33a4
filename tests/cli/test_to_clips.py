"""`convert --to clips` carries all that a clip map can hold, and names the rest."""

import re
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    HARBOUR,
    assert_alike,
    capped,
    cases,
    clip_flags,
    name_of,
    read,
    render,
    tiled_render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image

ALL_PARTS = ["--layer-opacity", "--object-layers", "--image-layers"]
SIZE = {"tilewidth": 4, "tileheight": 4}
H, V = 1 << 31, 1 << 30


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    noise = np.random.default_rng(1).integers(0, 256, (16, 16, 4), np.uint8)
    noise[..., 3] = 255
    Image.fromarray(noise).save("s.png")
    Image.fromarray(noise[:5, :7]).save("small.png")


def cells(**more):
    return {"type": "tilelayer", "name": "l", "width": 6, "height": 6, "data": [1] * 36, **more}


def objects(*listed, **more):
    return {"type": "objectgroup", "name": "o", "objects": listed, **more}


def thing(gid=2, **more):
    return {"id": 7, "gid": gid, "x": 5, "y": 14, "width": 4, "height": 4, **more}


def picture(**more):
    return {"type": "imagelayer", "name": "i", "image": "small.png", **more}


def group(*layers, **more):
    return {"type": "group", "name": "g", "layers": layers, **more}


def animated(*lengths, tile=1):
    frames = [{"tileid": 4 + n, "duration": length} for n, length in enumerate(lengths)]
    return {"id": tile, "animation": frames}


def tmj(*layers, tileset=None, **more):
    sheet = {"firstgid": 1, "name": "s", "image": "s.png", **SIZE, **(tileset or {})}
    grid = {"type": "map", "orientation": "orthogonal", "width": 6, "height": 6, **SIZE}
    return write(Path("m.tmj"), {**grid, "tilesets": [sheet], "layers": layers, **more})


def convert(source, *options):
    """The new map's tree, and the warnings."""
    said = tilereel("convert", source, "--to=clips", "-o", "out/m.json", *options).stderr
    return read("out/m.json"), re.findall(r"warning: (.*) \[", said)


def assert_looks_as(source):
    for time in (0, 69, 70, 100, 349, 350, 4400):
        options = [f"--time={time}", *ALL_PARTS]
        assert_alike(render("out/m.json", Path(), *options), render(source, Path(), *options))


EXACT = {
    "opacity": ([cells(), cells(data=[2] * 36, opacity=0.5)], None),
    "a plain tile": ([objects(thing())], None),
    "flipped": ([objects(thing(2 | H), thing(3 | V, x=7), thing(2 | H, y=4))], None),
    "scaled and turned": ([objects(thing(width=9, height=6), thing(rotation=30, x=9.5))], None),
    "sorted by feet": ([objects(thing(y=16), thing(3, height=9), thing(4, y=15))], None),
    "in file order": ([objects(thing(y=16), thing(3), draworder="index")], None),
    "aligned": ([objects(thing(), offsetx=1.5)], {"objectalignment": "center"}),
    "with a tile offset": ([objects(thing())], {"tileoffset": {"x": 1, "y": -2}}),
    "animated": (
        [objects(thing(), thing(3, y=5), thing(x=12, width=8))],
        {"tiles": [animated(100, 250, 50), animated(30, 40, tile=2)]},
    ),
    "played once": ([cells(data=[2] * 36), objects(thing())], {"tiles": [animated(70, 30, 0, 9)]}),
    "an image": ([cells(), picture(offsetx=3, offsety=9, opacity=0.5)], None),
    "a repeated image": ([picture(repeatx=True, repeaty=True)], None),
    "a repeated image, moved": ([picture(repeatx=True, offsetx=-9, offsety=-2)], None),
    "a hidden image": ([cells(), picture(visible=False)], None),
    "cells left of the origin": ([cells(offsetx=-8)], None),
}


@pytest.mark.parametrize("name", EXACT)
def test_the_picture_is_carried(name):
    layers, tileset = EXACT[name]
    source = tmj(*layers, tileset=tileset)
    assert convert(source)[1] == []
    assert_looks_as(source)


def test_tiled_draws_the_source_as_we_draw_the_clip_map(tmp_path):
    key = "#{:02x}{:02x}{:02x}".format(*Image.open("small.png").getpixel((1, 1))[:3])
    shown = {"visible": True, "opacity": 1}  # Tiled has no default for these in JSON.
    things = objects(thing(2 | H, width=8, height=8, **shown), thing(3, x=17, **shown), **shown)
    veil = group(things, visible=True, opacity=0.5)
    source = tmj(cells(**shown), picture(transparentcolor=key, **shown), veil)
    assert convert(source)[1] == ["a clip map cannot hold groups; their layers are kept"]
    drawn = render("out/m.json", tmp_path, *ALL_PARTS)
    assert_alike(drawn, tiled_render(source, tmp_path, 0), tolerance=2)


def named(**values):
    return [{"name": name, "type": "string", "value": value} for name, value in values.items()]


@pytest.mark.parametrize("packed", [False, True])
def test_classes_and_other_keys_become_properties(packed):
    tiles = [{"id": 1, "type": "Door", "properties": named(key="red", open="no")}]
    tiles.append({"id": 9, "class": "Unpainted", "probability": 0.5})
    door = thing(2 | H, name="front", properties=named(open="yes"))
    source = tmj(
        cells(locked=True, depth=3, **{"class": "Walls"}),
        objects(door, thing(id=8, type="Gate"), thing(id=9, visible=False)),
        tileset={"tiles": tiles, "class": "Stone"}
        | ({"transparentcolor": "#010203"} if packed else {}),
    )
    saved, warnings = convert(source)
    assert warnings == []
    assert_looks_as(source)
    walls, shown, hidden = saved["data"]["layers"]
    assert (walls["properties"], walls["locked"]) == ({"class": "Walls", "depth": 3}, True)
    assert {key: each["properties"] for key, each in shown["objects"].items()} == {
        "7": {"name": "front", "class": "Door", "key": "red", "open": "yes"},
        "8": {"class": "Gate", "key": "red", "open": "no"},
    }
    assert (hidden["name"], hidden["visible"], [*hidden["objects"]]) == ("o hidden", False, ["9"])
    sheet = saved["resources"]["tilesets"][0]
    assert sheet["properties"] == {"class": "Stone"}
    assert sorted(sheet["tile_properties"].values(), key=len) == [
        {"class": "Unpainted", "probability": 0.5},
        {"class": "Door", "key": "red", "open": "no"},
    ]


def test_lists_and_classes_become_plain_json():
    items = [{"type": "int", "value": 1}, {"type": "file", "value": "a.ogg"}]
    nested = [*items, {"type": "list", "value": items}]
    held = [{"name": "list", "type": "list", "value": nested}]
    held.append({"name": "door", "type": "class", "propertytype": "D", "value": {"l": items}})
    saved, warnings = convert(tmj(cells(properties=held), objects(thing(properties=held))))
    plain = [1, "../a.ogg"]
    expected = {"list": [*plain, plain], "door": {"l": plain}}
    assert saved["data"]["layers"][0]["properties"] == expected
    assert saved["data"]["layers"][1]["objects"]["7"]["properties"] == expected
    [warning] = warnings
    assert "the property type 'D'" in warning


SHAPES = {"type": "objectgroup", "objects": [{"width": 2, "height": 2}]}
FAR_CHUNK = {"x": 33, "y": 0, "width": 1, "height": 1, "data": [1]}
# What the warning names, the layers, and more keys of the map.
NAMED = [
    ("the class 'Level' of the map", [], {"class": "Level"}),
    ("the background colour '#102030' of the map", [], {"backgroundcolor": "#102030"}),
    ("the properties of the map: 'a', 'b'", [], {"properties": named(a="1", b="2")}),
    ("the key 'seed' of the map", [], {"seed": 4}),
    ("the class 'Roof' of group 'g'", [group(**{"class": "Roof"})], {}),
    ("the properties of group 'g': 'a'", [group(properties=named(a="1"))], {}),
    ("the tint of layer 'i'", [picture(tintcolor="#ff0000")], {}),
    ("the parallax of layer 'l'", [cells(parallaxx=2)], {}),
    ("the blend mode of layer 'l'", [cells(mode="overlay")], {}),
    (
        "the class 'A' of layer 'l' beside",
        [cells(properties=named(**{"class": "B"}), **{"class": "A"})],
        {},
    ),
    ("layer 'o' loses 2 objects", [objects({"point": True}, thing(), {"text": {"text": "a"}})], {}),
    ("layer 'o' loses 1 hidden object", [objects({"visible": False})], {}),
    ("the opacity of object 7", [objects(thing(opacity=0.5))], {}),
    ("collision shapes", [], {"tileset": {"tiles": [{"id": 0, "objectgroup": SHAPES}]}}),
    ("wang sets", [], {"tileset": {"wangsets": [{"name": "w"}]}}),
    ("the class 'Stone' of tileset 's'", [], {"tileset": {"margin": 1, "class": "Stone"}}),
    ("loses 1 unpainted tile", [], {"tileset": {"tilewidth": 2, "tiles": [animated(5, 5)]}}),
    ("it grows to 28x24", [objects(thing(x=-1))], {}),
    ("moves by -32,0 cells", [{"type": "tilelayer", "chunks": [FAR_CHUNK]}], {"infinite": True}),
    ("early or late", [objects(thing())], {"tileset": {"tiles": [animated(9001, 9002)]}}),
    ("20000x20000 pixels are too many", [objects(thing(width=20000, height=20000))], {}),
]


@pytest.mark.parametrize(("phrase", "layers", "more"), NAMED, ids=[row[0] for row in NAMED])
def test_what_a_clip_map_cannot_hold_is_named(phrase, layers, more):
    done = tilereel("convert", tmj(*layers, **more), "--to=clips", "-o", "out/m.json", **capped())
    assert re.search(f"cannot hold .*{phrase}.*not-converted", done.stderr), done.stderr


# A map that needs a broken sidecar is refused, which has a test of its own.
SOUND_CASES = cases("clip-maps", lambda folder: folder.name != "bad-files")


@pytest.mark.parametrize("folder", SOUND_CASES, ids=name_of)
def test_a_clip_map_stays_as_it_is(folder, tmp_path):
    case, flags = read(folder / "case.json"), clip_flags(folder)
    source = folder / case["map"]
    if any(name.endswith(".nodes.json") for name in map(str, folder.rglob("*"))):
        assert any("nodes are not copied" in said for said in convert(source, *flags)[1])
    saved = convert(source, *flags)[0]
    assert saved.get("project_state") == read(source).get("project_state")
    naming = [flag for flag in flags if not flag.startswith(("--clips=", "--no-clips"))]
    for time in ("--time=0", "--time=437"):
        assert_alike(
            render("out/m.json", tmp_path, time, *naming, *ALL_PARTS),
            render(source, tmp_path, time, *flags, *ALL_PARTS),
        )


def clip_map(paths, properties, **more):
    cell = {"pos": "0;0", "ttype": 0, "variant": 0, "properties": properties}
    layer = {"name": "l", "type": "tile", "tiles": {"0;0": cell}}
    tree = {"meta": {"tile_size": "4;4"}, "resources": paths, "data": {"layers": [layer]}}
    return write(Path("m.json"), tree | more)


def test_a_clip_map_keeps_its_clips_and_their_names():
    convert(HARBOUR)
    assert_looks_as(HARBOUR)
    [own] = HARBOUR.parent.rglob("*.tanim.json")
    assert [*read("out/m.tanim.json")["clips"]] == [*read(own)["clips"]]


def test_a_clip_map_is_not_copied_without_the_clips_of_a_broken_sidecar():
    Path("m.tanim.json").write_text('{"clips": {},}')
    source = clip_map(["s.png"], {"anim_clip": "c"})
    said = tilereel("convert", source, "--to=clips", "-o", "out/m.json", status=1).stderr
    assert "[broken-sidecar]" in said
    assert not Path("out/m.json").exists()


def test_clips_still_find_two_sheets_of_one_name():
    for folder, columns in (("a", 4), ("b", 2)):
        Path(folder).mkdir()
        write_sheet(Path(folder, "s.png"), columns)
    frames = [{"sheet": f"{folder}/s.png", "variant": 1} for folder in "ab"]
    frames[1]["variant"] = 3
    write(Path("m.tanim.json"), {"clips": {"c": {"frames": frames}}})
    source = clip_map(["a/s.png", "b/s.png"], {"anim_clip": "c"})
    assert convert(source)[1] == []
    assert_looks_as(source)


@pytest.mark.parametrize("target", [["-o", "o.tmx"], ["-o", "o.json", "--for=phaser"]], ids=str)
def test_values_of_a_clip_map_that_tiled_has_no_type_for_are_named(target):
    source = clip_map(["s.png"], {"loot": [1, 2], "door": {"to": "inn"}, "none": None, "n": 1})
    said = tilereel("convert", source, *target).stderr
    assert re.findall(r"property '(\w+)' is (.*?),", said) == [
        ("loot", "a list"),
        ("door", "an object"),
        ("none", "null"),
    ]
