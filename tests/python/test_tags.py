"""A game triggers the tags of Aseprite sheets."""

import numpy as np
import pytest
import tilereel
from aseprite_files import asking_for, frames_shown, row_map, write_door
from helpers import read, write
from tilereel import Playback, Scene, Tile, TileLayerRenderer, find_tileanims, load_map

SHEETS = ["door.aseprite", "gate.aseprite", "wall.aseprite"]


@pytest.fixture
def source(tmp_path):
    """Two tiles of a door, a gate whose tag "open" is another, and a wall that has no tags."""
    write_door(tmp_path / SHEETS[0])
    write_door(tmp_path / SHEETS[1], 50, [("open", 0, 2, "reverse", 1), ("sway", 3, 3)])
    write_door(tmp_path / SHEETS[2], 99, [])
    tiles = [asking_for(1, "shut"), asking_for(2, "shut")]
    return row_map(tmp_path / "map.tmj", [2, 3, 12, 22], SHEETS, tiles)


def renderer_of(file):
    return TileLayerRenderer(Scene(load_map(file), tile_clips=find_tileanims(file.parent)))


def picture(renderer, time, playback=None):
    target = np.zeros((renderer.size[1], renderer.size[0], 4), np.uint8)
    renderer.render(target, current_time_ms=time, playback=playback)
    return target


def assert_opens(renderer):
    playback = Playback()
    doors = playback.trigger("ground", (0, 0, 2, 1), "open", 1000)
    rest = playback.trigger("ground", (2, 0, 2, 1), "open", 1000, next_clip="sway")
    times = (999, 1000, 1050, 1210, 1260, 1350, 5000)
    assert [frames_shown(picture(renderer, time, playback)) for time in times] == [
        [0, 0, 2, 2], [1, 1, 2, 2], [2, 2, 2, 2], [2, 2, 1, 0], [3, 3, 0, 1], [3, 3, 3, 2],
        [3, 3, 3, 0],
    ]  # fmt: skip
    assert picture(renderer, 1000, playback)[0, ::4, 0].tolist() == [50, 90, 50, 50]
    ended = renderer.ended_clips(playback, 0, 9000)
    assert [(each.id, each.time_ms) for each in ended] == [(doors, 1280), (rest, 1350)]
    assert renderer.warnings == []


def test_each_cell_plays_the_tag_of_its_own_sheet(source):
    assert_opens(renderer_of(source))


@pytest.mark.parametrize("job", ["optimize", "convert", "clips"])
def test_tags_can_be_triggered_after_a_job(job, source, tmp_path):
    made = tmp_path / "out/map.json"
    if job == "optimize":
        tilereel.optimize(source, tmp_path / "first/map.tmj")
        tilereel.optimize(tmp_path / "first/map.tmj", made)
    else:
        tilereel.convert(source, made, to="clips" if job == "clips" else "tiled")
    assert_opens(renderer_of(made))


@pytest.mark.parametrize("properties", [{}, {"key": "brass"}])
def test_tags_can_be_triggered_in_a_saved_game(properties, source, tmp_path):
    scene = Scene(load_map(source))
    scene.set_cell("ground", 0, 0, Tile(0, 1, properties=properties))
    scene.save(tmp_path / "saved/game.tmj")
    assert_opens(renderer_of(tmp_path / "saved/game.tmj"))


def test_a_tile_keeps_its_number_and_its_collider_in_every_frame(source):
    document = read(source)
    box = {"type": "objectgroup", "objects": [{"x": 0, "y": 0, "width": 4, "height": 4}]}
    document["tilesets"][2]["tiles"] = [{"id": 1, "objectgroup": box}]
    scene = Scene(load_map(write(source, document)))
    info = scene.inspect("ground", 3, 0, 160)
    assert (info.rule, info.frame, info.variant) == ("timeline", 2, 1)
    assert [each.cell for each in scene.colliders((0, 0, 16, 4), current_time_ms=160)] == [(3, 0)]


def test_a_tag_can_be_paused_and_a_saved_file_is_seen(source):
    write_door(source.with_name(SHEETS[0]), listed=[("shut", 0, 3)])
    renderer, playback = renderer_of(source), Playback()
    playback.pause(120, clip="shut")
    assert frames_shown(picture(renderer, 360, playback)) == [1, 1, 3, 3]
    write_door(source.with_name(SHEETS[0]), listed=[("shut", 2, 2)])
    renderer.scene.reload()
    assert frames_shown(picture(renderer, 0)) == [2, 2, 0, 0]
