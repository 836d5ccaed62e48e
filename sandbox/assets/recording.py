"""A track or cutscene in any format, decoded as it plays into the game's 22050 Hz 16-bit stereo."""

import logging
import math
import threading
from functools import cached_property
from pathlib import Path

import numpy as np

from sandbox.assets.audio_file import Audio, AudioFile
from sandbox.assets.convert import RESAMPLER_REACH, headroom, loop_frames
from sandbox.engine.formats.pcm import PcmFormat
from sandbox.engine.players.loudness import loudness
from sandbox.errors import DataError

STREAM_FORMAT = PcmFormat(22050, 2, 16)
BLOCK_FRAMES = 8192
EXCERPTS = 24
EXCERPT_BLOCKS = 2
# The first seek into an MP3 reads all that comes before, so a long one keeps its decoder and its index.
KEEP_OPEN_SECONDS = 900


class Recording:
    """Only a block at a time is in memory, and the file is open only while it is wanted. Any thread may read.

    With `loops`, the file's loop marks count, unless `loop_start_s` or `loop_end_s` overrules them.
    With `keep_open` it stays the same if its file is replaced, and with `copy` also if that is overwritten.
    """

    def __init__(
        self,
        path: Path,
        *,
        loops: bool = True,
        loop_start_s: float | None = None,
        loop_end_s: float | None = None,
        keep_open: bool = False,
        copy: bool = False,
    ) -> None:
        self.path = path
        self.problem: str | None = None
        """Why a read has failed."""
        self._lock = threading.Lock()
        self._loops = loops
        self._told = False
        file = AudioFile(path, copy=copy)
        self._file: AudioFile | None = file
        self._rate_hz = file.rate_hz
        self._keep_open = keep_open or copy
        self._start, self._end = loop_frames(file, loop_start_s, loop_end_s) if loops else (0, file.frames)
        self.frames = self._to_stream_frames(self._end)
        if not self.frames:
            raise DataError(f"{path}: it holds no audio")
        self.loop_start = min(self._to_stream_frames(self._start), self.frames - 1)
        # Blocks start on a whole frame at both rates, so the resampler needs no memory of the last.
        self._step = STREAM_FORMAT.rate_hz // math.gcd(self._rate_hz, STREAM_FORMAT.rate_hz)
        self.block_frames = self._whole_steps(BLOCK_FRAMES)
        self.release()
        self._keep_open |= self.seconds > KEEP_OPEN_SECONDS

    def __del__(self) -> None:
        if file := getattr(self, "_file", None):
            file.close()

    @property
    def seconds(self) -> float:
        return self.frames / STREAM_FORMAT.rate_hz

    def release(self) -> None:
        """Close the file until the next read."""
        with self._lock:
            if self._file and not self._keep_open:
                self._file.close()
                self._file = None

    def tell_once(self, error: DataError) -> None:
        """A stream that fails is started again, and would fail at the same place on every lap."""
        if not self._told:
            logging.getLogger("sandbox").warning("%s", error)
        self._told = True

    def block(self, index: int) -> Audio:
        """Stereo frames from `index * block_frames`. Raises `DataError`."""
        first = index * self.block_frames
        count = min(self.block_frames, self.frames - first)
        if self._rate_hz == STREAM_FORMAT.rate_hz:
            return self._read(first, first + count)
        import soxr

        margin = self._whole_steps(RESAMPLER_REACH * math.ceil(STREAM_FORMAT.rate_hz / self._rate_hz))
        start, end = (
            frame * self._rate_hz // STREAM_FORMAT.rate_hz
            for frame in (first - margin, first + count + margin)
        )
        audio: Audio = soxr.resample(self._read(start, end), self._rate_hz, STREAM_FORMAT.rate_hz)
        return audio[margin : margin + count]

    @cached_property
    def level(self) -> tuple[float, float]:
        """(loudness in LUFS, the largest gain that does not clip), from excerpts spread evenly over it."""
        blocks = math.ceil(self.frames / self.block_frames)
        centres = (np.arange(EXCERPTS) + 0.5) * blocks / EXCERPTS - EXCERPT_BLOCKS / 2
        chosen = {round(centre) + offset for centre in centres for offset in range(EXCERPT_BLOCKS)}
        audio = np.concatenate([self.block(index) for index in sorted(chosen) if 0 <= index < blocks])
        self.release()
        return loudness(audio, STREAM_FORMAT.rate_hz), headroom(audio, STREAM_FORMAT.bits)

    def _read(self, start: int, end: int) -> Audio:
        """The file's frames, with what is heard before its start and after its end."""
        before, after = max(-start, 0), max(end - self._end, 0)
        with self._lock:
            try:
                file = self._file = self._file or self._reopen()
                audio = np.pad(
                    file.read(start + before, end - start - before - after, 2), ((before, after), (0, 0))
                )
                if self._loops and max(before, after) <= self._end - self._start:
                    audio[len(audio) - after :] = file.read(self._start, after, 2)
                    if not self._start:
                        audio[:before] = file.read(self._end - before, before, 2)
            except DataError as error:
                self.problem = str(error)
                raise
        return audio

    def _reopen(self) -> AudioFile:
        file = AudioFile(self.path)
        if file.rate_hz != self._rate_hz or file.frames < self._end:
            file.close()
            raise DataError(f"{self.path}: it has been changed while it was in use")
        return file

    def _to_stream_frames(self, frames: int) -> int:
        return round(frames * STREAM_FORMAT.rate_hz / self._rate_hz)

    def _whole_steps(self, frames: int) -> int:
        return math.ceil(frames / self._step) * self._step


class RecordingSource:
    """A `PcmSource` that plays a recording at a gain."""

    format = STREAM_FORMAT
    block_bytes = STREAM_FORMAT.frame_bytes

    def __init__(self, recording: Recording, gain: float = 1.0) -> None:
        self.length = recording.frames * self.block_bytes
        self.loop_start = recording.loop_start * self.block_bytes
        self._recording, self._gain = recording, gain
        self._index, self._data = -1, b""

    def read(self, offset: int, size: int) -> bytes:
        end = min(offset + size, self.length)
        pieces = []
        while offset < end:
            index, skip = divmod(offset, self._recording.block_frames * self.block_bytes)
            if index != self._index:
                try:
                    steps = self._recording.block(index) * np.float32(self._gain * 32768)
                except DataError as error:
                    self._recording.tell_once(error)
                    break
                self._index, self._data = (
                    index,
                    np.clip(np.rint(steps), -32768, 32767).astype("<i2").tobytes(),
                )
            if not (piece := self._data[skip : skip + end - offset]):
                break
            pieces.append(piece)
            offset += len(piece)
        return b"".join(pieces)

    def close(self) -> None:
        self._recording.release()
