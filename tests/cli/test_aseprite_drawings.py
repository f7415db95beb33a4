"""The pixels of Aseprite's own files, and the faults in them."""

import struct

import numpy as np
import pytest
from aseprite_files import (
    FLIP_D,
    FLIP_X,
    FLIP_Y,
    cel,
    cel_of_kind,
    chunk,
    drawing,
    layer,
    link,
    palette,
    tags,
    tilemap,
    tileset,
)
from helpers import assert_alike, capped, diagnostics, read, render, shared_files, tilereel
from PIL import Image

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def frames_of(folder, content):
    """All the frames, side by side."""
    (folder / "a.aseprite").write_bytes(content)
    tilereel("convert", folder / "a.aseprite", "-o", folder / "a.tanim.json")
    return np.asarray(Image.open(folder / "a.png").convert("RGBA")).astype(int)


def row_of(folder, size, *frames, **header):
    return [*map(tuple, frames_of(folder, drawing((size, 1), frames, **header))[0])]


@pytest.mark.parametrize("case", shared_files("aseprite/real/*/case.json"), ids=str)
def test_files_that_aseprite_saved(case, tmp_path):
    for shot in read(case)["shots"]:
        drawn = render(case.with_name("map.tmx"), tmp_path, f"--time={shot['time_ms']}")
        assert_alike(drawn, case.parent / shot["expect"], tolerance=1)


def luminosity(colour):
    return (colour * [0.3, 0.59, 0.11]).sum(axis=-1, keepdims=True)


def spread(colour):
    return np.ptp(colour, axis=-1, keepdims=True)


def saturated(colour, model):
    return (colour - colour.min(axis=-1, keepdims=True)) * spread(model) / spread(colour)


def lit(colour, model):
    grey = luminosity(model)
    colour = colour + grey - luminosity(colour)
    low, high = colour.min(axis=-1, keepdims=True), colour.max(axis=-1, keepdims=True)
    share = np.minimum(1, np.minimum(grey / (grey - low), (1 - grey) / (high - grey)))
    return grey + (colour - grey) * share


def hard_light(b, s):
    return np.where(s < 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lifted - b)


# In the order of their numbers. Each takes the backdrop and the source, from 0 to 1.
BLENDS = {
    "normal": lambda _, s: s,
    "multiply": lambda b, s: b * s,
    "screen": lambda b, s: b + s - b * s,
    "overlay": lambda b, s: hard_light(s, b),
    "darken": np.minimum,
    "lighten": np.maximum,
    "dodge": lambda b, s: b / (1 - s),
    "burn": lambda b, s: 1 - (1 - b) / s,
    "hard light": hard_light,
    "soft light": soft_light,
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: lit(saturated(s, b), b),
    "saturation": lambda b, s: lit(saturated(b, s), b),
    "colour": lambda b, s: lit(s, b),
    "luminosity": lit,
    "addition": lambda b, s: b + s,
    "subtract": lambda b, s: b - s,
    "divide": lambda b, s: b / s,
}


def test_each_blend_mode_follows_its_formula(tmp_path):
    under, over = np.random.default_rng(1).integers(1, 255, (2, 1, 300, 4))
    under[..., 3] = over[..., 3] = 255
    frames = [[cel(0, under), cel(1 + mode, over, opacity=204)] for mode in range(len(BLENDS))]
    frames[0][:0] = [layer(), *(layer(blend=mode) for mode in range(len(BLENDS)))]
    sheet = frames_of(tmp_path, drawing((300, 1), frames)).reshape(-1, 300, 4)
    b, s = under[0, :, :3] / 255, over[0, :, :3] / 255
    for drawn, (name, formula) in zip(sheet, BLENDS.items(), strict=False):
        expected = 255 * (0.2 * b + 0.8 * formula(b, s).clip(0, 1))
        assert abs(drawn[:, :3] - expected).max() <= 2, name


def test_a_blend_mode_over_nothing_is_normal(tmp_path):
    assert row_of(tmp_path, 1, [layer(blend=1), cel(0, [[RED]])]) == [RED]


def test_what_is_hidden_or_a_reference_is_left_out(tmp_path):
    layers = [layer(kind=1, flags=0), layer(depth=1), layer(flags=65), layer(flags=0), layer()]
    cels = [cel(index, [[RED]], at=(index - 1, 0)) for index in range(1, 5)]
    assert row_of(tmp_path, 4, layers + cels) == [CLEAR, CLEAR, CLEAR, RED]


def test_opacities_multiply_where_the_header_says_that_layers_have_one(tmp_path):
    frame = [layer(opacity=51), cel(0, [[RED]], opacity=100, raw=True)]
    assert row_of(tmp_path, 1, frame) == [(255, 0, 0, 20)]
    assert row_of(tmp_path, 1, frame, flags=0) == [(255, 0, 0, 100)]


def test_a_group_is_composed_apart_only_where_the_header_says_so(tmp_path):
    group = [layer(kind=1, opacity=51), layer(depth=1), layer(depth=1)]
    frame = [layer(), *group, cel(0, [[BLUE] * 3])]
    frame += [cel(2, [[RED, RED]], at=(1, 0)), cel(3, [[GREEN]], at=(2, 0))]
    assert row_of(tmp_path, 3, frame) == [BLUE, RED, GREEN]
    assert row_of(tmp_path, 3, frame, flags=3) == [BLUE, (51, 0, 204, 255), (0, 51, 204, 255)]


