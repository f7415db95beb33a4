"""Small editor states, on sheets of 4 x 4 tiles."""

from helpers import write, write_sheet


def tileset(folder, name="a.png", size=(4, 4), **more):
    write_sheet(folder / name, size=size)
    grid = {
        "tileWidth": size[0],
        "tileHeight": size[1],
        "tilesetColumns": 4,
        "tileRows": 4,
        "tileCount": 16,
    }
    return {"filename": name, "filePath": f"/srv/elsewhere/{name}", **grid, "elements": [], **more}


def element(name, quantity=1, **layers):
    parts = [
        {"type": kind.replace("_", "-"), "tiles": tiles}
        for kind, tiles in (layers or {"collisions": [[3, 3]]}).items()
    ]
    return {"name": name, "quantity": quantity, "layers": parts}


def animation(base, *frames, **more):
    return {
        "name": "n",
        "baseTile": base,
        "frames": [{"tile": t, "duration": d} for t, d in frames],
        **more,
    }


def state(folder, *tilesets, **more):
    return write(folder / "state.json", {**more, "tilesets": tilesets})
