"""How long the window takes to draw a 1280 x 720 frame in software, blending between steps included."""

import time

import numpy as np
import pygame

from sandbox.assets.sounds import open_sounds
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.ui.draw.picture import Picture
from sandbox.ui.draw.style import DESIGN_SIZE
from sandbox.ui.playback import Playback
from sandbox.ui.snapshot import snapshot_of

FRAME_SECONDS = 1 / 60


def frame_times_ms(scene: str, seconds: float) -> list[float]:
    """The processor time of each frame, from a new `Picture` with no sprites made."""
    runner = Runner(load_scene(scene), open_sounds(), RunOptions())
    surface, picture, playback = pygame.Surface(DESIGN_SIZE, depth=32), Picture(), Playback()
    times = []
    for frame in range(round(seconds / FRAME_SECONDS)):
        while runner.seconds <= frame * FRAME_SECONDS:
            runner.render_step()
            snapshot = snapshot_of(runner)
        start = time.thread_time()
        picture.draw(surface, snapshot, playback.advance(snapshot.view, FRAME_SECONDS))
        times.append(1000 * (time.thread_time() - start))
    runner.close()
    return times


def measure() -> dict[str, float]:
    """`crowd` is the busiest scene. `tour` keeps meeting new places, vehicles and zooms."""
    figures = {}
    for scene, seconds in (("crowd", 15), ("tour", 45)):
        first, *rest = frame_times_ms(scene, seconds)
        figures.setdefault("first_frame_ms", first)
        figures[f"{scene}_frame_median_ms"] = float(np.median(rest))
        figures[f"{scene}_frame_p99_ms"] = float(np.percentile(rest, 99))
        figures[f"{scene}_frame_worst_ms"] = max(rest)
    return figures
