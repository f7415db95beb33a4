"""A Godot project in a folder, and real Godot to run it."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, read, tilereel, x_server

GODOT = Path(os.environ.get("TILEREEL_GODOT", ROOT / "build/peers/bin/godot"))
needs_godot = pytest.mark.skipif(not GODOT.exists(), reason=f"there is no Godot 4 at {GODOT}")
SETTINGS = """config_version=5

[debug]

gdscript/warnings/untyped_declaration=2

[display]

window/size/viewport_width=64
window/size/viewport_height=64
window/vsync/vsync_mode=0

[rendering]

renderer/rendering_method="gl_compatibility"
"""
# Xvfb has no monitor to wait for.
OF_THE_MACHINE = re.compile(r"V-Sync|as `root`")


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.complaints = []
        (folder / "project.godot").write_text(SETTINGS)

    def convert(self, name, source, *flags):
        """Returns the warnings. The scene is res://maps/NAME/level.tscn."""
        scene = self.folder / "maps" / name / "level.tscn"
        return tilereel("convert", source, *flags, "-o", scene).stderr

    def godot(self, *arguments, environment=None):
        """Adds each error and warning of Godot's to `complaints`."""
        command = [GODOT, "--path", self.folder, "--audio-driver", "Dummy", *arguments]
        # Two Godots that share a cache of shaders may read each other's half-written files.
        own = {"XDG_DATA_HOME": str(self.folder / ".data")}
        environment = {**(environment or os.environ), **own}
        done = subprocess.run(
            command, capture_output=True, text=True, env=environment, timeout=600, check=False
        )
        said = done.stdout + done.stderr
        found = re.findall(r"^.*(?:ERROR|WARNING).*\n?.*", said, re.MULTILINE)
        self.complaints += [each for each in found if not OF_THE_MACHINE.search(each)]
        assert done.returncode == 0, said[-4000:]

    def import_files(self):
        self.godot("--headless", "--import")

    def run(self, script):
        """Runs a script at 20 ms a frame, and returns what it wrote to res://results.json."""
        with x_server() as environment:
            # A script that fails would otherwise leave Godot running.
            self.godot(
                "--fixed-fps", "50", "--quit-after", "5000", "-s", script, environment=environment
            )
        assert (self.folder / "results.json").exists(), self.complaints
        return read(self.folder / "results.json")
