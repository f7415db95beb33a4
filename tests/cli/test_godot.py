"""Conversion for Godot, without Godot. tests/godot has what the scenes do there."""

import base64
import re
import struct

import pytest
from godot_maps import clip_map, tiled_map, typed
from helpers import HARBOUR, VILLAGE, capped, read, tilereel, write, write_sheet
from saving import contents, names, relative_contents

SIZE = {"tilewidth": 4, "tileheight": 4}


def sheet(name, first, **more):
    return {"firstgid": first, "name": name, "image": f"{name}.png", **SIZE, **more}


def row_map(folder, gids, tilesets=None, layers=(), **more):
    """One row of cells, in the layer "row"."""
    for name in "ab":
        write_sheet(folder / f"{name}.png")
    row = {"id": 1, "type": "tilelayer", "name": "row", "data": gids}
    grid = {"width": len(gids), "height": 1, **SIZE, "layers": [row, *layers]}
    return write(folder / "m.tmj", {**grid, "tilesets": tilesets or [sheet("a", 1)], **more})


def convert(source, *flags, **options):
    scene = source.parent / "out/level.tscn"
    return tilereel("convert", source, "-o", scene, *flags, **options).stderr


def tiles_in(folder):
    """The source, atlas position and alternative of each cell of the first layer."""
    text = (folder / "out/level.tscn").read_text()
    data = base64.b64decode(re.search(r'tile_map_data = PackedByteArray\("(.*)"\)', text)[1])
    return [cell[2:] for cell in struct.iter_unpack("<6h", data[2:])]


def node_names(folder, parent):
    text = (folder / "out/level.tscn").read_text()
    return re.findall(rf'^\[node name="(.*)" type="\w+" parent="{parent}"', text, re.MULTILINE)


def test_the_option_and_the_extension_give_the_same_files_every_time(tmp_path):
    assert not tilereel("convert", HARBOUR, "-o", tmp_path / "a/level.tscn").stderr
    for _ in range(2):
        assert not tilereel(
            "convert", HARBOUR, "--for=godot", "-o", tmp_path / "b/level.tscn"
        ).stderr
        assert relative_contents(tmp_path / "a") == relative_contents(tmp_path / "b")
    assert names(tmp_path / "a") == [
        "level.tscn",
        "level_animator.gd",
        "level_numbers.json",
        "level_tiles.tres",
        "level_tiles_0.png",
        "level_tiles_0.png.import",
    ]
    tilereel("convert", HARBOUR, "-o", tmp_path / "a/harbour.tmj")
    tilereel("check", tmp_path / "a", "--strict")


@pytest.mark.parametrize("make", [tiled_map, clip_map])
@pytest.mark.parametrize("seed", range(6))
def test_converting_a_random_map_again_changes_nothing(make, seed, tmp_path):
    source = make(tmp_path / "map", seed)
    warnings = convert(source)
    before = contents(tmp_path)
    assert (convert(source), contents(tmp_path)) == (warnings, before)


@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", HARBOUR, "--for=godot", "-o", "o.tmj"],
        ["convert", HARBOUR, "--for=phaser", "-o", "o.tscn"],
        ["convert", HARBOUR, "--to=clips", "-o", "o.tscn"],
        ["convert", HARBOUR, "--for=unity", "-o", "o.tscn"],
        ["build", VILLAGE, "--for=godot", "-o", "o.json"],
    ],
)
def test_options_that_do_not_go_together(arguments, tmp_path):
    tilereel(*arguments, cwd=tmp_path, status=2)
    assert names(tmp_path) == []


def test_tiles_keep_their_numbers_and_stay_when_no_cell_has_them(tmp_path):
    convert(row_map(tmp_path, [5, 9, 12]))
    five, nine, twelve = tiles_in(tmp_path)
    # Another tileset now comes first, this one has a new name, and a tile has become animated.
    frames = [{"tileid": tile, "duration": 50} for tile in (0, 1, 2)]
    renamed = sheet("a", 17, tiles=[{"id": 4, "animation": frames}]) | {"name": "land"}
    assert not convert(row_map(tmp_path, [1, 17, 28, 21], [sheet("b", 1), renamed]))
    *new, same_twelve, same_five = tiles_in(tmp_path)
    assert (same_twelve, same_five) == (twelve, five)
    assert len({*new, five, nine, twelve}) == 5
    assert f"\n{nine[1]}:{nine[2]}/0 = 0\n" in (tmp_path / "out/level_tiles.tres").read_text()
    # Even a tileset that was gone for a time gets its numbers back.
    convert(row_map(tmp_path, [2], [sheet("b", 1)]))
    assert tiles_in(tmp_path)[0] not in (five, nine, twelve)
    convert(row_map(tmp_path, [5, 9, 12]))
    assert tiles_in(tmp_path) == [five, nine, twelve]


def test_a_tile_that_changes_its_size_is_renumbered_with_a_warning(tmp_path):
    convert(row_map(tmp_path, [1, 2, 17], [sheet("a", 1), sheet("b", 17)]))
    before = tiles_in(tmp_path)
    source = row_map(tmp_path, [1, 2, 17], [sheet("a", 1), sheet("b", 17, tileheight=8)])
    assert convert(source).count("[renumbered]") == 1
    assert [a == b for a, b in zip(before, tiles_in(tmp_path), strict=True)] == [True, True, False]


