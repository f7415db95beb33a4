"""Merge, composite and generate. Numbers in names are those of docs/reference/differences.md."""

import hashlib
import json
import shutil
from collections import Counter

import pytest
from generated import Generated, reach
from helpers import ROOT, SHARED, VILLAGE, needs_shared, read, tilereel, write
from states import animation, element, state, tileset

TOWNS = [
    SHARED / f"pipeline/real/{name}-composite/map-generator-config.json"
    for name in ("town", "dungeon")
]


def played(document):
    tiles = document["tilesets"][0].get("tiles", [])
    return {
        t["id"]: [(f["tileid"], f["duration"]) for f in t["animation"]]
        for t in tiles
        if "animation" in t
    }


def composite(state_file):
    done = tilereel("composite", state_file, "-o", state_file.parent / "composite")
    return read(state_file.parent / "composite/composite.json"), done.stderr


def merged(folder, **second):
    first = tileset(folder, elements=[element("a-001")])
    tilereel(
        "merge",
        state(folder, first, tileset(folder, "b.png", **second), custom=[1]),
        "-o",
        folder / "merged",
    )
    return folder / "merged/session-editor-state.json"


def test_13_merge_keeps_roles_spots_and_centring(tmp_path):
    roles = {"tileOptions": {"groundTile": 1}, "spots": [{"name": "s", "spotTile": 2}]}
    animations = [animation(1, (1, 10)), animation(2, (2, 20))]
    file = merged(
        tmp_path,
        elements=[{**element("b-001"), "mapCentered": 2}],
        tileAnimations=animations,
        **roles,
    )
    assert list(read(file)) == ["custom", "tilesets"]
    assert read(file)["tilesets"][0]["elements"][1]["mapCentered"] == 2
    assert played(composite(file)[0]) == {17: [(17, 10)], 18: [(18, 20)]}


def test_14_merge_makes_no_tile_of_a_bad_id(tmp_path):
    animations = [animation(None, (1, 10)), animation("3", (3, 10)), animation(2, (2, 10))]
    file = merged(tmp_path, tileOptions={"groundTiles": [0, 2, 3]}, tileAnimations=animations)
    assert played(composite(file)[0]) == {18: [(18, 10)]}


def test_15_merge_keeps_the_duration_of_a_base_put_in_front(tmp_path):
    file = merged(
        tmp_path,
        tileOptions={"groundTile": 0},
        tileAnimations=[animation(0, (1, 10), defaultDuration=70)],
    )
    assert played(composite(file)[0]) == {16: [(16, 70), (17, 10)]}


def test_merge_resizes_unlike_tiles_unless_told_not_to(tmp_path):
    assert (
        read(merged(tmp_path, size=(8, 8), tileOptions={"groundTile": 0}))["tilesets"][0][
            "tileWidth"
        ]
        == 8
    )
    tilereel("merge", tmp_path / "state.json", "-o", tmp_path / "no", "--resize=never", status=1)


def test_16_and_17_odd_durations_and_frames_beyond_the_sheet(tmp_path):
    frames = [(0, -5), (1, 12.5), (2, "Infinity"), (3, 0.2), (16, 10)]
    document, warnings = composite(
        state(
            tmp_path,
            tileset(
                tmp_path, tileOptions={"groundTile": 0}, tileAnimations=[animation(0, *frames)]
            ),
        )
    )
    assert played(document) == {0: [(0, 200), (1, 13), (2, 200), (3, 1)]}
    assert (warnings.count("[bad-duration]"), warnings.count("[dropped-frame]")) == (4, 1)


def test_18_repeated_keys_survive_a_save(tmp_path):
    composite(state(tmp_path, tileset(tmp_path, tileOptions={"groundTile": 0, "borderTile": 0})))
    tilereel("convert", tmp_path / "composite/composite.json", "-o", tmp_path / "again.tmx")
    assert (tmp_path / "again.tmx").read_text().count('name="key"') == 5


def test_19_each_dropped_animation_says_why(tmp_path):
    animations = [
        animation("0", (0, 1)),
        animation(5, (5, 1)),
        animation(0, (0, 1)),
        animation(0, (0, 2)),
    ]
    document, warnings = composite(
        state(tmp_path, tileset(tmp_path, tileOptions={"groundTile": 0}, tileAnimations=animations))
    )
    assert played(document) == {0: [(0, 2)]}
    assert all(
        why in warnings for why in ("not a tile number", "nothing uses its base", "same base tile")
    )


