"""Carrying animations to Tiled, to Phaser, back to clips, and from Aseprite."""

import base64
import io

import pytest
from helpers import (
    HARBOUR,
    ROOT,
    SEEDS,
    VILLAGE,
    assert_alike,
    read,
    render,
    tiled_render,
    tilereel,
    write,
    write_sheet,
)
from PIL import Image


@pytest.mark.parametrize("name", ["baked.tmx", "baked.tmj"])
def test_tiled_draws_the_baked_harbour_as_we_draw_the_original(name, tmp_path):
    tilereel("convert", HARBOUR, "-o", tmp_path / name)
    for time in (0, 437, 1351, 9013):
        # Tiled changes frames a millisecond later.
        assert_alike(
            tiled_render(tmp_path / name, tmp_path, time + 1),
            render(HARBOUR, tmp_path, f"--time={time}"),
            tolerance=2,
        )
    tilereel("convert", tmp_path / name, "--to=clips", "-o", tmp_path / "back/back.json")
    assert read(tmp_path / "back/back.tanim.json")["version"] == 1
    tilereel("diff", HARBOUR, tmp_path / "back/back.json")


@pytest.mark.parametrize("command", ["convert", "optimize"])
@pytest.mark.parametrize("off", [[], ["--no-object-layers", "--no-image-layers"]])
def test_objects_and_images_come_along_and_are_hidden_only_on_request(command, off, tmp_path):
    clips = ("--clips", SEEDS / "sidecar.json")
    tilereel(command, SEEDS / "map-clips.json", *clips, *off, "-o", tmp_path / "m.tmj")
    layers = read(tmp_path / "m.tmj")["layers"]
    assert [(layer["visible"], len(layer.get("objects", []))) for layer in layers] == [
        (True, 0),
        (not off, 1),
        (not off, 2),
    ]


@pytest.mark.parametrize("render_scale", [1, 2, 1.5])
def test_tiled_draws_objects_images_and_opacities_as_the_clip_map_does(render_scale, tmp_path):
    write_sheet(tmp_path / "a.png")
    write_sheet(tmp_path / "sky.png", 3, 2, size=(1, 1))
    tree = {"area": {"x": 3, "y": 5, "w": 7, "h": 9}, "ttype": 0, "variant": 1}
    repeated = {"pid": 1, "x": 13, "y": 1, "w": 11, "h": 7, "mode": "repeat"}
    sky = {"image_path": "sky.png", "image_rect": {"x": 1, "y": 9, "w": 20, "h": 11}}
    cell = {"pos": "1;2", "ttype": 0, "variant": 9}
    layers = [
        {"name": "sky", "type": "image", **sky, "image_placements": [repeated]},
        {"name": "fog", "type": "tile", "opacity": 0.5, "tiles": {"1;2": cell}},
        {"name": "trees", "type": "object", "opacity": 0.75, "objects": {"1": tree}},
    ]
    meta = {"tile_size": "4;4", "map_size": "6;6", "render_scale": render_scale}
    document = {"meta": meta, "resources": {"tilesets": ["a.png"]}, "data": {"layers": layers}}
    source = write(tmp_path / "map.json", document)
    expected = render(source, tmp_path, "--object-layers", "--image-layers", "--layer-opacity")
    for command in (["convert"], ["optimize", "--verify", "--extrude=1"]):
        made = tmp_path / command[0] / "map.tmx"
        assert tilereel(*command, source, "-o", made).stderr == ""
        assert_alike(tiled_render(made, tmp_path, 0), expected, tolerance=2)


def test_what_a_clip_map_cannot_hold_is_said(tmp_path):
    assert (
        "orthogonal"
        in tilereel(
            "convert", SEEDS / "map.tmx", "--to=clips", "-o", tmp_path / "m.json", status=1
        ).stderr
    )
    tinted = ROOT / "tests/cases/tiled/group-tint-opacity"
    done = tilereel(
        "convert",
        tinted / read(tinted / "case.json")["map"],
        "--to=clips",
        "-o",
        tmp_path / "m.json",
    )
    assert "cannot hold the tint" in done.stderr


@pytest.mark.parametrize("as_hash", [False, True])
def test_aseprite(as_hash, tmp_path):
    frames = [
        {"frame": {"x": n % 2 * 8, "y": n // 2 * 8, "w": 8, "h": 8}, "duration": 50 + n}
        for n in range(4)
    ]
    tags = [
        {"name": "a", "from": 1, "to": 3, "direction": "pingpong"},
        {"name": "b", "from": 0, "to": 1, "direction": "reverse", "repeat": "2"},
    ]
    meta = {"image": "C:\\art\\hero.png", "size": {"w": 16, "h": 16}, "frameTags": tags}
    sheet = {
        "frames": {f"hero {9 - n}": f for n, f in enumerate(frames)} if as_hash else frames,
        "meta": meta,
    }
    tilereel("convert", write(tmp_path / "hero.json", sheet), "-o", tmp_path / "hero.tanim.json")
    clips = read(tmp_path / "hero.tanim.json")["clips"]
    assert clips["a"]["frames"][1] == {"sheet": "hero.png", "variant": 2, "duration_ms": 52}
    assert [(c["unrolled"], c["loop"], len(c["frames"])) for c in clips.values()] == [
        ("ping_pong", True, 4),
        ("reverse", False, 4),
    ]
    frames[1]["frame"]["x"] = 9
    assert (
        "padding"
        in tilereel(
            "convert",
            write(tmp_path / "hero.json", sheet),
            "-o",
            tmp_path / "x.tanim.json",
            status=1,
        ).stderr
    )


SNAPSHOT = """async (time) => {
    const { game } = await import("./game.js");
    let layers = [];
    while (!layers.length) {
        await new Promise(requestAnimationFrame);
        layers = game.scene.scenes[0]?.children?.list ?? [];
    }
    for (const layer of layers) Object.assign(layer, { timePaused: true, timeElapsed: time });
    return new Promise((done) => game.renderer.snapshot((image) => done(image.src)));
}"""


@pytest.mark.parametrize(
    "command",
    [("build", VILLAGE, "--seed=3", "--extrude=1"), ("convert", HARBOUR, "--for=phaser")],
    ids=["built", "baked"],
)
def test_phaser_plays_what_we_draw(command, page, tmp_path):
    map_file = tmp_path / "map.json"
    tilereel(*command, "-o", map_file)

    def serve(route):
        path = route.request.url.split("/", 3)[3]
        route.fulfill(
            path=tmp_path / path.rsplit("/", 1)[1] if path.startswith("build/") else ROOT / path
        )

    page.route("**/*", serve)
    page.goto("http://localhost/examples/village/index.html")
    pictures = []
    for time in (0, 250, 1350):
        pictures.append(page.evaluate(SNAPSHOT, time))
        shot = Image.open(io.BytesIO(base64.b64decode(pictures[-1].split(",")[1])))
        assert_alike(shot, render(map_file, tmp_path, f"--time={time}"), tolerance=2)
    assert len(set(pictures)) == 3
