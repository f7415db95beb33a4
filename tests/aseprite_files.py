"""Writes Aseprite files for tests, chunk by chunk, and maps that paint from them."""

import struct
import zlib

import numpy as np
from helpers import write

DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]


def chunk(kind, content):
    return struct.pack("<IH", len(content) + 6, kind) + content


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def layer(name="layer", *, kind=0, depth=0, blend=0, opacity=255, flags=1):
    """`kind` 1 is a group, and 2 a tilemap of tileset 0."""
    fields = struct.pack("<6HB3x", flags, kind, depth, 0, 0, blend, opacity)
    return chunk(0x2004, fields + text(name) + (bytes(4) if kind == 2 else b""))


def cel_of_kind(kind, index, content, *, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, z) + content)


def cel(index, picture, *, raw=False, **place):
    picture = np.asarray(picture, np.uint8)
    data = picture.tobytes() if raw else zlib.compress(picture.tobytes())
    size = struct.pack("<HH", picture.shape[1], picture.shape[0])
    return cel_of_kind(0 if raw else 2, index, size + data, **place)


def link(index, frame, **place):
    return cel_of_kind(1, index, struct.pack("<H", frame), **place)


FLIP_X, FLIP_Y, FLIP_D = 1 << 31, 1 << 30, 1 << 29


def tilemap(index, cells, **place):
    cells = np.asarray(cells, "<u4")
    fields = struct.pack("<3H4I10x", *cells.shape[::-1], 32, FLIP_D - 1, FLIP_X, FLIP_Y, FLIP_D)
    return cel_of_kind(3, index, fields + zlib.compress(cells.tobytes()), **place)


def tileset(tiles):
    tiles = np.asarray(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    fields = struct.pack("<3I2Hh14x", 0, 6, len(tiles), tiles.shape[2], tiles.shape[1], 1)
    return chunk(0x2023, fields + text("tiles") + struct.pack("<I", len(data)) + data)


def palette(colours, first=0):
    fields = struct.pack("<3I8x", first + len(colours), first, first + len(colours) - 1)
    return chunk(0x2019, fields + b"".join(bytes([0, 0, *colour]) for colour in colours))


def tags(*listed):
    """Each is (name, first, last), and perhaps a direction and a number of repeats."""

    def tag(name, first, last, direction="forward", repeats=0):
        fields = struct.pack("<HHBH10x", first, last, DIRECTIONS.index(direction), repeats)
        return fields + text(name)

    return chunk(0x2018, struct.pack("<H8x", len(listed)) + b"".join(tag(*each) for each in listed))


def drawing(size, frames, *, durations=(), depth=32, flags=1, clear=0):
    """Each frame is a list of chunks."""
    body = b"".join(
        chunk(0xF1FA, struct.pack("<HH6x", len(chunks), duration) + b"".join(chunks))
        for chunks, duration in zip(frames, durations or [100] * len(frames), strict=True)
    )
    header = struct.pack("<4HIH8xB", len(frames), *size, depth, flags, 100, clear)
    return chunk(0xA5E0, header.ljust(122, b"\0") + body)


def flipbook(pictures, durations=(), listed=()):
    """One layer, with these pictures as its frames."""
    frames = [[cel(0, picture)] for picture in pictures]
    frames[0] = [layer(), tags(*listed), *frames[0]]
    return drawing(pictures[0].shape[1::-1], frames, durations=durations)


def numbered(frame, tiles=3, mark=0):
    """A row of tiles of 4 x 4. Red gives the tile and green the frame. Tile 0 never changes."""
    colours = [(10 + tile * 40, frame * 20 if tile else 0, mark, 255) for tile in range(tiles)]
    return np.array([colours], np.uint8).repeat(4, axis=0).repeat(4, axis=1)


DURATIONS = [100, 50, 200, 30]
TAGS = [("shut", 0, 0), ("open", 1, 3, "forward", 1), ("sway", 0, 2, "pingpong")]


def write_door(file, mark=0, listed=TAGS):
    file.write_bytes(flipbook([numbered(n, mark=mark) for n in range(4)], DURATIONS, listed))
    return file


def row_map(file, gids, sheets=("door.aseprite",), tiles=(), layers=()):
    """One row of cells. Sheet n has the gids from 10n + 1, and `tiles` are those of the first."""
    size = {"tilewidth": 4, "tileheight": 4}
    tilesets = [
        {"firstgid": 10 * n + 1, "name": sheet.split(".")[0], "image": sheet, **size}
        for n, sheet in enumerate(sheets)
    ]
    tilesets[0]["tiles"] = list(tiles)
    grid = {"width": len(gids), "height": 1}
    ground = {"id": 1, "type": "tilelayer", "name": "ground", "data": gids, **grid}
    document = {"type": "map", "orientation": "orthogonal", **grid, **size}
    return write(file, document | {"tilesets": tilesets, "layers": [ground, *layers]})


def asking_for(tile, clip):
    return {"id": tile, "properties": [{"name": "anim_clip", "type": "string", "value": clip}]}


def frames_shown(picture):
    """For each cell of a row_map(), the frame of numbered() that it shows."""
    return [int(green) // 20 for green in np.asarray(picture)[0, ::4, 1]]


def busy_map(folder):
    """A timeline, a tag, a Tiled animation, a tile object and an image layer, all from Aseprite."""
    folder.mkdir(parents=True, exist_ok=True)
    write_door(folder / "door.aseprite")
    write_door(folder / "gate.ase", 90, [("open", 0, 2, "reverse")])
    (folder / "mist.aseprite").write_bytes(
        flipbook([numbered(n, 2, 200)[:3, 1:] for n in range(3)], [70, 70, 240])
    )
    own = {"id": 0, "animation": [{"tileid": 0, "duration": 90}, {"tileid": 1, "duration": 100}]}
    thing = {"id": 1, "gid": 12, "x": 24, "y": 4, "width": 4, "height": 4}
    layers = [
        {"id": 2, "type": "objectgroup", "name": "things", "objects": [thing]},
        {"id": 3, "type": "imagelayer", "name": "mist", "image": "mist.aseprite", "offsetx": 29},
    ]
    gids, tiles = [1, 2, 3, 11, 12, 0x8000000D, 0, 0, 0], [own, asking_for(2, "sway")]
    return row_map(folder / "map.tmj", gids, ["door.aseprite", "gate.ase"], tiles, layers)
