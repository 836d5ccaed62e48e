"""What SDL knows of the audio devices. pygame does not offer most of it, so this asks its SDL directly."""

import ctypes
import sys
import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame.base

INIT_AUDIO = 0x10
AUDIO_PLAYING = 1
MAX_OPEN_DEVICES = 16
LOOK_SECONDS = 1.0


class Format(NamedTuple):
    """A device's own. The defaults stand in where the audio driver does not tell."""

    rate_hz: int = 48000
    channels: int = 2


class Devices(NamedTuple):
    named: Mapping[str, Format] = {}
    """Those that can be chosen."""
    default: str = ""
    """Empty when SDL's audio does not start."""
    default_format: Format = Format()
    playing: bool = False
    """False when no device is open, or the one that was has gone."""
    trouble: str = ""
    """Why SDL's audio does not start."""


class _Spec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("userdata", ctypes.c_void_p),
    )

    def own_format(self) -> Format:
        return Format(self.freq, self.channels) if self.freq and self.channels else Format()


@cache
def _sdl() -> ctypes.CDLL:
    # Windows finds a symbol only in the library named; the others also look in what it links to.
    module = Path(pygame.base.__file__)
    sdl = ctypes.CDLL(str(module.with_name("SDL2.dll") if sys.platform == "win32" else module))
    for name in ("SDL_GetAudioDeviceName", "SDL_GetCurrentAudioDriver", "SDL_GetError"):
        getattr(sdl, name).restype = ctypes.c_char_p
    return sdl


class DeviceWatcher:
    """Looks at the devices every second, in a thread, since asking an audio server can be slow."""

    def __init__(self) -> None:
        self.devices = Devices()
        self.lock = threading.RLock()
        """Hold it to open or close a device."""
        self._stopped = threading.Event()

    def start(self) -> None:
        self.look()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def look(self) -> None:
        sdl = _sdl()
        with self.lock:
            if sdl.SDL_InitSubSystem(INIT_AUDIO) != 0:
                self.devices = Devices(trouble=_text(sdl.SDL_GetError()))
                return
            self.devices = _look()
            # SDL counts these calls. Left started, it would keep pygame from opening a device.
            sdl.SDL_QuitSubSystem(INIT_AUDIO)

    def _watch(self) -> None:
        if sys.platform == "win32":
            # SDL asks WASAPI through COM, which it starts only on its own threads and the first caller's.
            ctypes.windll.ole32.CoInitializeEx(None, 0)
        while not self._stopped.wait(LOOK_SECONDS):
            self.look()


def _look() -> Devices:
    sdl = _sdl()
    named = {}
    for index in range(sdl.SDL_GetNumAudioDevices(0)):
        spec = _Spec()
        if sdl.SDL_GetAudioDeviceSpec(index, 0, ctypes.byref(spec)) == 0:
            named[_text(sdl.SDL_GetAudioDeviceName(index, 0))] = spec.own_format()
    playing = any(sdl.SDL_GetAudioDeviceStatus(id + 1) == AUDIO_PLAYING for id in range(MAX_OPEN_DEVICES))
    devices = Devices(named, f"default ({_text(sdl.SDL_GetCurrentAudioDriver())})", playing=playing)
    name, spec = ctypes.c_char_p(), _Spec()
    if sdl.SDL_GetDefaultAudioInfo(ctypes.byref(name), ctypes.byref(spec), 0) != 0:
        return devices
    default = _text(name.value) or devices.default
    sdl.SDL_free(name)
    return Devices(named, default, spec.own_format(), playing)


def _text(raw: bytes | None) -> str:
    return (raw or b"").decode(errors="replace")
