"""A tower crane. Left alone, it moves a car back and forth between two bays."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sandbox.engine import world
from sandbox.engine.players.handle import Owner
from sandbox.engine.world import CraneState
from sandbox.scenes.controls import Controls
from sandbox.scenes.cues import Shot
from sandbox.scenes.handling import walls_of
from sandbox.scenes.models import JIB_LENGTH
from sandbox.scenes.ride import Ride
from sandbox.scenes.terrain import Point, clamp, frames, ground_at, toward, turn_to
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.view import CraneView

if TYPE_CHECKING:
    from sandbox.scenes.city import City

BAY_REACH = 230
"""The bays are this far east and north of the tower."""
_BAYS = (0.0, -math.pi / 2)
_REST, _MIN_REACH, _MAX_REACH = -math.pi / 4, 80, JIB_LENGTH - 12
_SWING, _TROLLEY, _HOIST = 0.03, 5.0, 5.0
_HOOK_UP, _HOOK_DOWN = 110.0, 16.0
_GRAB = 40

Job = Iterator[CraneState]
"""Work that takes a frame for each state that it yields."""


class Crane(Ride):
    riding = "crane"
    label = "crane"
    verb = "work"

    def __init__(self, city: City, number: int, x: float, y: float) -> None:
        super().__init__(city, Owner("crane", number), x, y, _REST, 36)
        self.sound = world.Crane(radius=self.radius)
        self.reach, self.hook_altitude = 150.0, _HOOK_UP
        self.load: Vehicle | None = None
        self._city = city
        self._job: Job | None = None
        self._manual = False
        self.place(self.sound)

    def _point(self, heading: float, reach: float) -> Point:
        return self.x + math.cos(heading) * reach, self.y + math.sin(heading) * reach

    def _car_at(self, x: float, y: float) -> Vehicle | None:
        cars = (car for car in self._city.grid.near(x, y) if abs(car.speed) < 2 and not car.carried)
        return next((car for car in cars if car.gap_to(x, y) < _GRAB and not car.model.floats), None)

    def _under_hook(self) -> Vehicle | None:
        return self._car_at(*self._point(self.heading, self.reach))

    def stand_over_a_car(self) -> None:
        """At once, if there is one within reach: the first press of the hook's key then lifts it."""
        for car in () if self.load else self._city.grid.loose:
            reach = math.hypot(car.x - self.x, car.y - self.y)
            if _MIN_REACH <= reach <= _MAX_REACH and not car.model.floats:
                self.id, self._job = self._city.new_id(), None
                self.heading, self.reach = math.atan2(car.y - self.y, car.x - self.x), reach
                return

    def step(self, city: City) -> None:
        if self._manual != (self.controls is not None):
            self._manual, self._job = not self._manual, None
        if self.load and not self.load.carried:
            self.load = None
        heading = self.heading
        pulled = self.controls is not None and self.handbrake_pulled(self.controls)
        if self._job is None and (pulled or not self._manual):
            self._job = (self._put_down() if self.load else self._pick_up()) if pulled else self._cycle()
        state = next(self._job, None) if self._job else None
        if state is None:
            self._job = None
            state = self._obey(self.controls) if self.controls else CraneState.IDLE
        self.sound.state = state
        if self.load:
            x, y = self._point(self.heading, self.reach)
            self.load.x, self.load.y = toward(self.load.x, x, 16), toward(self.load.y, y, 16)
            self.load.heading += self.heading - heading
            self.load.altitude = self.hook_altitude - _HOOK_DOWN

    def _obey(self, controls: Controls) -> CraneState:
        heading = self.heading + controls.steer * _SWING
        reach = clamp(self.reach + controls.throttle * _TROLLEY, _MIN_REACH, _MAX_REACH)
        # A load stops short of buildings and of the map's edge, so it can always be put down.
        if not self.load or ground_at(*self._point(heading, reach)) not in walls_of(self.load):
            self.heading, self.reach = heading, reach
        self.hook_altitude = toward(self.hook_altitude, _HOOK_UP, _HOIST)
        if controls.firing and self.load:
            self._let_go()
        if controls.steer or controls.throttle:
            return CraneState.CARRY if self.load else CraneState.REACH
        return CraneState.IDLE

    def _pause(self, seconds: float, state: CraneState) -> Job:
        yield from [state] * frames(seconds)

    def _swing(self, heading: float, reach: float, state: CraneState) -> Job:
        heading = self.heading + turn_to(self.heading, heading)
        while abs(self.heading - heading) + abs(self.reach - reach) > 1e-6:
            self.heading, self.reach = (
                toward(self.heading, heading, _SWING),
                toward(self.reach, reach, _TROLLEY),
            )
            yield state

    def _hoist(self, altitude: float, state: CraneState) -> Job:
        while abs(self.hook_altitude - altitude) > 1e-6:
            self.hook_altitude = toward(self.hook_altitude, altitude, _HOIST)
            yield state

    def _pick_up(self) -> Job:
        yield from self._hoist(_HOOK_DOWN, CraneState.WAIT)
        car = self._under_hook()
        if car and not car.usable and not self._manual:
            yield from self._pause(3, CraneState.SPOILED)
        elif car:
            if car.driver:
                car.vacate()
                self._city.people.bail_out(car)
            self.load, car.carried = car, True
            self._city.play(Shot.CLATTER, car.x, car.y, self.owner, follow=False)
        yield from self._hoist(_HOOK_UP, CraneState.CARRY if self.load else CraneState.RETURN)

    def _put_down(self) -> Job:
        yield from self._hoist(_HOOK_DOWN + 1, CraneState.LOWER)
        yield from self._pause(0.3, CraneState.SHIFT)
        self._let_go()
        self._city.play(Shot.CAR_LANDS, *self._point(self.heading, self.reach), self.owner, follow=False)
        yield from self._pause(0.8, CraneState.RELEASE)
        yield from self._hoist(_HOOK_UP, CraneState.RETURN)

    def _let_go(self) -> None:
        if self.load and ground_at(self.load.x, self.load.y) not in walls_of(self.load):
            self.load.carried, self.load.climb, self.load = False, 0.0, None

    def _cycle(self) -> Job:
        yield from self._pause(1.2, CraneState.IDLE)
        cars = [self._car_at(*self._point(bay, BAY_REACH)) for bay in _BAYS]
        if all(cars) or not (self.load or any(cars)):
            # Both states are silent: there is no room for a car, or no car.
            while [self._car_at(*self._point(bay, BAY_REACH)) for bay in _BAYS] == cars:
                yield from self._pause(1, CraneState.FULL if all(cars) else CraneState.NONE)
            return
        empty = cars.index(None)
        if not self.load:
            yield from self._swing(_BAYS[1 - empty], BAY_REACH, CraneState.REACH)
            yield from self._pick_up()
        if self.load:
            yield from self._swing(_BAYS[empty], BAY_REACH, CraneState.CARRY)
            yield from self._put_down()
        yield from self._swing(_REST, 150, CraneState.RETURN)

    def hint(self) -> str:
        if self.load:
            return "Space: lower the car    F: drop it"
        return "Space: pick it up" if self._under_hook() else "Left, right: swing    Up, down: reach"

    def view(self) -> CraneView:
        return CraneView(
            self.id,
            self.owner,
            self.x,
            self.y,
            self.heading,
            self.reach,
            self.hook_altitude,
            self.sound.state,
        )
