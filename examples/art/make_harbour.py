"""Writes examples/harbour: three sheets, a clip map and its sidecar."""

import json
import random
from functools import partial
from pathlib import Path
from typing import Any

import painting as paint

FOLDER = Path(__file__).parent.parent / "harbour"
WIDTH, HEIGHT = 24, 14
RIVER, PIER, SHORE = (3, 4), (14, 15), 9
STRIDE_SHEET = 2


class Harbour:
    def __init__(self) -> None:
        self.sheet = paint.Sheet(12, 7)
        self.foam = paint.Sheet(6, 1)
        self.falls = paint.Sheet(4, 2)
        self.clips: dict[str, Any] = {}
        self.tile_properties: dict[str, Any] = {}
        self.layers: dict[str, dict[str, Any]] = {
            name: {} for name in ("ground", "shore", "props", "fittings", "canopy")
        }
        self.chance = random.Random(7)
        self.first_tiles: dict[str, int] = {}
        self.paint_buildings()
        self.paint_land()
        self.paint_details()

    def clip(self, name: str, tiles: list[int], durations: list[int], **options: Any) -> None:
        sheet = options.pop("sheet", "harbour.png")
        frames = [
            {"sheet": sheet, "variant": tile, "duration_ms": float(durations[n % len(durations)])}
            for n, tile in enumerate(tiles)
        ]
        self.clips[name] = {"loop": True, "mode": "default", **options, "frames": frames}

    def animated(self, name: str, tiles: list[int], durations: list[int], **options: Any) -> int:
        """Makes a clip that its first tile plays wherever it is painted."""
        self.clip(name, tiles, durations, **options)
        self.tile_properties[str(tiles[0])] = {"anim_clip": name}
        return tiles[0]

    def put(self, layer: str, x: int, y: int, tile: int, **more: Any) -> None:
        self.layers[layer][f"{x};{y}"] = {"pos": f"{x};{y}", "ttype": 0, "variant": tile, **more}

    def stamp(self, first: int, size: tuple[int, int], x: int, y: int) -> None:
        """The lowest row stands on the ground, and the rest may hide a walker."""
        for row in range(size[1]):
            for column in range(size[0]):
                layer = "props" if row == size[1] - 1 else "canopy"
                self.put(layer, x + column, y + row, first + row * self.sheet.columns + column)

    def paint_buildings(self) -> None:
        cottage, tree = self.sheet.add(paint.cottage()), self.sheet.add(paint.tree())
        self.first_tiles |= {"cottage": cottage, "tree": tree}
        boats = [self.sheet.add(paint.boat(bob)) for bob in (0, 1)]
        for x, y in ((9, 3), (17, 3)):
            self.stamp(cottage, (3, 3), x, y)
        for x, y in ((0, 3), (6, 2), (13, 2), (21, 3)):
            self.stamp(tree, (2, 3), x, y)
        for row in range(2):
            for column in range(3):
                tiles = [boat + row * self.sheet.columns + column for boat in boats]
                part = self.animated(f"boat-{row}-{column}", tiles, [800])
                self.put("props", 17 + column, 10 + row, part)

    def paint_land(self) -> None:
        sheet = self.sheet
        grass = sheet.frames(paint.grass, 3)
        sand = sheet.frames(partial(paint.speckled, paint.SANDS), 2)
        cliffs = [sheet.add(paint.cliff(top)) for top in (True, False)]
        self.first_tiles["cliff"] = cliffs[1]
        verge = sheet.add(paint.edge("1100", paint.grass(), "#3d7d3f"))
        waves = [
            self.animated(
                f"waves-{kind}",
                sheet.frames(partial(paint.water, seed=kind)),
                [200],
                mode="random_start_times",
            )
            for kind in range(2)
        ]
        foam = self.foam.frames(paint.foam, 6)
        self.clip("foam", foam, [160], sheet="foam.png", direction="ping_pong")
        for splash in (False, True):
            self.falls.frames(partial(paint.falling_water, splash=splash))
        for y in range(HEIGHT):
            for x in range(WIDTH):
                wet = y > SHORE or x in RIVER
                choices = waves if wet else sand if y >= 7 else grass
                self.put("ground", x, y, self.chance.choice(choices))
                if y in (1, 2) and wet:
                    self.put("ground", x, y, (y - 1) * 4, ttype=STRIDE_SHEET)
                elif y in (1, 2):
                    self.put("ground", x, y, cliffs[y - 1])
                elif y == 7 and not wet:
                    self.put("shore", x, y, verge)
                elif y == SHORE and not wet:
                    # The cell's own tile is sand; its frames come from the second sheet.
                    self.put("shore", x, y, sand[0], properties={"anim_clip": "foam"})
        for x, corners in ((RIVER[0], "1010"), (RIVER[1], "0101")):
            banks = [
                sheet.add(paint.edge(corners, ground, "#8fd0ef", 0.2))
                for ground in (paint.grass(), paint.speckled(paint.SANDS, 0))
            ]
            for y in (0, *range(3, SHORE)):
                self.put("shore", x, y, banks[y >= 8])

    def paint_details(self) -> None:
        sheet = self.sheet
        planks, posts, rock = (sheet.add(p) for p in (paint.planks(), paint.posts(), paint.rock()))
        self.first_tiles |= {"planks": planks, "posts": posts, "rock": rock}
        for x in PIER:
            for y in range(8, 13):
                self.put("props", x, y, planks if y < 12 else posts)
        for x in range(RIVER[0], RIVER[1] + 1):
            self.put("props", x, 6, planks)
        torch = self.animated("torch", sheet.frames(paint.torch), [100], mode="random_time_offset")
        for x, y in ((14, 11), (15, 11), (13, 7), (16, 7), (8, 5), (12, 5), (20, 5)):
            self.put("fittings", x, y, torch)
        chest = self.animated("chest", sheet.frames(paint.chest), [1200, 100, 100, 200], loop=False)
        self.put("props", 8, 8, chest)
        door = sheet.frames(paint.door)
        self.clip("door-open", door, [120], loop=False)
        self.clip("door-shut", door, [120], loop=False, direction="reverse")
        for x in (10, 18):
            self.put("fittings", x, 5, door[0])
        for x, y in ((1, 8), (21, 8), (7, 11), (11, 0), (22, 12)):
            self.put("props", x, y, rock)
        blooms = sheet.frames(partial(paint.flowers, "#fbf6ea"), 2)
        flowers = self.animated("flowers", blooms, [800], mode="random_time_offset")
        for x, y in ((1, 0), (8, 0), (16, 0), (21, 0), (6, 6), (15, 5), (22, 6), (1, 6), (16, 3)):
            self.put("shore", x, y, flowers)

    def save(self) -> None:
        self.sheet.save(FOLDER / "harbour.png")
        self.foam.save(FOLDER / "foam.png")
        self.falls.save(FOLDER / "waterfall.png")
        stride = {"frame_count": 4, "frame_duration_ms": 100, "frame_stride": 1}
        tilesets = [
            {"path": "harbour.png", "type": "tile", "tile_properties": self.tile_properties},
            {"path": "foam.png", "type": "tile"},
            {"path": "waterfall.png", "type": "tile", "animation": stride},
        ]
        layers = [{"name": n, "type": "tile", "tiles": tiles} for n, tiles in self.layers.items()]
        document = {
            "meta": {"tile_size": "16;16", "map_size": f"{WIDTH};{HEIGHT}", "version": "1.1"},
            "resources": {"tilesets": tilesets},
            "data": {"layers": layers},
        }
        (FOLDER / "harbour.json").write_text(json.dumps(document) + "\n")
        sidecar = {"version": 1, "tileset": "harbour.png", "clips": self.clips}
        (FOLDER / "harbour.tanim.json").write_text(json.dumps(sidecar, indent=1) + "\n")


if __name__ == "__main__":
    Harbour().save()
