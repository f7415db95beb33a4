"""tilereel.pytmx, beside pytmx itself."""

import ast
import copy
import graphlib
import importlib
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pygame
import pytest
import pytmx as peer
import tilereel
from helpers import HARBOUR, SEEDS, cases, name_of, read
from PIL import Image
from pygame_maps import colors, display, write_rich_map  # noqa: F401
from tilereel import pytmx

pytestmark = pytest.mark.usefixtures("display")

# pytmx raises on each of these.
UNREAD_BY_THE_PEER = {
    "json-map-and-tileset",
    "layer-encodings",
    "negative-chunks",
    "paths-backslash",
}
# pytmx takes a turn of 120 degrees for part of the tile's number, and so has no image for it.
TURNED = {"hexagonal-x-turns", "hexagonal-y-turns", "tiled-hexagonal-rotations"}
# pytmx ignores their parts of images and their templates.
MISREAD_BY_THE_PEER = {"tiled-forest", "tiled-sticker-knight"}
# What is not compared: a link, a loader, or a difference that the manual lists.
UNLIKE = {"parent", "custom_types", "tilecount", "columns", "template", "draworder"}


def plain(value):
    """With each element as a dict, so that the two packages' values can be compared."""
    if isinstance(value, peer.TiledElement | pytmx.TiledElement):
        own = {key: plain(each) for key, each in vars(value).items() if key not in UNLIKE}
        items = [plain(each) for each in value] if isinstance(value, list) else None
        return {"kind": type(value).__name__, "items": items, **own}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return vars(value) if type(value).__name__ == "TiledClassType" else value


def assert_has(ours, theirs, where="map"):
    """An element of ours may have more attributes."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        assert theirs.keys() <= ours.keys() if "kind" in theirs else theirs.keys() == ours.keys()
        for key, value in theirs.items():
            assert_has(ours[key], value, f"{where}.{key}")
    elif isinstance(theirs, list) and isinstance(ours, list) and ours != theirs:
        assert len(ours) == len(theirs), where
        for number, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_has(*pair, f"{where}[{number}]")
    else:
        assert ours == theirs, where


def summary(tmx):
    tables = {"gidmap", "imagemap", "tiledgidmap", "maxgid", "images", "image_loader"}
    tables |= {"layernames", "objects_by_id", "objects_by_name"}
    found = {key: value for key, value in plain(tmx).items() if key not in tables}
    for layer in found["layers"]:
        if layer["kind"] == "TiledImageLayer":
            del layer["gid"]
    return found


def assert_same_image(ours, theirs):
    assert (ours is None) == (theirs is None)
    if ours:
        assert ours.get_colorkey() == theirs.get_colorkey()
        assert ours.get_masks() == theirs.get_masks()
        assert (colors(ours) == colors(theirs)).all()


def assert_like_the_peer(file):
    ours, theirs = pytmx.load_pygame(file), peer.load_pygame(file)
    assert_has(summary(ours), summary(theirs))
    image_layers = [each for each in theirs.layers if isinstance(each, peer.TiledImageLayer)]
    for layer in image_layers:
        assert_same_image(ours.layers[theirs.layers.index(layer)].image, layer.image)
    for gid in theirs.tiledgidmap.keys() - {layer.gid for layer in image_layers}:
        assert ours.tiledgidmap[gid] == theirs.tiledgidmap[gid]
        assert_same_image(ours.images[gid], theirs.images[gid])


def assert_tile_objects_are_whole(file):
    """Each has its template's size, and the part of an image that its tileset states."""
    tmx, root = pytmx.load_pygame(file), ElementTree.parse(file)
    tiles = ElementTree.parse(file.parent / root.find("tileset").get("source"))
    checked = 0
    for element in root.iter("object"):
        stated = element.attrib
        if "template" in stated:
            template = ElementTree.parse(file.parent / stated["template"])
            stated = template.find("object").attrib | stated
        if "gid" in stated:
            made = tmx.get_object_by_id(int(stated["id"]))
            tile = tiles.find(f"tile[@id='{(int(stated['gid']) & 0xFFFFFFF) - 1}']")
            part = tile.find("image").attrib | tile.attrib
            assert (made.width, made.height) == (float(stated["width"]), float(stated["height"]))
            assert made.image.get_size() == (int(part["width"]), int(part["height"]))
            checked += 1
    assert checked


