"""The figures of docs/guides/use-godot.md: time to convert, cost of a frame, and Tiled's exporter.

usage: python bench/godot.py TILEREEL GODOT TILED [MAP.tmx...]

TILED must be 1.10 or later. The comparison covers the harbour and each further map.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
SETTINGS = """config_version=5
[display]
window/size/viewport_width=1280
window/size/viewport_height=720
window/vsync/vsync_mode=0
[physics]
common/physics_jitter_fix=0
[rendering]
renderer/rendering_method="gl_compatibility"
textures/canvas_textures/default_texture_filter=0
"""
# At 27 frames a second, these instants fall on no usual boundary between frames.
FPS = 27
FRAMES = range(2, 22)


def run(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def premultiplied(file: Path) -> np.ndarray:
    return np.asarray(Image.open(file).convert("RGBA").convert("RGBa"), dtype=np.int32)


def convert_coast(tilereel: str, project: Path, sources: Path) -> float:
    """Writes the coast, and the same without its clips. Returns the seconds that the first took."""
    run(sys.executable, HERE / "make_workload.py", "coast", 256, sources)
    run(tilereel, "convert", sources / "map.json", "--no-clips", "-o", project / "still/level.tscn")
    seconds = []
    for _ in range(5):
        shutil.rmtree(project / "coast", ignore_errors=True)
        start = time.perf_counter()
        run(tilereel, "convert", sources / "map.json", "-o", project / "coast/level.tscn")
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def drop_hidden_layers(source: Path) -> None:
    """Tiled's exporter shows them, which is not what is being compared."""
    tree = ElementTree.parse(source)
    for layer in tree.findall("*[@visible='0']"):
        tree.getroot().remove(layer)
    tree.write(source)


def wrong_shares(tilereel: str, source: Path, shots: Path) -> str:
    """The least and the greatest share of pixels that differ from `render` by over 3 of 255."""
    shares = []
    for frame in FRAMES:
        run(tilereel, "render", source, f"--time={frame * 1000 // FPS}", "-o", shots / "wanted.png")
        got = np.asarray(Image.open(shots / f"{frame}.png").convert("RGBA"), dtype=np.int32)
        shares.append((abs(got - premultiplied(shots / "wanted.png")).max(axis=2) > 3).mean())
    return f"{min(shares):.2%} to {max(shares):.2%}"


def main(tilereel: str, godot: str, tiled: str, maps: list[Path], top: Path) -> None:
    project = top / "game"
    print(f"converting the coast: {convert_coast(tilereel, project, top / 'coast'):.2f} s")
    (project / "project.godot").write_text(SETTINGS)
    shutil.copy(HERE / "godot_frames.gd", project)
    harbour = shutil.copytree(HERE.parent / "examples/harbour", project / "harbour/map")
    run(tilereel, "convert", harbour / "harbour.json", "-o", harbour / "harbour.tmx")
    # Tiled's exporter refers to the sheets where they are, so they must lie in the project.
    sources = [harbour / "harbour.tmx"]
    sources += [
        shutil.copytree(each.parent, project / each.stem / "map") / each.name for each in maps
    ]
    for source in sources:
        drop_hidden_layers(source)
        run(tilereel, "convert", source, "-o", source.parent.parent / "ours.tscn")
        run(tiled, "--export-map", "tscn", source, source.parent.parent / "tiled.tscn")
    run(godot, "--headless", "--path", project, "--import")
    play = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", godot, "--path", project]
    play += ["--audio-driver", "Dummy", "--fixed-fps", FPS, "-s", "godot_frames.gd", "--"]
    run(*play, "time")
    print("a frame, in ms:", json.loads((project / "times.json").read_text()))
    for source in sources:
        run(tilereel, "render", source, "-o", top / "whole.png")
        for way in ("ours", "tiled"):
            scene = f"res://{source.parent.parent.name}/{way}.tscn"
            run(*play, scene, *Image.open(top / "whole.png").size, top, FRAMES.stop)
            print(f"{source.stem}, {way}: {wrong_shares(tilereel, source, top)} of pixels wrong")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2], sys.argv[3], [*map(Path, sys.argv[4:])], Path(folder))
