"""The package imports its own names when one is first used, so each test has a new process."""

import subprocess
import sys

import pytest
from helpers import ROOT

USES = """
from tilereel import *; assert load_map and TileLayerRenderer
import tilereel; assert {"Scene", "load_map"} <= set(dir(tilereel))
import tilereel; assert tilereel.parser.tileanim.TileAnimClip is tilereel.TileAnimClip
import tilereel; assert not hasattr(tilereel, "nothing") and not hasattr(tilereel, "_nothing")
import pickle; assert pickle.loads(b"ctilereel.model\\nTile\\n.")(1, 2).variant == 2
"""


def run(code):
    subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path = {sys.path!r}\n{code}"], check=True
    )


@pytest.mark.parametrize("code", USES.strip().splitlines())
def test_the_names_are_there_however_they_are_first_asked_for(code):
    run(code)


def test_a_game_on_pytmx_and_pyscroll_does_without_the_rest():
    run(f"""import pygame
from tilereel import pyscroll, pytmx
data = pyscroll.TiledMapData(pytmx.load_pygame({str(ROOT / "examples/walk/walk.tmj")!r}))
screen = pygame.Surface((64, 64))
pyscroll.BufferedRenderer(data, (64, 64)).draw(screen, (0, 0, 64, 64), [(screen.copy(), (0, 0), 1)])
assert not {{"tilereel._api", "tilereel.model", "tilereel._files"}} & sys.modules.keys()
import tilereel
assert tilereel.pytmx is pytmx and tilereel.Tile().variant == 0""")
