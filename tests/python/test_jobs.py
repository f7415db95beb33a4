"""Python's functions and the editor's routes run the jobs of the command."""

import shutil
import zipfile

import pytest
import tilereel
from helpers import HARBOUR, VILLAGE, ask, read, write
from helpers import tilereel as command
from PIL import Image
from saving import LEDGER, contents, relative_contents

from jobs import JOBS, assert_same_as_command, name_of_job, write_project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write_project(tmp_path_factory.mktemp("jobs") / "project")


@pytest.mark.parametrize("job", JOBS, ids=name_of_job)
def test_a_function_does_what_the_command_does(job, project, tmp_path, monkeypatch):
    def by_python(job, folder):
        monkeypatch.chdir(folder)
        said = {"warnings": [], "removed": [], "differs": False}
        if job.name == "check":
            return said | {"warnings": tilereel.check(job.inputs, **job.python)}
        if job.name == "diff":
            found = tilereel.diff(*job.inputs, job.output, warnings=said["warnings"], **job.python)
            return said | {"differs": found is not None}
        function = getattr(tilereel, job.name.replace("render", "export_picture"))
        report = function(*job.inputs, job.output, **job.python)
        paths = {key: list(map(str, getattr(report, key))) for key in ("files", "removed")}
        return said | paths | {"warnings": report.warnings}

    assert_same_as_command(job, project, tmp_path, by_python)


def test_a_loaded_map_and_a_zipped_one_get_their_clips_too(tmp_path):
    archive = shutil.make_archive(tmp_path / "game", "zip", HARBOUR.parent)
    command("render", HARBOUR, "-o", tmp_path / "expected.apng", "--size=96x320")
    for source in (tilereel.load_map(HARBOUR), zipfile.Path(archive, HARBOUR.name)):
        tilereel.export_picture(source, tmp_path / "a.apng", size=(96, 320))
        assert (tmp_path / "a.apng").read_bytes() == (tmp_path / "expected.apng").read_bytes()
    assert Image.open(tmp_path / "a.apng").n_frames > 1
    assert tilereel.check(zipfile.Path(archive)) == []


def test_a_layer_that_the_game_has_hidden_is_not_exported(tmp_path):
    data = tilereel.load_map(HARBOUR)
    data.get_layer("props").visible = False
    tilereel.export_picture(data, tmp_path / "a.png")
    command("render", HARBOUR, "-o", tmp_path / "b.png", "--hide-layer=props")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert tilereel.diff(data, HARBOUR).layer == "props"


@pytest.mark.parametrize(
    "options",
    [{"to": "xml"}, {"to": "clips", "for_phaser": True}, {"to": "tiled", "sidecar_dir": "a"}],
)
def test_wrong_usage_is_no_fault_of_a_file(options, tmp_path):
    with pytest.raises(ValueError, match=r"must be|Phaser|clip map") as caught:
        tilereel.convert(HARBOUR, tmp_path / "m.json", **options)
    assert not isinstance(caught.value, tilereel.TilereelError)


def generate_request(editor, **more):
    shutil.copytree(VILLAGE.parent, editor.folder, dirs_exist_ok=True)
    state = read(VILLAGE)
    keys = {key: state[key] for key in ("tilesets", "globalTileOptions") if key in state}
    write(editor.folder / VILLAGE.name, {"sessionId": "s", **keys})
    return {"sessionId": "s", **keys, **more}


def test_the_editor_writes_what_composite_and_build_do(editor, tmp_path):
    status, reply = ask(editor, "POST", "/generate", generate_request(editor, seed=3, extrude=1))
    state, out = editor.folder / VILLAGE.name, tmp_path / "out"
    command("composite", state, "-o", out)
    built = command("build", state, "--seed=3", "--extrude=1", "-o", out / "generated/map.json")
    expected, got = relative_contents(out), relative_contents(editor.folder / "output/s")
    outputs = {each["name"] for each in reply["files"] if each["type"] == "output"}
    assert outputs == {str(file) for file, held in expected.items() if held and file.name != LEDGER}
    assert {str(file) for file in expected if got[file] != expected[file]} == {LEDGER}
    assert (status, len(reply["warnings"])) == (200, len(built.stderr.splitlines()))


@pytest.mark.parametrize("name", ["generated/map.json", "composite.json", VILLAGE.name])
def test_the_editor_spares_what_was_changed_in_its_output(name, editor):
    request = generate_request(editor, seed=3)
    ask(editor, "POST", "/generate", request)
    changed = editor.folder / "output/s" / name
    write(changed, read(changed) | {"mine": True})
    before = contents(editor.folder)
    status, reply = ask(editor, "POST", "/generate", request | {"seed": 4})
    assert (status, "name-taken" in str(reply), contents(editor.folder)) == (409, True, before)
    assert ask(editor, "POST", "/generate", request | {"seed": 4, "force": True})[0] == 200
    assert "mine" not in read(changed)


def test_clips_in_memory_serve_a_job_as_their_sidecar_does(tmp_path):
    sidecar = HARBOUR.with_suffix(".tanim.json")
    clips = tilereel.load_tile_anim_file(sidecar)
    alone = shutil.copytree(HARBOUR.parent, tmp_path / "alone") / HARBOUR.name
    alone.with_suffix(".tanim.json").unlink()
    assert tilereel.check(alone) != tilereel.check(alone, tile_clips=clips) == []
    tilereel.convert(alone, tmp_path / "m.tmj", tile_clips=clips)
    command("diff", HARBOUR, tmp_path / "m.tmj")


def test_a_map_a_scene_and_a_world_go_to_godot(tmp_path):
    tilereel.convert(HARBOUR, tmp_path / "a/level.tscn", for_godot=True)
    data = tilereel.load_map(HARBOUR)
    scene = tilereel.Scene(data, tile_clips=HARBOUR.with_suffix(".tanim.json"))
    scene.save(tmp_path / "b/level.tscn", for_godot=True)
    for name in ("level.tscn", "level_tiles.tres"):
        assert (tmp_path / "a" / name).read_text() == (tmp_path / "b" / name).read_text()
    built = tilereel.build(VILLAGE, tmp_path / "town.tscn", seed=3, for_godot=True)
    assert tmp_path / "town_tiles.tres" in built.files
    with pytest.raises(ValueError, match="tscn"):
        tilereel.convert(HARBOUR, tmp_path / "level.tmj", for_godot=True)
