"""Random edits, changes on disk, conflict choices and undos, against the server. No save takes an
animation from a map unless it has asked first."""

import copy
import itertools
import random
import re

import pytest
from editor_project import TILED_MAP, clip, contents, sidecar, write_project
from helpers import ask, read, write

SIDECARS = ("town/town.tanim.json", "wild/cave.tanim.json")


class Project:
    """The files, and what the maps play once every broken file is mended."""

    def __init__(self, folder, chance):
        self.folder, self.chance = write_project(folder), chance
        (folder / "wild/pit.tmx").write_text(TILED_MAP.format("3,3,3,3"))
        self.whole = {}  # The text of each broken file.
        self.names = (f"name{number}" for number in itertools.count())

    def text(self, path):
        return self.whole.get(path) or (self.folder / path).read_text()

    def maps(self):
        names = contents(self.folder)
        return [name for name in names if name.endswith((".tmx", ".json")) and name not in SIDECARS]

    def playing(self):
        """For each map that plays a clip, that clip's first tile, which no edit changes."""
        found = {}
        for path in self.maps():
            holder = self.text("art/shared.tsx" if path.endswith(".tmx") else path)
            name = re.search(r'anim_clip"(?:: | value=)"(\w+)"', holder)[1]
            own = self.text(SIDECARS[path.startswith("wild")])
            if tile := re.search(rf'"{name}":.*?"variant": (\d+)', own, re.S):
                found[path] = tile[1]
        return found

    def copy_map(self):
        path = self.chance.choice(self.maps())
        copied = (self.folder / path).with_stem(next(self.names))
        copied.write_text(self.text(path))

    def retime(self):
        if (path := self.chance.choice(SIDECARS)) not in self.whole:
            tree = read(self.folder / path)
            for each in list(tree["clips"].values())[:1]:
                each["frames"][-1]["duration_ms"] = self.chance.randint(1, 999)
            write(self.folder / path, tree)

    def rename_everywhere(self):
        names = re.findall(r'"(wave|name\d+)"', self.text(SIDECARS[0]))
        if names and not self.whole:
            old, name = f'"{names[0]}"', f'"{next(self.names)}"'
            for path in (*self.maps(), *SIDECARS, "art/shared.tsx"):
                (self.folder / path).write_text(self.text(path).replace(old, name))

    def tear(self):
        path = self.chance.choice([*self.maps(), *SIDECARS, "art/shared.tsx"])
        self.whole[path] = text = self.text(path)
        (self.folder / path).write_text(text[: self.chance.choice([20, len(text) - 15])])

    def mend(self):
        for path, text in self.whole.items():
            (self.folder / path).write_text(text)
        self.whole.clear()


class Page:
    """Does with the server what the editor's page does, but makes none of its checks."""

    def __init__(self, editor, project):
        self.editor, self.project, self.chance = editor, project, project.chance
        self.serials = itertools.count(1)
        self.files = {path: self.open(path) for path in SIDECARS}
        self.steps = [{path: file["tree"] for path, file in self.files.items()}]
        self.saves = 0

    def post(self, route, **request):
        status, reply = ask(self.editor, "POST", f"/api/{route}", request)
        assert status == 200, reply
        return reply

    def open(self, path):
        file = self.post("open", path=path)
        for entry in file["tree"]["clips"]:
            entry["serial"] = next(self.serials)
        return {**file, "path": path, "opened": file["tree"], "saved": file["tree"]}

    def edit(self, paths):
        """The clips of these sidecars, in a new step."""
        self.steps.append(copy.deepcopy(self.steps[-1]))
        return [clips for path in paths if (clips := self.steps[-1][path]["clips"])]

    def rename(self):
        name = next(self.project.names)
        for clips in self.edit(self.chance.choice([SIDECARS, SIDECARS, SIDECARS[:1]])):
            clips[0]["name"] = name

    def swap_names(self):
        for clips in self.edit(SIDECARS[:1]):
            clips[0]["name"], clips[-1]["name"] = clips[-1]["name"], clips[0]["name"]

    def retime(self):
        for clips in self.edit([self.chance.choice(SIDECARS)]):
            clips[0]["clip"]["frames"][0]["duration_ms"] = self.chance.randint(1, 999)

    def delete(self):
        for clips in self.edit([self.chance.choice(SIDECARS)]):
            del clips[0]

    def undo(self):
        self.steps = self.steps[:-1] or self.steps

    def rebase(self, path):
        file, answers = self.open(path), {}
        request = {"path": path, "base": self.files[path]["saved"], "newer": file["tree"]}
        request["trees"] = [step[path] for step in reversed(self.steps)]
        while (reply := self.post("rebase", **request, answers=answers))["questions"]:
            answers[reply["questions"][0]["text"]] = self.chance.random() < 0.5
        for step, tree in zip(reversed(self.steps), reply["trees"], strict=True):
            step[path] = tree
        self.files[path] = {**file, "opened": reply["newer"], "saved": reply["newer"]}

    def save(self, agreed=()):
        now, project = self.steps[-1], self.project
        documents = [
            {**file, "now": now[path]}
            for path, file in self.files.items()
            if now[path] != file["saved"]
        ]
        files, played = contents(project.folder), project.playing()
        reply = self.post("save", documents=documents, agreed=agreed)
        if reply["conflicts"] or reply["risks"]:
            assert contents(project.folder) == files
            return self.answer(reply)
        named = {risk["path"] for risk in agreed}
        if not named & set(project.whole):
            playing = project.playing()
            assert {path for path in played if playing.get(path) != played[path]} <= named
        for path, version in reply["versions"].items():
            self.files[path].update(version=version, saved=now[path])
            names = [entry["name"] for entry in now[path]["clips"]]
            assert list(read(project.folder / path)["clips"]) == names
        self.saves += bool(documents)
        return None

    def answer(self, reply):
        if reply["risks"]:
            return self.save(reply["risks"]) if self.chance.random() < 0.3 else self.undo()
        for conflict in reply["conflicts"]:
            if conflict["kind"] != "changed":
                return None
            path = conflict["path"]
            self.rebase(path)
            if self.chance.random() < 0.4:  # Take the newer file.
                self.steps.append({**self.steps[-1], path: self.files[path]["saved"]})
        return self.save()


@pytest.mark.parametrize("seed", range(6))
def test_no_map_loses_its_animation_in_silence(editor, seed):
    chance = random.Random(seed)
    project = Project(editor.folder, chance)
    write(editor.folder / SIDECARS[1], sidecar(wave=clip(12, 13), moss=clip(14)))
    page = Page(editor, project)
    weights = {
        page.rename: 5,
        page.swap_names: 1,
        page.retime: 2,
        page.delete: 1,
        page.undo: 4,
        page.save: 10,
        project.copy_map: 1,
        project.retime: 3,
        project.rename_everywhere: 1,
        project.tear: 1,
        project.mend: 3,
    }
    for act in chance.choices(list(weights), list(weights.values()), k=120):
        act()
    assert page.saves >= 5
