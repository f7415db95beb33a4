"""The module, on whichever pygame is installed."""

import gc
import subprocess
import sys
import threading
from collections import Counter

import numpy as np
import pygame
import pytest
import tilereel
from helpers import HARBOUR, ROOT, SEEDS, VILLAGE, assert_alike, cases, name_of, read
from PIL import Image
from tilereel import TileAnimClip, TileClipFrame, TileLayerRenderer, load_map


def as_image(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


@pytest.fixture
def renderer():
    return TileLayerRenderer(load_map(HARBOUR), tile_clips=tilereel.find_tileanims(HARBOUR.parent))


def reference(renderer, **options):
    array = np.zeros((*renderer.size[::-1], 4), np.uint8)
    renderer.render(array, current_time_ms=300, **options)
    assert array[..., :3].any()
    return Image.fromarray(array)


# A case counts the warnings of tilemap-parser, which passes over these faults in silence.
MORE_WARNINGS = {
    "duplicate-names": {"empty-clip": 1},
    "fallback-beats-stride": {"empty-clip": 1},
    "fallback-empty-clip": {"empty-clip": 2, "bad-clip": 1, "bad-frame": 2},
    "hold-last-frame": {"bad-clip-option": 2},
    "malformed-leaves": {"bad-clip": 4, "bad-frame": 32},
    "pixel-woods": {"frame-out-of-range": 1},
    "random-start": {"bad-clip-option": 1},
}


@pytest.mark.parametrize("folder", cases("clip-maps"), ids=name_of)
def test_clip_map(folder):
    case = read(folder / "case.json")
    renderer = TileLayerRenderer(
        load_map(folder / case["map"]),
        tile_clips=[folder / name for name in case["clips"]],
        clip_property=case["clip_property"] or "anim_clip",
        load_optional_anim=case["anim_flag"],
    )
    codes, more = (
        Counter(w.code for w in renderer.warnings),
        Counter(MORE_WARNINGS.get(folder.name)),
    )
    assert {code: codes[code] for code in more} == more
    assert (codes - more).total() == case["warnings"]
    assert all(warning.startswith("tile_clips:") for warning in renderer.warnings)
    for shot in case["shots"]:
        screen = pygame.Surface(shot["size"], 0, 32)
        screen.fill(shot["background"])
        renderer.render(screen, shot["camera"], current_time_ms=shot["time_ms"])
        assert_alike(
            as_image(screen), folder / shot["expect"], tolerance=1 if "alpha" in folder.name else 0
        )


@pytest.mark.parametrize(
    ("arguments", "tolerance"),
    [
        ((pygame.SRCALPHA, 32), 0),
        ((0, 32, (0xFF, 0xFF00, 0xFF0000, 0)), 0),
        ((pygame.SRCALPHA, 32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF)), 2),
        ((0, 24), 0),
        ((0, 24, (0xFF, 0xFF00, 0xFF0000, 0)), 0),
        ((0, 16), 9),
    ],
)
def test_masks_depths_pitch_and_clip(renderer, arguments, tolerance):
    parent = pygame.Surface((500, 300), *arguments)
    parent.fill("black")
    target = parent.subsurface((7, 9, *renderer.size))
    target.set_clip((20, 30, 101, 50))
    renderer.render(target, current_time_ms=300)
    expected = Image.new("RGB", (500, 300))
    expected.paste(reference(renderer).crop((20, 30, 121, 80)), (27, 39))
    assert_alike(as_image(parent), expected, tolerance)


def test_any_writable_buffer(renderer):
    (width, height), expected = renderer.size, np.asarray(reference(renderer))
    rgb, words, flat = (
        np.zeros((height, width, 3), np.uint8),
        np.zeros((height, width), np.uint32),
        bytearray(width * height * 4),
    )
    renderer.render(rgb[::-1], current_time_ms=300)
    renderer.render(words, current_time_ms=300, pixel_format="bgra")
    renderer.render(flat, viewport_size=renderer.size, current_time_ms=300)
    assert (rgb[::-1] == expected[..., :3]).all()
    assert (words & 255 == expected[..., 2]).all()
    assert flat == expected.tobytes()


def test_arrays_by_columns_and_views_of_a_surface(renderer):
    expected = np.asarray(reference(renderer))
    for channels in (3, 4):
        columns = np.zeros((*renderer.size, channels), np.uint8)
        renderer.render(columns.swapaxes(0, 1), current_time_ms=300)
        assert (columns.swapaxes(0, 1) == expected[..., :channels]).all()
    planes = np.zeros((3, *expected.shape[:2]), np.uint8).transpose(1, 2, 0)
    renderer.update(planes, current_time_ms=300)
    assert (planes == expected[..., :3]).all()
    surface = pygame.Surface(renderer.size, pygame.SRCALPHA)
    surface.fill((0, 0, 0, 77))
    renderer.render(pygame.surfarray.pixels3d(surface).swapaxes(0, 1), current_time_ms=300)
    assert (pygame.surfarray.array3d(surface).swapaxes(0, 1) == expected[..., :3]).all()
    assert (pygame.surfarray.array_alpha(surface) == 77).all()


