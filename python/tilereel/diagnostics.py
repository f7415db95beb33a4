"""Warnings and errors."""

from __future__ import annotations

from typing import Any


class Diagnostic(str):
    """One line of text that also has its parts. Match `code`, never the wording."""

    severity: str
    code: str
    file: str
    message: str
    pointer: str = ""
    line: int = 0
    column: int = 0
    hint: str = ""


class TilereelError(ValueError):
    """Input that cannot be used, or output that cannot be written."""

    @property
    def diagnostic(self) -> Diagnostic:
        found: Diagnostic = self.args[0]
        return found


class MapParseError(TilereelError):
    """A map that cannot be loaded."""


def _diagnostics(trees: list[dict[str, Any]], prefix: str = "") -> list[Diagnostic]:
    found = []
    for tree in trees:
        found.append(Diagnostic(prefix + tree.pop("text")))
        vars(found[-1]).update(tree)
    return found


def _scene_warnings(trees: list[dict[str, Any]]) -> list[Diagnostic]:
    """Those about clips begin as tilemap-parser's do."""
    return [
        _diagnostics([tree], "" if "terrain" in tree["code"] else "tile_clips: ")[0]
        for tree in trees
    ]


def _error(trees: list[dict[str, Any]]) -> TilereelError:
    """The native module calls this."""
    return TilereelError(_diagnostics(trees)[0])


def _log(warning: Diagnostic) -> None:
    import logging  # It takes as long to import as all of pytmx, and most maps have no warning.

    logging.getLogger("tilereel").warning("%s", warning)
