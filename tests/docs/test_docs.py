"""The code in the README and the manual works, and their lists are complete."""

import re
import subprocess

import manual
import pytest
from helpers import (
    BIN,
    HARBOUR,
    ROOT,
    assert_alike,
    cases,
    documented_codes,
    needs_shared,
    own_cases,
    read,
    render,
)

PAGES = {file.relative_to(ROOT).as_posix(): file.read_text() for file in manual.PAGE_FILES}


def pages_with(language):
    names = [name for name, page in PAGES.items() if manual.blocks(page, language)]
    assert names, f"no page has a {language} block"
    return names


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", pages_with("sh"))
@pytest.mark.usefixtures("checkout")
def test_commands(name):
    manual.run_sh_blocks(PAGES[name])


@pytest.mark.parametrize("name", pages_with("python"))
@pytest.mark.usefixtures("checkout")
def test_python(name):
    manual.run_python_blocks(PAGES[name])


@pytest.mark.parametrize("listed", [own_cases, pytest.param(cases, marks=needs_shared)])
def test_tilemap_parser_shifts_the_origin_as_we_do(listed):
    """The guide to moving from it says so, but the map of its example needs no shift."""
    maps = [folder / read(folder / "case.json")["map"] for folder in listed("clip-maps")]
    code = """import sys, tilemap_parser, tilereel
theirs, ours = (
    {path: module.load_map(path).origin_offset for path in sys.argv[1:]}
    for module in (tilemap_parser, tilereel)
)
assert ours == theirs, ours.items() ^ theirs.items()
assert any(x and y for x, y in theirs.values())"""
    manual.run_python(code, ROOT / "tests/fuzz/seeds/map-clips.json", *maps)


@pytest.mark.parametrize("name", pages_with("json"))
@pytest.mark.usefixtures("checkout")
def test_json(name):
    manual.check_json_blocks(PAGES[name])


@pytest.mark.usefixtures("checkout")
def test_cpp():
    manual.run_cpp_blocks(PAGES[name] for name in pages_with("cpp"))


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
    r"Error|\w+_error|Diagnostic|(add_)?warn\w*|skip|misfit|(\w*warn\w*|listed)(\.|->)add"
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
    assert given - documented_codes() == set(), "missing from docs/reference/diagnostics.md"
    assert documented_codes() - given == set(), "stale in docs/reference/diagnostics.md"
