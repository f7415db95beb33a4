"""What a renderer tells a game about a tile object in a group, and the names that games import."""

import zipfile
from itertools import chain, repeat

import pygame
import pytest
import tilereel
from helpers import ROOT
from tilereel import pyscroll, pytmx

SAVED = ROOT / "tests/compat/saved"


@pytest.fixture
def renderer():
    """A chest, which is object 2, on the layer "things" of a group that is moved by (2, 1)."""
    return tilereel.TileLayerRenderer(tilereel.load_map(SAVED.parent / "saved-objects/map.tmx"))


def test_draw_items_and_picks_name_their_objects_and_sprites(renderer):
    image, screen = pygame.Surface((2, 2)), pygame.Surface((32, 32))
    image.fill("red")
    hero = tilereel.Sprite(image, x=5, y=4, layer="things", foot=20)
    renderer.render(screen, sprites=[hero], zoom=2, current_time_ms=0)
    assert screen.get_at((13, 11)) == (255, 0, 0, 255)
    assert renderer.pick((13, 11), sprites=[hero], zoom=2).sprite is hero

    chest, placed = renderer.draw_list((0, 0, 16, 16), sprites=[hero], current_time_ms=0)
    assert (chest.x, chest.y, chest.foot, chest.object_id, chest.cell) == (6, 5, 9, 2, None)
    assert (chest.layer.name, chest.blend_mode, placed.image) == ("things", "normal", image)


def test_cells_and_colliders_follow_the_groups_offset(renderer):
    assert (renderer.cell_at((5, 4)), renderer.cell_at((5, 4), "things")) == ((1, 1), (0, 0))
    (lid,) = renderer.colliders((7, 7, 1, 1), current_time_ms=0)
    assert (lid.name, lid.class_name, lid.shape.bounds) == ("lid", "solid", (6, 7, 4, 2))
    assert (lid.object_id, lid.ttype, lid.variant, lid.properties) == (2, 0, 0, {})


def test_a_shape_is_turned():
    box = tilereel.Shape("rectangle", [(0, 2), (4, 2), (4, 4), (0, 4)])
    turned = box.transformed(origin=(10, 0), across=(0, 1), down=(-1, 0))
    assert (turned.kind, turned.bounds) == ("rectangle", (6, 0, 2, 4))


def test_a_map_and_its_clips_are_optimized_from_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "saved.zip", "w") as archive:
        for file in SAVED.iterdir():
            archive.write(file, file.name)
        root = zipfile.Path(archive)
        for data, clips in (
            (tilereel.load_map("clips.json", files=archive.read), "clips.tanim.json"),
            (tilereel.load_map(root / "clips.json"), tilereel.find_tileanims(root)),
        ):
            tilereel.optimize(data, tmp_path / "m.tmj", tile_clips=clips, verify=True)
            assert tilereel.diff(tmp_path / "m.tmj", SAVED / "tiled.tmj") is None


def test_the_modules_of_pytmx_and_pyscroll_have_their_names():
    from tilereel.pyscroll.data import MapAggregator, PyscrollDataAdapter, TiledMapData
    from tilereel.pyscroll.group import PyscrollGroup
    from tilereel.pyscroll.orthographic import BufferedRenderer
    from tilereel.pytmx.util_pygame import load_pygame

    assert pytmx.load_pygame is pytmx.util_pygame.load_pygame is load_pygame
    assert pytmx.pytmx.TiledMap is pytmx.TiledMap
    assert pyscroll.TiledMapData is pyscroll.data.TiledMapData is TiledMapData
    assert pyscroll.BufferedRenderer is pyscroll.orthographic.BufferedRenderer is BufferedRenderer
    assert pyscroll.PyscrollGroup is PyscrollGroup
    assert issubclass(MapAggregator, PyscrollDataAdapter)


def test_a_pyscroll_game_looks_the_same_from_each_map_format():
    pictures = set()
    for name in ("tiled.tmx", "tiled.tmj", "clips.json"):
        tmx = pytmx.load_pygame(SAVED / name, pixelalpha=True)
        ground = next(each for each in tmx.visible_layers if isinstance(each, pytmx.TiledTileLayer))
        x, y, image = next(ground.tiles())
        assert image is tmx.get_tile_image_by_gid(ground.data[y][x])

        clock = chain([0], repeat(0.25)).__next__
        view = pyscroll.BufferedRenderer(pyscroll.TiledMapData(tmx), (64, 48), time_source=clock)
        view.zoom = 2
        group = pyscroll.PyscrollGroup(map_layer=view, default_layer=len(tmx.layers))
        hero = pygame.sprite.Sprite(group)
        hero.image, hero.rect = pygame.Surface((4, 4)), pygame.Rect(2, 2, 4, 4)
        hero.image.fill((255, 0, 255))
        group.center(hero.rect.center)
        screen = pygame.Surface((64, 48), 0, 32)
        group.draw(screen)
        assert screen.get_at(view.translate_rect(hero.rect).center) == (255, 0, 255)
        pictures.add(pygame.image.tobytes(screen, "RGB"))
    (picture,) = pictures
    assert len(set(picture)) > 2
