"""What Tiled 1.12 draws and Debian's Tiled 1.8 does not, through the command."""

import shutil

import pytest
from helpers import (
    ROOT,
    assert_alike,
    cases,
    diagnostics,
    name_of,
    pixels,
    read,
    render,
    tiled_render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image

BLENDED = ROOT / "tests/cases/tiled-current/blend-modes"


def write_map(folder, layers, **settings):
    write_sheet(folder / "s.png")
    sizes = {"tilewidth": 4, "tileheight": 4}
    tileset = {"firstgid": 1, "name": "s", "image": "s.png", **sizes}
    grid = {"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, **sizes}
    return write(folder / "m.tmj", {**grid, "tilesets": [tileset], "layers": layers, **settings})


def tiles(**settings):
    data = [1, 2, 3, 4, 5, 6]
    return {"type": "tilelayer", "name": "g", "width": 3, "height": 2, "data": data, **settings}


def objects(*listed):
    return {"type": "objectgroup", "name": "o", "objects": list(listed)}


@pytest.mark.parametrize("folder", cases("tiled-current"), ids=name_of)
def test_a_map_as_it_is_and_saved_and_packed(folder, tmp_path):
    assert not diagnostics(folder / "map.tmx")
    tilereel("convert", folder / "map.tmx", "-o", tmp_path / "saved.tmj")
    tilereel("convert", tmp_path / "saved.tmj", "-o", tmp_path / "saved.tmx")
    tilereel("optimize", folder / "map.tmx", "-o", tmp_path / "packed.tmj", "--verify")
    for file in (folder / "map.tmx", tmp_path / "saved.tmx", tmp_path / "packed.tmj"):
        assert_alike(render(file, tmp_path), folder / "expect.png", tolerance=3)


@pytest.mark.parametrize(("width", "height", "rows"), [(15, 13, 4), (9, 4, 3), (8, 7, 2)])
def test_odd_isometric_cells_and_their_objects_lie_as_in_tiled(width, height, rows, tmp_path):
    write_sheet(tmp_path / "s.png", size=(width, height))
    sizes = f'tilewidth="{width}" tileheight="{height}"'
    (
        tmp_path / "m.tmx"
    ).write_text(f"""<map orientation="isometric" width="3" height="{rows}" {sizes}>
        <tileset firstgid="1" name="s" {sizes}><image source="s.png"/></tileset>
        <layer width="3" height="{rows}">
         <data encoding="csv">{",".join(str(1 + gid) for gid in range(3 * rows))}</data>
        </layer>
        <objectgroup><object gid="16" x="{2 * height}" y="{height}"/></objectgroup></map>""")
    assert_alike(
        render(tmp_path / "m.tmx", tmp_path), tiled_render(tmp_path / "m.tmx", tmp_path, 0)
    )


def test_an_oblique_map_keeps_its_skew_and_is_no_clip_map(tmp_path):
    source = write_map(tmp_path, [tiles()], orientation="oblique", skewx=-2, skewy=1)
    picture = render(source, tmp_path)
    assert picture.size == (16, 11)
    tilereel("convert", source, "-o", tmp_path / "saved.tmx")
    tilereel("convert", tmp_path / "saved.tmx", "-o", tmp_path / "saved.tmj")
    saved = read(tmp_path / "saved.tmj")
    assert (saved["orientation"], saved["skewx"], saved["skewy"]) == ("oblique", -2, 1)
    assert "staggeraxis" not in saved
    tilereel("optimize", source, "-o", tmp_path / "large.tmj", "--scale=3", "--verify")
    assert_alike(
        render(tmp_path / "large.tmj", tmp_path), picture.resize((48, 33), Image.Resampling.NEAREST)
    )
    refusal = tilereel("convert", source, "-o", tmp_path / "c.json", "--to=clips", status=1)
    assert "cannot-convert" in refusal.stderr


def test_an_object_has_its_templates_opacity_unless_it_states_one(tmp_path):
    sheet = {"type": "tileset", "name": "t", "image": "s.png", "tilewidth": 4, "tileheight": 4}
    write(tmp_path / "t.tsj", sheet)
    template = {
        "tileset": {"firstgid": 1, "source": "t.tsj"},
        "object": {"gid": 1, "opacity": 0.25},
    }
    write(tmp_path / "t.tj", {"type": "template", **template})
    placed = [{"x": 0}, {"x": 4, "opacity": 1}, {"x": 8, "opacity": 0.5}]
    source = write_map(tmp_path, [objects(*({"template": "t.tj", "y": 4, **o} for o in placed))])
    tilereel("convert", source, "-o", tmp_path / "saved.tmx")
    for file in (source, tmp_path / "saved.tmx"):
        assert list(pixels(render(file, tmp_path))[0, ::4, 3]) == [64, 255, 128]


@pytest.mark.parametrize(
    ("layer", "code"),
    [
        (tiles(mode="overlay"), "unsupported"),
        ({"type": "group", "mode": "add", "layers": [tiles()]}, "unsupported"),
        (objects({"gid": 1, "y": 4, "opacity": "half"}), "bad-value"),
    ],
)
def test_what_is_not_drawn_is_warned_of_and_left_out(layer, code, tmp_path):
    source = write_map(tmp_path, [tiles(data=[9] * 6), layer])
    assert [each["code"] for each in diagnostics(source)] == [code]
    assert_alike(
        render(source, tmp_path).crop((0, 0, 4, 4)),
        Image.open(tmp_path / "s.png").crop((0, 0, 4, 4)),
    )


def test_a_clip_map_cannot_hold_a_blend_mode(tmp_path):
    source = write_map(tmp_path, [tiles(), tiles(name="glow", mode="add")])
    said = tilereel("convert", source, "-o", tmp_path / "c.json", "--to=clips").stderr
    assert "the blend mode of layer 'glow' [not-converted]" in said


@pytest.mark.parametrize("extension", ["apng", "webp"])
def test_each_frame_of_an_export_is_blended_once(extension, tmp_path):
    shutil.copytree(BLENDED, tmp_path, dirs_exist_ok=True)
    frames = '<frame tileid="1" duration="100"/><frame tileid="0" duration="100"/>'
    source = tmp_path / "map.tmx"
    animation = f'<tile id="1"><animation>{frames}</animation></tile></tileset>'
    source.write_text(source.read_text().replace("</tileset>", animation))
    tilereel("render", source, "-o", tmp_path / f"loop.{extension}")
    loop = Image.open(tmp_path / f"loop.{extension}")
    assert loop.n_frames == 2
    for frame in range(2):
        loop.seek(frame)
        assert_alike(loop, render(source, tmp_path, f"--time={frame * 100}"))


def test_a_clip_maps_large_unplaced_image_leaves_the_picture_its_size(tmp_path):
    write_sheet(tmp_path / "s.png")
    document = {
        "meta": {"tile_size": "4;4", "map_size": "2;2"},
        "resources": {"tilesets": [{"path": "s.png"}]},
        "data": {"layers": [{"name": "sky", "type": "image", "image_path": "s.png"}]},
    }
    source = write(tmp_path / "clips.json", document)
    tilereel("convert", source, "-o", tmp_path / "m.tmj")
    assert read(tmp_path / "m.tmj")["layers"][0]["objects"][0]["width"] == 16
    tilereel("diff", source, tmp_path / "m.tmj")
