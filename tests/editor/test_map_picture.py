"""The page draws again only what changes in a map. Each time must still look as `render` has it."""

import random

import pytest
from editor_page import map_picture, press
from helpers import pixels, render, wait_for
from PIL import Image


def write_map(folder, orientation, shift):
    """Solid, glassy and tall tiles that take turns, in layers that do not line up."""
    art = {
        "green": ((16, 16), (0, 160, 0, 255)),
        "sand": ((16, 16), (200, 180, 90, 255)),
        "glass": ((16, 16), (0, 0, 255, 128)),
        "tree": ((24, 40), (200, 0, 0, 255)),
        "seed": ((5, 7), (255, 255, 255, 255)),
    }
    turns = {0: (0, 1), 1: (1, 2, 0), 3: (4, 3, 2)}
    tiles = ""
    for tile, (name, (size, colour)) in enumerate(art.items()):
        Image.new("RGBA", size, colour).save(folder / f"{name}.png")
        frames = "".join(f'<frame tileid="{n}" duration="100"/>' for n in turns.get(tile, ()))
        animation = frames and f"<animation>{frames}</animation>"
        tiles += f'<tile id="{tile}"><image source="{name}.png"/>{animation}</tile>'
    chance, layers = random.Random(1), ""
    for offset, choices in ((0, (2, 3)), (0, (0, 1, 2, 3)), (shift, (0, 0, 0, 0, 1, 4, 5))):
        cells = ",".join(str(chance.choice(choices)) for _ in range(36))
        layers += f"""<layer name="a" width="6" height="6" offsetx="{offset}" offsety="{offset}">
            <data encoding="csv">{cells}</data></layer>"""
    file = folder / "wood.tmx"
    file.write_text(
        f"""<map orientation="{orientation}" width="6" height="6" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="24" tileheight="40">{tiles}</tileset>{layers}
        </map>"""
    )
    return file


@pytest.mark.parametrize(("orientation", "shift"), [("orthogonal", 5), ("isometric", -3)])
def test_no_time_leaves_a_trace_in_the_next(page, editor, tmp_path, orientation, shift):
    file = write_map(editor.folder, orientation, shift)
    page.goto(editor.url)
    press(page, "Clips")
    for time in (100, 200, 300, 50):
        page.get_by_label("Time").fill(str(time))
        picture = render(file, tmp_path, f"--time={time}").convert("RGBA")
        want = Image.alpha_composite(Image.new("RGBA", picture.size, "#2b313d"), picture)
        wait_for(
            lambda want=want: abs(pixels(map_picture(page, want.size)) - pixels(want)).max() <= 3
        )
