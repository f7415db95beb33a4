"""Each path of the command that starts a thread. CI also runs these under ThreadSanitizer."""

import os
import pty
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

from helpers import BIN, HARBOUR, VILLAGE, ask, assert_alike, read, render, write, write_sheet
from PIL import Image


def test_sheets_are_decoded_side_by_side(tmp_path):
    sheets = [write_sheet(tmp_path / f"{'s' * length}.png", 1, 1) for length in range(1, 7)]
    size = {"tilewidth": 4, "tileheight": 4}
    tilesets = [{"firstgid": gid, "image": file.name, **size} for gid, file in enumerate(sheets, 1)]
    layers = [{"type": "tilelayer", "data": [1, 2, 3, 4, 5, 6]}]
    document = {"width": 6, "height": 1, **size, "tilesets": tilesets, "layers": layers}
    picture = render(write(tmp_path / "m.tmj", document), tmp_path)
    for column, file in enumerate(sheets):
        assert_alike(picture.crop((4 * column, 0, 4 * column + 4, 4)), file)


def test_strips_are_compressed_side_by_side_while_progress_is_shown(tmp_path):
    reader, terminal = pty.openpty()
    command = [BIN / "tilereel", "render", HARBOUR, "--scale=6", "-o", tmp_path / "large.png"]
    subprocess.run(command, stderr=terminal, check=True)
    os.close(terminal)
    os.close(reader)
    small = render(HARBOUR, tmp_path)
    large = small.resize((small.width * 6, small.height * 6), Image.Resampling.NEAREST)
    assert_alike(tmp_path / "large.png", large)


def test_the_editor_serves_requests_side_by_side(editor):
    shutil.copytree(VILLAGE.parent, editor.folder, dirs_exist_ok=True)
    requests = [
        ("POST", "/generate", read(VILLAGE)),
        ("GET", "/api/project"),
        ("GET", "/api/file?path=village.png"),
        ("POST", "/api/analyze", {"state": read(VILLAGE)}),
    ]
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda request: ask(editor, *request)[0], requests * 4))
    assert statuses == [200] * 16
    assert editor.process.poll() is None
