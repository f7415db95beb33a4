"""The code in the README and the manual works, and their lists are complete."""

import re
import shlex
import subprocess
import sys

import pytest
import tilereel as module
from helpers import BIN, ROOT, tilereel

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page_file", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("sh")
@pytest.mark.usefixtures("checkout")
def test_commands(page_file):
    for line in "".join(blocks(page_file, "sh")).splitlines():
        tilereel(*shlex.split(line)[1:])


@pages_with("python")
@pytest.mark.usefixtures("checkout")
def test_python(page_file, monkeypatch):
    # That package is GPL, so it is never installed here; ours has the same call.
    monkeypatch.setitem(sys.modules, "tilemap_parser", module)
    exec("".join(blocks(page_file, "python")), {})


@pages_with("json")
def test_the_sidecar(page_file, tmp_path):
    (tmp_path / "a.tanim.json").write_text(blocks(page_file, "json")[0])
    tilereel("check", tmp_path / "a.tanim.json", "--strict")


def test_cpp_compiles():
    headers = "".join(
        f"#include <tilereel/{file.name}>\n" for file in (ROOT / "include/tilereel").iterdir()
    )
    bodies = "".join("{\n" + "".join(blocks(page, "cpp")) + "}\n" for page in PAGES)
    source = f"{headers}using namespace std::chrono_literals;\nint main() {{\n{bodies}}}\n"
    subprocess.run(
        ["g++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"],
        input=source,
        text=True,
        check=True,
    )


@pytest.mark.usefixtures("checkout")
def test_the_first_picture(tmp_path):
    subprocess.run([BIN / "first-picture"], check=True)
    assert (tmp_path / "build/harbour.png").exists()


def test_every_code_is_explained():
    source = "".join(
        f.read_text() for folder in ("src", "apps") for f in (ROOT / folder).rglob("*.cpp")
    )
    before = (
        r"(?:Error\(|Severity::warning,|warn\(|skip\(|\.code =|\.add\([^\"]*,|warn_once\([^\"]*,)"
    )
    codes = set(re.findall(before + r"\s*\"([a-z]+(?:-[a-z]+)*)\",", source))
    listed = set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/diagnostics.md").read_text()))
    assert len(codes) > 40
    assert codes <= listed
