"""Road markings and the railway."""

import math
from itertools import pairwise, product
from random import Random

from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, ROAD_HALF_WIDTH, Ground
from sandbox.scenes.streets import EXITS, Direction
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour
from sandbox.ui.draw.sheet import Sheet
from sandbox.ui.draw.style import darker, lighter, mix

ASPHALT, PAVING, KERB = (72, 76, 88), (186, 181, 172), (222, 218, 208)
PAINT, YELLOW = (226, 228, 226), (236, 194, 78)
BALLAST, SLEEPER, RAIL = (132, 122, 112), (84, 66, 54), (214, 218, 226)
STOP_LINE = 3.15
"""Blocks from the middle of a junction."""
_ARROW = ((0, -0.04), (0.5, -0.04), (0.5, -0.15), (0.85, 0), (0.5, 0.15), (0.5, 0.04), (0, 0.04))


class Course:
    """Paints along a straight line: `along` from its start, and `right` of it."""

    def __init__(self, sheet: Sheet, start: Point, end: Point) -> None:
        self._sheet, self._start = sheet, start
        self.length = math.dist(start, end)
        self._dx, self._dy = (end[0] - start[0]) / self.length, (end[1] - start[1]) / self.length

    def at(self, along: float, right: float) -> Point:
        x, y = self._start
        return x + along * self._dx - right * self._dy, y + along * self._dy + right * self._dx

    def strip(self, start: float, end: float, right: float, width: float, colour: Colour) -> None:
        near, far = right - width / 2, right + width / 2
        if abs(self._dx * self._dy) < 1e-9:
            self._sheet.box(*self.at(start, near), *self.at(end, far), colour)
        else:
            corners = [self.at(start, near), self.at(end, near), self.at(end, far), self.at(start, far)]
            self._sheet.polygon(corners, colour)


def _ways_out(junction: tuple[int, int]) -> list[Direction]:
    return list(EXITS[junction[0] * BLOCK_PIXELS, junction[1] * BLOCK_PIXELS])


def has_lights(junction: tuple[int, int]) -> bool:
    """Drivers do not stop at a bend, or where the road only carries on."""
    return len(_ways_out(junction)) > 2


def _unmarked(junction: tuple[int, int]) -> float:
    """How far from its middle the lines begin."""
    if has_lights(junction):
        return STOP_LINE
    (ax, ay), (bx, by) = _ways_out(junction)
    return ROAD_HALF_WIDTH if ax + bx or ay + by else 0


def _paint_carriageway(sheet: Sheet, start: tuple[int, int], end: tuple[int, int], chance: Random) -> None:
    """The two lanes that run from one junction to the next."""
    road = Course(sheet, start, end)
    first, last = _unmarked(start), road.length - _unmarked(end)
    for lane in (0.5, 1.5):
        for wheel in (-0.19, 0.19):
            road.strip(first, last, lane + wheel, 0.17, darker(ASPHALT, 0.06))
    for _ in range(2):
        along, shade = chance.uniform(first, last - 2), chance.choice((darker, lighter))
        road.strip(
            along, along + chance.uniform(0.6, 1.8), chance.uniform(0.5, 1.5), 0.6, shade(ASPHALT, 0.05)
        )
    manhole = road.at(chance.uniform(first + 1, last - 3), 0.5)
    sheet.disc(*manhole, 0.17, darker(ASPHALT, 0.35))
    sheet.disc(*manhole, 0.12, lighter(ASPHALT, 0.06))
    road.strip(first, last, 1.94, 0.12, darker(ASPHALT, 0.2))
    road.strip(first, last, 0.06, 0.045, YELLOW)
    for along in range(2 * math.ceil(first / 2), int(last) - 2 * has_lights(end), 2):
        road.strip(along, along + 0.9, 1, 0.045, PAINT)
    if has_lights(end):
        _paint_stop_line(sheet, road, last)


def _paint_stop_line(sheet: Sheet, road: Course, last: float) -> None:
    road.strip(last - 1.8, last, 1, 0.045, PAINT)
    road.strip(last - 0.12, last, 1, 1.8, PAINT)
    for lane in (0.5, 1.5):
        sheet.polygon([road.at(last - 1.5 + u, lane + v) for u, v in _ARROW], mix(ASPHALT, PAINT, 0.75))
    for stripe in range(-5, 5):
        road.strip(last + 0.25, last + 1.05, 0.195 + 0.39 * stripe, 0.19, mix(ASPHALT, PAINT, 0.85))


