"""The Clips view and saving, in Chromium against the real server."""

import re
import shutil

import pytest
from editor_page import STATE, click, enter, map_picture, open_village, press, save, saved_tileset
from helpers import (
    HARBOUR,
    ROOT,
    VILLAGE,
    assert_alike,
    pixels,
    read,
    render,
    wait_for,
    write,
    write_sheet,
)
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def village(page, editor):
    return open_village(page, editor)


def test_a_clip_from_two_sheets_is_assigned_saved_and_drawn_the_same(page, editor, tmp_path):
    page.goto(editor.url)
    press(page, "Add the examples to this folder")
    expect(page.locator("#left")).to_contain_text("village.png")
    press(page, "Clips")
    expect(page.get_by_role("button", name="foam", exact=True)).to_be_visible()
    press(page, "Add clip")
    click(page, "#sheet", 1, 1)
    page.get_by_label("Sheet", exact=True).select_option(label="waterfall.png")
    click(page, "#sheet", 2, 1)
    enter(page, "Clip name", "mixed")
    press(page, "Duplicate")
    press(page, "Delete")
    press(page, "mixed")
    click(page, "#map", 1, 8)
    page.get_by_label("A click assigns to", exact=True).select_option("cell")
    click(page, "#map", 5, 12)
    save(page)

    map_file = editor.folder / "harbour/harbour.json"
    saved, original = read(map_file), read(HARBOUR)
    assert saved["data"]["layers"][0]["tiles"]["5;12"].pop("properties") == {"anim_clip": "mixed"}
    rock = str(original["data"]["layers"][2]["tiles"]["1;8"]["variant"])
    assert saved["resources"]["tilesets"][0]["tile_properties"].pop(rock) == {"anim_clip": "mixed"}
    assert saved == original
    frames = read(map_file.with_suffix(".tanim.json"))["clips"]["mixed"]["frames"]
    assert [frame["sheet"] for frame in frames] == ["harbour.png", "waterfall.png"]
    page.get_by_label("Time").fill("150")
    expected = render(map_file, tmp_path, "--time=150")
    wait_for(lambda: abs(pixels(map_picture(page, expected.size)) - pixels(expected)).max() <= 3)
    assert_alike(
        expected.crop((80, 192, 96, 208)),
        Image.open(HARBOUR.parent / "waterfall.png").crop((32, 16, 48, 32)),
    )


def test_the_map_is_shown_with_its_blend_modes(page, editor, tmp_path):
    shutil.copytree(ROOT / "tests/cases/tiled-current/blend-modes", editor.folder / "lit")
    source = editor.folder / "lit/map.tmx"
    # A canvas cannot fade a sum after clamping it.
    source.write_text(re.sub(r' opacity="[\d.]+"', "", source.read_text()))
    page.goto(editor.url)
    press(page, "Clips")
    picture = render(source, tmp_path)
    expected = Image.alpha_composite(Image.new("RGBA", picture.size, "#2b313d"), picture)
    page.wait_for_function("document.querySelector('#map').dataset.view")
    wait_for(lambda: abs(pixels(map_picture(page, expected.size)) - pixels(expected)).max() <= 3)


def test_a_direction_is_saved_as_frames_and_comes_back(page, editor):
    write_sheet(editor.folder / "a.png", size=(16, 16))
    frames = [{"sheet": "a.png", "variant": n} for n in range(3)]
    clips = {"sway": {"frames": frames}, "broken": 3}
    sidecar = write(editor.folder / "a.tanim.json", {"tileset": "a.png", "clips": clips})
    for was, direction, variants in [
        ("forward", "ping_pong", [0, 1, 2, 1]),
        ("ping_pong", "reverse", [2, 1, 0]),
    ]:
        page.goto(editor.url)
        press(page, "Clips")
        page.get_by_label("Sidecar", exact=True).select_option(sidecar.name)
        press(page, "sway")
        expect(page.get_by_label("Direction")).to_have_value(was)
        page.get_by_label("Direction").select_option(direction)
        save(page)
        listed = [frames[n] for n in variants]
        assert read(sidecar)["clips"] == {
            **clips,
            "sway": {"frames": listed, "unrolled": direction},
        }


def test_saved_assignments_can_be_undone_and_redone(page, editor):
    shutil.copytree(HARBOUR.parent, editor.folder, dirs_exist_ok=True)
    page.goto(editor.url)
    press(page, "Clips")
    press(page, "torch")
    map_file = editor.folder / HARBOUR.name
    steps = [read(map_file)]
    # The third click replaces the clip of its tile, and the one that the first gave to a cell.
    for target, column, row in (("cell", 5, 12), ("tile", 1, 8), ("tile", 5, 12)):
        page.get_by_label("A click assigns to", exact=True).select_option(target)
        click(page, "#map", column, row)
        save(page)
        assert read(map_file) not in steps
        steps.append(read(map_file))
    for buttons, step in (("Undo", 2), ("Undo Undo", 0), ("Redo", 1), ("Redo Redo", 3)):
        for button in buttons.split():
            press(page, button)
        expect(page.locator("#saved")).to_have_text("Unsaved changes")
        save(page)
        assert read(map_file) == steps[step]


def test_numbers_that_javascript_lacks_survive_a_save(page, editor):
    shutil.copytree(VILLAGE.parent, editor.folder, dirs_exist_ok=True)
    odd = {"id": 12345678901234567890, "far": float("inf"), "text": 'NaN \\" 1e999'}
    write(editor.folder / STATE, {**read(VILLAGE), "odd": odd, "nothing": float("nan")})
    page.goto(editor.url)
    press(page, "Animations")
    enter(page, "Default duration, ms", 123)
    assert saved_tileset(page, editor)["animationsDefaultDuration"] == 123
    assert read(editor.folder / STATE)["odd"] == odd
    assert '"nothing": NaN' in (editor.folder / STATE).read_text()


def test_no_save_is_lost(village, editor):
    enter(village, "Default duration, ms", 123)
    write(editor.folder / STATE, {**read(VILLAGE), "theirs": 1})
    press(village, "Save")
    expect(village.locator("#notice")).to_contain_text("changed by something else")
    assert read(editor.folder / STATE)["theirs"] == 1
    press(village, "Save over it")
    assert saved_tileset(village, editor)["animationsDefaultDuration"] == 123
    editor.process.kill()
    enter(village, "Default duration, ms", 321)
    expect(village.locator("#notice")).to_contain_text("does not answer")
    press(village, "Save")
    expect(village.locator("#notice")).to_contain_text("Not saved")
    expect(village.get_by_label("Default duration, ms")).to_have_value("321")
    expect(village.locator("#saved")).to_have_text("Unsaved changes")
