"""A save changes what was edited and nothing else, and "All saved" is true."""

import json
import shutil
import subprocess
import sys

import pytest
from editor_page import STATE, assign, click, enter, open_village, press, save
from editor_project import (
    changed_files,
    changed_lines,
    choose,
    clip,
    clip_map,
    contents,
    layer,
    notice_disk,
    open_clips,
    sidecar,
    write_project,
)
from helpers import VILLAGE, read, write, write_sheet
from playwright.sync_api import expect

FIRST_DURATION = "Duration of frame 1 in ms"


@pytest.fixture
def folder(editor):
    return write_project(editor.folder)


def write_oddly(file, value):
    """With tabs, CRLF, a byte order mark, and what JavaScript cannot hold."""
    odd = '"9": 1.50, "1": 1E3, "id": 12345678901234567890, "id": NaN, "\\u00e9": -0,'
    text = "\ufeff{" + odd + json.dumps(value, indent="\t")[1:].replace("\n", "\r\n")
    file.write_bytes(text.encode())
    return text


def text_of(file):
    return file.read_bytes().decode()


def test_one_value_is_one_line_in_a_state_a_sidecar_and_a_map(page, editor, folder):
    shutil.copy(VILLAGE.parent / "village.png", folder)
    swaying = {**clip(1, 2, 3), "direction": "ping_pong"}
    wave = clip(8, 9)
    wave["frames"][0]["duration_ms"] = 100.0
    files = [folder / STATE, folder / "town/town.tanim.json", folder / "town/a.json"]
    values = [read(VILLAGE), sidecar(wave=wave, sway=swaying), clip_map()]
    before = [write_oddly(file, value) for file, value in zip(files, values, strict=True)]
    open_clips(page, editor)
    enter(page, FIRST_DURATION, 70)
    press(page, "sway")
    assign(page, 2, 0)
    press(page, "Tilesets")
    press(page, "Animations")
    enter(page, "Default duration, ms", 123)
    save(page)
    usual = values[0]["tilesets"][0]["animationsDefaultDuration"]
    edits = [
        (f'DefaultDuration": {usual}', 'DefaultDuration": 123'),
        ("100.0", "70.0"),
        ('"wave"', '"sway"'),
    ]
    for file, text, edit in zip(files, before, edits, strict=True):
        assert text_of(file) == text.replace(*edit)
        assert len(changed_lines(text, text_of(file))) == 2
    for _ in edits:
        press(page, "Undo")
    save(page)
    assert [text_of(file) for file in files] == before


def test_odd_sidecars_are_edited_as_they_play(page, editor, folder):
    file = folder / "town/town.tanim.json"
    first = json.dumps({"frames": [clip(8)["frames"][0], None]})
    text = f'{{"clips": {{"wave": {first}, "wave": {json.dumps(clip(9))}, "__proto__": 3}}}}'
    file.write_text(text)
    open_clips(page, editor)
    enter(page, "Duration of frame 2 in ms", 5)
    expect(page.locator("#notice")).to_contain_text("Frame 2 has no tile")
    enter(page, FIRST_DURATION, 70)
    save(page)
    assert file.read_text() == text.replace("100", "70", 1)
    page.get_by_role("button", name="wave", exact=True).nth(1).click()
    expect(page.locator("#right")).to_contain_text("plays instead")

    file.write_text('{"clips": []}')
    notice_disk(page)
    expect(page.get_by_label("Clip name")).to_have_count(0)
    press(page, "Add clip")
    click(page, "#sheet", 1, 1)
    assign(page, 2, 0)
    save(page)
    code = """import sys, tilemap_parser
clip = tilemap_parser.load_tile_anim_file(sys.argv[1])["clip-1"]
assert [frame.variant for frame in clip.frames] == [5]
tilemap_parser.parse_map_file(sys.argv[2])"""
    subprocess.run([sys.executable, "-c", code, file, folder / "town/a.json"], check=True)


