"""The rows for whole worlds: Reldens' example of towns with interiors, at three sizes."""

import json
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import ROOT, TILEREEL, WORK, run


def with_towns(case: Path, count: int, parent: Path) -> Path:
    """The config of a fresh copy of the case, which asks for this many towns."""
    folder = parent / f"world-{count}/project"
    folder.mkdir(parents=True)
    for file in filter(Path.is_file, case.iterdir()):
        shutil.copyfile(file, folder / file.name)
    config = folder / "config.json"
    towns = [{"mapName": f"town-{n:03}", "mapTitle": f"Town {n}"} for n in range(1, count + 1)]
    config.write_text(json.dumps(json.loads(config.read_text()) | {"mapsInformation": towns}))
    return config


def maps_in(folder: Path) -> int:
    return len(list(folder.glob("town-*.json")))


def generate_twice(config: Path) -> tuple[float, float]:
    """The milliseconds into an empty folder, and then over that world."""
    first = config.parent / "generated/town-001.json"
    shutil.rmtree(first.parent, ignore_errors=True)
    fresh, again = (
        run(TILEREEL, "generate", config, f"--seed={seed}", "-o", first, times=1).ms
        for seed in (1, 2)
    )
    return fresh, again


def world_rows(cases: Path) -> Iterator[list[object]]:
    """A save searches the folders around it, so these lie apart from the other workloads."""
    with tempfile.TemporaryDirectory() as folder:
        yield from rows_in(Path(folder), cases / "pipeline/real/towns-with-interiors")


def rows_in(folder: Path, case: Path) -> Iterator[list[object]]:
    configs = {count: with_towns(case, count, folder) for count in (4, 40)}
    rounds = [{count: generate_twice(each) for count, each in configs.items()} for _ in range(5)]
    usual = statistics.median(times[4][0] for times in rounds)
    for column, where in enumerate(("into an empty folder", "over the last world")):
        for count, config in configs.items():
            ms = statistics.median(times[count][column] for times in rounds)
            yield [f"{count} towns, {where}", maps_in(config.parent / "generated"), ms, ms / usual]
    config = with_towns(case, 1, folder)
    ms = run("node", shutil.copy(ROOT / "bench/world-peer.cjs", WORK), config, times=1).ms
    maps = maps_in(config.parent / "generated")
    yield ["npm: 1 town", maps, ms, ms / usual]
    yield ["npm: 4 towns, taken as 4 times that", 4 * maps, 4 * ms, 4 * ms / usual]
