"""Writes examples/meadow: a Tiled map with coins, a terrain, a shed and a way to the village."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import painting as paint
from make_walk import shown

FOLDER = Path(__file__).parent.parent / "meadow"
WIDTH, HEIGHT = 20, 14
SHED = (12, 3, 5, 4)
GATE = (8, 0)
COINS = ((8, 7), (6, 7), (3, 2), (13, 4), (15, 4), (17, 11))
Tree = dict[str, Any]

sheet = paint.Sheet(12, 11)
tiles: dict[int, Tree] = {}


def coin(frame: int) -> paint.Picture:
    picture, pen = paint.blank()
    half = (4, 3, 1, 3)[frame]
    pen.ellipse((4, 13, 11, 15), paint.SHADOW)
    pen.ellipse((7 - half, 3, 8 + half, 12), "#ffd95c", "#b9862a")
    pen.line((7, 6, 7, 9), "#fff3b8")
    return picture


def roof() -> paint.Picture:
    picture, pen = paint.blank(*SHED[2:])
    right = picture.width - 1
    pen.rectangle((0, 0, right, 53), "#c4523f", "#6e2a26")
    for row, y in enumerate(range(5, 53, 6)):
        pen.line((1, y, right - 1, y), "#a03f34")
        for x in range(4 + row % 2 * 4, right, 8):
            pen.line((x, y - 4, x, y - 2), "#dd7256")
    pen.rectangle((1, 16, right - 1, 18), "#6e2a26")
    return picture


def boards() -> paint.Picture:
    picture, pen = paint.blank(color=paint.DARK_WOOD)
    for x in range(0, paint.TILE, 4):
        pen.rectangle((x + 1, 1, x + 3, 14), "#70492c")
    return picture


def describe(tile: int, **keys: Any) -> int:
    tiles.setdefault(tile, {}).update(keys)
    return tile


def animate(frames: list[int], duration: int) -> int:
    return describe(frames[0], animation=[{"tileid": n, "duration": duration} for n in frames])


def make_solid(tile: int, name: str, *boxes: tuple[int, int, int, int]) -> None:
    keys = ("x", "y", "width", "height")
    shapes = [
        {"id": number, "type": name, **dict(zip(keys, box, strict=True))}
        for number, box in enumerate(boxes, 1)
    ]
    describe(tile, objectgroup={"type": "objectgroup", "objects": shapes})


def shore(corners: str, frame: int) -> paint.Picture:
    return paint.edge(corners, paint.water(frame), paint.SANDS[2])


def add_water() -> dict[str, int]:
    """A tile for each set of wet corners: north-west, north-east, south-west, south-east."""
    by_corners = {}
    for corners in (f"{number:04b}" for number in range(1, 16)):
        tile = by_corners[corners] = animate(sheet.frames(partial(shore, corners)), 200)
        wet = [divmod(place, 2) for place, digit in enumerate(corners) if digit == "1"]
        make_solid(tile, "water", *((8 * x, 8 * y, 8, 8) for y, x in wet))
    return by_corners


def wang_set(water: dict[str, int]) -> Tree:
    return {
        "name": "ponds",
        "type": "corner",
        "tile": -1,
        "colors": [{"name": "water", "color": paint.DEEP, "tile": -1, "probability": 1}],
        "wangtiles": [
            {"tileid": tile, "wangid": [0, int(ne), 0, int(se), 0, int(sw), 0, int(nw)]}
            for (nw, ne, sw, se), tile in ((tuple(key), tile) for key, tile in water.items())
        ],
    }


def tile_layer(name: str, cells: dict[tuple[int, int], int], **properties: object) -> Tree:
    data = [cells.get((x, y), -1) + 1 for y in range(HEIGHT) for x in range(WIDTH)]
    types = {bool: "bool", int: "int"}
    listed = [{"name": k, "type": types[type(v)], "value": v} for k, v in properties.items()]
    layer = {"name": name, "type": "tilelayer", "width": WIDTH, "height": HEIGHT, "data": data}
    return layer | ({"properties": listed} if listed else {})


def block(first: int, left: int, top: int, width: int, height: int) -> dict[tuple[int, int], int]:
    return {
        (left + x, top + y): first + y * sheet.columns + x
        for x in range(width)
        for y in range(height)
    }


def standing_things() -> dict[tuple[int, int], int]:
    tree, chest = sheet.add(paint.tree()), sheet.frames(paint.chest)
    for (_, row), tile in block(tree, 0, 0, 2, 3).items():
        origin = {"name": "y_sort_origin", "type": "int", "value": (2 - row) * 16 - 2}
        describe(tile, properties=[origin])
    make_solid(tree + 2 * sheet.columns, "tree", (12, 8, 8, 6))
    for tile in chest:
        make_solid(tile, "chest", (2, 9, 12, 6))
    frames = [{"sheet": "meadow.png", "variant": tile, "duration_ms": 100} for tile in chest]
    clips = {"chest-open": {"loop": False, "frames": frames}}
    sidecar = {"version": 1, "tileset": "meadow.png", "clips": clips}
    (FOLDER / "meadow.tanim.json").write_text(json.dumps(sidecar) + "\n")
    things = {(14, 4): chest[0]}
    for left, top in ((4, 2), (0, 5), (10, 0), (18, 6), (13, 10)):
        things |= block(tree, left, top, 2, 3)
    return things


def layers(water: dict[str, int]) -> list[Tree]:
    roofing = block(sheet.add(roof()), *SHED)
    things = standing_things()
    grasses = [sheet.add(paint.grass(seed)) for seed in range(3)]
    earth, planks = sheet.add(paint.speckled(paint.EARTHS, 1)), sheet.add(paint.planks())
    ground = {(x, y): grasses[(x * 7 + y * y) % 3] for x in range(WIDTH) for y in range(HEIGHT)}
    ground |= {(GATE[0], y): earth for y in range(6)} | dict.fromkeys(roofing, planks)
    left, top, width, height = SHED
    inside = block(0, left + 1, top + 1, width - 2, height - 2).keys() | {(14, top + height - 1)}
    walls = dict.fromkeys(roofing.keys() - inside, sheet.add(boards()))

    wet = {(x, y) for x in range(2, 6) for y in range(10, 13)} - {(2, 10)}
    shapes = {
        (x, y): "".join(str(int((x + dx, y + dy) in wet)) for dy in (0, 1) for dx in (0, 1))
        for x, y in ground
    }
    pond = {cell: water[shape] for cell, shape in shapes.items() if shape in water}

    gold = describe(animate(sheet.frames(coin), 120), type="coin")
    coins = [
        {"id": n, "gid": gold + 1, "x": x * 16, "y": y * 16 + 16, "width": 16, "height": 16}
        for n, (x, y) in enumerate(COINS, 2)
    ]
    start = {"id": 1, "name": "start", "point": True, "x": 168, "y": 126}
    links = {"change-point-for-village": GATE[0], "return-point-for-village": GATE[0] + WIDTH}
    standing = [
        tile_layer("walls", walls, collides=True),
        tile_layer("things", things),
        {"name": "coins", "type": "objectgroup", "objects": [start, *coins]},
    ]
    return [
        tile_layer("ground", ground, **links),
        tile_layer("water", pond),
        {"name": "standing", "type": "group", "layers": standing},
        tile_layer("roof", roofing),
    ]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    water = add_water()
    content = [shown(each) for each in layers(water)]
    sheet.save(FOLDER / "meadow.png")
    sizes = {"tilewidth": paint.TILE, "tileheight": paint.TILE}
    tileset = {
        "firstgid": 1,
        "name": "meadow",
        "image": "meadow.png",
        "imagewidth": sheet.picture.width,
        "imageheight": sheet.picture.height,
        **sizes,
        "columns": sheet.columns,
        "tilecount": sheet.columns * sheet.rows,
        "tiles": [{"id": number, **tiles[number]} for number in sorted(tiles)],
        "wangsets": [wang_set(water)],
    }
    document: Tree = {"type": "map", "version": "1.10", "orientation": "orthogonal", **sizes}
    document |= {"width": WIDTH, "height": HEIGHT, "tilesets": [tileset], "layers": content}
    (FOLDER / "meadow.tmj").write_text(json.dumps(document) + "\n")


if __name__ == "__main__":
    main()
