"""A map that a game changes, in Node."""

import shutil

import pytest
from helpers import HARBOUR, VILLAGE, assert_alike, read, render, write
from PIL import Image, ImageOps
from web import WALK, node, pond_map


@pytest.fixture
def on_map(tmp_path):
    """Runs code that has a `map`, and `said(act)`, which gives the message that `act` throws."""
    start = """const map = await tilereel.loadMap(file);
        const said = (act) => { try { act(); } catch (error) { return error.message; } };"""
    return lambda body, file=WALK, **values: node(start + body, tmp_path, file=file, **values)


def test_cells_blocks_and_gids(on_map):
    seen = on_map(
        """const block = { x: 2, y: 1, width: 3, height: 2 }, flip = 0x80000000;
        const before = map.getCells("ground", block);
        map.setCells("ground", block, [1, 0, 102, 4 | flip, 5, 6]);
        map.setCell("ground", { x: 3, y: 2 }, 201);
        map.setCell("ground", { x: 4, y: 2 }, { tileset: 0, tile: 8, flipV: true });
        const after = map.getCells("ground", block);
        const tile = map.getTileAt("ground", { x: 2, y: 2 });
        map.setCells("ground", block, before);
        return [[...before], [...after], after instanceof Uint32Array, tile.tile, tile.flipH,
          map.gidOf(tile), map.tileOf(102).tileset, [...map.getCells("ground", block)]];"""
    )
    cells = read(WALK)["layers"][0]["data"]
    before = cells[26:29] + cells[50:53]
    after = [1, 0, 102, 4 | 1 << 31, 201, 9 | 1 << 30]
    assert seen == [before, after, True, 3, True, 4 | 1 << 31, 1, before]


def test_every_lookup_sees_the_edits_of_objects(on_map):
    seen = on_map(
        """const names = () => map.objects.map((each) => each.name), seen = { first: names() };
        const start = map.getObject("start"), position = { x: 40, y: 60 };
        const id = map.addObject("marks", {
          name: "coin", className: "Loot", position, tile: 50, properties: { worth: 3, old: 1 } });
        const coin = map.getObject(id);
        seen.added = [names(), coin.position, coin.tile.tile, coin.layer === map.getLayer("marks")];
        map.setLayer("marks", { visible: true });
        map.setObject(coin, { position: { x: 80, y: 60 }, properties: { old: null } });
        const [found] = map.findObjects({ className: "Loot" });
        seen.moved = [found.position.x, found.properties, coin.position.x];
        seen.picked = map.pick({ x: 88, y: 54 }).objectId === id;
        seen.othersStay = map.getObject("start") === start;
        map.setLayer("marks", { offset: { x: 5, y: 0 } });
        seen.withLayer = map.getObject(coin).position.x;
        const saved = map.changes();
        map.removeObject(id);
        seen.removed = [names(), map.getObject(id), map.findObjects({ name: "coin" })];
        map.apply(saved);
        seen.back = names();
        return seen;"""
    )
    assert seen == {
        "first": ["start"],
        "added": [["start", "coin"], {"x": 40, "y": 60}, 49, True],
        "moved": [80, {"worth": 3}, 40],
        "picked": True,
        "othersStay": True,
        "withLayer": 85,
        "removed": [["start"], None, []],
        "back": ["start", "coin"],
    }


def test_an_object_names_its_layer_in_a_clip_map(on_map, tmp_path):
    document = read(file := pond_map(tmp_path))
    things = document["layers"][-1]
    document["layers"].append(things | {"id": 9, "name": "more", "objects": []})
    write(file, document)
    on_map(
        """map.addObject("more", { tile: 1, position: { x: 8, y: 8 } });
        tilereel.convert(map.save("m.tmj").files.at(-1), "clips/m.json", { to: "clips" });""",
        file,
    )
    document = read(file := tmp_path / "clips/m.json")
    for layer in document["data"]["layers"]:
        if layer.get("objects"):
            layer["objects"] = {"1": next(iter(layer["objects"].values()))}
    refused, left = on_map(
        """const refused = said(() => map.removeObject(1));
        map.removeObject(map.objects[1]);
        return [refused, map.objects.map((each) => each.layer.name)];""",
        write(file, document),
    )
    assert "layer" in refused
    assert left == ["things"]


