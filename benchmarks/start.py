"""From typing the command to the first picture and the first sound, on a real X server."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.timing import run_program
from sandbox.assets.builtin import builtin_files
from tests.live.program import playing
from tests.window.desktop import Desktop

CITY_COLOURS = 100
"""A loading screen has fewer among the pixels looked at."""


def measure() -> dict[str, float]:
    builtin_files()
    with tempfile.TemporaryDirectory() as scratch, closing(Desktop(Path(scratch))) as desktop:
        picture, sound = np.median([_first_picture_and_sound(desktop) for _ in range(7)], axis=0)
        cold = [max(_first_picture_and_sound(desktop, SANDBOX_CACHE=f"{scratch}/cold{n}")) for n in range(3)]
        assets = run_program("assets", f"{scratch}/game", SANDBOX_CACHE=f"{scratch}/cold")
    return {
        "help_s": np.median([run_program("--help")[0] for _ in range(7)]),
        "warm_picture_s": picture,
        "warm_sound_s": sound,
        "cold_drivable_s": np.median(cold),
        "cold_assets_s": assets[0],
        "cold_assets_mb": assets[1],
    }


def _first_picture_and_sound(desktop: Desktop, **environment: str) -> tuple[float, float]:
    capture = desktop.folder / "played.raw"
    capture.write_bytes(b"")
    screen = np.memmap(desktop.folder / "Xvfb_screen0", np.uint32, "r")
    drivers = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(capture)}
    while len(np.unique(screen[::211])) > CITY_COLOURS:
        time.sleep(0.01)
    picture = sound = 0.0
    start = time.perf_counter()
    with playing(DISPLAY=desktop.display, **drivers, **environment) as play:
        while not (picture and sound):
            assert play.poll() is None
            time.sleep(0.01)
            now = time.perf_counter() - start
            picture = picture or now * (len(np.unique(screen[::211])) > CITY_COLOURS)
            sound = sound or now * any(capture.read_bytes())
    return picture, sound
