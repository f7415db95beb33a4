"""The package in a page with no engine."""

import gzip
import shutil

import numpy as np
import pytest
import tilereel as native
from helpers import HARBOUR, ROOT, assert_alike, cases, name_of, pixels, read, render, write
from PIL import Image
from web import BACKGROUND, ON_COLOUR, PACKAGE, WALK, case_for_page, picture

SCREEN = {"width": 320, "height": 200}


@pytest.mark.parametrize("folder", cases("clip-maps") + cases("tiled"), ids=name_of)
def test_case(folder, paint, site, tmp_path):
    file, options, flags, shots = case_for_page(site, folder)
    shot = shots[-1]
    expected = render(file, tmp_path, *flags, ON_COLOUR, f"--time={shot['time_ms']}")
    draw = "return shot({ time })"
    drawn = paint(draw, file, "2d", options=options, time=shot["time_ms"])
    assert_alike(picture(drawn), expected)
    drawn = paint(draw, file, "webgl2", options=options, time=shot["time_ms"])
    assert_alike(picture(drawn), expected, 3)


def harbour():
    clips = native.find_tileanims(HARBOUR.parent)
    return native.TileLayerRenderer(native.load_map(HARBOUR), tile_clips=clips)


def drawn_by(renderer, size, *place, **view):
    array = np.zeros((size["height"], size["width"], 4), np.uint8)
    renderer.render(array, *place, pixel_format="rgba", background=tuple(BACKGROUND), **view)
    return Image.fromarray(array)


@pytest.mark.parametrize(
    ("kind", "zoom"),
    [("2d", 0.5), ("2d", 2.37), ("webgl", 3), ("webgl2", 0.5), ("webgl2", 1.5), ("webgl2", 3)],
)
def test_zoom(kind, zoom, paint):
    view = {"time": 700, "camera": {"position": {"x": 40.5, "y": -6}, "zoom": zoom}}
    drawn = picture(paint("return shot(view)", kind=kind, size=SCREEN, view=view))
    expected = drawn_by(harbour(), SCREEN, (40.5, -6), zoom=zoom, current_time_ms=700)
    assert_alike(drawn, expected, 3)


