"""The Tilesets view reads a state as the library does, and its picks keep their art."""

import random

import pytest
from editor_page import STATE, click, enter, press, saved_tileset
from helpers import ask, tilereel, write_sheet
from PIL import Image
from playwright.sync_api import expect
from small_state import animation, element, generate, open_state, tileset, write_state


def test_the_grid_is_the_librarys(page, editor):
    Image.new("RGB", (51, 51)).save(editor.folder / "odd.png")
    page.goto(editor.url)
    page.get_by_label("Add an image from the folder").first.select_option("odd.png")
    enter(page, "Margin", 1)
    enter(page, "Spacing", 1)
    saved = saved_tileset(page, editor)
    assert [saved[key] for key in ("margin", "spacing", "tilesetColumns")] == [1, 1, 3]
    assert "sheet-size" not in tilereel("check", editor.folder / STATE).stderr


def test_elements_get_the_columns_that_a_state_lacks(page, editor):
    rocks = [element("rock-001", collisions=[[1, 3]])]
    open_state(page, editor, "Tiles", elements=rocks, tilesetColumns=0)
    press(page, "Measure the sheet")
    assert saved_tileset(page, editor) == tileset(editor.folder, elements=rocks)


def test_durations_and_ids_are_read_as_composite_reads_them(page, editor):
    frames = [{"tile": 5}, {"tile": "2"}, None, {"tile": 6, "duration": 16.67}]
    odd = animation("odd", 5, defaultDuration=12.5, frames=frames)
    open_state(page, editor, "Animations", tileAnimations=[odd])
    card = page.get_by_role("region", name="odd")
    expect(card.get_by_label("Duration of frame 1")).to_have_attribute("placeholder", "13")
    expect(card).to_contain_text("12.5 ms is rounded to 13")
    expect(card).to_contain_text("'2' is not a tile number")
    expect(card.locator(".dropped")).to_have_count(2)
    enter(page, "Name (base #5)", "even")
    assert saved_tileset(page, editor)["tileAnimations"] == [{**odd, "name": "even"}]
    press(page, "Make them numbers")
    expect(page.locator(".dropped")).to_have_count(1)


def test_the_panel_and_the_report_give_the_same_reasons(page, editor):
    elements = [
        element("hut-001", collisions=[[0, 0]], path=[[1, 0]]),
        {**element("rock-001", collisions=[[0, 1]]), "quantity": 0},
    ]
    animations = [animation(f"a{tile}", tile, 15) for tile in (4, 1, 9, 3, 0)]
    roles = {"groundTile": 5, "pathTile": 6, "borderCornersTiles": {"top-left": 3}}
    open_state(
        page, editor, "Animations", elements=elements, tileAnimations=animations, tileOptions=roles
    )
    expect(page.get_by_title("Has a fault")).to_have_count(4)
    reasons = []
    for tile in (4, 1, 9, 3):
        press(page, f"a{tile}")
        flag = page.get_by_text("It will not reach the map").inner_text()
        reasons.append(flag.split(": ", 1)[1].split(". To keep")[0])
    assert "path" in reasons[0]
    press(page, "Generate")
    generate(page)
    for tile, reason in zip((4, 1, 9, 3), reasons, strict=True):
        expect(page.locator("#right")).to_contain_text(f"a{tile}: dropped, as {reason}")
    expect(page.locator("#right")).to_contain_text("a0: plays on 1 cell")


def test_clashing_names_are_flagged_and_led_to(page, editor):
    spots = [{"name": name, "spotTile": 1} for name in ("a-pond", "a_pond", "")]
    rocks = [element("rock-001", collisions=[[0, n]]) for n in (1, 2)]
    open_state(page, editor, "Tiles", spots=spots, elements=rocks)
    for name, words in (("a_pond", "name"), ("(no name)", "name"), ("rock-001", "Another")):
        press(page, f"a.png › {name}")  # noqa: RUF001
        expect(page.locator("section.card .warning")).to_contain_text(words)
    press(page, "Spots")
    press(page, "Problems")
    page.locator("#problems p", has_text="rock-001").get_by_role("button").click()
    enter(page, "Name", "stone")
    expect(page.locator("#left")).not_to_contain_text("Another")
    press(page, "Spots")
    # What the state leaves out is shown as it will be built.
    expect(page.get_by_label("Placed like an element")).to_be_checked()
    expect(page.get_by_label("Width", exact=True)).to_have_attribute("placeholder", "5")


def test_a_sheet_that_grows_is_noticed_and_repaired(page, editor):
    open_state(page, editor, "Generate", tileAnimations=[animation("sway", 5, 10)])
    old = Image.open(editor.folder / "a.png").copy()
    grown = Image.new("RGBA", (96, 80), "red")
    grown.paste(old)
    grown.save(editor.folder / "a.png")
    expect(page.locator("#right")).to_contain_text("a.png now has 6 × 5 tiles")  # noqa: RUF001
    expect(page.get_by_role("button", name="Generate map")).to_be_disabled()
    press(page, "Repair the picks")
    generate(page)
    packed = Image.open(editor.folder / "output/session/generated/map.png").convert("RGBA")
    colours = {colour for _, colour in packed.getcolors() if colour[3]}
    assert colours == {old.getpixel((16, 16)), old.getpixel((32, 32))}
    press(page, "Tilesets")
    press(page, "Path")
    click(page, "#sheet", 5, 4)
    assert saved_tileset(page, editor)["tileOptions"] == {"groundTile": 7, "pathTile": 29}


