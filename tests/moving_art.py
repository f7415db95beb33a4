"""A sheet whose frames look like frames, with a Tiled tileset and a map of it."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

COLUMNS, ROWS = 12, 6
SHORE = [row * COLUMNS + column for row in range(3) for column in range(3)]
TORCH = 4 * COLUMNS


def film(seed, size, count, clear=0):
    """Frames of one drawing in which a few pixels move. `clear` pixels are left around it."""
    chance = np.random.default_rng(seed)
    palette = np.hstack([chance.integers(0, 256, (4, 3)), np.full((4, 1), 255)]).astype(np.uint8)
    width, height = (16 * side - 2 * clear for side in size)
    drawing = chance.integers(0, 4, (height, width))
    moves = chance.random((height, width)) < 0.3
    frames = [palette[np.where(moves, np.roll(drawing, n, axis=1), drawing)] for n in range(count)]
    return [np.pad(frame, ((clear, clear), (clear, clear), (0, 0))) for frame in frames]


def retouched(frame):
    copy = frame.copy()
    copy[-1, :6] = copy[0, :6]
    return copy


def paste(sheet, frames, cells):
    for frame, (column, row) in zip(frames, cells, strict=True):
        sheet.paste(Image.fromarray(frame), (16 * column, 16 * row))


def write_coast(folder, animated=True):
    """A shore of 3 x 3 with three frames, which may be animated, and a still torch with four."""
    sheet = Image.new("RGBA", (16 * COLUMNS, 16 * ROWS))
    paste(sheet, film(1, (3, 3), 3), [(0, 0), (3, 0), (6, 0)])
    paste(sheet, film(2, (1, 1), 4, clear=2), [(column, 4) for column in range(4)])
    paste(sheet, film(3, (3, 3), 1), [(9, 0)])
    sheet.save(folder / "coast.png")
    tiles = ""
    for tile in SHORE if animated else ():
        frames = "".join(f'   <frame tileid="{tile + n}" duration="200"/>\n' for n in (0, 3, 6))
        tiles += f' <tile id="{tile}">\n  <animation>\n{frames}  </animation>\n </tile>\n'
    (folder / "coast.tsx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset name="coast" tilewidth="16" tileheight="16" tilecount="72" columns="12">
 <image source="coast.png" width="192" height="96"/>
{tiles}</tileset>
""")
    (folder / "coast.tmx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="coast.tsx"/>
 <layer id="1" name="Ground" width="4" height="3">
  <data encoding="csv">1,2,3,{TORCH + 1},13,14,15,10,25,26,27,10</data>
 </layer>
</map>
""")


def open_coast(page, editor, animated=True):
    write_coast(editor.folder, animated)
    page.goto(editor.url)
    expect(page.get_by_role("button", name="Add clip")).to_be_enabled()
