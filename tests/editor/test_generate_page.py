"""The Generate view, in Chromium against the real server."""

import re
import zipfile

from editor_page import STATE, click, enter, open_village, press, save
from editor_project import notice_disk
from generated import Generated
from helpers import ask, diagnostics, read, tilereel, write
from playwright.sync_api import expect
from small_state import animation, element, generate, open_state, tileset, write_state

ROCKS = [{**element("rock-001", collisions=[[0, 1]]), "quantity": 6}]
HUT = {
    **element("hut-001", collisions=[[0, 0], [0, 2]], change_points=[[0, 1]]),
    "interior": {"room": "home"},
}
HOME = {"name": "home", "tileOptions": {"groundTile": 10}}


def test_the_command_makes_the_map_that_was_liked(page, editor, tmp_path):
    open_state(page, editor, "Generate", elements=ROCKS)
    for label, value in (("Width", 31), ("Map name", "mill"), ("Title", "Mill Green")):
        enter(page, label, value)
    page.get_by_label("Extrude tiles").check()
    page.get_by_label("Block the border").uncheck()
    press(page, "Try another seed")
    expect(page.locator("#map-bar")).to_contain_text(re.compile(r"Mill Green: 31 . \d+ cells"))
    save(page)
    liked = editor.folder / "output/session/generated/mill.json"
    tilereel("build", editor.folder / STATE, "-o", tmp_path / "mill.json")
    assert read(tmp_path / "mill.json") == read(liked)
    config = write(tmp_path / "config.json", {"mapSize": {"mapWidth": 20}})
    flags = ("--seed", 1_000_001, "--extrude", 0, "--config", config)
    tilereel("build", editor.folder / STATE, "-o", tmp_path / "mill.json", *flags)
    other = read(tmp_path / "mill.json")
    assert (other["width"], other["tilesets"][0]["spacing"]) == (20, 0)
    page.reload()
    press(page, "Generate")
    seed = read(editor.folder / STATE)["tilereel"]["seed"]
    expect(page.get_by_label("Seed")).to_have_value(str(seed))


def test_states_with_one_id_keep_their_own_output(page, editor):
    theirs = write_state(editor.folder / "output/session")
    before = theirs.read_bytes()
    write_state(editor.folder / "cave", elements=ROCKS)
    open_state(page, editor, "Tiles")
    for state, folder in ((f"cave/{STATE}", 2), (STATE, 3), (f"cave/{STATE}", 2)):
        press(page, "Tilesets")
        with page.expect_response("**/api/analyze"):
            page.get_by_label("Editor state").select_option(state)
        press(page, "Generate")
        expect(page.get_by_role("link")).to_have_count(0)
        generate(page)
        expect(page.locator("#right")).to_contain_text(f"In output/session-{folder}/")
        save(page)
    assert theirs.read_bytes() == before
    assert [file.name for file in editor.folder.glob(f"output/*/{STATE}")] == [STATE]


def maps_in(editor):
    return sorted(
        (file.parts[-3], file.name) for file in editor.folder.glob("output/*/generated/[!.]*")
    )


def test_the_output_stays_put_and_holds_the_current_world_only(page, editor):
    def world(*names):
        return [("session", name + ending) for name in names for ending in (".json", ".png")]

    open_state(page, editor, "Generate", elements=[{**HUT, "quantity": 2}], rooms=[HOME])
    press(page, "Add another map")
    generate(page)
    assert len(maps_in(editor)) == 12
    enter(page, "Map name", "mühle")
    generate(page)
    assert len(maps_in(editor)) == 12
    page.get_by_role("button", name="Remove map-2").click()
    press(page, "Tilesets")
    press(page, "Elements")
    enter(page, "Quantity", 1)
    press(page, "Generate")
    generate(page)
    assert maps_in(editor) == sorted(world("mühle", "mühle-hut-001-n0"))
    assert diagnostics(editor.folder / "output/session/generated") == []

    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as a zip").click()
    assert download.value.suggested_filename == "session.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
    generated = editor.folder / "output/session/generated"
    assert held == {name: (generated / name).read_bytes() for _, name in maps_in(editor)}


