"""Prints the tables of docs/performance.md. Run it through scripts/bench.

usage: report.py [frames] [hard] [live] [python] [files] [folder] [pictures] [pipeline] [worlds]
                 [growth] [editor] [web] [--cases FOLDER]
"""

import argparse
import io
import itertools
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from editor import print_editor_tables
from growth import print_growth
from hard_maps import write_hard_maps
from live_scene import print_live_scene
from make_workload import write_workload
from phaser_rows import phaser_rows
from PIL import Image, ImageSequence
from tiled_world import print_tiled_world
from timing import BIN, ROOT, TILEREEL, WORK, run, side_by_side, table
from world_rows import world_rows
from zoomed_out import ZOOMS

PEERS = WORK / "node_modules/@reldens"
REAL_MAPS = ("tiled/real/tuxemon-sea-route", "tiled/real/tiled-isometric")
KINDS = ("coast", "ocean")
Row = list[object]


def workload(kind: str, side: int = 256, tile: int = 16, scale: int = 1) -> Path:
    folder = WORK / f"{kind}-{side}-{tile}-{scale}"
    if not (folder / "map.tmx").exists():
        write_workload(kind, side, folder, tile, scale)
        run(
            TILEREEL, "convert", folder / "map.tmj", "--no-clips", "-o", folder / "map.tmx", times=1
        )
    return folder


@cache
def frames(map_file: Path, *options: object) -> Any:
    """Of three runs, the middle one by our time in memcpys."""
    command = (BIN / "bench-frames", map_file, *options)
    runs = [json.loads(run(*command, times=1).output) for _ in range(3)]
    return sorted(runs, key=lambda each: each["tilereel"]["median"] / each["memcpy"]["median"])[1]


def frame_rows(cases: Path) -> Iterator[Row]:
    maps = {
        "coast": workload("coast"),
        "ocean": workload("ocean"),
        "coast, render scale 2": workload("coast", scale=2),
        "coast, render scale 3": workload("coast", scale=3),
        "coast, 8 px tiles": workload("coast", 400, tile=8),
        **{f"coast, {side} px tiles": workload("coast", tile=side) for side in (20, 24, 32, 48)},
    }
    files = {name: folder / "map.json" for name, folder in maps.items()}
    for folder in (cases / name for name in REAL_MAPS if cases.is_dir()):
        files[folder.name] = folder / json.loads((folder / "case.json").read_text())["map"]
    files |= {
        file.stem: file for file in cases.glob("pipeline/real/reldens-town/reldens-town.json")
    }
    for name, file in files.items():
        best, avx2 = frames(file, 1920, 1080), frames(file, 1920, 1080, "avx2")
        ours, copy = best["tilereel"], best["memcpy"]["median"]
        yield [
            f"{name} ({best['size']})",
            *(ours[key] for key in ("median", "p99")),
            *(ours[key] / copy for key in ("median", "p99")),
            *(each["sdl2"]["median"] / each["tilereel"]["median"] for each in (best, avx2)),
            best["sdl2"]["median"] / copy,
            best["memcpy"]["p99"] / copy,
        ]


