"""Tells a new target from an old one, which an address cannot."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from . import _surfaces


def _owner(target: Any) -> object:
    """What holds the pixels behind a subsurface, a slice or a view."""
    while not _surfaces.is_surface(target):
        behind = (getattr(target, name, None) for name in ("base", "obj", "parent"))
        found = next((each for each in behind if each is not None), None)
        if found is None:
            return target
        target = found
    return target.get_abs_parent()


class LastTarget:
    def __init__(self) -> None:
        self._owner: Callable[[], object] = lambda: None

    def replace(self, target: object) -> bool:
        """Whether the pixels of `target` have another owner than those of the one before."""
        owner = _owner(target)
        if owner is self._owner():
            return False
        try:
            self._owner = weakref.ref(owner)
        except TypeError:  # A bytearray is kept alive instead, so that nothing can pass for it.
            self._owner = lambda: owner
        return True
