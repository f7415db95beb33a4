"""Writes examples/valley: a Tiled project, and a world of nine maps on the meadow's sheet."""

import json
import math
import random
from pathlib import Path
from typing import Any

from make_walk import shown

FOLDER = Path(__file__).parent.parent / "valley"
WIDTH, HEIGHT, SIDE = 14, 10, 16
Tree = dict[str, Any]
Cells = dict[tuple[int, int], int]

MEADOW = json.loads((FOLDER.parent / "meadow/meadow.tmj").read_text())
TILESET = MEADOW["tilesets"][0]
GRASSES = sorted(set(MEADOW["layers"][0]["data"][-WIDTH:]))
COIN = next(tile["id"] for tile in TILESET["tiles"] if tile.get("type") == "coin")
TREE = min(tile["id"] for tile in TILESET["tiles"] if "properties" in tile)
SHORES = {tuple(t["wangid"][1::2]): t["tileid"] + 1 for t in TILESET["wangsets"][0]["wangtiles"]}


def is_wet(x: int, y: int) -> bool:
    """Whether a corner of the world's grid lies in the river, which has a ford."""
    return abs(x - 13 - 3 * math.sin(y / 4)) < 1.6 and y not in (2, 3, 4)


def tile_layer(name: str, cells: Cells) -> Tree:
    data = [cells.get((x, y), 0) for y in range(HEIGHT) for x in range(WIDTH)]
    return {"name": name, "type": "tilelayer", "width": WIDTH, "height": HEIGHT, "data": data}


def make_map(column: int, row: int) -> Tree:
    dice = random.Random(f"{column} {row}")
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    water: Cells = {}
    for x, y in cells:
        corners = ((1, 0), (1, 1), (0, 1), (0, 0))
        shape = tuple(int(is_wet(column * WIDTH + x + a, row * HEIGHT + y + b)) for a, b in corners)
        water[x, y] = SHORES.get(shape, 0)
    trees: Cells = {}
    for left, top in ((dice.randrange(1, 4), 0), (dice.randrange(5, 8), 6), (9, dice.randrange(3))):
        block = {(x, y): TREE + 1 + y * TILESET["columns"] + x for x in (0, 1) for y in range(3)}
        if not any(water[left + x, top + y] for x, y in block):
            trees |= {(left + x, top + y): gid for (x, y), gid in block.items()}
    spots = dice.sample([cell for cell in cells if not water[cell] and cell not in trees], 3)
    coins: list[Tree] = [
        {"id": n, "gid": COIN + 1, "x": x * SIDE, "y": (y + 1) * SIDE, "width": 16, "height": 16}
        for n, (x, y) in enumerate(spots, 1)
    ]
    coins[0] |= {"name": "prize", "properties": [{"name": "worth", "type": "int", "value": 10}]}
    objects = {"name": "coins", "type": "objectgroup", "objects": [shown_object(c) for c in coins]}
    layers = [
        tile_layer("ground", {cell: dice.choice(GRASSES) for cell in cells}),
        tile_layer("water", water),
        {"name": "standing", "type": "group", "layers": [tile_layer("trees", trees), objects]},
    ]
    return {key: MEADOW[key] for key in ("type", "version", "orientation")} | {
        **{"width": WIDTH, "height": HEIGHT, "tilewidth": SIDE, "tileheight": SIDE},
        "tilesets": [{"firstgid": 1, "source": "valley.tsj"}],
        "layers": [shown(each) for each in layers],
    }


def shown_object(keys: Tree) -> Tree:
    return keys | {"visible": True}


def save(name: str, document: Tree, indent: int | None = None) -> None:
    (FOLDER / name).write_text(json.dumps(document, indent=indent) + "\n")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    tileset = {key: value for key, value in TILESET.items() if key != "firstgid"}
    save("valley.tsj", {"type": "tileset", **tileset, "image": "../meadow/meadow.png"})
    members = [
        {"name": "metal", "type": "string", "propertyType": "Metal", "value": "gold"},
        {"name": "worth", "type": "int", "value": 1},
    ]
    metal = {"type": "enum", "storageType": "string", "values": ["copper", "silver", "gold"]}
    coin = {"type": "class", "useAs": ["object", "tile"], "members": members}
    types = [{"id": 1, "name": "Metal", **metal}, {"id": 2, "name": "coin", **coin}]
    save("valley.tiled-project", {"folders": ["."], "propertyTypes": types}, 1)
    size = {"width": WIDTH * SIDE, "height": HEIGHT * SIDE}
    maps = []
    for row, north_south in enumerate(("north", "", "south"), -1):
        for column, west_east in enumerate(("west", "", "east"), -1):
            name = f"{north_south + west_east or 'middle'}.tmj"
            save(name, make_map(column, row))
            place = {"x": column * size["width"], "y": row * size["height"]}
            maps.append({"fileName": name, **place, **size})
    save("valley.world", {"maps": maps, "type": "world"}, 1)


if __name__ == "__main__":
    main()
