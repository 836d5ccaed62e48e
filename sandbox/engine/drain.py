"""The frontend's last sounds, which play out after it is left."""

from sandbox.engine.channel import Channel
from sandbox.engine.desk import Desk

QUIET_MS = 1000


class Drain:
    """Deviation: the original blocks until they have ended, and for a second more."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.channels: list[Channel] = []
        self._quiet_since_ms: int | None = None

    def take_frontend_sounds(self) -> None:
        desk = self._desk
        self._release_ended()
        self._quiet_since_ms = desk.driver.ms_count()
        for channel in desk.frontend_channels:
            if channel.voice and desk.is_playing(channel):
                desk.driver.release_sample(channel.voice, drain=True)
                self.channels.append(Channel("draining", channel.voice, channel.bank, channel.sample))
                channel.voice = None

    def is_draining(self) -> bool:
        self._release_ended()
        if self._quiet_since_ms is None:
            return False
        return bool(self.channels) or self._desk.driver.ms_count() < self._quiet_since_ms + QUIET_MS

    def _release_ended(self) -> None:
        for channel in list(self.channels):
            if channel.voice and not self._desk.is_playing(channel):
                self._quiet_since_ms = max(self._quiet_since_ms or 0, channel.voice.ended_ms)
                self._desk.driver.release_sample(channel.voice)
                self.channels.remove(channel)
