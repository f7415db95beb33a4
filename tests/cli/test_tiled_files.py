"""What reading and saving keep of Tiled's files, and what `check` says about the rest."""

import base64
import io
import os
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from helpers import assert_alike, diagnostics, read, render, tiled_render, tilereel, write
from PIL import Image
from saving import names
from tiled_files import SHEET, put, through_tiled, tileset, tmj, tmx, write_sheet


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet("s.png")


def reached(file, path):
    return os.path.normpath(Path(file).parent / path)


def files_named(file):
    """Where each file property and list item of an XML file leads."""
    found = [each for each in ET.parse(file).iter() if each.get("type") == "file"]
    return sorted(reached(file, each.get("value")) for each in found)


def sound(name):
    return f'<properties><property name="sound" type="file" value="{name}.ogg"/></properties>'


def nested(name):
    """A file in a list, in a list in a list, in a class in a list, and in a list in a class."""
    item = f'<item type="file" value="{name}.ogg"/>'
    return f"""<properties>
        <property name="list" type="list">
            {item}<item value="text.ogg"/><item type="list">{item}</item>
            <item type="class" propertytype="Door">{sound(name)}</item>
        </property>
        <property name="class" type="class" propertytype="Room"><properties>
            <property name="list" type="list">{item}</property>
            <property name="door" type="class" propertytype="Door">{sound(name)}</property>
        </properties></property></properties>"""


NESTED_FILES = 5
IN_TILESET = ["tileset", "tile", "shapes", "shape", "wangset", "wangcolor"]
IN_MAP = ["map", "layer", "group", "objects", "object", "image"]


def full_tileset(held, attributes='firstgid="1"'):
    return tileset(
        f"""{held("tileset")}{SHEET}
        <tile id="1">{held("tile")}<objectgroup>{held("shapes")}
            <object id="1" width="3" height="4">{held("shape")}</object></objectgroup></tile>
        <wangsets><wangset name="w" type="edge" tile="1">{held("wangset")}
            <wangcolor name="a" color="#ff0000" tile="1">{held("wangcolor")}</wangcolor>
            <wangtile tileid="1" wangid="1,0,1,0,1,0,1,0"/></wangset></wangsets>""",
        attributes,
    )


def full_map(held):
    more = f"""{held("map")}<group name="g">{held("group")}
        <objectgroup name="o">{held("objects")}
            <object id="1">{held("object")}</object></objectgroup>
        <imagelayer name="i">{held("image")}</imagelayer></group>"""
    return tmx(full_tileset(held), more, in_layer=held("layer"))


def sounds(names, times=1, folder=""):
    return sorted(f"{folder}{name}.ogg" for name in names for _ in range(times))


@pytest.mark.parametrize("command", ["convert", "optimize"])
@pytest.mark.parametrize(("held", "times"), [(sound, 1), (nested, NESTED_FILES)])
def test_file_properties_follow_from_every_place(command, held, times):
    tilereel(command, full_map(held), "-o", "a/b/m.tmj")
    tilereel(command, "a/b/m.tmj", "-o", "c/m.tmx")
    assert files_named("c/m.tmx") == sounds(IN_TILESET + IN_MAP, times)
    assert "@" not in Path("a/b/m.tmj").read_text() + Path("c/m.tmx").read_text()
    texts = [item.get("value") for item in ET.parse("c/m.tmx").iter("item") if not item.get("type")]
    assert set(texts) <= {"text.ogg"}


@pytest.mark.parametrize("output", ["out/m.tmx", "out/m.tmj"])
def test_tiled_finds_the_same_files(output):
    """Tiled itself drops the properties of a tile's group of shapes."""
    tilereel("convert", full_map(sound), "-o", output)
    assert files_named(through_tiled(output)) == sounds({*IN_TILESET, *IN_MAP} - {"shapes"})


