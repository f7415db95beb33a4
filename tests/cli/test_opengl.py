"""A GpuScene, drawn by the OpenGL example under Mesa."""

import subprocess

import numpy as np
import pytest
import tilereel
from helpers import BIN, HARBOUR, assert_alike, cases, name_of, read
from PIL import Image


def expect_opengl_to_match(file, zoom, display, folder):
    command = [BIN / "opengl-map", file, str(zoom), folder / "gl.png"]
    subprocess.run(command, env=display, check=True)
    clips = tilereel.find_tileanims(file.parent)
    parts = {"layer_opacity": True, "object_layers": True, "image_layers": True}
    renderer = tilereel.TileLayerRenderer(tilereel.load_map(file), tile_clips=clips, **parts)
    expected = np.zeros((400, 640, 3), np.uint8)
    renderer.render(expected, zoom=zoom, current_time_ms=0, background=(51, 51, 51))
    assert_alike(Image.open(folder / "gl.png").convert("RGB"), Image.fromarray(expected), 2)


def test_any_zoom_is_the_picture_of_render(display, tmp_path):
    for zoom in (0.5, 1, 1.25, 2.5, 3):
        expect_opengl_to_match(HARBOUR, zoom, display, tmp_path)


OWN = ("group-tint-opacity", "hexagonal-x-turns", "isometric", "flips", "render-scale")


def is_chosen(folder):
    return folder.name in OWN or "real" in folder.parts


@pytest.mark.parametrize(
    "folder", cases("tiled", is_chosen) + cases("clip-maps", is_chosen), ids=name_of
)
def test_each_map_is_the_picture_of_render(folder, display, tmp_path):
    file = folder / read(folder / "case.json")["map"]
    expect_opengl_to_match(file, 0.5, display, tmp_path)
