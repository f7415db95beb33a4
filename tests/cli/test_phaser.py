"""`convert --for phaser` in real Phaser: a map is drawn as we draw its source, or is warned of."""

import base64
import io
import math
import random
import re

import numpy as np
import pytest
from helpers import (
    HARBOUR,
    ROOT,
    assert_alike,
    capped,
    cases,
    name_of,
    pixels,
    read,
    render,
    tiled_render,
    tilereel,
    write,
)
from PIL import Image

TIMES = (37, 1163)
BACKGROUND = "--background=#204060"  # As in phaser_page.js.
HOUR_MS = 3_600_000
H, V, D = 1 << 31, 1 << 30, 1 << 29


class Phaser:
    def __init__(self, page):
        self.page = page

    def call(self, name, argument):
        return self.page.evaluate("([name, argument]) => game[name](argument)", [name, argument])

    def load(self, file, gpu=False):
        images = [(file.parent / each["image"]).read_bytes() for each in read(file)["tilesets"]]
        sheets = ["data:image/png;base64," + base64.b64encode(png).decode() for png in images]
        assert (
            self.call("load", {"text": file.read_text("utf-8"), "sheets": sheets, "gpu": gpu}) == []
        )

    def draw(self, corner, size, times):
        times = [time + 0.5 for time in times]  # At a frame's very end, the GPU layer keeps it.
        urls = self.call("draw", {"corner": corner, "size": size, "times": times})
        return [Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))) for url in urls]


@pytest.fixture(scope="module")
def phaser(browser):
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "node_modules/phaser/dist/phaser.min.js")
    script = base64.b64encode((ROOT / "tests/cli/phaser_page.js").read_bytes()).decode()
    page.evaluate(
        "async (url) => { window.game = await import(url); }",
        "data:text/javascript;base64," + script,
    )
    yield Phaser(page)
    page.close()


def convert(source, folder):
    """The new map, and the messages about Phaser."""
    file = folder / "out/map.json"
    said = tilereel("convert", source, "--for=phaser", "-o", file).stderr
    return file, re.findall(r"warning: (.*) \[not-in-phaser\]", said)


def leaves(group, x=0, y=0):
    """Each layer with its offset in the map."""
    for layer in group["layers"]:
        at = x + layer.get("offsetx", 0), y + layer.get("offsety", 0)
        yield from leaves(layer, *at) if layer["type"] == "group" else [(layer, at)]


def corner_of_picture(data):
    """Where the top left of Tiled's picture lies in Phaser's world."""
    layers = [(layer, at) for layer, at in leaves(data) if layer["type"] != "objectgroup"]
    corner = [math.floor(min([0, *(at[axis] for _, at in layers)])) for axis in (0, 1)]
    if data["infinite"]:
        painted = [layer for layer, _ in layers if layer.get("chunks")]
        corner[0] += min(layer["startx"] for layer in painted) * data["tilewidth"]
        corner[1] += min(layer["starty"] for layer in painted) * data["tileheight"]
    if data["orientation"] == "isometric":
        corner[0] -= (data["height"] - 1) * data["tilewidth"] // 2
    return corner


def check(phaser, source, folder, warned=(), unlike=False, plays_once=False):
    """Each warning has one of the phrases in `warned`, and each phrase is said. Apart from layers
    that Phaser is said not to draw, it draws what we do, unless the case is `unlike`."""
    file, warnings = convert(source, folder)
    assert all(any(phrase in warning for phrase in warned) for warning in warnings), warnings
    assert all(any(phrase in warning for warning in warnings) for phrase in warned), warnings
    verdict = tilereel("diff", source, file, status=int(plays_once)).stdout
    assert not plays_once or int(re.search(r"first at (\d+) ms", verdict)[1]) >= HOUR_MS
    undrawn = re.findall(r"does not draw .*?layer '(.*?)'", "\n".join(warnings))
    options = [BACKGROUND, *(f"--hide-layer={name}" for name in undrawn)]
    data = read(file)
    moves = any("animation" in tile for each in data["tilesets"] for tile in each.get("tiles", []))
    times = TIMES if moves else TIMES[:1]
    expected = [render(source, folder, f"--time={time}", *options) for time in times]
    for gpu in (
        (False, True) if data["orientation"] == "orthogonal" and data["tilesets"] else (False,)
    ):
        phaser.load(file, gpu)
        shots = phaser.draw(corner_of_picture(data), expected[0].size, times)
        shots[0].save(folder / "phaser.png")  # To look at, when the test fails.
        for shot, picture in zip(shots, expected, strict=True):
            if unlike:
                assert abs(pixels(shot) - pixels(picture)).max() > 3
            else:
                assert_alike(shot, picture, tolerance=3)
    return file


