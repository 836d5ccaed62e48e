"""Fists, guns, flames and rockets; explosions; and the crates that hold such things."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sandbox.engine.players.handle import NOBODY, Owner
from sandbox.engine.world import PIXEL, Body
from sandbox.scenes.city_map import BLOCK_PIXELS
from sandbox.scenes.cues import Announcer, Crime, Shot
from sandbox.scenes.handling import push
from sandbox.scenes.models import PERSON_RADIUS
from sandbox.scenes.people import Person
from sandbox.scenes.terrain import WALLS, clear_for, frames, ground_at
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.view import CrateView, RocketView

if TYPE_CHECKING:
    from sandbox.scenes.city import City


class Weapon(NamedTuple):
    shot: Shot
    every: int
    """Frames from one shot to the next."""
    range: float
    damage: float
    spread: tuple[float, ...] = (0.0,)


WEAPONS = {
    "fists": Weapon(Shot.PUNCH, 9, 34, 1),
    "pistol": Weapon(Shot.PISTOL, 9, 520, 9),
    "machine_gun": Weapon(Shot.MACHINE_GUN, 3, 600, 6),
    "shotgun": Weapon(Shot.SHOTGUN, 20, 300, 11, (-0.12, 0.0, 0.12)),
    "flamethrower": Weapon(Shot.FLAMETHROWER, 5, 170, 13),
    "rockets": Weapon(Shot.ROCKET, 30, 520, 0),
}
CRATE_CONTENTS = (*(name for name in WEAPONS if name != "fists"), "repair", "bonus", "frenzy")
_ROCKET_SPEED = 26
_BLAST = 130
_CRATE_RETURNS = frames(30)


@dataclass(slots=True)
class Rocket:
    id: int
    x: float
    y: float
    heading: float
    frames_left: int
    shooter: Vehicle | None

    @property
    def owner(self) -> Owner:
        return Owner("rocket", self.id)

    def body(self) -> Body:
        vx, vy = math.cos(self.heading) * _ROCKET_SPEED, math.sin(self.heading) * _ROCKET_SPEED
        return Body(x=int(self.x * PIXEL), y=int(self.y * PIXEL), vx=vx, vy=vy, heading=self.heading)

    def view(self) -> RocketView:
        return RocketView(self.id, self.owner, self.x, self.y, self.heading)


@dataclass(slots=True)
class Crate:
    x: float
    y: float
    contents: str
    back_at: int = 0


class Weapons:
    def __init__(self, city: City) -> None:
        self._city = city
        self.rockets: list[Rocket] = []
        self.crates: list[Crate] = []

    def fire(self, name: str, x: float, y: float, heading: float, shooter: Vehicle | None) -> None:
        """One shot of the player's."""
        city, weapon = self._city, WEAPONS[name]
        if name == "rockets":
            rocket = Rocket(city.new_id(), x, y, heading, int(weapon.range / _ROCKET_SPEED), shooter)
            self.rockets.append(rocket)
            city.play(weapon.shot, x, y, rocket.owner)
        else:
            city.play(weapon.shot, x, y)
            for angle in weapon.spread:
                self._shoot(name, x, y, heading + angle + city.random.uniform(-0.03, 0.03), shooter)
        if name != "fists":
            city.people.scare(x, y, 7 * BLOCK_PIXELS)
            city.police.report(Crime.SHOOTING, x, y)

    def _struck(self, x: float, y: float, shooter: Vehicle | None) -> Vehicle | Person | None:
        for car in self._city.grid.near(x, y):
            if car is not shooter and car.gap_to(x, y) < 6:
                return car
        people = self._city.people.within(x, y, PERSON_RADIUS + 10)
        return next((person for person in people if person.pose != "down"), None)

    def _shoot(self, name: str, x: float, y: float, heading: float, shooter: Vehicle | None) -> None:
        city, weapon = self._city, WEAPONS[name]
        reach = clear_for(x, y, heading, weapon.range, WALLS)
        end_x, end_y, target = x, y, None
        for distance in range(12, int(reach) + 1, 22):
            end_x, end_y = x + math.cos(heading) * distance, y + math.sin(heading) * distance
            if target := self._struck(end_x, end_y, shooter):
                break
        if isinstance(target, Vehicle):
            target.hurt(city, weapon.damage)
            if target.driver is not None:
                target.driver.bumped(target, city, 4)
        elif target and name == "flamethrower":
            target.ignite(city, x, y)
        elif target:
            target.knock_down(city, Shot(Shot.GROAN_LOW + target.id % 2))
        if name == "flamethrower":
            city.show("flame", x, y, (end_x, end_y))
        elif name != "fists":
            city.show("shot", x, y, (end_x, end_y))
            if isinstance(target, Vehicle) or (target is None and reach < weapon.range):
                city.show("spark", end_x, end_y)
                if city.random.random() < 0.6:
                    city.play(Shot.RICOCHET, end_x, end_y)

    def explode(self, x: float, y: float, owner: Owner = NOBODY) -> None:
        city = self._city
        city.play(Shot.EXPLOSION, x, y, owner, follow=False)
        city.show("explosion", x, y)
        city.jolt(x, y, 1.0)
        for car in city.grid.near(x, y):
            force, distance = 1 - max(0.0, car.gap_to(x, y)) / _BLAST, math.hypot(car.x - x, car.y - y)
            if force > 0 and distance > 1:
                kick = force * 14 / max(car.model.mass, 0.8) / distance
                push(car, (car.x - x) * kick, (car.y - y) * kick, car.spine / 2, 0)
                if car.driver is not None:
                    car.driver.bumped(car, city, 20)
                car.hurt(city, force * 150)
        for car in city.grid.loose:
            if math.hypot(car.x - x, car.y - y) < _BLAST * 2:
                car.set_off_alarm()
        for person in city.people.within(x, y, _BLAST):
            person.ignite(city, x, y)
        city.people.scare(x, y, 9 * BLOCK_PIXELS)
        if city.player.ride is None and math.hypot(city.player.x - x, city.player.y - y) < _BLAST * 0.6:
            city.player.knock_down(Shot.GROAN_LOW)

    def step(self) -> None:
        for rocket in self.rockets[:]:
            self._fly(rocket)
        city, player = self._city, self._city.player
        reach = player.ride.half_length + 14 if isinstance(player.ride, Vehicle) else 28
        for crate in self.crates:
            near = -reach < crate.x - player.x < reach and abs(crate.y - player.y) < reach
            if near and city.frame >= crate.back_at and player.altitude < 30:
                self._open(crate)

    def _fly(self, rocket: Rocket) -> None:
        rocket.frames_left -= 1
        x = rocket.x + math.cos(rocket.heading) * _ROCKET_SPEED
        y = rocket.y + math.sin(rocket.heading) * _ROCKET_SPEED
        blocked = ground_at(x, y) in WALLS
        if not blocked:
            rocket.x, rocket.y = x, y
        target = self._struck(x, y, rocket.shooter)
        if blocked or target or not rocket.frames_left:
            self.rockets.remove(rocket)
            if isinstance(target, Vehicle) and target.usable and target.model.shape != "tank":
                self._city.score += 100
                target.blow_up(self._city)
            else:
                self.explode(rocket.x, rocket.y)

    def _open(self, crate: Crate) -> None:
        city, player = self._city, self._city.player
        crate.back_at = city.frame + _CRATE_RETURNS
        city.play(Shot.CRATE_BREAK, crate.x, crate.y)
        city.show("splinters", crate.x, crate.y)
        if crate.contents == "repair":
            pickup = Shot.PICKUP_POWER
            if isinstance(player.ride, Vehicle):
                player.ride.set_damage(0)
            city.police.stand_down()
            city.announce("Resprayed", Announcer.RESPRAY)
        elif crate.contents == "bonus":
            pickup = Shot.PICKUP_BONUS
            city.score += 250
            city.announce("Bonus", Announcer.BONUS)
        elif crate.contents == "frenzy":
            pickup = Shot.PICKUP_POWER
            for name in WEAPONS:
                player.arm(name)
            city.announce("Every weapon!", Announcer.FRENZY)
        else:
            pickup = Shot.PICKUP_WEAPON
            player.arm(crate.contents)
            city.banner.show(f"{crate.contents.replace('_', ' ').capitalize()}: F fires", 2)
        city.engine.effects.play_ui(int(crate.x * PIXEL), int(crate.y * PIXEL), 0, int(pickup))

    def crate_views(self) -> tuple[CrateView, ...]:
        frame = self._city.frame
        return tuple(CrateView(c.x, c.y, c.contents) for c in self.crates if frame >= c.back_at)
