"""Programs that read game data. They must keep working, unedited."""

import subprocess
from pathlib import Path

import tilereel
from helpers import BIN

MAP = Path(__file__).parent / "saved-objects/map.tmx"


def test_cpp_client():
    subprocess.run([BIN / "compat-game-data-client", MAP], check=True)


def test_objects():
    data = tilereel.load_map(MAP)
    fence, chest, sign = data.objects
    assert (data.orientation, data.class_name, data.origin) == ("orthogonal", "level", (0, 0))
    assert data.get_object("fence") is data.get_object(1) is fence
    assert data.find_objects(name="fence", class_name="wall") == [fence]
    assert (fence.points, fence.position, fence.rotation) == ([(0, 0), (8, 4)], (3, 3), 0)
    assert (chest.id, chest.class_name, chest.opacity) == (2, "chest", 1)
    assert (chest.flip_h, chest.flip_v, chest.flip_d) == (True, False, False)
    assert chest.all_properties == {"gold": 5, "locked": True}
    assert (sign.text, sign.visible) == ("Keep out", False)
    assert data.get_object_surface(chest, copy_surface=False).get_size() == (4, 4)

    layer = data.get_layer(chest.layer_id)
    assert (layer.class_name, layer.offset, layer.parallax) == ("", (2, 1), (0.5, 1))
    assert layer.groups == (tilereel.Group("all", "floor", True, {}),)


def test_tiles_and_shapes():
    info = tilereel.load_map(MAP).get_tile_info(ttype=0, variant=0)
    assert isinstance(info, tilereel.TileInfo)
    assert (info.class_name, info.properties) == ("chest", {"gold": 5})
    assert info.frames[1] == tilereel.TileFrame(variant=1, duration_ms=50)
    box = tilereel.Shape("rectangle", [(0, 2), (4, 2), (4, 4), (0, 4)])
    assert info.colliders == [tilereel.Collider(1, "lid", "solid", {}, box)]
    assert (box.kind, box.outline[1], box.bounds) == ("rectangle", (4, 2), (0, 2, 4, 2))
    assert box.touches((3, 3, 5, 5))
    assert box.transformed(origin=(10, 0), across=(0, 1), down=(-1, 0)).contains((7, 1))
