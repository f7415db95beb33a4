"""Programs that read from a file source. They must keep working, unedited."""

import shutil
import subprocess
import zipfile
from pathlib import Path

import tilereel
from helpers import BIN

SAVED = Path(__file__).parent / "saved"


def test_cpp_client(tmp_path):
    subprocess.run([BIN / "compat-files-client", SAVED, tmp_path], check=True)


def test_python_client(tmp_path):
    archive = zipfile.ZipFile(shutil.make_archive(tmp_path / "saved", "zip", SAVED))
    for data, clips in (
        (tilereel.load_map("clips.json", files=archive.read), "clips.tanim.json"),
        (
            tilereel.load_map(zipfile.Path(archive, "clips.json")),
            tilereel.find_tileanims(zipfile.Path(archive)),
        ),
    ):
        tilereel.optimize(data, tmp_path / "m.tmj", tile_clips=clips, verify=True)
        assert tilereel.diff(tmp_path / "m.tmj", SAVED / "tiled.tmj") is None
