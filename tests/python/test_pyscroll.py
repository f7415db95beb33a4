"""tilereel.pyscroll, beside pyscroll itself."""

import importlib
import random
import time
from types import SimpleNamespace

import numpy as np
import pygame
import pyscroll as peer_pyscroll
import pytest
import pytmx as peer_pytmx
import tilereel
from aseprite_files import frames_shown, row_map, write_door
from helpers import HARBOUR, cases, name_of, read, write, write_sheet
from PIL import Image
from pygame import Rect, Surface
from pygame_maps import colors, display, noisy_sheet, write_rich_map  # noqa: F401
from tilereel import pyscroll, pytmx

pytestmark = pytest.mark.usefixtures("display")

OURS = SimpleNamespace(tmx=pytmx, scroll=pyscroll)
THEIRS = SimpleNamespace(tmx=peer_pytmx, scroll=peer_pyscroll)
SIZE = 96, 72
WAVES = """<tile id="0"><animation><frame tileid="0" duration="100"/>
<frame tileid="1" duration="50"/><frame tileid="2" duration="100"/></animation></tile>"""


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Both packages' animations stand still until a test sets `ms`."""
    now = SimpleNamespace(ms=0)
    monkeypatch.setattr(time, "time", lambda: 1024 + now.ms / 1000)
    return now


def write_map(folder, size=(30, 20), tiles="", ground=(1, 2, 3, 4, 5), name="map.tmx", haze=False):
    """A group, which takes index 0, and three layers of random tiles.

    Only with `haze` is a tile half clear: pyscroll draws that twice under sprites of two layers.
    """
    sheet = noisy_sheet()
    if not haze:
        sheet[8:, 24:, 3] = np.eye(8) * 255
    Image.fromarray(sheet).save(folder / "sheet.png")
    pick, (width, height) = random.Random(name).choice, size
    flipped = [2 + (flips << 29) for flips in range(8)]
    layers = "".join(
        f"""<layer name="l{n}" width="{width}" height="{height}"><data encoding="csv">
        {",".join(str(pick(gids)) for _ in range(width * height))}</data></layer>"""
        for n, gids in enumerate([ground, [0] * 30 + [6, 7, 8, *flipped], [0] * 9 + [6, 8, 3]])
    )
    (folder / name).write_text(
        f"""<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="8"
        tileheight="8"><tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image
        source="sheet.png" width="32" height="16"/>{tiles}</tileset>
        <group name="all">{layers}</group></map>"""
    )
    return folder / name


@pytest.fixture
def field(tmp_path):
    return write_map(tmp_path)


def open_view(package, file, size=SIZE, zoom=1, **options):
    data = package.scroll.TiledMapData(package.tmx.load_pygame(file))
    view = package.scroll.BufferedRenderer(data, size, **options)
    view.zoom = zoom
    return view


def crowd(area, count=40, layers=(0, 1, 2, 2.5, 3, 9), rect=Rect):
    """Opaque, keyed, faded and half clear sprites, in and around `area`."""
    chance, sprites = random.Random(5), []
    for number in range(count):
        sprite = pygame.sprite.Sprite()
        sprite.image = Surface((7, 13), pygame.SRCALPHA if number % 4 == 3 else 0, 32)
        sprite.image.fill([chance.randrange(256) for _ in range(3)] + [150])
        sprite.image.fill((1, 2, 3, 0), (2, 2, 3, 3))
        if number % 4 == 1:
            sprite.image.set_colorkey((1, 2, 3))
        elif number % 4 == 2:
            sprite.image.set_alpha(170)
        x, y = (chance.uniform(area[n] - 8, area[n] + area[n + 2]) for n in (0, 1))
        sprite.rect, sprite._layer = rect(x, y, 7, 13), chance.choice(layers)
        sprites.append(sprite)
    return sprites


def shot(drawn, size=SIZE, flags=0):
    screen = Surface(size, flags, 32)
    screen.fill((20, 40, 60))
    if isinstance(drawn, pygame.sprite.AbstractGroup):
        drawn.draw(screen)
    else:
        drawn.draw(screen, screen.get_rect())
    return colors(screen)


