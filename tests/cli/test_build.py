"""What `build` makes of an editor state: its rooms, its names and roles, and its report."""

import re

import pytest
import tilereel as module
from helpers import VILLAGE, diagnostics, read, tilereel, write
from states import animation, element, state, tileset
from worlds import Linked, contents, drawn, sound_world, write_composite

OUTDOORS = {"groundTile": 0, "pathTile": 1}


def codes(warnings):
    return [warning.code for warning in warnings]


def house(**interior):
    parts = {"collisions": [[2, 0], [2, 1], [2, 2]], "change_points": [[3, 1]]}
    return element("house-001", 2, **parts) | {"interior": {"room": "home"} | interior}


def home(folder, *elements, name="a.png", **room):
    furniture = [
        element("stove-001"),
        *(element(f"stairs-{way}-001", change_points=[[1, 0]]) for way in ("up", "down")),
    ]
    return tileset(
        folder,
        name,
        tileOptions=OUTDOORS,
        rooms=[{"name": "home", "tileOptions": {"groundTile": 2, "borderTile": 3}} | room],
        elements=[*elements, *(each | {"rooms": ["home"]} for each in furniture)],
        tileAnimations=[animation(2, (2, 20), (5, 20)), animation(15, (15, 30), (6, 30))],
    )


def test_a_room_is_made_of_its_own_tiles_and_furniture(tmp_path):
    file = state(tmp_path, home(tmp_path, house(upperFloors=1, title="Mill"), width=9, height=11))
    report = module.build(file, tmp_path / "out/m.json", seed=1)
    maps = sound_world(tmp_path / "out")
    assert len(maps) == 5
    assert (maps["m"].on("stove"), maps["m"].animations) == (set(), [])
    room = maps["m-house-001-n1"]
    assert (room.width, room.height, len(room.on("stove"))) == (9, 11, 1)
    assert room.own["mapTitle"] == "Tileset Elements - Mill-1"
    assert sorted(room.animations) == [[20, 20], [30, 30]]
    assert (report.warnings, [each.cells for each in report.animations]) == ([], [4 * 99, 4])


def test_rooms_survive_composite_and_merge(tmp_path):
    other = tileset(tmp_path, "b.png", elements=[element("vase-001") | {"rooms": ["home"]}])
    file = state(tmp_path, other, home(tmp_path, house(downFloors=1)))
    module.composite(file, tmp_path / "parts")
    module.generate(tmp_path / "parts/map-generator-config.json", tmp_path / "a/m.json", seed=1)
    module.merge(file, tmp_path / "merged")
    module.build(tmp_path / "merged/session-editor-state.json", tmp_path / "b/m.json", seed=1)
    for folder in "ab":
        maps = sound_world(tmp_path / folder)
        assert len(maps) == 5
        assert len(maps["m-house-001-n0-downFloor-n1"].on("vase")) == 1
        assert sorted(maps["m-house-001-n0"].animations) == [[20, 20], [30, 30]]


@pytest.mark.parametrize(
    ("element_keys", "room_keys", "words"),
    [
        ({"interior": {"room": "barn"}}, {}, "/elements/0/interior/room: error: no room"),
        ({"layers": element("a")["layers"]}, {}, "/elements/0/interior: error"),
        ({}, {"tileOptions": {}}, "/rooms/0: error: room 'home' has no floor"),
    ],
)
def test_an_unfinished_interior_is_refused(element_keys, room_keys, words, tmp_path):
    file = state(tmp_path, home(tmp_path, house() | element_keys, **room_keys))
    for command in ("build", "composite"):
        assert words in tilereel(command, file, "-o", tmp_path / "out/m.json", status=1).stderr


def test_check_finds_the_stairs_that_a_state_lacks(tmp_path):
    sheet = home(tmp_path, house(upperFloors=1))
    assert diagnostics(state(tmp_path, sheet)) == []
    sheet["elements"].pop()
    (found,) = diagnostics(state(tmp_path, sheet))
    assert (found["code"], "stairs-down-001" in found["message"]) == ("bad-world", True)


