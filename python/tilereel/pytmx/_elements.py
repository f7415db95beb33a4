"""The parts of a TiledMap."""

# Annotations are not postponed here, since a NamedTuple would compile each of its own.
import copy
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

GID_TRANS_FLIPX, GID_TRANS_FLIPY, GID_TRANS_ROT = 1 << 31, 1 << 30, 1 << 29
GID_MASK = GID_TRANS_FLIPX | GID_TRANS_FLIPY | GID_TRANS_ROT


class TileFlags(NamedTuple):
    flipped_horizontally: bool
    flipped_vertically: bool
    flipped_diagonally: bool


class AnimationFrame(NamedTuple):
    gid: int
    duration: int


class Point(NamedTuple):
    x: float
    y: float


empty_flags = TileFlags(False, False, False)


def decode_gid(raw_gid: int) -> tuple[int, TileFlags]:
    """Parts a gid of the file from its flips."""
    flips = (bool(raw_gid & bit) for bit in (GID_TRANS_FLIPX, GID_TRANS_FLIPY, GID_TRANS_ROT))
    return raw_gid & ~GID_MASK, TileFlags(*flips)


def rotate(points: Iterable[Point], origin: "Point | TiledObject", angle: float) -> list[Point]:
    """Turns points clockwise about `origin`, by degrees."""
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    arms = ((x - origin.x, y - origin.y) for x, y in points)
    return [
        Point(origin.x + (cosine * x - sine * y), origin.y + (sine * x + cosine * y))
        for x, y in arms
    ]


def refuse_xml(name: str) -> NoReturn:
    raise NotImplementedError(
        f"tilereel.pytmx leaves out {name}: it reads whole maps, not their parts. "
        "Load a map, or copy a part of one with copy.copy"
    )


class TiledClassType:
    """The value of a property whose type is a class. Its members are attributes."""

    def __init__(self, name: str, members: Iterable[Mapping[str, Any]]) -> None:
        self.name = name
        vars(self).update((member["name"], member["value"]) for member in members)


def resolve_to_class(value: str, custom_types: Mapping[str, TiledClassType]) -> TiledClassType:
    """A new value of that class, with its defaults."""
    if value not in custom_types:
        raise ValueError(f"no custom type is named {value!r}")
    return copy.deepcopy(custom_types[value])


class TiledElement:
    """What Tiled itself sets is an attribute. So is each of `properties` whose name is free."""

    allow_duplicate_names = False
    properties: dict[str, Any]
    parent: Any
    """The TiledMap that it belongs to."""

    def __init__(self, *arguments: object) -> None:
        if arguments:
            refuse_xml(f"making a {type(self).__name__} from XML")
        self.properties = {}

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["properties"][name]
        except KeyError:
            raise AttributeError(f"{self!r} has no attribute or property {name!r}") from None

    def __repr__(self) -> str:
        own = vars(self)
        number = f"[{own['id']}]" if "id" in own else ""
        return f'<{type(self).__name__}{number}: "{own.get("name")}">'

    @classmethod
    def from_xml_string(cls, xml_string: str) -> "TiledElement":
        refuse_xml(f"{cls.__name__}.from_xml_string")

    def parse_xml(self, node: Any) -> "TiledElement":
        refuse_xml(f"{type(self).__name__}.parse_xml")


class TiledTileset(TiledElement):
    """`source` is its sheet's path from the map's folder, and None for an image collection."""


class TiledGroupLayer(TiledElement):
    """Its children are listed in the map's `layers`, like any others."""


class TiledTileLayer(TiledElement):
    """`data[y][x]` is a gid of the map's own numbering, or 0. It may be changed."""

    data: list[list[int]]

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return self.iter_data()

    def iter_data(self) -> Iterator[tuple[int, int, int]]:
        """The x, y and gid of every cell, row by row."""
        return ((x, y, gid) for y, row in enumerate(self.data) for x, gid in enumerate(row))

    def tiles(self) -> Iterator[tuple[int, int, Any]]:
        """The x, y and image of every cell that is painted."""
        images = self.parent.images
        for y, row in enumerate(self.data):
            for x, gid in enumerate(row):
                if gid:
                    yield x, y, images[gid]


class _Pictured(TiledElement):
    gid: int

    @property
    def image(self) -> Any:
        """What the image loader gave for it, or None."""
        return self.parent.images[self.gid] if self.gid else None


class TiledImageLayer(_Pictured):
    """One picture, at `offsetx` and `offsety`."""


class TiledObject(_Pictured):
    """A shape or a tile. The `y` of a tile object is its top, unless `invert_y` is off."""

    @property
    def as_points(self) -> list[Point]:
        """The corners of its rectangle, before rotation."""
        right, bottom = self.x + self.width, self.y + self.height
        corners = (self.x, self.y), (self.x, bottom), (right, bottom), (right, self.y)
        return [Point(*corner) for corner in corners]

    def apply_transformations(self) -> list[Point]:
        """Its points, or else its corners, after rotation."""
        points: Sequence[Point] = vars(self).get("points") or self.as_points
        return rotate(points, self, self.rotation)


class TiledObjectGroup(TiledElement, list[TiledObject]):
    """A list of objects."""
