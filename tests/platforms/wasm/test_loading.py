"""What loadMap() asks a server for."""

import contextlib
import http.server
import shutil
import threading
from functools import partial

import pytest
from helpers import HARBOUR, ROOT, assert_alike, read, render, tilereel, write
from web import ON_COLOUR, WALK, Site, node, picture, pond_map

WARNINGS = "return map.warnings"
SIDECAR = "harbour.tanim.json"


@pytest.fixture
def harbour(tmp_path):
    """A copy that names no sidecar."""
    file = shutil.copytree(HARBOUR.parent, tmp_path / "maps") / HARBOUR.name
    return write(file, {key: value for key, value in read(file).items() if key != "tilereel"})


@pytest.fixture
def missed(page):
    urls = []
    page.on("response", lambda reply: reply.ok or urls.append(reply.url))
    return urls


def assert_plays_as_the_harbour(paint, file, tmp_path):
    drawn = paint("return shot({ time: 250 })", file, "2d")
    assert_alike(picture(drawn), render(HARBOUR, tmp_path, ON_COLOUR, "--time=250"))


@pytest.mark.parametrize("held", ["page.wasm", "page.js", HARBOUR.name])
def test_the_module_its_glue_and_the_map_are_fetched_at_once(held, run, page, site):
    waiting, asked = [], set()
    page.route(f"**/{held}", lambda route: waiting.append(route))
    page.on("request", lambda request: asked.add(request.url.rpartition("/")[2]))
    run("window.loading = tilereel.loadMap(url)", url=site.url(HARBOUR))
    for _ in range(500):
        if waiting and asked >= {"page.wasm", "page.js", HARBOUR.name}:
            break
        page.wait_for_timeout(20)
    else:
        pytest.fail(f"only {asked} were asked for")
    waiting[0].continue_()
    assert run("return (await loading).warnings") == []


def test_a_module_that_is_served_as_any_file(paint, page, site):
    module = site.folders["package"] / "wasm/page.wasm"
    page.route("**/page.wasm", lambda route: route.fulfill(path=module, content_type="text/plain"))
    assert paint(WARNINGS) == []


@pytest.mark.parametrize(
    "job",
    [
        ("optimize", "out.tmj"),
        ("optimize", "out.tmx"),
        ("convert", "out.json", "--to=clips"),
        ("convert", "out.json", "--sidecar-dir={}/tileanims"),
        ("convert", "out.tmj"),
    ],
    ids=" ".join,
)
def test_a_map_that_we_wrote_loads_with_no_404(job, harbour, paint, missed, tmp_path):
    command, name, *flags = job
    file = tmp_path / "out" / name
    tilereel(command, harbour, "-o", file, *(flag.format(tmp_path) for flag in flags))
    assert paint(WARNINGS, file) == []
    assert_plays_as_the_harbour(paint, file, tmp_path)
    assert missed == []


@pytest.mark.parametrize("name", ["map.tmx", "clips.json"])
def test_the_names_that_an_earlier_release_wrote(name, paint, page, missed):
    file = ROOT / "tests/compat/saved-names" / name
    with page.expect_response(f"**/{file.stem}.tanim.json"):
        assert paint(WARNINGS, file) == []
    assert missed == []


def test_a_clip_map_without_clips_gives_no_404(paint, missed, tmp_path):
    tilereel("convert", pond_map(tmp_path), "--to=clips", "-o", tmp_path / "out/map.json")
    paint("", tmp_path / "out/map.json")
    assert missed == []


def test_a_named_nodes_file_moves_the_origin(harbour, paint, missed, tmp_path):
    (tmp_path / "nodes").mkdir()
    write(tmp_path / "nodes/map.nodes.json", {"nodes": [{"area": {"x": -32, "y": 0}}]})
    file = tmp_path / "out/map.json"
    tilereel("convert", harbour, "--to=clips", "-o", file)
    assert_alike(picture(paint("return shot({})", file, "2d")), render(file, tmp_path, ON_COLOUR))
    assert missed == []


def test_clips_that_only_a_game_triggers_come_with_the_map(paint, tmp_path):
    tilereel("optimize", HARBOUR, "-o", tmp_path / "out.tmj")
    (tmp_path / "out.tanim.json").rename(tmp_path / "any name.tanim.json")
    document = read(tmp_path / "out.tmj")
    document["properties"][-1]["value"] = "any name.tanim.json"
    body = """const playback = new tilereel.Playback();
    playback.trigger("fittings", { x: 10, y: 5 }, "door-open", 0);
    return shot({ time: 900, playback }) !== shot({ time: 900 });"""
    assert paint(body, write(tmp_path / "out.tmj", document), "2d")


@pytest.mark.parametrize("place", ["tileanims", "animations", "../tileanims", "../animations"])
def test_a_sidecar_where_the_command_looks(place, harbour, paint, tmp_path):
    (harbour.parent / place).mkdir()
    (harbour.parent / SIDECAR).rename(harbour.parent / place / SIDECAR)
    assert paint(WARNINGS, harbour) == []
    assert_plays_as_the_harbour(paint, harbour, tmp_path)


