"""A game's use of a converted map, in real Godot. play.gd does the playing, in one run."""

import shutil
from pathlib import Path

import numpy as np
from godot_maps import typed
from godot_project import Project, needs_godot
from helpers import ROOT, VILLAGE, assert_alike, tilereel, write, write_sheet
from PIL import Image
from tilereel import Scene, TileLayerRenderer, load_map

GRASS, WALL, DOOR, AJAR, OPEN, WATER, WAVE, CROWN, TRUNK, WEST, ROAD, EAST = range(12)
ODD_TEXT = 'a"]\n[node name="x"]\\ \t%s/é水 ${b} ")'
HERO = "ff00ff"


def yard_tileset(folder):
    write_sheet(folder / "sheet.png", 4, 3, (16, 16))
    box = {"type": "objectgroup", "objects": [{"id": 1, "x": 2, "width": 12, "height": 16}]}
    data = typed(hard=True, hits=3, drag=2, **{ODD_TEXT: ODD_TEXT})
    data.append({"name": "glow", "type": "color", "value": "#80102030"})
    waves = [{"tileid": WATER, "duration": 100}, {"tileid": WAVE, "duration": 50}]
    tiles = [
        {"id": WALL, "type": "stone", "objectgroup": box, "properties": data},
        {"id": DOOR, "objectgroup": box, "properties": typed(drag=0.5)},
        {"id": WATER, "animation": waves},
        {"id": CROWN, "properties": typed(y_sort_origin=12)},
        {"id": TRUNK, "properties": typed(y_sort_origin=-4)},
    ]
    roads = {WEST: ("west", 1, 0), ROAD: ("middle", 1, 1), EAST: ("east", 0, 1)}
    tiles += [{"id": tile, "properties": typed(part=road[0])} for tile, road in roads.items()]
    wang = {"name": "ways", "type": "edge", "colors": [{"name": "road", "color": "#ff0000"}]}
    wang["wangtiles"] = [
        {"tileid": tile, "wangid": [0, 0, right, 0, 0, 0, left, 0]}
        for tile, (_, right, left) in roads.items()
    ]
    made = {"firstgid": 1, "name": "yard", "image": "sheet.png", "columns": 4, "tiles": tiles}
    return made | {"tilewidth": 16, "tileheight": 16, "wangsets": [wang]}


