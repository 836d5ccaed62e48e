"""Smooth motion from steps that arrive 23 times a second, and unevenly."""

import math
from collections import deque
from dataclasses import replace
from typing import Any, TypeVar

from sandbox.scenes.view import View

LAG_SECONDS = 0.05
"""How far the picture stays behind the newest step on average: half a step, and room for its jitter.
The sound takes about as long to reach the speakers."""
CATCH_UP_PER_SECOND = 2.0
JUMP_SECONDS = 0.3

_POSE = ("x", "y", "heading")
_MOVING = {
    "vehicles": (*_POSE, "altitude"),
    "people": _POSE,
    "cranes": ("heading", "reach", "hook_altitude"),
    "rockets": _POSE,
    "effects": ("age",),
    "trains": ("doors",),
}
_PLAYER = (*_POSE, "vx", "vy", "altitude", "speed", "shake")

Thing = TypeVar("Thing", bound=Any)


def _between(name: str, old: float, new: float, share: float) -> float:
    change = math.remainder(new - old, math.tau) if name == "heading" else new - old
    return new - change * (1 - share)


def _fields(old: object, new: object, names: tuple[str, ...], share: float) -> dict[str, Any]:
    return {name: _between(name, getattr(old, name), getattr(new, name), share) for name in names}


def _things(
    old: tuple[Thing, ...], new: tuple[Thing, ...], names: tuple[str, ...], share: float
) -> tuple[Thing, ...]:
    before = {thing.id: thing for thing in old}
    return tuple(
        thing
        if (was := before.get(thing.id, thing)) == thing
        else thing._replace(**_fields(was, thing, names, share))
        for thing in new
    )


def blend(old: View, new: View, share: float) -> View:
    """`new`, with everything that moves put `share` of the way from where it was in `old`."""
    changes = _fields(old, new, ("seconds", *_PLAYER) if old.cuts == new.cuts else ("seconds",), share)
    for group, names in _MOVING.items():
        changes[group] = _things(getattr(old, group), getattr(new, group), names, share)
    carriages = {train.id: train.carriages for train in old.trains}
    changes["trains"] = tuple(
        train._replace(
            carriages=tuple(
                tuple(_between(name, a, b, share) for name, a, b in zip(_POSE, was, now, strict=True))
                for was, now in zip(carriages.get(train.id, train.carriages), train.carriages, strict=True)
            )
        )
        for train in changes["trains"]
    )
    if old.heli and new.heli:
        (changes["heli"],) = _things((old.heli,), (new.heli,), (*_POSE, "altitude", "rotor_angle"), share)
    return replace(new, **changes)


class Playback:
    """Keeps a steady clock a little behind the steps' own, and gives the view at that time."""

    def __init__(self) -> None:
        self._views: deque[View] = deque(maxlen=8)
        self._seconds = 0.0

    def advance(self, newest: View, elapsed: float) -> View:
        """The view to draw, `elapsed` seconds of wall time after the last one."""
        views = self._views
        if views and newest.seconds < views[-1].seconds:
            views.clear()
        elif views and newest.seconds == views[-1].seconds:
            views.pop()
        views.append(newest)

        behind = newest.seconds - LAG_SECONDS - (self._seconds + elapsed)
        pull = 1.0 if abs(behind) > JUMP_SECONDS else min(1.0, CATCH_UP_PER_SECOND * elapsed)
        self._seconds = max(views[0].seconds, min(self._seconds + elapsed + behind * pull, newest.seconds))

        while len(views) > 1 and views[1].seconds <= self._seconds:
            views.popleft()
        if len(views) == 1:
            return newest
        old, new = views[0], views[1]
        return blend(old, new, (self._seconds - old.seconds) / (new.seconds - old.seconds))
