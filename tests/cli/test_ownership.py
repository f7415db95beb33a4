"""A file that the user did not name goes only if it is ours, unchanged, and needed by no map."""

import json
import os
import shutil

import pytest
from helpers import SEEDS, VILLAGE, read, tilereel, write, write_sheet
from saving import LEDGER, assert_plays_alike, contents, map_with_clip, names, sidecar, tiled_map


@pytest.fixture
def game(tmp_path):
    """A project with two versions of a map."""
    (tmp_path / "game/.git").mkdir(parents=True)
    tiled_map(tmp_path / "game/src/old.tmj")
    tiled_map(tmp_path / "game/src/new.tmj", (0, 4, 5))
    return tmp_path / "game"


def pack(game, version, output="out/town.tmj"):
    return tilereel("optimize", game / f"src/{version}.tmj", "-o", game / output)


def test_art_that_the_replaced_map_used_is_kept(game):
    tiled_map(game / "out/town.tmj", sheet="town.png")
    art = (game / "out/town.png").read_bytes()
    assert "no record of writing it" in pack(game, "new").stderr
    assert (game / "out/town.png").read_bytes() == art
    assert_plays_alike(game / "src/new.tmj", game / "out/town.tmj")


def test_a_sheet_that_was_painted_on_is_kept_for_good(game):
    pack(game, "old")
    art = write_sheet(game / "out/town.png").read_bytes()
    assert "it was changed" in pack(game, "new").stderr
    assert pack(game, "old").stderr == ""
    assert (game / "out/town.png").read_bytes() == art
    assert names(game / "out") == ["town-2.png", "town.png", "town.tmj"]


@pytest.mark.parametrize("other", ["out/a/b/inn.tmx", "inn.tmj", "levels/é & co/inn.tmx"])
@pytest.mark.parametrize("output", ["out/town.tmj", "out/deep/er/l'été 1.tmj"])
def test_another_map_keeps_its_sheet_wherever_it_lies(other, output, game):
    pack(game, "old", output)
    tilereel("convert", game / output, "-o", game / other)
    assert "inn.tm" in pack(game, "new", output).stderr
    assert_plays_alike(game / "src/old.tmj", game / other)
    assert_plays_alike(game / "src/new.tmj", game / output)

    (game / other).unlink()
    assert "deleted" in pack(game, "new", output).stdout
    assert len(list((game / output).parent.glob("*.png"))) == 1
    assert_plays_alike(game / "src/new.tmj", game / output)


def test_without_a_checkout_the_project_reaches_to_the_input(game):
    (game / ".git").rmdir()
    pack(game, "old", "a/b/c/town.tmj")
    tilereel("convert", game / "a/b/c/town.tmj", "-o", game / "levels/inn.tmx")
    pack(game, "new", "a/b/c/town.tmj")
    assert_plays_alike(game / "src/old.tmj", game / "levels/inn.tmx")


def as_tileset(game):
    tileset = {"type": "tileset", "tilewidth": 4, "tileheight": 4, "image": "../out/town.png"}
    write(game / "sets/t.tsj", tileset)


def as_state(game):
    write(game / "art/state.json", {"tilesets": [{"filePath": "../out/town.png"}]})


def as_image_layer_with_escapes(game):
    layers = [{"type": "imagelayer", "image": "..\\out/town.png"}]
    file = tiled_map(game / "levels/sky.tmj", layers=layers)
    file.write_text(file.read_text().replace("/", "\\/"))


def through_a_link(game):
    tiled_map(game / "levels/inn.tmj", sheet="alias.png")
    (game / "levels/alias.png").unlink()
    (game / "levels/alias.png").symlink_to("../out/town.png")


def as_broken_map(game):
    (game / "inn.tmx").write_text("<<<<<<< ours\n<image source='out/town.png'/>")


def as_sidecar(game):
    sidecar(game / "out/doors.tanim.json", "town.png", door=[0])


@pytest.mark.parametrize(
    "use",
    [as_tileset, as_state, as_image_layer_with_escapes, through_a_link, as_broken_map, as_sidecar],
)
def test_each_way_of_needing_a_sheet(use, game):
    pack(game, "old")
    before = (game / "out/town.png").read_bytes()
    use(game)
    assert "needs it" in pack(game, "new").stderr
    assert (game / "out/town.png").read_bytes() == before


