"""What `soft` and `openal` share: following the calls, keeping the handles' time, and the bus.

Nothing that is heard may depend on where a render begins or ends. So a sound is begun, changed or cut off
only because a call changed its handle, and never because the handle ran out or went round its loop.
"""

from abc import abstractmethod
from typing import ClassVar, Generic, TypeVar

import numpy as np

from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.bus import MasterBus, Mix
from sandbox.engine.players.choose import PlayerOptions
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import FOREVER, MAX_VOLUME, ONE_FRAME, Handle, Place, Status, Voice
from sandbox.engine.players.playhead import Frames, advance_stream, advance_voice, offset
from sandbox.engine.players.stream import Stream


class Sound:
    """One unbroken run of a handle. A seek, a stop or a change of its loop ends the run."""

    def __init__(self, handle: Voice | Stream) -> None:
        self.handle = handle
        self.playing = True
        self.step = ONE_FRAME
        """Source frames to an output frame, 16.16."""
        self.course = _course(handle)
        self.fades_in = bool(offset(handle)) or _joins_midway(handle)
        """Otherwise it keeps its attack."""


SoundT = TypeVar("SoundT", bound=Sound)


class ModernPlayer(Driver, Generic[SoundT]):
    max_pitch: ClassVar[int]
    """The most source frames to an output frame."""

    def __init__(self, options: PlayerOptions) -> None:
        super().__init__(options.rate_hz, options.channels)
        self.options = options
        self._bus = (
            MasterBus(self.rate_hz, self.channels, compressor=options.compressor) if options.bus else None
        )
        self._sounds: dict[Handle, SoundT] = {}

    @abstractmethod
    def _begin(self, handle: Voice | Stream) -> SoundT:
        """A sound for a handle that has something left to play."""

    @abstractmethod
    def _cut(self, sound: SoundT) -> None:
        """Silence a sound without a click, and free it. Its handle has already moved on."""

    @abstractmethod
    def doppler(self, place: Place) -> float:
        """The factor on the pitch of a sample at this place."""

    @abstractmethod
    def _steer(self, sound: SoundT, gain: float) -> None:
        """Bring a playing sound in line with its handle."""

    @abstractmethod
    def _mix_sounds(self, sounds: list[SoundT], frames: int) -> Mix:
        """The next frames of the playing sounds, whose handles it leaves where they are."""

    def _mix(self, frames: int) -> Pcm:
        self._follow_calls()
        playing = [sound for sound in self._sounds.values() if sound.playing]
        mix = self._mix_sounds(playing, frames)
        for sound in playing:
            sound.playing = self._advance(sound.handle, sound.step, frames)
            sound.course = _course(sound.handle)
        scaled = np.rint((self._bus.process(mix) if self._bus else mix) * 32768)
        pcm = np.empty((frames, self.channels), np.int16)
        for channel, samples in enumerate(scaled.clip(-32768.0, 32767.0, out=scaled)):
            pcm[:, channel] = samples
        return pcm

    def _follow_calls(self) -> None:
        old, self._sounds = self._sounds, {}
        handles: list[Voice | Stream] = [*self.voices, *self.streams]
        master = min(max(self.master_volume, 0), MAX_VOLUME) / MAX_VOLUME**2
        for handle in handles:
            sound = old.get(handle)
            if sound and sound.course == _course(handle):
                self._sounds[handle] = old.pop(handle)
            elif handle.status is Status.PLAYING and self._advance(handle, ONE_FRAME, 0):
                self._sounds[handle] = sound = self._begin(handle)
            else:
                continue
            if sound.playing:
                self._follow(sound, master)
        for sound in old.values():
            self._cut(sound)

    def _follow(self, sound: SoundT, master: float) -> None:
        handle = sound.handle
        volume = handle.volume
        gain = master * (volume if 0 <= volume <= MAX_VOLUME else MAX_VOLUME * (volume > 0))
        pitch = handle.rate_hz / self.rate_hz
        if isinstance(handle, Voice):
            gain *= handle.gain
            if handle.place:
                pitch *= self.doppler(handle.place)
        sound.step = (
            round((pitch if 0 < pitch < self.max_pitch else self.max_pitch * (pitch > 0)) * ONE_FRAME) or 1
        )
        self._steer(sound, gain if self.audible is None or self.audible(handle.owner) else 0.0)

    def _advance(self, handle: Voice | Stream, step: int, frames: int) -> bool:
        """Move a playing handle on, and say whether it still has something to play."""
        if isinstance(handle, Stream):
            if not handle.failed:
                advance_stream(handle, step, frames)
            return handle.status is Status.PLAYING and not handle.failed
        sounded = advance_voice(handle, step, frames)
        if sounded is not None:
            handle.ended_ms = self.ms_count(sounded)
        return sounded is None


def voice_frames(voice: Voice) -> Frames:
    """A sample's sound. A placed one comes from one point, so it is mono."""
    assert voice.clip
    frames = voice.clip.to_float()
    return (
        (frames[:, :1] + frames[:, 1:]) / np.float32(2)
        if voice.place and voice.clip.channels == 2
        else frames
    )


def _joins_midway(handle: Voice | Stream) -> bool:
    """A placed loop has no beginning: it is a thing that comes into earshot, at any point of its wave."""
    if isinstance(handle, Stream):
        return handle.position > 0
    return handle.place is not None and handle.loop_count == FOREVER


def _course(handle: Voice | Stream) -> tuple[object, ...]:
    """Everything that decides which frames a handle plays next. A new clip counts as a seek."""
    if isinstance(handle, Voice):
        clip = handle.clip
        folded = clip and clip.channels == 2 and handle.place is not None
        return handle.status, handle.seeks, handle.loop_count, folded
    return handle.status, handle.seeks, handle.loop_count, handle.loop_start, handle.loop_end, handle.failed
