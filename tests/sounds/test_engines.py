"""Engines as the original mixer plays them, from idle to their top rate."""

from itertools import combinations

import numpy as np
import pytest

from sandbox.assets.synth import dsp
from sandbox.assets.synth.engines import MOTORS
from scripts.audition import RATE_HZ, rate_range
from tests.sounds.measures import FIRST_CITY, entry, hear, share, steps, third_octaves_db


def rates(name):
    slowest, fastest = rate_range(entry(name))
    return slowest, round((slowest * fastest) ** 0.5), fastest


@pytest.mark.parametrize("name", MOTORS)
def test_an_engine_repeats_once_in_each_cycle_of_its_cylinders(name):
    motor = MOTORS[name]
    for rate_hz in rates(name):
        cycle = len(motor.cylinders) * motor.period * RATE_HZ / rate_hz
        audio = hear(name, 3, rate_hz)
        likeness = np.fft.irfft(np.abs(np.fft.rfft(audio)) ** 2)
        # Any window narrower than two firings holds one peak; it must be at the cycle.
        reach = 0.8 / len(motor.cylinders)
        first, last = round(cycle * (1 - reach)), round(cycle * (1 + reach))
        lag = first + likeness[first:last].argmax()
        assert lag == pytest.approx(cycle, rel=0.02)
        assert likeness[lag] > 0.3 * likeness[0]


@pytest.mark.parametrize("name", [*MOTORS, "engine_damage"])
def test_point_sampling_adds_little_to_an_engine(name):
    loop = steps(FIRST_CITY, entry(name))[:, 0]
    smooth = np.fft.irfft(np.fft.rfft(loop), 16 * len(loop))
    for rate_hz in rates(name):
        step = (rate_hz << 16) // RATE_HZ / 65536
        frames = int((len(loop) - 1) / step)
        audio = dsp.to_rms(hear(name, (frames + 1) / RATE_HZ, rate_hz)[:frames])
        ideal = dsp.to_rms(smooth[np.round(16 * step * np.arange(frames)).astype(int)])
        assert dsp.rms(audio - ideal) < dsp.from_db(-18)


@pytest.mark.parametrize("name", [*MOTORS, "engine_damage"])
def test_nothing_of_an_engine_folds_over_at_its_top_rate(name):
    loop = steps(FIRST_CITY, entry(name))[:, 0]
    assert share(loop, RATE_HZ / 2 * RATE_HZ / rates(name)[-1]) < 0.002


@pytest.mark.parametrize("name", MOTORS)
def test_an_idling_engine_can_be_heard_on_small_speakers(name):
    assert share(hear(name, 2, rates(name)[0]), 150) > 0.15


@pytest.mark.parametrize("speed", range(3), ids=["idle", "middle", "top"])
def test_every_engine_has_a_spectrum_of_its_own(speed):
    shapes = {name: third_octaves_db(hear(name, 2, rates(name)[speed])) for name in MOTORS}
    assert [pair for pair in combinations(shapes, 2) if dsp.rms(shapes[pair[0]] - shapes[pair[1]]) < 4] == []


def test_the_v8_burbles_below_its_firing_rate_and_the_saloon_does_not():
    def burble(name):
        return share(hear(name, 2, 60000), 0, 0.9 * 60000 / MOTORS[name].period)

    assert burble("engine_v8") > 0.1 > 10 * burble("engine_saloon")