def test_names_cannot_lead_out_of_the_output_folder(tmp_path):
    file = state(
        tmp_path, tileset(tmp_path, mapName="../../x", elements=[element("../../../y-001")])
    )
    tilereel("composite", file, "-o", tmp_path / "a/b/c")
    assert {path.parent.name for path in tmp_path.rglob("*.*")} == {tmp_path.name, "c", "elements"}


@pytest.fixture
def build(tmp_path):
    def run(config=None, status=0, **more):
        file = state(
            tmp_path, tileset(tmp_path, **{"tileOptions": {"groundTile": 0, "pathTile": 1}, **more})
        )
        config_file = write(tmp_path / "config.json", config or {})
        done = tilereel(
            "build",
            file,
            "--seed=5",
            "--config",
            config_file,
            "-o",
            tmp_path / "out/m.json",
            status=status,
        )
        return done.stderr if status else Generated(tmp_path / "out/m.json")

    return run


def test_20_a_seed_gives_the_same_map_everywhere(tmp_path):
    seed = tilereel("build", VILLAGE, "-o", tmp_path / "a/m.json").stdout.split()[1]
    tilereel("build", VILLAGE, "--seed", seed, "-o", tmp_path / "b/m.json")
    assert all(
        (tmp_path / "a" / n).read_bytes() == (tmp_path / "b" / n).read_bytes()
        for n in ("m.json", "m.png")
    )
    tilereel(
        "build",
        ROOT / "tests/cases/pipeline/village/session-editor-state.json",
        "--seed=1",
        "-o",
        tmp_path / "m.json",
    )
    digest = hashlib.sha256(json.dumps(read(tmp_path / "m.json")["layers"]).encode()).hexdigest()
    assert digest[:16] == "3594f4aeef377753"


@pytest.mark.parametrize(
    "source",
    [
        VILLAGE,
        ROOT / "tests/cases/pipeline/village/session-editor-state.json",
        *(pytest.param(town, marks=needs_shared) for town in TOWNS),
    ],
    ids=lambda f: "-".join(f.parts[-3:-1]),
)
def test_21_and_22_every_seed_is_connected_complete_and_free_of_overlaps(source, tmp_path):
    import tilereel as module

    is_state = source.name.startswith("session")
    if is_state:
        module.composite(source, tmp_path)
    layers = read(tmp_path / "composite.json" if is_state else source.parent / "composite.json")[
        "layers"
    ]
    name = {layer["name"]: "-".join(layer["name"].split("-")[:2]) for layer in layers}
    quantity = {
        name[x["name"]]: p["value"]
        for x in layers
        for p in x.get("properties", [])
        if p["name"] == "quantity"
    }
    wanted = {
        x["name"]: sum(map(bool, x["data"])) * quantity[name[x["name"]]]
        for x in layers
        if quantity.get(name[x["name"]]) and not x["name"].endswith("path")
    }
    for seed in range(4 if "dungeon" in str(source) else 200):
        if is_state:
            outdoors = {"associationsProperties": {"dryRun": True}}
            module.build(source, tmp_path / "m.json", seed=seed, config=outdoors)
        else:
            module.generate(source, tmp_path / "m.json", seed=seed)
        made = Generated(tmp_path / "m.json")
        (arrival,) = made.numbered("return-point-for-default")
        assert reach(arrival, made.cells["path"]) >= made.cells["path"] - made.on("collisions"), (
            seed
        )
        doors = made.on("change-points")
        assert made.numbered("change-point-for") == doors, seed
        assert wanted or made.on("respawn"), "neither elements nor rooms are being checked"
        assert doors or source != VILLAGE, seed
        floor = made.cells["path"] | doors | made.on("respawn-area")
        walked = reach(arrival, floor - made.on("collisions"))
        assert walked >= doors, seed
        assert all(
            walked & cells
            for key, cells in made.cells.items()
            if "respawn" in key and key[-1].isdigit()
        ), seed
        assert {key: len(made.cells[key]) for key in wanted} == wanted, seed
        owners = Counter(cell for owner in quantity for cell in made.on(owner + "-"))
        assert max((owners + Counter(made.on("pond"))).values(), default=1) == 1, seed


