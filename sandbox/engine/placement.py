"""How a chosen sound is placed around the listener, and the original's way of doing so."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from sandbox.engine.arithmetic import div
from sandbox.engine.channel import Channel, Loop
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import Voice
from sandbox.engine.world import FAR, SndHost, SndWorld

DOPPLER_DIVISOR = 3000


def distance(host: SndHost, x: int, y: int) -> int:
    """Quirk: it is the Manhattan distance, so earshot is a diamond."""
    listener_x, listener_y, _ = host.listener
    return abs(x - listener_x) + abs(y - listener_y)


def pan_of(host: SndHost, x: int) -> int:
    return (FAR - host.listener[0] + x) >> 20


class Placement(Protocol):
    driver: Driver
    loop_limit: int
    keeps_faults: bool
    """Whether the original's audible faults are kept."""

    def allocate_loop(self) -> Voice | None: ...

    def nearness(self, distance: int) -> int:
        """The 0..127 on which the volume of a source at that distance is based."""

    def doppler_hz(self, approach: int) -> int:
        """What is added to the rate of a loop that came so much nearer in a game frame."""

    def place_shots(self, world: SndWorld, channels: Iterable[Channel]) -> None:
        """Called when one-shots start, and for all of them in every game frame."""

    def place_loops(self, world: SndWorld, loops: Sequence[Loop], sfx_volume: int) -> None:
        """Called in every game frame, once the handles have the channel table's values."""


class OriginalPlacement:
    """A volume, a pan and a term on the rate: all of it is in the channel table already."""

    loop_limit = 10
    keeps_faults = True

    def __init__(self, driver: Driver) -> None:
        self.driver = driver

    def allocate_loop(self) -> Voice | None:
        return self.driver.allocate_sample()

    def nearness(self, distance: int) -> int:
        return (FAR - distance) >> 19

    def doppler_hz(self, approach: int) -> int:
        # Quirk: the term is in Hz whatever the rate, so low-rate samples bend the most.
        return div(approach, DOPPLER_DIVISOR)

    def place_shots(self, world: SndWorld, channels: Iterable[Channel]) -> None:
        """Quirk: a one-shot keeps the pan that it began with, and is as loud far away as close by."""

    def place_loops(self, world: SndWorld, loops: Sequence[Loop], sfx_volume: int) -> None:
        """Quirk: loops ignore the sfx volume."""
