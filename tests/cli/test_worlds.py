"""Several maps from one config, as docs/reference/worlds.md says."""

import os
import random
import re
import shutil

import pytest
import tilereel as module
from helpers import SHARED, capped, diagnostics, needs_shared, read, tilereel, write
from worlds import FIRE, GROUND, PATH, Linked, contents, drawn, sound_world, write_composite

REAL = SHARED / "pipeline/real"
STAIRS = [drawn("stairs-up", "### oDo oRo", None), drawn("stairs-down", "#D#", None)]
FURNITURE = [drawn("hearth-01", "#F#"), drawn("crate-01", "#", 5)]
HOUSE = "### #D# .Q."


def towns(*names):
    return [{"mapName": name, "mapTitle": name.title()} for name in names]


def write_world(folder, *houses, room=None, **keys):
    houses = houses or [
        drawn("inn-01", HOUSE, 2, compositeFileNames="room", upperFloors=2, downFloors=1)
    ]
    write_composite(folder / "town.json", *houses, drawn("tree-01", "oo ##", 3))
    write_composite(folder / "room.json", *(STAIRS + FURNITURE if room is None else room))
    usual = {
        "compositeElementsFile": "town.json",
        "mainPathSize": 2,
        "blockMapBorder": True,
        "mapsInformation": towns("east", "west"),
        "associationsProperties": {"generateElementsPath": False},
    }
    return write(folder / "c.json", {k: v for k, v in (usual | keys).items() if v is not None})


def generate(config, folder="out", first="east.json", seed=1, **options):
    output = config.parent / folder / first
    done = tilereel("generate", config, f"--seed={seed}", "-o", output, **options)
    return done.stderr if options.get("status") or done.stderr else output.parent


def test_names_titles_and_floors(tmp_path):
    inn = {"compositeFileNames": "room", "subMapName": "bar", "elementTitle": "Bar"}
    config = write_world(
        tmp_path,
        drawn("inn-01", HOUSE, upperFloors=2, downFloors=1, **inn),
        drawn("hut-01", HOUSE, 2, compositeFileNames="room"),
        mapsInformation=towns("east"),
    )
    maps = sound_world(generate(config))

    def floor(key, number):
        title = f"East - Bar-0 - {key.title()} Floor {number}"
        return {"currentFloor": number, "floorKey": key, "mapTitle": title}

    assert {name: each.own for name, each in maps.items()} == {
        "east": {"mapTitle": "East"},
        "east-bar-n0": {"mapTitle": "East - Bar-0"},
        "east-bar-n0-upperFloor-n1": floor("upper", 1),
        "east-bar-n0-upperFloor-n2": floor("upper", 2),
        "east-bar-n0-downFloor-n1": floor("down", 1),
        "east-hut-01-n0": {"mapTitle": "East - hut-01-0"},
        "east-hut-01-n1": {"mapTitle": "East - hut-01-1"},
    }
    stairs = {
        name.removeprefix("east-"): [len(each.on(f"stairs-{way}-change")) for way in ("up", "down")]
        for name, each in maps.items()
    }
    assert stairs["bar-n0"] == stairs["bar-n0-upperFloor-n1"] == [1, 1]
    assert (stairs["bar-n0-upperFloor-n2"], stairs["bar-n0-downFloor-n1"]) == ([0, 1], [1, 0])
    assert stairs["hut-01-n0"] == [0, 0]
    assert maps["east-bar-n0"].properties["return-point-isDefault-east"] is True
    path = next(each for each in maps["east"].document["layers"] if each["name"] == "path")
    assert "return-point-for-east-bar-n0" in {each["name"] for each in path["properties"]}


