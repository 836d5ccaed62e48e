"""Asking the system to run the audio process promptly when every core is busy."""

import ctypes
import os
import platform
import struct
import sys
from contextlib import suppress

SLICE_NS = 100_000
SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
"""The system call's number. Neither Python nor most C libraries have a function for it."""
SCHED_ATTR = struct.Struct("IIQiIQQQ")
KEEP_POLICY = 0x08


def ask_for_priority() -> None:
    """What is refused is done without. Threads started later, SDL's among them, inherit what is granted."""
    if sys.platform != "win32":
        # Only some users may, such as those in Linux's audio group.
        with suppress(OSError):
            os.nice(-10)
    if sys.platform == "linux":
        # Otherwise SDL's hotplug thread drops to nice 19, and starves while it holds PulseAudio's lock.
        os.environ.setdefault("SDL_THREAD_PRIORITY_POLICY", "rr")
        # From Linux 6.12 a thread with a short slice runs as it wakes, not some 8 ms later. Anyone may ask.
        if number := SCHED_SETATTR.get(platform.machine()):
            attributes = SCHED_ATTR.pack(SCHED_ATTR.size, 0, KEEP_POLICY, os.nice(0), 0, SLICE_NS, 0, 0)
            ctypes.CDLL(None).syscall(number, 0, attributes, 0)
