"""A Tiled project's defaults and a Tiled world, as a game sees them."""

import runpy
import zipfile
from pathlib import Path

import pygame
import pytest
from helpers import ROOT, read
from tiled_files import (
    SHEET,
    put,
    tiled_project,
    tiled_world,
    tileset,
    tmj,
    tmx,
    typed,
    write_sheet,
)
from tilereel import MapParseError, Scene, convert, export_picture, load_map, load_tiled_world

LOCK = {"level": 7, "sound": "../sfx/a.ogg"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet("s.png")
    write_sheet("maps/s.png")
    tiled_project(
        Chest=[typed("gold", "int", 5), typed("lock", "class", {"level": 7}, "Lock")],
        Lock=[typed("level", "int", 1), typed("sound", "file", "sfx/a.ogg")],
        Crate=[typed("gold", "int", 2), typed("wood", "bool", True)],
        Rock=([typed("hard", "bool", True)], ["tile"]),
    )


def gold(amount):
    return f'<properties><property name="gold" type="int" value="{amount}"/></properties>'


@pytest.fixture
def file():
    put("maps/t.tx", f'<template><object type="Chest">{gold(8)}</object></template>')
    shape = '<objectgroup><object template="t.tx" width="1" height="1"/></objectgroup>'
    tiles = f'{SHEET}<tile id="0" type="Chest">{gold(6)}{shape}</tile><tile id="1" type="Rock"/>'
    objects = f"""<objectgroup name="things" class="Crate">
        <object id="1" type="Chest"/><object id="2" type="Chest">{gold(9)}</object>
        <object id="3" gid="1"/><object id="4" type="Crate" gid="1"/>
        <object id="5" gid="2"/><object id="6" template="t.tx"/></objectgroup>"""
    return tmx(tileset(tiles), objects, name="maps/m.tmx")


def test_defaults_lie_under_the_tile_the_template_and_the_object(file):
    data = load_map(file)
    assert [each.all_properties for each in data.objects] == [
        *({"gold": amount, "lock": LOCK} for amount in (5, 9, 6)),
        {"gold": 6, "wood": True},
        {},
        {"gold": 8, "lock": LOCK},
    ]
    assert data.get_layer("things").properties == {"gold": 2, "wood": True}
    assert data.get_tile_info(0, 1).properties == {"hard": True}
    assert data.get_tile_info(0, 0).colliders[0].properties == {"gold": 8, "lock": LOCK}
    assert data.enums == {"Way": ["N", "S"]}


def test_a_project_is_named_left_out_or_found_in_an_archive(file):
    other = tiled_project("other/p.tiled-project", Chest=[typed("gold", "int", 1)])
    assert load_map(file, project=other).get_object(1).all_properties == {"gold": 1}
    assert load_map(file, project=False).get_object(1).all_properties == {}
    convert(file, "out/m.tmj", for_phaser=True, project=other)
    assert read("out/m.tmj")["layers"][1]["objects"][0]["properties"][0]["value"] == 1
    files = {each.as_posix(): each.read_bytes() for each in Path().rglob("*.*")}
    assert load_map(file, files=files).get_object(1).all_properties["lock"] == LOCK


def test_a_game_s_objects_get_defaults_which_are_not_saved(file):
    scene = Scene(load_map(file))
    added = scene.add_object("things", class_name="Crate")
    scene.set_object(1, class_name="Crate", properties={"wood": False})
    scene.set_object(2, properties={"gold": None})
    expected = [{"gold": 2, "wood": False}, {"gold": 5, "lock": LOCK}, {"gold": 2, "wood": True}]
    resumed = Scene(load_map(file))
    resumed.apply(scene.changes())
    resumed.save("maps/saved.tmj")
    keys = (1, 2, getattr(added, "id", added))
    for each in (scene, resumed, load_map("maps/saved.tmj")):
        assert [each.get_object(key).all_properties for key in keys] == expected
    bare = load_map("maps/saved.tmj", project=False)
    assert [bare.get_object(key).all_properties for key in keys] == [{"wood": False}, {}, {}]


def test_a_list_is_plain_and_stays_a_list_when_a_game_changes_it():
    lock = {"type": "class", "propertytype": "Lock", "value": {"level": 3}}
    items = [{"type": "file", "value": "a.ogg"}, {"type": "list", "value": [lock]}]
    box = {"id": 1, "properties": [{"name": "loot", "type": "list", "value": items}]}
    scene = Scene(load_map(tmj(layers=[{"type": "objectgroup", "objects": [box]}])))
    loot = ["a.ogg", [{"level": 3, "sound": "sfx/a.ogg"}]]
    assert scene.get_object(1).properties == scene.get_object(1).all_properties == {"loot": loot}
    scene.set_object(1, properties={"loot": ["b.ogg", 4]})
    scene.save("out/m.tmj")
    [saved] = read("out/m.tmj")["layers"][1]["objects"][0]["properties"]
    assert saved["value"] == [{"type": "file", "value": "../b.ogg"}, {"type": "int", "value": 4}]


def test_a_world_says_which_maps_touch_a_rectangle(file):
    tiled_world((file, -8, 0), ("gone.tmx", 0, 0, 8, 4), patterns=[{"regexp": r"(\d+)-(\d+)"}])
    tmx(name="3-40.tmx")
    with zipfile.ZipFile("game.zip", "w") as archive:
        for each in {*Path().rglob("*.*")} - {Path("game.zip")}:
            archive.write(each)
    for path in ("land.world", zipfile.Path("game.zip", "land.world")):
        world = load_tiled_world(path)
        west, gone, south = world.maps
        assert (world.bounds, south.rect) == ((-8, 0, 19, 44), (3, 40, 8, 4))
        assert world.maps_in(pygame.Rect(-4, 0, 4, 99)) == [west]
        assert world.maps_in((-4, 0, 5, 1)) == [west, gone]
        assert world.load_map(west).get_object(1).all_properties["lock"] == LOCK
        with pytest.raises(MapParseError, match=r"gone\.tmx"):
            world.load_map(gone)
    export_picture("land.world", "view.png", size=(8, 4))
    assert pygame.image.load("view.png").get_bounding_rect() == (0, 0, 8, 4)


def test_the_valley_loads_maps_as_the_hero_walks_and_remembers_their_coins():
    game = runpy.run_path(ROOT / "examples/pygame_valley.py")["Game"]((240, 144))
    screen = pygame.Surface((240, 144))

    def go_to(x, y):
        game.feet.update(x, y)
        game.follow_hero()
        game.update(16, (0, 0))
        game.draw(screen)
        assert pygame.surfarray.array3d(screen).any(axis=2).all()
        return sorted(placed.path.stem for placed in game.loaded)

    assert go_to(112, 80) == ["middle"]
    prize = next(iter(game.loaded.values())).scene.get_object("prize").position
    for _ in range(2):
        go_to(prize[0] + 8, prize[1] - 4)
        assert game.coins == 10
        assert go_to(-200, -130) == ["northwest"]
    go_to(112, 56)
    for _ in range(40):
        game.update(50, (1, 0))
    assert game.feet.x > 224
    assert "east" in go_to(*game.feet)
