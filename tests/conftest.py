import platform
import re
import shutil
import subprocess

import pytest
from browsers import Chromium, Firefox
from helpers import BIN, x_server
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        flags = [
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--disable-gpu-compositing",
        ]
        # Without the system's, this is the one that scripts/install-deps has Playwright fetch.
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """Fails the test if a script throws."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    tab, errors = context.new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("dialog", lambda dialog: dialog.accept())
    yield tab
    context.close()
    assert not errors


@pytest.fixture
def display():
    """The environment of a new X server."""
    with x_server() as environment:
        yield environment


class Editor:
    def __init__(self, folder, *flags):
        self.folder = folder
        self.process = subprocess.Popen(
            [BIN / "tilereel", "edit", folder, "--no-browser", *flags],
            stdout=subprocess.PIPE,
            text=True,
        )
        said = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)", said)
        self.url, self.port, self.token = found[0], int(found[1]), found[2]

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def editor(tmp_path):
    """A server on an empty folder."""
    (tmp_path / "project").mkdir()
    server = Editor(tmp_path / "project")
    yield server
    server.stop()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    if platform.freedesktop_os_release()["ID"] != "debian" and not shutil.which("firefox-esr"):
        pytest.skip("only Debian packages firefox-esr")
    with Firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture(params=["chromium", "firefox"])
def user(request):
    """A mouse and a keyboard, in each browser in turn."""
    if request.param == "firefox":
        return request.getfixturevalue("firefox")
    return Chromium(request.getfixturevalue("page"))
