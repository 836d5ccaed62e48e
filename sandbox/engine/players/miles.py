"""The software mixer of MSS32.DLL 3.6B, bit for bit: 22050 Hz, point sampling, integer gains.

A render is planned in plain Python, and then mixed as one matrix with a row for each voice. The floats
are exact: positions stay below 2**53 and sums below 2**24.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sandbox.engine.formats.pcm import Clip, Pcm, signed
from sandbox.engine.players.arena import SILENCE, Arena
from sandbox.engine.players.driver import MAX_MIX_FRAMES, Driver
from sandbox.engine.players.handle import MAX_VOLUME, ONE_FRAME, PHASE_BITS, START_PHASE, Status, Voice
from sandbox.engine.players.stream import Stream

RATE_HZ = 22050
RESAMPLING_TOLERANCE = 655
FULL_PAN_GAIN = 128
PAN_GAINS = [2 * pan if pan < 63 else FULL_PAN_GAIN for pan in range(128)]
PLAYING = Status.PLAYING

_RAMP = np.arange(MAX_MIX_FRAMES)
_LOWEST, _HIGHEST = np.float32(-32768), np.float32(32767)

_Gains = tuple[float, float, float, float, float]
"""How a row is heard: a factor, how much of the floored product goes to the left and the right, and how
much of the row itself does."""
_Wrap = tuple[int, int, int, int, float]
"""A row that meets its sample's end: the row, the frame of that, the frame at which it falls silent, the
frames in a lap, and how far it jumps back the first time."""


def step_of(rate_hz: int) -> int:
    """Source frames for each output frame, in 16.16."""
    step = (max(rate_hz, 1) << PHASE_BITS) // RATE_HZ
    # Quirk: a rate within 1% of the output's is not resampled, so a slow glide sticks there.
    return ONE_FRAME if abs(step - ONE_FRAME) <= RESAMPLING_TOLERANCE else step


@lru_cache(maxsize=8192)
def row_gains(master: int, volume: int, pan: int, bits: int, channels: int) -> tuple[tuple[int, _Gains], ...]:
    """The (source channel, gains) of the rows that a handle needs. Only one side of a row can be rounded."""
    master, volume, pan = (min(max(value, 0), MAX_VOLUME) for value in (master, volume, pan))
    level = master * volume // MAX_VOLUME
    if level == 0:
        return ()
    sides = PAN_GAINS[MAX_VOLUME - pan], PAN_GAINS[pan]
    left, right = ((level + 1) * side / 64 if bits == 8 else side * level // 127 / 128 for side in sides)
    if channels == 1 and left % 1 == 0:
        return ((0, (right, 0, 1, left, 0)),)
    if channels == 1 and right % 1 == 0:
        return ((0, (left, 1, 0, 0, right)),)
    return (0, (left, 1, 0, 0, 0)), (channels - 1, (right, 0, 1, 0, 0))


@lru_cache(maxsize=8)
def _frame_and_one(frames: int) -> NDArray[np.float64]:
    """Turns a row's (step, start) in 16.16 into its position at each frame."""
    return np.array([_RAMP[:frames], np.ones(frames)]) / ONE_FRAME


