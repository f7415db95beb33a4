"""How time and memory grow with ten times the input. It is the part `growth` of scripts/bench."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import growth_maps
from make_workload import write_workload
from timing import BIN, TILEREEL, WORK, Run, run, table

FOLDER = WORK / "growth"
Row = list[object]


def _row(name: str, usual: Run, large: Run) -> Row:
    return [name, usual.ms, large.ms, large.ms / usual.ms, usual.peak_mb, large.peak_mb]


def _command(file: Path, words: str, times: int) -> Run:
    """In `words`, MAP stands for the map, and OUT for a folder."""
    named = {"MAP": str(file), "OUT": str(file.parent / "out")}
    parts = (word.partition("/") for word in words.split())
    arguments = (named.get(first, first) + slash + rest for first, slash, rest in parts)
    return run(TILEREEL, *arguments, times=times)


def _command_rows(
    kind: str, make: Callable[[Path, int], Path], count: int, *commands: str
) -> Iterator[Row]:
    usual, large = (make(FOLDER / f"{kind}-{size}", size) for size in (count, 10 * count))
    for words in commands:
        name = f"{count:,} {kind}: `{words}`"
        yield _row(name, _command(usual, words, 3), _command(large, words, 1))


def _ocean(folder: Path, cells: int) -> Path:
    write_workload("ocean", math.isqrt(cells), folder)
    return folder / "map.json"


def _game_rows() -> Iterator[Row]:
    ocean = _ocean(FOLDER / "game", 64 * 64)
    for name, work, count in (
        ("Adding 5,000 triggers", "triggers", 5000),
        ("10,000 `set_cell` calls with a changing property", "cells", 10_000),
        ("17 hours of play; ten times that is a week", "hours", 17),
        ("1,000 frames after 10,000 clips have ended, with nothing forgotten", "ended", 10_000),
    ):
        runs = (run(BIN / "bench-long-game", ocean, work, n, times=3) for n in (count, 10 * count))
        yield _row(name, *(each._replace(ms=float(each.output)) for each in runs))


def _rows() -> Iterator[Row]:
    yield from _game_rows()
    convert, compare = "convert MAP -o OUT/map.tmx", "diff MAP OUT/map.tmx"
    verify = "optimize MAP --verify -o OUT/packed.tmj"
    yield from _command_rows(
        "objects", growth_maps.objects, 20_000, "check MAP", convert, compare, verify
    )
    for kind, name in (("cells with a property each", "n"), ("time offsets", "anim_offset_ms")):
        make = partial(growth_maps.numbered_cells, name=name)
        yield from _command_rows(kind, make, 10_000, convert)
    yield from _command_rows("cells, nearly all empty", growth_maps.stray_cell, 25_600_000, convert)
    exports = (f"render MAP --duration=240 -o OUT/a.{kind}" for kind in ("gif", "apng", "webp"))
    yield from _command_rows("animated cells", _ocean, 2500, *exports)


def print_growth() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    head = ["Work", "ms", "Ten times the size, ms", "Ratio", "Peak MB", "Ten times the size, MB"]
    table("Growth", head, _rows())
