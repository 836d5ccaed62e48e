"""Where live sound goes: the device that the settings ask for, as devices come and go, or nowhere."""

import time
from dataclasses import replace

import pygame

from sandbox.engine.players.choose import MAX_RATE_HZ, PlayerOptions
from sandbox.engine.players.miles import RATE_HZ
from sandbox.ui.devices import DeviceWatcher
from sandbox.ui.notices import Notices
from sandbox.ui.sound_queue import Line, Queue, SilentQueue, SoundQueue

RETRY_SECONDS = 1.0
# pygame cannot open 7.1.
CHANNEL_COUNTS = (2, 4, 6)


class Speakers:
    def __init__(self, *, silent: bool, notices: Notices) -> None:
        """With `silent` no device is ever opened."""
        self._watcher = DeviceWatcher()
        self._notices = notices
        self._retry_at = time.monotonic() + RETRY_SECONDS
        self._earlier_gaps = 0
        self._complained = silent
        if not silent:
            self._watcher.start()
        self.queue: Queue = SilentQueue(Line(0, 0))
        self.device = ""
        """The one asked for in the settings; empty for the default."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._watcher.devices.named)

    @property
    def name(self) -> str:
        """The device in use; empty while the game runs silent."""
        return self._wanted_name() if isinstance(self.queue, SoundQueue) else ""

    @property
    def gaps(self) -> int:
        return self._earlier_gaps + self.queue.gaps

    def fit(self, player: PlayerOptions) -> PlayerOptions:
        """The options with the device's own format, since SDL resamples badly, and HRTF for headphones."""
        if player.name == "miles":
            return replace(player, rate_hz=RATE_HZ, channels=2)
        devices = self._watcher.devices
        own = devices.named.get(self.device, devices.default_format)
        speakers = own.channels if player.name == "openal" and not player.hrtf else 2
        channels = max(count for count in CHANNEL_COUNTS if count <= max(speakers, 2))
        rate_hz = min(max(own.rate_hz, RATE_HZ), MAX_RATE_HZ)
        return replace(player, rate_hz=rate_hz, channels=channels).for_device(self._wanted_name())

    def line_for(self, player: PlayerOptions) -> Line:
        return Line(player.rate_hz, player.channels, self._chosen())

    def open(self, line: Line) -> None:
        """Go on through this line, once what is queued has been played."""
        self.queue.drain()
        with self._watcher.lock:
            self._close_queue(line)
            trouble = self._watcher.devices.trouble
            try:
                if self._watcher.devices.default:
                    self.queue = SoundQueue(line)
                    self._watcher.devices = self._watcher.devices._replace(playing=True)
            except pygame.error as error:
                trouble = str(error)
        if self.name and self._complained:
            self._notices.say(f"Sound is on, through {self.name}")
        elif not (self.name or self._complained):
            self._notices.complain(f"No audio device: the game runs silent until one appears ({trouble})")
        self._complained = not self.name
        self._retry_at = time.monotonic() + RETRY_SECONDS

    def recover(self) -> None:
        """Let go of a device that has gone, and try every second for another."""
        devices = self._watcher.devices
        if devices.default and not devices.playing and time.monotonic() > self._retry_at:
            self.open(self.queue.line._replace(device=self._chosen()))

    def close(self) -> None:
        self._watcher.stop()
        with self._watcher.lock:
            self.queue.close()

    def _close_queue(self, line: Line) -> None:
        if isinstance(self.queue, SoundQueue) or self.queue.line != line:
            self._earlier_gaps += self.queue.gaps
            self.queue.close()
            self.queue = SilentQueue(line)

    def _chosen(self) -> str:
        return self.device if self.device in self._watcher.devices.named else ""

    def _wanted_name(self) -> str:
        return self._chosen() or self._watcher.devices.default
