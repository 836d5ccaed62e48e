"""What the sound code reads from the game: a SndHost, and a SndWorld for each game frame.

Positions are world units (64 pixels in 16.16 to a block), with x to the right and y down the screen.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from sandbox.engine.players.handle import Owner

PIXEL = 1 << 16
BLOCK = 1 << 22
FAR = 0x3FFFFFF
"""Earshot, as a Manhattan distance: 16 blocks."""
TICKS_PER_SECOND = 70
TICKS_PER_FRAME = 3
FRAMES_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_FRAME


class Kind(IntEnum):
    """What the player controls or the camera follows. The sound code tells apart only these."""

    CAR = 0
    OTHER = 1
    ON_FOOT = 2


class CraneState(IntEnum):
    IDLE, REACH, WAIT, CARRY, LOWER, SHIFT, RELEASE, RETURN, FULL, NONE, SPOILED = range(11)


class HeliState(IntEnum):
    NONE, TURNING, FLY_IN, DESCEND, WAIT, CLIMB, FLY_OUT, END, DONE = range(9)


@dataclass(slots=True, kw_only=True)
class Body:
    """Where a thing is. Only the 3D placement reads the fields after z."""

    x: int = 0
    y: int = 0
    z: int = 0
    vx: float = 0.0
    """Pixels per game frame."""
    vy: float = 0.0
    heading: float = 0.0
    """Radians, clockwise on the screen from +x."""
    radius: float = 0.0
    """Pixels."""
    altitude: float = 0.0
    """Pixels above the street."""


@dataclass(slots=True, kw_only=True)
class Car(Body):
    control: int = 0
    """1 when a player's key, not a pattern, sounds the horn."""
    speed: int = 0
    """Pixels per game frame."""
    enter_delay: int = 0
    engine_on: int = 0
    damage: int = 0
    burning: int = 0
    airborne: int = 0
    siren: int = 0
    horn_time: int = 0
    horn_pattern: int = 0
    handbrake: int = 0
    gear: int = 0
    skid: float = 0.0
    convertible: int = 0
    engine: int = 0
    radio: int = 0
    horn: int = 0
    sound_fn: int = 0
    fast_change: int = 0


@dataclass(slots=True, kw_only=True)
class Train(Body):
    speed: int = 0
    pan_x: int = 0


@dataclass(slots=True, kw_only=True)
class Crane(Body):
    state: int = CraneState.IDLE


@dataclass(slots=True, kw_only=True)
class Heli(Body):
    state: int = HeliState.NONE


@dataclass(slots=True, kw_only=True)
class SndWorld:
    """One game frame. The engine never writes to it, so a game may keep one and update it in place."""

    cars: Sequence[Car | None] = ()
    """By slot, which is also a car's id; None is a free slot."""
    trains: Sequence[Train] = ()
    cranes: Sequence[Crane] = ()
    heli: Heli | None = None
    leader: Body | None = None
    player_kind: int = Kind.CAR
    player_id: int = 0
    view_kind: int = Kind.CAR
    view_id: int = 0
    # Only the 3D placement reads the rest.
    listener_velocity: tuple[float, float] = (0.0, 0.0)
    """Pixels per game frame."""
    listener_altitude: float = 0.0
    movers: Mapping[Owner, Body] = field(default_factory=dict)
    """Other things that one-shots follow, such as rockets."""


class CrtRand:
    """The C runtime's rand() (0x49cb27)."""

    def __init__(self, seed: int = 1) -> None:
        self.seed = seed

    def __call__(self) -> int:
        self.seed = (self.seed * 214013 + 2531011) & 0xFFFFFFFF
        return (self.seed >> 16) & 0x7FFF


@dataclass(slots=True, kw_only=True)
class SndHost:
    """The game's services. The game updates `listener` and `frozen` as it runs."""

    listener: tuple[int, int, int] = (0, 0, 0)
    frozen: bool = False
    covered: Sequence[Sequence[int]] = ()
    """Rectangles (x0, y0, x1, y1) under a roof."""
    time: int = 0
    """What time() returns: it decides where the radio joins each track."""
    rand: Callable[[], int] = field(default_factory=CrtRand)

    def is_covered(self, x: int, y: int, z: int) -> bool:
        """Map_IsCovered (0x438800). Override it for a map that rectangles cannot describe."""
        for x0, y0, x1, y1 in self.covered:  # noqa: SIM110  (any() takes twice as long)
            if x0 <= x < x1 and y0 <= y < y1:
                return True
        return False