@pytest.mark.parametrize("command", [["optimize"], ["convert", "--for", "phaser"]])
def test_alike_tiles_from_two_folders_keep_their_own_files(command):
    for folder in "ab":
        write_sheet(f"{folder}/s.png")
        put(f"{folder}/s.tsx", full_tileset(lambda at: "" if at == "tileset" else sound(at), ""))
    listed = '<tileset firstgid="1" source="a/s.tsx"/><tileset firstgid="17" source="b/s.tsx"/>'
    tilereel(*command, tmx(listed, cells="2,18"), "-o", "out/m.tmj")
    tilereel("convert", "out/m.tmj", "-o", "out/m.tmx")
    assert len(read("out/m.tmj")["tilesets"]) == 1
    places = IN_TILESET[1:]
    assert files_named("out/m.tmx") == sounds(places, 1, "a/") + sounds(places, 1, "b/")


def test_tilesets_that_become_one_for_phaser_keep_their_own_files():
    for folder in "ab":
        put(f"{folder}/s.tsx", tileset(sound("set") + '<image source="../s.png"/>', ""))
    listed = '<tileset firstgid="1" source="a/s.tsx"/><tileset firstgid="17" source="b/s.tsx"/>'
    tilereel("convert", "--for", "phaser", tmx(listed, cells="2,19"), "-o", "out/m.tmj")
    [merged] = read("out/m.tmj")["tilesets"]
    assert [each["value"] for each in merged["properties"]] == ["../a/set.ogg", "../b/set.ogg"]


def test_a_clip_map_gets_paths_that_reach_the_same_files():
    tilereel("convert", full_map(sound), "--to", "clips", "-o", "out/m.json")
    saved = read("out/m.json")
    assert saved["data"]["layers"][0]["properties"] == {"sound": "../layer.ogg"}
    assert saved["resources"]["tilesets"][0]["tile_properties"]["1"] == {"sound": "../tile.ogg"}


def test_terrains_templates_of_shapes_and_export_targets_follow():
    export = '<editorsettings><export target="{}.json" format="json"/></editorsettings>'
    inner = f"""{export.format("set")}{SHEET}
        <terraintypes><terrain name="t" tile="1">{sound("terrain")}</terrain></terraintypes>
        <tile id="1"><objectgroup><object id="1" template="t.tx"/></objectgroup></tile>"""
    tilereel("convert", tmx(tileset(inner), export.format("level")), "-o", "a/m.tmj")
    tilereel("convert", "a/m.tmj", "-o", "b/c/m.tmx")
    saved = ET.parse("b/c/m.tmx")
    assert [each.get("target") for each in saved.iter("export")] == [
        "../../level.json",
        "../../set.json",
    ]
    assert saved.find(".//object").get("template") == "../../t.tx"
    assert files_named("b/c/m.tmx") == ["terrain.ogg"]


def test_only_relative_paths_move():
    fixed = ["", "/srv/a.ogg", "C:\\a.ogg", "file:///a.ogg", "ext:a.ogg", ":/a.ogg"]
    moving = {"a/b:c.ogg": "../a/b:c.ogg", "a\\b.ogg": "../a/b.ogg", "out/a:b.ogg": "./a:b.ogg"}
    properties = [{"name": "p", "type": "file", "value": path} for path in [*fixed, *moving]]
    tilereel("convert", tmj(properties=properties), "-o", "out/m.tmj")
    assert [each["value"] for each in read("out/m.tmj")["properties"]] == [*fixed, *moving.values()]


@pytest.mark.parametrize(("output", "up"), [("game/maps/c.tmj", ".."), ("game/a/b/c.tmj", "../..")])
def test_paths_keep_going_through_links(output, up):
    write_sheet("store/deep/art/s.png")
    put("store/deep/art/s.tsx", tileset(attributes=""))
    put("store/deep/art/t.tx", "<template><object/></template>")
    put("store/deep/art/a.ogg", "")
    listed = '<tileset firstgid="1" source="../art/s.tsx"/>'
    listed += tileset('<image source="../art/s.png"/>', 'firstgid="17"')
    more = sound("../art/a") + '<objectgroup><object id="1" template="../art/t.tx"/></objectgroup>'
    tmx(listed, more, name="game/maps/m.tmx")
    Path("game/art").symlink_to("../store/deep/art")
    tilereel("convert", "game/maps/m.tmx", "-o", output)
    saved = read(output)
    assert [
        saved["tilesets"][0]["source"],
        saved["tilesets"][1]["image"],
        saved["properties"][0]["value"],
        saved["layers"][1]["objects"][0]["template"],
    ] == [f"{up}/art/{name}" for name in ("s.tsx", "s.png", "a.ogg", "t.tx")]


