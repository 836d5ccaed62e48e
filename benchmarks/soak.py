"""Hours of free play with random controls: does the city stay sane, memory flat, and each sound right?"""

import copy
import os
import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from sandbox.assets.sounds import open_sounds
from sandbox.engine.engine import Engine
from sandbox.engine.placement3d import ENGINES
from sandbox.engine.players.miles import MilesPlayer
from sandbox.engine.samples import Sample
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from tests.scenes.random_drive import FRAMES_IN_A_STEP, drive, random_controls

SEEDS = range(1, 6)
STEPS_BETWEEN_LOOKS = 100


def measure(long: bool) -> dict[str, float]:
    sounds = open_sounds()
    faults = [fault for seed in SEEDS for fault in drive(sounds, seed, 1800 if long else 60)]
    seconds = 8 * 3600 if long else 1200
    memory_mb = []
    with closing(Runner(load_scene("city"), sounds, RunOptions())) as runner:
        controls = random_controls(random.Random(0), runner.simulation)
        while runner.seconds < seconds:
            runner.control(next(controls))
            runner.render_step()
            if runner.steps % STEPS_BETWEEN_LOOKS == 0:
                faults += (f"{runner.seconds:.0f} s: {fault}" for fault in _wrong_sounds(runner))
                memory_mb.append(_memory_mb())
    for fault in faults[:10]:
        print(" ", fault)
    first, *_, last = np.array_split(memory_mb, 8)
    return {
        "soak_faults": len(faults),
        "first_eighth_peak_mb": first.max(),
        "last_eighth_peak_mb": last.max(),
    }


def _wrong_sounds(runner: Runner) -> Iterator[str]:
    engine = runner.engine
    for loop in engine.loops:
        if not loop.offer or engine.host.frozen or not engine.levels.sfx_on:
            continue
        clip = loop.voice.clip
        if clip.buffer[clip.offset :][: clip.length] != runner.sounds.bank(loop.bank).sample(loop.sample):
            yield f"{loop.name} does not hold the bytes of sample {loop.sample}"
        if loop.offer.kind == "car" and loop.sample in ENGINES and loop.sample != Sample.DAMAGED_ENGINE:
            car = engine.world.cars[loop.offer.source]
            if car is None or loop.sample != Sample.FIRST_ENGINE + car.engine:
                yield f"{loop.name} is not the engine of {loop.offer.owner}"
    if not _mixes_like_a_new_player(engine):
        yield "the mixer has drifted from a new one"


def _mixes_like_a_new_player(engine: Engine) -> bool:
    """Whatever the mixer has cached in all this time must not show. Both sides mix copies of the voices."""
    worn = copy.deepcopy(engine.driver, {id(engine.driver.streams): []})
    new = MilesPlayer()
    new.take_over(copy.deepcopy(worn))
    return np.array_equal(worn.render(FRAMES_IN_A_STEP), new.render(FRAMES_IN_A_STEP))


def _memory_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
