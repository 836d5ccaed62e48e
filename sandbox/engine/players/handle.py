"""The state behind a handle. It is the same for every player, so that one can take over from another."""

from enum import Enum, IntEnum
from typing import NamedTuple

from sandbox.engine.formats.pcm import Clip

PHASE_BITS = 16
ONE_FRAME = 1 << PHASE_BITS
START_PHASE = ONE_FRAME // 2
MAX_VOLUME = 127
CENTRE = 64
FOREVER = 0

Vector = tuple[float, float, float]
"""Metres, or metres a second, in Miles's frame: x to the right, y up, z ahead."""


class Status(IntEnum):
    FREE = 1
    DONE = 2
    PLAYING = 4
    STOPPED = 8


class Room(Enum):
    """A reverb that a handle can send to."""

    DRY = "dry"
    SURROUNDINGS = "surroundings"
    """Whichever of the next two is around the listener."""
    STREET = "street"
    TUNNEL = "tunnel"
    SMALL_ROOM = "small room"
    CABIN = "cabin"


class Owner(NamedTuple):
    """The thing that makes a sound, such as ("car", 3) or ("music", 0)."""

    kind: str
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


NOBODY = Owner("effect")


class Cone(NamedTuple):
    inner_degrees: float = 360.0
    outer_degrees: float = 360.0
    outside_gain: float = 1.0


class Place(NamedTuple):
    """Everything that makes a sample a 3D sample. The listener is at the origin."""

    position: Vector
    velocity: Vector = (0.0, 0.0, 0.0)
    """Over the ground: the listener's own velocity is not taken off."""
    min_distance: float = 1.0
    max_distance: float = 1000.0
    facing: Vector = (0.0, 0.0, 1.0)
    cone: Cone = Cone()
    radius: float = 0.0


class Handle:
    """What samples and streams share. Volume and pan are stored as given, and clamped when mixing."""

    def __init__(self) -> None:
        self.status = Status.DONE
        self.rate_hz = 11025
        self.volume = 100
        self.pan = CENTRE
        self.loop_count = 1
        self.phase = START_PHASE
        """In source frames, 16.16."""
        self.room = Room.DRY
        self.owner = NOBODY
        self.seeks = 0
        """Counts the jumps of its position, for a player that keeps a position of its own."""

    def rewind(self) -> None:
        """To the start of a sample's clip, or of the frame at which a stream stands."""
        self.phase = START_PHASE
        self.seeks += 1


class Voice(Handle):
    """A sample handle."""

    def __init__(self) -> None:
        super().__init__()
        self.clip: Clip | None = None
        self.place: Place | None = None
        self.gain = 1.0
        """A factor on top of the volume, finer than its 127 steps. `miles` ignores it."""
        self.ended_ms = 0
        """The clock when it last ran out."""
