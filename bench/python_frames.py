"""Times pygame frames of the module, of tilemap-parser and of pyscroll, and prints JSON.

usage: python python_frames.py WORKLOAD_FOLDER
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
import pyscroll
import pytmx
import tilemap_parser
import tilereel

SIZE = (1920, 1080)
FRAME_MS = 1000 / 60


def measure(draw: Callable[[int], object], frames: int) -> dict[str, float]:
    times = []
    for frame in range(-5, frames):
        start = time.perf_counter()
        draw(frame + 5)
        times.append((time.perf_counter() - start) * 1000)
    times = sorted(times[5:])
    return {"median": times[frames // 2], "p99": times[frames * 99 // 100]}


def main(folder: Path) -> None:
    screen = pygame.display.set_mode(SIZE)
    other = screen.copy()

    def clip_player(module: Any) -> Callable[[int], object]:
        data = module.load_map(folder / "map.json")
        renderer = module.TileLayerRenderer(data, tile_clips=folder / "water.tanim.json")
        renderer.warm_cache()
        return lambda n: renderer.render(screen, (3 * n, 2 * n), current_time_ms=n * FRAME_MS)

    # pyscroll reads its own clock, which is made to advance a frame at a time like the others'.
    clock = [0.0]
    source = pyscroll.TiledMapData(pytmx.load_pygame(str(folder / "map.tmx")))
    source._update_time = lambda: setattr(source, "_last_time", clock[0])
    source.reload_animations()
    scroller = pyscroll.BufferedRenderer(source, SIZE)

    def scroll(frame: int) -> None:
        clock[0] = frame * FRAME_MS
        scroller.center((SIZE[0] // 2 + 3 * frame, SIZE[1] // 2 + 2 * frame))
        scroller.draw(screen, screen.get_rect())

    def copy(_: int) -> None:
        memoryview(screen.get_view("0"))[:] = memoryview(other.get_view("0"))  # type: ignore[arg-type]

    results = {
        "tilereel": measure(clip_player(tilereel), 600),
        "memcpy": measure(copy, 600),
        "tilemap-parser": measure(clip_player(tilemap_parser), 100),
        "pyscroll": measure(scroll, 600),
    }
    print(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
