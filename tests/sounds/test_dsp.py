"""The building blocks keep the promises that recipes rely on."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.assets.synth import dsp

RATE_HZ = 8000
quick = settings(max_examples=30, derandomize=True, deadline=None)


@pytest.mark.parametrize("order", [1, 2, 3, 8])
def test_filters_are_3_db_down_at_the_cutoff_and_fall_6_db_an_octave_for_each_order(order):
    expected = pytest.approx([1, 0.5**0.5, 16.0**-order], rel=0.01)
    assert np.abs(dsp.low(160, order)(np.array([1.0, 160, 2560]))) == expected
    assert np.abs(dsp.high(160, order)(np.array([25600.0, 160, 10]))) == expected


def test_a_filter_does_not_ring_before_a_click():
    click = np.zeros(2000)
    click[1000] = 1
    ringing = dsp.filtered(click, RATE_HZ, dsp.resonances([(300, 8, 1)]), dsp.low(1000))
    assert np.abs(ringing[:995]).max() < 0.01 * np.abs(ringing).max()


@quick
@given(st.integers(100, 3000), st.integers(0, 3000))
def test_a_filtered_loop_is_the_same_wherever_it_is_cut(frames, shift):
    loop = dsp.noise(np.random.default_rng(frames), frames)

    def shaped(signal):
        return dsp.filtered(signal, RATE_HZ, dsp.band(100, 900), loop=True)

    np.testing.assert_allclose(shaped(np.roll(loop, shift)), np.roll(shaped(loop), shift), atol=1e-9)


@quick
@given(st.floats(50, 2000), st.integers(800, 4000))
def test_a_looped_pitch_closes_on_a_whole_cycle(hz, frames):
    cycles = dsp.phase(hz, frames, RATE_HZ, loop=True)
    assert cycles[-1] + cycles[1] == pytest.approx(round(hz * frames / RATE_HZ), abs=1e-6)


@quick
@given(st.integers(1, 50), st.integers(0, 200), st.integers(0, 200))
def test_a_loop_loses_nothing_of_what_is_mixed_in(frames, length, start):
    loop = np.zeros(frames)
    dsp.add_at(loop, np.ones(length), start, loop=True)
    assert loop.tolist() == np.bincount((start + np.arange(length)) % frames, minlength=frames).tolist()


def test_buzz_is_the_sum_of_its_harmonics():
    cycles = dsp.phase(110, 500, RATE_HZ)
    expected = sum(np.cos(dsp.TAU * number * cycles) for number in range(1, 21))
    np.testing.assert_allclose(dsp.buzz(cycles, 20), expected, atol=1e-4)
