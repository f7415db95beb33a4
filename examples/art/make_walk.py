"""Writes examples/walk: the harbour as a Tiled map with game data, and a walker."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import painting as paint
from make_harbour import HEIGHT, STRIDE_SHEET, WIDTH, Harbour
from PIL import Image

FOLDER = Path(__file__).parent.parent / "walk"
FIRST_GIDS = (1, 101, 201)
Tree = dict[str, Any]


def walker(step: int) -> Image.Image:
    picture, pen = paint.blank()
    pen.ellipse((3, 13, 12, 15), paint.SHADOW)
    for x, lift in ((5, step == 1), (9, step == 3)):
        pen.rectangle((x, 11, x + 1, 14 - lift), "#3b2f4a")
    pen.rounded_rectangle((4, 6, 11, 12), 2, "#8a48c0", "#53297a")
    pen.ellipse((4, 0, 11, 7), "#f3d2b0", "#53297a")
    pen.rectangle((5, 1, 10, 2), "#b5482a")
    pen.point(((6, 4), (9, 4)), "#3b2f4a")
    return picture


def describe_tiles(harbour: Harbour) -> list[Tree]:
    """What Tiled's tileset editor would add: clips, colliders, and where tall things stand."""
    tiles: dict[int, Tree] = defaultdict(lambda: {"properties": []})
    first = harbour.first_tiles | {n: c["frames"][0]["variant"] for n, c in harbour.clips.items()}

    def solid(tile: int, name: str, x: int, y: int, width: int, height: int) -> None:
        box = {"id": 1, "type": name, "x": x, "y": y, "width": width, "height": height}
        tiles[tile]["objectgroup"] = {"type": "objectgroup", "objects": [box]}

    for number, properties in harbour.tile_properties.items():
        if (clip := properties["anim_clip"]) != "chest":
            tiles[int(number)]["properties"].append({"name": "anim_clip", "value": clip})
    for name, width, base in (("tree", 2, (12, 8, 8, 6)), ("cottage", 3, (3, 0, 42, 16))):
        for row in range(3):
            for column in range(width):
                origin = {"name": "y_sort_origin", "type": "int", "value": (2 - row) * 16 - 2}
                tiles[first[name] + row * 12 + column]["properties"].append(origin)
        solid(first[name] + 24, name, *base)
    for name in ("waves-0", "waves-1"):
        solid(first[name], "water", 0, 0, 16, 16)
    solid(first["cliff"], "cliff", 0, 0, 16, 16)
    solid(first["rock"], "rock", 2, 9, 12, 6)
    solid(first["torch"], "torch", 6, 13, 4, 3)
    for frame in range(4):
        solid(first["chest"] + frame, "chest", 2, 9, 12, 6)
    return [{"id": number, **tiles[number]} for number in sorted(tiles)]


def tilesets(harbour: Harbour) -> list[Tree]:
    foam = [{"id": 0, "properties": [{"name": "anim_clip", "value": "foam"}]}]
    water = {"type": "objectgroup", "objects": [{"type": "water", "width": 16, "height": 16}]}
    falls = [
        {
            "id": tile,
            "animation": [{"tileid": tile + n, "duration": 100} for n in range(4)],
            "objectgroup": water,
        }
        for tile in (0, 4)
    ]
    sheets = {
        "harbour": (harbour.sheet, describe_tiles(harbour)),
        "foam": (harbour.foam, foam),
        "waterfall": (harbour.falls, falls),
    }
    return [
        {
            "firstgid": gid,
            "name": name,
            "image": f"../harbour/{name}.png",
            "imagewidth": sheet.picture.width,
            "imageheight": sheet.picture.height,
            "tilewidth": 16,
            "tileheight": 16,
            "columns": sheet.columns,
            "tilecount": sheet.columns * sheet.rows,
            "tiles": tiles,
        }
        for gid, (name, (sheet, tiles)) in zip(FIRST_GIDS, sheets.items(), strict=True)
    ]


def layers(harbour: Harbour) -> list[Tree]:
    names = ("ground", "shore", "decks", "things", "fittings")
    gids = {name: [0] * (WIDTH * HEIGHT) for name in names}
    planks, posts = (harbour.first_tiles[name] for name in ("planks", "posts"))
    for name, cells in harbour.layers.items():
        for cell in cells.values():
            x, y = map(int, cell["pos"].split(";"))
            gid = (
                FIRST_GIDS[1]
                if "properties" in cell
                else FIRST_GIDS[cell["ttype"]] + cell["variant"]
            )
            is_deck = cell["ttype"] != STRIDE_SHEET and cell["variant"] in (planks, posts)
            gids["decks" if is_deck else name if name in names else "things"][y * WIDTH + x] = gid
            if is_deck and cell["variant"] == planks:  # Water's collider would block the way.
                gids["ground"][y * WIDTH + x] = 0
    ground, shore, decks, things, fittings = (
        {"id": n, "name": name, "type": "tilelayer", "width": WIDTH, "height": HEIGHT, "data": data}
        for n, (name, data) in enumerate(gids.items(), 1)
    )
    start = {"id": 1, "name": "start", "point": True, "x": 136, "y": 110}
    return [
        ground,
        shore,
        decks,
        {"id": 6, "name": "standing", "type": "group", "layers": [things, fittings]},
        {"id": 7, "name": "marks", "type": "objectgroup", "visible": False, "objects": [start]},
    ]


def shown(layer: Tree) -> Tree:
    inner = {"layers": [shown(each) for each in layer["layers"]]} if "layers" in layer else {}
    return {"visible": True, "opacity": 1, "x": 0, "y": 0, **layer, **inner}


def main() -> None:
    harbour = Harbour()
    size = {"width": WIDTH, "height": HEIGHT, "tilewidth": 16, "tileheight": 16}
    document = {"type": "map", "version": "1.10", "orientation": "orthogonal", **size}
    content = {"tilesets": tilesets(harbour), "layers": [shown(each) for each in layers(harbour)]}
    (FOLDER / "walk.tmj").write_text(json.dumps(document | content) + "\n")

    chest = [frame["variant"] for frame in harbour.clips.pop("chest")["frames"]]
    harbour.clip("chest-open", chest, [100], loop=False)
    clips = {name: clip for name, clip in harbour.clips.items() if not name.startswith("door")}
    sidecar = {"version": 1, "tileset": "harbour.png", "clips": clips}
    (FOLDER / "walk.tanim.json").write_text(json.dumps(sidecar) + "\n")

    sheet = paint.Sheet(4, 1)
    sheet.frames(walker)
    sheet.save(FOLDER / "walker.png")
    sheet.save(FOLDER.parent / "phaser/public/walker.png")


if __name__ == "__main__":
    main()
