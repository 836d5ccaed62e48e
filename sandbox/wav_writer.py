"""Writing rendered audio to a WAV file as it comes.

The header is our own because libsndfile labels eight channels as another 7.1 than the one we render.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.atomic import replacing
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.formats.wav import EXTENSIBLE_TAG, PCM_TAG
from sandbox.engine.players.speakers import channel_mask
from sandbox.errors import SandboxError

MAX_DATA_BYTES = (1 << 32) - 100
PCM_GUID = bytes.fromhex("0100000000001000800000aa00389b71")


def check_fits(path: Path, frames: int, channels: int) -> None:
    if frames * channels * 2 > MAX_DATA_BYTES:
        raise SandboxError(f"{path}: the audio is too long for a WAV file, which holds 4 GB")


@contextmanager
def writing_wav(path: Path, rate_hz: int, channels: int) -> Iterator[Callable[[Pcm], None]]:
    """A function that appends 16-bit frames. The file appears, whole, when the block succeeds."""
    if path.suffix.lower() not in ("", ".wav"):
        raise SandboxError(f"{path}: it would be a WAV file, so its name must end in .wav")
    frames = 0
    with replacing(path) as scratch, scratch.open("wb") as file:

        def write(pcm: Pcm) -> None:
            nonlocal frames
            frames += len(pcm)
            check_fits(path, frames, channels)
            file.write(pcm.astype("<i2", copy=False).tobytes())

        file.write(_header(0, rate_hz, channels))
        yield write
        file.seek(0)
        file.write(_header(frames, rate_hz, channels))


def _header(frames: int, rate_hz: int, channels: int) -> bytes:
    frame_bytes, surround = 2 * channels, channels > 2
    tag = EXTENSIBLE_TAG if surround else PCM_TAG
    fmt = struct.pack("<HHIIHH", tag, channels, rate_hz, rate_hz * frame_bytes, frame_bytes, 16)
    if surround:
        fmt += struct.pack("<HHI", 22, 16, channel_mask(channels)) + PCM_GUID
    size = frames * frame_bytes
    body = b"WAVEfmt " + struct.pack("<I", len(fmt)) + fmt + b"data" + struct.pack("<I", size)
    return b"RIFF" + struct.pack("<I", len(body) + size) + body
