"""Objects, tiles and layers as a game sees them, and their agreement with the picture."""

import copy
import dataclasses
import pickle

import numpy as np
import pygame
import pytest
import tilereel
from helpers import assert_alike, cases, name_of, read, tiled_render, write, write_sheet
from helpers import tilereel as command
from PIL import Image
from tilereel import Shape, TileLayerRenderer, load_map

TILESET = """<tileset firstgid="1" name="things" class="set" tilewidth="16" tileheight="16">
 <image source="sheet.png" width="64" height="64"/>{grid}
 <tile id="0" type="chest">
  <properties><property name="gold" type="int" value="5"/><property name="a" value="tile"/>
  </properties>
  <objectgroup>
   <object id="1" name="lid" type="solid" x="0" y="8" width="16" height="8">
    <properties><property name="bounce" type="float" value="0.5"/></properties></object>
   <object id="2" x="4" y="2" rotation="90"><polygon points="0,0 4,0 4,2"/></object>
  </objectgroup></tile>
 <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>
  </animation></tile>
</tileset>"""
TEMPLATE = """<template><object name="fence" type="wall">
 <properties><property name="a" value="template"/><property name="b" value="template"/></properties>
 <polyline points="0,0 8,4"/></object></template>"""
OBJECTS = """<object id="1" name="spawn" type="Player" x="8" y="8"><point/></object>
<object id="2" class="wall" x="8" y="8" rotation="90"><polygon points="0,0 30,0 30,10"/></object>
<object id="3" name="box" gid="2147483649" x="0" y="48" width="16" height="16" opacity="0.5">
 <properties><property name="a" value="own"/></properties></object>
<object id="4" name="box" type="mimic" gid="1" x="16" y="64" visible="0"/>
<object id="5" template="fence.tx" x="1" y="2">
 <properties><property name="b" value="own"/></properties></object>
<object id="6" x="0" y="0" width="30" height="4"><ellipse/></object>
<object id="7" x="0" y="0" width="30" height="4"><capsule/></object>
<object id="8" x="0" y="0" width="30" height="4"><text>Hello</text></object>
<object id="9" x="0" y="0" width="30" height="4"/>"""
GRIDS = {
    "orthogonal": "",
    "isometric": "",
    "staggered": 'staggeraxis="y" staggerindex="odd"',
    "hexagonal": 'staggeraxis="x" staggerindex="even" hexsidelength="12"',
}


def write_map(folder, objects=OBJECTS, orientation="orthogonal", grid="", name="map.tmx"):
    write_sheet(folder / "sheet.png", size=(16, 16))
    (folder / "fence.tx").write_text(TEMPLATE)
    (folder / name).write_text(f"""<map class="level" orientation="{orientation}"
     {GRIDS[orientation]} width="8" height="10" tilewidth="32" tileheight="20">
     {TILESET.format(grid=grid)}
     <group id="1" name="all" class="floor" offsetx="-16" offsety="-8" parallaxx="0.5">
      <properties><property name="height" type="int" value="2"/></properties>
      <layer id="2" name="ground" width="8" height="10"><data encoding="csv">{"0," * 79}0</data>
      </layer>
      <objectgroup id="3" name="things" class="props" color="#ff0000" offsetx="3" offsety="5">
       {objects}</objectgroup>
     </group></map>""")
    return folder / name


@pytest.fixture(params=["tmx", "tmj"])
def data(request, tmp_path):
    file = write_map(tmp_path)
    if request.param == "tmj":
        command("convert", file, "-o", file := tmp_path / "map.tmj")
    return load_map(file)


def test_objects(data):
    kinds = "point polygon tile tile polyline ellipse capsule text rectangle".split()  # noqa: SIM905
    assert [item.shape.kind for item in data.objects] == kinds
    spawn, wall, chest, mimic, fence, *_ = data.objects
    assert (spawn.class_name, spawn.area[:2], spawn.position) == ("Player", (8, 8), (11, 13))
    assert (wall.rotation, wall.points) == (90, [(0, 0), (30, 0), (30, 10)])
    assert wall.shape == Shape("polygon", [(11, 13), (11, 43), (1, 43)])
    assert (chest.class_name, chest.flip_h, chest.flip_v, chest.opacity) == ("chest", 1, 0, 0.5)
    assert (chest.properties, chest.all_properties) == ({"a": "own"}, {"gold": 5, "a": "own"})
    assert (mimic.visible, mimic.shape.bounds) == (False, (19, 53, 16, 16))
    assert (fence.name, fence.class_name, fence.points) == ("fence", "wall", [(0, 0), (8, 4)])
    assert fence.all_properties == {"a": "template", "b": "own"}
    assert data.get_object(8).text == "Hello"
    assert data.get_layer(chest.layer_id).objects[3] is chest


