"""The editor serves only whoever has the address that it printed."""

import os
import re
import shutil
import stat
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import urlopen

import pytest
from editor_page import enter, save
from editor_project import contents, open_clips, write_project
from helpers import BIN, ROOT, VILLAGE, ask, read, wait_for
from playwright.sync_api import expect

FIRST_DURATION = "Duration of frame 1 in ms"


def test_every_route_demands_the_token(editor):
    write_project(editor.folder)
    before = contents(editor.folder)
    source = (ROOT / "apps/editor/server.cpp").read_text()
    routes = set(re.findall(r'"(/generate|/api/\w+)"', source))
    assert {"/generate", "/api/file", "/api/save", "/api/project"} < routes
    almost = editor.token[:-1] + ("0" if editor.token[-1] != "0" else "1")
    for route in (*routes, "/", "/index.html", "/api/file/x.js"):
        for method in ("GET", "POST", "PUT"):
            for token in ("", almost, editor.token[:-1], editor.token + "0"):
                path = f"{route}?path=town/a.json"
                in_address = ask(editor, method, f"{path}&token={token}", Authorization=None)
                in_header = ask(editor, method, path, Authorization=f"Bearer {token}")
                for status, reply in (in_address, in_header):
                    assert (status, reply["code"]) == (401, "bad-token"), (method, route)
    assert contents(editor.folder) == before


def test_each_start_has_its_own_token(editor):
    other = type(editor)(editor.folder)
    try:
        assert len(editor.token) == 32
        assert ask(other, "GET", "/api/project", Authorization=f"Bearer {editor.token}")[0] == 401
    finally:
        other.stop()


def test_a_script_generates_and_downloads(editor):
    shutil.copy(VILLAGE.parent / "village.png", editor.folder)
    for path, header in (
        (f"/generate?token={editor.token}", None),
        ("/generate", f"bearer {editor.token}"),
    ):
        status, reply = ask(editor, "POST", path, read(VILLAGE), Authorization=header)
        assert status == 200
        assert reply["files"]
        for file in reply["files"]:
            written = (editor.folder / reply["folder"] / file["name"]).read_bytes()
            assert ask(editor, "GET", file["downloadUrl"], Authorization=None) == (200, written)
            assert editor.token.encode() not in written


def test_the_token_goes_into_no_cookie_and_no_foreign_referrer(editor):
    with urlopen(editor.url) as reply:
        assert reply.headers["Referrer-Policy"] == "same-origin"
        assert "Set-Cookie" not in reply.headers


def test_the_page_saves_after_a_reload(page, editor):
    write_project(editor.folder)
    open_clips(page, editor)
    page.reload()
    enter(page, FIRST_DURATION, 70)
    save(page)
    assert "70" in (editor.folder / "town/town.tanim.json").read_text()
    assert page.context.cookies() == []


def test_unsaved_work_outlives_a_restart_on_the_same_port(page, editor):
    write_project(editor.folder)
    open_clips(page, editor)
    enter(page, FIRST_DURATION, 70)
    editor.stop()
    again = type(editor)(editor.folder, f"--port={editor.port}")
    try:
        expect(page.locator("#notice")).to_contain_text("open its new address")
        page.context.new_page().goto(again.url)
        page.bring_to_front()
        expect(page.locator("#notice")).to_be_hidden()
        save(page)
        assert "70" in (editor.folder / "town/town.tanim.json").read_text()
        assert page.url == again.url
    finally:
        again.stop()


@pytest.mark.parametrize("has_snaps", [False, True])
def test_the_browser_is_opened_through_a_private_page(user, tmp_path, has_snaps):
    (opener := tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/opened\n')
    opener.chmod(0o755)
    temporary, home = tmp_path / "it's $ temporary", tmp_path / "home"
    for folder in (temporary, home / ("snap" if has_snaps else "other")):
        folder.mkdir(parents=True)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    environment |= {"TMPDIR": str(temporary), "HOME": str(home)}
    command = [BIN / "tilereel", "edit", home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            token = re.search(r"token=(\w+)", process.stdout.readline())[1]
            noted = tmp_path / "opened"
            wait_for(lambda: noted.exists() and noted.read_text().endswith("\n"))
            opened = noted.read_text().strip()
            assert token not in opened
            file = Path(unquote(urlparse(opened).path))
            assert file.parent == (home if has_snaps else temporary)
            assert stat.S_IMODE(file.stat().st_mode) == 0o600
            user.goto(opened)
            wait_for(
                lambda: not file.exists()
            )  # It goes with the first request that has the token.
        finally:
            process.kill()
