"""A generated map, as sets of cells."""

from helpers import read


def painted(layer, width):
    return {(index % width, index // width) for index, gid in enumerate(layer["data"]) if gid}


def reach(start, allowed):
    seen, pending = {start}, [start]
    while pending:
        x, y = pending.pop()
        fresh = ({(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & allowed) - seen
        seen |= fresh
        pending += fresh
    return seen


class Generated:
    def __init__(self, file):
        self.document = read(file)
        self.width, self.height = self.document["width"], self.document["height"]
        self.names = [layer["name"] for layer in self.document["layers"]]
        self.cells = {
            layer["name"]: painted(layer, self.width) for layer in self.document["layers"]
        }
        self.properties = {
            p["name"]: p["value"]
            for layer in self.document["layers"]
            for p in layer.get("properties", [])
        }

    @property
    def animation_names(self):
        return {
            each["value"]
            for tileset in self.document["tilesets"]
            for tile in tileset.get("tiles", [])
            for each in tile.get("properties", [])
            if each["name"] == "baked_clip"
        }

    def on(self, fragment):
        return set().union(*(cells for name, cells in self.cells.items() if fragment in name))

    def numbered(self, prefix):
        return {
            (n % self.width, n // self.width)
            for key, n in self.properties.items()
            if key.startswith(prefix)
        }
