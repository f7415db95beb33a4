"""this.load.tilereel(), in both versions of Phaser."""

import pytest
from helpers import HARBOUR, ROOT, write

LOADING = """
const failed = [];
scene.load.on("loaderror", (file) => failed.push(file.key));
const steps = setInterval(() => scene.game.step(0, 0), 20); // A pack's files wait for a step.
await new Promise((done) => scene.load.once("complete", done).start());
clearInterval(steps);
const cache = scene.cache.custom.tilereel;
const maps = cache.getKeys().filter((key) => key !== "map");
const codes = (key) => cache.get(key).warnings.map((each) => each.code);
return { failed, ...Object.fromEntries(maps.map((key) => [key, codes(key)])) };
"""


@pytest.fixture
def load(play, site):
    """Runs the loader after some code. Gives each new map's warnings, and the keys that failed."""
    folder = site.url(HARBOUR.parent) + "/"
    return lambda body, **values: play(body + LOADING, folder=folder, **values)


def test_config_objects(load):
    body = """scene.load.setPath(folder)
        .tilereel({ key: "one", url: "harbour.json" })
        .tilereel([
            { key: "harbour" },
            { key: "given", url: "harbour.json", clips: ["harbour.tanim.json"] },
            { key: "wrong", url: "harbour.json", clips: ["none.tanim.json"] },
            { key: "none" },
        ]);"""
    loaded = load(body)
    assert "missing-file" in loaded.pop("wrong")
    assert loaded == {"one": [], "harbour": [], "given": [], "failed": ["none"]}


def test_a_key_alone_and_an_extension(load):
    body = """scene.load.setPath(folder).tilereel("harbour");
    scene.load.setPath(folder + "../walk").tilereel({ key: "walk", extension: "tmj" });"""
    assert load(body) == {"harbour": [], "walk": [], "failed": []}


def test_a_project_is_found_as_the_map_is(play, site):
    body = """scene.load.setPath(folder)
        .tilereel({ key: "valley", url: "middle.tmj", project: "valley.tiled-project" });
    await new Promise((done) => scene.load.once("complete", done).start());
    return scene.cache.custom.tilereel.get("valley").getObject(2).properties;"""
    assert play(body, folder=site.url(ROOT / "examples/valley") + "/") == {
        "metal": "gold",
        "worth": 1,
    }


def test_asset_packs(load, site, tmp_path):
    section = {"path": site.url(HARBOUR.parent), "prefix": "sea."}
    section["files"] = [{"type": "tilereel", "key": "a", "url": "harbour.json"}]
    pack = write(tmp_path / "pack.json", {"maps": section})
    body = """scene.load.pack("pack", pack);
    const files = [{ key: "harbour", clips: ["harbour.tanim.json"] }];
    scene.load.addPack({ maps: { path: folder, defaultType: "tilereel", files } });"""
    assert load(body, pack=site.url(pack)) == {"sea.a": [], "harbour": [], "failed": []}


@pytest.mark.parametrize(
    "call",
    [
        '{ key: "a", url, xhrSettings, headers }',
        '"a", url, { xhrSettings, headers }',
    ],
    ids=["config", "arguments"],
)
def test_headers(call, load, page):
    requests = []
    page.on("request", lambda each: "x-loader" in each.headers and requests.append(each))
    body = """scene.load.xhr.headers = { "X-Loader": "1", "X-Both": "loader" };
    scene.load.xhr.requestedWith = "Phaser";
    const xhrSettings = { headers: { "X-Both": "file" }, header: "X-Single", headerValue: "2" };
    const headers = { "X-Option": "3" };"""
    assert load(f"{body} scene.load.tilereel({call});") == {"a": [], "failed": []}
    names = {each.url.rpartition("/")[2] for each in requests}
    assert names >= {"harbour.json", "harbour.png", "harbour.tanim.json"}
    expected = {"x-both": "file", "x-single": "2", "x-option": "3", "x-requested-with": "Phaser"}
    assert all(each.headers.items() >= expected.items() for each in requests)


def test_a_timeout(load, page):
    page.route("**/slow.json", lambda route: None)
    body = 'scene.load.tilereel({ key: "slow", xhrSettings: { timeout: 50 } });'
    assert load(body) == {"failed": ["slow"]}


def test_a_scene_that_is_removed_while_it_loads(play):
    body = """const { game } = scene;
    const fetch = async (address) => {
        const reply = await window.fetch(address);
        if (game.scene.scenes.length) game.scene.remove(scene.sys.settings.key);
        return reply;
    };
    const { dispose } = tilereel.TileMap.prototype;
    await new Promise((done) => {
        tilereel.TileMap.prototype.dispose = function () { dispose.call(this); done(); };
        scene.load.tilereel("late", url, { fetch }).start();
    });"""
    play(body)
