"""The installed tarball in each bundler, with no configuration, and through require()."""

import contextlib
import http.server
import shutil
import socket
import subprocess
import threading
from functools import partial

import pytest
from helpers import HARBOUR, ROOT, assert_alike, render, wait_for, write
from web import BACKGROUND, ON_COLOUR, PACKAGE, Site, picture, sheet_map

TOOLS = ROOT / "build/bundlers/node_modules"
# Phaser and PixiJS come by script tags, since bundling them would take most of the time.
GAME = """
import { Painter, TileMap, loadMap } from "tilereel";
import { install } from "tilereel/phaser";
import { mapContainer } from "tilereel/pixi";

window.draw = async (url, background) => {
  const map = await loadMap(url);
  const canvas = Object.assign(document.createElement("canvas"), map.size);
  new Painter(map, canvas.getContext("2d")).draw({ background });
  return canvas.toDataURL();
};

window.inPixi = async (url) => mapContainer(PIXI, await loadMap(url)) instanceof PIXI.Container;

window.sharesOneModule = (url) => new Promise((resolve) => {
  install(Phaser);
  const scene = {
    preload() { this.load.tilereel("map", url); },
    create() { resolve(this.add.tilereel("map").map instanceof TileMap); },
  };
  new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, scene });
});
"""
HEAD = '<!doctype html><link rel="icon" href="data:,">'
ADDRESS = "--host 127.0.0.1 --port {port}"
# The program, and its arguments for the dev server and for a build.
BUNDLERS = {
    **{f"vite{n}": (f"vite{n}/bin/vite.js", ADDRESS, "build") for n in (6, 7, 8)},
    "webpack": (
        "webpack/bin/webpack.js",
        f"serve --mode development {ADDRESS}",
        "--mode production",
    ),
    "parcel": (
        "parcel/lib/bin.js",
        f"index.html --no-autoinstall {ADDRESS}",
        "build index.html",
    ),
}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "game"
    shutil.copytree(PACKAGE, folder / "node_modules/tilereel")
    write(folder / "package.json", {"private": True, "dependencies": {"tilereel": "*"}})
    (folder / "src").mkdir()
    (folder / "src/index.js").write_text(GAME)
    (folder / "index.html").write_text(HEAD + '<script type="module" src="src/index.js"></script>')
    return folder


def add_webpack_page(folder):
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text(HEAD + '<script src="main.js"></script>')


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def dev_server(bundler, project):
    program, arguments, _ = BUNDLERS[bundler]
    if bundler == "webpack":
        add_webpack_page(project / "public")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["node", TOOLS / program, *arguments.format(port=port).split()]
    with subprocess.Popen(command, cwd=project, stdin=subprocess.PIPE) as server:
        try:
            wait_for(lambda: server.poll() is not None or is_listening(port), 60)
            yield port
        finally:
            server.kill()


@contextlib.contextmanager
def built(bundler, project):
    program, _, arguments = BUNDLERS[bundler]
    subprocess.run(["node", TOOLS / program, *arguments.split()], cwd=project, check=True)
    if bundler == "webpack":
        add_webpack_page(project / "dist")
    handler = partial(Site.Handler, directory=project / "dist")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.mark.parametrize("serve", [dev_server, built])
@pytest.mark.parametrize("bundler", BUNDLERS)
def test_a_game(bundler, serve, project, page, tmp_path):
    maps = shutil.copytree(HARBOUR.parent, tmp_path / "maps")
    webp_map = sheet_map(maps, "webp")

    def send_map(route):
        file = tmp_path / route.request.url.partition("/files/")[2]
        route.fulfill(path=file) if file.is_file() else route.fulfill(status=404)

    page.route("**/files/**", send_map)
    modules = []
    page.on("request", lambda each: ".wasm" in each.url and modules.append(each.url))

    def assert_draws(file):
        drawn = page.evaluate("(given) => draw(...given)", [f"/files/maps/{file.name}", BACKGROUND])
        assert_alike(picture(drawn), render(file, tmp_path, ON_COLOUR))

    with serve(bundler, project) as port:
        page.goto(f"http://127.0.0.1:{port}/")
        page.wait_for_function("'draw' in window")
        assert_draws(HARBOUR)
        assert len(modules) == 1
        assert_draws(webp_map)
        assert len(modules) == 2
        page.add_script_tag(path=ROOT / "node_modules/phaser/dist/phaser.min.js")
        assert page.evaluate("sharesOneModule('/files/maps/map.tmj')")
        page.add_script_tag(path=ROOT / "node_modules/pixi.js/dist/pixi.min.js")
        assert page.evaluate("inPixi('/files/maps/map.tmj')")


def test_require(project):
    (project / "server.cjs").write_text("""
    const tilereel = require("tilereel");
    console.log(tilereel.check(process.argv[2]), typeof require("tilereel/phaser").install);
    Promise.all([tilereel.loadMap(process.argv[2]), import("tilereel")]).then(
        ([map, imported]) => console.log(map instanceof imported.TileMap));""")
    said = subprocess.check_output(["node", project / "server.cjs", HARBOUR], text=True)
    assert said.split() == ["[]", "function", "true"]
