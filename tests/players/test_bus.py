"""The master bus."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engine.players.bus import MasterBus
from tests.players.rig import component, db, tone

RATE = 48000


def through(signal, rate_hz=RATE, **options):
    """Lined up with the signal again."""
    bus = MasterBus(rate_hz, 1, **options)
    return bus.process(np.pad(signal, (0, bus.delay_frames))[None])[0, bus.delay_frames :]


@pytest.mark.parametrize("rate_hz", [8000, 22050, RATE])
@pytest.mark.parametrize(("level", "out"), [(-40, -38), (-21, -19), (-18, -16.375), (-15, -14.5), (0, -7)])
def test_steady_levels_follow_the_curve(rate_hz, level, out):
    signal = np.full(rate_hz, 10 ** (level / 20))
    assert db(through(signal, rate_hz)[rate_hz * 9 // 10]) == pytest.approx(out, abs=0.001)


@pytest.mark.parametrize(("before", "after", "seconds"), [(0.25, 1.0, 0.010), (1.0, 0.25, 0.200)])
def test_the_compressor_attacks_in_10_ms_and_releases_in_200(before, after, seconds):
    out = through(np.repeat([before, after], RATE // 4))
    detected = after + (before - after) / np.e
    assert db(out[RATE // 4 + round(seconds * RATE)] / after) == pytest.approx(
        2 - (db(detected) + 18) / 2, abs=0.02
    )


def test_the_loudest_channel_turns_them_all_down():
    out = MasterBus(RATE, 2).process(np.outer([1.0, -0.01], np.ones(RATE)))
    assert db(abs(out[:, -1])) == pytest.approx([-7, -47], abs=0.001)


@pytest.mark.parametrize(
    ("rate_hz", "delay"), [(8000, 24), (22050, 66), (44100, 132), (RATE, 144), (192000, 512)]
)
def test_without_the_compressor_a_quiet_mix_is_only_delayed(rate_hz, delay):
    signal = tone(700, 0.1, level=0.9)
    out = MasterBus(rate_hz, 1, compressor=False).process(signal[None])[0]
    assert np.array_equal(out, np.pad(signal, (delay, 0))[: len(signal)])


def test_the_limiter_ducks_before_a_peak_and_releases_in_80_ms():
    signal = np.full(RATE // 2, 0.1)
    signal[4800:9600] = 2
    gain = through(signal, compressor=False) / signal
    floor = 10 ** (-0.3 / 20) / 2
    assert gain[4800 - 145] == 1
    assert (gain[4799] - floor) / (1 - floor) < 0.1
    assert (1 - gain[9600 + 3840]) / (1 - floor) == pytest.approx(1 / np.e, abs=0.01)


def test_the_limiter_turns_a_loud_tone_down_rather_than_clipping_it():
    out = through(tone(1000, 0.3, level=4, rate_hz=RATE), compressor=False)[4800:-480]
    assert db(abs(component(out, 1000, RATE))) == pytest.approx(-0.3, abs=0.05)
    assert db(abs(component(out, 3000, RATE))) < -70


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(0, 999),
    st.sampled_from([8000, 11025, RATE, 192000]),
    st.lists(st.integers(0, 3000), max_size=8),
)
def test_any_mix_stays_under_the_ceiling_however_it_is_split(seed, rate_hz, cuts):
    random = np.random.default_rng(seed)
    mix = random.normal(size=(2, 3000)) * np.repeat(10 ** random.uniform(-3, 1.5, 10), 300)
    whole, bus = MasterBus(rate_hz, 2).process(mix), MasterBus(rate_hz, 2)
    assert db(abs(whole).max()) <= -0.3
    assert np.array_equal(
        np.hstack([bus.process(piece) for piece in np.split(mix, sorted(cuts), axis=1)]), whole
    )
