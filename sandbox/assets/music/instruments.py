"""The pitched instruments. In a timbre, `k` is the harmonic's number, `hz` its frequency, `t` the time."""

import numpy as np

from sandbox.assets.music import TRACK_RATE_HZ
from sandbox.assets.music.score import Sound, Tone
from sandbox.assets.music.wavetable import Synth, Timbre
from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal

WIDE = ((-4,), (4,))
ENSEMBLE = ((-9, 3), (-3, 10))


def _below(hz: Signal, cutoff_hz: float | Signal, order: int = 2) -> Signal:
    return np.asarray(1 / np.sqrt(1 + (hz / cutoff_hz) ** (2 * order)))


def _peak(hz: Signal, centre_hz: float | Signal, octaves: float) -> Signal:
    return np.asarray(np.exp(-((np.log2(hz / centre_hz) / octaves) ** 2)))


def _string(position: float, slope: float, tau: float, dull_hz: float, top_hz: float) -> Timbre:
    """Plucked or struck at `position` along it. Harmonics near `dull_hz` die twice as fast as the lowest."""
    return lambda k, hz, t: (
        np.sin(np.pi * k * position)
        / k**slope
        * _below(hz, top_hz)
        * np.exp(-t / tau * (1 + (hz / dull_hz) ** 1.5))
    )


def _swept(floor_hz: float, start_hz: float, sweep_tau: float, tau: float, even: float = 1) -> Timbre:
    """A saw (a square, with no `even` harmonics) through a resonant filter that closes."""

    def timbre(k: Signal, hz: Signal, t: Signal) -> Signal:
        cutoff_hz = floor_hz + (start_hz - floor_hz) * np.exp(-t / sweep_tau)
        shape = _below(hz, cutoff_hz) + 0.7 * _peak(hz, cutoff_hz, 0.4)
        return np.asarray(np.where(k % 2, 1, even) / k * shape * np.exp(-t / tau))

    return timbre


def _partials(*partials: tuple[int, float, float]) -> Timbre:
    """Only these harmonics, each (number, gain, time constant in seconds)."""
    return lambda k, hz, t: np.sum(
        [(k == number) * gain * np.exp(-t / tau) for number, gain, tau in partials], 0
    )


def _blown(slope: float, bright_hz: float, swell: float, *formants: tuple[float, float]) -> Timbre:
    """A steady tone that brightens over `swell` seconds, through a body's (Hz, gain) formants."""

    def timbre(k: Signal, hz: Signal, t: Signal) -> Signal:
        body = 1 + sum(gain * _peak(hz, centre_hz, 0.35) for centre_hz, gain in formants)
        effort = (1 - 0.8 * np.exp(-t / swell)) * (0.7 + 0.3 * np.exp(-t / 0.3))
        return np.asarray(body / k**slope * _below(hz, bright_hz * effort) * effort)

    return timbre


# Basses. Each has enough above 150 Hz to be followed on a laptop.
sub_bass = Synth(
    _partials((1, 1, 3), (2, 0.4, 1.5), (3, 0.22, 1), (4, 0.1, 0.5), (5, 0.05, 0.3)), 0.008, 0.04
)
dub_bass = Synth(_string(0.2, 1.3, 0.9, 400, 350), 0.008, 0.03)
finger_bass = Synth(_string(0.18, 1.1, 1.2, 350, 1200), 0.004, 0.03)
slap_bass = Synth(_string(0.13, 1.0, 0.5, 300, 2500), 0.002, 0.02, noise=(0.3, 0.004))
upright_bass = Synth(_string(0.22, 1.2, 0.45, 220, 800), 0.006, 0.05)
synth_bass = Synth(_swept(260, 1900, 0.06, 0.5), release_seconds=0.02)
# The fundamental stays out of the beating, so that the bass does not come and go.
_growl = Synth(
    lambda k, hz, t: (k > 1) / k * _below(hz, 500 + 700 * np.minimum(t / 0.4, 1)),
    0.008,
    0.03,
    glide_seconds=0.06,
    unison_cents=((-22, 19),),
)
_floor = Synth(_partials((1, 1.2, 9)), 0.008, 0.03, glide_seconds=0.06)


def reese_bass(tone: Tone) -> Sound:
    return _growl(tone) + _floor(tone)


