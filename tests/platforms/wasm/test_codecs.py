"""The decoders that a page fetches only when a map needs them."""

import base64
import gzip

import pytest
from aseprite_files import busy_map
from helpers import HARBOUR, assert_alike, diagnostics, read, render, write
from web import BACKGROUND, ON_COLOUR, PACKAGE, picture, sheet_map, zstd_frame

DRAWING = """
const map = await tilereel.loadMap(url);
const canvas = Object.assign(document.createElement("canvas"), map.size);
new tilereel.Painter(map, canvas.getContext("2d")).draw({ background });
return canvas.toDataURL();
"""
FAILING = (
    "return tilereel.loadMap(url).then(() => null, (error) => error.diagnostic ?? error.message)"
)
FORMATS = ["jpg", "gif", "bmp", "webp"]


@pytest.fixture
def asked(page):
    """The files of the package that the page has asked for."""
    names = []
    page.on("request", lambda request: names.append(request.url.partition("/package/")[2]))
    return names


def assert_draws(run, site, file):
    drawn = run(DRAWING, url=site.url(file), background=BACKGROUND)
    assert_alike(picture(drawn), render(file, file.parent, ON_COLOUR))


def assert_fails_as_the_command_does(run, site, file):
    [expected] = [each for each in diagnostics(file, status=1) if each["severity"] == "error"]
    said = run(FAILING, url=site.url(file))
    folder = "/" + site.url(file.parent).removeprefix(site.home)
    assert said["code"] == expected["code"]
    assert said["message"] == expected["message"].replace(str(file.parent), folder)
    assert said.get("pointer") == expected.get("pointer")


def test_a_map_of_pngs_does_not_fetch_them(run, site, asked):
    run(DRAWING, url=site.url(HARBOUR), background=BACKGROUND)
    assert "wasm/page.wasm" in asked
    assert not [name for name in asked if "codecs" in name]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_sheet(suffix, run, site, asked, tmp_path):
    assert_draws(run, site, sheet_map(tmp_path, suffix))
    extra = [name for name in asked if "codecs" in name]
    assert extra == ["wasm/codecs.js", "wasm/codecs.wasm"]
    assert sum(len(gzip.compress((PACKAGE / name).read_bytes())) for name in extra) <= 130_000


def test_aseprite_files_play_with_their_tags(run, site, tmp_path):
    file = busy_map(tmp_path)
    for kind in ("2d", "webgl2"):
        code = DRAWING.replace("2d", kind).replace("{ background }", "{ background, time: 160 }")
        drawn = run(code, url=site.url(file), background=BACKGROUND)
        assert_alike(picture(drawn), render(file, tmp_path, ON_COLOUR, "--time=160"))


def test_an_embedded_sheet(run, site, tmp_path):
    document = read(file := sheet_map(tmp_path, "webp"))
    data = base64.b64encode((tmp_path / "sheet.webp").read_bytes()).decode()
    document["tilesets"][0]["image"] = f"data:image/webp;base64,{data}"
    assert_draws(run, site, write(file, document))


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_sheet_that_is_cut_off(suffix, run, site, tmp_path):
    file, sheet = sheet_map(tmp_path, suffix), tmp_path / f"sheet.{suffix}"
    sheet.write_bytes(sheet.read_bytes()[: sheet.stat().st_size // 2])
    assert_fails_as_the_command_does(run, site, file)


def zstd_map(folder, spoil=lambda packed: packed):
    """Its two layers each take several pieces to unpack."""
    document = read(file := sheet_map(folder, "png", side=100))
    document["layers"].append({**document["layers"][0], "id": 2, "name": "top", "opacity": 0.5})
    for step, layer in enumerate(document["layers"], 1):
        cells = b"".join((gid * step % 84).to_bytes(4, "little") for gid in layer["data"])
        data = base64.b64encode(spoil(zstd_frame(cells))).decode()
        layer.update(data=data, encoding="base64", compression="zstd")
    return write(file, document)


def test_zstd(run, site, tmp_path):
    assert_draws(run, site, zstd_map(tmp_path))


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[:-9], lambda data: data[1:], lambda data: data * 2],
    ids=["cut-off", "no-frame", "too-long"],
)
def test_bad_zstd(spoil, run, site, tmp_path):
    assert_fails_as_the_command_does(run, site, zstd_map(tmp_path, spoil))


def test_a_failed_fetch_may_be_tried_again(run, site, page, tmp_path):
    file = sheet_map(tmp_path, "jpg")
    # Emscripten's glue also rejects a promise of its own, which nothing can reach.
    run('addEventListener("unhandledrejection", (event) => event.preventDefault())')
    page.route("**/codecs.wasm", lambda route: route.fulfill(status=503))
    assert "wasm" in run(FAILING, url=site.url(file))
    page.unroute("**/codecs.wasm")
    assert_draws(run, site, file)