def test_a_room_cannot_hold_itself_and_furniture_needs_its_room(tmp_path):
    inner = house() | {"name": "inner-001", "rooms": ["home"]}
    with pytest.raises(module.TilereelError, match="never end"):
        module.build(state(tmp_path, home(tmp_path, house(), inner)), tmp_path / "m.json")
    file = state(tmp_path, home(tmp_path, element("vase-001") | {"rooms": ["barn"]}))
    assert codes(module.build(file, tmp_path / "m.json").warnings) == ["bad-world"]


@pytest.mark.parametrize("seed", range(12))
def test_the_village_has_furnished_cottages(seed, tmp_path):
    report = module.build(VILLAGE, tmp_path / "m.json", seed=seed)
    maps = sound_world(tmp_path)
    assert (report.warnings, len(maps)) == ([], 5)
    assert all(each.cells for each in report.animations)
    assert all(maps[name].on("bed") and maps[name].animations for name in maps["m"].doors)


def test_saved_settings_apply_unless_others_are_given(tmp_path):
    sheet = home(tmp_path, house())
    config = {"mapsInformation": [{"mapName": "a"}, {"mapName": "b"}], "factor": 2}
    module.build(
        state(tmp_path, sheet), tmp_path / "given/a.json", seed=7, extrude=1, config=config
    )
    file = state(tmp_path, sheet, tilereel={"seed": 7, "extrude": 1, "config": config})
    module.build(file, tmp_path / "saved/a.json")
    tilereel("build", file, "-o", tmp_path / "command/a.json")
    assert len(sound_world(tmp_path / "saved")) == 6
    for folder in ("saved", "command"):
        assert contents(tmp_path / folder) == contents(tmp_path / "given")

    module.build(file, tmp_path / "zero/a.json", seed=0, extrude=0, config={"factor": 1})
    plain = write(tmp_path / "plain.json", {"factor": 1})
    tilereel(
        "build", file, "--seed=0", "--extrude=0", "--config", plain, "-o", tmp_path / "c/a.json"
    )
    assert contents(tmp_path / "c") == contents(tmp_path / "zero")
    zero, saved = (read(tmp_path / folder / "a.json") for folder in ("zero", "saved"))
    assert (zero["tilewidth"], zero["tilesets"][0]["margin"]) == (4, 0)
    assert zero["layers"] != saved["layers"]


NAMES = [
    ["level-1-tree-001", "level-1-rock-001"],
    ["level-1", "level-1-tree-001", "level-1-tree-001-old-2"],
    ["tree-001-big", "tree-001-small", "tree-001"],
    ["big-old-tree", "big-old-rock", "tree", "7"],
    ["garden-path-001", "path-001"],
]


@pytest.mark.parametrize("names", NAMES, ids=lambda names: names[0])
def test_elements_stay_apart_whatever_their_names(names, tmp_path):
    parts = {"collisions": [[3, 3]], "over_player": [[2, 3]]}
    elements = [element(name, count, **parts) for count, name in enumerate(names, 2)]
    file = state(tmp_path, tileset(tmp_path, tileOptions=OUTDOORS, elements=elements))
    module.build(file, tmp_path / "built.json")
    module.composite(file, tmp_path / "parts")
    config = tmp_path / "parts/map-generator-config.json"
    assert module.generate(config, tmp_path / "generated.json", seed=1) == []
    for made in map(Linked, (tmp_path / "built.json", tmp_path / "generated.json")):
        for count, name in enumerate(names, 2):
            trunks = made.cells[f"{name}-collisions"]
            assert len(trunks) == count
            assert made.cells[f"{name}-over-player"] == {(x, y - 1) for x, y in trunks}


