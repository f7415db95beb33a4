"""The plug-in's game object beside an Image of Phaser's own, which must look the same."""

import pytest
from helpers import HARBOUR, assert_alike, pixels, read, render, write
from PIL import Image
from web import picture, sheet_map

# `change` is made to the map and then, in its place, to a picture of it.
BESIDE_AN_IMAGE = """
const image = Object.assign(new Image(), { src: still });
await image.decode();
scene.textures.addImage("still", image);
const isFourth = Phaser.VERSION[0] === "4";
const light = (it) => (isFourth ? it.setLighting(true) : it.setPipeline("Light2D"));
return [() => scene.add.tilereel("map"), () => scene.add.image(0, 0, "still").setOrigin(0)].map(
  (make) => {
    scene.add.rectangle(0, 0, 100, 300, 0x806020).setOrigin(0);
    const it = make();
    eval(change);
    scene.add.image(370, 210, "__WHITE").setScale(2);
    shot(scene);
    const drawn = shot(scene);
    for (const each of [...scene.children.list]) each.destroy();
    scene.lights.lights.length = 0;
    return drawn;
  },
);"""
# With roundPixels, which pixelArt turns on, a canvas stretches an Image by half a pixel.
CANVAS = {"type": 1, "pixelArt": False, "antialias": False, "roundPixels": False}
LAMPS = """scene.lights.enable().setAmbientColor(0x303050);
    scene.lights.addLight(60, 70, 90, 0xffa050, 1.5);
    scene.lights.addLight(150, 120, 140, 0x4080ff, 1);"""
SQUARE = "scene.make.graphics().fillStyle(0xffffff).fillRect(20, 30, 70, 90)"
ANYWHERE = {
    "origin": "it.setOrigin(0.5, 0.25).setPosition(150, 60)",
    "flips": "it.setOrigin(0.25, 0).setPosition(90, 10).setFlip(true, true)",
    "flip-and-scale": "it.setFlipX(true).setDisplaySize(384, 192)",
    "quarter-turn": "it.setPosition(250, 10).setAngle(90)",
    "add": "it.setBlendMode(Phaser.BlendModes.ADD)",
    "multiply": "it.setBlendMode(Phaser.BlendModes.MULTIPLY).setAlpha(0.7)",
    "container": "scene.add.container(30, 20, it.setAlpha(0.8)).setAlpha(0.5)",
    "layer": "scene.add.layer(it).setAlpha(0.4)",
    "render-texture": """const texture = scene.add.renderTexture(0, 0, 512, 512).setOrigin(0);
        const after = scene.add.image(200, 150, "__WHITE").setScale(8);
        texture.draw([it.setPosition(20, 10), after]).render?.();
        it.destroy();
        after.destroy();""",
}
IN_WEBGL = {
    "tint": "it.setTint(0x80ff40)",
    "fill": "isFourth ? it.setTint(0x80ff40).setTintMode(1) : it.setTintFill(0x80ff40)",
    "screen": "it.setTint(0x806040).setTintMode?.(isFourth ? 4 : 0)",
    "mask": f"""const square = {SQUARE};
        if (isFourth) it.enableFilters().filters.external.addMask(square);
        else it.setMask(square.createGeometryMask());""",
    "bitmap-mask": f"""const square = {SQUARE};
        const box = scene.add.container(0, 0, it);
        if (isFourth) box.enableFilters().filters.internal.addMask(square);
        else it.setMask(new Phaser.Display.Masks.BitmapMask(scene, square));""",
    "filter": """const filters = isFourth ? it.enableFilters().filters.internal : it.postFX;
        const filter = filters.addColorMatrix();
        (filter.colorMatrix ?? filter).negative();""",
    "lights": LAMPS + "light(it)",
    "lights-zoomed": LAMPS + "light(it); camera.setZoom(2).centerOn(110, 90)",
    "cone": LAMPS + "scene.lights.lights[1].setCone?.(3.5, 0.5, 1.5); light(it)",
}


@pytest.fixture
def plain(tmp_path):
    return sheet_map(tmp_path, "png")


def assert_like_an_image(play, site, plain, change, config=None):
    still = plain.with_name("still.png")
    untouched = render(plain, plain.parent)
    untouched.save(still)
    ours, theirs = map(
        picture, play(BESIDE_AN_IMAGE, plain, config=config, change=change, still=site.url(still))
    )
    assert (pixels(theirs)[:192, :192] != pixels(untouched)).any(axis=2).mean() > 0.1
    assert_alike(ours, theirs, 3)


@pytest.mark.parametrize("name", ANYWHERE | IN_WEBGL)
def test_in_webgl(name, play, site, plain):
    assert_like_an_image(play, site, plain, (ANYWHERE | IN_WEBGL)[name])


@pytest.mark.parametrize("name", ANYWHERE)
def test_on_a_canvas(name, play, site, plain):
    assert_like_an_image(play, site, plain, ANYWHERE[name], CANVAS)


def test_a_canvas_takes_a_tint_too(play):
    body = 'scene.add.tilereel("map").setTint(0x80ff40); return shot(scene);'
    assert_alike(picture(play(body, config=CANVAS)), picture(play(body)), 3)


