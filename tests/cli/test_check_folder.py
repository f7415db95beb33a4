"""`check` on a whole folder."""

import json

import pytest
from editor_project import TILED_MAP, TILESET, clip, clip_map, sidecar, write_project
from helpers import ROOT, diagnostics, tilereel, write
from PIL import Image


@pytest.fixture
def folder(tmp_path):
    return write_project(tmp_path)


def places(findings, folder):
    return sorted((each["file"].removeprefix(f"{folder}/"), each["code"]) for each in findings)


def test_other_programs_files_are_passed_over(folder):
    write(folder / "items.json", {"data": [1], "layers": [], "meta": {}})
    write(folder / "atlas.json", {"frames": {}, "meta": {"app": "a packer"}})
    (folder / "tsconfig.json").write_text('{\n  // A comment.\n  "compilerOptions": {}\n}')
    (folder / "App.tsx").write_text("export const App = () => <p>hello</p>;")
    (folder / "layout.xml").write_text("<layout>")
    for skipped in (".git", "node_modules"):
        write(folder / skipped / "torn.tmx", "<")
    (folder / "loop").symlink_to(folder)
    assert "8 files checked: 0 errors, 0 warnings" in tilereel("check", folder, "--strict").stdout
    assert diagnostics(ROOT / "examples/harbour") == []


def test_each_fault_is_found_once_at_any_depth(folder):
    torn = json.dumps(clip_map())[:-9]
    deep = folder / "elements/a/b/c/d/e/f/g"
    deep.mkdir(parents=True)
    for name, text in (("m.json", torn), ("empty.json", ""), ("m.tmx", "<map"), ("s.png", "no")):
        (deep / name).write_text(text)
    write(folder / "tileanims/all.tanim.json", sidecar(bad={"frames": [3]}, fine=clip(1)))
    (folder / "far/off").mkdir(parents=True)
    (folder / "far/off/m.tmx").write_text(TILED_MAP.format("3,3,3,3").replace("../", "../../"))
    found = places(diagnostics(folder, status=1), folder)
    assert [file.split("/")[-1] for file, _ in found[:4]] == [
        "empty.json",
        "m.json",
        "m.tmx",
        "s.png",
    ]
    assert found[4:] == [
        ("far/off/m.tmx", "unknown-clip"),
        ("tileanims/all.tanim.json", "bad-frame"),
        ("tileanims/all.tanim.json", "empty-clip"),
    ]


def test_a_file_in_another_encoding_is_not_passed_over(folder):
    (folder / "wide.json").write_text(json.dumps(clip_map()), encoding="utf-16")
    (folder / "wide.tsx").write_text(TILESET, encoding="utf-16")
    found = places(diagnostics(folder, status=1), folder)
    assert found == [("wide.json", "encoding"), ("wide.tsx", "encoding")]


def test_a_folder_gives_what_its_files_give(folder):
    (folder / "wild/cave.tanim.json").unlink()
    write(folder / "town/more.tanim.json", sidecar(wave=clip(99)))
    files = [file for file in folder.rglob("*") if file.is_file()]
    singly = {json.dumps(finding) for finding in diagnostics(*files)}
    assert sorted(map(json.dumps, diagnostics(folder))) == sorted(singly)
    assert len(singly) == 4
    tilereel("check", folder, "--strict", status=1)


def test_the_clip_flags_hold_for_every_map(folder):
    assert {each["code"] for each in diagnostics(folder, "--no-clips")} == {"unknown-clip"}
    (folder / "wild/cave.tanim.json").unlink()
    assert diagnostics(folder, "--clips", folder / "town") == []


SHARING_MAP = (
    '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
    '<tileset firstgid="1" source="../s.tsx"/>'
    '<layer width="1" height="1"><data encoding="csv">1</data></layer></map>'
)
SHARED_TILESET = (
    '<tileset name="s" tilewidth="8" tileheight="8" tilecount="2" columns="2">'
    '<image source="{}" width="16" height="8"/><tile id="0">{}</tile></tileset>'
)
ASKS_FOR_CLIP = '<properties><property name="anim_clip" value="wave"/></properties>'
OFF_SHEET = '<animation><frame tileid="9" duration="100"/></animation>'
# The files that replace sound ones, and the one finding that they give.
SHARED_FAULTS = {
    "missing sheet": ({"s.png": None}, "missing-image", "error"),
    "damaged sheet": ({"s.png": "no"}, "bad-image", "error"),
    "missing tileset": ({"s.tsx": None}, "missing-file", "error"),
    "torn tileset": ({"s.tsx": "<tileset"}, "syntax", "error"),
    "unknown clip": (
        {"s.tsx": SHARED_TILESET.format("s.png", ASKS_FOR_CLIP)},
        "unknown-clip",
        "warning",
    ),
    "frame off the sheet": (
        {"s.tsx": SHARED_TILESET.format("s.png", OFF_SHEET)},
        "frame-out-of-range",
        "warning",
    ),
    "torn sidecar": (
        {"s.tsx": SHARED_TILESET.format("s.png", ASKS_FOR_CLIP), "tileanims/s.tanim.json": "{"},
        "syntax",
        "warning",
    ),
}


@pytest.fixture
def sharing(tmp_path):
    """Two maps, in folders of their own, that share a tileset."""
    for name in ("a/one.tmx", "b/two.tmx"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(SHARING_MAP)
    (tmp_path / "tileanims").mkdir()
    (tmp_path / "s.tsx").write_text(SHARED_TILESET.format("s.png", ""))
    Image.new("RGB", (16, 8)).save(tmp_path / "s.png")
    return tmp_path


@pytest.mark.parametrize("fault", SHARED_FAULTS)
def test_a_fault_in_a_shared_file_is_listed_once(sharing, fault):
    changes, code, severity = SHARED_FAULTS[fault]
    for name, text in changes.items():
        if text is None:
            (sharing / name).unlink()
        else:
            (sharing / name).write_text(text)
    for inputs in (["."], ["a", "b"], ["a/one.tmx", "b/two.tmx"], ["b/../a/one.tmx", ".", "b"]):
        found = diagnostics(*(f"{sharing}/{name}" for name in inputs), status=severity == "error")
        assert [(each["code"], each["severity"]) for each in found] == [(code, severity)], inputs


def test_a_fault_that_is_listed_once_names_the_other_files(sharing):
    (sharing / "s.tsx").unlink()
    [found] = diagnostics(sharing, status=1)
    assert found["file"].endswith("one.tmx")
    assert found["message"].endswith("this also affects 'two.tmx'")


def test_like_faults_of_different_files_are_all_listed(sharing):
    for name in ("s", "t"):
        (sharing / f"{name}.tsx").write_text(SHARED_TILESET.format(f"{name}-gone.png", ""))
    found = diagnostics(sharing, status=1)
    assert places(found, sharing) == [("s.tsx", "missing-image"), ("t.tsx", "missing-image")]
    assert [each["severity"] for each in found] == ["error", "warning"]


def test_a_file_that_is_named_twice_counts_once(sharing):
    said = tilereel("check", sharing / "a/one.tmx", sharing, sharing / "b").stdout
    assert "4 files checked" in said
