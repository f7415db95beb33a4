"""Small projects for the tests of the editor and of `check DIR`."""

import difflib

from editor_page import press
from helpers import ask, write, write_sheet
from PIL import Image
from playwright.sync_api import expect

TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shared" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="sheet.png" width="64" height="64"/>
 <tile id="2">
  <properties>
   <property name="anim_clip" value="wave"/>
  </properties>
 </tile>
</tileset>
"""
TILED_MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../art/shared.tsx"/>
 <layer id="1" name="Ground" width="4" height="1">
  <data encoding="csv">{}</data>
 </layer>
</map>
"""


def clip(*variants, sheet="sheet.png"):
    return {"frames": [{"sheet": sheet, "variant": n, "duration_ms": 100} for n in variants]}


def sidecar(**clips):
    return {"version": 1, "tileset": "sheet.png", "clips": clips}


def layer(name, *variants, tileset=0):
    cells = {
        f"{x};0": {"pos": f"{x};0", "ttype": tileset, "variant": variant}
        for x, variant in enumerate(variants)
    }
    return {"name": name, "type": "tile", "tiles": cells}


def clip_map(*layers, sheets=("../art/sheet.png",), wave=2):
    """Four cells in a row. The tile `wave` names the clip of that name."""
    tilesets = [{"path": path} for path in sheets]
    tilesets[0]["tile_properties"] = {str(wave): {"anim_clip": "wave"}}
    return {
        "meta": {"tile_size": "16;16", "map_size": "4;1", "version": "1.1"},
        "resources": {"tilesets": tilesets},
        "data": {"layers": list(layers) or [layer("Ground", 0, 1, 2, 3)]},
    }


def write_project(folder):
    """town/ has two clip maps and a Tiled map that play "wave". wild/ has a clip of its own."""
    (folder / "art").mkdir(parents=True)
    write_sheet(folder / "art/sheet.png", size=(16, 16))
    (folder / "art/shared.tsx").write_text(TILESET)
    write(folder / "town/a.json", clip_map())
    write(folder / "town/b.json", clip_map())
    (folder / "town/c.tmx").write_text(TILED_MAP.format("1,2,3,4"))
    write(folder / "town/town.tanim.json", sidecar(wave=clip(8, 9), spare=clip(10)))
    write(folder / "wild/cave.json", clip_map())
    write(folder / "wild/cave.tanim.json", sidecar(wave=clip(12, 13)))
    return folder


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def changed_files(before, folder):
    now = contents(folder)
    return sorted(name for name in {*before, *now} if before.get(name) != now.get(name))


def changed_lines(before, after):
    """Each with its line end, and "-" or "+" before it."""
    lines = difflib.unified_diff(before.splitlines(True), after.splitlines(True), n=0)
    return [line for line in list(lines)[2:] if line[0] in "+-"]


def choose(page, label, value):
    page.get_by_label(label, exact=True).select_option(value)


def open_map(page, path):
    """Returns once its sidecar is open."""
    choose(page, "Map or tileset", path)
    expect(page.get_by_role("button", name="Add clip")).to_be_enabled()


def open_clips(page, editor):
    page.goto(editor.url)
    press(page, "Animate")
    expect(page.get_by_role("button", name="Add clip")).to_be_enabled()
    return page


def notice_disk(page):
    """Spares the wait for the next poll."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def questions_of(page):
    """The list grows by each question that the page asks."""
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    return asked


def grow_sheet(file, left=0, top=0, right=0, bottom=0):
    """Adds columns and rows of 16 px around the old art, and replaces the file at once."""
    old = Image.open(file).convert("RGBA")
    size = (old.width + 16 * (left + right), old.height + 16 * (top + bottom))
    grown = Image.new("RGBA", size, "red")
    grown.paste(old, (16 * left, 16 * top))
    grown.save(file.with_suffix(".new"), "PNG")
    file.with_suffix(".new").replace(file)


def save_at_all_risks(editor, **work):
    """The server's reply to a save in which every risk is taken."""
    agreed = ask(editor, "POST", "/api/foresee", work)[1]["risks"]
    return ask(editor, "POST", "/api/save", {**work, "agreed": agreed})[1]
