"""A program's window on an X server."""

import subprocess
from contextlib import contextmanager

from helpers import ROOT, pixels, wait_for
from PIL import ImageGrab


class Window:
    def __init__(self, environment):
        self.environment = environment
        wait_for(lambda: self.title())
        self.run("mousemove", 640, 400)

    def run(self, *words):
        done = subprocess.run(
            ["xdotool", *map(str, words)],
            capture_output=True,
            text=True,
            env=self.environment,
            check=False,
        )
        return done.stdout

    def title(self):
        return self.run("search", "--onlyvisible", "--class", "tilereel|game", "getwindowname")

    def press(self, keys, title):
        self.run("search", "--onlyvisible", "--class", "tilereel|game", "windowfocus", "--sync")
        self.run("key", *keys.split())
        wait_for(lambda: title in self.title())

    def shows(self, picture):
        """Whether the middle of the screen is this picture."""
        left, top = (1280 - picture.width) // 2, (800 - picture.height) // 2
        screen = ImageGrab.grab(
            (left, top, left + picture.width, top + picture.height),
            xdisplay=self.environment["DISPLAY"],
        )
        return abs(pixels(screen) - pixels(picture)).max() <= 3


@contextmanager
def opened(command, environment):
    with subprocess.Popen(command, env=environment, cwd=ROOT) as process:
        try:
            window = Window(environment)
            yield window
            window.run("key", "Escape")
            assert process.wait(20) == 0
        finally:
            process.kill()