def _paint_bend(sheet: Sheet, junction: tuple[int, int]) -> None:
    """Carries the lines round the inner kerb."""
    dx, dy = map(sum, zip(*_ways_out(junction), strict=True))
    x, y = junction[0] + dx * ROAD_HALF_WIDTH, junction[1] + dy * ROAD_HALF_WIDTH
    for radius, colour, pieces in (
        (1.94, YELLOW, range(12)),
        (2.06, YELLOW, range(12)),
        (3, PAINT, (2, 3, 8, 9)),
    ):
        arc = [
            (x - dx * radius * math.cos(n * math.pi / 24), y - dy * radius * math.sin(n * math.pi / 24))
            for n in range(13)
        ]
        for n in pieces:
            piece = Course(sheet, arc[n], arc[n + 1])
            piece.strip(0, piece.length, 0, 0.03, colour)


def _round_corner(sheet: Sheet, x: int, y: int, dx: int, dy: int) -> None:
    """The corner of a pavement that stretches from (x, y) towards (dx, dy)."""
    radius = 0.7
    sheet.box(x, y, x + dx * radius, y + dy * radius, ASPHALT)
    middle = (x + dx * radius, y + dy * radius)
    for r, colour in ((radius, KERB), (radius - 0.1, PAVING)):
        arc = [
            (middle[0] - dx * r * math.cos(n * math.pi / 12), middle[1] - dy * r * math.sin(n * math.pi / 12))
            for n in range(7)
        ]
        sheet.polygon([middle, *arc], colour)


def kerb_side(y: float) -> float:
    """1 to the south of the nearest street, and -1 to its north."""
    return math.copysign(1, y - min(city_map.STREETS, key=lambda street: abs(street - y)))


def paint_roads(sheet: Sheet, chance: Random) -> None:
    for start, end in city_map.ROADS:
        _paint_carriageway(sheet, start, end, chance)
        _paint_carriageway(sheet, end, start, chance)
    for (x, y), dx, dy in product(city_map.JUNCTIONS, (-1, 1), (-1, 1)):
        if city_map.GROUND[y][x + 3 * dx] == city_map.GROUND[y + 3 * dy][x] == Ground.ROAD:
            _round_corner(sheet, x + dx * ROAD_HALF_WIDTH, y + dy * ROAD_HALF_WIDTH, dx, dy)
    for junction in city_map.JUNCTIONS:
        if _unmarked(junction) == ROAD_HALF_WIDTH:
            _paint_bend(sheet, junction)
    for stop in city_map.BUS_STOPS:
        lane = stop.y - 0.8 * kerb_side(stop.y)
        bay = (stop.x - 1.5, lane - 0.38, stop.x + 1.5, lane + 0.38)
        sheet.box(*bay, mix(ASPHALT, (190, 70, 60), 0.22))
        sheet.outline(*bay, 0.04, YELLOW)
        for n in range(6):
            left = stop.x - 1.5 + n / 2
            zigzag = [
                (left, lane + 0.36),
                (left + 0.25, lane - 0.36),
                (left + 0.5, lane + 0.36),
                (left + 0.25, lane - 0.26),
            ]
            sheet.polygon(zigzag, mix(ASPHALT, YELLOW, 0.6))


def lay_railway(sheet: Sheet) -> None:
    left, top, right, bottom = city_map.RAIL_LOOP
    r = city_map.RAIL_CORNER_RADIUS
    centres = ((right - r, bottom - r), (left + r, bottom - r), (left + r, top + r), (right - r, top + r))
    points = [
        (x + r * math.cos(angle), y + r * math.sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + n / 18) * math.pi / 2 for n in range(19))
    ]
    pieces = [Course(sheet, *ends) for ends in pairwise([*points, points[0]])]
    for piece in pieces:
        piece.strip(-0.05, piece.length + 0.05, 0, 1, BALLAST)
    for piece in pieces:
        count = round(piece.length / 0.43)
        for n in range(count):
            along = (n + 0.5) * piece.length / count
            piece.strip(along - 0.07, along + 0.07, 0, 0.8, SLEEPER)
        for side in (-0.25, 0.25):
            piece.strip(0, piece.length, side, 0.04, RAIL)
