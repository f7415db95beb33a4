"""Times pygame frames of the module, of tilemap-parser and of pyscroll, and prints JSON.

usage: python python_frames.py WORKLOAD_FOLDER
"""

import json
import statistics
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
FRAMES, ROUND, WARM_UP = 690, 30, 4


def milliseconds(work: Callable[[Any], object], argument: object) -> float:
    start = time.perf_counter()
    work(argument)
    return (time.perf_counter() - start) * 1000


def measure(cases: dict[str, Callable[[int], object]]) -> dict[str, dict[str, float]]:
    """The cases take turns, so that a busy spell of the machine hits them all."""
    samples: dict[str, list[float]] = {name: [] for name in cases}
    for first in range(0, FRAMES, ROUND):
        for name, draw in cases.items():
            for frame in range(first, first + ROUND):
                elapsed = milliseconds(draw, frame)
                if frame >= first + WARM_UP:
                    samples[name].append(elapsed)
    return {
        name: {"median": statistics.median(times), "p99": sorted(times)[len(times) * 99 // 100]}
        for name, times in samples.items()
    }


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

    results = measure(
        {
            "tilereel": clip_player(tilereel),
            "memcpy": copy,
            "tilemap-parser": clip_player(tilemap_parser),
            "pyscroll": scroll,
        }
    )
    for module in (tilereel, tilemap_parser):
        loads = [milliseconds(clip_player, module) for _ in range(5)]
        results[module.__name__.replace("_", "-")]["load"] = statistics.median(loads)
    print(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
