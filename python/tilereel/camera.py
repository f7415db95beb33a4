"""From the screen to the map and back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from . import _native


def _pair(point: Sequence[float]) -> tuple[float, float]:
    x, y = point
    return x, y


@dataclass
class Camera:
    """A screen's view of the whole picture. `render` takes it in place of a position."""

    size: tuple[int, int]
    """Of the screen."""
    zoom: float = 1
    position: tuple[float, float] = (0, 0)
    """The view's top left, in pixels of the whole picture."""

    @property
    def center(self) -> tuple[float, float]:
        return self._ask().center()

    @property
    def visible(self) -> tuple[int, int, int, int]:
        """The rectangle of the picture that is in view."""
        return self._ask().visible()

    def center_on(self, point: Sequence[float]) -> None:
        camera = self._ask()
        camera.center_on(_pair(point))
        self.position = camera.position()

    def keep_inside(self, area: Sequence[int]) -> None:
        """Shows nothing outside a rectangle, or a size such as `renderer.size`.

        An area smaller than the view is centred.
        """
        camera = self._ask()
        camera.keep_inside(tuple(map(int, (0, 0, *area) if len(area) == 2 else area)))
        self.position = camera.position()

    def scroll(self, pixels: Sequence[int]) -> None:
        """Moves by exactly so many screen pixels."""
        camera = self._ask()
        camera.scroll(tuple(map(int, pixels)))
        self.position = camera.position()

    def to_world(self, on_screen: Sequence[float]) -> tuple[float, float]:
        return self._ask().to_world(_pair(on_screen))

    def to_screen(self, in_world: Sequence[float]) -> tuple[float, float]:
        return self._ask().to_screen(_pair(in_world))

    def pixel_at(self, on_screen: Sequence[int]) -> tuple[int, int]:
        """The pixel of the picture that a pixel of the screen shows."""
        return self._ask().pixel_at(tuple(map(int, on_screen)))

    def _ask(self) -> _native.Camera:
        size = tuple(map(int, self.size))
        return _native.Camera(size=size, zoom=self.zoom, position=_pair(self.position))
