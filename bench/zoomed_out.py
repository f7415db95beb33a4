"""Times scrolling frames below zoom 1, and prints two rows of ratios for each map as JSON.

usage: zoomed_out.py MAP...
"""

import json
import sys
from functools import partial

import pygame
from hard_frames import HEIGHT, WIDTH, medians, timings
from tilereel import TileLayerRenderer, load_map

ZOOMS = (0.9, 0.5, 0.3, 0.2, 0.11, 0.08, 0.04)
# The clock's step at 60 frames a second, and one at which tiles change in every frame.
STEPS_MS = (1000 / 60, 200)


def measure(file: str, step_ms: float) -> list[float]:
    """The milliseconds at zoom 1, and then each zoom in such frames."""
    renderer, target = TileLayerRenderer(load_map(file)), pygame.Surface((WIDTH, HEIGHT), 0, 32)
    width, height = renderer.size

    def draw(zoom: float, frame: int) -> None:
        corner = (width - WIDTH / zoom) / 2 + 3 * frame, (height - HEIGHT / zoom) / 2 + 2 * frame
        renderer.render(target, corner, current_time_ms=frame * step_ms, zoom=zoom)

    times = timings({str(zoom): partial(draw, zoom) for zoom in (1, *ZOOMS)})
    usual, *others = medians(times).values()
    return [usual * 1000, *(each / usual for each in others)]


if __name__ == "__main__":
    print(json.dumps([[measure(file, step) for step in STEPS_MS] for file in sys.argv[1:]]))