def test_it_works_without_pygame():
    code = f"""import sys
sys.modules["pygame"] = None
sys.path[:] = {sys.path!r}
import tilereel
renderer = tilereel.TileLayerRenderer(tilereel.load_map({str(HARBOUR)!r}))
print(renderer.render(bytearray(64), viewport_size=(4, 4)).visible_layers)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "5\n"


def test_time_passes_before_pygame_is_initialized():
    code = f"""import sys, time
sys.path[:] = {sys.path!r}
import pygame, tilereel
clips = tilereel.find_tileanims({str(HARBOUR.parent)!r})
renderer = tilereel.TileLayerRenderer(tilereel.load_map({str(HARBOUR)!r}), tile_clips=clips)
first = renderer.next_change(renderer.size, current_time_ms=0)
time.sleep(first / 1000)
assert renderer.next_change(renderer.size) > first"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_wrong_arguments_raise(renderer):
    screen = pygame.Surface((8, 8), 0, 32)
    for call in (
        lambda: renderer.render(None),
        lambda: renderer.render(b"read only", viewport_size=(1, 1)),
        lambda: renderer.render(bytearray(3), viewport_size=(9, 9)),
        lambda: renderer.render(np.zeros((4, 4), np.float32)),
        lambda: renderer.render(screen, (float("nan"), 0)),
        lambda: renderer.render(screen, "xy"),
        lambda: renderer.render(screen, current_time_ms=float("inf")),
        lambda: renderer.render(screen, layers="sky"),
        lambda: renderer.render(screen, background=(0, 0, 999)),
        lambda: renderer.set_cell("ground", 2**40, 0, tilereel.Tile()),
        lambda: TileLayerRenderer("map.json"),
        lambda: TileLayerRenderer(
            renderer.data, tile_clips={"a": TileAnimClip(frames=[TileClipFrame(variant="1")])}
        ),
        lambda: load_map(HARBOUR, offset_x=-1),
    ):
        with pytest.raises((TypeError, ValueError, LookupError, BufferError)):
            call()
    with pytest.raises(tilereel.MapParseError) as raised:
        load_map(ROOT / "none.json")
    assert raised.value.diagnostic.code == "missing-file"


def test_lifetimes_locks_and_threads(renderer, monkeypatch):
    expected = reference(renderer)
    renderer.warm_cache()
    renderer.tile_layers.clear()
    gc.collect()
    screens = [pygame.Surface(renderer.size, 0, 32) for _ in range(4)]
    screens[0].lock()
    threads = [
        threading.Thread(target=renderer.render, args=[s], kwargs={"current_time_ms": 300})
        for s in screens
    ]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    screens[0].unlock()
    for screen in screens:
        assert not screen.get_locked()
        assert_alike(as_image(screen), expected)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = pygame.display.set_mode((8, 8))
    pygame.display.quit()
    with pytest.raises(pygame.error):
        renderer.render(window)


def test_queries():
    data = load_map(SEEDS / "map-clips.json", offset_tiles=(2, 0))
    assert (data.tile_size, data.origin_offset, data.tile_offset) == ((4, 4), (24, 0), (2, 0))
    assert [layer.name for layer in data.get_layers(layer_type="object")] == ["o"]
    assert (
        data.get_tile_at("a", 2, 0)
        == data.get_layer(0).tiles[2, 0]
        == tilereel.Tile(0, 1, pos=(2, 0))
    )
    assert data.get_tile_properties(0, 1, {"more": 1}) == {"anim_clip": "c", "more": 1}
    assert data.get_tileset_animation(0)["frame_count"] == 2
    assert (data.get_tile_surface(0, 3).get_size(), data.get_tile_surface(0, 16)) == ((4, 4), None)
    assert [(s.get_size(), *rest) for s, *rest in data.get_object_surfaces("o", scaled=True)] == [
        ((8, 8), 26, 4, 1)
    ]
    assert data.get_placed_image_layer_surface("i", render_scale=2).get_size() == (80, 18)
    assert data.background_layer.surface.get_size() == data.surfaces[0].get_size()
    assert (
        TileLayerRenderer(load_map(SEEDS / "map.tmx")).render(pygame.Surface((20, 20))).drawn_tiles
        > 0
    )


def test_clips():
    clips = tilereel.load_tile_anim_file(HARBOUR.with_suffix(".tanim.json"))
    assert tilereel.clip_frame_at(clips["foam"], 1000).variant == 4
    assert (clips["foam"].total_duration_ms(), tilereel.clip_frame_at(TileAnimClip(), 0)) == (
        1600,
        None,
    )
    file = tilereel.TileAnimFile("sheet.png", list(clips.values()))
    assert tilereel.TileAnimFile.from_dict(file.to_dict()) == file
    renderer = TileLayerRenderer(load_map(HARBOUR), tile_clips={**clips, "foam": clips["torch"]})
    assert renderer.inspect("shore", 0, 9).ttype == 0


