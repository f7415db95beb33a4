"""The requests about clips and maps that the first release's editor took."""

import shutil

from helpers import HARBOUR, ask, read


def post(editor, route, **request):
    return ask(editor, "POST", f"/api/{route}", request)


def test_the_listing_and_the_frames_of_clips(editor):
    listing = post(editor, "examples")[1]
    assert "harbour/harbour.json" in listing["maps"]
    assert {"name", "states", "maps", "sidecars", "images"} <= set(listing)
    frames = [{"sheet": "a.png", "variant": n, "duration_ms": 50} for n in (3, 4)]
    assert post(editor, "clips", sidecar={"clips": {"c": {"frames": frames}}})[1] == {
        "clips": [{"name": "c", "frames": [["a.png", 3, 50], ["a.png", 4, 50]]}]
    }


def test_assignments_by_index_are_shown_saved_and_taken_back(editor):
    shutil.copytree(HARBOUR.parent, editor.folder, dirs_exist_ok=True)
    path, original = HARBOUR.name, read(HARBOUR)
    scene = post(editor, "scene", path=path)[1]
    assert (scene["isClipMap"], scene["sidecars"]) == (True, ["harbour.tanim.json"])
    assert (scene["sheets"][0]["name"], scene["sheets"][0]["tileWidth"]) == ("harbour.png", 16)
    assert {figure[3] for figure in scene["figures"]} == {layer["id"] for layer in scene["layers"]}

    rock = original["data"]["layers"][2]["tiles"]["1;8"]["variant"]
    assignments = [
        {"tileset": 0, "tile": rock, "clip": "torch"},
        {"layer": 0, "x": 5, "y": 12, "clip": "torch"},
    ]
    shown = post(editor, "scene", path=path, assignments=assignments)[1]
    assert shown["figures"] != scene["figures"]
    request = {"path": path, "version": scene["version"], "assignments": assignments}
    reply = post(editor, "assign", **request)[1]
    assert post(editor, "assign", **request)[0] == 409
    assert post(editor, "scene", path=path)[1]["figures"] == shown["figures"]

    back = [each for inverse in reversed(reply["inverses"]) for each in inverse]
    post(editor, "assign", path=path, version=reply["version"], assignments=back)
    assert read(editor.folder / path) == original
