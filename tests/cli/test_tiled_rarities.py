"""Ordinary but rare things in Tiled's files are read as Tiled reads them."""

import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from helpers import assert_alike, diagnostics, read, render, tiled_render, tilereel
from tiled_files import (
    SHEET,
    TILED,
    needs_tiled,
    put,
    through_tiled,
    tileset,
    tmj,
    tmx,
    write_sheet,
)

HERE = Path()
ENGINES = {"p/m.tmj": ["--for=phaser"], "c/m.json": ["--to=clips"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet("s.png")


def assert_as_tiled(file, time=0):
    assert_alike(render(file, HERE, f"--time={time}"), tiled_render(file, HERE, time))


BUILT_IN = '<tileset firstgid="17" source=":/automap-tiles.tsx"/>'
EMBEDDED = """<tileset firstgid="17" name="AutoMap Rules" tilewidth="32" tileheight="32"
    tilerendersize="grid">
    <image source="qrc:/automap-tiles.svg" width="160" height="32"/></tileset>"""


@pytest.mark.parametrize("special", [BUILT_IN, EMBEDDED], ids=["built in", "embedded"])
def test_automapping_rules_need_no_tileset_file(special):
    rules = tmx(tileset() + special, cells="1,20")
    tilereel("check", ".", "--strict")
    assert render(rules, HERE).getpixel((6, 2))[3] == 255
    tilereel("convert", rules, "-o", "out/m.tmx")
    assert not list(Path("out").glob("*.png"))
    reference = special.split('source="')[1].split('"')[0]
    assert f'source="{reference}"' in Path("out/m.tmx").read_text()
    tilereel("convert", rules, "--for=phaser", "-o", "out/m.tmj")
    assert ":/automap" not in Path("out/m.tmj").read_text()


@needs_tiled
def test_the_automapping_tiles_mean_what_tileds_do():
    def meanings(file):
        tiles = ET.parse(file).iterfind(".//tile")
        return sorted((tile.get("id"), tile.find(".//property").get("value")) for tile in tiles)

    rules = tmx(
        BUILT_IN,
        cells="17,18",
        more="<objectgroup>{}</objectgroup>".format(
            "".join(f'<object gid="{gid}"/>' for gid in (19, 20, 21))
        ),
    )
    tilereel("optimize", rules, "-o", "out/m.tmx")
    assert meanings("out/m.tmx") == meanings(
        through_tiled(rules, "--embed-tilesets", program=TILED)
    )


def uses_as_sheet(inner, name="user.tmx"):
    return tmx(tileset(f'<image source="{inner}"/>'), cells="2,1", name=name)


def test_a_map_is_a_sheet_a_tile_or_an_image():
    still = '<tile id="0"><animation><frame tileid="5" duration="9"/></animation></tile>'
    inner = Path(tmx(tileset(SHEET + still), cells="1,0", name="inner.tmx"))
    inner.write_text(inner.read_text().replace("<map ", '<map backgroundcolor="#804020" '))
    collection = tileset('<tile id="0"><image source="m.tmj"/></tile>')
    tilereel("convert", tmx(cells="3,4"), "-o", "m.tmj")
    users = [uses_as_sheet("inner.tmx"), uses_as_sheet("user.tmx", "twice.tmx")]
    users.append(tmx(collection, cells="1,0", name="tile.tmx"))
    users.append(tmx(more='<imagelayer><image source="inner.tmx"/></imagelayer>'))
    for user in users:
        assert_as_tiled(user)
    tilereel("check", ".", "--strict")
    for user in (users[0], users[-1]):
        for output, flags in ENGINES.items():
            tilereel("convert", user, *flags, "-o", output)
            assert "inner.tmx" not in Path(output).read_text()
            tilereel("diff", user, output)


def test_a_map_that_is_its_own_sheet_is_refused():
    uses_as_sheet("b.tmx", "a.tmx")
    uses_as_sheet("a.tmx", "b.tmx")
    [found] = diagnostics("a.tmx", status=1)
    assert found["code"] == "bad-image"
    assert "uses itself" in found["message"]


def shapes_in(file):
    keys = ("name", "type", "x", "y", "width", "height", "rotation")
    return [
        ({key: shape.get(key) for key in keys}, [ET.tostring(each).split() for each in shape])
        for shape in ET.parse(through_tiled(file, "--detach-templates")).findall(".//tile//object")
    ]


@pytest.mark.parametrize("command", [["convert"], ["optimize"], ["convert", "--for=phaser"]])
def test_collision_shapes_have_their_templates_values(command):
    damage = '<properties><property name="damage" type="int" value="3"/></properties>'
    put(
        "t/box.tx",
        '<template><object name="wall" type="solid" width="3" height="2" rotation="10">'
        f"{damage}</object></template>",
    )
    put("t/slope.tx", '<template><object><polygon points="0,0 4,4 0,4"/></object></template>')
    shapes = '<object id="1" template="t/box.tx" x="0" y="2"/>'
    shapes += '<object id="2" template="t/slope.tx" x="1" y="0"/>'
    shapes += '<object id="3" template="t/box.tx" name="own" x="1" y="1" width="1" height="1"/>'
    source = tmx(tileset(f'{SHEET}<tile id="0"><objectgroup>{shapes}</objectgroup></tile>'))
    tilereel(*command, source, "-o", "out/m.tmj")
    assert shapes_in("out/m.tmj") == shapes_in(source)
    first = read("out/m.tmj")["tilesets"][0]["tiles"][0]["objectgroup"]["objects"][0]
    is_instance = command == ["convert"]
    assert ("template" in first, "width" in first) == (is_instance, not is_instance)


def old_animation(*steps, more=""):
    listed = "".join(
        f'<property name="animation-{key}{number}" value="{value}"/>'
        for number, step in enumerate(steps)
        for key, value in zip(("frame", "delay"), step, strict=False)
    )
    return tmx(tileset(f'{SHEET}<tile id="0"><properties>{listed}</properties>{more}</tile>'))


@pytest.mark.parametrize(
    ("steps", "more"),
    [
        ([(0, 10), (7, 10)], ""),
        ([(4, 10), (5,), (6, 10)], ""),
        ([(4, 10)], '<animation><frame tileid="9" duration="50"/></animation>'),
    ],
)
def test_old_properties_are_an_animation(steps, more):
    source = old_animation(*steps, more=more)
    assert_as_tiled(source, 150)
    tilereel("optimize", source, "-o", "out/m.tmx")
    assert "animation-frame" not in Path("out/m.tmx").read_text()
    tilereel("diff", source, "out/m.tmx")


def test_json_has_no_old_animations_and_no_old_image_positions():
    names = ("animation-frame0", "animation-delay0")
    old = [{"name": name, "type": "string", "value": "5"} for name in names]
    image = {
        "type": "imagelayer",
        "image": "s.png",
        "x": 4,
        "y": 4,
        "opacity": 0.5,
        "visible": True,
    }
    source = tmj({"tiles": [{"id": 0, "properties": old}]}, [image])
    tilereel(
        "diff", source, tmx(more='<imagelayer opacity="0.5"><image source="s.png"/></imagelayer>')
    )
    moved = '<imagelayer {0}x="4" {0}y="4"><image source="s.png"/></imagelayer>'
    tilereel("diff", tmx(more=moved.format("")), tmx(more=moved.format("offset"), name="b.tmx"))


def test_a_flipped_gid_may_be_signed_in_json():
    def saved(gid):
        chunk = {"x": 0, "y": 0, "width": 1, "height": 1, "data": [gid]}
        layers = [{"type": "tilelayer", "data": [1, gid]}, {"type": "tilelayer", "chunks": [chunk]}]
        layers.append({"type": "objectgroup", "objects": [{"gid": gid}]})
        tilereel("convert", tmj(layers=layers), "-o", "out.tmj")
        return read("out.tmj")

    assert saved(0xC0000002 - 2**32) == saved(0xC0000002)
    [found] = diagnostics(tmj(layers=[{"type": "tilelayer", "data": [1, -1]}]), status=1)
    assert "cell 1 is -1" in found["message"]
