"""A user's audio file of any ordinary format, open for reading in pieces."""

import io
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

from sandbox.assets.cache import cache_folder
from sandbox.assets.containers import FORMATS, inspect
from sandbox.assets.folder import open_file
from sandbox.assets.muting import muted_stderr
from sandbox.engine.formats.wav import MAX_RATE_HZ
from sandbox.errors import DataError

Audio = NDArray[np.float32]
"""In -1..1, shaped (frames, channels)."""

# Those of the second row cannot be decoded, but whoever saved one should be told so.
AUDIO_SUFFIXES = frozenset(
    (".wav", ".wave", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".aifc", ".caf", ".w64",
     ".m4a", ".mp4", ".aac", ".wma", ".webm", ".mid")
)  # fmt: skip
MIN_RATE_HZ = 1000
MAX_CHANNELS = 32
MAX_HOURS = 12
MAX_COPIED_BYTES = 128 << 20
PIECE_FRAMES = 1 << 15
# libsndfile lands on the wrong frame when it seeks into the last page of an Ogg file.
OGG_LAST_PAGE_SECONDS = 5
# An MP3 frame may keep its bits in those before it: many frames back, at a low bit rate.
MP3_RUN_UP_FRAMES = 16 * 1152
PCM_BITS = {"PCM_U8": 8, "PCM_16": 16}


def is_audio(path: Path) -> bool:
    """Whether the name is that of an audio file, and not of an editor's or a file manager's scrap."""
    return path.suffix.lower() in AUDIO_SUFFIXES and not path.name.startswith((".", "~"))


class AudioFile:
    """Opening refuses a file that is empty, truncated or of another kind.

    With `copy` it is read from a private copy, which outlives a bad save and keeps no editor from saving.
    """

    def __init__(self, path: Path, *, copy: bool = False) -> None:
        self.name = str(path)
        self._file = _private_copy(open_file(path)) if copy else open_file(path)
        self._decoder: Any = None
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        try:
            container = inspect(self._file, self.name)
            self._decoder = _decoder(self._file, container.patch)
        except (OSError, RuntimeError, TypeError) as error:
            raise self._damaged(error, "its header makes no sense") from error
        self.rate_hz: int = self._decoder.samplerate
        self.channels: int = self._decoder.channels
        self.frames: int = self._decoder.frames
        self.bits = PCM_BITS.get(self._decoder.subtype)
        """8 or 16 if it holds the game's own kind of PCM."""
        # Some encoders miscount; a true count is within the last block.
        if container.frames and 0 <= self.frames - container.frames < PIECE_FRAMES // 4:
            self.frames = container.frames
        self.loop_start, self.loop_end = container.loop_start, container.loop_end
        self._is_ogg = self._decoder.format == "OGG"
        self._is_mp3 = self._decoder.subtype == "MPEG_LAYER_III"
        self._last = np.zeros((0, self.channels), np.float32)
        self._position = 0
        self._check_header()

    def _check_header(self) -> None:
        if not MIN_RATE_HZ <= self.rate_hz <= MAX_RATE_HZ:
            raise DataError(
                f"{self.name}: header: its rate is {self.rate_hz} Hz, outside {MIN_RATE_HZ}..{MAX_RATE_HZ}"
            )
        if self.channels > MAX_CHANNELS:
            raise DataError(
                f"{self.name}: header: it has {self.channels} channels; the limit is {MAX_CHANNELS}"
            )
        if self.seconds > MAX_HOURS * 3600:
            raise DataError(
                f"{self.name}: header: its length is missing (is it unfinished, or from a pipe?), "
                f"or over the limit of {MAX_HOURS} hours"
            )
        if self._decoder.format == "FLAC" and self.frames:
            self.read(self.frames - 1, 1, 1)

    @property
    def seconds(self) -> float:
        return self.frames / self.rate_hz

    def read(self, start: int, frames: int, channels: int) -> Audio:
        """`frames` frames from `start`, all within the file, mixed to one or two channels."""
        mix = self._mix(channels)
        pieces = [np.zeros((0, channels), np.float32)]
        for first in range(start, start + frames, PIECE_FRAMES):
            try:
                with muted_stderr():
                    piece = self._piece(first, min(PIECE_FRAMES, start + frames - first))
            except (OSError, RuntimeError) as error:
                self._position, self._last = -1, self._last[:0]
                raise self._damaged(error, f"decoding fails after {first / self.rate_hz:.1f} s") from error
            pieces.append(np.einsum("fc,co->fo", piece, mix))
        return np.concatenate(pieces)

    def _piece(self, start: int, frames: int) -> Audio:
        # Reads that overlap the last go on without a seek, which is slow in a compressed file.
        overlap = self._position - start
        if not 0 <= overlap <= len(self._last):
            self._seek(start)
            overlap = 0
        kept = self._last[len(self._last) - overlap :]
        self._last = np.concatenate([kept, self._decode(max(frames - overlap, 0))])
        return self._last[:frames]

    def _seek(self, frame: int) -> None:
        landing = frame - MP3_RUN_UP_FRAMES if self._is_mp3 else frame
        if self._is_ogg:
            landing = min(frame, self.frames - OGG_LAST_PAGE_SECONDS * self.rate_hz)
        self._position = self._decoder.seek(max(landing, 0))
        while self._position < frame:
            self._decode(min(frame - self._position, PIECE_FRAMES))

    def _decode(self, frames: int) -> Audio:
        audio: Audio = self._decoder.read(frames, "float32", always_2d=True)
        if len(audio) < frames:
            ends = self._position + len(audio)
            # MP3 encoders disagree over whether the length counts a frame or two at the ends.
            if not self._is_mp3 or self.frames - ends > 3 * 1152:
                raise RuntimeError(f"it ends at {ends / self.rate_hz:.2f} s of {self.seconds:.2f} s")
            audio = np.pad(audio, ((0, frames - len(audio)), (0, 0)))
        self._position += frames
        if not np.abs(audio).max(initial=0) < 1e6:
            raise RuntimeError("some of its samples are not numbers, or far beyond full scale")
        return audio

    def _mix(self, channels: int) -> Audio:
        """The share of each channel in each output. Surround and centre go to both sides, the LFE nowhere."""
        shares = np.ones((self.channels, channels), np.float32)
        if channels == 2 and self.channels > 1:
            right = 2 if self._is_ogg and self.channels not in (2, 4) else 1
            shares /= 2
            shares[0], shares[right] = (1, 0), (0, 1)
        if self.channels in (6, 8):
            shares[-1 if self._is_ogg else 3] = 0
        shares /= shares.sum(axis=0)
        return shares

    def _damaged(self, error: Exception, otherwise: str) -> DataError:
        """`otherwise` stands in for libsndfile's words where those tell a user nothing."""
        cause = getattr(error, "error_string", None) or getattr(error, "strerror", None) or str(error)
        if "psf_fseek" in cause:
            cause = "its end is missing"
        elif "nternal error" in cause or "flac decoder" in cause:
            cause = otherwise
        elif "not recognised" in cause or "does not exist" in cause:
            cause = f"it is not {FORMATS} that can be decoded"
        elif "unseekable" in cause:
            return DataError(f"{self.name}: its codec allows no seeking; save it as plain WAV, or FLAC")
        return DataError(f"{self.name}: damaged or truncated: {cause.rstrip('.')}")

    def close(self) -> None:
        if self._decoder is not None:
            self._decoder.close()
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _private_copy(file: BinaryIO) -> BinaryIO:
    """A nameless copy in place of `file`, if there is room for one."""
    with suppress(OSError):
        if os.fstat(file.fileno()).st_size <= MAX_COPIED_BYTES:
            # Not among temporary files, which may be kept in memory.
            copy = tempfile.TemporaryFile(dir=cache_folder())  # noqa: SIM115
            shutil.copyfileobj(file, copy)
            copy.flush()
            file.close()
            return copy
    return file