@pytest.mark.parametrize("zoom", [1.07, 2.37, 2.5])
def test_no_seams_where_a_gpu_rounds_the_corners(zoom, paint):
    """It has sixteenths of a pixel, so an edge may move to the next pixel."""
    view = {"camera": {"position": {"x": 40.5, "y": 6}, "zoom": zoom}}
    drawn = pixels(picture(paint("return shot(view)", size=SCREEN, view=view)))
    expected = pixels(drawn_by(harbour(), SCREEN, (40.5, 6), zoom=zoom, current_time_ms=0))
    around = [np.roll(expected, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    errors = abs(np.array(around) - drawn).max(axis=3)
    assert errors.min(axis=0)[1:-1, 1:-1].max() <= 3
    assert (errors[4] <= 3).mean() > 0.95


@pytest.mark.parametrize("kind", ["2d", "webgl2"])
def test_playback_edits_and_a_range_of_layers(kind, paint):
    drawn, ended, clip = paint(
        """const playback = new tilereel.Playback();
        shot({});  // So that the edit is a change to the atlas.
        playback.setSpeed(1000, 0.5, { clip: "foam" });
        playback.pause(300, { layer: "ground" });
        playback.trigger("fittings", { x: 10, y: 5 }, "door-open", 2000);
        map.setCell("props", { x: 8, y: 8 }, { tileset: 0, tile: 3, flipH: true });
        map.setCell("ground", { x: 1, y: 1 }, null);
        map.setLayerVisible("shore", false);
        const view = { time: 2200, playback, layers: [null, "fittings"] };
        const { clip } = map.inspect("fittings", { x: 10, y: 5 }, view);
        return [shot(view), map.endedClips(playback, 2200, 9000), clip];""",
        kind=kind,
        size=SCREEN,
    )
    renderer, playback = harbour(), native.Playback()
    playback.set_speed(1000, 0.5, clip="foam")
    playback.pause(300, layer="ground")
    playback.trigger("fittings", (10, 5), "door-open", 2000)
    renderer.set_cell("props", 8, 8, native.Tile(ttype=0, variant=3, flip_h=True))
    renderer.set_cell("ground", 1, 1, None)
    renderer.set_layer_visible("shore", False)
    view = {"current_time_ms": 2200, "playback": playback, "layers": (None, "fittings")}
    assert_alike(picture(drawn), drawn_by(renderer, SCREEN, **view), 3)
    [expected] = renderer.ended_clips(playback, 2200, 9000)
    assert [(each["id"], each["time"]) for each in ended] == [(expected.id, expected.time_ms)]
    assert clip == "door-open"


@pytest.mark.parametrize(("zoom", "parallax"), [(1, False), (3, False), (2, True)])
def test_each_frame_of_a_game_is_what_a_new_painter_draws(zoom, parallax, paint, tmp_path):
    """Though only an edit writes to a buffer once it has been filled."""
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    document = read(WALK)
    document["layers"][1]["parallaxx"] = 0.5
    unlike, uploads = paint(
        """const plain = Object.assign(document.createElement("canvas"), size).getContext("2d");
        const fresh = new tilereel.Painter(map, plain), playback = new tilereel.Playback();
        const read = (from) =>
          (plain.drawImage(from, 0, 0), plain.getImageData(0, 0, 320, 200).data);
        let uploads = 0;
        const upload = context.bufferSubData.bind(context);
        context.bufferSubData = (...given) => (uploads++, upload(...given));
        const events = {
          20: () => map.setCell("ground", { x: 5, y: 4 }, null),
          30: () => playback.pause(0),
          45: () => playback.resume(500),
          50: () => map.setLayerVisible("decks", false),
        };
        const unlike = [];
        for (let frame = 0; frame < 80; frame++) {
          events[frame]?.();
          const position = { x: 60 * Math.sin((frame >> 1) / 9), y: (frame >> 1) * 0.7 };
          const time = 9 * Math.abs(frame - 10);
          const view = { time, camera: { position, zoom }, playback, parallax, background };
          painter.draw(view);
          const drawn = read(canvas);
          fresh.draw(view);
          if (read(plain.canvas).some((v, at) => Math.abs(v - drawn[at]) > 3)) unlike.push(frame);
        }
        return [unlike, uploads];""",
        write(tmp_path / "walk/walk.tmj", document),
        size=SCREEN,
        zoom=zoom,
        parallax=parallax,
    )
    assert unlike == []
    assert uploads <= 7


def test_a_game_draws_its_sprites_at_their_turns(paint):
    """Each clears its rectangle, which needs no program."""
    places = [(x, y) for x in range(5, 380, 19) for y in range(3, 220, 23)]
    drawn = paint(
        """const draw = ([x, y]) => {
          context.enable(context.SCISSOR_TEST);
          context.scissor(x, canvas.height - y - 14, 9, 14);
          context.clearColor(1, 1, 1, 1);
          context.clear(context.COLOR_BUFFER_BIT);
          context.disable(context.SCISSOR_TEST);
        };
        const sprite = (at) => ({ layers: "things", foot: at[1] + 14, draw: () => draw(at) });
        return shot({ sprites: places.map(sprite) });""",
        WALK,
        "webgl",
        places=places,
    )
    white = np.full((14, 9, 4), 255, np.uint8)
    sprites = [native.Sprite(white, *place, layer="things") for place in places]
    clips = native.find_tileanims(WALK.parent)
    renderer = native.TileLayerRenderer(native.load_map(WALK), tile_clips=clips)
    size = dict(zip(("width", "height"), renderer.size, strict=True))
    assert_alike(picture(drawn), drawn_by(renderer, size, sprites=sprites, current_time_ms=0), 3)


def test_picking_and_game_data(paint):
    points = [(x, y) for x in range(5, 320, 23) for y in range(3, 200, 17)]
    seen = paint(
        """const camera = new tilereel.Camera(canvas, 3);
        camera.centerOn(map.getObject("start").position);
        camera.keepInside(map.size);
        const hit = ([x, y]) => map.pick({ x, y }, { camera });
        return {
          corner: Object.values(camera.position),
          hits: points.map(hit).map((each) => [each.layer.name, each.cell.x, each.cell.y]),
          cell: Object.values(map.cellAt(camera.toWorld({ x: 99, y: 50 }))),
          colliders: map.colliders({ x: 0, y: 0, ...map.size }).map(
            (each) => [each.className, each.layer.name, ...Object.values(each.shape.bounds)]),
          layers: map.layers.map((each) => each.name),
          objects: map.objects.map((each) => [each.id, each.name, each.className, each.properties]),
          next: map.nextChange(canvas, { time: 130 }),
        };""",
        WALK,
        size=SCREEN,
        points=points,
    )
    data = native.load_map(WALK)
    renderer = native.TileLayerRenderer(data, tile_clips=native.find_tileanims(WALK.parent))
    camera = native.Camera((320, 200), zoom=3)
    camera.center_on(data.find_objects(name="start")[0].position)
    camera.keep_inside(renderer.size)
    hits = [renderer.pick(pixel, camera, current_time_ms=0) for pixel in points]
    colliders = renderer.colliders((0, 0, *renderer.size), current_time_ms=0)
    assert len({hit.layer.name for hit in hits}) > 1
    assert colliders
    assert seen == {
        "corner": list(camera.position),
        "hits": [[hit.layer.name, *hit.cell] for hit in hits],
        "cell": list(renderer.cell_at(camera.to_world((99, 50)))),
        "colliders": [[each.class_name, each.layer.name, *each.shape.bounds] for each in colliders],
        "layers": ["ground", "shore", "decks", "things", "fittings", "marks"],
        "objects": [[o.id, o.name, o.class_name, o.properties] for o in data.find_objects()],
        "next": renderer.next_change((320, 200), current_time_ms=130),
    }


@pytest.mark.parametrize("kind", ["webgl", "webgl2"])
def test_a_lost_context(kind, paint):
    before, after = paint(
        """const before = shot({ time: 250 });
        const loser = context.getExtension("WEBGL_lose_context");
        const event = (name) => new Promise((done) => canvas.addEventListener(name, done));
        loser.loseContext();
        shot({});
        await event("webglcontextlost");
        shot({});
        setTimeout(() => loser.restoreContext());
        await event("webglcontextrestored");
        return [before, shot({ time: 250 })];""",
        kind=kind,
    )
    assert len(picture(before).getcolors()) > 9
    assert before == after


def test_disposing_frees_the_memory_and_the_textures(paint):
    sizes, textures, said = paint(
        """const { memory } = await import("/package/src/native.js");
        const textures = [], sizes = [], create = context.createTexture.bind(context);
        context.createTexture = () => (textures.push(create()), textures.at(-1));
        for (let round = 0; round < 12; round++) {
          const next = await tilereel.loadMap(url);
          new tilereel.Painter(next, context).draw();
          next.dispose();
          sizes.push(memory().length);
        }
        map.dispose();
        map.dispose();
        const failure = (act) => { try { act(); } catch (error) { return error.message; } };
        const said = [failure(() => painter.draw()), failure(() => map.pick({ x: 0, y: 0 }))];
        return [sizes, textures.map((each) => context.isTexture(each)), said];"""
    )
    assert sizes[2] == sizes[-1]
    assert textures == [False] * 24
    assert said == ["this has been disposed"] * 2


def test_what_a_page_downloads(paint, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("/package/")[2]))
    paint('await import("/package/src/phaser.js"); shot({});')
    files = set(filter(None, asked))
    assert "wasm/page.wasm" in files
    assert sum(len(gzip.compress((PACKAGE / name).read_bytes())) for name in files) <= 450_000


@pytest.fixture
def failure(run, site):
    """The error of loading a file."""
    body = """return tilereel.loadMap(url).then(
        () => null, (error) => ({ name: error.name, ...error.diagnostic }))"""
    return lambda file: run(body, url=site.url(file))


def test_errors_name_the_file_and_the_place(failure, tmp_path):
    folder = shutil.copytree(WALK.parent, tmp_path / "walk")
    assert failure(tmp_path / "none.tmj")["code"] == "missing-file"
    no_sheet = failure(folder / WALK.name)
    assert no_sheet["name"] == "TilereelError"
    assert "harbour.png" in no_sheet["file"] + no_sheet["message"]
    (folder / "broken.tmj").write_text('{\n  "layers": [}')
    broken = failure(folder / "broken.tmj")
    assert (broken["file"].endswith("/walk/broken.tmj"), broken["line"]) == (True, 2)


def test_a_sidecar_of_another_name_must_be_given(paint, site, tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "harbour")
    sidecar = (folder / "harbour.tanim.json").rename(folder / "other.tanim.json")
    codes = "return map.warnings.map((each) => each.code)"
    assert "no-sidecar" in paint(codes, folder / HARBOUR.name)
    assert paint(codes, folder / HARBOUR.name, options={"clips": [site.url(sidecar)]}) == []


def test_names_that_a_url_escapes(paint, tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "100% Häfen #1 + 港?")
    (folder / "harbour.png").rename(folder / "a%20b & c#.png")
    for name in (HARBOUR.name, "harbour.tanim.json"):
        text = (folder / name).read_text()
        (folder / name).write_text(text.replace('"harbour.png"', '"a%20b & c#.png"'))
    drawn = paint("return shot({ time: 250 })", folder / HARBOUR.name, "2d")
    assert_alike(picture(drawn), render(HARBOUR, tmp_path, ON_COLOUR, "--time=250"))


@pytest.mark.parametrize(
    ("call", "phrase"),
    [
        ('shot({ layers: "sea" })', "no layer that is drawn is named 'sea'"),
        ("shot({ time: NaN })", "finite"),
        ("shot({ camera: { position: { x: 0, y: 0 }, zoom: 0 } })", "zoom"),
        ("shot({ playback: {} })", "must be a Playback"),
        ('map.setCell("ground", { x: 0, y: 0 }, { tileset: "sea", tile: 0 })', "tileset"),
        ('map.cellAt({ x: "a", y: 0 })', "x"),
        ("new tilereel.Painter(map, canvas)", "getContext"),
    ],
)
def test_misuse_throws_and_does_no_harm(call, phrase, paint):
    said, same = paint(
        f"""const before = shot({{}});
        try {{ {call}; }} catch (error) {{ return [error.message, shot({{}}) === before]; }}"""
    )
    assert phrase in said
    assert same
