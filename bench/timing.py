"""Timing whole processes, and printing tables."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build/release/bin"
WORK = ROOT / "build/bench"
# The command of the Linux wheel, which scripts/bench installs there.
TILEREEL = WORK / "wheel/bin/tilereel"


class Run(NamedTuple):
    ms: float
    peak_mb: float
    output: str


def run(*command: object, times: int = 5, folder: Path | None = None) -> Run:
    """The median of several runs."""
    peak_file = WORK / "peak.txt"
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "SDL_VIDEODRIVER": "dummy"}
    # With this set, Node spends 40 ms on certificates before it runs any program.
    environment.pop("NODE_EXTRA_CA_CERTS", None)
    runs = []
    for _ in range(times):
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f%M", f"-o{peak_file}", *map(str, command)],
            capture_output=True,
            text=True,
            check=True,
            cwd=folder,
            env=environment,
        )
        elapsed = (time.perf_counter() - start) * 1000
        runs.append(Run(elapsed, int(peak_file.read_text()) / 1024, done.stdout))
    middle = statistics.median_low(each.ms for each in runs)
    return next(each for each in runs if each.ms == middle)


def side_by_side(
    quick: Sequence[object], slow: Sequence[object], rounds: int, folder: Path | None = None
) -> tuple[float, float]:
    """The median milliseconds of two commands that take turns."""
    pairs = [
        (run(*quick, folder=folder).ms, run(*slow, times=1, folder=folder).ms)
        for _ in range(rounds)
    ]
    return statistics.median(a for a, _ in pairs), statistics.median(b for _, b in pairs)


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}", flush=True)
    for row in rows:
        cells = (f"{cell:.3g}" if isinstance(cell, float) and cell < 1000 else cell for cell in row)
        texts = (f"{cell:.0f}" if isinstance(cell, float) else str(cell) for cell in cells)
        print(f"| {' | '.join(texts)} |", flush=True)