@cache
def _lap_starts(period: int) -> NDArray[np.int16]:
    return (_RAMP // period * period).astype(np.int16)


class MilesPlayer(Driver):
    name = "miles"

    def __init__(self, bits: int = 16) -> None:
        """`bits` is 8 for the game's own output, or 16 for the sum from which that is cut."""
        super().__init__(RATE_HZ, channels=2)
        self.bits = bits
        self._arena = Arena()
        self._located: dict[Voice, tuple[Clip, int, int, int]] = {}

    def release_sample(self, voice: Voice, *, drain: bool = False) -> None:
        super().release_sample(voice, drain=drain)
        self._located.pop(voice, None)

    def _aligned(self, stream: Stream, position: int) -> int:
        # Quirk: a position inside a frame is kept, which swaps the channels of a stereo track.
        return min(max(position, 0), stream.source.length)

    def _mix(self, frames: int) -> Pcm:
        lines: list[int] = []
        gains: list[float] = []
        wraps: list[_Wrap] = []
        self._plan_voices(frames, lines, gains, wraps)
        streamed = self._plan_streams(frames, gains)
        sampled, rows = len(lines) // 2, len(gains) // 5

        matrix = np.empty((2 * rows, frames), np.float32)
        if sampled:
            self._fetch(lines, wraps, matrix[:sampled])
        for row, values in enumerate(streamed, sampled):
            matrix[row] = values

        table = np.array(gains, np.float32).reshape(rows, 5)
        rounded = matrix[rows:]
        np.floor(np.multiply(matrix[:rows], table[:, :1], out=rounded), out=rounded)
        total = np.dot(np.concatenate((table[:, 3:], table[:, 1:3])).T, matrix)
        total.clip(_LOWEST, _HIGHEST, out=total)
        pcm = np.empty((frames, 2), np.int16)
        pcm[:, 0], pcm[:, 1] = total
        if self.bits == 8:
            pcm &= np.int16(-256)
        return pcm

    def _fetch(self, lines: list[int], wraps: list[_Wrap], out: NDArray[np.float32]) -> None:
        """Fill `out` with the samples under each row's positions."""
        frames = out.shape[1]
        positions = np.dot(np.array(lines, np.float64).reshape(-1, 2), _frame_and_one(frames))
        for row, first, stop, period, jump in wraps:
            if first < stop:
                tail = positions[row, first:stop]
                tail -= jump
                if first + period < stop:
                    tail -= _lap_starts(period)[: stop - first] * (lines[2 * row] / ONE_FRAME)
            if stop < frames:
                positions[row, stop:] = SILENCE
        self._arena.samples.take(positions.astype(np.intp), out=out, mode="clip")

    def _plan_voices(self, frames: int, lines: list[int], gains: list[float], wraps: list[_Wrap]) -> None:
        """Move every voice on, and add a (step, start), gains and any wrap for each row that is heard."""
        master, audible = self.master_volume, self.audible
        playing = [voice for voice in self.voices if voice.status is PLAYING]
        for voice, (clip, start, right_offset, end) in zip(playing, self._locate(playing), strict=True):
            step, phase = step_of(voice.rate_hz), voice.phase
            voice.phase = phase + frames * step
            # Quirk: the end is noticed only when a frame past it is wanted.
            wrap = self._meet_end(voice, phase, step, end, frames) if voice.phase - step >= end else None
            if audible is None or audible(voice.owner):
                for side, row in row_gains(master, voice.volume, voice.pan, clip.bits, clip.channels):
                    if wrap:
                        wraps.append((len(lines) // 2, *wrap))
                    lines += step, phase + start + side * right_offset
                    gains += row

    def _meet_end(
        self, voice: Voice, phase: int, step: int, end: int, frames: int
    ) -> tuple[int, int, int, float]:
        """Loop or end a voice that runs out in this render, and return its `_Wrap` but for the row."""
        first = max(0, -((phase - end) // step))
        # Quirk: every lap starts at exactly half a frame, so a short loop plays a little flat.
        period = max(1, -((START_PHASE - end) // step))
        laps = -((first - frames) // period)
        allowed = 0 if end == 0 else voice.loop_count - 1 if voice.loop_count > 0 else laps
        stop = min(frames, first + allowed * period)
        if voice.loop_count > 0:
            voice.loop_count -= min(laps, allowed)
        if stop < frames:
            voice.status, voice.ended_ms = Status.DONE, self.ms_count(stop)
        else:
            voice.phase = START_PHASE + (frames - first - (laps - 1) * period) * step
        return first, stop, period, (phase + first * step - START_PHASE) / ONE_FRAME

    def _locate(self, playing: list[Voice]) -> list[tuple[Clip, int, int, int]]:
        """Each voice's clip and, in 16.16, its start in the arena, right channel's offset and length."""
        located = self._located
        for voice in playing:
            if voice not in located or located[voice][0] is not voice.clip:
                clip = voice.clip or _NO_CLIP
                if not self._arena.holds(clip):
                    self._arena.refill(other.clip or _NO_CLIP for other in self.voices)
                    located.clear()
                    return self._locate(playing)
                start, right_offset = self._arena.locate(clip)
                located[voice] = (
                    clip,
                    start << PHASE_BITS,
                    right_offset << PHASE_BITS,
                    clip.frames << PHASE_BITS,
                )
        return [located[voice] for voice in playing]

    def _plan_streams(self, frames: int, gains: list[float]) -> list[NDArray[np.int16]]:
        """Move every stream on, and return the samples of each row that is heard, adding its gains."""
        streamed = []
        for stream in self.streams:
            if stream.status is PLAYING and not stream.failed:
                values = self._pull(stream, frames)
                if self.audible is None or self.audible(stream.owner):
                    _, channels, bits = stream.source.format
                    for side, row in row_gains(self.master_volume, stream.volume, stream.pan, bits, channels):
                        streamed.append(values[:, side])
                        gains += row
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
        return values[:frames] if step == ONE_FRAME else values[(_RAMP[:frames] * step + phase) >> PHASE_BITS]


_NO_CLIP = Clip(b"", 0, 0)