def random_world(folder, chance):
    """Crowded, with doors that face any way, and with or without paths and return points."""
    shapes = [HOUSE, "### #D#", "#D# ###", "## #D #D", "### D## ###", "#### #DD# .P..", "D"]
    houses = [
        drawn(
            f"house-{number}",
            chance.choice(shapes),
            chance.randint(1, 2),
            compositeFileNames=chance.choice(["room", "room, shop"]),
            upperFloors=chance.randint(0, 2),
            downFloors=chance.randint(0, 1),
            entryPosition=f"{chance.choice(['top', 'down'])}-{chance.choice(['left', 'right'])}",
            entryPositionSize=chance.randint(0, 3),
            blockMapBorder=chance.random() < 0.8,
        )
        for number in range(2)
    ]
    clutter = [drawn("hearth-01", "#F#"), drawn("crate-01", "#", chance.randint(5, 40))]
    stairs = [drawn(f"stairs-{way}-001", chance.choice(shapes)) for way in ("up", "down")]
    back_room = drawn("closet-01", chance.choice(shapes), compositeFileNames="closet")
    write_composite(folder / "shop.json", *stairs, *clutter, back_room)
    write_composite(folder / "closet.json", *FURNITURE)

    def placing():
        return {
            "placeElementsOrder": chance.choice(["random", "inOrder"]),
            "placeElementsCloserToBorders": chance.random() < 0.3,
            "randomizeQuantities": chance.random() < 0.5,
            "minimumDistanceFromBorders": chance.randint(0, 1),
            "isBorderWalkable": chance.random() < 0.3,
            "generateElementsPath": chance.random() < 0.5,
        }

    return write_world(
        folder,
        *houses,
        drawn("rock-01", "#", chance.randint(0, 60)),
        room=stairs + clutter,
        mapsInformation=towns("east"),
        mainPathSize=chance.randint(0, 3),
        groundSpots={"pond": {"walkable": False, "spotTile": 5, "quantity": chance.randint(0, 2)}},
        associationsProperties=placing(),
        **placing(),
    )


@pytest.mark.parametrize("seed", range(60))
def test_every_door_leads_somewhere_and_can_be_walked_to(seed, tmp_path):
    config = random_world(tmp_path, random.Random(seed))
    assert module.generate(config, tmp_path / "out/east.json", seed=seed) == []
    maps = sound_world(tmp_path / "out")
    assert len(maps) >= 3
    for name, each in maps.items():
        assert set().union(*each.doors.values()) == each.on("change-points"), name
        assert each.animations == ([] if name == "east" else [[70, 70]]), name


def test_nothing_stands_before_a_stair_or_the_way_out(tmp_path):
    room = [*STAIRS, drawn("rug-01", "o", 60)]
    for name, each in sound_world(generate(write_world(tmp_path, room=room))).items():
        for origin, (x, y) in each.arrivals.items() if "inn" in name else ():
            step = 1 if each.properties[f"return-point-position-{origin}"] == "down" else -1
            assert {(x, y), (x, y + step)} <= each.floor - each.on("rug"), (name, origin)


def test_one_seed_gives_one_world_and_a_new_town_changes_no_other(tmp_path):
    config = write_world(tmp_path)
    first = contents(generate(config))
    assert len(first) == 2 * 2 * 9
    alone = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    assert contents(generate(config, "alone", **alone)) == first
    assert contents(generate(config, "other", seed=2))["west.json"] != first["west.json"]
    assert read(tmp_path / "out/east.json")["layers"] != read(tmp_path / "out/west.json")["layers"]
    config = write_world(tmp_path, mapsInformation=towns("north", "east", "south", "west"))
    assert contents(generate(config, "more", "north.json")).items() > first.items()


def test_the_output_names_the_first_map_and_gives_the_format(tmp_path):
    config = write_world(tmp_path)
    maps = sound_world(generate(config, first="start.json"))
    assert {"start", "east-inn-01-n0", "west"} <= maps.keys()
    assert "east" not in maps
    folder = generate(config, "xml", "start.tmx")
    assert len(list(folder.glob("*.tmx"))) == len(maps)
    assert "two maps would be named 'west'" in generate(config, "no", "west.json", status=1)


def test_map_names_and_a_dry_run_make_no_interiors(tmp_path):
    config = write_world(tmp_path, associationsProperties={"dryRun": True})
    assert sorted(contents(generate(config))) == ["east.json", "east.png", "west.json", "west.png"]
    for folder, keys in (("a", {"mapNames": ["a", "b"]}), ("b", {"associationsProperties": {}})):
        assert "[dead-door]" in generate(write_world(tmp_path, **keys), folder)
        assert len(contents(tmp_path / folder)) == 4


def test_keys_of_the_door_beat_those_of_interiors_which_beat_the_towns(tmp_path):
    config = write_world(
        tmp_path,
        drawn("a-01", HOUSE, compositeFileNames="room"),
        drawn("b-01", HOUSE, compositeFileNames="room", blockMapBorder=True, mapWidth=15),
        factor=2,
        associationsProperties={"blockMapBorder": False, "mainPathSize": 5},
    )
    maps = sound_world(generate(config))
    plain, own = maps["east-a-01-n0"], maps["east-b-01-n0"]
    assert (plain.document["tilewidth"], own.width, len(plain.doors["east"])) == (8, 15, 1)
    assert [bool(each.on("map-border")) for each in (maps["east"], plain, own)] == [1, 0, 1]