def test_a_server_loads_a_map_without_its_art(tmp_path):
    file = write_map(tmp_path)
    whole = load_map(file)
    (tmp_path / "sheet.png").unlink()
    data = load_map(file, read_images=False, skip_missing_images=False)
    assert (data.warnings, data.parsed.tilesets[0].tile_count) == ([], 16)
    assert data.get_tile_info(0, 0).colliders == whole.get_tile_info(0, 0).colliders != []
    assert data.get_object(2).shape == whole.get_object(2).shape
    assert data.get_tile_surface(0, 0) is None


def test_a_clip_maps_layers_keep_their_ids_whatever_order_they_are_drawn_in(tmp_path):
    def layer(name, z_index, variant):
        shown = {"ttype": 0, "variant": variant}
        area = {"x": variant, "y": 0, "w": 4, "h": 4}
        content = {
            "tiles": {"0;0": {"pos": "0;0", **shown}},
            "objects": {"1": {"area": area, **shown}},
        }
        return {"name": name, "type": "object", "z_index": z_index, **content}

    layers = [layer("over", 5, 1), layer("under", 0, 2)]
    tree = {"meta": {"tile_size": "4;4"}, "resources": {"tilesets": ["a.png"]}}
    file = write(tmp_path / "m.json", {**tree, "data": {"layers": layers}})
    data = load_map(file, read_images=False)
    assert [(each.id, each.name) for each in data.get_layers()] == [(1, "under"), (0, "over")]
    assert [data.get_tile_at(number, 0, 0).variant for number in (0, 1)] == [1, 2]
    assert [(each.layer_id, each.position[0]) for each in data.objects] == [(0, 1), (1, 2)]


def test_finding_objects(data):
    def ids(**wanted):
        return [item.id for item in data.find_objects(**wanted)]

    assert (ids(name="box"), ids(class_name="wall"), ids(class_name="chest")) == (
        [3, 4],
        [2, 5],
        [3],
    )
    assert (ids(name="box", class_name="mimic"), ids(name="none"), len(ids())) == ([4], [], 9)
    assert (data.get_object("box").id, data.get_object(4).name) == (3, "box")
    assert data.get_object("none") is data.get_object(99) is None


def test_tiles_and_layers(data):
    chest = data.get_tile_info(0, 0)
    assert (chest.class_name, chest.properties["gold"], chest.frames) == ("chest", 5, [])
    lid, ramp = chest.colliders
    assert (*lid[:4], lid.shape.bounds) == (1, "lid", "solid", {"bounce": 0.5}, (0, 8, 16, 8))
    assert ramp.shape.outline == [(4, 2), (4, 6), (2, 6)]
    assert data.get_tile_info(0, 1).frames == [(1, 100), (2, 50)]
    assert data.get_tile_info(0, 9) == data.get_tile_info(-1, 0) == ("", {}, [], [])
    things, tileset = data.get_layer("things"), data.parsed.tilesets[0]
    assert (things.class_name, things.offset, things.parallax) == ("props", (-13, -3), (0.5, 1))
    assert things.groups == (tilereel.Group("all", "floor", True, {"height": 2}),)
    assert (data.orientation, data.class_name, data.origin) == ("orthogonal", "level", (16, 8))
    assert (tileset.name, tileset.class_name, tileset.tile_count) == ("things", "set", 16)


def test_colliders_follow_an_isometric_grid(tmp_path):
    grid = '<grid orientation="isometric" width="16" height="8"/>'
    lid = load_map(write_map(tmp_path, grid=grid)).get_tile_info(0, 0).colliders[0]
    assert lid.shape.outline == [(0, 12), (16, 20), (8, 24), (-8, 16)]


def test_objects_without_ids_are_all_there(tmp_path):
    data = load_map(write_map(tmp_path, '<object gid="1" x="1"/><object gid="2" x="2"/>'))
    assert [item.position[0] for item in data.objects] == [4, 5]
    assert len(data.get_object_surfaces("things")) == 2


