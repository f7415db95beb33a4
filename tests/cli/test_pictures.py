"""The sheets that can be read, and the sizes of the pictures that are written, against Pillow."""

import io
import os
import resource
import struct
import subprocess
import sys

import numpy as np
import pytest
from helpers import (
    BIN,
    HARBOUR,
    SANITIZED,
    SEEDS,
    VILLAGE,
    assert_alike,
    diagnostics,
    name_of,
    public_cases,
    read,
    render,
    tiled_render,
    tilereel,
    write,
)
from PIL import Image, ImageSequence


def map_of(sheet):
    """A map that shows one picture, as its only tile."""
    width, height = Image.open(sheet).size
    size = {"tilewidth": width, "tileheight": height}
    tileset = {"firstgid": 1, "image": sheet.name, **size}
    layer = {"type": "tilelayer", "data": [1]}
    document = {"width": 1, "height": 1, **size, "tilesets": [tileset], "layers": [layer]}
    return write(sheet.with_suffix(".tmj"), document)


def noise(channels, size=(37, 29), seed=1):
    shape = (size[1], size[0], channels)
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, shape, dtype=np.uint8))


def painting(size):
    """Smooth, with some grain: the kind of picture that needs row filters."""
    x, y = np.meshgrid(np.arange(size[0]), np.arange(size[1]))
    waves = [np.sin(x / a + y / b) * np.cos(y / a) for a, b in ((31, 47), (53, 23), (41, 71))]
    grain = np.random.default_rng(2).normal(0, 0.6, (size[1], size[0], 3))
    return Image.fromarray((128 + 110 * np.dstack(waves) + grain).astype(np.uint8))


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def gif(**options):
    return saved(noise(3).quantize(50), "GIF", **{"interlace": False, **options})


def on_a_larger_screen(data):
    """The frame of a GIF with a palette of 64, moved to 5,3 on a screen of 50x40."""
    frame = data.index(b",\0\0\0\0", 13 + 3 * 64) + 1
    screen, corner = struct.pack("<HH", 50, 40), struct.pack("<HH", 5, 3)
    return data[:6] + screen + data[10:frame] + corner + data[frame + 4 :]


def late_start():
    """An animation whose first frame covers only a part of the canvas."""
    first = Image.new("RGBA", (37, 29))
    first.paste(noise(3, (9, 7)), (12, 6))
    return saved(first, "WEBP", lossless=True, save_all=True, append_images=[noise(4)])


def bmp_with_masks(header):
    """Its channels are in an unusual order, so that only the masks tell them apart."""
    data = np.asarray(noise(4))[::-1, :, ::-1].tobytes()
    masks = struct.pack("<4I", 0xFF << 24, 0xFF << 16, 0xFF << 8, 0xFF)[: header - 40]
    info = struct.pack("<IiiHHI20x", header, 37, 29, 1, 32, 3) + masks
    return b"BM" + struct.pack("<I4xI", 14 + len(info + data), 14 + len(info)) + info + data


