"""`soft`: a float mixer with linear interpolation, which places sounds left and right.

Samples, positions and gains are all multiples of small powers of two, so every product and sum here is exact
in float64. The order in which a matrix product adds them up therefore cannot change a bit.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sandbox.engine.players.acoustics import cone_gain, distance_gain, pitch_at_still_listener
from sandbox.engine.players.bus import Mix
from sandbox.engine.players.choose import PlayerOptions
from sandbox.engine.players.driver import MAX_MIX_FRAMES
from sandbox.engine.players.handle import CENTRE, MAX_VOLUME, ONE_FRAME, PHASE_BITS, Place, Voice
from sandbox.engine.players.modern import ModernPlayer, Sound, voice_frames
from sandbox.engine.players.playhead import Frames, offset, stream_frames
from sandbox.engine.players.stream import Stream

RAMP_SECONDS = 0.010
GAIN_STEPS = 1 << 15
SILENT = (0, 0)

Gains = tuple[int, int]
"""Left and right, in `GAIN_STEPS`."""


class SoftSound(Sound):
    def __init__(self, handle: Voice | Stream) -> None:
        super().__init__(handle)
        self.clip = voice_frames(handle) if isinstance(handle, Voice) else None
        self.ramp_from: Gains | None = SILENT if self.fades_in else None
        """None until it is first steered, if it is to start at that gain."""
        self.gains = self.wanted = SILENT
        self.window: Frames = np.zeros((0, 1), np.float32)
        """The source frames of the last mix, and enough after them to fade out on."""
        self.window_offset = 0
        """Where it stands in `window`, 16.16."""

    def read(self, frames: int) -> None:
        """Take the window for the next `frames` output frames."""
        handle = self.handle
        first, self.window_offset = divmod(offset(handle), ONE_FRAME)
        count = (self.window_offset + self.step * frames >> PHASE_BITS) + 2
        if isinstance(handle, Stream):
            window = stream_frames(handle, first, count)
        else:
            assert self.clip is not None
            window = self.clip[first : first + count]
            if len(window) < count and handle.loop_count != 1:
                laps = (first + count - 1) // len(self.clip) + 1
                if handle.loop_count > 0:
                    laps = min(laps, handle.loop_count)
                whole = self.clip[None].repeat(max(laps - 2, 0), axis=0).reshape(-1, window.shape[1])
                window = np.concatenate([window, whole, self.clip[: count - len(window) - len(whole)]])
        if len(window) < count:
            window = np.concatenate([window, np.zeros((count - len(window), window.shape[1]), np.float32)])
        self.window = window


class SoftPlayer(ModernPlayer[SoftSound]):
    name = "soft"
    pool_3d = 32
    max_pitch = 100

    def __init__(self, options: PlayerOptions | None = None) -> None:
        super().__init__(options or PlayerOptions(self.name))
        self._ramp_frames = round(RAMP_SECONDS * self.rate_hz)
        self._ramp = np.linspace(1, 0, self._ramp_frames, endpoint=False)
        """How much of a change of gain is still to come. All sounds share one ramp."""
        self._ramp_age = self._ramp_frames
        self._steered = False
        self._fading = np.zeros((2, 0))
        """What is left to hear of the sounds that were cut off."""
        self._counting = np.stack([np.arange(MAX_MIX_FRAMES), np.ones(MAX_MIX_FRAMES)]) / ONE_FRAME
        self._scratch = np.empty((4, 0))

    def _begin(self, handle: Voice | Stream) -> SoftSound:
        return SoftSound(handle)

    def _cut(self, sound: SoftSound) -> None:
        gains = self._present_gains(sound)
        if sound.playing and gains != SILENT:
            rows = self._interpolate([sound], self._ramp_frames)
            fading = _matrix([sound], [gains]) @ rows * self._ramp
            fading[:, : self._fading.shape[1]] += self._fading
            self._fading = fading

    def doppler(self, place: Place) -> float:
        return pitch_at_still_listener(place, self.listener_velocity, self.options.doppler_factor)

    def _steer(self, sound: SoftSound, gain: float) -> None:
        handle = sound.handle
        if isinstance(handle, Voice) and (place := handle.place):
            distance = math.hypot(*place.position)
            gain *= distance_gain(place, distance) * cone_gain(place, distance)
            angle = ((place.position[0] / distance if distance else 0.0) + 1) * (math.pi / 4)
            left, right = math.cos(angle), math.sin(angle)
        else:
            pan = min(max(handle.pan, 0), MAX_VOLUME)
            left, right = min(1, (MAX_VOLUME - pan) / (MAX_VOLUME - CENTRE)), min(1, pan / CENTRE)
        sound.wanted = round(gain * left * GAIN_STEPS), round(gain * right * GAIN_STEPS)
        if sound.ramp_from is None:
            sound.ramp_from = sound.gains = sound.wanted
        elif sound.wanted != sound.gains:
            self._steered = True

    def _mix_sounds(self, sounds: list[SoftSound], frames: int) -> Mix:
        if self._steered:
            for sound in sounds:
                sound.ramp_from, sound.gains = self._present_gains(sound), sound.wanted
            self._steered, self._ramp_age = False, 0
        ramp = self._ramp[self._ramp_age : self._ramp_age + frames]
        self._ramp_age += len(ramp)
        heard = [s for s in sounds if s.gains != SILENT or (len(ramp) and s.ramp_from != SILENT)]
        mix = np.zeros((self.channels, frames))
        if heard:
            for sound in heard:
                sound.read(frames + self._ramp_frames)
            rows = self._interpolate(heard, frames)
            gains = _matrix(heard, [sound.gains for sound in heard])
            np.matmul(gains, rows, out=mix[:2])
            if len(ramp):
                to_come = _matrix(heard, [sound.ramp_from or SILENT for sound in heard]) - gains
                mix[:2, : len(ramp)] += to_come @ rows[:, : len(ramp)] * ramp
        fading, self._fading = self._fading[:, :frames], self._fading[:, frames:]
        mix[:2, : fading.shape[1]] += fading
        return mix

    def _present_gains(self, sound: SoftSound) -> Gains:
        if self._ramp_age == self._ramp_frames or sound.ramp_from is None:
            return sound.gains
        share = 1 - self._ramp_age / self._ramp_frames
        (left, right), (old_left, old_right) = sound.gains, sound.ramp_from
        return left + round((old_left - left) * share), right + round((old_right - right) * share)

    def _interpolate(self, sounds: list[SoftSound], frames: int) -> NDArray[np.float64]:
        """A row for each channel of each sound, valid until the next call. Moves the windows' offsets on."""
        pieces: list[Frames] = []
        lines: list[int] = []
        start = 0
        for sound in sounds:
            for piece in sound.window.T:
                pieces.append(piece)
                lines += sound.step, (start << PHASE_BITS) + sound.window_offset
                start += len(piece)
            sound.window_offset += sound.step * frames
        source = np.concatenate(pieces, dtype=np.float64)
        size = len(pieces) * frames
        if self._scratch.shape[1] < size:
            self._scratch = np.empty((4, size))
        positions, rows, slopes, spare = (row[:size].reshape(-1, frames) for row in self._scratch)
        np.matmul(np.array(lines, np.float64).reshape(-1, 2), self._counting[:, :frames], out=positions)
        positions -= np.floor(positions, out=rows)
        indices = spare.view(np.int64)
        indices[:] = rows
        source.take(indices, out=rows, mode="wrap")
        (source[1:] - source[:-1]).take(indices, out=slopes, mode="wrap")
        slopes *= positions
        rows += slopes
        return rows


def _matrix(sounds: list[SoftSound], gains: list[Gains]) -> NDArray[np.float64]:
    """From the rows of `_interpolate` to left and right. A stereo sound feeds each side from its own row."""
    columns: list[int] = []
    for sound, (left, right) in zip(sounds, gains, strict=True):
        columns += (left, right) if sound.window.shape[1] == 1 else (left, 0, 0, right)
    return np.array(columns, np.float64).reshape(-1, 2).T / GAIN_STEPS
