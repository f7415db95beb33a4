"""What the server replies to the requests about projects, clips, maps and editor states."""

import shutil

from helpers import HARBOUR, ROOT, ask, read

SAVED = ROOT / "tests/compat/saved"


def post(editor, route, **request):
    status, reply = ask(editor, "POST", route, request)
    assert status == 200, reply
    return reply


def saved_state(editor):
    shutil.copy(SAVED / "merged.png", editor.folder)
    return read(SAVED / "session-editor-state.json")


def test_the_examples_are_listed_by_kind(editor):
    listing = post(editor, "/api/examples")
    assert listing["name"] == editor.folder.name
    assert "harbour/harbour.json" in listing["maps"]
    assert "harbour/harbour.png" in listing["images"]
    assert listing["sidecars"] == ["harbour/harbour.tanim.json"]
    assert listing["states"] == ["village/session-editor-state.json"]


def test_a_clip_is_given_in_playing_order(editor):
    frames = [{"sheet": "a.png", "variant": n, "duration_ms": 50} for n in (3, 4)]
    sidecar = {"clips": [{"name": "c", "clip": {"frames": frames}}]}
    (clip,) = post(editor, "/api/play", sidecar=sidecar, sheets=["b.png", "a.png"])["clips"]
    assert clip["timing"] == {"frames": [0, 1], "starts": [0, 50], "period": 100}
    assert [frame["sheet"] for frame in clip["frames"]] == [1, 1]


def test_clips_for_a_tile_and_a_cell_are_shown_saved_and_taken_back(editor):
    shutil.copytree(HARBOUR.parent, editor.folder, dirs_exist_ok=True)
    path = HARBOUR.name
    scene = post(editor, "/api/map", path=path)
    tileset = scene["tilesets"][0]
    assert scene["sidecars"] == ["harbour.tanim.json"]
    assert (tileset["name"], tileset["sheet"]["tileWidth"]) == ("harbour.png", 16)

    def clips_seen(**work):
        key = post(editor, "/api/map", path=path, **work)["key"]
        points = ({"x": x * 16 + 8, "y": y * 16 + 8} for x, y in ((1, 8), (5, 12)))
        return [post(editor, "/api/probe", scene=key, point=at)["hit"]["clip"] for at in points]

    layers = read(HARBOUR)["data"]["layers"]
    rock, ground = layers[2]["tiles"]["1;8"]["variant"], layers[0]["tiles"]["5;12"]["variant"]
    targets = [
        {**tileset["target"], "tile": rock},
        {**scene["layers"][0]["target"], "x": 5, "y": 12, "tile": ground},
    ]
    marks = []
    for target in targets:
        marks += post(editor, "/api/marks", path=path, target=target, clip="torch")["marks"]
    assert [mark["target"]["isCell"] for mark in marks] == [False, True]
    assert "torch" not in clips_seen()
    assert clips_seen(marks=marks) == ["torch"] * 2

    assert post(editor, "/api/save", marks=marks)["conflicts"] == []
    assert clips_seen() == ["torch"] * 2
    post(editor, "/api/save", marks=[{**m, "clip": m["was"], "was": m["clip"]} for m in marks])
    assert (editor.folder / path).read_bytes() == HARBOUR.read_bytes()


def test_a_state_is_analyzed(editor):
    (tileset,) = post(editor, "/api/analyze", state=saved_state(editor))["tilesets"]
    assert tileset["sheet"] == "merged.png"
    assert {"usual", "durations", "timing", "dropped", "remedy"} <= set(tileset["animations"][0])
    assert tileset["blocks"][0][0] in tileset["used"]


def test_a_merge_needs_two_tilesets_and_takes_a_free_name(editor):
    state = saved_state(editor)
    assert ask(editor, "POST", "/api/merge", {"state": state})[0] == 400
    state["tilesets"] *= 2
    merged = post(editor, "/api/merge", state=state, tilesets=[0, 1])["state"]
    assert [each["filename"] for each in merged["tilesets"]] == ["merged-2.png"]


def test_generate_builds_the_maps_if_it_gets_a_seed(editor):
    config = {"mapSize": {"mapWidth": 40, "mapHeight": 30}}
    request = {"sessionId": "a", "mapName": "mill", "seed": 1, "extrude": 1, "config": config}
    reply = post(editor, "/generate", **saved_state(editor) | request)
    assert reply["map"] == "output/a/generated/mill.json"
    assert reply["animations"][0]["cells"] > 0
    assert {"generated/mill.png", "composite.json"} <= {file["name"] for file in reply["files"]}
    made = read(editor.folder / reply["map"])
    assert (made["width"], made["tilesets"][0]["spacing"]) == (40, 2)
