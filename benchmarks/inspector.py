"""What the panels cost: a 1280 x 720 frame with the inspector over `crowd`, and work in the audio process."""

import pickle
import time
from dataclasses import replace
from types import SimpleNamespace
from typing import cast

import numpy as np
import pygame

from sandbox.assets.manifest import all_entries
from sandbox.assets.sounds import open_sounds
from sandbox.engine.players.choose import PLAYER_NAMES, PlayerOptions
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.ui.browser.booth import Booth
from sandbox.ui.browser.report import Browse
from sandbox.ui.draw.picture import Picture
from sandbox.ui.draw.style import DESIGN_SIZE
from sandbox.ui.inspector.panel import Inspector
from sandbox.ui.inspector.probe import Probe
from sandbox.ui.link import AudioLink
from sandbox.ui.playback import Playback
from sandbox.ui.snapshot import snapshot_of

FRAME_SECONDS = 1 / 60
SECONDS = 15


def times_ms(player: str) -> tuple[list[float], list[float]]:
    """The processor time of each frame, unpickling included, and of making and pickling each report."""
    runner = Runner(load_scene("crowd"), open_sounds(), RunOptions(player=PlayerOptions(player)))
    probe = Probe(runner)
    panel = Inspector(cast(AudioLink, SimpleNamespace(send=probe.follow)))
    surface, picture, playback = pygame.Surface(DESIGN_SIZE, depth=32), Picture(), Playback()
    frames, reports, message = [], [], b""
    for frame in range(round(SECONDS / FRAME_SECONDS)):
        while runner.seconds <= frame * FRAME_SECONDS:
            pcm = runner.render_step()
            start = time.thread_time()
            probe.hear(pcm)
            message = pickle.dumps(probe.report(), pickle.HIGHEST_PROTOCOL)
            reports.append(1000 * (time.thread_time() - start))
            snapshot = snapshot_of(runner)
        start = time.thread_time()
        if message:
            snapshot, message = replace(snapshot, inspection=pickle.loads(message)), b""
        picture.draw(surface, snapshot, playback.advance(snapshot.view, FRAME_SECONDS), panel=panel)
        frames.append(1000 * (time.thread_time() - start))
    runner.close()
    return frames[1:], reports


def audition_starts_ms(player: str) -> list[float]:
    """The processor time of choosing each of the browser's entries, and rendering its first Sound."""
    options = PlayerOptions(player)
    booth = Booth(Browse(entry=all_entries()[0]), open_sounds(live=True), lambda: options, lambda _: None)
    times = []
    for entry in all_entries():
        start = time.thread_time()
        booth.follow(Browse(entry=entry))
        booth.play(0.0)
        booth.render(1024)
        times.append(1000 * (time.thread_time() - start))
    booth.close()
    return times


def measure() -> dict[str, float]:
    figures = {}
    for player in PLAYER_NAMES:
        frames, reports = times_ms(player)
        figures[f"{player}_frame_median_ms"] = float(np.median(frames))
        figures[f"{player}_frame_p99_ms"] = float(np.percentile(frames, 99))
        figures[f"{player}_report_p99_ms"] = float(np.percentile(reports, 99))
        figures[f"{player}_audition_start_max_ms"] = max(audition_starts_ms(player))
    return figures
