"""A saved clip plays alike here and in tilemap-parser, which knows no direction."""

import json
import os
import subprocess
import sys
from itertools import product

import pytest
import tilereel
from helpers import write
from tilereel.parser.tileanim import TileAnimClip, TileAnimFile, TileClipFrame

MOMENTS = list(product(range(0, 900, 7), range(7)))  # A time and a phase.
# In a process of its own, since it starts all of pygame.
THEIRS = """import json, sys, tilemap_parser as them
moments, clips = json.load(sys.stdin), them.load_tile_anim_file(sys.argv[1]).values()
print(json.dumps([[them.clip_frame_at(c, *at).variant for at in moments] for c in clips]))"""


def test_both_play_a_clip_alike_and_its_direction_comes_back(tmp_path):
    frames = tuple(TileClipFrame("a.png", n, 40.0 + 10 * n) for n in range(4))
    clips = [
        TileAnimClip(f"{way} {loop} {count}", frames[:count], loop, direction=way)
        for way, loop, count in product(
            ("forward", "reverse", "ping_pong"), (True, False), (1, 2, 4)
        )
    ]
    file = write(tmp_path / "a.tanim.json", TileAnimFile("a.png", clips).to_dict())
    theirs = subprocess.check_output(
        [sys.executable, "-c", THEIRS, file],
        input=json.dumps(MOMENTS),
        text=True,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
    )
    ours = [[tilereel.clip_frame_at(clip, *at).variant for at in MOMENTS] for clip in clips]
    assert json.loads(theirs.splitlines()[-1]) == ours
    assert list(tilereel.load_tile_anim_file(file).values()) == clips


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ({"direction": "ping_pong"}, [0, 1, 2, 3, 2, 1]),  # As the first release saved it.
        ({"direction": "reverse"}, [3, 2, 1, 0]),
        ({"direction": "reverse", "unrolled": "reverse"}, [3, 2, 1, 0]),
        ({"unrolled": "ping_pong"}, [0, 1, 2, 3]),  # Edited since it was saved.
        ({"unrolled": "reverse"}, [0, 1, 2, 3]),
    ],
)
def test_direction_turns_the_list_and_unrolled_never_does(keys, played):
    frames = [{"sheet": "a.png", "variant": n} for n in range(4)]
    (clip,) = TileAnimFile.from_dict({"clips": {"c": {**keys, "frames": frames}}}).clips
    times = range(0, round(clip.total_duration_ms()), 100)
    assert [tilereel.clip_frame_at(clip, time).variant for time in times] == played
