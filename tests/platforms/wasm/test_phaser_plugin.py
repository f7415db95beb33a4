"""The plug-in, in Phaser 3.90 and 4."""

import numpy as np
import pytest
from helpers import HARBOUR, SHARED, VILLAGE, assert_alike, cases, name_of, pixels, render, tilereel
from PIL import Image
from web import ON_COLOUR, case_for_page, picture

WHOLE = """
const layer = scene.add.tilereel("map");
const { width, height } = layer.map.size;
scene.scale.resize(width, height);
camera.setSize(width, height);
return times.map((time) => ((layer.time = time), shot(scene)));
"""
CANVAS, HEADLESS = {"type": 1}, {"type": 3}
each_renderer = pytest.mark.parametrize("config", [{}, CANVAS], ids=["webgl", "canvas"])


@pytest.fixture
def harbour(tmp_path):
    return lambda *options: render(HARBOUR, tmp_path, ON_COLOUR, *options).convert("RGB")


def assert_plays(play, tmp_path, file, times, options=None, flags=()):
    for time, drawn in zip(times, play(WHOLE, file, options, times=times), strict=True):
        assert_alike(picture(drawn), render(file, tmp_path, *flags, ON_COLOUR, f"--time={time}"), 3)


# test_page.py draws every case with the same code. These are the real ones, and each grid.
KINDS = ("isometric", "staggered", "hexagonal", "flipped", "random-start")


def is_chosen(folder):
    return folder.is_relative_to(SHARED) or any(kind in folder.name for kind in KINDS)


CASES = cases("clip-maps", is_chosen) + cases("tiled", is_chosen)


@pytest.mark.parametrize("folder", CASES, ids=name_of)
def test_case(folder, play, site, tmp_path):
    file, options, flags, shots = case_for_page(site, folder)
    times = sorted({shots[0]["time_ms"], shots[-1]["time_ms"]})
    assert_plays(play, tmp_path, file, times, options, flags)


def test_a_generated_town(play, tmp_path):
    tilereel("build", VILLAGE, "--seed=3", "-o", tmp_path / "town/map.json")
    assert_plays(play, tmp_path, tmp_path / "town/map.json", [0, 450])


@each_renderer
def test_among_phasers_own_objects(config, play, harbour, tmp_path):
    drawn = play(
        """scene.add.tilereel("map", { layers: "canopy" }).setDepth(2);
        scene.add.rectangle(0, 0, 9, 9, 0xffffff).setDepth(-1);
        scene.add.tilereel("map", { layers: [null, "fittings"] });
        scene.add.rectangle(0, 0, 384, 100, 0x204060).setOrigin(0);
        scene.add.image(380, 220, "__WHITE").setOrigin(0).setDepth(3);
        shot(scene);
        return shot(scene);""",
        config=config,
    )
    expected = harbour()
    below = [f"--hide-layer={name}" for name in ("ground", "shore", "props", "fittings")]
    canopy = harbour(*below).crop((0, 0, 384, 100))
    assert len(canopy.getcolors()) > 1
    expected.paste(canopy)
    expected.paste("white", (380, 220, 384, 224))
    assert_alike(picture(drawn), expected, 3)


@each_renderer
def test_it_follows_the_camera(config, play, harbour):
    scrolled, zoomed, moved, hit = play(
        """const layer = scene.add.tilereel("map");
        camera.setScroll(30, -12);
        const scrolled = shot(scene);
        camera.setZoom(2).centerOn(150, 100);
        const zoomed = shot(scene);
        camera.setZoom(1).setScroll(500, 500);
        layer.setPosition(-32, 10).setScale(2).setScrollFactor(0);
        const { layer: { name }, cell } = layer.pick(468 + 8.5 * 32, 510 + 8.7 * 32);
        return [scrolled, zoomed, shot(scene), [name, cell]];""",
        config=config,
    )
    half = ["--size=192x112", "--scale=2"]
    assert_alike(picture(scrolled), harbour("--camera=30,-12", "--size=384x224"), 3)
    assert_alike(picture(zoomed), harbour("--camera=54,44", *half), 3)
    assert_alike(picture(moved), harbour("--camera=16,-5", *half), 3)
    assert hit == ["props", {"x": 8, "y": 8}]