WITH_TILE_OBJECTS = (
    r"anim-tile-object|isometric|(hexagonal|staggered)-.-(odd|even)|tiled-(forest|sticker-knight)"
)


@pytest.mark.parametrize("folder", cases("tiled"), ids=name_of)
def test_tiled_case(folder, phaser, tmp_path):
    source = folder / read(folder / "case.json")["map"]
    warned = ["tile object"] if re.fullmatch(WITH_TILE_OBJECTS, folder.name) else []
    check(phaser, source, tmp_path, warned, plays_once=folder.name == "anim-zero-duration")


@pytest.mark.parametrize("folder", cases("phaser"), ids=name_of)
def test_what_phaser_would_get_wrong(folder, phaser, tmp_path):
    warned = ["1 tile object of layer 'o'"] if folder.name == "class" else []
    file = check(phaser, folder / "map.tmx", tmp_path, warned)
    assert len(read(file)["tilesets"]) == 1
    if folder.name not in ("class", "render-size"):  # Tiled 1.8 has no render size.
        source = tiled_render(folder / "map.tmx", tmp_path, 0)
        assert_alike(tiled_render(file, tmp_path, 0), source, tolerance=3)


def test_clip_map(phaser, tmp_path):
    check(phaser, HARBOUR, tmp_path, plays_once=True)


def tileset(size=(8, 8), **more):
    """Four tiles of noise with holes, of which the first is animated."""
    frames = [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 150}]
    tiles = [{"id": 0, "animation": frames}]
    return {"name": "t", "tilewidth": size[0], "tileheight": size[1], "tiles": tiles, **more}


def layer(data=(1, 2, 3, 4) * 3, **more):
    return {"type": "tilelayer", "name": "l", "width": 4, "height": 3, "data": list(data), **more}


def group(*layers, **more):
    return {"type": "group", "name": "g", "layers": layers, **more}


def picture(**more):
    return {"type": "imagelayer", "name": "sky", "image": "0.png", **more}


def chunked(*corners):
    chunks = [{"x": x, "y": y, "width": 2, "height": 2, "data": [1, 2, 3, 4]} for x, y in corners]
    return {"type": "tilelayer", "name": "l", "chunks": chunks}


def write_map(folder, tilesets=None, layers=None, cell=(8, 8), **more):
    noise = np.random.default_rng(1)
    written = []
    for index, each in enumerate(tilesets or [tileset()]):
        rgba = noise.integers(0, 256, (each["tileheight"], each["tilewidth"] * 4, 4), np.uint8)
        rgba[..., 3] = noise.choice([0, 128, 255, 255], rgba.shape[:2])
        Image.fromarray(rgba).save(folder / f"{index}.png")
        written.append({"firstgid": 1 + 4 * index, "image": f"{index}.png", **each})
    grid = {"width": 4, "height": 3, "tilewidth": cell[0], "tileheight": cell[1]}
    content = {"tilesets": written, "layers": layers or [layer()]}
    return write(folder / "map.tmj", {"orientation": "orthogonal", **grid, **content, **more})


def offset(x, y):
    return {"tileoffset": {"x": x, "y": y}}


def staggered(axis, index, side=None):
    kind = {"orientation": "staggered"} if side is None else {"orientation": "hexagonal"}
    return {**kind, "staggeraxis": axis, "staggerindex": index, "hexsidelength": side or 0}