def assert_close(ours, theirs):
    """Each blend may round the other way."""
    errors = [int(np.abs(a - b).max()) for a, b in zip(ours, theirs, strict=True)]
    assert max(errors) <= 4, errors


def assert_same_film(play):
    """`play` takes a package, and yields pictures."""
    assert_close(list(play(OURS)), list(play(THEIRS)))


def film(package, view, sprites, centres=((0, 0), (83, 61), (90.6, 58.2), (999, 999))):
    group = package.scroll.PyscrollGroup(map_layer=view)
    group.add(sprites)
    for centre in centres:
        group.center(centre)
        yield shot(group)


@pytest.mark.parametrize("zoom", [1, 2, 3, 1.5, 2.7, 0.75, 0.3])
def test_sprites_among_layers_at_any_zoom(field, zoom):
    assert_same_film(lambda p: film(p, open_view(p, field, zoom=zoom), crowd((30, 20, 110, 80))))


@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize(
    "options",
    [
        {"tall_sprites": 1},
        {"tall_sprites": 5},
        {"sprite_damage_height": 2},
        {"alpha": True},
        {"colorkey": (255, 0, 254)},
        {"scaling_function": pygame.transform.smoothscale},
    ],
    ids=str,
)
def test_options(tmp_path, zoom, options):
    file = write_map(tmp_path, haze=True)

    def play(package):
        sprites = crowd((30, 20, 110, 80), layers=(1,))
        return film(package, open_view(package, file, zoom=zoom, **options), sprites)

    assert_same_film(play)


@pytest.mark.parametrize("tall", [0, 2])
def test_images_larger_than_their_rectangles(field, tall):
    def play(package):
        sprites = crowd((30, 20, 110, 80), layers=(0, 1, 9))
        for number, sprite in enumerate(sprites):
            sprite.rect.size = [(7, 13), (3, 4), (20, 20)][number % 3]
        return film(package, open_view(package, field, zoom=2, tall_sprites=tall), sprites)

    assert_same_film(play)


@pytest.mark.parametrize("zoom", [1, 2, 1.5])
def test_blend_modes(field, zoom):
    def play(package):
        sprites = crowd((30, 20, 110, 80))
        modes = [pygame.BLEND_ADD, None, pygame.BLEND_MULT, 0] * 10
        for sprite, mode in zip(sprites, modes, strict=True):
            sprite.blendmode = mode
        return film(package, open_view(package, field, zoom=zoom), sprites)

    assert_same_film(play)


@pytest.mark.skipif(not hasattr(pygame, "FRect"), reason="only pygame-ce has float rectangles")
def test_float_rectangles(field):
    def play(package):
        sprites = crowd((40, 30, 80, 50), layers=(3,), rect=pygame.FRect)
        return film(package, open_view(package, field), sprites)

    assert_same_film(play)


def test_a_group_that_sorts_by_y(field):
    def play(package):
        class Sorted(package.scroll.PyscrollGroup):
            def get_layer_of_sprite(self, sprite):
                return 1 + sprite.rect.bottom / 1000

        group = Sorted(open_view(package, field, zoom=2), crowd((0, 0, 48, 36)))
        group.center((0, 0))
        yield shot(group)

    assert_same_film(play)


@pytest.mark.parametrize("zoom", [1, 2])
def test_beyond_the_edge(field, zoom):
    def play(package):
        view = open_view(package, field, zoom=zoom, clamp_camera=False)
        view.center((0, 0))
        pictures = list(film(package, view, crowd((12, 12, 30, 20)), [(3, 4), (3, 4), (9, 9)]))
        return pictures[1:]

    assert_same_film(play)


@pytest.mark.parametrize("alpha", [False, True])
def test_holes_and_a_map_smaller_than_the_view(tmp_path, alpha):
    file = write_map(tmp_path, (7, 5), ground=(0, 1, 2))
    assert_same_film(lambda p: film(p, open_view(p, file, alpha=alpha), [], [(5, 5)]))


