"""The animations of a clip map's objects. Frames are cut where tilemap-parser 6.0.0 cuts them."""

import pytest
from helpers import assert_alike, diagnostics, render, tiled_render, tilereel, write
from PIL import Image

THREE = {"frame_count": 3, "frame_duration_ms": 100}


@pytest.fixture
def make(tmp_path):
    """A map with one object. Each pixel of its sheet has its own position for a colour."""
    sheet = Image.new("RGBA", (16, 12))
    sheet.putdata([(x, y, 0, 255) for y in range(12) for x in range(16)])
    sheet.save(tmp_path / "s.png")

    def run(animation=None, inherited=None, variant=0, **area):
        area = {"x": 0, "y": 0, "w": 4, "h": 4, **area}
        thing = {"area": area, "ttype": 0, "variant": variant, "animation": animation}
        document = {
            "meta": {"tile_size": "4;4"},
            "resources": {"tilesets": [{"path": "s.png", "animation": inherited}]},
            "data": {"layers": [{"name": "o", "type": "object", "objects": {"1": thing}}]},
        }
        return write(tmp_path / "m.json", document)

    return run


def shown(source, time):
    """The part of the sheet that is drawn: x, y, width and height."""
    picture = render(source, source.parent, "--object-layers", f"--time={time}").convert("RGBA")
    left, top, right, bottom = picture.getbbox()
    return (*picture.getpixel((left, top))[:2], right - left, bottom - top)


def own(**keys):
    return {"animation": THREE | keys}


def inherited(**keys):
    return {"inherited": THREE | keys}


@pytest.mark.parametrize(
    ("options", "size", "corners"),
    [
        (own() | {"variant": 5}, (4, 4), [(0, 0), (4, 0), (8, 0), (0, 0)]),
        (own() | {"w": 7, "h": 5}, (7, 5), [(0, 0), (7, 0), (0, 5), (0, 0)]),
        (own() | {"w": 0}, (4, 4), [(0, 0), (4, 0), (8, 0), (0, 0)]),
        (own(frames=[2, 0, 5]), (4, 4), [(8, 0), (0, 0), (4, 4), (8, 0)]),
        (own(frame_stride=2, frame_w=2), (4, 4), [(0, 0), (4, 0), (8, 0), (0, 0)]),
        (own(loop=False), (4, 4), [(0, 0), (4, 0), (8, 0), (8, 0)]),
        (own(speed=2), (4, 4), [(0, 0), (8, 0), (4, 0), (0, 0)]),
        (own(speed=0, frames=[1, 2, 3]), (4, 4), [(4, 0)] * 4),
        # The hash of cell 1,0 is 2, modulo 3.
        (own(random_phase=True) | {"x": 5}, (4, 4), [(8, 0), (0, 0), (4, 0), (8, 0)]),
        (own(animation_mode="random_start_times") | {"x": 4}, (4, 4), [(8, 0), (0, 0)]),
        (inherited(frame_stride=2) | {"variant": 1}, (4, 4), [(0, 0), (8, 0), (0, 4), (0, 0)]),
        (inherited(frame_stride=-1, loop=False), (4, 4), [(0, 0), (4, 0), (8, 0), (8, 0)]),
        (inherited(frame_w=2, frame_h=3), (2, 3), [(0, 0), (2, 0), (4, 0), (0, 0)]),
        (inherited(frame_w=2) | own(frame_count=2), (4, 4), [(0, 0), (4, 0), (0, 0)]),
    ],
)
def test_it_plays_and_converts(make, tmp_path, options, size, corners):
    source = make(**options)
    assert diagnostics(source) == []
    assert [shown(source, 100 * n) for n in range(len(corners))] == [c + size for c in corners]
    assert tilereel("convert", source, "-o", tmp_path / "t.tmj").stderr == ""
    assert_alike(
        tiled_render(tmp_path / "t.tmj", tmp_path, 110),
        render(source, tmp_path, "--object-layers", "--time=110"),
    )


def test_an_export_has_one_loop(make, tmp_path):
    tilereel("render", make(THREE | {"speed": 4}), "--object-layers", "-o", tmp_path / "a.apng")
    with Image.open(tmp_path / "a.apng") as loop:
        assert (loop.n_frames, loop.info["duration"]) == (3, 25)


@pytest.mark.parametrize(
    "animation",
    [
        "walk",
        {},
        THREE | {"frame_count": 0},
        THREE | {"frame_count": 10**9},
        THREE | {"frame_duration_ms": 0},
        THREE | {"frames": [1]},
        THREE | {"frames": [0, -1, 2]},
        THREE | {"speed": -1},
        THREE | {"loop": "often"},
    ],
)
def test_a_malformed_one_warns_and_stands_still(make, animation):
    source = make(animation, variant=1)
    (warning,) = diagnostics(source)
    assert warning["code"] == "bad-object-animation"
    assert warning["pointer"] == "/data/layers/0/objects/1/animation"
    assert shown(source, 0) == shown(source, 250) == (4, 0, 4, 4)


@pytest.mark.parametrize(
    ("options", "part"),
    [
        (own(frames=[1, 12, 2]), (0, 0, 4, 4)),
        (own() | {"w": 16, "h": 12}, (0, 0, 16, 12)),
        (own() | {"w": 17}, (0, 0, 16, 4)),
    ],
)
def test_a_frame_beyond_the_sheet_warns_and_leaves_no_hole(make, options, part):
    source = make(**options)
    assert [each["code"] for each in diagnostics(source)] == ["frame-out-of-range"]
    assert shown(source, 100) == part
