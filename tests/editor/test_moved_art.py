"""When a sheet changes, picks, frames and cells follow their art by its pixels."""

import base64
import gzip
import random
import shutil
import zlib

import numpy as np
import pytest
from editor_page import STATE, press, saved_tileset
from editor_project import (
    changed_files,
    contents,
    grow_sheet,
    notice_disk,
    open_clips,
    write_project,
)
from helpers import (
    ask,
    diagnostics,
    pixels,
    read,
    render,
    tiled_render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image
from playwright.sync_api import expect
from small_state import animation, element, open_state, tileset, write_state

MAPS = ("town/a.json", "town/b.json", "town/c.tmx", "wild/cave.json")
PICKS = {"tileAnimations": [animation("sway", 5, 10)]}


def test_picks_follow_a_sheet_that_grew_on_the_left_and_above(page, editor):
    open_state(page, editor, "Tiles", elements=[element("rock-001", collisions=[[1, 3]])], **PICKS)
    grow_sheet(editor.folder / "a.png", left=2, top=1)
    notice_disk(page)
    for _ in range(2):
        press(page, "Repair the picks")
        saved = saved_tileset(page, editor)
        assert saved["tileAnimations"] == [animation("sway", 15, 22)]
        assert saved["elements"][0]["layers"][0]["tiles"] == [[2, 5]]
        press(page, "Undo")


def test_a_state_without_columns_notices_a_wider_sheet(page, editor):
    bare = tileset(editor.folder, **PICKS)
    for key in ("tilesetColumns", "tileRows", "tileCount"):
        del bare[key]
    write(editor.folder / STATE, {"tilesets": [bare]})
    page.goto(editor.url)
    expect(page.locator("#left")).to_contain_text("picks would shift if the sheet got wider")
    grow_sheet(editor.folder / "a.png", right=2)
    notice_disk(page)
    press(page, "Repair the picks")
    assert saved_tileset(page, editor)["tileAnimations"] == [animation("sway", 7, 14)]


def test_the_side_is_asked_for_if_the_old_pixels_are_not_known(page, editor):
    write_state(editor.folder, **PICKS)
    grow_sheet(editor.folder / "a.png", left=1)
    page.goto(editor.url)
    page.get_by_label("The old art is now at the").select_option("top right")
    press(page, "Repair the picks")
    assert saved_tileset(page, editor)["tileAnimations"] == [animation("sway", 7, 13)]


def test_a_repainted_sheet_can_replace_the_image(page, editor, tmp_path):
    open_state(page, editor, "Tiles", **PICKS)
    grow_sheet(shutil.copy(editor.folder / "a.png", tmp_path / "a.png"), top=1)
    with page.expect_file_chooser() as chooser:
        press(page, "Add a sheet…")
    chooser.value.set_files(tmp_path / "a.png")
    press(page, "Replace its image")
    saved = saved_tileset(page, editor)
    assert (saved["filePath"], saved["tileAnimations"]) == ("a-2.png", [animation("sway", 9, 14)])
    assert len(read(editor.folder / STATE)["tilesets"]) == 1
    expect(page.get_by_role("button", name="Repair the picks")).to_have_count(0)


def test_every_file_is_repaired_and_undone_as_one(page, editor, tmp_path):
    folder = write_project(editor.folder)
    shots = [pixels(render(folder / name, tmp_path, "--time=150")) for name in MAPS]
    open_clips(page, editor)
    grow_sheet(folder / "art/sheet.png", left=2, top=1)
    before = contents(folder)
    notice_disk(page)
    press(page, "Repair and save")
    expect(page.locator("#notice")).to_contain_text("Repaired and saved 7 files")
    for name, shot in zip(MAPS, shots, strict=True):
        assert (pixels(render(folder / name, tmp_path, "--time=150")) == shot).all()
    assert diagnostics(folder) == []
    press(page, "Undo")
    press(page, "Leave them")
    expect(page.get_by_role("button", name="Repair and save")).to_have_count(0)
    assert changed_files(before, folder) == []


def moved_files(editor):
    ask(editor, "GET", "/api/project")
    sheets = ask(editor, "POST", "/api/moved", {})[1]["sheets"]
    return {file["path"]: file["isDoubtful"] for sheet in sheets for file in sheet["files"]}


def repair(editor, image):
    request = {"image": image, "files": list(moved_files(editor))}
    return ask(editor, "POST", "/api/repair", request)[1]


def test_only_art_that_moved_needs_a_repair(editor):
    folder = write_project(editor.folder)
    assert moved_files(editor) == {}
    sheet = Image.open(folder / "art/sheet.png").copy()
    sheet.paste("blue", (32, 0, 48, 16))
    sheet.save(folder / "art/sheet.png")
    grow_sheet(folder / "art/sheet.png", bottom=1)
    assert moved_files(editor) == {}
    grow_sheet(folder / "art/sheet.png", left=1)
    write(folder / "town/b.json", read(folder / "town/b.json"))
    assert [path for path, is_doubtful in moved_files(editor).items() if is_doubtful] == [
        "town/b.json"
    ]


@pytest.mark.parametrize(
    ("seed", "name", "encoding"),
    [(0, "m.tmx", "csv"), (1, "m.tmx", "zlib"), (2, "m.tmj", "csv"), (3, "m.tmj", "gzip")],
)
def test_tiled_draws_a_repaired_map_as_before(editor, tmp_path, seed, name, encoding):
    """The first of two sheets is shuffled and grown, so the second's gids move too."""
    chance, folder = random.Random(seed), editor.folder
    grid = {"tilewidth": 16, "tileheight": 16}
    tilesets = []
    for first, image in ((1, "a.png"), (17, "other.png")):
        write_sheet(folder / image, size=(16, 16))
        size = {"columns": 4, "tilecount": 16, "imagewidth": 64, "imageheight": 64}
        tilesets.append({"name": image, "firstgid": first, "image": image, **grid, **size})
    frames = [{"tileid": tile, "duration": 100} for tile in (3, 12)]
    tilesets[0]["tiles"] = [{"id": 3, "animation": frames}]
    gids = [gid | chance.choice([0, 1 << 31]) for gid in range(1, 33)]
    area = {"width": 8, "height": 4}
    thing = {"id": 1, "gid": 20, "x": 0, "y": 16, "width": 16, "height": 16, "visible": True}
    layers = [
        {"type": "tilelayer", "name": "l", **area, **cells_as(gids, encoding)},
        {"type": "objectgroup", "name": "o", "objects": [thing]},
    ]
    whole = {"orientation": "orthogonal", **grid, **area, "tilesets": tilesets, "layers": layers}
    tilereel("convert", write(folder / "source.tmj", whole), "-o", folder / name)
    (folder / "source.tmj").unlink()
    shot = pixels(tiled_render(folder / name, tmp_path, 150))
    assert moved_files(editor) == {}

    old = Image.open(folder / "a.png").copy()
    grown = Image.new("RGBA", (96, 80))
    for tile, place in enumerate(chance.sample(range(30), 16)):
        x, y = tile % 4 * 16, tile // 4 * 16
        grown.paste(old.crop((x, y, x + 16, y + 16)), (place % 6 * 16, place // 6 * 16))
    grown.save(folder / "a.png")
    assert repair(editor, "a.png") == {"id": 0, "written": 1, "lost": 0}
    assert (pixels(tiled_render(folder / name, tmp_path, 150)) == shot).all()
    assert moved_files(editor) == {}


def cells_as(gids, encoding):
    if encoding == "csv":
        return {"data": gids}
    packed = {"zlib": zlib, "gzip": gzip}[encoding].compress(np.array(gids, "<u4").tobytes())
    return {
        "encoding": "base64",
        "compression": encoding,
        "data": base64.b64encode(packed).decode(),
    }


def test_a_file_that_only_another_corner_would_change_is_repaired(editor):
    folder = write_project(editor.folder)
    assert moved_files(editor) == {}
    Image.new("RGBA", (64, 96), "red").save(folder / "art/sheet.png")
    request = {"image": "art/sheet.png", "files": list(moved_files(editor)), "corner": 2}
    ask(editor, "POST", "/api/repair", request)
    assert "9,10,11,12" in (folder / "town/c.tmx").read_text()
    assert moved_files(editor) == {}


TEMPLATES = {
    "lamp.tx": '<template><tileset firstgid="1" source="shared.tsx"/>'
    '<object gid="6" width="16" height="16"/></template>',
    "sign.tj": '{"type": "template", "tileset": {"firstgid": 3, "source": "shared.tsx"},'
    ' "object": {"gid": 2147483660, "width": 16, "height": 16}}',
}
TEMPLATE_MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="own" tilewidth="16" tileheight="16"><image source="own.png"/></tileset>
 <objectgroup id="1">
  <object id="1" template="lamp.tx" x="0" y="16"/><object id="2" template="sign.tj" x="16" y="16"/>
 </objectgroup>
</map>"""


def write_templates(art):
    """Returns a map that has the shared tileset only through its templates."""
    write_sheet(art / "own.png", size=(16, 16))
    for name, text in {**TEMPLATES, "things.tmx": TEMPLATE_MAP}.items():
        (art / name).write_text(text)
    return art / "things.tmx"


def test_templates_follow_their_art(editor, tmp_path):
    things = write_templates(write_project(editor.folder) / "art")
    shot = pixels(tiled_render(things, tmp_path, 0))
    assert moved_files(editor) == {}
    grow_sheet(editor.folder / "art/sheet.png", left=2, top=1)
    repair(editor, "art/sheet.png")
    assert things.read_text() == TEMPLATE_MAP
    assert (pixels(tiled_render(things, tmp_path, 0)) == shot).all()


def test_tiled_files_are_repaired_for_a_change_that_the_editor_did_not_see(page, editor, tmp_path):
    staged = write_project(tmp_path / "staged")
    maps = ["town/c.tmx", write_templates(staged / "art").relative_to(staged)]
    shots = [pixels(render(staged / name, tmp_path, "--time=150")) for name in maps]
    grow_sheet(staged / "art/sheet.png", left=2)
    before = contents(shutil.copytree(staged, editor.folder, dirs_exist_ok=True))
    open_clips(page, editor)
    page.get_by_label("The old art is now at the").select_option("top right")
    page.get_by_role("region", name="Repair for").locator("summary").click()
    expect(page.get_by_role("checkbox", name="town/a.json")).not_to_be_checked()
    page.get_by_role("checkbox", name="town/town.tanim.json").check()
    press(page, "Repair and save")
    expect(page.locator("#notice")).to_contain_text("Repaired and saved 5 files")
    for name, shot in zip(maps, shots, strict=True):
        assert (pixels(render(editor.folder / name, tmp_path, "--time=150")) == shot).all()
    press(page, "Undo")
    press(page, "Leave them")
    expect(page.get_by_role("button", name="Repair and save")).to_have_count(0)
    assert changed_files(before, editor.folder) == []
