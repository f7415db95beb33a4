"""The npm package as scripts/test-platform installs it, and a web server for pages that use it."""

import base64
import contextlib
import http.server
import io
import json
import subprocess
import threading
from functools import partial
from urllib.parse import quote

from helpers import BIN, HARBOUR, ROOT, SHARED, clip_flags, read, write, write_sheet
from PIL import Image

PACKAGE = BIN.parent / "tilereel"
WALK = ROOT / "examples/walk/walk.tmj"
BACKGROUND = [32, 64, 96]
ON_COLOUR = "--background=#204060"


class Site(http.server.ThreadingHTTPServer):
    """Serves the package, the checkout, the public cases and the tests' own files."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def __init__(self, root, scratch):
        self.folders = {"package": PACKAGE, "scratch": scratch, "project": ROOT, "public": SHARED}
        for name, folder in self.folders.items():
            (root / name).symlink_to(folder)
        (root / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
        super().__init__(("127.0.0.1", 0), partial(self.Handler, directory=root))
        self.home = f"http://127.0.0.1:{self.server_port}/"

    def url(self, file):
        name, folder = next(each for each in self.folders.items() if file.is_relative_to(each[1]))
        return self.home + quote(f"{name}/{file.relative_to(folder)}")


@contextlib.contextmanager
def serving(root, scratch):
    with Site(root, scratch) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


def node(body, folder, **values):
    """Runs the body of an async function, with `tilereel` and the given values in scope."""
    code = f"""import * as tilereel from "tilereel";
    process.chdir({json.dumps(str(folder))});
    const {{ {", ".join(values)} }} = {json.dumps(values, default=str)};
    console.log(JSON.stringify((await (async () => {{ {body} }})()) ?? null));"""
    command = ["node", "--input-type=module", "-e", code]
    return json.loads(subprocess.check_output(command, cwd=BIN.parent.parent))


def picture(data_url):
    return Image.open(io.BytesIO(base64.b64decode(data_url.split(",")[1])))


def case_for_page(site, folder):
    """What loadMap() and `tilereel render` need to open a case's map alike, and its times."""
    case = read(folder / "case.json")
    options, flags = {}, []
    if "clips" in case:
        options["clips"] = [site.url(folder / path) for path in case["clips"]]
        flags = clip_flags(folder)
        for key, name in (("clip_property", "clipProperty"), ("anim_flag", "animFlag")):
            if case[key]:
                options[name] = case[key]
    return folder / case["map"], options, flags, case["shots"]


def sheet_map(folder, suffix, side=12):
    """A Tiled map of the harbour's tiles, whose sheet is saved in another format."""
    sheet = Image.open(HARBOUR.with_suffix(".png")).convert("RGB")
    sheet.save(folder / f"sheet.{suffix}")
    grid = {"width": side, "height": side}
    tile = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "sheet", "image": f"sheet.{suffix}", "columns": 12, **tile}
    tileset |= {"imagewidth": sheet.width, "imageheight": sheet.height, "tilecount": 84}
    cells = [1 + index % 84 for index in range(side * side)]
    layer = {"id": 1, "name": "ground", "type": "tilelayer", "data": cells, **grid}
    document = {"type": "map", "orientation": "orthogonal", **grid, **tile}
    return write(folder / "map.tmj", document | {"tilesets": [tileset], "layers": [layer]})


def zstd_frame(data):
    """Up to 64 kB as a frame of one block that is stored as it is (RFC 8878)."""
    header = b"\x28\xb5\x2f\xfd\x60" + (len(data) - 256).to_bytes(2, "little")
    return header + (len(data) << 3 | 1).to_bytes(3, "little") + data


def pond_map(folder):
    """Grass, a tinted roof in a group, and one object. Tile n has water on the corners whose bits
    are set in n, clockwise from the top right."""
    write_sheet(folder / "pond.png", size=(8, 8))
    wang_ids = [[n for bit in range(4) for n in (0, 1 + (tile >> bit & 1))] for tile in range(16)]
    wang_set = {
        "name": "land",
        "type": "corner",
        "colors": [{"name": name, "color": "#000000"} for name in ("grass", "water")],
        "wangtiles": [{"tileid": tile, "wangid": each} for tile, each in enumerate(wang_ids)],
    }
    grid, tile = {"width": 12, "height": 8}, {"tilewidth": 8, "tileheight": 8}
    tileset = {"firstgid": 1, "name": "pond", "image": "pond.png", "columns": 4, **tile}
    tileset |= {"imagewidth": 32, "imageheight": 32, "tilecount": 16, "wangsets": [wang_set]}
    roof = {"id": 3, "name": "roof", "type": "tilelayer", "tintcolor": "#ff8040", **grid}
    coin = {"id": 1, "gid": 9, "x": 16, "y": 56, "width": 8, "height": 8}
    layers = [
        {"id": 1, "name": "ground", "type": "tilelayer", "data": [1] * 96, **grid},
        {"id": 2, "name": "house", "type": "group", "layers": [roof | {"data": [0, 0, 14] * 32}]},
        {"id": 4, "name": "things", "type": "objectgroup", "objects": [coin]},
    ]
    document = {"type": "map", "orientation": "orthogonal", "backgroundcolor": "#102030"}
    document |= {**grid, **tile, "tilesets": [tileset], "layers": layers}
    return write(folder / "pond.tmj", document)