def write_yard(folder):
    grid = {"width": 8, "height": 6}

    def cells(name, tiles, rest=-1, **more):
        data = [tiles.get((x, y), rest) + 1 for y in range(6) for x in range(8)]
        return {"type": "tilelayer", "name": name, "data": data, **grid, **more}

    def objects(name, *listed, **more):
        return {
            "type": "objectgroup",
            "name": name,
            "objects": listed,
            "draworder": "index",
            **more,
        }

    post = {"id": 1, "gid": WALL + 1, "x": 96, "y": 60, "width": 16, "height": 32}
    fence = {"id": 2, "x": 50.5, "y": 64, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 14}]}
    marks = objects(
        "marks",
        {"id": 3, "name": ODD_TEXT, "type": ODD_TEXT, "x": 3, "y": 4, "point": True},
        {"id": 4, "name": "zone", "type": "trap", "y": 80, "width": 99, "height": 16},
        {"id": 5, "name": "zone", "width": 9, "height": 9, "properties": typed(say=ODD_TEXT, n=2)},
    )
    standing = [cells("trees", {(2, 2): CROWN, (2, 3): TRUNK}), objects("posts", post)]
    layers = [
        cells("ground", {(0, 2): WATER}, GRASS),
        cells("walls", {(4, 0): WALL, (4, 1): DOOR + (1 << 31)}),
        {"type": "group", "name": "standing", "layers": standing, "properties": typed(y_sort=True)},
        objects("fences", fence, properties=typed(collides=True)),
        cells("clouds", {(3, 4): WAVE}, parallaxx=0.5, parallaxy=0.75),
        marks,
    ]
    frames = [
        {"sheet": "sheet.png", "variant": tile, "duration_ms": time}
        for tile, time in ((AJAR, 100), (OPEN, 200))
    ]
    write(folder / "yard.tanim.json", {"version": 1, "clips": {"open": {"frames": frames}}})
    document = {"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    document |= {"parallaxoriginx": 30, "parallaxoriginy": 10, **grid}
    return write(
        folder / "yard.tmj", document | {"layers": layers, "tilesets": [yard_tileset(folder)]}
    )


def check_play(seen, sheet):
    def color(tile):
        return bytes(sheet.getpixel((tile % 4 * 16, tile // 4 * 16))[:3]).hex()

    # A body with a radius of 2 meets the wall, the door and the fence, but passes through an area.
    assert seen["stops"] == [64, 64, 48, 118]
    assert seen["sorted"] == [color(CROWN), HERO, color(WALL), HERO]
    assert seen["elapsed"] == [100, 200, 0]
    assert seen["water"] == [color(WATER), color(WAVE)]
    assert seen["started"] == [False, False, True]
    assert seen["door"] == [color(tile) for tile in (AJAR, OPEN, OPEN, DOOR, OPEN)]
    assert seen["ended"] == [["walls", 4, 1, "open", 300], ["walls", 4, 1, "open", 600]]
    assert (seen["through_door"], seen["door_flip"]) == (118, True)
    assert seen["painted"] == color(WAVE)
    assert seen["terrain"] == ["road", "west", "middle", "east"]
    assert seen["example"] == "chest-open"


def check_data(seen):
    assert seen["data"] == {
        "class": ["String", "stone"],
        "hard": ["bool", True],
        "hits": ["int", 3],
        "drag": ["float", 2.0],
        "glow": ["Color", "10203080"],
        ODD_TEXT: ["String", ODD_TEXT],
        "y_sort_origin": ["int", 0],
        "part": ["String", ""],
    }
    odd, trap, zone = seen["objects"]
    assert (odd["name"], odd["groups"], odd["node"][1:]) == (
        ODD_TEXT,
        [ODD_TEXT],
        ["Marker2D", 3, 4],
    )
    assert (trap["node"], trap["groups"]) == (["zone", "Area2D", 0, 80], ["trap"])
    assert (zone["node"][0], zone["properties"]) == ("zone_5", {"say": ODD_TEXT, "n": 2})


def check_world(seen, town):
    door = min(Scene(load_map(town)).links.doors, key=lambda door: door.to)
    assert seen["world"] == {
        "scene": f"{door.to}.tscn",
        "at": [16 * part + 8 for part in door.cell],
        "shares_tiles": True,
        "arrival": "town",
        "sorts": True,
    }


@needs_godot
def test_a_game_plays_converted_maps(tmp_path):
    shutil.copytree(ROOT / "examples/godot", tmp_path / "game")
    project = Project(tmp_path / "game")
    yard = write_yard(tmp_path)
    assert project.convert("yard", yard) == ""
    tilereel("convert", ROOT / "examples/walk/walk.tmj", "-o", project.folder / "walk/level.tscn")
    for town in (project.folder / "maps/world/town.tscn", tmp_path / "world/town.json"):
        tilereel("build", VILLAGE, "--seed=3", "-o", town)
    shutil.copy(Path(__file__).with_name("play.gd"), project.folder)
    project.import_files()
    # The script runs in the editor too.
    project.godot("--headless", "--editor", "--quit-after", "30", "res://maps/yard/level.tscn")
    seen = project.run("play.gd")

    assert project.complaints == []
    check_play(seen, Image.open(tmp_path / "sheet.png"))
    check_data(seen)
    check_world(seen, tmp_path / "world/town.json")
    wanted = np.zeros((96, 128, 4), np.uint8)
    TileLayerRenderer(Scene(load_map(yard))).render(
        wanted, (20, 10), current_time_ms=0, parallax=True
    )
    scrolled = Image.open(project.folder / "scrolled.png")
    assert_alike(scrolled.crop((0, 0, 108, 86)), Image.fromarray(wanted[:86, :108]))
    # Godot has saved the TileSet in its own way, but nobody has edited it.
    assert project.convert("yard", yard, "--no-clips") == ""
