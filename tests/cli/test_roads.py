"""The entrance and the roads of generated towns, on many seeds."""

import pytest
from generated import Generated, reach
from helpers import VILLAGE, read, tilereel, write

SIZE = {"mapWidth": 50, "mapHeight": 24}
AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def build(folder, seed=1, status=0, **config):
    options = ("--config", write(folder / "c.json", config), f"--seed={seed}")
    return tilereel("build", VILLAGE, *options, "-o", folder / "m.json", status=status)


def road_of(folder):
    """The cells of the path tile, without the ring. The whole entrance is of that tile."""
    made = Generated(folder / "m.json")
    (path,) = (layer for layer in read(folder / "m.json")["layers"] if layer["name"] == "path")
    arrival = next(each["value"] for each in path["properties"] if "default" in each["name"])
    tile = path["data"][arrival]
    return made, {(n % 50, n // 50) for n, gid in enumerate(path["data"]) if gid == tile}


@pytest.mark.parametrize(("entrance", "path_size"), [(3, 1), (7, 2)])
def test_the_road_leads_in_through_a_gap_and_has_no_holes(tmp_path, entrance, path_size):
    for seed in range(12):
        build(tmp_path, seed, mapSize=SIZE, mainPathSize=entrance, pathSize=path_size)
        made, road = road_of(tmp_path)
        gate = {(x, y) for x, y in road if x in (0, 49) or y in (0, 23)}
        assert len(gate) == entrance
        assert not gate & made.on("collisions-map-border")
        assert reach(min(gate), road - made.on("collisions")) >= road - made.on("house"), seed
        # Between the houses' own lanes, the road keeps away from the border.
        lanes = {
            (x + a, y + b) for x, y in made.on("house") for a in range(-4, 5) for b in range(-4, 5)
        }
        beside = {(x, y) for x, y in road - lanes if x in (1, 48) or y in (1, 22)}
        assert len(beside) <= entrance + 2 * path_size + 4, seed
        for x, y in {(x + a, y + b) for x, y in road for a, b in AROUND} - road:
            corners = [{(x + a, y), (x, y + b), (x + a, y + b)} for a in (-1, 1) for b in (-1, 1)]
            is_inside = 0 < x < 49 and 0 < y < 23
            assert not (is_inside and all(corner & road for corner in corners)), (seed, x, y)


def test_an_entrance_must_fit_a_side(tmp_path):
    said = build(tmp_path, status=1, mapSize=SIZE, mainPathSize=49).stderr
    assert "mainPathSize is 49, which is wider than a map of 50x24 allows" in said
    for seed in range(4):
        build(tmp_path, seed, mapSize=SIZE, mainPathSize=30)
        assert len({(x, y) for x, y in road_of(tmp_path)[1] if y in (0, 23)}) == 30
    build(tmp_path, mainPathSize=70)
    assert read(tmp_path / "m.json")["width"] >= 72
