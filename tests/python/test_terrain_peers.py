"""Terrain, against Tiled's own brush and against the maps that people painted in tilemap-editor."""

import json
import os
import random
import shutil
import subprocess

import pytest
from helpers import SHARED, name_of, needs_shared, public_cases, read
from PIL import Image
from tiled_files import TILED, needs_tiled
from tilereel import Scene, load_map

SIDE = 14
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
PARTS = {"corner": (1, 3, 5, 7), "edge": (0, 2, 4, 6), "mixed": tuple(range(8))}
SCRIPT = """
const map = tiled.mapFormat("json").read(job.input);
const edit = map.layerAt(0).wangEdit(map.tilesets[0].wangSets[0]);
edit.correctionsEnabled = job.corrects;
for (const [x, y, part] of job.parts) edit.setWangIndex(x, y, part, 1);
edit.apply();
tiled.mapFormat("json").write(map, job.output);
"""


def complete_set(kind, other):
    """Each tile's colours, where 1 is water and `other` is the rest. A mixed set is a blob."""
    shapes = []
    for bits in range(2 ** len(PARTS[kind])):
        wet = {part for place, part in enumerate(PARTS[kind]) if bits >> place & 1}
        if kind != "mixed" or all({n - 1, (n + 1) % 8} <= wet for n in wet if n % 2):
            shapes.append([(1 if n in wet else other) * (n in PARTS[kind]) for n in range(8)])
    return [shape for shape in shapes if any(shape)]


def write_map(folder, kind, shapes, fill, grid, **more):
    Image.new("RGB", (8 * len(shapes), 8)).save(folder / "sheet.png")
    colors = [{"name": name, "color": "#0000ff", "probability": 1} for name in ("water", "grass")]
    tiles = [{"tileid": tile, "wangid": shape} for tile, shape in enumerate(shapes)]
    sizes = {"tilewidth": 8, "tileheight": 8}
    tileset = {"firstgid": 1, "name": "land", "image": "sheet.png", **sizes, **more}
    tileset |= {"imagewidth": 8 * len(shapes), "imageheight": 8, "columns": len(shapes)}
    tileset["wangsets"] = [{"name": "land", "type": kind, "colors": colors, "wangtiles": tiles}]
    size = {"width": SIDE, "height": SIDE}
    layer = {"id": 1, "name": "ground", "type": "tilelayer", "data": [fill] * SIDE**2, **size}
    layer |= {"visible": True, "opacity": 1, "x": 0, "y": 0}
    document = {"type": "map", **grid, **size, **sizes, "tilesets": [tileset], "layers": [layer]}
    (folder / "map.tmj").write_text(json.dumps(document))


def painted_by_tiled(folder, kind, cells):
    """Tiled is told which edges and corners the cells come to, and chooses the tiles."""

    def is_wet(x, y, part):
        sharing = (part - 1, part, (part + 1) % 8) if part % 2 else (part,)
        return kind == "corner" or all((x + STEPS[n][0], y + STEPS[n][1]) in cells for n in sharing)

    parts = [(x, y, part) for x, y in cells for part in PARTS[kind] if is_wet(x, y, part)]
    job = {"input": str(folder / "map.tmj"), "output": str(folder / "out.tmj"), "parts": parts}
    job["corrects"] = kind == "corner"  # Tiled then finds the neighbours that share a corner.
    (folder / "paint.js").write_text(f"const job = {json.dumps(job)};{SCRIPT}")
    plain = os.environ | {"LD_PRELOAD": ""}  # scripts/sanitize loads ASan into every program.
    subprocess.run([TILED, "--evaluate", folder / "paint.js"], env=plain, check=True, timeout=60)
    return read(folder / "out.tmj")["layers"][0]["data"]


def painted_by_us(folder, cells, terrain="water"):
    scene = Scene(load_map(folder / "map.tmj"))
    scene.set_terrain("ground", cells, terrain)
    assert scene.warnings == []
    return list(scene.get_cells("ground", (0, 0, SIDE, SIDE)))


def random_cells(seed):
    chance = random.Random(seed)
    return {(chance.randrange(SIDE), chance.randrange(SIDE)) for _ in range(20 + seed * 50)}


GRIDS = {
    "orthogonal": {"orientation": "orthogonal"},
    "rows": {"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"},
    "columns": {"orientation": "staggered", "staggeraxis": "x", "staggerindex": "even"},
}


