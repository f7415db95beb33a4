"""The editor's server, asked as a page or another tool would ask it."""

import contextlib
import itertools
import shutil
import socket
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
from editor_project import (
    TILESET,
    changed_files,
    changed_lines,
    clip_map,
    contents,
    save_at_all_risks,
    write_project,
)
from helpers import ROOT, SEEDS, VILLAGE, ask, assert_alike, read, tiled_render, write

BODY_LIMIT = 256 << 20


def put_head(editor, path, *headers):
    address = f"/api/file?path={path}&token={editor.token}"
    lines = [f"PUT {address} HTTP/1.1", f"Host: 127.0.0.1:{editor.port}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def test_only_its_own_page_on_loopback(editor):
    assert f"0100007F:{editor.port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()
    assert ask(editor, "GET", "/", Host=f"localhost:{editor.port}")[0] == 200
    assert ask(editor, "GET", "/api/project", Host=f"other.invalid:{editor.port}")[0] == 403
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
        assert ask(editor, "POST", "/api/examples", {}, Origin=origin)[0] == 403
    assert not list(editor.folder.iterdir())


def test_scripts_and_json_are_sent_without_being_compressed(editor):
    listing = ask(editor, "GET", "/api/project")
    assert ask(editor, "GET", "/api/project", Accept_Encoding="gzip, br, zstd") == listing
    script = (ROOT / "apps/editor/web/main.js").read_bytes()
    assert ask(editor, "GET", "/main.js", Accept_Encoding="gzip, br") == (200, script)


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
    status, reply = ask(editor, "POST", "/api/map", {"path": "m.json"})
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
    written = [file for file in (editor.folder / "output").rglob("[!.]*") if file.is_file()]
    assert len(written) == len(replies[1][1]["files"])


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_of_256_mib_is_read(editor, chunked):
    """Some versions of cpp-httplib stop at 100 MB unless they are told otherwise."""
    length = None if chunked else str(BODY_LIMIT)
    body = itertools.repeat(bytes(1 << 20), BODY_LIMIT >> 20)
    path = "/api/file?path=a.json"
    status, reply = ask(editor, "PUT", path, body, Content_Length=length, If_Match="stale")
    assert (status, reply["code"]) == (409, "changed-on-disk")


def test_one_more_byte_is_refused_in_chunks_too(editor):
    status, reply = ask(editor, "PUT", "/api/file?path=a.png", Content_Length=str(BODY_LIMIT + 1))
    assert (status, reply["code"]) == (413, "too-large")
    with socket.create_connection(("127.0.0.1", editor.port)) as line:
        line.sendall(put_head(editor, "a.png", "Transfer-Encoding: chunked"))
        with contextlib.suppress(OSError):
            for _ in range(BODY_LIMIT >> 20):
                line.sendall(b"100000\r\n" + bytes(1 << 20) + b"\r\n")
            line.sendall(b"1\r\n \r\n0\r\n\r\n")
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


def test_an_image_that_cannot_be_decoded_is_not_written(editor):
    torn = (VILLAGE.parent / "village.png").read_bytes()[:99]
    assert ask(editor, "PUT", "/api/file?path=a.png", torn)[0] == 400
    assert not list(editor.folder.iterdir())


def test_no_route_of_the_page_reaches_outside(editor):
    outside = write_project(editor.folder.parent / "outside")
    (editor.folder / "link").symlink_to(outside)
    (editor.folder / "a.tanim.json").symlink_to(outside / "town/town.tanim.json")
    before = contents(outside)
    for path in ("../outside/town/a.json", "link/town/a.json", "a.tanim.json"):
        mark = {"target": {"file": path, "tile": 1, "sheet": "../art/sheet.png"}, "clip": "x"}
        for route, request in (
            ("open", {"path": path}),
            ("copy", {"path": path}),
            ("uses", {"sidecar": path, "clip": 0}),
            ("save", {"marks": [mark]}),
            ("save", {"documents": [{"path": path, "now": {}}], "over": [path]}),
        ):
            assert ask(editor, "POST", f"/api/{route}", request)[0] == 403
        assert ask(editor, "POST", "/api/map", {"path": path})[0] == 403
    assert ask(editor, "GET", "/api/project")[1]["stamps"] == []
    assert contents(outside) == before


def assign(editor, path, tileset, tile, clip):
    """Saves it, and gives the marks that take it back."""
    target = ask(editor, "POST", "/api/map", {"path": path})[1]["tilesets"][tileset]["target"]
    request = {"path": path, "target": {**target, "tile": tile}, "clip": clip}
    marks = ask(editor, "POST", "/api/marks", request)[1]["marks"]
    assert save_at_all_risks(editor, marks=marks)["conflicts"] == []
    return [{**mark, "clip": mark["was"], "was": mark["clip"]} for mark in marks]


@pytest.mark.parametrize(
    ("name", "tileset", "changed"),
    [("map.tmx", 0, "part-tileset.tsx"), ("map.tmx", 1, "map.tmx"), ("map.tmj", 0, "map.tmj")],
)
def test_assigning_in_a_tiled_map_changes_nothing_else(editor, name, tileset, changed):
    shutil.copytree(SEEDS, editor.folder, dirs_exist_ok=True)
    before = contents(editor.folder)
    assign(editor, name, tileset, 1, "a<b")
    assert changed_files(before, editor.folder) == [changed]
    if changed.endswith("j"):
        document = read(editor.folder / changed)
        assert document["tilesets"][0]["tiles"][1].pop("properties")[0]["value"] == "a<b"
        assert document == read(SEEDS / changed)
    else:
        root = ElementTree.parse(editor.folder / changed)
        assert root.find(".//tile[@id='1']/properties/property").get("value") == "a<b"
    # Any other change makes the server forget the text that it started from.
    with (editor.folder / changed).open("ab") as file:
        file.write(b" ")
    assign(editor, name, tileset, 1, "")
    assert (editor.folder / changed).read_bytes() == before[changed] + b" "


def test_xml_keeps_its_layout_and_opens_in_tiled(editor, tmp_path):
    folder = write_project(editor.folder)
    file = folder / "art/shared.tsx"
    text = "\ufeff" + TILESET.replace('"', "'").replace("\n ", "\n\t").replace("\t  ", "\t\t\t")
    text = text.replace("\t ", "\t\t").replace("/>", " /><!-- <a> -->").replace("\n", "\r\n")
    file.write_bytes(text.encode())
    picture = tiled_render(folder / "town/c.tmx", tmp_path, 0)
    undo = assign(editor, "town/c.tmx", 0, 2, "it's") + assign(editor, "town/c.tmx", 0, 1, "new")
    assert changed_lines(text, file.read_bytes().decode()) == [
        '+\t<tile id="1">\r\n',
        "+\t\t<properties>\r\n",
        '+\t\t\t<property name="anim_clip" value="new"/>\r\n',
        "+\t\t</properties>\r\n",
        "+\t</tile>\r\n",
        "-\t\t\t<property name='anim_clip' value='wave' /><!-- <a> -->\r\n",
        "+\t\t\t<property name='anim_clip' value='it&apos;s' /><!-- <a> -->\r\n",
    ]
    assert_alike(tiled_render(folder / "town/c.tmx", tmp_path, 0), picture)
    save_at_all_risks(editor, marks=undo)
    assert file.read_bytes().decode() == text


def test_undoing_a_saved_mark_restores_what_held_it(editor):
    folder = write_project(editor.folder)
    file = write(folder / "town/a.json", {**clip_map(), "resources": ["../art/sheet.png"]})
    text = file.read_text()
    undo = assign(editor, "town/a.json", 0, 1, "wave")
    assert read(file)["resources"][0]["tile_properties"] == {"1": {"anim_clip": "wave"}}
    save_at_all_risks(editor, marks=undo)
    assert file.read_text() == text


def test_a_conflict_in_one_file_saves_none(editor):
    folder = write_project(editor.folder)
    marks = assign(editor, "town/a.json", 0, 1, "wave") + assign(editor, "town/c.tmx", 0, 1, "wave")
    assign(editor, "town/c.tmx", 0, 1, "theirs")
    before = contents(folder)
    (conflict,) = save_at_all_risks(editor, marks=marks)["conflicts"]
    assert (conflict["kind"], conflict["places"]) == ("reassigned", ["tile 1"])
    assert changed_files(before, folder) == []
    save_at_all_risks(editor, marks=marks, over=[conflict["path"]])
    assert (folder / "art/shared.tsx").read_text() == TILESET