def test_assignments_name_their_targets(page, editor, folder):
    write_sheet(folder / "art/other.png", size=(16, 16))
    sheets = ["../art/sheet.png", "../art/other.png"]
    file = write(folder / "town/a.json", clip_map(sheets=sheets))
    open_clips(page, editor)
    assign(page, 0, 0)
    choose(page, "A click assigns to", "cell")
    assign(page, 3, 0, button="right")
    assign(page, 1, 0)
    assign(page, 2, 0)
    page.evaluate("import('./store.js').then(({ inTurn }) => inTurn(() => {}))")
    newer = clip_map(layer("New", 5, 5), layer("Ground", 0, 1, 7, 3, tileset=1), sheets=sheets)
    newer["resources"]["tilesets"].reverse()
    write(file, newer)
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("cell 2, 0 of layer 'Ground'")
    assert read(file) == newer
    press(page, "Drop those and save the rest")
    expect(page.locator("#saved")).to_have_text("All saved")
    newer["resources"]["tilesets"][1]["tile_properties"]["0"] = {"anim_clip": "wave"}
    newer["data"]["layers"][1]["tiles"]["1;0"]["properties"] = {"anim_clip": "wave"}
    assert read(file) == newer


def test_each_way_out_of_a_conflict(page, editor, folder):
    file = folder / "town/town.tanim.json"
    open_clips(page, editor)

    def clash(duration, theirs, way):
        enter(page, FIRST_DURATION, duration)
        file.write_text(theirs)
        press(page, "Save")
        expect(page.locator("#notice")).to_contain_text("Not saved")
        assert file.read_text() == theirs
        press(page, way)
        expect(page.locator("#saved")).to_have_text("All saved")

    def duration_in(path):
        return read(path)["clips"]["wave"]["frames"][0]["duration_ms"]

    theirs = json.dumps(sidecar(first=clip(1), wave=clip(8, 9, 10)))
    clash(11, theirs, "Save over it")
    assert (duration_in(file), file.read_text().replace(": 11", ": 100")) == (11, theirs)
    press(page, "wave")
    clash(22, theirs, "Take the newer file")
    expect(page.get_by_label(FIRST_DURATION)).to_have_value("100")
    clash(33, theirs + " ", "Keep both")
    assert (duration_in(file), duration_in(folder / "town/town.tanim.mine.json")) == (100, 33)
    clash(44, "{torn", "Set it aside and save")
    assert duration_in(file) == 44
    assert (folder / "town/town.tanim.broken.txt").read_text() == "{torn"


def test_saves_are_queued(page, editor, folder):
    open_clips(page, editor)
    page.evaluate(
        """async () => {
            const field = document.querySelector(".frames input");
            for (let duration = 1; duration <= 9; duration += 1) {
                field.value = duration;
                field.dispatchEvent(new Event("change"));
                dispatchEvent(new KeyboardEvent("keydown", { key: "s", ctrlKey: true }));
                await new Promise((done) => setTimeout(done, 3));
            }
        }"""
    )
    expect(page.locator("#saved")).to_have_text("All saved")
    expect(page.locator("#notice")).to_be_hidden()
    assert read(folder / "town/town.tanim.json")["clips"]["wave"]["frames"][0]["duration_ms"] == 9


def test_undo_does_not_wait_for_a_slow_disk(page, editor, folder):
    open_clips(page, editor)
    enter(page, FIRST_DURATION, 70)
    save(page)
    held = []
    page.route("**/api/project*", lambda route: held.append(route))
    notice_disk(page)
    press(page, "Undo")
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    expect(page.get_by_label(FIRST_DURATION)).to_have_value("100")
    for route in held:
        route.continue_()


def test_typing_and_a_file_that_is_gone_are_not_called_saved(page, editor):
    village = open_village(page, editor)
    before = contents(editor.folder)
    (editor.folder / STATE).unlink()
    notice_disk(village)
    expect(village.locator("#saved")).to_have_text("Unsaved changes")
    save(village)
    assert changed_files(before, editor.folder) == []

    village.get_by_label("Default duration, ms").fill("77")
    expect(village.locator("#saved")).to_have_text("Unsaved changes")
    assert not village.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    save(village)
    assert read(editor.folder / STATE)["tilesets"][0]["animationsDefaultDuration"] == 77

    shutil.copy(VILLAGE, editor.folder)
    usual = read(VILLAGE)["tilesets"][0]["animationsDefaultDuration"]
    expect(village.get_by_label("Default duration, ms")).to_have_value(str(usual))
