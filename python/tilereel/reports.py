"""What a job that writes files returns."""

from __future__ import annotations

import os
from pathlib import Path

from ._types import Tree
from .diagnostics import Diagnostic, _diagnostics


class Report(list[Diagnostic]):
    """The list of a job's warnings, which also tells what the job did."""

    files: list[Path]
    """Those that make up the result. A map comes after its sheets and its sidecar."""
    removed: list[Path]
    """Those of an earlier run that were deleted."""

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self)


def _report(tree: Tree) -> Report:
    report = Report(_diagnostics(tree["warnings"]))
    report.files = [Path(os.fsdecode(file)) for file in tree["files"]]
    report.removed = [Path(os.fsdecode(file)) for file in tree["removed"]]
    return report
