"""The editor's server, asked as a page or another tool would ask it."""

import contextlib
import shutil
import socket
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
from helpers import SEEDS, VILLAGE, ask, read, write


def put_head(editor, path, *headers):
    lines = [f"PUT /api/file?path={path} HTTP/1.1", f"Host: 127.0.0.1:{editor.port}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def test_only_its_own_page_on_loopback(editor):
    assert f"0100007F:{editor.port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()
    assert ask(editor, "GET", "/", Host=f"localhost:{editor.port}")[0] == 200
    assert ask(editor, "GET", "/api/project", Host=f"other.invalid:{editor.port}")[0] == 403
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
        assert ask(editor, "POST", "/api/examples", {}, Origin=origin)[0] == 403
    assert not list(editor.folder.iterdir())


def test_nothing_outside_the_folder(editor):
    outside = shutil.copytree(VILLAGE.parent, editor.folder.parent / "outside")
    (editor.folder / "link").symlink_to(outside)
    (editor.folder / "output").symlink_to(outside)
    before = sorted(outside.iterdir())
    for path in (
        "../outside/village.png",
        "link/village.png",
        f"{outside}/village.png",
        "no/../link/village.png",
        "..%5Coutside%5Cx.json",
    ):
        assert ask(editor, "GET", f"/api/file?path={path}")[0] == 403
        assert ask(editor, "PUT", f"/api/file?path={path}", "x")[0] == 403
    write(
        editor.folder / "m.json",
        {"meta": {"tile_size": "4;4"}, "resources": ["link/village.png"], "data": {}},
    )
    status, reply = ask(editor, "POST", "/api/scene", {"path": "m.json"})
    assert (status, "link/village.png" in reply["error"], "copy it into" in reply["error"]) == (
        403,
        True,
        True,
    )
    shutil.copy(outside / "village.png", editor.folder)
    assert ask(editor, "POST", "/generate", read(VILLAGE))[0] == 403
    assert sorted(outside.iterdir()) == before


def test_no_link_is_written_through_to_the_outside(editor):
    outside = editor.folder.parent / "outside.json"
    (editor.folder / "dangling.json").symlink_to(outside)
    assert ask(editor, "PUT", "/api/file?path=dangling.json", "{}")[0] == 403
    shutil.copy(VILLAGE.parent / "village.png", editor.folder)
    (editor.folder / "output/village").mkdir(parents=True)
    (editor.folder / "output/village/composite.json").symlink_to(outside)
    assert ask(editor, "POST", "/generate", read(VILLAGE))[0] == 403
    assert not outside.exists()
    assert [file.name for file in (editor.folder / "output/village").iterdir()] == [
        "composite.json"
    ]


def test_generating_again_replaces_its_own_files(editor):
    shutil.copy(VILLAGE.parent / "village.png", editor.folder)
    replies = [ask(editor, "POST", "/generate", {**read(VILLAGE), "seed": seed}) for seed in (1, 2)]
    assert replies[0][1]["files"] == replies[1][1]["files"]
    written = [file for file in (editor.folder / "output").rglob("*") if file.is_file()]
    assert len(written) == len(replies[1][1]["files"])


def test_the_body_limit_holds_for_chunks_too(editor):
    assert ask(editor, "PUT", "/api/file?path=a.png", Content_Length=str(257 << 20))[0] == 413
    with socket.create_connection(("127.0.0.1", editor.port)) as line:
        line.sendall(put_head(editor, "a.png", "Transfer-Encoding: chunked"))
        with contextlib.suppress(OSError):
            for _ in range(257):
                line.sendall(b"100000\r\n" + bytes(1 << 20) + b"\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"
    assert not list(editor.folder.iterdir())


def test_a_save_needs_the_version_and_all_of_its_body(editor):
    version = ask(editor, "PUT", "/api/file?path=a.json", "1")[1]["version"]
    assert ask(editor, "PUT", "/api/file?path=a.json", "2")[0] == 409
    latest = ask(editor, "PUT", "/api/file?path=a.json", "2", If_Match=version)[1]["version"]
    assert ask(editor, "PUT", "/api/file?path=a.json", "3", If_Match=version)[0] == 409
    with socket.create_connection(("127.0.0.1", editor.port)) as line:
        line.sendall(put_head(editor, "a.json", f"If-Match: {latest}", "Content-Length: 9") + b"4")
        ask(editor, "GET", "/api/project")
        editor.process.kill()
    assert (editor.folder / "a.json").read_text() == "2"


def test_the_generate_request_of_reldens(editor):
    shutil.copy(VILLAGE.parent / "village.png", editor.folder)
    full = [{**read(VILLAGE)["tilesets"][0], "filePath": "/srv/reldens/village.png"}]
    request = {
        "sessionId": "../My id--1-",
        "tilesets": [{**full[0], "tileAnimations": []}],
        "fullTilesets": full,
    }
    status, reply = ask(editor, "POST", "/generate", request)
    files = {file["name"]: file for file in reply["files"]}
    assert (status, files["session-editor-state.json"]["type"]) == (200, "input")
    assert b'"animation"' not in ask(editor, "GET", files["composite.json"]["downloadUrl"])[1]
    assert read(editor.folder / "output/Myid-1/session-editor-state.json")["tilesets"] == full
    assert ask(editor, "POST", "/generate", {**request, "sessionId": "--"})[0] == 400
    assert (
        ask(editor, "POST", "/generate", {**request, "tilesets": [{"filename": "none.png"}]})[0]
        == 500
    )


@pytest.mark.parametrize(
    ("name", "tileset", "changed"),
    [("map.tmx", 0, "part-tileset.tsx"), ("map.tmx", 1, "map.tmx"), ("map.tmj", 0, "map.tmj")],
)
def test_assigning_in_a_tiled_map_changes_nothing_else(editor, name, tileset, changed):
    shutil.copytree(SEEDS, editor.folder, dirs_exist_ok=True)
    version = ask(editor, "POST", "/api/scene", {"path": name})[1]["version"]
    request = {
        "path": name,
        "version": version,
        "assignments": [{"tileset": tileset, "tile": 1, "clip": "a<b"}],
    }
    assert ask(editor, "POST", "/api/assign", request)[0] == 200
    assert ask(editor, "POST", "/api/assign", request)[0] == 409
    assert [
        f.name for f in SEEDS.iterdir() if f.read_bytes() != (editor.folder / f.name).read_bytes()
    ] == [changed]
    if changed.endswith("j"):
        document = read(editor.folder / changed)
        assert document["tilesets"][0]["tiles"][1].pop("properties")[0]["value"] == "a<b"
        assert document == read(SEEDS / changed)
    else:
        text = (editor.folder / changed).read_text()
        assert (
            ElementTree.fromstring(text).find(".//tile/properties/property").get("value") == "a<b"
        )
        added = '<properties><property name="anim_clip" value="a&lt;b"/></properties>'
        assert (
            text.replace(added, "").replace('<tile id="1"></tile>', "")
            == (SEEDS / changed).read_text()
        )
