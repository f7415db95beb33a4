"""Sprites, zoom, the camera, picking and colliders, through pygame."""

import math

import numpy as np
import pygame
import pytest
import tilereel
from helpers import HARBOUR, write, write_sheet
from tilereel import Camera, Sprite


@pytest.fixture
def harbour():
    data = tilereel.load_map(HARBOUR)
    return tilereel.TileLayerRenderer(data, tile_clips=tilereel.find_tileanims(HARBOUR.parent))


@pytest.fixture
def grove(tmp_path):
    """Two trees in a column, each of 4 x 8 px on cells of 4 x 4, with a collider at its foot."""
    write_sheet(tmp_path / "trees.png", columns=2, rows=1, size=(4, 8))
    trunk = {"name": "trunk", "type": "wood", "x": 1, "y": 6, "width": 2, "height": 2}
    tileset = {"firstgid": 1, "image": "trees.png", "tilewidth": 4, "tileheight": 8}
    tileset["tiles"] = [{"id": 1, "objectgroup": {"objects": [trunk]}}]
    trees = {"type": "tilelayer", "name": "trees", "width": 1, "height": 4, "data": [0, 1, 2, 0]}
    size = {"width": 1, "height": 4, "tilewidth": 4, "tileheight": 4}
    layers = [{"type": "group", "name": "wood", "layers": [trees]}]
    tree = {"orientation": "orthogonal", **size, "tilesets": [tileset], "layers": layers}
    return tilereel.TileLayerRenderer(tilereel.load_map(write(tmp_path / "grove.tmj", tree)))


