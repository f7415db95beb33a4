"""Animated pictures, read back by Pillow."""

from itertools import pairwise

import numpy as np
import pytest
from helpers import HARBOUR, ROOT, assert_alike, pixels, read, render, tilereel, write, write_sheet
from PIL import Image, ImageSequence


def frames_in(file):
    return ImageSequence.Iterator(Image.open(file))


def frames_of(file):
    """(start, picture) of each frame, and the total duration."""
    frames, time = [], 0
    for frame in frames_in(file):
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
    # A change goes to the nearer end of a frame, so each frame is exact at its middle.
    for (start, picture), (end, _) in list(pairwise(frames))[::3]:
        middle = 5000 + (start + end) // 2
        assert_alike(picture, render(HARBOUR, tmp_path, f"--time={middle}", *view))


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


@pytest.mark.parametrize("count", [2, 3, 4, 15, 16, 17, 255, 256, 300])
@pytest.mark.parametrize("clear", [False, True])
def test_webp_is_exact_with_any_number_of_colours(count, clear, tmp_path):
    """Four frames of an odd size: noise, a repeated piece, one colour, and a few changed pixels."""
    chance = np.random.default_rng(count)
    palette = np.c_[chance.integers(0, 256, (count, 3)), np.full(count, 255)].astype(np.uint8)
    if clear:
        palette[-1, 3], palette[0] = 128, 0
    noise = chance.integers(0, count, (131, 157))
    plain = np.full_like(noise, count // 2)
    dots = np.where(chance.random(noise.shape) < 0.01, noise, plain)
    pictures = palette[[noise, np.tile(noise[:9, :7], (15, 23))[:131, :157], plain, dots], :]
    Image.fromarray(np.vstack(pictures)).save(tmp_path / "sheet.png")
    size = {"tilewidth": 157, "tileheight": 131}
    tile = {"id": 0, "animation": [{"tileid": n, "duration": 100} for n in range(4)]}
    tileset = {"firstgid": 1, "image": "sheet.png", **size, "tiles": [tile]}
    layers = [{"type": "tilelayer", "data": [1]}]
    tree = {"width": 1, "height": 1, **size, "tilesets": [tileset], "layers": layers}
    for kind in "webp", "apng":
        tilereel("render", write(tmp_path / "map.tmj", tree), "-o", tmp_path / f"loop.{kind}")
    frames, expected = (frames_in(tmp_path / f"loop.{kind}") for kind in ("webp", "apng"))
    for frame, same in zip(frames, expected, strict=True):
        assert frame.convert("RGBA").tobytes() == same.convert("RGBA").tobytes()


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


DURATIONS = """async ([bytes, type]) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const durations = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        durations.push(image.duration / 1000);
        image.close();
    }
    return durations;
}"""


@pytest.fixture
def chromium_durations(page):
    """Gives the time for which Chromium shows each frame of a file."""
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("http://localhost/")  # ImageDecoder needs a secure context.
    types = {".apng": "image/png", ".gif": "image/gif", ".webp": "image/webp"}
    return lambda file: page.evaluate(DURATIONS, [list(file.read_bytes()), types[file.suffix]])


@pytest.mark.parametrize("kind", ["gif", "apng", "webp"])
def test_chromium_plays_every_export_at_its_length(kind, chromium_durations, tmp_path):
    output = tmp_path / f"loop.{kind}"
    for loops, duration, is_exact in [
        ([[10, 10, 10]], 1000, False),  # Every frame is short.
        ([[100, 100], [103, 97]], 200, False),  # Two changes are close.
        ([[4, 92, 4]], 100, False),  # So are the first and the last to the ends.
        ([[60_010, 90]], 60_100, True),  # A frame is too long to be stored as one.
        ([[100, 120_010]], 120_110, True),
    ]:
        map_file = row_of_animations(tmp_path, *loops)
        said = tilereel("render", map_file, "-o", output, f"--duration={duration}").stderr
        assert (said == "") == is_exact
        stored = [frame.load() and frame.info["duration"] for frame in frames_in(output)]
        if len(stored) > 1:
            assert chromium_durations(output) == pytest.approx(stored, abs=0.01)
            assert sum(stored) == pytest.approx(duration)
        else:
            assert loops == [[4, 92, 4]]


def test_chromium_plays_the_readme_picture_at_its_length(chromium_durations):
    assert sum(chromium_durations(ROOT / "docs/harbour.apng")) == pytest.approx(3200, abs=1)


def test_a_short_frame_is_stretched_or_left_out_whichever_is_closer(tmp_path):
    map_file = row_of_animations(tmp_path, [100, 9, 91, 2, 98])
    said = tilereel("render", map_file, "-o", tmp_path / "loop.apng").stderr
    assert "up to 1 ms early or late, and 1 of 5 frames are left out [short-frames]" in said
    frames, total = frames_of(tmp_path / "loop.apng")
    assert ([start for start, _ in frames], total) == ([0, 99, 110, 201], 300)
    for (_, picture), time in zip(frames, (0, 100, 109, 202), strict=True):
        assert_alike(picture, render(map_file, tmp_path, f"--time={time}"))


def test_a_change_that_cannot_be_seen_moves_no_other(tmp_path):
    map_file = row_of_animations(tmp_path, [100, 100], [103, 97])
    sheet = Image.open(tmp_path / "sheet.png")
    sheet.paste((0, 0, 0, 0), (4, 12, 8, 16))
    sheet.save(tmp_path / "sheet.png")
    content = read(map_file)
    content["tilesets"][0]["tiles"][1]["animation"][1]["tileid"] = 13  # As clear as tile 15.
    assert tilereel("render", write(map_file, content), "-o", tmp_path / "loop.apng").stderr == ""
    assert [start for start, _ in frames_of(tmp_path / "loop.apng")[0]] == [0, 100]


@pytest.mark.parametrize(("kind", "length"), [("gif", 20), ("apng", 11), ("webp", 11)])
def test_a_duration_too_short_for_one_frame_is_lengthened(kind, length, tmp_path):
    output = tmp_path / f"loop.{kind}"
    done = tilereel("render", row_of_animations(tmp_path, [3, 3]), "-o", output, "--duration=10")
    assert f"takes {length} ms instead of 10" in done.stderr
    assert f"1 frame in {length} ms" in done.stdout
