"""examples/phaser and the JavaScript of the manual, as a user would run them."""

import io
import json
import re
import shutil
import subprocess

import pytest
import tilereel
from helpers import HARBOUR, ROOT, assert_alike, pixels, render, wait_for
from manual import blocks
from PIL import Image
from web import picture

GUIDE = (ROOT / "docs/guides/play-in-a-browser.md").read_text()
[NODE_SCRIPT] = blocks((ROOT / "docs/reference/javascript.md").read_text(), "js")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the example, after `npm install`."""
    root = tmp_path_factory.mktemp("away")
    (root / "dist").symlink_to(ROOT / "dist")
    shutil.copytree(ROOT / "examples", root / "examples")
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


def test_through_vite(project, page):
    subprocess.run(["npm", "run", "build"], cwd=project, check=True, capture_output=True)
    command = [project / "node_modules/.bin/vite", "preview", "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
            page.goto(next(word for line in lines for word in line.split() if "http://" in word))
            wait_until_moving(page)
        finally:
            server.terminate()


PLAYER = """async () => {
  const { game } = await import("../game.js");
  await new Promise(function wait(done) {
    game.scene.scenes[0]?.children?.length ? done() : setTimeout(() => wait(done), 10);
  });
  game.loop.stop();
  const [scene] = game.scene.scenes;
  const land = () => scene.children.list.find(({ type }) => type === "Tilereel");
  window.put = (x, y) => land().sprites[0].body.reset(x, y);
  window.play = async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      game.headlessStep(0, 1000 / 60);
      while (!land()) {
        await new Promise((done) => setTimeout(done, 10));
        game.headlessStep(0, 0);
      }
    }
    game.step(0, 0);
    const [{ x, y }] = land().sprites;
    return [scene.place, Math.round(x), Math.round(y), game.canvas.toDataURL()];
  };
}"""


@pytest.mark.parametrize("phaser", ["phaser3", "phaser"])
def test_playing_the_game(phaser, project, site, page):
    subprocess.run(["npm", "run", "world"], cwd=project, check=True, capture_output=True)
    imports = {
        "phaser": "data:text/javascript,export default Phaser",
        "tilereel/phaser": "/package/src/phaser.js",
    }
    (home := project / f"public/{phaser}.html").write_text(
        f"""<script type="importmap">{json.dumps({"imports": imports})}</script>
        <script src="/project/node_modules/{phaser}/dist/phaser.min.js"></script>"""
    )
    page.goto(site.url(home))
    page.evaluate(PLAYER)

    def play(key, frames, start=None):
        if start:
            page.evaluate("([x, y]) => put(x, y)", start)
        page.keyboard.down(key)
        *where, drawn = page.evaluate("(frames) => play(frames)", frames)
        page.keyboard.up(key)
        return tuple(where), pixels(picture(drawn))

    def shown_of_hero(drawn):
        return (drawn[200:, :, :3] == (0x8A, 0x48, 0xC0)).all(axis=2).sum()

    town = tilereel.load_map(project / "public/world/town.json")
    walls = tilereel.Scene(town).colliders((0, 100, 544, 300))
    trunk = next(each.shape.bounds for each in walls if each.layer.name.startswith("tree"))
    x, top, bottom = trunk[0] + trunk[2] / 2, trunk[1], trunk[1] + trunk[3]
    where, in_front = play("ArrowUp", 20, (x, bottom + 12))
    assert where == ("town", x, bottom + 5)
    where, behind = play("ArrowDown", 20, (x, top - 8))
    assert where == ("town", x, top)
    assert shown_of_hero(behind) < shown_of_hero(in_front) / 4

    minimap = behind[8:144, 624:760, :3]
    whole = render(project / "public/world/town.json", project).convert("RGB")
    assert (abs(minimap - pixels(whole)[2::4, 2::4, :3]).max(axis=2) < 60).mean() > 0.9

    _, night = play("n", 2)
    is_lit = night[..., 1] > 0.6 * behind[..., 1]
    assert 0.02 < is_lit.mean() < 0.3

    door = tilereel.Scene(town).links.doors[0]
    x, y = 16 * door.cell[0] + 8, 16 * door.cell[1] + 28
    assert play("ArrowUp", 16, (x, y))[0][0] == door.to
    assert play("ArrowDown", 40)[0][:2] == ("town", x)


def test_the_types(project):
    """The example as it is, and with a mistake that they must catch."""
    (project / "wrong.js").write_text(
        (project / "game.js").read_text().replace("addSprite(hero)", "addSprite(7)")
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
