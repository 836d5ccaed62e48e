"""Raw PCM as the game stores it: 8-bit unsigned or 16-bit signed, mono or stereo."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Pcm = NDArray[np.int16]
"""Rendered audio, shaped (frames, channels)."""


class PcmFormat(NamedTuple):
    rate_hz: int
    channels: int
    bits: int

    @property
    def frame_bytes(self) -> int:
        return self.channels * self.bits // 8


def signed(data: bytes | memoryview, bits: int) -> NDArray[np.int16]:
    """The samples of `data` around zero, at their own scale: -128..127 or -32768..32767."""
    if bits == 8:
        return np.frombuffer(data, np.uint8).astype(np.int16) - np.int16(128)
    return np.frombuffer(data, "<i2", len(data) // 2)


def to_float(data: bytes | memoryview, bits: int, channels: int) -> NDArray[np.float32]:
    """The whole frames of `data` in -1..1, shaped (frames, channels)."""
    values = signed(data, bits)
    whole = values[: len(values) - len(values) % channels].reshape(-1, channels)
    return np.multiply(whole, 2.0 ** (1 - bits), dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Clip:
    """A stretch of a bank's bytes that a handle can play."""

    buffer: bytes
    offset: int
    length: int
    channels: int = 1
    bits: int = 8

    @property
    def frames(self) -> int:
        return self.length * 8 // (self.channels * self.bits)

    def to_float(self) -> NDArray[np.float32]:
        data = memoryview(self.buffer)[self.offset : self.offset + self.length]
        return to_float(data, self.bits, self.channels)


class PcmSource(Protocol):
    """Seekable PCM that is read in pieces: a track or a cutscene."""

    format: PcmFormat
    length: int
    """In bytes, as the file declares it. A truncated file holds fewer."""
    block_bytes: int
    """Positions fall on multiples of this, except with `miles`: a frame, or a decoded ADPCM block."""
    loop_start: int
    """The byte at which it goes on after its end: 0 for the game's own tracks."""

    def read(self, offset: int, size: int) -> bytes:
        """`size` bytes from any `offset`; fewer where the data is missing. Never raises."""

    def close(self) -> None: ...
