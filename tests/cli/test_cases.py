"""The inputs with known answers, through the command."""

import json
import subprocess

import pytest
from helpers import assert_alike, cases, clip_flags, name_of, read, render, tiled_render, tilereel

# Turned and stretched tiles depend on the sampler: the share of drawn pixels that may differ.
SAMPLER_SHARE = {"tiled-hexagonal-rotations": 0.001, "tiled-sticker-knight": 0.001}
# A clip map's known pictures show what TileLayerRenderer draws by default.
TILES_ONLY = ["--no-layer-opacity", "--no-object-layers", "--no-image-layers"]


@pytest.mark.parametrize("folder", cases("clip-maps"), ids=name_of)
def test_clip_map(folder, tmp_path):
    case = read(folder / "case.json")
    for shot in case["shots"]:
        view = ["--camera={},{}".format(*shot["camera"]), "--size={}x{}".format(*shot["size"])]
        view += [f"--background={shot['background']}", f"--time={shot['time_ms']}"]
        picture = render(folder / case["map"], tmp_path, *clip_flags(folder), *TILES_ONLY, *view)
        assert_alike(picture, folder / shot["expect"], tolerance=1 if "alpha" in folder.name else 0)


@pytest.mark.parametrize("folder", cases("tiled"), ids=name_of)
def test_tiled_map_as_it_is_and_saved_and_packed(folder, tmp_path):
    case = read(folder / "case.json")
    source = folder / case["map"]
    hidden = [f"--hide-layer={name}" for name in case.get("hide_layers", [])]
    share = SAMPLER_SHARE.get(folder.name, 0)
    tilereel("convert", source, "-o", tmp_path / "saved.tmx")
    tilereel("convert", tmp_path / "saved.tmx", "-o", tmp_path / "saved.tmj")
    # Tiled 1.8 does not read repeating image layers from JSON, not even from its own.
    packed = "packed.tmx" if "repeat" in folder.name else "packed.tmj"
    tilereel("optimize", source, "-o", tmp_path / packed, "--verify", "--extrude=1")
    for shot in case["shots"]:
        picture = render(source, tmp_path, f"--time={shot['time_ms']}", *hidden)
        assert_alike(picture, folder / shot["expect"], tolerance=3, share=share)
    for name in ("saved.tmx", "saved.tmj"):
        tilereel("diff", source, tmp_path / name)
    shot = case["shots"][-1]
    for name in (packed, *(() if "note" in case else ("saved.tmx", "saved.tmj"))):
        picture = tiled_render(tmp_path / name, tmp_path, shot["time_ms"], *hidden)
        assert_alike(picture, folder / shot["expect"], tolerance=3, share=share)


@pytest.mark.parametrize(
    "folder", cases("tiled", lambda f: "note" not in read(f / "case.json")), ids=name_of
)
def test_tiled_finds_nothing_lost_in_a_save(folder, tmp_path):
    def as_tiled_reads_it(file):
        command = [
            "tiled",
            "--embed-tilesets",
            "--export-map",
            "json",
            file,
            tmp_path / "export.json",
        ]
        environment = {
            "QT_QPA_PLATFORM": "offscreen",
            "HOME": str(tmp_path),
            "LANG": "C.UTF-8",
            "PATH": "/usr/bin",
        }
        (tmp_path / "export.json").unlink(missing_ok=True)
        subprocess.run(command, check=True, capture_output=True, env=environment)
        document = json.loads((tmp_path / "export.json").read_text())
        return {key: value for key, value in document.items() if not key.startswith("next")}

    source = folder / read(folder / "case.json")["map"]
    tilereel("convert", source, "-o", tmp_path / "saved.tmj")
    tilereel("convert", tmp_path / "saved.tmj", "-o", tmp_path / "saved.tmx")
    assert as_tiled_reads_it(tmp_path / "saved.tmx") == as_tiled_reads_it(source)


@pytest.mark.parametrize("folder", cases("pipeline"), ids=name_of)
def test_editor_state(folder, tmp_path):
    expected, state = read(folder / "expect.json"), folder / "session-editor-state.json"
    if "merged" in expected:
        tilereel("merge", state, "-o", tmp_path)
        merged = read(tmp_path / state.name)["tilesets"][-1]
        assert {key: merged[key] for key in expected["merged"]} == expected["merged"]
        return
    tilereel("composite", state, "-o", tmp_path)
    composite = read(tmp_path / "composite.json")
    for tileset, wanted in zip(composite["tilesets"], expected["tilesets"], strict=True):
        tiles = {str(tile["id"]): tile for tile in tileset.get("tiles", [])}
        frames = {
            k: [[f["tileid"], f["duration"]] for f in t["animation"]]
            for k, t in tiles.items()
            if "animation" in t
        }
        properties = {
            k: {p["name"]: p["value"] for p in t["properties"]}
            for k, t in tiles.items()
            if "properties" in t
        }
        assert (frames, properties) == (wanted["animations"], wanted["properties"])
    if (folder / "expect-composite.json").exists():
        assert composite == read(folder / "expect-composite.json")
