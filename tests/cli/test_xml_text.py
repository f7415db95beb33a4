"""Any text, in any place of a TMX, gives a file that Tiled opens. It is kept, or it is named."""

import json
import os
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from helpers import read, tilereel, write, write_sheet

SIZE = {"tilewidth": 4, "tileheight": 4}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet(Path("s.png"))


def tmj(layers=(), tileset=None, **more):
    sheet = {"firstgid": 1, "name": "s", "image": "s.png", **SIZE, **(tileset or {})}
    grid = {"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, **SIZE}
    return write(Path("m.tmj"), {**grid, "tilesets": [sheet], "layers": layers, **more})


def objects(*listed, **more):
    return {"type": "objectgroup", "name": "o", "objects": listed, **more}


def opened_in_tiled(file):
    ET.parse(file)
    settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": os.path.abspath("settings")}
    command = ["tiled", "--export-map", "json", Path(file).absolute(), os.path.abspath("t.tmj")]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | settings)
    return read("t.tmj")


def everywhere(text):
    """A map with `text` in 16 places, of which Tiled 1.8 keeps the first 12."""
    held = {"properties": [{"name": text, "type": "string", "value": text}]}
    sign = {"id": 1, "name": text, "type": text, "width": 9, "height": 9}
    sign["text"] = {"text": text, "fontfamily": text}
    wang = {"name": text, "type": "edge", "colors": [{"name": text, "color": "#ff0000"}]}
    tileset = {"name": text, "tiles": [{"id": 0, "type": text}], "wangsets": [wang]}
    group = {"type": "group", "name": text, "layers": [objects(sign, name=text)]}
    held["properties"].append({"name": "l", "type": "list", "value": [{"value": text}]})
    held["properties"].append({"name": "c", "type": "class", "value": {"member": text}})
    return tmj([group], tileset, **held, **{"class": text, "unknown": text})


def count(tree, text):
    if isinstance(tree, dict):
        return count([each for key, each in tree.items() if key != "members"], text)
    return sum(count(each, text) for each in tree) if isinstance(tree, list) else tree == text


HELD = ["a\r\nb", "a\rb\r", "\ta\n b ", " \n", "<&>\"']]>&#13;", "\x7f\x85\u2028\ufeff\ufdd0é😀"]


@pytest.mark.parametrize("text", HELD, ids=ascii)
def test_text_that_xml_can_hold_survives(text):
    assert tilereel("convert", everywhere(text), "-o", "m.tmx").stderr == ""
    assert count(opened_in_tiled("m.tmx"), text) >= 12
    tilereel("convert", "m.tmx", "-o", "back.tmj")
    assert count(read("back.tmj"), text) == 16


@pytest.mark.parametrize("code", [0, 1, 0xB, 0xC, 0x1B, 0x1F, 0xFFFE, 0xFFFF], ids=hex)
def test_a_character_that_xml_cannot_hold_is_named(code):
    said = tilereel("convert", everywhere(f"a{chr(code)}b"), "-o", "m.tmx").stderr
    assert said.count(f"U+{code:04X} in the") == 16
    assert "in the text of <text> in <object> 'a\ufffdb', so U+FFFD takes its place" in said
    assert count(opened_in_tiled("m.tmx"), "a\ufffdb") >= 12
    assert tilereel("convert", "m.tmj", "-o", "same.tmj").stderr == ""
    assert count(read("same.tmj"), f"a{chr(code)}b") == 16
    opened = subprocess.run(
        ["tmxrasterizer", "same.tmj", "same.png"],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        check=False,
    )
    assert opened.returncode == 0, opened.stderr


def test_a_path_that_xml_cannot_hold_is_refused():
    source = tmj(properties=[{"name": "sound", "type": "file", "value": "a\x01.ogg"}])
    said = tilereel("convert", source, "-o", "m.tmx", status=1).stderr
    assert "U+0001 in the value of <property> 'sound'" in said
    assert not Path("m.tmx").exists()


def tmx(inner, attributes=""):
    head = 'orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4"'
    Path("m.tmx").write_text(f"<map {head} {attributes}>{inner}</map>", "utf-8")
    return "m.tmx"


def test_a_reference_to_half_a_character_is_named():
    said = tilereel("convert", tmx('<group name="a&#xD800;"/>'), "-o", "o.tmx").stderr
    assert "bytes that are not UTF-8 in the name of <group>" in said
    assert opened_in_tiled("o.tmx")["layers"][0]["name"].startswith("a\ufffd")


UNKNOWN = {
    "keys": {"a b": 1, "\ufffd<": "x", "list": ["\x00\x0b\uffff\r"], "data": "d", "chunks": [1]},
    "broken markup": {"foreignxml": ["<a><b></a>"]},
    "no markup": {"foreignxml": {"a": 1}},
    "bare text": {"foreignxml": ["words"]},
    "one attribute twice": {"foreignxml": ['<a b="1" b="2"/>']},
    "undeclared prefix": {"foreignxml": ["<my:a/>"]},
    "control character": {"foreignxml": ["<a>&#11;</a>"]},
    "sound markup": {"foreignxml": ['<my:a xmlns:my="urn:my" my:b="c">d&#13;</my:a>']},
    "keys of a text": {"text": {"text": "a", "wrap": True, "shadow": [1, 2]}},
    "keys of a property": {"properties": [{"name": "p", "type": "string", "value": "", "n": 1}]},
}


@pytest.mark.parametrize("name", UNKNOWN)
def test_unknown_parts_survive_in_a_file_that_tiled_opens(name):
    assert tilereel("convert", tmj([objects(UNKNOWN[name])]), "-o", "m.tmx").stderr == ""
    assert len(opened_in_tiled("m.tmx")["layers"][0]["objects"]) == 1
    assert ("foreignjson" in Path("m.tmx").read_text("utf-8")) == (name != "sound markup")
    tilereel("convert", "m.tmx", "-o", "back.tmj")
    assert read("back.tmj")["layers"][0]["objects"][0].items() >= UNKNOWN[name].items()


def test_an_element_whose_prefix_the_map_declares():
    tilereel("convert", tmx("<my:a/>", 'xmlns:my="urn:my"'), "-o", "o.tmx")
    opened_in_tiled("o.tmx")
    tilereel("convert", "o.tmx", "-o", "o.tmj")
    assert read("o.tmj")["foreignxml"] == ["<my:a/>"]


def test_a_key_that_repeats_in_json_is_one_attribute():
    text = json.dumps(read(tmj(properties=[{"name": "p", "value": "v", "a": "1", "b": "2"}])))
    Path("m.tmj").write_text(text.replace('"b"', '"a"'))
    tilereel("convert", "m.tmj", "-o", "m.tmx")
    assert ET.parse("m.tmx").find(".//property").get("a") == "2"


@pytest.mark.parametrize("target", [["-o", "o.tmx"], ["-o", "o.json", "--to=clips"]], ids=str)
def test_convert_names_what_it_leaves_out_of_xml(target):
    source = tmx('<!-- boss room --><group><properties scope="all"/></group>')
    said = tilereel("convert", source, *target).stderr
    assert "comments are left out" in said
    assert "the attribute 'scope' of <properties>" in said
