"""The percussion. Only the toms, the congas and the riser mind what note they are given."""

import numpy as np

from sandbox.assets.music import TRACK_RATE_HZ as RATE
from sandbox.assets.music.score import Sound, Tone
from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal


def _frames(seconds: float) -> int:
    """Rounded to a size at which the filters are quick."""
    return 512 * round(seconds * RATE / 512)


def _skin(seconds: float, start_hz: float, end_hz: float, drop_tau: float, tau: float) -> Signal:
    """A drumhead, whose pitch falls as it relaxes."""
    return dsp.chirp(_frames(seconds), RATE, start_hz, end_hz, drop_tau, tau)


def _hiss(tone: Tone, seconds: float, low_hz: float, high_hz: float, tau: float) -> Signal:
    frames = _frames(seconds)
    noise = dsp.coloured_noise(np.random.default_rng(tone.take), frames, RATE, dsp.band(low_hz, high_hz))
    return noise * dsp.decay(frames, RATE, tau)


def _metal(seconds: float, low_hz: float, tau: float) -> Signal:
    """A cymbal's crowd of modes, which are the same at every stroke."""
    frames = _frames(seconds)
    spectrum = np.zeros(frames // 2 + 1, np.complex128)
    rng = np.random.default_rng(round(low_hz))
    bins = (rng.uniform(low_hz, 9800, 70) * frames / RATE).astype(np.intp)
    spectrum[bins] = dsp.noise(rng, len(bins)) + 1j * dsp.noise(rng, len(bins))
    return dsp.to_rms(np.fft.irfft(spectrum)) * dsp.decay(frames, RATE, tau)


def _hit(signal: Signal, attack: float = 0.0005) -> Sound:
    return dsp.fade(signal, RATE, attack, 0.3 * len(signal) / RATE).astype(np.float32)[None]


def kick(tone: Tone) -> Sound:
    beater = 0.15 * _hiss(tone, 0.25, 1200, 4500, 0.006)
    return _hit(dsp.saturate(_skin(0.25, 190, 58, 0.018, 0.065) + beater, 1.8))


def deep_kick(tone: Tone) -> Sound:
    beater = 0.08 * _hiss(tone, 0.4, 500, 2500, 0.008)
    return _hit(dsp.saturate(_skin(0.4, 150, 50, 0.025, 0.1) + beater, 2))


def club_kick(tone: Tone) -> Sound:
    click = 0.12 * _hiss(tone, 0.28, 2000, 7000, 0.004)
    return _hit(dsp.saturate(_skin(0.28, 260, 52, 0.02, 0.09) + click, 2.2))


def snare(tone: Tone) -> Sound:
    # Tuned to G and D, which suit the keys of the songs that use it.
    shell = _skin(0.35, 280, 194, 0.005, 0.045) + 0.5 * _skin(0.35, 400, 290, 0.005, 0.03)
    return _hit(dsp.saturate(shell + 0.5 * _hiss(tone, 0.35, 900, 6500, 0.07), 2.5))


def tight_snare(tone: Tone) -> Sound:
    return _hit(
        dsp.saturate(_skin(0.2, 340, 235, 0.01, 0.035) + 0.55 * _hiss(tone, 0.2, 1200, 5500, 0.05), 3)
    )


def gated_snare(tone: Tone) -> Sound:
    return _hit(dsp.saturate(_skin(0.26, 260, 170, 0.02, 0.05) + 0.3 * _hiss(tone, 0.26, 500, 6000, 0.2), 2))


def brush(tone: Tone) -> Sound:
    return _hit(0.8 * _skin(0.2, 230, 195, 0.01, 0.03) + _hiss(tone, 0.2, 1100, 6000, 0.045), 0.003)


def clap(tone: Tone) -> Sound:
    hands = _hiss(tone, 0.28, 900, 3200, 0.05)
    # Three pairs of hands are a little early.
    gap = round(0.009 * RATE)
    hands[: 3 * gap] *= np.tile(dsp.decay(gap, RATE, 0.004), 3)
    return _hit(dsp.saturate(hands, 2))


def rim(tone: Tone) -> Sound:
    wood = dsp.modes(_frames(0.1), RATE, [(480, 0.016, 1), (1150, 0.012, 0.8), (1820, 0.009, 0.7)])
    return _hit(dsp.saturate(wood + 0.3 * _hiss(tone, 0.1, 2000, 6000, 0.005), 2))


def hat(tone: Tone) -> Sound:
    return _hit(_hiss(tone, 0.1, 6000, 9500, 0.018) + 0.6 * _metal(0.1, 5500, 0.02))


def open_hat(tone: Tone) -> Sound:
    return _hit(_hiss(tone, 0.26, 6000, 9500, 0.1) + 0.7 * _metal(0.26, 5000, 0.12))


def shaker(tone: Tone) -> Sound:
    return _hit(_hiss(tone, 0.1, 4500, 8000, 0.025), 0.015)


def ride(tone: Tone) -> Sound:
    stick = 1.2 * _hiss(tone, 0.9, 5000, 9500, 0.012)
    return _hit(stick + _metal(0.9, 3000, 0.28) + 0.45 * _hiss(tone, 0.9, 4500, 9000, 0.3))


def crash(tone: Tone) -> Sound:
    return _hit(_hiss(tone, 1.8, 3000, 9000, 0.45) + 0.5 * _metal(1.8, 1800, 0.5), 0.002)


def tom(tone: Tone) -> Sound:
    return _hit(_skin(0.4, 1.6 * tone.hz, tone.hz, 0.04, 0.11) + 0.12 * _hiss(tone, 0.4, 600, 4000, 0.015))


def conga(tone: Tone) -> Sound:
    return _hit(_skin(0.2, 1.2 * tone.hz, tone.hz, 0.01, 0.05) + 0.15 * _hiss(tone, 0.2, 1000, 4000, 0.006))


def riser(tone: Tone) -> Sound:
    """Noise that swells and brightens for as long as its note is held."""
    dark, bright = (_hiss(tone, tone.seconds, hz, 3 * hz, np.inf) for hz in (2 * tone.hz, 12 * tone.hz))
    rise = np.linspace(0, 1, len(dark))
    return dsp.fade((dark * (1 - rise) + bright * rise) * rise**2, RATE, 0, 0.02).astype(np.float32)[None]