def test_objects_and_shapes_are_plain_values(tmp_path):
    wall = load_map(write_map(tmp_path)).get_object(2)
    for twin in (pickle.loads(pickle.dumps(wall)), copy.deepcopy(wall)):
        assert (twin, twin.shape, twin.class_name) == (wall, wall.shape, "wall")
    assert dataclasses.asdict(wall)["rotation"] == 90
    with pytest.raises(ValueError, match="loaded map"):
        _ = dataclasses.replace(wall, name="other").shape
    shape = wall.shape.transformed((100, 0))
    assert {shape} == {eval(repr(shape))}
    assert shape.touches(pygame.Rect(108, 40, 2, 2))
    assert shape.contains(pygame.Vector2(109, 41))
    for call in (
        lambda: shape.touches((1, 2)),
        lambda: shape.contains("xy"),
        lambda: Shape("x", []),
    ):
        with pytest.raises((TypeError, ValueError)):
            call()


SHAPES = [
    'x="45" y="35" rotation="20" width="50" height="24">',
    'x="45" y="80" rotation="10"><polygon points="0,0 50,-10 20,10 30,36"/>',
    'x="115" y="80" rotation="50" gid="1073741827" width="40" height="24">',
    'x="115" y="35" rotation="-35" width="50" height="24"><ellipse/>',
]


@pytest.mark.parametrize("orientation", GRIDS)
def test_outlines_lie_where_tiled_draws_them(orientation, tmp_path):
    # Tiled 1.8 draws an isometric ellipse away from the frame that it draws around it.
    bodies = SHAPES[:-1] if orientation == "isometric" else SHAPES
    objects = "".join(f'<object id="{n}" {body}</object>' for n, body in enumerate(bodies, 1))
    file = write_map(tmp_path, objects, orientation)
    data = load_map(file)
    drawn = np.asarray(tiled_render(file, tmp_path, 0).convert("RGBA"))[..., 3] > 0
    assert drawn.shape[::-1] == TileLayerRenderer(data).size
    shapes = [item.shape for item in data.objects]
    # Tiled's pen is two pixels wide and has a shadow, and a polygon starts with a dot.
    dot_x, dot_y = data.get_object(2).position
    for y, x in np.argwhere(drawn):
        near = any(shape.touches((x - 3, y - 3, 7, 7)) for shape in shapes)
        assert near or max(abs(x - dot_x), abs(y - dot_y)) <= 7, (x, y)
    inside = [
        (x, y) for y, x in np.argwhere(~drawn) for s in shapes if s.contains((x + 0.5, y + 0.5))
    ]
    assert len(inside) < 4
    assert drawn.sum() > 1500


def as_image(surface):
    return Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))


def assert_surfaces_make_the_layer(data, layer):
    renderer = TileLayerRenderer(data)
    drawn, pasted = (pygame.Surface(renderer.size, 0, 32) for _ in range(2))
    renderer.render(drawn, layers=layer, current_time_ms=0)
    placed = data.get_object_surfaces(layer)
    if layer.y_sort:
        placed.sort(key=lambda each: layer.objects[each[3]].area.y)
    pasted.blits([(surface, (x, y)) for surface, x, y, _ in placed])
    assert_alike(as_image(pasted), as_image(drawn), tolerance=3)
    return len(placed)


@pytest.mark.parametrize("orientation", GRIDS)
def test_object_surfaces_are_what_is_drawn(orientation, tmp_path):
    objects = """<object id="1" gid="2147483649" x="40" y="48" width="30" height="9"/>
    <object id="2" gid="1073741827" x="70.5" y="60.25" rotation="33"/>
    <object id="3" gid="1" x="16" y="64" visible="0"/>"""
    file = write_map(tmp_path, objects, orientation)
    noise = np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "sheet.png")
    data = load_map(file)
    assert assert_surfaces_make_the_layer(data, data.get_layer("things")) == 2
    assert data.get_object_surface_by_id("things", 3)[1:] == data.get_object(3).shape.bounds[:2]


@pytest.mark.parametrize("folder", cases("tiled"), ids=name_of)
def test_every_object_of_each_case_has_a_shape(folder):
    data = load_map(folder / read(folder / "case.json")["map"])
    for item in data.objects:
        assert (item.shape.kind == "tile") == (item.ttype >= 0)
        if surface := data.get_object_surface(item, copy_surface=False):
            assert surface.get_size() == pytest.approx(item.shape.bounds[2:], abs=1.01)
