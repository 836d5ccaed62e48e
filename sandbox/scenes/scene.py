"""A scene, checked and ready to run. Positions are pixels, and headings radians."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sandbox.scenes.controls import Controls
from sandbox.scenes.terrain import Point

PLAYER = "player"


@dataclass(frozen=True, slots=True, kw_only=True)
class Life:
    """What goes on in the city by itself."""

    traffic: int
    traffic_radius: float
    """Blocks."""
    pedestrians: int
    police: bool
    phones: bool
    procession: bool
    landmarks: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerStart:
    position: Point
    heading: float
    inside: str
    """The name of a thing, or empty for on foot."""
    weapon: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Thing:
    kind: Literal["car", "train", "crane", "helicopter", "crate"]
    name: str
    position: Point
    heading: float = 0.0
    model: str = ""
    """A car's model, or a crate's contents."""
    driver: str = ""
    speed: float = 0.0
    landed: bool = False
    state: Mapping[str, int] = field(default_factory=dict)
    """A car's damage, siren and sound bytes, where the scene gives them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cue:
    """From `at` seconds on, `who` holds these controls. The presses act once."""

    at: float
    who: str
    controls: Controls


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    at: float
    action: str
    who: str = ""
    position: Point | None = None
    number: int = 0
    text: str = ""
    state: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    name: str
    description: str
    source: str
    """What messages call it: its path, or a built-in's name."""
    seconds: float | None
    """None for a scene with no end."""
    seed: int
    start: str
    """"street" or "title"."""
    bank: int
    music: str
    """"radio", "sequential" or "off"."""
    track: int | None
    life: Life
    player: PlayerStart
    things: tuple[Thing, ...]
    cues: tuple[Cue, ...]
    events: tuple[Event, ...]
    expect: tuple[Mapping[str, Any], ...]
    """The [[expect]] tables as they were written."""
    document: Mapping[str, Any]
    """The whole file as it was written, which a recording starts from."""

    @property
    def names(self) -> tuple[str, ...]:
        """Of the things that have one."""
        return tuple(thing.name for thing in self.things if thing.name)
