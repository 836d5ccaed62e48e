"""The synthesiser behind the pitched instruments: a harmonic spectrum that changes through the note."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sandbox.assets.music import TRACK_RATE_HZ
from sandbox.assets.music.score import Sound, Tone
from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal

TOP_HZ = 9000
TABLE_SIZE = 4096
MAX_HARMONICS = 80
# The moments at which the spectrum is sampled: close together in the attack, where it changes fastest.
KEY_FRAMES = np.array([0, 128, 384, 896, 1792, 3328, 5888, 9984, 16384, 26624, 43008, 70000, 120000, 400000])
VIBRATO_HZ = 5.4
VIBRATO_ONSET_SECONDS = 0.5
PITCH_HOLD_FRAMES = 32

Timbre = Callable[[Signal, Signal, Signal], Signal]
"""The gains of harmonics from their numbers, their frequencies in Hz, and a column of times in seconds."""


@dataclass(frozen=True, slots=True)
class Synth:
    timbre: Timbre
    attack_seconds: float = 0.003
    release_seconds: float = 0.06
    vibrato_cents: float = 0
    glide_seconds: float = 0.035
    unison_cents: tuple[tuple[float, ...], ...] = ((0,),)
    """For each channel, the detuning of each oscillator in it."""
    noise: tuple[float, float] | None = None
    """The pick, hammer or breath: its level against the tone's, and its time constant in seconds."""

    def __call__(self, tone: Tone) -> Sound:
        frames = round((tone.seconds + self.release_seconds) * TRACK_RATE_HZ)
        tables = self._tables(tone, frames)
        place = self._place_in_table(tone, frames)
        sound = np.zeros((len(self.unison_cents), frames), np.float32)
        for channel, detunings in zip(sound, self.unison_cents, strict=True):
            for cents in detunings:
                # Oscillators that started in step would begin every note with the same swoosh.
                start = cents * 0.37 % 1 * TABLE_SIZE
                index = (place * 2 ** (cents / 1200) + start).astype(np.intp) & (TABLE_SIZE - 1)
                _add_morphing(channel, tables, index)
            if self.noise:
                _add_noise(channel, *self.noise)
            channel[:] = dsp.fade(channel, TRACK_RATE_HZ, self.attack_seconds, self.release_seconds)
        return sound

    def _tables(self, tone: Tone, frames: int) -> Sound:
        """One cycle of the wave at each key frame."""
        moments = KEY_FRAMES[: np.searchsorted(KEY_FRAMES, frames) + 1, None] / TRACK_RATE_HZ
        highest_hz = max([tone.hz, *(hz for _, hz in tone.slides)])
        numbers = np.arange(1.0, min(MAX_HARMONICS, TOP_HZ // highest_hz) + 1)
        bins = np.zeros((len(moments), TABLE_SIZE // 2 + 1), np.complex64)
        # Spreading the phases flattens a bright wave's spike, which would eat the headroom.
        phases = np.exp(1j * (0.2 * numbers**2 - np.pi / 2))
        bins[:, 1 : len(numbers) + 1] = self.timbre(numbers, numbers * tone.hz, moments) * phases
        return np.asarray(np.fft.irfft(bins), np.float32)

    def _place_in_table(self, tone: Tone, frames: int) -> Signal:
        steps = -(-frames // PITCH_HOLD_FRAMES)
        rate_hz = TRACK_RATE_HZ / PITCH_HOLD_FRAMES
        seconds = dsp.times(steps, rate_hz)
        depth = self.vibrato_cents / 1200 * np.minimum(seconds / VIBRATO_ONSET_SECONDS, 1) ** 2
        octaves = depth * dsp.sine(VIBRATO_HZ * seconds)
        for (_, from_hz), (moment, to_hz) in pairwise([(0.0, tone.hz), *tone.slides]):
            # A player sets off early, to arrive on the beat.
            elapsed = np.maximum((seconds - moment) / self.glide_seconds + 1, 0)
            octaves += np.log2(to_hz / from_hz) * (1 - np.exp(-(elapsed**2)))
        hz = tone.hz * np.exp2(octaves)
        return np.repeat(hz * (TABLE_SIZE / TRACK_RATE_HZ), PITCH_HOLD_FRAMES)[:frames].cumsum()


_BLEND = np.concatenate([np.arange(gap, dtype=np.float32) / int(gap) for gap in np.diff(KEY_FRAMES)])

_NOISE = dsp.coloured_noise(np.random.default_rng(0), 1 << 14, TRACK_RATE_HZ, dsp.band(900, 4500))


def _add_noise(channel: Sound, level: float, tau: float) -> None:
    frames = min(len(channel), len(_NOISE), round(6 * tau * TRACK_RATE_HZ))
    channel[:frames] += (
        level * channel[:frames].std() * _NOISE[:frames] * dsp.decay(frames, TRACK_RATE_HZ, tau)
    )


def _add_morphing(channel: Sound, tables: Sound, index: np.typing.NDArray[np.intp]) -> None:
    """Read each stretch of the note from the tables on either side of it, and blend them."""
    for before, change, start, end in zip(
        tables, np.diff(tables, axis=0), KEY_FRAMES, KEY_FRAMES[1:], strict=False
    ):
        stretch = slice(start, min(end, len(channel)))
        channel[stretch] += before.take(index[stretch]) + change.take(index[stretch]) * _BLEND[stretch]