@pytest.fixture
def rich(tmp_path):
    return write_rich_map(tmp_path)


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


@pytest.mark.parametrize("folder", cases("tiled"), ids=name_of)
def test_every_value_and_image_is_the_peers(folder):
    file = folder / read(folder / "case.json")["map"]
    if folder.name in MISREAD_BY_THE_PEER:
        assert_tile_objects_are_whole(file)
        return
    if folder.name not in UNREAD_BY_THE_PEER | TURNED:
        assert_like_the_peer(file)
        return
    tmx = pytmx.load_pygame(file)
    tiles = [image for n in tmx.visible_tile_layers for _, _, image in tmx.layers[n].tiles()]
    assert tiles
    assert all(isinstance(image, pygame.Surface) for image in tiles)


def test_a_map_with_everything_is_the_peers(rich):
    assert_like_the_peer(rich)


CALLS = """
[repr(each) for each in tmx]
repr([(each.visible, each.rotation, each.x, each.width) for each in tmx.objects])
repr([(each.visible, each.opacity) for each in tmx.layers[2:]])
[layer.name for layer in tmx.visible_layers], [group.name for group in tmx.objectgroups]
list(tmx.visible_tile_layers), list(tmx.visible_object_groups)
list(tmx.layers[2]), list(tmx.layers[2].iter_data()), list(tmx.layers[3].tiles())
tmx.images[:18]
[isinstance(each, module.TiledTileLayer) for each in tmx.layers]
[isinstance(each, module.TiledObjectGroup) for each in tmx.layers]
[isinstance(each, module.pytmx.TiledImageLayer) for each in tmx.layers]
tmx.title, tmx.gravity, tmx.layers[0].depth, tmx.get_object_by_id(6).hp
tmx.nothing
tmx.get_object_by_id(1).points
tmx.get_object_by_name("wall").id, tmx.get_object_by_id(6).image, tmx.get_object_by_id(1).image
tmx.get_object_by_name("nobody")
tmx.get_object_by_id(99)
tmx.get_layer_by_name("things")[1:3]
tmx.get_layer_by_name("nothing")
[each.as_points for each in tmx.layers[6][:7]]
[[round(v, 9) for p in each.apply_transformations() for v in p] for each in tmx.layers[6][:7]]
tmx.get_tile_image(0, 0, 2), tmx.get_tile_image(1, 0, 2)
tmx.get_tile_image(-1, 0, 2)
tmx.get_tile_image(9, 0, 2)
tmx.get_tile_image(0, 0, 60)
tmx.get_tile_image(0, 0, 6)
tmx.get_tile_image(0.5, 0, 2)
tmx.get_tile_gid(1.5, 1.2, 2), tmx.get_tile_properties(1.5, 1.2, 2)
tmx.get_tile_properties(0, 0, 2)
tmx.get_tile_gid(9, 0, 2)
tmx.get_tile_properties(-0.5, 0, 2)
tmx.get_tile_properties(9, 0, 2)
tmx.get_tile_properties(0, 0, 6)
tmx.get_tile_image_by_gid(0), tmx.get_tile_image_by_gid(3), tmx.get_tile_properties_by_gid(99)
tmx.get_tile_image_by_gid(99)
tmx.get_tile_image_by_gid(None)
list(tmx.get_tile_locations_by_gid(5)), list(tmx.get_tile_locations_by_gid(11))
list(tmx.get_tile_properties_by_layer(3)), list(tmx.get_tile_colliders())
tmx.set_tile_properties(1, {"a": 1}), tmx.get_tile_properties(0, 0, 2)
tmx.get_tileset_from_gid(4).name, tmx.get_tileset_from_gid(8).name
tmx.get_tileset_from_gid(0)
tmx.map_gid(3), tmx.map_gid(2), tmx.register_gid(0), tmx.register_gid(3)
[tmx.register_gid_check_flags(2 + (5 << 29)), tmx.reload_images(), tmx.images[19]]
module.pytmx.decode_gid(7 + (3 << 30))
[module.convert_to_bool(text) for text in ("true", "No", "1", "", " y")]
module.convert_to_bool("maybe")
module.util_pygame.build_rects(tmx, "ground", "sheet", None)
module.util_pygame.build_rects(tmx, "ground", "sheet", 3)
module.util_pygame.build_rects(tmx, "ground", "sheet", 2)
[(each.x, each.y) for each in module.TiledMap(tmx.filename, invert_y=False).objects]
module.TiledMap("nowhere.tmx")
"""


