"""The calls that come from tilemap-parser, and the Surfaces that they return."""

import gc
import os
import pickle
import subprocess
import sys
import zipfile
from dataclasses import FrozenInstanceError
from pathlib import Path

import numpy as np
import pygame
import pytest
from helpers import HARBOUR, SEEDS, SHARED, needs_shared, public_cases, read, write
from PIL import Image
from tilereel import MapParseError, TileLayerRenderer, load_map


def cell(x, y, ttype, variant, **more):
    return {f"{x};{y}": {"pos": f"{x};{y}", "ttype": ttype, "variant": variant, **more}}


def area(x, y, w, h, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def thing(w, h, ttype, variant, **animation):
    stated = {"animation": {"frame_duration_ms": 50, **animation}} if animation else {}
    return {"area": area(3, 5, w, h), "ttype": ttype, "variant": variant, **stated}


STRIDE = {"frame_count": 3, "frame_duration_ms": 80}
TILESETS = [
    {"path": "sheet.png", "firstgid": 10},
    {"path": "odd.png", "animation": STRIDE | {"frame_stride": 2, "frame_h": 20, "loop": False}},
    {"path": "gone.png"},
    {"path": "odd.png", "animation": STRIDE},
]
THINGS = [
    thing(16, 16, 0, 1) | {"properties": {"gold": 2}},
    *(thing(*each) for each in ((64, 40, 1, 0), (21, 21, 0, 2), (48, 32, 0, 4), (9, 9, 2, 0))),
    *(thing(*each) for each in ((7, 9, 0, 0), (0, 0, 3, 0), (7, 7, 0, 9), (9, 9, 0, -1))),
    *(thing(*each) for each in ((16, 8, 1, 9), (16, 9, 1, 9), (5, 5, 8, 0), (20, 20, 3, 1))),
    thing(16, 16, 0, 1, frame_count=3, speed=2, frames=[2, 0, 40]),
    thing(20, 20, 0, 0, frame_count=5, loop=False),
    thing(60, 60, 0, 0, frame_count=2),
    thing(9, 9, 2, 0, frame_count=2),
]
PLACEMENTS = [
    area(5, 41, 25, 15, pid=1, mode="repeat"),
    area(50, 20, 13, 31, pid=2),
    area(900, 0, 0, 4, pid=3),
]
LAYERS = [
    {"z_index": 5, "tiles": cell(0, 0, 0, 1) | cell(1, 0, 0, 2, flip_h=True, gid=99)},
    {"visible": False, "tiles": cell(0, 0, 0, 3, flip_d=True) | cell(1, 0, 0, 2, flip_h=True)},
    {"collision_enabled": False, "tiles": cell(0, 0, 0, 4)},
    {"type": "object", "objects": dict(enumerate(THINGS))},
    {"type": "image", "visible": False, "image_path": "odd.png", "image_rect": area(0, 0, 200, 99)},
    {"type": "image", "z_index": 9, "image_path": "small.png"},
    {"type": "image", "image_path": "small.png", "image_rect": area(33, 17, 25, 13)}
    | {"image_placements": PLACEMENTS},
    {"type": "image", "image_path": "gone.png"},
]


@pytest.fixture
def file(tmp_path):
    random = np.random.default_rng(1)
    for name, shape in {"sheet": (32, 48), "odd": (40, 64), "small": (6, 10)}.items():
        noise = random.integers(0, 256, (*shape, 4), np.uint8)
        Image.fromarray(noise).save(tmp_path / f"{name}.png")
    layers = [{"name": f"layer {n}", "type": "tile", **each} for n, each in enumerate(LAYERS)]
    meta = {"tile_size": "16;16", "map_size": "3;2", "render_scale": 1.5}
    tree = {"meta": meta, "resources": {"tilesets": TILESETS}, "data": {"layers": layers}}
    return write(tmp_path / "map.json", tree)


@pytest.mark.parametrize("source", ["own", pytest.param("public", marks=needs_shared)])
def test_each_call_answers_as_tilemap_parser_does(source, file, tmp_path):
    maps = [file, HARBOUR, SEEDS / "map-clips.json"]
    if source == "public":
        maps[1:] = [case / read(case / "case.json")["map"] for case in public_cases("clip-maps")]
    environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment = os.environ | environment | {"PYTHONPATH": os.pathsep.join(sys.path)}
    answers = []
    for module in ("tilereel", "tilemap_parser"):
        script, output = Path(__file__).with_name("survey_map_calls.py"), tmp_path / module
        subprocess.run([sys.executable, script, module, output, *maps], check=True, env=environment)
        answers.append(pickle.loads(output.read_bytes()))
    ours, theirs = answers
    assert len(theirs[str(file)]) > 300
    for name in theirs:
        assert ours[name] == theirs[name], name


def drawn(renderer):
    screen = pygame.Surface(renderer.size, pygame.SRCALPHA, 32)
    renderer.render(screen, current_time_ms=0)
    return screen


def test_tileset_surfaces_replace_sheets(file):
    green, gone = pygame.Surface((48, 32)), pygame.Surface((16, 16))
    green.fill((0, 200, 0))
    for key in (0, "sheet.png", "art/sheet.bmp", "sheet"):
        data = load_map(file, tileset_surfaces={key: green, "gone": gone, 1: None, "other": gone})
        assert data.surfaces[0] is green
        assert data.get_tile_surface(0, 1).get_at((0, 0)) == (0, 200, 0, 255)
        assert drawn(TileLayerRenderer(data)).get_at((1, 1)) == (0, 200, 0, 255)
        assert data.get_tile_surface(2, 0).get_size() == (16, 16)
        missing = [each.pointer for each in data.warnings if each.code == "missing-image"]
        assert missing == ["/data/layers/7/image_path"]
    for wrong, cause in (({0: gone}, "be 48x32"), ({2: pygame.Surface((17, 16))}, "multiple of")):
        with pytest.raises(MapParseError, match=cause):
            load_map(file, tileset_surfaces=wrong)
    with pytest.raises(MapParseError, match="gone"):
        load_map(file, tileset_surfaces={0: green}, skip_missing_images=False)


def test_visible_is_the_one_field_that_can_be_set(file):
    data = load_map(file)
    renderer = TileLayerRenderer(data, include_hidden_layers=True)
    screen = pygame.Surface(renderer.size, 0, 32)
    renderer.update(screen, current_time_ms=0)
    renderer.warm_cache()
    data.get_layer(0).visible = False
    assert renderer.update(screen, current_time_ms=0)
    assert renderer.render(screen).visible_layers == 2
    with pytest.raises(FrozenInstanceError):
        data.get_layer(0).opacity = 0.5
    del renderer
    gc.collect()
    assert not data.get_layer(0)._drawn_by


def test_files_are_sought_where_the_map_was(file, tmp_path, monkeypatch):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/extra.png").touch()
    monkeypatch.chdir(tmp_path)
    data = load_map("map.json", extra_search_base="more")
    monkeypatch.chdir("more")
    assert data.resolve_image_path("extra.png") == tmp_path.resolve() / "more/extra.png"
    assert data.get_raw() == read(file)
    with zipfile.ZipFile(tmp_path / "maps.zip", "w") as archive:
        archive.write(file, "maps/map.json")
        packed = load_map(zipfile.Path(archive, "maps/map.json"))
        assert packed.get_raw() == read(file)
        assert packed.resolve_image_path("../art/a.png") == Path("art/a.png")


def test_a_scale_is_checked(file):
    data = load_map(file)
    for scale in (0, -1, float("nan"), float("inf"), "2", 1e9):
        with pytest.raises(ValueError, match=r"render_scale|limit"):
            data.get_placed_image_layer_surface(6, render_scale=scale)
        with pytest.raises(ValueError, match=r"render_scale|limit"):
            data.get_object_animation(data.get_object(1), scale)


def test_a_clip_object_lies_where_it_is_drawn(file):
    data = load_map(file)
    assert (data.get_object(0).shape.bounds, data.get_object(0).position) == (
        (4, 7, 24, 24),
        (4, 7),
    )


def copies(data):
    return [
        data.get_tile_surface(0, 1),
        data.get_object_surface(data.get_object(0)),
        data.get_object_surfaces(3, scaled=True)[0][0],
        data.get_placed_image_layer_surface(6),
        *data.get_object_animation(data.get_object(13))["frames"],
    ]


def shared(data):
    return [
        data.get_tile_surface(0, 1, copy_surface=False),
        data.get_object_surfaces(3, scaled=True, copy_surface=False)[0][0],
        data.get_image_layer_surface(5),
        data.background_layer.surface,
        data.surfaces[0],
    ]


def as_bytes(surfaces):
    return [pygame.image.tobytes(surface, "RGBA") for surface in surfaces]


def test_drawing_on_a_surface_changes_no_later_one(file):
    data = load_map(file)
    before = as_bytes(copies(data))
    for surface in (*copies(data), data.surfaces[0], data.background_layer.surface):
        surface.fill((1, 2, 3, 0))
    assert as_bytes(copies(data)) == before
    assert data.surfaces[0].get_at((0, 0)) == (1, 2, 3, 0)
    assert all(a is b for a, b in zip(shared(data), shared(data), strict=True))
    data.surfaces = data.background_layer.surface = None
    assert data.surfaces is data.background_layer.surface is None


def test_surfaces_suit_a_display_that_comes_later(file, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.quit()
    data = load_map(file)
    early = [*copies(data), *shared(data)]
    try:
        pygame.display.set_mode((8, 8))
        fastest = pygame.Surface((1, 1)).convert_alpha().get_masks()
        assert {each.get_masks() for each in (*early, *copies(data), *shared(data))} == {fastest}
    finally:
        pygame.display.quit()
    assert as_bytes(early) == as_bytes([*copies(data), *shared(data)])


def test_surfaces_follow_a_display_with_red_first(file, monkeypatch):
    """No driver here has one, so the conversion stands in for it."""
    from tilereel import _surfaces

    def red_first(surface):
        return pygame.image.frombytes(*as_bytes([surface]), surface.get_size(), "RGBA")

    data = load_map(file)
    data.surfaces[0].fill((1, 2, 3, 4))
    before = as_bytes([*copies(data), *shared(data)])
    monkeypatch.setattr(_surfaces, "display_format", lambda: "another")
    monkeypatch.setattr(_surfaces, "for_display", red_first)
    after = [*copies(data), *shared(data)]
    assert {each.get_masks()[0] for each in after} == {0xFF}
    assert as_bytes(after) == before


FAULTS = SHARED / "faults"


@needs_shared
def test_the_shared_faults():
    hidden = load_map(FAULTS / "python-hidden-background/map.json")
    assert hidden.background_layer.image_path == "s.png"

    placed = load_map(FAULTS / "python-placed-image/map.json")
    assert placed.get_placed_image_layer_surface("sky").get_size() == (64, 32)
    assert (placed.get_placed_image_layer_surface("hid"), placed.map_size) == (None, (3, 2))

    data = load_map(FAULTS / "python-objects/m.tmx")
    (flipped, *_), (_, *place) = data.get_object_surfaces("objs")
    mirrored = pygame.transform.flip(data.get_tile_surface(0, 0), True, False)
    assert (as_bytes([flipped]), place) == (as_bytes([mirrored]), [48, 48, 7])
    assert data.get_object_surfaces("shifted")[0][1:] == (32, 16, 9)
    wall, chest = data.get_object(2), data.get_tile_info(0, 0)
    assert (wall.class_name, wall.shape.bounds[2:]) == ("wall", (30, 30))
    assert (chest.class_name, chest.colliders[0].shape.bounds) == ("chest", (0, 8, 16, 8))
    assert (data.parsed.tilesets[0].tile_count, data.get_object(4).visible) == (3, False)
