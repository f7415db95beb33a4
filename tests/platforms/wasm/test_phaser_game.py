"""What a whole game asks of the plug-in: sprites among tiles, Arcade Physics, and restarts."""

import numpy as np
import pytest
import tilereel as native
from helpers import ROOT, VILLAGE, assert_alike, read, tilereel, write
from PIL import Image
from web import BACKGROUND, picture, sheet_map

MEADOW = ROOT / "examples/meadow/meadow.tmj"
ARCADE = {"physics": {"default": "arcade"}}
WALKER = """
const land = scene.add.tilereel("map", { playback: new tilereel.Playback() });
const hero = scene.physics.add.image(0, 0, "__WHITE").setOrigin(0).setScale(2);
const walk = (x, y, across, down, frames) => {
  hero.body.reset(x, y);
  for (let frame = 0; frame < frames; frame++) {
    hero.setVelocity(across, down);
    scene.game.headlessStep(0, 1000 / 60);
  }
  return [Math.round(hero.body.x), Math.round(hero.body.y)];
};
"""


def test_sprites_stand_among_the_tiles_as_in_python(play, tmp_path):
    file = tmp_path / "town.json"
    tilereel("build", VILLAGE, "--seed=3", "-o", file)
    random = np.random.default_rng(1)
    places = random.integers(0, 530, (300, 2)).tolist()
    colours = random.integers(0, 256, (300, 3)).tolist()
    drawn, before = play(
        """const land = scene.add.tilereel("map");
        const sprites = places.map(([x, y], index) => {
          const colour = Phaser.Display.Color.GetColor(...colours[index]);
          return index % 2
            ? scene.add.rectangle(x + 4, y + 10, 8, 20, colour)
            : scene.add.image(x, y, "__WHITE").setOrigin(0).setScale(2, 5).setTint(colour);
        });
        const before = shot(scene);
        land.addSprite(sprites);
        scene.cameras.add(0, 0, 544, 544).setBackgroundColor("#204060");
        return [shot(scene), before];""",
        file,
        config={"width": 544, "height": 544},
        places=places,
        colours=colours,
    )
    sprites = [
        native.Sprite(np.full((20, 8, 4), [*colour, 255], np.uint8), *place, layer="standing")
        for place, colour in zip(places, colours, strict=True)
    ]
    expected = np.zeros((544, 544, 3), np.uint8)
    native.TileLayerRenderer(native.load_map(file)).render(
        expected, sprites=sprites, current_time_ms=0, background=tuple(BACKGROUND)
    )
    assert_alike(picture(drawn), Image.fromarray(expected), 3)
    assert drawn != before


def test_a_sorted_sprite_plays_and_outlives_its_map_but_not_its_scene(play):
    seen = play(
        """const land = scene.add.tilereel("map");
        const [hero, other] = [0, 1].map(() => scene.add.sprite(50, 50, "__WHITE"));
        const frames = ["__WHITE", "__MISSING"].map((key) => ({ key }));
        hero.anims.create({ key: "blink", frames, frameRate: 10 });
        land.addSprite([hero.play("blink"), other], { layers: "props" });
        for (let frame = 0; frame < 4; frame++) shot(scene, 50);
        const seen = [hero.texture.key, scene.children.exists(hero)];
        other.destroy();
        seen.push(land.sprites.length);
        land.destroy();
        seen.push(scene.children.exists(hero));
        scene.add.container(0, 0, scene.add.tilereel("map", { layers: "props" }).addSprite(hero));
        scene.scene.restart();
        shot(scene);
        return [...seen, hero.active];"""
    )
    assert seen == ["__MISSING", False, 1, True, False]


def test_arcade_collides_slides_and_follows_edits(play):
    stopped, slid, hit, through, blocked = play(
        WALKER
        + """const hit = new Set();
        land.layers = "walls";
        scene.physics.add.collider(hero, land, (_, { layer }) => hit.add(layer.name));
        const wall = land.map.getTileAt("walls", { x: 12, y: 5 });
        for (let y = 8; y < 13; y++) land.map.setCell("walls", { x: 2, y }, wall);
        const ends = [walk(10, 140, 120, 0, 30), walk(24, 130, 60, 60, 40), [...hit]];
        land.map.setCell("walls", { x: 2, y: 9 }, null);
        ends.push(walk(10, 148, 120, 0, 20));
        land.setPosition(0, 16);
        return [...ends, walk(10, 148, 120, 0, 20)];""",
        MEADOW,
        config=ARCADE,
    )
    assert stopped == [24, 140]
    assert slid == [24, pytest.approx(170, abs=1)], "it catches on no seam"
    assert hit == ["walls"]
    assert through == [pytest.approx(50, abs=2), 148]
    assert blocked == [24, 148]


def test_arcade_follows_a_triggered_clip_and_takes_groups(play, site, tmp_path):
    document = read(file := sheet_map(tmp_path, "png"))
    door = {"objects": [{"id": 1, "type": "door", "x": 0, "y": 0, "width": 16, "height": 16}]}
    document["tilesets"][0]["tiles"] = [{"id": 14, "objectgroup": door}]
    frames = [{"sheet": "sheet.png", "variant": 5, "duration_ms": 100}]
    clips = {"version": 1, "clips": {"door-open": {"loop": False, "frames": frames}}}
    shut, opened, overlaps = play(
        WALKER
        + """const group = scene.physics.add.group([hero]);
        const [door] = land.map.colliders({ x: 0, y: 0, ...land.map.size })
          .filter(({ className }) => className === "door");
        const { x, y, height } = door.shape.bounds;
        scene.physics.add.collider(land, group, null, (_, { className }) => className === "door");
        const below = () => walk(x + 2, y + height + 4, 0, -60, 12)[1] - y - height;
        const shut = below();
        hero.body.reset(x + 2, y + height - 2);
        const overlaps = scene.physics.overlap(hero, land);
        land.playback.trigger(door.layer.name, door.cell, "door-open", land.time - 9000);
        return [shut, below(), overlaps];""",
        write(file, document),
        {"clips": [site.url(write(tmp_path / "map.tanim.json", clips))]},
        config=ARCADE,
    )
    assert (shut, overlaps) == (0, True)
    assert opened < -5


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ('"map"', [True, 0]),
        ('"map", { keep: true }', [False, 500]),
        ('"map", { playback }', [True, 500]),
        ("copy", [False, 500]),
    ],
)
def test_a_restart_gives_a_fresh_map_and_clock_unless_they_are_kept(arguments, expected, play):
    body = f"""const playback = new tilereel.Playback(), cell = {{ x: 1, y: 1 }};
        const copy = scene.cache.custom.tilereel.get("map").copy();
        scene.add.tilereel({arguments}).map.setCell("ground", cell, null);
        shot(scene, 500);
        scene.scene.restart();
        shot(scene);
        const {{ map, time }} = scene.add.tilereel({arguments});
        return [map.getTileAt("ground", cell) !== null, time];"""
    assert play(body) == expected
