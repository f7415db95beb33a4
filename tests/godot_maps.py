"""Random maps that mix what Godot cannot say by itself."""

import random

import numpy as np
from helpers import write
from PIL import Image

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal", "oblique", "orthogonal")
TILES = 8
COLLIDERS = (
    {"x": 1, "y": 2, "width": 5, "height": 3},
    {"x": 0, "y": 0, "width": 7, "height": 5, "ellipse": True},
    {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in ((0, 0), (8, 1), (3, 3), (1, 8))]},
    {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in ((0, 0), (8, 7), (8, 0), (0, 7))]},
)


def typed(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return [{"name": key, "type": kinds[type(each)], "value": each} for key, each in values.items()]


def write_noise(file, size, rng):
    """No two pixels are alike, and some are clear, faint or translucent."""
    source = np.random.default_rng(rng.randrange(1 << 30))
    noise = source.integers(0, 256, (size[1], size[0], 4), dtype=np.uint8)
    noise[..., 3] = source.choice([0, 15, 128, 255, 255, 255], noise.shape[:2])
    Image.fromarray(noise).save(file)
    return file.name


def write_clips(folder, rng):
    """One clip of each mode, and one that plays once. Their frames are on both sheets."""

    def frames():
        return [
            {
                "sheet": f"sheet{rng.randrange(2)}.png",
                "variant": rng.randrange(4, TILES),
                "duration_ms": rng.choice([40, 90, 62.5, 130]),
            }
            for _ in range(3)
        ]

    modes = ("default", "random_start_times", "random_time_offset")
    clips = {mode: {"mode": mode, "frames": frames()} for mode in modes}
    clips["once"] = {"loop": False, "frames": frames()}
    write(folder / "map.tanim.json", {"version": 1, "clips": clips})
    return list(clips)


def tileset(folder, index, size, clips, rng):
    image = write_noise(folder / f"sheet{index}.png", (size[0] * TILES, size[1]), rng)
    shapes = [{"id": 1, **shape} for shape in COLLIDERS]
    frames = [{"tileid": tile, "duration": 50 + 30 * tile} for tile in (6, 4, 7)]
    tiles = [
        {"id": 0, "properties": typed(anim_clip=rng.choice(clips))},
        {"id": 1, "animation": frames},
        {"id": 2, "objectgroup": {"type": "objectgroup", "objects": [rng.choice(shapes)]}},
        {"id": 3, "objectgroup": {"type": "objectgroup", "objects": [rng.choice(shapes)]}},
        {"id": 4, "properties": typed(y_sort_origin=rng.choice([0, 3, -5]))},
    ]
    made = {"firstgid": 1 + index * TILES, "name": f"set{index}", "image": image, "tiles": tiles}
    return made | {"tilewidth": size[0], "tileheight": size[1], "columns": TILES}


def tiled_map(folder, seed):
    folder.mkdir(parents=True)
    rng = random.Random(seed)
    orientation = ORIENTATIONS[seed % len(ORIENTATIONS)]
    cell = rng.choice([(12, 12), (16, 8), (11, 9), (14, 13)])
    clips = write_clips(folder, rng)
    tilesets = [tileset(folder, 0, cell, clips, rng)]
    tilesets.append(tileset(folder, 1, rng.choice([(17, 22), (8, 8), (20, 12)]), clips, rng))
    tilesets[1]["tileoffset"] = {"x": rng.randint(-3, 3), "y": rng.randint(-3, 3)}
    grid = {"width": 7, "height": 6}

    def gid(tiles=2 * TILES):
        flips = rng.randrange(16 if orientation == "hexagonal" else 8) * rng.randrange(2)
        return 1 + rng.randrange(tiles) | flips << (28 if orientation == "hexagonal" else 29)

    def cells(name, share, tiles=2 * TILES, **more):
        data = [gid(tiles) if rng.random() < share else 0 for _ in range(7 * 6)]
        return {"type": "tilelayer", "name": name, "data": data, **grid, **more}

    def tile_object(number):
        made = {"id": number, "gid": gid() & 0xCFFFFFFF, "x": rng.uniform(0, 70)}
        size = rng.choice([{}, {}, {"width": 25.5, "height": 14}, {"width": 34, "height": 44}])
        return made | size | {"y": rng.randrange(70), "rotation": rng.choice([0, 0, 90, 33])}

    def objects(name, first):
        made = [tile_object(first + number) for number in range(4)]
        order = rng.choice(["index", "topdown"])
        return {"type": "objectgroup", "name": name, "objects": made, "draworder": order}

    def offset():
        return {"offsetx": rng.randint(-6, 6), "offsety": rng.choice([0, 2.5, -4])}

    def blended(**more):
        return {"mode": rng.choice(["normal", "add", "multiply", "screen"]), **more}

    def image(name):
        picture = write_noise(folder / f"{name}.png", (23, 17), rng)
        repeats = {"repeatx": rng.random() < 0.5, "repeaty": rng.random() < 0.5}
        return {"type": "imagelayer", "name": name, "image": picture, **repeats, **offset()}

    sorted_layers = [cells("trees", 0.3, properties=typed(y_sort_origin=2)), objects("things", 1)]
    layers = [
        cells("ground", 0.9, TILES),
        cells("large", 0.4, **offset()),
        cells("walls", 0.1, visible=False, properties=typed(collides=True)),
        {"type": "group", "name": "sorted", "layers": sorted_layers, "tintcolor": "#ffc080"}
        | {"properties": typed(y_sort=True), **offset()},
        objects("above", 10),
        image("light") | blended(opacity=rng.choice([1, 0.6]), tintcolor="#80ffc0"),
    ]
    document = {"type": "map", "orientation": orientation, "layers": layers, **grid}
    document |= {"tilewidth": cell[0], "tileheight": cell[1], "tilesets": tilesets}
    document |= {"staggeraxis": rng.choice("xy"), "staggerindex": rng.choice(["odd", "even"])}
    document |= {"hexsidelength": rng.randint(3, 6), "skewx": 3, "skewy": rng.choice([0, -2])}
    document["renderorder"] = rng.choice(["right-down", "right-up", "left-down", "left-up"])
    return write(folder / "map.tmj", document)


def clip_map(folder, seed):
    """Its cells are not square, so turned tiles overlap in the order of the file."""
    folder.mkdir(parents=True)
    rng = random.Random(seed)
    clips = write_clips(folder, rng)
    sheets = [write_noise(folder / f"sheet{index}.png", (9 * TILES, 6), rng) for index in (0, 1)]
    tilesets = [{"path": sheet} for sheet in sheets]
    tilesets[1]["animation"] = {"frame_count": 3, "frame_duration_ms": 70.1, "frame_stride": 1}
    tilesets[1]["animation"]["animation_mode"] = "random_start_times"

    def cell(x, y):
        own = {"anim_clip": rng.choice(clips), "anim_offset_ms": rng.randint(-300, 300), "x": x}
        made = {"pos": f"{x};{y}", "ttype": rng.randrange(2), "variant": rng.randrange(5)}
        made |= {f"flip_{way}": rng.random() < 0.3 for way in "hvd"}
        return made | {"properties": dict(rng.sample(list(own.items()), rng.randrange(3)))}

    def thing():
        area = {"x": rng.randrange(40), "y": rng.randrange(20), "w": 9, "h": 6}
        return {"area": area, "ttype": rng.randrange(2), "variant": rng.randrange(4)}

    places = rng.sample([(x, y) for x in range(-1, 6) for y in range(5)], 28)
    strip = {"pid": 1, "x": 3, "y": 2, "w": 40, "h": 11, "mode": "repeat"}
    layers = [
        {"name": "sky", "type": "image", "image_path": write_noise(folder / "i.png", (7, 5), rng)}
        | {"image_rect": {"x": 0, "y": 0, "w": 31, "h": 23}, "image_placements": [strip]},
        {"name": "land", "type": "tile", "tiles": {f"{x};{y}": cell(x, y) for x, y in places}},
        {"name": "things", "type": "object", "objects": {str(n): thing() for n in range(3)}},
    ]
    meta = {"tile_size": "9;6", "map_size": "6;5", "render_scale": (1, 2, 1.5)[seed % 3]}
    document = {"meta": meta, "resources": {"tilesets": tilesets}, "data": {"layers": layers}}
    return write(folder / "map.json", document)
