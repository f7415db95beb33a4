"""Plays examples/pygame_walk.py."""

import runpy

import pygame
import pytest
from helpers import ROOT, tilereel

UP, DOWN, LEFT, RIGHT, STILL = (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)
COAT, GOLD, ROOF, WATER = map(pygame.Color, ("#8a48c0", "#ffd95c", "#c4523f", "#2f7fb8"))
TO_THE_CHEST = ((RIGHT, 21), (UP, 20))


@pytest.fixture
def new_game(tmp_path):
    return lambda: runpy.run_path(ROOT / "examples/pygame_walk.py")["Game"]((384, 224), tmp_path)


@pytest.fixture
def game(new_game):
    return new_game()


def walk(game, *route):
    for way, frames in route:
        for _ in range(frames):
            game.update(50, way)


def pixels(game):
    screen = pygame.Surface((384, 224))
    game.draw(screen)
    return pygame.surfarray.array3d(screen)


def count(game, colour):
    return (pixels(game) == colour[:3]).all(axis=2).sum()


@pytest.mark.parametrize("name", ["walk", "meadow"])
def test_the_maps_are_clean(name):
    tilereel("check", ROOT / f"examples/{name}/{name}.tmj", "--strict")


def test_a_coin_is_picked_up_once(game):
    assert count(game, GOLD) > 0
    walk(game, (LEFT, 24), (RIGHT, 24))
    assert (game.coins, count(game, GOLD)) == (2, 0)


def test_the_walker_passes_in_front_of_a_tree_and_behind_it(game):
    whole = count(game, COAT)
    walk(game, (LEFT, 29), (UP, 30))
    assert 81 <= game.feet.y < 84  # Stopped by the trunk, over which it is drawn.
    assert count(game, COAT) == whole > 0
    walk(game, (RIGHT, 4), (UP, 8), (LEFT, 4))
    assert count(game, COAT) == 0


def test_dug_water_shows_and_blocks_the_way(game):
    assert count(game, WATER) == 0
    game.act()
    assert count(game, WATER) > 0
    walk(game, (DOWN, 30))
    assert 133 < game.feet.y <= 136


def test_the_roof_fades_while_the_walker_is_under_it(game):
    walk(game, (RIGHT, 21))
    assert count(game, ROOF) > 0
    walk(game, (UP, 20))
    assert (count(game, ROOF), count(game, COAT) > 0) == (0, True)
    walk(game, (LEFT, 30))
    assert game.feet.x > 208  # The layer of walls collides.
    walk(game, (DOWN, 3), (RIGHT, 6), (DOWN, 12))
    assert count(game, ROOF) > 0


def test_the_chest_pays_once_it_is_open(game):
    walk(game, *TO_THE_CHEST)
    game.act()
    walk(game, (STILL, 7))
    assert game.coins == 0
    game.act()
    walk(game, (STILL, 20))
    assert game.coins == 10


def enter_a_cottage(game):
    walk(game, (LEFT, 11), (UP, 38))
    assert game.where == "village"
    door = max(game.here.scene.links.doors, key=lambda each: each.cell[1])
    game.feet.update(door.cell[0] * 16 + 8, door.cell[1] * 16 + 30)
    walk(game, (UP, 5))
    assert game.where == door.to
    return door


def test_generated_doors_lead_in_and_out(game):
    door = enter_a_cottage(game)
    assert count(game, COAT) > 0
    for _ in range(20):
        game.update(50, DOWN if game.where != "village" else STILL)
    assert game.here.scene.cell_at(game.feet) == (door.cell[0], door.cell[1] + 1)
    walk(game, (LEFT, 6), (UP, 20))
    assert (game.where, game.feet.y // 16) == ("village", door.cell[1] + 1)  # A wall is in the way.
    game.go_to("village")
    for _ in range(20):
        game.update(50, DOWN if game.where == "village" else STILL)
    assert game.where == "meadow"


def test_a_loaded_game_goes_on_as_the_saved_one(game, new_game):
    game.act()
    walk(game, (LEFT, 12), (RIGHT, 12), *TO_THE_CHEST)
    game.act()
    walk(game, (STILL, 3))
    game.save()
    loaded = new_game()
    walk(loaded, (LEFT, 24))
    loaded.load()
    for each in (game, loaded):
        each.zoom_by(-2)
    for way in (STILL, DOWN, DOWN, LEFT):
        walk(game, (way, 6))
        walk(loaded, (way, 6))
        assert (pixels(loaded) == pixels(game)).all()
    assert loaded.coins == game.coins == 11


def test_zoom_enlarges_the_walker(game):
    at_three = count(game, COAT)
    game.zoom_by(3)
    assert count(game, COAT) == 4 * at_three
