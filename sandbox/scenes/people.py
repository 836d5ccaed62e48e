"""Pedestrians, who stroll, scatter and always get up again; and the procession."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.engine.players.handle import Owner
from sandbox.engine.world import PIXEL, Body
from sandbox.scenes.city_map import BLOCK_PIXELS, PROCESSION_ROUTE, Ground
from sandbox.scenes.cues import Announcer, Shot
from sandbox.scenes.models import PERSON_RADIUS
from sandbox.scenes.terrain import NO_FOOTING, Point, frames, ground_at, pixels
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.view import Colour, PersonView, Pose, Role

if TYPE_CHECKING:
    from sandbox.scenes.city import City

LEADER = Owner("leader")
_CLOTHES = ((200, 70, 70), (70, 110, 200), (230, 200, 90), (90, 160, 110), (220, 220, 225), (140, 90, 170))
_ROBES = (250, 150, 40)
_PAVED = frozenset({int(Ground.PAVEMENT), int(Ground.PLATFORM)})
_UNSAFE = NO_FOOTING | {int(Ground.ROAD)}
_STROLL, _RUN = 1.3, 4.6
_RANGE = 26 * BLOCK_PIXELS
_MARCHERS, _MARCH_GAP = 8, 30
_ROUTE = tuple(pixels(*corner) for corner in PROCESSION_ROUTE)


class Person:
    def __init__(self, city: City, x: float, y: float, role: Role, colour: Colour) -> None:
        self.id = city.new_id()
        self.x, self.y, self.role, self.colour = x, y, role, colour
        self.pose: Pose = "walk"
        self.frames_left = 0
        """Until it stops running, burning or lying down."""
        self.face(city.random.randrange(4) * math.pi / 2, _STROLL)

    def face(self, heading: float, speed: float) -> None:
        self.heading, self.vx, self.vy = heading, math.cos(heading) * speed, math.sin(heading) * speed

    def flee(self, x: float, y: float, pose: Pose = "run") -> None:
        self.pose, self.frames_left = pose, frames(2.5)
        self.face(math.atan2(self.y - y, self.x - x), _RUN)

    def knock_down(self, city: City, shot: Shot) -> None:
        if self.pose != "down":
            self.pose, self.frames_left, self.vx, self.vy = "down", frames(4), 0.0, 0.0
            city.play(shot, self.x, self.y)
            city.people.scare(self.x, self.y, 4 * BLOCK_PIXELS)

    def ignite(self, city: City, x: float, y: float) -> None:
        if self.pose not in ("down", "burning"):
            self.flee(x, y, "burning")
            city.play(Shot.SCREAM_BURNING, self.x, self.y)

    def step(self, city: City) -> None:
        if self.frames_left:
            self.frames_left -= 1
            if self.frames_left == 0 and self.pose == "burning":
                self.knock_down(city, Shot.GROAN_HIGH)
            elif self.frames_left == 0:
                self.pose = "walk"
                self.face(city.random.randrange(4) * math.pi / 2, _STROLL)
        if self.frames_left or (city.frame + self.id) % 4 == 0:
            self._look_ahead(city)
        self.advance()

    def advance(self) -> None:
        if ground_at(self.x + self.vx, self.y + self.vy) not in NO_FOOTING:
            self.x += self.vx
            self.y += self.vy

    def _look_ahead(self, city: City) -> None:
        here, ahead = ground_at(self.x, self.y), ground_at(self.x + self.vx * 9, self.y + self.vy * 9)
        leaves_pavement = self.pose == "walk" and here in _PAVED and ahead not in _PAVED
        if leaves_pavement or ahead in (NO_FOOTING if here in _UNSAFE else _UNSAFE):
            speed = math.hypot(self.vx, self.vy)
            self.face(self.heading + city.random.choice((-1, 1)) * math.pi / 2, speed)
            if ground_at(self.x + self.vx * 9, self.y + self.vy * 9) in _UNSAFE:
                self.face(self.heading + math.pi, speed)

    def view(self) -> PersonView:
        return PersonView(self.id, self.x, self.y, self.heading, self.pose, self.role, self.colour)


def _along_route(distance: float) -> Point:
    """The route is a square."""
    side, share = divmod(distance / math.dist(_ROUTE[0], _ROUTE[1]), 1)
    (x0, y0), (x1, y1) = _ROUTE[int(side) % 4], _ROUTE[(int(side) + 1) % 4]
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


class People:
    def __init__(self, city: City, count: int, *, procession: bool) -> None:
        self._city = city
        self.count = count
        self.walkers: list[Person] = []
        self._marched = 300.0
        self.marchers = [
            Person(city, *_along_route(self._marched - n * _MARCH_GAP), "follower" if n else "leader", _ROBES)
            for n in range(_MARCHERS if procession else 0)
        ]
        self._leader = Body(radius=PERSON_RADIUS)
        self._screamed_at = -100
        self._bowled_over = False

    def everyone(self) -> list[Person]:
        return self.walkers + self.marchers

    def within(self, x: float, y: float, radius: float) -> list[Person]:
        return [
            person
            for person in self.everyone()
            if -radius < person.x - x < radius and math.hypot(person.x - x, person.y - y) < radius
        ]

    def chanting(self) -> Body | None:
        """The leader, for the sound code, unless the procession has been broken up."""
        if not self.marchers or self.marchers[0].frames_left:
            return None
        leader, body = self.marchers[0], self._leader
        body.x, body.y, body.heading = int(leader.x * PIXEL), int(leader.y * PIXEL), leader.heading
        body.vx, body.vy = leader.vx, leader.vy
        return body

    def step(self) -> None:
        city = self._city
        for person in self.walkers:
            person.step(city)
        if self.marchers and city.distance(*_ROUTE[0]) < 1.5 * _RANGE:
            self._march()
        if city.frame % 4 == 0:
            self.walkers = [person for person in self.walkers if city.distance(person.x, person.y) < _RANGE]
            self._add(0.75 * _RANGE, 3)
        if self.walkers or self.marchers:
            for car in city.grid.loose:
                if abs(car.speed) > 4 and car.altitude < 20:
                    self._meet(car)

    def refill(self) -> None:
        self.walkers = []
        self._add(BLOCK_PIXELS, self.count * 12)

    def _add(self, nearest: float, attempts: int) -> None:
        city, random = self._city, self._city.random
        for _ in range(attempts):
            if len(self.walkers) >= self.count:
                return
            distance, share = random.uniform(nearest, _RANGE - BLOCK_PIXELS), random.uniform(-1, 1)
            x = city.player.x + distance * share
            y = city.player.y + distance * (1 - abs(share)) * random.choice((-1, 1))
            if ground_at(x, y) in _PAVED:
                self.walkers.append(Person(city, x, y, "walker", random.choice(_CLOTHES)))

    def _march(self) -> None:
        city = self._city
        if not self.marchers[0].frames_left:
            self._marched += _STROLL
        for place, person in enumerate(self.marchers):
            if person.frames_left:
                person.step(city)
                continue
            x, y = _along_route(self._marched - place * _MARCH_GAP)
            gap = math.hypot(x - person.x, y - person.y)
            person.face(math.atan2(y - person.y, x - person.x), min(gap, _RUN))
            person.pose = "chant"
            if ground_at(person.x + person.vx, person.y + person.vy) in NO_FOOTING:
                # Back from a fright, with a building in the way: follow its wall.
                person.face(person.heading + math.pi / 2, _RUN)
            person.advance()
        all_down = all(person.pose == "down" for person in self.marchers)
        if all_down and not self._bowled_over:
            city.score += 2000
            city.announce("Strike!", Announcer.PRAISE)
        self._bowled_over = all_down

    def _meet(self, car: Vehicle) -> None:
        """People jump clear of a car that comes at them, if there is time."""
        for person in self.within(
            car.x + car.vx * 3, car.y + car.vy * 3, car.half_length + abs(car.speed) * 4
        ):
            if car.gap_to(person.x, person.y) < PERSON_RADIUS and car.model.mass > 0.2:
                person.knock_down(self._city, Shot.RUN_OVER)
            elif not person.frames_left and person.role == "walker":
                across = (person.y - car.y) * car.vx - (person.x - car.x) * car.vy
                if abs(across) < (car.radius + 36) * abs(car.speed):
                    side = math.copysign(1, across)
                    person.flee(person.x + car.vy * side, person.y - car.vx * side)
                    self._cry_out(person)

    def scare(self, x: float, y: float, radius: float) -> None:
        for person in self.within(x, y, radius):
            if not person.frames_left and (person.role == "walker" or radius > 4 * BLOCK_PIXELS):
                person.flee(x, y)
                self._cry_out(person)

    def _cry_out(self, person: Person) -> None:
        city = self._city
        voices = city.engine.voices
        panic = voices.play_panic_b if person.id % 2 else voices.play_panic_c
        panic(int(person.x * PIXEL), int(person.y * PIXEL), 0)
        city.show("shout", person.x, person.y)
        if city.frame - self._screamed_at > frames(0.7):
            self._screamed_at = city.frame
            city.play(Shot(Shot.SCREAM_HIGH + person.id % 3), person.x, person.y)

    def bail_out(self, car: Vehicle) -> None:
        """A car's driver runs off."""
        spot = car.exit_spot()
        if spot:
            person = Person(self._city, *spot, "cop" if car.model.shape == "police" else "walker", car.colour)
            person.flee(car.x, car.y)
            self.walkers.append(person)
            self._cry_out(person)
