"""Nesting within the limit needs no more than the 512 KiB of stack that macOS gives a thread."""

import json
import resource
from pathlib import Path

import pytest
from helpers import BIN, SANITIZED, capped, tilereel, write_sheet

# Sanitizers pad every frame. Without optimization, std::variant takes some twenty calls to copy or
# destroy each level of a Value.
STACK = (8 << 20) if SANITIZED else (1 << 20) if BIN.parent.name == "daily" else (512 << 10)
SIZE = 'tilewidth="4" tileheight="4"'
LAYER = '<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer>'
CONTENT = LAYER + '<objectgroup><object gid="2" y="4"/></objectgroup>'
CONTENT += '<imagelayer><image source="s.png"/></imagelayer>'


def within(depth, opening, inner, closing):
    return opening * depth + inner + closing * depth


def tmx(inner, orientation="orthogonal"):
    sheet = f'<tileset firstgid="1" name="s" {SIZE}><image source="s.png"/></tileset>'
    return f'<map orientation="{orientation}" width="1" height="1" {SIZE}>{sheet}{inner}</map>'


def groups(depth, inner=CONTENT):
    return within(depth, '<group name="g">', inner, "</group>")


def classes(depth):
    inner = within(
        depth, '<property name="c" type="class"><properties>', "", "</properties></property>"
    )
    return f"<properties>{inner}</properties>"


def lists(depth):
    inner = within(depth, '<item type="list">', "", "</item>")
    return f'<properties><property name="l" type="list">{inner}</property></properties>'


def tmj(groups_deep=0, value="0"):
    cells = '{"type": "tilelayer", "width": 1, "height": 1, "data": [1], "properties": '
    cells += f'[{{"name": "p", "type": "class", "value": {value}}}], "unknown": {value}}}'
    layers = within(groups_deep, '{"type": "group", "layers": [', cells, "]}")
    sheet = {"firstgid": 1, "name": "s", "image": "s.png", "tilewidth": 4, "tileheight": 4}
    head = {"type": "map", "width": 1, "height": 1, "tilewidth": 4, "tileheight": 4}
    return json.dumps({**head, "tilesets": [sheet]})[:-1] + f', "layers": [{layers}]}}'


def clip_map(value):
    cell = f'{{"pos": "0;0", "variant": 0, "properties": {{"p": {value}}}}}'
    layer = f'{{"name": "l", "type": "tile", "tiles": {{"0;0": {cell}}}, "unknown": {value}}}'
    head = {"meta": {"tile_size": "4;4", "map_size": "1;1"}, "resources": ["s.png"]}
    return json.dumps(head)[:-1] + f', "data": {{"layers": [{layer}]}}}}'


def members(depth):
    return within(depth, '{"a": ', "0", "}")


FOREIGN = f'<foreignjson name="unknown">{members(255)}</foreignjson>'
MAPS = {
    "groups.tmx": tmx(groups(253)),
    "isometric.tmx": tmx(groups(253), "isometric"),
    "classes.tmx": tmx(LAYER + classes(126)),
    "lists.tmx": tmx(LAYER + lists(252)),
    "foreign.tmx": tmx(groups(253, LAYER + FOREIGN + within(255, "<a>", "", "</a>"))),
    "template.tmx": tmx(
        groups(253, LAYER + '<objectgroup><object template="t.tx"/></objectgroup>')
    ),
    "groups.tmj": tmj(125),
    "classes.tmj": tmj(value=members(250)),
    "arrays.tmj": tmj(value=within(250, "[", "", "]")),
    "clips.json": clip_map(members(248)),
}
READING = ["check {}", "check .", "info {}", "render {} -o o.png", "diff {} {}"]
WRITING = ["convert {} -o o/m.tmx", "convert {} -o o/m.tmj", "convert {} -o c/m.json --to=clips"]
WRITING += ["convert {} -o p/m.json --for=phaser", "optimize {} -o k/m.tmx --verify --scale=2"]


@pytest.mark.parametrize("name", MAPS)
def test_every_command_on_a_small_stack(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet(Path("s.png"))
    Path("t.tx").write_text(f"<template><object>{classes(126)}</object></template>")
    Path(name).write_text(MAPS[name])
    small = capped(resource.RLIMIT_STACK, STACK)
    for command in READING:
        tilereel(*command.format(name, name).split(), **small)
    for command in WRITING:
        done = tilereel(*command.format(name).split(), status=(0, 1), **small)
        refusal = "only be orthogonal" if "isometric" in name and "=clips" in command else "[limit]"
        assert done.returncode == 0 or refusal in done.stderr, done.stderr
        if name == "groups.tmx":
            assert done.returncode == (".tmj" in command or "phaser" in command)
            assert done.returncode == 0 or "limit of 120 for JSON" in done.stderr
