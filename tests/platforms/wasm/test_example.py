"""examples/phaser and the JavaScript of the manual, as a user would run them."""

import io
import re
import shutil
import subprocess

import pytest
from helpers import HARBOUR, ROOT, assert_alike, pixels, read, render, wait_for, write
from manual import blocks
from PIL import Image
from web import sheet_map

GUIDE = (ROOT / "docs/guides/play-in-a-browser.md").read_text()
[NODE_SCRIPT] = blocks((ROOT / "docs/reference/javascript.md").read_text(), "js")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the example, after `npm install`."""
    root = tmp_path_factory.mktemp("away")
    (root / "dist").symlink_to(ROOT / "dist")
    shutil.copytree(ROOT / "examples", root / "examples")
    sheet_map(root / "examples/harbour", "webp")  # For a page that needs the rare decoders.
    folder = root / "examples/phaser"
    subprocess.run(["npm", "install", "--no-audit", "--prefer-offline"], cwd=folder, check=True)
    return folder


def screen(page):
    return pixels(Image.open(io.BytesIO(page.locator("canvas").screenshot())))


def wait_until_moving(page):
    seen = set()

    def has_moved():
        picture = screen(page)
        if len(set(picture[::9, ::9, 1].flat)) > 9:
            seen.add(picture.tobytes())
        return len(seen) > 1

    wait_for(has_moved)


@pytest.mark.parametrize("mode", ["dev", "preview"])
def test_through_vite(mode, project, page, tmp_path):
    document = read(project.parent / "harbour/map.tmj")
    [ground] = document["layers"]
    document["layers"] += [
        ground | {"id": 2, "name": "fittings"},
        ground | {"id": 3, "name": "canopy"},
    ]
    webp_map = write(tmp_path / "map.tmj", document)
    if mode == "preview":
        subprocess.run(["npm", "run", "build"], cwd=project, check=True, capture_output=True)
    command = [project / "node_modules/.bin/vite", mode, "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
            page.goto(next(word for line in lines for word in line.split() if "http://" in word))
            wait_until_moving(page)
            # The camera starts at (22, 45) of the map, at zoom 3.
            door = (slice(3 * 40, 3 * 48), slice(3 * 142, 3 * 150))
            shut = screen(page)[door]
            page.locator("canvas").click(position={"x": 3 * 146, "y": 3 * 44})
            wait_for(lambda: (screen(page)[door] != shut).any())
            # The example's own loader is the only way into a bundle.
            page.route("**/harbour.json", lambda route: route.fulfill(path=webp_map))
            with page.expect_response(re.compile(r"codecs.*\.wasm")) as fetched:
                page.reload()
            assert fetched.value.ok
            page.locator("canvas").wait_for()
            wait_for(lambda: len(set(screen(page)[::9, ::9, 1].flat)) > 9)
        finally:
            server.terminate()


def test_the_types(project):
    """The example as it is, and with a mistake that they must catch."""
    (project / "wrong.js").write_text(
        (project / "game.js").read_text().replace('"door-open", ground.time', "7, ground.time")
    )
    (project / "tool.js").write_text(NODE_SCRIPT)
    check = [ROOT / "node_modules/.bin/tsc", "--checkJs", "--strict", "--noEmit", "--skipLibCheck"]
    check += ["--module", "nodenext", "--target", "es2022", "game.js", "tool.js", "wrong.js"]
    [said] = subprocess.run(check, cwd=project, capture_output=True, text=True).stdout.splitlines()
    assert said.startswith("wrong.js")
    assert "not assignable" in said


def test_the_manuals_pages(project, site, page):
    """Each is served from a folder with the package and the harbour."""
    shutil.copytree(HARBOUR.parent, project, dirs_exist_ok=True)
    with_phaser, plain = blocks(GUIDE, "html")
    game_code = "".join(blocks(GUIDE, "js"))
    for name, text in (
        ("plain", plain.replace("</script>", f"{game_code}</script>")),
        ("phaser", with_phaser),
    ):
        (project / f"{name}.html").write_text(text)
        page.goto(site.url(project / f"{name}.html"))
        wait_until_moving(page)


def test_the_manuals_script(project, tmp_path):
    shutil.copytree(ROOT / "examples", project / "examples", dirs_exist_ok=True)
    subprocess.run(["node", "--input-type=module", "-e", NODE_SCRIPT], cwd=project, check=True)
    assert_alike(render(project / "build/packed/harbour.json", tmp_path), render(HARBOUR, tmp_path))
    assert Image.open(project / "build/village.gif").n_frames > 1