def test_a_layer_follows_its_settings_and_its_groups(on_map):
    seen = on_map(
        """const things = map.getLayer("things"), group = map.getLayer("standing");
        const area = { x: 0, y: 0, ...map.size }, count = () => map.colliders(area).length;
        const before = count();
        map.setLayer("standing", { visible: false, offset: { x: 3, y: 0 }, collides: true });
        map.setLayer(things, { opacity: 0.5, tint: [9, 8, 6.6] });
        map.setLayer(things, { offset: { x: 1, y: 2 }, ySort: true });
        const { visible, opacity, tint, offset, ySort, collides, own } = things;
        return [{ visible, opacity, tint, offset, ySort, collides }, own, count() > before,
          things.groups[0] === group, group.kind, map.layers.includes(group)];"""
    )
    own = {"opacity": 0.5, "tint": [9, 8, 7, 255], "ySort": True}
    assert seen == [
        own | {"visible": False, "offset": {"x": 4, "y": 2}, "collides": True},
        own | {"visible": True, "offset": {"x": 1, "y": 2}, "collides": False},
        True,
        True,
        "group",
        False,
    ]


def test_terrain_and_what_the_file_says(on_map, tmp_path):
    seen = on_map(
        """map.setTerrain("ground", new Set([{ x: 2, y: 2 }]), "water");
        const around = [...map.getCells("ground", { x: 1, y: 1, width: 3, height: 3 })];
        const at = (x) => map.getTerrain("ground", { x, y: 2 }), terrains = [at(2), at(6)];
        map.setTerrain("ground", [{ x: 6, y: 2 }], null);
        const { tint } = map.getLayer("roof");
        return [map.terrains, around, terrains, at(6), map.background, tint];""",
        pond_map(tmp_path),
    )
    corners = [2, 6, 4, 3, 15, 12, 1, 9, 8]
    assert seen == [
        ["grass", "water"],
        [1 + each for each in corners],
        ["water", "grass"],
        None,
        [16, 32, 48, 255],
        [255, 128, 64, 255],
    ]


def test_a_generated_town_has_links_and_walls(tmp_path):
    links, walls = node(
        """tilereel.build(state, "town/map.json", { seed: 3 });
        const map = await tilereel.loadMap("town/map.json");
        return [map.links, map.colliders({ x: 0, y: 0, ...map.size }).length];""",
        tmp_path,
        state=VILLAGE,
    )
    layers = read(tmp_path / "town/map.json")["layers"]
    names = {each["name"] for layer in layers for each in layer.get("properties", [])}
    assert {f"return-point-for-{each['from']}" for each in links["arrivals"]} & names
    assert {f"change-point-for-{each['to']}" for each in links["doors"]} <= names
    assert walls > 0


def test_copies_are_independent_and_changes_merge(on_map):
    seen = on_map(
        """const row = (of) => [...of.getCells("decks", { x: 0, y: 0, width: 3, height: 1 })];
        map.setCell("decks", { x: 0, y: 0 }, 1);
        const other = map.copy(), third = map.copy();
        other.setCell("decks", { x: 1, y: 0 }, 2);
        for (const each of [map, third]) each.setCell("decks", { x: 2, y: 0 }, 3);
        map.apply(other.changes(), { merge: true });
        third.apply(other.changes());
        const merged = row(map);
        map.dispose();
        return [merged, row(other), row(third)];"""
    )
    assert seen == [[1, 2, 3], [1, 2, 0], [1, 2, 0]]


PLAY = """
map.setCell("props", { x: 8, y: 8 }, null);
map.setCells("ground", { x: 1, y: 1, width: 2, height: 1 }, [4, 5]);
map.setLayer("canopy", { opacity: 0.4 });
"""


@pytest.mark.parametrize("name", ["m.json", "m.tmj"])
def test_a_saved_file_looks_like_the_map(name, on_map, tmp_path):
    files = on_map(
        PLAY
        + """tilereel.exportPicture(map, "now.png", { time: 700 });
        return map.save(`out/${name}`).files;""",
        HARBOUR,
        name=name,
    )
    assert files[-1].endswith(name)
    assert_alike(render(tmp_path / "out" / name, tmp_path, "--time=700"), tmp_path / "now.png", 3)


def test_a_fetched_map_has_no_files_to_save(on_map, site):
    assert "changes()" in on_map('return said(() => map.save("m.json"))', site.url(HARBOUR))


def test_reloading_keeps_the_edits(on_map, tmp_path):
    folder = shutil.copytree(HARBOUR.parent, tmp_path / "harbour")
    ImageOps.mirror(Image.open(folder / "harbour.png")).save(tmp_path / "new.png")
    difference, code = on_map(
        PLAY
        + """const fs = await import("node:fs"), before = map.copy();
        fs.writeFileSync("harbour/harbour.png", "spoilt");
        const code = await map.reload().catch((error) => error.diagnostic.code);
        const untouched = tilereel.diff(map, before);
        fs.copyFileSync("new.png", "harbour/harbour.png");
        await map.reload();
        const fresh = await tilereel.loadMap(file);
        fresh.apply(map.changes());
        const differs = tilereel.diff(map, before) !== null;
        return [[untouched, tilereel.diff(map, fresh), differs], code];""",
        folder / HARBOUR.name,
    )
    assert (difference, code) == ([None, None, True], "bad-image")


