"""No gesture in the Tilesets view does harm. Dragging and typing are tried in both browsers."""

from editor_page import STATE, click, enter, press, saved_tileset, sweep
from helpers import read, wait_for
from playwright.sync_api import expect
from small_state import animation, element, open_state, tileset, write_state


def frame(number, part=""):
    return f'li[aria-label^="Frame {number},"] {part}'


def open_animation(user, editor, **keys):
    write_state(editor.folder, tileAnimations=[animation("sway", 5, 6, 7, **keys)])
    user.goto(editor.url)
    user.click("nav[aria-label=Panels] button:last-child")
    user.expect(frame(1, "input"), "200", "placeholder")


def saved_frames(user, editor):
    user.press("Control+s")
    user.expect("#saved", "All saved", "textContent")
    saved = read(editor.folder / STATE)["tilesets"][0]["tileAnimations"][0]
    return saved["baseTile"], [(each["tile"], each["duration"]) for each in saved["frames"]]


def test_a_frame_is_dragged_by_its_picture_and_not_by_its_duration(user, editor):
    frames = [{"tile": 5, "duration": None}, {"tile": 6, "duration": 300}]
    open_animation(user, editor, frames=frames)
    user.drag(user.point(frame(2, "input"), 0.9), user.point(frame(1, "input")))
    user.type("70")
    user.press("Enter")
    assert saved_frames(user, editor) == (5, [(5, None), (6, 70)])
    user.drag(user.point(frame(2, ".picture")), user.point(frame(1, ".picture")))
    assert saved_frames(user, editor) == (6, [(6, 70), (5, None)])


def test_typing_in_a_strip(user, editor):
    open_animation(user, editor)
    field = frame(1, "input")
    user.click(field)
    user.press("ArrowUp")
    user.expect(field, "201")
    user.press("Enter")
    for refused in ("0", "-5", "1.5", "1e"):
        user.press("Control+a")
        user.type(refused)
        user.press("Enter")
        user.expect(field, "201")
        assert "whole number from 1" in user.read("#notice", "textContent")
    user.click(frame(3, ".picture"))
    for _ in range(2):
        user.press("Delete")
    assert saved_frames(user, editor) == (5, [(5, 201)])


def test_a_sweep_fills_a_ring_only_if_it_has_its_shape(user, editor):
    write_state(editor.folder, tileOptions={"surroundingTiles": {"top-left": 15}})
    user.goto(editor.url)
    wait_for(lambda: "4 × 4" in user.read("#left", "textContent"))  # noqa: RUF001
    user.click('[aria-label="Ring, top"]')

    def at(column, row):
        x, y = user.point("#sheet", 0, 0)
        left, top, zoom = map(float, user.read("#sheet", "dataset.view").split(","))
        return round(x + left + (column * 16 + 8) * zoom), round(y + top + (row * 16 + 8) * zoom)

    user.drag(at(0, 0), at(3, 1))
    user.expect("#notice", True, "textContent.includes('sweep 3')")
    user.expect("#saved", "All saved", "textContent")
    user.drag(at(2, 2), at(0, 0))
    user.press("Control+s")
    user.expect("#saved", "All saved", "textContent")
    ring = read(editor.folder / STATE)["tilesets"][0]["tileOptions"]["surroundingTiles"]
    assert (ring["top-left"], ring["0,1"], ring["1,1"], len(ring)) == (0, 6, 10, 8)


def test_undo_shows_the_tileset_and_the_panel_of_its_edit(page, editor):
    open_state(page, editor, "Animations", tileset(editor.folder, "b.png", tileOptions={}))
    press(page, "b.png")
    enter(page, "Default duration, ms", 70)
    for step in ("a.png", "Spots", "Generate", "Undo"):
        press(page, step)
    expect(page.get_by_role("button", name="b.png")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Default duration, ms")).to_have_value("")


def test_a_double_click_deletes_and_merges_once(page, editor):
    rocks = [element(f"rock-00{n}", collisions=[[0, n]]) for n in (1, 2, 3)]
    other = tileset(editor.folder, "b.png", tileOptions={"pathTile": 0})
    open_state(page, editor, "Elements", other, elements=rocks, skipTileAnimations=True)
    page.get_by_role("button", name="Delete").dblclick()
    page.get_by_role("button", name="Merge onto one sheet").dblclick()
    expect(page.locator("#notice")).to_contain_text("“Skip tile animations” was on for a.png")
    assert len(saved_tileset(page, editor)["elements"]) == 2
    assert [file.name for file in editor.folder.glob("merged*")] == ["merged.png"]


def test_a_block_asks_before_it_replaces(page, editor):
    timed = animation("timed", 4, 9, defaultDuration=70)
    open_state(page, editor, "Animations", tileAnimations=[timed, animation("other", 15, 14)])
    animate = page.get_by_role("button", name="Accept")
    sweep(page, (0, 0), (1, 1))
    page.evaluate("() => { window.confirm = (text) => !(window.asked = text); }")
    animate.click()
    assert "Replace the animation of 1" in page.evaluate("window.asked")
    expect(page.locator("#saved")).to_have_text("All saved")
    page.evaluate("() => { window.confirm = () => true; }")
    animate.click()
    bases = [each["baseTile"] for each in saved_tileset(page, editor)["tileAnimations"]]
    assert bases == [15, 0, 1, 4, 5]


def test_the_implied_frame_is_shown_and_goes_with_the_last(page, editor):
    open_state(page, editor, "Animations", tileAnimations=[animation("sway", 5, 6, 7)])
    press(page, "Remove frame 1")
    expect(page.locator(".frames li")).to_have_text(["base 200×", "×", "×"])  # noqa: RUF001
    press(page, "Remove the base")
    assert saved_tileset(page, editor)["tileAnimations"][0]["baseTile"] == 6
    press(page, "Remove frame 1")
    press(page, "Remove frame 1")
    assert saved_tileset(page, editor)["tileAnimations"][0]["baseTile"] is None
    press(page, "Pick frames")
    click(page, "#sheet", 1, 0)
    assert saved_tileset(page, editor)["tileAnimations"][0]["baseTile"] == 1
