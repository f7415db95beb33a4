#!/usr/bin/env python3
"""Fails if a file includes a header from a part of the project that it may not use."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC = ("tilereel/",)
MODEL = (*PUBLIC, "runtime/model/")
SCENE = (*MODEL, "runtime/anim/", "runtime/scene/")
DRAW_LIST = (*SCENE, "runtime/drawlist/")
IO = (*SCENE, "io/")
TOOLS = (*IO, "runtime/", "tools/")
MAPGEN = (*TOOLS, "mapgen/")
JOBS = (*MAPGEN, "check/", "jobs/")
EDITING = (*JOBS, "editing/")
COMMAND = (*PUBLIC, "arguments.hpp", "console.hpp", "system.hpp", "words.hpp")
# What each folder may include of the project, besides its own files.
PROJECT = {
    "include": PUBLIC,
    "src/runtime/model": MODEL,
    "src/runtime/anim": (*MODEL, "runtime/anim/"),
    "src/runtime/scene": SCENE,
    "src/runtime/drawlist": DRAW_LIST,
    "src/runtime/raster": (*DRAW_LIST, "runtime/raster/"),
    "src/runtime/gpu": (*DRAW_LIST, "runtime/gpu/"),
    "src/io": IO,
    "src/tools": TOOLS,
    "src/mapgen": MAPGEN,
    "src/check": (*MAPGEN, "check/"),
    "src/jobs": JOBS,
    "src/editing": EDITING,
    "src/sdl": PUBLIC,
    "apps/cli": PUBLIC,
    "apps/player": COMMAND,
    "apps/editor": (*COMMAND, "editing/editing.hpp", "frame_numbers.hpp"),
    "python": PUBLIC,
    "js/native": (*COMMAND, "open_map.hpp", "request.hpp", "codecs/protocol.hpp"),
    # These stand in for a part of io, in a page.
    "js/codecs": (
        "tilereel/",
        "io/image/decoders.hpp",
        "io/tiled/layer_data.hpp",
        "io/tiled/zstd_",
    ),
    "examples": PUBLIC,
}
# The only libraries beyond the standard one, for the folders where that is a promise.
LIBRARIES = {
    "include": (),
    "src/runtime": ("fast_float/", "fmt/", "hwy/"),
    "src/tools": ("fmt/",),
    "src/mapgen": ("fmt/",),
    "src/check": ("fmt/",),
    "src/jobs": ("fmt/",),
}
# Only io opens a file, and only in one folder.
OPENS_A_FILE = re.compile(r"\b([io]?fstream|fopen|directory_iterator)\b")
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def may_include(folder: str, file: Path, mark: str, header: str) -> bool:
    if ".." in header:
        return False
    if mark == '"' or header.startswith(EDITING):
        return header.startswith(PROJECT[folder]) or (file.parent / header).is_file()
    is_standard = re.fullmatch(r"[a-z_]+", header) is not None
    allowed = next((LIBRARIES[top] for top in LIBRARIES if folder.startswith(top)), None)
    return is_standard or allowed is None or header.startswith(allowed)


def faults(root: Path) -> Iterator[str]:
    for folder in PROJECT:
        for file in sorted((root / folder).rglob("*.[ch]pp")):
            name = file.relative_to(root).as_posix()
            keeps_off_disk = name.startswith("src/") and not name.startswith("src/io/files/")
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                found = INCLUDE.match(line)
                if found and not may_include(folder, file, found[1], found[2]):
                    yield f"{name}:{number}: {folder} may not include {found[2]}"
                elif keeps_off_disk and OPENS_A_FILE.search(line):
                    yield f"{name}:{number}: use a FileSource or an OutputSet to reach a file"


if __name__ == "__main__":
    checkout = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    sys.exit("\n".join(faults(checkout)) or 0)
