"""The sound code's two sources of chance. Every draw shifts all later ones, so their order matters."""

from sandbox.engine.world import SndHost


class Chance:
    def __init__(self, host: SndHost) -> None:
        self._host = host
        self._state = 0
        self._sign = -1

    def restart(self) -> None:
        self._state = 0

    def draw(self) -> int:
        """The next of the sound code's own 2048 numbers."""
        self._state = (self._state * 121 + 1) & 2047
        return self._state

    def jitter(self, rate_hz: int) -> int:
        """`rate_hz` moved by up to an eighth, alternately up and down."""
        # Deviation: the original divides by zero on a rate of 1..7.
        if rate_hz < 8:
            return rate_hz
        self._sign = -self._sign
        return rate_hz + self._sign * (self._host.rand() % (rate_hz >> 3))
