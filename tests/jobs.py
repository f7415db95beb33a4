"""Every job, as each front is asked for it. All must write and report the same."""

import json
import re
import shutil
from typing import NamedTuple

from helpers import HARBOUR, ROOT, VILLAGE, read, tilereel, write
from saving import LEDGER, map_with_clip, relative_contents, sidecar, tiled_map

MERGEABLE = ROOT / "tests/cases/pipeline/merge-remap-stacked"


class Job(NamedTuple):
    name: str
    inputs: list[str]
    output: str
    flags: list[str]
    python: dict
    node: dict


def job(name, inputs, output, flags="", python=None, node=None):
    """Node's options are by default Python's, in camel case."""
    camel = {re.sub("_(.)", lambda m: m[1].upper(), k): v for k, v in (python or {}).items()}
    return Job(name, inputs.split(), output, flags.split(), python or {}, node or camel)


MAP, STATE = "harbour/harbour.json", f"village/{VILLAGE.name}"
TILES_ONLY = {"object_layers": False, "image_layers": False, "layer_opacity": False}
NO_PARTS = "--no-object-layers --no-image-layers --no-layer-opacity"
JOBS = [
    job("render", MAP, "out/a.gif", "--size=64x64", {"size": [64, 64]},
        {"size": {"width": 64, "height": 64}}),
    job("render", "parts/m.json", "out/a.png"),
    job("render", "parts/m.json", "out/a.png", NO_PARTS, TILES_ONLY),
    job("render", MAP, "out/a.png", "--hide-layer=props --hide-layer=x",
        {"hide_layers": ["props", "x"]}),
    job("render", "odd/m.tmj", "out/a.apng"),
    job("render", "odd/m.tmj", "out/a.png", "--no-clips", {"tile_clips": []}, {"clips": []}),
    job("render", "odd/m.tmj", "out/a.png", "--clips=odd/more",
        {"tile_clips": "odd/more"}, {"clips": ["odd/more"]}),
    job("check", "odd parts/m.json none.tmj", ""),
    job("diff", "odd/m.tmj odd/plain.tmj", "out/a.png"),
    job("diff", "parts/m.json parts/bare.json", "out/a.png"),
    job("diff", "parts/m.json parts/bare.json", "out/a.png", NO_PARTS, TILES_ONLY),
    job("convert", MAP, "out/m.tmx"),
    job("convert", MAP, "out/m.json", "--for=phaser", {"for_phaser": True}),
    job("convert", "parts/m.json", "out/m.tmj", NO_PARTS, TILES_ONLY),
    job("convert", "odd/m.tmj", "out/m.json"),
    job("convert", "odd/plain.tmj", "out/taken.json", "--to=clips", {"to": "clips"}),
    job("convert", "odd/plain.tmj", "out/m.json", "--sidecar-dir=out/a", {"sidecar_dir": "out/a"}),
    job("convert", "odd/sheet.json", "out/m.tanim.json"),
    job("optimize", MAP, "out/taken.tmj", "--extrude=1 --verify", {"extrude": 1, "verify": True}),
    job("optimize", "odd/m.tmj", "out/old.tmj", "--drop-unused-clips", {"drop_unused_clips": True}),
    job("optimize", "parts/m.json", "out/m.tmj", "--scale=2", {"scale": 2}),
    job("composite", STATE, "out", "--force", {"force": True}),
    job("merge", f"mergeable/{VILLAGE.name}", "out", "--resize=smaller", {"resize": "smaller"}),
    job("generate", "made/map-generator-config.json", "out/m.json", "--seed=3", {"seed": 3}),
    job("build", STATE, "out/taken.json", "--seed=3 --extrude=1", {"seed": 3, "extrude": 1}),
]  # fmt: skip


def name_of_job(each):
    return " ".join([each.name, *each.inputs, *each.flags])


def write_project(folder):
    """The inputs of JOBS. Some give warnings, and the output folder is not empty."""
    shutil.copytree(HARBOUR.parent, folder / "harbour")
    shutil.copytree(VILLAGE.parent, folder / "village")
    shutil.copytree(MERGEABLE, folder / "mergeable")
    tilereel("composite", STATE, "-o", "made", cwd=folder)

    map_with_clip(folder / "odd/m.tmj")
    tiled_map(folder / "odd/plain.tmj")
    sidecar(folder / "odd/m.tanim.json", water=[1, 2, 99], door=[3, 4])
    sidecar(folder / "odd/more/other.tanim.json", water=[7])
    side = {"w": 4, "h": 4}
    frames = [{"frame": {"x": 0, "y": 0, **side}}]
    write(folder / "odd/sheet.json", {"frames": frames, "meta": {"size": side, "image": "s.png"}})

    tilereel("convert", "odd/plain.tmj", "--to=clips", "-o", "parts/bare.json", cwd=folder)
    document = read(folder / "parts/bare.json")
    document["data"]["layers"][0]["opacity"] = 0.5
    write(folder / "parts/m.json", document)

    tilereel("optimize", "odd/m.tmj", "-o", "out/old.tmj", cwd=folder)
    (folder / "out/taken.png").write_text("mine")
    (folder / "out/composite.json").write_text("mine")
    return folder


def by_command(each, folder):
    """What the job has said, as {"warnings", "removed"}, and whether a diff found a difference."""
    output = ["-o", each.output] if each.output else []
    done = tilereel(each.name, *each.inputs, *output, *each.flags, cwd=folder, status=(0, 1))
    assert done.returncode == 0 or each.name in ("diff", "check"), done.stderr
    return {
        "warnings": done.stderr.splitlines(),
        "removed": re.findall("^deleted (.*), which", done.stdout, re.MULTILINE),
        "differs": "the maps differ" in done.stdout,
    }


def assert_same_as_command(each, project, tmp_path, by_front):
    """by_front(job, folder) gives the same, and the "files" of a job that lists them."""
    ours, theirs = (shutil.copytree(project, tmp_path / name) for name in ("command", "front"))
    expected, report = by_command(each, ours), by_front(each, theirs)
    files = report.pop("files", None)
    assert json.loads(json.dumps(report)) == expected
    after, before = relative_contents(theirs), relative_contents(project)
    assert after == relative_contents(ours)
    written = {str(file) for file, held in after.items() if held and before.get(file) != held}
    assert files is None or set(files) == written - {f"out/{LEDGER}"}
