"""A game's own pictures among a map's, and what a renderer finds at a place."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native, _surfaces
from .model import Layer

if TYPE_CHECKING:
    from pygame import Surface


@dataclass(slots=True, eq=False)
class Sprite:
    """A picture to draw among tiles. Its top left is at `x, y` of the whole picture."""

    image: Any
    """A Surface, or RGBA bytes of shape (height, width, 4). It is read at each call."""
    x: float
    y: float
    layer: int | str | Layer | None = None
    """A layer or a group, which is then drawn by rising foot. None is above every layer."""
    foot: float | None = None
    """The y on which it stands. None is the bottom of its image.

    `math.inf` puts it on top of its layer, and leaves that layer's own order alone.
    """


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
    sprite: Sprite | None
    blend_mode: str


class Hit(NamedTuple):
    """What shows at a pixel: one of `cell`, `object_id` and `sprite`."""

    layer: Layer | None
    foot: float
    cell: tuple[int, int] | None
    object_id: int | None
    sprite: Sprite | None


class PlacedCollider(NamedTuple):
    """A collider of a tile that is painted on `cell`, or shown by an object."""

    shape: _native.Shape
    """In pixels of the whole picture."""
    name: str
    class_name: str
    properties: dict[str, Any]
    layer: Layer
    cell: tuple[int, int] | None
    object_id: int | None
    ttype: int
    variant: int


def _pixels_of(image: Any) -> _native._Readable:
    """For what the native module cannot read by itself, which is all but the usual Surfaces."""
    if not _surfaces.is_surface(image):
        return {"buffer": image, "layout": "rgba", "columns_first": False}
    # pygame applies a palette and a colour key. A surface's alpha would darken a blit onto nothing.
    plain = _surfaces.blank((max(1, image.get_width()), max(1, image.get_height())))
    alpha = image.get_alpha()
    if alpha is None or alpha == 255:
        plain.blit(image, (0, 0))
    else:
        import pygame

        unfaded = image.copy()
        unfaded.set_alpha(255)
        plain.blit(unfaded, (0, 0))
        plain.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    layout = _surfaces.layout_of(plain)
    assert layout is not None
    return {"buffer": plain.get_view("2"), "layout": layout, "columns_first": True}
