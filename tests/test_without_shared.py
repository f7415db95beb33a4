"""A checkout with no public maps beside it still collects every test, and says what it skips."""

import os
import re
import subprocess
import sys

from helpers import ROOT


def test_the_public_cases_are_skipped_with_a_reason(tmp_path):
    paths = {"TILEREEL_SHARED": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", "pytest", "-q", "-rs", "-pno:cacheprovider", "-kno-shared"]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | paths, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout
    assert re.match(r"\d+ skipped, \d+ deselected", done.stdout.splitlines()[-1])
    for file in ("test_cases.py", "test_optimize.py", "test_pytmx.py"):
        assert re.search(f"SKIPPED .*{file}.*the public maps are absent", done.stdout)
