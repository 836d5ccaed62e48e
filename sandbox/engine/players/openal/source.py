"""An OpenAL source that plays one run of a handle."""

import ctypes

import numpy as np

from sandbox.engine.players.handle import ONE_FRAME, PHASE_BITS, Place, Voice
from sandbox.engine.players.modern import Sound
from sandbox.engine.players.openal import constants as c
from sandbox.engine.players.openal.buffers import Buffers
from sandbox.engine.players.openal.device import ROOM_SEND, SUBWOOFER_SEND, Device, names
from sandbox.engine.players.openal.rooms import NO_SLOT
from sandbox.engine.players.playhead import offset, stream_frames
from sandbox.engine.players.stream import Stream

MAX_GAIN = 1000.0
MAX_QUEUED_LAPS = 1 << 16
RESAMPLER_REACH = 64
"""More source frames than any resampler reads ahead."""
DEFAULT_PLACE = Place((0.0, 0.0, 0.0), max_distance=float("inf"), facing=(0.0, 0.0, 0.0))
"""A new source, in our terms."""
NO_SEND = (NO_SLOT, 0)


class Source(Sound):
    """It remembers what OpenAL has been told, since a call costs more than a comparison."""

    def __init__(self, handle: Voice | Stream, device: Device, resampler: int, *, direct: bool) -> None:
        super().__init__(handle)
        self.direct = direct
        """Whether it plays to the front speakers as it is."""
        self.device, self._al = device, device.al
        self._name = device.make("Sources")
        self._gain, self._pitch_step, self._place = 1.0, ONE_FRAME, DEFAULT_PLACE
        self._room, self._subwoofer = NO_SLOT, NO_SEND
        self._al.alSourcei(self._name, c.AL_SOURCE_RESAMPLER_SOFT, resampler)
        self._al.alSourcei(self._name, c.AL_DIRECT_CHANNELS_SOFT, direct)
        self._al.alSourcef(self._name, c.AL_MAX_GAIN, MAX_GAIN)
        self._al.alSourcef(self._name, c.AL_AIR_ABSORPTION_FACTOR, 1.0)
        self._al.alSourcef(self._name, c.AL_ROOM_ROLLOFF_FACTOR, 1.0)

    def delete(self) -> None:
        """OpenAL fades out what was sounding."""
        self.device.delete("Sources", self._name)

    def set_level(self, gain: float, room: int, subwoofer: tuple[int, int]) -> None:
        """Also sets its pitch, from `step`."""
        al, name = self._al, self._name
        if gain != self._gain:
            self._gain = gain
            al.alSourcef(name, c.AL_GAIN, gain)
        if self.step != self._pitch_step:
            self._pitch_step = self.step
            al.alSourcef(name, c.AL_PITCH, self.step / ONE_FRAME)
        if room != self._room:
            self._room = room
            al.alSource3i(name, c.AL_AUXILIARY_SEND_FILTER, room, ROOM_SEND, 0)
        if subwoofer != self._subwoofer:
            slot, lows = self._subwoofer = subwoofer
            al.alSource3i(name, c.AL_AUXILIARY_SEND_FILTER, slot, SUBWOOFER_SEND, lows)

    def set_place(self, place: Place) -> None:
        """OpenAL's z points backwards. The velocity is already in the step."""
        al, name, old = self._al, self._name, self._place
        self._place = place
        if place.position != old.position:
            x, y, z = place.position
            al.alSource3f(name, c.AL_POSITION, x, y, -z)
        if place.cone != old.cone:
            inner, outer, outside = place.cone
            al.alSourcef(name, c.AL_CONE_INNER_ANGLE, min(max(inner, 0), 360))
            al.alSourcef(name, c.AL_CONE_OUTER_ANGLE, min(max(outer, inner, 0), 360))
            al.alSourcef(name, c.AL_CONE_OUTER_GAIN, min(max(outside, 0), 1))
        if place.cone.inner_degrees < 360 and (place.facing != old.facing or place.cone != old.cone):
            x, y, z = place.facing
            al.alSource3f(name, c.AL_DIRECTION, x, y, -z)
        if place.min_distance != old.min_distance or place.max_distance != old.max_distance:
            al.alSourcef(name, c.AL_REFERENCE_DISTANCE, place.min_distance)
            al.alSourcef(name, c.AL_MAX_DISTANCE, min(max(place.max_distance, place.min_distance), 1e30))
        if place.radius != old.radius:
            al.alSourcef(name, c.AL_SOURCE_RADIUS, place.radius)

    def _play(self, buffers: list[int], start: int) -> None:
        """From `start`, 16.16. OpenAL fades in unless that is 0."""
        self._al.alSourceQueueBuffers(self._name, len(buffers), names(buffers))
        self._al.alSourcef(self._name, c.AL_SAMPLE_OFFSET, start / ONE_FRAME)
        self._al.alSourcePlay(self._name)


class SampleSource(Source):
    def __init__(
        self, voice: Voice, device: Device, resampler: int, buffers: Buffers, *, direct: bool
    ) -> None:
        super().__init__(voice, device, resampler, direct=direct)
        self._buffers, self._buffer = buffers, buffers.take(voice)
        self._al.alSourcei(self._name, c.AL_LOOPING, voice.loop_count < 1)
        # Whole frames: a 32-bit float could round a fraction up to the end of the buffer.
        start = offset(voice) >> PHASE_BITS << PHASE_BITS
        self._play([self._buffer] * min(max(voice.loop_count, 1), MAX_QUEUED_LAPS), start)

    def delete(self) -> None:
        super().delete()
        self._buffers.give_back(self._buffer)


class StreamSource(Source):
    """Queues a stream just ahead of the mixer, so that a track of any length starts at once."""

    def __init__(self, stream: Stream, device: Device, resampler: int) -> None:
        super().__init__(stream, device, resampler, direct=True)
        self._stream = stream
        self._queued: list[int] = []
        self._frames_ahead = 0
        """How far past the stream's position the queue reaches."""
        self._started = False

    def feed(self, frames: int) -> None:
        """Queue what it needs for the next `frames` output frames."""
        self._drop_played()
        start = offset(self._stream)
        reach = (start + self.step * (frames + self.device.block_frames) >> PHASE_BITS) + RESAMPLER_REACH
        piece = stream_frames(self._stream, self._frames_ahead, max(reach - self._frames_ahead, 0))
        self._frames_ahead += len(piece) - (start + self.step * frames >> PHASE_BITS)
        if not len(piece):
            return
        # Only stereo can go straight to the speakers.
        piece = piece.repeat(2 // piece.shape[1], axis=1)
        if not self._started and self._stream.position:
            piece, start = np.concatenate([piece[:1], piece]), start + ONE_FRAME  # To have it fade in.
        self._queued.append(self.device.make_buffer(piece))
        if self._started:
            self._al.alSourceQueueBuffers(self._name, 1, names(self._queued[-1:]))
        else:
            self._play(self._queued, start)
            self._started = True

    def delete(self) -> None:
        super().delete()
        for buffer in self._queued:
            self.device.delete("Buffers", buffer)

    def _drop_played(self) -> None:
        played = ctypes.c_int()
        self._al.alGetSourcei(self._name, c.AL_BUFFERS_PROCESSED, ctypes.byref(played))
        for _ in range(played.value):
            self._al.alSourceUnqueueBuffers(self._name, 1, names([0]))
            self.device.delete("Buffers", self._queued.pop(0))
