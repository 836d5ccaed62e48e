"""Live play into a PulseAudio null sink: gaps, latency, the pause of a switch, and what it costs."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

import numpy as np

from sandbox.assets.builtin import builtin_files
from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.options import RunOptions
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import NextPlayer, Start
from sandbox.ui.play import play_scene
from sandbox.ui.settings import Settings
from sandbox.ui.window import FRAME_SECONDS, Session
from tests.live.program import playing
from tests.live.pulse import Pulse, silences_ms, wait_for
from tests.window.desktop import Desktop

STALL_SECONDS, STALL_EVERY_SECONDS = 0.3, 2
COST_SECONDS = 20
SHORTEST_GAP_MS = 0.5


def measure(long: bool) -> dict[str, float]:
    builtin_files()
    figures = {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Desktop(Path(scratch))) as desktop,
        closing(Pulse()) as pulse,
    ):
        pulse.start()
        environment = pulse.environment | {"SDL_VIDEODRIVER": "x11", "DISPLAY": desktop.display}
        for name in PLAYER_NAMES:
            words = "--player", name, "--hrtf"
            with pulse.listening() as heard:
                figures[f"{name}_cores"], figures[f"{name}_mb"] = _cost(words, environment)
                figures[f"{name}_gaps_at_rest"] = len(silences_ms(heard(), SHORTEST_GAP_MS))
            seconds = (600 if name == "miles" else 120) if long else 20
            figures[f"{name}_gaps"] = _gaps(pulse, words, environment, seconds)
        figures["window_fps"], figures["window_late_frames_percent"] = _frame_rate(environment)
        figures["switch_pause_ms"] = _switch_pause_ms(pulse)
        figures["latency_first_ms"], figures["latency_last_ms"] = _latency_ms(pulse, 3600 if long else 20)
    return figures


def _cost(words: tuple[str, ...], environment: dict[str, str]) -> tuple[float, float]:
    """Cores and megabytes, of both processes together."""
    with playing("crowd", *words, **environment) as play:
        time.sleep(3)
        before = play.cpu_seconds()
        time.sleep(COST_SECONDS)
        return (play.cpu_seconds() - before) / COST_SECONDS, play.memory_mb()


def _frame_rate(environment: dict[str, str]) -> tuple[float, float]:
    """Of the real window, showing `tour`. A late frame comes half a frame or more after it was due."""
    draw, times = Session.draw, []

    def timed(session: Session, surface: object, snapshot: object, seconds: float) -> None:
        times.extend([time.perf_counter()] if snapshot else [])
        draw(session, surface, snapshot, seconds)

    with mock.patch.dict(os.environ, environment), mock.patch.object(Session, "draw", timed):
        play_scene("tour", RunOptions(), Settings(), seconds=2 * COST_SECONDS, record=None)
    between = np.diff(times[1:])
    return 1 / between.mean(), 100 * np.mean(between > 1.5 * FRAME_SECONDS)


def _gaps(pulse: Pulse, words: tuple[str, ...], environment: dict[str, str], seconds: float) -> int:
    """Silences in what the sink played, while the window stalls and every core is busy."""
    with pulse.listening() as heard, playing("crowd", *words, **environment) as play:
        time.sleep(3)
        with _every_core_busy():
            for _ in range(round(seconds / STALL_EVERY_SECONDS)):
                time.sleep(STALL_EVERY_SECONDS - STALL_SECONDS)
                play.send_signal(signal.SIGSTOP)
                time.sleep(STALL_SECONDS)
                play.send_signal(signal.SIGCONT)
        assert play.poll() is None and heard()[-1000:].any()
        return len(silences_ms(heard(), SHORTEST_GAP_MS))


def _switch_pause_ms(pulse: Pulse) -> float:
    with _audio_process(pulse) as link, pulse.listening() as heard:
        for _ in range(3 * len(PLAYER_NAMES)):
            time.sleep(0.7)
            link.send(NextPlayer())
        time.sleep(0.7)
        return max(silences_ms(heard()))


def _latency_ms(pulse: Pulse, seconds: float) -> tuple[float, float]:
    """The mean over the first five seconds and the last, as the Sound queue measures it."""
    with _audio_process(pulse) as link:
        readings = []
        for _ in range(round(seconds * 2)):
            time.sleep(0.5)
            readings.append(link.latest().output.latency_ms)
    return np.mean(readings[:10]), np.mean(readings[-10:])


@contextmanager
def _audio_process(pulse: Pulse) -> Iterator[AudioLink]:
    with mock.patch.dict(os.environ, pulse.environment), AudioLink() as link:
        link.send(Start(scene="crowd", options=RunOptions(), settings=Settings()))
        wait_for(link.latest)
        time.sleep(3)
        yield link


@contextmanager
def _every_core_busy() -> Iterator[None]:
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
