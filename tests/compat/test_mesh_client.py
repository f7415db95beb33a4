"""A program that uses the atlas and the mesh. It must keep working, unedited."""

import subprocess
from pathlib import Path

from helpers import BIN


def test_cpp_client():
    file = Path(__file__).parent / "saved-objects/map.tmx"
    subprocess.run([BIN / "compat-mesh-client", file], check=True)