def test_floors_have_their_own_composites_and_any_listed_one_is_picked(tmp_path):
    for name in ("attic", "cellar", "shop"):
        write_composite(tmp_path / f"{name}.json", *STAIRS, drawn(f"{name}-01", "#"))
    floors = {"upperFloorCompositeFileNames": "attic", "downFloorCompositeFileNames": "cellar"}
    inn = drawn("inn-01", HOUSE, compositeFileNames="room", upperFloors=1, downFloors=1, **floors)
    huts = drawn("hut-01", HOUSE, 12, compositeFileNames="room,shop")
    maps = sound_world(generate(write_world(tmp_path, inn, huts, mapsInformation=None)))
    assert maps["east-inn-01-n0-upperFloor-n1"].on("attic")
    assert maps["east-inn-01-n0-downFloor-n1"].on("cellar")
    assert {bool(maps[f"east-hut-01-n{n}"].on("shop")) for n in range(12)} == {True, False}


def test_a_door_without_an_interior_leads_nowhere_and_says_so(tmp_path):
    houses = drawn("inn-01", HOUSE, compositeFileNames="room"), drawn("shed-01", HOUSE)
    warnings = generate(write_world(tmp_path, *houses))
    assert warnings.count("[dead-door]") == warnings.count("'shed-01'") == 1
    assert list(sound_world(tmp_path / "out")["east"].doors) == ["east-inn-01-n0"]


def inn(rows=HOUSE, quantity=1, **door):
    return drawn("inn-01", rows, quantity, **({"compositeFileNames": "room"} | door))


BAD_WORLDS = [
    ("missing-file", "'nowhere.json'", [inn(compositeFileNames="room,nowhere")], {}),
    ("bad-world", "names no composite", [inn(compositeFileNames=" , ")], {}),
    ("bad-world", "never end", [inn(compositeFileNames="town")], {}),
    ("bad-world", "'room > town'", [inn()], {"room": [inn(compositeFileNames="town")]}),
    ("bad-world", "'stairs-down'", [inn(upperFloors=1)], {"room": STAIRS[:1]}),
    ("bad-world", "not safe", [inn(subMapName="../x")], {}),
    ("bad-world", "two maps", [inn(), drawn("b-1", "D", compositeFileNames="room",
                                            subMapName="INN-01")], {}),
    ("bad-world", "two maps", [inn()], {"mapsInformation": towns("east", "east-inn-01-n0")}),
    ("bad-world", "/mapsInformation/1/mapName", [], {"mapsInformation": towns("a", "a")}),
    *(
        ("bad-world", "not safe", [], {"mapNames": ["a", name]})
        for name in ("../b", "b/c", "b\\c", "", ".b", "b.", " b", "NUL", "com1.x", "b\n", "b:c")
    ),
    ("missing-key", "mapName", [], {"mapsInformation": [{"mapName": "a"}, {}]}),
    ("bad-value", "/mapNames/0", [], {"mapNames": [1]}),
    ("bad-value", "names no map", [], {"mapNames": [], "mapsInformation": None}),
    ("bad-value", "the door of 'inn-01'", [inn(upperFloors=-1)], {}),
    ("bad-value", "the door of 'inn-01'", [inn(entryPosition="aloft")], {}),
    ("bad-value", "/associationsProperties/factor", [], {"associationsProperties": {"factor": 0}}),
    ("limit", "limit of 100", [inn(downFloors=2_000_000_000)], {}),
    ("limit", "10000 maps", [inn(quantity=2_000_000_000)], {}),
    ("limit", "10000 maps", [inn(quantity=100, upperFloors=100)], {}),
    ("limit", "10000 maps", [], {"mapNames": [f"m{n}" for n in range(10_001)]}),
    ("limit", "200 bytes", [], {"mapNames": ["a", "b" * 201]}),
    ("limit", "2^28", [], {"mapSize": {"mapWidth": 2000, "mapHeight": 2000}}),
    ("cannot-generate", "cannot walk", [inn("### #X#")], {}),
    ("cannot-generate", "cannot walk", [inn("### #D# #R# ###")], {}),
]  # fmt: skip


