"""Animated pictures, read back by Pillow."""

import numpy as np
import pytest
from helpers import HARBOUR, assert_alike, pixels, render, tilereel, write, write_sheet
from PIL import Image, ImageSequence


def frames_of(file):
    """(start, picture) of each frame, and the total duration."""
    frames, time = [], 0
    for frame in ImageSequence.Iterator(Image.open(file)):
        frames.append((time, frame.convert("RGBA")))
        time += round(frame.info["duration"])
    return frames, time


def row_of_animations(folder, *durations):
    """One cell for each list of durations. Tile 15 is clear."""
    sheet = Image.open(write_sheet(folder / "sheet.png"))
    sheet.paste((0, 0, 0, 0), (12, 12, 16, 16))
    sheet.save(folder / "sheet.png")
    tiles = [
        {
            "id": n,
            "animation": [{"tileid": 15 - step, "duration": ms} for step, ms in enumerate(each)],
        }
        for n, each in enumerate(durations)
    ]
    size = {"tilewidth": 4, "tileheight": 4}
    tileset = {"firstgid": 1, "image": "sheet.png", **size, "tiles": tiles}
    layer = {"type": "tilelayer", "data": list(range(1, len(durations) + 1))}
    return write(
        folder / "map.tmj",
        {"width": len(durations), "height": 1, **size, "tilesets": [tileset], "layers": [layer]},
    )


@pytest.mark.parametrize("kind", ["apng", "webp"])
def test_frames_equal_the_stills_and_make_one_loop(kind, tmp_path):
    view = ("--camera=33,15", "--size=101x150", "--scale=2")
    tilereel("render", HARBOUR, "-o", tmp_path / f"loop.{kind}", "--time=5000", *view)
    frames, total = frames_of(tmp_path / f"loop.{kind}")
    assert total == 1600
    for start, picture in frames[::3]:
        assert_alike(picture, render(HARBOUR, tmp_path, f"--time={5000 + start}", *view))


@pytest.mark.parametrize("kind", ["gif", "apng", "webp"])
def test_one_frame_for_each_change_even_where_pixels_vanish(kind, tmp_path):
    map_file = row_of_animations(tmp_path, [100, 200], [100, 50, 50])
    tilereel("render", map_file, "-o", tmp_path / f"loop.{kind}")
    frames, total = frames_of(tmp_path / f"loop.{kind}")
    assert ([start for start, _ in frames], total) == (
        [0, 100, 150, 200, 300, 350, 400, 500, 550],
        600,
    )
    for start, picture in frames:
        assert_alike(picture, render(map_file, tmp_path, f"--time={start}"))


def test_only_the_changed_region_is_stored(tmp_path):
    tilereel(
        "render",
        row_of_animations(tmp_path, [100], [100, 100], [100]),
        "-o",
        tmp_path / "loop.apng",
    )
    loop = Image.open(tmp_path / "loop.apng")
    loop.seek(1)
    assert loop.info["bbox"] == (4, 0, 8, 4)


def test_gif_steps_do_not_drift(tmp_path):
    tilereel(
        "render",
        row_of_animations(tmp_path, [33, 33]),
        "-o",
        tmp_path / "loop.gif",
        "--duration=3300",
    )
    frames, total = frames_of(tmp_path / "loop.gif")
    assert total == 3300
    assert max(abs(start - 33 * n) for n, (start, _) in enumerate(frames)) <= 5


@pytest.mark.parametrize(("side", "most_error"), [(16, 0), (128, 5)])
def test_gif_is_exact_up_to_256_colours_and_close_beyond(side, most_error, tmp_path):
    x, y = np.meshgrid(*[np.arange(side) * 256 // side] * 2)
    Image.fromarray(np.dstack([x, y, (x + y) // 2]).astype(np.uint8)).save(tmp_path / "sky.png")
    layer = {"type": "imagelayer", "image": "sky.png"}
    map_file = write(
        tmp_path / "sky.tmj",
        {"width": 1, "height": 1, "tilewidth": side, "tileheight": side, "layers": [layer]},
    )
    done = tilereel("render", map_file, "-o", tmp_path / "sky.gif")
    assert ("gif-approximated" in done.stderr) == (side > 16)
    assert (
        abs(pixels(tmp_path / "sky.gif") - pixels(tmp_path / "sky.png"))[..., :3].mean()
        <= most_error
    )


def test_a_loop_that_is_too_long_is_capped_and_says_so(tmp_path):
    done = tilereel(
        "render",
        row_of_animations(tmp_path, [997, 1], [990, 1], [980, 3]),
        "-o",
        tmp_path / "loop.apng",
    )
    assert "loop-capped" in done.stderr
    assert frames_of(tmp_path / "loop.apng")[1] == 60_000


def test_a_large_still_is_the_same_as_a_small_one_enlarged(tmp_path):
    small = render(HARBOUR, tmp_path, "--camera=-3,-5")
    assert_alike(
        render(HARBOUR, tmp_path, "--camera=-3,-5", "--scale=5"),
        small.resize((small.width * 5, small.height * 5), Image.Resampling.NEAREST),
    )
