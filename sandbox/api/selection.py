"""Naming a part of the mix: a source, some sounds, or both."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from sandbox.assets.manifest import CUTSCENE, MUSIC, all_entries, entries
from sandbox.engine.players.handle import Owner
from sandbox.errors import SceneError, nearest_hint
from sandbox.scenes.scene import PLAYER, Scene
from sandbox.toml_tables import Table

KINDS = {"cars": "car", "helicopter": "heli", "rockets": "rocket", "effects": "effect"} | {
    kind: kind
    for kind in (
        "train", "crane", "leader", "bell", "phone", "alarm", "music", "scanner", "cutscene", "talk", "menu",
        "voice",
    )
}  # fmt: skip
"""The sources that every scene has, and the kind of owner that each stands for."""
MAX_PATTERNS = 64


class Selection(NamedTuple):
    source: str = ""
    """Empty for every source. A thing's name hides a kind of the same name."""
    sounds: frozenset[str] = frozenset()
    """Empty for every sound."""
    label: str = "the mix"
    owner: Owner | None = None
    """Narrows it to one thing, which need not have a name."""


WHOLE_MIX = Selection()


def read_selection(table: Table, scene: Scene) -> Selection:
    source = _source(table, scene) if "source" in table else ""
    if "sound" not in table:
        return Selection(source, label=source) if source else WHOLE_MIX
    value = table.value("sound")
    patterns = value if isinstance(value, list | tuple) else [value]
    if not (0 < len(patterns) <= MAX_PATTERNS and all(isinstance(pattern, str) for pattern in patterns)):
        raise table.refuse("sound", f"must be a name in quotes, or a list of 1 to {MAX_PATTERNS} of them")
    sounds = frozenset(name for pattern in patterns for name in _matches(table, pattern[:100].lower()))
    return Selection(source, sounds, " or ".join(patterns) + (f" of {source}" if source else ""))


def check_has_pitch(selection: Selection, place: str) -> None:
    streams = {entry.name for entry in (*entries(MUSIC), *entries(CUTSCENE))}
    if selection == WHOLE_MIX:
        raise SceneError(f"{place}: the whole mix has no one pitch: name a source or a sound")
    if selection.source in ("music", "cutscene") or selection.sounds & streams:
        raise SceneError(f"{place}: is for samples: music and cutscenes always play at their own pitch")


def _source(table: Table, scene: Scene) -> str:
    if table.text("source") == PLAYER:
        raise table.refuse("source", "the player only listens: name their car, or 'effects' for their steps")
    return table.choice("source", (*scene.names, *KINDS))


def _matches(table: Table, pattern: str) -> Sequence[str]:
    names = [entry.name for entry in all_entries()]
    if matches := [name for name in names if fnmatchcase(name, pattern)]:
        return matches
    family = any(name.startswith(f"{pattern}_") for name in names)
    hint = nearest_hint(pattern, [f"{pattern}_*"] if family else names)
    raise table.refuse("sound", f"unknown name {pattern!r}: {hint}")
