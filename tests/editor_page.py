"""What the tests of the editor's page share."""

import base64
import io
import shutil

from helpers import (
    VILLAGE,
    read,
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


def sweep(page, start, end):
    sheet = page.locator("#sheet")
    positions = [place(page, "#sheet", *cell) for cell in (start, end)]
    sheet.drag_to(sheet, source_position=positions[0], target_position=positions[1])


def start_assigning(page):
    give = page.get_by_role("button", name="Give it to tiles")
    if give.get_attribute("aria-pressed") == "false":
        give.click()


def assign(page, column, row, **options):
    """Gives the current clip to a tile of the map."""
    start_assigning(page)
    click(page, "#map", column, row, **options)


def durations(page):
    return [float(field.input_value()) for field in page.locator(".frames input").all()]


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("All saved")


def saved_tileset(page, editor):
    save(page)
    return read(editor.folder / STATE)["tilesets"][0]


def canvas_picture(canvas, view=None, size=None):
    """A canvas's pixels. With the selector of its view, only the content, at that size."""
    address = canvas.evaluate("(canvas) => canvas.toDataURL()")
    picture = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    if not view:
        return picture
    placing = canvas.page.locator(view).get_attribute("data-view")
    left, top, zoom = (int(float(part)) for part in placing.split(","))
    content = picture.crop((left, top, left + size[0] * zoom, top + size[1] * zoom))
    return content.resize(size, Image.Resampling.NEAREST)


def map_picture(page, size):
    """All of it must be in view, at a zoom of 1 or more."""
    return canvas_picture(page.locator("#map-picture")).crop((0, 0, *size))


def open_village(page, editor):
    shutil.copytree(VILLAGE.parent, editor.folder, dirs_exist_ok=True)
    page.goto(editor.url)
    press(page, "Animations")
    expect(
        page.get_by_role("region", name="torch").get_by_label("Duration of frame 1 in ms")
    ).to_have_attribute("placeholder", "100")
    return page
