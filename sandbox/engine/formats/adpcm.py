"""IMA ADPCM in WAV files, decoded as it is read."""

import struct
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from sandbox.engine.formats.pcm import Pcm, PcmFormat, PcmSource
from sandbox.engine.formats.wav import MAX_RATE_HZ, WavSource, chunks
from sandbox.errors import DataError

IMA_ADPCM_TAG = 0x11
MAX_BLOCK_BYTES = 16384
"""Encoders write 256 to 2048. Past this limit the running sums could overflow 32 bits."""
WORD_BYTES = 4
"""A block is a header word for each channel, and then the channels take turns, a word at a time."""
CODES_PER_WORD = 8

# fmt: off
_STEPS = np.array([
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88,
    97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658,
    724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660,
    4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818,
    18500, 20350, 22385, 24623, 27086, 29794, 32767,
], np.int32)
# fmt: on
_INDEX_MOVES = np.array([-1, -1, -1, -1, 2, 4, 6, 8] * 2, np.int32)
_SIZES = np.stack(
    [(_STEPS >> 3) + sum(_STEPS >> (2 - bit) for bit in range(3) if code >> bit & 1) for code in range(8)], 1
)
_DIFFERENCES = np.hstack([_SIZES, -_SIZES])
"""By step index and code."""


def open_wav(file: BinaryIO, name: str) -> PcmSource:
    """A stream over an open WAV file, either PCM or IMA ADPCM. Closing the stream closes the file."""
    fmt = b""
    for kind, size in chunks(file, name):
        if kind == b"fmt ":
            fmt = file.read(min(size, 16))
        elif kind == b"data":
            if len(fmt) == 16 and int.from_bytes(fmt[:2], "little") == IMA_ADPCM_TAG:
                return AdpcmSource(file, name, fmt, size)
            break
    return WavSource(file, name)


class AdpcmSource:
    """A `PcmSource` over a data chunk of `size` bytes, at which `file` stands. It counts decoded bytes."""

    loop_start = 0

    def __init__(self, file: BinaryIO, name: str, fmt: bytes, size: int) -> None:
        _, channels, rate_hz, _, block, bits = struct.unpack("<HHIIHH", fmt)
        if (
            bits != 4
            or channels not in (1, 2)
            or not 0 < rate_hz <= MAX_RATE_HZ
            or not 0 < block <= MAX_BLOCK_BYTES
            or block % (WORD_BYTES * channels)
        ):
            raise DataError(
                f"{name}: fmt chunk: IMA ADPCM must be 4-bit mono or stereo, in blocks of whole words up to "
                f"{MAX_BLOCK_BYTES} bytes, and this is {bits}-bit, {channels} channels at {rate_hz} Hz in "
                f"blocks of {block} bytes"
            )
        self._file, self._start, self._size, self._coded_block = file, file.tell(), size, block
        self.format = PcmFormat(rate_hz, channels, 16)
        self.block_bytes = decoded_frames(block, channels, block) * self.format.frame_bytes
        self.length = decoded_frames(size, channels, block) * self.format.frame_bytes

    def read(self, offset: int, size: int) -> bytes:
        first, skipped = divmod(offset, self.block_bytes)
        start = first * self._coded_block
        blocks = -(-(skipped + size) // self.block_bytes)
        try:
            self._file.seek(self._start + start)
            coded = self._file.read(max(0, min(blocks * self._coded_block, self._size - start)))
        except OSError:
            return b""
        pcm = decode(coded, self.format.channels, self._coded_block)
        return pcm.astype("<i2", copy=False).tobytes()[skipped : skipped + size]

    def close(self) -> None:
        self._file.close()


def decoded_frames(size: int, channels: int, block_bytes: int) -> int:
    """How many frames `size` bytes hold. The last block may be short."""

    def in_block(size: int) -> int:
        words = size // (WORD_BYTES * channels)
        return 1 + (words - 1) * CODES_PER_WORD if words else 0

    return size // block_bytes * in_block(block_bytes) + in_block(size % block_bytes)


def decode(data: bytes, channels: int, block_bytes: int) -> Pcm:
    """The frames of `data`, which starts at a block."""
    padded = np.frombuffer(data + bytes(-len(data) % block_bytes), np.uint8)
    words = block_bytes // (WORD_BYTES * channels)
    # One column for each channel of each block, since all of those are independent.
    by_column = padded.reshape(-1, words, channels, WORD_BYTES).transpose(1, 3, 0, 2)
    columns = by_column.reshape(words * WORD_BYTES, -1).astype(np.int32)
    first_sample = (columns[0] | columns[1] << 8).astype(np.int16)
    first_index = np.minimum(columns[2], len(_STEPS) - 1)
    codes = np.repeat(columns[WORD_BYTES:], 2, axis=0)
    codes[::2] &= 15
    codes[1::2] >>= 4
    indices = _clamped_sums(np.vstack([first_index, _INDEX_MOVES[codes]]), 0, len(_STEPS) - 1)
    samples = _clamped_sums(np.vstack([first_sample, _DIFFERENCES[indices[:-1], codes]]), -32768, 32767)
    by_block = samples.reshape(len(samples), len(padded) // block_bytes, channels).transpose(1, 0, 2)
    frames = by_block.reshape(-1, channels)[: decoded_frames(len(data), channels, block_bytes)]
    return frames.astype(np.int16)


def _clamped_sums(moves: NDArray[np.int32], low: int, high: int) -> NDArray[np.int32]:
    """Running sums down each column, held within low..high after every row.

    Two steps of "add, then clamp" make one step of the same kind, so spans can double as in a prefix sum.
    """
    total = moves.copy()
    limits = np.empty((2, *moves.shape), np.int32)
    limits[0], limits[1] = low, high
    span = 1
    while span < len(moves):
        moved = limits[:, :-span] + total[span:]
        limits[:, span:] = np.minimum(np.maximum(moved, limits[0, span:]), limits[1, span:])
        total[span:] = total[span:] + total[:-span]
        span *= 2
    return np.clip(total, limits[0], limits[1], out=total)
