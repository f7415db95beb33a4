"""Writes examples/village: a sheet, and an editor state that `tilereel build` makes a map from."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import furniture
import painting as paint

FOLDER = Path(__file__).parent.parent / "village"
# For each grid key, the corners that touch the path or the pond.
RING = {
    "-1,-1": "0001", "-1,0": "0011", "-1,1": "0010", "0,-1": "0101",
    "0,1": "1010", "1,-1": "0100", "1,0": "1100", "1,1": "1000",
}  # fmt: skip
CONCAVE = {"-1,-1": "0111", "-1,1": "1011", "1,-1": "1101", "1,1": "1110"}

sheet = paint.Sheet(12, 8)
animations: list[dict[str, Any]] = []


def animated(name: str, draw: Callable[[int], paint.Picture], count: int, duration: int) -> int:
    tiles = sheet.frames(draw, count)
    frames = [{"tile": tile, "duration": None} for tile in tiles]
    animations.append(
        {"name": name, "baseTile": tiles[0], "defaultDuration": duration, "frames": frames}
    )
    return tiles[0]


def edging(inside: paint.Picture, rim: str) -> dict[str, dict[str, int]]:
    return {
        role: {key: sheet.add(paint.edge(corners, inside, rim)) for key, corners in keys.items()}
        for role, keys in (("surroundingTiles", RING), ("corners", CONCAVE))
    }


def element(name: str, first: int, quantity: int, rows: list[list[str]]) -> dict[str, Any]:
    """`rows` gives the layer type of each tile, or "" for none."""
    top, left = divmod(first, sheet.columns)
    layers: dict[str, list[list[int]]] = {}
    for y, row in enumerate(rows):
        for x, kind in enumerate(row):
            if kind:
                layers.setdefault(kind, []).append([top + y, left + x])
    return {
        "name": name,
        "type": "element",
        "approved": True,
        "quantity": quantity,
        "freeSpaceAround": 1,
        "allowPathsInFreeSpace": True,
        "mapCentered": 0,
        "layers": [{"type": kind, "tiles": tiles} for kind, tiles in layers.items()],
    }


def home() -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The room behind each cottage's door, and its furniture."""
    solid = "collisions"
    table_rows = [["below-player", solid, "below-player"]] * 2
    pieces = [
        element("table-001", sheet.add(furniture.table()), 1, table_rows) | {"mapCentered": 1},
        element("bed-001", sheet.add(furniture.bed()), 2, [[solid]] * 2),
        element("shelves-001", sheet.add(furniture.shelves()), 1, [[solid] * 2]),
        element("hearth-001", animated("hearth", furniture.hearth, 4, 120), 1, [[solid]]),
        element("fern-001", sheet.add(furniture.fern()), 2, [[solid]]),
    ]
    corners = ("top-left", "top-right", "bottom-left", "bottom-right")
    options = {
        "groundTile": sheet.add(furniture.floorboards()),
        "pathTile": sheet.add(furniture.doormat()),
        "bordersTiles": {
            side: sheet.add(furniture.wall(side)) for side in ("top", "right", "bottom", "left")
        },
        "borderCornersTiles": {corner: sheet.add(furniture.wall(corner)) for corner in corners},
    }
    room = {"name": "home", "width": 9, "height": 8, "tileOptions": options}
    return room, [piece | {"freeSpaceAround": 0, "rooms": ["home"]} for piece in pieces]


def main() -> None:
    earth = paint.speckled(paint.EARTHS, 1)
    house = paint.blank(3, 4)[0]
    house.paste(paint.cottage())
    house.alpha_composite(paint.door(0), (paint.TILE, 2 * paint.TILE))
    house.paste(earth, (paint.TILE, 3 * paint.TILE))
    over, wall = "over-player", "collisions"
    house_rows = [[over] * 3, [wall] * 3, [wall, "change-points", wall], ["", "path", ""]]
    elements = [
        element("cottage-001", sheet.add(house), 4, house_rows),
        element("tree-001", sheet.add(paint.tree()), 9, [[over] * 2, [over] * 2, [wall] * 2]),
        element("torch-001", animated("torch", paint.torch, 4, 100), 4, [[wall]]),
        element("rock-001", sheet.add(paint.rock()), 3, [[wall]]),
    ]
    options = {
        "groundTile": sheet.add(paint.grass()),
        "pathTile": sheet.add(earth),
        "randomGroundTiles": [
            animated("daisies", partial(paint.flowers, "#fbf6ea"), 2, 800),
            sheet.add(paint.flowers("#f08aa8")),
            sheet.add(paint.grass(4)),
            sheet.add(paint.grass(9)),
        ],
        **edging(earth, "#8c8a4e"),
    }
    pond = {
        "name": "pond",
        "type": "spot",
        "spotTile": animated("pond", paint.water, 4, 200),
        **edging(paint.blank(color=paint.DEEP)[0], paint.SANDS[2]),
        "width": 10,
        "height": 8,
        "quantity": 1,
        "markPercentage": 70,
        "walkable": False,
        "isElement": True,
        "freeSpaceAround": 0,
        "depth": False,
    }
    room, pieces = home()
    elements[0]["interior"] = {"room": "home", "title": "Cottage"}
    tileset = {
        "filename": "village.png",
        "filePath": "village.png",
        "mapName": "village",
        "mapTitle": "Village",
        "imageWidth": sheet.picture.width,
        "imageHeight": sheet.picture.height,
        "tileWidth": paint.TILE,
        "tileHeight": paint.TILE,
        "margin": 0,
        "spacing": 0,
        "tilesetColumns": sheet.columns,
        "tileRows": sheet.rows,
        "tileCount": sheet.columns * sheet.rows,
        "tileOptions": options,
        "spots": [pond],
        "rooms": [room],
        "elements": elements + pieces,
        "animationsDefaultDuration": 200,
        "skipTileAnimations": False,
        "tileAnimations": animations,
    }
    sheet.save(FOLDER / "village.png")
    state = {"sessionId": "village", "tilesets": [tileset]}
    (FOLDER / "session-editor-state.json").write_text(json.dumps(state, indent=1) + "\n")


if __name__ == "__main__":
    main()
