"""The map, as data. Everything here is in blocks, with x to the right and y down the screen."""

from enum import IntEnum
from itertools import pairwise
from typing import Literal, NamedTuple

from sandbox.scenes.view import Colour

BLOCK_PIXELS = 64
WIDTH, HEIGHT = 124, 124


class Ground(IntEnum):
    GRASS, PAVEMENT, ROAD, YARD, RAIL, PLATFORM, JETTY, WATER, BUILDING = range(9)


class Rect(NamedTuple):
    """From (x0, y0) up to, but not including, (x1, y1)."""

    x0: int
    y0: int
    x1: int
    y1: int

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x < self.x1 and self.y0 <= y < self.y1

    def grown(self, blocks: int) -> "Rect":
        return Rect(self.x0 - blocks, self.y0 - blocks, self.x1 + blocks, self.y1 + blocks)


class Building(NamedTuple):
    rect: Rect
    storeys: int
    colour: Colour
    sign: str = ""


class Roof(NamedTuple):
    """Cover that things pass under."""

    rect: Rect
    kind: Literal["tunnel", "bridge", "canopy"]


class Ramp(NamedTuple):
    rect: Rect
    direction: tuple[int, int]
    """The way in which it rises."""


class Place(NamedTuple):
    name: str
    x: float
    y: float


class Station(NamedTuple):
    name: str
    platform: Rect
    stop: tuple[float, float]
    """Where the middle of the train's first carriage stops."""


# Streets. Each is 4 blocks wide about its centre line, two lanes each way, and traffic keeps right.
ROAD_HALF_WIDTH = 2
AVENUES = (12, 32, 52, 72, 92, 112)
"""The x of each north-south centre line."""
STREETS = (12, 32, 52, 72, 92)
_UNBUILT = {((52, 12), (52, 32)), ((92, 12), (92, 32))}
ROADS = tuple(
    ends
    for ends in [((a, y), (b, y)) for y in STREETS for a, b in pairwise(AVENUES)]
    + [((x, a), (x, b)) for x in AVENUES for a, b in pairwise(STREETS)]
    if ends not in _UNBUILT
)
"""Centre lines from junction to junction."""
JUNCTIONS = tuple((x, y) for y in STREETS for x in AVENUES)

DISTRICTS = (
    "Harbour Point", "Old Town", "Market Square", "Willow Creek", "Maple Park", "Iron Works", "College Hill",
    "Riverside", "Union Station", "Golden Gardens", "Little Venice", "Mill Lane", "Oak Valley", "Airfield",
    "Lakeview", "Cherry Hill", "Newbridge", "Grand Avenue", "Coal Yard", "Long Meadow",
)  # fmt: skip
"""The scanner's area n is DISTRICTS[n - 1]."""
DISTRICT_GRID = (
    (13, 16, 7, 20, 14),
    (4, 5, 18, 10, 12),
    (9, 2, 3, 17, 15),
    (8, 11, 1, 6, 19),
)
"""The area of each lot between the streets. The outer ones reach to the edge of the map."""

RAIL_LOOP = (4.5, 4.5, 119.5, 99.5)
"""The centre line's left, top, right and bottom. Trains run clockwise."""
RAIL_CORNER_RADIUS = 5.0
STATIONS = (
    Station("Union Station", Rect(5, 55, 9, 69), (4.5, 58.0)),
    Station("Lakeview Halt", Rect(115, 55, 119, 69), (119.5, 66.0)),
)

ROOFS = (
    Roof(Rect(36, 8, 68, 16), "tunnel"),
    Roof(Rect(80, 48, 84, 56), "bridge"),
    Roof(Rect(88, 60, 96, 63), "bridge"),
    Roof(Rect(40, 103, 43, 119), "bridge"),
    Roof(Rect(3, 62, 8, 68), "canopy"),
    Roof(Rect(116, 56, 121, 62), "canopy"),
)
RAMPS = (Ramp(Rect(89, 25, 91, 28), (1, 0)), Ramp(Rect(60, 81, 63, 83), (0, 1)))
MOTOR_SHOW = Rect(55, 75, 69, 89)
SHOW_BAY_SIZE = (2.2, 1.2)
SHOW_BAYS = tuple(
    (x, MOTOR_SHOW.y0 + 1 + row * SHOW_BAY_SIZE[1])
    for row in range(11)
    for x in (MOTOR_SHOW.x0 + 1.3, MOTOR_SHOW.x1 - 1.3)
)
"""The middle of each parking bay, left and right in turn."""
RUNWAY = Rect(75, 25, 109, 28)
HELIPAD = Place("helipad", 104.5, 19.5)
HELIPAD_RADIUS = 2.0
BANK_DOOR = Place("bank", 62.0, 49.3)
PHONES = (
    Place("Market Square", 56.5, 54.3),
    Place("Union Station", 9.3, 53.5),
    Place("Harbour Point", 66.5, 94.7),
    Place("Long Meadow", 78.5, 29.3),
)
BUS_STOPS = tuple(
    Place("bus stop", x + 13.0 if side > 0 else x + 7.0, y + 2.3 * side)
    for x, y, side in (
        (32, 52, 1),
        (52, 52, -1),
        (52, 72, 1),
        (72, 72, -1),
        (12, 32, 1),
        (92, 52, 1),
        (32, 92, -1),
    )
)
CRANES = (Place("west crane", 99.5, 82.5), Place("quay crane", 88.5, 103.5))
PROCESSION_ROUTE = ((56.5, 57.5), (67.5, 57.5), (67.5, 67.5), (56.5, 67.5))


