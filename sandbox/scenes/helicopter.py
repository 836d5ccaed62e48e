"""The helicopter. Left alone, it flies in from the edge of the map, lands, waits and leaves."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.engine import world
from sandbox.engine.players.handle import Owner
from sandbox.engine.world import HeliState
from sandbox.scenes.controls import Controls
from sandbox.scenes.cues import Shot
from sandbox.scenes.models import ROTOR_RADIUS
from sandbox.scenes.ride import Ride
from sandbox.scenes.terrain import HEIGHT, NO_FOOTING, WIDTH, Point, clamp, frames, ground_at, toward, turn_to
from sandbox.scenes.view import HeliView

if TYPE_CHECKING:
    from sandbox.scenes.city import City

_CEILING, _LIFT = 200.0, 3.4
_CRUISE, _TOP_SPEED = 15, 32
_MARGIN = 24
_FRAMES_IN = {
    HeliState.NONE: frames(12),
    HeliState.TURNING: frames(0.3),
    HeliState.WAIT: frames(4),
    HeliState.END: frames(0.5),
    HeliState.DONE: 1,
}
_FLYING = (HeliState.FLY_IN, HeliState.FLY_OUT)


class Helicopter(Ride):
    riding = "heli"
    label = "helicopter"
    verb = "fly"

    def __init__(self, city: City, x: float, y: float, *, landed: bool) -> None:
        super().__init__(city, Owner("heli"), x, y, math.pi, 34)
        self.sound = world.Heli(radius=ROTOR_RADIUS)
        self._pad = x, y
        self._entry = WIDTH - _MARGIN if x > WIDTH / 2 else _MARGIN, y
        self._departure = x, HEIGHT - _MARGIN if y > HEIGHT / 2 else _MARGIN
        self._rotor_angle = 0.0
        self._enter(HeliState.WAIT if landed else HeliState.TURNING, city)

    def _enter(self, state: HeliState, city: City) -> None:
        self.state, self._frames_left = state, _FRAMES_IN.get(state, 0)
        if state == HeliState.TURNING:
            self.id = city.new_id()
            (self.x, self.y), self.altitude, self.vx, self.vy = self._entry, _CEILING, 0.0, 0.0
            self.heading = math.atan2(self._pad[1] - self.y, self._pad[0] - self.x)

    @property
    def present(self) -> bool:
        return self.state != HeliState.NONE

    def step(self, city: City) -> None:
        if self.controls is None or not self.present:
            self._fly_the_service(city)
        else:
            self._obey(self.controls, city)
        if self.state == HeliState.CLIMB:
            self.altitude = toward(self.altitude, _CEILING, _LIFT)
            if self.altitude >= _CEILING:
                self._enter(HeliState.FLY_OUT, city)
        elif self.state == HeliState.DESCEND:
            self._descend(city)
        if self.state not in _FLYING:
            drag = 0.0 if self.state == HeliState.WAIT else 0.9
            self.vx, self.vy = self.vx * drag, self.vy * drag
        self.x = clamp(self.x + self.vx, _MARGIN, WIDTH - _MARGIN)
        self.y = clamp(self.y + self.vy, _MARGIN, HEIGHT - _MARGIN)
        self.speed = math.hypot(self.vx, self.vy)
        self._rotor_angle += 0.55 if self.state == HeliState.WAIT else 0.9
        self.place(self.sound)
        self.sound.state = self.state

    def _can_land(self) -> bool:
        return ground_at(self.x, self.y) not in NO_FOOTING

    def _descend(self, city: City) -> None:
        self.altitude = max(0.0, self.altitude - _LIFT)
        if not self._can_land():
            self._enter(HeliState.CLIMB, city)
        elif not self.altitude:
            self._enter(HeliState.WAIT, city)
            city.play(Shot.CAR_LANDS, self.x, self.y, self.owner)
            city.show("dust", self.x, self.y)

    def _obey(self, controls: Controls, city: City) -> None:
        pulled = self.handbrake_pulled(controls)
        if self.state == HeliState.WAIT:
            self._frames_left = _FRAMES_IN[HeliState.WAIT]
            if pulled or controls.throttle > 0:
                self._enter(HeliState.CLIMB, city)
            return
        if pulled:
            self._enter(HeliState.CLIMB if self.state == HeliState.DESCEND else HeliState.DESCEND, city)
        self.heading += controls.steer * 0.085
        wanted = controls.throttle * _TOP_SPEED * (self.altitude / _CEILING) ** 2
        self.vx += (math.cos(self.heading) * wanted - self.vx) * 0.05
        self.vy += (math.sin(self.heading) * wanted - self.vy) * 0.05

    def _fly_the_service(self, city: City) -> None:
        if self.state in _FLYING:
            arrived = self._head_for(self._pad if self.state == HeliState.FLY_IN else self._departure)
        elif (
            self.state == HeliState.WAIT and city.player.ride is None and city.distance(self.x, self.y) < 170
        ):
            arrived = False
        else:
            self._frames_left -= 1
            arrived = self._frames_left == 0
        if arrived:
            self._enter(HeliState((self.state + 1) % len(HeliState)), city)

    def _head_for(self, goal: Point) -> bool:
        dx, dy = goal[0] - self.x, goal[1] - self.y
        gap = math.hypot(dx, dy)
        if gap < 6:
            return True
        speed = min(self.speed + 0.5, _CRUISE, gap * 0.1 + 1 if self.state == HeliState.FLY_IN else gap)
        self.vx, self.vy = dx / gap * speed, dy / gap * speed
        self.heading += clamp(turn_to(self.heading, math.atan2(dy, dx)), -0.08, 0.08)
        return False

    def hint(self) -> str:
        if self.state == HeliState.WAIT:
            return "Space: take off    Enter: get out"
        if self.state == HeliState.DESCEND:
            return "Space: climb"
        return "Space: land" if self._can_land() else ""

    def view(self) -> HeliView:
        return HeliView(
            self.id,
            self.owner,
            self.x,
            self.y,
            self.heading,
            self.altitude,
            self._rotor_angle,
            int(self.state),
        )
