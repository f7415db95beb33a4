"""A small editor state for the tests of the page. Each tile of its sheet has its own colour."""

from editor_page import STATE, press
from helpers import write, write_sheet
from playwright.sync_api import expect


def animation(name, *tiles, **keys):
    frames = [{"tile": tile, "duration": None} for tile in tiles]
    return {"name": name, "baseTile": tiles[0], "defaultDuration": None, "frames": frames, **keys}


def element(name, **layers):
    parts = [{"type": kind.replace("_", "-"), "tiles": tiles} for kind, tiles in layers.items()]
    return {"name": name, "quantity": 1, "layers": parts}


def tileset(folder, name="a.png", side=16, **keys):
    """Of 4 x 4 tiles."""
    folder.mkdir(parents=True, exist_ok=True)
    write_sheet(folder / name, size=(side, side))
    return {
        "filename": name,
        "tileWidth": side,
        "tileHeight": side,
        "tilesetColumns": 4,
        "tileRows": 4,
        "tileCount": 16,
        "tileOptions": {"groundTile": 5},
        **keys,
    }


def write_state(folder, *others, **keys):
    state = {"sessionId": "session", "tilesets": [tileset(folder, **keys), *others]}
    return write(folder / STATE, state)


def open_state(page, editor, panel, *others, **keys):
    write_state(editor.folder, *others, **keys)
    page.goto(editor.url)
    expect(page.locator("#left")).to_contain_text("4 × 4 tiles")  # noqa: RUF001
    press(page, panel)


def generate(page):
    press(page, "Generate map")
    expect(page.locator("#right")).to_contain_text("For your game")
    expect(page.get_by_role("button", name="Generate map")).to_be_enabled()