class Attraction(NamedTuple):
    name: str
    key: str
    title: str


ATTRACTIONS = (
    Attraction("cars", "1", "Sports car and the motor show"),
    Attraction("train", "2", "Train"),
    Attraction("crane", "3", "Crane"),
    Attraction("helicopter", "4", "Helicopter"),
    Attraction("boat", "5", "Boat"),
    Attraction("police", "6", "Police car at the tunnel"),
    Attraction("tank", "7", "Tank"),
    Attraction("ramp", "8", "Bike at the ramp"),
    Attraction("bus", "9", "Bus"),
    Attraction("square", "0", "Market Square: bank, phone, procession"),
)

_PATCHES = (
    (Rect(55, 55, 69, 69), Ground.PAVEMENT),  # Market Square
    (Rect(75, 35, 89, 49), Ground.GRASS),
    (Rect(81, 35, 83, 49), Ground.PAVEMENT),
    (Rect(35, 35, 49, 49), Ground.GRASS),
    (Rect(35, 41, 49, 43), Ground.PAVEMENT),
    (Rect(38, 36, 43, 39), Ground.WATER),
    (Rect(95, 55, 109, 69), Ground.GRASS),
    (Rect(99, 58, 107, 66), Ground.WATER),  # the lake
    (Rect(75, 15, 109, 29), Ground.GRASS),
    (RUNWAY, Ground.YARD),
    (Rect(101, 16, 108, 25), Ground.YARD),
    (Rect(91, 24, 95, 29), Ground.WATER),  # what the ramp jumps
    (MOTOR_SHOW, Ground.YARD),
    (Rect(75, 75, 89, 89), Ground.YARD),
    (Rect(95, 75, 109, 89), Ground.YARD),
    (Rect(41, 75, 43, 89), Ground.WATER),  # Little Venice's canal
    (Rect(9, 95, 115, 99), Ground.YARD),
    (Rect(0, 101, WIDTH, 106), Ground.YARD),  # the quay
    (Rect(0, 106, WIDTH, HEIGHT), Ground.WATER),
    (Rect(58, 106, 60, 112), Ground.JETTY),
    (Rect(68, 106, 70, 112), Ground.JETTY),
    (Rect(36, 115, 47, 120), Ground.GRASS),  # the island
    (Rect(92, 114, 97, 118), Ground.GRASS),
)

