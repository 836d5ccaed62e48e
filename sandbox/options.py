"""Everything but the scene that decides how a run sounds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sandbox.engine.players.choose import PlayerOptions
from sandbox.errors import SandboxError, nearest_hint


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


def music_choice(track: str | int | None) -> int | Literal["off"] | None:
    """`RunOptions.music` from "off", or a track's name or number in the manifest."""
    if track is None:
        return None
    from sandbox.assets.manifest import MUSIC, entries

    word = str(track).lower().replace(" ", "_")
    if word == "off":
        return "off"
    tracks = entries(MUSIC)
    for entry in tracks:
        if word in (entry.name, str(entry.number), f"track{entry.number + 1}"):
            return entry.number
    hint = nearest_hint(word, ["off", *(entry.name for entry in tracks)])
    cause = f"the tracks are 0 to {len(tracks) - 1}" if word.lstrip("-").isdigit() else hint
    raise SandboxError(f"there is no track {track!r} to play as music: {cause}")
