"""Animated tile maps for pygame, and for anything else with a writable buffer."""

from typing import TYPE_CHECKING

from . import _native

__version__: str = _native.version

if TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:  # A game that uses only tilereel.pytmx and tilereel.pyscroll never imports the rest.

    def _with_api() -> dict[str, object]:
        from . import _api

        globals().update({name: getattr(_api, name) for name in ("__all__", *_api.__all__)})
        return globals()

    def __getattr__(name: str) -> object:
        # `from tilereel import pytmx` asks here, before it looks for a module.
        is_outside = name in ("pytmx", "pyscroll") or (name.startswith("_") and name != "__all__")
        if is_outside or name not in _with_api():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return list(_with_api())
