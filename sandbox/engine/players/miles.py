"""The software mixer of MSS32.DLL 3.6B, bit for bit: 22050 Hz, point sampling, integer gains.

A render is planned in plain Python, and then mixed as one matrix with a row for each voice. The floats
are exact: positions stay below 2**53 and sums below 2**24.
"""

import struct
from array import array
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sandbox.engine.formats.pcm import Clip, Pcm, signed
from sandbox.engine.players.arena import SILENCE, Arena
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import MAX_VOLUME, ONE_FRAME, PHASE_BITS, START_PHASE, Status, Voice
from sandbox.engine.players.stream import Stream

RATE_HZ = 22050
RESAMPLING_TOLERANCE = 655
FULL_PAN_GAIN = 128
PAN_GAINS: list[float] = [2 * pan if pan < 63 else FULL_PAN_GAIN for pan in range(128)]
PLAYING = Status.PLAYING

_LOWEST, _HIGHEST = np.float32(-32768), np.float32(32767)
_HIGH_BYTE = np.int16(-256)
_NO_CLIP = Clip(b"", 0, 0)

_GAINS = struct.Struct("5f")
"""How a row is heard: a factor, how much of the floored product goes to the left and to the right, and how
much of the row itself does."""
_Wrap = tuple[int, int, int, int, int]
"""A row that meets its sample's end: the row, the frame of that, the frame at which it falls silent, the
frames in a lap, and the position in 16.16 at which a lap starts."""


def step_of(rate_hz: int) -> int:
    """Source frames for each output frame, in 16.16."""
    step = (rate_hz if rate_hz > 0 else 1) * ONE_FRAME // RATE_HZ
    # Quirk: a rate within 1% of the output's is not resampled, so a slow glide sticks there.
    return ONE_FRAME if -RESAMPLING_TOLERANCE <= step - ONE_FRAME <= RESAMPLING_TOLERANCE else step


@lru_cache(maxsize=1 << 15)
def row_gains(master: int, volume: int, pan: int, bits: int, channels: int) -> tuple[tuple[int, bytes], ...]:
    """The (source channel, `_GAINS`) of the rows that a handle needs. A row can round only one side."""
    level = _clamped(master) * _clamped(volume) // MAX_VOLUME
    if level == 0:
        return ()
    left, right = PAN_GAINS[MAX_VOLUME - _clamped(pan)], PAN_GAINS[_clamped(pan)]
    if bits == 8:
        left, right = (level + 1) * left / 64, (level + 1) * right / 64
    else:
        left, right = left * level // 127 / 128, right * level // 127 / 128
    if channels == 1 and left % 1 == 0:
        return ((0, _GAINS.pack(right, 0, 1, left, 0)),)
    if channels == 1 and right % 1 == 0:
        return ((0, _GAINS.pack(left, 1, 0, 0, right)),)
    return (0, _GAINS.pack(left, 1, 0, 0, 0)), (channels - 1, _GAINS.pack(right, 0, 1, 0, 0))


def _clamped(value: int) -> int:
    return 0 if value < 0 else MAX_VOLUME if value > MAX_VOLUME else value


@lru_cache(maxsize=8)
def _frame_and_one(frames: int) -> NDArray[np.float64]:
    """Turns a row's (step, start) in 16.16 into its position at each frame."""
    return np.array([np.arange(frames) / ONE_FRAME, np.full(frames, 1 / ONE_FRAME)])


