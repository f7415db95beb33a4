"""What a save may replace, and what it leaves behind when it fails."""

import base64
import os
import resource
import shutil
import signal
import struct
import subprocess
import zlib

import pytest
from helpers import (
    BIN,
    HARBOUR,
    SANITIZED,
    SEEDS,
    VILLAGE,
    assert_alike,
    capped,
    read,
    render,
    tilereel,
    wait_for,
    write,
    write_sheet,
)
from saving import assert_plays_alike, contents, names, tiled_map


@pytest.mark.parametrize("command", ["convert", "optimize", "build"])
def test_unrelated_files_keep_their_content_and_a_second_run_adds_nothing(command, tmp_path):
    game = tmp_path / "game"
    write(game / "town.tanim.json", {"clips": {"mine": {"frames": [{"sheet": "a", "variant": 0}]}}})
    write_sheet(game / "town.png")
    before = contents(game)
    source = [VILLAGE, "--seed=1"] if command == "build" else [tiled_map(tmp_path / "in/a.tmj")]
    source += ["--to=clips"] if command == "convert" else []

    assert "[name-taken]" in tilereel(command, *source, "-o", game / "town.json").stderr
    first = contents(game)
    assert before.items() < first.items()
    assert game / "town-2.png" in first
    assert "[name-taken]" not in tilereel(command, *source, "-o", game / "town.json").stderr
    assert contents(game) == first

    tilereel(command, *source, "-o", tmp_path / "alone/town.json")
    assert_plays_alike(game / "town.json", tmp_path / "alone/town.json")


def test_a_new_version_replaces_its_own_sheet_and_sidecar(tmp_path):
    for frames in ((0, 1), (0, 4, 5), (0, 2)):
        source = tiled_map(tmp_path / "m.tmj", frames)
        tilereel("convert", source, "--to=clips", "-o", tmp_path / "m.json")
        assert_plays_alike(source, tmp_path / "m.json")
        assert names(tmp_path) == ["m.json", "m.png", "m.tanim.json", "m.tmj", "s.png"]


def test_maps_of_one_stem_do_not_break_each_other(tmp_path):
    sources = {
        name: tiled_map(tmp_path / f"in/{name}.tmj", (0, tile))
        for tile, name in enumerate(("m.tmx", "m.json", "m.tmj"), 1)
    }
    for name, source in [*sources.items()] * 2:
        tilereel("optimize", source, "-o", tmp_path / "out" / name)
    for name, source in sources.items():
        assert_plays_alike(source, tmp_path / "out" / name)
    assert len(names(tmp_path / "out")) == 6


def test_a_copy_of_the_old_output_keeps_its_sheet_and_clips(tmp_path):
    old, new = tiled_map(tmp_path / "in/old.tmj"), tiled_map(tmp_path / "in/new.tmj", (0, 4, 5))
    out = tmp_path / "out"
    tilereel("convert", old, "--to=clips", "-o", out / "é&m.json")
    write(out / "kept.json", read(out / "é&m.json"))
    for _ in range(2):
        tilereel("convert", new, "--to=clips", "-o", out / "é&m.json")
        assert_plays_alike(old, out / "kept.json")
        assert_plays_alike(new, out / "é&m.json")
        assert len(names(out)) == 6


def test_a_sidecar_that_gained_a_clip_by_hand_is_kept(tmp_path):
    source = tiled_map(tmp_path / "in/a.tmj")
    tilereel("convert", source, "--to=clips", "-o", tmp_path / "m.json")
    sidecar = read(tmp_path / "m.tanim.json")
    sidecar["clips"]["mine"] = {"frames": [{"sheet": "m.png", "variant": 0}]}
    write(tmp_path / "m.tanim.json", sidecar)
    tilereel("convert", tiled_map(source, (0, 4)), "--to=clips", "-o", tmp_path / "m.json")
    assert read(tmp_path / "m.tanim.json") == sidecar
    assert_plays_alike(source, tmp_path / "m.json")


