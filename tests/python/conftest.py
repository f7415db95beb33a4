import pytest
from helpers import write, write_sheet
from tilereel import Scene, TileLayerRenderer, load_map


def tile_layer(name, cells, **more):
    data = [cells.get((x, y), 0) for y in range(6) for x in range(8)]
    return {"type": "tilelayer", "name": name, "width": 8, "height": 6, "data": data, **more}


@pytest.fixture
def meadow(tmp_path):
    """The file of a map with 8 x 6 cells of 4 pixels, each tile of one colour.

    Gids 1 to 16 are a corner set from grass to water. 17 has a collider, and 20 plays a clip.
    """
    write_sheet(tmp_path / "sheet.png", columns=4, rows=6)
    frames = [{"sheet": "sheet.png", "variant": n, "duration_ms": 100} for n in (20, 21)]
    clips = {"flame": {"frames": frames}, "open": {"loop": False, "frames": frames[::-1]}}
    write(tmp_path / "meadow.tanim.json", {"version": 1, "clips": clips})
    corners = [
        {"tileid": n, "wangid": [side for bit in range(4) for side in (0, 1 + (n >> bit & 1))]}
        for n in range(16)
    ]
    colors = [{"name": name, "color": "#00ff00", "tile": -1} for name in ("grass", "water")]
    tileset = {
        **{"firstgid": 1, "name": "sheet", "image": "sheet.png", "tilewidth": 4, "tileheight": 4},
        "wangsets": [{"name": "land", "type": "corner", "colors": colors, "wangtiles": corners}],
        "tiles": [
            {"id": 16, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 4, "height": 4}]}},
            {"id": 19, "properties": [{"name": "anim_clip", "type": "string", "value": "flame"}]},
        ],
    }
    coin = {"name": "coin", "type": "loot", "gid": 17, "width": 4, "height": 4}
    worth = [{"name": "worth", "type": "int", "value": 5}]
    objects = [
        {"id": 1, "x": 20, "y": 8, "properties": worth, **coin},
        {"id": 2, "x": 24, "y": 8, **coin},
        {"id": 3, "name": "start", "x": 2, "y": 3, "point": True},
    ]
    house = [
        tile_layer("walls", {(1, 1): 17, (2, 1): 18}),
        tile_layer("roof", {(2, 1): 19, (3, 1): 20}, tintcolor="#80ff40"),
    ]
    layers = [
        tile_layer("ground", {(x, y): 1 for x in range(8) for y in range(6)}, properties=worth),
        {"type": "group", "name": "house", "layers": house},
        {"type": "objectgroup", "name": "things", "objects": objects},
    ]
    size = {"width": 8, "height": 6, "tilewidth": 4, "tileheight": 4, "nextobjectid": 4}
    tree = {"orientation": "orthogonal", "backgroundcolor": "#102030", **size}
    return write(tmp_path / "meadow.tmj", {**tree, "tilesets": [tileset], "layers": layers})


@pytest.fixture
def scene(meadow):
    return Scene(load_map(meadow), tile_clips=meadow.with_suffix(".tanim.json"))


@pytest.fixture
def view(scene):
    return TileLayerRenderer(scene)
