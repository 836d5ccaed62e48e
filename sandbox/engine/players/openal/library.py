"""Finding OpenAL Soft, and a ctypes binding of the calls that the player makes."""

import ctypes
import ctypes.util
import functools
import importlib.util
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_float, c_int, c_uint, c_void_p
from pathlib import Path
from typing import Any

from sandbox.errors import PlayerError

PATH_VARIABLE = "SANDBOX_OPENAL"
WHEELS = ("pyalsoft", "cyal")
FILE_NAMES = ("libopenal*.so*", "libopenal*.dylib", "soft_oal.dll", "OpenAL32*.dll")
SYSTEM_NAMES = ("openal", "soft_oal", "OpenAL32")
SETTINGS = {"ALSOFT_CONF": str(Path(__file__).with_name("alsoft.conf")), "ALSOFT_DRIVERS": "null"}

_MAKE_OR_DELETE = (None, c_int, c_void_p)
_SET_INT = (None, c_uint, c_int, c_int)
_SET_FLOAT = (None, c_uint, c_int, c_float)
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "alcLoopbackOpenDeviceSOFT": (c_void_p, c_char_p),
    "alcIsExtensionPresent": (c_bool, c_void_p, c_char_p),
    "alcCloseDevice": (c_bool, c_void_p),
    "alcCreateContext": (c_void_p, c_void_p, c_void_p),
    "alcDestroyContext": (None, c_void_p),
    "alcSetThreadContext": (c_bool, c_void_p),
    "alcGetIntegerv": (None, c_void_p, c_int, c_int, c_void_p),
    "alcGetThreadContext": (c_void_p,),
    "alcRenderSamplesSOFT": (None, c_void_p, c_void_p, c_int),
    "alGetError": (c_int,),
    "alGetInteger": (c_int, c_int),
    "alGetString": (c_char_p, c_int),
    "alGetStringiSOFT": (c_char_p, c_int, c_int),
    "alGenBuffers": _MAKE_OR_DELETE,
    "alDeleteBuffers": _MAKE_OR_DELETE,
    "alBufferData": (None, c_uint, c_int, c_char_p, c_int, c_int),
    "alGenSources": _MAKE_OR_DELETE,
    "alDeleteSources": _MAKE_OR_DELETE,
    "alSourcei": _SET_INT,
    "alSourcef": _SET_FLOAT,
    "alSource3i": (*_SET_INT, c_int, c_int),
    "alSource3f": (*_SET_FLOAT, c_float, c_float),
    "alGetSourcei": (None, c_uint, c_int, c_void_p),
    "alSourcePlay": (None, c_uint),
    "alSourceQueueBuffers": (None, c_uint, c_int, c_void_p),
    "alSourceUnqueueBuffers": (None, c_uint, c_int, c_void_p),
    "alGenEffects": _MAKE_OR_DELETE,
    "alDeleteEffects": _MAKE_OR_DELETE,
    "alEffecti": _SET_INT,
    "alEffectf": _SET_FLOAT,
    "alGenFilters": _MAKE_OR_DELETE,
    "alDeleteFilters": _MAKE_OR_DELETE,
    "alFilteri": _SET_INT,
    "alFilterf": _SET_FLOAT,
    "alGenAuxiliaryEffectSlots": _MAKE_OR_DELETE,
    "alDeleteAuxiliaryEffectSlots": _MAKE_OR_DELETE,
    "alAuxiliaryEffectSloti": _SET_INT,
    "alAuxiliaryEffectSlotf": _SET_FLOAT,
}


class Library:
    """One copy of OpenAL Soft, with each call as an attribute. Raises OSError if it will not do."""

    def __init__(self, path: str) -> None:
        self.path = path
        with _own_settings():
            self._dll = ctypes.CDLL(path)
            if not hasattr(self._dll, "alcGetProcAddress"):
                raise OSError("it is not OpenAL")
            address = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_char_p)(("alcGetProcAddress", self._dll))
            for name, signature in _SIGNATURES.items():
                if not (function := address(None, name.encode())):
                    raise OSError(f"it lacks {name}, so it is not OpenAL Soft 1.22 or later")
                setattr(self, name, ctypes.CFUNCTYPE(*signature)(function))
            # It reads its settings once, when it opens its first device.
            device = self.alcLoopbackOpenDeviceSOFT(None)
        recent = self.alcIsExtensionPresent(device, b"ALC_SOFT_output_mode")
        self.alcCloseDevice(device)
        if not recent:
            raise OSError("it lacks ALC_SOFT_output_mode, which OpenAL Soft has from 1.22 on")

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Tells type checkers about the calls."""
        raise AttributeError(name)


def find_library() -> Library:
    """The first that works of: the file that SANDBOX_OPENAL names, a wheel's copy, and the system's.

    A file that is named and does not work is an error, since the user asked for no other.
    """
    named = os.environ.get(PATH_VARIABLE)
    reasons = []
    for path in [named] if named else _candidates():
        try:
            return _load(path)
        except OSError as error:
            reasons.append(f"{path}: {str(error).removeprefix(f'{path}: ')}")
    advice = (
        f"{PATH_VARIABLE} names that file"
        if named
        else f"install OpenAL Soft 1.22 or later, or name its library file in {PATH_VARIABLE}"
    )
    raise PlayerError(f"OpenAL Soft cannot start: {'; '.join(reasons) or 'it is not installed'} ({advice})")


_load = functools.cache(Library)


def _candidates() -> Iterator[str]:
    for wheel in WHEELS:
        spec = importlib.util.find_spec(wheel)
        for folder in (spec and spec.submodule_search_locations) or ():
            files = sorted(file for name in FILE_NAMES for file in Path(folder).rglob(name))
            yield from map(str, files[:1])
    yield from filter(None, map(ctypes.util.find_library, SYSTEM_NAMES))


@contextmanager
def _own_settings() -> Iterator[None]:
    before = {name: os.environ[name] for name in SETTINGS if name in os.environ}
    os.environ.update(SETTINGS)
    try:
        yield
    finally:
        for name in SETTINGS:
            del os.environ[name]
        os.environ.update(before)