@pytest.mark.parametrize("area", [Rect(11, 7, 50, 40), Rect(-5, 20, 90, 90), Rect(0, 0, 96, 72)])
def test_drawing_into_a_part_of_the_screen(field, area):
    returned = []

    def play(package):
        view, screen = open_view(package, field, (50, 40)), Surface(SIZE, 0, 32)
        view.center((101, 83))
        surfaces = [(each.image, each.rect, each.layer) for each in crowd((20, 30, 15, 5), 8)]
        returned.append(view.draw(screen, area, surfaces))
        yield colors(screen)

    assert_same_film(play)
    assert returned[0] == returned[1]


def test_a_zoomed_part_of_the_screen_and_other_depths(field):
    for zoom in (2, 2.5):
        view = open_view(OURS, field, (48, 36), zoom)
        expected = shot(view, (48, 36))
        for depth, x in (32, 20), (32, 60), (24, 20):
            screen = Surface(SIZE, 0, depth)
            view.draw(screen, (x, 10, 48, 36))
            assert (colors(screen)[x : x + 48, 10:46] == expected[: 96 - x]).all()
            assert not colors(screen)[:x].any()


@pytest.mark.parametrize("clamp", [True, False])
@pytest.mark.parametrize("zoom", [1, 2, 1.7, 0.3])
def test_the_camera(field, zoom, clamp):
    def answers(package):
        view = open_view(package, field, (51, 31), zoom, clamp_camera=clamp)
        points, rects = [(10.6, 10.4), (100, 61)], [Rect(11, 11, 5, 7), (90, 3, 4, 4)]
        for move, to in [
            (view.center, (60.5, 40.6)),
            (view.scroll, (1.6, -2)),
            (view.center, (-3.5, 999)),
        ]:
            move(to)
            yield view.view_rect.copy(), view.map_rect, view.get_center_offset(), view.zoom
            yield view.translate_points(points), [view.translate_point(each) for each in points]
            yield view.translate_rects(rects), view.translate_rect(rects[0])
        view.set_size((40, 40))
        yield view.view_rect.copy(), view.translate_points(points)
        view = package.scroll.BufferedRenderer(view.data, (51, 31), zoom=zoom)
        yield view.view_rect.copy(), view.translate_points(points)
        view.zoom = 4
        yield package.scroll.PyscrollGroup(view).view

    assert list(answers(OURS)) == list(answers(THEIRS))


def test_bad_arguments(field):
    with pytest.raises(ValueError, match="zoom"):
        open_view(OURS, field, zoom=0)
    with pytest.raises(ValueError, match="either"):
        open_view(OURS, field, alpha=True, colorkey=(1, 2, 3))
    with pytest.raises(TypeError, match="load_pygame"):
        pyscroll.BufferedRenderer(pyscroll.TiledMapData(pytmx.TiledMap(field)), SIZE)
    for name in ("quadtree", "animation"):
        with pytest.raises(ImportError, match="leaves out"):
            importlib.import_module(f"tilereel.pyscroll.{name}")
        with pytest.raises(AttributeError, match="leaves out"):
            getattr(pyscroll, name)
    with pytest.raises(NotImplementedError, match=r"leaves out .*_draw_surfaces"):
        type("Own", (pyscroll.BufferedRenderer,), {"_draw_surfaces": print})
    with pytest.raises(AttributeError, match="leaves out"):
        open_view(OURS, field)._flush_tile_queue(None)


def test_a_game_changes_its_map(field):
    def play(package):
        view = open_view(package, field)
        tmx = view.data.tmx

        def new_tile():
            gid = tmx.register_gid(3, package.tmx.TileFlags(True, True, False))
            tmx.reload_images()
            tmx.layers[3].data[1][1] = gid

        for change in (
            lambda: tmx.layers[1].data[2].__setitem__(slice(0, 4), [1, 1, 2, 2]),
            lambda: setattr(tmx.layers[2], "data", [[0] * 30 for _ in range(20)]),
            lambda: setattr(tmx.layers[3], "visible", False),
            lambda: setattr(tmx.layers[3], "visible", True),
            lambda: tmx.images.__setitem__(1, tmx.images[2]),
            lambda: tmx.images[3].fill((200, 10, 10)),
            new_tile,
            view.reload,
        ):
            change()
            view.redraw_tiles(view._buffer)
            yield shot(view)

    assert_same_film(play)


