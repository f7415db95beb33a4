"""The decoders that a page fetches only when a map needs them."""

import base64
import gzip
import random
import struct
import zlib

import pytest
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
    assert sum(len(gzip.compress((PACKAGE / name).read_bytes())) for name in extra) <= 160_000


def test_an_embedded_sheet(run, site, tmp_path):
    document = read(file := sheet_map(tmp_path, "webp"))
    data = base64.b64encode((tmp_path / "sheet.webp").read_bytes()).decode()
    document["tilesets"][0]["image"] = f"data:image/webp;base64,{data}"
    assert_draws(run, site, write(file, document))


@pytest.mark.parametrize("suffix", [*FORMATS, "png"])
def test_a_sheet_that_is_cut_off(suffix, run, site, tmp_path):
    file, sheet = sheet_map(tmp_path, suffix), tmp_path / f"sheet.{suffix}"
    sheet.write_bytes(sheet.read_bytes()[: sheet.stat().st_size // 2])
    assert_fails_as_the_command_does(run, site, file)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png_map(folder, kind, depth, before=b"", spoil=lambda packed: packed, interlace=0):
    """Its sheet is noise, of an odd width, under every filter and in IDAT chunks of all sizes."""
    file, noise = sheet_map(folder, "png"), random.Random(kind + depth)
    width, height, channels = 195, 112, {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind]
    rows = [
        bytes([y % 5]) + noise.randbytes((width * channels * depth + 7) // 8) for y in range(height)
    ]
    if kind == 2:
        rows[0] = b"\0" + bytes([1, 2, 3] * (depth // 8)) * width
    if interlace:  # Adam7's passes have 98 more rows. Each byte will do as a filter.
        rows = [bytes(noise.choices(range(5), k=len(b"".join(rows)) + 98))]
    packed = spoil(zlib.compress(b"".join(rows)))
    pieces = [packed[:1], b"", packed[1:700], packed[700:-2], packed[-2:]]
    (folder / "sheet.png").write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlace))
        + before
        + b"".join(chunk(b"IDAT", piece) for piece in pieces)
        + chunk(b"IEND", b"")
    )
    return file


def palette(count):
    return chunk(b"PLTE", random.Random(1).randbytes(3 * count))


COMMON_PNGS = {
    "rgba": (6, 8, chunk(b"gAMA", b"\0\0\x80\0") + chunk(b"tEXt", b"a\0b")),
    "rgb": (2, 8),
    "rgb-key": (2, 8, chunk(b"tRNS", b"\0\1\0\2\0\3")),
    "gray-alpha": (4, 8),
    "gray-key": (0, 2, chunk(b"tRNS", b"\0\2")),
    "short-palette": (3, 8, palette(200) + chunk(b"tRNS", bytes(range(0, 250, 2)))),
    **{f"gray-{depth}": (0, depth) for depth in (1, 4, 8)},
    **{f"palette-{depth}": (3, depth, palette(1 << depth)) for depth in (1, 2, 4)},
}
RARE_PNGS = {
    "16-bit": (6, 16),
    "interlaced": (6, 8, b"", lambda packed: packed, 1),
    "long-palette": (3, 2, palette(9)),
    "damaged-text": (6, 8, chunk(b"tEXt", b"a\0b")[:-1] + b"?"),
}
BAD_PNGS = {
    "no-palette": (3, 8),
    "no-such-depth": (2, 4),
    "unknown-chunk": (6, 8, chunk(b"WHAT", b"")),
    "cut-off": (6, 8, b"", lambda packed: packed[:9000]),
    "not-deflate": (6, 8, b"", lambda packed: packed[::-1]),
    "no-such-filter": (
        6,
        8,
        b"",
        lambda packed: zlib.compress(b"\5" + zlib.decompress(packed)[1:]),
    ),
}


@pytest.mark.parametrize("name", COMMON_PNGS | RARE_PNGS)
def test_only_a_rare_png_needs_them(name, run, site, asked, tmp_path):
    assert_draws(run, site, png_map(tmp_path, *(COMMON_PNGS | RARE_PNGS)[name]))
    assert ("wasm/codecs.wasm" in asked) == (name in RARE_PNGS)


@pytest.mark.parametrize("name", BAD_PNGS)
def test_a_bad_png(name, run, site, tmp_path):
    assert_fails_as_the_command_does(run, site, png_map(tmp_path, *BAD_PNGS[name]))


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
