"""The Animate view and saving, in Chromium against the real server."""

import re
import shutil

import pytest
from editor_page import (
    STATE,
    assign,
    click,
    enter,
    map_picture,
    open_village,
    place,
    press,
    save,
    saved_tileset,
    start_assigning,
)
from editor_project import clip, open_clips, open_map, sidecar, write_project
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
    press(page, "Animate")
    expect(page.get_by_role("button", name="foam", exact=True)).to_be_visible()
    press(page, "Add clip")
    click(page, "#sheet", 1, 1)
    page.get_by_label("Sheet", exact=True).select_option(label="waterfall.png")
    click(page, "#sheet", 2, 1)
    enter(page, "Clip name", "mixed")
    press(page, "Duplicate")
    press(page, "Delete")
    press(page, "mixed")
    assign(page, 1, 8)
    page.get_by_label("A click assigns to", exact=True).select_option("cell")
    assign(page, 5, 12)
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
    press(page, "Animate")
    expected = render(source, tmp_path)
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
        press(page, "Animate")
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
    press(page, "Animate")
    press(page, "torch")
    map_file = editor.folder / HARBOUR.name
    steps = [read(map_file)]
    # The third click replaces the clip of its tile, and the one that the first gave to a cell.
    for target, column, row in (("cell", 5, 12), ("tile", 1, 8), ("tile", 5, 12)):
        start_assigning(page)
        page.get_by_label("A click assigns to", exact=True).select_option(target)
        assign(page, column, row)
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


def test_undo_shows_the_place_of_its_edit(page, editor):
    write_project(editor.folder)
    open_clips(page, editor)
    press(page, "spare")
    enter(page, "Duration of frame 1 in ms", 70)
    open_map(page, "wild/cave.json")
    press(page, "Generate")
    press(page, "Undo")
    expect(page.get_by_label("Map or tileset", exact=True)).to_have_value("town/a.json")
    expect(page.get_by_label("Clip name")).to_have_value("spare")
    expect(page.get_by_label("Duration of frame 1 in ms")).to_have_value("100")


def test_a_collection_is_picked_from_and_a_click_takes_the_tile_that_is_seen(
    page, editor, tmp_path
):
    tiles = ""
    for tile, size, colour in ((0, (16, 16), "green"), (4, (16, 48), "red"), (9, (8, 8), "blue")):
        Image.new("RGBA", size, colour).save(editor.folder / f"{colour}.png")
        tiles += f'<tile id="{tile}"><image source="{colour}.png"/></tile>'
    file = editor.folder / "wood.tmx"
    file.write_text(
        f"""<map orientation="orthogonal" width="2" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="trees" tilewidth="16" tileheight="48">{tiles}</tileset>
        <layer name="a" width="2" height="3"><data encoding="csv">1,1,1,1,5,1</data></layer>
        </map>"""
    )
    shutil.copy(VILLAGE, editor.folder)
    shutil.copy(VILLAGE.parent / "village.png", editor.folder)
    open_clips(page, editor)
    expect(page.get_by_label("Sheet", exact=True).locator("option")).to_have_text(["trees"])
    press(page, "Add clip")
    click(page, "#sheet", 7, 1)
    start_assigning(page)
    plain = page.locator("#map").screenshot()
    page.locator("#map").hover(position=place(page, "#map", 0, 0))
    wait_for(lambda: page.locator("#map").screenshot() != plain)
    assign(page, 0, 0)
    save(page)
    frames = read(editor.folder / "wood.tanim.json")["clips"]["clip-1"]["frames"]
    assert [(frame["sheet"], frame["variant"]) for frame in frames] == [("trees", 9)]
    assert '<tile id="4"><properties><property name="anim_clip"' in file.read_text()
    assert (pixels(render(file, tmp_path)) == (0, 0, 255, 255)).all(axis=2).any()


def test_banners_go_with_their_cause_and_previews_come_back(page, editor):
    write_project(editor.folder)
    open_clips(page, editor)
    page.route("**/api/**", lambda route: route.abort())
    enter(page, "Duration of frame 1 in ms", 70)
    expect(page.locator("#notice")).to_contain_text("does not answer")
    page.unroute("**/api/**")
    expect(page.locator("#notice")).to_be_hidden()
    page.wait_for_function("document.querySelector('.frames').art.starts[1] === 70")


def test_a_long_list_a_long_clip_and_a_narrow_window(page, editor):
    write_project(editor.folder)
    slow = clip(1, 2)
    slow["frames"][0]["duration_ms"] = 30_000
    many = {f"Fire-{n}": clip(n % 16) for n in range(150)}
    write(editor.folder / "town/town.tanim.json", sidecar(wave=slow, **many))
    page.set_viewport_size({"width": 1024, "height": 700})
    open_clips(page, editor)
    expect(page.get_by_label("Time")).to_have_attribute("max", "30100")
    press(page, "Add clip")
    expect(page.get_by_role("button", name="clip-1")).to_be_in_viewport()
    page.get_by_label("Filter by name").fill("fire-149")
    expect(page.locator("#left .item")).to_have_text(["Fire-1491 frame"])
    for stage in map(page.locator, ("#sheet-stage", "#map-stage")):
        assert stage.locator("canvas").last.bounding_box()["width"] > 400
        assert stage.evaluate("(stage) => stage.scrollWidth === stage.clientWidth")
        stage.get_by_role("button", name="Fit").click(timeout=5000)
