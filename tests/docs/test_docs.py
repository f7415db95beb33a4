"""The code in the README and the manual works, and their lists are complete."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import (
    BIN,
    HARBOUR,
    ROOT,
    VILLAGE,
    assert_alike,
    cases,
    documented_codes,
    needs_shared,
    own_cases,
    read,
    render,
    tilereel,
)
from PIL import Image

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    assert pages, f"no page has a {language} block"
    return pages


def each_page_with(language):
    return pytest.mark.parametrize("page_file", pages_with(language), ids=lambda page: page.name)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


def assert_written(code):
    """Each path under build/ that the code names is there, and is a good picture or map."""
    for path in map(Path, re.findall(r"\bbuild/[\w./-]+", code)):
        assert path.exists()
        if path.suffix in (".png", ".apng", ".gif", ".webp"):
            assert Image.open(path).getbbox(), path
        elif path.suffix in (".json", ".tmj", ".tmx"):
            tilereel("check", path, "--strict")


def run_python(code, *arguments):
    """In a process of its own, since tilemap-parser starts all of pygame."""
    environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    command = [sys.executable, "-c", code, *arguments]
    subprocess.run(command, check=True, env=os.environ | environment)


@each_page_with("sh")
@pytest.mark.usefixtures("checkout")
def test_commands(page_file):
    code = "".join(blocks(page_file, "sh")).replace("\\\n", "")
    for program, *arguments in filter(None, (shlex.split(line, True) for line in code.split("\n"))):
        assert program == "tilereel", "other programs belong in an indented block"
        tilereel(*arguments)
    assert_written(code)


@each_page_with("python")
@pytest.mark.usefixtures("checkout")
def test_python(page_file):
    code = "".join(blocks(page_file, "python"))
    run_python(code)
    assert_written(code)


@pytest.mark.parametrize("listed", [own_cases, pytest.param(cases, marks=needs_shared)])
def test_tilemap_parser_shifts_the_origin_as_we_do(listed):
    """docs/python.md says so, but the map of its example needs no shift."""
    maps = [folder / read(folder / "case.json")["map"] for folder in listed("clip-maps")]
    code = """import sys, tilemap_parser, tilereel
theirs, ours = (
    {path: module.load_map(path).origin_offset for path in sys.argv[1:]}
    for module in (tilemap_parser, tilereel)
)
assert ours == theirs, ours.items() ^ theirs.items()
assert any(x and y for x, y in theirs.values())"""
    run_python(code, ROOT / "tests/fuzz/seeds/map-clips.json", *maps)


@each_page_with("json")
def test_json(page_file, tmp_path):
    """Each block is a whole file of any kind, among those of the examples and their composite."""
    tilereel("composite", VILLAGE, "-o", tmp_path)
    for example in (HARBOUR, VILLAGE):
        shutil.copytree(example.parent, tmp_path, dirs_exist_ok=True)
    for block in blocks(page_file, "json"):
        (tmp_path / "block.json").write_text(block)
        tilereel("check", tmp_path / "block.json", "--strict")


def compile_like_an_example(source, program):
    """With the compiler and the libraries that the build links examples/sdl_game.cpp with."""
    build = BIN.parent
    steps = subprocess.check_output(["ninja", "-t", "commands", "sdl-game"], cwd=build, text=True)
    link = shlex.split(steps.splitlines()[-1].split("&&")[1])
    libraries = link[link.index("-o") + 2 :]
    command = [link[0], "-std=c++20", f"-I{ROOT}/include", source, "-o", program, *libraries]
    subprocess.run(command, cwd=build, check=True)


@pytest.mark.usefixtures("checkout")
def test_cpp(tmp_path):
    """The blocks of a page are statements of one scope."""
    headers = "".join(
        f"#include <tilereel/{file.name}>\n" for file in (ROOT / "include/tilereel").iterdir()
    )
    code = "".join("{\n" + "".join(blocks(page, "cpp")) + "}\n" for page in pages_with("cpp"))
    source = tmp_path / "manual.cpp"
    source.write_text(f"{headers}using namespace std::chrono_literals;\nint main() {{\n{code}}}\n")
    compile_like_an_example(source, tmp_path / "manual")
    subprocess.run([tmp_path / "manual"], check=True)
    assert_written(code)


@pytest.mark.usefixtures("checkout")
def test_the_first_picture(tmp_path):
    subprocess.run([BIN / "first-picture"], check=True)
    assert_alike(tmp_path / "build/harbour.png", render(HARBOUR, tmp_path, "--time=250"))


TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|R"(\w*)\([\s\S]*?\)\1"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""
    r"""|(?:\.|\w+_)code\s*=(?!=)|(?:[\w:.]|->)+|\S"""
)
# What opens a list whose first text is a code, and what else may come before one.
REPORTER = re.compile(
    r"Error|\w+_error|Diagnostic|warn\w*|skip|misfit|(\w*warn\w*|listed)(\.|->)add"
)
LEAD_IN = re.compile(r"(\.|\w+_)code\s*=|(tilereel::)?Severity::\w+")


def codes_in(source):
    """Both branches of `a ? "x" : "y"` count, and the text in `a == "z"` does not."""
    codes, awaited, before = set(), [False], ""
    for token in (match[0] for match in TOKEN.finditer(source)):
        if token.startswith(("//", "/*")):
            continue
        if token in "({[":
            awaited.append(bool(REPORTER.fullmatch(before.split("::")[-1])))
        elif token in ")}]":
            awaited.pop()
        elif LEAD_IN.fullmatch(token) and before != "=":
            awaited[-1] = True
        elif token == ";":
            awaited[-1] = False
        elif awaited[-1] and token.startswith('"') and before != "=":
            codes.update(re.findall(r'^"([a-z]+(?:-[a-z]+)*)"$', token))
            awaited[-1] = before == "?"
        before = token
    return codes


def test_the_scan_finds_codes_however_they_are_given():
    source = """throw tilereel::Error(
        "a-b", {}, "word");  // Error("comment")
    warnings_.add(node.child("key"), "c", f(')'));
    list.push_back({Severity::warning, "d", {file}, "word"});
    report({.code = cause.code == "other" ? "e" : "f", .message = "word"});
    constexpr const char* more_code = "g";
    menu.add("item");"""
    assert codes_in(source) == {"a-b", "c", "d", "e", "f", "g"}


def test_every_code_is_explained_and_every_explained_code_is_given():
    """If a code in use is called stale, add the function that gives it to REPORTER."""
    files = [
        file for top in ("src", "apps", "python", "js") for file in (ROOT / top).rglob("*.[ch]pp")
    ]
    given = set().union(*(codes_in(file.read_text()) for file in files))
    assert given - documented_codes() == set(), "missing from docs/diagnostics.md"
    assert documented_codes() - given == set(), "stale in docs/diagnostics.md"
