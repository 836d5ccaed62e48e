"""What a player does in one step: the only way into a running simulation."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto

AXIS_STEPS = 16
"""Axes are sixteenths, which a scene file writes exactly."""


class Press(StrEnum):
    """A key going down. It acts in one step only."""

    USE = auto()
    """Get in or out, answer a phone, rob the bank. In a menu, the same as SELECT."""
    HORN = auto()
    """Holds `horn` for this step, so that a tap between two steps is not lost."""
    FIRE = auto()
    """Likewise for `fire`."""
    HANDBRAKE = auto()
    """Likewise for the doors, the hook and take-off."""
    NEXT_WEAPON = auto()
    NEXT_STATION = auto()
    PREVIOUS_STATION = auto()
    NEXT_TRACK = auto()
    RESET = auto()
    """Back on the road."""
    PAUSE = auto()
    """Opens the pause menu. In a menu, the same as BACK."""
    # These act in menus only, so a window may send them with every arrow key.
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SELECT = auto()
    BACK = auto()
    DELETE = auto()
    # The window's focus. These pause free play, and never take over from a script.
    FOCUS_LOST = auto()
    FOCUS_GAINED = auto()


MENU_PRESSES = frozenset(
    {Press.UP, Press.DOWN, Press.LEFT, Press.RIGHT, Press.SELECT, Press.BACK, Press.DELETE}
)
FOCUS_PRESSES = frozenset({Press.FOCUS_LOST, Press.FOCUS_GAINED})


def _quantised(axis: float) -> float:
    if math.isnan(axis):
        raise ValueError("throttle and steer must be numbers from -1 to 1, not NaN")
    return round(max(-1.0, min(1.0, axis)) * AXIS_STEPS) / AXIS_STEPS


@dataclass(frozen=True, slots=True, kw_only=True)
class Controls:
    throttle: float = 0.0
    """1 is forward, -1 brakes and then reverses. On foot, 1 walks up the screen."""
    steer: float = 0.0
    """1 is right. On foot, 1 walks to the right of the screen."""
    handbrake: bool = False
    """Also a train's doors, a crane's hook, and a helicopter's take-off and landing."""
    horn: bool = False
    """Also the siren."""
    fire: bool = False
    presses: tuple[Press, ...] = ()
    attraction: str = ""
    """A name from `city_map.ATTRACTIONS` to jump to, in this step only."""
    typed: str = ""
    """Characters typed in this step. Only a menu with `typing` set reads them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "throttle", _quantised(self.throttle))
        object.__setattr__(self, "steer", _quantised(self.steer))

    def merge(self, later: "Controls") -> "Controls":
        """Two readings between steps as one: what `later` holds, and the presses of both."""
        return replace(
            later,
            presses=self.presses + later.presses,
            attraction=later.attraction or self.attraction,
            typed=self.typed + later.typed,
        )

    def held(self) -> "Controls":
        """What is left for the next step once this one has used the presses."""
        if self.presses or self.attraction or self.typed:
            return replace(self, presses=(), attraction="", typed="")
        return self

    @property
    def touched(self) -> bool:
        """Whether the player is doing anything at all."""
        held = self.throttle or self.steer or self.handbrake or self.horn or self.fire
        return bool(held or self.attraction or not FOCUS_PRESSES.issuperset(self.presses))

    @property
    def honking(self) -> bool:
        return self.horn or Press.HORN in self.presses

    @property
    def firing(self) -> bool:
        return self.fire or Press.FIRE in self.presses


HANDS_OFF = Controls()
