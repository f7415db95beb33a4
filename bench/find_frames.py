"""Scores the editor's "Find the frames" against the animations that real tilesets have.

usage: python bench/find_frames.py FOLDER [PATH_OF_TILEREEL]

The editor is given only a sheet's pixels and a block: tiles that touch, and whose frames lie the
same steps away. A proposal is right if it shows the same pictures in the same order, from whichever
frame it starts. Each figure counts tiles.
"""

import io
import json
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from editor import serving
from PIL import Image
from timing import BIN, table

Cell = tuple[int, int]
Tree = dict[str, Any]


def ask(url: str, route: str, request: Tree | None = None) -> bytes:
    origin, token = url.split("/?token=")
    body = None if request is None else json.dumps(request).encode()
    message = urllib.request.Request(origin + route, body, {"Authorization": f"Bearer {token}"})
    with urllib.request.urlopen(message) as reply:
        return bytes(reply.read())


def true_blocks(tileset: Tree) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """The cells of each block, and the steps to its frames."""
    columns = tileset["sheet"]["columns"]
    steps = {}
    for animation in tileset["animations"]:
        y, x = divmod(animation["tile"], columns)
        if frames := animation["frames"]:
            steps[x, y] = [(tile % columns - x, tile // columns - y) for tile, _ in frames]
    while steps:
        first, shared = steps.popitem()
        block = [first]
        for x, y in block:
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if steps.get(cell) == shared:
                    block.append(cell)
                    del steps[cell]
        yield sorted(block), shared


def score(url: str, tileset: Tree) -> list[int]:
    """The tiles; those that the first proposal gets right; those that any does."""
    sheet = tileset["sheet"]
    png = io.BytesIO(ask(url, f"/api/sheet?pixels={sheet['pixels']}"))
    image = Image.open(png).convert("RGBA").convert("RGBa")
    width, height = sheet["tileWidth"], sheet["tileHeight"]

    def picture(x: int, y: int) -> bytes:
        left = sheet["margin"] + x * (width + sheet["spacing"])
        top = sheet["margin"] + y * (height + sheet["spacing"])
        return image.crop((left, top, left + width, top + height)).tobytes()

    def film(block: list[Cell], steps: list[Cell]) -> list[list[bytes]]:
        return [[picture(x + across, y + down) for x, y in block] for across, down in steps]

    totals = [0, 0, 0]
    for block, steps in true_blocks(tileset):
        truth = film(block, steps)
        loops = [truth[start:] + truth[:start] for start in range(len(truth))]
        request = {"sheet": sheet, "block": [{"x": x, "y": y} for x, y in block]}
        right = [
            film(block, [(step["x"], step["y"]) for step in proposal["offsets"]]) in loops
            for proposal in json.loads(ask(url, "/api/frames", request))["proposals"]
        ]
        for index, counts in enumerate((True, any(right[:1]), any(right))):
            totals[index] += len(block) * counts
    return totals


def print_scores(folder: Path, program: Path) -> None:
    scores = {}
    with serving(program, folder) as url:
        listing = json.loads(ask(url, "/api/project"))
        for path in listing["maps"]:
            for tileset in json.loads(ask(url, "/api/map", {"path": path}))["tilesets"]:
                name, sheet = Path(tileset["name"]).name, tileset["sheet"]
                if sheet and "tiles" not in sheet and tileset["blocks"] and name not in scores:
                    scores[name] = score(url, tileset)
    rows = [(name, *map(str, figures)) for name, figures in sorted(scores.items()) if figures[0]]
    rows.append(("All", *(str(sum(column)) for column in zip(*scores.values(), strict=True))))
    table("Find the frames", ["Sheet", "Moving tiles", "First proposal", "Any proposal"], rows)


if __name__ == "__main__":
    print_scores(Path(sys.argv[1]), Path(sys.argv[2]) if len(sys.argv) > 2 else BIN / "tilereel")
