"""Tiled's projects and worlds, in Node and in a page."""

import pytest
from helpers import ROOT
from tiled_files import tiled_world, tileset, tmx, write_sheet
from web import node

VALLEY = ROOT / "examples/valley"
WALK = """const world = await tilereel.loadTiledWorld(file);
    const near = world.mapsIn({ x: 223.5, y: 0, width: 1, height: 160 });
    const coinOf = async (options) =>
        (await tilereel.loadMap(near[0].file, options)).getObject(2).properties;
    const { enums } = await tilereel.loadMap(near[1].file, { project });
    const coins = [await coinOf({}), await coinOf({ project }), await coinOf({ project: false })];
    return [world.bounds, near.map((each) => each.position.x), enums.Metal.length, coins];"""
BOUNDS = {"x": -224, "y": -160, "width": 672, "height": 480}
COIN = {"metal": "gold", "worth": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet("s.png")


def test_node_finds_the_project_and_matches_patterns(tmp_path):
    files = {"file": VALLEY / "valley.world", "project": VALLEY / "valley.tiled-project"}
    assert node(WALK, tmp_path, **files) == [BOUNDS, [0, 224], 3, [COIN, COIN, {}]]
    tmx(name="m-2-3.tmx")
    tiled_world(patterns=[{"regexp": r"(\d)-(\d)", "multiplierX": 8, "multiplierY": 4}])
    body = """const { bounds } = await tilereel.loadTiledWorld("land.world");
        return [bounds, tilereel.exportPicture("land.world", "o.png").size];"""
    size = {"width": 8, "height": 4}
    assert node(body, tmp_path) == [{"x": 16, "y": 12, **size}, size]
    tmx(name="a" * 200 + ".tmx")
    tiled_world(patterns=[{"regexp": r"(?:a|aa|a*)*(\d)(\d)"}])
    assert node('return tilereel.check("land.world")[0].code;', tmp_path) == "bad-pattern"


def test_a_page_takes_a_named_project_and_a_world_that_lists_its_maps(run, site, tmp_path):
    urls = {"file": VALLEY / "valley.world", "project": VALLEY / "valley.tiled-project"}
    urls = {key: site.url(file) for key, file in urls.items()}
    assert run(WALK, **urls) == [BOUNDS, [0, 224], 3, [{}, COIN, {}]]

    body = "return tilereel.loadTiledWorld(url).then((w) => w.bounds, (e) => e.diagnostic.code)"
    measured = tiled_world((tmx(name="a b.tmx"), 0, 0), (tmx(), 8, 4), name="measured.world")
    missing = tiled_world(("gone.tmx", 0, 0), name="missing.world")
    worlds = (measured, missing, tiled_world(patterns=[{"regexp": "(.)(.)"}]))
    assert [run(body, url=site.url(tmp_path / each)) for each in worlds] == [
        {"x": 0, "y": 0, "width": 16, "height": 8},
        "missing-file",
        "unsupported",
    ]


def test_a_page_fetches_a_map_that_is_a_sheet(run, site, tmp_path):
    user = tmx(tileset(f'<image source="{tmx()}"/>'), name="user.tmx")
    body = (
        "const map = await tilereel.loadMap(url); return [map.tilesets[0].tileCount, map.warnings]"
    )
    assert run(body, url=site.url(tmp_path / user)) == [2, []]
