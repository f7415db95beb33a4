"""Merging sheets changes neither a town's title nor who has which role."""

import pytest
from helpers import ask, pixels, read, render, tilereel, write
from small_state import element, tileset


@pytest.mark.parametrize("merged", [[0, 1], [0, 2], [1, 2], [0, 1, 2]])
def test_the_town_is_as_it_was(editor, tmp_path, merged):
    folder = editor.folder
    tilesets = [
        tileset(folder, name, mapTitle=name, elements=[element(f"{name[0]}-001", base=[[0, 0]])])
        for name in ("a.png", "bb.png", "ccc.png")
    ]
    state = {"tilesets": tilesets}
    towns = []
    for each in (
        state,
        ask(editor, "POST", "/api/merge", {"state": state, "tilesets": merged})[1]["state"],
    ):
        tilereel("build", write(folder / "state.json", each), "--seed=1", "-o", tmp_path / "m.json")
        ground = pixels(render(tmp_path / "m.json", tmp_path))[0, 0]
        towns.append((read(tmp_path / "m.json")["properties"], list(ground)))
    assert towns[0] == towns[1]
    assert towns[0][0][-1]["value"] == "a.png"
