"""Programs that make worlds, and the files of worlds. They must keep working, unedited."""

import subprocess
from pathlib import Path

import tilereel as module
from helpers import BIN, tilereel

SAVED = Path(__file__).parent / "saved-world"
ROOMS = ["-hut-001-n0", "-inn-001-n0", "-inn-001-n0-upperFloor-n1"]
NAMES = {town + room for town in ("east", "west") for room in ("", *ROOMS)}


def maps_in(folder):
    return {file.stem for file in folder.glob("*.json")}


def test_cpp_client(tmp_path):
    subprocess.run([BIN / "compat-world-client", SAVED, tmp_path], check=True)


def test_python_client(tmp_path):
    assert module.build(SAVED / "state.json", tmp_path / "a/east.json").warnings == []
    assert module.generate(SAVED / "parts/config.json", tmp_path / "b/east.json", seed=1) == []
    assert maps_in(tmp_path / "a") == maps_in(tmp_path / "b") == NAMES


def test_command_client(tmp_path):
    tilereel("check", "--strict", SAVED / "state.json", *SAVED.glob("maps/*.json"))
    tilereel("build", SAVED / "state.json", "-o", tmp_path / "a/east.json")
    assert maps_in(tmp_path / "a") == NAMES
    tilereel("generate", SAVED / "parts/element-files.json", "-o", tmp_path / "b/one.json")
    assert maps_in(tmp_path / "b") == {"one", "two"}