FLIPPED = [1 + n % 4 + n % 8 * D for n in range(12)]
ISOMETRIC = {"orientation": "isometric", "cell": (16, 8)}
ALIKE = {
    "hidden group": {"layers": [layer(), group(layer(FLIPPED, opacity=0.5), visible=False)]},
    "nested tints": {
        "layers": [group(group(layer(tintcolor="#c080ff40"), opacity=0.8), tintcolor="#ff8080")]
    },
    "half a pixel": {"layers": [group(layer(FLIPPED, offsetx=1.25, offsety=-2.5), offsetx=0.25)]},
    "one path twice": {
        "layers": [group(layer()), layer(FLIPPED, name="g/l"), layer([4] + [0] * 11, name="g/l 2")]
    },
    "oblong cells, turned": {
        "cell": (8, 6),
        "tilesets": [tileset((8, 6))],
        "layers": [layer(FLIPPED)],
    },
    "small tiles": {"tilesets": [tileset((5, 3))], "layers": [layer(FLIPPED)]},
    "fitted and centred": {
        "tilesets": [tileset((16, 6), tilerendersize="grid", fillmode="preserve-aspect-fit")],
        "layers": [layer(FLIPPED)],
    },
    "large tiles, left and up": {
        "renderorder": "left-up",
        "tilesets": [tileset((19, 21), **offset(-5, 3))],
        "layers": [layer(FLIPPED, opacity=0.7)],
    },
    "image": {
        "layers": [layer(), picture(offsetx=13, offsety=-3, opacity=0.5, tintcolor="#80ff80")]
    },
    "image in a group": {"layers": [group(picture(offsety=30), offsetx=-5), layer()]},
    "empty layer, infinite": {"infinite": True, "layers": [chunked(), chunked((-3, 5), (20, -1))]},
    "hidden faults": {
        "layers": [layer(), group(layer(parallaxx=2), picture(repeatx=True), visible=False)]
    },
    "isometric, wide": {
        **ISOMETRIC,
        "renderorder": "left-up",
        "tilesets": [tileset((24, 15), **offset(-4, 2))],
        "layers": [layer(FLIPPED, tintcolor="#ff8080")],
    },
    "isometric, infinite": {
        **ISOMETRIC,
        "infinite": True,
        "tilesets": [tileset((16, 8))],
        "layers": [chunked((1, 1)), chunked((17, 3))],
    },
    "staggered, odd sides": {**staggered("y", "odd"), "cell": (9, 7)},
    "staggered columns, turned": {**staggered("x", "even"), "layers": [layer(FLIPPED)]},
    "hexagons, odd side": {**staggered("y", "even", 3), "cell": (10, 8)},
    "hexagons, odd cell": {**staggered("x", "odd", 4), "cell": (11, 9)},
    "oblique, no skew": {"orientation": "oblique", "tilesets": [tileset((8, 12))]},
}


@pytest.mark.parametrize("name", ALIKE)
def test_baked(name, phaser, tmp_path):
    check(phaser, write_map(tmp_path, **ALIKE[name]), tmp_path)


def test_tiles_that_reach_into_the_margin_of_a_moved_layer(phaser, tmp_path):
    source = write_map(tmp_path, [tileset((8, 12))], [layer(), layer(offsety=-3)])
    file, warnings = convert(source, tmp_path)
    expected = render(source, tmp_path, BACKGROUND)
    assert warnings == []
    for gpu in (False, True):
        phaser.load(file, gpu)
        assert_alike(phaser.draw((0, -3), expected.size, [0])[0], expected, tolerance=3)


DEEP = {"height": 40, "layers": [layer([1, 2, 3, 4] * 40, height=40)]}
# The phrase, whether a still camera shows the difference, and the map.
UNLIKE = [
    ("parallax of layer 'l'", False, {"layers": [group(layer(), parallaxx=0.5)]}),
    ("image layer 'sky', which repeats", False, {"layers": [layer(), picture(repeatx=True)]}),
    ("cannot be cut into tiles", False, {**ISOMETRIC, "layers": [layer(), picture()]}),
    ("blend mode of layer 'l'", True, {"layers": [layer(), layer(FLIPPED, mode="add")]}),
    ("oblique", True, {"orientation": "oblique", "skewx": 3}),
    ("halves of a 15x7 cell", True, {"orientation": "isometric", "cell": (15, 7)}),
    ("the wrong one is in front", True, {**staggered("x", "odd"), **DEEP}),
    ("skips some", True, {**ISOMETRIC, "tilesets": [tileset((40, 8), **offset(-24, 0))]}),
    (
        "moves by 16,0 cells",
        False,
        {**staggered("y", "odd"), "infinite": True, "layers": [chunked((-3, 1)), chunked((3, 17))]},
    ),
]


