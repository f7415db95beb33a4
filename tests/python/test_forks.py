"""A child that multiprocessing forks can use what its parent made."""

import os

import pytest
from manual import run_python

PROGRAM = """
import gc, os, signal, sys, threading
import numpy as np
from tilereel import Playback, Scene, TileLayerRenderer, load_map

scene, playback = Scene(load_map(sys.argv[1])), Playback()
view, unused = (TileLayerRenderer(scene, threads=2) for _ in range(2))

def draw():
    screen = np.zeros((384, 512, 4), np.uint8)
    view.render(screen, zoom=16, current_time_ms=0, playback=playback)
    return screen.tobytes()

def edit(gid):
    scene.set_cells("ground", (0, 0, 8, 6), gid)
    return draw()

whole = {edit(1), edit(2)}
done = threading.Event()

def keep(work):
    while not done.is_set():
        work()

works = (draw, lambda: (edit(1), edit(2))) if sys.argv[2] == "busy" else ()
threads = [threading.Thread(target=keep, args=[work], daemon=True) for work in works]
for thread in threads:
    thread.start()
for _ in range(8):
    if os.fork() == 0:
        signal.alarm(60)
        playback.pause(0)
        is_right = draw() in whole and edit(1) in whole
        del view, unused
        gc.collect()
        os._exit(0 if is_right else 1)
    assert os.wait()[1] == 0
    assert draw() in whole
done.set()
for thread in threads:
    thread.join()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.parametrize("other_threads", ["idle", "busy"])
def test_a_child_draws_edits_and_destroys(meadow, other_threads):
    run_python(PROGRAM, meadow, other_threads)
