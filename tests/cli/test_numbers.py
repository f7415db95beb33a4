"""Numbers keep their text, and a whole number may be written with a fraction."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from helpers import VILLAGE, assert_alike, diagnostics, read, render, tilereel, write, write_sheet

FINITE = ["12345678901234567890", "12345678901234567891", "1.5", "1.50", "1e3", "-0", "2.0"]
FINITE += ["0.1000000000000000055"]
NOT_FINITE = ["NaN", "Infinity", "-Infinity", "1e999", "7" * 400]
NUMBERS = FINITE + NOT_FINITE


def write_spelled(file, tree):
    """Writes each string '=TEXT' as the bare TEXT."""
    file.write_text(re.sub(r'"=([^"]*)"', r"\1", json.dumps(tree)))
    return file


def read_spelled(file):
    mark = "={}".format
    return json.loads(file.read_text(), parse_int=mark, parse_float=mark, parse_constant=mark)


def with_fractions(tree):
    if isinstance(tree, dict):
        return {key: with_fractions(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [with_fractions(item) for item in tree]
    return float(tree) if type(tree) is int else tree


def clip_map(cells, tileset=(), **layer):
    tiles = {
        f"{x};0": {"pos": f"{x};0", "ttype": 0, "variant": 1, **cell}
        for x, cell in enumerate(cells)
    }
    return {
        "meta": {"tile_size": "4;4", "map_size": f"{len(cells)};1"},
        "resources": {"tilesets": [{"path": "a.png", **dict(tileset)}]},
        "data": {"layers": [{"name": "l", "type": "tile", "tiles": tiles, **layer}]},
    }


def tiled_map(**more):
    tile = {"tilewidth": 4, "tileheight": 4}
    frames = [{"tileid": 2, "duration": 100}, {"tileid": 3, "duration": 100}]
    tileset = {"firstgid": 1, "image": "a.png", "tiles": [{"id": 0, "animation": frames}], **tile}
    size = {"width": 2, "height": 1}
    layer = {"type": "tilelayer", "data": [1, 0x80000002], **size}
    return {
        "orientation": "orthogonal",
        "tilesets": [tileset],
        "layers": [layer],
        **size,
        **tile,
        **more,
    }


def convert(file, name, *options):
    tilereel("convert", file, "-o", file.parent / name, *options)
    return file.parent / name


def xml_properties(file):
    found = ElementTree.parse(file).iter("property")
    return {item.get("name"): (item.get("type"), item.get("value")) for item in found}


def properties_in_tiled(file):
    """As Tiled saves them again. It turns a number that it cannot read into a string."""
    saved = file.with_name("by-tiled.tmx")
    subprocess.run(
        ["tiled", "--export-map", "tmx", file, saved],
        check=True,
        capture_output=True,
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
    )
    return xml_properties(saved)


@pytest.fixture
def folder(tmp_path):
    write_sheet(tmp_path / "a.png")
    return tmp_path


def test_tiled_json_keeps_the_text_of_its_numbers(folder):
    properties = [{"name": text, "type": "float", "value": f"={text}"} for text in NUMBERS]
    tree = tiled_map(properties=properties, unknown=[f"={text}" for text in NUMBERS])
    source = write_spelled(folder / "m.tmj", tree)
    assert read_spelled(convert(source, "out.tmj"))["properties"] == properties
    back = convert(convert(source, "out.tmx"), "back.tmj")
    assert read_spelled(back)["unknown"] == tree["unknown"]


def test_properties_keep_their_text_through_xml(folder):
    kinds = {text: "int" if text.isdigit() else "float" for text in FINITE}
    properties = [{"name": text, "type": kind, "value": f"={text}"} for text, kind in kinds.items()]
    xml = convert(write_spelled(folder / "m.tmj", tiled_map(properties=properties)), "m.tmx")
    xml = convert(xml, "again.tmx")
    assert xml_properties(xml) == {text: (kind, text) for text, kind in kinds.items()}
    assert read_spelled(convert(xml, "back.tmj"))["properties"] == properties


def test_xml_holds_only_numbers_that_tiled_reads(folder):
    properties = [
        {"name": "whole", "type": "int", "value": "=1e2"},
        {"name": "nan", "type": "float", "value": "=NaN"},
        {"name": "endless", "type": "float", "value": "=-Infinity"},
    ]
    tree = tiled_map(properties=properties, compressionlevel="=3.0")
    xml = convert(write_spelled(folder / "m.tmj", tree), "m.tmx")
    assert ElementTree.parse(xml).getroot().get("compressionlevel") == "3"
    expected = {"whole": ("int", "100"), "nan": ("float", "nan"), "endless": ("float", "-inf")}
    assert properties_in_tiled(xml) == expected
    assert properties_in_tiled(convert(xml, "back.tmj")) == expected


def test_a_long_float_in_xml_keeps_its_value(folder):
    properties = [{"name": "n", "type": "float", "value": 10**20}]
    xml = convert(write(folder / "m.tmj", tiled_map(properties=properties)), "m.tmx")
    assert read_spelled(convert(xml, "back.tmj"))["properties"][0]["value"] == f"={10**20}.0"


@pytest.mark.parametrize("name", ["out.tmj", "out.tmx"])
def test_tiled_reads_nan_from_a_converted_clip_map(folder, name):
    properties = {"a": "=NaN", "b": "=Infinity", "c": "=-1e999", "d": "=1.50"}
    source = write_spelled(folder / "m.json", clip_map([{}], properties=properties, opacity=1))
    assert properties_in_tiled(convert(source, name)) == {
        "a": ("float", "nan"),
        "b": ("float", "inf"),
        "c": ("float", "-inf"),
        "d": ("float", "1.5"),
    }


def test_whole_numbers_in_a_clip_map_and_its_sidecar(folder):
    frames = [{"sheet": "a.png", "variant": variant} for variant in (5, 6)]
    sidecar = {"version": 1, "clips": {"c": {"frames": frames}}}
    stride = {"frame_count": 2, "frame_duration_ms": 100, "frame_stride": 2}
    tree = clip_map([{}, {"properties": {"anim_clip": "c"}}], {"animation": stride}, z_index=1)
    area = {"x": 0, "y": 0, "w": 4, "h": 4}
    tree["data"]["layers"] += [
        {"name": "i", "type": "image", "image_placements": [{"pid": 1, **area}]},
        {"name": "o", "type": "object", "objects": {"1": {"area": area, "ttype": 0, "variant": 1}}},
    ]
    write(folder / "a.tanim.json", sidecar)
    expected = render(write(folder / "m.json", tree), folder, "--time", 150)

    tree["data"]["layers"][0]["tiles"]["1;0"]["pos"] = "1.0;0.0"
    write(folder / "a.tanim.json", with_fractions(sidecar))
    file = write(folder / "m.json", with_fractions(tree))
    assert diagnostics(file) == []
    assert_alike(render(file, folder, "--time", 150), expected)


def test_whole_numbers_in_tiled_maps(folder):
    plain = write(folder / "plain.tmj", tiled_map())
    tilereel("diff", plain, write(folder / "m.tmj", with_fractions(tiled_map())))
    xml = convert(plain, "m.tmx")
    declaration, text = xml.read_text().split("\n", 1)
    text, count = re.subn(r'(?<!infinite=")(?<=["\n,])(\d+)(?=["\n,])', r"\1.0", text)
    assert count > 10
    assert "1.0,2147483650.0" in text
    xml.write_text(declaration + text)
    tilereel("diff", plain, xml)

    xml.write_text(declaration + text.replace("1.0,", "1.5,"))
    assert "cell 0 is '1.5', not a tile id" in tilereel("check", xml, status=1).stderr
    write(plain, tiled_map(layers=[{"type": "tilelayer", "data": [1, 1.5]}]))
    assert "cell 1 is 1.5, not a tile id" in tilereel("check", plain, status=1).stderr


def test_whole_numbers_in_an_editor_state(tmp_path):
    for sheet in VILLAGE.parent.glob("*.png"):
        (tmp_path / sheet.name).write_bytes(sheet.read_bytes())
    for name, state in ("a", read(VILLAGE)), ("b", with_fractions(read(VILLAGE))):
        file = write(tmp_path / "state.json", state)
        tilereel("build", file, "--seed", 1, "-o", tmp_path / f"{name}.json")
    tilereel("diff", tmp_path / "a.json", tmp_path / "b.json")


def test_whole_numbers_in_an_aseprite_sheet(tmp_path):
    frames = [{"frame": {"x": x, "y": 0, "w": 4, "h": 4}, "duration": 50} for x in (0, 4)]
    meta = {"image": "a.png", "size": {"w": 8}, "frameTags": [{"name": "t", "from": 1, "to": 1}]}
    sheet = write(tmp_path / "s.json", with_fractions({"frames": frames, "meta": meta}))
    clips = read(convert(sheet, "s.tanim.json"))["clips"]
    assert clips["t"]["frames"] == [{"sheet": "a.png", "variant": 1, "duration_ms": 50}]
