"""BS.1770 loudness, against the standard's own figure and pyloudnorm."""

import math

import numpy as np
import pyloudnorm
import pytest

from sandbox.engine.players.loudness import loudness, matching_gain
from tests.players.rig import pink_noise, tone


def test_a_full_scale_sine_in_one_channel_is_minus_3_lufs():
    sine = tone(997, 2, level=1, rate_hz=48000)
    assert loudness(np.c_[sine, 0 * sine], 48000) == pytest.approx(-3.01, abs=0.005)
    assert loudness(np.round(sine * 32767).astype(np.int16), 48000) == pytest.approx(-3.01, abs=0.005)


@pytest.mark.parametrize("rate_hz", [8000, 11025, 22050, 44100, 48000, 96000])
@pytest.mark.parametrize("channels", [1, 2])
def test_it_agrees_with_pyloudnorm_on_sounds_that_meet_both_gates(rate_hz, channels):
    noise = np.resize(pink_noise(), (channels, 5 * rate_hz)).T
    signal = noise * np.repeat([1, 0, 0.1, 2, 0.5], rate_hz)[:, None]
    # "DeMan" is its name for the standard's filters; its default only comes close to them.
    exact = pyloudnorm.Meter(rate_hz, filter_class="DeMan").integrated_loudness(signal)
    assert loudness(signal, rate_hz) == pytest.approx(exact, abs=0.01)
    if rate_hz >= 22050:
        default = pyloudnorm.Meter(rate_hz).integrated_loudness(signal)
        assert loudness(signal, rate_hz) == pytest.approx(default, abs=0.1)


def test_5_1_weights_the_surrounds_and_leaves_out_the_subwoofer():
    signal = np.random.default_rng(0).normal(0, [0.01, 0.02, 0.03, 0.5, 0.04, 0.05], (48000, 6))
    expected = pyloudnorm.Meter(48000, filter_class="DeMan").integrated_loudness(np.delete(signal, 3, axis=1))
    assert loudness(signal, 48000) == pytest.approx(expected, abs=0.01)


def test_a_sound_shorter_than_a_block_is_measured_whole():
    assert loudness(tone(997, 0.05), 22050) == pytest.approx(loudness(tone(997, 2), 22050), abs=0.05)


def test_a_very_low_rate_still_has_a_loudness():
    expected = loudness(tone(300), 22050)
    assert loudness(tone(300, rate_hz=2000), 2000) == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("signal", [np.zeros((0, 2)), np.zeros(30000), tone(997, level=1e-4)])
def test_silence_has_no_loudness_and_is_not_matched(signal):
    assert loudness(signal, 22050) == -math.inf
    assert matching_gain(-math.inf, -20) == matching_gain(-20, -math.inf) == 1


def test_the_matching_gain_reaches_the_target():
    gain = matching_gain(loudness(pink_noise(), 22050), -31)
    assert loudness(pink_noise() * gain, 22050) == pytest.approx(-31)
