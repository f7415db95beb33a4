"""pygame's own values work where one would try them, and a wrong one is named."""

import copy
import inspect
import json
import math
import pickle
import re
from dataclasses import FrozenInstanceError

import numpy as np
import pygame
import pytest
import tilereel
from helpers import SEEDS, read, write
from PIL import Image
from pygame import Color, Rect, Surface, Vector2
from tilereel import Camera, Playback, Scene, Shape, Sprite, Tile, TileLayerRenderer, load_map


def shot(view, *camera, **options):
    screen = Surface((32, 24), pygame.SRCALPHA)
    view.render(screen, *camera, current_time_ms=0, **options)
    return pygame.image.tobytes(screen, "RGBA")


def square(color, size=(4, 4)):
    image = Surface(size, pygame.SRCALPHA)
    image.fill(color)
    return image


def pygame_sprite(image, at, *groups, **more):
    sprite = pygame.sprite.Sprite(*groups)
    sprite.image, sprite.rect = image, image.get_rect(topleft=at)
    vars(sprite).update(more)
    return sprite


@pytest.mark.parametrize("depth", [16, 32])
@pytest.mark.parametrize(
    "red", ["red", "#ff0000", Color("red"), 0xFF0000FF, [255, 0, 0], (255.0, 0.5, 0, 255)]
)
def test_colours(view, red, depth):
    screen = Surface((40, 40), 0, depth)
    for draw in view.render, view.update:
        screen.fill("blue")
        draw(screen, background=red)
        assert screen.get_at((39, 39)) == Color("red")


def test_points_and_cells(view):
    cell = Vector2(6, 7) // 4
    assert view.cell_at(Vector2(6, 7)) == (1, 1)
    assert view.cell_rect(*cell) == view.cell_rect(cell) == (4, 4, 4, 4)
    for source in view, view.data:
        assert source.get_tile_at("walls", *cell) == source.get_tile_at("walls", cell)
        assert source.get_tile_at("walls", cell) == Tile(0, 16, pos=(1, 1))
        with pytest.raises(ValueError, match="cell_at"):
            source.get_tile_at("walls", 1.5, 1.5)
    view.set_cell("walls", *cell, Tile(0, 1))
    assert view.inspect("walls", cell, time_ms=5).variant == 1
    assert view.pick(Vector2(6.5, 7.5)).cell == (1, 1)
    assert shot(view, Vector2(3, 2)) == shot(view, Rect(3, 2, 9, 9)) == shot(view, (3, 2))
    assert view.next_change(Vector2(32, 24), current_time_ms=0) == 100
    camera = Camera(Vector2(10, 10))
    camera.center_on(Rect(10, 10, 4, 4))
    assert camera.position == (7, 7)
    camera.keep_inside(Rect(0, 0, 15, 15))
    assert camera.visible == (5, 5, 10, 10)


def test_rectangles(view):
    hero = pygame_sprite(square("red"), (5, 5))
    floats = getattr(pygame, "FRect", Rect)(5, 5, 4, 4)  # Only pygame-ce has it.
    for rect in hero.rect, floats, ((5, 5), (4, 4)), (Vector2(5), Vector2(4)), hero:
        (wall,) = view.colliders(rect)
        assert wall.shape.touches(rect)
        assert view.draw_list(rect, current_time_ms=0) == view.draw_list(
            (5, 5, 4, 4), current_time_ms=0
        )


def test_pygame_sprites_and_groups(view):
    red, blue = square("red"), square("blue")
    group = pygame.sprite.LayeredUpdates()
    above = pygame_sprite(red, (6, 6), _layer=100, x=99, y=99)
    below = pygame_sprite(blue, (5, 5), map_layer="ground", foot=math.inf)
    group.add(above, below)
    expected = shot(view, sprites=[Sprite(blue, 5, 5, "ground", math.inf), Sprite(red, 6, 6)])
    assert shot(view, sprites=group) == expected != shot(view)
    assert shot(view, sprites=above) == shot(view, sprites=Sprite(red, 6, 6))
    assert view.pick((6, 6), sprites=group).sprite is above
    items = view.draw_list((0, 0, 32, 24), sprites=group)
    assert [item.image for item in items if item.sprite] == [blue, red]


