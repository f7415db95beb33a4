"""A game that came from pytmx and pyscroll. It must keep working, unedited."""

from itertools import chain, repeat
from pathlib import Path

import pygame
import tilereel.pytmx as pytmx
from tilereel import pyscroll
from tilereel.pyscroll.data import MapAggregator, PyscrollDataAdapter, TiledMapData
from tilereel.pyscroll.group import PyscrollGroup
from tilereel.pyscroll.orthographic import BufferedRenderer
from tilereel.pytmx import TiledMap, TiledTileLayer
from tilereel.pytmx.util_pygame import load_pygame

SAVED = Path(__file__).parent / "saved"


def test_names():
    assert pytmx.load_pygame is pytmx.util_pygame.load_pygame is load_pygame
    assert pytmx.pytmx.TiledMap is TiledMap
    assert pyscroll.TiledMapData is pyscroll.data.TiledMapData is TiledMapData
    assert pyscroll.BufferedRenderer is pyscroll.orthographic.BufferedRenderer is BufferedRenderer
    assert pyscroll.PyscrollGroup is PyscrollGroup
    assert issubclass(MapAggregator, PyscrollDataAdapter)


def test_a_game():
    pictures = []
    for name in ("tiled.tmx", "tiled.tmj", "clips.json"):
        tmx = load_pygame(SAVED / name, pixelalpha=True)
        ground = next(each for each in tmx.visible_layers if isinstance(each, TiledTileLayer))
        x, y, image = next(ground.tiles())
        assert image is tmx.get_tile_image_by_gid(ground.data[y][x])

        seconds = chain([0], repeat(0.25))
        view = BufferedRenderer(TiledMapData(tmx), (64, 48), time_source=seconds.__next__)
        view.zoom = 2
        group = PyscrollGroup(map_layer=view, default_layer=len(tmx.layers))
        hero = pygame.sprite.Sprite(group)
        hero.image, hero.rect = pygame.Surface((4, 4)), pygame.Rect(2, 2, 4, 4)
        hero.image.fill((255, 0, 255))
        group.center(hero.rect.center)
        screen = pygame.Surface((64, 48), 0, 32)
        group.draw(screen)
        assert screen.get_at(view.translate_rect(hero.rect).center) == (255, 0, 255)
        assert len(set(pygame.image.tobytes(screen, "RGB"))) > 2
        pictures.append(pygame.image.tobytes(screen, "RGB"))
    assert pictures[0] == pictures[1] == pictures[2]