_BRICK, _SAND, _SLATE = (168, 96, 78), (206, 184, 142), (104, 116, 134)
_STONE, _MOSS, _STEEL = (176, 176, 170), (112, 140, 116), (110, 146, 170)
_ROOF_COLOURS = (_BRICK, _SAND, _SLATE, _STONE, _MOSS, _STEEL, (190, 130, 92))
# Ways to fill a lot of 14 × 14 blocks: (x0, y0, x1, y1, storeys). The gaps are alleys to drive down.
_TOWERS = ((0, 0, 6, 6, 6), (8, 0, 14, 6, 4), (0, 8, 6, 14, 3), (8, 8, 14, 14, 5))
_TERRACES = (
    (0, 0, 5, 5, 2),
    (5, 0, 9, 5, 3),
    (9, 0, 14, 5, 2),
    (0, 8, 4, 14, 3),
    (4, 8, 10, 14, 2),
    (10, 8, 14, 14, 3),
)
_HOUSES = tuple((x, y, x + 3, y + 4, 1 + (x + y) % 2) for x in (0, 5, 11) for y in (1, 9))
_CANALSIDE = ((0, 0, 5, 6, 2), (0, 8, 5, 14, 3), (9, 0, 14, 7, 3), (9, 9, 14, 14, 2))
_LOTS = (
    (15, 15, _HOUSES), (15, 35, _HOUSES), (95, 35, _TERRACES), (15, 55, _TOWERS), (35, 55, _TERRACES),
    (15, 75, _TERRACES), (35, 75, _CANALSIDE),
)  # fmt: skip
BUILDINGS = (
    *(
        Building(Rect(x + x0, y + y0, x + x1, y + y1), storeys, _ROOF_COLOURS[(x + y // 4 + 3 * n) % 7])
        for x, y, plan in _LOTS
        for n, (x0, y0, x1, y1, storeys) in enumerate(plan)
    ),
    Building(Rect(36, 8, 68, 9), 1, _STONE),  # the tunnel's walls
    Building(Rect(36, 15, 68, 16), 1, _STONE),
    Building(Rect(36, 18, 42, 28), 3, _BRICK),
    Building(Rect(44, 20, 50, 29), 2, _SAND),
    Building(Rect(54, 18, 68, 22), 3, _BRICK, "COLLEGE"),
    Building(Rect(54, 24, 59, 29), 2, _MOSS),
    Building(Rect(63, 24, 68, 29), 2, _SLATE),
    Building(Rect(55, 35, 61, 41), 7, _STEEL),
    Building(Rect(63, 35, 69, 41), 5, _SLATE, "HOTEL"),
    Building(Rect(57, 43, 67, 49), 3, _SAND, "BANK"),
    Building(Rect(61, 61, 63, 63), 2, _STONE),  # the clock tower
    Building(Rect(75, 55, 81, 61), 4, _STEEL, "POLICE"),
    Building(Rect(83, 55, 89, 64), 5, _SLATE),
    Building(Rect(75, 63, 81, 69), 3, _STONE, "HOSPITAL"),
    Building(Rect(75, 75, 84, 80), 3, _BRICK, "IRON WORKS"),
    Building(Rect(85, 84, 89, 89), 2, _SLATE),
    Building(Rect(106, 75, 109, 79), 1, _BRICK, "COAL"),
    Building(Rect(93, 16, 99, 20), 2, _STEEL, "HANGAR"),
    Building(Rect(20, 102, 30, 105), 2, _BRICK, "FISH"),
    Building(Rect(100, 102, 110, 105), 2, _STEEL, "CARGO"),
    Building(Rect(94, 115, 95, 116), 5, (236, 232, 224)),  # the lighthouse
)
TREES = (
    *((x + 0.5, y + 0.5) for x in (76, 79, 84, 87) for y in (36, 40, 44, 47)),
    *((x + 0.5, y + 0.5) for x, y in ((36, 36), (45, 37), (47, 39), (36, 45), (40, 47), (43, 44), (47, 47))),
    *(
        (x + 0.5, y + 0.5)
        for x, y in ((96, 56), (96, 66), (101, 56), (107, 67), (103, 67), (38, 117), (45, 118))
    ),
    *(
        (x + 0.5, y + 0.5)
        for x, y in ((77, 17), (80, 19), (84, 16), (88, 18), (17, 21), (23, 22), (19, 42), (26, 41))
    ),
    *((x + 0.5, 1.5) for x in range(3, WIDTH, 5)),
    *((x, y + 0.5) for x in (1.5, WIDTH - 1.5) for y in range(6, 98, 6)),
)
"""Their crowns are overhead: nothing hits a tree."""


def road_rect(ends: tuple[tuple[int, int], tuple[int, int]]) -> Rect:
    """A road with the junctions at both its ends."""
    return Rect(*ends[0], *ends[1]).grown(ROAD_HALF_WIDTH)


def _lay_ground() -> tuple[bytes, ...]:
    rows = [bytearray(WIDTH) for _ in range(HEIGHT)]
    left, top, right, bottom = (int(edge) for edge in RAIL_LOOP)
    corner = int(RAIL_CORNER_RADIUS)
    layers = (
        (Rect(AVENUES[0], STREETS[0], AVENUES[-1], STREETS[-1]).grown(ROAD_HALF_WIDTH + 1), Ground.PAVEMENT),
        *((Rect(x, y, x + 14, y + 14), Ground.GRASS) for x, y, plan in _LOTS if plan is _HOUSES),
        *_PATCHES,
        *((road_rect(ends), Ground.ROAD) for ends in ROADS),
        *((Rect(left + corner, y, right - corner + 1, y + 1), Ground.RAIL) for y in (top, bottom)),
        *((Rect(x, top + corner, x + 1, bottom - corner + 1), Ground.RAIL) for x in (left, right)),
        *((station.platform, Ground.PLATFORM) for station in STATIONS),
        *((building.rect, Ground.BUILDING) for building in BUILDINGS),
    )
    for rect, ground in layers:
        for row in rows[rect.y0 : rect.y1]:
            row[rect.x0 : rect.x1] = bytes([ground]) * (rect.x1 - rect.x0)
    return tuple(bytes(row) for row in rows)


GROUND = _lay_ground()
"""GROUND[y][x] is a `Ground`. RAIL marks the straights only: draw the track from `RAIL_LOOP`."""
