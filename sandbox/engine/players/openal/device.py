"""A loopback device and its context: the objects made in it, and its output in blocks of one size."""

import ctypes
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Literal

import numpy as np

from sandbox.engine.players.bus import Mix
from sandbox.engine.players.openal import constants as c
from sandbox.engine.players.openal.library import Library, find_library
from sandbox.engine.players.playhead import Frames
from sandbox.errors import PlayerError

BLOCK_SECONDS = 0.005
"""OpenAL's fades and rounding depend on the size of each render, so its renders keep to a grid of blocks:
the first power of two past this. A call is heard from the next block on."""
GLIDE_BLOCKS = 2
FADE_FRAMES = 64
MAX_SOURCES = 1024
ROOM_SEND, SUBWOOFER_SEND = 0, 1
Kind = Literal["Sources", "AuxiliaryEffectSlots", "Effects", "Filters", "Buffers"]
_KINDS_USERS_FIRST: tuple[Kind, ...] = ("Sources", "AuxiliaryEffectSlots", "Effects", "Filters", "Buffers")


class Output(Enum):
    """Its number of channels, and OpenAL's names for them and for the way that it fills them."""

    STEREO = 2, c.ALC_STEREO_SOFT, c.ALC_STEREO_BASIC_SOFT
    UHJ = 2, c.ALC_STEREO_SOFT, c.ALC_STEREO_UHJ_SOFT
    HRTF = 2, c.ALC_STEREO_SOFT, c.ALC_STEREO_HRTF_SOFT
    QUAD = 4, c.ALC_QUAD_SOFT, c.ALC_QUAD_SOFT
    SURROUND_51 = 6, c.ALC_5POINT1_SOFT, c.ALC_5POINT1_SOFT
    SURROUND_71 = 8, c.ALC_7POINT1_SOFT, c.ALC_7POINT1_SOFT


class Device:
    """Calls on `al` reach this device only inside `with device.current()`."""

    def __init__(self, rate_hz: int, output: Output) -> None:
        channels, layout, mode = output.value
        self.al = al = find_library()
        self.rate_hz, self.channels = rate_hz, channels
        self.block_frames = 1 << int(BLOCK_SECONDS * rate_hz).bit_length()
        self.objects: dict[Kind, set[int]] = {kind: set() for kind in _KINDS_USERS_FIRST}
        self.glides: list[Callable[[], bool]] = []
        """Each is called before every `FADE_FRAMES` frames, until it returns False."""
        self.glide_steps = GLIDE_BLOCKS * self.block_frames // FADE_FRAMES
        self._ahead = np.empty((0, channels), np.float32)
        attributes = {
            c.ALC_FREQUENCY: rate_hz,
            c.ALC_FORMAT_CHANNELS_SOFT: layout,
            c.ALC_FORMAT_TYPE_SOFT: c.ALC_FLOAT_SOFT,
            c.ALC_OUTPUT_MODE_SOFT: mode,
            c.ALC_OUTPUT_LIMITER_SOFT: False,
            c.ALC_MAX_AUXILIARY_SENDS: 2,
            c.ALC_MONO_SOURCES: MAX_SOURCES,
        }
        pairs = [number for pair in attributes.items() for number in pair]
        self._device = al.alcLoopbackOpenDeviceSOFT(None)
        self._context = al.alcCreateContext(self._device, (ctypes.c_int * (len(pairs) + 1))(*pairs))
        self.close = weakref.finalize(self, _destroy, al, self._device, self._context, self.objects)
        given = ctypes.c_int()
        al.alcGetIntegerv(self._device, c.ALC_OUTPUT_MODE_SOFT, 1, ctypes.byref(given))
        if not self._context or given.value != mode:
            self.close()
            raise PlayerError(
                f"OpenAL Soft cannot start: {al.path} refuses {output.name} output at {rate_hz} Hz"
            )

    @contextmanager
    def current(self) -> Iterator[None]:
        """For this thread only, so that players do not disturb each other. Reports OpenAL's silent errors."""
        if not self.close.alive:
            raise PlayerError("the openal player has been closed")
        before = self.al.alcGetThreadContext()
        self.al.alcSetThreadContext(self._context)
        try:
            yield
            if error := self.al.alGetError():
                raise PlayerError(f"OpenAL Soft refused a call: {self.al.alGetString(error).decode()}")
        finally:
            self.al.alcSetThreadContext(before)

    def make(self, kind: Kind) -> int:
        name = ctypes.c_uint()
        getattr(self.al, f"alGen{kind}")(1, ctypes.byref(name))
        self.objects[kind].add(name.value)
        return name.value

    def delete(self, kind: Kind, name: int) -> None:
        self.objects[kind].remove(name)
        getattr(self.al, f"alDelete{kind}")(1, names([name]))

    def make_buffer(self, frames: Frames) -> int:
        """It is labelled with the output's rate, so that a source's pitch is exactly its step."""
        buffer = self.make("Buffers")
        layout = c.AL_FORMAT_MONO_FLOAT32 if frames.shape[1] == 1 else c.AL_FORMAT_STEREO_FLOAT32
        self.al.alBufferData(buffer, layout, frames.tobytes(), frames.nbytes, self.rate_hz)
        return buffer

    def resampler(self, name: str) -> int:
        """The number of the resampler that OpenAL calls `name`."""
        for number in range(self.al.alGetInteger(c.AL_NUM_RESAMPLERS_SOFT)):
            if self.al.alGetStringiSOFT(c.AL_RESAMPLER_NAME_SOFT, number).decode() == name:
                return number
        raise PlayerError(f"OpenAL Soft cannot start: {self.al.path} has no resampler called {name!r}")

    def render(self, frames: int) -> Mix:
        """It mixes up to a block further than this, and keeps the rest for next time."""
        kept = len(self._ahead)
        blocks = max(0, -(-(frames - kept) // self.block_frames))
        output = np.empty((kept + blocks * self.block_frames, self.channels), np.float32)
        output[:kept] = self._ahead
        address, frame_bytes = output.ctypes.data, output.strides[0]
        for block in range(kept, len(output), self.block_frames):
            size = FADE_FRAMES if self.glides else self.block_frames
            for start in range(block, block + self.block_frames, size):
                self.glides = [glide for glide in self.glides if glide()]
                self.al.alcRenderSamplesSOFT(self._device, address + start * frame_bytes, size)
        self._ahead = output[frames:]
        return np.ascontiguousarray(output[:frames].T, np.float64)


def names(numbers: list[int]) -> "ctypes.Array[ctypes.c_uint]":
    """A list of objects as OpenAL takes one."""
    return (ctypes.c_uint * len(numbers))(*numbers)


def _destroy(al: Library, device: int | None, context: int | None, objects: dict[Kind, set[int]]) -> None:
    if context:
        # The garbage collector can come here in the middle of another player's render.
        interrupted = al.alcGetThreadContext()
        al.alcSetThreadContext(context)
        for kind, numbers in objects.items():
            getattr(al, f"alDelete{kind}")(len(numbers), names(list(numbers)))
            numbers.clear()
        al.alcSetThreadContext(interrupted)
        al.alcDestroyContext(context)
    al.alcCloseDevice(device)
