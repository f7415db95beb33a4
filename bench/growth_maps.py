"""Maps whose cost could grow faster than their size. Each function returns the map's file."""

import json
import math
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from make_workload import CUTOUT, WATER, write_workload

TILE = 16
Cell = tuple[int, int, dict[str, Any]]


def _start(folder: Path, name: str) -> Any:
    """The benchmark's sheet and clips, and one of its maps to refill."""
    write_workload("ocean", 1, folder)
    return json.loads((folder / name).read_text())


def _save(file: Path, document: object) -> Path:
    file.write_text(json.dumps(document))
    return file


def _clip_map(folder: Path, side: int, cells: Iterable[Cell]) -> Path:
    document = _start(folder, "map.json")
    document["meta"]["map_size"] = f"{side};{side}"
    del document["data"]["layers"][1:]
    document["data"]["layers"][0]["tiles"] = {
        f"{x};{y}": {"pos": f"{x};{y}", "ttype": 0, "variant": WATER[0]}
        | ({"properties": properties} if properties else {})
        for x, y, properties in cells
    }
    return _save(folder / "map.json", document)


def objects(folder: Path, count: int) -> Path:
    """Tile objects, a quarter of them animated, at one density whatever their number."""
    rng = random.Random(1)
    side = 2 * math.isqrt(count)
    document = _start(folder, "map.tmj")
    placed = [
        {
            "id": number + 1,
            "gid": 1 + rng.choice(CUTOUT if number % 4 else WATER[::4]),
            "x": rng.randrange(side * TILE),
            "y": rng.randrange(side * TILE),
            "width": TILE,
            "height": TILE,
        }
        for number in range(count)
    ]
    layer = {"id": 1, "name": "things", "type": "objectgroup", "objects": placed}
    document.update(width=side, height=side, layers=[layer])
    return _save(folder / "map.tmj", document)


def numbered_cells(folder: Path, count: int, name: str) -> Path:
    """Animated cells, each with another value of the property `name`."""
    side = math.isqrt(count)
    return _clip_map(folder, side, ((n % side, n // side, {name: n}) for n in range(side**2)))


def stray_cell(folder: Path, area: int) -> Path:
    """A few cells near the origin, and one in the far corner of `area` cells."""
    far = math.isqrt(area)
    return _clip_map(folder, 8, [*((n, n, {}) for n in range(8)), (far, far, {})])
