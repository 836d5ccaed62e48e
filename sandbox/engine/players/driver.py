"""The Miles Sound System calls that the sound code makes. A player adds only the mixing."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

import numpy as np

from sandbox.engine.formats.pcm import Clip, Pcm, PcmSource
from sandbox.engine.players.handle import MAX_VOLUME, Owner, Place, Room, Status, Vector, Voice
from sandbox.engine.players.stream import Stream

SAMPLE_POOL = 32
STREAM_POOL = 4
MAX_MIX_FRAMES = 2560
"""Longer renders are mixed in pieces: bigger matrices leave the cache, and wake BLAS's threads."""


class Driver(ABC):
    """Keeps every handle's state. A subclass mixes `voices` and `streams`, and moves them on."""

    name: ClassVar[str]
    pool_3d: ClassVar[int] = 0
    """How many 3D samples it has. With none, it ignores places, rooms and the listener."""

    def __init__(self, rate_hz: int, channels: int) -> None:
        self.rate_hz = rate_hz
        self.channels = channels
        self.frames_rendered = 0
        self.master_volume = MAX_VOLUME
        self.listener_velocity: Vector = (0.0, 0.0, 0.0)
        self.surroundings = Room.STREET
        self.audible: Callable[[Owner], bool] | None = None
        """Solo and mute: a handle whose owner fails this runs on as ever, but is not heard."""
        self.voices: list[Voice] = []
        """Every sample that may sound: both pools, and those still draining."""
        self.streams: list[Stream] = []
        self._samples: set[Voice] = set()
        self._samples_3d: set[Voice] = set()

    @abstractmethod
    def _mix(self, frames: int) -> Pcm:
        """The next `frames` frames: 1 to `MAX_MIX_FRAMES`."""

    def render(self, frames: int) -> Pcm:
        """Mix `frames` frames, shaped (frames, channels), and advance the clock."""
        if not 0 < frames <= MAX_MIX_FRAMES:
            pcm = np.empty((frames, self.channels), np.int16)
            for start in range(0, frames, MAX_MIX_FRAMES):
                pcm[start : start + MAX_MIX_FRAMES] = self.render(min(MAX_MIX_FRAMES, frames - start))
            return pcm
        pcm = self._mix(frames)
        self.frames_rendered += frames
        return pcm

    def close(self) -> None:
        """AIL_shutdown. Closes the streams, and frees whatever the player holds outside Python."""
        for stream in list(self.streams):
            self.close_stream(stream)

    def take_over(self, old: "Driver") -> None:
        """Carry on with the handles and the clock of `old`, which is left with none."""
        self.frames_rendered = -(-old.frames_rendered * self.rate_hz // old.rate_hz)
        self.master_volume, self.audible = old.master_volume, old.audible
        self.listener_velocity, self.surroundings = old.listener_velocity, old.surroundings
        self.voices, self.streams, self._samples = old.voices, old.streams, old._samples
        self._samples_3d = old._samples_3d
        old.voices, old.streams, old._samples, old._samples_3d = [], [], set(), set()
        for stream in self.streams:
            stream.position = self._aligned(stream, stream.position)

    def ms_count(self, frames_ahead: int = 0) -> int:
        """AIL_ms_count: milliseconds of audio rendered."""
        return (self.frames_rendered + frames_ahead) * 1000 // self.rate_hz

    def set_master_volume(self, volume: int) -> None:
        """AIL_set_digital_master_volume."""
        self.master_volume = volume

    def set_listener(self, velocity: Vector, surroundings: Room) -> None:
        self.listener_velocity, self.surroundings = velocity, surroundings

    # Samples

    def allocate_sample(self) -> Voice | None:
        """AIL_allocate_sample_handle and AIL_init_sample; None when the pool is used up."""
        return self._allocate(self._samples, SAMPLE_POOL)

    def allocate_3d_sample(self) -> Voice | None:
        """AIL_allocate_3D_sample_handle, likewise."""
        return self._allocate(self._samples_3d, self.pool_3d)

    def release_sample(self, voice: Voice, *, drain: bool = False) -> None:
        """AIL_release_sample_handle. With `drain` it leaves its pool, but sounds until released again."""
        self._samples.discard(voice)
        self._samples_3d.discard(voice)
        if not drain:
            self.voices.remove(voice)
            voice.status = Status.FREE

    def set_sample_clip(self, voice: Voice, clip: Clip | None) -> None:
        """AIL_set_sample_type and AIL_set_sample_address. It rewinds."""
        voice.clip = clip
        voice.rewind()

    def set_sample_rate(self, voice: Voice, rate_hz: int) -> None:
        """AIL_set_sample_playback_rate."""
        voice.rate_hz = rate_hz

    def set_sample_volume(self, voice: Voice, volume: int) -> None:
        """AIL_set_sample_volume: 0..127."""
        voice.volume = volume

    def set_sample_pan(self, voice: Voice, pan: int) -> None:
        """AIL_set_sample_pan: 0 is left, 127 right."""
        voice.pan = pan

    def set_sample_loop_count(self, voice: Voice, count: int) -> None:
        """AIL_set_sample_loop_count: 0 is for ever."""
        voice.loop_count = count

    def set_sample_place(self, voice: Voice, place: Place | None, gain: float = 1.0) -> None:
        """The AIL_set_3D_… calls in one. A placed sample ignores its pan; None makes it flat again."""
        voice.place, voice.gain = place, gain

    def set_sample_room(self, voice: Voice, room: Room) -> None:
        voice.room = room

    def start_sample(self, voice: Voice) -> None:
        """AIL_start_sample. It rewinds."""
        voice.rewind()
        voice.status = Status.PLAYING if voice.clip else Status.DONE

    def stop_sample(self, voice: Voice) -> None:
        """AIL_stop_sample: it keeps its place."""
        if voice.status is Status.PLAYING:
            voice.status = Status.STOPPED

    def resume_sample(self, voice: Voice) -> None:
        """AIL_resume_sample."""
        if voice.status is Status.STOPPED:
            voice.status = Status.PLAYING

    def end_sample(self, voice: Voice) -> None:
        """AIL_end_sample."""
        voice.status = Status.DONE

    def sample_status(self, voice: Voice) -> Status:
        """AIL_sample_status."""
        return voice.status

    # Streams

    def open_stream(self, source: PcmSource) -> Stream | None:
        """AIL_open_stream; None when the pool is used up. Either way the driver now owns `source`."""
        if len(self.streams) >= STREAM_POOL:
            source.close()
            return None
        self.streams.append(Stream(source))
        return self.streams[-1]

    def close_stream(self, stream: Stream) -> None:
        """AIL_close_stream."""
        self.streams.remove(stream)
        stream.status = Status.FREE
        stream.source.close()

    def start_stream(self, stream: Stream) -> None:
        """AIL_start_stream, from its present position."""
        stream.status = Status.PLAYING

    def pause_stream(self, stream: Stream) -> None:
        """AIL_pause_stream."""
        if stream.status is Status.PLAYING:
            stream.status = Status.STOPPED

    def set_stream_volume(self, stream: Stream, volume: int) -> None:
        """AIL_set_stream_volume."""
        stream.volume = volume

    def set_stream_loop_count(self, stream: Stream, count: int) -> None:
        """AIL_set_stream_loop_count: 0 is for ever."""
        stream.loop_count = count

    def set_stream_loop_block(self, stream: Stream, start: int, end: int) -> None:
        """AIL_set_stream_loop_block, in bytes. The last lap runs on to the end of the data."""
        stream.loop_start = self._aligned(stream, start)
        stream.loop_end = stream.source.length if end >= stream.source.length else self._aligned(stream, end)

    def set_stream_position(self, stream: Stream, position: int) -> None:
        """AIL_set_stream_position, in bytes."""
        stream.position = self._aligned(stream, position)
        stream.rewind()

    def set_stream_room(self, stream: Stream, room: Room) -> None:
        stream.room = room

    def stream_position(self, stream: Stream) -> int:
        """AIL_stream_position."""
        return stream.position

    def stream_status(self, stream: Stream) -> Status | None:
        """AIL_stream_status; None once it has failed."""
        return None if stream.failed else stream.status

    def _aligned(self, stream: Stream, position: int) -> int:
        position = min(max(position, 0), stream.source.length)
        return position - position % stream.source.block_bytes

    def _allocate(self, pool: set[Voice], size: int) -> Voice | None:
        if len(pool) >= size:
            return None
        voice = Voice()
        pool.add(voice)
        self.voices.append(voice)
        return voice
