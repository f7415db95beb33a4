"""convert --sidecar-dir, and maps that live among each other's clips."""

import pytest
from helpers import diagnostics, read, tilereel, write, write_sheet


def tiled_map(folder, name, sheets=("water.png",), duration=100, **tileset):
    """One animated cell for each sheet."""
    size = {"tilewidth": 4, "tileheight": 4}
    frames = [{"tileid": 1, "duration": duration}, {"tileid": 2, "duration": 50}]
    tiles = [{"id": 0, "animation": frames}]
    (folder / "art").mkdir(exist_ok=True)
    for sheet in sheets:
        write_sheet(folder / "art" / sheet)
    tilesets = [
        {"firstgid": 1 + 16 * n, "image": f"art/{sheet}", **size, "tiles": tiles, **tileset}
        for n, sheet in enumerate(sheets)
    ]
    layer = {"type": "tilelayer", "name": "l", "data": [each["firstgid"] for each in tilesets]}
    grid = {"width": len(sheets), "height": 1, **size}
    return write(folder / f"{name}.tmj", {**grid, "tilesets": tilesets, "layers": [layer]})


def convert(source, folder="data/animations", status=0):
    output = source.parent / f"data/maps/{source.stem}.json"
    options = ("-o", output, "--sidecar-dir", source.parent / folder)
    return output, tilereel("convert", source, *options, status=status).stderr


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_maps_share_the_sidecar_of_a_sheet_and_a_second_run_adds_nothing(tmp_path):
    sidecar = tmp_path / "data/animations/water.tanim.json"
    own = {"mine": {"direction": "reverse", "frames": [{"sheet": "water", "variant": 3}], "x": 1}}
    write(sidecar, {"note": "kept", "clips": own})
    sources = [tiled_map(tmp_path, "a", ("water.png", "lava.png")), tiled_map(tmp_path, "b")]
    maps = [convert(source)[0] for source in sources]
    saved = read(sidecar)
    assert list(saved["clips"]) == ["mine", "a-water-0", "b-water-0"]
    assert (saved["note"], saved["clips"]["mine"]) == ("kept", own["mine"])
    lava = read(sidecar.with_name("lava.tanim.json"))
    assert (
        lava["tileset"] == lava["clips"]["a-lava-0"]["frames"][0]["sheet"] == "../../art/lava.png"
    )
    before = contents(tmp_path)
    assert [convert(source)[1] for source in sources] == ["", ""]
    assert contents(tmp_path) == before
    assert diagnostics(*maps) == []
    for source, output in zip(sources, maps, strict=True):
        tilereel("diff", source, output)


@pytest.mark.parametrize("holder", ["animations/water", "animations/other", "maps/other"])
@pytest.mark.parametrize("variant", [9, "malformed"])
def test_a_clip_of_the_same_name_survives(holder, variant, tmp_path):
    clip = {"frames": [{"sheet": "water.png", "variant": variant}]}
    file = write(tmp_path / f"data/{holder}.tanim.json", {"clips": {"a-water-0": clip}})
    source = tiled_map(tmp_path, "a")
    output, said = convert(source)
    assert ("name-taken" in said) == (variant == 9 or holder.endswith("water"))
    assert read(file)["clips"]["a-water-0"] == clip
    tilereel("diff", source, output)
    before = contents(tmp_path)
    convert(source)
    assert contents(tmp_path) == before


def test_a_repacked_sheet_names_its_sidecar(tmp_path):
    source = tiled_map(tmp_path, "a", margin=1)
    for _ in range(2):
        output, _ = convert(source)
        (sidecar,) = (tmp_path / "data/animations").iterdir()
        assert (sidecar.name, read(sidecar)["tileset"]) == ("a.tanim.json", "../maps/a.png")
        assert len(read(sidecar)["clips"]) == 1
        tilereel("diff", source, output)


@pytest.mark.parametrize("text", ['{"clips": {"a": ', "[]"])
def test_nothing_is_written_if_a_sidecar_cannot_be_added_to(text, tmp_path):
    write(tmp_path / "data/animations/water.tanim.json", 0).write_text(text)
    source = tiled_map(tmp_path, "a", ("lava.png", "water.png"))
    before = contents(tmp_path)
    assert "water.tanim.json" in convert(source, status=1)[1]
    assert contents(tmp_path) == before


def test_a_folder_that_is_not_searched_is_pointed_out(tmp_path):
    source = tiled_map(tmp_path, "a")
    assert "sidecar-elsewhere" in convert(source, "clips")[1]
    options = ("-o", tmp_path / "a.tmx", "--sidecar-dir", tmp_path)
    assert "only a clip map" in tilereel("convert", source, *options, status=2).stderr


def test_maps_in_one_folder_do_not_warn_about_each_others_clips(tmp_path):
    maps = [tmp_path / f"out/{name}.json" for name in "ab"]
    for output in maps:
        source = tiled_map(tmp_path, output.stem, (f"{output.stem}.png",))
        assert tilereel("convert", source, "-o", output).stderr == ""
    assert diagnostics(*maps) == []
    assert tilereel("convert", maps[0], "-o", tmp_path / "back.tmj").stderr == ""