@pytest.mark.parametrize("call", CALLS.strip().splitlines())
def test_calls_give_and_raise_what_the_peers_do(call, rich):
    ours = {"module": pytmx, "tmx": pytmx.TiledMap(rich)}
    try:
        expected = eval(call, {"module": peer, "tmx": peer.TiledMap(rich)})
    except Exception as error:
        with pytest.raises(type(error)):
            eval(call, ours)
    else:
        assert_has(plain(eval(call, ours)), plain(expected))


def test_a_games_loader_is_called_as_the_peer_calls_it(rich):
    def loader(filename, colorkey, **more):
        return lambda *cut: (filename, colorkey, [*map(repr, more.items())], cut)

    for image in rich.parent.rglob("*.png"):
        image.unlink()
    ours, theirs = (module.TiledMap(rich, image_loader=loader) for module in (pytmx, peer))
    assert ours.images == theirs.images
    with pytest.raises(FileNotFoundError):
        pytmx.load_pygame(rich)


def test_a_games_loader_finds_the_map_read(rich):
    def loader(filename, colorkey, tileset=None):
        described = tileset and len(tileset.parent.tile_properties)
        return lambda *cut: described

    ours, theirs = (module.TiledMap(rich, image_loader=loader) for module in (pytmx, peer))
    assert ours.images == theirs.images


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "LA", "keyed RGB", "keyed P"])
def test_each_tile_gets_the_peers_format_whatever_its_sheet_is(tmp_path, mode):
    """One pixel, in any corner, decides whether a tile keeps its alpha."""
    sheet = Image.new("RGBA", (24, 4), (200, 90, 30, 255))
    for place, alpha in {(4, 0): 254, (11, 0): 0, (12, 3): 0, (19, 3): 254}.items():
        sheet.putpixel(place, (1, 2, 3, alpha))
    if mode == "keyed RGB":
        sheet.convert("RGB").save(tmp_path / "sheet.png", transparency=(1, 2, 3))
    elif mode == "keyed P":
        few = sheet.convert("RGB").quantize()
        few.save(tmp_path / "sheet.png", transparency=few.getpixel((4, 0)))
    else:
        sheet.convert(mode).save(tmp_path / "sheet.png")
    gids = ",".join(str(tile | flip) for flip in (1 << 31, 0) for tile in range(1, 7))
    (tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="6" height="2" tilewidth="4" tileheight="4">'
        '<tileset firstgid="1" name="a" tilewidth="4" tileheight="4" tilecount="6" columns="6">'
        '<image source="sheet.png" width="24" height="4"/></tileset>'
        f'<layer name="a" width="6" height="2"><data encoding="csv">{gids}</data></layer></map>'
    )
    ours, theirs = (each.load_pygame(tmp_path / "map.tmx") for each in (pytmx, peer))
    for gid in range(1, 13):
        assert_same_image(ours.images[gid], theirs.images[gid])
    if mode == "RGBA":
        has_alpha = [bool(ours.get_tile_image(x, 1, 0).get_masks()[3]) for x in range(6)]
        assert has_alpha == [False, True, True, True, True, False]


