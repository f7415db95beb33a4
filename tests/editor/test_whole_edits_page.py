"""An edit that spans files is saved, dropped, merged and undone as one."""

import shutil

import pytest
from editor_page import STATE, assign, click, enter, press, save
from editor_project import (
    TILED_MAP,
    changed_files,
    clip,
    clip_map,
    contents,
    notice_disk,
    open_clips,
    questions_of,
    sidecar,
    write_project,
)
from helpers import diagnostics, read, write
from playwright.sync_api import expect
from small_state import element, open_state

TOWN = "town/town.tanim.json"
FIRST_DURATION = "Duration of frame 1 in ms"


@pytest.fixture
def folder(editor):
    return write_project(editor.folder)


def rename(page, name):
    enter(page, "Clip name", name)
    expect(page.locator("#to-save")).to_contain_text("town/a.json")


def retime_on_disk(page, file):
    tree = read(file)
    next(iter(tree["clips"].values()))["frames"][1]["duration_ms"] = 555
    write(file, tree)
    notice_disk(page)


def test_a_sidecar_that_cannot_be_read_may_need_the_old_name(page, editor, folder):
    (folder / "wild/pit.tmx").write_text(TILED_MAP.format("3,3,3,3"))
    cave = folder / "wild/cave.tanim.json"
    whole = cave.read_text()
    cave.write_text(whole.replace(",", "", 1))
    asked = questions_of(page)
    open_clips(page, editor)
    rename(page, "surf")
    assert "wild/cave.tanim.json" in asked[0]

    cave.write_text(whole)
    before = contents(folder)
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("would stop playing it in wild/pit.tmx")
    assert changed_files(before, folder) == []
    press(page, "Save anyway")
    expect(page.locator("#saved")).to_have_text("All saved")


@pytest.mark.parametrize("way", ["Take the newer file", "Keep both"])
def test_a_rename_is_dropped_whole(page, editor, folder, way):
    (folder / "wild/pit.tmx").write_text(TILED_MAP.format("3,3,3,3"))
    open_clips(page, editor)
    rename(page, "surf")
    retime_on_disk(page, folder / TOWN)
    before = contents(folder)
    expect(page.locator("#notice")).to_contain_text("drop your edits of wild/cave.tanim.json")
    press(page, way)
    expect(page.locator("#saved")).to_have_text("All saved")
    if way == "Keep both":
        press(page, "Open your version")
        expect(page.get_by_label("Clip name")).to_have_value("surf")
    save(page)
    assert [name for name in changed_files(before, folder) if ".mine." not in name] == []

    press(page, "Undo")
    save(page)
    assert read(folder / TOWN)["clips"]["surf"]["frames"][1]["duration_ms"] == 555
    assert diagnostics(folder) == []


def test_a_clip_that_is_dropped_takes_its_assignments_along(page, editor, folder):
    open_clips(page, editor)
    press(page, "Add clip")
    click(page, "#sheet", 1, 1)
    assign(page, 2, 0)
    expect(page.locator("#to-save")).to_contain_text("town/a.json")
    retime_on_disk(page, folder / TOWN)
    press(page, "Take the newer file")
    expect(page.locator("#saved")).to_have_text("All saved")


def test_a_saved_rename_is_undone_whole_after_a_change_on_disk(page, editor, folder):
    open_clips(page, editor)
    rename(page, "surf")
    save(page)
    retime_on_disk(page, folder / TOWN)
    expect(page.get_by_label("Duration of frame 2 in ms")).to_have_value("555")
    press(page, "Undo")
    save(page)
    assert read(folder / TOWN)["clips"]["wave"]["frames"][1]["duration_ms"] == 555
    assert diagnostics(folder) == []


def test_a_rename_reaches_a_new_map_and_an_unsaved_assignment(page, editor, folder):
    open_clips(page, editor)
    assign(page, 0, 0)
    rename(page, "surf")
    shutil.copy(folder / "town/b.json", folder / "town/copy.json")
    save(page)
    assert read(folder / "town/a.json")["resources"]["tilesets"][0]["tile_properties"] == {
        "2": {"anim_clip": "surf"},
        "0": {"anim_clip": "surf"},
    }
    assert '"surf"' in (folder / "town/copy.json").read_text()
    assert diagnostics(folder) == []


def test_a_new_clip_takes_over_no_tile(page, editor, folder):
    asking = clip_map()
    asking["resources"]["tilesets"][0]["tile_properties"]["0"] = {"anim_clip": "clip-1"}
    write(folder / "town/a.json", asking)
    asked = questions_of(page)
    open_clips(page, editor)
    expect(page.get_by_title("Problems in the folder")).to_be_visible()
    press(page, "Add clip")
    expect(page.get_by_label("Clip name")).to_have_value("clip-2")
    assign(page, 2, 0)
    expect(page.locator("#notice")).to_contain_text("has no frames yet")
    enter(page, "Clip name", "clip-1")
    save(page)
    assert "town/a.json ask for “clip-1” already" in asked[0]
    assert read(folder / "town/a.json") == asking


def test_an_assignment_of_a_clip_that_has_gone_is_not_saved_in_silence(page, editor, folder):
    open_clips(page, editor)
    press(page, "spare")
    assign(page, 2, 0)
    expect(page.locator("#to-save")).to_contain_text("town/a.json")
    write(folder / TOWN, sidecar(wave=clip(8, 9)))
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("would stop playing it in town/a.json")


def test_undo_outlives_a_merge_and_a_file_that_is_broken_for_a_while(page, editor, folder):
    open_clips(page, editor)
    enter(page, FIRST_DURATION, 11)
    enter(page, FIRST_DURATION, 22)
    retime_on_disk(page, folder / TOWN)
    press(page, "Save over it")
    expect(page.locator("#saved")).to_have_text("All saved")
    whole = (folder / TOWN).read_text()
    for text, words in (("{", "Unsaved changes"), (whole + " ", "All saved")):
        (folder / TOWN).write_text(text)
        notice_disk(page)
        expect(page.locator("#saved")).to_have_text(words)
    for duration in (11, 100):
        press(page, "Undo")
        save(page)
        frames = read(folder / TOWN)["clips"]["wave"]["frames"]
        assert [frame["duration_ms"] for frame in frames] == [duration, 555]


def test_undo_opens_the_card_that_it_changes(page, editor):
    rocks = [element(f"rock-00{n}", collisions=[[0, n]]) for n in (1, 2)]
    open_state(page, editor, "Elements", elements=rocks)
    enter(page, "Quantity", 7)
    press(page, "rock-002")
    press(page, "Undo")
    expect(page.get_by_label("Name", exact=True)).to_have_value("rock-001")
    save(page)
    assert read(editor.folder / STATE)["tilesets"][0]["elements"] == rocks
