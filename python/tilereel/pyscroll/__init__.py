"""pyscroll's interface, over Tilereel's renderer. docs/reference/pytmx.md lists what differs."""

from typing import NoReturn

from . import common, data, group, isometric, orthographic
from .data import MapAggregator, PyscrollDataAdapter, TiledMapData
from .group import PyscrollGroup
from .isometric import IsometricBufferedRenderer
from .orthographic import BufferedRenderer

__version__ = (2, 31)
"""The version of pyscroll that this follows."""

__all__ = [
    "BufferedRenderer",
    "IsometricBufferedRenderer",
    "MapAggregator",
    "PyscrollDataAdapter",
    "PyscrollGroup",
    "TiledMapData",
    "common",
    "data",
    "group",
    "isometric",
    "orthographic",
]


def __getattr__(name: str) -> NoReturn:
    if name in ("animation", "quadtree"):
        raise AttributeError(f"tilereel.pyscroll leaves out the module {name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
