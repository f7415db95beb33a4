"""A game whose files are in an archive, a package or memory."""

import importlib
import importlib.resources
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import tilereel
from helpers import HARBOUR, SEEDS, VILLAGE


def harbour_files():
    """The map and its sidecar in maps/, and the sheets in art/."""
    files = {f"art/{file.name}": file.read_bytes() for file in HARBOUR.parent.glob("*.png")}
    document = json.loads(HARBOUR.read_text())
    for tileset in document["resources"]["tilesets"]:
        tileset["path"] = "../art/" + tileset["path"]
    files["maps/häfen.json"] = json.dumps(document).encode()
    files["maps/h.tanim.json"] = HARBOUR.with_suffix(".tanim.json").read_bytes()
    return files


def zipped(files, target=None):
    target = target or io.BytesIO()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return zipfile.ZipFile(target)


def assert_is_the_harbour(data, clips):
    renderer = tilereel.TileLayerRenderer(data, tile_clips=clips)
    loose = tilereel.TileLayerRenderer(
        tilereel.load_map(HARBOUR), tile_clips=tilereel.find_tileanims(HARBOUR.parent)
    )
    assert data.warnings + renderer.warnings == []
    assert tilereel.diff(renderer, loose) is None
    renderer.reload_clips(None)
    assert tilereel.diff(renderer, loose) is not None
    renderer.reload_clips(clips)
    assert tilereel.diff(renderer, loose) is None


def test_a_zip_path():
    maps = zipfile.Path(zipped(harbour_files())) / "maps"
    data = tilereel.load_map(maps / "häfen.json")
    assert_is_the_harbour(data, tilereel.find_tileanims(maps))
    assert_is_the_harbour(data, maps / "h.tanim.json")
    assert_is_the_harbour(data, tilereel.load_tile_anim_file(maps / "h.tanim.json"))
    assert_is_the_harbour(data, HARBOUR.with_suffix(".tanim.json"))


@pytest.mark.parametrize("kind", ["zipped", "namespace"])
def test_a_package(kind, tmp_path, monkeypatch):
    package = f"game_{kind}"
    files = {f"{package}/{name}": content for name, content in harbour_files().items()}
    if kind == "zipped":
        zipped({**files, f"{package}/__init__.py": b""}, tmp_path / "path").close()
    else:
        zipped(files).extractall(tmp_path / "path")
    monkeypatch.syspath_prepend(tmp_path / "path")
    root = importlib.resources.files(package)
    assert_is_the_harbour(
        tilereel.load_map(root / "maps" / "häfen.json"), tilereel.find_tileanims(root / "maps")
    )
    assert_is_the_harbour(tilereel.load_map("maps/häfen.json", files=root), "maps/h.tanim.json")


@pytest.mark.parametrize(
    "wrap", [dict, zipped, lambda files: files.get, lambda files: zipped(files).read]
)
def test_files_of_each_kind(wrap):
    files = wrap(harbour_files())
    assert_is_the_harbour(tilereel.load_map("maps/häfen.json", files=files), "maps/h.tanim.json")
    found = [path.as_posix() for path in tilereel.find_tileanims("maps", files=files)]
    assert found == ([] if callable(files) else ["maps/h.tanim.json"])
    with pytest.raises(tilereel.MapParseError, match="missing-file"):
        tilereel.load_map(HARBOUR, files=files)


def test_sidecars_of_one_name_from_several_places():
    def archive_with(clip):
        sidecar = {"clips": {clip: {"frames": []}}}
        return zipfile.Path(zipped({"a.tanim.json": json.dumps(sidecar)}), "a.tanim.json")

    clips = [
        archive_with("first"),
        HARBOUR.with_suffix(".tanim.json"),
        archive_with("second"),
        "gone.tanim.json",
    ]
    warnings = tilereel.TileLayerRenderer(tilereel.load_map(HARBOUR), tile_clips=clips).warnings
    assert [each.code for each in warnings] == ["empty-clip", "empty-clip", "missing-file"]
    assert "'second'" in warnings[1]


def test_what_a_function_raises_reaches_the_caller_on_any_thread():
    def read(path):
        if path.endswith(".png"):
            raise zipfile.BadZipFile(path)
        return harbour_files().get(path)

    with ThreadPoolExecutor() as pool, pytest.raises(zipfile.BadZipFile, match="art/"):
        pool.submit(tilereel.load_map, "maps/häfen.json", files=read).result()
    with pytest.raises(TypeError):
        tilereel.load_map("m.json", files=lambda path: 7)


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj", "map-clips.json"])
def test_a_map_from_an_archive_is_saved_with_all_that_it_needs(name, tmp_path):
    seeds = zipfile.Path(zipped({f"in/{file.name}": file.read_bytes() for file in SEEDS.iterdir()}))
    tilereel.convert(seeds / "in" / name, tmp_path / "m.tmx")
    assert tilereel.diff(tmp_path / "m.tmx", SEEDS / name) is None


def test_the_pipeline_reads_from_an_archive(tmp_path):
    village = zipfile.Path(
        zipped({file.name: file.read_bytes() for file in VILLAGE.parent.iterdir()})
    )
    for name, state in (("packed", village / VILLAGE.name), ("loose", VILLAGE)):
        tilereel.build(state, tmp_path / name / "built/m.json", seed=1)
        tilereel.composite(state, tmp_path / name)

    def tree(folder):
        return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}

    assert tree(tmp_path / "packed") == tree(tmp_path / "loose") != {}


def test_an_integer_of_any_size_arrives_exactly():
    large = 12345678901234567890123
    layer = {"name": "l", "type": "tile", "properties": {"large": large, "low": -large}}
    layer["tiles"] = {"k": {"pos": "0;0", "variant": 0}}
    document = {"meta": {"tile_size": "4;4"}, "data": {"layers": [layer]}}
    data = tilereel.load_map("m.json", files={"m.json": json.dumps(document).encode()})
    assert data.get_layer("l").properties == layer["properties"]
    renderer = tilereel.TileLayerRenderer(data)
    renderer.set_cell("l", 0, 0, tilereel.Tile(properties={"id": large}))
    assert renderer.inspect("l", 0, 0).painted.properties == {"id": large}