def test_a_large_sheet_is_the_peers_and_its_faults_stop_the_load(rich):
    sheet = rich.with_name("sheet.png")
    large = pygame.Surface((32, 8192), pygame.SRCALPHA)
    large.blit(pygame.image.load(sheet), (0, 0))
    pygame.image.save(large, sheet)
    edit(
        rich,
        'source="sheet.png" width="32" height="16"',
        'source="sheet.png" width="32" height="8192"',
    )
    ours, theirs = pytmx.load_pygame(rich), peer.load_pygame(rich)
    for x, y, image in ours.get_layer_by_name("ground").tiles():
        assert_same_image(image, theirs.get_tile_image(x, y, 2))
    sheet.write_bytes(sheet.read_bytes()[:40])
    with pytest.raises(pygame.error):
        pytmx.load_pygame(rich)
    sheet.unlink()
    with pytest.raises(FileNotFoundError):
        pytmx.load_pygame(rich)


@pytest.mark.parametrize(
    ("stated", "inside"),
    [
        (
            "",
            '<property name="n" type="int" value="3"/><property name="b" type="bool" value="1"/>',
        ),
        ("", '<property name="n" type="float" value="3"/>'),
        ("", '<property name="n" value=""/>'),
        ("", '<property name="id" value="a"/><property name="frames" value="b"/>'),
        ('probability="1"', '<property name="n" value="3"/>'),
        ('class="Wall"', '<property name="n" value="3"/>'),
    ],
)
def test_a_tiles_properties_have_the_peers_types(rich, stated, inside):
    edit(
        rich,
        '<tile id="7"',
        f'<tile id="2" {stated}><properties>{inside}</properties></tile><tile id="7"',
    )
    ours, theirs = (module.TiledMap(rich) for module in (pytmx, peer))
    gid = theirs.map_gid(3)[0][0]
    assert repr(sorted(ours.tile_properties[gid].items())) == repr(
        sorted(theirs.tile_properties[gid].items())
    )


def test_classes(rich):
    members = [{"name": "speed", "type": "int", "value": 1}, {"name": "mood", "value": "calm"}]
    types = rich.with_name("types.json")
    types.write_text(json.dumps([{"type": "class", "name": "Walker", "members": members}]))
    edit(
        rich,
        '<property name="own" value="1"/>',
        """<property name="guard" type="class" propertytype="Walker"><properties>
        <property name="speed" type="int" value="5"/></properties></property>""",
    )
    expected = {"name": "Walker", "speed": 5, "mood": "calm"}
    assert vars(pytmx.TiledMap(rich, types).get_object_by_id(6).guard) == expected
    assert vars(peer.TiledMap(rich, types).get_object_by_id(6).guard) == expected
    assert pytmx.TiledMap(rich).get_object_by_id(6).guard.speed == 5


def test_a_template_is_filled_in_and_moves_no_gid(rich):
    before = pytmx.TiledMap(rich).tiledgidmap
    (rich.parent / "door.tx").write_text(
        """<template><tileset firstgid="1" source="sets/keyed.tsx"/>
        <object name="door" gid="536870914" width="8" height="8" type="way"><properties>
        <property name="locked" value="yes"/></properties></object></template>"""
    )
    edit(rich, '<object id="1"', '<object id="20" template="door.tx" x="8" y="16"/><object id="1"')
    tmx = pytmx.load_pygame(rich)
    assert tmx.get_object_by_id(20).template == "door.tx"
    door = tmx.get_object_by_name("door")
    assert (door.x, door.y, door.hp, door.image.get_size()) == (8, 8, 3, (8, 8))
    assert (door.type, door.locked) == ("way", "yes")
    assert before.items() < tmx.tiledgidmap.items()


def test_a_reserved_name_stays_among_the_properties(rich):
    edit(rich, 'name="title"', 'name="width"')
    tmx = pytmx.TiledMap(rich)
    assert (tmx.width, tmx.properties["width"]) == (3, "12")


