"""Finding what is near, and what happens when two vehicles meet."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sandbox.scenes.city_map import Ground
from sandbox.scenes.cues import Crime, Shot
from sandbox.scenes.handling import push, shift
from sandbox.scenes.terrain import ROW, block_key, clamp, ground_at
from sandbox.scenes.vehicle import Vehicle

if TYPE_CHECKING:
    from sandbox.scenes.city import City

_AROUND = tuple(row * ROW + column for row in range(-2, 3) for column in range(-2, 3))
_MOST_IN_A_BLOCK = 6
"""Any more in one heap pass through each other, which keeps the work in step with the number of cars."""
_ROAD = int(Ground.ROAD)
_BOUNCE = 0.35
_CLEARANCE = 22


class Grid:
    """The vehicles in each block. One that may be astride two lanes is listed under each of its corners."""

    def __init__(self, vehicles: Iterable[Vehicle] = ()) -> None:
        self.blocks: dict[int, list[Vehicle]] = {}
        self.loose: list[Vehicle] = []
        """Those that are not on rails, and so may hit things."""
        blocks = self.blocks
        for car in vehicles:
            if car.on_rails:
                blocks.setdefault((int(car.y) >> 6) * ROW + (int(car.x) >> 6), []).append(car)
            elif not car.carried and not car.sinking:
                self.add(car)

    def add(self, car: Vehicle) -> None:
        self.loose.append(car)
        for key in car.footprint():
            here = self.blocks.setdefault(key, [])
            if len(here) < _MOST_IN_A_BLOCK:
                here.append(car)

    def near(self, x: float, y: float) -> Iterable[Vehicle]:
        """Every vehicle within two blocks, and some a little farther."""
        key, blocks = block_key(x, y), self.blocks
        return {car: None for step in _AROUND if key + step in blocks for car in blocks[key + step]}


def collide_all(city: City) -> None:
    for car in city.grid.loose:
        if car.vx or car.vy or ground_at(car.x, car.y) == _ROAD:
            for other in city.grid.near(car.x, car.y):
                moving = car.vx or car.vy or other.on_rails
                if moving and other is not car and abs(car.altitude - other.altitude) < _CLEARANCE:
                    _collide(car, other, city)


def _collide(a: Vehicle, b: Vehicle, city: City) -> None:
    closing_x, closing_y = a.vx - b.vx, a.vy - b.vy
    if math.hypot(a.x - b.x, a.y - b.y) > a.half_length + b.half_length + math.hypot(closing_x, closing_y):
        return
    a_cos, a_sin = math.cos(a.heading), math.sin(a.heading)
    reach = a.radius + b.radius
    # A fast car is deep inside by the end of the frame, so look for the first touch along its way.
    for ago in (0.67, 0.33, 0.0) if abs(closing_x) + abs(closing_y) > 12 else (0.0,):
        x, y = a.x - closing_x * ago, a.y - closing_y * ago
        on_b = b.x, b.y
        for _ in range(2):
            along = clamp((on_b[0] - x) * a_cos + (on_b[1] - y) * a_sin, -a.spine, a.spine)
            on_a = x + a_cos * along, y + a_sin * along
            on_b = b.nearest_on_spine(*on_a)
        distance = math.dist(on_a, on_b)
        if distance >= reach:
            continue
        normal = ((on_a[0] - on_b[0]) / distance, (on_a[1] - on_b[1]) / distance) if distance else (1.0, 0.0)
        impact = -(closing_x * normal[0] + closing_y * normal[1])
        if ago and impact <= 0:
            continue
        overlap, a_share = reach - distance + impact * ago, b.model.mass / (a.model.mass + b.model.mass)
        for car, share, arm in (
            (a, a_share, (a_cos * along, a_sin * along)),
            (b, a_share - 1, (on_b[0] - b.x, on_b[1] - b.y)),
        ):
            shift(car, normal[0] * overlap * share, normal[1] * overlap * share)
            blow = max(impact, 0.02) * (1 + _BOUNCE) * share
            push(car, normal[0] * blow, normal[1] * blow, *arm)
            car.place(car.sound)
            if car.driver is not None:
                car.driver.bumped(car, city, impact)
        _crash(a, b, city, impact, (on_a[0] + on_b[0]) / 2, (on_a[1] + on_b[1]) / 2)
        return


def _crash(a: Vehicle, b: Vehicle, city: City, impact: float, x: float, y: float) -> None:
    if impact < 2 or city.frame < min(a.quiet_until, b.quiet_until):
        return
    a.quiet_until = b.quiet_until = city.frame + 5
    shot = Shot.CRASH_LIGHT if impact < 7 else Shot.CRASH_MEDIUM if impact < 17 else Shot.CRASH_HEAVY
    city.play(shot, x, y, a.owner)
    city.show("spark", x, y)
    city.jolt(x, y, impact / 40)
    for car, other in ((a, b), (b, a)):
        crushed = 45 if other.model.shape == "tank" and abs(other.speed) > 3 else 0
        car.hurt(city, max(0.0, impact - 3) * 0.6 * min(other.model.mass, 2.5) + crushed)
        rammed = other.driver is not None and abs(car.speed) > abs(other.speed)
        if car is city.player.ride and rammed and impact >= (7 if other.model.beacons else 17):
            city.police.report(Crime.RAMMING, x, y)
