"""Converted maps in real Godot, against `render` and the scene's own colliders.

It is one test, since starting Godot takes longer than most maps do.
"""

import os
import random
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from aseprite_files import busy_map
from godot_maps import clip_map, tiled_map
from godot_project import Project, needs_godot
from helpers import (
    HARBOUR,
    ROOT,
    SHARED,
    VILLAGE,
    cases,
    clip_flags,
    own_cases,
    pixels,
    read,
    render,
    tilereel,
    write,
)
from PIL import Image
from tilereel import Scene, load_map

RANDOM_MAPS = int(os.environ.get("TILEREEL_GODOT_MAPS", "12"))
BACKGROUND = "#406080"


@dataclass
class Job:
    name: str
    source: Path
    flags: list = field(default_factory=list)
    times: tuple = (0, 170, 1333, 3_600_250)
    # A blend mode needs something to blend with.
    background: str = ""
    points: list = field(default_factory=list)
    scene: str = "level.tscn"


def case_jobs(kind):
    for folder in (cases if SHARED.is_dir() else own_cases)(kind):
        case = read(folder / "case.json")
        flags = clip_flags(folder) if kind == "clip-maps" else []
        if folder.name == "bad-files":  # No conversion takes a broken sidecar.
            flags = ["--no-clips"]
        times = {shot["time_ms"] for shot in case["shots"]} | {1333}
        yield Job(f"{kind}-{folder.name}", folder / case["map"], flags, tuple(times))


def all_jobs(folder):
    yield from case_jobs("clip-maps")
    yield from case_jobs("tiled")
    for kind in ("tiled-current", "phaser"):
        for case in own_cases(kind):
            background = BACKGROUND if case.name == "blend-modes" else ""
            yield Job(f"{kind}-{case.name}", case / "map.tmx", times=(170,), background=background)
    yield Job("harbour", HARBOUR)
    yield Job("aseprite", busy_map(folder / "aseprite"), times=(0, 120, 170, 360))
    yield Job("walk", ROOT / "examples/walk/walk.tmj")
    # 7 and 25 sort by half a pixel, and 37 has flipped colliders that overlap.
    for seed in {*range(RANDOM_MAPS), 25, 37}:
        source, rng = tiled_map(folder / f"random-{seed}", seed), random.Random(seed)
        points = [(rng.uniform(0, 90), rng.uniform(0, 70)) for _ in range(300)]
        yield Job(f"random-{seed}", source, background=BACKGROUND, points=points)
    for seed in range(RANDOM_MAPS // 3):
        yield Job(f"random-clips-{seed}", clip_map(folder / f"random-clips-{seed}", seed))


def world_jobs(project, folder):
    tilereel("build", VILLAGE, "--seed=3", "-o", project.folder / "maps/world/town.tscn")
    tilereel("build", VILLAGE, "--seed=3", "-o", folder / "world/town.json")
    maps = sorted((folder / "world").glob("*.json"))
    assert len(maps) > 1
    points = [(x * 16 + 5.3, y * 16 + 9.6) for x in range(20) for y in range(20)]
    return [Job("world", file, points=points, scene=f"{file.stem}.tscn") for file in maps]


def picture_faults(job, shots, folder):
    background = [f"--background={job.background}"] if job.background else []
    for shot in shots:
        options = [*job.flags, *background, f"--time={shot['time_ms']}"]
        wanted = pixels(render(job.source, folder, *options))
        # A transparent viewport is premultiplied already.
        got = np.asarray(Image.open(shot["file"]).convert("RGBA"), dtype=np.int32)
        assert got.shape == wanted.shape, job.name
        errors = abs(got - wanted).max(axis=2)
        if errors.max() > 3:
            yield f"{job.name}, {shot['time_ms']} ms: {(errors > 3).sum()} by up to {errors.max()}"


def collider_faults(job, solid):
    scene = Scene(load_map(job.source), tile_clips=list(job.source.parent.glob("*.tanim.json")))
    for (x, y), is_solid in zip(job.points, solid, strict=True):
        near = scene.colliders((x - 1, y - 1, 2, 2), current_time_ms=0)
        # On an edge, either answer will do.
        around = [(x + dx, y + dy) for dx in (-0.4, 0, 0.4) for dy in (-0.4, 0, 0.4)]
        if is_solid not in {any(each.shape.contains(at) for each in near) for at in around}:
            yield f"{job.name}: ({x:.1f}, {y:.1f}) is {'solid' if is_solid else 'open'}"


@needs_godot
def test_every_map_looks_and_collides_as_its_source(tmp_path):
    (tmp_path / "game").mkdir()
    project = Project(tmp_path / "game")
    jobs = list(all_jobs(tmp_path))
    for job in jobs:
        project.convert(job.name, job.source, *job.flags)
    jobs += world_jobs(project, tmp_path)
    orders = [
        {
            "scene": f"res://maps/{job.name}/{job.scene}",
            "background": job.background,
            "points": job.points,
            "shots": [
                {"time_ms": time, "file": str(tmp_path / f"{job.name}-{job.scene}-{time}.png")}
                for time in job.times
            ],
        }
        for job in jobs
    ]
    write(project.folder / "jobs.json", orders)
    shutil.copy(Path(__file__).with_name("probe.gd"), project.folder)
    project.import_files()
    solid = project.run("probe.gd")

    faults = list(project.complaints)
    for job, order, answers in zip(jobs, orders, solid, strict=True):
        faults += picture_faults(job, order["shots"], tmp_path)
        if job.points:
            assert any(answers), job.name
            faults += collider_faults(job, answers)
    assert not faults, "\n".join(faults)
    for job in jobs:
        if job.name != "world":  # It would be refused if Godot's saving counted as an edit.
            project.convert(job.name, job.source, *job.flags)
