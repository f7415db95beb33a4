"""Writes the maps whose frames are hardest to draw."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Json = dict[str, Any]
RANDOM = np.random.default_rng(7)
SOLID, ROUND, TREES = range(1, 129), range(129, 257), range(257, 265)


def sheet(folder: Path, shape: str, size: tuple[int, int], ids: range) -> Json:
    """Tiles in 8 columns, with the first 40 animated. A "ground" sheet is SOLID, then ROUND."""
    width, height = size
    across, down = np.meshgrid(*(abs(np.arange(n) * 2 + 1 - n) / n for n in size))
    outlines = {
        "ground": np.hypot(across, down) < 0.84,
        "tree": np.hypot(across, down) < 0.9,
        "diamond": across + down < 1.04,
        "hexagon": across / 2 + down < 1.04,
    }
    image = Image.new("RGBA", (8 * width, len(ids) // 8 * height))
    for index, gid in enumerate(ids):
        pixels = RANDOM.integers(30, 200, 4) + RANDOM.integers(0, 40, (height, width, 1))
        pixels[..., 3] = 255 * (outlines[shape] | (shape == "ground" and gid in SOLID))
        place = (index % 8 * width, index // 8 * height)
        image.paste(Image.fromarray(pixels.astype(np.uint8)), place)
    name = f"{shape}-{width}x{height}.png"
    image.save(folder / name)
    animated = [
        {"id": first, "animation": [{"tileid": first + n, "duration": 120} for n in range(4)]}
        for first in range(0, 40 if shape != "tree" else 0, 4)
    ]
    sizes = {"tilewidth": width, "tileheight": height, "columns": 8, "tilecount": len(ids)}
    return {"firstgid": ids[0], "name": name, "image": name, "tiles": animated, **sizes}


def painted(side: int, ids: range, share: float = 1, opacity: float = 1) -> Json:
    data = RANDOM.choice(ids, side * side) * (RANDOM.random(side * side) < share)
    size = {"width": side, "height": side}
    return {"type": "tilelayer", "data": data.tolist(), "opacity": opacity, **size}


def scattered(count: int, side: int, most_degrees: float = 0) -> Json:
    objects = [
        {"id": number, "gid": TREES[number % 8], "x": x, "y": y, "width": 48, "height": 96}
        | {"rotation": RANDOM.random() * most_degrees}
        for number, (x, y) in enumerate(RANDOM.integers(side * 16, size=(count, 2)).tolist(), 1)
    ]
    return {"type": "objectgroup", "objects": objects}


def write_hard_maps(folder: Path) -> None:
    """Writes NAME.tmj for each, and their starting cameras as cameras.json."""
    folder.mkdir(parents=True, exist_ok=True)
    cameras = {"turned-objects": (7000, 8000), "isometric": (3500, 1700)}

    def write(name: str, side: int, sheets: list[Json], layers: list[Json], **keys: Any) -> None:
        cell = {key: sheets[0][key] for key in ("tilewidth", "tileheight")}
        named = [{"id": n, "name": str(n), **layer} for n, layer in enumerate(layers, 1)]
        head = {"type": "map", "orientation": "orthogonal", "width": side, "height": side}
        document = head | cell | keys | {"tilesets": sheets, "layers": named}
        (folder / f"{name}.tmj").write_text(json.dumps(document))
        cameras.setdefault(name, (200, 200))

    def ground(side: int, opacity: float = 1) -> list[Json]:
        return [painted(side, SOLID, opacity=opacity), painted(side, ROUND, 0.3)]

    Image.new("RGB", (8192, 8192), "skyblue").save(folder / "sky.png", compress_level=1)
    Image.new("RGB", (4, 4), "slategrey").save(folder / "fog.png")
    sky = {"type": "imagelayer", "image": "sky.png"}
    fog = sky | {"image": "fog.png", "repeatx": True, "repeaty": True, "opacity": 0.5}
    trees = sheet(folder, "tree", (48, 96), TREES)
    usual = [sheet(folder, "ground", (16, 16), range(1, 257)), trees]
    write("plain", 200, usual, ground(200))
    write("small-tiles", 400, [sheet(folder, "ground", (8, 8), range(1, 257))], ground(400))
    write("translucent", 200, usual, ground(200, 0.5))
    write("tall-tiles", 200, usual, [*ground(200), painted(200, TREES, 0.05)])
    write("objects", 200, usual, [*ground(200), scattered(2000, 200)])
    write("objects-100x", 2000, usual, [*ground(2000), scattered(200_000, 2000)])
    write("turned-objects", 632, usual, [*ground(632), scattered(20_000, 632, 360)])
    write("backdrop", 200, usual, [sky, *ground(200)])
    write("open-backdrop", 200, usual, [sky, painted(200, ROUND, 0.3)])
    write("haze", 200, usual, [*ground(200), fog])
    diamonds = sheet(folder, "diamond", (32, 16), SOLID)
    hexagons = sheet(folder, "hexagon", (32, 32), SOLID)
    for name, tiles in (("isometric", diamonds), ("staggered", diamonds), ("hexagonal", hexagons)):
        layers = [painted(300, SOLID), painted(300, SOLID, 0.3)]
        grid = {"staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 16}
        write(name, 300, [tiles], layers, orientation=name, **grid)
    (folder / "cameras.json").write_text(json.dumps(cameras))