@pytest.mark.parametrize(("phrase", "unlike", "settings"), UNLIKE, ids=[row[0] for row in UNLIKE])
def test_warned(phrase, unlike, settings, phaser, tmp_path):
    check(phaser, write_map(tmp_path, **settings), tmp_path, [phrase], unlike)


@pytest.mark.parametrize("seed", range(12))
def test_random_map(seed, phaser, tmp_path):
    dice = random.Random(seed)
    axis, index = dice.choice("xy"), dice.choice(["odd", "even"])
    grid = [{}, {"orientation": "isometric"}, staggered(axis, index), staggered(axis, index, 4)]
    tilesets = [
        tileset(
            (dice.randint(6, 16), dice.randint(4, 20)),
            **offset(dice.randint(-2, 5), dice.randint(-5, 5)),
        )
        for _ in range(2)
    ]
    flips = [0, H, V, H | V] + ([] if seed % 4 == 3 else [D, D | H])
    layers = [
        layer(
            [dice.choice([0, dice.randint(1, 8) | dice.choice(flips)]) for _ in range(12)],
            opacity=dice.choice([1, 0.6]),
        )
        for _ in range(2)
    ]
    order = dice.choice(["right-down", "right-up", "left-down", "left-up"])
    source = write_map(tmp_path, tilesets, layers, (16, 12), renderorder=order, **grid[seed % 4])
    check(phaser, source, tmp_path)


def named(**values):
    kinds = {bool: "bool", str: "string", float: "float"}
    return [{"name": k, "type": kinds[type(v)], "value": v} for k, v in values.items()]


@pytest.mark.parametrize("grid", [{}, {"orientation": "isometric"}], ids=["sliced", "padded"])
def test_game_data_stays_in_its_cell_and_layer(grid, phaser, tmp_path):
    trunk = {"id": 1, "class": "Trunk", "x": 2, "y": 18, "width": 4, "height": 6}
    tree = {"id": 2, "class": "Tree", "properties": named(solid=True)}
    tree["objectgroup"] = {"type": "objectgroup", "objects": [trunk]}
    wood = {
        "name": "wood",
        "colors": [{"name": "oak"}],
        "wangtiles": [{"tileid": 2, "wangid": [1] * 8}],
    }
    tilesets = [tileset((8, 24), tiles=[tree], wangsets=[wood])]
    cells = [0] * 9 + [3 | H, 0, 0]
    layers = [layer(cells, name="trees"), layer(cells, name="walls", visible=False, opacity=0.5)]
    file = check(phaser, write_map(tmp_path, tilesets, layers, **grid), tmp_path)
    phaser.load(file)
    for name in ("trees", "walls"):
        tile = phaser.call("tileAt", [name, 1, 2])
        assert (tile["type"], tile["properties"], tile["flipX"]) == ("Tree", {"solid": True}, True)
        assert tile["wangid"] == {"wood": ["oak"] * 8}
        [shape] = tile["objectgroup"]["objects"]
        assert (shape["type"], shape["x"], shape["y"]) == ("Trunk", 2, 18 if grid else 2)
        assert phaser.call("tileAt", [name, 1, 1]) is None
    [walls] = [each for each in read(file)["layers"] if each["name"] == "walls"]
    assert (walls["visible"], walls["properties"]) == (False, named(opacity=0.5))


def test_classes_of_objects_and_their_tiles(phaser, tmp_path):
    phaser.load(convert(ROOT / "tests/cases/phaser/class/map.tmx", tmp_path)[0])
    count = (
        "(type) => game.tilemap().createFromObjects('o', { type }).map((s) => s.destroy()).length"
    )
    assert [phaser.page.evaluate(count, kind) for kind in ("Door", "Spike", "Key")] == [1, 1, 0]