def test_23_what_does_not_fit_is_an_error_or_the_map_grows(build):
    rocks = [{**element("rock-001", 40), "freeSpaceAround": 2}]
    assert "of 'rock-001'" in build(
        {"mapSize": {"mapWidth": 12, "mapHeight": 12}}, status=1, elements=rocks
    )
    assert (
        len(
            build({"freeSpaceMultiplier": 0, "freeSpaceTilesQuantity": 0}, elements=rocks).on(
                "rock"
            )
        )
        == 40
    )


def test_24_names(build):
    made = build(
        elements=[
            element("big-tree-001", 2),
            element("big-tree-002", 3),
            element("pathstone-001", 4),
        ]
    )
    assert [len(made.on(name)) for name in ("big-tree-001", "big-tree-002", "pathstone")] == [
        2,
        3,
        4,
    ]


@pytest.mark.parametrize("depth", [False, True, 0, "path"])
def test_25_a_spot_with_the_editors_defaults_is_visible(build, depth):
    made = build(
        spots=[
            {
                "name": "s",
                "spotTile": 5,
                "width": 5,
                "height": 5,
                "isElement": False,
                "walkable": True,
                "depth": depth,
            }
        ]
    )
    assert len(made.cells["s-s0"]) == 25
    assert made.names.index("s-s0") == made.names.index(depth if depth == "path" else "ground") + 1


def test_26_the_free_space_multiplier(build):
    rocks = [{**element("rock-001", 4), "freeSpaceAround": 1}]
    assert [build({"freeSpaceMultiplier": n}, elements=rocks).width for n in (1, 5)] == [13, 21]


def test_27_free_space_is_on_all_sides(build):
    rocks = build(
        {"placeElementsOrder": "inOrder"},
        elements=[{**element("rock-001", 9), "freeSpaceAround": 2}],
    ).on("rock")
    assert len(rocks) == 9
    assert min(min(rock) for rock in rocks) >= 3
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 2 for a in rocks for b in rocks if a != b)


def test_28_oblong_tiles_and_a_top_entry(build):
    config = {
        "entryPosition": "top-right",
        "entryPositionSize": 2,
        "entryPositionFrom": "hub",
        "isBorderWalkable": True,
    }
    made = build(config, size=(4, 6), elements=[element("rock-001", 9)])
    assert (made.document["tileheight"], made.document["tilesets"][0]["tileheight"]) == (6, 6)
    assert (made.properties["return-point-y-m"], made.properties["return-point-position-m"]) == (
        1,
        "down",
    )
    gap = made.cells["return-to-main-map-change-points"] - made.on("collisions")
    assert len(gap) == 2
    # The two properties have one name, so only the last is seen.
    assert made.numbered("change-point-for-hub") == {max(gap)}


def test_merged_layers_return_points_and_unknown_keys(build, tmp_path):
    huts = [element(f"hut-00{n}", collisions=[[2, 2]], return_point=[[3, 2]]) for n in (1, 2)]
    made = build(
        {"autoMergeLayersByKeys": ["collisions"], "blockMapBorder": False, "factor": 2},
        elements=huts,
    )
    assert "merge-hut-001-collisions-hut-002-collisions" in made.names
    assert len(made.on("return-point")) == 2
    assert made.numbered("return-point-for-m-hut") == made.on("return-point")
    assert (made.document["tilewidth"], made.document["version"]) == (8, "1.10")
    config = write(tmp_path / "odd.json", {"colour": 1})
    warnings = tilereel("build", VILLAGE, "--config", config, "-o", tmp_path / "v.json").stderr
    assert "[unknown-key]" in warnings


def test_a_variation_animates_unless_animations_are_skipped(tmp_path):
    folder = shutil.copytree(VILLAGE.parent, tmp_path / "village")
    assert (
        "'daisies' of 'village.png': reached the world"
        in tilereel("build", VILLAGE, "--seed=1", "-o", tmp_path / "on.json").stdout
    )
    document = read(VILLAGE)
    document["tilesets"][0]["skipTileAnimations"] = True
    report = tilereel(
        "build", write(folder / VILLAGE.name, document), "--seed=1", "-o", tmp_path / "off.json"
    ).stdout
    off = read(tmp_path / "off.json")
    gids = {gid for layer in off["layers"] for gid in layer["data"]} - {0}
    assert (report.count("dropped"), played(off), gids) == (4, {}, set(range(1, len(gids) + 1)))
    assert off["tilesets"][0]["tilecount"] - len(gids) < off["tilesets"][0]["columns"]
