"""Drivers who keep to their lanes, and keeping the streets round the player full of them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.scenes import handling, streets
from sandbox.scenes.city_map import BLOCK_PIXELS, BUS_STOPS
from sandbox.scenes.models import MODELS
from sandbox.scenes.streets import CENTRE_LINE, EXITS, INNER_LANE, KERB_LANE, STOP_LINE, Spot
from sandbox.scenes.terrain import ROW, block_key, clamp, frames, pixels, turn_to
from sandbox.scenes.vehicle import SIREN_ON, Vehicle

if TYPE_CHECKING:
    from sandbox.scenes.city import City

_MIX = (
    *("saloon", "estate", "compact", "taxi", "van", "bus") * 3,
    *("truck", "banger", "limousine", "sports_car", "muscle_car", "bike", "roadster", "cruiser", "cabriolet"),
    *("jeep", "buggy", "saloon", "compact"),
)
_TURN_RADIUS = 58
_THINK_EVERY = 4
"""Frames. Drivers take turns to look ahead, which is most of their cost."""
_CLEAR_ROAD = 400.0
_GIVE_WAY = frames(3)
_PULLING_AWAY = frames(4)
_CALL_OUT_SPEED = 25
_CALL_OUT_EVERY = frames(50)
_STOP_AT = {
    # A stop is on the pavement, and its bus pulls up in the lane beside it.
    block_key(*pixels(stop.x, stop.y + side))
    for stop in BUS_STOPS
    for side in (-0.8, 0.8)
}


class Cruiser:
    """Holds a speed, dead ahead, whatever is in the way."""

    def __init__(self, speed: float) -> None:
        self.speed = speed

    def drive(self, car: Vehicle, city: City) -> None:
        handling.drive(car, city, 1.0 if self.speed else 0.0, 0.0, limit=self.speed)

    def bumped(self, car: Vehicle, city: City, impact: float) -> None:
        """It carries on."""


class LaneDriver:
    """Follows a lane from junction to junction. One on the centre line is on a call, and stops for nothing.

    Nobody turns left across oncoming traffic, so the lights alone keep two drivers apart.
    """

    def __init__(self, car: Vehicle, city: City, spot: Spot, cruise: float) -> None:
        self.lane, self.junction = spot.lane, spot.junction
        self.dx, self.dy = spot.direction
        self.cruise = self.target = cruise
        self.axis = car.heading + turn_to(car.heading, spot.heading)
        """The lane's heading, within half a turn of the car's."""
        self.waited = self.shaken = self.lost = 0
        self.served_until = -_PULLING_AWAY
        self.patience = city.random.randrange(frames(2), frames(14))
        self.think_in = car.id % _THINK_EVERY
        self.straight = False
        """Exactly in lane, so that there is nothing to steer."""
        self._choose_exit(city)
        car.driver, car.on_rails, car.sound.engine_on = self, self.lane != CENTRE_LINE, 1

    def _choose_exit(self, city: City) -> None:
        exits = EXITS[self.junction]
        ahead, right, left = (self.dx, self.dy), (-self.dy, self.dx), (self.dy, -self.dx)
        if ahead in exits:
            turns = self.lane == KERB_LANE and right in exits and city.random.random() < 0.35
            self.exit = right if turns else ahead
        else:
            self.exit = right if right in exits and (self.lane == KERB_LANE or left not in exits) else left
        self.turn = (self.exit == right) - (self.exit == left)
        self.turn_at = self.turn * self.lane + _TURN_RADIUS if self.turn else 0
        """How far before the junction's middle this road is left."""
        self.has_lights = len(exits) > 2

    def drive(self, car: Vehicle, city: City) -> None:
        dx, dy = self.dx, self.dy
        to_x, to_y = self.junction[0] - car.x, self.junction[1] - car.y
        to_junction = to_x * dx + to_y * dy
        if self.shaken or self.lost:
            self._recover(car, city, self.lane + to_y * dx - to_x * dy)
            return
        if self.think_in:
            self.think_in -= 1
        else:
            self.think_in = _THINK_EVERY - 1
            self._think(car, city, to_junction)
        speed = car.speed
        if speed != self.target:
            speed = car.speed = clamp(self.target, speed - 1.5, speed + car.model.acceleration * 0.75)
        if self.straight:
            car.vx, car.vy = dx * speed, dy * speed
        else:
            self._steer(car, self.lane + to_y * dx - to_x * dy)
        car.x += car.vx
        car.y += car.vy
        if to_junction - speed * 1.5 <= self.turn_at:
            self.dx, self.dy = self.exit
            self.junction = EXITS[self.junction][self.exit]
            self.axis += self.turn * math.pi / 2
            self.straight = self.straight and not self.turn
            self._choose_exit(city)

    def _steer(self, car: Vehicle, off_lane: float) -> None:
        turn = self.axis + clamp(off_lane / 70, -0.6, 0.6) - car.heading
        most = car.speed / _TURN_RADIUS
        car.heading += clamp(turn, -most, most)
        car.steer = clamp(turn * 2, -1, 1)
        if abs(off_lane) < 1 and abs(turn) < 0.02:
            car.heading, car.steer, self.straight = self.axis, 0.0, True
        car.set_speed(car.speed)

    def _think(self, car: Vehicle, city: City, to_junction: float) -> None:
        target = self.cruise
        if self.turn or not self.straight:
            corner_speed = 12 if self.lane == CENTRE_LINE else 7
            bending = abs(car.heading - self.axis) > 0.3
            to_corner = 0 if bending else to_junction - self.turn_at - 40 if self.turn else math.inf
            target = min(target, corner_speed + max(0, to_corner) * 0.05)
        if self.lane != CENTRE_LINE:
            room, obstacle = self._room_ahead(car, city, to_junction)
            to_line = to_junction - STOP_LINE - car.half_length
            red = self.has_lights and city.green != ("x" if self.dx else "y")
            if red and car.speed * 3 - 12 < to_line < room:
                room, obstacle = to_line, False
            if car.model.shape == "bus" and self._serves_stop(car, city):
                room, obstacle = 0, False
            target = min(target, room * 0.085) if room > 14 else 0.0
            self._fret(car, city, target, obstacle)
        car.braking = target < car.speed or not target
        self.target = target

    def _room_ahead(self, car: Vehicle, city: City, to_junction: float) -> tuple[float, bool]:
        """The free road in front, and whether it ends in something that has no business there."""
        dx, dy, x, y = self.dx, self.dy, car.x, car.y
        lane_x = self.junction[0] - dx * to_junction - dy * self.lane
        lane_y = self.junction[1] - dy * to_junction + dx * self.lane
        room, obstacle = _CLEAR_ROAD, False
        blocks, key, step = city.grid.blocks, block_key(lane_x, lane_y), dy * ROW + dx
        for block in range(key, key + 6 * step, step):
            for other in blocks.get(block, ()):
                ahead = (other.x - x) * dx + (other.y - y) * dy
                if ahead <= 0 or other is car:
                    continue
                gap = (
                    ahead - car.half_length - other.half_length + (other.speed * 3 if other.on_rails else -44)
                )
                # Someone stranded across the junction is waited for, but not for ever.
                stranded = self.waited > _GIVE_WAY and abs(turn_to(other.heading, self.axis)) > 1
                if gap < room and not (stranded and other.on_rails):
                    room, obstacle = gap, not other.on_rails
            if room < _CLEAR_ROAD:
                break
        player = city.player
        if player.ride is None and abs((player.y - lane_y) * dx - (player.x - lane_x) * dy) < 30:
            ahead = (player.x - x) * dx + (player.y - y) * dy
            if 0 < ahead < room + car.half_length + 30:
                return ahead - car.half_length - 30, True
        return room, obstacle

    def _serves_stop(self, car: Vehicle, city: City) -> bool:
        if city.frame > self.served_until + _PULLING_AWAY and self.dx:
            key = block_key(car.x, car.y)
            if key in _STOP_AT or key + self.dx in _STOP_AT:
                self.served_until = city.frame + frames(3)
        return city.frame < self.served_until

    def _fret(self, car: Vehicle, city: City, target: float, obstacle: bool) -> None:
        """Hoot when kept waiting, and in the end pull out round an obstacle."""
        if target > 2:
            self.waited = 0
            return
        self.waited += _THINK_EVERY
        if 0 <= self.waited - self.patience < _THINK_EVERY * (city.random.random() < 0.3):
            car.hoot(city.random.randrange(10))
        if obstacle and self.waited % (_THINK_EVERY * 16) == _THINK_EVERY * 2:
            car.hoot(city.random.randrange(10))
            city.shout(car)
        if obstacle and self.waited % (_THINK_EVERY * 16) == 0:
            self.lane, self.straight = INNER_LANE + KERB_LANE - self.lane, False
            self._choose_exit(city)

    def bumped(self, car: Vehicle, city: City, impact: float) -> None:
        if impact > 3 and not self.shaken:
            car.hoot(city.random.randrange(10))
            city.shout(car)
        self.shaken = max(self.shaken, 6 if impact < 3 else frames(1.2))
        self.lost = self.lost or 1
        car.on_rails = self.straight = False

    def _recover(self, car: Vehicle, city: City, off_lane: float) -> None:
        """After a knock: slide to a stop, then drive back to the lane, or give up and leave the car."""
        if self.shaken:
            self.shaken -= 1
            handling.drive(car, city, 0.0, 0.0, brake=True)
            return
        self.axis = car.heading + turn_to(car.heading, self.axis)
        self.lost += 1
        overshot = (self.junction[0] - car.x) * self.dx + (self.junction[1] - car.y) * self.dy < -STOP_LINE
        if car.fire_frames or overshot or self.lost > frames(8):
            car.vacate()
            city.people.bail_out(car)
        elif abs(off_lane) < 30 and abs(self.axis - car.heading) < 0.5 and not car.altitude:
            self.lost = car.sound.gear = 0
            car.spin = car.sound.skid = 0.0
            car.speed, car.on_rails = max(car.speed, 0.0), self.lane != CENTRE_LINE
        else:
            turn = self.axis + clamp(off_lane / 70, -1, 1) - car.heading
            way = -1 if self.lost % 70 > 50 else 1
            handling.drive(car, city, way, way * clamp(turn * 2, -1, 1), limit=7)