@pytest.mark.parametrize(
    ("call", "config", "phrase"),
    [
        ("setTint(1, 2, 3, 4)", None, "one tint"),
        ("setTintMode(5)", None, "tint mode"),
        ('setPipeline("Mine")', None, "Light2D"),
        ('setTexture("a")', None, "not a function"),
        ("setLighting(true)", CANVAS, "WEBGL"),
        ('addSprite(scene.add.circle(), { layers: "props" })', CANVAS, "WEBGL"),
        ('addSprite(scene.add.circle(), { layers: "canopy" })', None, "among those"),
        ('addSprite(scene.add.circle(), { foot: "low" })', None, "foot"),
    ],
)
def test_what_cannot_work_throws(call, config, phrase, play):
    body = f"""const it = scene.add.tilereel("map", {{ layers: [null, "props"] }});
        try {{ it.{call}; }} catch (error) {{ shot(scene); return error.message; }}"""
    assert phrase in play(body, config=config)


def stacked(plain, **top):
    """The map with a second layer, whose tiles are opaque too."""
    document = read(plain)
    [ground] = document["layers"]
    document["layers"].append(ground | {"id": 2, "name": "top", "data": ground["data"][::-1]} | top)
    return write(plain, document)


def test_a_faded_map_shows_its_ground_through_opaque_tiles_too(play, plain):
    together, apart = play(
        """const whole = scene.add.tilereel("map").setAlpha(0.5);
        const together = shot(scene);
        whole.destroy();
        for (const layers of ["ground", "top"]) scene.add.tilereel("map", { layers }).setAlpha(0.5);
        return [together, shot(scene)];""",
        stacked(plain),
    )
    assert together == apart


@pytest.mark.parametrize("config", [None, CANVAS], ids=["webgl", "canvas"])
@pytest.mark.parametrize("mode", ["multiply", "screen", "add"])
def test_a_blended_layer_that_is_added_by_itself(mode, config, play, plain):
    body = """for (const layers of ["ground", "top"]) scene.add.tilereel("map", { layers });
        return shot(scene);"""
    drawn = picture(play(body, stacked(plain, mode=mode), config=config))
    assert_alike(drawn.crop((0, 0, 192, 192)), render(plain, plain.parent), 3)


@pytest.mark.parametrize("kind", ["2d", "webgl"])
def test_a_multiply_layer_over_nothing_looks_as_it_is(kind, paint, plain):
    body = 'return shot({ layers: "top", background: null })'
    drawn = paint(body, stacked(plain, mode="multiply"), kind)
    assert_alike(picture(drawn), render(plain, plain.parent, "--hide-layer=ground"), 3)


@pytest.mark.parametrize("config", [None, CANVAS], ids=["webgl", "canvas"])
def test_a_slight_turn_moves_no_parallax_and_cuts_no_repeating_image(config, play, plain):
    document = read(stacked(plain, parallaxx=0.5))
    sky = {"id": 3, "type": "imagelayer", "image": "sheet.png", "repeatx": True, "repeaty": True}
    document["layers"].insert(0, sky)
    upright, turned = play(
        """scene.add.tilereel("map", { parallax: true });
        camera.setScroll(-100, 0);
        const upright = shot(scene);
        camera.setRotation(0.0001);
        return [upright, shot(scene)];""",
        write(plain, document),
        config=config,
    )
    assert_alike(picture(turned), picture(upright), 3)


@pytest.mark.parametrize("view", ["", "camera.setZoom(2)", "it.setScrollFactor(0.5).setX(7)"])
def test_pick_finds_what_is_drawn_under_parallax(view, play, plain):
    drawn, hits = play(
        f"""const it = scene.add.tilereel("map", {{ layers: "top", parallax: true }});
        camera.setScroll(-30, -8);
        {view};
        const drawn = shot(scene), hits = [];
        for (let y = 1; y < 224; y += 5) for (let x = 1; x < 384; x += 5) {{
          const point = camera.getWorldPoint(x + 0.5, y + 0.5);
          hits.push(it.pick(point.x, point.y) !== null);
        }}
        return [drawn, hits];""",
        stacked(plain, parallaxx=0.4, parallaxy=1.3, data=[1, 0, 0] * 48),
    )
    background = pixels(Image.new("RGB", (1, 1), "#204060"))
    shown = (pixels(picture(drawn)) != background).any(axis=2)[1::5, 1::5]
    assert shown.any()
    assert hits == shown.flatten().tolist()


def test_a_second_camera_uploads_nothing_but_the_table(play):
    sent = play(
        """scene.add.tilereel("map");
        scene.cameras.add(0, 0, 96, 56).setZoom(0.25).centerOn(192, 112);
        shot(scene);
        const gl = scene.game.context, sent = [];
        for (const name of ["bufferData", "bufferSubData", "texImage2D", "texSubImage2D"]) {
          const send = gl[name].bind(gl);
          gl[name] = (...given) => {
            sent[0] += given.find(ArrayBuffer.isView)?.byteLength ?? 0;
            send(...given);
          };
        }
        for (let frame = 0; frame < 60; frame++) {
          sent.unshift(0);
          camera.setScroll(frame, -frame);
          scene.game.step(0, 50);
        }
        return sent;""",
        HARBOUR,
    )
    assert 0 < max(sent) <= 2048