def test_a_change_shows_without_a_redraw(field):
    view = open_view(OURS, field)
    tmx = view.data.tmx
    shot(view)
    tmx.layers[3].data[19][29] = tmx.layers[3].data[0][0] = 1
    assert (shot(view)[:8, :8] == colors(tmx.images[1])).all()
    view.center((999, 999))
    assert (shot(view)[-8:, -8:] == colors(tmx.images[1])).all()


def test_the_peers_own_map_can_be_drawn(field):
    mixed = SimpleNamespace(tmx=peer_pytmx, scroll=pyscroll)
    assert (shot(open_view(mixed, field)) == shot(open_view(OURS, field))).all()


def test_animation(tmp_path, clock):
    file = write_map(tmp_path, tiles=WAVES)

    def play(package):
        clock.ms = 0
        view = open_view(package, file)
        for clock.ms in (0, 50, 101, 152, 253):  # pyscroll is late by as much as it is asked late.
            yield shot(view)
            tiles = (view.data.get_tile_image(x, y, 1) for x in range(12) for y in range(9))
            yield np.concatenate([colors(tile) for tile in tiles]).reshape(*SIZE, 3)

    assert_same_film(play)
    seconds = [7.0]
    view = open_view(OURS, file, time_source=lambda: seconds[0])
    seconds[0] += 0.125
    pictures = list(play(OURS))[::2]
    assert (shot(view) == pictures[2]).all()
    assert (pictures[2] != pictures[0]).any()


def test_frames_keep_their_cells_flips(tmp_path, clock):
    view = open_view(OURS, write_map(tmp_path, tiles=WAVES, ground=[1 + (1 << 31)]))
    tmx = view.data.tmx
    tmx.layers[2].visible = tmx.layers[3].visible = False
    clock.ms = 125
    assert (shot(view)[:8, :8] == colors(tmx.images[tmx.register_gid(2)])[::-1]).all()


