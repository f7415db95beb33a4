"""Times a scene that a game changes, through the Python module."""

import itertools
import json
import math
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame
from hard_frames import HEIGHT, WIDTH, medians, timings
from tilereel import Scene, Tile, TileLayerRenderer, find_tileanims, load_map
from timing import ROOT, WORK, table

Row = list[object]
HARD_MAPS = (
    "plain",
    "small-tiles",
    "tall-tiles",
    "objects",
    "turned-objects",
    "open-backdrop",
    "isometric",
)


def open_scene(file: Path) -> Scene:
    return Scene(load_map(file), tile_clips=find_tileanims(file.parent))


def changing_frame_row(title: str, file: Path, camera: tuple[int, int]) -> Row:
    """Each kind of change, over a frame of a scene that was changed so once and then rests."""
    start, screen = open_scene(file), pygame.Surface((WIDTH, HEIGHT))
    layers = [layer.name for layer in start.layers]

    def night(scene: Scene, frame: int) -> None:
        for layer in layers:
            scene.set_layer(layer, tint=(100 + frame % 100, 120, 200))

    changes: dict[str, Callable[[Scene, int], None]] = {
        "untouched": lambda scene, frame: None,
        "tint": night,
        "opacity": lambda scene, frame: scene.set_layer(
            layers[-1], opacity=0.3 + frame % 100 / 200
        ),
        "offset": lambda scene, frame: scene.set_layer(layers[-1], offset=(1 + frame % 7, 3)),
    }

    def work(change: Callable[[Scene, int], None], goes_on: bool) -> Callable[[int], None]:
        scene = start.copy()
        renderer = TileLayerRenderer(scene)
        change(scene, 0)

        def draw(frame: int) -> None:
            if goes_on:
                change(scene, frame)
            renderer.render(screen, (camera[0] + frame, camera[1]), current_time_ms=frame * 16)

        return draw

    works = {
        f"{name} {goes_on}": work(change, goes_on)
        for (name, change), goes_on in itertools.product(changes.items(), (False, True))
    }
    times = medians(timings(works))
    ratios = (times[f"{name} True"] / times[f"{name} False"] for name in list(changes)[1:])
    return [
        title,
        times["untouched False"] * 1e3,
        *ratios,
        times["tint True"] / times["untouched False"],
    ]


def microseconds(work: Callable[[int], object], count: int) -> float:
    """The median of five rounds, for each of `count` calls."""
    rounds = []
    for first in range(0, 5 * count, count):
        start = time.perf_counter()
        for number in range(first, first + count):
            work(number)
        rounds.append((time.perf_counter() - start) / count * 1e6)
    return statistics.median(rounds)


def edit_costs(file: Path) -> dict[str, float]:
    scene = open_scene(file)
    ground, things = scene.layers[0].name, scene.layers[-1].name
    tiles, block = [Tile(0, number) for number in range(8)], list(range(1, 65))
    mover = scene.add_object(things, tile=tiles[0])
    return {
        "set_cell": microseconds(
            lambda n: scene.set_cell(ground, n % 97, n % 89, tiles[n % 8]), 2000
        ),
        "set_cells, 8x8": microseconds(
            lambda n: scene.set_cells(ground, (n % 97, n % 89, 8, 8), block), 500
        ),
        "set_object": microseconds(
            lambda n: scene.set_object(mover, position=(n % 997, n % 991)), 2000
        ),
        "add_object and remove_object": microseconds(
            lambda n: scene.remove_object(
                scene.add_object(things, position=(n % 997, 9), tile=tiles[1])
            ),
            2000,
        ),
        "set_layer": microseconds(lambda n: scene.set_layer(things, opacity=n % 100 / 100), 2000),
    }


def terrain_map(kind: str) -> Path:
    """An empty map on the meadow's sheet, with a complete terrain of one kind."""
    meadow = ROOT / "examples/meadow/meadow.tmj"
    tileset = json.loads(meadow.read_text())["tilesets"][0] | {
        "image": str(meadow.with_suffix(".png"))
    }
    steps = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
    shapes = [[bits >> part & 1 for part in range(8)] for bits in range(256)]
    blobs = [s for s in shapes if all(s[n - 1] and s[(n + 1) % 8] for n in (1, 3, 5, 7) if s[n])]
    if kind == "mixed":
        tiles = [{"tileid": tile, "wangid": shape} for tile, shape in enumerate(blobs)]
        tileset["wangsets"][0] |= {"type": kind, "wangtiles": tiles}
    size = {"width": 256, "height": 256}
    layer = {"name": "water", "type": "tilelayer", "data": [0] * 256**2, **size}
    document: object = {
        "type": "map",
        "tilewidth": 16,
        "tileheight": 16,
        **size,
        "tilesets": [tileset],
        "layers": [layer],
    }
    if kind == "rules":
        rules = [
            {
                "neighbors": list(itertools.compress(steps, shape)),
                "tileset_index": 0,
                "variant_ids": [tile % 128],
            }
            for tile, shape in enumerate(shapes)
        ]
        document = {
            "meta": {"tile_size": "16;16"},
            "resources": {"tilesets": [tileset["image"]]},
            "data": {"layers": [{"name": "water", "type": "tile"}]},
            "project_state": {"groups": [{"name": "water", "rules": rules}]},
        }
    file = WORK / f"terrain-{kind}.json"
    file.write_text(json.dumps(document))
    return file


def terrain_rows() -> Iterator[Row]:
    block = [(x, y) for y in range(9, 137) for x in range(9, 137)]
    lakes = [
        (x, y)
        for y in range(180)
        for x in range(180)
        if math.sin(x / 3) + math.sin(y / 2 + x / 7) > 0
    ]
    for kind in ("corner", "mixed", "rules"):
        start = Scene(load_map(terrain_map(kind)))

        def each_cell(cells: list[tuple[int, int]], start: Scene = start) -> float:
            scenes = [start.copy() for _ in range(5)]
            return microseconds(lambda n: scenes[n].set_terrain("water", cells, "water"), 1) / len(
                cells
            )

        def alone(number: int, scene: Scene = start) -> None:
            scene.set_terrain("water", lakes[number : number + 1], "water")

        yield [kind, each_cell(block), each_cell(lakes), microseconds(alone, 1000)]


def print_live_scene(coast: Path, hard: Path) -> None:
    """`coast` is that workload's folder, and `hard` that of write_hard_maps()."""
    cameras = json.loads((hard / "cameras.json").read_text())
    maps = [("coast", coast / "map.tmj", (200, 200))]
    maps += [(name, hard / f"{name}.tmj", cameras[name]) for name in HARD_MAPS]
    head = [
        "Map",
        "Untouched, ms",
        "Tint of all",
        "Opacity of the top",
        "Offset of the top",
        "Tint / untouched",
    ]
    table(
        "A frame that changes, over one that rests",
        head,
        itertools.starmap(changing_frame_row, maps),
    )
    small, large = (edit_costs(hard / f"{name}.tmj") for name in ("objects", "objects-100x"))
    head = ["Edit, in µs", "200x200 cells, 2,000 objects", "2000x2000 cells, 200,000 objects"]
    table("Edits", head, ([name, small[name], large[name]] for name in small))
    table(
        "Terrain, in µs for each cell",
        ["Kind", "128x128", "Ragged lakes", "One in a call"],
        terrain_rows(),
    )
