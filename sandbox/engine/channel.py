"""The records that choosing a sound produces: an offered loop, and a channel with what it plays."""

from dataclasses import dataclass

from sandbox.engine.players.handle import Owner, Voice
from sandbox.engine.samples import Sample
from sandbox.engine.world import Body


@dataclass(slots=True)
class Offer:
    """A loop that a thing would like to play in this game frame."""

    kind: str
    source: int
    body: Body | None
    """None for a sound that has no place."""
    distance: int
    pan: int
    sample: int
    rate_hz: int
    volume: int
    fast: bool = False
    """Whether a channel that it starts may change pitch quickly."""
    doppler_hz: int = 0

    @property
    def owner(self) -> Owner:
        return Owner(self.kind, self.source)


@dataclass(slots=True, eq=False)
class Channel:
    """A handle under its name in a trace, and what it was last told to play."""

    name: str
    voice: Voice | None = None
    """None in a mode that does not allocate it: then it is idle, and calls on it do nothing."""
    bank: str = ""
    sample: int = Sample.NONE
    body: Body | None = None
    follows: bool = False
    """Whether a 3D player moves it with its owner."""
    distance: int = 0
    """From the listener: for a shot when it began, for a loop at the last update."""


@dataclass(slots=True, eq=False)
class Loop(Channel):
    """A row of the channel table. Its values hold whatever its handle is doing."""

    offer: Offer | None = None
    """What it is moving toward; None when the channel is free."""
    rate_hz: int = 0
    volume: int = 0
    pan: int = 0
    rate_slew_hz: int = 0
