"""The check that holds the direction of includes."""

import subprocess
import sys

import pytest
from helpers import ROOT


@pytest.mark.parametrize(
    ("name", "line", "allowed"),
    [
        ("src/io/a.cpp", '#include "runtime/model/text.hpp"', True),
        ("src/runtime/raster/a.cpp", '#include "io/clips/sidecar.hpp"', False),
        ("src/runtime/raster/a.cpp", '#include "../../io/clips/sidecar.hpp"', False),
        ("src/runtime/raster/a.cpp", "#include <png.h>", False),
        ("src/runtime/raster/a.cpp", "#include <fstream>", False),
        ("src/runtime/scene/a.cpp", '#include "runtime/drawlist/sprite_bank.hpp"', False),
        ("src/runtime/gpu/a.cpp", '#include "runtime/raster/painter.hpp"', False),
        ("src/io/a.cpp", '#include "editing/json_patch.hpp"', False),
        ("src/mapgen/a.cpp", '#include "check/survey.hpp"', False),
        ("src/io/files/a.cpp", "#include <fstream>", True),
        ("src/tools/a.hpp", '#include "mapgen/roles.hpp"', False),
        ("include/tilereel/a.hpp", "#include <fmt/format.h>", False),
        ("apps/cli/a.cpp", "#include <runtime/model/text.hpp>", False),
        ("python/native/a.cpp", '#include "editing/editing.hpp"', False),
        ("src/mapgen/a.cpp", '#include "jobs/run.hpp"', False),
        ("apps/editor/a.cpp", '#include "jobs/run.hpp"', False),
        ("apps/editor/a.cpp", '#include "editing/editing.hpp"', True),
        ("apps/editor/a.cpp", '#include "io/documents.hpp"', False),
    ],
)
def test_each_wall(name, line, allowed, tmp_path):
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text(line)
    command = [sys.executable, ROOT / "scripts/check_includes.py", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.startswith(f"{name}:1:")) == (
        int(not allowed),
        not allowed,
    )