@pytest.mark.parametrize("zoom", [1, 1.5])
@pytest.mark.parametrize(
    "names", [["roof", "ground"], {"walls", "things"}, ["house"], ["ground", "walls"], []]
)
def test_a_list_means_exactly_those_layers(view, names, zoom):
    others = TileLayerRenderer(view.scene.copy())
    for layer in others.layers:
        named = {layer.name, *(group.name for group in layer.groups)}
        others.set_layer(layer, visible=not named.isdisjoint(names))
    haze = [Sprite(square((255, 0, 0, 100), (9, 9)), 5, 5)]
    options = {"background": "navy", "sprites": haze, "zoom": zoom}
    assert shot(view, layers=names, **options) == shot(others, **options)
    screen = Surface((32, 24), pygame.SRCALPHA)
    for _ in range(2):
        view.update(screen, layers=names, current_time_ms=0, **options)
        assert pygame.image.tobytes(screen, "RGBA") == shot(others, **options)
    now, whole = {"current_time_ms": 0}, (0, 0, 32, 24)
    assert view.render(screen, layers=names) == others.render(screen)
    assert view.next_change((32, 24), layers=names, **now) == others.next_change((32, 24), **now)
    assert view.pick((9, 5), layers=names) == others.pick((9, 5))
    assert [item[1:] for item in view.draw_list(whole, layers=names, **now)] == [
        item[1:] for item in others.draw_list(whole, **now)
    ]
    assert view.colliders(whole, layers=names) == [
        each for each in others.colliders(whole) if each.layer.visible
    ]


def test_a_sprite_is_sorted_with_a_list_of_layers(view):
    def shown(layer, foot):
        return shot(view, sprites=[Sprite(square("red", (9, 9)), 4, 4, layer, foot)])

    for foot in 5, 12:
        assert shown(["roof", view.get_layer("walls")], foot) == shown("house", foot)
    assert shown(["roof", "walls"], 12) != shown("walls", 12)
    assert shown(["roof", "walls"], 5) != shown("roof", 5)


def test_a_sort_group_names_its_layers(meadow, view):
    tree = read(meadow)
    for layer in tree["layers"][1]["layers"]:
        layer["properties"] = [{"name": "sort_group", "type": "string", "value": "standing"}]
    grouped = TileLayerRenderer(
        Scene(load_map(write(meadow, tree)), tile_clips=meadow.with_suffix(".tanim.json"))
    )
    image = square("red", (9, 9))
    for foot in 5, 12:
        ours = shot(grouped, layers="standing", sprites=[Sprite(image, 4, 4, "standing", foot)])
        assert ours == shot(view, layers="house", sprites=[Sprite(image, 4, 4, "house", foot)])


def test_jobs_take_them_too(meadow, scene, tmp_path):
    options = {"camera_xy": Vector2(4, 4), "size": Vector2(8, 8), "background": "red"}
    for hidden in "house", scene.get_layer("walls"):
        hide_layers = [hidden, "ground"]
        assert (
            tilereel.export_picture(meadow, tmp_path / "a.png", hide_layers=hide_layers, **options)
            == []
        )
        assert Image.open(tmp_path / "a.png").convert("RGB").getpixel((0, 0)) == (255, 0, 0)
    other = scene.copy()
    other.set_cell("roof", 0, 0, 5)
    assert tilereel.diff(scene, other).layer == "roof"
    assert tilereel.diff(scene, other, hide_layers="roof") is None
    assert scene.get_layer("roof").visible
    with pytest.raises(KeyError, match="did you mean 'roof'"):
        tilereel.diff(scene, other, hide_layers="rof")


def test_a_map_gets_its_sidecar_in_an_export(meadow, tmp_path):
    assert tilereel.export_picture(meadow, tmp_path / "a.gif") == []
    assert Image.open(tmp_path / "a.gif").n_frames == 2


def test_finished_triggers_are_not_reported_again(view):
    playback = Playback()
    for now in range(0, 300_000, 300):
        last = playback.trigger("ground", (1, 0), "open", now, after="restore")
    assert [each.id for each in view.ended_clips(playback, now, now + 300)] == [last]
    assert shot(view, playback=playback) != shot(view)


