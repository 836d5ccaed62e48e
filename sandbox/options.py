"""Everything but the scene that decides how a run sounds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sandbox.engine.players.choose import PlayerOptions


@dataclass(frozen=True, slots=True, kw_only=True)
class RunOptions:
    player: PlayerOptions = field(default_factory=PlayerOptions)
    data: Path | None = None
    """A game folder, in place of the built-in sounds."""
    mod: Path | None = None
    radio: Path | None = None
    """A folder of music, which becomes a station."""
    seed: int | None = None
    """In place of the scene's own."""
    music: int | Literal["off"] | None = None
    """A track to start with, counted from 0."""
    sound: bool = True
    """Off, everything runs as ever and nothing is heard."""