def test_what_only_mentions_a_sheet_does_not_hold_it(game):
    pack(game, "old")
    write(game / "assets.json", {"files": [{"url": "out/town.png"}]})
    shutil.copytree(game / "out", game / "dist")
    (game / "dist/broken.tmj").write_text('{"image": "town.png"')
    assert pack(game, "new").stderr == ""
    assert names(game / "out") == ["town.png", "town.tmj"]
    assert_plays_alike(game / "src/old.tmj", game / "dist/town.tmj")


def test_a_folder_is_still_ours_after_a_checkout_on_windows(game):
    source = game / "src/old.tmj"
    tilereel("convert", source, "--to=clips", "-o", game / "out/m.json")
    (game / "out").rename(game / "moved")
    for name in ("m.json", "m.tanim.json", LEDGER):
        file = game / "moved" / name
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    done = tilereel("convert", game / "src/new.tmj", "--to=clips", "-o", game / "moved/m.json")
    assert done.stderr == ""
    assert names(game / "moved") == ["m.json", "m.png", "m.tanim.json"]


def test_what_is_no_longer_needed_is_deleted_and_the_ledger_with_it(game):
    tilereel("convert", game / "src/old.tmj", "--to=clips", "-o", game / "out/m.json")
    done = tilereel("convert", game / "src/old.tmj", "-o", game / "out/m.json")
    assert done.stdout.count("deleted") == 2
    assert os.listdir(game / "out") == ["m.json"]


def test_a_map_that_is_written_over_its_original_keeps_what_it_needs(game):
    pack(game, "old")
    shutil.copy(game / "out/town.tmj", game / "out/copy.tmj")
    assert tilereel("convert", game / "out/copy.tmj", "-o", game / "out/town.tmj").stderr == ""
    assert_plays_alike(game / "src/old.tmj", game / "out/town.tmj")


@pytest.mark.parametrize("name", ["../src/s.png", "/etc/hostname", "linked/s.png", "link.png"])
def test_a_ledger_reaches_nothing_outside_its_folder(name, game):
    tilereel("composite", VILLAGE, "-o", game / "c")
    sheet = next((game / "c").glob("*.png"))
    shutil.copy(sheet, game / "src/s.png")
    (game / "c/linked").symlink_to("../src")
    (game / "c/link.png").symlink_to("../src/s.png")
    line = next(x for x in (game / "c" / LEDGER).read_text().splitlines() if sheet.name in x)
    with (game / "c" / LEDGER).open("a") as ledger:
        ledger.write("<<<<<<< ours\n" + line.replace(sheet.name, name) + "\n")
    assert "deleted" not in tilereel("composite", VILLAGE, "-o", game / "c").stdout
    assert (game / "c/link.png").read_bytes() == sheet.read_bytes()


def test_a_name_that_differs_only_in_case_is_taken(game):
    (game / "out").mkdir()
    write_sheet(game / "out/Town.PNG")
    pack(game, "old")
    assert names(game / "out") == ["Town.PNG", "town-2.png", "town.tmj"]


@pytest.mark.parametrize("output", ["build\\town.tmj", "nul.tmj", "a:b?.tmj"])
def test_a_sheet_gets_a_name_that_works_everywhere(output, game):
    pack(game, "old", f"out/{output}")
    (sheet,) = (game / "out").glob("*.png")
    assert not set(sheet.name) & set("\\:?")
    assert sheet.stem != "nul"
    assert_plays_alike(game / "src/old.tmj", game / "out" / output)


def test_no_map_refers_to_a_path_with_a_backslash(game):
    source = tiled_map(game / "a\\b/m.tmj")
    assert "backslash" in tilereel("convert", source, "-o", game / "out/m.tmx", status=1).stderr
    assert not (game / "out").exists()


def test_an_edited_config_stays_and_goes_on_working(tmp_path):
    tilereel("composite", VILLAGE, "-o", tmp_path)
    config = tmp_path / "map-generator-config.json"
    original = config.read_bytes()
    write(config, read(config) | {"mapTitle": "Mill Green"})
    done = tilereel("composite", VILLAGE, "-o", tmp_path)
    assert "[name-taken]" in done.stderr
    assert "generate " + str(tmp_path / "map-generator-config-2.json") in done.stdout
    assert tilereel("composite", VILLAGE, "-o", tmp_path).stderr == ""
    assert read(config)["mapTitle"] == "Mill Green"
    tilereel("generate", config, "--seed=1", "-o", tmp_path / "maps/m.json")

    tilereel("composite", VILLAGE, "-o", tmp_path, "--force")
    assert config.read_bytes() == original
    assert not (tmp_path / "map-generator-config-2.json").exists()


