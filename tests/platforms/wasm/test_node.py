"""The package in Node, installed outside the checkout."""

import json
import os
import re
import subprocess

import pytest
from helpers import HARBOUR, ROOT, VILLAGE, assert_alike, read, render, tilereel, wait_for
from saving import assert_plays_alike, names, tiled_map
from web import PACKAGE, node

from jobs import JOBS, assert_same_as_command, name_of_job, write_project

NATIVE = ROOT / "build/release/bin/tilereel"


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def test_the_package_is_whole_and_runs_nothing_when_installed():
    manifest = read(PACKAGE / "package.json")
    assert not {"scripts", "dependencies"} & manifest.keys()
    assert tilereel("--version").stdout.split() == ["tilereel", manifest["version"]]
    licensed = re.findall(
        "======== (.*) ========", (PACKAGE / "THIRD-PARTY-LICENSES.txt").read_text()
    )
    assert {"emscripten", "libpng1.6", "highway", "rapidjson"} <= set(licensed)
    assert (PACKAGE / "LICENSE").exists()


@pytest.mark.parametrize("words", [("play", HARBOUR), ("edit", HARBOUR.parent)])
def test_what_it_lacks_says_where_to_get_it(words):
    assert "native" in tilereel(*words, status=1).stderr


def test_exit_statuses_and_long_output(tmp_path):
    assert "--nonsense" in tilereel("render", HARBOUR, "-o", "a.png", "--nonsense", status=2).stderr
    for number in range(600):
        (tmp_path / f"häfen {number}.tmj").write_text("{")
    report = json.loads(tilereel("check", tmp_path, "--json", status=1).stdout)
    assert len({each["file"] for each in report["diagnostics"]}) == 600


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write_project(tmp_path_factory.mktemp("jobs") / "project")


def line_of(each):
    place = f":{each['line']}:{each['column']}" if "line" in each else ":" + each.get("pointer", "")
    hint = "; " + each["hint"] if "hint" in each else ""
    text = f"{each['severity']}: {each['message']} [{each['code']}]{hint}"
    return f"{each['file']}{place.rstrip(':')}: {text}"


def by_node(job, folder):
    body = """const said = { warnings: [], removed: [], differs: false };
        if (name === "check") said.warnings = tilereel.check(inputs, options);
        else if (name === "diff") {
            const { warnings } = said;
            said.differs = tilereel.diff(...inputs, { ...options, output, warnings }) !== null;
        } else {
            const run = tilereel[name.replace("render", "exportPicture")];
            const { files, removed, warnings } = run(inputs[0], output, options);
            Object.assign(said, { files, removed, warnings });
        }
        return said;"""
    said = node(body, folder, name=job.name, inputs=job.inputs, output=job.output, options=job.node)
    return said | {"warnings": list(map(line_of, said["warnings"]))}


@pytest.mark.parametrize("job", JOBS, ids=name_of_job)
def test_a_function_does_what_the_native_command_does(job, project, tmp_path, monkeypatch):
    monkeypatch.setattr("helpers.BIN", NATIVE.parent)
    assert_same_as_command(job, project, tmp_path, by_node)


def test_it_takes_turns_with_the_native_command_and_sees_when_that_is_killed(tmp_path):
    old, new = tiled_map(tmp_path / "in/a.tmj"), tiled_map(tmp_path / "in/b.tmj", (0, 4, 5))
    for fault in ("delay_enter=1500000", "signal=KILL"):
        out = tmp_path / fault
        calls = "rename,renameat,renameat2"
        trace = ["strace", "-fo", "/dev/null", "-e", f"inject={calls}:{fault}:when=3"]
        with subprocess.Popen([*trace, NATIVE, "optimize", old, "-o", out / "m.tmj"]):
            wait_for((out / "m.png").exists)
            tilereel("optimize", new, "-o", out / "m.tmj", timeout=30)
        assert names(out) == ["m.png", "m.tmj"]
        assert_plays_alike(new, out / "m.tmj")


def test_generate_takes_a_large_seed(tmp_path):
    tilereel("composite", VILLAGE, "-o", tmp_path)
    config = tmp_path / "map-generator-config.json"
    node('tilereel.generate(config, "a/m.json", { seed: 2n ** 60n + 1n })', tmp_path, config=config)
    tilereel("generate", config, f"--seed={2**60 + 1}", "-o", tmp_path / "b/m.json")
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != {}


def test_pictures_diff_and_check(tmp_path):
    same, unlike, found = node(
        """const [a, b] = [await tilereel.loadMap(file), await tilereel.loadMap(file)];
        tilereel.exportPicture(a, "a.png", { time: 250, scale: 2 });
        const same = tilereel.diff(a, b);
        b.setCell("props", { x: 8, y: 8 }, null);
        return [same, tilereel.diff(a, b), tilereel.check("none.tmj")];""",
        tmp_path,
        file=HARBOUR,
    )
    assert_alike(tmp_path / "a.png", render(HARBOUR, tmp_path, "--time=250", "--scale=2"))
    assert (same, unlike["cell"]) == (None, {"x": 8, "y": 8})
    assert [each["code"] for each in found] == ["missing-file"]


def test_a_failure_throws_and_writes_nothing(tmp_path):
    (tmp_path / "m.tmj").write_text("{\n[")
    body = """try { tilereel.optimize("m.tmj", "out/m.tmj"); }
        catch (each) { return [each instanceof tilereel.TilereelError, each.diagnostic.line]; }"""
    assert node(body, tmp_path) == [True, 2]
    assert not (tmp_path / "out").exists()


