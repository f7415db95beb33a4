"""Previews, the sheet's marks, the strip's gestures, whole elements, and where a page is."""

import pytest
from editor_page import (
    STATE,
    canvas_picture,
    click,
    durations,
    enter,
    place,
    press,
    save,
    saved_tileset,
    sweep,
)
from editor_project import clip, clip_map, layer, open_clips, open_map, sidecar, write_project
from helpers import assert_alike, pixels, read, render, wait_for, write, write_sheet
from moving_art import COLUMNS, SHORE, film, open_coast, paste, retouched, write_coast
from PIL import Image
from playwright.sync_api import expect
from small_state import animation, element, generate, open_state, tileset, write_state


def wait_to_show(locator, expected, tolerance=0):
    def is_alike():
        shown = canvas_picture(locator)
        return (
            shown.size == expected.size and abs(pixels(shown) - pixels(expected)).max() <= tolerance
        )

    wait_for(is_alike)


def test_a_block_is_previewed_whole_stepped_enlarged_and_among_its_neighbours(page, editor):
    open_coast(page, editor)
    press(page, "Tile 0")
    sheet, preview = (
        Image.open(editor.folder / "coast.png"),
        page.get_by_role("img", name="Preview"),
    )
    page.get_by_label("Time").fill("0")
    for button, frame in (("Next", 1), ("Next", 2), ("Next", 0), ("Previous", 2)):
        press(page, f"{button} frame")
        wait_to_show(preview, sheet.crop((48 * frame, 0, 48 * frame + 48, 48)))
        expect(page.locator(".frames li").nth(frame)).to_have_attribute("data-now", "")
    expect(page.get_by_label("Time")).to_have_value("400")
    small = preview.bounding_box()["width"]
    press(page, "Large")
    assert preview.bounding_box()["width"] >= 2 * small
    page.get_by_label("Preview zoom").select_option("2")
    assert preview.bounding_box()["width"] == 96
    page.get_by_label("Show it").select_option("repeated")
    wait_for(lambda: canvas_picture(preview).size == (144, 144))
    page.get_by_label("Show it").select_option("sheet")
    around = sheet.crop((-16, -16, 64, 64))
    around.paste(sheet.crop((96, 0, 144, 48)), (16, 16))
    wait_to_show(preview, around)


def test_a_state_keeps_every_frame_that_its_base_stands_in_for(page, editor):
    write_state(editor.folder, tilesetColumns=6, tileRows=1, tileCount=6)
    frames = film(1, (1, 1), 4)
    sheet = Image.new("RGBA", (96, 16))
    paste(sheet, [retouched(frames[1]), *frames], [(x, 0) for x in range(5)])
    sheet.save(editor.folder / "a.png")
    page.goto(editor.url)
    press(page, "Animations")
    click(page, "#sheet", 0, 0)
    enter(page, "Frames in a row", 4)
    press(page, "Accept")
    (saved,) = saved_tileset(page, editor)["tileAnimations"]
    assert [frame["tile"] for frame in saved["frames"]] == [0, 3, 4, 1]


def test_an_oblong_tile_keeps_its_shape(page, editor):
    write_state(
        editor.folder, tileHeight=32, tileRows=2, tileCount=8, tileAnimations=[animation("a", 5, 6)]
    )
    page.goto(editor.url)
    press(page, "Animations")
    preview = page.get_by_role("img", name="Preview")
    expect(preview).to_have_attribute("height", "32")
    assert preview.bounding_box()["height"] == 2 * preview.bounding_box()["width"]


@pytest.mark.parametrize("keeper", ["state", "clips"])
def test_a_block_is_one_card_wherever_it_is_kept(page, editor, keeper):
    """The map does not paint the block."""
    write_coast(editor.folder)
    for file in editor.folder.glob("*.t?x"):
        file.unlink()
    if keeper == "state":
        grid = {"tileWidth": 16, "tileHeight": 16, "tilesetColumns": COLUMNS, "tileRows": 6}
        write(editor.folder / STATE, {"tilesets": [{"filename": "coast.png", **grid}]})
    else:
        document = clip_map(layer("Ground", 9), sheets=["coast.png"])
        del document["resources"]["tilesets"][0]["tile_properties"]
        write(editor.folder / "m.json", document)
    page.goto(editor.url)
    if keeper == "state":
        press(page, "Animations")
    expect(page.locator("#right")).to_contain_text("Click a moving tile")
    sweep(page, (0, 0), (2, 2))
    press(page, "Accept")
    enter(page, "Every frame, ms", 80)
    save(page)
    page.reload()
    expect(page.get_by_role("group", name="Animations").get_by_role("button")).to_have_count(1)
    click(page, "#sheet", 2, 1)
    enter(page, "Speed, ×", 2)  # noqa: RUF001
    page.locator(".frames li").nth(1).click(button="right", position={"x": 20, "y": 20})
    save(page)
    if keeper == "state":
        saved = read(editor.folder / STATE)["tilesets"][0]["tileAnimations"]
        played = [
            [(f["tile"], f["duration"] or a["defaultDuration"]) for f in a["frames"]] for a in saved
        ]
    else:
        named = read(editor.folder / "m.json")["resources"]["tilesets"][0]["tile_properties"]
        clips = read(editor.folder / "m.tanim.json")["clips"]
        saved = [clips[named[str(tile)]["anim_clip"]] for tile in SHORE]
        played = [[(f["variant"], f["duration_ms"]) for f in each["frames"]] for each in saved]
    assert played == [[(tile, 40), (tile + 6, 40)] for tile in SHORE]
    press(page, "Delete")
    expect(page.get_by_role("group", name="Animations").get_by_role("button")).to_have_count(0)


