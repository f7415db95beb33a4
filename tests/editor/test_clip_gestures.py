"""Typing and dragging in the Animate view, in Chromium and in Firefox."""

import pytest
from editor_project import write_project
from helpers import read

NAME = "#right input[type=text]"
DURATION = ".frames input"


@pytest.fixture
def saved_clips(user, editor):
    """Opens the project. Gives a function that saves, and reads the clips back."""
    write_project(editor.folder)
    user.goto(editor.url)
    user.expect(NAME, "wave")

    def save():
        user.press("Control+s")
        user.expect("#saved", "All saved", "textContent")
        return read(editor.folder / "town/town.tanim.json")["clips"]

    return save


def retype(user, field, text):
    user.click(field)
    user.press("Control+a")
    user.type(text)


def test_typing_is_unsaved_work_with_an_undo_of_its_own(user, saved_clips):
    retype(user, DURATION, "70")
    user.expect("#saved", "Unsaved changes", "textContent")
    user.press("Enter")
    retype(user, NAME, "x")
    user.press("Control+z")
    user.expect(NAME, "wave")
    user.expect(DURATION, "70")

    retype(user, NAME, "spare")
    user.press("Enter")
    user.expect("#notice", True, "textContent.includes('already')")
    user.expect(NAME, "wave")

    retype(user, NAME, "surf")
    clips = saved_clips()
    assert list(clips) == ["surf", "spare"]
    assert clips["surf"]["frames"][0]["duration_ms"] == 70


def test_frames_are_swept_and_dragged_but_not_by_their_durations(user, saved_clips):
    def tile(column, row):
        left, top, zoom = map(float, user.read("#sheet", "dataset.view").split(","))
        x, y = user.point("#sheet", 0, 0)
        return round(x + left + (column + 0.5) * 16 * zoom), round(
            y + top + (row + 0.5) * 16 * zoom
        )

    def frame(number, part):
        return user.point(f".frames li:nth-of-type({number}) {part}")

    user.click("#animation > .wrap > button[aria-pressed]")
    user.drag(tile(0, 1), tile(1, 1))
    user.drag(frame(1, "input"), frame(3, ".picture"))
    user.drag(frame(4, ".picture"), frame(2, ".picture"))
    assert [each["variant"] for each in saved_clips()["wave"]["frames"]] == [8, 5, 9, 4]
