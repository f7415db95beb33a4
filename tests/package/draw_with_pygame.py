"""Draws the harbour on a pygame display with an installed wheel, and checks it against its command.

usage: draw_with_pygame.py FOLDER_OF_THE_HARBOUR
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pygame
import tilereel

os.environ["SDL_VIDEODRIVER"] = "dummy"
with tempfile.TemporaryDirectory() as scratch:
    folder = shutil.copytree(sys.argv[1], Path(scratch) / "Häfen 港")
    file, picture = folder / "harbour.json", folder / "command.png"
    command = [Path(sysconfig.get_path("scripts")) / "tilereel", "render", file, "-o", picture]
    subprocess.run([*command, "--time=250"], check=True, capture_output=True)
    expected = pygame.image.load(picture)

    clips = tilereel.find_tileanims(folder)
    renderer = tilereel.TileLayerRenderer(tilereel.load_map(file), tile_clips=clips)
    screen = pygame.display.set_mode(renderer.size)
    renderer.render(screen, (0, 0), current_time_ms=250)
    assert not renderer.warnings
    assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(expected, "RGB")
    assert len(set(pygame.image.tobytes(screen, "RGB"))) > 9
    try:
        tilereel.load_map(folder / "none.json")
    except tilereel.MapParseError as error:
        assert "港" in str(error)  # noqa: PT017
    else:
        sys.exit("a missing map gave no error")
