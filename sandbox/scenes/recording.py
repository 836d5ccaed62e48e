"""A drive saved as a scene file, which gives the same controls on the same steps."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sandbox.atomic import replacing
from sandbox.scenes.controls import HANDS_OFF, Controls
from sandbox.scenes.scene import PLAYER
from sandbox.scenes.scene_file import MAX_CONTROLS, MAX_SECONDS
from sandbox.scenes.simulation import Simulation

_HELD = ("throttle", "steer", "handbrake", "horn", "fire")
_EARLY = 0.01
"""Seconds. A control is written a little before its step, so that rounding cannot make it miss."""
_SHORTEST = 0.01


class Recording:
    """Make it before the simulation's first step. It ends at an edit, or at a scene file's limits."""

    def __init__(self, simulation: Simulation) -> None:
        if simulation.steps:
            raise ValueError("a recording must start before the first step")
        self._simulation = simulation
        self._others = [
            table
            for table in simulation.scene.document.get("control", ())
            if table.get("who", PLAYER).lower() != PLAYER
        ]
        self._tables: list[dict[str, Any]] = []
        self._held = HANDS_OFF
        self.ended_at: float | None = None
        """Seconds; None while it is still recording."""
        simulation.on_controls.append(self._note)

    def _note(self, controls: Controls, seconds: float) -> None:
        if self.ended_at is not None:
            return
        full = len(self._tables) + len(self._others) >= MAX_CONTROLS or seconds >= MAX_SECONDS
        if self._simulation.edited or full:
            self.ended_at = min(seconds, MAX_SECONDS)
        elif controls != self._held:
            changed = {
                key: getattr(controls, key)
                for key in _HELD
                if getattr(controls, key) != getattr(self._held, key)
            }
            once = {"press": list(controls.presses), "go_to": controls.attraction, "type": controls.typed}
            at = max(0.0, round(seconds - _EARLY, 3))
            self._tables.append({"at": at, **changed, **{key: value for key, value in once.items() if value}})
            self._held = controls.held()

    def text(self, seconds: float) -> str:
        """The scene file for the first `seconds` of the drive."""
        scene = self._simulation.scene
        seconds = max(_SHORTEST, min(seconds, MAX_SECONDS if self.ended_at is None else self.ended_at))
        document = {key: value for key, value in scene.document.items() if key != "expect"}
        document |= {"description": f"A recorded drive in {scene.name}", "seconds": seconds}
        document |= {"seed": scene.seed, "music": scene.music}
        if scene.track is not None:
            document["track"] = scene.track
        for key, tables in (("event", document.get("event", ())), ("control", self._others + self._tables)):
            document[key] = [table for table in tables if table["at"] <= seconds]
        return _toml(document)

    def save(self, path: Path, seconds: float) -> None:
        with replacing(path) as scratch:
            scratch.write_text(self.text(seconds), encoding="utf-8", newline="\n")


def _pairs(table: Mapping[str, Any]) -> str:
    # JSON's numbers, booleans, strings and lists are TOML's too, except that TOML wants DEL escaped.
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())
    return "".join(lines).replace("\x7f", "\\u007f")


def _toml(document: Mapping[str, Any]) -> str:
    """A scene's top level holds plain values, tables of them, and lists of such tables."""
    parts = [_pairs({key: value for key, value in document.items() if isinstance(value, str | int | float)})]
    for key, value in document.items():
        if isinstance(value, Mapping):
            parts.append(f"[{key}]\n{_pairs(value)}")
        elif isinstance(value, list | tuple):
            parts += (f"[[{key}]]\n{_pairs(table)}" for table in value)
    return "\n".join(parts)
