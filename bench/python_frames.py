"""Times pygame frames of the module, of tilemap-parser and of pyscroll, and prints JSON.

usage: python python_frames.py WORKLOAD_FOLDER [plain] [game] [surfaces]
"""

import json
import random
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
import tilereel.pyscroll
import tilereel.pytmx

SIZE = (1920, 1080)
FRAME_MS = 1000 / 60
FRAMES, ROUND, WARM_UP = 690, 30, 4
ZOOM, SPRITES, BLITS = 3, 200, 2000
SPRITE_LAYER = 2  # Under the last of the workload's four.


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


def scroller(folder: Path, loader: Any, package: Any, zoom: int) -> tuple[Any, list[float]]:
    """pyscroll reads its own clock, which is replaced by the list that this returns."""
    clock = [0.0]
    source = package.TiledMapData(loader.load_pygame(str(folder / "map.tmx")))
    source._update_time = lambda: setattr(source, "_last_time", clock[0])
    source.reload_animations()
    view = package.BufferedRenderer(source, SIZE)
    view.zoom = zoom
    return view, clock


def plain_frames(folder: Path, screen: pygame.Surface) -> dict[str, dict[str, float]]:
    other = screen.copy()

    def clip_player(module: Any) -> Callable[[int], object]:
        data = module.load_map(folder / "map.json")
        renderer = module.TileLayerRenderer(data, tile_clips=folder / "water.tanim.json")
        renderer.warm_cache()
        return lambda n: renderer.render(screen, (3 * n, 2 * n), current_time_ms=n * FRAME_MS)

    def scroll_player(loader: Any, package: Any) -> Callable[[int], object]:
        view, clock = scroller(folder, loader, package, 1)

        def draw(frame: int) -> None:
            clock[0] = frame * FRAME_MS
            view.center((SIZE[0] // 2 + 3 * frame, SIZE[1] // 2 + 2 * frame))
            view.draw(screen, screen.get_rect())

        return draw

    def copy(_: int) -> None:
        memoryview(screen.get_view("0"))[:] = memoryview(other.get_view("0"))  # type: ignore[arg-type]

    results = measure(
        {
            "tilereel": clip_player(tilereel),
            "memcpy": copy,
            "tilemap-parser": clip_player(tilemap_parser),
            "pyscroll": scroll_player(pytmx, pyscroll),
            "tilereel.pyscroll": scroll_player(tilereel.pytmx, tilereel.pyscroll),
        }
    )
    tmx = str(folder / "map.tmx")
    loads: dict[str, tuple[Callable[[Any], object], object]] = {
        "tilereel": (clip_player, tilereel),
        "tilemap-parser": (clip_player, tilemap_parser),
        "pyscroll": (pytmx.load_pygame, tmx),
        "tilereel.pyscroll": (tilereel.pytmx.load_pygame, tmx),
    }
    for name, load in loads.items():
        results[name]["load"] = statistics.median(milliseconds(*load) for _ in range(5))
    return results


def walker(is_keyed: bool) -> pygame.Surface:
    image = pygame.Surface((16, 24), 0 if is_keyed else pygame.SRCALPHA)
    image.set_colorkey("black" if is_keyed else None)
    pygame.draw.ellipse(image, (200, 60, 40), image.get_rect())
    return image


def game_frames(folder: Path, screen: pygame.Surface) -> dict[str, dict[str, float]]:
    shared, own = [walker(False)] * SPRITES, [walker(True) for _ in range(SPRITES)]
    work = f"zoom {ZOOM} with {SPRITES} sprites"
    return sprite_frames(folder, screen, shared, work) | sprite_frames(
        folder, screen, own, f"{work} that each have a colour-keyed Surface"
    )


def sprite_frames(
    folder: Path, screen: pygame.Surface, images: list[pygame.Surface], work: str
) -> dict[str, dict[str, float]]:
    """Zoomed, with sprites that all stay in view, under the top layer. Moving them is timed too."""
    width, height = SIZE[0] // ZOOM, SIZE[1] // ZOOM
    chance = random.Random(1)
    places = [(chance.randrange(width - 16), chance.randrange(height - 24)) for _ in range(SPRITES)]

    def own_player() -> Callable[[int], object]:
        data = tilereel.load_map(folder / "map.tmx")
        renderer, layer = tilereel.TileLayerRenderer(data), data.get_layers()[SPRITE_LAYER].name
        sprites = [tilereel.Sprite(image, 0, 0, layer) for image in images]

        def draw(frame: int) -> None:
            left, top = 3 * frame, 2 * frame
            for sprite, (x, y) in zip(sprites, places, strict=True):
                sprite.x, sprite.y = left + x, top + y
            now = frame * FRAME_MS
            renderer.render(screen, (left, top), current_time_ms=now, sprites=sprites, zoom=ZOOM)

        return draw

    def group_player(loader: Any, package: Any) -> Callable[[int], object]:
        view, clock = scroller(folder, loader, package, ZOOM)
        group = package.PyscrollGroup(map_layer=view, default_layer=SPRITE_LAYER)
        rects = [image.get_rect() for image in images]
        for image, rect in zip(images, rects, strict=True):
            sprite = pygame.sprite.Sprite(group)
            sprite.image, sprite.rect = image, rect

        def draw(frame: int) -> None:
            clock[0], left, top = frame * FRAME_MS, 3 * frame, 2 * frame
            for rect, (x, y) in zip(rects, places, strict=True):
                rect.topleft = left + x, top + y
            group.center((left + width // 2, top + height // 2))
            group.draw(screen)

        return draw

    return measure(
        {
            f"tilereel, {work}": own_player(),
            f"tilereel.pyscroll, {work}": group_player(tilereel.pytmx, tilereel.pyscroll),
            f"pyscroll, {work}": group_player(pytmx, pyscroll),
        }
    )


def surface_frames(folder: Path, screen: pygame.Surface) -> dict[str, dict[str, float]]:
    """A game that asks for each tile and blits it, beside one that converted its own tiles."""
    places = [(n % 100 * 16, n // 100 * 16, n % 256) for n in range(BLITS)]

    def asker(module: Any) -> Callable[[int], object]:
        get = module.load_map(folder / "map.json").get_tile_surface
        return lambda _: screen.blits(
            [(get(0, n, copy_surface=False), (x, y)) for x, y, n in places], False
        )

    sheet = pygame.image.load(folder / "sheet.png")
    own = [sheet.subsurface(n % 16 * 16, n // 16 * 16, 16, 16).convert_alpha() for n in range(256)]
    work = f"{BLITS} tiles got and blitted"
    return measure(
        {
            f"tilereel, {work}": asker(tilereel),
            f"tilemap-parser, {work}": asker(tilemap_parser),
            f"a list of converted Surfaces, {work}": lambda _: screen.blits(
                [(own[n], (x, y)) for x, y, n in places], False
            ),
        }
    )


def main(folder: Path, names: list[str]) -> None:
    screen = pygame.display.set_mode(SIZE)
    parts = {"plain": plain_frames, "game": game_frames, "surfaces": surface_frames}
    results: dict[str, dict[str, float]] = {}
    for name in names or parts:
        results |= parts[name](folder, screen)
    print(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
