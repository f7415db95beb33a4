"""A Tiled tileset's own animations are edited in place, and other programs play what is saved."""

import json
import random

import pytest
import pytmx
from editor_page import click, durations, enter, press, save, sweep
from editor_project import changed_files, changed_lines, choose, contents, notice_disk, open_clips
from helpers import ask, assert_alike, pixels, read, render, tiled_render, write
from moving_art import SHORE, TORCH, open_coast, write_coast
from playwright.sync_api import expect

FIRST_DURATION = "Duration of frame 1 in ms"


def card(page):
    return page.locator("#animation")


def frames_in(folder, tile):
    """As pytmx reads them: pairs of a tile and a duration."""
    tiled = pytmx.TiledMap(str(folder / "coast.tmx"))
    frames = tiled.get_tile_properties_by_gid(tiled.map_gid(tile + 1)[0][0])["frames"]
    return [(tiled.tiledgidmap[frame.gid] - 1, frame.duration) for frame in frames]


def test_a_click_on_the_map_opens_a_block_and_one_value_is_one_line_a_tile(page, editor):
    open_coast(page, editor)
    before = contents(editor.folder)
    expect(page.get_by_role("group", name="Animations").get_by_role("button")).to_have_count(1)
    click(page, "#map", 1, 1)
    expect(card(page)).to_contain_text("3 × 3, 3 frames")  # noqa: RUF001
    expect(card(page)).to_contain_text("Saved in coast.tsx")
    enter(page, "Duration of frame 2 in ms", 70)
    save(page)
    assert changed_files(before, editor.folder) == ["coast.tsx"]
    lines = changed_lines(before["coast.tsx"].decode(), (editor.folder / "coast.tsx").read_text())
    assert [line for line in lines if line[0] == "+"] == [
        f'+   <frame tileid="{tile + 3}" duration="70"/>\n' for tile in SHORE
    ]
    assert frames_in(editor.folder, 13) == [(13, 200), (16, 70), (19, 200)]
    press(page, "Undo")
    save(page)
    assert contents(editor.folder) == before
    press(page, "Find the frames")
    expect(page.get_by_label("Every frame, ms", exact=True)).to_have_value("200")


def test_found_frames_play_in_tiled_and_pytmx(page, editor, tmp_path):
    open_coast(page, editor, animated=False)
    sweep(page, (0, 0), (2, 2))
    expect(page.get_by_label("Step across")).to_have_value("3")
    count = page.get_by_label("Frames", exact=True).and_(page.locator("input"))
    expect(count).to_have_value("3")
    expect(page.locator("#saved")).to_have_text("All saved")
    press(page, "Accept")
    enter(page, "Speed, ×", 0.5)  # noqa: RUF001
    click(page, "#map", 3, 0)
    expect(count).to_have_value("4")
    press(page, "Accept")
    save(page)
    assert not list(editor.folder.glob("*.json"))
    assert frames_in(editor.folder, 0) == [(0, 200), (3, 200), (6, 200)]
    assert frames_in(editor.folder, TORCH) == [(TORCH + n, 100) for n in range(4)]
    shot = tiled_render(editor.folder / "coast.tmx", tmp_path, 250)
    sheet = pixels(editor.folder / "coast.png")
    assert (pixels(shot)[:48, :48] == sheet[:48, 48:96]).all()
    assert (pixels(shot)[:16, 48:64] == sheet[64:80, 32:48]).all()
    assert_alike(shot, render(editor.folder / "coast.tmx", tmp_path, "--time=250"))


def test_a_proposal_is_adjusted_but_never_overlaps_or_leaves_the_sheet(page, editor):
    open_coast(page, editor, animated=False)
    sweep(page, (0, 0), (2, 2))
    accept = page.get_by_role("button", name="Accept")
    for step, words in ((2, "Frame 2 would overlap"), (5, "Frame 3 would lie off the sheet")):
        enter(page, "Step across", step)
        expect(page.locator("#right .warning")).to_contain_text(words)
        expect(accept).to_be_disabled()
    enter(page, "Step across", 3)
    enter(page, "Frames", 2)
    accept.click()
    press(page, "Pick frames")
    click(page, "#sheet", 4, 0)
    expect(page.locator("#notice")).to_contain_text("would overlap")
    click(page, "#sheet", 6, 0)
    page.get_by_label("Loop").uncheck()
    save(page)
    assert frames_in(editor.folder, 26) == [(26, 100), (29, 100), (32, 0)]


