"""What the inspector asks of the audio process, and what it is told."""

from dataclasses import dataclass
from typing import NamedTuple

from sandbox.engine.formats.cars import CarSound
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.handle import Owner

Position = tuple[float, float]
"""In the pixels of a `View`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Inspect:
    """Opens the inspector, or changes what it does."""

    solo: frozenset[Owner] = frozenset()
    muted: frozenset[Owner] = frozenset()
    selected: Owner | None = None
    paused: bool = False

    def is_heard(self, owner: Owner) -> bool:
        return owner not in self.muted and (not self.solo or owner in self.solo)


class StepOnce(NamedTuple):
    """Play one game frame of a paused game."""


class Refit(NamedTuple):
    """Turn a car's dial. It names no value, since the window may not yet know of the last turn."""

    owner: Owner
    field: str
    """A key of `refitting.DIALS`."""
    direction: int


class Glide(NamedTuple):
    now: int
    target: int


class Placed(NamedTuple):
    """What a 3D player makes of a sample's place."""

    bearing_degrees: float
    """Clockwise from straight ahead, which is up the screen: -180..180."""
    metres: float
    gain: float
    """All but the volume: its distance, its cone, and the gain that the placement gave it."""
    pitch: float
    """The Doppler factor."""


class ChannelReport(NamedTuple):
    name: str
    sample: str = ""
    """Its name. An idle one-shot channel keeps the last."""
    owner: Owner | None = None
    playing: bool = False
    rate_hz: Glide = Glide(0, 0)
    volume: Glide = Glide(0, 0)
    pan: Glide = Glide(0, 0)
    doppler_hz: int | None = None
    """The original's term, which is part of the rate's target. Only a loop has one."""
    placed: Placed | None = None
    peak: float = 0.0
    """Over a game frame, 0..1: after volume and distance; before pan, reverb, the bus, solo and mute."""
    rank: int = 0
    """Of a loop: 1 is the nearest."""
    position: Position | None = None


class Silence(NamedTuple):
    owner: Owner
    sample: str
    """Empty if it is the thing's loops, but for any that are listed by name."""
    why: str
    rank: int = 0
    """Of a loop that was left out."""
    times: int = 0
    """How often a one-shot has lately been refused or cut off; 0 for a loop."""


class Heard(NamedTuple):
    """The latest output. It overlaps the report before, since the window may miss some."""

    pcm: Pcm
    rate_hz: int
    seconds: float
    """The time at its end, from when the inspector was opened."""
    clipped: int
    """How many samples have been at full scale since then."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Inspection:
    loops: tuple[ChannelReport, ...]
    others: tuple[ChannelReport, ...]
    """One-shots and streams."""
    silences: tuple[Silence, ...]
    """Recent one-shots, newest first; loops left out, nearest first; then things that offer none."""
    scanner: tuple[str, ...]
    """The words still to be spoken."""
    radio_seconds: tuple[float, float] | None
    """The track's position and length."""
    is_3d: bool
    selected_car: tuple[Owner, CarSound] | None
    heard: Heard