@each_renderer
def test_a_turned_camera_and_a_second_one(config, play, harbour):
    turned, split = play(
        """scene.add.tilereel("map");
        camera.setRotation(Math.PI);
        const turned = shot(scene);
        camera.setRotation(0);
        scene.cameras.add(250, 20, 100, 60).setScroll(40, 120);
        return [turned, shot(scene)];""",
        config=config,
    )
    expected = harbour()
    assert_alike(picture(turned), expected.rotate(180), 3)
    expected.paste(expected.crop((40, 120, 140, 180)), (250, 20))
    assert_alike(picture(split), expected, 3)


@each_renderer
@pytest.mark.parametrize("faded", ["layer", "camera"])
def test_alpha(faded, config, play, harbour):
    body = f"""const layer = scene.add.tilereel("map", {{ layers: "ground" }});
        {faded}.setAlpha(0.5);
        return shot(scene);"""
    ground = harbour(*(f"--hide-layer={name}" for name in ("shore", "props", "fittings", "canopy")))
    expected = Image.blend(ground, Image.new("RGB", ground.size, "#204060"), 0.5)
    assert_alike(picture(play(body, config=config)), expected, 3)


def test_it_follows_the_scenes_clock_and_a_playback(play, harbour):
    times, drawn, triggered = play(
        """const playback = new tilereel.Playback();
        const layer = scene.add.tilereel("map", { playback });
        layer.time = 0;
        const after = (delta) => (shot(scene, delta), layer.time);
        const times = [after(100)];
        scene.time.timeScale = 3;
        times.push(after(50));
        scene.time.paused = true;
        times.push(after(70));
        scene.time.paused = false;
        scene.sys.pause();
        times.push(after(70));
        const drawn = shot(scene);
        playback.trigger("fittings", { x: 10, y: 5 }, "door-open", -5000);
        return [times, drawn, shot(scene)];"""
    )
    assert times == [100, 250, 250, 250]
    assert_alike(picture(drawn), harbour("--time=250"), 3)
    changed = np.argwhere((pixels(picture(drawn)) != pixels(picture(triggered))).any(axis=2))
    assert {(x // 16, y // 16) for y, x in changed} == {(10, 5)}


def test_a_lost_context(play, harbour):
    drawn = play(
        """scene.add.tilereel("map");
        shot(scene);
        const { canvas, context } = scene.game;
        const loser = context.getExtension("WEBGL_lose_context");
        const event = (name) => new Promise((done) => canvas.addEventListener(name, done));
        loser.loseContext();
        await event("webglcontextlost");
        shot(scene);
        setTimeout(() => loser.restoreContext());
        await event("webglcontextrestored");
        return shot(scene);"""
    )
    assert_alike(picture(drawn), harbour(), 3)


def test_a_restart_and_the_end_of_the_game(play, harbour):
    drawn, painters, said = play(
        """const { map } = scene.add.tilereel("map");
        shot(scene, 500);
        scene.scene.restart();
        shot(scene);
        const painters = map.dependents.size;
        scene.add.tilereel("map");
        const drawn = shot(scene);
        scene.game.destroy();
        scene.game.step(0, 0);
        try { map.warnings; } catch (error) { return [drawn, painters, error.message]; }"""
    )
    assert_alike(picture(drawn), harbour(), 3)
    assert (painters, said) == (0, "this has been disposed")


def test_a_file_that_cannot_be_loaded(play, page):
    errors = []
    page.on("console", lambda message: errors.append(message.text))
    body = 'try { scene.add.tilereel("map"); } catch (error) { return error.message; }'
    assert play(body, HARBOUR.with_name("none.json")) == "no map was loaded as 'map'"
    assert any("none.json" in text and "missing-file" in text for text in errors)


def test_a_headless_game_has_the_data(play):
    body = 'return scene.add.tilereel("map").pick(136, 139).layer.name'
    assert play(body, config=HEADLESS) == "props"