def sample_calls(view, tmp_path):
    """Each public function that takes an argument, with good values for those that it needs."""
    data, playback, image = view.data, Playback(), Surface((4, 4))
    clip = tilereel.TileAnimClip("a", [tilereel.TileClipFrame()])
    good = {
        **dict.fromkeys(("x", "y", "ttype", "variant", "gid", "id", "object_id", "id_or_name"), 1),
        **dict.fromkeys(("now_ms", "time_ms", "start_ms", "from_ms", "to_ms", "position_ms"), 1),
        **dict.fromkeys(("point", "pixel", "pixels", "on_screen", "in_world"), (1, 1)),
        **dict.fromkeys(("viewport_size", "size", "cells"), (2, 2)),
        **dict.fromkeys(("layer", "layer_id_or_name"), "ground"),
        **dict.fromkeys(("source", "a", "b", "data"), data),
        **dict.fromkeys(("path", "paths", "state", "config", "image_path"), data.map_path),
        **{"rect": (0, 0, 1, 1), "area": (0, 0, 1, 1), "target": image, "playback": playback},
        **{"tile": Tile(), "values": [1], "terrain": "water", "visible": True, "speed": 1},
        **{"clip": "open", "trigger_id": 1, "obj": data.objects[0], "changes": view.changes()},
        **{"kind": "point", "outline": [(0, 0)], "tile_clips": None, "sheet_ref": "a"},
        **{"output": tmp_path / "out.png", "folder": tmp_path, "directory": tmp_path},
    }
    special = {
        "add_object": {"layer": "things"},
        "save": {"path": tmp_path / "out.tmj"},
        "clip_frame_at": {"clip": clip},
        "from_data": {"data": playback.to_data()},
        "resolve_clip_sheet": {"paths": ["a"]},
        **{job: {"output": tmp_path / "out.tmj"} for job in ("convert", "optimize")},
    }
    calls = [Scene, TileLayerRenderer, Shape]
    calls += [getattr(tilereel, name) for name in tilereel.__all__ if name.islower()]
    for owner in view, view.scene, data, playback, Camera((8, 8)), Shape("point", [(0, 0)]):
        members = (getattr(owner, name) for name in dir(owner) if not name.startswith("_"))
        calls += filter(inspect.ismethod, members)
    fields = tilereel._scene_edits.ObjectFields.__annotations__
    for call in calls:
        parameters = dict(inspect.signature(call).parameters)
        names = [*(fields if parameters.pop("fields", None) else ()), *parameters]
        needed = {
            name: good[name] for name, each in parameters.items() if each.default is each.empty
        }
        if call.__name__ == "set_cell":
            needed |= {"y": 1, "tile": None}
        elif "x" in needed:
            needed["y"] = 1
        yield call, needed | special.get(call.__name__, {}), names


WRONG = (object(), None, "wrong", b"\xff", 1.5, -1, 10**30, math.nan, (1,), ["a", "b"], {"a": 1})
INSIDES = re.compile(r"pybind|C\+\+|_native|incompatible|arg\d|std::|::_M_|Unable to cast")


