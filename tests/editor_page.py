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


def open_village(page, editor):
    shutil.copytree(VILLAGE.parent, editor.folder, dirs_exist_ok=True)
    page.goto(editor.url)
    press(page, "Animations")
    expect(
        page.get_by_role("region", name="torch").get_by_label("Duration of frame 1 in ms")
    ).to_have_attribute("placeholder", "100")
    return page
