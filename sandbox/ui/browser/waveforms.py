"""Outlines of the samples. Streams are slow to read, so call these off the audio thread."""

from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from sandbox.assets.manifest import CUTSCENE, MUSIC, Entry
from sandbox.assets.sounds import Sounds
from sandbox.engine.formats.pcm import PcmFormat, PcmSource, to_float
from sandbox.ui.browser.report import Waveform

if TYPE_CHECKING:
    from sandbox.assets.convert import Sample

STREAMED = (CUTSCENE, MUSIC)
STREAM_FRAMES_PER_COLUMN = 4096
"""No more than this is read for a column, so a long track takes no longer than a short one."""


def waveform(sounds: Sounds, entry: Entry, city: int, columns: int) -> Waveform:
    """Of an entry as `sounds` plays it."""
    if entry.bank in STREAMED:
        with closing(sounds.stream(entry)) as source:
            return _of_stream(source, columns)
    sample = played_sample(sounds, entry, city)
    frames = sample.to_float()
    if not len(frames):
        return Waveform(b"", b"", 0.0, sample.format)
    starts = np.linspace(0, len(frames), columns, endpoint=False).astype(int)
    lows, highs = np.minimum.reduceat(frames, starts).min(1), np.maximum.reduceat(frames, starts).max(1)
    return _packed(np.array([lows, highs]), sample.seconds, sample.format)


def played_sample(sounds: Sounds, entry: Entry, city: int) -> "Sample":
    original, replacement, _ = sounds.compare(entry, city)
    return replacement or original


def _of_stream(source: PcmSource, columns: int) -> Waveform:
    form = source.format
    frames = source.length // form.frame_bytes
    size = min(frames // columns + 1, STREAM_FRAMES_PER_COLUMN) * form.frame_bytes
    edges = np.zeros((2, columns))
    for column in range(columns):
        data = source.read(frames * column // columns * form.frame_bytes, size)
        piece = to_float(data, form.bits, form.channels)
        edges[:, column] = piece.min(initial=0), piece.max(initial=0)
    return _packed(edges, frames / form.rate_hz, form)


def _packed(edges: np.ndarray, seconds: float, form: PcmFormat) -> Waveform:
    lows, highs = np.rint(edges * 128).clip(-128, 127).astype(np.int8)
    return Waveform(lows.tobytes(), highs.tobytes(), seconds, form)
