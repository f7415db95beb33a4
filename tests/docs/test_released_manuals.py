"""A program that follows the manual of an earlier release still runs against today's build.

Each manual's pages and examples/ come from the Git history, and run unedited.
"""

import functools
import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import manual
import pytest
from helpers import ROOT, assert_alike, render, wait_for
from PIL import Image
from window import opened

RELEASES = ("d7125c9", "c34028c")
HARBOUR = "examples/harbour/harbour.json"


@functools.cache
def files_of(commit):
    """The bytes of the commit's pages and examples by path, or None if Git lacks the commit."""
    git = ["git", "-C", ROOT]
    probe = [*git, "rev-parse", "--quiet", "--verify", f"{commit}^{{commit}}"]
    if not shutil.which("git") or subprocess.run(probe, capture_output=True).returncode:
        return None
    export = [*git, "archive", "--format=zip", commit, "README.md", "docs", "examples"]
    archive = zipfile.ZipFile(io.BytesIO(subprocess.check_output(export)))
    return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def pages_of(commit):
    files = files_of(commit) or {}
    return {name: text.decode() for name, text in files.items() if name.endswith(".md")}


def each_release_with(names_in):
    """One case for each name that `names_in(commit)` gives, and a skip for a missing commit."""
    found = []
    for commit in RELEASES:
        if files_of(commit) is None:
            found.append((commit, "history"))
        else:
            assert names_in(commit), f"{commit} has nothing to run"
            found += [(commit, name) for name in names_in(commit)]
    return pytest.mark.parametrize(("commit", "name"), found)


def each_page_with(language):
    return each_release_with(
        lambda commit: [
            name for name, page in pages_of(commit).items() if manual.blocks(page, language)
        ]
    )


@pytest.fixture(autouse=True)
def checkout(commit, tmp_path, monkeypatch):
    """Makes the current folder one with the release's own files."""
    if files_of(commit) is None:
        pytest.skip(f"commit {commit} is missing: this needs Git, and a clone that is not shallow")
    for name, content in files_of(commit).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)


@each_page_with("sh")
def test_commands(commit, name):
    manual.run_sh_blocks(pages_of(commit)[name])


@each_page_with("python")
def test_python(commit, name):
    manual.run_python_blocks(pages_of(commit)[name])


@each_page_with("json")
def test_json(commit, name):
    manual.check_json_blocks(pages_of(commit)[name])


@pytest.mark.parametrize("commit", RELEASES)
def test_cpp(commit):
    pages = pages_of(commit).values()
    assert any(manual.blocks(page, "cpp") for page in pages)
    manual.run_cpp_blocks(pages)


def run_first_picture(source, _display):
    subprocess.run([manual.compile_like("first-picture", source)], check=True)
    assert_alike("build/harbour.png", render(HARBOUR, Path.cwd(), "--time=250"))


def run_runtime_only(source, _display):
    said = subprocess.check_output([manual.compile_like("runtime-only", source)], text=True)
    assert said == "without clips: red\nblinking: red, then green\n"


def run_opengl_map(source, display):
    program = manual.compile_like("opengl-map", source)
    subprocess.run([program, HARBOUR, "2", "gl.png"], check=True, env=display)
    expected = render(HARBOUR, Path.cwd(), "--size=320x200", "--scale=2")
    assert_alike(Image.open("gl.png").convert("RGB"), expected, 2)


def run_sdl_game(source, display):
    with opened([manual.compile_like("sdl-game", source)], display) as window:
        wait_for(lambda: "shut" in window.title())
        window.press("space", "The door is open")


def run_pygame_walk(source, display):
    command = [sys.executable, Path.cwd() / source]
    with opened(command, display | manual.python_environment()) as window:
        wait_for(lambda: "shut" in window.title())


EXAMPLES = {
    "examples/first_picture.cpp": run_first_picture,
    "examples/runtime_only.cpp": run_runtime_only,
    "examples/opengl_map.cpp": run_opengl_map,
    "examples/sdl_game.cpp": run_sdl_game,
    "examples/pygame_walk.py": run_pygame_walk,
}


def new_examples_of(commit):
    """The programs in examples/, less those that an earlier release has with the same text."""
    earlier = [files_of(other) or {} for other in RELEASES[: RELEASES.index(commit)]]
    return [
        name
        for name, content in files_of(commit).items()
        if Path(name).parent == Path("examples") and name.endswith((".cpp", ".py"))
        if all(files.get(name) != content for files in earlier)
    ]


@each_release_with(new_examples_of)
def test_examples(name, display):
    EXAMPLES[name](name, display)