def test_a_games_own_adapter(field, clock):
    def play(package):
        clock.ms = 0
        images = package.tmx.load_pygame(field).images

        class Dungeon(package.scroll.PyscrollDataAdapter):
            tile_size, map_size, visible_tile_layers, dug = (8, 8), (10**5, 10**5), (0, 2), 0

            def _get_tile_image(self, x, y, layer):
                if layer == 0:
                    return images[1 + (x // 14 + y // 11 + self.dug) % 5]
                return images[6] if (x + y + self.dug) % 3 == 0 else None

        view = package.scroll.BufferedRenderer(Dungeon(), SIZE)
        walk = [(48 + 7 * n, 36 + 5 * n) for n in range(12)] + [(5000, 70), (60, 50)]
        yield from film(package, view, crowd((30, 20, 110, 80), layers=(0, 1, 2)), walk)
        view.data.dug = 1
        view.redraw_tiles(view._buffer)
        yield shot(view)

    assert_same_film(play)


def test_a_subclass_that_picks_tiles_keeps_its_animation(tmp_path, clock):
    class Picky(pyscroll.TiledMapData):
        def _get_tile_image(self, x, y, layer):
            return super()._get_tile_image(x, y, layer) if layer != 2 else None

    usual = open_view(OURS, write_map(tmp_path, tiles=WAVES))
    picky = pyscroll.BufferedRenderer(Picky(pytmx.load_pygame(tmp_path / "map.tmx")), SIZE)
    usual.data.tmx.layers[2].visible = False
    for clock.ms in (0, 125):
        assert (shot(picky) == shot(usual)).all()


def test_several_maps_side_by_side(tmp_path):
    files = [write_map(tmp_path, (8, 10), name=name) for name in ("a.tmx", "b.tmx")]

    def play(package):
        world = package.scroll.data.MapAggregator((8, 8))
        for file, offset in zip(files, [(0, 0), (-8, 0)], strict=True):
            world.add_map(package.scroll.TiledMapData(package.tmx.load_pygame(file)), offset)
        view = package.scroll.BufferedRenderer(world, SIZE)
        return film(package, view, crowd((0, 0, 128, 80), layers=(4,)))

    assert_same_film(play)


def test_maps_that_are_added_after_a_negative_offset_keep_their_places(field):
    def places(package, offsets):
        world = package.scroll.data.MapAggregator((8, 8))
        for offset in offsets:
            world.add_map(package.scroll.TiledMapData(package.tmx.load_pygame(field)), offset)
        return [cells.topleft for _, cells in world.maps], world.map_size

    row = [(-30, 0), (0, 0), (30, 0)]
    assert places(OURS, row) == places(THEIRS, row) == ([(0, 0), (30, 0), (60, 0)], (90, 20))
    scattered = [(0, 0), (-30, -20), (30, 0), (-60, 20)]
    assert places(OURS, scattered) == ([(60, 20), (30, 0), (90, 20), (0, 40)], (120, 60))


def test_a_faded_tile_lets_the_ground_through(field):
    def play(package):
        tmx = package.tmx.load_pygame(field)
        for gid in {gid for row in tmx.layers[3].data for gid in row} - {0}:
            tmx.images[gid].set_alpha(128)
        tmx.layers[1].data = [[tmx.map_gid(1)[0][0]] * 30 for _ in range(20)]
        return [shot(package.scroll.BufferedRenderer(package.scroll.TiledMapData(tmx), SIZE))]

    assert_same_film(play)


@pytest.mark.parametrize("zoom", [1, 2])
def test_the_colour_key_shows_neither_in_empty_cells_nor_in_tiles(tmp_path, zoom):
    file = write_map(tmp_path, ground=(0, 1, 2))  # Tile 2 has magenta pixels.
    hero = Surface((20, 20))
    hero.fill("magenta")
    hero.fill("white", (5, 5, 9, 9))

    def play(package):
        view = open_view(package, file, zoom=zoom, colorkey=(255, 0, 255))
        screen = Surface(SIZE, 0, 32)
        screen.fill((10, 20, 30))
        view.draw(screen, screen.get_rect(), [(hero, Rect(10, 9, 20, 20), 9)])
        return [colors(screen)]

    assert_same_film(play)


def test_isometric_vectors():
    for vector in (3, 8, 2), (-3, -8, 2), (1, 0, 0), (0, 1, -5):
        for name in "vector2_to_iso", "vector3_to_iso":
            ours, theirs = (getattr(each.scroll.isometric, name) for each in (OURS, THEIRS))
            assert ours(vector) == ours(pygame.Vector3(vector)) == theirs(vector)


def test_what_pyscroll_ignores_is_ignored(tmp_path):
    """Opacity, tint, offsets, a hidden group, tile objects and image layers."""
    file = write_rich_map(tmp_path)
    assert_same_film(lambda package: [shot(open_view(package, file))])


def map_of(folder):
    return folder / read(folder / "case.json")["map"]


def is_orthogonal(folder):
    return pytmx.TiledMap(map_of(folder)).orientation == "orthogonal"


# pytmx cannot read these.
UNLIKE = {"json-map-and-tileset", "layer-encodings", "negative-chunks", "paths-backslash"}
UNLIKE |= {"anim-zero-duration"}  # pyscroll never returns.
UNLIKE |= {"tiled-forest"}  # pytmx gives a whole image for a tile that is a part of it.
# pyscroll's frames lose their cell's flips, and a large one is drawn over all its neighbours.
UNLIKE_LATER = {"anim-flipped", "collection-id-gaps", "render-order", "tileoffset"}
UNLIKE_LATER |= {"tiles-larger-than-grid"}


@pytest.mark.parametrize(
    "folder", cases("tiled", lambda f: f.name not in UNLIKE and is_orthogonal(f)), ids=name_of
)
def test_every_orthogonal_case_looks_as_in_pyscroll(folder, clock):
    tmx = pytmx.TiledMap(map_of(folder))
    size = min(tmx.width * tmx.tilewidth, 640), min(tmx.height * tmx.tileheight, 640)
    # pyscroll takes no sprites without a tile layer, and it moves on by one frame at most.
    layers = [len(tmx.layers)] * any(True for _ in tmx.visible_tile_layers)
    firsts = [
        each["frames"][0].duration + 1 for each in tmx.tile_properties.values() if each["frames"]
    ]

    def play(package):
        clock.ms = 0
        group = package.scroll.PyscrollGroup(open_view(package, map_of(folder), size))
        group.add(crowd(group.view, 40 * len(layers), layers))
        yield shot(group, size)
        if firsts and folder.name not in UNLIKE_LATER:
            clock.ms = min(firsts)
            yield shot(group, size)

    assert_same_film(play)


def assert_drawn_as_our_own_api_draws(file, clock, clips=()):
    data = tilereel.load_map(file)
    own = tilereel.TileLayerRenderer(data, tile_clips=clips)
    for layer in data.get_layers():
        layer.visible &= layer.layer_type == "tile"
    size = min(own.size[0], 640), min(own.size[1], 400)
    view = open_view(OURS, file, size)
    assert view.map_rect.size == own.size
    pictures = []
    for clock.ms in (0, 250, 625):
        expected = Surface(size, 0, 32)
        own.render(expected, current_time_ms=clock.ms)
        pictures.append(shot(view, size))
        assert (pictures[-1] == colors(expected)).all()
    return pictures


@pytest.mark.parametrize("folder", cases("tiled", lambda f: not is_orthogonal(f)), ids=name_of)
def test_other_orientations(folder, clock):
    assert_drawn_as_our_own_api_draws(map_of(folder), clock)


def test_a_change_on_an_isometric_map(field):
    field.write_text(field.read_text().replace("orthogonal", "isometric"))
    view = open_view(OURS, field, (32, 32))
    own = tilereel.TileLayerRenderer(tilereel.load_map(field))
    view.data.tmx.layers[3].data[12][20] = view.data.tmx.register_gid(1)
    own.set_cell("l2", 20, 12, tilereel.Tile(0, 0))
    view.center(own.cell_rect(20, 12)[:2])
    expected = Surface((32, 32), 0, 32)
    own.render(expected, view.view_rect.topleft)
    assert (shot(view, (32, 32)) == colors(expected)).all()


def test_a_clip_map_plays_its_clips(clock):
    pictures = assert_drawn_as_our_own_api_draws(
        HARBOUR, clock, tilereel.find_tileanims(HARBOUR.parent)
    )
    assert (pictures[0] != pictures[1]).any()


def test_a_tiled_map_plays_the_clips_near_it(tmp_path, clock):
    tile = '<tile id="0"><properties><property name="anim_clip" value="glow"/></properties></tile>'
    frames = [{"sheet": "sheet.png", "variant": n, "duration_ms": 200} for n in (3, 4)]
    sidecar = write(tmp_path / "tileanims/a.tanim.json", {"clips": {"glow": {"frames": frames}}})
    pictures = assert_drawn_as_our_own_api_draws(write_map(tmp_path, tiles=tile), clock, sidecar)
    assert (pictures[0] != pictures[1]).any()


def test_a_tile_that_is_a_part_of_its_image_is_drawn_as_that_part(tmp_path, clock):
    write_sheet(tmp_path / "parts.png", size=(8, 8))
    tiles = "".join(
        f'<tile id="{n}" x="{8 * n}" y="16" width="8" height="8"><image source="parts.png"/></tile>'
        for n in (0, 1)
    )
    (file := tmp_path / "parts.tmx").write_text(
        f"""<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8">{tiles}</tileset>
        <layer name="a" width="2" height="1"><data encoding="csv">2,1</data></layer></map>"""
    )
    assert_drawn_as_our_own_api_draws(file, clock)


def test_the_timeline_of_an_aseprite_sheet_plays(tmp_path, clock):
    write_door(tmp_path / "door.aseprite")
    loaded = pytmx.load_pygame(str(row_map(tmp_path / "map.tmj", [1, 2, 3])))
    screen = Surface((12, 4))
    view = pyscroll.BufferedRenderer(pyscroll.TiledMapData(loaded), screen.get_size())
    for clock.ms, frame in ((0, 0), (120, 1), (200, 2), (360, 3), (390, 0)):
        view.draw(screen, screen.get_rect())
        assert frames_shown(pygame.surfarray.array3d(screen).swapaxes(0, 1)) == [0, frame, frame]
