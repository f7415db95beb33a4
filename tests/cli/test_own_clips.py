"""Which of the sidecars near a map give it its clips, and what a broken one does to a job."""

import json
import shutil

import pytest
from helpers import HARBOUR, diagnostics, tilereel
from saving import contents, map_with_clip, sidecar


def tile_shown(source, *flags):
    report = json.loads(tilereel("info", source, "--cell=0,0", "--json", *flags).stdout)
    return report["cell"]["layers"][0]["shown"]["tile"]


@pytest.mark.parametrize(
    ("winner", "loser", "losers_sheet"),
    [
        ("lake", "bay", "s.png"),
        ("animations/lake", "bay", "s.png"),
        ("../tileanims/Lake", "s", "s.png"),
        ("lake-2", "bay", "s.png"),
        ("lake", "lake-2", "s.png"),
        ("lake-2", "lake", "art/s.png"),
        ("zoo", "bay", "bay.png"),
        ("zoo", "lake", "bay.png"),
    ],
)
def test_a_map_gets_its_own_clip_without_a_warning(winner, loser, losers_sheet, tmp_path):
    source = map_with_clip(tmp_path / "maps/lake.tmj")
    sidecar(source.parent / f"{winner}.tanim.json", water=[5])
    sidecar(source.parent / f"{loser}.tanim.json", losers_sheet, water=[9])
    map_with_clip(tmp_path / "maps/a-first.tmj", None)
    assert tile_shown(source) == 5
    assert diagnostics(source) == []
    assert diagnostics(tmp_path) == []


def test_the_sidecar_of_a_sheet_comes_before_a_strangers_with_a_warning(tmp_path):
    source = map_with_clip(tmp_path / "lake.tmj")
    sidecar(tmp_path / "animations/s.tanim.json", water=[5])
    sidecar(tmp_path / "bay.tanim.json", water=[9])
    assert tile_shown(source) == 5
    assert [each["code"] for each in diagnostics(source)] == ["duplicate-clip"]


def test_sidecars_that_are_named_keep_their_order(tmp_path):
    source = map_with_clip(tmp_path / "lake.tmj")
    files = [sidecar(tmp_path / f"{n}.tanim.json", water=[t]) for n, t in (("bay", 9), ("lake", 5))]
    assert tile_shown(source, *(f"--clips={file}" for file in files)) == 9


JOBS = [["optimize"], ["optimize", "--verify"], ["convert"], ["convert", "--to=clips"]]


@pytest.mark.parametrize("job", [*JOBS, ["convert", "--for=phaser"]], ids=" ".join)
@pytest.mark.parametrize("name", ["m", "animations/shared"])
@pytest.mark.parametrize("text", ['{"clips": {"water": {},}}', "", '{"clips": {"water": 1}}'])
def test_no_map_is_written_without_a_clip_that_it_asks_for(job, name, text, tmp_path):
    source = map_with_clip(tmp_path / "m.tmj")
    sidecar(tmp_path / f"{name}.tanim.json").write_text(text)
    before = contents(tmp_path)
    done = tilereel(job[0], source, *job[1:], "-o", tmp_path / "out/m.json", status=1)
    assert "[broken-sidecar]" in done.stderr
    assert f"{name}.tanim.json" in done.stderr
    assert (done.stdout, contents(tmp_path)) == ("", before)
    tilereel("render", source, "-o", tmp_path / "drawn.png")
    tilereel(job[0], source, *job[1:], "-o", tmp_path / "out/m.json", "--no-clips")


@pytest.mark.parametrize("job", JOBS, ids=" ".join)
def test_only_a_sidecar_that_matters_stops_a_job(job, tmp_path):
    source = map_with_clip(tmp_path / "m.tmj")
    command = [job[0], source, *job[1:], "-o", tmp_path / "out/m.json"]
    sidecar(tmp_path / "good.tanim.json", water=[1, 2])
    (tmp_path / "other.tanim.json").write_text("{")
    assert "other.tanim.json" in tilereel(*command).stderr
    tilereel(*command, f"--clips={tmp_path / 'none.tanim.json'}", status=1)
    (tmp_path / "m.tanim.json").write_text("{")
    tilereel(*command, status=1)  # The neighbour's clip would stand in for its own.


def test_packing_does_not_drop_the_triggered_clips_of_a_broken_sidecar(tmp_path):
    source = map_with_clip(tmp_path / "m.tmj", None)
    (tmp_path / "m.tanim.json").write_text("{")
    tilereel("optimize", source, "-o", tmp_path / "out/m.tmj", status=1)
    tilereel("optimize", source, "-o", tmp_path / "out/m.tmj", "--drop-unused-clips")
    tilereel("convert", source, "-o", tmp_path / "out/m.tmx")


@pytest.mark.parametrize("job", ["convert", "optimize"])
def test_a_clip_map_is_not_baked_without_a_sheet_that_it_paints_from(job, tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "harbour")
    (folder / "waterfall.png").unlink()
    done = tilereel(job, folder / HARBOUR.name, "-o", tmp_path / "out/map.tmj", status=1)
    assert "paints from the image 'waterfall.png'" in done.stderr
    assert not (tmp_path / "out/map.tmj").exists()
