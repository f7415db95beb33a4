"""What Windows does in its own way, under Wine."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from editor_page import enter, save
from editor_project import contents, notice_disk, open_clips, write_project
from helpers import (
    BIN,
    HARBOUR,
    ROOT,
    VILLAGE,
    ask,
    assert_alike,
    read,
    render,
    tilereel,
    wait_for,
    write,
)
from playwright.sync_api import expect
from window import opened

# No one code page has all of these letters.
FOLDER = "Häfen 港 гавань 🌊"
FIRST_DURATION = "Duration of frame 1 in ms"
DRIVES = Path(os.environ["WINEPREFIX"]) / "dosdevices"


def windows(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def harbour(tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / FOLDER)
    return (folder / HARBOUR.name).rename(folder / "карта.json")


@pytest.fixture
def second_drive(tmp_path):
    """Its letter, and its folder."""
    (folder := tmp_path / "drive").mkdir()
    letter = "PQRS"[int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])]
    link = DRIVES / f"{letter.lower()}:"
    link.unlink(missing_ok=True)
    link.symlink_to(folder)
    yield f"{letter}:", folder
    link.unlink()


def test_it_needs_only_the_dlls_of_windows():
    program = ROOT / "build/windows/bin/tilereel.exe"
    table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
    needed = set(re.findall(r"DLL Name: (\w+)", table))
    system = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32"
    assert {name.lower() for name in needed} <= {*system.split(), "version", "winmm", "ws2_32"}


def test_names_outside_ascii_with_drives_and_backslashes(harbour, tmp_path):
    output = harbour.parent / "出力/bild é.png"
    said = tilereel("render", windows(harbour), "--time=250", "-o", windows(output)).stdout
    assert "bild é.png" in said
    assert_alike(output, render(HARBOUR, tmp_path, "--time=250"))


def test_a_message_names_such_a_file(harbour):
    harbour.write_text("{")
    said = tilereel("check", windows(harbour), status=1)
    assert f"{FOLDER}/карта.json" in (said.stdout + said.stderr).replace("\\", "/")


def test_an_argument_outside_ascii(harbour, tmp_path):
    harbour.write_text(harbour.read_text().replace('"shore"', '"Küste 岸"'))
    expected = render(HARBOUR, tmp_path, "--hide-layer=shore")
    assert_alike(render(harbour, tmp_path, "--hide-layer=Küste 岸"), expected)


def test_saved_paths_are_relative_with_forward_slashes(tmp_path):
    folder = shutil.copytree(ROOT / "tests/cases/tiled/anim-flipped", tmp_path / FOLDER)
    source = read(folder / "case.json")["map"]
    # Windows takes a drive's letter in either case.
    tilereel(
        "convert", f"{FOLDER}\\{source}", "-o", windows(tmp_path / "a/b.tmj").lower(), cwd=tmp_path
    )
    named = [each.get("source") or each["image"] for each in read(tmp_path / "a/b.tmj")["tilesets"]]
    assert named
    assert all(path.startswith(f"../{FOLDER}/") for path in named)


def test_a_map_saved_to_another_drive_finds_its_sheets(second_drive, tmp_path):
    drive, folder = second_drive
    source = ROOT / "examples/walk/walk.tmj"
    tilereel("convert", windows(source), "--to=tiled", "-o", f"{drive}\\maps\\walk.tmx")
    assert (folder / "maps/walk.tmx").exists()
    tilereel("render", f"{drive}\\maps\\walk.tmx", "-o", f"{drive}/walk.png")
    assert_alike(folder / "walk.png", render(source, tmp_path))


def test_a_network_share(tmp_path):
    share = DRIVES / "unc/host/share"
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path / "art")
    tilereel("convert", r"\\host\share\art\walk\walk.tmj", "-o", r"\\host\share\new\walk.tmx")
    expected = render(ROOT / "examples/walk/walk.tmj", tmp_path)
    assert_alike(render(tmp_path / "new/walk.tmx", tmp_path), expected)


def test_a_file_that_names_its_sheet_with_backslashes(tmp_path):
    (tmp_path / "art/sheets").mkdir(parents=True)
    shutil.copy(HARBOUR.with_suffix(".png"), tmp_path / "art/sheets/Quay.png")
    sheet = {"firstgid": 1, "name": "quay", "tilewidth": 16, "tileheight": 16}
    layer = {"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [1]}
    facts = {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [layer]}
    pictures = []
    for image in (
        "art/sheets/Quay.png",
        "art\\sheets\\quay.PNG",
        windows(tmp_path / "art/sheets/Quay.png"),
    ):
        file = write(tmp_path / "map.tmj", {**facts, "tilesets": [{**sheet, "image": image}]})
        pictures.append(render(file, tmp_path))
    assert pictures[0].getbbox()
    assert pictures[0] == pictures[1] == pictures[2]


def test_a_save_replaces_its_files_and_leaves_no_others(tmp_path):
    def build(seed, folder):
        tilereel("build", VILLAGE, f"--seed={seed}", "-o", windows(tmp_path / folder / "町.json"))
        return {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}

    first = build(1, FOLDER)
    assert first != build(2, FOLDER) == build(2, "fresh")


def test_paths_of_over_260_characters(tmp_path):
    deep = tmp_path.joinpath(*[f"{FOLDER} {'x' * 50}"] * 5)
    harbour = shutil.copytree(HARBOUR.parent, deep / "art") / HARBOUR.name
    expected = render(HARBOUR, tmp_path, "--time=250")
    # The picture is right only if the sidecar was found, by listing the folder.
    assert_alike(render(windows(harbour), deep, "--time=250"), expected)
    for _ in range(2):
        tilereel("optimize", windows(harbour), "-o", windows(deep / "new/packed.tmj"))
    assert_alike(render(windows(deep / "new/packed.tmj"), deep, "--time=250"), expected)
    assert not [*deep.rglob("*.tmp"), *deep.rglob("*.lock")]
    harbour.write_text("{")
    said = tilereel("check", windows(tmp_path), status=1)
    assert HARBOUR.name in said.stdout + said.stderr


def test_the_manifest_asks_for_long_paths():
    """Wine allows them without it, so only its presence can be checked."""
    assert b">true</longPathAware>" in (ROOT / "build/windows/bin/tilereel.exe").read_bytes()


@contextmanager
def held_open(file):
    """Another Windows program has the file open, and lets nobody replace it."""
    command = [*os.environ["TILEREEL_WINE"].split(), "cmd", "/c", f"pause>{file.name}"]
    with subprocess.Popen(command, cwd=file.parent, stdin=subprocess.PIPE) as holder:
        wait_for(lambda: file.exists() and file.read_bytes())
        yield
        holder.communicate(b"\n")


def test_a_save_waits_for_a_file_that_is_in_use(tmp_path):
    picture = tmp_path / "held.png"
    with held_open(picture):
        saving = subprocess.Popen([BIN / "tilereel", "render", HARBOUR, "-o", picture])
        wait_for(lambda: list(tmp_path.glob(".tilereel-*.tmp")))
        time.sleep(1)
        assert saving.poll() is None
    assert saving.wait() == 0
    assert_alike(picture, render(HARBOUR, tmp_path))


def test_a_save_gives_up_on_a_file_that_stays_in_use(tmp_path):
    picture = tmp_path / "held.png"
    with held_open(picture):
        before = picture.read_bytes()
        said = tilereel("render", HARBOUR, "-o", picture, status=1).stderr
        assert re.search(r"held\.png.*\[cannot-write\]", said)
        assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_read_only_file_is_left_alone(tmp_path):
    picture = tmp_path / "kept.png"
    picture.write_text("mine")
    picture.chmod(0o444)
    assert "read-only" in tilereel("render", HARBOUR, "-o", picture, status=1).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_input_is_not_replaced_under_another_spelling(harbour):
    before = {file: file.read_bytes() for file in harbour.parent.iterdir()}
    tilereel("render", harbour, "-o", windows(harbour.parent / "HARBOUR.PNG"), status=1)
    assert {file: file.read_bytes() for file in harbour.parent.iterdir()} == before


def test_the_editor_saves_twice_and_notices_the_disk(editor, page):
    file = write_project(editor.folder / FOLDER) / "town/town.tanim.json"
    open_clips(page, editor)
    for duration in (70, 80):
        enter(page, FIRST_DURATION, duration)
        save(page)
        assert read(file)["clips"]["wave"]["frames"][0]["duration_ms"] == duration
    file.write_text(file.read_text().replace("80", "90"))
    notice_disk(page)
    expect(page.get_by_label(FIRST_DURATION)).to_have_value("90")
    assert not list(editor.folder.rglob("*.tmp"))


def test_the_editor_follows_no_link_out_of_its_folder(editor):
    """Wine cannot make a junction, but it shows a link to a folder as a reparse point too."""
    outside = shutil.copytree(VILLAGE.parent, editor.folder.parent / "outside")
    shutil.copy(outside / "village.png", editor.folder)
    for name in ("link", "output"):
        (editor.folder / name).symlink_to(outside)
    (editor.folder / "sheet.png").symlink_to(outside / "village.png")
    (editor.folder / "dangling.json").symlink_to(outside / "new.json")
    before = contents(outside)
    for path in ("link/village.png", "LINK%5Cvillage.png", "no/../link/village.png", "sheet.png"):
        assert ask(editor, "GET", f"/api/file?path={path}")[0] == 403
    for path in ("link/new.json", "link/new/new.json", "link./new.json"):
        assert ask(editor, "PUT", f"/api/file?path={path}", "{}")[0] == 403
    ask(editor, "PUT", "/api/file?path=dangling.json", "{}")
    assert ask(editor, "POST", "/generate", read(VILLAGE))[0] == 403
    listed = [name for name, _ in ask(editor, "GET", "/api/project")[1]["stamps"]]
    assert "village.png" in listed
    assert not [name for name in listed if "/" in name]
    assert contents(outside) == before


def test_the_editor_follows_a_link_that_stays_in_its_folder(editor):
    write(editor.folder / "real/a.json", 1)
    (editor.folder / "link").symlink_to("real")
    assert ask(editor, "GET", "/api/file?path=link/a.json")[0] == 200
    assert ask(editor, "PUT", "/api/file?path=link/b.json", "2")[0] == 200
    assert read(editor.folder / "real/b.json") == 2


def test_edit_opens_the_browser(harbour, tmp_path):
    """Wine hands an address to xdg-open, and ours only notes it."""
    (opener := tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = [BIN / "tilereel", "edit", windows(harbour.parent)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            noted = tmp_path / "opened"
            wait_for(lambda: noted.exists() and noted.read_text() == f"{address}\n")
        finally:
            process.kill()


def test_the_player_draws_and_follows_a_save(harbour, tmp_path):
    desktop = {**os.environ, "SDL_VIDEODRIVER": "windows"}
    with opened([BIN / "tilereel", "play", windows(harbour)], desktop) as window:
        window.press("h space r", "paused at 0 ms")
        assert "карта" in window.title()
        first = render(harbour, tmp_path, "--scale=2")
        wait_for(lambda: window.shows(first))
        harbour.write_text("{")
        wait_for(lambda: "broken save" in window.title())
