"""What each key of a generator config does to the map, as docs/reference/generator.md says.

To cover a new key, write a test that gives it, and name it in that test's `@covers`.
"""

import re
import shutil
from itertools import product

import pytest
from generated import Generated, reach
from helpers import ROOT, tilereel, write, write_sheet
from PIL import Image
from worlds import FIRE, STONE, drawn, write_composite

WANG_IDS = {
    "top-left": "00010000",
    "top-center": "00010100",
    "top-right": "00000100",
    "middle-left": "01010000",
    "middle-center": "01010101",
    "middle-right": "00000101",
    "bottom-left": "01000000",
    "bottom-center": "01000001",
    "bottom-right": "00000001",
    "corner-top-left": "01010100",
    "corner-top-right": "00010101",
    "corner-bottom-left": "01010001",
    "corner-bottom-right": "01000101",
}
WALL_SETS = [f"{key}-{side}-walls" for key in ("path", "cave") for side in ("inner", "outer")]
ROLES = ["groundTile", "pathTile", *WANG_IDS, *(f"cave-{piece}" for piece in WANG_IDS)]
WALLS = [f"{name} {piece}" for name in WALL_SETS for piece in WANG_IDS]
# The sheet's tiles, by the names that the tests know them by.
TILES = [*ROLES, *WALLS, "stone", "water", "daisy", "clover", "lily"]
SHEET_SIDE = 10

COVERED = set()


def covers(*keys):
    """A spot's keys are written "spot.width"."""

    def register(test):
        COVERED.update(keys)
        return test

    return register


def gid(tile):
    return TILES.index(tile) + 1