def test_a_list_in_a_class_stays_a_list():
    items = [{"type": "int", "value": 1}, {"type": "file", "value": "a.ogg"}]
    items.append({"type": "class", "propertytype": "D", "value": {"none": []}})
    room = {"name": "room", "type": "class", "propertytype": "C", "value": {"l": items}}
    tilereel("convert", tmj(properties=[room]), "-o", "out/m.tmx")
    member = ET.parse("out/m.tmx").find(".//property[@name='l']")
    assert [each.get("type") for each in (member, *member)] == ["list", "int", "file", "class"]
    assert member[1].get("value") == "../a.ogg"
    tilereel("convert", "out/m.tmx", "-o", "back.tmj")
    back = read("back.tmj")["properties"][0]["value"]["l"]
    assert [each["value"] for each in back] == [1, "a.ogg", {"none": []}]


def test_a_class_member_that_may_be_a_path_is_reported():
    def door(value):
        return tmj(properties=[{"name": "door", "type": "class", "value": {"sound": value}}])

    for text in ("Open it.", "1.5", "creak"):
        assert not diagnostics(door(text))
    [found] = diagnostics(door("creak.ogg"))
    assert (found["code"], found["pointer"]) == ("not-saved", "/properties/0")
    assert "'sound'" in tilereel("convert", "m.tmj", "-o", "out/m.tmj").stderr
    assert "warning" not in tilereel("convert", "m.tmj", "-o", "beside.tmj").stderr


def test_json_from_before_tiled_1_2_keeps_its_types():
    def old(name):
        values = {"real": 2, "colour": "#ff112233", "sound": f"{name}.ogg"}
        return values, {"real": "float", "colour": "color", "sound": "file"}

    def held(name):
        return dict(zip(("properties", "propertytypes"), old(name), strict=True))

    shapes = {"type": "objectgroup", **held("shapes"), "objects": [{"id": 1, **held("shape")}]}
    in_tileset = {
        **held("tileset"),
        "terrains": [{"name": "t", "tile": 1, **held("terrain")}],
        "tiles": {"1": {"objectgroup": shapes}},
        "tileproperties": {"1": old("tile")[0]},
        "tilepropertytypes": {"1": old("tile")[1]},
    }
    tilereel("convert", tmj(in_tileset, version=1, **held("map")), "-o", "out/m.tmj")
    assert read("out/m.tmj")["version"] == "1.10"
    assert "propertytypes" not in Path("out/m.tmj").read_text()
    tilereel("convert", "m.tmj", "-o", "out/m.tmx")
    places = ["map", "tileset", "terrain", "tile", "shape"]
    assert files_named("out/m.tmx") == sounds([*places, "shapes"])
    for saved in ("out/m.tmx", "out/m.tmj"):
        again = through_tiled(saved)
        assert files_named(again) == sounds(places)
        types = sorted(each.get("type") for each in ET.parse(again).iter("property"))
        assert types == sorted(["float", "color", "file"] * len(places))


def objects_of(file):
    return [
        (
            {key: each.get(key) for key in ("name", "type", "width", "height")},
            [child.tag for child in each if child.tag != "properties"],
        )
        for each in ET.parse(file).iter("object")
    ]


