"""Maps whose sheets are Aseprite files, through every job."""

import shutil

import numpy as np
import pytest
from aseprite_files import (
    asking_for,
    busy_map,
    flipbook,
    frames_shown,
    numbered,
    row_map,
    write_door,
)
from helpers import (
    VILLAGE,
    assert_alike,
    diagnostics,
    read,
    render,
    tiled_render,
    tilereel,
    write,
)
from PIL import Image


def shown(map_file, *times):
    return [frames_shown(render(map_file, map_file.parent, f"--time={time}")) for time in times]


def test_a_tile_that_changes_plays_the_timeline(tmp_path):
    write_door(tmp_path / "door.aseprite")
    file = row_map(tmp_path / "map.tmj", [1, 2])
    assert shown(file, 99, 100, 150, 350, 380) == [[0, 0], [0, 1], [0, 2], [0, 3], [0, 0]]
    assert diagnostics(tmp_path) == []


def test_a_tile_that_does_not_change_is_still(tmp_path):
    write_door(tmp_path / "door.aseprite")
    tilereel("render", row_map(tmp_path / "map.tmj", [1]), "-o", tmp_path / "a.apng")
    assert getattr(Image.open(tmp_path / "a.apng"), "n_frames", 1) == 1


def test_a_tiles_own_animation_or_clip_comes_first(tmp_path):
    write_door(tmp_path / "door.aseprite")
    frames = [{"sheet": "door.aseprite", "variant": 1, "duration_ms": 50}]
    write(tmp_path / "map.tanim.json", {"clips": {"mine": {"frames": frames}}})
    tiles = [{"id": 1, "animation": [{"tileid": 2, "duration": 50}]}, asking_for(2, "mine")]
    drawn = render(row_map(tmp_path / "map.tmj", [2, 3], tiles=tiles), tmp_path, "--time=160")
    assert (np.asarray(drawn.convert("RGBA")) == numbered(0)[:, :3:-1]).all()


PLAYED = {
    ("forward", 0): [1, 2, 3, 1, 2, 3, 1, 2],
    ("reverse", 0): [3, 2, 1, 3, 2, 1, 3, 2],
    ("pingpong", 0): [1, 2, 3, 2, 1, 2, 3, 2],
    ("pingpong_reverse", 0): [3, 2, 1, 2, 3, 2, 1, 2],
    ("forward", 1): [1, 2, 3, 3, 3, 3, 3, 3],
    ("reverse", 2): [3, 2, 1, 3, 2, 1, 1, 1],
    ("pingpong", 2): [1, 2, 3, 2, 1, 1, 1, 1],
    ("pingpong_reverse", 3): [3, 2, 1, 2, 3, 2, 1, 1],
}


def test_a_tag_plays_the_cells_own_tile_in_its_direction(tmp_path):
    listed = [(f"tag {n}", 1, 3, *way) for n, way in enumerate(PLAYED)]
    pictures = [np.tile(numbered(n, 2)[:, 4:], (1, 8, 1)) for n in range(5)]
    (tmp_path / "door.aseprite").write_bytes(flipbook(pictures, listed=listed))
    tiles = [asking_for(n, tag[0]) for n, tag in enumerate(listed)]
    file = row_map(tmp_path / "map.tmj", [*range(1, 9)], tiles=tiles)
    assert np.transpose(shown(file, *range(0, 800, 100))).tolist() == [*PLAYED.values()]
    assert diagnostics(file) == []

    tilereel("convert", tmp_path / "door.aseprite", "-o", tmp_path / "out/door.tanim.json")
    clips = read(tmp_path / "out/door.tanim.json")["clips"].values()
    for clip, ((_, repeats), played) in zip(clips, PLAYED.items(), strict=True):
        variants = [frame["variant"] for frame in clip["frames"]]
        assert (variants, clip["loop"]) == (played[: len(variants)], repeats == 0)


def test_a_misspelt_tag_is_named(tmp_path):
    write_door(tmp_path / "door.aseprite")
    (found,) = diagnostics(row_map(tmp_path / "map.tmj", [2], tiles=[asking_for(1, "swey")]))
    assert (found["code"], found["hint"]) == ("unknown-clip", "did you mean 'sway'?")


def test_a_colour_key_clears_every_frame(tmp_path):
    write_door(tmp_path / "door.aseprite")
    document = read(file := row_map(tmp_path / "map.tmj", [2]))
    document["tilesets"][0]["transparentcolor"] = "#321400"
    alphas = [
        render(write(file, document), tmp_path, f"--time={time}")
        .convert("RGBA")
        .getpixel((0, 0))[3]
        for time in (0, 100, 150)
    ]
    assert alphas == [255, 0, 255]


def test_a_file_becomes_a_sheet_and_a_sidecar(tmp_path):
    source = write_door(tmp_path / "door.aseprite", listed=[])
    (tmp_path / "out.png").write_text("the artist's own")
    tilereel("convert", source, "-o", tmp_path / "out.tanim.json")
    assert (tmp_path / "out.png").read_text() == "the artist's own"
    (name, clip), *others = read(tmp_path / "out.tanim.json")["clips"].items()
    frames = [(each["sheet"], each["variant"], each["duration_ms"]) for each in clip["frames"]]
    assert (name, others) == ("door", [])
    assert frames == [("out-2.png", n, time) for n, time in enumerate([100, 50, 200, 30])]
    expected = Image.fromarray(np.hstack([numbered(n) for n in range(4)]))
    assert_alike(tmp_path / "out-2.png", expected)