def test_control(renderer):
    playback, screen = tilereel.Playback(), pygame.Surface(renderer.size, 0, 32)
    playback.pause(0)
    renderer.update(screen, current_time_ms=0, playback=playback)
    assert renderer.next_change(renderer.size, current_time_ms=5, playback=playback) == float("inf")
    renderer.set_cell("ground", 1, 0, tilereel.Tile(2, 0))
    assert renderer.update(screen, current_time_ms=900, playback=playback) == [
        renderer.cell_rect(1, 0)
    ]
    playback.resume(1000)
    door = playback.trigger("fittings", (10, 5), "door-open", 1000)
    assert renderer.ended_clips(playback, 0, 9000) == [
        (door, "fittings", (10, 5, 1, 1), "door-open", 1480)
    ]


def test_the_pipeline(renderer, tmp_path):
    report = tilereel.build(
        VILLAGE, tmp_path / "v.json", seed=1, config={"variableTilesPercentage": 0}
    )
    assert [bool(animation.cells) for animation in report.animations] == [True, False, True, True]
    assert tilereel.merge(SEEDS / "state.json", tmp_path) == []
    tilereel.convert(
        HARBOUR, tmp_path / "h.tmj", tile_clips=tilereel.find_tileanims(HARBOUR.parent)
    )
    tilereel.optimize(tmp_path / "h.tmj", tmp_path / "p.tmj", extrude=1)
    assert tilereel.diff(renderer, tmp_path / "p.tmj") is None
    assert tilereel.diff(renderer, HARBOUR) is None
    assert tilereel.diff(renderer, HARBOUR, tile_clips=[]).time_ms == 0
    tilereel.export_picture(renderer, tmp_path / "loop.webp", size=(90, 90))
    assert Image.open(tmp_path / "loop.webp").n_frames > 1


@pytest.mark.parametrize("depth", [24, 32])
def test_a_layer_blends_with_what_a_surface_holds(depth):
    folder = ROOT / "tests/cases/tiled-current/blend-modes"
    renderer = TileLayerRenderer(load_map(folder / "map.tmx"))
    whole, layered = (pygame.Surface(renderer.size, 0, depth) for _ in range(2))
    whole.fill("teal")
    layered.fill("teal")
    renderer.render(whole)
    renderer.render(layered, layers="ground")
    renderer.render(layered, layers=("add tiles", None))
    assert_alike(as_image(layered), as_image(whole))


@pytest.mark.parametrize(
    "make",
    [
        lambda pixels: pygame.image.frombuffer(pixels, (64, 48), "RGBA"),
        lambda pixels: np.frombuffer(pixels, np.uint8).reshape(48, 64, 4),
    ],
    ids=["surface", "array"],
)
def test_update_draws_a_new_target_at_the_old_address_whole(make, renderer):
    pixels = bytearray(64 * 48 * 4)
    renderer.update(make(pixels), current_time_ms=0)
    drawn = bytes(pixels)
    pixels[:] = bytes(len(pixels))
    target = make(pixels)
    assert renderer.update(target, current_time_ms=0) == [(0, 0, 64, 48)]
    assert pixels == drawn
    assert renderer.update(target, current_time_ms=0) == []


def test_update_knows_a_target_by_its_owner_and_not_by_its_looks(renderer):
    pixels = bytearray(64 * 48 * 4)
    for _ in range(2):
        surface = pygame.image.frombuffer(pixels, (64, 48), "RGBA")
        assert renderer.update(surface, current_time_ms=0) == [(0, 0, 64, 48)]
        assert renderer.update(surface.subsurface(0, 0, 64, 48), current_time_ms=0) == []
    array = np.zeros((48, 64, 4), np.uint8)
    assert [len(renderer.update(array[:40], current_time_ms=0)) for _ in range(2)] == [1, 0]


def test_a_playback_is_inspected_and_its_slips_are_warned_of(renderer):
    playback = tilereel.Playback()
    playback.trigger("fittings", (10, 5), "door-open", 1000)
    assert renderer.inspect("fittings", 10, 5, 1000, playback=playback).clip == "door-open"
    assert renderer.inspect("fittings", 10, 5, 1000).clip != "door-open"
    assert renderer.warnings == []
    playback.trigger("fitings", (10, 5), "door-opn", 1000)
    renderer.render(pygame.Surface((8, 8), 0, 32), playback=playback)
    assert [(each.code, each.hint) for each in renderer.warnings] == [
        ("unknown-layer", "did you mean 'fittings'?"),
        ("unknown-clip", "did you mean 'door-open'?"),
    ]


def test_convert_adds_to_shared_sidecars(tmp_path):
    clips, folder = tilereel.find_tileanims(HARBOUR.parent), tmp_path / "animations"
    output = tmp_path / "maps/m.lvl"
    warnings = tilereel.convert(HARBOUR, output, to="clips", tile_clips=clips, sidecar_dir=folder)
    assert "unknown-extension" in [each.code for each in warnings]
    converted = TileLayerRenderer(load_map(output), tile_clips=tilereel.find_tileanims(folder))
    assert not tilereel.diff(converted, TileLayerRenderer(load_map(HARBOUR), tile_clips=clips))
    with pytest.raises(ValueError, match="only a clip map"):
        tilereel.convert(HARBOUR, output, to="tiled", sidecar_dir=folder)