def test_a_z_index_moves_a_cel_among_the_layers(tmp_path):
    def frame(*indexes):
        return [cel(n, [[[RED, GREEN, BLUE][n]]], z=z) for n, z in enumerate(indexes)]

    frames = [layer()] * 3 + frame(1, 0, 0), frame(2, 0, 0), frame(0, 0, -1), frame(0, 0, 0)
    assert row_of(tmp_path, 1, *frames) == [BLUE, RED, GREEN, BLUE]


def test_a_cel_may_lie_partly_outside_and_be_linked(tmp_path):
    first = [layer(), cel(0, [[RED, GREEN, BLUE]] * 3, at=(-1, -1))]
    frames = first, [], [link(0, 0, at=(1, 0))], [link(0, 2, at=(9, 0))]
    assert row_of(tmp_path, 2, *frames) == [GREEN, BLUE, CLEAR, CLEAR, CLEAR, RED, CLEAR, CLEAR]


def test_indexes_follow_each_frames_palette(tmp_path):
    first = [palette([RED, GREEN, BLUE]), layer(), cel(0, [[0, 1, 2]])]
    cycled = [palette([RED], first=2), link(0, 0)]
    drawn = row_of(tmp_path, 3, first, cycled, depth=8, clear=1)
    assert drawn == [RED, CLEAR, BLUE, RED, CLEAR, RED]
    first[1] = layer(flags=9)  # A background has no clear index.
    assert row_of(tmp_path, 3, first, depth=8, clear=1) == [RED, GREEN, BLUE]


@pytest.mark.parametrize(("kind", "full"), [(0x04, 255), (0x11, 63)])
def test_an_old_palette_counts_only_without_a_new_one(kind, full, tmp_path):
    old = chunk(kind, bytes([1, 0, 1, 1, full, 0, 0]))
    rest = [layer(), cel(0, [[1]])]
    assert row_of(tmp_path, 1, [old, *rest], depth=8) == [RED]
    assert row_of(tmp_path, 1, [palette([CLEAR, BLUE]), old, *rest], depth=8) == [BLUE]


def test_greys_have_alpha(tmp_path):
    assert row_of(tmp_path, 1, [layer(), cel(0, [[(7, 99)]])], depth=16) == [(7, 7, 7, 99)]


def test_a_tilemap_flips_its_tiles(tmp_path):
    tile = np.array([[RED, GREEN], [BLUE, CLEAR]])
    cells = [[1, 0, 1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_D, 1 | FLIP_D | FLIP_X, 7]]
    frame = [tileset([tile[::-1], tile]), layer(kind=2), tilemap(0, cells)]
    turned = tile.swapaxes(0, 1)
    expected = [tile, tile * 0, tile[:, ::-1], tile[::-1], turned, turned[:, ::-1], tile * 0]
    assert (frames_of(tmp_path, drawing((14, 2), [frame])) == np.hstack(expected)).all()


def huge_cel(data):
    return cel_of_kind(2, 0, struct.pack("<HH", 20000, 20000) + data)


ONE = cel(0, [[RED]])
FAULTS = {
    "cut off": drawing((1, 1), [[layer(), ONE]])[:-1],
    "no frames": drawing((1, 1), []),
    "depth of 24": drawing((1, 1), [[]], depth=24),
    "2^29": drawing((65535, 65535), [[]]),
    "2^29 pixels, or": drawing((8000, 8000), [[layer()], [ONE]] + [[], [ONE]] * 9),
    "far more than": drawing((20000, 20000), [[]]),
    "more than 3 bytes": drawing((1, 1), [[layer(), huge_cel(b"abc")]]),
    "are damaged": drawing((1, 1), [[layer(), ONE[:-1] + b"?"]]),
    "at byte 144, a cel belongs to no layer": drawing((1, 1), [[ONE]]),
    "does not exist": drawing((1, 1), [[layer(), link(0, 0)]]),
    "two cels": drawing((1, 1), [[layer(), ONE, ONE]]),
    "layer 'new' has a type or a blend mode": drawing((1, 1), [[layer("new", blend=19)]]),
    "wrong type": drawing((1, 1), [[layer(), tilemap(0, [[1]])]]),
    "are not in the file": drawing((1, 1), [[layer(kind=2), tilemap(0, [[1]])]]),
    "shorter than its content": drawing((1, 1), [[chunk(0x2004, b"")]]),
    "tag 'long' is over": drawing((1, 1), [[tags(("long", 0, 1, "forward", 65535))], []]),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(cause, tmp_path):
    (file := tmp_path / "bad.aseprite").write_bytes(FAULTS[cause])
    said = tilereel("convert", file, "-o", tmp_path / "o.tanim.json", status=1, **capped()).stderr
    assert "bad.aseprite" in said
    assert cause in said
    assert [*tmp_path.glob("o.*")] == []
    assert cause in diagnostics(tmp_path, status=1)[0]["message"]
