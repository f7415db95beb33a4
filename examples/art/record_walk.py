"""Plays examples/pygame_walk.py, and writes what it shows to docs/walk.webp."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

ROOT = Path(__file__).parent.parent.parent
FRAME_MS = 50
UP, DOWN, LEFT, RIGHT, STILL = (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)
# Each is a way to walk, a number of frames, and whether the walker then acts.
ROUTE = (
    (LEFT, 22, False),
    (DOWN, 8, True),
    *[(RIGHT, 5, False), (DOWN, 0, True)] * 3,
    (UP, 8, False),
    (RIGHT, 28, False),
    (UP, 13, True),
    (STILL, 12, False),
    (DOWN, 11, False),
    (LEFT, 32, False),
    (UP, 35, False),
    (RIGHT, 27, False),
    (UP, 14, False),
    (STILL, 12, False),
)


def main() -> None:
    screen = pygame.Surface((480, 280))
    with TemporaryDirectory() as folder:
        make_game = runpy.run_path(str(ROOT / "examples/pygame_walk.py"))["Game"]
        game = make_game(screen.get_size(), Path(folder))
    game.zoom_by(-1)
    frames = []
    for way, count, acts in ROUTE:
        game.update(0, way)
        for _ in range(count):
            game.update(FRAME_MS, way)
            game.draw(screen)
            frames.append(Image.frombytes("RGB", (480, 280), pygame.image.tobytes(screen, "RGB")))
        if acts:
            game.act()
    first, *rest = frames
    first.save(
        ROOT / "docs/walk.webp", save_all=True, append_images=rest, duration=FRAME_MS, lossless=True
    )


if __name__ == "__main__":
    main()