@pytest.mark.parametrize(("code", "words", "houses", "keys"), BAD_WORLDS)
def test_a_bad_world_is_refused_and_nothing_is_written(code, words, houses, keys, tmp_path):
    config = write_world(tmp_path, *houses, **keys)
    error = generate(config, status=1, **capped())
    assert f"[{code}]" in error
    assert words in error
    assert not (tmp_path / "out").exists()
    if code != "cannot-generate":
        assert diagnostics(config, status=1)[-1]["code"] == code


def test_interiors_nest_only_so_deep(tmp_path):
    for depth in range(9):
        write_composite(tmp_path / f"r{depth}.json", inn(compositeFileNames=f"r{depth + 1}"))
    assert "8 deep" in generate(write_world(tmp_path, inn(compositeFileNames="r0")), status=1)


def test_the_size_that_is_named_fits_every_map(tmp_path):
    error = generate(write_world(tmp_path, mapSize={"mapWidth": 6, "mapHeight": 6}), status=1)
    width, height = map(int, re.search(r"mapSize of (\d+)x(\d+)", error).groups())
    sound_world(generate(write_world(tmp_path, mapSize={"mapWidth": width, "mapHeight": height})))


def test_a_world_replaces_its_own_files_and_no_others(tmp_path):
    config = write_world(tmp_path)
    folder = generate(config)
    assert contents(generate(config, seed=2)) == contents(generate(config, "fresh", seed=2))

    shutil.copy(folder / "west.json", folder / "kept.json")
    before = contents(folder)
    assert "'west-2.png'" in generate(write_world(tmp_path, factor=2), seed=3)
    assert contents(folder)["west.png"] == before["west.png"]

    before = contents(folder)
    assert "[name-taken]" in generate(config, first="second.json", status=1)
    assert contents(folder) == before
    write(folder / "west-inn-01-n1.json", {"mine": True})
    before = contents(folder)
    assert "[name-taken]" in generate(config, status=1)
    assert contents(folder) == before


def add_people(file):
    document = read(file)
    document["layers"].append(document["layers"][0] | {"name": "people", "id": 99})
    write(file, document)


def test_maps_that_were_changed_by_hand_are_replaced_only_by_force(tmp_path):
    config = write_world(tmp_path)
    folder = generate(config)
    for name in ("west.json", "east-inn-01-n1.json"):
        add_people(folder / name)
    before = contents(folder)
    said = generate(config, status=1)
    assert all(word in said for word in ("west.json", "east-inn-01-n1.json", "was changed"))
    assert contents(folder) == before
    tilereel("generate", config, "--seed=1", "-o", folder / "east.json", "--force")
    assert contents(folder) == contents(generate(config, "fresh"))


def test_a_smaller_world_leaves_none_of_the_larger_ones_maps(tmp_path):
    folder = generate(write_world(tmp_path))
    for keys in ({}, {"associationsProperties": None}):
        config = write_world(tmp_path, mapsInformation=towns("east"), **keys)
        fresh = generate(config, f"fresh{len(keys)}", status=(0,))
        assert generate(config, status=(0,)) == fresh
        assert contents(folder) == contents(tmp_path / f"fresh{len(keys)}")


def test_a_stale_map_stays_whole_if_it_was_changed_or_a_door_leads_to_it(tmp_path):
    folder = generate(write_world(tmp_path))
    add_people(folder / "west-inn-01-n0.json")
    said = generate(write_world(tmp_path, mapsInformation=towns("east")))
    assert re.search(r"west-inn-01-n0\.json.*was changed.*left-behind", said)
    assert re.search(r"west\.json.*'west-inn-01-n0.json' needs it.*left-behind", said)
    assert "west-inn-01-n1-upperFloor-n2" in sound_world(folder)


def test_writing_one_map_over_the_first_deletes_no_other(tmp_path):
    folder = generate(write_world(tmp_path))
    before = contents(folder)
    tilereel("optimize", tmp_path / "room.json", "-o", folder / "east.json")
    assert contents(folder).keys() == before.keys()


def test_a_world_is_written_whole_or_not_at_all(tmp_path):
    (tmp_path / "out/west-inn-01-n1.json").mkdir(parents=True)
    assert "[cannot-write]" in generate(write_world(tmp_path), status=1)
    assert os.listdir(tmp_path / "out") == ["west-inn-01-n1.json"]
    before = (tmp_path / "room.json").read_bytes()
    generate(write_world(tmp_path, mapsInformation=towns("east", "room")), ".", status=1)
    assert (tmp_path / "room.json").read_bytes() == before