@pytest.mark.parametrize(
    ("command", "state"), [("composite", VILLAGE), ("merge", SEEDS / "state.json")]
)
def test_a_folder_of_results_spares_unrelated_files_too(command, state, tmp_path):
    alone, used = tmp_path / "alone", tmp_path / "used"
    tilereel(command, state, "-o", alone)
    (used / "elements").mkdir(parents=True)
    for file in [*alone.glob("*.png"), *alone.glob("elements/*")]:
        (used / file.relative_to(alone)).write_text("mine")
    before = contents(used)
    tilereel(command, state, "-o", used)
    first = contents(used)
    tilereel(command, state, "-o", used)
    assert before.items() < first.items() == contents(used).items()

    step, start = (
        ("generate", "map-generator-config.json")
        if command == "composite"
        else ("build", "session-editor-state.json")
    )
    for folder in (alone, used):
        tilereel(step, folder / start, "--seed=1", "-o", folder / "maps/m.json")
    assert_plays_alike(alone / "maps/m.json", used / "maps/m.json")


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "store").mkdir()
    (tmp_path / "store/old.png").write_text("old")
    (tmp_path / "store/old.png").chmod(0o640)
    for name in ("old.png", "new.png"):
        (tmp_path / name).symlink_to(f"store/{name}")
        tilereel("render", HARBOUR, "-o", tmp_path / name)
        assert (tmp_path / name).is_symlink()
        assert_alike(tmp_path / "store" / name, render(HARBOUR, tmp_path))
    assert (tmp_path / "store/old.png").stat().st_mode & 0o777 == 0o640


def test_a_path_keeps_its_link_unless_that_would_miss_the_file(tmp_path):
    source = tiled_map(tmp_path / "far/art/m.tmj")
    (tmp_path / "far/deep/er").mkdir(parents=True)
    (tmp_path / "art").symlink_to("far/art")
    (tmp_path / "linked").symlink_to("far/deep/er")
    tilereel("convert", tmp_path / "art/m.tmj", "-o", tmp_path / "maps/m.tmj")
    assert read(tmp_path / "maps/m.tmj")["tilesets"][0]["image"] == "../art/s.png"
    tilereel("convert", tmp_path / "art/m.tmj", "-o", tmp_path / "linked/m.tmj")
    assert_plays_alike(source, tmp_path / "far/deep/er/m.tmj")


def test_a_failed_write_leaves_what_was_there(tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "harbour")
    (folder / "old.png").write_text("old")
    (folder / "locked.tmj").write_text("locked")
    (folder / "locked.tmj").chmod(0o444)
    (folder / "link.png").symlink_to("foam.png")
    (folder / "loop.png").symlink_to("loop.png")
    before = contents(folder)
    full_disk = capped(resource.RLIMIT_FSIZE, 1000)
    for command, output, code, options in (
        ("render", "old.png", "cannot-write", full_disk),
        ("optimize", "new/folders/m.tmj", "cannot-write", full_disk),
        ("optimize", "locked.tmj", "cannot-write", {}),
        ("render", "old.png/below.png", "cannot-write", {}),
        ("render", "loop.png", "cannot-write", {}),
        ("render", "foam.png", "overwrites-input", {}),
        ("render", "link.png", "overwrites-input", {}),
        ("optimize", "harbour.json", "overwrites-input", {}),
        ("optimize", "harbour.tanim.json", "overwrites-input", {}),
    ):
        done = tilereel(command, folder / HARBOUR.name, "-o", folder / output, status=1, **options)
        assert f"[{code}]" in done.stderr
        assert contents(folder) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_write_leaves_what_was_there(stop, tmp_path):
    (tmp_path / "old.png").write_text("old")

    def heed_signals():
        for each in (signal.SIGINT, signal.SIGHUP):
            signal.signal(each, signal.SIG_DFL)

    command = [BIN / "tilereel", "render", HARBOUR, "--scale=70", "-o", tmp_path / "old.png"]
    with subprocess.Popen(command, preexec_fn=heed_signals) as process:
        wait_for(lambda: len(names(tmp_path)) > 1)
        process.send_signal(stop)
    assert process.returncode == -stop
    assert (tmp_path / "old.png").read_text() == "old"
    assert stop == signal.SIGKILL or names(tmp_path) == ["old.png"]


