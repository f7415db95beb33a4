"""A game's own pictures among a map's, and what a renderer finds at a place."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._types import Pixels, PygameSprite
from .layers import Layer, LayerKey
from .shapes import Shape

if TYPE_CHECKING:
    from pygame import Surface


@dataclass(slots=True, eq=False)
class Sprite:
    """A picture to draw among tiles. Its top left is at `x, y` of the whole picture."""

    image: Any
    """A Surface, or RGBA bytes of shape (height, width, 4). It is read at each call."""
    x: float
    y: float
    layer: LayerKey | Sequence[LayerKey] | None = None
    """A layer or a group, which is then drawn by rising foot. None is above every layer.

    With a list, all the layers from the lowest to the highest are sorted together.
    """
    foot: float | None = None
    """The y on which it stands. None is the bottom of its image.

    `math.inf` puts it on top of its layer, and leaves that layer's own order alone.
    """

    if TYPE_CHECKING:  # The field stays Any, so that a game can go on to use its Surface.

        def __init__(
            self,
            image: Pixels,
            x: float,
            y: float,
            layer: LayerKey | Sequence[LayerKey] | None = None,
            foot: float | None = None,
        ) -> None: ...


_Sprites: TypeAlias = Iterable[Sprite | PygameSprite] | Sprite | PygameSprite | None


class DrawItem(NamedTuple):
    """Something that is drawn. An image layer has none of `cell`, `object_id` and `sprite`."""

    image: Surface
    """Flipped, scaled and tinted. It is shared, so do not draw on it."""
    x: int
    y: int
    """Its top left, from the view's."""
    layer: Layer | None
    foot: float
    cell: tuple[int, int] | None
    object_id: int | None
    sprite: Sprite | Any | None
    blend_mode: str


class Hit(NamedTuple):
    """What shows at a pixel: one of `cell`, `object_id` and `sprite`."""

    layer: Layer | None
    foot: float
    cell: tuple[int, int] | None
    object_id: int | None
    sprite: Sprite | Any | None


class PlacedCollider(NamedTuple):
    """A collider of a tile that is painted on `cell`, or shown by an object.

    On a layer that `collides`, it may also be the shape of the cell or the object itself.
    """

    shape: Shape
    """In pixels of the whole picture."""
    name: str
    class_name: str
    properties: Mapping[str, Any]
    layer: Layer
    cell: tuple[int, int] | None
    object_id: int | None
    ttype: int
    variant: int


def _listed(sprites: Any) -> list[Any]:
    if type(sprites) in (list, tuple) or isinstance(sprites, Iterable):
        return list(sprites)
    return [] if sprites is None else [sprites]


def _as_sprite(item: Any) -> Sprite:
    """For a pygame sprite, or anything else that has an image and a place."""
    rect, image = getattr(item, "rect", None), getattr(item, "image", None)
    foot, layer = getattr(item, "foot", None), getattr(item, "layer", None)
    if image is None or (rect is None and not (hasattr(item, "x") and hasattr(item, "y"))):
        raise TypeError(
            "each of sprites must be a tilereel.Sprite, or have an image and a rect, "
            f"but one is {reprlib.repr(item)}"
        )
    if rect is None:
        return Sprite(image, item.x, item.y, layer, foot)
    # A number is the sprite's place in a LayeredUpdates, which says nothing about the map.
    layer = getattr(item, "map_layer", None if isinstance(layer, Number) else layer)
    return Sprite(image, *_native.corner(rect, "a sprite's rect"), layer, foot)