# Keys and mallets
piano = Synth(_string(0.12, 1.2, 0.9, 900, 3800), 0.002, 0.09, unison_cents=((-1.5, 1),), noise=(0.25, 0.006))
felt_piano = Synth(_string(0.14, 1.5, 1.3, 700, 1700), 0.006, 0.9, unison_cents=((-1, 0.7),))
electric_piano = Synth(
    _partials(
        (1, 1, 1.5),
        (2, 0.5, 0.7),
        (3, 0.28, 0.35),
        (4, 0.12, 0.25),
        (5, 0.06, 0.15),
        (7, 0.1, 0.07),
        (14, 0.04, 0.03),
    ),
    release_seconds=0.12,
    unison_cents=WIDE,
)
clavinet = Synth(_string(0.07, 0.8, 0.25, 1500, 3500), 0.001, 0.015)
organ = Synth(
    _partials((1, 1, 99), (2, 0.8, 99), (3, 0.7, 0.5), (4, 0.4, 99), (6, 0.25, 99), (8, 0.15, 99)),
    0.005,
    0.025,
    unison_cents=((-6,), (6,)),
)
vibraphone = Synth(
    _partials((1, 1, 1.1), (4, 0.35, 0.25), (10, 0.12, 0.04)), 0.001, 0.3, unison_cents=((0, 0, 11),)
)
bell = Synth(
    _partials((1, 1, 0.9), (2, 0.2, 0.6), (3, 0.3, 0.3), (5, 0.16, 0.12), (7, 0.1, 0.05)), 0.001, 0.8
)

# Plucked strings
acoustic_guitar = Synth(_string(0.16, 1.0, 0.6, 1100, 5000), 0.002, 0.07, noise=(0.6, 0.005))
muted_guitar = Synth(_string(0.11, 0.7, 0.07, 2500, 3500), 0.001, 0.02, noise=(0.5, 0.008))
banjo = Synth(_string(0.09, 0.9, 0.17, 2200, 5000), 0.001, 0.18, noise=(0.6, 0.003))
pedal_steel = Synth(_string(0.13, 1.3, 3, 1200, 2800), 0.035, 0.15, vibrato_cents=10, glide_seconds=0.07)

# Winds, bows and voices
brass = Synth(_blown(0.8, 3200, 0.025, (1200, 0.8)), 0.012, 0.05, 8, unison_cents=((-6,), (5,)))
saxophone = Synth(
    _blown(1.1, 3400, 0.03, (650, 1), (1700, 1.5), (2900, 1)), 0.02, 0.05, 20, noise=(0.16, 0.12)
)
melodica = Synth(_blown(1.0, 4200, 0.02, (1500, 1)), 0.02, 0.05, 6, unison_cents=((0, 0, 7),))
fiddle = Synth(_blown(1.1, 5000, 0.04, (480, 0.8), (2600, 2)), 0.035, 0.07, 24, noise=(0.15, 0.1))
choir = Synth(_blown(1.7, 3300, 0.1, (700, 2), (1150, 2), (2800, 3)), 0.15, 0.35, 18, 0.08, WIDE)
whistle = Synth(lambda k, hz, t: k**-1.9 + 0 * t, 0.02, 0.07, 28, 0.06)

# Synthesisers
strings = Synth(_blown(1.0, 3600, 0.1), 0.12, 0.3, unison_cents=ENSEMBLE)
warm_pad = Synth(_blown(1.2, 1900, 0.7), 0.5, 0.9, unison_cents=ENSEMBLE)
synth_pluck = Synth(_swept(900, 6000, 0.07, 0.25), release_seconds=0.12, unison_cents=((-7,), (7,)))
square_pluck = Synth(_swept(1200, 5000, 0.05, 0.15, even=0), release_seconds=0.05)
square_lead = Synth(_swept(1800, 3500, 0.15, 2, even=0.15), 0.01, 0.08, 16)
saw_lead = Synth(_swept(3200, 6000, 0.2, 2), 0.006, 0.1, 14, unison_cents=((-8, 0), (0, 8)))

# Amplified guitars. The strings are dark, or the distortion would alias.
_ringing = Synth(
    _string(0.17, 1.2, 1.2, 900, 900), 0.002, 0.04, unison_cents=((-3, 699, 1203), (4, 704, 1196))
)
_damped = Synth(_string(0.17, 1.2, 0.07, 700, 600), 0.002, 0.02, unison_cents=((-3, 699), (4, 704)))
_singing = Synth(_string(0.2, 1.6, 1.2, 1500, 1300), 0.003, 0.04, 30, 0.05)
_CABINET = (dsp.band(95, 3900, 3), dsp.resonances([(2300, 1.2, 1.2)], dry=1))


def _amplified(strings: Sound, drive: float) -> Sound:
    channels = (dsp.saturate(channel.astype(np.float64), drive) for channel in strings)
    heard = (dsp.filtered(channel, TRACK_RATE_HZ, *_CABINET) for channel in channels)
    return np.array([dsp.fade(channel, TRACK_RATE_HZ, 0.001, 0.02) for channel in heard], np.float32)


def power_chord(tone: Tone) -> Sound:
    """Root, fifth and octave, played by one guitar on each side."""
    return _amplified(_ringing(tone), 14)


def palm_mute(tone: Tone) -> Sound:
    return _amplified(_damped(tone), 9)


def lead_guitar(tone: Tone) -> Sound:
    return _amplified(_singing(tone), 5)
