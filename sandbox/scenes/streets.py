"""The road network as drivers see it: junctions, lanes and traffic lights, in pixels."""

import math
from typing import Literal, NamedTuple

import numpy as np

from sandbox.scenes.city_map import BLOCK_PIXELS, ROAD_HALF_WIDTH, ROADS

Junction = tuple[int, int]
Direction = tuple[int, int]

CENTRE_LINE, INNER_LANE, KERB_LANE = 0, 32, 96
"""Pixels to the right of the middle of the road."""
STOP_LINE = (ROAD_HALF_WIDTH + 1) * BLOCK_PIXELS + 4
"""From the middle of a junction: just short of the pedestrian crossing."""
_GREEN_FRAMES, _CHANGE_FRAMES = 150, 36


def _exits() -> dict[Junction, dict[Direction, Junction]]:
    exits: dict[Junction, dict[Direction, Junction]] = {}
    for (x0, y0), (x1, y1) in ROADS:
        start, end = (x0 * BLOCK_PIXELS, y0 * BLOCK_PIXELS), (x1 * BLOCK_PIXELS, y1 * BLOCK_PIXELS)
        dx, dy = int(x1 > x0), int(y1 > y0)
        exits.setdefault(start, {})[dx, dy] = end
        exits.setdefault(end, {})[-dx, -dy] = start
    return exits


EXITS = _exits()
"""Where each way out of each junction leads."""


class Spot(NamedTuple):
    """A place in a lane."""

    x: int
    y: int
    direction: Direction
    lane: int
    junction: Junction
    """The next one."""

    @property
    def heading(self) -> float:
        return math.atan2(self.direction[1], self.direction[0])


SPOTS = tuple(
    Spot(x + dx * along - dy * lane, y + dy * along + dx * lane, (dx, dy), lane, end)
    for (x, y), exits in EXITS.items()
    for (dx, dy), end in exits.items()
    for along in range(3 * BLOCK_PIXELS, abs(end[0] - x) + abs(end[1] - y) - 3 * BLOCK_PIXELS, BLOCK_PIXELS)
    for lane in (INNER_LANE, KERB_LANE)
)
_X, _Y, _DX, _DY = np.array([(spot.x, spot.y, *spot.direction) for spot in SPOTS], np.int32).T.copy()


def spots_between(x: float, y: float, nearest: float, farthest: float, *, inbound: bool) -> list[int]:
    """Indexes into SPOTS by Manhattan distance; with `inbound`, only lanes that lead nearer."""
    dx, dy = int(x) - _X, int(y) - _Y
    distance = np.abs(dx) + np.abs(dy)
    wanted = (distance >= int(nearest)) & (distance < int(farthest))
    if inbound:
        wanted &= dx * _DX + dy * _DY > 0
    return np.flatnonzero(wanted).tolist()


def nearest_spots(x: float, y: float, heading: float) -> list[Spot]:
    """Some places in lanes, the best first: near, and pointing the same way."""
    facing = round(math.cos(heading) * 200) * _DX + round(math.sin(heading) * 200) * _DY
    cost = np.abs(int(x) - _X) + np.abs(int(y) - _Y) - facing
    return [SPOTS[index] for index in np.argsort(cost, kind="stable")[:40]]


def green_axis(frame: int) -> Literal["x", "y", ""]:
    turn, age = divmod(frame, _GREEN_FRAMES + _CHANGE_FRAMES)
    return "" if age >= _GREEN_FRAMES else "y" if turn % 2 else "x"
