"""What a game changes shows through WebGL as the library's own rasterizer draws it."""

import shutil

import pytest
from helpers import HARBOUR, ROOT, assert_alike, read, write
from PIL import Image, ImageOps
from web import BACKGROUND, WALK, picture, pond_map

SCREEN = {"width": 320, "height": 200}
# `unlike(view)` gives the largest difference between `drawn` and the rasterizer's picture.
COMPARING = """
const plain = Object.assign(document.createElement("canvas"), size)
  .getContext("2d", { willReadFrequently: true });
const read = () => plain.getImageData(0, 0, size.width, size.height).data;
const rasterizer = new tilereel.Painter(map, plain);
const unlike = (drawn, view) => {
  plain.drawImage(drawn, 0, 0);
  const pixels = read();
  rasterizer.draw({ background, ...view });
  return read().reduce((most, value, at) => Math.max(most, Math.abs(value - pixels[at])), 0);
};
let meshes = 0;
const upload = context.bufferData.bind(context);
context.bufferData = (...given) => (meshes += given[0] === context.ARRAY_BUFFER, upload(...given));
"""
# `edit(frame)` plays a game on the walk example.
GAME = """
let coin;
const events = {
  0: () => map.setLayer("marks", { visible: true }),
  3: () => (coin = map.addObject("marks", { tile: 50, position: { x: 60, y: 50 } })),
  6: () => map.setObject(coin, { position: { x: 30, y: 40 }, rotation: 90 }),
  9: () => map.setCells("ground", { x: 1, y: 1, width: 2, height: 1 }, [101, 0]),
  12: () => map.setLayer("standing", { ySort: true }),
  20: () => map.removeObject(coin),
  24: () => map.setLayer("standing", { ySort: false }),
};
const edit = (frame) => {
  events[frame]?.();
  const night = [255 - 6 * frame, 255 - 5 * frame, 255 - 2 * frame];
  for (const name of ["ground", "shore", "standing"]) map.setLayer(name, { tint: night });
  map.setLayer("things", { opacity: Math.abs(frame - 14) / 14, offset: { x: 0, y: frame - 9 } });
  map.setLayer("decks", { offset: { x: 400 - 15.3 * frame, y: -frame } });
};
"""