def other_frame_rows() -> Iterator[Row]:
    for name, width, work, base in (
        ("810 cells a side instead of 256, in frames", 1920, "larger map", "tilereel"),
        ("The ground layer alone, in memcpys", 1920, "lowest layer", "memcpy"),
        ("The SDL2 loop over the ground layer alone", 1920, "sdl2", "lowest layer"),
        ("The draw list alone, in memcpys", 1920, "draw list", "memcpy"),
        ("The mesh, in memcpys", 1920, "mesh", "memcpy"),
        ("update(), nothing changed, in frames", 1920, "still camera, unchanged", "tilereel"),
        (
            "update(), every animation changed, in frames",
            1920,
            "still camera, changing",
            "tilereel",
        ),
        ("1,000 triggers and 100 edits, in frames", 1920, "triggers and edits", "tilereel"),
        ("1,000 moving sprites of 16x24, in frames", 1920, "sprites", "tilereel"),
        *(
            (f"Zoom {zoom}, in frames", 1920, f"zoom {zoom}", "tilereel")
            for zoom in (1.05, 1.5, 2, 2.5, 3, 8)
        ),
        ("3840x2160: one thread over two", 3840, "tilereel", "two threads"),
        ("3840x2160: the same for memcpy", 3840, "memcpy", "two memcpys"),
    ):
        maps = [[workload(kind, side) / "map.json" for side in (256, 810)] for kind in KINDS]
        runs = [frames(usual, width, width * 9 // 16, larger) for usual, larger in maps]
        yield [name, *(each[work]["median"] / each[base]["median"] for each in runs)]


def hard_rows() -> Iterator[Row]:
    write_hard_maps(WORK / "hard")
    output = run(sys.executable, ROOT / "bench/hard_frames.py", WORK / "hard", times=1).output
    for title, own in json.loads(output.splitlines()[-1]).items():
        yield [
            title,
            *(own[key] for key in ("uncached", "memcpys", "95th", "ms", "moving", "still")),
        ]


def zoomed_out_rows() -> Iterator[Row]:
    maps = [workload("coast", 810) / "map.tmj"]
    maps += (
        WORK / f"hard/{name}.tmj" for name in ("isometric", "objects", "turned-objects", "haze")
    )
    output = run(sys.executable, ROOT / "bench/zoomed_out.py", *maps, times=1).output
    names = ("coast", *(file.stem for file in maps[1:]))
    for name, (usual, changing) in zip(names, json.loads(output.splitlines()[-1]), strict=True):
        yield [name, *usual]
        yield [f"{name}, as tiles change", *changing]


def python_rows() -> Iterator[Row]:
    for kind in KINDS:
        script = ROOT / "bench/python_frames.py"
        output = run(WORK / "venv/bin/python", script, workload(kind), times=1).output
        times = json.loads(output.splitlines()[-1])
        for name, own in times.items():
            ours = times["tilereel" + "".join(name.partition(",")[1:])]  # With the same work.
            ratios = (own[key] / ours[key] for key in ("median", "p99"))
            yield [f"{kind}: {name}", own["median"], own["p99"], *ratios, own.get("load", "")]


def python_start_rows(cases: Path) -> Iterator[Row]:
    names = ("tuxemon-*/maps", "tiled-island", "tiled-forest", "tiled-isometric", "tiled-sticker-*")
    maps = [file for name in names for file in cases.glob(f"tiled/real/{name}/*.tmx")]
    script = ROOT / "bench/python_starts.py"
    output = run(WORK / "venv/bin/python", script, workload("coast"), *sorted(maps), times=1).output
    for work, ours, theirs in json.loads(output.splitlines()[-1]):
        yield [work, ours, theirs, ours / theirs]


def five_layer_map() -> Path:
    source = workload("coast", 1000)
    document = json.loads((source / "map.tmj").read_text())
    document["layers"].append({**document["layers"][0], "id": 5, "name": "copy"})
    (source / "five.tmj").write_text(json.dumps(document))
    run(TILEREEL, "convert", source / "five.tmj", "--no-clips", "-o", source / "five.tmx", times=1)
    return source / "five.tmx"


def file_rows() -> Iterator[Row]:
    files = [workload("coast", side) / "map.json" for side in (256, 810)]
    rounds = [[run(BIN / "bench-load", file, times=1) for file in files] for _ in range(11)]
    for file, runs in zip(files, zip(*rounds, strict=True), strict=True):
        name = f"Load and bind a clip map of {file.stat().st_size / 1e6:.1f} MB"
        yield [name, statistics.median(float(each.output) for each in runs), runs[0].peak_mb, ""]
    five = five_layer_map()
    for name, program in (("Tilereel", "bench-load"), ("libtiled", "bench-load-libtiled")):
        loaded = run(BIN / program, five)
        yield [f"Load 1000x1000x5 TMX: {name}", float(loaded.output), loaded.peak_mb, ""]
    coast, picture = workload("coast") / "map.tmj", WORK / "coast.png"
    for name, command, times in (
        ("Tilereel", [TILEREEL, "render", coast, "-o", picture], 5),
        ("tmxrasterizer", ["tmxrasterizer", coast, picture], 3),
        (
            "Tilereel, 4 times as high",
            [TILEREEL, "render", coast, "--size=4096x16384", "-o", picture],
            1,
        ),
    ):
        drawn = run(*command, times=times)
        yield [f"4096x4096 PNG: {name}", drawn.ms, drawn.peak_mb, picture.stat().st_size]


def many_maps() -> Path:
    """40 folders of 50 maps: clip maps, TMJ and TMX. They share a sheet and a sidecar."""
    source, project = workload("coast", 24, tile=32), WORK / "many-maps"
    shutil.rmtree(project, ignore_errors=True)
    (project / "tileanims").mkdir(parents=True)
    shutil.copy(source / "sheet.png", project)
    shutil.copy(source / "water.tanim.json", project / "tileanims")
    texts = {
        suffix: (source / f"map{suffix}").read_text().replace('"sheet.png"', '"../sheet.png"')
        for suffix in (".json", ".tmj", ".tmx")
    }
    for number, (suffix, text) in zip(range(2000), itertools.cycle(texts.items())):
        file = project / f"area-{number // 50}/map-{number}{suffix}"
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
    return project


def folder_rows() -> Iterator[Row]:
    checked = run(TILEREEL, "check", many_maps(), "--strict", times=3)
    name = "check DIR: 2,000 maps of 24x24x4 on one sheet"
    yield [name, checked.ms, checked.peak_mb, checked.output.strip()]


def pillow_bytes(file: Path) -> int:
    """What Pillow writes for the same frames: by default for PNG, and lossless for WebP."""
    image = Image.open(file)
    first, *rest = (frame.convert("RGBA") for frame in ImageSequence.Iterator(image))
    options: dict[str, Any] = {}
    if image.format == "WEBP":
        options = {"lossless": True, "save_all": True, "append_images": rest}
    opaque = image.format == "PNG" and first.getchannel("A").getextrema()[0] == 255
    sizes = []
    for mode in ("RGBA", "RGB") if opaque else ("RGBA",):
        stream = io.BytesIO()
        first.convert(mode).save(stream, image.format, **options)
        sizes.append(stream.tell())
    return min(sizes)


def picture_rows(cases: Path) -> Iterator[Row]:
    maps = {"harbour": ROOT / "examples/harbour/harbour.json"}
    for case in sorted(cases.glob("*/real/*/case.json")):
        maps[case.parent.name] = case.parent / json.loads(case.read_text())["map"]
    maps |= {file.stem: file for file in sorted(cases.glob("pipeline/real/reldens-*/*.json"))}
    folder = WORK / "pictures"
    for name, file in maps.items():
        row: Row = [name]
        for command, output, *options in (
            ("render", "a.png"),
            ("render", "a.png", "--scale=2", "--background=#336699"),
            ("optimize", "a.tmj"),
            ("render", "a.webp", "--duration=1000"),
        ):
            shutil.rmtree(folder, ignore_errors=True)
            try:
                run(TILEREEL, command, file, "-o", folder / output, *options, times=1)
            except subprocess.CalledProcessError as error:
                if "[limit]" not in error.stderr:
                    raise
                row.append("over a limit")
                continue
            pictures = [each for each in folder.iterdir() if each.suffix in (".png", ".webp")]
            row.append(max(each.stat().st_size / pillow_bytes(each) for each in pictures))
        yield row


def webp_rows(cases: Path) -> Iterator[Row]:
    """The whole command, against only Pillow's encoding of the frames that it wrote."""
    output = WORK / "loop.webp"
    for file in sorted(cases.glob("tiled/real/tuxemon-*/maps/*.tmx")):
        ours, theirs = [], []
        for _ in range(5):
            ours.append(run(TILEREEL, "render", file, "--duration=4000", "-o", output, times=1).ms)
            first, *rest = (f.convert("RGBA") for f in ImageSequence.Iterator(Image.open(output)))
            stream, start = io.BytesIO(), time.perf_counter()
            first.save(stream, "WEBP", lossless=True, save_all=True, append_images=rest)
            theirs.append((time.perf_counter() - start) * 1000)
        ms = statistics.median(ours)
        yield [file.stem, ms, ms / statistics.median(theirs), output.stat().st_size / stream.tell()]


def tenfold(source: Path, name: str, grow: str) -> Path:
    """A copy of a folder whose map has ten times the "rows" or ten times each "quantity"."""
    folder = Path(shutil.copytree(source, WORK / f"tenfold-{grow}", dirs_exist_ok=True))
    document = json.loads((folder / name).read_text())
    for item in (document, *document["layers"]):
        if grow == "rows":
            item.update({key: item[key] * 10 for key in ("height", "data") if key in item})
        for found in item.get("properties", []):
            found["value"] *= 10 if found["name"] == grow else 1
    (folder / name).chmod(0o644)
    (folder / name).write_text(json.dumps(document))
    return folder


def pipeline_rows(cases: Path, program: Path) -> Iterator[Row]:
    real, out = cases / "pipeline/real", WORK / "out/map.json"
    town, name = real / "town-five-tilesets", "reldens-town.json"
    script = shutil.copy(ROOT / "bench/optimize-peer.cjs", WORK)
    ours, peer = side_by_side(
        [program, "optimize", town / name, "-o", out],
        ["node", script, town / name, WORK / "out"],
        7,
    )
    large = run(program, "optimize", tenfold(town, name, "rows") / name, "-o", out).ms
    yield ["optimize town-five-tilesets", ours, peer, peer / ours, large / ours]
    examples = PEERS / "tile-map-generator/examples/layer-elements-composite"
    for kind, suffix in (("town", ""), ("dungeon", "-dungeon")):
        folder, config = real / f"{kind}-composite", "map-generator-config.json"
        ours, peer = side_by_side(
            [program, "generate", folder / config, "--seed=1", "-o", out],
            ["node", f"generate-with-loader{suffix}.js"],
            1 if suffix else 7,
            examples,
        )
        row: Row = [f"generate the {kind}", ours, peer, peer / ours, ""]
        if kind == "town":
            config_file = tenfold(folder, "composite.json", "quantity") / config
            row[-1] = run(program, "generate", config_file, "--seed=1", "-o", out).ms / ours
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parts = [
        "frames",
        "hard",
        "live",
        "python",
        "files",
        "folder",
        "pictures",
        "pipeline",
        "worlds",
        "growth",
        "editor",
        "web",
    ]
    parser.add_argument("parts", nargs="*", default=parts)
    parser.add_argument("--cases", type=Path, default=ROOT.parent / "shared/cases")
    options = parser.parse_args()
    cases = options.cases.resolve()
    if "frames" in options.parts:
        head = ["Map", "Median ms", "99th ms", "Median / memcpy", "99th / memcpy"]
        head += ["SDL2 loop / ours", "The same, AVX2", "SDL2 loop / memcpy"]
        head += ["memcpy's own 99th / median"]
        table("Frames", head, frame_rows(cases))
        table("Other ways to draw", ["Work", "coast", "ocean"], other_frame_rows())
    if "hard" in options.parts:
        head = ["Frame", "Memcpys, from memory", "Memcpys, in the cache", "Its 95th", "Its ms"]
        head += ["update() / render(), scrolling", "The same, every animation changed"]
        table("Hard frames", head, hard_rows())
        head = ["Map", "Zoom 1, ms", *map(str, ZOOMS)]
        table("Zoomed out, in frames of zoom 1", head, zoomed_out_rows())
    if "live" in options.parts:
        write_hard_maps(WORK / "hard")
        print_live_scene(workload("coast"), WORK / "hard")
    if "python" in options.parts:
        head = ["Renderer", "Median ms", "99th ms", "Median / ours", "99th / ours", "Load ms"]
        table("pygame", head, python_rows())
        head = ["Work", "Ours, ms", "The other, ms", "Ours / the other"]
        table("Around the frames", head, python_start_rows(cases))
    if "files" in options.parts:
        table("Files", ["Work", "ms", "Peak MB", "Bytes written"], file_rows())
    if "folder" in options.parts:
        table("A whole project", ["Work", "ms", "Peak MB", "Result"], folder_rows())
    if "pictures" in options.parts:
        Image.MAX_IMAGE_PIXELS = None
        head = ["Map", "Still", "Scale 2, on a colour", "Worst packed sheet", "1 s of WebP"]
        table("Our bytes over Pillow's", head, picture_rows(cases))
        head = ["Map", "Ours, ms", "Our time / Pillow's", "Our bytes / Pillow's"]
        table("4 s of WebP", head, webp_rows(cases))
    for part, title, program in (
        ("pipeline", "The pipeline", TILEREEL),
        ("web", "The pipeline in Node", ROOT / "js/bin/tilereel.cjs"),
    ):
        if part in options.parts and cases.is_dir():
            head = ["Whole process", "Ours, ms", "Reldens, ms", "Reldens / ours"]
            table(title, [*head, "Ten times the size / ours"], pipeline_rows(cases, program))
    if "web" in options.parts:
        head = ["A step", "Mean ms", "99th ms", "Mean / ours", "Until drawn, ms"]
        table("Phaser", head, phaser_rows(workload("coast")))
        edits = run("node", ROOT / "bench/node_edits.js", times=1).output
        head = ["Call", "Processor time, µs", "Phaser's, µs", "Ours / Phaser's"]
        table("Calls in Node", head, json.loads(edits))
    if "worlds" in options.parts and cases.is_dir():
        table("Worlds", ["Whole process", "Maps", "ms", "Over the first row"], world_rows(cases))
    if "folder" in options.parts:
        print_tiled_world()
    if "growth" in options.parts:
        print_growth()
    if "editor" in options.parts:
        print_editor_tables(TILEREEL)
    if not cases.is_dir():
        print(f"\nThere is no {cases}, so the real maps were left out.", file=sys.stderr)


if __name__ == "__main__":
    main()
