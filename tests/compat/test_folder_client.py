"""A program that checks a folder. It must keep working, unedited."""

import subprocess
from pathlib import Path

from helpers import BIN


def test_cpp_client():
    subprocess.run([BIN / "compat-folder-client", Path(__file__).parent / "saved"], check=True)