def test_one_sheet_has_the_properties_of_every_tileset(tmp_path):
    tilesets = [
        tileset(name="a", properties=named(author="Ann", wet=True)),
        tileset(name="b", properties=named(author="Bo", wet=True)),
    ]
    file, _ = convert(write_map(tmp_path, tilesets, [layer([1, 5] * 6)]), tmp_path)
    [sheet] = read(file)["tilesets"]
    assert sheet["properties"] == named(**{"author": "Ann", "wet": True, "b/author": "Bo"})


def test_the_sheet_of_the_tile_layers_comes_first(phaser, tmp_path):
    objects = {"type": "objectgroup", "name": "o", "objects": [{"gid": 1, "x": 0, "y": 20}]}
    tilesets = [tileset((12, 20), objectalignment="top"), tileset()]
    source = write_map(tmp_path, tilesets, [layer([6, 7] * 6), objects])
    check(phaser, source, tmp_path, ["1 tile object"])
    said = tilereel("convert", source, "--for=phaser", "-o", tmp_path / "m.json").stderr
    assert "without their alignment, animation" in said


@pytest.mark.parametrize(
    ("phrase", "settings"),
    [
        ("fill 2 sheets", {"cell": (2049, 2049), "layers": [layer([2, 3] + [0] * 10)]}),
        ("over 4096 cells", {"width": 4097, "layers": [layer([2] * 4097, width=4097, height=1)]}),
    ],
)
def test_what_the_gpu_layer_cannot_take(phrase, settings, tmp_path):
    [warning] = convert(write_map(tmp_path, **settings), tmp_path)[1]
    assert phrase in warning


def test_numbers_that_json_lacks(phaser, tmp_path):
    tiles = [{"id": 1, "properties": named(cost=math.inf), "odd": [math.nan]}]
    source = write_map(tmp_path, [tileset(tiles=tiles)])
    check(phaser, source, tmp_path, ["no infinity, so 'cost'", "no NaN, so 'odd'"])
    assert phaser.call("tileAt", ["l", 1, 0])["properties"]["cost"] > 1e308


def with_shapes(*shapes):
    return [{"id": 1, "objectgroup": {"type": "objectgroup", "objects": shapes}}]


def shapes_in_phaser(phaser, file, layer_name="l"):
    phaser.load(file)
    return phaser.call("tileAt", [layer_name, 0, 0])["objectgroup"]["objects"]


def corners(shape, key="polygon"):
    assert shape["rotation"] == 0
    return [(shape["x"] + point["x"], shape["y"] + point["y"]) for point in shape[key]]


LINE = [{"x": 0, "y": 0}, {"x": 4, "y": 0}]


def test_shapes_turn_with_a_tile_that_phaser_cannot_turn(phaser, tmp_path):
    tiles = with_shapes({"x": 3, "y": 1, "width": 4, "height": 2}, {"x": 2, "polyline": LINE})
    source = write_map(tmp_path, [tileset((8, 6), tiles=tiles)], [layer([2 | D] * 12)], (8, 6))
    box, line = shapes_in_phaser(phaser, check(phaser, source, tmp_path))
    # The tile is now 8 high, so its top is 2 pixels above its cell.
    assert [box[key] for key in ("x", "y", "width", "height", "rectangle")] == [1, 1, 2, 4, True]
    assert corners(line, "polyline") == [(0, 0), (0, 4)]


def test_a_turned_shape_is_stretched_with_its_tile(phaser, tmp_path):
    tiles = with_shapes({"x": 4, "y": 2, "width": 4, "height": 2, "rotation": 90})
    tilesets = [tileset((16, 8), tiles=tiles, tilerendersize="grid")]
    file = check(phaser, write_map(tmp_path, tilesets, [layer([2] * 12)]), tmp_path)
    assert corners(shapes_in_phaser(phaser, file)[0]) == [(2, 2), (2, 6), (1, 6), (1, 2)]


