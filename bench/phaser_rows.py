"""The plug-in beside Phaser's own tilemap layers, in headless Chromium."""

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


def phaser_rows(map_folder: Path) -> Iterator[list[object]]:
    def serve(route: Route) -> None:
        path = urlsplit(route.request.url).path[1:]
        file = map_folder / path[4:] if path.startswith("map/") else ROOT / path
        if not path:
            route.fulfill(content_type="text/html", body="<!doctype html>", headers=ISOLATED)
        elif file.is_file():
            route.fulfill(path=file)
        else:
            route.fulfill(status=404)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for version, package in (("4.3", "phaser"), ("3.90", "phaser3")):
            page = browser.new_page()
            page.route("**/*", serve)
            page.goto("http://localhost/")
            page.add_script_tag(url=f"/node_modules/{package}/dist/phaser.min.js")
            runs = page.evaluate("import('/bench/phaser_frames.js').then((each) => each.measure())")
            ours = statistics.median(runs["Tilereel"])
            for name, times in runs.items():
                median = statistics.median(times)
                slow = statistics.quantiles(times, n=100)[-1]
                yield [
                    f"Phaser {version}: {name}",
                    median,
                    statistics.mean(times),
                    slow,
                    median / ours,
                ]
            page.close()