def test_a_new_grid_takes_the_picks_along_and_says_what_it_cost(page, editor):
    rocks = [element("rock-001", collisions=[[1, 3]])]
    open_state(page, editor, "Tiles", elements=rocks)
    enter(page, "Tile width", 8)
    expect(page.locator("#notice")).to_contain_text("cuts through the art of 2 picks")
    saved = saved_tileset(page, editor)
    assert saved["tileOptions"]["groundTile"] == 10
    assert saved["elements"][0]["layers"][0]["tiles"] == [[1, 6], [1, 7]]
    enter(page, "Tile width", 99)
    expect(page.locator("#notice")).to_contain_text("leaves no tile")
    expect(page.get_by_label("Tile width")).to_have_value("8")
    enter(page, "Tile width", 40)
    expect(page.locator("#notice")).to_contain_text("1 pick fell off the sheet")
    enter(page, "Tile width", 16)
    assert saved_tileset(page, editor) == tileset(editor.folder, elements=rocks)


def test_picks_can_follow_art_that_was_scaled(page, editor):
    picks = {"tileAnimations": [animation("sway", 5, 15)]}
    open_state(page, editor, "Tiles", **picks)
    halved = tileset(editor.folder, side=8, **picks)
    expect(page.locator("#left")).to_contain_text("now has 2 × 2 tiles")  # noqa: RUF001
    enter(page, "Tile width", 8)
    press(page, "Keep their rows and columns instead")
    enter(page, "Tile height", 8)
    assert saved_tileset(page, editor) == halved


def test_a_state_that_cannot_be_read_says_why_and_replaces_nothing(page, editor):
    write_state(editor.folder / "cave", elements=7)
    write_state(editor.folder / "mine", tileWidth=0)
    open_state(page, editor, "Tiles")
    page.get_by_label("Editor state").select_option(f"cave/{STATE}")
    expect(page.locator("#notice")).to_contain_text(f"cave/{STATE} cannot be opened")
    expect(page.get_by_label("Editor state")).to_have_value(STATE)
    page.get_by_label("Editor state").select_option(f"mine/{STATE}")
    expect(page.locator("#left .error")).to_contain_text("“Tile width”")
    enter(page, "Tile width", 16)
    expect(page.locator("#left .error")).to_have_count(0)


@pytest.mark.parametrize("seed", range(4))
def test_every_kind_of_pick_keeps_its_place(editor, seed):
    chance = random.Random(seed)
    columns, rows = chance.randint(4, 9), chance.randint(4, 9)
    tiles = chance.sample(range(16), 9)

    def state(a, b, c, d, e, f, g, h, i):
        picks = {
            "tileOptions": {"groundTile": a, "randomGroundTiles": [b], "corners": {"1,1": c}},
            "rooms": [{"name": "hall", "tileOptions": {"groundTile": d}}],
            "spots": [{"name": "pond", "spotTile": e, "outerWallsTiles": {"0,0": f}}],
            "tileAnimations": [animation("sway", g, h)],
            "elements": [element("rock-001", collisions=[[3, 2]])],
        }
        return picks, {"pathTile": {"tilesetKey": "a.png", "flatIndex": i}}

    picks, shared = state(*tiles)
    before = {"tilesets": [tileset(editor.folder, **picks)], "globalTileOptions": shared}
    write_sheet(editor.folder / "a.png", columns, rows, (16, 16))
    reply = ask(editor, "POST", "/api/recut", {"state": before, "tileset": 0})[1]
    picks, shared = state(*(tile // 4 * columns + tile % 4 for tile in tiles))
    assert {key: reply["state"]["tilesets"][0][key] for key in picks} == picks
    assert (reply["state"]["globalTileOptions"], reply["shifted"], reply["lost"]) == (shared, 0, 0)


def test_an_image_that_is_refused_is_not_kept_and_a_lost_one_can_be_found(page, editor, tmp_path):
    open_state(page, editor, "Tiles")
    (tmp_path / "bad.png").write_text("not a picture")
    with page.expect_file_chooser() as chooser:
        press(page, "Add a sheet…")
    chooser.value.set_files(tmp_path / "bad.png")
    expect(page.locator("#notice")).to_contain_text("bad.png")
    assert not (editor.folder / "bad.png").exists()
    (editor.folder / "a.png").rename(editor.folder / "moved.png")
    page.get_by_label("Its image is now").select_option("moved.png")
    expect(page.locator("#left")).to_contain_text("4 × 4 tiles")  # noqa: RUF001
    assert saved_tileset(page, editor)["filePath"] == "moved.png"
