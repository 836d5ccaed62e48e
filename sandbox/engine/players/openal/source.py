"""An OpenAL source that plays one run of a handle."""

import ctypes

from sandbox.engine.players.handle import ONE_FRAME, PHASE_BITS, Place, Voice
from sandbox.engine.players.modern import Sound
from sandbox.engine.players.openal import constants as c
from sandbox.engine.players.openal.buffers import Buffers
from sandbox.engine.players.openal.device import GLIDE_BLOCKS, ROOM_SEND, SUBWOOFER_SEND, Device, names
from sandbox.engine.players.openal.glide import Pose, is_jump, towards
from sandbox.engine.players.openal.rooms import NO_SLOT
from sandbox.engine.players.playhead import offset, stream_frames
from sandbox.engine.players.stream import Stream

MAX_GAIN = 1000.0
MAX_DISTANCE = 1e30
"""OpenAL refuses infinity."""
MAX_QUEUED_LAPS = 1 << 16
RESAMPLER_REACH = 64
"""More source frames than any resampler reads ahead."""
ORIGIN = (0.0, 0.0, 0.0)
NO_SEND = (NO_SLOT, 0)


class Source(Sound):
    """It remembers what OpenAL has been told, since a call costs more than a comparison."""

    def __init__(self, handle: Voice | Stream, device: Device, resampler: int, *, direct: bool) -> None:
        super().__init__(handle)
        self.direct = direct
        """Whether it plays to the front speakers as it is."""
        self.device, self._al = device, device.al
        self._name = device.make("Sources")
        self._pose = self._target = Pose(1.0, ORIGIN)
        self._steps_left = 0
        self._is_new, self._is_cut = True, False
        self._needs_silent_step = self.fades_in
        self._pitch_step, self._room, self._subwoofer = ONE_FRAME, NO_SLOT, NO_SEND
        self._extent: tuple[float, float, float] | None = None
        self._al.alSourcei(self._name, c.AL_SOURCE_RESAMPLER_SOFT, resampler)
        self._al.alSourcei(self._name, c.AL_DIRECT_CHANNELS_SOFT, direct)
        self._al.alSourcef(self._name, c.AL_MAX_GAIN, MAX_GAIN)
        self._al.alSourcef(self._name, c.AL_AIR_ABSORPTION_FACTOR, 1.0)
        self._al.alSourcef(self._name, c.AL_ROOM_ROLLOFF_FACTOR, 1.0)

    def steer(self, gain: float, place: Place, room: int, subwoofer: tuple[int, int] = NO_SEND) -> None:
        """The place's cone is already in the gain, and its velocity in the step."""
        al, name = self._al, self._name
        self._aim(Pose(gain, place.position))
        if self.step != self._pitch_step:
            self._pitch_step = self.step
            al.alSourcef(name, c.AL_PITCH, self.step / ONE_FRAME)
        if (extent := (place.min_distance, place.max_distance, place.radius)) != self._extent:
            nearest, farthest, radius = self._extent = extent
            al.alSourcef(name, c.AL_REFERENCE_DISTANCE, nearest)
            al.alSourcef(name, c.AL_MAX_DISTANCE, min(max(farthest, nearest), MAX_DISTANCE))
            al.alSourcef(name, c.AL_SOURCE_RADIUS, radius)
        if room != self._room:
            self._room = room
            al.alSource3i(name, c.AL_AUXILIARY_SEND_FILTER, room, ROOM_SEND, 0)
        if subwoofer != self._subwoofer:
            slot, lows = self._subwoofer = subwoofer
            al.alSource3i(name, c.AL_AUXILIARY_SEND_FILTER, slot, SUBWOOFER_SEND, lows)

    def cut(self) -> None:
        """Fade out, and then free it."""
        self._is_cut = True
        if self.playing:
            self._aim(Pose(0.0, self._target.position))
        if not self._steps_left:
            self._delete()

    def _aim(self, target: Pose) -> None:
        if self._is_new:
            self._is_new = False
            self._target = Pose(0.0, target.position) if self.fades_in else target
            self._take(self._target)
        if target == self._target:
            return
        self._target = target
        if self._steps_left or self._needs_silent_step or is_jump(self._pose, target):
            if not self._steps_left:
                self.device.glides.append(self._glide)
            self._steps_left = self.device.glide_steps
        else:
            self._take(target)

    def _glide(self) -> bool:
        """Take one step to the target, and say whether there are more."""
        if self._needs_silent_step:
            self._needs_silent_step = False  # OpenAL does not fade to a source's first gain.
            return True
        self._steps_left -= 1
        if self._steps_left:
            self._take(towards(self._pose, self._target, 1 / (self._steps_left + 1)))
        elif self._is_cut:
            self._delete()
        else:
            self._take(self._target)
        return self._steps_left > 0

    def _take(self, pose: Pose) -> None:
        if pose.gain != self._pose.gain:
            self._al.alSourcef(self._name, c.AL_GAIN, pose.gain)
        if pose.position != self._pose.position:
            x, y, z = pose.position
            self._al.alSource3f(self._name, c.AL_POSITION, x, y, -z)  # OpenAL's z points backwards.
        self._pose = pose

    def _delete(self) -> None:
        """OpenAL fades out what little is still sounding."""
        self.device.delete("Sources", self._name)

    def _play(self, buffers: list[int], start: int) -> None:
        """From `start`, in 16.16."""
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

    def _delete(self) -> None:
        super()._delete()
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
        # OpenAL mixes up to a block ahead, and if the stream is closed it needs enough to fade out on.
        lead = (1 + GLIDE_BLOCKS) * self.device.block_frames
        reach = (start + self.step * (frames + lead) >> PHASE_BITS) + RESAMPLER_REACH
        piece = stream_frames(self._stream, self._frames_ahead, max(reach - self._frames_ahead, 0))
        self._frames_ahead += len(piece) - (start + self.step * frames >> PHASE_BITS)
        if not len(piece):
            return
        # Only stereo can go straight to the speakers.
        piece = piece.repeat(2 // piece.shape[1], axis=1)
        self._queued.append(self.device.make_buffer(piece))
        if self._started:
            self._al.alSourceQueueBuffers(self._name, 1, names(self._queued[-1:]))
        else:
            self._play(self._queued, start)
            self._started = True

    def _delete(self) -> None:
        super()._delete()
        for buffer in self._queued:
            self.device.delete("Buffers", buffer)

    def _drop_played(self) -> None:
        played = ctypes.c_int()
        self._al.alGetSourcei(self._name, c.AL_BUFFERS_PROCESSED, ctypes.byref(played))
        for _ in range(played.value):
            self._al.alSourceUnqueueBuffers(self._name, 1, names([0]))
            self.device.delete("Buffers", self._queued.pop(0))