def test_shapes_on_an_isometric_grid_are_projected(phaser, tmp_path):
    box = {"x": 0, "y": 0, "width": 8, "height": 8}
    wall = {**box, "type": "Wall", "properties": named(solid=True)}
    tiles = with_shapes(wall, {"x": 8, "point": True}, {"polyline": LINE}, {**box, "ellipse": True})
    grid = {"orientation": "isometric", "width": 16, "height": 8}
    tilesets = [tileset((16, 8), tiles=tiles, grid=grid), tileset((16, 8), tiles=with_shapes(box))]
    layers = [layer([2] * 12), layer([6] * 12, name="plain")]
    file = check(phaser, write_map(tmp_path, tilesets, layers, **ISOMETRIC), tmp_path)
    diamond, point, line, ellipse = shapes_in_phaser(phaser, file)
    assert corners(diamond) == [(8, 0), (16, 4), (8, 8), (0, 4)]
    assert (diamond["type"], diamond["properties"]) == ("Wall", named(solid=True))
    assert (point["point"], point["x"], point["y"]) == (True, 16, 4)
    assert corners(line, "polyline") == [(8, 0), (12, 2)]
    for x, y in corners(ellipse):
        assert math.hypot((x - 8) / 2, y - 4) == pytest.approx(math.sqrt(8), abs=1e-5)
    assert shapes_in_phaser(phaser, file, "plain")[0].items() >= box.items()
    assert all("grid" not in each for each in read(file)["tilesets"])


def test_classes_lists_and_the_background_stay_in_the_file(phaser, tmp_path):
    held = [{"name": "l", "type": "list", "value": [{"type": "int", "value": 1}]}]
    held.append({"name": "c", "type": "class", "propertytype": "Door", "value": {"open": True}})
    tiles = [{"id": 1, "properties": held}]
    tilesets = [tileset(name=name, tiles=tiles, pack=name, **{"class": name}) for name in "ab"]
    keys = {"class": "Level", "backgroundcolor": "#102030", "properties": held}
    source = write_map(tmp_path, tilesets, [layer([2, 6] * 6, **{"class": "Walls"})], **keys)
    file = check(phaser, source, tmp_path)
    saved = read(file)
    held[0]["value"] = [1]
    assert saved.items() >= keys.items()
    assert (saved["layers"][0]["class"], saved["tilesets"][0]["class"]) == ("Walls", "a")
    assert saved["tilesets"][0]["properties"] == named(**{"b/pack": "b", "b/class": "b"})
    assert phaser.call("tileAt", ["l", 0, 0])["properties"] == {p["name"]: p["value"] for p in held}


@pytest.mark.parametrize(
    ("grown", "settings"),
    [
        ("32x32 pixels from 0,-8", {"layers": [layer(), layer(offsety=-3)]}),
        (
            "128x258 pixels from 0,-130",
            {"infinite": True, "layers": [chunked((0, 0)), chunked() | {"offsety": -2}]},
        ),
        (
            "256x128 pixels from 0,0",
            {"infinite": True, "layers": [chunked((0, 1)), picture(offsetx=130)]},
        ),
    ],
)
def test_a_picture_that_grows_is_named(grown, settings, tmp_path):
    source, made = write_map(tmp_path, [tileset((8, 12))], **settings), tmp_path / "out/m.json"
    said = tilereel("convert", source, "--for=phaser", "-o", made).stderr
    assert re.search(f"picture is the .*{grown}, and not .*approximated", said), said
    tilereel("diff", source, made, status=1)