def rgb(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def square(colour, size=(4, 6)):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(colour)
    return surface


@pytest.mark.parametrize("layer", ["trees", "wood", 0])
def test_a_hero_stands_between_two_trees_of_one_layer(grove, layer):
    screen = pygame.Surface(grove.size)
    hero = Sprite(square("white", (4, 9)), 0, 1, layer)
    grove.render(screen, sprites=[hero])
    far, near = (grove.data.get_tile_surface(0, n).get_at((0, 0)) for n in (0, 1))
    white = pygame.Color("white")
    assert [screen.get_at((0, y)) for y in (0, 1, 3, 4)] == [far, white, white, near]
    assert grove.pick((0, 2), sprites=[hero]).sprite is hero
    assert grove.pick((0, 5), sprites=[hero])[:3] == (grove.data.get_layer("trees"), 12, (0, 2))
    hero.foot = math.inf
    assert grove.pick((0, 5), sprites=[hero]).sprite is hero
    assert grove.pick((0, 15)) is None


def keyed(depth):
    surface = pygame.Surface((6, 5), 0, depth)
    surface.fill((255, 0, 255))
    surface.fill((0, 255, 0), (1, 1, 3, 3))
    surface.set_colorkey((255, 0, 255))
    return surface


def faded(surface, alpha):
    surface.set_alpha(alpha)
    return surface


def opaque():
    surface = pygame.Surface((5, 5), 0, 32)
    surface.fill((200, 90, 10))
    return surface


@pytest.mark.parametrize(
    "make",
    [
        lambda: square((200, 90, 10, 130)),
        lambda: pygame.image.load(HARBOUR.with_suffix(".png")).subsurface((20, 30, 21, 19)),
        lambda: faded(square((200, 90, 10, 130)), 100),
        lambda: faded(square((200, 90, 10, 130)), None),
        lambda: faded(opaque(), 100),
        lambda: faded(keyed(32), 100),
        opaque,
        lambda: keyed(8),
        lambda: keyed(24),
        lambda: keyed(32),
        lambda: pygame.Surface((0, 3)),
    ],
)
def test_any_surface_looks_as_pygame_blits_it(harbour, make):
    ours, theirs = pygame.Surface((40, 40)), pygame.Surface((40, 40))
    harbour.render(ours, (3, 4), current_time_ms=0, sprites=iter([Sprite(make(), 10.9, 12)]))
    harbour.render(theirs, (3, 4), current_time_ms=0)
    theirs.blit(make(), (7, 8))
    assert abs(rgb(ours) - rgb(theirs)).max() <= 2


def test_an_image_is_read_afresh_and_left_unlocked(harbour):
    screen, image = pygame.Surface((8, 8)), square("red")
    for colour in ("red", "blue"):
        image.fill(colour)
        harbour.render(screen, sprites=[Sprite(image, 0, 0)])
        assert screen.get_at((0, 0)) == pygame.Color(colour)
    assert not image.get_locked()
    array = np.full((2, 3, 3), 7, np.uint8)
    array.flags.writeable = False
    harbour.render(screen, sprites=[Sprite(array, 0, 0)])
    assert screen.get_at((2, 1)) == (7, 7, 7, 255)


@pytest.mark.parametrize("zoom", [0.4, 1, 2, 2.5])
@pytest.mark.parametrize("depth", [24, 32])
def test_zoom_follows_its_rule_in_any_surface_and_clip(harbour, zoom, depth):
    sprites = [Sprite(square((255, 0, 0, 128)), 30, 25, harbour.sorted_layer_ids[1])]
    whole = pygame.Surface(harbour.size)
    harbour.render(whole, current_time_ms=250, sprites=sprites)
    screen, clip = pygame.Surface((70, 50), 0, depth), pygame.Rect(7, 5, 51, 40)
    screen.set_clip(clip)
    harbour.render(
        screen, Camera((70, 50), zoom, (10.3, 7.9)), current_time_ms=250, sprites=sprites
    )
    x, y = (
        np.floor((math.ceil(at * zoom) + np.arange(count) + 0.5) / zoom).astype(int)
        for at, count in ((10.3, 70), (7.9, 50))
    )
    expected = np.zeros((70, 50, 3), int)
    expected[7:58, 5:45] = rgb(whole)[np.ix_(x, y)][7:58, 5:45]
    assert (rgb(screen) == expected).all()


def test_a_game_that_blits_the_draw_list_gets_the_same_picture(harbour):
    hero = Sprite(square("red", (9, 20)), 40, 30, harbour.sorted_layer_ids[1])
    options = {"current_time_ms": 250, "sprites": [hero]}
    ours, theirs = pygame.Surface((90, 70)), pygame.Surface((90, 70))
    harbour.render(ours, (5, 6), **options)
    items = harbour.draw_list((5, 6, 90, 70), **options)
    theirs.blits((item.image, (item.x, item.y)) for item in items)
    assert abs(rgb(ours) - rgb(theirs)).max() <= 2
    assert [item.foot for item in items if item.sprite is hero] == [50]
    for item in items:
        if item.cell:
            _, top, _, height = harbour.cell_rect(*item.cell)
            assert item.foot == top + height


def test_the_camera_follows_and_leads_from_the_mouse_to_a_cell(harbour):
    camera = Camera((100, 60), zoom=2)
    camera.center_on(pygame.Vector2(40, 30))
    assert (camera.position, camera.center, camera.visible) == (
        (15, 15),
        (40, 30),
        (15, 15, 50, 30),
    )
    assert camera.to_screen((40, 30)) == (50, 30)
    assert harbour.cell_at(camera.to_world((40, 0))) == (2, 0)
    assert harbour.pick((40, 0), camera).cell == (2, 0)
    camera.scroll((-1, 0))
    assert (camera.position, camera.pixel_at((0, 0))) == ((14.5, 15), (14, 15))
    camera.center_on((-50, 9999))
    camera.keep_inside(harbour.size)
    assert camera.position == (0, harbour.size[1] - 30)


def test_colliders_are_placed_and_typed(grove):
    (trunk,) = grove.colliders(pygame.Rect(0, 0, 4, 16))
    assert (trunk.shape.bounds, trunk.name, trunk.class_name) == ((1, 10, 2, 2), "trunk", "wood")
    assert (trunk.layer.name, trunk.cell, trunk.variant) == ("trees", (0, 2), 1)
    grove.set_cell("trees", 0, 2, tilereel.Tile(0, 1, flip_v=True))
    assert grove.colliders((0, 10, 4, 2)) == []
    assert len(grove.colliders((0, 4.5, 4, 0.5))) == 1


def test_mistakes_are_named(harbour):
    screen = pygame.Surface((8, 8))
    with pytest.raises(KeyError, match="tress"):
        harbour.render(screen, sprites=[Sprite(square("red"), 0, 0, "tress")])
    with pytest.raises(TypeError):
        harbour.render(screen, sprites=[Sprite("hero.png", 0, 0)])
    with pytest.raises(ValueError, match="finite"):
        harbour.render(screen, sprites=[Sprite(square("red"), math.nan, 0)])
    with pytest.raises(ValueError, match="zoom"):
        harbour.render(screen, zoom=0)
    assert not screen.get_locked()