def layer(name, gids, width, **properties):
    listed = [
        {"name": key, "type": "bool" if isinstance(value, bool) else "int", "value": value}
        for key, value in properties.items()
    ]
    size = {"width": width, "height": len(gids) // width}
    return {"type": "tilelayer", "name": name, **size, "data": gids, "properties": listed}


def element(name, parts=None, quantity=1, **properties):
    """`parts` gives the rows of each layer, with # for a tile. The default is one solid cell."""
    return [
        layer(
            f"{name}-001-{kind}",
            [gid("stone") if mark == "#" else 0 for mark in "".join(rows)],
            len(rows[0]),
            quantity=quantity,
            **properties,
        )
        for kind, rows in (parts or {"collisions": ["#"]}).items()
    ]


def hut(name="hut", **properties):
    """Three cells by two, with its door at the bottom."""
    return element(name, {"collisions": ["###", "#.#"], "path": ["...", ".#."]}, **properties)


def composite(elements):
    tiles = [
        {"id": TILES.index(role), "properties": [{"name": "key", "value": role}]} for role in ROLES
    ]
    wang_sets = [
        {
            "name": name,
            "wangtiles": [
                {"tileid": TILES.index(f"{name} {piece}"), "wangid": list(map(int, wang_id))}
                for piece, wang_id in WANG_IDS.items()
            ],
        }
        for name in WALL_SETS
    ]
    size = {"tilewidth": 4, "tileheight": 4}
    tileset = {"firstgid": 1, "image": "sheet.png", **size, "tiles": tiles, "wangsets": wang_sets}
    layers = [
        layer("ground-variations", [gid("daisy"), gid("clover")], 2),
        layer("spot-layer-ground-variations-pond", [gid("lily")], 1),
        *(part for each in elements for part in each),
    ]
    return {"width": 24, "height": 24, **size, "tilesets": [tileset], "layers": layers}


class Painted(Generated):
    """Knows each cell's tile by its colour on the sheet that was written."""

    def __init__(self, file, source_sheet, warnings):
        super().__init__(file)
        self.warnings = warnings
        source = Image.open(source_sheet)
        names = {
            source.getpixel((index % SHEET_SIDE * 4, index // SHEET_SIDE * 4)): name
            for index, name in enumerate(TILES)
        }
        (tileset,) = self.document["tilesets"]
        sheet, side = (
            Image.open(file.parent / tileset["image"]).convert("RGBA"),
            tileset["tilewidth"],
        )

        def name_of(number):
            row, column = divmod(number - 1, tileset["columns"])
            return names[sheet.getpixel(((column + 1) * side - 1, (row + 1) * side - 1))]

        self.tiles = {
            each["name"]: {
                (x, y): name_of(each["data"][y * self.width + x])
                for x, y in self.cells[each["name"]]
            }
            for each in self.document["layers"]
        }

    def showing(self, tile, on):
        return {cell for cell, name in self.tiles[on].items() if name == tile}

    @property
    def paths(self):
        """Without their ring."""
        return self.showing("pathTile", "path")


@pytest.fixture
def generate(tmp_path):
    """Makes a map of the elements, with the config's keys. It is 20 x 20 unless they say more."""
    sheet = write_sheet(tmp_path / "sheet.png", SHEET_SIDE, SHEET_SIDE)

    def run(*elements, warns=False, **keys):
        write(tmp_path / "parts.json", composite(elements))
        usual = {
            "compositeElementsFile": "parts.json",
            "mapSize": {"mapWidth": 20, "mapHeight": 20},
        }
        config = {key: value for key, value in (usual | keys).items() if value is not None}
        output = tmp_path / "out/m.json"
        done = tilereel("generate", write(tmp_path / "c.json", config), "--seed=1", "-o", output)
        assert bool(done.stderr) == warns, done.stderr
        return Painted(output, sheet, done.stderr)

    return run


def area(x, y, width, height):
    return set(product(range(x, x + width), range(y, y + height)))


def box(cells):
    """x, y, width, height"""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def grown(cells, by):
    return {near for x, y in cells for near in area(x - by, y - by, 2 * by + 1, 2 * by + 1)}


def below(cells, rows):
    return {(x, y + rows) for x, y in cells}


FRAME = area(0, 0, 20, 20) - area(1, 1, 18, 18)
IN_ORDER = {"placeElementsOrder": "inOrder"}
TOP_GATE = {"entryPosition": "top-middle", "entryPositionSize": 1}


# The map as a whole


def test_the_composite_is_relative_to_the_config(generate, tmp_path):
    other = composite([element("well")])
    other["tilesets"][0]["image"] = "../sheet.png"
    write(tmp_path / "kit/other.json", other)
    made = generate(element("rock"), compositeElementsFile="kit/other.json")
    assert made.names == ["ground", "well-001-collisions"]


@covers("mapName")
@pytest.mark.parametrize(("given", "name"), [(None, "m"), ("town", "town")])
def test_the_name_is_in_the_tileset_and_the_return_point(generate, given, name):
    made = generate(mapName=given, mainPathSize=1)
    assert made.document["tilesets"][0]["name"] == name
    assert f"return-point-for-default-{name}" in made.properties


@covers("mapTitle", "mapsInformation")
def test_the_title_is_its_own_or_that_of_the_first_listed_map(generate):
    def title(**keys):
        properties = generate(**keys).document.get("properties", [])
        return {each["name"]: each["value"] for each in properties}.get("mapTitle")

    listed = [{"mapName": "m", "mapTitle": "Listed"}]
    assert title() is None
    assert title(mapsInformation=listed) == "Listed"
    assert title(mapsInformation=listed, mapTitle="Own") == "Own"


@covers("factor")
def test_the_factor_enlarges_the_tiles_and_moves_none(generate):
    plain, large = generate(hut()), generate(hut(), factor=3)
    for holder in (large.document, large.document["tilesets"][0]):
        assert (holder["tilewidth"], holder["tileheight"]) == (12, 12)
    assert large.tiles == plain.tiles


@covers("mapBackgroundColor", "mapCompressionLevel")
def test_two_keys_are_copied_to_the_map(generate):
    made = generate(mapBackgroundColor="#123456", mapCompressionLevel=7)
    copied = [
        (m.document["backgroundcolor"], m.document["compressionlevel"]) for m in (made, generate())
    ]
    assert copied == [("#123456", 7), ("#000000", 0)]


@covers("tileOptions", "generatedFolder", "savedWizardConfig", "associationsProperties")
def test_the_editors_own_keys_change_nothing_and_give_no_warning(generate, tmp_path):
    made = generate(
        hut(),
        tileOptions={"groundTile": 5},
        generatedFolder="elsewhere",
        savedWizardConfig={"factor": 2},
        associationsProperties={"blockMapBorder": True},
    )
    assert made.document == generate(hut()).document
    assert not (tmp_path / "elsewhere").exists()


@covers("generatorType", "mapNames")
def test_a_list_is_of_maps_unless_it_is_the_editors_list_of_sheets(generate, tmp_path):
    def written(**keys):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        generate(hut(), **keys)
        return sorted(file.stem for file in (tmp_path / "out").glob("*.json"))

    listed = [{"mapName": "a"}, {"mapName": "b"}]
    one = generate(hut(), generatorType="elements-composite-loader", mapsInformation=listed[:1])
    assert one.document == generate(hut()).document
    assert written(generatorType="multiple-by-loader", mapsInformation=listed) == ["b", "m"]
    assert written(generatorType="elements-composite-loader", mapsInformation=listed) == ["b", "m"]
    assert written(mapsInformation=listed, mapNames=["x", "y", "z"]) == ["m", "y", "z"]


# Its size


@covers("mapSize", "mapWidth", "mapHeight")
def test_a_size_is_as_given(generate):
    made = generate(mapSize={"mapWidth": 21, "mapHeight": 13})
    assert (made.width, made.height, made.cells["ground"]) == (21, 13, area(0, 0, 21, 13))
    automatic = generate(mapSize={"mapWidth": 0, "mapHeight": 0})
    assert automatic.document == generate(mapSize=None).document


@pytest.mark.parametrize("side", ["Width", "Height"])
@pytest.mark.parametrize("length", [7, 40])
def test_the_side_that_is_not_given_grows_to_fit(generate, side, length):
    made = generate(hut(quantity=12), mapSize={f"map{side}": length})
    assert made.document[side.lower()] == length
    assert len(made.on("collisions")) == 12 * 5


@covers("freeSpaceTilesQuantity", "freeTilesMultiplier", "freeSpaceMultiplier")
@pytest.mark.parametrize(
    ("keys", "padding"),
    [
        ({"freeSpaceTilesQuantity": 5}, 5 + 1),
        ({"freeSpaceTilesQuantity": 5, "freeTilesMultiplier": 3}, 5 * 3 + 1),
        ({"freeSpaceTilesQuantity": 5, "freeSpaceMultiplier": 4}, 5 + 1 * 4),
    ],
)
def test_an_automatic_size_holds_the_padded_elements(generate, keys, padding):
    made = generate(element("rock", quantity=4, freeSpaceAround=1), mapSize=None, **keys)
    assert made.width == made.height == 2 * (1 + padding) + 2


# Placing elements


@covers("minimumDistanceFromBorders")
@pytest.mark.parametrize(("given", "gap"), [(None, 1), (6, 6)])
def test_elements_come_up_to_the_gap_at_the_edge(generate, given, gap):
    room = area(gap, gap, 20 - 2 * gap, 20 - 2 * gap)
    rocks = element("rock", quantity=len(room))
    assert generate(rocks, minimumDistanceFromBorders=given).on("rock") == room


@covers("minimumElementsFreeSpaceAround")
def test_free_space_for_elements_that_state_none(generate):
    def places(**own):
        rocks = element("rock", quantity=3, **own)
        return generate(rocks, minimumElementsFreeSpaceAround=2, **IN_ORDER).on("rock")

    assert places() == {(3, 3), (6, 3), (9, 3)}
    assert places(freeSpaceAround=0) == {(1, 1), (2, 1), (3, 1)}


@covers("expandElementsSize")
def test_each_element_gets_its_own_padding(generate):
    made = generate(element("rock", quantity=3), expandElementsSize=2, **IN_ORDER)
    assert made.on("rock") == {(3, 3), (8, 3), (13, 3)}


@covers("placeElementsOrder")
def test_row_by_row_or_all_over(generate):
    rocks = element("rock", quantity=36)
    assert generate(rocks, placeElementsOrder="inOrder").on("rock") == area(1, 1, 18, 2)
    scattered = generate(rocks, placeElementsOrder="random").on("rock")
    assert {(x // 10, y // 10) for x, y in scattered} == area(0, 0, 2, 2)
    assert scattered == generate(rocks).on("rock")


@covers("placeElementsCloserToBorders")
def test_corners_fill_first_and_then_the_edges(generate):
    def places(count):
        return generate(element("rock", quantity=count), placeElementsCloserToBorders=True).on(
            "rock"
        )

    assert places(4) == set(product((1, 18), repeat=2))
    assert places(68) == area(1, 1, 18, 18) - area(2, 2, 16, 16)


@covers("orderElementsBySize")
@pytest.mark.parametrize(("given", "rock_x"), [(None, 4), (False, 1)])
def test_the_largest_goes_first(generate, given, rock_x):
    log = element("log", {"collisions": ["###"]})
    made = generate(element("rock"), log, orderElementsBySize=given, **IN_ORDER)
    assert made.on("rock") == {(rock_x, 1)}


@covers("randomizeQuantities")
def test_shuffled_copies_mingle(generate):
    kinds = element("rock", quantity=9), element("bush", quantity=9)
    assert generate(*kinds, **IN_ORDER).on("rock") == area(1, 1, 9, 1)
    made = generate(*kinds, randomizeQuantities=True, **IN_ORDER)
    rocks, bushes = made.on("rock"), made.on("bush")
    assert (len(rocks), rocks | bushes) == (9, area(1, 1, 18, 1))
    assert min(bushes) < max(rocks)
    assert min(rocks) < max(bushes)


# The border and the entrance


@covers("blockMapBorder", "borderTile")
def test_the_border_is_of_its_tile_or_of_ground(generate):
    assert generate(borderTile=gid("stone")).names == ["ground"]
    for given, tile in ((gid("stone"), "stone"), (None, "groundTile")):
        made = generate(blockMapBorder=True, borderTile=given)
        assert made.tiles["collisions-map-border"] == dict.fromkeys(FRAME, tile)


@covers("isBorderWalkable")
@pytest.mark.parametrize(("given", "on_edge"), [(None, 1), (True, 20)])
def test_paths_use_the_outermost_cells_only_of_a_walkable_border(generate, given, on_edge):
    made = generate(isBorderWalkable=given, pathSize=30, **TOP_GATE)
    assert len(made.paths & area(0, 0, 20, 1)) == on_edge


@covers("entryPosition", "entryPositionSize", "entryPositionFrom")
@pytest.mark.parametrize(("side", "y"), [("top", 0), ("down", 19)])
@pytest.mark.parametrize(("third", "x"), [("left", 1), ("middle", 8), ("right", 15)])
def test_an_entry_is_a_gap_in_the_border_that_leads_to_a_room(generate, side, y, third, x):
    made = generate(
        blockMapBorder=True,
        entryPosition=f"{side}-{third}",
        entryPositionSize=4,
        entryPositionFrom="hub",
    )
    gap = area(x, y, 4, 1)
    assert made.cells["collisions-map-border"] == FRAME - gap
    assert made.cells["return-to-main-map-change-points"] == gap
    inside = 1 if side == "top" else 18
    marks = made.document["layers"][-1]["properties"]
    assert [(mark["name"], mark["value"]) for mark in marks] == [
        *(("change-point-for-hub", y * 20 + x + step) for step in range(4)),
        ("return-point-for-hub", inside * 20 + x),
        ("return-point-x-hub", x),
        ("return-point-y-hub", inside),
        ("return-point-position-hub", "down" if side == "top" else "up"),
        ("return-point-isDefault-hub", True),
        ("door-cells-for-hub", ",".join(str(y * 20 + x + step) for step in range(4))),
        ("y_sort_origin", -8),
        ("sort_group", "standing"),
    ]


@covers("mainPathSize")
def test_the_entrance_is_that_wide_on_one_edge(generate):
    assert "path" not in generate().names
    paths = generate(mainPathSize=5).paths
    assert sorted(box(paths & FRAME)[2:]) == [1, 5]
    assert (sorted(box(paths)[2:]), len(paths)) == ([2, 5], 10)


# Paths


@covers("generateElementsPath")
@pytest.mark.parametrize(("given", "joined"), [(None, True), (False, False)])
def test_anchors_are_joined_to_the_entrance(generate, given, joined):
    made = generate(hut(mapCentered=1), generateElementsPath=given, **TOP_GATE)
    x, y, _, _ = box(made.on("hut"))
    assert (x + 1, y + 1) in made.paths
    assert ((x + 1, y + 1) in reach((9, 0), made.paths)) == joined


@covers("pathSize")
@pytest.mark.parametrize(("given", "side"), [(None, 1), (2, 3), (3, 5)])
def test_paths_grow_on_each_side(generate, given, side):
    post = element("post", {"path": ["#"]}, mapCentered=1)
    paths = generate(post, pathSize=given, generateElementsPath=False).paths
    assert paths == area(10 - side // 2, 10 - side // 2, side, side)


@covers("collisionLayersForPaths")
@pytest.mark.parametrize(("given", "crosses"), [(None, True), (["fen"], False)])
def test_paths_go_round_the_listed_layers(generate, given, crosses):
    pen = {"fence": ["###", *["#.#"] * 5], "path": ["...", ".#.", *["..."] * 4]}
    made = generate(element("pen", pen, mapCentered=1), collisionLayersForPaths=given, **TOP_GATE)
    x, y, _, _ = box(made.on("fence"))
    assert (x + 1, y + 1) in reach((9, 0), made.paths)
    assert bool(made.paths & made.on("fence")) == crosses


# In the next tests, a barrier as wide as the map is placed first, between the gate and the hut.
# Where paths may not pass it, the hut has to go before it.


@covers("allowPlacePathOverElementsFreeArea")
@pytest.mark.parametrize(("given", "crosses"), [(None, False), (True, True)])
def test_paths_through_the_empty_cells_of_an_element(generate, given, crosses):
    arch = element("arch", {"collisions": ["#######....#######"]})
    made = generate(arch, hut(), allowPlacePathOverElementsFreeArea=given, **TOP_GATE, **IN_ORDER)
    assert bool(made.paths & area(*box(made.on("arch")))) == crosses
    assert not made.paths & made.on("arch")


@covers("defaultElementsAllowPathsInFreeSpace")
@pytest.mark.parametrize(("given", "crosses"), [(None, True), (False, False)])
def test_paths_through_the_free_space_of_an_element(generate, given, crosses):
    wall = element("wall", {"collisions": ["#" * 14]}, freeSpaceAround=2)
    made = generate(wall, hut(), defaultElementsAllowPathsInFreeSpace=given, **TOP_GATE, **IN_ORDER)
    assert bool(made.paths & grown(made.on("wall"), 2)) == crosses


@covers("spot.allowPathsInFreeSpace")
@pytest.mark.parametrize(("given", "crosses"), [(True, True), (False, False)])
def test_paths_through_the_free_space_of_a_spot(generate, given, crosses):
    moat = pond(isElement=True, width=10, height=1, freeSpaceAround=2, allowPathsInFreeSpace=given)
    made = generate(hut(), **moat, **TOP_GATE, **IN_ORDER)
    assert bool(made.paths & grown(made.cells[POND], SPOT_MARGIN + 2)) == crosses


@covers("sortPositionsRelativeToTheMapCenter")
def test_the_anchor_that_is_joined_first_has_the_way_that_it_would_have_alone(generate):
    def paths(anchored, central_first=None):
        posts = [
            element(name, {"base": ["#"], "path": ["#" if name in anchored else "."]}, **space)
            for name, space in (("far", {"freeSpaceAround": 1}), ("near", {"freeSpaceAround": 6}))
        ]
        keys = {"sortPositionsRelativeToTheMapCenter": central_first, **IN_ORDER}
        return generate(*posts, entryPosition="down-right", **keys).paths

    far, near = paths(["far"]), paths(["near"])
    for given, expected in ((None, (True, False)), (False, (False, True))):
        both = paths(["far", "near"], given)
        assert (near <= both, far <= both) == expected


GATE_RING = {
    **dict.fromkeys(area(8, 0, 1, 2), "middle-left"),
    **dict.fromkeys(area(10, 0, 1, 2), "middle-right"),
    (8, 2): "bottom-left",
    (9, 2): "bottom-center",
    (10, 2): "bottom-right",
}
GATE_PATH = dict.fromkeys(area(9, 0, 1, 2), "pathTile")


@covers("applySurroundingPathTiles")
def test_the_ring_lies_round_the_path(generate):
    assert generate(**TOP_GATE).tiles["path"] == GATE_PATH | GATE_RING
    assert generate(applySurroundingPathTiles=False, **TOP_GATE).tiles["path"] == GATE_PATH


@covers("splitBordersInLayers", "splitBordersLayerSuffix")
@pytest.mark.parametrize(("given", "name"), [(None, "path-borders"), ("-x", "path-borders-x")])
def test_the_ring_on_a_layer_of_its_own(generate, given, name):
    made = generate(splitBordersInLayers=True, splitBordersLayerSuffix=given, **TOP_GATE)
    assert (made.tiles["path"], made.tiles[name]) == (GATE_PATH, GATE_RING)


@covers("cleanPathBorderTilesFromElements")
def test_the_ring_is_erased_under_elements_and_nowhere_else(generate):
    kept, cleaned = (
        generate(hut(mapCentered=1), cleanPathBorderTilesFromElements=given, **TOP_GATE)
        for given in (None, True)
    )
    assert kept.cells["path"] & kept.on("hut")
    assert cleaned.cells["path"] == kept.cells["path"] - kept.on("hut")


@covers("applyGroundAsPathTilePostProcess")
def test_paths_of_ground_keep_their_ring(generate):
    made = generate(applyGroundAsPathTilePostProcess=True, **TOP_GATE)
    assert made.tiles["path"] == dict.fromkeys(GATE_PATH, "groundTile") | GATE_RING


def assert_wall_hangs(made, on, wall_set, under):
    assert under
    assert made.showing(f"{wall_set} middle-center", on) >= below(under, 1)
    assert made.showing(f"{wall_set} top-center", on) >= below(under, 2)


# A square of path, 5 cells a side, in the middle of the map.
PLAZA = element("plaza", {"path": ["#"]}, mapCentered=1)
PLAZA_KEYS = {"pathSize": 3, "generateElementsPath": False}


@covers("applyPathsInnerWalls", "pathsInnerWallsTilesKey")
@pytest.mark.parametrize(("given", "key"), [(None, "path"), ("cave", "cave")])
def test_inner_walls_hang_from_the_top_of_a_paths_ring(generate, given, key):
    made = generate(PLAZA, applyPathsInnerWalls=True, pathsInnerWallsTilesKey=given, **PLAZA_KEYS)
    top = made.showing("top-center", "path")
    assert_wall_hangs(made, "path-borders-inner-walls", f"{key}-inner-walls", top)
    assert made.on("walls") == below(top, 1) | below(top, 2)


@covers("applyPathsOuterWalls", "pathsOuterWallsTilesKey")
@pytest.mark.parametrize(("given", "key"), [(None, "path"), ("cave", "cave")])
def test_outer_walls_go_round_a_paths_ring_and_hang_below_it(generate, given, key):
    made = generate(PLAZA, applyPathsOuterWalls=True, pathsOuterWallsTilesKey=given, **PLAZA_KEYS)
    assert made.on("walls") == area(6, 6, 9, 11) - made.cells["path"]
    assert_wall_hangs(made, "path-borders-outer-walls", f"{key}-outer-walls", area(7, 14, 7, 1))


# The ground, and the list of layers


@covers("variableTilesPercentage")
def test_that_share_of_the_bare_ground_gets_a_variation(generate):
    assert "ground-variations" not in generate().names
    made = generate(variableTilesPercentage=25, **TOP_GATE)
    variations = made.tiles["ground-variations"]
    assert len(variations) == (400 - len(made.cells["path"])) // 4
    assert set(variations.values()) == {"daisy", "clover"}
    assert not variations.keys() & made.cells["path"]


@covers("removeGroundLayer")
def test_no_ground_layer(generate):
    with_ground = generate(hut()).tiles
    assert with_ground.pop("ground") == dict.fromkeys(area(0, 0, 20, 20), "groundTile")
    assert generate(hut(), removeGroundLayer=True).tiles == with_ground


@covers("autoMergeLayersByKeys")
def test_matching_layers_are_fused_unless_they_overlap(generate):
    kinds = element("a", {"top": ["#"], "treetop": ["#"]}), element("b", {"top": ["#"], "x": ["#"]})
    made = generate(*kinds, autoMergeLayersByKeys=["top"], removeGroundLayer=True, **IN_ORDER)
    assert made.cells == {
        "merge-a-001-top-b-001-top": {(1, 1), (2, 1)},
        "a-001-treetop": {(1, 1)},
        "b-001-x": {(2, 1)},
    }


# Spots

POND = "ground-spot-pond-s0"
SPOT_MARGIN = 2  # The room that a spot keeps for its own ring and that of a path.


def pond(**keys):
    spot = {"spotTile": gid("water"), **keys}
    return {"groundSpots": {"pond": {k: v for k, v in spot.items() if v is not None}}}


def cave(**keys):
    """A spot that has all that walls need, 9 cells a side with its ring."""
    needed = {"isElement": True, "applyCornersTiles": True, "splitBordersInLayers": True}
    return pond(tilesKey="cave", width=9, height=9, **needed, **keys)


@covers("groundSpots", "spot.spotTile", "spot.width", "spot.height")
def test_a_spot_is_a_box_of_its_tile(generate):
    spots = {
        "pond": {"spotTile": gid("water")},
        "yard": {"spotTile": gid("stone"), "width": 7, "height": 2},
    }
    made = generate(groundSpots=spots)
    for name, tile, size in ((POND, "water", (5, 5)), ("ground-spot-yard-s0", "stone", (7, 2))):
        assert made.tiles[name] == dict.fromkeys(area(*min(made.cells[name]), *size), tile)


@covers("spot.layerName", "spot.quantity", "spot.walkable")
@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({"layerName": "lake"}, ["lake-s0"]),
        ({"quantity": 0}, []),
        ({"quantity": 2}, [POND, "ground-spot-pond-s1"]),
        ({"walkable": False}, ["ground-spot-pond-collisions-s0"]),
    ],
)
def test_each_copy_of_a_spot_has_a_layer(generate, keys, names):
    made = generate(**pond(**keys))
    assert [(name, len(made.cells[name])) for name in made.names[1:]] == [(n, 25) for n in names]


def test_many_copies_of_a_spot_share_layers_and_lose_no_cell(generate):
    size = {"mapSize": {"mapWidth": 90, "mapHeight": 90}}
    apart = generate(**pond(quantity=40, walkable=False), **size)
    assert apart.names == ["ground", "ground-spot-pond-collisions-s0"]
    assert len(apart.cells[apart.names[1]]) == 40 * 25

    overlapping = generate(**pond(quantity=40, variableTilesPercentage=40), **size)
    fills = [name for name in overlapping.names[1:] if not name.endswith("variations")]
    assert 1 < len(fills) < 8
    assert fills == [f"ground-spot-pond-s{number}" for number in range(len(fills))]
    assert sum(len(overlapping.cells[name]) for name in fills) == 40 * 25
    for name in fills:
        assert overlapping.cells[f"{name}-spot-variations"] < overlapping.cells[name]


@covers("spot.tilesKey", "spot.applyCornersTiles")
def test_a_spots_ring_is_its_rim_and_is_made_of_the_roles_of_its_key(generate):
    made = generate(**pond(tilesKey="cave", applyCornersTiles=True, width=4, height=3))
    x, y = min(made.cells[POND])
    assert made.tiles[POND] == {
        (x + column, y + row): f"cave-{level}-{side}"
        for row, level in enumerate(["top", "middle", "bottom"])
        for column, side in enumerate(["left", "center", "center", "right"])
    }
    assert set(generate(**pond(tilesKey="cave")).tiles[POND].values()) == {"cave-middle-center"}


@covers("spot.markPercentage")
@pytest.mark.parametrize("share", [30, 70])
def test_a_blob_fills_that_share_of_the_box(generate, share):
    blob = generate(**pond(width=10, height=10, markPercentage=share)).cells[POND]
    assert share <= len(blob) <= share + 10  # Its narrow gaps are closed too.
    assert reach(min(blob), blob) == blob
    assert max(box(blob)[2:]) <= 10


@covers("spot.variableTilesPercentage")
def test_that_share_of_a_spot_gets_a_variation(generate):
    made = generate(**pond(variableTilesPercentage=40))
    assert len(made.showing("lily", f"{POND}-spot-variations") & made.cells[POND]) == 10
    assert made.names == ["ground", POND, f"{POND}-spot-variations"]


@covers("spot.isElement")
def test_a_spot_lies_under_the_elements_or_takes_room_as_one(generate):
    rocks = element("rock", quantity=200)
    under, among = (generate(rocks, **pond(isElement=given)) for given in (None, True))
    assert under.names == ["ground", POND, "rock-001-collisions"]
    assert under.cells[POND] & under.on("rock")
    assert among.names == ["ground", "rock-001-collisions", POND]
    assert not among.cells[POND] & among.on("rock")


@covers("spot.freeSpaceAround")
@pytest.mark.parametrize("space", [0, 2])
def test_elements_stay_out_of_a_spots_free_space(generate, space):
    vacant = area(1, 1, *[5 + 2 * (SPOT_MARGIN + space)] * 2)
    rocks = element("rock", quantity=18 * 18 - len(vacant))
    made = generate(rocks, **pond(isElement=True, freeSpaceAround=space), **IN_ORDER)
    assert grown(made.cells[POND], SPOT_MARGIN + space) == vacant
    assert made.on("rock") == area(1, 1, 18, 18) - vacant


@covers("spot.mapCentered")
def test_a_centred_spot(generate):
    made = generate(**pond(isElement=True, width=4, height=6, mapCentered=1), **IN_ORDER)
    assert made.cells[POND] == area(8, 7, 4, 6)


@covers("spot.placeRandomPath")
@pytest.mark.parametrize(("given", "opened"), [(None, False), (True, True)])
def test_a_path_leads_through_an_opening_in_the_ring(generate, given, opened):
    made = generate(**cave(placeRandomPath=given, mapCentered=1), **TOP_GATE)
    walked = reach((9, 0), (made.paths | made.cells[POND]) - made.on("borders"))
    assert (made.cells[POND] <= walked) == opened


@covers("spot.splitBordersInLayers", "spot.borderLayerSuffix")
@pytest.mark.parametrize(("given", "ending"), [(None, "-borders"), ("-x", "-borders-x")])
def test_a_spots_ring_on_a_layer_of_its_own(generate, given, ending):
    ringed = {"tilesKey": "cave", "isElement": True, "applyCornersTiles": True}
    whole = generate(**pond(**ringed)).tiles[POND]
    made = generate(**pond(**ringed, splitBordersInLayers=True, borderLayerSuffix=given))
    assert made.tiles[POND] | made.tiles[POND + ending] == whole
    assert made.cells[POND + ending] == grown(made.cells[POND], 1) - made.cells[POND]


@covers("spot.borderInnerWalls", "spot.wallsLayerSuffix")
@pytest.mark.parametrize(
    ("given", "wall_set"), [(True, "cave-inner-walls"), ("path-inner-walls", "path-inner-walls")]
)
def test_inner_walls_hang_from_the_top_of_a_spots_ring(generate, given, wall_set):
    made = generate(**cave(borderInnerWalls=given, wallsLayerSuffix="-x"))
    top = made.showing("cave-top-center", f"{POND}-borders")
    assert_wall_hangs(made, f"{POND}-inner-walls-x", wall_set, top)
    assert made.on("walls") == below(top, 1) | below(top, 2)


@covers("spot.borderOuterWalls", "spot.outerWallsLayerSuffix")
def test_outer_walls_go_round_a_spots_ring_and_hang_below_it(generate):
    made = generate(**cave(borderOuterWalls=True, outerWallsLayerSuffix="-x"))
    x, y = min(made.on("borders"))
    assert made.on("walls") == area(x - 1, y - 1, 11, 13) - area(x, y, 9, 9)
    assert_wall_hangs(made, f"{POND}-outer-walls-x", "cave-outer-walls", area(x, y + 9, 9, 1))


@covers("spot.borderOuterWallsIncreaseLayerSize")
@pytest.mark.parametrize(("given", "on_each_side"), [(None, 2), (8, 4)])
def test_the_box_of_a_walled_spot_is_padded(generate, given, on_each_side):
    spot = cave(borderOuterWalls=True, borderOuterWallsIncreaseLayerSize=given)
    assert min(generate(**spot, **IN_ORDER).on("borders")) == (1 + on_each_side,) * 2


@covers("spot.depth")
@pytest.mark.parametrize(
    ("given", "place"), [(None, 4), (True, 1), (3, 3), ("a-001-collisions", 2)]
)
def test_depth_moves_a_spots_layer(generate, given, place):
    made = generate(*map(element, "abc"), **pond(isElement=True, depth=given))
    others = ["ground", *(f"{name}-001-collisions" for name in "abc")]
    assert made.names == [*others[:place], POND, *others[place:]]


@covers("animationNames", "tileset", "tile", "name")
def test_animation_names_reach_the_animated_tiles(tmp_path):
    file = write_composite(tmp_path / "parts.json", drawn("hearth-01", "#F"))
    names = [
        {"tileset": "t", "tile": FIRE - 1, "name": "fire"},
        {"tileset": "t", "tile": STONE - 1, "name": "not animated"},
        {"tileset": "another", "tile": FIRE - 1, "name": "of another sheet"},
    ]
    config = write(
        tmp_path / "c.json", {"compositeElementsFile": file.name, "animationNames": names}
    )
    tilereel("generate", config, "-o", tmp_path / "m.json")
    assert Generated(tmp_path / "m.json").animation_names == {"fire"}

    write(config, {"compositeElementsFile": file.name, "animationNames": [{"name": "fire"}]})
    assert (
        "/animationNames/0"
        in tilereel("generate", config, "-o", tmp_path / "m.json", status=1).stderr
    )


# The words in settings.cpp that look like keys, but are values or codes.
NOT_KEYS = {"random", "inOrder", "path", "collisions"}


def test_every_key_has_a_test():
    def keys_in(text):
        return set(re.findall(r'"([a-z][A-Za-z]*)"', text)) - NOT_KEYS

    source = (ROOT / "src/mapgen/generate/settings.cpp").read_text()
    spot = re.search(r"^\S+ read_spot\(.*?^}", source, re.MULTILINE | re.DOTALL)[0]
    read_keys = keys_in(source.replace(spot, "")) | {f"spot.{key}" for key in keys_in(spot)}
    assert read_keys == COVERED
