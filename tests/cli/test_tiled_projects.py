"""What the command makes of a Tiled project's classes."""

import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from helpers import diagnostics, read, render, tilereel
from tiled_files import (
    SHEET,
    TILED,
    needs_tiled,
    put,
    through_tiled,
    tiled_project,
    tileset,
    tmj,
    tmx,
    typed,
    write_sheet,
)

LOCK = [
    typed("level", "int", 1),
    typed("sound", "file", "sfx/a.ogg"),
    typed("way", "string", "S", "Way"),
]
CHEST = [typed("gold", "int", 5), typed("lock", "class", {"level": 7}, "Lock")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet("s.png")
    write_sheet("maps/s.png")
    tiled_project(
        Chest=CHEST,
        Lock=LOCK,
        Crate=[typed("gold", "int", 2), typed("wood", "bool", True)],
        Rock=([typed("hard", "bool", True)], ["tile"]),
    )


def held(name, value, kind="int"):
    return f'<properties><property name="{name}" type="{kind}" value="{value}"/></properties>'


def classy_map():
    own_lock = f"""<properties><property name="lock" type="class" propertytype="Lock">
        {held("sound", "b.ogg", "file")}</property></properties>"""
    tiles = f"""{SHEET}<tile id="0" type="Chest">{held("gold", 6)}<objectgroup>
        <object id="1" name="shape" type="Crate" width="1" height="1"/></objectgroup></tile>
        <tile id="1" type="Rock"/>"""
    objects = f"""<objectgroup name="things" class="Crate">
        <object id="1" name="plain" type="Chest"/>
        <object id="2" name="own" type="Chest">{own_lock}</object>
        <object id="3" name="misused" type="Rock"/>
        <object id="4" name="tile" gid="1"/><object id="5" name="other" type="Crate" gid="1"/>
        <object id="6" name="rock" gid="2"/></objectgroup>"""
    return tmx(tileset(tiles, 'firstgid="1" class="Crate"'), objects, name="maps/m.tmx")


def values(element):
    return {each["name"]: each["value"] for each in element.get("properties", [])}


@needs_tiled
def test_phaser_gets_the_defaults_that_tiled_resolves():
    flags = ["--project", Path("game.tiled-project").absolute(), "--resolve-types-and-properties"]
    tilereel(
        "convert",
        through_tiled(classy_map(), *flags, program=TILED),
        "--no-project",
        "-o",
        "out/tiled.tmj",
    )
    tilereel("convert", "maps/m.tmx", "--for=phaser", "-o", "out/ours.tmj")
    theirs, ours = read("out/tiled.tmj"), read("out/ours.tmj")

    def of_objects(tree):
        """Phaser gives a tile object its tile's properties too, so those are left aside."""
        layer = tree["layers"][1]
        return [values(each) for each in (layer, *layer["objects"]) if "gid" not in each]

    assert of_objects(ours) == of_objects(theirs)
    assert of_objects(ours)[2]["lock"] == {"level": 1, "sound": "../maps/b.ogg", "way": "S"}
    assert values(ours["tilesets"][0]) == values(theirs["tilesets"][0]) != {}
    chest = next(tile for tile in ours["tilesets"][0]["tiles"] if tile.get("type") == "Chest")
    assert values(chest) == {"gold": 6, "lock": {"level": 7, "sound": "../sfx/a.ogg", "way": "S"}}
    assert values(chest["objectgroup"]["objects"][0]) == {"gold": 2, "wood": True}


def test_godot_and_a_clip_map_get_the_defaults():
    tilereel("convert", classy_map(), "-o", "godot/m.tscn")
    assert '"wood": true' in Path("godot/m.tscn").read_text()
    tilereel("convert", "maps/m.tmx", "--to=clips", "-o", "clips/m.json")
    assert read("clips/m.json")["resources"]["tilesets"][0]["properties"]["wood"] is True


@pytest.mark.parametrize("command", ["convert", "optimize"])
@pytest.mark.parametrize("name", ["m.tmx", "m.tmj"])
def test_a_saved_tiled_map_gains_nothing(command, name):
    tilereel(command, classy_map(), "-o", f"with/{name}")
    tilereel(command, "maps/m.tmx", "--no-project", "-o", f"without/{name}")
    assert Path("with", name).read_text() == Path("without", name).read_text()


def test_the_project_says_which_members_are_files():
    value = {"lock": {"sound": "b.ogg"}}
    source = tmj(
        properties=[{"name": "c", "type": "class", "propertytype": "Chest", "value": value}]
    )
    assert not diagnostics(source)
    assert not tilereel("convert", source, "-o", "out/m.tmj").stderr
    assert read("out/m.tmj")["properties"] == [
        read(source)["properties"][0] | {"value": {"lock": {"sound": "../b.ogg"}}}
    ]
    tilereel("convert", source, "-o", "out/m.tmx")
    lock = ET.parse("out/m.tmx").find(".//property[@name='lock']")
    assert (lock.get("propertytype"), lock.find(".//property").get("type")) == ("Lock", "file")


def gold(*flags, source="maps/m.tmx", **options):
    tilereel("convert", source, "--for=phaser", "-o", Path("o/m.tmj").absolute(), *flags, **options)
    return values(read("o/m.tmj")["layers"][1]).get("gold")


def test_the_nearest_project_counts_unless_another_is_named():
    classy_map()
    assert gold(source="m.tmx", cwd="maps") == 2
    tiled_project("maps/near.tiled-project", Crate=[typed("gold", "int", 3)])
    assert [gold(), gold("--project=game.tiled-project"), gold("--no-project")] == [3, 2, None]
    tiled_project("maps/other.tiled-project")
    assert [each["code"] for each in diagnostics("maps/m.tmx")] == ["several-projects"]
    assert "none.json" in tilereel("info", "maps/m.tmx", "--project=none.json", status=1).stderr


def test_a_default_can_name_a_clip():
    tiled_project(Water=[typed("anim_clip", "string", "waves")])
    put("m.tanim.json", '{"clips": {"waves": {"frames": [{"sheet": "s.png", "variant": 1}]}}}')
    picture = render(tmx(tileset(f'{SHEET}<tile id="0" type="Water"/>')), Path())
    assert picture.getpixel((0, 0)) == picture.getpixel((4, 0))


def test_a_broken_project_stops_only_a_map_that_has_classes():
    put("game.tiled-project", '{"propertyTypes": [')
    [fatal], [harmless] = diagnostics(classy_map(), status=1), diagnostics(tmx())
    assert (
        (fatal["file"], fatal["code"])
        == (harmless["file"], "syntax")
        == ("game.tiled-project", "syntax")
    )


@pytest.mark.parametrize("last", ["C0", "none"])
def test_classes_that_hold_themselves_or_multiply_are_refused(last):
    inner = [f"C{number}" for number in range(1, 20)] + [last]
    wide = 1 if last == "C0" else 9
    tiled_project(
        **{
            f"C{n}": [typed(f"m{k}", "class", {}, name) for k in range(wide)]
            for n, name in enumerate(inner)
        }
    )
    assert [each["code"] for each in diagnostics("game.tiled-project", status=1)] == ["limit"]
