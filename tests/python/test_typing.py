"""mypy and pyright accept the same uses of the module, and reject the same."""

import json
import os
import subprocess
import sys
from pathlib import Path

from helpers import ROOT

USAGE = Path(__file__).with_name("typed_usage.py")
REJECTED = {
    (USAGE, number)
    for number, line in enumerate(USAGE.read_text().splitlines(), 1)
    if line.endswith("# rejected")
}


def output_of(*command):
    plain = os.environ | {"LD_PRELOAD": ""}  # scripts/sanitize loads ASan into every program.
    return subprocess.run(command, cwd=ROOT, env=plain, stdout=subprocess.PIPE, text=True).stdout


def test_mypy(tmp_path):
    said = output_of(sys.executable, "-m", "mypy", "--output=json", "--cache-dir", tmp_path, USAGE)
    errors = [each for each in map(json.loads, said.splitlines()) if each["severity"] == "error"]
    assert {(ROOT / each["file"], each["line"]) for each in errors} == REJECTED, said


def test_pyright():
    pyright = ROOT / "node_modules/.bin/pyright"
    said = output_of(pyright, "--outputjson", "--pythonpath", sys.executable, USAGE)
    found = json.loads(said)["generalDiagnostics"]
    lines = {(Path(each["file"]), each["range"]["start"]["line"] + 1) for each in found}
    assert lines == REJECTED, said