@pytest.mark.skipif(SANITIZED, reason="a sanitized build cannot be traced")
def test_every_file_is_synced_before_any_is_renamed(tmp_path):
    trace = [
        "strace",
        "-f",
        "-o",
        tmp_path / "calls",
        "-e",
        "trace=fsync,rename,renameat,renameat2",
    ]
    command = [
        BIN / "tilereel",
        "convert",
        tiled_map(tmp_path / "a.tmj"),
        "--to=clips",
        "-o",
        tmp_path / "m.json",
    ]
    subprocess.run([*trace, *command], check=True)
    calls = [
        line.split()[1][:5] for line in (tmp_path / "calls").read_text().splitlines() if "(" in line
    ]
    assert calls == ["fsync"] * 3 + ["renam"] * 4  # The ledger is renamed too.


@pytest.mark.skipif(SANITIZED, reason="a sanitized build cannot be traced")
def test_so_is_every_file_of_a_large_set(tmp_path):
    towns = {"mapsInformation": [{"mapName": name} for name in "abc"]}
    trace = ["strace", "-fo", tmp_path / "calls", "-e", "trace=fsync,rename,renameat,renameat2"]
    build = [BIN / "tilereel", "build", VILLAGE, "--config", write(tmp_path / "c.json", towns)]
    subprocess.run([*trace, *build, "--seed=1", "-o", tmp_path / "out/a.json"], check=True)
    before, _, after = (tmp_path / "calls").read_text().partition(" rename")
    assert before.count("fsync(") == len(names(tmp_path / "out")) == 30
    assert "fsync" not in after


def test_nothing_is_written_that_could_not_be_read(tmp_path):
    far = {"type": "objectgroup", "objects": [{"id": 1, "x": 2**30, "y": 0}]}
    source = tiled_map(tmp_path / "in/far.tmj", layers=[far])
    done = tilereel("optimize", source, "--scale=4", "-o", tmp_path / "out/m.tmj", status=1)
    assert "could not be read again" in done.stderr

    latin = tmp_path / os.fsdecode(b"caf\xe9")
    source = tiled_map(latin / "m.tmj")
    done = tilereel("convert", source, "-o", tmp_path / "out/m.tmx", status=1, errors="replace")
    assert "UTF-8" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(SANITIZED, reason="it takes a sanitized build minutes")
def test_a_small_map_that_would_become_a_gigabyte_is_refused(tmp_path):
    side = 4500
    data = base64.b64encode(zlib.compress(struct.pack("<I", 1) * side * side)).decode()
    layer = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "data": data}
    source = tiled_map(tmp_path / "in/a.tmj", width=side, height=side, layers=[layer])
    assert source.stat().st_size < 200_000
    assert (
        "1 GiB"
        in tilereel("convert", source, "--to=clips", "-o", tmp_path / "out/m.json", status=1).stderr
    )
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("command", "good", "bad"),
    [
        (["convert", HARBOUR], ["o.TMJ", "o.tmx", "o.xml", "o.json", "o.tscn"], ["o", "o.tsx"]),
        (["convert", HARBOUR, "--to=clips"], ["o.json"], ["o.ldtk", "o.tmj"]),
        (["optimize", HARBOUR], [], ["o.ldtk"]),
        (["build", VILLAGE, "--seed=1"], ["o.tscn"], ["o.ldtk"]),
        (["convert", "sheet.json"], ["o.tanim.json"], ["o.tres"]),
        (["diff", HARBOUR, "other.tmj"], ["o.png"], ["o.jpg"]),
    ],
)
def test_an_extension_that_is_not_the_formats_gets_a_warning(command, good, bad, tmp_path):
    side = {"w": 4, "h": 4}
    frames = [{"frame": {"x": 0, "y": 0, **side}}]
    write(tmp_path / "sheet.json", {"frames": frames, "meta": {"size": side}})
    grid = {"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4}
    write(tmp_path / "other.tmj", {**grid, "layers": []})
    for name in good + bad:
        done = tilereel(*command, "-o", name, cwd=tmp_path, status=int(command[0] == "diff"))
        assert ("unknown-extension" in done.stderr) == (name in bad)
        assert (tmp_path / name).exists()