def test_template_instances_are_what_tiled_makes_of_them():
    shapes = ["<ellipse/>", '<polygon points="0,0 1,1 2,0"/>', '<polyline points="0,0 1,1"/>']
    shapes.append("<text>a</text>")
    objects = ""
    for index, shape in enumerate(shapes):
        given = f'<object name="n" type="T" width="4" height="4">{shape}</object>'
        template = put(f"t/{index}.tx", f"<template>{given}</template>")
        for own in dict.fromkeys(["", *shapes[:3], shape]):
            objects += f'<object template="{template}">{own}</object>'
    for own in ('name="" type=""', 'name="m" type="U"', 'width="9"', 'width="9" height="7"'):
        objects += f'<object template="t/0.tx" {own}/>'
    tmx(more=f"<objectgroup>{objects}</objectgroup>")
    expected = objects_of(through_tiled("m.tmx", "--detach-templates"))
    tilereel("optimize", "m.tmx", "-o", "out/detached.tmx")
    assert objects_of("out/detached.tmx") == expected
    tilereel("convert", "m.tmx", "-o", "out/linked.tmx")
    assert objects_of(through_tiled("out/linked.tmx", "--detach-templates")) == expected


def test_an_instance_whose_gid_is_0_keeps_the_tile_of_its_template(tmp_path):
    put("s.tsx", tileset(attributes=""))
    shared = '<tileset firstgid="1" source="s.tsx"/>'
    put("t.tx", f'<template>{shared}<object gid="3" width="4" height="4"/></template>')
    tmx(shared, '<objectgroup><object template="t.tx" gid="0" y="4"/></objectgroup>', cells="0,0")
    detached = through_tiled("m.tmx", "--detach-templates")
    assert ET.parse(detached).find(".//object").get("gid") == "3"
    assert_alike(render("m.tmx", tmp_path), tiled_render(detached, tmp_path, 0))


def test_a_template_in_another_folder_and_its_overrides():
    put("t/t.tx", f'<template><object name="n" class="T">{sound("a")}</object></template>')
    override = f'<object id="2" template="t/t.tx" name="n" type="U">{sound("a")}</object>'
    tmx(more=f'<objectgroup><object id="1" template="t/t.tx"/>{override}</objectgroup>')
    tilereel("optimize", "m.tmx", "-o", "out/m.tmx")
    assert files_named("out/m.tmx") == ["a.ogg", "t/a.ogg"]
    classes = [
        (each.get("class"), each.get("type")) for each in ET.parse("out/m.tmx").iter("object")
    ]
    assert classes == [("T", None), (None, "U")]
    tilereel("convert", "m.tmx", "-o", "out/linked.tmx")
    assert files_named("out/linked.tmx") == ["a.ogg"]
    assert [each.get("name") for each in ET.parse("out/linked.tmx").iter("object")] == [None, "n"]


def wang_sets(file):
    return [
        (each.get("type"), [child.get("name") or child.get("wangid") for child in each])
        for each in ET.parse(file).iter("wangset")
    ]


@pytest.mark.parametrize("output", ["c.tmx", "c.tmj"])
def test_old_wang_sets_become_what_tiled_makes_of_them(output):
    def colors(kind):
        return "".join(f'<wang{kind}color name="{kind}{n}" color="#ff0000"/>' for n in (1, 2))

    corners, edges = colors("corner"), colors("edge")
    sets = [(corners, "10201020"), (edges, "1020102")]
    sets += [(corners + edges, "11221022"), (edges + corners, "11221022")]
    inner = "".join(
        f'<wangset name="w">{listed}<wangtile tileid="0" wangid="0x{number}"/></wangset>'
        for listed, number in sets
    )
    tilereel("convert", tmx(tileset(f"{SHEET}<wangsets>{inner}</wangsets>")), "-o", output)
    expected = wang_sets(through_tiled("m.tmx"))
    assert [kind for kind, _ in expected] == ["corner", "edge", "mixed", "mixed"]
    assert wang_sets(through_tiled(output)) == expected


