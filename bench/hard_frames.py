"""Times the hardest frames through the Python module, and prints the ratios as JSON.

usage: hard_frames.py FOLDER [--only TEXT]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from tilereel import TileLayerRenderer, load_map

WIDTH, HEIGHT = 1920, 1080
ROUNDS, FRAMES = 20, 6
# The cache takes so many frames to settle on other work. They are not timed.
SETTLING = 10
# So many frames in turn, 133 MB, do not fit in the cache of any usual processor.
UNCACHED = 16
Work = Callable[[int], object]


def timings(works: Mapping[str, Work]) -> dict[str, list[float]]:
    """They take turns, so that a busy spell of the machine hits them all."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for first in range(0, ROUNDS * FRAMES, FRAMES):
        for name, work in works.items():
            for frame in range(first - SETTLING, first + FRAMES):
                start = time.perf_counter()
                work(frame + SETTLING)
                if frame >= first:
                    times[name].append(time.perf_counter() - start)
    return times


def medians(times: Mapping[str, list[float]]) -> dict[str, float]:
    return {name: statistics.median(each) for name, each in times.items()}


def rows(names: list[str]) -> Iterator[tuple[str, str, Callable[[], Any], dict[str, Any]]]:
    """Each is a title, a map, what makes its target, and options."""

    def surface(depth: int = 32, flags: int = 0) -> pygame.Surface:
        return pygame.Surface((WIDTH, HEIGHT), flags, depth)

    def array(*shape: int) -> Any:
        return np.full((*shape, 3), 9, np.uint8)

    for name in names:
        yield name, name, surface, {}
    clear = {"background": (0, 0, 0, 0)}
    yield (
        "translucent, on a clear target",
        "translucent",
        lambda: surface(32, pygame.SRCALPHA),
        clear,
    )
    for title, make in (
        ("a 24-bit Surface", lambda: surface(24)),
        ("an RGB array", lambda: array(HEIGHT, WIDTH)),
        ("a transposed RGB array", lambda: array(WIDTH, HEIGHT).swapaxes(0, 1)),
        ("pixels3d()", lambda: pygame.surfarray.pixels3d(surface()).swapaxes(0, 1)),
    ):
        yield f"plain, into {title}", "plain", make, {}


def measure(
    file: Path, start: list[int], targets: list[Any], options: dict[str, Any]
) -> dict[str, float]:
    """A frame in memcpys, and the worst that update() does, in frames."""
    renderer = TileLayerRenderer(load_map(file))
    renderer.warm_cache()
    sources, copies = (np.full((UNCACHED, HEIGHT, WIDTH), value, np.uint32) for value in (1, 2))

    def drawing(
        draw: Callable[..., object], pace: int, ms: float, turns: int = 1, **more: Any
    ) -> Work:
        return lambda frame: draw(
            targets[frame % turns],
            (start[0] + 3 * pace * frame, start[1] + 2 * pace * frame),
            current_time_ms=frame * ms,
            **(options | more),
        )

    def copying(turns: int) -> Work:
        return lambda frame: np.copyto(copies[frame % turns], sources[frame % turns])

    filled = {"background": options.get("background", (0, 0, 0, 255))}
    every = timings(
        {
            "render, uncached": drawing(renderer.render, 1, 1000 / 60, UNCACHED),
            "memcpy, uncached": copying(UNCACHED),
            "render": drawing(renderer.render, 1, 1000 / 60),
            "memcpy": copying(1),
            "render, moving": drawing(renderer.render, 1, 1000 / 60, **filled),
            "update, moving": drawing(renderer.update, 1, 1000 / 60, **filled),
            "render, still": drawing(renderer.render, 0, 120, **filled),
            "update, still": drawing(renderer.update, 0, 120, **filled),
        }
    )
    times, ways = medians(every), ("moving", "still")
    return {
        "ms": times["render"] * 1000,
        "memcpys": times["render"] / times["memcpy"],
        "95th": statistics.quantiles(every["render"], n=20)[-1] / times["memcpy"],
        "uncached": times["render, uncached"] / times["memcpy, uncached"],
        **{way: times[f"update, {way}"] / times[f"render, {way}"] for way in ways},
    }


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="")
    given = parser.parse_args()
    cameras = json.loads((given.folder / "cameras.json").read_text())
    results = {
        title: measure(
            given.folder / f"{name}.tmj", cameras[name], [make() for _ in range(UNCACHED)], options
        )
        for title, name, make, options in rows(sorted(cameras))
        if given.only in title
    }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