@needs_tiled
@pytest.mark.parametrize("other", [0, 2], ids=["on nothing", "on grass"])
@pytest.mark.parametrize(
    ("kind", "grid"),
    [*((kind, "orthogonal") for kind in PARTS), ("corner", "rows"), ("corner", "columns")],
)
def test_tiled_chooses_the_same_tiles(kind, grid, other, tmp_path):
    write_map(tmp_path, kind, complete_set(kind, other), 1 if other else 0, GRIDS[grid])
    cells = random_cells(0 if kind == "corner" else 3)
    assert painted_by_us(tmp_path, cells) == painted_by_tiled(tmp_path, kind, cells)


@needs_tiled
def test_tiled_turns_tiles_the_same_way(tmp_path):
    ends = ([1, 0, 2, 0, 2, 0, 2, 0], [1, 0, 1, 0, 2, 0, 2, 0], [1, 0, 1, 0, 1, 0, 2, 0])
    whole = ([1, 0, 2, 0, 1, 0, 2, 0], [2, 0, 1, 0, 2, 0, 1, 0], [1, 0] * 4)
    turning = {"rotate": True, "hflip": False, "vflip": False, "preferuntransformed": True}
    shapes = [[2, 0] * 4, *ends, *whole]
    write_map(tmp_path, "edge", shapes, 1, GRIDS["orthogonal"], transformations=turning)
    cells = random_cells(2)
    ours, theirs = painted_by_us(tmp_path, cells), painted_by_tiled(tmp_path, "edge", cells)
    # Tiled now and then turns a tile that would fit as it is, so only the others' flips count.
    pairs = [
        (a, b) if 2 <= a % 2**28 <= 4 else (a, b % 2**28) for a, b in zip(ours, theirs, strict=True)
    ]
    assert any(a >> 28 for a in ours)
    assert all(a == b for a, b in pairs)


@needs_tiled
@needs_shared
def test_tiled_chooses_the_same_tiles_of_its_own_blob_set(tmp_path):
    shutil.copytree(SHARED / "terrain/real", tmp_path, dirs_exist_ok=True)
    write_map(tmp_path, "mixed", [[0] * 8], 1, GRIDS["orthogonal"])
    document = read(tmp_path / "map.tmj") | {
        "tilesets": [{"firstgid": 1, "source": "wangblob.tsx"}]
    }
    (tmp_path / "map.tmj").write_text(json.dumps(document))
    cells = random_cells(4)
    plain = {7: 1, 49: 1}  # The set has three tiles of the background alone.
    ours, theirs = (
        painted_by_us(tmp_path, cells, "Blob/Yellow"),
        painted_by_tiled(tmp_path, "mixed", cells),
    )
    assert [plain.get(gid, gid) for gid in ours] == [plain.get(gid, gid) for gid in theirs]


# How many cells have a rule, and how many of those were saved with a tile of that rule. The others
# break the map's own rules, as a tile does that was placed by hand.
RULED_CELLS = {
    "demo-platformer": (551, 500),
    "green-valley": (302, 272),
    "pixel-woods": (419, 398),
    "tiny-quest": (447, 185),
}


@pytest.mark.parametrize("folder", public_cases("clip-maps"), ids=name_of)
def test_a_real_map_is_painted_again_as_its_rules_say(folder):
    file = folder / read(folder / "case.json")["map"]
    data, groups = load_map(file), read(file)["project_state"]["groups"]
    assert data.terrains == [group["name"] for group in groups]
    scene, ruled, as_saved = Scene(data), 0, 0
    for layer in data.get_layers(layer_type="tile"):
        terrains = {cell: scene.get_terrain(layer, *cell) for cell in layer.tiles}
        scene.set_terrain(layer, [cell for cell, name in terrains.items() if name], None)
        for group in groups:
            cells = {cell for cell, name in terrains.items() if name == group["name"]}
            scene.set_terrain(layer, cells, group["name"])
            counted = {tuple(step) for rule in group["rules"] for step in rule["neighbors"]}
            for x, y in cells:
                around = {(dx, dy) for dx, dy in counted if (x + dx, y + dy) in cells}
                saved, painted = layer.tiles[x, y], scene.get_tile_at(layer, x, y)
                offered = [
                    (rule["tileset_index"], variant)
                    for rule in group["rules"]
                    for variant in rule["variant_ids"]
                    if set(map(tuple, rule["neighbors"])) == around
                    and rule["tileset_index"] == saved.ttype
                ]
                assert (painted.ttype, painted.variant) in offered or not offered
                ruled += bool(offered)
                as_saved += (saved.ttype, saved.variant) in offered
    assert (ruled, as_saved) == RULED_CELLS[folder.name]