def test_a_sub_rectangle_is_cut_out(rich):
    edit(rich, '<tile id="4">', '<tile id="4" x="1" y="2" width="3" height="4">')
    whole = pygame.image.load(rich.with_name("back.png"))
    tmx = pytmx.load_pygame(rich)
    assert (colors(tmx.get_tile_image(2, 0, 3)) == colors(whole.subsurface(1, 2, 3, 4))).all()
    facts = tmx.get_tile_properties(2, 0, 3)
    assert (facts["x"], facts["y"], facts["width"], facts["height"]) == (1, 2, "3", "4")


def test_an_embedded_tilesets_colliders_belong_only_to_their_tiles(rich):
    before = [each.name for each in pytmx.TiledMap(rich).layers]
    shapes = '<objectgroup id="2"><object id="1" name="edge" width="2" height="2"/></objectgroup>'
    edit(rich, '<tile id="7"', f'<tile id="3">{shapes}</tile><tile id="7"')
    tmx = pytmx.TiledMap(rich)
    assert [each.name for each in tmx.layers] == before
    assert "edge" not in {*tmx.objects_by_name, *(each.name for each in tmx.objects)}
    assert "edge" in [each.name for _, shapes in tmx.get_tile_colliders() for each in shapes]


def test_the_keyword_like_tiled_is_accepted(rich):
    edit(rich, '<tile id="4">', '<tile id="4" x="1" y="2" width="3" height="4">')
    for value in (True, False):
        assert pytmx.load_pygame(rich, like_tiled=value).get_tile_image(2, 0, 3).get_width() == 3


def test_an_object_layer_has_tileds_draw_order(rich):
    assert pytmx.TiledMap(rich).get_layer_by_name("things").draworder == "index"
    edit(rich, ' draworder="index"\n', "\n")
    assert pytmx.TiledMap(rich).get_layer_by_name("things").draworder == "topdown"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('name="things"', 'name="things" width="3" height="2"'),
        ('name="things" ', ""),
        (' tilecount="8" columns="4">', ">"),
        ('source="sheet.png" width="32"', 'source="sheet.png" width="24"'),
        ('<object id="1" name="wall"', '<object name="wall"'),
        ("3,0,1,", "3,0,999,"),
    ],
)
def test_old_and_stale_files_are_read_as_the_peer_reads_them(rich, old, new):
    edit(rich, old, new)
    assert_like_the_peer(rich)


def test_json_gives_what_xml_gives(rich):
    edit(rich, '<object id="7"', '<object id="7" width="8" height="8"')
    tilereel.convert(rich, rich.with_suffix(".tmj"))
    from_json, from_xml = (summary(pytmx.TiledMap(rich.with_suffix(e))) for e in (".tmj", ".tmx"))
    for key in ("layers", "tile_properties", "properties"):
        assert_has(from_json[key], from_xml[key])


def test_xml_from_memory(rich, monkeypatch):
    monkeypatch.chdir(rich.parent)
    expected = pytmx.TiledMap(rich.name).images
    assert pytmx.TiledMap.from_xml_string(rich.read_text()).images == expected
    empty = pytmx.TiledMap()
    empty.filename = rich.name
    assert empty.parse_xml(ElementTree.parse(rich).getroot()).images == expected


def test_unused_tiles_on_request(rich):
    assert not pytmx.TiledMap(rich).map_gid(2)
    for options in {"load_all_tiles": True}, {"optional_gids": {2}}:
        tmx = pytmx.TiledMap(rich, **options)
        assert tmx.images[tmx.map_gid(2)[0][0]][1] == (8, 0, 8, 8)
        assert tmx.layers[2].data == peer.TiledMap(rich).layers[2].data


