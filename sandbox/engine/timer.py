"""The 70 Hz timer that paces the game (0x47dc00..0x47dcb0), counted in rendered audio."""

from sandbox.engine.world import TICKS_PER_SECOND


class Timer:
    def __init__(self, rate_hz: int, *, available: bool = True) -> None:
        self._rate_hz = rate_hz
        self._available = available
        self._enabled = False
        self._running = False
        self._count = 0
        self._sum = 0

    def start(self) -> None:
        """Timer_Start. Deviation: a second call restarts it, where the original runs two timers."""
        if self._available:
            self._running, self._count, self._sum = True, 0, 0

    def stop(self) -> None:
        """Timer_Stop."""
        self._running = False

    def set_enabled(self, on: bool) -> None:
        """Timer_SetEnabled."""
        self._enabled = on

    def ticks(self) -> int:
        """Timer_Ticks."""
        return self._count

    def wait_ticks(self, ticks: int) -> bool:
        """Timer_WaitTicks: whether the game frame may run. Deviation: the original blocks until it may."""
        if not (self._enabled and self._running):
            return True
        if self._count < ticks:
            return False
        # Quirk: the count restarts, so a slow frame is never caught up.
        self._count = 0
        return True

    def frames_until(self, ticks: int) -> int:
        """How many frames must be rendered for the count to reach `ticks`."""
        return max(0, -((self._sum - (ticks - self._count) * self._rate_hz) // TICKS_PER_SECOND))

    def advance(self, frames: int) -> None:
        if self._running:
            ticks, self._sum = divmod(self._sum + TICKS_PER_SECOND * frames, self._rate_hz)
            self._count += ticks

    def set_rate(self, rate_hz: int) -> None:
        """Go on counting at another output rate."""
        self._sum, self._rate_hz = self._sum * rate_hz // self._rate_hz, rate_hz
