"""Turning a user's audio file into a bank's sample: mixed down, resampled, levelled and dithered."""

import math
from typing import NamedTuple

import numpy as np

from sandbox.assets.audio_file import Audio, AudioFile
from sandbox.assets.manifest import LEVEL, Entry
from sandbox.engine.formats.bank import Bank, sample_layout
from sandbox.engine.formats.pcm import PcmFormat, to_float
from sandbox.engine.players.loudness import loudness
from sandbox.errors import DataError

SCANNER_WORDS = range(0x4E, 0x7E)
MAX_SOURCE_FRAMES = 1 << 24
# The resampler's filter is shorter than this, in frames of the lower rate.
RESAMPLER_REACH = 256
# Lossy codecs leave about this much error at the ends of a file.
CLICK_FLOOR = 2 / 128


class Sample(NamedTuple):
    data: bytes
    format: PcmFormat

    @classmethod
    def of(cls, bank: Bank, bank_name: str, number: int) -> "Sample":
        layout = sample_layout(bank_name, number)
        return cls(bank.sample(number), PcmFormat(bank.records[number].rate_hz, *layout))

    def to_float(self) -> Audio:
        return to_float(self.data, self.format.bits, self.format.channels)

    @property
    def seconds(self) -> float:
        return len(self.data) // self.format.frame_bytes / self.format.rate_hz if self.format.rate_hz else 0.0


class Converted(NamedTuple):
    audio: Audio
    warnings: tuple[str, ...]


def at_most(seconds: float) -> str:
    """Rounded down, so that a file cut to this length does fit."""
    return f"{math.floor(seconds * 100) / 100:.2f} s"


def is_stored_as(file: AudioFile, form: PcmFormat) -> bool:
    """Whether the file's frames are already what a bank would hold."""
    return (file.rate_hz, file.channels, file.bits) == form


def is_extracted(file: AudioFile, sample: Sample) -> bool:
    """Whether the file is this sample, as `bank extract` wrote it."""
    audio = sample.to_float()
    if file.frames != len(audio):
        return False
    return not file.frames or (
        is_stored_as(file, sample.format) and np.array_equal(file.read(0, file.frames, file.channels), audio)
    )


def is_scanner_word(entry: Entry) -> bool:
    """The game plays these at 6000 Hz, whatever rate their records give."""
    return entry.bank == LEVEL and entry.number in SCANNER_WORDS


def loop_frames(file: AudioFile, start_s: float | None = None, end_s: float | None = None) -> tuple[int, int]:
    """Where the file's loop starts and ends: at these seconds, else by its own marks, else at its ends."""
    start = (file.loop_start or 0) if start_s is None else round(start_s * file.rate_hz)
    end = (file.loop_end or file.frames) if end_s is None else round(end_s * file.rate_hz)
    end = min(end, file.frames)
    if file.frames and start >= end:
        raise DataError(
            f"{file.name}: its loop starts at {start / file.rate_hz:.3f} s, "
            f"which is not before its end at {end / file.rate_hz:.3f} s"
        )
    return min(start, end), end


def convert(file: AudioFile, form: PcmFormat, loop: tuple[int, int] | None, max_bytes: int) -> Converted:
    """The file at the rate and channels of `form`. The game loops whole samples, so `loop` is cut out."""
    start, end = loop or (0, file.frames)
    frames = max(round((end - start) * form.rate_hz / file.rate_hz), min(end - start, 1))
    if frames * form.frame_bytes > max_bytes or end - start > MAX_SOURCE_FRAMES:
        most = min(max_bytes // form.frame_bytes / form.rate_hz, MAX_SOURCE_FRAMES / file.rate_hz)
        raise DataError(
            f"{file.name}: too long: it lasts {(end - start) / file.rate_hz:.2f} s, and the limit is "
            f"{at_most(most)} at {form.rate_hz} Hz"
        )
    audio = file.read(start, end - start, form.channels)
    warnings = []
    if loop and (jump := click_at_seam(audio)):
        warnings.append(
            f"{file.name}: this loop will click: its end misses its start by {jump:.0%} of full scale; "
            "cut it at matching points, or cross-fade its ends"
        )
    if file.rate_hz != form.rate_hz and frames:
        audio = _resample(audio, frames, loop=loop is not None)
    return Converted(audio, tuple(warnings))


def click_at_seam(audio: Audio) -> float:
    """The size of the step or kink where a loop wraps round, if it has nothing as sharp inside; else 0."""
    for order in (1, 2):
        if len(audio) > 2 * order:
            seam = np.abs(np.diff(np.concatenate([audio[-order:], audio[:order]]), order, axis=0)).max()
            if seam > 1.25 * np.abs(np.diff(audio, order, axis=0)).max() + CLICK_FLOOR:
                return float(seam)
    return 0.0


def _resample(audio: Audio, frames: int, *, loop: bool) -> Audio:
    """To exactly `frames` frames, so that a loop's seam stays as smooth as it was."""
    import soxr

    # Whole laps, or as much silence, keep the ends on whole frames at both rates.
    laps = math.ceil(RESAMPLER_REACH / min(len(audio), frames))
    around = np.tile(audio, (laps, 1)) if loop else audio[:0]
    padded = np.concatenate([around, audio, around if loop else np.zeros_like(audio[:RESAMPLER_REACH])])
    first = laps * frames if loop else 0
    resampled: Audio = soxr.resample(padded, len(audio), frames)[first : first + frames]
    return resampled


def sample_loudness(audio: Audio, rate_hz: int, *, loop: bool) -> float:
    """In LUFS. A loop is measured as it is heard, going round, so that its length does not matter."""
    if loop and len(audio):
        audio = np.tile(audio, (math.ceil(rate_hz / len(audio)), 1))
    return loudness(audio, rate_hz)


def headroom(audio: Audio, bits: int) -> float:
    """The largest gain at which `audio` does not clip."""
    top = 1 - 2.0 ** (1 - bits)
    return 1 / max(float(audio.max(initial=0)) / top, -float(audio.min(initial=0)), 1e-9)


def quantise(audio: Audio, bits: int) -> bytes:
    """As the game's PCM, with triangular dither. The same audio always gives the same bytes."""
    full_scale = 1 << (bits - 1)
    steps = audio * np.float32(full_scale)
    # Audio that already has this depth passes untouched, and digital silence stays silent.
    if (steps != np.rint(steps)).any():
        noise = np.random.default_rng(0).random((2, *steps.shape), np.float32)
        steps += (noise[0] - noise[1]) * (np.abs(steps) > 1e-3)
    whole = np.clip(np.rint(steps), -full_scale, full_scale - 1)
    return bytes((whole + full_scale).astype(np.uint8) if bits == 8 else whole.astype("<i2"))
