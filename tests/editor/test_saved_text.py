"""Random edits of random JSON in several layouts, saved through the server."""

import copy
import json
import random

import pytest
from editor_project import changed_lines
from helpers import ask

LAYOUTS = {
    "tabs and CRLF": lambda tree: json.dumps(tree, indent="\t").replace("\n", "\r\n") + "\r\n",
    "three spaces": lambda tree: json.dumps(tree, indent=3, ensure_ascii=False),
    "one line": json.dumps,
    "no blanks": lambda tree: json.dumps(tree, separators=(",", ":")),
}
SCALARS = (0, 1, -7, 16.67, 12345678901234567890, None, True, "", "a", 'é\\", ]}', "name")


def random_tree(rng, depth):
    kind = rng.randrange(3) if depth else 0
    if kind == 0:
        return rng.choice(SCALARS)
    children = [random_tree(rng, depth - 1) for _ in range(rng.randrange(5))]
    keys = rng.sample(("name", "id", "a", "b", '"', "é"), len(children))
    return children if kind == 1 else dict(zip(keys, children, strict=True))


def places(tree):
    """Each container in the tree, with each of its keys."""
    if isinstance(tree, dict | list):
        for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from places(tree[key])


def edit(rng, items):
    owner, key = rng.choice(list(places(items)))
    way = rng.randrange(4)
    if way == 0 and owner is not items:
        del owner[key]
    elif way == 1 and isinstance(owner, list):
        owner.insert(rng.randrange(len(owner)), owner.pop(key))
    elif way == 2 and isinstance(owner, list):
        owner.insert(key, random_tree(rng, 2))
    else:
        owner["new" if way == 2 else key] = random_tree(rng, 2)


def saved_text(editor, text, now):
    file = editor.folder / "state.json"
    file.write_bytes(text.encode())
    opened = ask(editor, "POST", "/api/open", {"path": file.name})[1]
    tree = json.loads(text)
    document = {**opened, "path": file.name, "opened": tree, "saved": tree, "now": now}
    assert ask(editor, "POST", "/api/save", {"documents": [document]})[1]["conflicts"] == []
    return file.read_bytes().decode()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_save_holds_the_edits_and_one_value_is_one_line(editor, layout):
    rng, lay_out = random.Random(layout), LAYOUTS[layout]
    for _ in range(30):
        tree = {"tilesets": [5, *(random_tree(rng, 3) for _ in range(3))]}
        text, now = lay_out(tree), copy.deepcopy(tree)
        scalars = [(o, key) for o, key in places(now) if not isinstance(o[key], dict | list)]
        owner, key = rng.choice(scalars)
        owner[key] = "edited"
        saved = saved_text(editor, text, now)
        assert saved == lay_out(now)
        assert sorted(line[0] for line in changed_lines(text, saved)) == ["+", "-"]

        for _ in range(3):
            edit(rng, now["tilesets"])
        saved = saved_text(editor, text, now)
        assert json.dumps(json.loads(saved), sort_keys=True) == json.dumps(now, sort_keys=True)
        assert ("\n" in saved.replace("\r\n", "")) == ("\n" in text.replace("\r\n", ""))
