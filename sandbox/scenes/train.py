"""The train, and the loop of track that it runs on."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.engine import world
from sandbox.engine.players.handle import Owner
from sandbox.scenes import city_map
from sandbox.scenes.controls import Controls
from sandbox.scenes.cues import Shot
from sandbox.scenes.handling import push, shift
from sandbox.scenes.models import CARRIAGE_SIZE
from sandbox.scenes.ride import Ride
from sandbox.scenes.terrain import Point, clamp, footing_near, frames, pixels, toward
from sandbox.scenes.view import TrainView

if TYPE_CHECKING:
    from sandbox.scenes.city import City

AUTO_SPEED, TOP_SPEED = 60, 80
_PULL, _BRAKE, _REVERSE_SPEED = 0.45, 0.9, 10
_CARRIAGES, _COUPLING = 3, CARRIAGE_SIZE[0] + 8
_DWELL = frames(7)
_PLATFORM_REACH = 5 * city_map.BLOCK_PIXELS

_LEFT, _TOP, _RIGHT, _BOTTOM = (edge * city_map.BLOCK_PIXELS for edge in city_map.RAIL_LOOP)
_RADIUS = city_map.RAIL_CORNER_RADIUS * city_map.BLOCK_PIXELS
_ARC = _RADIUS * math.pi / 2
_ACROSS, _DOWN = _RIGHT - _LEFT - 2 * _RADIUS, _BOTTOM - _TOP - 2 * _RADIUS
# Clockwise from the top: where each straight starts, its direction and its length. A bend follows each.
_SIDES = (
    (_LEFT + _RADIUS, _TOP, 1, 0, _ACROSS),
    (_RIGHT, _TOP + _RADIUS, 0, 1, _DOWN),
    (_RIGHT - _RADIUS, _BOTTOM, -1, 0, _ACROSS),
    (_LEFT, _BOTTOM - _RADIUS, 0, -1, _DOWN),
)
_LAP = 2 * (_ACROSS + _DOWN) + 4 * _ARC


def on_track(distance: float) -> tuple[float, float, float]:
    """(x, y, heading) that far round the loop. The heading goes on growing from lap to lap."""
    laps, distance = divmod(distance, _LAP)
    side = 0
    while side < 3 and distance >= _SIDES[side][4] + _ARC:
        distance -= _SIDES[side][4] + _ARC
        side += 1
    x, y, dx, dy, length = _SIDES[side]
    bend = max(0.0, distance - length) / _RADIUS
    ahead, aside = min(distance, length) + _RADIUS * math.sin(bend), _RADIUS * (1 - math.cos(bend))
    return x + dx * ahead - dy * aside, y + dy * ahead + dx * aside, (laps * 4 + side) * math.pi / 2 + bend


def distance_round(x: float, y: float) -> float:
    """How far round the loop the nearest point of straight track is."""
    start, candidates = 0.0, []
    for x0, y0, dx, dy, length in _SIDES:
        candidates.append(start + clamp((x - x0) * dx + (y - y0) * dy, 0, length))
        start += length + _ARC
    return min(candidates, key=lambda distance: math.dist(on_track(distance)[:2], (x, y)))


STOPS = tuple(distance_round(*pixels(*station.stop)) for station in city_map.STATIONS)


class Train(Ride):
    """Left alone, it runs from station to station."""

    riding = "train"
    label = "train"

    def __init__(self, city: City, distance: float, speed: float = 0.0, cruise: float = AUTO_SPEED) -> None:
        super().__init__(city, Owner("train"), *on_track(distance), CARRIAGE_SIZE[1] / 2)
        self.sound = world.Train(radius=CARRIAGE_SIZE[0])
        self.distance, self.speed, self._cruise = distance, speed, cruise
        self.doors, self._doors_open = 0.0, False
        self._dwell = 0
        self._served: float | None = None

    def _carriages(self) -> tuple[tuple[float, float, float], ...]:
        return tuple(on_track(self.distance - n * _COUPLING) for n in range(_CARRIAGES))

    def _at_station(self) -> bool:
        return any(abs(math.remainder(stop - self.distance, _LAP)) < _PLATFORM_REACH for stop in STOPS)

    def _set_doors(self, city: City, *, open_: bool) -> None:
        if open_ != self._doors_open:
            self._doors_open = open_
            city.play(Shot.TRAIN_DOORS, self.x, self.y, self.owner)

    def step(self, city: City) -> None:
        if self.controls is None:
            self._run_the_service(city)
        else:
            self._obey(self.controls, city)
        self.doors = toward(self.doors, float(self._doors_open), 0.1)
        self.distance += self.speed
        self.x, self.y, self.heading = on_track(self.distance)
        self.set_speed(self.speed)
        self.place(self.sound)
        self.sound.pan_x, self.sound.speed = self.sound.x, round(abs(self.speed))
        if self.speed and city.distance(self.x, self.y) < 30 * city_map.BLOCK_PIXELS:
            self._clear_the_line(city)

    def _obey(self, controls: Controls, city: City) -> None:
        self._dwell, self._served = 0, None
        if self.handbrake_pulled(controls) and not self.speed and (self._doors_open or self._at_station()):
            self._set_doors(city, open_=not self._doors_open)
        if controls.throttle:
            self._set_doors(city, open_=False)
        if self.doors or controls.handbrake or controls.throttle * self.speed < 0:
            self.speed = toward(self.speed, 0, _BRAKE)
        elif controls.throttle:
            self.speed = clamp(self.speed + _PULL * controls.throttle, -_REVERSE_SPEED, TOP_SPEED)
        else:
            self.speed = toward(self.speed, 0, 0.08)

    def _run_the_service(self, city: City) -> None:
        if self._dwell:
            # It does not leave while the player is walking up to it.
            if city.player.ride is not None or self.gap_to(city.player.x, city.player.y) > 100:
                self._dwell -= 1
            return
        self._set_doors(city, open_=False)
        gap, stop = min(
            ((stop - self.distance + 1) % _LAP - 1, stop) for stop in STOPS if stop != self._served
        )
        if gap < 2 and self.speed < 4:
            self.speed, self._dwell, self._served = 0.0, _DWELL, stop
            self._set_doors(city, open_=True)
        elif not self.doors:
            wanted = min(self._cruise, math.sqrt(_BRAKE * max(gap, 0)), max(gap, 0))
            self.speed = clamp(wanted, self.speed - _BRAKE, self.speed + _PULL)

    def _clear_the_line(self, city: City) -> None:
        """Throw aside whatever is on the track at the leading end."""
        x, y, heading = self._carriages()[0 if self.speed > 0 else -1]
        cos, sin = math.cos(heading), math.sin(heading)
        for car in city.grid.near(x, y):
            near_x, near_y = car.nearest_on_spine(x, y)
            across = (near_y - y) * cos - (near_x - x) * sin
            if abs(across) < self.radius + car.radius and city.frame >= car.quiet_until:
                car.quiet_until = city.frame + 8
                side, force = math.copysign(1, across), min(abs(self.speed), 40) * 0.5 + 4
                shift(car, -sin * side * 30, cos * side * 30)
                push(
                    car, self.vx * 0.3 - sin * side * force, self.vy * 0.3 + cos * side * force, car.spine, 0
                )
                car.hurt(city, abs(self.speed) * 2.5)
                city.play(Shot.TRAIN_WRECK if abs(self.speed) > 15 else Shot.CRASH_MEDIUM, x, y, self.owner)
                city.show("spark", near_x, near_y)
                city.jolt(x, y, 1.0)
        if city.player.ride is None and abs(self.speed) > 8 and self.gap_to(city.player.x, city.player.y) < 0:
            city.player.knock_down(Shot.RUN_OVER)

    def gap_to(self, x: float, y: float) -> float:
        gaps = []
        for middle_x, middle_y, heading in self._carriages():
            cos, sin, dx, dy = math.cos(heading), math.sin(heading), x - middle_x, y - middle_y
            beyond = max(0.0, abs(dx * cos + dy * sin) - CARRIAGE_SIZE[0] / 2)
            gaps.append(math.hypot(beyond, dy * cos - dx * sin) - self.radius)
        return min(gaps)

    def exit_spot(self) -> Point | None:
        # The platforms are on the right.
        return None if self.speed else footing_near(self.x, self.y, self.heading + math.pi, 56, 120)

    def hint(self) -> str:
        if not self.speed:
            return "Up: go    Space: doors    Enter: get out" if self._at_station() else "Enter: get out"
        gap, station = min(((stop - self.distance) % _LAP, n) for n, stop in enumerate(STOPS))
        late = "    Brake now!" if gap < self.speed**2 / _BRAKE / 2 + self.speed * 12 else ""
        return f"{city_map.STATIONS[station].name} in {gap / 16:.0f} m{late}"

    def view(self) -> TrainView:
        return TrainView(self.id, self.owner, self._carriages(), self.speed, self.doors)
