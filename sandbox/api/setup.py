"""The keywords that say how a scene is to be played."""

import os
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from sandbox.assets.sounds import Sounds, open_sounds
from sandbox.engine.players.choose import PlayerOptions
from sandbox.errors import SceneError, nearest_hint
from sandbox.options import RunOptions, music_choice
from sandbox.scenes.scene_file import MAX_SEED
from sandbox.toml_tables import Table


class Setup(TypedDict, total=False):
    player: str | PlayerOptions
    seed: int
    music: str | int
    """A track to start with, by name or number, or "off"."""
    data: str | os.PathLike[str]
    mod: str | os.PathLike[str]
    radio: str | os.PathLike[str]
    sounds: Sounds
    """From `open_sounds`, in place of the three folders: many runs can share them."""
    options: RunOptions
    """What the other keywords start from."""


def resolve(setup: Setup) -> tuple[Sounds, RunOptions]:
    changes: dict[str, Any] = {key: value for key, value in setup.items() if value is not None}
    for key in changes.keys() - Setup.__annotations__:
        raise TypeError(f"there is no keyword {key!r}: {nearest_hint(key, Setup.__annotations__)}")
    folders = changes.keys() & {"data", "mod", "radio"}
    options, sounds = changes.pop("options", RunOptions()), changes.pop("sounds", None)
    if sounds and folders:
        raise TypeError(f"sounds cannot go with {min(folders)}: give that to open_sounds")
    changes |= {key: Path(changes[key]) for key in folders}
    if isinstance(changes.get("player"), str):
        changes["player"] = replace(options.player, name=changes["player"].lower())
    if "seed" in changes:
        changes["seed"] = Table(changes, "keywords", changes, SceneError).integer("seed", 0, MAX_SEED)
    if "music" in changes:
        changes["music"] = music_choice(changes["music"])
    options = replace(options, **changes)
    # A runner tells its sounds which track is on, so each needs its own handle on them.
    return copy(sounds) if sounds else open_sounds(options.data, options.mod, options.radio), options