def test_a_map_that_was_changed_is_replaced_only_when_asked(page, editor):
    open_state(page, editor, "Generate", elements=ROCKS)
    generate(page)
    file = editor.folder / "output/session/generated/map.json"
    changed = write(file, {**read(file), "mine": 1}).read_text()
    press(page, "Try another seed")
    expect(page.locator("#right .error")).to_contain_text("it was changed after Tilereel wrote it")
    assert file.read_text() == changed
    press(page, "Replace the changed files")
    expect(page.locator("#right")).to_contain_text("In output/session/")
    assert "mine" not in read(file)


def test_links_never_give_the_world_of_another_tab(page, editor):
    open_state(page, editor, "Generate", elements=ROCKS)
    generate(page)
    names = ("Download all as a zip", "generated/map.json")
    links = [page.get_by_role("link", name=name).get_attribute("href") for name in names]
    assert [ask(editor, "GET", link)[0] for link in links] == [200, 200]
    other = {**read(editor.folder / STATE), "tilereel": {"seed": 99}}
    ask(editor, "POST", "/api/build", {"state": other})
    assert [ask(editor, "GET", link)[0] for link in links] == [409, 409]
    notice_disk(page)
    expect(page.locator("#map-bar")).to_contain_text("something else has changed its files")
    expect(page.get_by_role("link")).to_have_count(0)


def test_a_request_names_and_titles_its_towns(editor):
    request = {
        "sessionId": "s",
        "tilesets": [tileset(editor.folder)],
        "seed": 1,
        "mapTitle": "Mill",
    }
    towns = {"mapsInformation": [{"mapName": "east"}, {"mapName": "west", "mapTitle": "West"}]}
    for config, maps in ((None, {"map": "Mill"}), (towns, {"east": "Mill", "west": "West"})):
        reply = ask(editor, "POST", "/generate", {**request, "config": config})[1]
        assert {each["name"]: each["title"] for each in reply["maps"]} == maps
        assert {name for _, name in maps_in(editor)} >= {f"{name}.json" for name in maps}


def test_the_faults_of_a_room_lead_to_the_room(page, editor):
    bed = {**element("bed-001", collisions=[[3, 2], [3, 3]]), "rooms": ["home"], "quantity": 9}
    rooms = [{**HOME, "width": 4, "height": 4}]
    open_state(page, editor, "Generate", elements=[HUT, bed], rooms=rooms)
    press(page, "Generate map")
    error = page.locator("#right .error")
    expect(error).to_contain_text(re.compile(r"a room size of \d+x\d+ fits"))
    error.get_by_role("button", name="home").click()
    expect(page.get_by_label("Width", exact=True)).to_have_value("4")
    press(page, "Elements")
    enter(page, "Floors above", 1)
    expect(page.locator("#left")).to_contain_text(
        "room 'home' has no furniture named stairs-up-001"
    )


def test_a_new_spot_keeps_everything_out_of_its_water(page, editor, tmp_path):
    open_state(page, editor, "Spots", elements=[{**ROCKS[0], "quantity": 150}])
    press(page, "Add spot")
    press(page, "Spot tile")
    click(page, "#sheet", 3, 3)
    save(page)
    config = write(tmp_path / "config.json", {"mapSize": {"mapWidth": 24, "mapHeight": 24}})
    tilereel("build", editor.folder / STATE, "--config", config, "-o", tmp_path / "m.json")
    made = Generated(tmp_path / "m.json")
    assert len(made.on("spot_001-collisions")) == 25
    assert not made.on("spot_001") & made.on("rock")


def test_naming_a_town_or_adding_one_does_not_change_it(page, editor):
    def layout(name):
        generate(page)
        layers = read(editor.folder / f"output/village/generated/{name}.json")["layers"]
        return [[gid > 0 for gid in layer["data"]] for layer in layers]

    press(open_village(page, editor), "Generate")
    liked = layout("map")
    enter(page, "Map name", "mill")
    press(page, "Add another map")
    assert layout("mill") == liked


