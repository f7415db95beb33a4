"""Plays examples/pygame_walk.py, and writes what it shows to docs/walk.webp."""

import runpy
from pathlib import Path

import pygame
from PIL import Image

ROOT = Path(__file__).parent.parent.parent
FRAME_MS = 50
UP, DOWN, LEFT, RIGHT, STILL = (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)
# Each is a way to walk, a number of frames, and how much each of them zooms.
ROUTE = (
    (LEFT, 4, 0),
    (UP, 15, 0),
    (LEFT, 9, 0),
    (DOWN, 8, 0),
    (RIGHT, 9, 0),
    (DOWN, 7, 0),
    (RIGHT, 4, 0),
    (DOWN, 10, 0.1),
    (STILL, 16, 0),
    (STILL, 8, -0.25),
    (STILL, 12, 0),
)


def main() -> None:
    screen = pygame.Surface((480, 280))
    game = runpy.run_path(str(ROOT / "examples/pygame_walk.py"))["Game"](screen.get_size())
    frames = []
    for way, count, zoom in ROUTE:
        if way == STILL:
            game.act()
        for _ in range(count):
            game.zoom_by(zoom)
            game.update(FRAME_MS, way)
            game.draw(screen)
            frames.append(Image.frombytes("RGB", (480, 280), pygame.image.tobytes(screen, "RGB")))
    first, *rest = frames
    first.save(
        ROOT / "docs/walk.webp", save_all=True, append_images=rest, duration=FRAME_MS, lossless=True
    )


if __name__ == "__main__":
    main()
