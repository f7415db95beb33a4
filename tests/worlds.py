"""Small composites drawn as text, and the guarantees of a world, checked from its files alone."""

from generated import Generated, reach
from helpers import write, write_sheet
from saving import names

GROUND, PATH, STONE, FIRE = 1, 2, 3, 4
# The layers that each mark puts a tile on.
MARKS = {
    "#": ["collisions"],
    "F": ["collisions"],
    "D": ["change-points"],
    "X": ["change-points", "collisions"],
    "R": ["return-point"],
    "P": ["path"],
    "Q": ["path", "return-point"],
    "o": ["base"],
}


def properties_of(values):
    kinds = {bool: "bool", int: "int", str: "string"}
    return [{"name": k, "type": kinds[type(v)], "value": v} for k, v in values.items()]


def drawn(name, rows, quantity=1, **door):
    """The layers of an element. `door` has the properties of its door's layer."""
    marks = "".join(rows.split())
    layers = []
    for kind in dict.fromkeys(kind for mark in marks for kind in MARKS.get(mark, [])):
        own = ({} if layers or quantity is None else {"quantity": quantity}) | (
            door if kind == "change-points" else {}
        )
        layers.append(
            {
                "type": "tilelayer",
                "name": f"{name}-{kind}" if name else kind,
                "width": len(rows.split()[0]),
                "height": len(rows.split()),
                "data": [
                    (FIRE if mark == "F" else STONE) if kind in MARKS.get(mark, []) else 0
                    for mark in marks
                ],
                "properties": properties_of(own),
            }
        )
    return layers


def write_composite(file, *elements, image="sheet.png"):
    write_sheet(file.parent / "sheet.png")
    tiles = [
        {"id": GROUND - 1, "properties": properties_of({"key": "groundTile"})},
        {"id": PATH - 1, "properties": properties_of({"key": "pathTile"})},
        {"id": FIRE - 1, "animation": [{"tileid": n, "duration": 70} for n in (FIRE - 1, 9)]},
    ]
    size = {"tilewidth": 4, "tileheight": 4}
    tileset = {"firstgid": 1, "name": "t", "image": image, **size, "tiles": tiles}
    layers = [layer for element in elements for layer in element]
    return write(file, {"width": 8, "height": 8, **size, "tilesets": [tileset], "layers": layers})


class Linked(Generated):
    def __init__(self, file):
        super().__init__(file)
        self.own = {p["name"]: p["value"] for p in self.document.get("properties", [])}
        self.doors, self.arrivals = {}, {}
        for layer in self.document["layers"]:
            for each in layer.get("properties", []):
                start, _, name = each["name"].partition("-point-for-")
                if name:
                    cell = (each["value"] % self.width, each["value"] // self.width)
                if start == "change":
                    assert cell in self.cells[layer["name"]]
                    self.doors.setdefault(name, set()).add(cell)
                elif start == "return":
                    name = name.removeprefix("default-")
                    assert name not in self.arrivals
                    assert cell == tuple(self.properties[f"return-point-{a}-{name}"] for a in "xy")
                    self.arrivals[name] = cell
        everything = {(x, y) for x in range(self.width) for y in range(self.height)}
        self.floor = everything - self.on("collisions") - self.on("change-points")

    @property
    def animations(self):
        """The durations of each animation that is painted."""
        (tileset,) = self.document["tilesets"]
        gids = {gid for layer in self.document["layers"] for gid in layer["data"]}
        return [
            [frame["duration"] for frame in tile["animation"]]
            for tile in tileset.get("tiles", [])
            if "animation" in tile and tile["id"] + 1 in gids
        ]


def beside(cell):
    x, y = cell
    return {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}


def sound_world(folder):
    """The maps by name, once every guarantee about doors has been asserted."""
    maps = {file.stem: Linked(file) for file in folder.glob("*.json")}
    for name, here in maps.items():
        assert (folder / here.document["tilesets"][0]["image"]).is_file()
        for target in here.doors:
            assert name in maps[target].arrivals, (name, target)
            assert name in maps[target].doors, (name, target)
        for origin, cell in here.arrivals.items():
            assert cell in here.floor, (name, origin)
            walked = reach(cell, here.floor)
            for target, cells in here.doors.items():
                assert any(beside(door) & walked for door in cells), (name, origin, target)
    return maps


def contents(folder):
    """Less the ledger, which names the first map on each line."""
    return {name: (folder / name).read_bytes() for name in names(folder)}