def test_nodes_keep_their_names(tmp_path):
    def with_chests(*ids):
        chests = [{"id": number, "name": "a/chest"} for number in ids]
        layer = {"id": 2, "type": "objectgroup", "name": "row", "objects": chests}
        convert(row_map(tmp_path, [1], layers=[layer]))
        return node_names(tmp_path, "row_2")

    assert with_chests(4, 7) == ["a_chest", "a_chest_7"]
    assert with_chests(2, 4, 7) == ["a_chest_2", "a_chest", "a_chest_7"]
    assert with_chests(7) == ["a_chest_7"]


def test_what_godot_and_the_user_have_written_stays(tmp_path):
    source = row_map(tmp_path, [1])
    convert(source)
    scene, settings = tmp_path / "out/level.tscn", tmp_path / "out/level_tiles_0.png.import"
    header = '[gd_scene format=4 uid="uid://b1x7"]'
    scene.write_text(header + "\n")
    settings.write_text("imported")
    assert not convert(source)
    assert (scene.read_text().split("\n")[0], settings.read_text()) == (header, "imported")
    for name in ("level_tiles.tres", "level_animator.gd"):
        with (tmp_path / "out" / name).open("a") as file:
            file.write("uv_clipping = true\n")
        before = contents(tmp_path)
        assert "[name-taken]" in convert(source, status=1)
        assert contents(tmp_path) == before
        convert(source, "--force")


def test_a_tile_with_more_alternatives_than_godot_allows_goes_on_in_another(tmp_path):
    convert(row_map(tmp_path, [1] * 4100, orientation="oblique", skewy=1))
    tiles = tiles_in(tmp_path)
    assert (len(set(tiles)), max(tile[3] for tile in tiles)) == (4100, 4095)


def test_a_world_shares_its_tiles_and_loses_the_scenes_that_it_no_longer_has(tmp_path):
    tilereel("build", VILLAGE, "--seed=3", "--for=godot", "-o", tmp_path / "out/town.tscn")
    scenes = list(tmp_path.glob("out/*.tscn"))
    assert (len(scenes), len(list(tmp_path.glob("out/*.tres")))) == (5, 1)
    assert all('path="town_tiles.tres"' in scene.read_text() for scene in scenes)
    before = read(tmp_path / "out/town_numbers.json")["numbers"]
    state = read(VILLAGE)
    for tileset in state["tilesets"]:
        for element in tileset.get("elements", []):
            element.pop("interior", None)
        sheet_file = VILLAGE.parent / tileset["filename"]
        (tmp_path / sheet_file.name).write_bytes(sheet_file.read_bytes())
    source = write(tmp_path / VILLAGE.name, state)
    tilereel("build", source, "--seed=4", "-o", tmp_path / "out/town.tscn")
    assert [file.name for file in tmp_path.glob("out/*.tscn")] == ["town.tscn"]
    after = read(tmp_path / "out/town_numbers.json")["numbers"]
    assert [(each["x"], each["y"], each["picture"]) for each in after[: len(before)]] == [
        (each["x"], each["y"], each["picture"]) for each in before
    ]


BOX = {"type": "objectgroup", "objects": [{"id": 1, "width": 2, "height": 2}]}
BLINK = [{"tileid": tile, "duration": 50} for tile in (1, 2)]
WANG = {"name": "w", "type": "edge", "colors": [], "wangtiles": []}
TEXT = {"type": "objectgroup", "name": "signs", "objects": [{"id": 1, "text": {"text": "hi"}}]}
GLOW = {"type": "tilelayer", "data": [1, 1], "mode": "screen", "properties": typed(y_sort=True)}


@pytest.mark.parametrize(
    ("words", "tileset", "more"),
    [
        (
            "colliders",
            {"tiles": [{"id": 0, "animation": BLINK}, {"id": 1, "objectgroup": BOX}]},
            {},
        ),
        ("hexagon", {"wangsets": [WANG]}, {"orientation": "hexagonal", "hexsidelength": 2}),
        ("feet", {"tilewidth": 8, "tiles": [{"id": 0, "properties": typed(y_sort_origin=9)}]}, {}),
        (
            "types",
            {"tiles": [{"id": n, "properties": typed(a=a)} for n, a in enumerate((1, "b"))]},
            {},
        ),
        ("text", {}, {"layers": [TEXT]}),
        ("blend mode", {}, {"layers": [GLOW]}),
    ],
)
def test_what_cannot_be_carried_gets_a_warning_with_a_hint(words, tileset, more, tmp_path):
    warnings = convert(row_map(tmp_path, [1, 2], [sheet("a", 1, **tileset)], **more))
    assert re.fullmatch(rf".*m\.tmj: warning: .*{words}.*\[not-in-godot\]; .+\n", warnings)


def test_what_is_too_large_for_godot_is_refused_quickly(tmp_path):
    chunk = {"x": 40000, "y": 0, "width": 1, "height": 1, "data": [1]}
    far = row_map(tmp_path, [1], infinite=True)
    write(far, read(far) | {"layers": [{"type": "tilelayer", "name": "far", "chunks": [chunk]}]})
    assert "32767 [cannot-convert]" in convert(far, status=1, **capped())
    fitted = [sheet("a", 1, tilerendersize="grid")]
    huge = row_map(tmp_path, [1], fitted, tilewidth=100_000, tileheight=100_000)
    assert "[limit]" in convert(huge, status=1, **capped())
    assert not (tmp_path / "out").exists()
