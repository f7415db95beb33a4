import re
import subprocess

import pytest
from helpers import BIN


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.process = subprocess.Popen(
            [BIN / "tilereel", "edit", folder, "--no-browser"], stdout=subprocess.PIPE, text=True
        )
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        self.url, self.port = found[0], int(found[1])

    def stop(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def editor(tmp_path):
    """A server on an empty folder."""
    (tmp_path / "project").mkdir()
    server = Editor(tmp_path / "project")
    yield server
    server.stop()
