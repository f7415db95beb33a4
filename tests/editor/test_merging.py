"""A merge with a newer file goes by what things are, and asks where it cannot tell."""

import copy

import pytest
from editor_page import STATE, click, enter, press, saved_tileset
from editor_project import clip, grow_sheet, notice_disk, open_clips, write_project
from helpers import ask, read, write
from playwright.sync_api import expect
from small_state import animation, element, open_state


def state(*animations, **keys):
    return {"tilesets": [{"filename": "a.png", "tileAnimations": list(animations), **keys}]}


def clips(**named):
    return {"clips": [{"name": name, "clip": each} for name, each in named.items()]}


def retimed(thing, frame):
    thing = copy.deepcopy(thing)
    thing["frames"][frame]["duration_ms" if "name" not in thing else "duration"] = 7
    return thing


def cut(columns, rows, *animations):
    return state(*animations, tileWidth=16, tileHeight=16, tilesetColumns=columns, tileRows=rows)


A, B = animation("a", 1, 2), animation("b", 5, 6)
# The base, mine, theirs, and the merge.
SURE = {
    "renamed here, reordered and retimed there": (
        state(A, B),
        state({**A, "name": "c"}, B),
        state(B, retimed(A, 1)),
        state(B, {**retimed(A, 1), "name": "c"}),
    ),
    "a frame put in front of a repeated one": (
        clips(w=clip(1, 2, 1)),
        clips(w=retimed(clip(1, 2, 1), 2)),
        clips(w=clip(3, 1, 2, 1)),
        clips(w=retimed(clip(3, 1, 2, 1), 3)),
    ),
    "both add": (state(), state(A), state(B), state(B, A)),
    "both add the same": (state(), state(A), state(A, B), state(A, B)),
    "widened on the left there": (
        cut(4, 4, B),
        cut(4, 4, retimed(B, 1), A),
        cut(5, 4, animation("b", 7, 8)),
        cut(5, 4, retimed(animation("b", 7, 8), 1), animation("a", 2, 3)),
    ),
    "widened here": (
        cut(4, 4, A),
        cut(6, 4, A),
        cut(4, 4, A, B),
        cut(6, 4, A, animation("b", 7, 8)),
    ),
}
# The base, mine, theirs, words of the question, and the merge for "yes" and for "no".
OPEN = {
    "deleted there": (
        *(state(A), state(retimed(A, 0)), state()),
        *("no longer has", state(retimed(A, 0)), state()),
    ),
    "deleted here": (
        *(state(A), state(), state(retimed(A, 0))),
        *("You deleted", state(retimed(A, 0)), state()),
    ),
    "one base tile": (
        *(state(), state(A), state(animation("z", 1, 9))),
        *("the base tile 1", state(animation("z", 1, 9)), state(A)),
    ),
    "one name": (
        *(clips(w=clip(1)), clips(x=clip(1)), clips(w=clip(1), x=clip(2))),
        *("the name “x”", clips(w=clip(1), x=clip(2)), clips(x=clip(1))),
    ),
}


def merge(editor, base, mine, theirs, answers=None):
    request = {"path": STATE, "base": base, "newer": theirs, "trees": [mine], "answers": answers}
    reply = ask(editor, "POST", "/api/rebase", request)[1]
    return reply["trees"][0], [question["text"] for question in reply["questions"]]


def test_what_can_be_told_is_merged_and_the_rest_is_asked(editor):
    for name, (*sides, merged) in SURE.items():
        assert merge(editor, *sides) == (merged, []), name
    for name, (*sides, words, if_yes, if_no) in OPEN.items():
        (question,) = merge(editor, *sides)[1]
        assert words in question, name
        assert merge(editor, *sides, {question: True}) == (if_yes, []), name
        assert merge(editor, *sides, {question: False}) == (if_no, []), name


def test_names_that_were_swapped_are_not_trusted(editor):
    sides = state(A, B), state(retimed(A, 0), B), state({**A, "name": "b"}, {**B, "name": "a"})
    question = merge(editor, *sides)[1][0]
    merged = state({**retimed(A, 0), "name": "b"}, {**B, "name": "a"})
    assert merge(editor, *sides, {question: True}) == (merged, [])


def change_on_disk(page, editor, **keys):
    tree = read(editor.folder / STATE)
    tree["tilesets"][0].update(keys)
    write(editor.folder / STATE, tree)
    notice_disk(page)
    press(page, "Save over it")


def test_what_was_renamed_on_disk_is_not_doubled(page, editor):
    rock = element("rock-001", collisions=[[0, 1]])
    open_state(page, editor, "Animations", tileAnimations=[A], elements=[rock])
    enter(page, "Duration of frame 1 in ms", 7)
    press(page, "Elements")
    enter(page, "Quantity", 3)
    stone = {**rock, "name": "stone-001"}
    change_on_disk(page, editor, tileAnimations=[{**A, "name": "flame"}], elements=[stone])
    saved = saved_tileset(page, editor)
    assert saved["tileAnimations"] == [{**retimed(A, 0), "name": "flame"}]
    assert saved["elements"] == [{**stone, "quantity": 3}]


def test_the_page_asks_whether_two_things_are_one(page, editor):
    open_state(page, editor, "Animations", tileAnimations=[A])
    enter(page, "Duration of frame 2 in ms", 7)
    other = animation("flame", 3, 2)
    change_on_disk(page, editor, tileAnimations=[other])
    expect(page.locator("#notice")).to_contain_text("“flame” in the newer file what was the anim")
    press(page, "It is the same")
    assert saved_tileset(page, editor)["tileAnimations"] == [retimed(other, 1)]


@pytest.fixture
def other_tab(page):
    tab = page.context.browser.new_page()
    yield tab
    tab.close()


def test_picks_follow_a_repair_that_another_tab_has_saved(page, other_tab, editor):
    open_state(page, editor, "Tiles")
    press(page, "Path")
    click(page, "#sheet", 2, 2)
    grow_sheet(editor.folder / "a.png", left=1, right=1)
    other_tab.goto(editor.url)
    press(other_tab, "Repair the picks")
    assert saved_tileset(other_tab, editor)["tileOptions"] == {"groundTile": 8}
    notice_disk(page)
    press(page, "Save over it")
    assert saved_tileset(page, editor)["tileOptions"] == {"groundTile": 8, "pathTile": 15}
    expect(page.get_by_role("button", name="Repair the picks")).to_have_count(0)


def test_frames_follow_a_repair_that_another_tab_has_saved(page, other_tab, editor):
    folder = write_project(editor.folder)
    open_clips(page, editor)
    enter(page, "Duration of frame 2 in ms", 7)
    press(page, "Pick frames")
    click(page, "#sheet", 0, 1)
    grow_sheet(folder / "art/sheet.png", left=1)
    open_clips(other_tab, editor)
    press(other_tab, "Repair and save")
    expect(other_tab.locator("#notice")).to_contain_text("Repaired and saved")
    notice_disk(page)
    press(page, "Save over it")
    expect(page.locator("#saved")).to_have_text("All saved")
    frames = read(folder / "town/town.tanim.json")["clips"]["wave"]["frames"]
    assert [(each["variant"], each["duration_ms"]) for each in frames] == [
        (11, 100),
        (12, 7),
        (6, 7),
    ]
