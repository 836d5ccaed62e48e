"""The length of an MP3. Without a Xing header the decoder guesses it, and stops where it guessed."""

import struct
from functools import lru_cache
from typing import BinaryIO, NamedTuple

from sandbox.errors import DataError

MPEG1 = 3
RATES_HZ = {MPEG1: (44100, 48000, 32000), 2: (22050, 24000, 16000), 0: (11025, 12000, 8000)}
MPEG1_KBPS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
MPEG2_KBPS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
XING = struct.Struct(">4sIII")
HAS_FRAMES, HAS_BYTES = 1, 2
SEARCH_BYTES = 1 << 14
MAX_TAGS = 4


class Frame(NamedTuple):
    length: int
    content: int
    """The offset of what follows the header and the side information."""


def skip_id3_tags(file: BinaryIO, offset: int = 0) -> int:
    """Go to what follows any ID3 tags at `offset`, and return its offset."""
    file.seek(offset)
    for _ in range(MAX_TAGS):
        head = file.read(10)
        if len(head) == 10 and head.startswith(b"ID3"):
            offset += 10 + sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(head[6:])))
        file.seek(offset)
    return offset


def missing_length_frame(file: BinaryIO, name: str, start: int, frame: Frame, size: int) -> bytes:
    """A Xing frame to put before the first, which is at `start`; nothing if the file states its length."""
    file.seek(start)
    first = file.read(frame.length).ljust(frame.content + XING.size, b"\0")
    tag, flags, frames, length = XING.unpack_from(first, frame.content)
    if tag in (b"Xing", b"Info") and flags & HAS_FRAMES and frames:
        # Some encoders count the tags too.
        if flags & HAS_BYTES and length > size:
            raise DataError(
                f"{name}: truncated, or still being written: its header promises {length:,} bytes, "
                f"and {size:,} are there"
            )
        # In files that were joined end to end, the header counts the first alone.
        if not (flags & HAS_BYTES and next_frame(file, skip_id3_tags(file, start + length))):
            return b""
    return _xing_frame(first, _count_frames(file, start, size))


def _xing_frame(like: bytes, frames: int) -> bytes:
    # No checksum, no padding, and a bit rate at which the frame has room for the tag.
    header = bytes((0xFF, like[1] | 1, 0x90 | like[2] & 0x0C, like[3]))
    frame = _parse(header)
    assert frame is not None
    tagged = header.ljust(frame.content, b"\0") + XING.pack(b"Xing", HAS_FRAMES, frames, 0)
    return tagged.ljust(frame.length, b"\0")


def _count_frames(file: BinaryIO, offset: int, size: int) -> int:
    count = 0
    while True:
        file.seek(offset)
        frame = _parse(file.read(4))
        if frame is None and (found := next_frame(file, skip_id3_tags(file, offset))):
            offset, frame = found
        if frame is None or offset + frame.length > size:
            return count
        offset += frame.length
        count += 1


def next_frame(file: BinaryIO, start: int) -> tuple[int, Frame] | None:
    """The first frame near `start` that another follows: one header alone may be chance."""
    file.seek(start)
    data = file.read(SEARCH_BYTES)
    offset = -1
    while (offset := data.find(b"\xff", offset + 1)) >= 0:
        frame = _parse(data[offset : offset + 4])
        if frame and _parse(data[offset + frame.length : offset + frame.length + 4]):
            return start + offset, frame
    return None


@lru_cache(maxsize=256)
def _parse(header: bytes) -> Frame | None:
    """A Layer III frame's header."""
    if len(header) < 4 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
        return None
    version, rate = header[1] >> 3 & 3, header[2] >> 2 & 3
    kbps = (MPEG1_KBPS if version == MPEG1 else MPEG2_KBPS)[header[2] >> 4]
    if version not in RATES_HZ or rate == 3 or not kbps:
        return None
    mono = header[3] >> 6 == 3
    samples, side = (1152, 17 if mono else 32) if version == MPEG1 else (576, 9 if mono else 17)
    return Frame(samples * kbps * 125 // RATES_HZ[version][rate] + (header[2] >> 1 & 1), 4 + side)