def test_names_with_two_numbers_in_a_composite_drawn_by_hand(tmp_path):
    write_composite(
        tmp_path / "parts.json",
        drawn("level-1-tree-001", "#", 2),
        drawn("level-1-rock-001", "#", 3),
        drawn("level-1-bush-001", "#", None),
        drawn("inn-01", "#", 4),
        drawn("inn-01-floor-2", ". o", None),
    )
    config = write(tmp_path / "c.json", {"compositeElementsFile": "parts.json"})
    module.generate(config, tmp_path / "m.json", seed=1)
    made = Linked(tmp_path / "m.json")
    assert [len(made.on(part)) for part in ("tree", "rock", "bush", "floor-2")] == [2, 3, 0, 4]


def test_an_element_with_no_quantity_is_placed_once(tmp_path):
    file = state(tmp_path, tileset(tmp_path, tileOptions=OUTDOORS, elements=[element("a-1", None)]))
    module.composite(file, tmp_path / "parts")
    module.generate(tmp_path / "parts/map-generator-config.json", tmp_path / "m.json", seed=1)
    assert len(Linked(tmp_path / "m.json").on("a-1")) == 1


def variations_on(file):
    layer = next(each for each in read(file)["layers"] if each["name"] == "ground-variations")
    return len(set(layer["data"]) - {0})


def test_every_sheets_variations_reach_the_map(tmp_path):
    file = state(
        tmp_path,
        tileset(tmp_path, tileOptions={"groundTile": 0, "randomGroundTiles": [1, 2]}),
        tileset(
            tmp_path,
            "bb.png",
            tileOptions={"randomGroundTiles": [3, 4, 5]},
            tileAnimations=[animation(4, (4, 10), (6, 10))],
        ),
    )
    lost, dropped = module.composite(file, tmp_path / "parts")
    assert (lost.code, dropped.code) == ("lost-role", "dropped-animation")
    assert variations_on(tmp_path / "parts/composite.json") == 2
    assert module.merge(file, tmp_path / "merged") == []
    for source in (file, tmp_path / "merged/session-editor-state.json"):
        report = module.build(source, tmp_path / "m.json", config={"variableTilesPercentage": 50})
        assert (report.warnings, variations_on(tmp_path / "m.json")) == ([], 5)
        assert report.animations[0].cells > 0


@pytest.mark.parametrize(
    ("first", "second", "chosen", "count"),
    [
        ({"pathTile": 1}, {"pathTile": 2}, {}, 1),
        ({"groundTiles": [1]}, {"groundTiles": [2, 3]}, {}, 1),
        ({"corners": {"1,1": 1}}, {"corners": {"1,1": 2, "-1,1": 3}}, {}, 1),
        ({"bordersTiles": {"top": 1, "left": 1}}, {"borderTile": 2}, {}, 2),
        ({"pathTile": 1}, {}, {"pathTile": {"tilesetKey": "a.png", "flatIndex": 2}}, 1),
        ({"pathTile": 1}, {}, {"pathTile": {"tilesetKey": "b.png", "flatIndex": 2}}, 1),
    ],
)
def test_each_role_that_loses_its_claim_warns(first, second, chosen, count, tmp_path):
    sheets = tileset(tmp_path, tileOptions=first), tileset(tmp_path, "b.png", tileOptions=second)
    file = state(tmp_path, *sheets, globalTileOptions=chosen)
    assert codes(module.composite(file, tmp_path / "parts")) == ["lost-role"] * count


def test_merge_warns_of_the_role_that_it_drops(tmp_path):
    sheets = [tileset(tmp_path, name, tileOptions={"groundTile": 1}) for name in ("a.png", "b.png")]
    assert codes(module.merge(state(tmp_path, *sheets), tmp_path / "merged")) == ["lost-role"]


def test_the_report_counts_a_cell_once(tmp_path):
    sheet = tileset(tmp_path, tileOptions={"groundTile": 0}, tileAnimations=[animation(0, (1, 9))])
    assert module.build(state(tmp_path, sheet), tmp_path / "m.json").animations[0].cells == 8 * 8


FIVE = [[1, 1]]


