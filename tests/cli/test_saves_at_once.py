"""Saves that run at once, that fail half-way, and that are killed."""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import BIN, SANITIZED, VILLAGE, ask, read, tilereel, wait_for, write
from saving import assert_plays_alike, names, relative_contents, tiled_map

RENAMES = "rename,renameat,renameat2"
traced = pytest.mark.skipif(SANITIZED, reason="a sanitized build cannot be traced")


def at_once(*commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(lambda words: tilereel(*words), commands))


def sources(folder, count=6):
    return [tiled_map(folder / f"in/m{n}.tmj", (0, n + 1, 8 - n)) for n in range(count)]


def tampered(fault, *words, calls=RENAMES):
    """The command, with a fault injected into some system calls."""
    trace = ["strace", "-fo", "/dev/null", "-e", f"trace={calls}", "-e", f"inject={calls}:{fault}"]
    return [*trace, BIN / "tilereel", *words]


def test_one_output_ends_as_one_of_its_writers_left_it(tmp_path):
    maps = sources(tmp_path)
    for number, source in enumerate(maps):
        tilereel("optimize", source, "-o", tmp_path / f"alone{number}/m.tmj")
    alone = [relative_contents(tmp_path / f"alone{number}") for number in range(len(maps))]
    for _ in range(4):
        at_once(*(("optimize", source, "-o", tmp_path / "out/m.tmj") for source in maps))
        assert relative_contents(tmp_path / "out") in alone


def test_outputs_that_want_one_sheet_name_each_get_a_sheet(tmp_path):
    maps = sources(tmp_path, 4)
    for turn in range(4):
        outputs = [tmp_path / f"out{turn}/m.{end}" for end in ("tmj", "tmx", "json", "xml")]
        pairs = list(zip(maps, outputs, strict=True))
        at_once(*(("optimize", source, "-o", output) for source, output in pairs))
        for source, output in pairs:
            assert_plays_alike(source, output)


def test_a_shared_sidecar_gets_every_clip(tmp_path):
    maps = sources(tmp_path)
    for source in maps:
        document = read(source)
        del document["tilesets"][0]["margin"]  # So that they share their sheet.
        write(source, document)
    for turn in range(4):
        data = tmp_path / f"data{turn}"
        pairs = [(source, data / source.stem / "m.json") for source in maps]
        shared = f"--sidecar-dir={data / 'animations'}"
        at_once(*(("convert", source, "-o", output, shared) for source, output in pairs))
        assert len(read(data / "animations/s.tanim.json")["clips"]) == len(maps)
        for source, output in pairs:
            assert_plays_alike(source, output)


@traced
@pytest.mark.parametrize("reader", ["convert", "optimize"])
def test_a_job_does_not_mix_the_old_map_with_the_new_sheet(reader, tmp_path):
    old, new = sources(tmp_path, 2)
    output = tmp_path / "out/m.tmj"
    tilereel("optimize", old, "-o", output)
    sheet = (tmp_path / "out/m.png").read_bytes()
    # The renames are the ledger's, the sheet's and the map's.
    with subprocess.Popen(tampered("delay_enter=700000:when=3", "optimize", new, "-o", output)):
        wait_for(lambda: (tmp_path / "out/m.png").read_bytes() != sheet)
        tilereel(reader, output, "-o", tmp_path / "copy/m.tmx")
    assert_plays_alike(new, tmp_path / "copy/m.tmx")


@traced
@pytest.mark.parametrize("route", ["file", "save"])
def test_the_editor_waits_for_a_command_and_then_sees_its_change(editor, route):
    source = tiled_map(editor.folder / "in/a.tmj")
    convert = ["convert", source, "-o", editor.folder / "a.json", "--sidecar-dir", editor.folder]
    shared = write(editor.folder / "a.tanim.json", {"clips": {}})
    _, opened = ask(editor, "POST", "/api/open", {"path": shared.name})
    with subprocess.Popen(tampered("delay_enter=700000:when=1", *convert)):
        wait_for(lambda: len(list(editor.folder.glob(".tilereel-*.tmp"))) >= 3)
        if route == "file":
            path = f"/api/file?path={shared.name}"
            assert ask(editor, "PUT", path, "{}", If_Match=opened["version"])[0] == 409
        else:
            trees = {"opened": opened["tree"], "now": {**opened["tree"], "version": 1}}
            work = {"documents": [{**opened, **trees, "path": shared.name}]}
            assert ask(editor, "POST", "/api/save", work)[1]["conflicts"][0]["kind"] == "changed"
    assert len(read(shared)["clips"]) == 1


def world_commands(tmp_path):
    """The first has run. The second replaces some of its files, adds some and deletes some."""

    def build(towns, seed):
        config = {"mapsInformation": [{"mapName": name} for name in towns]}
        config["associationsProperties"] = {"dryRun": True}
        file = write(tmp_path / f"{towns}.json", config)
        return ["build", VILLAGE, "--config", file, f"--seed={seed}", f"--extrude={seed}", "-o"]

    tilereel(*build("abc", 1), tmp_path / "before/a.json")
    second = build("abd", 2)
    tilereel(*second, tmp_path / "after/a.json")
    return second


@traced
@pytest.mark.parametrize("onwards", ["", "+"])
def test_a_failed_rename_puts_everything_back(onwards, tmp_path):
    second = world_commands(tmp_path)
    for number in range(1, 9):
        out = shutil.copytree(tmp_path / "before", tmp_path / f"out{number}")
        command = tampered(f"error=EIO:when={number}{onwards}", *second, out / "a.json")
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (done.returncode, "[cannot-write]" in done.stderr) == (1, True)
        assert relative_contents(out) == relative_contents(tmp_path / "before")


@traced
def test_the_next_run_mends_what_a_kill_has_left(tmp_path):
    second = world_commands(tmp_path)
    for number in range(1, 9):
        out = shutil.copytree(tmp_path / "before", tmp_path / f"out{number}")
        command = tampered(f"signal=KILL:when={number}", *second, out / "a.json")
        assert subprocess.run(command, capture_output=True, check=False).returncode != 0
        assert any(name.endswith(".lock") for name in names(out))
        assert tilereel(*second, out / "a.json", timeout=20).stderr == ""
        assert relative_contents(out) == relative_contents(tmp_path / "after")


def test_a_lock_of_another_machine_holds_until_it_is_old(tmp_path):
    (source,) = sources(tmp_path, 1)
    (tmp_path / "out").mkdir()
    nearly_old = int(time.time()) - 118
    (tmp_path / f"out/.tilereel-elsewhere-1-{nearly_old}-0.lock").touch()
    tilereel("optimize", source, "-o", tmp_path / "out/m.tmj", timeout=20)
    assert time.time() >= nearly_old + 120
    assert names(tmp_path / "out") == ["m.png", "m.tmj"]


@traced
def test_a_lock_that_is_held_for_minutes_is_named(tmp_path):
    (source,) = sources(tmp_path, 1)
    command = ["optimize", source, "-o", tmp_path / "out/m.tmj"]
    subprocess.run(tampered("signal=KILL:when=1", *command), check=False)
    (lock,) = (tmp_path / "out").glob("*.lock")
    start, machine, _, _, end = lock.name.split("-")
    held = f"{start}-{machine}-{os.getpid()}-{int(time.time()) - 200}-{end}"
    lock.rename(lock.with_name(held))
    before = set(names(tmp_path / "out"))
    said = tilereel(*command, status=1, timeout=20).stderr
    assert held in said
    assert "[folder-busy]" in said
    assert {held} <= set(names(tmp_path / "out")) <= before