def test_an_old_result_does_not_look_current(page, editor):
    open_state(page, editor, "Generate", tileAnimations=[animation("sway", 5, 6)])
    generate(page)
    press(page, "sway")
    page.get_by_label("Skip tile animations").check()
    press(page, "Generate")
    expect(page.locator("#map-bar")).to_contain_text("Out of date")
    expect(page.locator("#map-stage .surface")).to_have_css("opacity", "0.3")
    expect(page.get_by_role("link")).to_have_count(0)
    generate(page)
    expect(page.locator("#right")).to_contain_text("turn off “Skip tile animations”")
    expect(page.locator("#map-stage .surface")).to_have_css("opacity", "1")

    refusal = {"error": "out of memory", "code": "failed"}
    page.route("**/api/map", lambda route: route.fulfill(status=400, json=refusal))
    enter(page, "Width", 12)
    generate(page)
    expect(page.locator("#right")).to_contain_text("it cannot be shown: out of memory")
    expect(page.locator("#map-bar")).to_contain_text(re.compile(r"12 . \d+ cells"))


def test_faults_speak_of_the_screen_and_lead_to_it(page, editor):
    unused = tileset(editor.folder, "b.png", side=8, tileOptions={})
    open_state(page, editor, "Generate", unused, elements=ROCKS, tileOptions={})
    press(page, "Generate map")
    page.locator("#right").get_by_role("button", name="Tiles").click()
    press(page, "Ground")
    click(page, "#sheet", 1, 1)
    press(page, "Generate")
    expect(page.locator("#right")).not_to_contain_text("no ground")
    enter(page, "Width", 4)
    enter(page, "Height", 4)
    press(page, "Generate map")
    expect(page.locator("#right .error")).to_contain_text("“Width and Height”")
    enter(page, "Width", "")
    enter(page, "Height", "")
    generate(page)
    expect(page.locator("#right .error, #right .warning")).to_have_count(0)


def test_many_warnings_are_counted(page, editor):
    open_state(page, editor, "Tiles", tileOptions={"groundTile": 5, "groundTiles": [99] * 11})
    page.get_by_text("3 more").click()
    expect(page.locator("#left .warning:visible")).to_have_count(11)


def test_an_interior_is_made_and_entered(page, editor):
    house = element("hut-001", collisions=[[0, 0], [0, 2]], change_points=[[0, 1]])
    open_state(page, editor, "Elements", elements=[house, element("bed-001", collisions=[[3, 3]])])
    press(page, "New room")
    press(page, "Floor")
    click(page, "#sheet", 2, 2)
    enter(page, "Name", "home")
    press(page, "Elements")
    expect(page.get_by_label("Interior")).to_have_value("home")
    enter(page, "Title", "Hut")
    press(page, "bed-001")
    page.get_by_label("home").check()
    press(page, "Generate")
    enter(page, "Title", "Town")
    press(page, "Add another map")
    generate(page)
    expect(page.get_by_label("One of 4 maps")).to_have_value("map")
    for name, title in (("map", "Town - Hut"), (None, "Town:")):
        name = name or page.get_by_label("One of 4 maps").input_value()
        shown = read(editor.folder / f"output/session/generated/{name}.json")
        cell = next(
            each["value"]
            for layer in shown["layers"]
            for each in layer.get("properties", [])
            if each["name"].startswith("change-point-for-")
        )
        click(page, "#map", cell % shown["width"], cell // shown["width"])
        expect(page.locator("#map-bar")).to_contain_text(title)
    assert any(layer["name"].startswith("bed-001") for layer in shown["layers"])


def test_every_control_is_in_sight_at_1024(page, editor):
    page.set_viewport_size({"width": 1024, "height": 700})
    open_state(page, editor, "Animations", elements=ROCKS)
    for step in ("Add animation", "Elements", "Solid · 1", "Generate", "Generate map"):
        press(page, step)
        expect(page.get_by_role("button", name="Fit")).to_be_in_viewport(ratio=1)
        assert page.evaluate(
            """[...document.querySelectorAll("aside, .bar, body")].every(
                (each) => each.scrollWidth <= each.clientWidth)"""
        )