def test_a_dragged_frame_follows_the_mouse_and_tab_goes_to_the_next_duration(page, editor):
    open_coast(page, editor)
    press(page, "Tile 0")
    page.get_by_label("Duration of frame 1 in ms").click()
    for duration in ("10", "20", "30"):
        page.keyboard.press("Control+a")
        page.keyboard.type(duration)
        page.keyboard.press("Tab")
    first = page.locator(".frames li").first
    box = first.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 270, box["y"] + 30)
    assert first.bounding_box()["x"] == box["x"] + 250
    page.mouse.up()
    assert durations(page) == [20, 30, 10]


def test_the_sheet_names_its_tiles_and_its_marks_can_be_hidden(page, editor):
    open_coast(page, editor)
    sheet = page.locator("#sheet")
    sheet.hover(position=place(page, "#sheet", 3, 4))
    expect(page.locator("#sheet-status")).to_have_text("Tile 51: column 3, row 4")
    press(page, "Marks")
    place(page, "#sheet", 0, 0)
    assert_alike(canvas_picture(sheet, "#sheet", (192, 96)), editor.folder / "coast.png")
    assert "conic-gradient" in sheet.evaluate("(it) => getComputedStyle(it.parentNode).background")


def test_a_sheet_is_shown_as_the_library_decodes_it(page, editor, tmp_path):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.open(write_sheet(tmp_path / "a.png", size=(16, 16))).convert("RGB").save(
        editor.folder / "a.jpg", exif=turned
    )
    write(editor.folder / "m.tanim.json", sidecar(wave=clip(3, sheet="a.jpg")))
    file = write(editor.folder / "m.json", clip_map(sheets=["a.jpg"]))
    open_clips(page, editor)
    wait_to_show(
        page.get_by_role("img", name="Preview"), render(file, tmp_path).crop((32, 0, 48, 16))
    )


def test_an_element_is_shown_whole_with_its_layers_in_words(page, editor):
    hut = element(
        "hut-001", over_player=[[0, 0], [0, 1]], collisions=[[1, 0]], change_points=[[1, 1]]
    )
    open_state(page, editor, "Elements", elements=[hut])
    whole = Image.open(editor.folder / "a.png").crop((0, 0, 32, 32))
    wait_to_show(page.get_by_role("img", name="The element"), whole)
    for name in ("Overhead · 2", "Solid · 1", "Door · 1"):
        expect(page.get_by_role("button", name=name)).to_be_visible()
    expect(page.locator("#right")).not_to_contain_text("change-points")
    tints = (
        pixels(canvas_picture(page.get_by_role("img", name="Its layers"))) - pixels(whole) * 0.435
    )
    assert len({tuple((tints[y, x, :3] / 16).round()) for x, y in ((8, 8), (8, 24), (24, 24))}) == 3
    press(page, "Tiles")
    corner = page.get_by_role("button", name="Ring, top left")
    assert corner.evaluate("(slot) => getComputedStyle(slot, '::after').top") == "17px"


def test_a_click_on_a_moving_tile_opens_it_from_any_panel_and_from_a_generated_map(page, editor):
    open_state(
        page, editor, "Tiles", tileAnimations=[animation("far", 15, 14), animation("sway", 5, 6)]
    )
    click(page, "#sheet", 1, 1)
    expect(page.get_by_role("region", name="sway")).to_be_visible()
    press(page, "far")
    press(page, "Generate")
    generate(page)
    click(page, "#map", 2, 2)
    expect(page.get_by_role("region", name="sway")).to_be_visible()


def test_a_reload_keeps_the_place_and_a_link_to_a_sidecar_brings_its_map(page, editor):
    folder = write_project(editor.folder)
    write(folder / "wild/cave.tanim.json", sidecar(wave=clip(12, 99), other=clip(3)))
    write_state(folder / "one")
    write_state(folder / "two", tileset(folder / "two", "b.png"))
    page.goto(editor.url)
    page.get_by_label("Editor state").select_option(f"two/{STATE}")
    press(page, "b.png")
    press(page, "Animate")
    open_map(page, "town/b.json")
    press(page, "spare")
    page.reload()
    expect(page.get_by_label("Map or tileset")).to_have_value("town/b.json")
    expect(page.get_by_label("Clip name")).to_have_value("spare")
    press(page, "Tilesets")
    expect(page.get_by_role("button", name="b.png", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    press(page, "Problems")
    page.locator("#problems").get_by_role("button", name="wild/cave.tanim.json").click()
    expect(page.get_by_label("Map or tileset")).to_have_value("wild/cave.json")
    expect(page.locator("#animation")).to_contain_text("99")


def test_retiming_reaches_frames_with_no_duration_and_passes_over_what_is_no_clip(page, editor):
    file = write_project(editor.folder) / "town/town.tanim.json"
    plain = {"frames": [{"sheet": "sheet.png", "variant": 3}, None]}
    write(file, sidecar(wave=clip(8, 9), plain=plain, broken=3))
    open_clips(page, editor)
    expect(page.get_by_title("Has a fault")).to_be_visible()
    page.get_by_text("Retime all 3 animations").click()
    enter(page, "Speed of all, ×", 3)  # noqa: RUF001
    save(page)
    clips = read(file)["clips"]
    assert [frame["duration_ms"] for frame in clips["wave"]["frames"]] == [33.33, 33.33]
    assert (clips["plain"]["frames"], clips["broken"]) == (
        [plain["frames"][0] | {"duration_ms": 33.33}, None],
        3,
    )
