"""Times what a pygame game does besides `render`, and prints rows of [work, ours, theirs] as JSON.

usage: python python_starts.py WORKLOAD_FOLDER [TILED_MAP]...
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import pygame
import pyscroll
import pytmx
import tilereel
import tilereel.pyscroll
import tilereel.pytmx

SIZE = (1280, 720)
OURS, THEIRS = (tilereel.pytmx, tilereel.pyscroll), (pytmx, pyscroll)
FIRST_FRAME = (
    "data = pyscroll.TiledMapData(pytmx.load_pygame(sys.argv[1])); "
    "pyscroll.BufferedRenderer(data, screen.get_size()).draw(screen, screen.get_rect())"
)
Row: TypeAlias = tuple[str, float, float]
Work: TypeAlias = Callable[[], object]


def least_ms(*works: Work, rounds: int = 9) -> tuple[float, float]:
    """The best times of ours and of theirs, which take turns."""
    ours, theirs = works

    def once(work: Work) -> float:
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    pairs = [(once(ours), once(theirs)) for _ in range(rounds)]
    return min(a for a, _ in pairs), min(b for _, b in pairs)


def fresh_ms(work: str, file: Path | None = None) -> tuple[float, float]:
    """The best times of `work` in new processes, in which pygame has its display already."""
    before = f"import pygame, sys, time; screen = pygame.display.set_mode({SIZE})"
    timed = f"t = time.perf_counter(); {{}}; {work}; print((time.perf_counter() - t) * 1000)"

    def once(imports: str) -> float:
        command = [sys.executable, "-c", f"{before}; {timed.format(imports)}", str(file)]
        return float(subprocess.check_output(command).split()[-1])

    ways = "from tilereel import pytmx, pyscroll", "import pytmx, pyscroll"
    ours, theirs = zip(*([once(way) for way in ways] for _ in range(7)), strict=True)
    return min(ours), min(theirs)


def first_frame(packages: tuple[Any, Any], file: Path, screen: pygame.Surface) -> Any:
    loader, scroller = packages
    view = scroller.BufferedRenderer(scroller.TiledMapData(loader.load_pygame(str(file))), SIZE)
    view.draw(screen, screen.get_rect())
    return view


def module_rows(file: Path, screen: pygame.Surface) -> Iterator[Row]:
    renderer = tilereel.TileLayerRenderer(tilereel.load_map(file))
    listing = partial(renderer.draw_list, screen.get_rect(), current_time_ms=0)
    blits = [(item.image, (item.x, item.y)) for item in listing()]
    yield "draw_list, against blitting its items", *least_ms(listing, partial(screen.blits, blits))
    uses: dict[str, Callable[[Any], object]] = {
        "One of layer.tiles": lambda tiles: tiles[0, 0],
        "All of layer.tiles": lambda tiles: list(tiles.items()),
    }
    for name, use in uses.items():
        layers = [tilereel.load_map(file).get_layers()[0] for _ in range(9)]
        work = partial(lambda use, layers: use(layers.pop().tiles), use, layers)
        yield f"{name}, against a load", *least_ms(work, partial(tilereel.load_map, file))


def pyscroll_rows(file: Path, screen: pygame.Surface) -> Iterator[Row]:
    views = [first_frame(packages, file, screen) for packages in (OURS, THEIRS)]

    def swap(view: Any) -> None:
        images = view.data.tmx.images
        images[1] = images[1].copy()
        view.redraw_tiles(view._buffer)
        view.draw(screen, screen.get_rect())

    yield "Replacing one image", *least_ms(*(partial(swap, view) for view in views))
    rng, image = random.Random(1), pygame.Surface((16, 32), pygame.SRCALPHA)
    image.fill((200, 60, 60, 255), (2, 2, 12, 28))
    places = [(rng.randrange(SIZE[0]), rng.randrange(SIZE[1])) for _ in range(300)]
    sprites = [(image, image.get_rect(topleft=place), 1) for place in places]
    for view in views:
        view.tall_sprites = 8
    frames = (partial(view.draw, screen, screen.get_rect(), sprites) for view in views)
    yield "A frame with 300 tall sprites", *least_ms(*frames, rounds=30)


def main() -> None:
    screen = pygame.display.set_mode(SIZE)
    coast = Path(sys.argv[1]) / "map.tmx"
    rows = [*module_rows(coast, screen), *pyscroll_rows(coast, screen)]
    for file in map(Path, sys.argv[2:]):
        starts = (partial(first_frame, packages, file, screen) for packages in (OURS, THEIRS))
        rows.append((f"From load_pygame to the first frame: {file.stem}", *least_ms(*starts)))
        fresh = fresh_ms(FIRST_FRAME, file)
        rows.append((f"From before the imports to the first frame: {file.stem}", *fresh))
    print(json.dumps([*rows, ("Importing pytmx and pyscroll", *fresh_ms("pass"))]))


if __name__ == "__main__":
    main()