def test_it_is_a_clip_only_while_tiled_cannot_hold_it(page, editor, tmp_path):
    open_coast(page, editor)
    click(page, "#sheet", 1, 1)
    enter(page, FIRST_DURATION, 33.3)
    expect(card(page)).to_contain_text("It has to be a clip, since it has a fraction")
    expect(card(page)).to_contain_text("games that use pytmx, play the tile's own animation")
    save(page)
    clips = read(editor.folder / "coast.tanim.json")["clips"]
    assert [clip["frames"][0]["duration_ms"] for clip in clips.values()] == [33.3] * 9
    assert frames_in(editor.folder, 13)[0] == (13, 200)
    shot = pixels(render(editor.folder / "coast.tmx", tmp_path, "--time=40"))
    assert (shot[:48, :48] == pixels(editor.folder / "coast.png")[:48, 48:96]).all()

    enter(page, FIRST_DURATION, 30)
    press(page, "Save it in the tileset instead")
    expect(card(page)).to_contain_text("Saved in coast.tsx")
    save(page)
    assert "anim_clip" not in (editor.folder / "coast.tsx").read_text()
    assert frames_in(editor.folder, 13) == [(13, 30), (16, 200), (19, 200)]

    before = contents(editor.folder)
    choose(page, "Cells start", "random_start_times")
    choose(page, "Cells start", "default")
    press(page, "Save it in the tileset instead")
    save(page)
    assert contents(editor.folder) == before


def test_a_tileset_opens_without_a_map_and_follows_the_disk(page, editor):
    write_coast(editor.folder)
    (editor.folder / "coast.tmx").unlink()
    page.goto(editor.url)
    press(page, "Tile 0")
    expect(page.locator("#map")).to_be_hidden()
    enter(page, "Every frame, ms", 90)
    save(page)
    file = editor.folder / "coast.tsx"
    file.write_text(file.read_text().replace('"90"', '"55"'))
    notice_disk(page)
    expect(page.get_by_label(FIRST_DURATION)).to_have_value("55")
    choose(page, "Cells start", "random_start_times")
    expect(page.locator("#notice")).to_contain_text("Open a map that uses this tileset")

    enter(page, FIRST_DURATION, 11)
    file.write_text(theirs := file.read_text().replace('"55"', '"66"'))
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("the animation of tile 0")
    assert file.read_text() == theirs
    press(page, "Take the newer file")
    expect(page.get_by_label(FIRST_DURATION)).to_have_value("66")


def test_many_are_retimed_by_a_factor_and_one_tile_alone(page, editor):
    open_coast(page, editor)
    click(page, "#sheet", 0, 4)
    press(page, "Accept")
    page.get_by_text("Retime all 2 animations").click()
    enter(page, "Speed of all, ×", 3)  # noqa: RUF001
    sweep(page, (0, 4), (1, 4))
    enter(page, "Speed of these, ×", 0.5)  # noqa: RUF001
    click(page, "#sheet", 2, 2)
    press(page, "Edit only tile 26")
    press(page, "Reverse")
    assert durations(page) == [67] * 3
    save(page)
    assert frames_in(editor.folder, TORCH)[0] == (TORCH, 66)
    assert frames_in(editor.folder, 26) == [(26, 67), (32, 67), (29, 67)]
    assert frames_in(editor.folder, 25) == [(25, 67), (28, 67), (31, 67)]


def animations_of(editor, path):
    (tileset,) = ask(editor, "POST", "/api/map", {"path": path})[1]["tilesets"]
    listed = {each["tile"]: each["frames"] for each in tileset["animations"] if each["frames"]}
    return tileset, listed


def save_animations(editor, path, wanted, clips=()):
    tileset, now = animations_of(editor, path)
    marks = [
        {
            "target": tileset["animationTarget"] | {"tile": tile},
            "clip": frames,
            "was": now.get(tile),
        }
        for tile, frames in wanted.items()
    ]
    marks += [{"target": tileset["target"] | {"tile": tile}, "clip": "x"} for tile in clips]
    return ask(editor, "POST", "/api/save", {"marks": marks})


