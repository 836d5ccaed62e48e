"""Questions about the map, in pixels."""

import math

from sandbox.engine.world import BLOCK, FRAMES_PER_SECOND
from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, GROUND, Ground

Point = tuple[float, float]

WIDTH = city_map.WIDTH * BLOCK_PIXELS
HEIGHT = city_map.HEIGHT * BLOCK_PIXELS
ROW = 256
"""A block's key is its row times this, plus its column."""
COVERED = tuple(tuple(edge * BLOCK for edge in roof.rect) for roof in city_map.ROOFS)
"""For `SndHost.covered`."""

# Sets of plain numbers, because looking up an enum's member costs more than the test itself.
WALLS = frozenset({int(Ground.BUILDING)})
SHORE = frozenset(int(ground) for ground in Ground if ground != Ground.WATER)
NO_FOOTING = frozenset({int(Ground.BUILDING), int(Ground.WATER)})
_OUTSIDE = int(Ground.BUILDING)

DIRECTIONS = (
    "south",
    "north",
    "east",
    "west",
    "central",
    "south-east",
    "north-east",
    "south-west",
    "north-west",
)
"""The scanner's direction n is DIRECTIONS[n - 1]."""
_COMPASS = ((9, 2, 7), (4, 5, 3), (8, 1, 6))
_LOT_PIXELS = (city_map.AVENUES[1] - city_map.AVENUES[0]) * BLOCK_PIXELS


def frames(seconds: float) -> int:
    return round(seconds * FRAMES_PER_SECOND)


def pixels(x_blocks: float, y_blocks: float) -> Point:
    return x_blocks * BLOCK_PIXELS, y_blocks * BLOCK_PIXELS


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def toward(value: float, target: float, step: float) -> float:
    return value + clamp(target - value, -step, step)


def turn_to(heading: float, target: float) -> float:
    """The shortest turn from one heading to another."""
    return math.remainder(target - heading, math.tau)


def block_key(x: float, y: float) -> int:
    return (int(y) >> 6) * ROW + (int(x) >> 6)


def ground_at(x: float, y: float) -> int:
    """A `Ground`. The map is walled in."""
    if 0.0 <= x < WIDTH and 0.0 <= y < HEIGHT:
        return GROUND[int(y) >> 6][int(x) >> 6]
    return _OUTSIDE


def clear_for(x: float, y: float, heading: float, length: float, barriers: frozenset[int]) -> float:
    """How far a straight line gets before it meets a barrier, to within a third of a block."""
    cos, sin = math.cos(heading), math.sin(heading)
    for distance in range(20, int(length), 20):
        if ground_at(x + cos * distance, y + sin * distance) in barriers:
            return distance - 20
    return length


def footing_near(x: float, y: float, heading: float, nearest: float, farthest: float) -> Point | None:
    """Somewhere to stand beside a thing, on its left if possible."""
    for distance in range(int(nearest), int(farthest) + 1, 24):
        for eighths in (-2, 2, -1, 1, -3, 3, 4, 0):
            angle = heading + eighths * math.tau / 8
            spot = x + math.cos(angle) * distance, y + math.sin(angle) * distance
            if ground_at(*spot) not in NO_FOOTING:
                return spot
    return None


def _lot(position: float, lines: tuple[int, ...]) -> tuple[int, int]:
    """Which lot, and which third of it."""
    lots = clamp((position - lines[0] * BLOCK_PIXELS) / _LOT_PIXELS, 0, len(lines) - 1.001)
    return int(lots), int(lots % 1 * 3)


def locate(x: float, y: float) -> tuple[int, int]:
    """The scanner's numbers for a place: its area, and the direction within that area."""
    (column, across), (row, down) = _lot(x, city_map.AVENUES), _lot(y, city_map.STREETS)
    return city_map.DISTRICT_GRID[row][column], _COMPASS[down][across]


def district_at(x: float, y: float) -> str:
    return city_map.DISTRICTS[locate(x, y)[0] - 1]