def test_old_wang_sets_in_json():
    old = {"name": "w", "wangtiles": [{"tileid": 0, "wangid": [1, 2, 2, 1, 0, 0, 1, 1]}]}
    for kind in ("corner", "edge"):
        old[f"{kind}colors"] = [{"name": f"{kind}{n}", "color": "#ff0000"} for n in (1, 2)]
    tilereel("convert", tmj({"wangsets": [old]}), "-o", "c.tmx")
    assert wang_sets("c.tmx") == wang_sets(through_tiled("m.tmj"))
    old["wangtiles"].append({"tileid": 0, "wangid": [2] * 8, "hflip": True})
    assert "flipped" in tilereel("convert", tmj({"wangsets": [old]}), "-o", "d.tmx").stderr
    assert wang_sets("d.tmx") == wang_sets("c.tmx")


def digits_of(file, kind="png"):
    encoded = io.BytesIO()
    Image.open(file).save(encoded, kind)
    return base64.encodebytes(encoded.getvalue()).decode()


def embedded(digits, kind="png"):
    return f'<image format="{kind}"><data encoding="base64">{digits}</data></image>'


def with_pictures(image):
    """As a sheet, a tile of a collection and an image layer, each of which shows."""
    collection = f'<tile id="0" x="8" y="8" width="4" height="4">{image("s.png")}</tile>'
    listed = tileset(image("s.png")) + tileset(collection, 'firstgid="17"')
    layer = f'<imagelayer name="i" offsety="4">{image("other.png")}</imagelayer>'
    return tmx(listed, layer, cells="2,17")


@pytest.mark.parametrize("kind", ["png", "bmp"])
def test_embedded_images_are_drawn_and_kept(kind, tmp_path):
    write_sheet("other.png")
    expected = render(with_pictures(lambda file: f'<image source="{file}"/>'), tmp_path)
    with_pictures(lambda file: embedded(digits_of(file, kind), kind))
    assert_alike(render("m.tmx", tmp_path), expected)
    assert not diagnostics("m.tmx")

    tilereel("convert", "m.tmx", "-o", "xml/m.tmx")
    assert os.listdir("xml") == ["m.tmx"]

    def stored(file):
        return [(i.get("format"), "".join(i[0].text.split())) for i in ET.parse(file).iter("image")]

    assert stored("xml/m.tmx") == stored("m.tmx")
    for command, output in [("convert", "json/m.tmj"), ("optimize", "packed/m.tmj")] * 2:
        tilereel(command, "m.tmx", "-o", output)
        assert "base64" not in Path(output).read_text()
        assert_alike(render(output, tmp_path), expected)
    assert names(Path("json")) == ["m-2.png", "m-3.png", "m.png", "m.tmj"]


@pytest.mark.parametrize("output", ["out/m.tmx", "out/m.tmj"])
def test_tiled_draws_an_embedded_tile_that_was_saved(output, tmp_path):
    tmx(tileset(f'<tile id="0">{embedded(digits_of("s.png"))}</tile>'), cells="1,0")
    tilereel("convert", "m.tmx", "-o", output)
    assert_alike(tiled_render(output, tmp_path, 0), render("m.tmx", tmp_path))


def test_an_embedded_image_stays_in_its_tileset_file():
    put("s.tsx", tileset(embedded(digits_of("s.png")), ""))
    tilereel("convert", tmx('<tileset firstgid="1" source="s.tsx"/>'), "-o", "out/m.tmj")
    assert os.listdir("out") == ["m.tmj"]


def test_a_data_url_in_json_is_an_embedded_image(tmp_path):
    expected = render(tmj(), tmp_path)
    url = "data:image/png;base64," + digits_of("s.png")
    assert_alike(render(tmj({"image": url}), tmp_path), expected)


@pytest.mark.parametrize(("digits", "cause"), [("no!", "not base64"), ("AAAA", "not a PNG")])
def test_a_damaged_embedded_image(digits, cause):
    [found] = diagnostics(tmx(tileset(embedded(digits))), status=1)
    assert (found["code"], found["line"]) == ("bad-image", 1)
    assert cause in found["message"]
    tilereel("convert", tmx(tileset(embedded(digits)), cells="0,0"), "-o", "c.tmx")
    assert ET.parse("c.tmx").find(".//image/data").text == digits


