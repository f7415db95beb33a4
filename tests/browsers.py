"""A mouse and a keyboard that work alike in Chromium and in Debian's Firefox.

Playwright drives only its own build of Firefox, so that one is driven through Marionette.
Elements are given by CSS selectors, and places in them as fractions of their size.
"""

import contextlib
import json
import socket
import subprocess

from helpers import wait_for

# WebDriver's codes for the keys that have no character.
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
}


class User:
    """What both browsers do with goto(), evaluate(), stroke(), press() and type()."""

    def read(self, selector, expression="value"):
        """A property of an element; None if there is no such element."""
        return self.evaluate(
            f"document.querySelector({json.dumps(selector)})?.{expression} ?? null"
        )

    def expect(self, selector, wanted, expression="value"):
        with contextlib.suppress(AssertionError):
            wait_for(lambda: self.read(selector, expression) == wanted)
        assert self.read(selector, expression) == wanted

    def point(self, selector, x=0.5, y=0.5):
        wait_for(lambda: self.read(selector, "isConnected"))
        self.read(selector, "scrollIntoView({block: 'nearest'})")
        box = self.read(selector, "getBoundingClientRect().toJSON()")
        return round(box["x"] + x * box["width"]), round(box["y"] + y * box["height"])

    def click(self, selector):
        self.stroke([self.point(selector)])

    def drag(self, start, end):
        """From one point() to another."""
        self.stroke([start, ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2), end])


class Chromium(User):
    def __init__(self, page):
        self.page = page
        self.goto, self.evaluate = page.goto, page.evaluate
        self.press, self.type = page.keyboard.press, page.keyboard.type

    def stroke(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()


class Firefox(User):
    def __init__(self, profile):
        self.profile = profile

    def __enter__(self):
        (self.profile / "user.js").write_text('user_pref("marionette.port", 0);')
        port = self.profile / "MarionetteActivePort"
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile"]
        with contextlib.ExitStack() as stack:
            process = stack.enter_context(
                subprocess.Popen(
                    [*command, self.profile], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
                )
            )
            stack.callback(process.terminate)
            wait_for(lambda: port.exists() and port.read_text(), seconds=120)
            line = socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=120)
            self.line = stack.enter_context(stack.enter_context(line).makefile("rwb"))
            self.receive()
            self.send("NewSession", unhandledPromptBehavior="accept")
            self.send("SetWindowRect", width=1280, height=800)
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.stack.close()

    def receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self.line.read(1)).isdigit():
            length += digit
        return json.loads(self.line.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.line.write(b"%d:%s" % (len(message), message))
        self.line.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def goto(self, url):
        self.send("Navigate", url=url)

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def act(self, kind, actions):
        self.send("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def stroke(self, points):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y} for x, y in points)
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        self.act("pointer", [first, down, *rest, up])
        self.send("ReleaseActions")  # So that the next is not the second of a double click.

    def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self.act("key", downs + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def type(self, text):
        ways = ("keyDown", "keyUp")
        self.act("key", [{"type": way, "value": letter} for letter in text for way in ways])
