"""The first release's requests about editor states, and a state with saved settings."""

import shutil
from pathlib import Path

from helpers import ask, read, tilereel

SAVED = Path(__file__).parent / "saved"
WITH_SETTINGS = Path(__file__).parent / "saved-settings/session-editor-state.json"


def saved_state(editor):
    shutil.copy(SAVED / "merged.png", editor.folder)
    return read(SAVED / "session-editor-state.json")


def test_analyze_and_merge(editor):
    state = saved_state(editor)
    (tileset,) = ask(editor, "POST", "/api/analyze", {"state": state})[1]["tilesets"]
    assert tileset["sheet"] == "merged.png"
    assert {"usual", "durations", "track", "dropped", "remedy"} <= set(tileset["animations"][0])
    assert tileset["animations"][0]["track"][0][0] in tileset["used"]
    assert ask(editor, "POST", "/api/merge", {"state": state})[0] == 400
    state["tilesets"] *= 2
    reply = ask(editor, "POST", "/api/merge", {"state": state, "tilesets": [0, 1]})[1]
    assert [each["filename"] for each in reply["state"]["tilesets"]] == ["merged-2.png"]


def test_generate_with_a_seed(editor):
    config = {"mapSize": {"mapWidth": 40, "mapHeight": 30}}
    request = {"sessionId": "a", "mapName": "mill", "seed": 1, "extrude": 1, "config": config}
    status, reply = ask(editor, "POST", "/generate", {**saved_state(editor), **request})
    assert (status, reply["map"]) == (200, "output/a/generated/mill.json")
    assert reply["animations"][0]["cells"] > 0
    assert {"generated/mill.png", "composite.json"} <= {file["name"] for file in reply["files"]}
    made = read(editor.folder / reply["map"])
    assert (made["width"], made["tilesets"][0]["spacing"]) == (40, 2)


def test_saved_settings_are_built(tmp_path):
    tilereel("build", WITH_SETTINGS, "-o", tmp_path / "a/mill.json")
    tilereel("build", WITH_SETTINGS, "-o", tmp_path / "b/mill.json", "--seed", 7)
    for name in ("mill.json", "map-2.json"):
        made = read(tmp_path / "a" / name)
        assert made == read(tmp_path / "b" / name)
        assert (made["width"], made["tilesets"][0]["spacing"]) == (14, 2)