def write_form(folder, form):
    """Saves the coast in one of Tiled's forms. Gives the map, and the file with its tileset."""
    write_coast(folder)
    tmx, tsx = folder / "coast.tmx", folder / "coast.tsx"
    if form == "tsx":
        tsx.write_bytes(tsx.read_bytes().replace(b"\n", b"\r\n"))
        return tmx, tsx
    if form == "tmx":
        inner = tsx.read_text().split("\n", 1)[1].replace("<tileset", '<tileset firstgid="1"')
        tmx.write_text(tmx.read_text().replace('<tileset firstgid="1" source="coast.tsx"/>', inner))
        return tmx, tmx
    frames = [{"duration": 200, "tileid": tile, "note": tile} for tile in (0, 3, 6)]
    tileset = {"columns": 12, "image": "coast.png", "imagewidth": 192, "imageheight": 96}
    tileset |= {"name": "coast", "tilecount": 72, "tilewidth": 16, "tileheight": 16}
    old = {"0": {"animation": frames}}
    tileset["tiles"] = old if form == "old" else [{"animation": frames, "id": 0}]
    holder = folder / ("coast.tsj" if form == "tsj" else "coast.tmj")
    layer = {"type": "tilelayer", "name": "a", "width": 6, "height": 1, "data": [1, 2, 3, 4, 5, 6]}
    layer |= {"visible": True, "opacity": 1}
    size = {"width": 6, "height": 1, "tilewidth": 16, "tileheight": 16}
    listed = {"firstgid": 1, **({"source": holder.name} if form == "tsj" else tileset)}
    document = {"orientation": "orthogonal", **size, "layers": [layer], "tilesets": [listed]}
    (folder / "coast.tsj").write_text(json.dumps(tileset, indent=1))
    (folder / "coast.tmj").write_text(json.dumps(document, indent=1))
    return folder / "coast.tmj", holder


@pytest.mark.parametrize("form", ["tsx", "tmx", "tsj", "tmj", "old"])
def test_any_edit_of_any_form_reads_back_and_can_be_taken_back(editor, tmp_path, form):
    file, holder = write_form(editor.folder, form)
    original = holder.read_bytes()
    first = now = animations_of(editor, file.name)[1]
    assert save_animations(editor, file.name, {0: [[0, 200], [3, 75], [6, 200]]})[0] == 200
    assert holder.read_bytes().replace(b"75", b"200") == original
    chance = random.Random(form)
    for _ in range(12):
        wanted = {}
        for tile in chance.sample((0, 1, 2, 3, 4, 5, 71), 3):
            frames = list(now.get(tile) or [])
            start = chance.randint(0, len(frames))
            added = [
                [chance.randrange(9), chance.choice((100, 200))] for _ in range(chance.randrange(3))
            ]
            frames[start : chance.randint(start, len(frames))] = added
            wanted[tile] = frames if frames and chance.random() < 0.8 else None
        before = animations_of(editor, file.name)[1]
        assert save_animations(editor, file.name, wanted)[1]["conflicts"] == []
        now = animations_of(editor, file.name)[1]
        assert now == {tile: frames for tile, frames in (before | wanted).items() if frames}
    assert_alike(tiled_render(file, tmp_path, 350), render(file, tmp_path, "--time=350"))
    save_animations(editor, file.name, {tile: first.get(tile) for tile in now | first})
    assert holder.read_bytes() == original


def test_what_tiled_could_not_read_is_not_written(editor):
    file, holder = write_form(editor.folder, "tsj")
    before = holder.read_text()
    for frames in ([[1, 0.5]], [[-1, 5]], [[1]], "text"):
        assert save_animations(editor, file.name, {1: frames})[1]["conflicts"]
    mark = {"target": animations_of(editor, file.name)[0]["animationTarget"], "clip": [[1, 5]]}
    assert holder.read_text() == before
    write(holder, read(holder) | {"columns": 13})
    (conflict,) = ask(editor, "POST", "/api/save", {"marks": [mark]})[1]["conflicts"]
    assert (conflict["kind"], conflict["places"]) == (
        "lost",
        ["the animation of tile 0 in 12 columns"],
    )


def test_a_map_that_is_used_as_a_sheet_is_animated(page, editor, tmp_path):
    folder = editor.folder
    write_coast(folder, animated=False)
    (folder / "bay.tmx").write_text(
        """<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="b" tilewidth="16" tileheight="16">
        <image source="coast.tmx"/></tileset>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"""
    )
    before = contents(folder)
    open_clips(page, editor)
    click(page, "#sheet", 0, 0)
    press(page, "Pick frames by hand")
    click(page, "#sheet", 1, 2)
    save(page)
    assert changed_files(before, folder) == ["bay.tmx"]
    shot = pixels(tiled_render(folder / "bay.tmx", tmp_path, 150))
    assert (shot == pixels(folder / "coast.png")[32:48, 16:32]).all()
