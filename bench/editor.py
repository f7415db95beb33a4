"""Times the editor's page in Chromium, on a sheet of 8,192 tiles with 500 animations.

usage: python bench/editor.py [PATH_OF_TILEREEL]
"""

import contextlib
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright
from timing import BIN, table

COLUMNS, ROWS, SIDE, ANIMATIONS = 128, 64, 16, 500
ROUNDS = 5
SOFTWARE_WEBGL = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
]

# Chooses the Animations panel, and waits until a preview and its image are there.
OPEN = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const found = async (find) => find() || frame().then(() => found(find));
    (await found(() => document.querySelector("#right nav button:last-child"))).click();
    const isPainted = (canvas) => canvas?.getContext("2d").getImageData(0, 0, 1, 1).data[3];
    await found(() => isPainted(document.querySelector(".blocks .picture")));
    await frame();
}"""
# Runs a step in each of so many frames, and gives the milliseconds between them.
FRAMES = """async (total) => {
    const frame = () => new Promise(requestAnimationFrame);
    const times = [await frame()];
    for (let count = 0; count < total; count += 1) {
        STEP;
        times.push(await frame());
    }
    return times.slice(1).map((time, index) => time - times[index]);
}"""
PAN = """document.querySelector("#%s").dispatchEvent(new PointerEvent("pointermove",
    {buttons: 4, movementX: count %% 40 < 20 ? 3 : -3}))"""
SCROLL = 'document.querySelector("#right").scrollTop = count * 12'
RETIME = """if (count % 12 === 0) {
    const field = document.querySelector(".frames input");
    field.value = 50 + count;
    field.dispatchEvent(new Event("change", {bubbles: true}));
}"""


def write_project(folder: Path) -> None:
    size = (COLUMNS * SIDE // 4, ROWS * SIDE // 4)
    noise = Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3))
    noise.resize((size[0] * 4, size[1] * 4), Image.Resampling.NEAREST).save(folder / "sheet.png")
    bases = range(0, ANIMATIONS * 16, 16)
    tileset = {
        "filename": "sheet.png",
        "tileWidth": SIDE,
        "tileHeight": SIDE,
        "tilesetColumns": COLUMNS,
        "tileOptions": {"groundTile": 0, "randomGroundTiles": list(bases)},
        "tileAnimations": [
            {
                "name": f"animation-{base}",
                "baseTile": base,
                "defaultDuration": 60 + base % 140,
                "frames": [{"tile": base + step} for step in range(4)],
            }
            for base in bases
        ],
    }
    config = {"mapSize": {"mapWidth": 48, "mapHeight": 32}, "variableTilesPercentage": 100}
    state = {"tilesets": [tileset], "tilereel": {"config": config}}
    (folder / "session-editor-state.json").write_text(json.dumps(state))


def opening_ms(page: Page, url: str) -> float:
    """From the address to the sheet and the animations' previews being drawn."""
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(url)
    page.evaluate(OPEN)
    return (time.perf_counter() - start) * 1000


def frame_rates(page: Page) -> Iterator[tuple[str, float, float]]:
    def measure(name: str, step: str, count: int = 180) -> tuple[str, float, float]:
        gaps: list[float] = page.evaluate(FRAMES.replace("STEP", step), count)
        return name, 1000 / statistics.mean(gaps), float(max(gaps))

    yield measure("Previews playing", "")
    yield measure("Panning the sheet", PAN % "sheet")
    yield measure("Scrolling the animations", SCROLL)
    yield measure("Five edits a second", RETIME)
    page.get_by_role("button", name="Generate", exact=True).click()
    page.get_by_role("button", name="Generate map").click()
    page.get_by_text("48 × 32 cells").wait_for()  # noqa: RUF001
    yield measure("The first second of a 48x32 map", "", 60)
    yield measure("Panning that map, which plays them", PAN % "map")


@contextlib.contextmanager
def serving(program: Path, folder: Path) -> Iterator[str]:
    """The address of an editor on the folder."""
    command = [str(program), "edit", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield next(word for word in server.stdout.readline().split() if "//" in word)
        finally:
            server.terminate()


def print_editor_tables(program: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_project(Path(folder))
        with serving(program, Path(folder)) as url:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=SOFTWARE_WEBGL
            )
            page = browser.new_page(viewport={"width": 1920, "height": 1080})
            openings = [opening_ms(page, url) for _ in range(ROUNDS)]
            rows = [("Opening", openings[0], statistics.median(openings))]
            table("The editor", ["", "First, ms", "Median, ms"], rows)
            table("Its frames", ["", "A second", "Longest, ms"], frame_rates(page))


if __name__ == "__main__":
    print_editor_tables(Path(sys.argv[1]) if len(sys.argv) > 1 else BIN / "tilereel")
