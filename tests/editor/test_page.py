"""The editor's page, in Chromium against the real server."""

import base64
import io
import re
import shutil

import pytest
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

STATE = "session-editor-state.json"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(scope, label, value):
    scope.get_by_label(label, exact=True).fill(str(value))
    scope.get_by_label(label, exact=True).press("Enter")


def place(page, canvas, column, row):
    """The middle of a 16 px cell, in the canvas."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    left, top, zoom = map(float, page.locator(canvas).get_attribute("data-view").split(","))
    return {"x": left + (column + 0.5) * 16 * zoom, "y": top + (row + 0.5) * 16 * zoom}


def click(page, canvas, column, row, **options):
    page.locator(canvas).click(position=place(page, canvas, column, row), **options)


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("All saved")


def saved_tileset(page, editor):
    save(page)
    return read(editor.folder / STATE)["tilesets"][0]


def map_picture(page, size):
    """The map's canvas, at the map's own size."""
    left, top, zoom = (
        int(float(part)) for part in page.locator("#map").get_attribute("data-view").split(",")
    )
    address = page.locator("#map").evaluate("(canvas) => canvas.toDataURL()")
    canvas = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    return canvas.crop((left, top, left + size[0] * zoom, top + size[1] * zoom)).resize(
        size, Image.Resampling.NEAREST
    )


@pytest.fixture
def village(page, editor):
    shutil.copytree(VILLAGE.parent, editor.folder, dirs_exist_ok=True)
    page.goto(editor.url)
    press(page, "Animations")
    expect(
        page.get_by_role("region", name="torch").get_by_label("Duration of frame 1 in ms")
    ).to_have_attribute("placeholder", "100")
    return page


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
    torch, daisies = (village.get_by_role("region", name=name) for name in ("torch", "daisies"))
    enter(torch, "Duration of frame 3 in ms", 70)
    torch.locator("li .tile").nth(2).drag_to(torch.locator("li .tile").nth(0))
    torch.locator("li .tile").nth(1).drag_to(daisies.locator("li .tile").nth(0))
    moved, untouched, _ = saved_tileset(village, editor)["tileAnimations"]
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
        assert len(saved_tileset(village, editor)["tileAnimations"]) == 3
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
    village.get_by_text("Animate a block").click()
    enter(village, "Frame count", 2)
    press(village, "Animate block")
    village.get_by_text("Retime many").click()
    enter(village, "New duration, ms", 90)
    press(village, "Retime 4")
    press(village, "Tiles")
    press(village, "Path")
    click(village, "#sheet", 0, 0)
    press(village, "Merge onto one sheet")
    expect(village.locator("#left")).to_contain_text("merged.png")
    animations = saved_tileset(village, editor)["tileAnimations"]
    assert [(f["tile"], f["duration"]) for f in animations[-1]["frames"]] == [(85, 90), (87, 90)]
    assert len(animations) == 7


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


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_a_sheet_of_another_format_is_taken(kind, page, editor, tmp_path):
    Image.open(VILLAGE.parent / "village.png").save(tmp_path / f"sheet.{kind}")
    page.goto(editor.url)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a sheet…")
    chooser.value.set_files(tmp_path / f"sheet.{kind}")
    expect(page.locator("#saved")).to_have_text("Unsaved changes")
    assert saved_tileset(page, editor)["imageWidth"] == 192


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
    animations[498]["frames"][1]["tile"] = 9999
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
    press(page, "Animations")
    enter(page, "Filter by name", "a499")
    enter(page, "Duration, ms", 55)
    expect(page.get_by_label("Duration of frame 4 in ms")).to_have_attribute("placeholder", "55")
    enter(page, "Filter by name", "")
    assert page.locator("*").count() < 1500
    # Unused animations are marked on their cards, and do not use up the list of warnings.
    expect(page.get_by_text("a frame of animation")).to_be_visible()
    expect(page.get_by_text("further warnings")).to_have_count(0)
    tileset = saved_tileset(page, editor)
    assert (tileset["tileAnimations"][499]["baseTile"], "bgColor" in tileset) == (499, True)
