"""The inside of the village's cottages."""

from painting import DARK_WOOD, PALE_WOOD, SHADOW, TILE, WOOD, Picture, blank

OUTSIDE, PLASTER, STONE, DARK_STONE = "#2a2026", "#f1e6cf", "#93867a", "#57504c"
LAST = TILE - 1


def floorboards() -> Picture:
    picture, pen = blank(color="#d2a86f")
    for y in range(0, TILE, 4):
        pen.line((0, y + 3, TILE, y + 3), "#c0945c")
        pen.line(((y * 5 + 2) % TILE, y, (y * 5 + 2) % TILE, y + 2), "#c0945c")
    return picture


def doormat() -> Picture:
    picture, pen = blank(color="#8a5a30")
    pen.rectangle((2, 0, 13, LAST), "#a5483c")
    for x in (4, 11):
        pen.line((x, 0, x, LAST), "#e0b25c")
    return picture


def wall(place: str) -> Picture:
    """A side such as "top", or a corner such as "top-left". Only the far wall shows its face."""
    picture, pen = blank(color=OUTSIDE)
    if place == "top":
        pen.rectangle((0, 3, LAST, LAST), PLASTER)
        pen.rectangle((0, 0, LAST, 2), WOOD)
        pen.line((0, 3, LAST, 3), "#cdbfa3")
        pen.rectangle((0, 14, LAST, LAST), DARK_WOOD)
        pen.line((0, 3, 0, 13), PALE_WOOD)
    elif place == "bottom":
        pen.rectangle((0, 0, LAST, 2), WOOD)
    else:
        x = 13 if place.endswith("left") else 0
        pen.rectangle((x, 0, x + 2, 2 if place.startswith("bottom") else LAST), WOOD)
    return picture


def hearth(frame: int) -> Picture:
    picture, pen = blank()
    lean = (0, 1, 0, -1)[frame]
    pen.rectangle((0, 0, LAST, LAST), STONE, DARK_STONE)
    pen.rectangle((0, 0, LAST, 2), PALE_WOOD, DARK_WOOD)
    pen.rounded_rectangle((3, 5, 12, LAST), 2, OUTSIDE)
    pen.polygon(((4, 13), (5, 10), (7 + lean * 2, 6 + frame % 2), (10, 9), (11, 13)), "#f2702b")
    pen.polygon(((6, 13), (8 + lean, 9 + frame % 2), (9, 13)), "#ffd95c")
    pen.line((4, 14, 11, 14), WOOD)
    return picture


def bed() -> Picture:
    picture, pen = blank(1, 2)
    pen.rectangle((2, 28, LAST, 31), SHADOW)
    pen.rectangle((1, 1, 14, 29), WOOD, DARK_WOOD)
    pen.rounded_rectangle((3, 5, 12, 10), 1, "#fbf6ea")
    pen.rectangle((2, 12, 13, 26), "#3f7a8c")
    pen.rectangle((2, 12, 13, 14), "#d8e8ec")
    for y in (18, 22):
        pen.line((2, y, 13, y), "#5b9aab")
    return picture


def shelves() -> Picture:
    picture, pen = blank(2, 1)
    pen.rectangle((1, 0, 30, LAST), WOOD, DARK_WOOD)
    spines = ("#c4523f", "#3f7a8c", "#e0b25c", "#5fa854", "#fbf6ea")
    for top in (2, 9):
        pen.rectangle((3, top, 28, top + 4), DARK_WOOD)
        for x in range(4, 26 - top, 3):
            pen.rectangle((x, top + x % 2, x + 1, top + 4), spines[(x + top) % len(spines)])
    return picture


def table() -> Picture:
    """With a stool at each end, on a rug."""
    picture, pen = blank(3, 2)
    pen.rounded_rectangle((0, 2, 47, 30), 3, "#a5483c")
    pen.rounded_rectangle((2, 4, 45, 28), 2, outline="#e0b25c")
    for x in (4, 36):
        pen.rectangle((x + 1, 17, x + 6, 21), DARK_WOOD)
        pen.ellipse((x, 12, x + 7, 19), PALE_WOOD, DARK_WOOD)
    for x in (15, 31):
        pen.rectangle((x, 20, x + 1, 26), DARK_WOOD)
    pen.rounded_rectangle((13, 7, 34, 22), 2, PALE_WOOD, DARK_WOOD)
    pen.ellipse((19, 11, 28, 17), "#fbf6ea")
    pen.ellipse((22, 12, 25, 15), "#c4523f")
    return picture


def fern() -> Picture:
    picture, pen = blank()
    pen.ellipse((3, 12, 12, LAST), SHADOW)
    for x, y in ((2, 5), (4, 1), (8, 0), (11, 2), (13, 6)):
        pen.line((8, 10, x, y), "#33794a", 2)
        pen.point((x, y), "#78bd68")
    pen.polygon(((4, 9), (11, 9), (10, 14), (5, 14)), "#c4523f", "#6e2a26")
    return picture