@pytest.mark.parametrize(
    ("kind", "zoom", "parallax"),
    [("webgl", 1, False), ("webgl2", 3, False), ("webgl2", 3, True)],
)
def test_each_frame_of_a_game(kind, zoom, parallax, paint, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    document = read(WALK)
    document["layers"][1]["parallaxx"] = 0.5
    errors = paint(
        COMPARING
        + GAME
        + """return Array.from({ length: 30 }, (_, frame) => {
          const position = { x: 2 * (frame >> 3), y: 20 };
          const view = { time: 9 * frame, camera: { position, zoom }, parallax };
          edit(frame);
          painter.draw({ background, ...view });
          return unlike(canvas, view);
        });""",
        write(tmp_path / "walk/walk.tmj", document),
        kind,
        SCREEN,
        zoom=zoom,
        parallax=parallax,
    )
    assert max(errors) <= 3, errors


def test_at_a_fractional_zoom_a_kept_mesh_draws_what_a_new_one_does(paint):
    """An edge may then fall on a pixel's centre, where a GPU and the rasterizer can differ."""
    alike = paint(
        GAME
        + """const view = { background, camera: { position: { x: 0, y: 20 }, zoom: 1.5 } };
        return Array.from({ length: 8 }, (_, frame) => {
          edit(frame);
          const kept = shot(view), fresh = new tilereel.Painter(map, context);
          fresh.draw(view);
          fresh.dispose();
          return kept === canvas.toDataURL();
        });""",
        WALK,
        size=SCREEN,
    )
    assert alike == [True] * 8


def test_each_frame_of_a_game_in_phaser(play):
    errors = play(
        """const { map } = scene.add.tilereel("map", { layers: [null, "decks"] });
        scene.add.tilereel("map", { layers: ["standing", null] });
        const { canvas, context } = scene.game;"""
        + COMPARING
        + GAME
        + """return Array.from({ length: 30 }, (_, frame) => {
          edit(frame);
          camera.setScroll(frame, 9);
          scene.game.step(0, 0);
          return unlike(canvas, { camera: { position: { x: frame, y: 9 } } });
        });""",
        WALK,
        config=SCREEN,
        size=SCREEN,
        background=BACKGROUND,
    )
    assert max(errors) <= 3, errors


def test_terrain_and_a_layer_that_its_file_tints(paint, tmp_path):
    errors = paint(
        COMPARING
        + """return [
          () => map.setTerrain("ground", [{ x: 3, y: 3 }, { x: 4, y: 3 }], "water"),
          () => map.setLayer("house", { tint: [100, 200, 255], opacity: 0.7 }),
          () => map.setLayer("roof", { tint: [255, 255, 255, 128] }),
          () => map.setLayer("things", { opacity: 0 }),
          () => map.setLayer("things", { opacity: 1 }),
        ].map((edit) => (shot({}), edit(), shot({}), unlike(canvas, {})));""",
        pond_map(tmp_path),
        size=SCREEN,
    )
    assert max(errors) <= 3, errors


@pytest.mark.parametrize("parallax", [False, True])
def test_days_and_nights_need_no_new_mesh_and_no_memory(parallax, paint):
    meshes, before, after, error = paint(
        COMPARING
        + """const { memory } = await import("/package/src/native.js");
        const frame = (step) => {
          const light = 128 + 127 * Math.cos(step / 50), offset = { x: step % 40, y: -(step % 7) };
          for (const { name } of map.layers) map.setLayer(name, { tint: [light, step % 256, 255] });
          map.setLayer("standing", { opacity: light / 255, offset });
          if (step % 20 < 2) painter.draw({ background, parallax });
        };
        [0, 1, 20].forEach(frame);
        const before = memory().length;
        meshes = 0;
        for (let step = 2; step <= 4001; step++) frame(step);
        return [meshes, before, memory().length, unlike(canvas, { parallax })];""",
        WALK,
        size=SCREEN,
        parallax=parallax,
    )
    assert (meshes, after) == (0, before)
    assert error <= 3


def test_a_saved_game_draws_the_same_in_a_new_page(paint, page):
    later = "[2100, 2300, 5000].map((time) => shot({ time, playback }))"
    saved, expected = paint(
        GAME
        + """const playback = new tilereel.Playback();
        const cellsOf = (name) => map.colliders({ x: 0, y: 0, ...map.size })
          .filter((each) => each.className === name).map((each) => each.cell);
        const [chest] = cellsOf("chest");
        playback.setSpeed(500, 0.3, { clip: "foam" });
        playback.trigger("things", chest, "chest-open", 2000);
        playback.trigger("ground", { x: 0, y: 0, width: 4, height: 4 }, "chest-open", 1900);
        for (let frame = 0; frame < 10; frame++) edit(frame);"""
        + f"return [JSON.stringify({{ changes: map.changes(), playback }}), {later}];",
        WALK,
    )
    page.reload()
    loading = """const game = JSON.parse(saved), untouched = shot({ time: 2100 });
        const playback = tilereel.Playback.fromData(game.playback);
        map.apply(game.changes);"""
    untouched, drawn = paint(f"{loading} return [untouched, {later}];", WALK, saved=saved)
    assert len({untouched, *expected}) == 4
    assert drawn == expected


@pytest.mark.parametrize("kind", ["2d", "webgl2"])
def test_reloading_fetches_the_sheets_and_the_sidecar(kind, paint, page, tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "harbour")
    file, sheet, sidecar = (folder / f"harbour.{end}" for end in ("json", "png", "tanim.json"))
    edit = 'map.setCell("props", { x: 8, y: 8 }, null); map.setLayer("canopy", { opacity: 0.5 });'
    keep = (
        "globalThis.again = () => map.reload().then(() => shot({ time: 700 }), (e) => e.message);"
    )
    before = paint(f"{edit} {keep} return shot({{ time: 700 }});", file, kind)
    mirrored = ImageOps.mirror(Image.open(sheet))
    sheet.unlink()
    assert "harbour.png" in page.evaluate("again()")
    mirrored.save(sheet, "WEBP", lossless=True)
    sidecar.write_text(sidecar.read_text().replace('"duration_ms": ', '"duration_ms": 1'))
    after = page.evaluate("again()")
    assert after != before
    assert_alike(
        picture(after), picture(paint(f"{edit} return shot({{ time: 700 }});", file, kind))
    )