@pytest.mark.parametrize(
    "job",
    [
        "convert -o out/map.tmx",
        "convert -o out/map.json --to=clips",
        "convert -o out/map.json --sidecar-dir=out/animations",
        "convert -o out/map.json --for=phaser",
        "optimize -o out/map.tmj --verify --extrude=1",
        "optimize -o out/map.tmj --verify --keep-unpainted-animations",
    ],
)
def test_a_job_carries_every_animation(job, tmp_path):
    source = busy_map(tmp_path / "source")
    tilereel(*job.split(), source, cwd=tmp_path)
    (made,) = (tmp_path / "out").glob("map.tm?" if ".tm" in job else "map.json")
    tilereel("diff", source, made)
    assert [each for each in diagnostics(made) if each["code"] != "not-drawn"] == []


def test_the_tags_of_a_packed_map_go_with_it_into_a_clip_map(tmp_path):
    write_door(tmp_path / "door.aseprite")
    tilereel("optimize", row_map(tmp_path / "m.tmj", [2]), "-o", tmp_path / "packed/m.tmx")
    made = tmp_path / "clips/m.json"
    tilereel("convert", tmp_path / "packed/m.tmx", "--to=clips", "-o", made)
    document = read(made)
    document["resources"]["tilesets"][0]["tile_properties"]["0"]["anim_clip"] = "open"
    assert shown(write(made, document), 0, 50, 9000) == [[1], [2], [3]]


def test_tiled_plays_what_was_packed(tmp_path):
    write_door(tmp_path / "door.aseprite")
    source = row_map(tmp_path / "map.tmj", [1, 2, 3], tiles=[asking_for(2, "open")])
    tilereel("optimize", source, "-o", tmp_path / "out/map.tmx")
    for time in (20, 120, 360, 500):
        drawn = tiled_render(tmp_path / "out/map.tmx", tmp_path, time)
        assert_alike(drawn, render(source, tmp_path, f"--time={time}"))


def test_phaser_gets_no_aseprite_file_to_draw_and_is_told_of_tags(tmp_path):
    said = tilereel("convert", busy_map(tmp_path), "--for=phaser", "-o", tmp_path / "o/map.json")
    assert "tags that no cell plays are left out: 'open', 'shut'" in said.stderr
    made = read(tmp_path / "o/map.json")
    assert {tileset["image"][-4:] for tileset in made["tilesets"]} == {".png"}


def test_an_enlarged_image_layer_keeps_its_frames(tmp_path):
    source = busy_map(tmp_path / "source")
    tilereel("optimize", source, "--scale=2", "--verify", "-o", tmp_path / "out/map.tmj")
    shutil.rmtree(tmp_path / "source")
    later, first = (render(tmp_path / "out/map.tmj", tmp_path, f"--time={t}") for t in (150, 0))
    assert (later.getpixel((70, 0))[:3], first.getpixel((70, 0))[:3]) == (
        (50, 40, 200),
        (50, 0, 200),
    )


@pytest.mark.parametrize("scale", [1, 2, 1.5])
def test_a_clip_maps_cells_objects_and_images_play(scale, tmp_path):
    source = busy_map(tmp_path / "source")
    document = read(source)
    document["layers"][2] |= {"repeatx": True}
    tilereel("convert", write(source, document), "--to=clips", "-o", tmp_path / "clips/map.json")
    tilereel("diff", source, file := tmp_path / "clips/map.json")
    document = read(file)
    document["meta"]["render_scale"] = scale
    for sheet in document["resources"]["tilesets"]:
        sheet["path"] = "../source/door.aseprite"
    (tmp_path / "clips/map.tanim.json").unlink()
    tilereel("optimize", write(file, document), "--verify", "-o", tmp_path / "out/map.tmj")


def test_a_generated_map_plays_its_sheets_timeline(tmp_path):
    folder = shutil.copytree(VILLAGE.parent, tmp_path / "village")
    state = read(VILLAGE)
    tileset = state["tilesets"][0]
    day = np.asarray(Image.open(folder / tileset["filename"]).convert("RGBA"))
    (folder / "art.aseprite").write_bytes(flipbook([day, day // [2, 2, 1, 1]], [500, 500]))
    tileset |= {"filename": "art.aseprite", "filePath": "art.aseprite", "tileAnimations": []}
    file = write(folder / VILLAGE.name, state)
    tilereel("build", file, "--seed=1", "-o", tmp_path / "built/town.json")
    tilereel("composite", file, "-o", tmp_path / "parts")
    config = tmp_path / "parts/map-generator-config.json"
    tilereel("generate", config, "--seed=1", "-o", tmp_path / "made/town.json")
    for town in (tmp_path / "built/town.json", tmp_path / "made/town.json"):
        first, second = (render(town, tmp_path, f"--time={t}").convert("RGB") for t in (0, 500))
        assert abs(np.asarray(first) // [2, 2, 1] - np.asarray(second)).max() <= 2
