"""Changing a scene's cells, objects and layers, and saving it."""

import copy
import json
import pickle
import random
from array import array
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pygame
import pytest
import tilereel
from helpers import HARBOUR, SEEDS, read, write, write_sheet
from pygame import Color, Rect, Vector2
from tilereel import Playback, Scene, Sprite, Tile, TileLayerRenderer, TilereelError, load_map

FLIP_H = 1 << 31
ALL = (0, 0, 8, 6)


def shot(source, time_ms=0, **options):
    renderer = TileLayerRenderer(source) if isinstance(source, Scene) else source
    target = np.zeros((renderer.size[1], renderer.size[0], 4), np.uint8)
    renderer.render(target, current_time_ms=time_ms, **options)
    return target


def color_of(scene, gid):
    return tuple(scene.data.get_tile_surface(0, gid - 1).get_at((0, 0)))


def color_at(source, x, y, time_ms=0, **options):
    return tuple(shot(source, time_ms, **options)[4 * y + 1, 4 * x + 1].tolist())


@pytest.fixture(params=["scene", "view"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("tile", [3, np.uint32(3), Tile(0, 2), Tile(gid=3), Tile(0, 2, gid=3)])
def test_a_cell_takes_a_tile_or_a_gid(scene, either, tile):
    tiles = either.get_layer("ground").tiles
    either.set_cell("ground", 0, 5, tile)
    assert color_at(either, 0, 5) == color_of(scene, 3)
    assert either.get_tile_at("ground", 0, 5) == tiles[0, 5] == Tile(0, 2, pos=(0, 5))
    assert scene.data.get_tile_at("ground", 0, 5).variant == 0
    either.set_cell("ground", (0, 5), None)
    assert (either.get_tile_at("ground", (0, 5)), (0, 5) in tiles, len(tiles)) == (None, False, 47)


def test_a_gid_brings_its_flips_and_may_not_contradict_its_tile(scene):
    scene.set_cell("ground", 0, 0, copy.deepcopy(Tile(gid=3 | FLIP_H, flip_v=True)))
    painted = scene.get_tile_at("ground", 0, 0)
    assert painted == Tile(0, 2, True, True) == scene.tile_of(scene.gid_of(painted))
    assert (scene.gid_of(None), scene.tile_of(0)) == (0, None)
    for tile in Tile(0, 0, gid=3), Tile(ttype=1, gid=3), replace(painted, gid=4):
        with pytest.raises(ValueError, match="contradicts"):
            scene.set_cell("ground", 0, 0, tile)
    with pytest.raises(ValueError, match="99"):
        scene.set_cell("ground", 0, 0, 99)
    assert scene.get_tile_at("ground", 0, 0) == painted


def test_a_clip_maps_own_gids_name_no_tile():
    scene = Scene(load_map(HARBOUR))
    with pytest.raises(ValueError, match="clip map"):
        scene.set_cell("ground", 0, 0, Tile(gid=3))
    scene.set_cell("ground", 0, 0, Tile(0, 0, gid=77))
    assert scene.get_cells("ground", (0, 0, 1, 1)) == array("I", [1])


def test_painting_ends_a_triggered_clip(scene, view):
    playback = Playback()
    playback.trigger("ground", (0, 0), "open", 0)
    assert color_at(view, 0, 0, 9000, playback=playback) == color_of(scene, 21)
    view.set_cell("ground", 0, 0, None)
    view.set_cell("ground", 0, 0, 17)
    assert color_at(view, 0, 0, 9000, playback=playback) == color_of(scene, 17)
    assert len(view.colliders((0, 0, 4, 4), current_time_ms=9000, playback=playback)) == 1


BLOCK = [[2, 3, 0], [5, 6, 7]]


@pytest.mark.parametrize(
    "values",
    [
        BLOCK,
        [2, 3, 0, 5, 6, 7],
        array("I", [2, 3, 0, 5, 6, 7]),
        bytes([2, 3, 0, 5, 6, 7]),
        np.array(BLOCK).T.copy().T,
        np.array(BLOCK[::-1], np.uint16)[::-1],
        *(np.array(BLOCK, kind) for kind in ("i1", "i2", "i4", "u4", "u8", ">u4", "f8")),
    ],
)
def test_a_block_of_cells(either, values):
    either.set_cells("ground", Rect(1, 2, 3, 2), values)
    assert either.get_cells("ground", (0, 2, 4, 2)) == array("I", [1, 2, 3, 0, 1, 5, 6, 7])


def test_a_block_is_filled_and_a_wrong_one_changes_nothing(scene):
    scene.set_cells("walls", (0, 0, 2, 1), 4 | FLIP_H)
    scene.set_cells("walls", (2, 0, 2, 1), (gid for gid in (5, 6)))
    assert list(scene.get_cells("walls", (-1, 0, 5, 1))) == [0, 4 | FLIP_H, 4 | FLIP_H, 5, 6]
    before = scene.changes()
    for values, cause in (
        (np.array(BLOCK).T, r"2 rows of 3, but has the shape \(3, 2\)"),
        ([[1, 2], [3, 4], [5, 6]], "2 rows of 3"),
        ([1, 2], "6 gids"),
        (np.array([1, 1, 1, 1, 1, -1]), "from 0 to"),
        ([1, 1, 1, 1, 1, 1.5], "whole"),
        ([1, 1, 1, 1, 1, 99], "99"),
    ):
        with pytest.raises(ValueError, match=cause):
            scene.set_cells("walls", (0, 0, 3, 2), values)
    for call in scene.get_cells, lambda *where: scene.set_cells(*where, 1):
        with pytest.raises(ValueError, match="cells"):
            call("walls", (0, 0, 2**32, 2**32))
    assert scene.changes() == before


POND = [(4, 3), (5, 3)]


@pytest.mark.parametrize(
    "make",
    [
        lambda: POND,
        lambda: set(POND),
        lambda: iter(POND),
        lambda: [Vector2(cell) for cell in POND],
        lambda: [list(cell) for cell in POND],
        lambda: np.array(POND, np.int32),
        lambda: np.array(POND, float),
        lambda: Rect(4, 3, 2, 1),
    ],
)
def test_terrain_gets_its_shores(scene, either, make):
    assert either.terrains == scene.data.terrains == ["grass", "water"]
    either.set_terrain("ground", make(), "water")
    assert [either.get_terrain("ground", x, 3) for x in (1, 4, 5)] == ["grass", "water", "water"]
    corners = np.array(either.get_cells("ground", (3, 2, 4, 3))).reshape(3, 4) - 1
    assert corners.tolist() == [[2, 6, 6, 4], [3, 15, 15, 12], [1, 9, 9, 8]]
    either.set_terrain("ground", (4, 3), None)
    assert either.get_terrain("ground", (4, 3)) is None
    with pytest.raises(ValueError, match="watr"):
        either.set_terrain("ground", make(), "watr")


def test_objects_come_change_and_go(scene, view):
    listed, coin = scene.get_layer("things").objects, scene.get_object("coin")
    assert scene.objects == scene.data.objects
    assert scene.data.get_object_surface(coin).get_size() == (4, 4)
    view.set_object(coin, position=Vector2(0, 24), properties={"worth": None, "at": Vector2(1, 2)})
    moved = scene.get_object(1)
    assert (coin.position, moved.position, listed[1]) == ((20, 8), (0, 24), moved)
    assert (moved.shape.bounds, moved.properties) == ((0, 20, 4, 4), {"at": [1, 2]})
    assert color_at(view, 0, 5) == color_of(scene, 17)
    assert [each.object_id for each in scene.colliders((0, 20, 4, 4))] == [1]
    hit = view.pick((1, 21))
    assert hit.layer.objects[hit.object_id] is moved

    key = scene.add_object("things", position=(8, 24), tile=18, name="key", class_name="loot")
    assert (key, color_at(view, 2, 5)) == (4, color_of(scene, 18))
    assert [each.id for each in view.find_objects(class_name="loot")] == [1, 2, 4]
    with pytest.raises(ValueError, match="added or changed"):
        scene.data.get_object_surface(scene.get_object("key"))
    scene.set_object(key, tile=None, shape="polygon", points=[(0, 0), Vector2(4, 0), (4, 4)])
    assert scene.get_object(key).shape.outline == [(8, 24), (12, 24), (12, 28)]
    scene.set_object(2, size=(8, 2), rotation=90, opacity=0.5, visible=False, name="gem")
    gem = pickle.loads(pickle.dumps(scene.get_object("gem")))
    assert (gem.shape.bounds, gem.opacity, gem.visible) == ((24, 8, 2, 8), 0.5, False)

    for item in listed.values():
        scene.remove_object(item)
    assert (scene.objects, listed, scene.get_object(1)) == ([], {}, None)
    assert len(scene.data.objects) == 3
    for call in scene.remove_object, scene.set_object:
        with pytest.raises(KeyError, match="no object has the id 1"):
            call(1)


def test_an_edit_describes_no_other_object_again(scene):
    first, *others = scene.objects
    scene.set_object(first, visible=False)
    scene.set_layer("roof", offset=(1, 1))
    assert all(a is b for a, b in zip(others, scene.objects[1:], strict=True))
    scene.set_layer("things", offset=(3, 0))
    assert scene.get_object("start").position == (5, 3)


def test_objects_with_no_id_or_the_same_one_are_told_apart(meadow):
    tree = read(meadow)
    for item, number in zip(tree["layers"][2]["objects"], (0, 7, 7), strict=True):
        item["id"] = number
    scene = Scene(load_map(write(meadow, tree)))
    assert [item.position for item in scene.objects] == [(20, 8), (24, 8), (2, 3)]
    scene.remove_object(scene.get_object("start"))
    assert [item.position for item in scene.objects] == [(20, 8), (24, 8)]


def test_an_object_of_a_clip_map_brings_its_layer(tmp_path):
    thing = {"area": {"x": 0, "y": 0, "w": 4, "h": 4}, "ttype": 0, "variant": 0}
    layers = [{"name": name, "type": "object", "objects": {"1": thing}} for name in "ab"]
    write_sheet(tmp_path / "a.png")
    tree = {"meta": {"tile_size": "4;4"}, "resources": {"tilesets": ["a.png"]}}
    scene = Scene(load_map(write(tmp_path / "m.json", {**tree, "data": {"layers": layers}})))
    with pytest.raises(ValueError, match="layer"):
        scene.remove_object(1)
    scene.remove_object(scene.get_layer("b").objects[1])
    assert [item.layer_id for item in scene.objects] == [0]


def test_a_layer_shows_every_edit(scene, either):
    roof, house = either.get_layer("roof"), either.get_layer("house")
    assert [layer.name for layer in either.layers] == ["ground", "walls", "roof", "things"]
    assert (roof.tint, house.tint) == ((128, 255, 64, 255), (255, 255, 255, 255))
    assert (house.layer_type, either.get_layer("rof")) == ("group", None)
    either.set_layer(roof, opacity=0.5, tint=None, offset=(1, 2), y_sort=True, collides=True)
    either.set_layer("house", visible=False, offset=Vector2(4, 0), tint="red")
    assert (roof.opacity, roof.tint, roof.y_sort, roof.collides) == (0.5, (255,) * 4, True, True)
    assert (roof.offset, roof.own_offset, house.offset) == ((5, 2), (1, 2), (4, 0))
    assert (roof.visible, house.visible, house.tint) == (True, False, (255, 0, 0, 255))
    assert roof.groups == (tilereel.Group("house", "", False, {}, 1, (255, 0, 0, 255)),)
    (found,) = either.colliders((14, 7, 1, 1))
    assert (found.layer, found.layer.opacity, found.shape.bounds) == (roof, 0.5, (13, 6, 4, 4))
    loaded = scene.data.get_layer("roof")
    assert (loaded, loaded.opacity, loaded.tint) == (roof, 1, (128, 255, 64, 255))
    with pytest.raises(FrozenInstanceError, match="set_layer"):
        roof.visible = False
    loaded.visible = False
    assert not roof.visible


@pytest.mark.parametrize("tint", [(0, 255, 0), Color("green"), "green", "#00ff00", (0.0, 255.0, 0)])
def test_a_tint_is_any_colour(scene, tint):
    scene.set_layer(["ground", "house"], tint=tint)
    assert color_at(scene, 1, 1) == (0, color_of(scene, 17)[1], 0, 255)
    assert color_at(scene, 0, 0) == (0, 0, 0, 255)


def test_a_list_with_a_misspelt_layer_changes_none(scene):
    with pytest.raises(KeyError, match="did you mean 'roof'"):
        scene.set_layer(["ground", "rof"], visible=False)
    assert scene.get_layer("ground").visible


def test_a_sorted_layer_looks_the_same_with_and_without_a_sprite(meadow):
    tree = read(meadow)
    trees = [{"id": n, "gid": n, "x": 0, "y": y} for n, y in ((2, 6), (3, 4))]
    tree["layers"][2].update(draworder="index", objects=trees)
    view = TileLayerRenderer(load_map(write(meadow, tree)))
    far_away = [Sprite(pygame.Surface((1, 1)), 30, 20, "things")]
    assert tuple(shot(view)[3, 1]) == color_of(view, 3)
    view.set_layer("things", y_sort=True)
    for sprites in far_away, []:
        assert tuple(shot(view, sprites=sprites)[3, 1]) == color_of(view, 2)


def blitted(view):
    screen = pygame.Surface(view.size)
    items = view.draw_list((0, 0, *view.size), current_time_ms=0)
    screen.blits((item.image, (item.x, item.y)) for item in items)
    return pygame.surfarray.array3d(screen).swapaxes(0, 1).astype(int)


def test_the_draw_list_follows_tints_and_new_sheets(meadow, view):
    for level in 255, 200, 100, 30:
        view.set_layer("ground", tint=(level, level, level))
        view.set_object(1, size=(level // 20, 4))
        assert abs(blitted(view) - shot(view)[..., :3]).max() <= 1
    white = pygame.Surface((16, 24))
    white.fill("white")
    pygame.image.save(white, meadow.with_name("sheet.png"))
    view.reload()
    assert blitted(view)[0, 0].tolist() == [30, 30, 30]


def edit_at_random(scene, pick):
    cell = pick.randrange(8), pick.randrange(6)
    objects = scene.objects
    pick.choice(
        [
            lambda: scene.set_cell("walls", cell, pick.choice([None, 17, 20, 5 | FLIP_H])),
            lambda: scene.set_terrain("ground", [cell], pick.choice(["water", "grass", None])),
            lambda: scene.add_object("things", position=Vector2(cell) * 3 + (0, 4), tile=20),
            lambda: objects and scene.set_object(pick.choice(objects), name=str(cell)),
            lambda: objects and scene.remove_object(pick.choice(objects)),
            lambda: scene.set_layer("house", opacity=pick.random(), tint=(*cell, 200)),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_a_saved_game_is_the_same_game(meadow, scene, seed, tmp_path):
    loaded, pick = scene.copy(), random.Random(seed)
    for each in scene, loaded:
        for _ in range(30):
            edit_at_random(each, pick)
    loaded.apply(json.loads(json.dumps(scene.changes())))
    report = scene.save(tmp_path / "saved/game.tmx")
    assert (report, report.files[-1]) == ([], tmp_path / "saved/game.tmx")
    saved = Scene(
        load_map(report.files[-1]), tile_clips=tilereel.find_tileanims(tmp_path / "saved")
    )
    for twin in loaded, saved, copy.deepcopy(scene):
        assert twin.objects == scene.objects
        assert all((shot(twin, time) == shot(scene, time)).all() for time in (0, 100))


def test_changes_are_merged_or_refused_whole(scene):
    other = scene.copy()
    scene.set_cell("ground", 0, 0, 2)
    other.set_cell("ground", 1, 0, 3)
    scene.apply(other.changes(), merge=True)
    assert list(scene.get_cells("ground", (0, 0, 2, 1))) == [2, 3]
    foreign = Scene(load_map(HARBOUR))
    foreign.set_cell("fittings", 0, 0, None)
    foreign.set_cell("fittings", 0, 0, 1)
    for changes in foreign.changes(), {"version": 99}:
        with pytest.raises(TilereelError):
            scene.apply(changes)
    assert list(scene.get_cells("ground", (0, 0, 2, 1))) == [2, 3]
    scene.apply(other.changes())
    assert list(scene.get_cells("ground", (0, 0, 2, 1))) == [1, 3]


def test_a_copy_has_layers_and_objects_of_its_own(scene):
    twins = [scene.copy(), copy.copy(scene), copy.deepcopy(scene)]
    scene.set_layer("roof", opacity=0)
    scene.remove_object(1)
    for twin in twins:
        assert (twin.get_layer("roof").opacity, twin.get_object("coin").id) == (1, 1)


def test_reload_reads_sidecars_again_and_keeps_edits_and_clips_in_memory(meadow, scene):
    sidecar = meadow.with_suffix(".tanim.json")
    in_memory = Scene(scene.data, tile_clips=tilereel.TileAnimFile.load(sidecar))
    tree = read(sidecar)
    tree["clips"]["flame"]["frames"][0]["variant"] = 23
    write(sidecar, tree)
    for each, variant in (scene, 23), (in_memory, 20):
        each.set_cell("ground", 0, 0, 20)
        each.reload()
        assert each.inspect("ground", 0, 0).variant == variant


def test_a_replaced_sheet_outlasts_reload_and_is_saved(meadow, tmp_path):
    blue = pygame.Surface((16, 24))
    blue.fill("blue")
    original = meadow.with_name("sheet.png").read_bytes()
    scene = Scene(load_map(meadow, tileset_surfaces={"sheet": blue}))
    assert scene.data.resolved_paths == [meadow.with_name("sheet.png").resolve()]
    scene.reload()
    assert color_at(scene, 0, 0) == (0, 0, 255, 255)
    for file in tmp_path / "saved/blue.tmj", tmp_path / "blue.tmj":
        scene.save(file)
        assert color_at(Scene(load_map(file)), 0, 0) == (0, 0, 255, 255)
    assert meadow.with_name("sheet.png").read_bytes() == original


def test_save_takes_the_options_of_convert(tmp_path):
    view = TileLayerRenderer(load_map(SEEDS / "map-clips.json"))
    view.save(tmp_path / "own.json")
    view.save(tmp_path / "tiled.json", to="tiled")
    assert ("meta" in read(tmp_path / "own.json"), "meta" in read(tmp_path / "tiled.json")) == (
        1,
        0,
    )


def test_links(meadow):
    tree = read(meadow)
    stated = {"change-point-for-inn": 9, "return-point-for-inn": 17}
    tree["layers"][0]["properties"] = [
        {"name": name, "type": "int", "value": value} for name, value in stated.items()
    ]
    data = load_map(write(meadow, tree))
    (door,), (arrival,) = Scene(data).links
    assert (door.to, door.cell, arrival.source, arrival.cell) == ("inn", (1, 1), "inn", (1, 2))
    assert (arrival.position, arrival.is_default) == ("down", False)
    assert data.links == TileLayerRenderer(data).links == ([door], [arrival])


def test_a_playback_is_listed_copied_and_saved(scene):
    playback = Playback()
    playback.pause(50, layer=[scene.get_layer("roof"), "walls"])
    playback.set_speed(60, 2, clip="flame")
    first = playback.trigger(
        scene.get_layer("ground"), Rect(0, 0, 2, 1), "open", 70, after="restore"
    )
    assert playback.triggers == [(first, "ground", (0, 0, 2, 1), "open", 70, "restore", "")]
    assert sorted(playback.settings) == [
        ("", "flame", 2, False),
        ("roof", "", 1, True),
        ("walls", "", 1, True),
    ]
    twins = [
        *(playback.copy(), copy.copy(playback), copy.deepcopy(playback)),
        Playback.from_data(json.loads(json.dumps(playback.to_data()))),
        pickle.loads(pickle.dumps(playback)),
    ]
    pictures = [shot(scene, time, playback=playback) for time in (100, 200, 400)]
    playback.cancel(first)
    for twin in twins:
        assert (twin.triggers[0].id, twin.settings) == (first, playback.settings)
        assert np.array_equal([shot(scene, t, playback=twin) for t in (100, 200, 400)], pictures)
    with pytest.raises(TilereelError):
        Playback.from_data({"triggers": 3})