def test_a_sidecar_beside_its_sheet(harbour, paint, tmp_path):
    (tmp_path / "tiles").mkdir()
    for name in ("harbour.png", SIDECAR):
        (harbour.parent / name).rename(tmp_path / "tiles" / name)
    harbour.write_text(harbour.read_text().replace('"harbour.png"', '"../tiles/harbour.png"'))
    [warning] = paint(WARNINGS, harbour)
    assert warning["code"] == "sidecar-elsewhere"
    assert warning["file"].endswith(f"/tiles/{SIDECAR}")
    assert_plays_as_the_harbour(paint, harbour, tmp_path)


def test_the_warning_says_what_was_tried(harbour, paint):
    clips = read(harbour.parent / SIDECAR)
    write(harbour.parent / "more.tanim.json", {"clips": {"foam": clips["clips"].pop("foam")}})
    write(harbour.parent / SIDECAR, clips)
    said = {each["code"]: each["message"] for each in paint(WARNINGS, harbour)}
    assert "'foam'" in said["no-sidecar"]
    assert SIDECAR in said["no-sidecar"]


def test_names_that_are_out_of_date(harbour, paint, tmp_path):
    write(harbour, read(harbour) | {"tilereel": {"sidecars": ["gone.tanim.json", 7]}})
    [warning] = paint(WARNINGS, harbour)
    assert warning["code"] == "no-sidecar"
    assert warning["file"].endswith("/gone.tanim.json")
    assert_plays_as_the_harbour(paint, harbour, tmp_path)


@contextlib.contextmanager
def recording(folder, redirects=()):
    """Another origin, which notes the key that came with each request."""
    keys = {}

    class Handler(Site.Handler):
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Access-Control-Allow-Headers", "X-Key")
            super().end_headers()

        def do_OPTIONS(self):
            self.send_response(204)
            self.end_headers()

        def do_GET(self):
            keys.setdefault(self.path, []).append(self.headers["X-Key"])
            if self.path not in redirects:
                return super().do_GET()
            self.send_response(302)
            self.send_header("Location", redirects[self.path])
            return self.end_headers()

    handler = partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", keys
        server.shutdown()


@pytest.fixture(params=["page", "node"])
def anywhere(request, tmp_path):
    return (
        request.getfixturevalue("run")
        if request.param == "page"
        else partial(node, folder=tmp_path)
    )


KEYED = """const map = await tilereel.loadMap(url, { headers: { "X-Key": "open" }, ...options });
await map.reload();
return map.warnings;"""


def test_headers_go_with_every_file(anywhere):
    with recording(HARBOUR.parent) as (home, keys):
        assert anywhere(KEYED, url=f"{home}/{HARBOUR.name}", options={}) == []
    assert keys["/harbour.png"] == keys[f"/{SIDECAR}"] == ["open", "open"]
    assert {key for each in keys.values() for key in each} == {"open"}


def test_headers_stay_with_the_maps_origin(anywhere):
    with (
        recording(HARBOUR.parent) as (other, seen),
        recording(HARBOUR.parent, {"/harbour.png": f"{other}/harbour.png"}) as (home, _),
    ):
        options = {"clips": [f"{other}/{SIDECAR}"]}
        assert anywhere(KEYED, url=f"{home}/{HARBOUR.name}", options=options) == []
    assert seen == {"/harbour.png": [None, None], f"/{SIDECAR}": [None, None]}


GAME_DATA = """const map = await tilereel.loadMap(file, options);
await map.reload();
const layers = map.layers.filter((layer) => layer.kind === "tile");
const row = Array.from({ length: 24 }, (_, x) => ({ x, y: 5 }));
return {
    cells: layers.map((layer) => row.map((cell) => map.getTileAt(layer, cell))),
    colliders: map.colliders({ x: 0, y: 0, ...map.size }),
    warnings: map.warnings.map((each) => each.code),
};"""


@pytest.mark.parametrize("file", [HARBOUR, WALK], ids=["clip map", "Tiled map"])
def test_a_server_needs_no_art(file, tmp_path):
    bare = shutil.copytree(
        HARBOUR.parents[1],
        tmp_path / "bare",
        ignore=shutil.ignore_patterns("*.png", "node_modules"),
    )
    copy = bare / file.relative_to(HARBOUR.parents[1])
    whole = node(GAME_DATA, tmp_path, file=file, options={})
    assert any(whole["cells"][0])
    assert whole["colliders"] or file == HARBOUR
    assert node(GAME_DATA, tmp_path, file=copy, options={"readImages": False}) == whole
    warned = node(GAME_DATA, tmp_path, file=copy, options={"missingImages": "warn"})
    assert "missing-image" in warned["warnings"]
    assert warned["colliders"] == whole["colliders"]


def test_nor_does_it_fetch_any(anywhere):
    body = "await (await tilereel.loadMap(url, { readImages: false })).reload()"
    with recording(WALK.parents[1]) as (home, asked):
        anywhere(body, url=f"{home}/walk/{WALK.name}")
    assert not [path for path in asked if path.endswith(".png")]


@pytest.mark.parametrize(("rule", "loads"), [("usual", True), ("warn", True), ("fail", False)])
def test_missing_images(rule, loads, harbour, run, site):
    (harbour.parent / "harbour.png").unlink()
    body = """return tilereel.loadMap(url, { missingImages: rule }).then(
        (map) => [true, map.warnings[0].code], (error) => [false, error.diagnostic.code])"""
    assert run(body, url=site.url(harbour), rule=rule) == [loads, "missing-image"]