def test_no_wrong_argument_shows_the_bindings(view, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    leaks, refused = [], 0
    for call, needed, names in sample_calls(view, tmp_path):
        for name in names:
            for value in WRONG:
                try:
                    call(**needed | {name: value})
                except Exception as error:
                    refused += 1
                    is_usual = isinstance(error, TypeError | ValueError | LookupError)
                    if INSIDES.search(str(error)) or not is_usual:
                        leaks.append(f"{call.__qualname__}({name}={value!r}): {error!r:.150}")
    assert leaks == []
    assert refused > 2000


@pytest.mark.parametrize(
    ("code", "error", "said"),
    [
        ("view.render('screen')", TypeError, "the target must be a Surface"),
        ("view.render(screen, background='redd')", ValueError, "background must be a colour"),
        ("view.render(screen, background=(0, 0, 256))", ValueError, "0 to 255"),
        ("view.render(screen, 'xy')", TypeError, "the camera must be a pair of numbers"),
        ("view.render(screen, layers=('ground',))", ValueError, "give a list"),
        ("view.render(screen, layers=['ground', 'rof'])", KeyError, "did you mean 'roof'"),
        ("view.render(screen, playback=1)", TypeError, "playback must be a Playback"),
        ("view.render(screen, sprites=[screen])", TypeError, "an image and a rect"),
        ("view.render(screen, sprites=[Sprite('a.png', 0, 0)])", TypeError, "sprite's image"),
        ("view.render(screen, sprites=[Sprite(screen, (0, 0), 0)])", TypeError, "sprite's x"),
        ("view.render(screen, sprites=[Sprite(screen, 0, 0, [])])", ValueError, "empty list"),
        ("view.set_cell('ground', 0, 0, 'grass')", TypeError, "a Tile, a gid or None"),
        ("view.set_cell('ground', 0, 0, True)", TypeError, "a Tile, a gid or None"),
        ("view.set_cell('ground', 0, 0)", TypeError, "and a tile"),
        ("view.set_cell(['ground'], 0, 0, 1)", TypeError, "its name, its id or its Layer"),
        ("view.set_layer('roof', visible='no')", TypeError, "True or False"),
        ("view.set_object(1, pos=(0, 0))", TypeError, "no field 'pos'"),
        ("view.set_object(1, properties={'a': screen})", TypeError, "each value must be"),
        ("view.remove_object('coin')", TypeError, "get_object"),
        ("view.apply('{}')", TypeError, "changes must be the dict"),
        ("view.get_tile_at('grond', 0, 0)", KeyError, "did you mean 'ground'"),
        ("view.data.get_tile_at('grond', 0, 0)", KeyError, "did you mean 'ground'"),
        ("view.data.get_tile_at('house', 0, 0)", KeyError, "is a group"),
        ("view.data.get_object_surfaces(9)", KeyError, "no layer has the id 9"),
        ("view.data.get_image_layer_surface('sky')", KeyError, "the map has"),
        ("Playback().pause(0, layer=1)", TypeError, "a name or a Layer"),
        ("Shape()", TypeError, "'kind' and 'outline'"),
        ("pickle.dumps(view.scene)", TypeError, "changes"),
        ("pickle.dumps(view.layers[0])", TypeError, "the layer's name"),
    ],
)
def test_a_mistake_is_explained(view, code, error, said):
    with pytest.raises(error, match=said):
        eval(code, globals(), {"view": view, "screen": Surface((4, 4))})


def test_a_layer_that_is_turned_off_says_so():
    view = TileLayerRenderer(load_map(SEEDS / "map-clips.json"))
    with pytest.raises(KeyError, match="object_layers is off"):
        view.render(Surface((4, 4)), layers="o")


@pytest.mark.parametrize("source", ["view", "view.data"])
@pytest.mark.parametrize(
    "change",
    [
        "{}.get_layer('things').objects.pop(1)",
        "del {}.get_layer('things').objects[1]",
        "{}.get_layer('ground').tiles[0, 0] = None",
        "{}.get_layer('ground').tiles.clear()",
        "{}.get_layer('ground').properties['worth'] += 1",
        "{}.get_layer('ground').opacity = 0",
        "{}.get_layer('ground').alpha = 0",
        "{}.objects.pop()",
        "{}.terrains.append('lava')",
        "{}.links.doors.clear()",
        "{}.get_object(1).properties.update(worth=0)",
        "{}.get_object(1).all_properties.clear()",
        "{}.get_object(1).shape.outline.reverse()",
        "{}.get_object(1).visible = False",
        "view.data.get_tile_info(0, 16).colliders.pop()",
        "view.data.parsed.layers.pop()",
        "view.data.parsed.meta.tile_size = 1, 1",
        "view.data.background_color = None",
    ],
)
def test_what_cannot_be_changed_raises(view, source, change):
    with pytest.raises((TypeError, FrozenInstanceError), match=r"read-only|cannot assign"):
        exec(change.format(source), {"view": view})


def test_what_is_read_only_is_still_plain_data(scene):
    assert scene.data.background_color == (16, 32, 48, 255)
    assert load_map(SEEDS / "map-clips.json").background_color is None
    properties = scene.get_object(1).properties
    assert json.dumps([properties, scene.terrains]) == '[{"worth": 5}, ["grass", "water"]]'
    tiles = scene.get_layer("walls").tiles
    assert tiles == scene.data.get_layer("walls").tiles
    for value in properties, scene.terrains, tiles:
        for twin in value.copy(), copy.deepcopy(value), pickle.loads(pickle.dumps(value)):
            assert twin == value
            twin.clear()


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_drawing_leaves_a_faded_run_length_encoded_sprite_alone(view, depth):
    ghost, screen = Surface((4, 4), 0, depth), Surface((8, 8), 0, 32)
    ghost.fill((0, 0, 255))
    ghost.set_alpha(128)
    ghost.set_colorkey((255, 0, 255), pygame.RLEACCEL)
    seen = []
    for _ in range(3):
        view.render(screen)
        screen.blit(ghost, (0, 0))
        seen.append(screen.get_at((1, 1)))
        view.render(screen, sprites=[Sprite(ghost, 0, 0)])
        seen.append(screen.get_at((1, 1)))
    assert np.ptp(np.array(seen), axis=0).max() <= 2


def test_a_replaced_sheet_looks_as_pygame_blits_it(meadow):
    sheet = Surface((16, 24))
    sheet.fill((0, 200, 0))
    sheet.set_alpha(128)
    data = load_map(meadow, tileset_surfaces={0: sheet})
    assert data.get_tile_surface(0, 0).get_at((0, 0)) == (0, 200, 0, 128)
