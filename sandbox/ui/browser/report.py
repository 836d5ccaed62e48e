"""What the sample browser asks of the audio process, and what it is told."""

from dataclasses import dataclass
from typing import NamedTuple

from sandbox.assets.manifest import Entry
from sandbox.engine.formats.pcm import PcmFormat


@dataclass(frozen=True, slots=True, kw_only=True)
class Browse:
    """Opens the browser, which pauses the game, or changes what it plays."""

    entry: Entry
    city: int = 1
    in_game: bool = True
    """Through the engine's rules, not raw."""
    original: bool = False
    """Even if there is a replacement."""
    speed: float = 0.0
    """A share of the vehicle's top speed. Changing anything but this stops the sound."""


class Play(NamedTuple):
    start: float = 0.0
    """The share of a track or cutscene that is skipped."""


class Stop(NamedTuple):
    pass


class Restore(NamedTuple):
    """Undo the dropping of a file on an entry."""

    entry: Entry


class Waveform(NamedTuple):
    lows: bytes
    highs: bytes
    """For each column, in signed bytes."""
    seconds: float
    format: PcmFormat


class Detail(NamedTuple):
    entry: Entry
    city: int
    original: Waveform
    replacement: Waveform | None
    file: str
    """The replacement's."""


class Playing(NamedTuple):
    share: float
    """How far through the sample it is."""
    rate_hz: int
    volume: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Browsing:
    playing: Playing | None
    setting: str
    """What the game is made to do, such as "Your taxi"."""
    top_speed: int
    """In pixels a game frame; 0 if speed makes no difference."""
    detail: Detail | None
    """It may still be that of the entry before."""
    thumbnails: tuple[Waveform, ...]
    """In the order of `manifest.all_entries`; empty until they are made."""
    replaced: frozenset[int]
    """Indices in that order."""
