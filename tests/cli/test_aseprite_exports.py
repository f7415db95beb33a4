"""Aseprite's exports, as sidecars."""

import pytest
from helpers import read, tilereel, write


def sheet(names, tags, padding=0, as_hash=False):
    """Frame n is tile n, and lasts 100 + n ms. A tag is (name, from, to) and perhaps more keys."""
    side, source = 16 + 2 * padding, {"w": 16, "h": 16}
    frames = [
        {
            "filename": name,
            "frame": {"x": n * side, "y": 0, "w": side, "h": side},
            "spriteSourceSize": {"x": 0, "y": 0, **source},
            "sourceSize": source,
            "duration": 100 + n,
        }
        for n, name in enumerate(names)
    ]
    tags = [{"name": t[0], "from": t[1], "to": t[2], **(t[3] if t[3:] else {})} for t in tags]
    meta = {"image": "s.png", "size": {"w": len(names) * side, "h": side}, "frameTags": tags}
    return {"frames": {f.pop("filename"): f for f in frames} if as_hash else frames, "meta": meta}


def files(**counts):
    return [f"{title} {n}.aseprite" for title, count in counts.items() for n in range(count)]


def imported(folder, content, status=0):
    output = folder / "s.tanim.json"
    said = tilereel(
        "convert", write(folder / "s.json", content), "-o", output, status=status
    ).stderr
    clips = read(output)["clips"] if status == 0 else {}
    return {name: [f["variant"] for f in clip["frames"]] for name, clip in clips.items()}, said


SURE = {
    "named after their files": (
        files(water=2, lava=2), [("water", 0, 1), ("lava", 0, 1)], [[0, 1], [2, 3]]),
    "prefixed with their files": (
        files(water=3, rock=2, lava=3), [("water-a", 1, 2), ("lava-a", 1, 2)], [[1, 2], [6, 7]]),
    "counting starts again": (
        files(a=4, b=4), [("p", 0, 1), ("q", 2, 3), ("r", 0, 2), ("s", 3, 3)],
        [[0, 1], [2, 3], [4, 5, 6], [7]]),
    "only one file is long enough": (
        ["rock.aseprite", *files(a=2, b=3)], [("p", 1, 2)], [[4, 5]]),
    "one file, named by tag": (
        ["idle0", "idle1", "walk0", "walk1", "walk2"],
        [("all", 0, 4), ("idle", 0, 1), ("walk", 2, 4)], [[0, 1, 2, 3, 4], [0, 1], [2, 3, 4]]),
    "one file, split by tags that overlap": (
        [f"a #{tag} {n}.ase" for tag in "pq" for n in range(2)], [("p", 3, 4), ("q", 4, 5)],
        [[0, 1], [2, 3]]),
    "an empty frame is left out elsewhere": (
        ["a 0.ase", "a 2.ase", "a 3.ase"], [("p", 2, 3)], [[1, 2]]),
    "numbered from 1 by a format": (["a-1.png", "a-2.png", "a-3.png"], [("p", 0, 1)], [[0, 1]]),
}  # fmt: skip


@pytest.mark.parametrize("as_hash", [False, True])
@pytest.mark.parametrize("case", SURE)
def test_each_tag_finds_its_frames(case, as_hash, tmp_path):
    names, tags, expected = SURE[case]
    clips, said = imported(tmp_path, sheet(names, tags, as_hash=as_hash))
    assert (list(clips.values()), said) == (expected, "")


def test_a_tag_that_could_be_of_either_file_says_which_it_took(tmp_path):
    clips, said = imported(tmp_path, sheet(files(a=2, b=2), [("idle", 0, 1), ("idle", 0, 1)]))
    assert clips == {"idle": [0, 1], "idle-2": [2, 3]}
    assert "start at 'b 0.aseprite' [unsure-tag]" in said


@pytest.mark.parametrize(
    "names", [["0 a", "1 a", "0 b", "1 b"], ["x.ase", "a 1.ase", "b 0.ase", "b 1.ase"]]
)
def test_tags_that_names_do_not_tell_apart_are_not_given_the_same_frames_in_silence(
    names, tmp_path
):
    assert "unsure-tag" in imported(tmp_path, sheet(names, [("p", 0, 1), ("q", 0, 1)]))[1]


def test_files_without_tags_are_a_clip_each(tmp_path):
    assert imported(tmp_path, sheet(files(a=2, b=1), [])) == ({"a": [0, 1], "b": [2]}, "")
    assert imported(tmp_path, sheet(files(a=2), [])) == ({"s": [0, 1]}, "")


def test_a_tag_whose_frames_are_missing_is_reported(tmp_path):
    clips, said = imported(tmp_path, sheet(["a 0.ase", "a 2.ase"], [("p", 0, 2)]))
    assert clips == {"p": [0, 1]}
    assert "lacks 1 of the 3 frames" in said
    for names in (files(a=2), files(a=1, b=1)):
        assert "/meta/frameTags/0" in imported(tmp_path, sheet(names, [("p", 1, 2)]), status=1)[1]


def test_inner_padding_says_how_the_sheet_must_be_cut(tmp_path):
    clips, said = imported(tmp_path, sheet(files(a=3), [], padding=2))
    assert clips == {"s": [0, 1, 2]}
    assert "16x16 tiles with margin 2 and spacing 4 [padded-sheet]" in said


@pytest.mark.parametrize(
    ("direction", "repeat", "expected"),
    [
        ("reverse", 0, [3, 2, 1]),
        ("pingpong", 0, [1, 2, 3, 2]),
        ("pingpong_reverse", 0, [3, 2, 1, 2]),
        ("reverse", 2, [3, 2, 1, 3, 2, 1]),
        ("pingpong", 3, [1, 2, 3, 2, 1, 2, 3]),
    ],
)
def test_frames_are_listed_as_they_play(direction, repeat, expected, tmp_path):
    tag = ("p", 1, 3, {"direction": direction, "repeat": str(repeat)})
    assert imported(tmp_path, sheet(files(a=4), [tag])) == ({"p": expected}, "")
    clip = read(tmp_path / "s.tanim.json")["clips"]["p"]
    assert "direction" not in clip
    assert clip["loop"] == (repeat == 0)


def test_an_empty_first_frame_that_was_left_out_does_not_shift_the_tags(tmp_path):
    names = [f"a {n}.aseprite" for n in range(1, 6)]
    clips, said = imported(tmp_path, sheet(names, [("p", 0, 2), ("q", 3, 4)]))
    assert clips == {"p": [0, 1], "q": [2, 3]}
    assert "lacks 1 of the 3 frames of tag 'p'" in said


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            [f"a ({layer}) #{tag} {n}.ase" for tag in "pq" for layer in "xy" for n in range(2)],
            {"p": [0, 1], "p-y": [2, 3], "q": [4, 5], "q-y": [6, 7]},
        ),
        (
            [f"a ({layer}) {n}.ase" for layer in "xy" for n in range(4)],
            {"p": [0, 1], "p-y": [4, 5], "q": [2, 3], "q-y": [6, 7]},
        ),
    ],
)
def test_each_layer_of_a_split_sheet_gets_clips(names, expected, tmp_path):
    assert imported(tmp_path, sheet(names, [("p", 0, 1), ("q", 2, 3)]))[0] == expected
