"""The manual's links lead somewhere, and its index is complete."""

import re

import pytest
from helpers import ROOT
from manual import PAGE_FILES

INDEX = ROOT / "docs/README.md"
SOURCE_FOLDERS = ("apps", "bench", "examples", "include", "js", "python", "scripts", "src", "tests")
SOURCE_SUFFIXES = ("", ".cpp", ".hpp", ".py", ".js", ".html", ".cmake", ".txt")


def prose_of(file):
    return re.sub(r"```.*?```", "", file.read_text(), flags=re.DOTALL)


def anchors_in(file):
    """The anchors that GitHub gives to the headings. A repeated one gets a number."""
    anchors = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(file), re.MULTILINE):
        plain = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchor, repeats = plain, 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        anchors.add(anchor)
    return anchors


def links_in(file):
    """Each relative link or image, as its text, the file that it names, and its anchor."""
    for link in re.findall(r"\]\((?!\w+:)(.*?)\)", prose_of(file)):
        path, _, anchor = link.partition("#")
        yield link, (file.parent / path).resolve() if path else file, anchor


def broken_links_in(file):
    return [
        link
        for link, target, anchor in links_in(file)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]


def test_the_check_finds_a_missing_file_and_a_missing_anchor(tmp_path):
    (tmp_path / "b.md").write_text("# In C++\n## In C++\n```sh\n# A comment\n```\n")
    good = "[](b.md) [](b.md#in-c) [](b.md#in-c-1) [](#the-map_s-key) [](https://example.org)"
    bad = ["c.md", "b.md#in-c-2", "b.md#a-comment", "#in-c"]
    page = tmp_path / "a.md"
    page.write_text(f"# The `map_s`: key\n{good}" + "".join(f"[x]({link})" for link in bad))
    assert broken_links_in(page) == bad


@pytest.mark.parametrize(
    "file", [*PAGE_FILES, ROOT / "CHANGELOG.md"], ids=lambda file: str(file.relative_to(ROOT))
)
def test_every_link_resolves(file):
    assert broken_links_in(file) == []


def test_every_page_is_in_the_index():
    listed = {target for _, target, _ in links_in(INDEX)}
    assert set(PAGE_FILES) - listed == {INDEX, ROOT / "README.md"}


def test_every_page_that_the_source_names_exists():
    named = {
        (file.relative_to(ROOT).as_posix(), page.decode())
        for folder in SOURCE_FOLDERS
        for file in (ROOT / folder).rglob("*")
        if file.suffix in SOURCE_SUFFIXES and "node_modules" not in file.parts and file.is_file()
        for page in re.findall(rb"\bdocs/[\w/-]+\.md", file.read_bytes())
    }
    assert named
    assert {(file, page) for file, page in named if not (ROOT / page).exists()} == set()
