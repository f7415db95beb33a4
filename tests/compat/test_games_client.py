"""Programs that use sprites, zoom and the camera. They must keep working, unedited."""

import subprocess
from pathlib import Path

import pygame
import tilereel
from helpers import BIN

MAP = Path(__file__).parent / "saved-objects/map.tmx"


def test_cpp_client():
    subprocess.run([BIN / "compat-games-client", MAP], check=True)


def test_camera():
    camera = tilereel.Camera((16, 8), zoom=2)
    camera.center_on((2, 6))
    assert camera.center == (2, 6)
    camera.keep_inside((16, 16))
    camera.scroll((2, 0))
    assert (camera.position, camera.visible) == ((1, 4), (1, 4, 8, 4))
    assert (camera.to_world((2, 2)), camera.to_screen((2, 5))) == ((2, 5), (2, 2))
    assert camera.pixel_at((3, 0)) == (2, 4)


def test_sprites_and_positions():
    renderer = tilereel.TileLayerRenderer(tilereel.load_map(MAP))
    image, screen = pygame.Surface((2, 2)), pygame.Surface((32, 32))
    image.fill("red")
    hero = tilereel.Sprite(image, x=5, y=4, layer="things", foot=20)
    renderer.render(screen, sprites=[hero], zoom=2, current_time_ms=0)
    assert screen.get_at((13, 11)) == (255, 0, 0, 255)
    assert renderer.pick((13, 11), sprites=[hero], zoom=2).sprite is hero

    chest, placed = renderer.draw_list((0, 0, 16, 16), sprites=[hero], current_time_ms=0)
    assert (chest.x, chest.y, chest.foot, chest.object_id, chest.cell) == (6, 5, 9, 2, None)
    assert (chest.layer.name, chest.blend_mode, placed.image) == ("things", "normal", image)
    assert (renderer.cell_at((5, 4)), renderer.cell_at((5, 4), "things")) == ((1, 1), (0, 0))
    (lid,) = renderer.colliders((7, 7, 1, 1), current_time_ms=0)
    assert (lid.name, lid.class_name, lid.shape.bounds) == ("lid", "solid", (6, 7, 4, 2))
    assert (lid.object_id, lid.ttype, lid.variant, lid.properties) == (2, 0, 0, {})
