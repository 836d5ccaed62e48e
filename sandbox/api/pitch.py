"""How far a sound is bent from its dry sample, measured from the rendered audio.

Each step's audio is compared with the stretch of the sample that it plays, so a siren's own tune cancels
out. The playhead only picks that stretch: the figure is the shift at which the two spectra agree best.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sandbox.api.audio import HEARD_DB, Audio
from sandbox.api.history import Playhead
from sandbox.engine.players.handle import Owner
from sandbox.engine.world import FRAMES_PER_SECOND

STEP_SECONDS = 1 / FRAMES_PER_SECOND
BINS_PER_SEMITONE = 8
MAX_SEMITONES = 48
LOWEST_HZ, OCTAVES = 10.0, 10
HIGHEST_HEARD_HZ = 5000
"""Above this, what `miles` adds by point sampling can outweigh the sound."""
LEAST_AGREEMENT = 0.5
LEAST_IN_BAND = 0.1
"""Of a sample's power. Any faint edge of a spectrum agrees with something."""
OVERSAMPLING = 8

_GRID_HZ = LOWEST_HZ * 2 ** np.arange(0, OCTAVES, 1 / (12 * BINS_PER_SEMITONE))
_HEARD_BAND = (_GRID_HZ < HIGHEST_HEARD_HZ).astype(np.float64)
_REACH = MAX_SEMITONES * BINS_PER_SEMITONE
_CORRELATION_SIZE = 2048

Curve = NDArray[np.float64]


@dataclass(frozen=True, slots=True, eq=False)
class Pitch:
    """A figure for each step in which the sound could be heard and recognised."""

    sound: str
    source: str
    seconds: Curve
    semitones: Curve
    """Above the dry sample played at its own rate."""

    def between(self, start: float, end: float) -> "Pitch":
        inside = (start <= self.seconds) & (self.seconds <= end)
        return Pitch(self.sound, self.source, self.seconds[inside], self.semitones[inside])

    @property
    def median(self) -> float:
        """In semitones; NaN, which fails every comparison, if nothing was heard."""
        return float(np.median(self.semitones)) if len(self.semitones) else float("nan")


def loudest_sound(playheads: Sequence[Playhead]) -> list[Playhead]:
    """Those of the one sound of one thing that has the most volume over time."""
    sounds: dict[tuple[Owner, str], list[Playhead]] = {}
    for playhead in playheads:
        sounds.setdefault((playhead.owner, playhead.state.sound), []).append(playhead)
    return max(sounds.values(), key=lambda sound: sum(p.state.volume for p in sound), default=[])


def measure_pitch(stem: Audio, playheads: Sequence[Playhead]) -> Pitch:
    """`stem` should hold their sound alone. Where it plays twice at once, the louder is followed."""
    by_volume = sorted(playheads, key=lambda p: p.state.volume)
    found = []
    for seconds, playhead in sorted({p.state.seconds: p for p in by_volume}.items()):
        if stem.start <= seconds <= stem.end - STEP_SECONDS:
            shift = _shift(stem.between(seconds, seconds + STEP_SECONDS), playhead)
            if shift is not None:
                found.append((seconds + STEP_SECONDS / 2, shift))
    times, semitones = np.array(found).reshape(-1, 2).T
    sound, source = next(((p.state.sound, p.state.source) for p in playheads), ("", ""))
    return Pitch(sound, source, times, semitones)


def _shift(step: Audio, playhead: Playhead) -> float | None:
    dry = playhead.clip.to_float()
    frames = playhead.frame + np.arange(round(STEP_SECONDS * playhead.state.rate_hz))
    if step.level_db <= HEARD_DB or not (len(dry) and len(frames) and playhead.dry_hz):
        return None
    dry = dry[frames % len(dry)] * (playhead.loops | (frames < len(dry)))[:, None]
    heard = _spectrum(step.samples, step.rate_hz) * _HEARD_BAND
    original = _spectrum(dry, playhead.dry_hz)
    if not (heard.any() and original.any()):
        return None
    # Only what a shift brings into the band counts, or a hiss would seem lower than it is.
    in_band = np.maximum(_slide(_HEARD_BAND, original**2), LEAST_IN_BAND * np.sum(original**2))
    agreement = _slide(heard, original) / np.sqrt(np.sum(heard**2) * in_band)
    best = int(agreement[1:-1].argmax())
    below, top, above = agreement[best : best + 3]
    if top < LEAST_AGREEMENT or top <= max(below, above):
        return None
    between_bins = (above - below) / (2 * (2 * top - below - above))
    return float(best - _REACH + between_bins) / BINS_PER_SEMITONE


def _slide(fixed: Curve, moving: Curve) -> Curve:
    """Their product at each shift within reach, and at one more on either side."""
    product = np.fft.rfft(fixed, _CORRELATION_SIZE) * np.fft.rfft(moving, _CORRELATION_SIZE).conj()
    return np.roll(np.fft.irfft(product), _REACH + 1)[: 2 * _REACH + 3]


def _spectrum(samples: NDArray[np.float32], rate_hz: int) -> Curve:
    """On a logarithmic axis, where a change of pitch is a shift, with equal weight for each hertz."""
    size = 1 << (OVERSAMPLING * len(samples) // 2).bit_length()
    windowed = (samples - samples.mean(axis=0)).T * np.hanning(len(samples))
    power = np.square(np.abs(np.fft.rfft(windowed, size))).sum(axis=0)
    spread: Curve = np.interp(_GRID_HZ, np.fft.rfftfreq(size, 1 / rate_hz), power, right=0)
    return np.sqrt(spread * _GRID_HZ)
