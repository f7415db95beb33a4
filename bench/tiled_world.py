"""Times a view of a Tiled world of 1,000 maps, beside that of a world of only the maps in view."""

import json
import shutil
from pathlib import Path

from timing import ROOT, TILEREEL, WORK, run, table

FOLDER = WORK / "tiled-world"
WIDTH, HEIGHT = 224, 160


def write_worlds() -> dict[str, tuple[Path, str]]:
    """Each world, with the camera from which it shows the same four maps."""
    shutil.copytree(ROOT / "examples/meadow", FOLDER / "meadow", dirs_exist_ok=True)
    maps = shutil.copytree(ROOT / "examples/valley", FOLDER / "maps", dirs_exist_ok=True)
    places = {(x, y): f"m-{x}-{y}.tmj" for x in range(40) for y in range(25)}
    for name in places.values():
        shutil.copy(maps / "middle.tmj", maps / name)
    bare = [{"fileName": n, "x": x * WIDTH, "y": y * HEIGHT} for (x, y), n in places.items()]
    sized = [each | {"width": WIDTH, "height": HEIGHT} for each in bare]
    pattern = {"regexp": r"m-(\d+)-(\d+)\.tmj", "multiplierX": WIDTH, "multiplierY": HEIGHT}
    middle = f"{20 * WIDTH},{12 * HEIGHT}"
    worlds = {
        "Only the 4 in view": ({"maps": [*sized[:2], *sized[25:27]]}, "0,0"),
        "1,000, listed with their sizes": ({"maps": sized}, middle),
        "1,000, by a pattern": ({"patterns": [pattern]}, middle),
        "1,000, listed without sizes": ({"maps": bare}, middle),
    }
    files = {}
    for number, (title, (content, camera)) in enumerate(worlds.items()):
        (file := maps / f"{number}.world").write_text(json.dumps(content))
        files[title] = file, camera
    return files


def print_tiled_world() -> None:
    view = (f"--size={2 * WIDTH}x{2 * HEIGHT}", "-o", FOLDER / "view.png")
    times = {
        title: run(TILEREEL, "render", file, f"--camera={camera}", *view).ms
        for title, (file, camera) in write_worlds().items()
    }
    least = next(iter(times.values()))
    rows = [(title, ms, ms / least) for title, ms in times.items()]
    table("A view of a Tiled world", ("Maps", "ms", "Ratio"), rows)
