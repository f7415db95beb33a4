"""The plug-in beside Phaser's own tilemap layers, in headless Chromium."""

import json
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Route, sync_playwright
from timing import ROOT

FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
# Only an isolated page gets a fine clock.
ISOLATED = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}
ROUNDS = 3
OURS, PEER, EMPTY = "Tilereel", "TilemapGPULayer", "An empty scene"
OTHERS = ["Tilereel, isometric", "Tilereel, with layers that change", "TilemapLayer"]
RUNS = [
    ("phaser", "zoom 1", [OURS, PEER, *OTHERS, EMPTY]),
    *(("phaser", view, [OURS, PEER, EMPTY]) for view in ("zoom 0.25", "parallax", "minimap")),
    ("phaser", "edits", [OURS, PEER, "TilemapLayer"]),
    ("phaser3", "zoom 1", [OURS, "TilemapLayer", EMPTY]),
]


def phaser_rows(map_folder: Path) -> Iterator[list[object]]:
    plain = json.loads((map_folder / "map.tmj").read_text())
    layers = [
        layer | dict.fromkeys(("parallaxx", "parallaxy"), 1 + index / 10)
        for index, layer in enumerate(plain["layers"])
    ]
    variants = {
        "map/parallax.tmj": plain | {"layers": layers},
        "map/isometric.tmj": plain | {"orientation": "isometric"},
    }

    def serve(route: Route) -> None:
        path = urlsplit(route.request.url).path[1:]
        file = map_folder / path[4:] if path.startswith("map/") else ROOT / path
        if not path:
            route.fulfill(content_type="text/html", body="<!doctype html>", headers=ISOLATED)
        elif path in variants:
            route.fulfill(json=variants[path])
        elif file.is_file():
            route.fulfill(path=file)
        else:
            route.fulfill(status=404)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for package, view, ways in RUNS:
            steps: dict[str, list[float]] = {name: [] for name in ways}
            drawn: dict[str, list[float]] = {name: [] for name in ways}
            for _ in range(ROUNDS):
                page = browser.new_page()
                page.route("**/*", serve)
                page.goto("http://localhost/")
                page.add_script_tag(url=f"/node_modules/{package}/dist/phaser.min.js")
                measure = "async (run) => (await import('/bench/phaser_frames.js')).measure(run)"
                for name, times in page.evaluate(measure, [view, ways]).items():
                    steps[name] += times[0]
                    drawn[name] += times[1]
                page.close()
            for name, own in steps.items():
                yield [
                    f"{view}{', Phaser 3.90' if package == 'phaser3' else ''}: {name}",
                    statistics.mean(own),
                    statistics.quantiles(own, n=100)[-1],
                    statistics.mean(own) / statistics.mean(steps[OURS]),
                    statistics.median(drawn[name]),
                ]