MISSING = {"gone.tsx": "../gone.tsx", "ext:a.tsx": "ext:a.tsx", ":/a.tsx": ":/a.tsx"}


@pytest.mark.parametrize("written", MISSING)
def test_a_missing_tileset_is_fatal_only_if_it_is_used(written, tmp_path):
    expected = render(tmx(), tmp_path)
    listed = f'<tileset firstgid="1" source="{written}"/>' + tileset(attributes='firstgid="9"')
    [found] = diagnostics(tmx(listed, cells="9,10"))
    assert (found["severity"], found["code"]) == ("warning", "missing-file")
    assert_alike(render("m.tmx", tmp_path), expected)
    tilereel("convert", "m.tmx", "-o", "out/m.tmj")
    saved = read("out/m.tmj")
    assert saved["tilesets"][0] == {"firstgid": 1, "source": MISSING[written]}
    assert saved["layers"][0]["data"] == [9, 10]
    for command in (["optimize"], ["convert", "--to", "clips"], ["convert", "--for", "phaser"]):
        tilereel(*command, "m.tmx", "-o", "out/other.json")
        assert_alike(render("out/other.json", tmp_path), expected)
    on_object = '<objectgroup visible="0"><object gid="3"/></objectgroup>'
    for more, cells in (("", "9,8"), (on_object, "9,10")):
        [found] = diagnostics(tmx(listed, more, cells), status=1)
        assert (found["code"], written in found["message"]) == ("missing-file", True)


def test_text_that_comments_and_cdata_cut_up():
    first = '<properties><property name="a">x<!-- c -->y<![CDATA[<z>]]></property></properties>'
    more = first + '<properties><property name="b" value="2"/></properties>'
    tilereel("convert", tmx(more=more, cells="1,<!-- row -->2"), "-o", "c.tmj")
    saved = read("c.tmj")
    assert [each["value"] for each in saved["properties"]] == ["xy<z>", "2"]
    assert saved["layers"][0]["data"] == [1, 2]


def test_a_collection_needs_no_tile_size_and_a_region_no_second_side(tmp_path):
    listed = f'<tileset firstgid="1" name="c"><tile id="0" x="4" width="4">{SHEET}</tile></tileset>'
    drawn = render(tmx(listed, cells="1,0"), tmp_path)
    assert_alike(drawn.crop((0, 0, 4, 4)), Image.open("s.png").crop((4, 12, 8, 16)))


def test_chunks_have_the_size_that_the_map_asks_for():
    chunks = [{"x": x, "y": y, "width": 1, "height": 1, "data": [1]} for x, y in [(-1, 5), (40, 0)]]
    layer = {"type": "tilelayer", "name": "far", "chunks": chunks}
    settings = {"chunksize": {"width": 32, "height": 4}}
    write(tmj(), read(tmj(infinite=True, editorsettings=settings)) | {"layers": [layer]})
    tilereel("convert", "m.tmj", "-o", "c.tmx")

    def saved(file):
        return [(each.attrib, each.text.split()) for each in ET.parse(file).iter("chunk")]

    assert [attributes["width"] for attributes, _ in saved("c.tmx")] == ["32", "32"]
    assert saved("c.tmx") == saved(through_tiled("m.tmj"))


SIDE_FILES = {
    "a.world": ("Tiled world", '{"maps": [{"fileName": "m.tmx"}], "type": "world"}'),
    "b.world": ("Tiled world", '{"patterns": []}'),
    "a.tiled-project": ("Tiled project", '{"commands": [], "folders": ["."]}'),
    "a.tiled-session": ("Tiled session", '{"activeFile": "m.tmx", "openFiles": []}'),
}
COMMANDS = ["check {}", "info {}", "play {}", "diff {} m.tmx", "diff m.tmx {}"]
COMMANDS += ["render {} -o o.png", "convert {} -o o.tmx", "optimize {} -o o.tmx"]
COMMANDS += ["composite {} -o o", "merge {} -o o"]
COMMANDS += ["generate {} --seed 1 -o o.json", "build {} --seed 1 -o o.json"]


