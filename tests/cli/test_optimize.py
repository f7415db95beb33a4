"""The optimizer. Numbered tests are for the faults that docs/reference/differences.md lists."""

import base64
import struct

import pytest
from helpers import (
    assert_alike,
    read,
    render,
    shared_files,
    tiled_render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image

SIZE = {"tilewidth": 4, "tileheight": 4}
SPIN = {"id": 1, "animation": [{"tileid": 1, "duration": 50}, {"tileid": 9, "duration": 70}]}


def tileset(first=1, image="a.png", **more):
    return {"firstgid": first, "name": "t", "image": image, **SIZE, **more}


def cells(data, **more):
    return {"type": "tilelayer", "name": "l", "width": 2, "height": 1, "data": data, **more}


@pytest.fixture
def pack(tmp_path):
    """Optimizes a map of two cells, proves it alike, and gives the result."""
    write_sheet(tmp_path / "a.png")
    write_sheet(tmp_path / "other.png")

    def run(layers, tilesets=None, options=(), **more):
        document = {
            "width": 2,
            "height": 1,
            **SIZE,
            "layers": layers,
            "tilesets": tilesets or [tileset()],
            **more,
        }
        source, packed = write(tmp_path / "map.tmj", document), tmp_path / "out/packed.tmj"
        assert "before: " in tilereel("optimize", source, "-o", packed, *options).stdout
        if not any("scale" in option for option in options):
            tilereel("diff", source, packed)
        return read(packed)

    return run


def test_1_flips_are_kept(pack):
    assert pack([cells([0xA0000005, 5])])["layers"][0]["data"] == [0xA0000001, 1]


def test_2_a_later_tilesets_first_tile(pack):
    assert pack([cells([16, 17])], [tileset(), tileset(17, "other.png")])["layers"][0]["data"] == [
        1,
        2,
    ]


def test_3_a_map_with_no_empty_cell(pack):
    assert pack([cells([1, 2])])["layers"][0]["data"] == [1, 2]


def test_4_margin_and_spacing(pack):
    assert pack([cells([4, 9])], [tileset(margin=1, spacing=1)])["tilesets"][0]["margin"] == 0


def test_5_groups_and_objects_also_when_enlarged(pack, tmp_path):
    shape = {"x": 1, "y": 1, "polygon": [{"x": 2, "y": 3}]}
    objects = {
        "type": "objectgroup",
        "objects": [{"gid": 7, "x": 1, "y": 4, "width": 4, "height": 4}, shape],
    }
    packed = pack([{"type": "group", "layers": [cells([0, 12]), objects]}], options=["--scale=3"])
    tile, polygon = packed["layers"][0]["layers"][1]["objects"]
    assert (tile["gid"], tile["x"], tile["width"], polygon["polygon"]) == (
        1,
        3,
        12,
        [{"x": 6, "y": 9}],
    )
    assert_alike(
        render(tmp_path / "out/packed.tmj", tmp_path),
        render(tmp_path / "map.tmj", tmp_path, "--scale=3"),
    )


def test_6_other_kinds_of_map(pack, tmp_path):
    encoded = base64.b64encode(struct.pack("<2I", 3, 18)).decode()
    write(tmp_path / "external.tsj", tileset(image="other.png"))
    tilesets = [tileset(), {"firstgid": 17, "source": "external.tsj"}]
    assert len(pack([cells(encoded, encoding="base64")], tilesets)["tilesets"]) == 1
    chunk = {"x": -20, "y": 3, "width": 2, "height": 1, "data": [5, 0]}
    assert (
        pack([{"type": "tilelayer", "chunks": [chunk]}], infinite=True)["layers"][0]["startx"]
        == -32
    )
    assert pack([cells([0, 0])])["tilesets"] == []


def test_7_identical_tiles_are_stored_once_if_their_metadata_agrees(pack):
    assert pack([cells([3, 19])], [tileset(), tileset(17)])["layers"][0]["data"] == [1, 1]
    marked = tileset(17, tiles=[{"id": 2, "type": "wall"}])
    assert pack([cells([3, 19])], [tileset(), marked])["layers"][0]["data"] == [1, 2]


def test_8_an_unpainted_animation_goes_unless_it_is_wanted(pack):
    assert "tiles" not in pack([cells([5, 5])], [tileset(tiles=[SPIN])])["tilesets"][0]
    kept = pack([cells([5, 5])], [tileset(tiles=[SPIN])], ["--keep-unpainted-animations"])
    assert [frame["duration"] for frame in kept["tilesets"][0]["tiles"][0]["animation"]] == [50, 70]


def test_9_wang_sets(pack):
    members = [{"tileid": tile, "wangid": [0, 1] * 4} for tile in (3, 8)]
    wang = {"name": "w", "tile": -1, "colors": [{"name": "c", "tile": 8}], "wangtiles": members}
    (result,) = pack([cells([5, 9])], [tileset(wangsets=[wang])])["tilesets"][0]["wangsets"]
    assert (
        result["tile"],
        result["colors"][0]["tile"],
        [t["tileid"] for t in result["wangtiles"]],
    ) == (-1, 1, [1])


def test_10_metadata_of_tiles_and_tilesets(pack):
    tile = {"id": 4, "type": "wall", "probability": 0.5, "objectgroup": {"objects": [{"x": 1}]}}
    more = {
        "properties": [{"name": "p", "type": "int", "value": 3}],
        "tileoffset": {"x": 1, "y": 2},
    }
    (result,) = pack([cells([5, 0])], [tileset(tiles=[tile], **more)])["tilesets"]
    assert result["tiles"] == [{**tile, "id": 0}]
    assert {key: result[key] for key in more} == more


def test_11_black_stays_and_the_key_colour_goes(pack, tmp_path):
    sheet = Image.new("RGB", (8, 4), "black")
    sheet.paste("#ff00ff", (4, 0, 8, 4))
    sheet.save(tmp_path / "a.png")
    assert (
        "transparentcolor"
        not in pack([cells([1, 2])], [tileset(transparentcolor="#ff00ff")])["tilesets"][0]
    )
    picture = Image.open(tmp_path / "out/packed.png")
    assert (picture.getpixel((0, 0)), picture.getpixel((5, 0))[3]) == ((0, 0, 0, 255), 0)


def test_12_counts_match_the_sheets_which_keep_an_animation_together(pack, tmp_path):
    layers = [cells([gid, gid + 1]) for gid in (1, 3, 5)]
    packed = pack(layers, [tileset(tiles=[SPIN])], ["--max-size=12", "--extrude=1"])
    assert len(packed["tilesets"]) == 2
    for each in packed["tilesets"]:
        assert Image.open(tmp_path / "out" / each["image"]).size == (12, 12)
        assert (each["tilecount"], each["margin"], each["spacing"]) == (4, 1, 2)


@pytest.mark.parametrize("options", [[], ["--extrude=1", "--max-size=8"]])
def test_frames_of_unlike_sizes_keep_their_pixels(pack, tmp_path, options):
    write_sheet(tmp_path / "small.png", size=(1, 1))
    write_sheet(tmp_path / "large.png", 8, 8, size=(1, 1))
    frames = [{"tileid": tile, "duration": 100} for tile in (0, 1)]
    tiles = [{"id": 0, "image": "small.png", "animation": frames}, {"id": 1, "image": "large.png"}]
    thing = {"gid": 1, "x": 0, "y": 8, "width": 8, "height": 8, "visible": True}
    layer = {"type": "objectgroup", "objects": [thing], "opacity": 1, "visible": True}
    collection = {"firstgid": 1, "name": "c", **SIZE, "tiles": tiles}
    pack([layer], [collection], options, height=2, orientation="orthogonal")
    assert_alike(
        tiled_render(tmp_path / "out/packed.tmj", tmp_path, 150), Image.open(tmp_path / "large.png")
    )


def test_a_clip_that_only_a_game_triggers_gets_a_sidecar_unless_it_is_dropped(pack, tmp_path):
    frames = [{"sheet": "a.png", "variant": tile, "duration_ms": 80} for tile in (7, 12)]
    write(tmp_path / "map.tanim.json", {"clips": {"door": {"loop": False, "frames": frames}}})
    assert pack([cells([1, 1])], options=["--drop-unused-clips"])["tilesets"][0]["tilecount"] == 1
    assert not list((tmp_path / "out").glob("*.tanim.json"))
    pack([cells([1, 1])])
    door = read(tmp_path / "out/packed.tanim.json")["clips"]["door"]
    assert door["loop"] is False
    assert door["frames"] == [
        {"sheet": "packed.png", "variant": tile, "duration_ms": 80} for tile in (1, 2)
    ]
    sheet, source = Image.open(tmp_path / "out/packed.png"), Image.open(tmp_path / "a.png")
    assert_alike(sheet.crop((0, 4, 4, 8)), source.crop((0, 12, 4, 16)))


def test_a_collider_from_a_template_is_enlarged(pack, tmp_path):
    write(tmp_path / "parts/box.tj", {"type": "template", "object": {"width": 3, "height": 2}})
    shapes = {"offsetx": 1, "objects": [{"id": 1, "x": 1, "y": 0, "template": "parts/box.tj"}]}
    tiles = [{"id": 0, "objectgroup": shapes}]
    packed = pack([cells([1, 0])], [tileset(tiles=tiles)], ["--scale=2"])
    assert packed["tilesets"][0]["tiles"][0]["objectgroup"] == {
        "offsetx": 2,
        "objects": [{"id": 1, "x": 2, "y": 0, "width": 6, "height": 4}],
    }


def enlarge(folder, thing, **more):
    """A map of 2 x 40 odd cells, with a tile in the last, made twice as large."""
    write_sheet(folder / "a.png", size=(15, 13))
    odd = {"tilewidth": 15, "tileheight": 13}
    objects = {"type": "objectgroup", "name": "o", "objects": [{"gid": 2, **thing}]}
    layers = [cells([0] * 79 + [1], height=40), objects]
    document = {"width": 2, "height": 40, **odd, "layers": layers, "tilesets": [tileset(**odd)]}
    source = write(folder / "map.tmj", document | more)
    return tilereel("optimize", source, "-o", folder / "large.tmj", "--scale=2", "--verify")


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("orientation", ["staggered", "hexagonal"])
def test_objects_stay_on_an_odd_staggered_grid(tmp_path, orientation, axis):
    grid = {"orientation": orientation, "staggeraxis": axis, "hexsidelength": 4}
    done = enlarge(tmp_path, {"x": 3, "y": 240}, **grid)
    assert "verified: it looks like the source, 2 times as large," in done.stdout
    assert "[grid-size]" in done.stderr
    assert_alike(
        render(tmp_path / "large.tmj", tmp_path),
        render(tmp_path / "map.tmj", tmp_path, "--scale=2"),
    )


def test_what_is_sampled_anew_warns_and_is_not_called_verified(tmp_path):
    done = enlarge(tmp_path, {"x": 3, "y": 40, "rotation": 30})
    assert "on layer 'o'" in done.stderr
    assert "[approximated]" in done.stderr
    assert "verified" not in done.stdout
    assert "only at the source's size" in done.stdout


def test_diff_names_the_place_and_draws_it(pack, tmp_path):
    pack([cells([1, 2])], [tileset(tiles=[SPIN])])
    changed = read(tmp_path / "map.tmj")
    changed["tilesets"][0]["tiles"][0]["animation"][1]["duration"] = 71
    done = tilereel(
        "diff",
        tmp_path / "map.tmj",
        write(tmp_path / "b.tmj", changed),
        "-o",
        tmp_path / "d.png",
        status=1,
    )
    assert "120 ms, on layer 'l', cell 1,0" in done.stdout
    assert Image.open(tmp_path / "d.png").getpixel((39, 0))[:3] == (220, 0, 0)


@pytest.mark.parametrize(
    "source", shared_files("pipeline/real/*/reldens-*.json"), ids=lambda f: f.parent.name
)
def test_tiled_draws_a_packed_real_map_as_it_draws_the_source(source, tmp_path):
    tilereel("optimize", source, "-o", tmp_path / "packed.tmj")
    # The largest is 4,640 pixels a side, which takes Tiled seconds to write.
    for time in (130,) if "bots" in source.name else (0, 330, 1270):
        options = ["--scale=0.25"] if "bots" in source.name else []
        expected = tiled_render(source, tmp_path, time, *options)
        assert expected.getbbox()  # Tiled leaves out what it finds no image for.
        packed = tiled_render(tmp_path / "packed.tmj", tmp_path, time, *options)
        assert_alike(packed, expected, tolerance=1)
