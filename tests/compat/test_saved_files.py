"""Files that earlier releases wrote or read still open whole. The files must stay unedited."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import tilereel as module
from aseprite_files import frames_shown
from helpers import ask, assert_alike, diagnostics, read, render, tilereel
from PIL import Image
from saving import LEDGER, contents

HERE = Path(__file__).parent
SAVED, WORLD, OUTPUTS = HERE / "saved", HERE / "saved-world", HERE / "saved-outputs"
ROOMS = ["-hut-001-n0", "-inn-001-n0", "-inn-001-n0-upperFloor-n1"]


def maps_in(folder):
    return {file.stem for file in folder.glob("*.json")}


@pytest.mark.parametrize("folder", sorted(HERE.glob("saved*")), ids=lambda folder: folder.name)
def test_no_file_has_a_fault(folder):
    assert diagnostics(*(file for file in folder.rglob("[!.]*") if file.is_file())) == []


@pytest.mark.parametrize("name", ["clips.json", "tiled.tmx", "tiled.tmj"])
def test_a_map_plays_as_it_did(name, tmp_path):
    picture = render(SAVED / name, tmp_path, "--time=250", "--camera=0,0", "--scale=1")
    assert_alike(picture, SAVED / "at-250ms.png")
    assert module.diff(SAVED / name, SAVED / "tiled.tmj") is None


def test_a_sidecar_loads_whole():
    data = module.load_map(SAVED / "clips.json")
    renderer = module.TileLayerRenderer(data, tile_clips=SAVED / "clips.tanim.json")
    assert data.warnings + renderer.warnings == []
    array = np.zeros((renderer.size[1], renderer.size[0], 4), np.uint8)
    assert renderer.render(array, (0, 0), current_time_ms=250).visible_layers == 1
    assert_alike(Image.fromarray(array), SAVED / "at-250ms.png")


def test_a_state_and_its_composite_make_maps(tmp_path):
    built = module.build(SAVED / "session-editor-state.json", tmp_path / "built.json", seed=1)
    assert built.animations[0].cells > 0
    config = SAVED / "map-generator-config.json"
    tilereel("generate", config, "--seed=1", "--extrude=1", "-o", tmp_path / "m.json")
    tilereel("optimize", tmp_path / "m.json", "-o", tmp_path / "p.tmj", "--max-size=64", "--verify")


def test_objects_groups_and_colliders_are_all_there():
    data = module.load_map(HERE / "saved-objects/map.tmx")
    fence, chest, sign = data.objects
    assert (data.orientation, data.class_name, data.origin) == ("orthogonal", "level", (0, 0))
    assert (fence.id, fence.name, fence.class_name) == (1, "fence", "wall")
    assert (fence.points, fence.position, fence.rotation) == ([(0, 0), (8, 4)], (3, 3), 0)
    assert (chest.id, chest.class_name, chest.opacity) == (2, "chest", 1)
    assert (chest.flip_h, chest.flip_v, chest.flip_d) == (True, False, False)
    assert chest.all_properties == {"gold": 5, "locked": True}
    assert (sign.text, sign.visible) == ("Keep out", False)

    layer = data.get_layer(chest.layer_id)
    assert (layer.class_name, layer.offset, layer.parallax) == ("", (2, 1), (0.5, 1))
    assert layer.groups == (module.Group("all", "floor", True, {}),)

    info = data.get_tile_info(ttype=0, variant=0)
    assert isinstance(info, module.TileInfo)
    assert (info.class_name, info.properties) == ("chest", {"gold": 5})
    assert info.frames == [(0, 100), module.TileFrame(variant=1, duration_ms=50)]
    lid = module.Shape("rectangle", [(0, 2), (4, 2), (4, 4), (0, 4)])
    assert info.colliders == [module.Collider(1, "lid", "solid", {}, lid)]


def test_saved_settings_are_built(tmp_path):
    state = HERE / "saved-settings/session-editor-state.json"
    tilereel("build", state, "-o", tmp_path / "a/mill.json")
    tilereel("build", state, "-o", tmp_path / "b/mill.json", "--seed=7")
    for name in ("mill.json", "map-2.json"):
        made = read(tmp_path / "a" / name)
        assert made == read(tmp_path / "b" / name)
        assert (made["width"], made["tilesets"][0]["spacing"]) == (14, 2)


def test_a_state_a_config_and_element_files_make_their_worlds(tmp_path):
    assert module.build(WORLD / "state.json", tmp_path / "a/east.json").warnings == []
    assert module.generate(WORLD / "parts/config.json", tmp_path / "b/east.json", seed=1) == []
    expected = {town + room for town in ("east", "west") for room in ("", *ROOMS)}
    assert maps_in(tmp_path / "a") == maps_in(tmp_path / "b") == expected
    tilereel("generate", WORLD / "parts/element-files.json", "-o", tmp_path / "c/one.json")
    assert maps_in(tmp_path / "c") == {"one", "two"}


@pytest.mark.parametrize("state", ["as saved", "sheet changed", "no ledger"])
def test_a_ledger_says_whether_a_sheet_may_be_replaced(state, tmp_path):
    out = shutil.copytree(OUTPUTS / "packed", tmp_path / "out")
    if state == "sheet changed":
        shutil.copy(SAVED / "image.png", out / "map.png")
    elif state == "no ledger":
        (out / LEDGER).unlink()
    before = (out / "map.png").read_bytes()
    tilereel("optimize", SAVED / "tiled.tmj", "--extrude=1", "-o", out / "map.tmj")

    is_ours = state == "as saved"
    sheet = "map.png" if is_ours else "map-2.png"
    assert {file.name for file in out.glob("*.png")} == {"map.png", sheet}
    assert read(out / "map.tmj")["tilesets"][0]["image"] == sheet
    assert ((out / "map.png").read_bytes() != before) == is_ours


def generate_again(folder, status=0):
    config = WORLD / "parts/element-files.json"
    return tilereel("generate", config, "--extrude=1", "-o", folder / "one.json", status=status)


def test_a_ledger_lets_a_world_be_replaced(tmp_path):
    out = shutil.copytree(OUTPUTS / "world", tmp_path / "out")
    before = contents(out)
    generate_again(out)
    assert contents(out).keys() == before.keys()
    assert all(file.read_bytes() != held for file, held in before.items())


def test_a_world_with_a_changed_map_is_spared(tmp_path):
    out = shutil.copytree(OUTPUTS / "world", tmp_path / "out")
    (out / "two.json").write_bytes((out / "two.json").read_bytes() + b" ")
    before = contents(out)
    assert "[name-taken]" in generate_again(out, status=1).stderr
    assert contents(out) == before


def saved_game(name):
    clips = HERE / "saved-game/level.tanim.json"
    return module.Scene(module.load_map(HERE / "saved-game" / name), tile_clips=clips)


@pytest.mark.parametrize("saved_as", ["changes", "map"])
def test_a_saved_game_has_every_edit(saved_as):
    scene = saved_game("level.json" if saved_as == "changes" else "later.json")
    if saved_as == "changes":
        scene.apply(read(HERE / "game-data/changes.json"))
    assert list(scene.get_cells("ground", (0, 0, 6, 1))) == [9, 0x80000005, 9, 9, 9, 0]
    assert list(scene.get_cells("ground", (0, 2, 5, 1))) == [0, 2, 3, 4, 0]
    assert scene.get_tile_at("ground", 1, 0).properties == {"hp": 3}
    assert scene.get_terrain("ground", 2, 2) == "fence"
    ground, things = scene.layers
    assert (ground.tint, ground.offset, ground.collides) == ((255, 128, 128, 255), (1, 0), True)
    assert (things.opacity, things.y_sort) == (0.8, True)
    key, added = scene.objects
    assert (key.name, key.class_name, key.opacity, key.position) == ("key", "item", 0.5, (12, 12))
    assert key.properties == {"gold": True}
    assert (added.id, added.variant, added.visible, added.position) == (3, 5, False, (20, 8))
    assert scene.warnings == []


def test_a_saved_playback_goes_on():
    scene = saved_game("level.json")
    scene.apply(read(HERE / "game-data/changes.json"))
    playback = module.Playback.from_data(read(HERE / "game-data/playback.json"))

    def shown(time):
        return [scene.inspect("ground", x, 0, time, playback=playback).variant for x in range(5)]

    assert (shown(750), shown(800)) == ([13, 4, 8, 14, 8], [13, 4, 8, 15, 8])
    assert playback.position(1000, layer="ground") == 1950


def test_a_scene_for_godot_keeps_its_numbers_and_names(tmp_path):
    """They come from a map before this one, so a first conversion would give others."""
    shutil.copytree(HERE / "godot", tmp_path, dirs_exist_ok=True)

    def relied_on():
        lines = (tmp_path / "out/level.tscn").read_text().splitlines()
        return [line for line in lines if line.startswith(("[node", "tile_map_data"))]

    before = relied_on()
    assert not tilereel("convert", tmp_path / "m.tmj", "-o", tmp_path / "out/level.tscn").stderr
    assert relied_on() == before
    shutil.rmtree(tmp_path / "out")
    tilereel("convert", tmp_path / "m.tmj", "-o", tmp_path / "out/level.tscn")
    assert relied_on() != before


@pytest.mark.parametrize("name", ["map.tmx", "clips.json"])
def test_a_map_that_names_its_sidecar_plays_as_it_did(name):
    """tests/platforms/wasm/test_loading.py has a page read the names."""
    assert module.diff(HERE / "saved-names" / name, SAVED / "clips.json") is None


@pytest.mark.parametrize("name", ["map.tmx", "clips.json"])
def test_a_tile_plays_the_clip_that_it_has_for_a_tag(name):
    """The tile has the property clip:open. Its frames last 50, 200 and 30 ms, and play once."""
    file = HERE / "saved-tags" / name
    renderer = module.TileLayerRenderer(
        module.load_map(file), tile_clips=file.with_suffix(".tanim.json")
    )
    playback = module.Playback()
    playback.trigger("ground", (0, 0), "open", 0)
    array = np.zeros((4, 4, 4), np.uint8)
    shown = []
    for time in (0, 49, 50, 250):
        renderer.render(array, (0, 0), current_time_ms=time, playback=playback)
        shown += frames_shown(array)
    assert (shown, renderer.warnings) == ([1, 1, 2, 3], [])


def test_what_the_editor_saved_into_a_tileset_plays():
    """A retimed block, a last frame that is held, and a clip over a tile's animation."""
    scene = module.Scene(
        module.load_map(HERE / "saved-in-place/coast.tmx"),
        tile_clips=HERE / "saved-in-place/coast.tanim.json",
    )

    def shown(x, y, *times):
        return [scene.inspect("Ground", x, y, time).variant for time in times]

    assert shown(1, 0, 99, 100, 170, 270) == [1, 4, 7, 1]
    assert shown(3, 0, 0, 100, 300, 9000) == [48, 49, 51, 51]
    assert shown(0, 1, 33, 34, 134) == [12, 15, 12]
    assert scene.warnings == []


def test_the_editor_knows_an_output_folder_as_its_own(editor):
    shutil.copytree(HERE / "editor-output", editor.folder, dirs_exist_ok=True)
    state = read(editor.folder / "session-editor-state.json")
    state["tilereel"]["config"]["mapsInformation"][0]["mapName"] = "farm"
    reply = ask(editor, "POST", "/api/build", {"state": state})[1]
    assert (reply["folder"], reply["maps"][0]["size"]) == ("output/session", [6, 6])
    assert maps_in(editor.folder / "output/session/generated") == {"farm"}
