"""Writes the isometric, staggered and hexagonal cases of tiled/. Tiled draws their pictures.

PYTHONPATH=tests build/venv/bin/python tests/cases/draw_grids.py
"""

import json
import shutil
import tempfile
from itertools import product
from pathlib import Path

from helpers import tiled_render
from PIL import Image, ImageDraw

COLOURS = ["#4f9d4f", "#d9b65c", "#3f74c9", "#62b8e0", "#b5533c", "#8f62c4"]
TIMES_MS = (50, 170, 330)
FLIP_X, FLIP_Y, TURN_60, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
ANIMATED, POST = 3, len(COLOURS) + 1  # The gids of an animated floor and of an animated post.

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" {grid} width="5" height="4" tilewidth="{width}" tileheight="{height}">
 <tileset firstgid="1" name="floors" tilewidth="{width}" tileheight="{height}">
  <image source="floors.png" width="{floors_width}" height="{height}"/>
  <tile id="2">
   <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="150"/></animation>
  </tile>
 </tileset>
 <tileset firstgid="{post}" name="posts" tilewidth="{width}" tileheight="{tall}">
  <tileoffset x="2" y="-2"/>
  <image source="posts.png" width="{posts_width}" height="{tall}"/>
  <tile id="0">
   <animation><frame tileid="0" duration="200"/><frame tileid="1" duration="200"/></animation>
  </tile>
 </tileset>
{layers}</map>
"""
LAYER = """ <layer name="{}" width="5" height="4">
  <data encoding="csv">
{}
</data>
 </layer>
"""
OBJECTS = """ <objectgroup name="things">
  <object id="1" gid="{post}" x="40" y="56" width="{width}" height="{tall}"/>
  <object id="2" gid="{floor}" x="8" y="40" width="{width}" height="{height}"/>
 </objectgroup>
"""


def outline(width, height, side, axis):
    """A hexagon, which is a diamond if `side` is 0."""
    if axis == "x":
        return [(x, y) for y, x in outline(height, width, side, "y")]
    right, bottom, cap = width - 1, height - 1, (height - side) / 2 - 0.5
    half = [(right / 2, 0), (right, cap), (right, bottom - cap)]
    return half + [(right - x, bottom - y) for x, y in half]


def draw_floors(width, height, side, axis):
    """Each has a light wedge and a dark spot, so that no flip or turn looks like another."""
    sheet = Image.new("RGBA", (width * len(COLOURS), height))
    for index, colour in enumerate(COLOURS):
        corners = [(x + index * width, y) for x, y in outline(width, height, side, axis)]
        x, y = index * width + width // 2, height // 2
        pen = ImageDraw.Draw(sheet)
        pen.polygon(corners, colour)
        pen.polygon([(x, y), *corners[:2]], "#f2efe4")
        pen.rectangle((x - 6, y, x - 3, y + 2), "#22252b")
    return sheet


def draw_posts(width, tall):
    """Wide and tall enough to overlap their neighbours, which shows the order of drawing."""
    sheet = Image.new("RGBA", (width * 3, tall))
    pen = ImageDraw.Draw(sheet)
    for index, colour in enumerate(["#e8742c", "#f4d03f", "#c2417f"]):
        left = index * width
        pen.rectangle((left + 3, 4, left + width - 4, tall - 5), colour, "#22252b")
        pen.rectangle((left + 6, 8, left + 10, 14), "#22252b")
    return sheet


def layer(name, gid_at):
    rows = (",".join(str(gid_at(x, y)) for x in range(5)) for y in range(4))
    return LAYER.format(name, ",\n".join(rows))


def plain_layers(sizes):
    flips = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y]
    posts = {(0, 0): POST, (3, 1): POST, (4, 1): POST + 2, (3, 2): POST + 2 | FLIP_X, (4, 2): POST}
    return (
        layer("floor", lambda x, y: 1 + (x + 2 * y) % len(COLOURS) | flips[x * y % 4])
        + layer("posts", lambda x, y: posts.get((x, y), 0))
        + OBJECTS.format(**sizes, floor=ANIMATED | FLIP_X)
    )


def turned_layers(_sizes):
    """All 16 sets of flags, and a column of plain tiles."""
    turns, flips = [0, TURN_60, TURN_120, TURN_60 | TURN_120], [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y]
    return layer("floor", lambda x, y: (ANIMATED, 5)[y % 2] | turns[x] | flips[y] if x < 4 else 1)


def write_case(name, grid, width, height, side=0, axis="y", layers=plain_layers):
    folder = Path(__file__).parent / "tiled" / name
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "expect").mkdir(parents=True)
    sizes = {"width": width, "height": height, "tall": height + 16, "post": POST}
    floors, posts = draw_floors(width, height, side, axis), draw_posts(width, sizes["tall"])
    floors.save(folder / "floors.png")
    posts.save(folder / "posts.png")
    widths = {"floors_width": floors.width, "posts_width": posts.width}
    (folder / "map.tmx").write_text(MAP.format(grid=grid, **sizes, **widths, layers=layers(sizes)))
    shots = [{"time_ms": time, "expect": f"expect/t{time}.png"} for time in TIMES_MS]
    with tempfile.TemporaryDirectory() as scratch:
        for shot in shots:
            picture = tiled_render(folder / "map.tmx", Path(scratch), shot["time_ms"])
            picture.save(folder / shot["expect"], optimize=True)
    (folder / "case.json").write_text(
        json.dumps({"map": "map.tmx", "shots": shots}, indent=1) + "\n"
    )


if __name__ == "__main__":
    write_case("isometric", 'orientation="isometric"', 32, 16)
    for axis, index in product("xy", ("odd", "even")):
        stagger = f'staggeraxis="{axis}" staggerindex="{index}"'
        write_case(f"staggered-{axis}-{index}", f'orientation="staggered" {stagger}', 32, 20)
        grid = f'orientation="hexagonal" hexsidelength="16" {stagger}'
        shape = (32, 28, 16, "x") if axis == "x" else (28, 32, 16, "y")
        write_case(f"hexagonal-{axis}-{index}", grid, *shape)
        if (axis, index) in (("x", "odd"), ("y", "even")):
            write_case(f"hexagonal-{axis}-turns", grid, *shape, layers=turned_layers)