class Traffic:
    """Keeps `count` drivers within `radius` of the player: one who leaves is replaced at the edge."""

    def __init__(self, city: City, count: int, radius_blocks: float, *, call_outs: bool) -> None:
        self._city = city
        self.count = count
        self.radius = radius_blocks * BLOCK_PIXELS
        self._call_outs = call_outs
        self.cars: list[Vehicle] = []

    def step(self) -> None:
        city = self._city
        if not self.count:
            return
        x, y, radius = city.player.x, city.player.y, self.radius
        if city.frame % 2:
            for car in self.cars:
                if car.driver and abs(car.x - x) + abs(car.y - y) >= radius:
                    city.remove(car)
            self.cars = [car for car in self.cars if car.driver]
            self._add(
                streets.spots_between(x, y, radius * 0.85, radius - 32, inbound=True) if self._short else [],
                3,
            )
        if self._call_outs and city.frame % _CALL_OUT_EVERY == _CALL_OUT_EVERY - 1:
            self.call_out(city.random.choice(("ambulance", "fire_engine", "police")))

    @property
    def _short(self) -> bool:
        return len(self.cars) < self.count

    def refill(self) -> None:
        """Start afresh, all round the player: for the first frame, and after a jump."""
        city = self._city
        for car in self.cars:
            if car.driver:
                city.remove(car)
        self.cars = []
        spots = streets.spots_between(city.player.x, city.player.y, 200, self.radius - 32, inbound=False)
        self._add(spots, self.count * 8)

    def _add(self, spots: list[int], attempts: int) -> None:
        city, random = self._city, self._city.random
        for _ in range(attempts):
            if not spots or not self._short:
                return
            spot = streets.SPOTS[random.choice(spots)]
            if not city.lane_is_free(spot):
                continue
            model = MODELS[random.choice(_MIX)]
            if model.length > 100 and spot.lane != KERB_LANE:
                model = MODELS["saloon"]
            car = city.add_vehicle(model, spot.x, spot.y, spot.heading)
            cruise = random.uniform(7, 11) if spot.lane == KERB_LANE else random.uniform(11, 15)
            LaneDriver(car, city, spot, cruise)
            car.set_speed(6)
            self.cars.append(car)

    def call_out(self, model: str) -> None:
        """Send an emergency vehicle past the player, oncoming if the road allows."""
        city, player = self._city, self._city.player
        cos, sin = math.cos(player.heading), math.sin(player.heading)

        def miss(spot: Spot) -> float:
            dx, dy = spot.direction
            return abs((player.y - spot.y) * dx - (player.x - spot.x) * dy) + 200 * (dx * cos + dy * sin)

        ring = streets.spots_between(player.x, player.y, 19 * BLOCK_PIXELS, 26 * BLOCK_PIXELS, inbound=True)
        if ring:
            spot = min((streets.SPOTS[index] for index in ring), key=miss)
            x, y = spot.x + spot.direction[1] * spot.lane, spot.y - spot.direction[0] * spot.lane
            car = city.add_vehicle(MODELS[model], x, y, spot.heading)
            LaneDriver(car, city, spot._replace(lane=CENTRE_LINE), _CALL_OUT_SPEED)
            car.set_speed(_CALL_OUT_SPEED)
            car.sound.siren = SIREN_ON