def _decoder(file: BinaryIO, patch: tuple[int, int, bytes] | None) -> Any:
    import soundfile

    if not patch:
        os.lseek(file.fileno(), 0, io.SEEK_SET)
    with muted_stderr():
        # libsndfile closes the descriptor that it is given, also when it refuses the file.
        decoder = soundfile.SoundFile(_Patched(file, *patch) if patch else os.dup(file.fileno()))
    # Otherwise soundfile seeks after every read, which is slow and puts clicks into an MP3.
    decoder.seekable = lambda: False
    return decoder


class _Patched:
    """A file as the decoder is to see it: with `patch` in place of the bytes from `start` to `end`."""

    def __init__(self, file: BinaryIO, start: int, end: int, patch: bytes) -> None:
        self._file, self._start, self._patch = file, start, patch
        self._shift = end - start - len(patch)
        self._size = file.seek(0, io.SEEK_END) - self._shift
        self._position = 0

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = min(max(0, offset + (0, self._position, self._size)[whence]), self._size)
        return self._position

    def read(self, size: int) -> bytes:
        data = b""
        while len(data) < size and (piece := self._read_some(size - len(data))):
            data += piece
            self._position += len(piece)
        return data

    def _read_some(self, size: int) -> bytes:
        into_patch = self._position - self._start
        if 0 <= into_patch < len(self._patch):
            return self._patch[into_patch : into_patch + size]
        if into_patch < 0:
            self._file.seek(self._position)
            return self._file.read(min(size, -into_patch))
        self._file.seek(self._position + self._shift)
        return self._file.read(size)
