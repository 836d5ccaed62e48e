"""Raw buffers through pygame's mixer: one Sound playing and one queued. And a silent stand-in."""

import os
import time
from collections import deque
from typing import NamedTuple, Protocol

import numpy as np
import pygame.mixer

from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.world import TICKS_PER_SECOND

TICKS_PER_SOUND = 2
LATENCY_SMOOTHING = 0.02
DRAIN_SECONDS = 0.5
MAX_CATCH_UP_SECONDS = 0.25
SERVER_BUFFER_MS = 40
"""For PulseAudio. SDL's own choice runs dry on a busy machine, and more lets it take two Sounds at once."""


class Line(NamedTuple):
    """What a queue is opened with."""

    rate_hz: int
    channels: int
    device: str = ""
    """Empty for the default."""

    @property
    def sound_frames(self) -> int:
        """29 ms: the shortest that did not gap with every core busy."""
        return self.rate_hz * TICKS_PER_SOUND // TICKS_PER_SECOND


class Queue(Protocol):
    line: Line
    gaps: int
    latency_ms: float

    def has_room(self) -> bool: ...

    def push(self, pcm: Pcm) -> None: ...

    def drain(self) -> None:
        """Wait until SDL has everything pushed. The silence that follows is not counted as a gap."""

    def close(self) -> None: ...


class SoundQueue:
    """Raises `pygame.error` if the device does not open. There can be one at a time."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.gaps = 0
        self.latency_ms = 1000 * TICKS_PER_SOUND / TICKS_PER_SECOND
        # Under half a Sound, so that SDL does not empty the queue when it catches up after running late.
        self._buffer_frames = 1 << (line.sound_frames.bit_length() - 2)
        os.environ.setdefault("PULSE_LATENCY_MSEC", str(SERVER_BUFFER_MS))
        # Without allowedchanges=0 the device's format wins, and raw buffers play at the wrong speed.
        pygame.mixer.init(
            line.rate_hz, -16, line.channels, self._buffer_frames, line.device or None, allowedchanges=0
        )
        self._channel = pygame.mixer.Channel(0)
        self._recent: deque[pygame.mixer.Sound] = deque(maxlen=4)
        self._mixed_at: float | None = None
        self._played_out_at = 0.0

    def has_room(self) -> bool:
        if self._is_idle() and (stranded := self._channel.get_queue()):
            # queue() raced with the end of the Sound before it.
            self.gaps += 1
            self._channel.play(stranded)
        if self._channel.get_queue():
            return False
        now = time.perf_counter()
        if self._mixed_at is not None:
            self.latency_ms += LATENCY_SMOOTHING * ((now - self._mixed_at) * 1000 - self.latency_ms)
        self._mixed_at = now
        return True

    def push(self, pcm: Pcm) -> None:
        if len(pcm) < self._buffer_frames:
            # A Sound must be as long as the device's buffer. Only the very last can be shorter.
            pcm = np.pad(pcm, ((0, self._buffer_frames - len(pcm)), (0, 0)))
        sound = pygame.mixer.Sound(buffer=pcm.tobytes())
        if self._is_idle():
            self.gaps += bool(self._recent)
            self._channel.play(sound)
        else:
            self._channel.queue(sound)
        self._recent.append(sound)

    def drain(self) -> None:
        if not self._recent:
            return
        deadline = time.perf_counter() + DRAIN_SECONDS
        while not (self.has_room() and self._is_idle()) and time.perf_counter() < deadline:
            time.sleep(0.001)
        self._recent.clear()
        self._mixed_at = None
        self._played_out_at = time.perf_counter() + TICKS_PER_SOUND / TICKS_PER_SECOND

    def close(self) -> None:
        # An audio server drops what it still holds when the device is closed, and that clicks.
        time.sleep(max(0.0, self._played_out_at - time.perf_counter()))
        pygame.mixer.quit()

    def _is_idle(self) -> bool:
        if self._channel.get_busy():
            return False
        # It is also not busy for a moment in every swap. unpause() takes the audio lock, so the swap ends.
        self._channel.unpause()
        return not self._channel.get_busy()


class SilentQueue:
    """Keeps the game's time while there is no device."""

    gaps = 0
    latency_ms = 0.0

    def __init__(self, line: Line) -> None:
        self.line = line
        self._due = time.perf_counter()

    def has_room(self) -> bool:
        return time.perf_counter() >= self._due

    def push(self, pcm: Pcm) -> None:
        start = max(self._due, time.perf_counter() - MAX_CATCH_UP_SECONDS)
        self._due = start + len(pcm) / self.line.rate_hz

    def drain(self) -> None:
        pass

    def close(self) -> None:
        pass
