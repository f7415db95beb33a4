"""The Animate view knows the project: which clips each map gets, and who uses what."""

import os

import pytest
from editor_page import assign, canvas_picture, click, enter, map_picture, press, save
from editor_project import (
    TILED_MAP,
    changed_files,
    choose,
    clip,
    clip_map,
    contents,
    notice_disk,
    open_clips,
    open_map,
    questions_of,
    sidecar,
    write_project,
)
from helpers import diagnostics, pixels, read, render, wait_for, write, write_sheet
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def folder(editor):
    return write_project(editor.folder)


def assert_plays_as_rendered(page, map_file, tmp_path):
    page.get_by_label("Time").fill("150")
    page.mouse.move(0, 0)
    expected = render(map_file, tmp_path, "--time=150")
    wait_for(lambda: (pixels(map_picture(page, expected.size)) == pixels(expected)).all())


def test_a_rename_follows_into_every_file_as_one_save_and_one_undo(page, editor, folder):
    cells = clip_map(wave=15)
    cells["data"]["layers"][0]["tiles"]["1;0"]["properties"] = {"anim_clip": "wave"}
    write(folder / "town/b.json", cells)
    before = contents(folder)
    open_clips(page, editor)
    expect(page.get_by_role("region", name="Used in").get_by_role("button")).to_have_text(
        ["town/a.json", "town/b.json", "town/c.tmx"]
    )
    enter(page, "Clip name", "surf")
    save(page)
    renamed = ["art/shared.tsx", "town/a.json", "town/b.json", "town/town.tanim.json"]
    assert changed_files(before, folder) == renamed
    for name in renamed:
        assert (folder / name).read_bytes() == before[name].replace(b'"wave"', b'"surf"')
    assert diagnostics(folder) == []
    press(page, "Undo")
    save(page)
    assert changed_files(before, folder) == []


def test_a_rename_through_a_shared_tileset_takes_the_other_sidecar_along(page, editor, folder):
    (folder / "wild/pit.tmx").write_text(TILED_MAP.format("3,3,3,3"))
    (folder / "town/torn.json").write_text((folder / "town/a.json").read_text()[:-9])
    asked = questions_of(page)
    open_clips(page, editor)
    enter(page, "Clip name", "surf")
    save(page)
    assert "wild/cave.tanim.json" in asked[0]
    assert "town/torn.json" in asked[0]
    assert list(read(folder / "wild/cave.tanim.json")["clips"]) == ["surf"]
    assert [finding["code"] for finding in diagnostics(folder, status=1)] == ["syntax"]


def test_deleting_a_clip_in_use_asks_and_a_double_click_deletes_one(page, editor, folder):
    asked = questions_of(page)
    open_clips(page, editor)
    page.get_by_role("button", name="Delete").dblclick()
    save(page)
    assert list(read(folder / "town/town.tanim.json")["clips"]) == ["spare"]
    press(page, "Delete")
    save(page)
    assert read(folder / "town/town.tanim.json")["clips"] == {}
    assert len(asked) == 1
    assert "town/a.json, town/b.json, town/c.tmx" in asked[0]
    assert "cave" not in asked[0]


def test_a_broken_file_is_listed_and_nothing_stands_in_for_it(page, editor, folder, tmp_path):
    whole = (folder / "wild/cave.tanim.json").read_text()
    (folder / "wild/cave.tanim.json").write_text(whole.replace(",", "", 1))
    (folder / "town/torn.json").write_text((folder / "town/a.json").read_text()[:-9])
    for deep in ("elements/m.json", "a/b/c/d/e/f/g/m.json"):
        write(folder / deep, {**clip_map(), "resources": [], "data": {}})
    page.goto(editor.url)
    maps = page.get_by_label("Map or tileset", exact=True)
    for text in ("elements/m.json", "a/b/c/d/e/f/g/m.json", "town/torn.json (broken)"):
        expect(maps).to_contain_text(text)
    choose(page, "Map or tileset", "wild/cave.json")
    expect(page.locator("#right")).to_contain_text("wild/cave.tanim.json, line 1")
    expect(page.get_by_role("button", name="Add clip")).to_be_disabled()
    expect(page.get_by_label("Clip name")).to_have_count(0)
    assert_plays_as_rendered(page, folder / "wild/cave.json", tmp_path)
    (folder / "wild/cave.tanim.json").write_text(whole)
    expect(page.get_by_label("Clip name")).to_have_value("wave")

    press(page, "Problems")
    expect(page.locator("#problems")).to_contain_text("1 error, 0 warnings")
    expect(page.locator("#problems")).to_contain_text(diagnostics(folder, status=1)[0]["message"])
    press(page, "town/torn.json, line 1")
    expect(page.locator("#map-bar")).to_have_text("town/torn.json cannot be shown.")


