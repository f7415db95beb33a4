"""The rules that find a block's frames in a sheet's pixels, and the blocks in a tileset."""

import random
import subprocess
import sys

import numpy as np
import pytest
from helpers import BIN, ROOT, SHARED, ask, needs_shared, write
from moving_art import film, paste, retouched, write_coast
from PIL import Image


def tileset_of(editor, sheet, animations=()):
    """`animations` has a tile, its frames, and their duration for each."""
    sheet.save(editor.folder / "a.png")
    tiles = [
        {"id": tile, "animation": [{"tileid": each, "duration": duration} for each in frames]}
        for tile, frames, duration in animations
    ]
    write(
        editor.folder / "a.tsj",
        {"image": "a.png", "tilewidth": 16, "tileheight": 16, "tiles": tiles},
    )
    return ask(editor, "POST", "/api/map", {"path": "a.tsj"})[1]["tilesets"][0]


def first_proposal(editor, sheet, corner, size=(1, 1)):
    block = [
        {"x": corner[0] + x, "y": corner[1] + y} for y in range(size[1]) for x in range(size[0])
    ]
    request = {"sheet": tileset_of(editor, sheet)["sheet"], "block": block}
    proposals = ask(editor, "POST", "/api/frames", request)[1]["proposals"]
    return [(step["x"], step["y"]) for step in proposals[0]["offsets"]] if proposals else None