def test_a_map_over_http(site, tmp_path):
    body = 'tilereel.exportPicture(await tilereel.loadMap(url), "a.png", { time: 250 })'
    node(body, tmp_path, url=site.url(HARBOUR))
    assert_alike(tmp_path / "a.png", render(HARBOUR, tmp_path, "--time=250"))


@pytest.mark.parametrize(
    ("windows", "posix"),
    [("C:/art/a.png", "/C:/art/a.png"), ("//host/share/a", "/UNC:/host/share/a"), ("a/b", "a/b")],
)
def test_paths_of_windows(windows, posix, tmp_path):
    body = """const { toPosix, fromPosix } = await import(file);
        return [toPosix(windows.replaceAll("/", "\\\\")), fromPosix(posix)];"""
    seen = node(body, tmp_path, file=PACKAGE / "src/windows.cjs", windows=windows, posix=posix)
    assert seen == [posix, windows]


def on_the_walk(body, folder):
    """Runs `body` with the walk example as `map`, and the collider of its chest as `chest`."""
    start = """const map = await tilereel.loadMap(file, { includeHiddenLayers: false });
        const chest = map.colliders({ x: 0, y: 0, ...map.size })
            .find((each) => each.className === "chest");"""
    return node(start + body, folder, file=ROOT / "examples/walk/walk.tmj")


def test_a_map_describes_its_grid_objects_and_tiles(tmp_path):
    body = """return {
        classes: [map instanceof tilereel.TileMap, chest.shape instanceof tilereel.Shape],
        map: [map.orientation, map.tileSize.width, map.size.width / map.cells.width, map.warnings],
        sameObject: map.findObjects({ name: "start" })[0] === map.getObject("start"),
        cell: map.cellRect(map.cellAt({ x: 20, y: 40 })),
        touches: chest.shape.touches(chest.shape.bounds),
        collider: map.getTileInfo(map.getTileAt(chest.layer, chest.cell)).colliders[0].className,
        picked: map.pick({ x: 0, y: 0 }, { layers: "ground" }).layer === map.getLayer("ground"),
    };"""
    assert on_the_walk(body, tmp_path) == {
        "classes": [True, True],
        "map": ["orthogonal", 16, 16, []],
        "sameObject": True,
        "cell": {"x": 16, "y": 32, "width": 16, "height": 16},
        "touches": True,
        "collider": "chest",
        "picked": True,
    }


def test_a_playback_cancels_seeks_and_resumes(tmp_path):
    body = """const playback = new tilereel.Playback();
        const { layer, cell } = chest;
        const id = playback.trigger(layer.name, cell, "chest-open", 0, { after: "hold" });
        const clip = map.inspect(layer, cell, { time: 1, playback }).clip;
        const ended = map.endedClips(playback, 0, 60_000)[0].id === id;
        const cancelled = playback.cancel(id);
        playback.seek(0, 50);
        playback.setSpeed(0, 2);
        playback.pause(100);
        playback.resume(200);
        const position = playback.position(300);
        playback.forgetBefore(300);
        const next = map.nextChange(map.size, { time: 300, playback });
        playback.dispose();
        return [clip, ended, cancelled, position, next > 300];"""
    assert on_the_walk(body, tmp_path) == ["chest-open", True, True, 450, True]


def test_a_camera_scrolls_and_converts(tmp_path):
    body = """const camera = new tilereel.Camera({ width: 100, height: 60 }, 2);
        camera.centerOn({ x: 0, y: 0 });
        camera.keepInside(map.size);
        camera.scroll({ x: 4, y: 0 });
        const there = camera.toWorld(camera.toScreen({ x: 9, y: 9 }));
        return [camera.visible.x, camera.center.x, camera.pixelAt({ x: 0, y: 0 }).x, there];"""
    assert on_the_walk(body, tmp_path) == [2, 27, 2, {"x": 9, "y": 9}]


def test_jobs_report_sizes_and_animations_and_a_missing_map_rejects(tmp_path):
    size, animations, rejected = node(
        """return [
            tilereel.exportPicture(await tilereel.loadMap(file), "a.png").size,
            tilereel.build(state, "built/map.json", { seed: 1 }).animations,
            await tilereel.loadMap("none.tmj").catch((e) => e instanceof tilereel.TilereelError),
        ];""",
        tmp_path,
        file=HARBOUR,
        state=VILLAGE,
    )
    assert (size["width"], size["height"]) == render(HARBOUR, tmp_path).size
    assert [each["cells"] > 0 for each in animations] == [True] * 4
    assert rejected is True


def test_a_file_that_cannot_be_synced_does_not_replace_the_old_one(tmp_path):
    (full_disk := tmp_path / "full.cjs").write_text(
        'require("fs").fsyncSync = () => { throw Object.assign(Error(), { code: "ENOSPC" }); };'
    )
    (output := tmp_path / "out/a.png").parent.mkdir()
    output.write_text("old")
    environment = {**os.environ, "NODE_OPTIONS": f"--require {full_disk}"}
    assert "space" in tilereel("render", HARBOUR, "-o", output, status=1, env=environment).stderr
    assert list(contents(output.parent).values()) == [b"old"]


def test_a_scene_for_godot_is_the_commands(tmp_path):
    body = 'return tilereel.convert(file, "node/level.tscn", { forGodot: true }).warnings;'
    assert node(body, tmp_path, file=HARBOUR) == []
    tilereel("convert", HARBOUR, "-o", tmp_path / "command/level.tscn")
    for name in ("level.tscn", "level_tiles.tres"):
        assert (tmp_path / "node" / name).read_text() == (tmp_path / "command" / name).read_text()
