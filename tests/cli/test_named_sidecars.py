"""A map that is saved with its clips names their sidecars, for pages, which list no folders."""

import os
import shutil
import subprocess

import pytest
import tilereel as module
from helpers import HARBOUR, read, tilereel, write
from saving import assert_plays_alike, map_with_clip, sidecar


def names_in(file):
    document = read(file)
    if "meta" in document:
        return document["tilereel"]["sidecars"]
    own = [each for each in document.get("properties", []) if "sidecar" in each["name"]]
    assert all(each["type"] == "file" for each in own)
    return [each["value"] for each in own]


@pytest.mark.parametrize(
    ("job", "has_clips"),
    [
        (["optimize"], True),
        (["optimize", "--drop-unused-clips"], False),
        (["convert"], False),
        (["convert", "--to=clips"], True),
        (["convert", "--sidecar-dir={}/maps/tileanims"], True),
    ],
)
@pytest.mark.parametrize("first_job", [["optimize"], ["convert", "--to=clips"]])
def test_each_job_replaces_the_names(first_job, job, has_clips, tmp_path):
    first, out = tmp_path / "first/in.json", tmp_path / "maps/out.json"
    tilereel(*first_job, HARBOUR, "-o", first)
    said = tilereel(*(word.format(tmp_path) for word in job), first, "-o", out).stderr
    written = sorted(out.parent.rglob("*.tanim.json"))
    assert bool(written) == has_clips
    assert [out.parent / name for name in names_in(out)] == written
    assert "tilereel" not in said.replace(str(tmp_path), "")
    assert_plays_alike(out, HARBOUR)


def test_a_sidecar_that_took_a_free_name(tmp_path):
    sidecar(tmp_path / "out.tanim.json", mine=[1])
    tilereel("optimize", HARBOUR, "-o", tmp_path / "out.tmj")
    assert names_in(tmp_path / "out.tmj") == ["out-2.tanim.json"]


def test_a_saved_scene_names_the_users_sidecar(tmp_path):
    level = map_with_clip(tmp_path / "level.tmj")
    clips = sidecar(tmp_path / "sea.tanim.json", water=[1, 2])
    sidecar(tmp_path / "other.tanim.json", sheet="other.png", lava=[1])
    module.Scene(module.load_map(level), tile_clips=clips).save(tmp_path / "later.tmj")
    assert names_in(tmp_path / "later.tmj") == ["sea.tanim.json"]


def test_other_members_of_our_key_survive(tmp_path):
    source = shutil.copytree(HARBOUR.parent, tmp_path / "in") / HARBOUR.name
    write(source, read(source) | {"tilereel": {"later": 1, "sidecars": "wrong"}})
    tilereel("convert", source, "--to=clips", "-o", tmp_path / "out.json")
    assert read(tmp_path / "out.json")["tilereel"] == {"later": 1, "sidecars": ["out.tanim.json"]}


@pytest.mark.parametrize("name", ["out.tmx", "out.tmj"])
def test_tiled_keeps_the_names(name, tmp_path):
    tilereel("optimize", HARBOUR, "-o", tmp_path / name)
    saved = tmp_path / "below/saved.tmj"
    saved.parent.mkdir()
    environment = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path), "PATH": os.defpath}
    command = ["tiled", "--export-map", "json", tmp_path / name, saved]
    subprocess.run(command, check=True, capture_output=True, env=environment)
    assert names_in(saved) == ["../out.tanim.json"]
