"""Writes small Tiled files into the current folder, and has Tiled save them again."""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, write
from helpers import write_sheet as write_grid

# Debian 12 has Tiled 1.8, which lacks the classes, the scripting and the Automapping of today.
TILED = Path(os.environ.get("TILEREEL_TILED", ROOT / "build/peers/bin/tiled"))
needs_tiled = pytest.mark.skipif(not TILED.exists(), reason=f"there is no Tiled 1.11 at {TILED}")
SIZE = {"tilewidth": 4, "tileheight": 4}
SHEET = '<image source="s.png"/>'


def write_sheet(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return write_grid(Path(name))


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def tileset(inner=SHEET, attributes='firstgid="1"'):
    return f'<tileset {attributes} name="s" tilewidth="4" tileheight="4">{inner}</tileset>'


def tmx(tilesets=None, more="", cells="1,2", name="m.tmx", in_layer=""):
    return put(
        name,
        '<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="4" '
        f'tileheight="4">{tilesets or tileset()}<layer name="l" width="2" height="1">{in_layer}'
        f'<data encoding="csv">{cells}</data></layer>{more}</map>',
    )


def tmj(in_tileset=None, layers=(), **more):
    tilesets = [{"firstgid": 1, "name": "s", "image": "s.png", **SIZE, **(in_tileset or {})}]
    cells = {"type": "tilelayer", "name": "l", "width": 2, "height": 1, "data": [1, 2]}
    grid = {"orientation": "orthogonal", "width": 2, "height": 1, **SIZE}
    return write(Path("m.tmj"), {**grid, "tilesets": tilesets, "layers": [cells, *layers], **more})


def through_tiled(file, *options, program="tiled"):
    """The map as Tiled saves it again, in the same folder."""
    saved = Path(file).with_name("tiled.tmx")
    command = [program, *options, "--export-map", "tmx", Path(file).absolute(), saved.absolute()]
    settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": os.path.abspath("settings")}
    subprocess.run(command, check=True, capture_output=True, env=os.environ | settings)
    return saved


def typed(name, kind, value, custom=None):
    """A member of a project's class."""
    return {"name": name, "type": kind, "value": value} | (
        {"propertyType": custom} if custom else {}
    )


def tiled_project(name="game.tiled-project", **classes):
    """Each class is a list of members, or a tuple of those and what it can be used as."""
    anything = ["property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset"]
    types = [{"name": "Way", "type": "enum", "storageType": "string", "values": ["N", "S"]}]
    for title, given in classes.items():
        members, uses = given if isinstance(given, tuple) else (given, anything)
        types.append({"name": title, "type": "class", "useAs": uses, "members": members})
    numbered = [{"id": number, **each} for number, each in enumerate(types, 1)]
    return write(Path(name), {"folders": ["."], "propertyTypes": numbered})


def tiled_world(*maps, name="land.world", **more):
    """Each map is its name, x and y, and then its width and height if the world states them."""
    keys = ("fileName", "x", "y", "width", "height")
    listed = [dict(zip(keys, each, strict=False)) for each in maps]
    return write(Path(name), {"maps": listed, "type": "world", **more})
