"""`check` on a whole folder."""

import json

import pytest
from editor_project import TILED_MAP, TILESET, clip, clip_map, sidecar, write_project
from helpers import ROOT, diagnostics, tilereel, write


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
