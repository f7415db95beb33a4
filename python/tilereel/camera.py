"""From the screen to the map and back."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._types import Coordinates, PointLike, RectLike


@dataclass
class Camera:
    """A screen's view of the whole picture. `render` takes it in place of a position."""

    size: Coordinates
    """Of the screen."""
    zoom: float = 1
    position: Coordinates = (0, 0)
    """The view's top left, in pixels of the whole picture."""

    @property
    def center(self) -> tuple[float, float]:
        return self._ask().center()

    @property
    def visible(self) -> tuple[int, int, int, int]:
        """The rectangle of the picture that is in view."""
        return self._ask().visible()

    def center_on(self, point: PointLike | RectLike) -> None:
        """On a point, or on the middle of a rectangle."""
        camera = self._ask()
        camera.center_on(point)
        self.position = camera.position()

    def keep_inside(self, area: RectLike) -> None:
        """Shows nothing outside a rectangle, or a size such as `renderer.size`.

        An area smaller than the view is centred.
        """
        camera = self._ask()
        camera.keep_inside(area)
        self.position = camera.position()

    def scroll(self, pixels: PointLike) -> None:
        """Moves by exactly so many screen pixels."""
        camera = self._ask()
        camera.scroll(pixels)
        self.position = camera.position()

    def to_world(self, on_screen: PointLike) -> tuple[float, float]:
        return self._ask().to_world(on_screen)

    def to_screen(self, in_world: PointLike) -> tuple[float, float]:
        return self._ask().to_screen(in_world)

    def pixel_at(self, on_screen: PointLike) -> tuple[int, int]:
        """The pixel of the picture that a pixel of the screen shows."""
        return self._ask().pixel_at(on_screen)

    def _ask(self) -> _native.Camera:
        return _native.Camera(self.size, self.zoom, self.position)