FAR = {"layers": [layer([1], width=1, height=1)]}
PICTURELESS = {"firstgid": 5, "name": "none", "tilewidth": 20000, "tileheight": 20000}
OBJECTS = {"type": "objectgroup", "objects": [{"gid": 5}]}
FITTED = [tileset(tilerendersize="grid")]
# The limit that is named, and the map.
TOO_LARGE = {
    "cells": ("pixels", {"cell": (8000, 8000)}),
    "many large cells": ("pixels", {"cell": (2000, 2000), "layers": [layer(FLIPPED)]}),
    "fitted tiles": ("pixels", {**ISOMETRIC, "cell": (20000, 20000), "tilesets": FITTED}),
    "tile offset": ("pixels", {**ISOMETRIC, "tilesets": [tileset(**offset(-9000, 9000))]}),
    "image in a huge cell": ("pixels", {"cell": (20000, 20000), "layers": [picture()]}),
    "tiny cells": ("pixels", {"cell": (1, 1), "tilesets": [tileset((600, 600))]}),
    "blank cell": ("pixels", {"more": PICTURELESS, "layers": [layer([5] * 12)]}),
    "blank object": ("pixels", {"more": PICTURELESS, "layers": [OBJECTS]}),
    "far cells": (
        "cells",
        {**ISOMETRIC, "infinite": True, "layers": [chunked((0, 0), (4200, 4200))]},
    ),
    "farthest cells": (
        "cells",
        {**staggered("x", "odd"), "infinite": True, "layers": [chunked((-H, -H), (V, V))]},
    ),
    "far tiles and cells": (
        "cells",
        {
            **ISOMETRIC,
            "infinite": True,
            "tilesets": [
                tileset((2, 2), tiles=[]),
                tileset((2, 2), tiles=[], **offset(3000, -1500)),
            ],
            "cell": (2, 2),
            "layers": [
                layer(
                    chunks=[
                        {"x": x, "y": x, "width": 1, "height": 1, "data": [gid]}
                        for x, gid in ((0, 1), (9000, 5))
                    ]
                )
            ],
        },
    ),
    "declared size": ("cells", {**ISOMETRIC, **FAR, "width": 16000, "height": 16000}),
    "far image": ("cells", {"layers": [picture(offsetx=100_000, offsety=100_000)]}),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_small_map_that_would_grow_huge_is_refused(name, tmp_path):
    unit, settings = TOO_LARGE[name]
    source = write_map(tmp_path, **settings)
    if "more" in settings:
        write(source, read(source) | {"tilesets": [*read(source)["tilesets"], settings["more"]]})
    small = capped(most=500 << 20)
    done = tilereel("convert", source, "--for=phaser", "-o", tmp_path / "m.json", status=1, **small)
    assert re.search(rf"limit .*of .* {unit}.*\[limit\]", done.stderr), done.stderr


def test_a_clip_map_whose_scale_would_make_it_huge_is_refused(tmp_path):
    write_map(tmp_path)
    meta = {"tile_size": "8;8", "render_scale": 1400}
    source = write(tmp_path / "c.json", {"meta": meta, "resources": ["0.png"], "data": {}})
    small = capped(most=500 << 20)
    done = tilereel("convert", source, "--for=phaser", "-o", tmp_path / "m.json", status=1, **small)
    assert "4 for each pixel of the map's images [limit]" in done.stderr


def test_a_small_image_that_a_clip_map_repeats_far_is_not_refused(tmp_path):
    write_map(tmp_path)
    place = {"pid": 1, "x": 0, "y": 0, "w": 3072, "h": 3072, "mode": "repeat"}
    sky = {"name": "sky", "type": "image", "image_path": "0.png", "image_placements": [place]}
    source = write(tmp_path / "c.json", {"meta": {"tile_size": "16;16"}, "data": {"layers": [sky]}})
    file, warnings = convert(source, tmp_path)
    assert warnings == []
    assert all(read(file)["layers"][1]["data"])


@pytest.mark.parametrize(
    "settings",
    [
        {**ISOMETRIC, "infinite": True, "layers": [chunked((0, 0), (1500, 1500))]},
        {**FAR, "width": 1500, "height": 1500},
        {
            "infinite": True,
            "editorsettings": {"chunksize": {"width": 1024, "height": 1024}},
            "layers": [chunked((0, 0), (1024, 0), (2048, 0))],
        },
    ],
    ids=["far cells", "declared size", "large chunks"],
)
def test_a_small_map_that_becomes_a_large_file_is_named(settings, tmp_path):
    source = write_map(tmp_path, **settings)
    done = tilereel("convert", source, "--for=phaser", "-o", tmp_path / "m.json")
    assert "[large-output]" in done.stderr


def test_too_many_pieces_are_refused(tmp_path):
    layers = [layer([3] * 90_000, width=300, height=300)]
    source = write_map(tmp_path, [tileset((32, 32))], layers, (2, 2), width=300, height=300)
    done = tilereel("convert", source, "--for=phaser", "-o", tmp_path / "m.json", status=1)
    assert "2^24" in done.stderr
