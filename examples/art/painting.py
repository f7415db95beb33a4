"""The pictures that the examples are made of. Every one is drawn here, from a fixed seed."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

TILE = 16
Picture = Image.Image
GREENS = ("#5fa854", "#6db85e", "#529a4c", "#84c96a")
SANDS = ("#ead7a0", "#f3e4b6", "#dcc58a")
EARTHS = ("#c4a171", "#d1b183", "#b08d60")
WOOD, DARK_WOOD, PALE_WOOD = "#9c6b40", "#5b3a24", "#b98755"
DEEP, CREST, FOAM = "#2f7fb8", "#58a9d8", "#eefaff"
SHADOW = (20, 35, 40, 70)


def blank(
    columns: int = 1, rows: int = 1, color: str = "#00000000"
) -> tuple[Picture, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (columns * TILE, rows * TILE), color)
    return picture, ImageDraw.Draw(picture)


def speckled(colors: tuple[str, ...], seed: int, dash: tuple[int, int] = (1, 0)) -> Picture:
    picture, pen = blank(color=colors[0])
    chance = random.Random(seed)
    for _ in range(14):
        x, y = chance.randrange(TILE - 1), chance.randrange(TILE - 1)
        pen.line((x, y, x + dash[0], y + dash[1]), chance.choice(colors[1:3]))
    return picture


def grass(seed: int = 0) -> Picture:
    return speckled(GREENS, seed, (0, 1))


def flowers(color: str, sway: int = 0) -> Picture:
    picture, pen = blank()
    for x, y in ((3, 5), (10, 3), (8, 11)):
        pen.line((x + sway, y, x, y + 3), "#3d7d3f")
        pen.line((x + sway - 1, y, x + sway + 1, y), color)
        pen.line((x + sway, y - 1, x + sway, y + 1), color)
        pen.point((x + sway, y), "#ffd95c")
    return picture


def water(frame: int, seed: int = 0) -> Picture:
    """One of four frames."""
    picture, pen = blank(color=DEEP)
    chance = random.Random(seed)
    for row in range(3):
        x, y = chance.randrange(2, 9), 2 + row * 5 + chance.randrange(2)
        age = (frame + row + seed) % 4
        pen.line((x + age - 1, y, x + age + (1, 3, 4, 2)[age], y), CREST if age else "#3d8fc6")
        if age == 2:
            pen.line((x + 2, y - 1, x + 4, y - 1), "#b9e4f7")
    return picture


def foam(frame: int) -> Picture:
    """The sea running up a beach, from frame 0 to frame 5."""
    picture, pen = blank()
    for x in range(TILE):
        edge = round(12 - frame * 1.7 + math.sin((x + frame) * math.tau / TILE) * 1.2)
        pen.line((x, edge - 2, x, edge), (150, 120, 70, 60))
        for y in range(edge, TILE):
            pen.point((x, y), (62, 150, 200, min(255, 150 + (y - 6) * 11)))
        pen.line((x, edge, x, edge + (x + frame) % 3 // 2), FOAM)
    return picture


def falling_water(frame: int, splash: bool) -> Picture:
    picture, pen = blank(color="#4a9fd4")
    chance = random.Random(3)
    for x in range(TILE):
        start = chance.randrange(TILE) + frame * 4
        for step in range(chance.randrange(3, 7)):
            pen.point((x, (start + step) % TILE), FOAM if x % 3 == 0 else "#8fd0ef")
    for x in range(-1, TILE, 4) if splash else ():
        pen.ellipse((x, 9 + (x // 4 + frame) % 4, x + 5, 18), FOAM)
    return picture


def cliff(top: bool) -> Picture:
    picture, pen = blank(color="#7d7168")
    for x, y, width in ((0, 1, 6), (8, 0, 7), (-3, 8, 6), (5, 8, 6), (13, 8, 6)):
        pen.rounded_rectangle((x, y, x + width, y + 6), 2, "#93867a")
        pen.line((x + 1, y, x + width - 1, y), "#aa9d8f")
    for x in range(TILE):
        if top:
            pen.line((x, 0, x, 3 + x * 7 % 3), "#3d7d3f")
            pen.line((x, 0, x, 1 + x * 7 % 3), GREENS[0])
        else:
            pen.line((x, 15 - x * 5 % 2, x, 15), "#57504c")
    return picture


def planks() -> Picture:
    picture, pen = blank(color=WOOD)
    for y in range(0, TILE, 4):
        pen.line((0, y, TILE, y), PALE_WOOD)
        pen.line((0, y + 3, TILE, y + 3), "#70492c")
        pen.point(((y * 5 + 2) % TILE, y + 1), DARK_WOOD)
    return picture


def posts() -> Picture:
    picture, pen = blank()
    pen.rectangle((0, 0, 15, 6), SHADOW)
    pen.rectangle((0, 0, 15, 1), DARK_WOOD)
    pen.rectangle((6, 0, 9, 7), DARK_WOOD)
    pen.line((5, 8, 10, 8), "#b9e4f7")
    return picture


def torch(frame: int) -> Picture:
    picture, pen = blank()
    reach = (0, 1, 0, -1)[frame]
    pen.ellipse((1 - reach, -1, 14 + reach, 11), (255, 200, 90, 46))
    pen.rectangle((7, 8, 8, 15), DARK_WOOD)
    pen.rectangle((5, 8, 10, 9), "#3c3a42")
    pen.polygon(((5, 7), (5, 5), (7 + reach * 2, frame % 2), (10, 4), (10, 7)), "#f2702b")
    pen.polygon(((6, 7), (8 + reach, 3 + frame % 2), (9, 7)), "#ffd95c")
    return picture


def chest(frame: int) -> Picture:
    """Shut at frame 0, and open at frame 3."""
    picture, pen = blank()
    pen.ellipse((0, 11, 15, 15), SHADOW)
    pen.rectangle((2, 8, 13, 14), WOOD, DARK_WOOD)
    pen.rectangle((3, 8 - frame * 1.3, 12, 8), "#ffd95c" if frame > 1 else DARK_WOOD)
    lid = 4 - frame * 4 // 3
    pen.rounded_rectangle((2, lid, 13, lid + 4), 1, PALE_WOOD, DARK_WOOD)
    pen.rectangle((7, 9, 8, 11), "#ffd95c")
    if frame == 3:
        pen.point(((5, 6), (10, 5), (0, 3), (15, 1)), "#ffffff")
    return picture


def door(frame: int) -> Picture:
    """Shut at frame 0, and open at frame 3."""
    picture, pen = blank()
    pen.rectangle((2, 1, 13, 15), "#2a2026", DARK_WOOD)
    pen.rectangle((3, 13, 12, 15), "#8a5a30")
    edge = (12, 9, 6, 4)[frame]
    pen.rectangle((3, 2, edge, 15), "#3f7a8c")
    pen.line((3, 2, 3, 15), "#5b9aab")
    pen.point((edge - 1, 9), "#ffd95c")
    return picture


def cottage() -> Picture:
    """Three tiles wide and three high; its door goes in the middle of the lowest row."""
    picture, pen = blank(3, 3)
    pen.rectangle((3, 24, 44, 47), "#f1e6cf", DARK_WOOD)
    pen.rectangle((4, 44, 43, 46), "#93867a")
    pen.rectangle((4, 28, 43, 30), "#cdbfa3")
    for x in (6, 35):
        pen.rectangle((x, 34, x + 6, 41), "#ffd98a", DARK_WOOD)
        pen.line((x + 3, 34, x + 3, 41), DARK_WOOD)
    pen.polygon(((0, 28), (6, 6), (41, 6), (47, 28)), "#c4523f", "#6e2a26")
    for row, y in enumerate(range(10, 28, 4)):
        pen.line((6 - row, y, 41 + row, y), "#a03f34")
        for x in range(8 + row % 2 * 3 - row, 41 + row, 6):
            pen.line((x, y - 3, x, y - 2), "#dd7256")
    pen.rectangle((33, 1, 38, 10), "#93867a", "#57504c")
    return picture


def tree() -> Picture:
    """Two tiles wide and three high; only its lowest row stands in the way."""
    picture, pen = blank(2, 3)
    pen.ellipse((4, 39, 27, 47), SHADOW)
    pen.polygon(((13, 28), (18, 28), (19, 42), (21, 44), (10, 44), (12, 42)), WOOD, DARK_WOOD)
    for color, inset, lift in (("#245c3a", 0, 0), ("#33794a", 1, 1), ("#4c9a55", 4, 4)):
        for x, y, radius in ((9, 22, 9), (22, 22, 9), (16, 13, 11), (16, 25, 8)):
            size = radius - inset
            pen.ellipse((x - size, y - size - lift, x + size, y + size - lift), color)
    chance = random.Random(5)
    for _ in range(16):
        x, y = chance.randrange(8, 23), chance.randrange(6, 24)
        pen.line((x, y, x + 1, y), "#78bd68")
    return picture


def rock() -> Picture:
    picture, pen = blank()
    pen.ellipse((1, 10, 15, 15), SHADOW)
    pen.polygon(((2, 13), (4, 6), (9, 4), (13, 8), (13, 13)), "#93867a", "#57504c")
    pen.line(((5, 7), (9, 5), (10, 6)), "#c0b4a5")
    return picture


def boat(bob: int) -> Picture:
    picture, pen = blank(3, 2)
    pen.ellipse((3, 23, 45, 31), SHADOW)
    pen.polygon(((2, 20 + bob), (45, 20 + bob), (38, 28), (8, 28)), WOOD, DARK_WOOD)
    pen.line((4, 22 + bob, 42, 22 + bob), "#f1e6cf")
    pen.line((22, bob, 22, 20 + bob), DARK_WOOD)
    pen.polygon(((24, 1 + bob), (39, 17 + bob), (24, 17 + bob)), "#fbf6ea", "#cdbfa3")
    pen.polygon(((20, 5 + bob), (20, 17 + bob), (10, 17 + bob)), "#c4523f")
    pen.line((7, 29, 39, 29), "#b9e4f7")
    return picture


def edge(corners: str, inside: Picture, rim: str, reach: float = 0.45) -> Picture:
    """`inside`, at the corners whose digit is 1: north-west, north-east, south-west, south-east."""
    picture, pen = blank()
    weights = [int(digit) for digit in corners]
    for y in range(TILE):
        for x in range(TILE):
            u, v = (x + 0.5) / TILE, (y + 0.5) / TILE
            shares = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
            level = sum(weight * share for weight, share in zip(weights, shares, strict=True))
            if level > 1 - reach:
                picture.paste(inside.crop((x, y, x + 1, y + 1)), (x, y))
            elif level > 0.87 - reach:
                pen.point((x, y), rim)
    return picture


class Sheet:
    """Collects tiles and gives each its number."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.picture = blank(columns, rows)[0]
        self.taken: set[tuple[int, int]] = set()

    def add(self, picture: Picture) -> int:
        """Puts a picture of any number of tiles in the first free place; gives its first tile."""
        width, height = picture.width // TILE, picture.height // TILE
        for tile in range(self.columns * self.rows):
            row, column = divmod(tile, self.columns)
            cells = {(column + x, row + y) for x in range(width) for y in range(height)}
            fits = column + width <= self.columns and row + height <= self.rows
            if fits and not cells & self.taken:
                self.taken |= cells
                self.picture.paste(picture, (column * TILE, row * TILE))
                return tile
        raise ValueError("the sheet is full")

    def frames(self, draw: Callable[[int], Picture], count: int = 4) -> list[int]:
        return [self.add(draw(frame)) for frame in range(count)]

    def save(self, file: Path) -> None:
        self.picture.save(file, optimize=True)
