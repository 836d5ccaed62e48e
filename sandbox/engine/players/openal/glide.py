"""Spreading a big change of gain or position over many of OpenAL's own fades, which last only 64 frames."""

import math
from typing import NamedTuple

from sandbox.engine.players.handle import Vector

BIG_GAIN_CHANGE = 0.1
BIG_MOVE = 0.3
"""As a share of the distance: a turn of about 17 degrees, or 3 dB."""


class Pose(NamedTuple):
    gain: float
    position: Vector


def is_jump(old: Pose, new: Pose) -> bool:
    return abs(new.gain - old.gain) > BIG_GAIN_CHANGE or (
        math.dist(old.position, new.position) > BIG_MOVE * math.hypot(*new.position)
    )


def towards(old: Pose, new: Pose, share: float) -> Pose:
    """Part of the way. It goes round the listener, since going through would flip from ear to ear."""
    (old_x, old_y, old_z), (x, y, z) = old.position, new.position
    bearing, reach = math.atan2(old_x, old_z), math.hypot(old_x, old_z)
    bearing += share * math.remainder(math.atan2(x, z) - bearing, math.tau)
    reach += share * (math.hypot(x, z) - reach)
    position = reach * math.sin(bearing), old_y + share * (y - old_y), reach * math.cos(bearing)
    return Pose(old.gain + share * (new.gain - old.gain), position)