@pytest.mark.parametrize(
    ("command", "state", "name"),
    [
        ("composite", VILLAGE, "composite.json"),
        ("merge", SEEDS / "state.json", "session-editor-state.json"),
    ],
)
@pytest.mark.parametrize("is_ours", [True, False])
def test_a_file_that_must_keep_its_name_needs_force(command, state, name, is_ours, tmp_path):
    tilereel(command, state, "-o", tmp_path / "clean")
    if is_ours:
        tilereel(command, state, "-o", tmp_path / "out")
    write(tmp_path / "out" / name, {"mine": True})
    before = contents(tmp_path)
    said = tilereel(command, state, "-o", tmp_path / "out", status=1).stderr
    assert name in said
    assert "--force" in said
    assert contents(tmp_path) == before
    tilereel(command, state, "-o", tmp_path / "out", "--force")
    for file in (name, LEDGER):
        assert (tmp_path / "out" / file).read_bytes() == (tmp_path / "clean" / file).read_bytes()


def test_no_force_replaces_an_input(tmp_path):
    tilereel("merge", SEEDS / "state.json", "-o", tmp_path)
    state = tmp_path / "session-editor-state.json"
    document = read(state)
    document["tilesets"].append({**document["tilesets"][0], "filename": "other.png"})
    write(state, document)
    before = contents(tmp_path)
    assert (
        "[overwrites-input]" in tilereel("merge", state, "-o", tmp_path, "--force", status=1).stderr
    )
    assert contents(tmp_path) == before


def test_elements_that_the_state_has_lost_are_deleted_unless_changed(tmp_path):
    state = shutil.copytree(VILLAGE.parent, tmp_path / "art") / VILLAGE.name
    tilereel("composite", state, "-o", tmp_path / "c")
    before = set((tmp_path / "c/elements").iterdir())
    document = read(state)
    plain = [each for each in document["tilesets"][0]["elements"] if "interior" not in each]
    for each in plain[:2]:
        document["tilesets"][0]["elements"].remove(each)
    write(state, document)
    (changed,) = (file for file in before if plain[0]["name"] in file.name)
    changed.write_text(changed.read_text() + " ")
    assert "[left-behind]" in tilereel("composite", state, "-o", tmp_path / "c").stderr
    (gone,) = before - set((tmp_path / "c/elements").iterdir())
    assert plain[1]["name"] in gone.name


@pytest.mark.parametrize("shared", [[], ["--sidecar-dir=out"]])
@pytest.mark.parametrize("key", ["anim_clip", "plays"])
def test_renaming_a_clip_touches_only_the_clip_property(shared, key, tmp_path):
    source = tiled_map(tmp_path / "in/a.tmj")
    convert = ["convert", source, "--to=clips", f"--clip-property={key}"]
    tilereel(*convert, "-o", tmp_path / "first/m.json")
    (name,) = read(tmp_path / "first/m.tanim.json")["clips"]
    document = read(source)
    document["tilesets"][0]["tiles"][0]["properties"] = [{"name": "sound", "value": name}]
    write(source, document)
    sidecar(tmp_path / "out/other.tanim.json", "m.png", **{name: [7]})
    tilereel(*convert, "-o", "out/m.json", *shared, cwd=tmp_path)
    text = json.dumps(read(tmp_path / "out/m.json"))
    assert f'"sound": "{name}"' in text
    assert f'"{key}": "{name}-2"' in text


def test_clips_that_a_game_triggers_keep_their_names_beside_their_source(tmp_path):
    source = map_with_clip(tmp_path / "m.tmj")
    for tiles in ([3, 4], [5, 6, 7]):
        sidecar(tmp_path / "m.tanim.json", water=[1, 2], door=tiles)
        assert tilereel("optimize", source, "-o", tmp_path / "packed.tmj").stderr == ""
        clips = read(tmp_path / "packed.tanim.json")["clips"]
        assert {name: len(clip["frames"]) for name, clip in clips.items()} == {
            "water": 2,
            "door": len(tiles),
        }
        assert tilereel("check", tmp_path, "--strict").stderr == ""
    tilereel("optimize", source, "-o", tmp_path / "packed.tmj", "--drop-unused-clips")
    assert names(tmp_path) == ["m.tanim.json", "m.tmj", "packed.png", "packed.tmj", "s.png"]