@pytest.mark.parametrize(
    ("keys", "config", "why"),
    [
        ({"tileOptions": {"groundTile": 5}}, {}, "went to another tile"),
        ({"tileOptions": {"pathTile": 5}}, {"mainPathSize": 0}, "no path is painted"),
        ({"tileOptions": {"corners": {"1,1": 5}}}, {}, "paths' edge that is not drawn"),
        ({"tileOptions": {"borderTile": 5}}, {"blockMapBorder": False}, "the map has none"),
        ({"tileOptions": {"borderCornersTiles": {"top-left": 5}}}, {}, "all four"),
        ({"tileOptions": {"mapBorderWallsTiles": {"0,0": 5}}}, {}, "does not paint"),
        ({"tileOptions": {"randomGroundTiles": [5]}}, {"variableTilesPercentage": 0}, "is 0"),
        ({"tileOptions": {"randomGroundTiles": [5]}}, {"variableTilesPercentage": 1}, "too few"),
        ({"elements": [element("a-1", 0, base=FIVE)]}, {}, "'a-1', whose quantity is 0"),
        ({"elements": [element("a-1", path=FIVE)]}, {}, "only marks where a path leads"),
        ({"elements": [element("a-1", base=FIVE) | {"rooms": ["r"]}]}, {}, "no room that is made"),
        ({"spots": [{"name": "s", "spotTile": 5, "quantity": 0}]}, {}, "'s', whose quantity is 0"),
        ({"rooms": [{"name": "r", "tileOptions": {"groundTile": 5}}]}, {}, "room 'r'"),
    ],
)
def test_the_report_gives_the_true_reason(keys, config, why, tmp_path):
    first = tileset(tmp_path, tileOptions={"groundTile": 0})
    second = tileset(tmp_path, "b.png", tileAnimations=[animation(5, (6, 9))], **keys)
    report = module.build(state(tmp_path, first, second), tmp_path / "m.json", config=config)
    assert report.animations[0].cells == 0
    assert why in report.animations[0].dropped


@pytest.mark.parametrize("size", [(12, 12), (9, 40), (3, 0), (0, 5), (1, 1)])
def test_a_size_that_is_too_small_names_one_that_fits(size, tmp_path):
    def build(width, height):
        config = {"mapSize": {"mapWidth": width, "mapHeight": height}}
        module.build(VILLAGE, tmp_path / "m.json", seed=4, config=config)

    with pytest.raises(module.TilereelError) as refusal:
        build(*size)
    width, height = map(int, re.search(r"mapSize of (\d+)x(\d+)", str(refusal.value)).groups())
    build(width, height)
    assert (Linked(tmp_path / "m.json").width, width <= 30) == (width, True)


def test_listing_or_renaming_the_first_town_keeps_its_layout(tmp_path):
    file = state(tmp_path, home(tmp_path, house()))
    layouts = []
    for names in ("", "a", "b", "bc"):
        config = {"mapsInformation": [{"mapName": name} for name in names]} if names else {}
        module.build(file, tmp_path / f"out{names}/m.json", seed=3, config=config)
        layouts.append(Linked(tmp_path / f"out{names}/m.json").cells)
    assert layouts == layouts[:1] * 4


def test_a_state_with_no_ground_says_where_to_pick_one(tmp_path):
    done = tilereel(
        "build", state(tmp_path, tileset(tmp_path)), "-o", tmp_path / "m.json", status=1
    )
    assert "/tilesets/0/tileOptions: error: there is no ground tile" in done.stderr


def test_animations_keep_their_names_through_each_step(tmp_path):
    tilereel("composite", VILLAGE, "-o", tmp_path)
    config = tmp_path / "map-generator-config.json"
    tilereel("generate", config, "--seed=1", "-o", tmp_path / "out/town.json")
    assert Linked(tmp_path / "out/town.json").animation_names == {"torch", "pond"}
    assert Linked(next(tmp_path.glob("out/*-n0.json"))).animation_names == {"hearth"}

    files = {
        "tileSheetPath": "village.png",
        "tileSize": 16,
        "groundTile": 11,
        "layerElementsFiles": {"torch": "elements/village-torch-001.json"},
    }
    tilereel("generate", write(config, files), "-o", tmp_path / "one.json")
    assert Linked(tmp_path / "one.json").animation_names == {"torch"}
