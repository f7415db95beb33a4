"""Many warnings of one kind do not hide one of another."""

import shutil
from collections import Counter

from helpers import SEEDS, diagnostics, read, write, write_sheet


def counted_codes(file):
    found = diagnostics(file)
    notes = [each["message"] for each in found if each["code"] == "more-warnings"]
    return Counter(each["code"] for each in found), notes


def test_in_a_sidecar(tmp_path):
    good = {"sheet": "a.png", "variant": 0}
    clips = {"a": {"frames": [3] * 250 + [good]}, "b": {"frames": [good], "mode": "odd"}}
    codes, notes = counted_codes(write(tmp_path / "a.tanim.json", {"clips": clips}))
    assert codes == {"bad-frame": 100, "more-warnings": 1, "bad-clip-option": 1}
    assert "bad-frame" in notes[0]


def test_in_binding(tmp_path):
    write_sheet(tmp_path / "a.png")
    frames = [{"sheet": "a.png", "variant": tile} for tile in (0, 1)]
    write(tmp_path / "a.tanim.json", {"clips": {"known": {"frames": frames}}})
    asks = [{"anim_clip": f"unknown-{number}"} for number in range(1200)]
    asks.append({"anim_clip": "known", "anim_offset_ms": "soon"})
    cells = {x: {"pos": f"{x};0", "variant": 0, "properties": ask} for x, ask in enumerate(asks)}
    layers = [{"name": "l", "type": "tile", "tiles": cells}]
    document = {"meta": {"tile_size": "4;4"}, "resources": ["a.png"], "data": {"layers": layers}}
    codes, _ = counted_codes(write(tmp_path / "m.json", document))
    assert codes == {"unknown-clip": 100, "more-warnings": 1, "bad-offset": 1}


def test_in_an_editor_state(tmp_path):
    shutil.copy(SEEDS / "image.png", tmp_path)
    state = read(SEEDS / "state.json")
    state["tilesets"][0]["tileAnimations"] = [{"name": "no base"}] * 150
    state["tilesets"][0]["elements"] *= 2
    codes, _ = counted_codes(write(tmp_path / "state.json", state))
    assert (codes["dropped-animation"], codes["more-warnings"]) == (100, 1)
    assert codes["duplicate-element"] > 0
