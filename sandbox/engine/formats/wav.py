"""RIFF WAVE files as the game's streams: parsed once, then read in pieces."""

import io
import struct
from collections.abc import Iterator
from typing import BinaryIO

from sandbox.engine.formats.pcm import PcmFormat
from sandbox.errors import DataError

PCM_TAG = 1
EXTENSIBLE_TAG = 0xFFFE
MAX_CHUNKS = 1000
MAX_RATE_HZ = 768_000


def chunks(file: BinaryIO, name: str) -> Iterator[tuple[bytes, int]]:
    """Each chunk's id and declared size, with the file left at its content."""
    file.seek(0)
    header = file.read(12)
    if header[:4] != b"RIFF" or header[8:] != b"WAVE":
        raise DataError(f"{name}: byte 0: not a WAV file (it has no RIFF WAVE header)")
    offset = 12
    for _ in range(MAX_CHUNKS):
        file.seek(offset)
        head = file.read(8)
        if len(head) < 8:
            return
        kind, size = struct.unpack("<4sI", head)
        yield kind, size
        offset += 8 + size + size % 2


class WavSource:
    """A `PcmSource` over an open 8- or 16-bit PCM WAV, whose length is the one in its header."""

    loop_start = 0

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file = file
        fmt = b""
        for kind, size in chunks(file, name):
            if kind == b"fmt ":
                fmt = file.read(min(size, 40))
            elif kind == b"data":
                self._start, self.length = file.tell(), size
                break
        else:
            raise DataError(f"{name}: it ends before its data chunk")
        self.format = _parse_format(fmt, name)
        self.block_bytes = self.format.frame_bytes

    def read(self, offset: int, size: int) -> bytes:
        try:
            self._file.seek(self._start + offset, io.SEEK_SET)
            return self._file.read(max(0, min(size, self.length - offset)))
        except OSError:
            return b""

    def close(self) -> None:
        self._file.close()


def _parse_format(fmt: bytes, name: str) -> PcmFormat:
    if len(fmt) < 16:
        raise DataError(f"{name}: it has no whole fmt chunk before its data")
    tag, channels, rate_hz, _, _, bits = struct.unpack_from("<HHIIHH", fmt)
    if tag == EXTENSIBLE_TAG:
        tag = int.from_bytes(fmt[24:26], "little")
    if tag != PCM_TAG or bits not in (8, 16) or channels not in (1, 2) or not 0 < rate_hz <= MAX_RATE_HZ:
        raise DataError(
            f"{name}: fmt chunk: the game streams only 8- or 16-bit PCM in mono or stereo, and this is "
            f"format {tag}, {bits}-bit, {channels} channels at {rate_hz} Hz"
        )
    return PcmFormat(rate_hz, channels, bits)
