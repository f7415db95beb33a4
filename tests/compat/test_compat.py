"""Programs and files from the first release. They must keep working, unedited."""

import subprocess
from pathlib import Path

import numpy as np
import tilereel as module
from helpers import BIN, assert_alike, tilereel
from PIL import Image

SAVED = Path(__file__).parent / "saved"


def test_cpp_client(tmp_path):
    subprocess.run([BIN / "compat-client", SAVED, tmp_path], check=True)


def test_python_client(tmp_path):
    data = module.load_map(SAVED / "clips.json")
    renderer = module.TileLayerRenderer(
        data, tile_clips=SAVED / "clips.tanim.json", clip_property="anim_clip"
    )
    array = np.zeros((renderer.size[1], renderer.size[0], 4), np.uint8)
    assert (
        renderer.render(
            array, (0, 0), current_time_ms=250, playback=module.Playback()
        ).visible_layers
        == 1
    )
    assert_alike(Image.fromarray(array), SAVED / "at-250ms.png")
    assert (
        module.build(SAVED / "session-editor-state.json", tmp_path / "m.json", seed=1)
        .animations[0]
        .cells
    )


def test_command_client(tmp_path):
    tilereel("check", *(file for file in SAVED.iterdir() if file.is_file()), "--json")
    for name in ("clips.json", "tiled.tmx", "tiled.tmj"):
        tilereel(
            "render",
            SAVED / name,
            "-o",
            tmp_path / "a.png",
            "--time",
            250,
            "--camera",
            "0,0",
            "--scale",
            1,
        )
        assert_alike(tmp_path / "a.png", SAVED / "at-250ms.png")
    tilereel(
        "generate",
        SAVED / "map-generator-config.json",
        "--seed",
        1,
        "--extrude",
        1,
        "-o",
        tmp_path / "m.json",
    )
    tilereel(
        "optimize", tmp_path / "m.json", "-o", tmp_path / "p.tmj", "--max-size", 64, "--verify"
    )
