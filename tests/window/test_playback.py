import math
from random import Random

import numpy as np
import pytest

from sandbox.ui.playback import Playback, blend
from tests.window.rig import STEP_SECONDS, car, view


@pytest.mark.parametrize("seed", range(3))
def test_steady_motion_stays_steady_when_steps_arrive_up_to_30_ms_late(seed):
    chance, playback = Random(seed), Playback()
    arrivals = np.array([step * STEP_SECONDS + chance.uniform(0, 0.03) for step in range(250)])
    places = []
    for now in np.arange(0.04, 10, 1 / 60):
        step = np.flatnonzero(arrivals <= now)[-1]
        places.append(playback.advance(view(seconds=step * STEP_SECONDS, x=40.0 * step), 1 / 60).x)
    strides = np.diff(places)[120:] / (40 / STEP_SECONDS / 60)
    assert np.mean(np.abs(strides - 1) < 0.1) > 0.98
    assert strides.min() > 0.3
    assert now - places[-1] / 40 * STEP_SECONDS < 0.11


def test_the_picture_comes_to_rest_on_the_last_step_and_catches_up_after_a_stall():
    playback = Playback()
    for step in (0, 1, 2, *[3] * 30):
        shown = playback.advance(view(seconds=step * STEP_SECONDS, x=step), 1 / 60)
    assert shown.x == 3
    assert playback.advance(view(seconds=100 * STEP_SECONDS, x=100), 1 / 60).x > 98


def test_only_the_same_thing_is_blended_and_it_turns_the_short_way():
    old = view(vehicles=(car(x=0, heading=-3.1),))
    same, other = blend(old, view(vehicles=(car(x=10, heading=3.1), car(id=2, x=500))), 0.5).vehicles
    assert (same.x, other.x) == (5, 500)
    assert same.heading == pytest.approx(math.pi)


def test_a_jump_to_another_place_is_a_cut():
    assert blend(view(x=0), view(x=4000, cuts=1), 0.25).x == 4000
