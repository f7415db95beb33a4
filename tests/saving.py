"""Small maps for the tests of saving, and ways to look at a folder."""

from helpers import tilereel, write, write_sheet

LEDGER = ".tilereel-files"


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def relative_contents(folder):
    return {file.relative_to(folder): held for file, held in contents(folder).items()}


def names(folder):
    """Those of what is directly in the folder, less the ledger."""
    return sorted(file.name for file in folder.iterdir() if file.name != LEDGER)


def tiled_map(file, frames=(0, 1), sheet="s.png", **more):
    """One animated cell. The margin makes every conversion write a sheet of its own."""
    file.parent.mkdir(parents=True, exist_ok=True)
    write_sheet(file.parent / sheet)
    animation = [{"tileid": tile, "duration": 100} for tile in frames]
    tileset = {"firstgid": 1, "image": sheet, "tilewidth": 4, "tileheight": 4, "margin": 4}
    tileset["tiles"] = [{"id": 0, "animation": animation}]
    grid = {"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4}
    layers = [{"type": "tilelayer", "name": "l", "data": [1]}]
    return write(file, {**grid, "tilesets": [tileset], "layers": layers, **more})


def map_with_clip(file, clip="water", sheet="s.png"):
    """One cell, whose tile asks for a clip. No sidecar is written."""
    file.parent.mkdir(parents=True, exist_ok=True)
    write_sheet(file.parent / sheet)
    asks = [{"name": "anim_clip", "type": "string", "value": clip}] if clip else []
    tileset = {"firstgid": 1, "image": sheet, "tilewidth": 4, "tileheight": 4}
    tileset["tiles"] = [{"id": 0, "properties": asks}]
    grid = {"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4}
    layers = [{"type": "tilelayer", "name": "l", "data": [1]}]
    return write(file, {**grid, "tilesets": [tileset], "layers": layers})


def sidecar(file, sheet="s.png", **clips):
    """Each clip is given by its tiles."""
    frames = {
        name: [{"sheet": sheet, "variant": n} for n in tiles] for name, tiles in clips.items()
    }
    return write(file, {"clips": {name: {"frames": each} for name, each in frames.items()}})


def assert_plays_alike(a, b):
    assert "alike" in tilereel("diff", a, b).stdout