@pytest.mark.parametrize("name", SIDE_FILES)
def test_tileds_other_files_are_named_for_what_they_are(name):
    words, text = SIDE_FILES[name]
    put(name, text)
    tmx()
    takers = {".world": ("check", "play", "render", "convert"), ".tiled-project": ("check",)}
    for command in COMMANDS:
        if command.startswith(takers.get(Path(name).suffix, ())):
            continue
        assert words in tilereel(*command.format(name).split(), status=1).stderr, command
    assert words in tilereel("info", "m.tmx", "--clips", name).stderr
    assert (
        words in tilereel("info", tmx(f'<tileset firstgid="1" source="{name}"/>'), status=1).stderr
    )


def test_warps_and_spawn_points_are_no_fault():
    shapes = ["", "<point/>", "<ellipse/>", '<polygon points="0,0 1,1 0,1"/>']
    objects = "".join(f'<object type="warp">{shape}</object>' for shape in shapes)
    tilereel("check", tmx(more=f"<objectgroup>{objects}</objectgroup>"), "--strict")


def test_check_alone_reports_visible_text_once():
    shown = "<object><text>a</text></object><object><ellipse/></object><object/>" * 2
    unseen = '<object visible="0"/><object gid="1"/>'
    hidden = f'<group visible="0"><objectgroup>{shown}</objectgroup></group>'
    assert not diagnostics(tmx(more=f"{hidden}<objectgroup>{unseen}</objectgroup>"))
    tmx(more=f'{hidden}<objectgroup name="signs">{shown}{unseen}</objectgroup>')
    [texts] = diagnostics("m.tmx")
    assert texts["code"] == "not-drawn"
    assert "2 text objects" in texts["message"]
    assert "'signs'" in texts["message"]
    assert "warning" not in tilereel("render", "m.tmx", "-o", "o.png").stderr


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_check_reports_an_animated_sheet(name):
    first, second = (Image.new("RGB", (8, 4), colour) for colour in ("red", "blue"))
    put("s.tsx", tileset(f'<image source="{name}"/>', ""))
    checked = [tmx('<tileset firstgid="1" source="s.tsx"/>'), "s.tsx", name]
    first.save(name)
    assert not diagnostics(*checked)
    first.save(name, save_all=True, append_images=[second], duration=100)
    for file in checked:
        assert [(each["file"], each["code"]) for each in diagnostics(file)] == [(file, "not-drawn")]
    for inputs in (checked, ["."]):
        [found] = diagnostics(*inputs)
        assert found["file"] == "m.tmx"
        assert "also affects" in found["message"]
        assert "'s.tsx'" in found["message"]
    # In a folder, the image by itself is no fault.
    Path("m.tmx").unlink()
    Path("s.tsx").unlink()
    assert not diagnostics(".")


def test_check_reports_what_saving_leaves_out_of_xml():
    put("s.tsx", tileset('\n<!-- a --><!-- b -->\n <image id="7" source="s.png"/>', ""))
    found = diagnostics(tmx('<tileset firstgid="1" source="s.tsx"/>'))
    places = [(each["code"], each["file"], each["line"], each["column"]) for each in found]
    assert places == [("not-saved", "s.tsx", 3, 2), ("not-saved", "s.tsx", 2, 1)]
    assert "'id'" in found[0]["message"]
    assert "comments" in found[1]["message"]


def test_a_bool_in_capitals_is_read_as_tiled_reads_it():
    words = {"False": False, "FALSE": False, "True": True, "0": False}
    listed = "".join(f'<property name="{word}" type="bool" value="{word}"/>' for word in words)
    head = 'orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4"'
    put("m.tmx", f"<map {head}><properties>{listed}</properties></map>")
    tilereel("convert", "m.tmx", "-o", "m.tmj")
    assert {each["name"]: each["value"] for each in read(Path("m.tmj"))["properties"]} == words
