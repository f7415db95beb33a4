"""Runs the code blocks of a manual's pages. A page is its Markdown text.

The current folder must hold the manual's examples/, as the top of a checkout does.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from helpers import BIN, ROOT, tilereel
from PIL import Image

PAGE_FILES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

# Put before a game loop, this closes its window as soon as a frame has been shown.
CLOSE_WINDOW = """import pygame
pygame.display.flip = lambda: pygame.event.post(pygame.event.Event(pygame.QUIT))
"""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def assert_written(code):
    """Each path under build/ that the code names is there, and is a good picture or map."""
    for path in map(Path, re.findall(r"\bbuild/[\w./-]+", code)):
        assert path.exists()
        if path.suffix in (".png", ".apng", ".gif", ".webp"):
            assert Image.open(path).getbbox(), path
        elif path.suffix in (".json", ".tmj", ".tmx"):
            tilereel("check", path, "--strict")


def run_sh_blocks(page):
    code = "".join(blocks(page, "sh")).replace("\\\n", "")
    for program, *arguments in filter(None, (shlex.split(line, True) for line in code.split("\n"))):
        assert program == "tilereel", "other programs belong in an indented block"
        tilereel(*arguments)
    assert_written(code)


def python_environment():
    """The variables with which another Python finds the module under test."""
    return {"PYTHONPATH": os.pathsep.join(sys.path), "SDL_AUDIODRIVER": "dummy"}


def run_python(code, *arguments):
    """Runs the code in a process of its own, since tilemap-parser starts all of pygame."""
    environment = os.environ | python_environment() | {"SDL_VIDEODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", code, *arguments], check=True, env=environment)


def run_python_blocks(page):
    """The blocks of a page are one program."""
    code = "".join(blocks(page, "python"))
    run_python(CLOSE_WINDOW + code if "pygame.QUIT" in code else code)
    assert_written(code)


def check_json_blocks(page):
    """Each block is a whole file of any kind, among those of the examples and their composite."""
    tilereel("composite", "examples/village/session-editor-state.json", "-o", "files")
    for example in ("harbour", "village"):
        shutil.copytree(f"examples/{example}", "files", dirs_exist_ok=True)
    for block in blocks(page, "json"):
        Path("files/block.json").write_text(block)
        tilereel("check", "files/block.json", "--strict")


def compile_like(example, source):
    """Builds `source` with the compiler, headers and libraries of a CMake target of examples/.

    Gives the program, which lies in the current folder.
    """
    build, program = BIN.parent, Path.cwd() / Path(source).stem
    steps = subprocess.check_output(["ninja", "-t", "commands", example], cwd=build, text=True)
    steps = steps.splitlines()
    words = shlex.split(next(step for step in steps if f"/{example}.dir/" in step))
    folders = [word[2:] for word in words if word.startswith("-I")]
    folders += [words[at + 1] for at, word in enumerate(words) if word == "-isystem"]
    link = shlex.split(steps[-1].split("&&")[1])
    libraries = link[link.index("-o") + 2 :]
    command = [link[0], "-std=c++20", *(f"-I{folder}" for folder in folders), Path.cwd() / source]
    subprocess.run([*command, "-o", program, *libraries], cwd=build, check=True)
    return program


def run_cpp_blocks(pages):
    """A block with a main() is a whole program. A page's other blocks are one scope."""
    programs, scopes = [], ""
    for page in pages:
        found = blocks(page, "cpp")
        programs += [block for block in found if "int main(" in block]
        scopes += "{\n" + "".join(block for block in found if block not in programs) + "}\n"
    headers = "".join(
        f"#include <tilereel/{file.name}>\n" for file in (ROOT / "include/tilereel").iterdir()
    )
    programs.append(f"{headers}using namespace std::chrono_literals;\nint main() {{\n{scopes}}}\n")
    for code in programs:
        Path("manual.cpp").write_text(code)
        subprocess.run([compile_like("sdl-game", "manual.cpp")], check=True)
        assert_written(code)