def test_check_finds_the_doors_that_lead_nowhere(tmp_path):
    folder = generate(write_world(tmp_path))
    assert diagnostics(folder) == []
    (folder / "east-inn-01-n0-downFloor-n1.json").unlink()
    (folder / "west-inn-01-n1-upperFloor-n2.json").write_text('{"mine": true}')
    room = read(folder / "west-inn-01-n0-downFloor-n1.json")
    for layer in room["layers"]:
        kept = layer.get("properties", [])
        layer["properties"] = [each for each in kept if "return-point" not in each["name"]]
    write(folder / "west-inn-01-n0-downFloor-n1.json", room)
    found = diagnostics(tmp_path)
    assert [(os.path.basename(each["file"]), each["code"]) for each in found] == [
        (f"{name}.json", "dead-door")
        for name in ("east-inn-01-n0", "west-inn-01-n0", "west-inn-01-n1-upperFloor-n1")
    ]
    assert "'east-inn-01-n0-downFloor-n1', but no map" in found[0]["message"]
    assert "no arrival point" in found[1]["message"]
    tilereel("check", folder, "--strict", status=1)


def write_element_files(folder, **keys):
    files = {"hut": "### #D# .P.", "old oak": "oo F#"}
    for name, rows in files.items():
        write_composite(folder / f"{name}.json", drawn("", rows, None), image="gone.png")
    usual = {
        "tileSheetPath": "sheet.png",
        "tileSize": 4,
        "columns": 4,
        "groundTile": GROUND,
        "pathTile": PATH,
        "randomGroundTiles": [7, 8],
        "variableTilesPercentage": 20,
        "mainPathSize": 1,
        "layerElementsFiles": {name: f"{name}.json" for name in files},
        "elementsQuantity": {"hut": 3, "old oak": 2},
    }
    return write(folder / "c.json", usual | keys)


def test_elements_from_files_share_their_layers(tmp_path):
    config = write_element_files(tmp_path)
    assert diagnostics(config) == []
    made = Linked(generate(config) / "east.json")
    assert made.names == [
        "ground",
        "ground-variations",
        "path",
        "base",
        "collisions",
        "change-points",
    ]
    assert [len(made.cells[name]) for name in made.names[3:]] == [2 * 2, 3 * 5 + 2 * 2, 3]
    assert sorted(made.doors) == [f"east-hut-n{copy}" for copy in range(3)]
    assert {(x, y + 1) for x, y in made.on("change-points")} <= made.cells["path"]
    assert made.animations == [[70, 70]]


@pytest.mark.parametrize(
    ("keys", "words", "status"),
    [
        ({"layerElementsFiles": {"a": "none.json"}}, "/layerElementsFiles/a: error", 1),
        ({"tileSheetPath": "none.png"}, "/tileSheetPath: error", 1),
        ({"tileSize": None}, "too small for one tile of 32x32", 1),
        ({"groundTile": 17}, "/groundTile: error", 1),
        ({"elementsQuantity": {"hut": -1}}, "/elementsQuantity/hut: error", 1),
        ({"elementsQuantity": {"barn": 1}}, "/elementsQuantity/barn: warning", 0),
        ({"columns": 5, "pathTile": FIRE}, "/columns: warning", 0),
    ],
)
def test_faults_of_element_files_say_where(keys, words, status, tmp_path):
    assert words in generate(write_element_files(tmp_path, **keys), status=status)


@needs_shared
def test_the_examples_of_reldens(tmp_path):
    case = REAL / "towns-with-interiors"
    assert module.generate(case / "config.json", tmp_path / "a/town-001.json", seed=1) == []
    maps = sound_world(tmp_path / "a")
    assert len(maps) == 76
    listed = (case / "reference/maps-of-town-001.txt").read_text().split()
    assert {name for name in maps if name.startswith("town-001")} == set(listed)
    for file in case.glob("reference/*.json"):
        theirs = Linked(file)
        assert (maps[file.stem].own, maps[file.stem].doors.keys()) == (
            theirs.own,
            theirs.doors.keys(),
        )

    case = REAL / "town-from-element-files"
    assert module.generate(case / "config.json", tmp_path / "b/town.json", seed=1) == []
    ours, theirs = Linked(tmp_path / "b/town.json"), read(case / "reference/town.json")["layers"]
    assert set(ours.names) == {layer["name"] for layer in theirs}
    for layer in theirs[4:]:
        assert len(ours.cells[layer["name"]]) == sum(map(bool, layer["data"]))
