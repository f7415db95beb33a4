"""What the tests of the command, the module and the editor share."""

import http.client
import json
import os
import re
import resource
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("TILEREEL_BIN", ROOT / "build/release/bin"))
SANITIZED = BIN.parent.name in ("sanitize", "threads")
HARBOUR = ROOT / "examples/harbour/harbour.json"
VILLAGE = ROOT / "examples/village/session-editor-state.json"
SEEDS = ROOT / "tests/fuzz/seeds"
# Public maps whose licences keep them out of the project. Without them, their tests are skipped.
SHARED = (Path(os.environ.get("TILEREEL_SHARED", ROOT.parent / "shared")) / "cases").resolve()
PUBLIC_KINDS = ("clip-maps", "tiled")
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason=f"the public maps are absent: there is no folder {SHARED}"
)


def tilereel(*arguments, status=0, **options):
    command = [BIN / "tilereel", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode in (status if isinstance(status, tuple) else [status]), done.stderr
    return done


def shared_files(pattern):
    """The files under SHARED that match, as parameters; one skipped parameter if it is absent."""
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared, id="no-shared")]
    found = sorted(SHARED.glob(pattern))
    assert found, f"nothing in {SHARED} matches {pattern}"
    return found


def own_cases(kind):
    """The folders of tests/cases/KIND."""
    own = sorted(folder for folder in (ROOT / "tests/cases" / kind).iterdir() if folder.is_dir())
    assert own
    return own


def public_cases(kind, where=lambda folder: True):
    """The folders of the public cases, as parameters; one skipped parameter if they are absent."""
    found = shared_files(f"{kind}/real/*/case.json") if kind in PUBLIC_KINDS else []
    return [file.parent for file in found if where(file.parent)] if SHARED.is_dir() else found


def cases(kind, where=lambda folder: True):
    """Own and public cases for which `where` is true. Give the list to parametrize as it is."""
    return [*filter(where, own_cases(kind)), *public_cases(kind, where)]


def clip_flags(folder):
    """How the command is told of a clip case's sidecars and property names."""
    case = read(folder / "case.json")
    flags = [f"--clips={folder / path}" for path in case["clips"]] or ["--no-clips"]
    named = (key for key in ("clip_property", "anim_flag") if case[key])
    return flags + [f"--{key.replace('_', '-')}={case[key]}" for key in named]


def name_of(folder):
    return folder.name


def read(file):
    return json.loads(Path(file).read_text(encoding="utf-8-sig"))


def write(file, value):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value))
    return file


def pixels(picture):
    """Premultiplied, so that the colour of a clear pixel does not count."""
    image = picture if isinstance(picture, Image.Image) else Image.open(picture)
    rgba = np.asarray(image.convert("RGBA"), dtype=np.int32)
    return np.dstack([rgba[..., :3] * rgba[..., 3:] // 255, rgba[..., 3]])


def assert_alike(a, b, tolerance=0, share=0.0):
    first, second = pixels(a), pixels(b)
    assert first.shape == second.shape
    assert (abs(first - second).max(axis=2) > tolerance).sum() <= share * (second[..., 3] > 0).sum()


def render(map_file, folder, *options):
    (folder / "shot.png").unlink(missing_ok=True)
    tilereel("render", map_file, "-o", folder / "shot.png", *options)
    return Image.open(folder / "shot.png").copy()


def tiled_render(map_file, folder, time_ms, *options):
    command = ["tmxrasterizer", "--no-smoothing", f"--advance-animations={time_ms}", *options]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    (folder / "tiled.png").unlink(missing_ok=True)
    subprocess.run(
        [*command, map_file, folder / "tiled.png"], check=True, capture_output=True, env=environment
    )
    return Image.open(folder / "tiled.png").copy()


def diagnostics(*arguments, status=0):
    return json.loads(tilereel("check", *arguments, "--json", status=status).stdout)["diagnostics"]


def documented_codes():
    """Those in the first column of the tables of docs/reference/diagnostics.md."""
    page = (ROOT / "docs/reference/diagnostics.md").read_text()
    cells = re.findall(r"^\| (`.*?) \|", page, re.MULTILINE)
    return set(re.findall(r"`(.+?)`", " ".join(cells)))


def ask(editor, method, path, body=None, **headers):
    """It gives the editor's token, unless `Authorization` is None or another value."""
    connection = http.client.HTTPConnection("127.0.0.1", editor.port)
    content = json.dumps(body) if isinstance(body, dict) else body
    headers = {"Authorization": f"Bearer {editor.token}", **headers}
    sent = {name.replace("_", "-"): value for name, value in headers.items() if value is not None}
    connection.request(method, path, content, sent)
    reply = connection.getresponse()
    text = reply.read()
    connection.close()
    return reply.status, json.loads(text) if "json" in reply.headers["Content-Type"] else text


def write_sheet(file, columns=4, rows=4, size=(4, 4)):
    """Every tile is one colour of its own."""
    colours = [
        (tile * 5 % 256, tile // 50 * 9 % 256, len(file.name) * 9 + tile % 7, 255)
        for tile in range(columns * rows)
    ]
    image = Image.fromarray(np.array(colours, dtype=np.uint8).reshape(rows, columns, 4))
    image.resize((columns * size[0], rows * size[1]), Image.Resampling.NEAREST).save(file)
    return file


def capped(kind=resource.RLIMIT_AS, most=2 << 30):
    """At most 2 GB, and 5 s of processor time. A sanitized build needs more address space."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
        if kind != resource.RLIMIT_AS or not SANITIZED:
            resource.setrlimit(kind, (most, most))

    return {"preexec_fn": limit}


def wait_for(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not check():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)


@contextmanager
def x_server():
    """Gives the environment of a new X server."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x800x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            number = server.stdout.readline().strip()
            yield {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()