@lru_cache(maxsize=1024)
def _frame_in_lap(period: int, frames: int) -> NDArray[np.float64]:
    return np.tile(np.arange(period) / ONE_FRAME, frames // period + 1)


class MilesPlayer(Driver):
    name = "miles"

    def __init__(self, bits: int = 16) -> None:
        """`bits` is 8 for the game's own output, or 16 for the sum from which that is cut."""
        super().__init__(RATE_HZ, channels=2)
        self.bits = bits
        self._arena = Arena()
        self._located: dict[Voice, tuple[int, int, int, int, int]] = {}
        """For each voice with a clip: in 16.16 its start in the arena, how much further on its right channel
        lies, and its length; then its bits and channels."""

    def set_sample_clip(self, voice: Voice, clip: Clip | None) -> None:
        super().set_sample_clip(voice, clip)
        self._locate([voice] if self._arena.has_room_for(clip or _NO_CLIP) else self._make_room())

    def take_over(self, old: Driver) -> None:
        super().take_over(old)
        self._locate(self._make_room())

    def release_sample(self, voice: Voice, *, drain: bool = False) -> None:
        super().release_sample(voice, drain=drain)
        if not drain:
            self._located.pop(voice, None)

    def _make_room(self) -> list[Voice]:
        self._arena.clear_for(voice.clip or _NO_CLIP for voice in self.voices)
        return self.voices

    def _locate(self, voices: list[Voice]) -> None:
        for voice in voices:
            clip = voice.clip or _NO_CLIP
            start, right_offset, length = (frames * ONE_FRAME for frames in self._arena.locate(clip))
            self._located[voice] = start, right_offset, length, clip.bits, clip.channels

    def _aligned(self, stream: Stream, position: int) -> int:
        # Quirk: a position inside a frame is kept, which swaps the channels of a stereo track.
        return min(max(position, 0), stream.source.length)

    def _mix(self, frames: int) -> Pcm:
        gains: list[bytes] = []
        lines, wraps = self._plan_voices(frames, gains)
        streamed = self._plan_streams(frames, gains) if self.streams else ()

        rows = len(gains)
        matrix = np.empty((rows, frames), np.float32)
        if lines:
            self._fetch(lines, wraps, matrix[: rows - len(streamed)])
        for row, values in enumerate(streamed, rows - len(streamed)):
            matrix[row] = values

        table = np.ndarray((rows, 5), np.float32, b"".join(gains)).T.copy()
        total = table[3:].dot(matrix)
        matrix *= table[0, :, None]
        total += table[1:3].dot(np.floor(matrix, matrix))
        total.clip(_LOWEST, _HIGHEST, total)
        pcm = np.empty((frames, 2), np.int16)
        pcm[:, 0], pcm[:, 1] = total[0], total[1]
        if self.bits == 8:
            pcm &= _HIGH_BYTE
        return pcm

    def _fetch(self, lines: list[int], wraps: list[_Wrap], out: NDArray[np.float32]) -> None:
        """Fill `out` with the samples under each row's positions."""
        rows, frames = out.shape
        positions = np.ndarray((rows, 2), np.float64, array("d", lines)).dot(_frame_and_one(frames))
        for row, first, stop, period, restart in wraps:
            step, tail = lines[2 * row], positions[row, first:stop]
            if first + period < stop:
                np.multiply(_frame_in_lap(period, frames)[: stop - first], float(step), tail)
                tail += restart / ONE_FRAME
            else:
                tail += (restart - lines[2 * row + 1] - first * step) / ONE_FRAME
            if stop < frames:
                positions[row, stop:] = SILENCE
        # No index is out of range: "wrap" is only the quickest mode.
        self._arena.samples.take(positions.astype(np.intp), None, out, "wrap")

    def _plan_voices(self, frames: int, gains: list[bytes]) -> tuple[list[int], list[_Wrap]]:
        """Move every voice on. For each row that is heard: its gains, its step and start, and any wrap."""
        master, audible = self.master_volume, self.audible
        lines: list[int] = []
        wraps: list[_Wrap] = []
        for voice, (start, right_offset, end, bits, channels) in self._located.items():
            if voice.status is not PLAYING:
                continue
            step, phase = step_of(voice.rate_hz), voice.phase
            voice.phase = after = phase + frames * step
            # Quirk: the end is noticed only when a frame past it is wanted.
            wrap = self._meet_end(voice, phase, step, end, frames) if after - step >= end else None
            if audible is None or audible(voice.owner):
                for side, row in row_gains(master, voice.volume, voice.pan, bits, channels):
                    origin = start + right_offset if side else start
                    if wrap:
                        wraps.append((len(gains), *wrap, origin + START_PHASE))
                    gains.append(row)
                    lines.append(step)
                    lines.append(origin + phase)
        return lines, wraps

    def _meet_end(self, voice: Voice, phase: int, step: int, end: int, frames: int) -> tuple[int, int, int]:
        """Loop or end a voice that runs out in this render, and return the three frame counts of `_Wrap`."""
        first = -((phase - end) // step) if phase < end else 0
        # Quirk: every lap starts at exactly half a frame, so a short loop plays a little flat.
        period = -((START_PHASE - end) // step) if end else frames
        more_laps, last_frame = divmod(frames - 1 - first, period)
        if voice.loop_count > 0 or not end:
            laps_left = voice.loop_count - 1 if end else 0
            voice.loop_count -= min(more_laps + 1, laps_left)
            if laps_left <= more_laps:
                stop = first + laps_left * period
                voice.status, voice.ended_ms = Status.DONE, self.ms_count(stop)
                return first, stop, period
        voice.phase = START_PHASE + (last_frame + 1) * step
        return first, frames, period

    def _plan_streams(self, frames: int, gains: list[bytes]) -> list[NDArray[np.int16]]:
        """Move every stream on, and return the samples of each row that is heard, adding its gains."""
        streamed = []
        for stream in self.streams:
            if stream.status is PLAYING and not stream.failed:
                values = self._pull(stream, frames)
                if self.audible is None or self.audible(stream.owner):
                    _, channels, bits = stream.source.format
                    for side, row in row_gains(self.master_volume, stream.volume, stream.pan, bits, channels):
                        streamed.append(values[:, side])
                        gains.append(row)
        return streamed

    @staticmethod
    def _pull(stream: Stream, frames: int) -> NDArray[np.int16]:
        """The next `frames` output frames of a stream, silent from where it ends or fails."""
        step, phase, frame_bytes = step_of(stream.rate_hz), stream.phase, stream.frame_bytes
        advance, stream.phase = divmod(phase + frames * step, ONE_FRAME)
        # A stream reads a frame as soon as it steps onto it, so it needs one more than it plays.
        size = (advance + 1) * frame_bytes
        data = stream.peek(size)
        whole = len(data) // frame_bytes
        stream.skip(min(advance, whole) * frame_bytes)
        _, channels, bits = stream.source.format
        if whole <= advance:
            stream.phase = START_PHASE
            data = data[: whole * frame_bytes].ljust(size, b"\x80" if bits == 8 else b"\0")
            if stream.at_end():
                stream.status = Status.DONE
            else:
                stream.failed = True
        values = signed(data, bits).reshape(-1, channels)
        if step == ONE_FRAME:
            return values[:frames]
        return values.take(np.arange(phase, phase + frames * step, step) >> PHASE_BITS, axis=0)