def test_a_playback_is_copied_listed_and_saved(on_map):
    seen = on_map(
        """const playback = new tilereel.Playback();
        const id = playback.trigger("fittings", { x: 1, y: 2 }, "a", 50, { after: "restore" });
        playback.setSpeed(100, 2, { clip: "foam" });
        const copy = playback.copy();
        playback.cancel(id);
        const loaded = tilereel.Playback.fromData(JSON.parse(JSON.stringify(copy)));
        return [id, playback.triggers, loaded.triggers, loaded.settings,
          loaded.position(300, loaded.settings[0])];"""
    )
    cells = {"x": 1, "y": 2, "width": 1, "height": 1}
    trigger = {"id": seen[0], "layer": "fittings", "cells": cells, "clip": "a", "start": 50}
    assert seen[1:] == [
        [],
        [trigger | {"after": "restore", "nextClip": None}],
        [{"layer": None, "clip": "foam", "speed": 2, "paused": False}],
        500,
    ]


REFUSED = {
    'map.setLayer("grund", {})': "no layer is named 'grund'",
    'map.setLayer("ground", { opacty: 1 })': "'opacty' is not one of visible, opacity",
    'map.setLayer("ground", { visible: false, opacity: NaN })': "opacity must be a finite",
    'map.setLayer("ground", { opacity: null })': "opacity must be a finite",
    'map.setLayer("ground", { offset: { x: 1 } })': "offset.y",
    'map.setLayer("ground", { offset: null })': "offset.x",
    'map.setLayer("ground", { tint: [0, NaN, 0] })': "tint must be",
    'map.setLayer("ground", { tint: [0, 256, 0] })': "tint must be",
    'map.setLayer("ground", { tint: "red" })': "tint must be",
    'map.setLayer("ground", { collides: "no" })': "true or false",
    'map.setCell("ground", cell, NaN)': "gid",
    'map.setCell("ground", cell)': "gid",
    'map.setCell("ground", cell, 9999)': "9999",
    'map.setCell("ground", cell, { tileset: 0, tile: 1, fliph: true })': "'fliph'",
    'map.setCell("marks", cell, 1)': "marks",
    'map.setCells("ground", block, [1, 2, 3])': "3",
    'map.setCells("ground", block, [1, NaN])': "gid",
    'map.setCells("ground", block, new Uint32Array([1, 9999]))': "9999",
    'map.setTerrain("ground", [cell], "lava")': "lava",
    'map.setTerrain("ground", [cell])': "null to erase",
    'map.setTerrain("ground", [[1, 2]], null)': "cell 0 must be {x, y}",
    'map.addObject("ground", {})': "ground",
    'map.addObject("marks", { positon: cell })': "'positon'",
    "map.setObject(1, { rotation: NaN })": "rotation must be a finite",
    "map.setObject(1, { name: null })": "name must be a string",
    "map.setObject(1, { properties: { hp: NaN } })": "properties/hp",
    "map.setObject(1, { tile: NaN })": "gid",
    "map.setObject(1)": "fields",
    "map.removeObject(77)": "77",
    "map.removeObject(NaN)": "id must be",
    "map.removeObject(map.getObject('none'))": "one of the map's objects",
    "map.findObjects({ class: 'a' })": "'class'",
    "map.apply(map.changes(), { merged: true })": "'merged'",
    "map.apply({})": "error:",
    "tilereel.Playback.fromData([])": "error:",
    'map.save("m.tmj", { forphaser: true })': "'forphaser'",
    "map.objects.pop()": "Cannot",
    "map.layers.pop()": "Cannot",
    "map.terrains.push('a')": "Cannot",
    "map.links.doors.push({})": "Cannot",
    "map.objects[0].position.x = 1": "read only",
    "map.objects[0].properties.a = 1": "not extensible",
    "map.layers[0].opacity = 0": "setLayer()",
    "map.layers[0].offset.x = 1": "read only",
    "map.background = [0, 0, 0]": "only a getter",
    'map.getTileAt("ground", cell).tile = 1': "read only",
}


def test_misuse_throws_and_changes_nothing(on_map):
    acts = ", ".join(f"() => {{ {call} }}" for call in REFUSED)
    messages, before, after = on_map(
        f"""const cell = {{ x: 1, y: 1 }}, block = {{ ...cell, width: 2, height: 1 }};
        const before = map.changes();
        return [[{acts}].map(said), before, map.changes()];"""
    )
    said = dict(zip(REFUSED, messages, strict=True))
    assert {call: text for call, text in said.items() if REFUSED[call] not in (text or "")} == {}
    assert before == after
