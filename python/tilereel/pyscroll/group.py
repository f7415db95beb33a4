"""A sprite group that is also a camera."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pygame import Rect, Surface
from pygame.sprite import LayeredUpdates

if TYPE_CHECKING:
    from .common import Vector2D
    from .orthographic import BufferedRenderer


class PyscrollGroup(LayeredUpdates):  # type: ignore[type-arg]
    """Draws the map with its sprites, whose rectangles are in pixels of the map.

    A sprite's layer is an index into the map's `layers`: it covers that layer and those before.
    """

    def __init__(self, map_layer: BufferedRenderer, *sprites: Any, **options: Any) -> None:
        super().__init__(*sprites, **options)
        self._map_layer = map_layer

    @property
    def view(self) -> Rect:
        """The part of the map that is shown."""
        return self._map_layer.view_rect.copy()

    def center(self, value: Vector2D) -> None:
        self._map_layer.center(value)

    def draw(self, surface: Surface) -> Rect:  # type: ignore[override]
        """A sprite's `blendmode`, if it has one, is pygame's special_flags."""
        in_view, shift = self.view.colliderect, self._map_layer.get_center_offset()
        layer_of, places = self.get_layer_of_sprite, self.spritedict
        entries: list[tuple[Any, ...]] = []
        for sprite in self.sprites():
            if in_view(rect := sprite.rect):
                rect = places[sprite] = rect.move(shift)
                entry = sprite.image, rect, layer_of(sprite)
                flags = getattr(sprite, "blendmode", None)
                entries.append(entry if flags is None else (*entry, flags))
        self.lostsprites = []
        return self._map_layer.draw(surface, surface.get_rect(), entries)