def test_an_infinite_map_starts_at_its_first_chunk(rich):
    rich.write_text(
        """<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"
        infinite="1"><tileset firstgid="1" source="sets/keyed.tsx"/><layer name="a"><data
        encoding="csv"><chunk x="-2" y="3" width="1" height="1">1</chunk></data></layer>
        <objectgroup><object name="here" x="-16" y="24"/></objectgroup></map>"""
    )
    tmx = pytmx.TiledMap(rich)
    here = tmx.get_object_by_name("here")
    assert list(tmx.get_tile_locations_by_gid(1)) == [(14, 3, 0)] == [(here.x / 8, here.y / 8, 0)]
    edit(rich, "orthogonal", "staggered")
    with pytest.raises(NotImplementedError, match="leaves out"):
        pytmx.TiledMap(rich)
    edit(rich, 'x="-2" y="3"', 'x="90000" y="90000"')
    with pytest.raises(ValueError, match="limit"):
        pytmx.TiledMap(rich)


@pytest.mark.parametrize("file", [HARBOUR, SEEDS / "map-clips.json"], ids=name_of)
def test_a_clip_map(file):
    tmx, data = pytmx.load_pygame(file), tilereel.load_map(file)
    for layer in data.get_layers(layer_type="tile"):
        index = tmx.layers.index(tmx.get_layer_by_name(layer.name))
        for (x, y), tile in layer.tiles.items():
            own = data.get_tile_properties(tile.ttype, tile.variant, tile)
            assert own.items() <= (tmx.get_tile_properties(x, y, index) or {}).items()
            assert tmx.get_tile_image(x, y, index).get_size() == data.tile_size
    for layer in data.get_layers(layer_type="object"):
        shown = [(o.image.get_size(), o.x, o.y) for o in tmx.get_layer_by_name(layer.name) if o.gid]
        assert shown == [(s.get_size(), x, y) for s, x, y, _ in data.get_object_surfaces(layer)]


def test_simplify_covers_each_cell_once():
    cells = [(x, y) for x in range(9) for y in range(9) if (x * x + 3 * y) % 7 > 1]
    rects = pytmx.util_pygame.simplify(cells, 1, 1)
    covered = [(x, y) for r in rects for x in range(r.x, r.right) for y in range(r.y, r.bottom)]
    assert sorted(covered) == cells
    assert len(rects) <= len(peer.util_pygame.simplify(cells, 1, 1))


def test_parts_can_be_copied(rich):
    wall = pytmx.TiledMap(rich).get_object_by_id(1)
    assert copy.copy(wall).strength == wall.strength == 4


def test_what_is_left_out_says_so(rich):
    tmx, node = pytmx.TiledMap(rich), ElementTree.Element("layer")
    for call in (
        lambda: pytmx.TiledTileLayer(tmx, node),
        lambda: pytmx.TiledObjectGroup(tmx, node, None),
        lambda: pytmx.TiledObject.from_xml_string("<object/>"),
        lambda: tmx.layers[2].parse_xml(node),
        lambda: pytmx.pytmx.TiledProperty(tmx, node),
        lambda: pytmx.parse_properties(node),
        lambda: pytmx.pytmx.unpack_gids("1,2", "csv"),
    ):
        with pytest.raises(NotImplementedError, match="leaves out"):
            call()
    for name in ("util_pyglet", "util_pysdl2", "util_pygame_sdl2"):
        with pytest.raises(ImportError, match="leaves out"):
            importlib.import_module(f"tilereel.pytmx.{name}")


def test_a_bad_map_names_its_place(rich):
    edit(rich, "3,0,1,", "3,0,")
    with pytest.raises(tilereel.MapParseError, match=r"rich\.tmx:\d+.*ground"):
        pytmx.TiledMap(rich)


def test_data_needs_no_pygame(rich):
    code = f"""import sys; sys.modules["pygame"] = None; sys.path = {sys.path!r}
from tilereel import pytmx
assert pytmx.TiledMap(sys.argv[1]).width == 3"""
    subprocess.run([sys.executable, "-c", code, rich], check=True)


def test_no_module_imports_one_that_imports_it():
    def siblings(file):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.level == 1:
                yield from [node.module] if node.module else (each.name for each in node.names)

    files = Path(pytmx.__file__).parent.glob("*.py")
    order = list(graphlib.TopologicalSorter({f.stem: siblings(f) for f in files}).static_order())
    assert order.index("_elements") < order.index("_reader") < order.index("_map")
