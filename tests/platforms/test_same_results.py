"""Another platform's command writes the bytes that this machine's does."""

import shutil
import subprocess

import pytest
from helpers import BIN, HARBOUR, ROOT, VILLAGE, cases, name_of, read

NATIVE = ROOT / "build/release/bin"


def assert_same_files(tmp_path, source, *commands):
    """Runs each command in a copy of the folder `source`."""
    results = []
    for name, programs in (("theirs", BIN), ("ours", NATIVE)):
        folder = shutil.copytree(source, tmp_path / name)
        for words in commands:
            done = subprocess.run([programs / "tilereel", *words], cwd=folder, capture_output=True)
            assert done.returncode == 0, done.stderr
        files = (file for file in (folder / "out").rglob("*") if file.is_file())
        results.append({file.relative_to(folder): file.read_bytes() for file in files})
    theirs, ours = results
    assert ours
    assert theirs.keys() == ours.keys()
    assert [name for name in ours if theirs[name] != ours[name]] == []


@pytest.mark.parametrize("seed", [0, 3, 2**32 + 5, 2**63 - 1])
def test_one_seed_is_one_world(seed, tmp_path):
    build = ["build", VILLAGE.name, f"--seed={seed}", "-o", "out/map.json"]
    assert_same_files(tmp_path, VILLAGE.parent, build)


@pytest.mark.parametrize("kind", ["png", "gif", "apng", "webp"])
def test_pictures(kind, tmp_path):
    render = ["render", HARBOUR.name, "--time=2000", "--size=160x96", "-o", f"out/harbour.{kind}"]
    assert_same_files(tmp_path, HARBOUR.parent, render)


@pytest.mark.parametrize("folder", cases("tiled"), ids=name_of)
def test_saving_and_packing(folder, tmp_path):
    source = read(folder / "case.json")["map"]
    convert = ["convert", source, "-o", "out/saved.tmx"]
    assert_same_files(tmp_path, folder, convert, ["optimize", source, "-o", "out/packed.tmj"])
