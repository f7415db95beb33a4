"""Plays examples/pygame_walk.py."""

import runpy

import pygame
import pytest
from helpers import ROOT, tilereel

UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)
COAT = pygame.Color("#8a48c0")


@pytest.fixture
def game():
    return runpy.run_path(ROOT / "examples/pygame_walk.py")["Game"]((384, 224))


def walk(game, way, frames):
    for _ in range(frames):
        game.update(50, way)


def count(game, colour):
    screen = pygame.Surface((384, 224))
    game.draw(screen)
    return (pygame.surfarray.array3d(screen) == colour[:3]).all(axis=2).sum()


def test_its_map_is_clean():
    tilereel("check", ROOT / "examples/walk/walk.tmj", "--strict")


def test_the_walker_passes_in_front_of_a_tree_and_behind_it(game):
    whole = count(game, COAT)
    walk(game, LEFT, 8)
    walk(game, UP, 30)
    assert 81 <= game.feet.y < 84  # Stopped by the trunk, over which it is drawn.
    assert count(game, COAT) == whole > 0
    for way, frames in ((LEFT, 4), (UP, 8), (RIGHT, 4)):
        walk(game, way, frames)
    assert count(game, COAT) == 0
    walk(game, DOWN, 30)
    assert 69 < game.feet.y <= 72


def test_water_stops_the_walker_at_every_instant_but_the_bridge_does_not(game):
    walk(game, LEFT, 60)
    assert game.feet.x < 8
    walk(game, DOWN, 3)
    walk(game, RIGHT, 60)
    assert 41 < game.feet.x <= 44


def test_the_chest_opens_only_within_reach_and_stays_solid(game):
    gold = pygame.Color("#ffd95c")
    game.act()
    assert game.chest == "shut"
    walk(game, DOWN, 30)
    stopped, shut = game.feet.y, game.renderer.inspect("things", 8, 8, game.now)
    game.act()
    walk(game, DOWN, 7)
    assert game.chest == "opening"
    walk(game, DOWN, 9)
    shown = game.renderer.inspect("things", 8, 8, game.now, playback=game.playback)
    assert (game.chest, shown.variant, game.feet.y) == ("open", shut.variant + 3, stopped)
    assert count(game, gold) > 0


def test_zoom_enlarges_the_walker(game):
    at_three = count(game, COAT)
    game.zoom_by(3)
    assert count(game, COAT) == 4 * at_three
