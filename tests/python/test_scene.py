"""A Scene, by itself and under renderers."""

import copy
import gc
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest
import tilereel
from helpers import HARBOUR, ROOT, cases, name_of, read
from tilereel import Playback, Scene, Tile, TileLayerRenderer, find_tileanims, load_map

WALK = ROOT / "examples/walk/walk.tmj"
PICTURES = ("*.png", "*.jpg", "*.bmp", "*.gif", "*.webp")


def scene_of(file, **options):
    return Scene(load_map(file, **options), tile_clips=find_tileanims(file.parent))


def pixels(renderer, **options):
    target = np.zeros((renderer.size[1], renderer.size[0], 4), np.uint8)
    renderer.render(target, current_time_ms=0, **options)
    return target


def answers(scene):
    """What every cell shows, and every collider, at a few times."""
    width, height = scene.data.map_size
    layers = scene.data.get_layers(layer_type="tile")
    cells = [(layer.id, x, y) for layer in layers for x in range(width) for y in range(height)]
    found = [scene.size]
    for time in (0, 130, 777):
        found += [scene.inspect(*cell, time) for cell in cells[:3000]]
        found += [
            (each.layer.name, each.cell, each.object_id, each.shape.outline)
            for each in scene.colliders((-999, -999, 9999, 9999), current_time_ms=time)
        ]
    return found


@pytest.mark.parametrize("file", [WALK, HARBOUR], ids=lambda file: file.stem)
@pytest.mark.parametrize("read_images", [False, True])
def test_it_answers_alike_with_no_art_on_the_disk(file, read_images, tmp_path):
    bare = shutil.copytree(
        file.parents[1], tmp_path / "a", ignore=shutil.ignore_patterns(*PICTURES)
    )
    moved = bare / file.parent.name / file.name
    scene = scene_of(moved, read_images=read_images)
    assert answers(scene) == answers(scene_of(file))
    assert scene.warnings == []
    assert bool(scene.data.warnings) == read_images


@pytest.mark.parametrize("folder", cases("tiled"), ids=name_of)
def test_each_tiled_case_answers_alike_without_reading_its_images(folder):
    file = folder / read(folder / "case.json")["map"]
    assert answers(scene_of(file, read_images=False))[1:] == answers(scene_of(file))[1:]


def test_a_server_needs_no_pygame():
    code = f"""import sys
sys.path, sys.modules["pygame"] = {sys.path!r}, None
from tilereel import Scene, load_map
scene = Scene(load_map({str(WALK)!r}, read_images=False))
assert scene.colliders((106, 74, 8, 3))"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_renderers_share_a_scene_and_a_copy_is_apart():
    scene = scene_of(WALK)
    copies = [scene.copy(), copy.copy(scene)]
    first, second = TileLayerRenderer(scene), TileLayerRenderer(scene, threads=2)
    before = pixels(first)
    first.set_cell("things", 8, 8, Tile(ttype=0, variant=3))
    scene.set_layer_visible("ground", False)
    assert first.scene is scene
    assert scene.get_tile_at("things", 8, 8).variant == 3
    assert (pixels(second) != before).any()
    assert (pixels(second) == pixels(first)).all()
    assert tilereel.diff(scene, first) is None
    del scene, first
    gc.collect()
    for each in copies:
        assert (pixels(TileLayerRenderer(each)) == before).all()
        assert tilereel.diff(each, second).time_ms == 0
    with pytest.raises(TypeError, match="give those options to Scene"):
        TileLayerRenderer(copies[0], tile_clips=[])


def test_a_scene_has_all_of_a_clip_map_and_a_plain_renderer_its_tiles():
    data = load_map(ROOT.joinpath("tests/fuzz/seeds/map-clips.json"))
    assert tilereel.diff(Scene(data), Scene(data, object_layers=True)) is None
    assert tilereel.diff(Scene(data), TileLayerRenderer(data)) is not None
    only_tiles = Scene(data, layer_opacity=False, object_layers=False, image_layers=False)
    assert tilereel.diff(only_tiles, TileLayerRenderer(data)) is None


def test_a_misspelt_name_warns_in_the_renderer_and_leaves_the_scene_alone():
    scene = scene_of(WALK)
    renderer, playback = TileLayerRenderer(scene), Playback()
    playback.trigger("things", (8, 8), "chest-opn", 0)
    assert len(renderer.ended_clips(playback, -1, 1)) == 1
    assert [each.code for each in renderer.warnings] == ["unknown-clip"]
    assert [each.hint for each in scene.check(playback)] == ["did you mean 'chest-open'?"]
    assert scene.warnings == []
    scene.reload_clips(find_tileanims(WALK.parent))
    assert renderer.warnings == []


def test_threads_draw_while_another_edits():
    scene = scene_of(WALK)
    tiles = [Tile(ttype=0, variant=n, properties={"n": n}) for n in range(4)]
    allowed = set()
    for tile in tiles:
        scene.set_cell("things", 8, 8, tile)
        allowed.add(pixels(TileLayerRenderer(scene)).tobytes())
    seen = []

    def draw():
        renderer = TileLayerRenderer(scene)
        seen.extend(pixels(renderer).tobytes() in allowed for _ in range(40))

    threads = [threading.Thread(target=draw) for _ in range(2)]
    for thread in threads:
        thread.start()
    for count in range(2000):
        scene.set_cell("things", 8, 8, Tile(ttype=0, variant=count % 4, properties={"n": count}))
    for thread in threads:
        thread.join()
    assert seen == [True] * 80
