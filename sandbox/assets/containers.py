"""What the decoder does not tell us about a user's audio file: whether it is whole, and where it loops."""

import io
import re
import struct
from dataclasses import dataclass
from typing import BinaryIO

from sandbox.assets.mp3 import missing_length_frame, next_frame, skip_id3_tags
from sandbox.engine.formats.wav import chunks
from sandbox.errors import DataError

FORMATS = "WAV, FLAC, Ogg, MP3 or AIFF"
OTHER_CONTAINERS = (b"FORM", b"RF64", b"RIFX", b"riff", b"caff")
WRONG_KINDS = {
    rb".{4}ftyp": "an MP4 or M4A file",
    rb"\xff[\xf0\xf1\xf8\xf9]": "an AAC file",
    rb"\x30\x26\xb2\x75": "a WMA file",
    rb"\x1a\x45\xdf\xa3": "a WebM or Matroska file",
    rb"OggS.{24}\x7fFLAC": "FLAC inside an Ogg file",
    rb"MThd": "a MIDI file",
    rb"PK\x03\x04": "a ZIP archive",
    rb"SQLite": "an editor's project file",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
}
# Programs that write to a pipe cannot go back to fill in the length: they leave 0, or about 2 or 4 GB.
OPEN_LENGTHS = (0, 0xFFFFFFFF)
ABOUT_2_GB = range(0x7FFF0000, 0x80000001)
CHUNKS_AFTER_DATA = (b"LIST", b"id3 ", b"smpl", b"cue ")
ADPCM_TAGS = (b"\x02\x00", b"\x11\x00")
SMPL_LOOP = struct.Struct("<28xI4x8xII")
TAG_BYTES = 1 << 16
OGG_PAGE = struct.Struct("<4sxB20xB")
OGG_MAX_PAGE_BYTES = 65307
OGG_END_OF_STREAM = 4


@dataclass(slots=True)
class Container:
    frames: int | None = None
    """The true length, where the decoder would count the padding of the last block too."""
    loop_start: int | None = None
    """In the file's own frames."""
    loop_end: int | None = None
    patch: tuple[int, int, bytes] | None = None
    """(start, end, bytes): what the decoder must be shown in place of a stretch of the file."""


def inspect(file: BinaryIO, name: str) -> Container:
    """Refuse a file that is empty, cut short or of another kind, and say what its headers hold."""
    size = file.seek(0, io.SEEK_END)
    if not size:
        raise DataError(f"{name}: the file is empty")
    file.seek(0)
    head = file.read(TAG_BYTES)
    if head.startswith(b"RIFF"):
        return _wav(file, name, size)
    if head.startswith(OTHER_CONTAINERS):
        return _aiff(head, name, size)
    for pattern, kind in WRONG_KINDS.items():
        if re.match(pattern, head, re.DOTALL):
            raise DataError(f"{name}: byte 0: this is {kind}; save it as {FORMATS}")
    container = _tagged_loop(head)
    start = skip_id3_tags(file)
    magic = file.read(4)
    if magic == b"OggS":
        _require_last_ogg_page(file, name, size)
    elif magic != b"fLaC":
        first = next_frame(file, start)
        if first is None and (start or re.match(rb"\xff[\xe0-\xff]", magic)):
            raise DataError(f"{name}: byte {start:,}: truncated, or not an MP3: it holds no whole MP3 frames")
        if first is None:
            raise DataError(f"{name}: byte 0: not an audio file; it should be {FORMATS}")
        length_frame = missing_length_frame(file, name, *first, size)
        if length_frame or first[0] != start:
            container.patch = 0, first[0], length_frame
    return container


def _wav(file: BinaryIO, name: str, size: int) -> Container:
    container = Container()
    compressed = False
    for kind, length in chunks(file, name):
        start = file.tell()
        content = file.read(min(length, SMPL_LOOP.size))
        if kind == b"fmt ":
            compressed = content[:2] in ADPCM_TAGS
        elif kind == b"fact" and compressed:
            container.frames = int.from_bytes(content[:4], "little") or None
        elif kind == b"smpl" and len(content) == SMPL_LOOP.size:
            loops, first, last = SMPL_LOOP.unpack(content)
            if loops:
                container.loop_start, container.loop_end = first, last + 1
        elif kind == b"data" and (length in OPEN_LENGTHS or length in ABOUT_2_GB):
            file.seek(start)
            if file.read(4) not in CHUNKS_AFTER_DATA:
                container.patch = start - 4, start, struct.pack("<I", min(size - start, 0xFFFFFFFE))
                break
        elif kind == b"data" and start + length > size:
            raise _truncated(
                name, f"its header promises {length:,} bytes of audio, and {size - start:,} are there"
            )
    return container


def _aiff(head: bytes, name: str, size: int) -> Container:
    # Writers disagree over whether the length counts a last pad byte.
    if head.startswith(b"FORM") and (length := 8 + int.from_bytes(head[4:8], "big")) > size + 1:
        raise _truncated(name, f"its header promises {length:,} bytes, and {size:,} are there")
    return Container()


def _tagged_loop(head: bytes) -> Container:
    """The LOOPSTART, LOOPLENGTH and LOOPEND comments of Ogg and FLAC, or ID3 text frames of those names."""
    tags = {}
    for match in re.finditer(rb"LOOP_?(START|LENGTH|END)([=\0])(\d{1,12})", head, re.IGNORECASE):
        end = match.end()
        if match[2] == b"=":
            # A comment is counted, not terminated, and the next one's count may look like a digit.
            count = int.from_bytes(head[match.start() - 4 : match.start()], "little")
            end = min(end, match.start() + count)
        if digits := head[match.start(3) : end]:
            tags[match[1].upper()] = int(digits)
    start = tags.get(b"START")
    end_by_length = (start or 0) + tags[b"LENGTH"] if tags.get(b"LENGTH") else None
    return Container(loop_start=start, loop_end=tags.get(b"END", end_by_length))


def _require_last_ogg_page(file: BinaryIO, name: str, size: int) -> None:
    file.seek(max(0, size - 2 * OGG_MAX_PAGE_BYTES))
    tail = file.read()
    for match in re.finditer(b"OggS\0", tail[: 5 - OGG_PAGE.size]):
        _, flags, segments = OGG_PAGE.unpack_from(tail, match.start())
        table = match.start() + OGG_PAGE.size
        if flags & OGG_END_OF_STREAM and table + segments + sum(tail[table : table + segments]) <= len(tail):
            return
    raise _truncated(name, "its last Ogg page is missing")


def _truncated(name: str, cause: str) -> DataError:
    return DataError(f"{name}: truncated, or still being written: {cause}")
