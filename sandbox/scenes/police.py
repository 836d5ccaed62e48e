"""Crimes, the scanner's reports of them, and the cars that give chase."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.engine.world import PIXEL
from sandbox.scenes import handling, streets
from sandbox.scenes.city_map import BLOCK_PIXELS, DISTRICTS
from sandbox.scenes.cues import Announcer, CopLine, Crime
from sandbox.scenes.models import MODELS
from sandbox.scenes.terrain import DIRECTIONS, NO_FOOTING, Point, clamp, clear_for, frames, locate, turn_to
from sandbox.scenes.vehicle import SIREN_HELD, SIREN_OFF, SIREN_ON, Vehicle

if TYPE_CHECKING:
    from sandbox.scenes.city import City

_STARS = {Crime.RAMMING: 1, Crime.STOLEN_CAR: 1, Crime.SHOOTING: 2, Crime.BANK_ROBBERY: 3}
_REPORT_FRAMES = frames(6)
_SAME_CRIME_FRAMES = frames(15)
_SEARCH_FRAMES = frames(14)
"""How long the player must stay out of sight."""
_SIGHT = 9 * BLOCK_PIXELS
_ARREST_FRAMES = frames(3)


def _in_view(car: Vehicle, x: float, y: float) -> bool:
    """Whether both sides of the car would get there in a straight line."""
    distance, heading = math.hypot(x - car.x, y - car.y) - 60, math.atan2(y - car.y, x - car.x)
    right_x, right_y = -math.sin(heading) * car.radius, math.cos(heading) * car.radius
    return all(
        clear_for(car.x + right_x * side, car.y + right_y * side, heading, distance, NO_FOOTING) == distance
        for side in (-1, 1)
    )


class Pursuer:
    """Drives straight at the player when it can, and by the junctions when it cannot."""

    def __init__(self, car: Vehicle) -> None:
        self._waypoint: Point | None = None
        self._stalled = self._backing = 0
        car.driver, car.sound.engine_on, car.sound.siren = self, 1, SIREN_ON

    def drive(self, car: Vehicle, city: City) -> None:
        player = city.player
        gap = math.hypot(player.x - car.x, player.y - car.y)
        if (city.frame + car.id) % 8 == 0:
            self._plan(car, player.x, player.y)
            car.sound.siren = SIREN_HELD if car.id % 2 else SIREN_ON
        lead = min(gap / 40, 8)
        x, y = self._waypoint or (player.x + player.vx * lead, player.y + player.vy * lead)
        turn = turn_to(car.heading, math.atan2(y - car.y, x - car.x))
        if self._backing:
            self._backing -= 1
            handling.drive(car, city, -1.0, -math.copysign(1, turn))
            return
        if self._waypoint:
            wanted = 14 + math.hypot(x - car.x, y - car.y) * 0.03
        else:
            # Ram a car that runs, without pushing it along, and pull up beside one that has stopped.
            wanted = math.hypot(player.vx, player.vy) * (1.2 if gap > 85 else 0.8) + (gap - 105) * 0.07
        wanted = min(wanted, 34 - min(abs(turn), 1.2) * 19)
        self._stalled = self._stalled + 1 if abs(car.speed) < 1.5 and wanted > 3 else 0
        if self._stalled > 14:
            self._stalled, self._backing = 0, 18
        throttle = 1.0 if car.speed < wanted > 1 else -1.0 if car.speed > max(wanted + 3, 3) else 0.0
        sliding = abs(turn) > 1.1 and car.speed > 13
        handling.drive(car, city, throttle, clamp(turn * 2.5, -1, 1), handbrake=sliding, brake=wanted <= 1)

    def _plan(self, car: Vehicle, x: float, y: float) -> None:
        self._waypoint = None
        if _in_view(car, x, y):
            return
        near = (j for j in streets.EXITS if 150 < math.hypot(j[0] - car.x, j[1] - car.y) < 23 * BLOCK_PIXELS)
        for junction in sorted(near, key=lambda j: abs(j[0] - x) + abs(j[1] - y)):
            if _in_view(car, *junction):
                self._waypoint = junction
                return

    def bumped(self, car: Vehicle, city: City, impact: float) -> None:
        """All in a day's work."""


class Police:
    def __init__(self, city: City, *, on_duty: bool) -> None:
        self._city = city
        self._on_duty = on_duty
        self.wanted = 0
        self._reported_at = dict.fromkeys(Crime, -_SAME_CRIME_FRAMES)
        self._seen_at = self._cornered = 0

    def report(self, crime: Crime, x: float, y: float) -> None:
        """The player has committed a crime."""
        city = self._city
        if not self._on_duty:
            return
        worse = _STARS[crime] > self.wanted
        self.wanted, self._seen_at = max(self.wanted, _STARS[crime]), city.frame
        scanner_free = city.frame - max(self._reported_at.values()) >= _REPORT_FRAMES
        if worse or (scanner_free and city.frame - self._reported_at[crime] >= _SAME_CRIME_FRAMES):
            self.broadcast(crime, x, y)

    def broadcast(self, crime: Crime, x: float, y: float) -> None:
        city = self._city
        area, direction = locate(x, y)
        self._reported_at[crime] = city.frame
        city.engine.scanner.report(int(crime), 0, direction, area)
        what = crime.name.lower().replace("_", " ")
        where = f"{DIRECTIONS[direction - 1]} {DISTRICTS[area - 1]}"
        city.subtitle.show(f"Scanner: 10-{crime.value} ({what}) in {where}", 6)

    def _pursuers(self) -> list[Vehicle]:
        return [car for car in self._city.vehicles if isinstance(car.driver, Pursuer)]

    def step(self) -> None:
        if not self.wanted:
            return
        city, player = self._city, self._city.player
        cars = self._pursuers()
        if len(cars) < self.wanted and city.frame % frames(2) == 0:
            self._dispatch()
        gaps = [math.hypot(car.x - player.x, car.y - player.y) + player.altitude * 4 for car in cars]
        gap = min(gaps, default=math.inf)
        if gap < _SIGHT:
            self._seen_at = city.frame
        caught = gap < 150 and math.hypot(player.vx, player.vy) < 2
        self._cornered = self._cornered + 1 if caught else 0
        if self._cornered > _ARREST_FRAMES:
            self._close_case("Busted", Announcer.ARRESTED)
            player.disarm()
        elif gap < _SIGHT / 2:
            line = CopLine.ARREST if caught else CopLine(CopLine.HALT + city.frame // 60 % 3)
            car = cars[gaps.index(gap)]
            city.engine.voices.play_cop(
                int(car.x * PIXEL), int(car.y * PIXEL), 0, int(line), car.id % 3, owner=car.owner, follow=True
            )
        elif city.frame - self._seen_at > _SEARCH_FRAMES:
            city.score += 500 * self.wanted
            self._close_case("You lost them", Announcer.ESCAPED)

    def _dispatch(self) -> None:
        city, player = self._city, self._city.player
        ring = streets.spots_between(player.x, player.y, 20 * BLOCK_PIXELS, 26 * BLOCK_PIXELS, inbound=True)
        if ring and city.lane_is_free(spot := streets.SPOTS[city.random.choice(ring)]):
            car = city.add_vehicle(MODELS["police"], spot.x, spot.y, spot.heading)
            car.set_speed(15)
            Pursuer(car)

    def _close_case(self, banner: str, voice: Announcer) -> None:
        self._city.announce(banner, voice)
        self.stand_down()

    def stand_down(self) -> None:
        self.wanted = self._cornered = 0
        for car in self._pursuers():
            car.vacate()
            car.sound.siren = SIREN_OFF
