"""The page draws a map from the server's frames. Each time must look as `render` has it."""

import base64
import io
import random
import struct
import zlib

import pytest
from aseprite_files import row_map, write_door
from editor_page import assign, canvas_picture, map_picture, press, save
from editor_project import clip, clip_map, layer, open_clips, sidecar
from helpers import ask, assert_alike, pixels, read, render, wait_for, write, write_sheet
from moving_art import open_coast, write_coast
from PIL import Image
from playwright.sync_api import expect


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


def assert_plays_as_rendered(page, file, tmp_path, *flags):
    for time in (100, 200, 300, 50):
        page.get_by_label("Time").fill(str(time))
        want = render(file, tmp_path, f"--time={time}", *flags)
        wait_for(
            lambda want=want: abs(pixels(map_picture(page, want.size)) - pixels(want)).max() <= 3
        )


@pytest.mark.parametrize(("orientation", "shift"), [("orthogonal", 5), ("isometric", -3)])
def test_no_time_leaves_a_trace_in_the_next(page, editor, tmp_path, orientation, shift):
    file = write_map(editor.folder, orientation, shift)
    page.goto(editor.url)
    press(page, "Animate")
    assert_plays_as_rendered(page, file, tmp_path)


def write_clip_map(folder):
    """An image behind half-clear tiles, and a still and an animated object on the last two."""
    write_sheet(folder / "sheet.png", size=(16, 16))
    write_sheet(folder / "sky.png", 2, 2)
    placements = [
        {"pid": 1, "x": 0, "y": 0, "w": 28, "h": 16, "mode": "repeat"},
        {"pid": 2, "x": 32, "y": 0, "w": 32, "h": 16, "mode": "stretch"},
    ]
    frames = {"frame_count": 3, "frame_duration_ms": 100, "frames": [15, 4, 9]}
    objects = {
        "1": {"area": {"x": 34, "y": 2, "w": 12, "h": 12}, "ttype": 0, "variant": 14},
        "2": {
            "area": {"x": 48, "y": 0, "w": 16, "h": 16},
            "ttype": 0,
            "variant": 0,
            "animation": frames,
        },
    }
    layers = (
        {"name": "Sky", "type": "image", "image_path": "sky.png", "image_placements": placements},
        layer("Ground", 0, 1, 2, 3) | {"opacity": 0.5},
        {"name": "Things", "type": "object", "objects": objects},
    )
    write(folder / "m.tanim.json", sidecar(wave=clip(8, 9)))
    return write(folder / "m.json", clip_map(*layers, sheets=["sheet.png"]))


def test_a_clip_map_shows_its_objects_images_and_opacity(page, editor, tmp_path):
    file = write_clip_map(editor.folder)
    open_clips(page, editor)
    flags = ("--object-layers", "--image-layers", "--layer-opacity")
    assert_plays_as_rendered(page, file, tmp_path, *flags)


def test_a_click_on_a_clip_maps_object_reaches_the_tile_under_it(page, editor):
    file = write_clip_map(editor.folder)
    open_clips(page, editor)
    assign(page, 3, 0)
    save(page)
    assert read(file)["resources"]["tilesets"][0]["tile_properties"].keys() == {"2", "3"}


def test_a_map_of_millions_of_cells_is_shown_and_clicked(page, editor):
    write_coast(editor.folder)
    side = 1500
    cells = base64.b64encode(zlib.compress(struct.pack("<I", 14) * side * side)).decode()
    (editor.folder / "coast.tmx").write_text(
        f"""<map orientation="orthogonal" width="{side}" height="{side}"
        tilewidth="16" tileheight="16"><tileset firstgid="1" source="coast.tsx"/>
        <layer name="a" width="{side}" height="{side}">
        <data encoding="base64" compression="zlib">{cells}</data></layer></map>"""
    )
    # A narrow window keeps the cells in view few, for a browser that has no GPU.
    page.set_viewport_size({"width": 760, "height": 400})
    page.goto(editor.url)
    page.get_by_label("Time").fill("0")
    wait_for(lambda: canvas_picture(page.locator("#map-picture")).getbbox())
    page.locator("#map").click()
    expect(page.locator("#animation")).to_contain_text("Edit only tile 13")


def test_it_plays_and_comes_through_a_lost_context_and_a_dropped_scene(page, editor, tmp_path):
    open_coast(page, editor)
    shown = set()

    def has_shown_every_frame():
        picture = map_picture(page, (64, 48))
        shown.update([picture.tobytes()] if picture.getbbox() else [])
        return len(shown) == 3

    wait_for(has_shown_every_frame)
    for _ in range(4):
        ask(editor, "POST", "/api/map", {"path": "coast.tsx"})
    page.locator("#map-picture").evaluate(
        """async (canvas) => {
            const loser = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
            const lost = new Promise((done) => canvas.addEventListener("webglcontextlost", done));
            loser.loseContext();
            await lost;
            setTimeout(() => loser.restoreContext());
        }"""
    )
    assert_plays_as_rendered(page, editor.folder / "coast.tmx", tmp_path)
    left, top, zoom = map(int, page.locator("#map").get_attribute("data-view").split(","))
    screen = Image.open(io.BytesIO(page.locator("#map").screenshot()))
    shown = screen.crop((left, top, left + 48 * zoom, top + 48 * zoom))
    art = Image.open(editor.folder / "coast.png").crop((0, 0, 48, 48))
    assert_alike(shown.resize(art.size, Image.Resampling.NEAREST), art)


def test_an_aseprite_timeline_plays_and_a_click_says_where_it_is_edited(page, editor, tmp_path):
    write_door(editor.folder / "door.aseprite")
    file = row_map(editor.folder / "map.tmj", [1, 2, 3])
    page.goto(editor.url)
    assert_plays_as_rendered(page, file, tmp_path)
    page.locator("#map").click()
    expect(page.locator("#notice")).to_contain_text("plays the frames of door.aseprite")
