"""The Tilesets and Generate views, in Chromium against the real server."""

import re

import pytest
from editor_page import (
    STATE,
    click,
    enter,
    map_picture,
    open_village,
    place,
    press,
    save,
    saved_tileset,
)
from helpers import (
    ROOT,
    VILLAGE,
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


def test_from_a_png_to_an_animated_map(page, editor, tmp_path):
    page.goto(editor.url)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a sheet…")
    chooser.value.set_files(write_sheet(tmp_path / "<b>x.png", size=(16, 16)))
    expect(page.locator("#left")).to_contain_text("4 × 4 tiles")  # noqa: RUF001
    press(page, "Animations")
    press(page, "Add animation")
    for column in (1, 2, 3):
        click(page, "#sheet", column, 0)
    expect(page.locator("#right")).to_contain_text("nothing uses its base tile, 1")
    enter(page, "Name (base #1)", "<b>x</b>")
    press(page, "Tiles")
    press(page, "Ground")
    click(page, "#sheet", 1, 0)
    press(page, "Elements")
    press(page, "Add element")
    page.locator("#sheet").focus()
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowRight", "Enter"):
        page.keyboard.press(key)
    press(page, "Spots")
    press(page, "Add spot")
    press(page, "Spot tile")
    click(page, "#sheet", 3, 3)
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    assert saved_tileset(page, editor)["elements"][0]["layers"] == [
        {"type": "collisions", "tiles": [[2, 1], [2, 2]]}
    ]

    press(page, "Generate")
    press(page, "Generate map")
    expect(page.locator("#right")).to_contain_text("<b>x</b>: plays on")
    assert page.locator("b").count() == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="generated/map.json").click()
    assert len(read(download.value.path())["tilesets"][0]["tiles"][0]["animation"]) == 3
    page.get_by_label("Time").fill("250")
    expected = render(editor.folder / "output/session/generated/map.json", tmp_path, "--time=250")
    wait_for(lambda: (pixels(map_picture(page, expected.size)) == pixels(expected)).all())


def test_reordering_removing_and_undo(village, editor):
    before = read(VILLAGE)["tilesets"][0]["tileAnimations"]
    tiles = [frame["tile"] for frame in before[0]["frames"]]
    torch = village.get_by_role("region", name="torch")
    daisies = village.get_by_role("button", name="daisies")
    enter(torch, "Duration of frame 3 in ms", 70)
    torch.locator("li .picture").nth(2).drag_to(torch.locator("li .picture").nth(0))
    torch.locator("li .picture").nth(1).drag_to(daisies)
    moved, untouched, *_ = saved_tileset(village, editor)["tileAnimations"]
    assert (moved["baseTile"], moved["frames"][0], untouched) == (
        tiles[2],
        {"tile": tiles[2], "duration": 70},
        before[1],
    )

    torch.get_by_role("button", name="Pick frames").click()
    click(village, "#sheet", tiles[2] % 12, tiles[2] // 12, button="right")
    assert saved_tileset(village, editor)["tileAnimations"][0]["baseTile"] == tiles[0]
    torch.locator("li").nth(0).press("Shift+ArrowRight")
    assert saved_tileset(village, editor)["tileAnimations"][0]["baseTile"] == tiles[1]
    for key in ["Control+z"] * 5 + ["Control+y", "Control+z"]:
        village.keyboard.press(key)
    save(village)
    assert read(editor.folder / STATE) == read(VILLAGE)


def test_skip_generate_unskip(village, editor):
    for skip, words in ((True, "pond: dropped"), (False, "pond: plays on")):
        press(village, "Tilesets")
        village.get_by_label("Skip tile animations").set_checked(skip)
        assert len(saved_tileset(village, editor)["tileAnimations"]) == 4
        press(village, "Generate")
        press(village, "Generate map")
        expect(village.locator("#right")).to_contain_text(words)
        assert (
            '"animation"' in (editor.folder / "output/village/generated/map.json").read_text()
        ) != skip


def test_a_block_retiming_and_merge(village, editor, tmp_path):
    content = list(write_sheet(tmp_path / "more.png", size=(16, 16)).read_bytes())
    dropped = village.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "more.png"));
            return transfer;
        }""",
        content,
    )
    village.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(village.locator("#left")).to_contain_text("4 × 4 tiles")  # noqa: RUF001
    expect(village.locator("#sheet")).to_have_attribute("data-view", re.compile(",8$"))
    sheet = village.locator("#sheet")
    sheet.drag_to(
        sheet,
        source_position=place(village, "#sheet", 0, 0),
        target_position=place(village, "#sheet", 1, 1),
    )
    press(village, "Accept")
    enter(village, "Every frame, ms", 90)
    press(village, "Tiles")
    press(village, "Path")
    click(village, "#sheet", 0, 0)
    press(village, "Merge onto one sheet")
    expect(village.locator("#left")).to_contain_text("merged.png")
    animations = saved_tileset(village, editor)["tileAnimations"]
    assert [(f["tile"], f["duration"]) for f in animations[-1]["frames"]] == [(109, 90), (111, 90)]
    assert len(animations) == 8


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_a_sheet_of_another_format_is_taken(kind, page, editor, tmp_path):
    Image.open(VILLAGE.parent / "village.png").save(tmp_path / f"sheet.{kind}")
    page.goto(editor.url)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a sheet…")
    chooser.value.set_files(tmp_path / f"sheet.{kind}")
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    assert saved_tileset(page, editor)["imageWidth"] == 192


def test_an_aseprite_file_is_taken_as_a_sheet(page, editor):
    page.goto(editor.url)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a sheet…")
    chooser.value.set_files(ROOT / "examples/pond/pond.aseprite")
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    assert saved_tileset(page, editor)["filename"] == "pond.aseprite"


def test_a_large_state_from_reldens_keeps_the_page_small(page, editor):
    write_sheet(editor.folder / "big.png", 128, 64, (16, 16))
    animations = [
        {
            "name": f"a{n}",
            "baseTile": str(n),
            "frames": [{"tile": n + step, "duration": ""} for step in range(4)],
        }
        for n in range(500)
    ]
    animations[498]["frames"][1]["tile"] = -1
    grid = {
        "imageWidth": 2048,
        "imageHeight": 1024,
        "tileWidth": 16,
        "tileHeight": 16,
        "tilesetColumns": 128,
        "tileRows": 64,
        "tileCount": 8192,
    }
    write(
        editor.folder / STATE,
        {
            "tilesets": [
                {
                    "filename": "big.png",
                    "filePath": "/srv/x/big.png",
                    "bgColor": None,
                    **grid,
                    "tileAnimations": animations,
                }
            ]
        },
    )
    page.goto(editor.url)
    press(page, "Make them numbers")
    press(page, "Animations")
    enter(page, "Filter by name", "A499")
    press(page, "a499")
    enter(page, "Every frame, ms", 55)
    expect(page.get_by_label("Duration of frame 4 in ms")).to_have_attribute("placeholder", "55")
    enter(page, "Filter by name", "")
    assert page.locator("*").count() < 1500
    # Unused animations are marked on their cards, and do not use up the list of warnings.
    expect(page.get_by_text("further warnings")).to_have_count(0)
    press(page, "big.png › a498")  # noqa: RUF001
    expect(page.get_by_role("region", name="a498").get_by_text("is dropped")).to_be_in_viewport()
    press(page, "Add animation")
    expect(page.get_by_role("region", name="animation-001")).to_be_in_viewport()
    tileset = saved_tileset(page, editor)
    assert (tileset["tileAnimations"][499]["baseTile"], "bgColor" in tileset) == (499, True)