SHEETS = {
    "alpha-mask.bmp": lambda: bmp_with_masks(56),
    "three-masks.bmp": lambda: bmp_with_masks(52),
    "no-trailer.gif": lambda: gif()[:-1],
    "plain.gif": gif,
    "interlaced.gif": lambda: gif(interlace=True),
    "transparent.gif": lambda: gif(transparency=7),
    "local-palette.gif": lambda: gif(include_color_table=True),
    "two-colours.gif": lambda: saved(noise(3).convert("1"), "GIF"),
    "small-frame.gif": lambda: on_a_larger_screen(gif()),
    "small-transparent-frame.gif": lambda: on_a_larger_screen(gif(transparency=7, interlace=True)),
    "animated.gif": lambda: gif(save_all=True, append_images=[noise(3, seed=2)], comment="hello"),
    "lossy.webp": lambda: saved(noise(3), "WEBP"),
    "lossy-alpha.webp": lambda: saved(noise(4), "WEBP"),
    "lossless.webp": lambda: saved(noise(3), "WEBP", lossless=True),
    "lossless-alpha.webp": lambda: saved(noise(4), "WEBP", lossless=True),
    "animated.webp": late_start,
    "interlaced-as-gif.png": lambda: gif(interlace=True),
    "grey-alpha.png": lambda: saved(noise(2), "PNG"),
    "palette.png": lambda: saved(noise(4).quantize(9), "PNG"),
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_has_the_pixels_that_pillow_sees(name, tmp_path):
    sheet = tmp_path / name
    sheet.write_bytes(SHEETS[name]())
    # Unlike drawing, packing does not round the colours of translucent pixels.
    tilereel("optimize", map_of(sheet), "-o", tmp_path / "out/packed.tmj")
    assert_alike(tmp_path / "out/packed.png", sheet)


@pytest.mark.parametrize("end", [None, -2], ids=["whole", "without its end marker"])
@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_jpeg_has_the_colours_that_tiled_shows(mode, end, tmp_path):
    inks = noise(4).tobytes()
    sheet = tmp_path / "sheet.jpg"
    sheet.write_bytes(saved(Image.frombytes("CMYK", (37, 29), inks).convert(mode), "JPEG")[:end])
    document = read(file := map_of(sheet)) | {"orientation": "orthogonal"}
    document["layers"][0] |= {"width": 1, "height": 1, "opacity": 1, "visible": True}
    assert_alike(render(write(file, document), tmp_path), tiled_render(file, tmp_path, 0), 1)


def test_a_size_that_the_file_cannot_back_is_refused(tmp_path):
    small = (SEEDS / "image.gif").read_bytes()
    lossless = saved(noise(3, (4, 4)), "WEBP", lossless=True)
    for name, data in {
        "limit.gif": small[:6] + struct.pack("<HH", 65535, 65535) + small[10:],
        "screen.gif": small[:6] + struct.pack("<HH", 20000, 20000) + small[10:],
        "canvas.webp": lossless[:21] + struct.pack("<I", 2**28 - 1) + lossless[25:],
    }.items():
        (tmp_path / name).write_bytes(data)
        (found,) = diagnostics(tmp_path / name, status=1)
        assert ("2^29" if name == "limit.gif" else "far more than") in found["message"]


def assert_as_small_as_pillows(file):
    image = Image.open(file)
    frames = [frame.convert("RGBA") for frame in ImageSequence.Iterator(image)]
    first = frames[0]
    if image.format == "WEBP":
        theirs = [saved(first, "WEBP", lossless=True, save_all=True, append_images=frames[1:])]
    else:
        modes = ["RGBA", "RGB"] if first.getextrema()[3][0] == 255 else ["RGBA"]
        theirs = [saved(first.convert(mode), "PNG") for mode in modes]
    assert file.stat().st_size <= 1.05 * min(map(len, theirs)), file.name


@pytest.mark.parametrize(
    "options",
    [
        ["a.png"],
        ["a.png", "--scale=5"],
        ["a.png", "--camera=-40,-9", "--scale=2", "--background=#336699"],
        ["a.webp", "--duration=1"],
        ["a.webp", "--duration=1", "--size=16x16"],
        ["a.webp", "--duration=800"],
    ],
    ids=" ".join,
)
def test_pixel_art_is_as_small_as_pillows(options, tmp_path):
    tilereel("render", HARBOUR, "-o", *options, cwd=tmp_path)
    assert_as_small_as_pillows(tmp_path / options[0])


@pytest.mark.parametrize("size", [(16, 16), (200, 150), (900, 700)])
def test_painted_art_is_exact_and_as_small_as_pillows(size, tmp_path):
    painting(size).save(tmp_path / "art.png")
    assert_alike(render(map_of(tmp_path / "art.png"), tmp_path), tmp_path / "art.png")
    assert_as_small_as_pillows(tmp_path / "shot.png")


@pytest.mark.parametrize("folder", public_cases("tiled"), ids=name_of)
def test_real_maps_are_as_small_as_pillows(folder, tmp_path):
    map_file = folder / read(folder / "case.json")["map"]
    tilereel("render", map_file, "-o", tmp_path / "still.png")
    tilereel("optimize", map_file, "-o", tmp_path / "packed.tmj")
    for file in tmp_path.glob("*.png"):
        assert_as_small_as_pillows(file)


def test_a_built_sheet_has_a_palette(tmp_path):
    tilereel("build", VILLAGE, "--seed=1", "-o", tmp_path / "map.json")
    assert Image.open(tmp_path / "map.png").mode == "P"
    assert_as_small_as_pillows(tmp_path / "map.png")


@pytest.mark.parametrize(
    ("colours", "depth", "kind"),
    [(2, 1, 3), (3, 2, 3), (4, 2, 3), (5, 4, 3), (16, 4, 3), (17, 8, 3), (256, 8, 3), (257, 8, 6)],
)
def test_the_fewest_bits_that_hold_the_colours(colours, depth, kind, tmp_path):
    palette = np.array([(n % 256, n // 256, 9, 255) for n in range(colours)], dtype=np.uint8)
    palette[0] = 0
    indexes = np.random.default_rng(3).integers(0, colours - 1, (700, 403))
    indexes[-1, -1] = colours - 1
    Image.fromarray(palette[indexes]).save(tmp_path / "art.png")
    assert_alike(render(map_of(tmp_path / "art.png"), tmp_path), tmp_path / "art.png")
    assert tuple((tmp_path / "shot.png").read_bytes()[24:26]) == (depth, kind)


@pytest.mark.parametrize(("last_colours", "mode"), [(50, "P"), (200, "RGBA")])
def test_an_apng_has_a_palette_if_all_its_frames_fit_one(last_colours, mode, tmp_path):
    sheet = Image.new("RGBA", (90, 30))
    for n, colours in enumerate((50, 50, last_colours)):
        sheet.paste(noise(3, (28, 28), seed=n).quantize(colours).convert("RGB"), (30 * n, n))
    sheet.save(tmp_path / "sheet.png")
    size = {"tilewidth": 30, "tileheight": 30}
    document = read(map_of(tmp_path / "sheet.png")) | size
    animation = [{"tileid": n, "duration": 100} for n in range(3)]
    document["tilesets"][0] |= {**size, "tiles": [{"id": 0, "animation": animation}]}
    tilereel("render", write(tmp_path / "m.tmj", document), "-o", tmp_path / "loop.apng")
    loop = Image.open(tmp_path / "loop.apng")
    assert (loop.mode, loop.n_frames) == (mode, 3)
    for n, frame in enumerate(ImageSequence.Iterator(loop)):
        assert_alike(frame, sheet.crop((30 * n, 0, 30 * n + 30, 30)))


def without_threads():
    """A new thread's stack is as large as the limit on stacks, so none fits in memory."""
    resource.setrlimit(resource.RLIMIT_STACK, (8 << 30, 8 << 30))
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))


@pytest.mark.skipif(
    sys.platform != "linux" or SANITIZED,
    reason="it needs Linux's limits, under which a sanitized build cannot start",
)
def test_a_large_png_is_the_same_when_no_thread_can_start(tmp_path):
    probe = [sys.executable, "-c", "import threading; threading.Thread().start()"]
    refused = subprocess.run(probe, preexec_fn=without_threads, capture_output=True, check=False)
    assert b"can't start new thread" in refused.stderr
    # The top half is noise and the rest is plain, so that both ways of compressing are used.
    art = Image.new("RGB", (4096, 2048))
    art.paste(noise(3, (4096, 1024)))
    art.save(tmp_path / "art.bmp")
    for map_file, options in ((map_of(tmp_path / "art.bmp"), []), (HARBOUR, ["--scale=6"])):
        command = ("render", map_file, *options, "-o")
        tilereel(*command, tmp_path / f"{map_file.stem}.png")
        # On a terminal, the command also wants a thread to show progress.
        screen, terminal = os.openpty()
        alone = [BIN / "tilereel", *command, tmp_path / "alone.png"]
        subprocess.run(alone, preexec_fn=without_threads, stderr=terminal, check=True)
        os.close(terminal)
        os.close(screen)
        assert alone[-1].read_bytes() == (tmp_path / f"{map_file.stem}.png").read_bytes()
    assert Image.open(tmp_path / "art.png").tobytes() == art.tobytes()
