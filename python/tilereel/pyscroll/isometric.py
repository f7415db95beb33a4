"""pyscroll's name for a renderer of isometric maps."""

from .orthographic import BufferedRenderer


class IsometricBufferedRenderer(BufferedRenderer):
    """The same as BufferedRenderer, which draws every orientation."""