def test_new_clips_go_where_their_map_finds_them(page, editor, folder, tmp_path):
    (folder / "wild/cave.tanim.json").unlink()
    write(folder / "town/zed.tanim.json", sidecar(**{"clip-1": clip(5)}))
    open_clips(page, editor)
    press(page, "Add clip")
    click(page, "#sheet", 1, 1)
    expect(page.get_by_label("Clip name")).to_have_value("clip-2")
    enter(page, "Clip name", "clip-1")
    expect(page.locator("#notice")).to_contain_text("town/zed.tanim.json")
    expect(page.get_by_label("Clip name")).to_have_value("clip-2")

    open_map(page, "wild/cave.json")
    choose(page, "Sidecar", "town/town.tanim.json")
    assign(page, 0, 0)
    expect(page.locator("#notice")).to_contain_text("does not get the clips")
    choose(page, "Sidecar", "wild/cave.tanim.json")
    press(page, "Add clip")
    click(page, "#sheet", 3, 3)
    assign(page, 0, 0)
    save(page)
    assert "clip-2" in read(folder / "town/town.tanim.json")["clips"]
    assert list(read(folder / "wild/cave.tanim.json")["clips"]) == ["clip-3"]
    assert_plays_as_rendered(page, folder / "wild/cave.json", tmp_path)
    shot = pixels(render(folder / "wild/cave.json", tmp_path))
    assert (shot[0, 0] == pixels(folder / "art/sheet.png")[63, 63]).all()


def test_a_shared_tileset_is_named_and_the_other_map_can_be_served(page, editor, folder):
    (folder / "wild/pit.tmx").write_text(TILED_MAP.format("1,1,1,1"))
    open_clips(page, editor)
    open_map(page, "town/c.tmx")
    press(page, "spare")
    assign(page, 0, 0)
    expect(page.locator("#to-save")).to_have_text("Save writes art/shared.tsx")
    expect(page.locator("#right")).to_contain_text("wild/pit.tmx paints the same tile")
    press(page, "Give it a copy")
    save(page)
    assert diagnostics(folder) == []


def test_changes_on_disk_show_without_a_reload(page, editor, folder, tmp_path):
    open_clips(page, editor)
    write_sheet(folder / "art/new.png", 6, 4, (16, 16))
    os.replace(folder / "art/new.png", folder / "art/sheet.png")
    write(folder / "town/town.tanim.json", sidecar(wave=clip(20, 21, 23)))
    write(folder / "town/a.json", clip_map(wave=0))
    write(folder / "town/d.json", clip_map())
    expect(page.locator(".frames li")).to_have_count(3)
    expect(page.get_by_role("region", name="Used in")).to_contain_text("town/d.json")
    assert_plays_as_rendered(page, folder / "town/a.json", tmp_path)
    art = Image.open(folder / "art/sheet.png").crop((32, 48, 48, 64))
    wait_for(
        lambda: (
            pixels(canvas_picture(page.locator(".frames .picture").first)) == pixels(art)
        ).all()
    )
    expect(page.locator("#saved")).to_have_text("All saved")
    (folder / "town/a.json").unlink()
    notice_disk(page)
    expect(page.locator("#map-bar")).to_have_text("town/a.json cannot be shown.")