def crowded_sheet():
    sheet = Image.new("RGBA", (16 * 24, 16 * 24))
    for cell in range(64):
        paste(sheet, film(100 + cell, (3, 3), 1), [(cell % 8 * 3, cell // 8 * 3)])
    return sheet


def test_the_step_and_the_count_are_found_among_other_art(editor):
    chance, background = random.Random(1), crowded_sheet()
    for seed in range(16):
        size, count = (chance.randint(1, 3), chance.randint(1, 3)), chance.randint(2, 6)
        gap = chance.choice((0, 0, 1))
        step = chance.choice(((size[0] + gap, 0), (0, size[1] + gap)))
        steps = [(step[0] * n, step[1] * n) for n in range(count)]
        sheet = background.copy()
        paste(
            sheet,
            film(seed, size, count, chance.choice((0, 3))),
            [(1 + x, 1 + y) for x, y in steps],
        )
        assert first_proposal(editor, sheet, (1, 1), size) == steps, seed


def test_two_rows_a_stand_in_a_recoloured_copy_and_a_still_tile(editor):
    sheet = crowded_sheet()
    rows = [(x, y) for y in range(2) for x in range(3)]
    paste(sheet, film(1, (1, 1), 6), rows)
    assert first_proposal(editor, sheet, (0, 0)) == rows

    frames = film(2, (1, 1), 4)
    paste(sheet, [*frames, frames[2]], [(5, 9), (6, 9), (7, 9), (8, 9), (0, 6)])
    paste(
        sheet, [frame[..., [2, 0, 1, 3]].copy() for frame in frames], [(x, 9) for x in range(9, 13)]
    )
    assert first_proposal(editor, sheet, (0, 6)) == [(7, 3), (8, 3), (5, 3), (6, 3)]
    assert first_proposal(editor, sheet, (5, 9)) == [(n, 0) for n in range(4)]

    paste(sheet, film(3, (1, 1), 1), [(20, 20)])
    assert first_proposal(editor, sheet, (20, 20)) is None


def test_an_empty_tile_stands_in_for_the_frames_beside_it(editor):
    sheet = Image.new("RGBA", (16 * 8, 16 * 4))
    paste(sheet, film(1, (1, 1), 4), [(x, 0) for x in range(1, 5)])
    assert first_proposal(editor, sheet, (0, 0)) == [(x, 0) for x in range(1, 5)]
    assert first_proposal(editor, sheet, (6, 3)) is None


def test_a_retouched_copy_stands_in_and_an_exact_one_plays(editor):
    sheet = Image.new("RGBA", (16 * 12, 16 * 12))
    rest, left, right = film(1, (1, 1), 3)
    paste(sheet, [rest, left, rest, right, rest], [(x, 0) for x in range(5)])
    assert first_proposal(editor, sheet, (0, 0)) == [(x, 0) for x in range(5)]
    paste(sheet, [retouched(rest)], [(0, 0)])
    assert first_proposal(editor, sheet, (0, 0)) == [(x, 0) for x in (2, 3, 4, 1)]

    rest, left, right = film(2, (1, 1), 3)
    paste(sheet, [rest, left, retouched(rest), right], [(x, 3) for x in range(4)])
    assert first_proposal(editor, sheet, (0, 3)) == [(x, 0) for x in range(4)]

    frames, rows = film(3, (1, 1), 8), [(x, y) for y in range(2) for x in range(1, 5)]
    paste(sheet, [retouched(frames[1]), *frames], [(x, y + 6) for x, y in [(0, 0), *rows]])
    assert first_proposal(editor, sheet, (0, 6)) == [*rows[1:], rows[0]]


def test_a_spark_may_grow_and_spray_moves_with_its_water(editor):
    sheet = Image.new("RGBA", (16 * 12, 16 * 8))
    for column, reach in enumerate((0, 1, 3, 2)):
        spark = np.zeros((16, 16, 4), np.uint8)
        spark[8, 8 - reach : 9 + reach] = spark[8 - reach : 9 + reach, 8] = 255
        paste(sheet, [spark], [(column, 0)])
    assert first_proposal(editor, sheet, (0, 0)) == [(x, 0) for x in range(4)]

    for column, (frame, height) in enumerate(zip(film(1, (2, 1), 4), (1, 3, 0, 4), strict=True)):
        sheet.paste(Image.fromarray(frame), (32 * column, 16 * 4))
        sheet.paste("white", (32 * column, 16 * 4 - height, 32 * column + 8 * height, 16 * 4))
    assert first_proposal(editor, sheet, (0, 3), (2, 1)) == [(x, 0) for x in range(0, 8, 2)]


def test_packed_frames_go_on_past_the_edge_and_a_strip_keeps_to_its_row(editor):
    sheet = crowded_sheet()
    paste(sheet, film(1, (1, 1), 4), [(22, 5), (23, 5), (0, 6), (1, 6)])
    assert first_proposal(editor, sheet, (22, 5)) == [(0, 0), (1, 0), (-22, 1), (-21, 1)]
    sheet = Image.new("RGBA", (16 * 4, 16 * 4))
    paste(sheet, film(2, (1, 1), 16), [(x, y) for y in range(4) for x in range(4)])
    assert first_proposal(editor, sheet, (0, 0)) == [(x, 0) for x in range(4)]


def test_a_selection_off_the_sheet_is_refused(editor):
    write_coast(editor.folder)
    sheet = ask(editor, "POST", "/api/map", {"path": "coast.tsx"})[1]["tilesets"][0]["sheet"]
    for block in ([], [{"x": 12, "y": 0}], [{"x": 0, "y": -1}]):
        assert ask(editor, "POST", "/api/frames", {"sheet": sheet, "block": block})[0] == 400


def test_blocks_are_neighbours_that_move_alike_with_no_gutter_between(editor):
    sheet = Image.new("RGBA", (16 * 8, 16 * 6))
    paste(sheet, film(1, (4, 2), 2), [(0, 0), (4, 0)])
    paste(sheet, film(2, (1, 1), 4, clear=1), [(0, 3), (1, 3), (0, 4), (1, 4)])
    animations = [(tile, (tile, tile + 4), 100) for tile in (0, 1, 8, 9)]
    animations += [(tile, (tile, tile + 4), 150) for tile in (2, 10)]
    animations += [(3, (3, 7), 150), (11, (11, 14), 150), (24, (24, 25), 100), (32, (32, 33), 100)]
    assert tileset_of(editor, sheet, animations)["blocks"] == [
        [0, 1, 8, 9],
        [2, 3, 10],
        [11],
        [24],
        [32],
    ]


def test_a_drawing_that_is_joined_only_in_a_later_frame_is_one_block(editor):
    sheet = Image.new("RGBA", (16 * 4, 16))
    paste(sheet, film(1, (1, 1), 2, clear=4), [(0, 0), (1, 0)])
    paste(sheet, film(1, (2, 1), 1, clear=4), [(2, 0)])
    assert tileset_of(editor, sheet, [(0, (0, 2), 100), (1, (1, 3), 100)])["blocks"] == [[0, 1]]


def test_tiles_that_play_one_strip_from_other_starts_are_no_block(editor):
    sheet = Image.new("RGBA", (16 * 8, 16 * 2))
    paste(sheet, film(1, (1, 2), 8), [(x, 0) for x in range(8)])
    tiles = [0, 1, 2, 8, 9, 10]
    animations = [(tile, range(tile, tile + 4), 100) for tile in tiles]
    assert tileset_of(editor, sheet, animations)["blocks"] == [[tile] for tile in tiles]


@needs_shared
@pytest.mark.parametrize(("case", "least"), [("tiled-island", 32), ("tuxemon-cotton-town", 29)])
def test_real_tilesets(case, least):
    command = [
        sys.executable,
        ROOT / "bench/find_frames.py",
        SHARED / "tiled/real" / case,
        BIN / "tilereel",
    ]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert int(table.strip().splitlines()[-1].split("|")[3]) >= least, table
