"""The player and the example games, driven by keys on an X server."""

import os
import re
import shutil
import sys

from aseprite_files import row_map, write_door
from helpers import BIN, HARBOUR, ROOT, render, tilereel, wait_for
from window import opened


def test_the_player_shows_a_world_and_follows_its_saves(display, tmp_path):
    for name in ("valley", "meadow"):
        shutil.copytree(ROOT / "examples" / name, tmp_path / name)
    world = tmp_path / "valley/valley.world"
    with opened([BIN / "tilereel", "play", world], display) as window:
        window.press("h space r 2", "paused at 0 ms")
        dry = render(world, tmp_path, "--hide-layer=water")
        wait_for(lambda: window.shows(dry))
        world.write_text(world.read_text().replace("middle", "gone"))
        wait_for(lambda: "broken save" in window.title())
        world.write_text(world.read_text().replace("gone", "north"))
        swapped = render(world, tmp_path, "--hide-layer=water")
        wait_for(lambda: window.shows(swapped))


def test_the_player_follows_the_saves_of_an_aseprite_sheet(display, tmp_path):
    write_door(tmp_path / "door.aseprite")
    map_file = row_map(tmp_path / "map.tmj", [1, 2, 3] * 32)
    with opened([BIN / "tilereel", "play", map_file], display) as window:
        window.press("h space r period", "paused at 100 ms")
        options = (
            "--time=100",
            f"--scale={int(re.search(r'zoom (.*?)%', window.title())[1]) // 100}",
        )
        before = render(map_file, tmp_path, *options)
        wait_for(lambda: window.shows(before))
        write_door(tmp_path / "door.aseprite", mark=200)
        after = render(map_file, tmp_path, *options)
        wait_for(lambda: window.shows(after))


def test_the_player_obeys_keys_and_follows_saves(display, tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "harbour")
    map_file = folder / HARBOUR.name
    with opened([BIN / "tilereel", "play", map_file], display) as window:
        window.press("h space r", "paused at 0 ms")
        first = render(map_file, tmp_path, "--scale=2")
        wait_for(lambda: window.shows(first))
        window.press("2 bracketright", "speed 2x")
        bare = render(map_file, tmp_path, "--scale=2", "--hide-layer=shore")
        wait_for(lambda: window.shows(bare))

        good = map_file.read_text()
        map_file.write_text(good[:100])
        wait_for(lambda: "broken save" in window.title())
        map_file.write_text(
            good.replace('"frame_stride": 1', '"frame_stride": 0').replace(
                '"ttype": 2', '"ttype": 0'
            )
        )
        edited = render(
            map_file, tmp_path, "--scale=2", "--hide-layer=shore", "--background=#202228"
        )
        wait_for(lambda: window.shows(edited))

        window.press("period", "paused at")
        wait_for(lambda: "paused at 0 ms" not in window.title())
        window.press("r minus Right", "zoom 100%")
        moved = render(
            map_file, tmp_path, "--hide-layer=shore", "--camera=48,0", "--background=#202228"
        )
        wait_for(lambda: window.shows(moved))


def test_without_a_display_play_points_to_render():
    environment = {
        k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "SDL_VIDEODRIVER"
    }
    assert (
        "tilereel render" in tilereel("play", HARBOUR, status=1, env=environment, timeout=20).stderr
    )


def test_the_sdl_example_opens_its_door(display):
    with opened([BIN / "sdl-game"], display) as window:
        wait_for(lambda: "shut" in window.title())
        window.press("space", "The door is open")


def test_the_pygame_example_zooms_and_picks_up_coins(display):
    environment = {**display, "PYTHONPATH": str(ROOT / "build/release/python")}
    with opened([sys.executable, "examples/pygame_walk.py"], environment) as window:
        wait_for(lambda: "0 coins" in window.title())
        window.press("minus", "zoom 2.5")
        window.run("keydown", "Left")
        wait_for(lambda: "2 coins" in window.title())
        window.run("keyup", "Left")
