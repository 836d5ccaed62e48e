"""The player: on foot, getting in and out, and working the radio and the weapons."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.engine.music import FIXED_STATIONS, ON_FOOT_STATION
from sandbox.engine.world import PIXEL
from sandbox.scenes import streets
from sandbox.scenes.city_map import Ground
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.cues import Announcer, Crime, Shot
from sandbox.scenes.models import MODELS, PERSON_RADIUS
from sandbox.scenes.ride import Ride
from sandbox.scenes.terrain import NO_FOOTING, footing_near, frames, ground_at
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.view import PersonView, Pose
from sandbox.scenes.weapons import WEAPONS

if TYPE_CHECKING:
    from sandbox.scenes.city import City

_RUN = 5.5
_STRIDE = 38
_REACH, _BOAT_REACH = 52, 90
_GETTING_IN = 12
_BAIL_OUT_SPEED = 12
_SHOCK_FRAMES = 22
"""Longer than it takes to cross the rails."""
_SHIRT = (255, 222, 60)


class Player:
    def __init__(self, city: City, x: float, y: float, heading: float) -> None:
        self._city = city
        self.id = city.new_id()
        self.x, self.y, self.heading = x, y, heading
        self.vx = self.vy = self.altitude = 0.0
        self.ride: Ride | None = None
        self.cuts = 0
        self.weapon, self._weapons = "fists", ["fists"]
        self._down_frames = self._on_rails = self._fire_at = self._longest_jump = 0
        self._walked = 0.0
        self._honked = False

    def step(self, controls: Controls) -> None:
        if self._down_frames:
            self._down_frames -= 1
            if Press.RESET in controls.presses:
                self.back_to_the_road()
            return
        for press in controls.presses:
            self._press(press)
        if self.ride is None:
            self._walk(controls)
        else:
            self.ride.controls = controls
        if controls.firing and self._city.frame >= self._fire_at:
            self._fire()

    def follow_ride(self) -> None:
        """Once everything has moved."""
        ride = self.ride
        if ride is None:
            return
        self.x, self.y, self.heading, self.altitude = ride.x, ride.y, ride.heading, max(0.0, ride.altitude)
        self.vx, self.vy = ride.vx, ride.vy
        if isinstance(ride, Vehicle) and not ride.usable:
            spot = None if ride.sinking else footing_near(ride.x, ride.y, ride.heading, 60, 160)
            if spot:
                self.step_out(*spot)
                self.knock_down(Shot.SCREAM_BURNING)
                self._city.announce("Wasted", Announcer.GAME_OVER)
            elif ride.gone or not ride.sinking:
                self.back_to_the_road()
                self._city.announce("Fished out", Announcer.EXTRA_LIFE)

    def _press(self, press: Press) -> None:
        if press == Press.USE:
            self._use()
        elif press == Press.RESET:
            self.back_to_the_road()
        elif press == Press.NEXT_WEAPON and len(self._weapons) > 1:
            self.weapon = self._weapons[(self._weapons.index(self.weapon) + 1) % len(self._weapons)]
            self._city.play(Shot.RELOAD, self.x, self.y)
        elif press == Press.NEXT_TRACK and self._city.engine.levels.music_on:
            self._city.engine.music.next_station()
        elif press in (Press.NEXT_STATION, Press.PREVIOUS_STATION):
            self._step_station(1 if press == Press.NEXT_STATION else -1)

    # Getting about

    def _walk(self, controls: Controls) -> None:
        city = self._city
        push = math.hypot(controls.steer, controls.throttle)
        self.vx = self.vy = 0.0
        if push:
            pace = _RUN / max(push, 1)
            self.heading = math.atan2(-controls.throttle, controls.steer)
            self.vx, self.vy = self._shuffle(controls.steer * pace, -controls.throttle * pace)
            before, self._walked = self._walked, self._walked + math.hypot(self.vx, self.vy)
            if (stride := int(self._walked // _STRIDE)) > before // _STRIDE:
                step = Shot.STEP_LEFT + stride % 2
                city.engine.effects.play_at_xy(int(self.x * PIXEL), int(self.y * PIXEL), step)
        if controls.honking and not self._honked:
            city.engine.effects.play_at_object(int(self.x * PIXEL), int(self.y * PIXEL), 0)
        self._honked = controls.honking
        for car in city.grid.near(self.x, self.y):
            self._meet(car)
        self._on_rails = self._on_rails + 1 if ground_at(self.x, self.y) == Ground.RAIL else 0
        if self._on_rails > _SHOCK_FRAMES:
            self._on_rails = 0
            self.knock_down(Shot.ELECTROCUTED)
            city.show("spark", self.x, self.y)

    def _shuffle(self, dx: float, dy: float) -> tuple[float, float]:
        """Move along each axis that is not blocked, and return how far."""
        if ground_at(self.x + dx + math.copysign(PERSON_RADIUS, dx), self.y) in NO_FOOTING:
            dx = 0.0
        if ground_at(self.x + dx, self.y + dy + math.copysign(PERSON_RADIUS, dy)) in NO_FOOTING:
            dy = 0.0
        self.x += dx
        self.y += dy
        return dx, dy

    def _meet(self, car: Vehicle) -> None:
        overlap = PERSON_RADIUS - car.gap_to(self.x, self.y)
        if overlap > 0:
            x, y = car.nearest_on_spine(self.x, self.y)
            away = math.atan2(self.y - y, self.x - x)
            self._shuffle(math.cos(away) * overlap, math.sin(away) * overlap)
            if (self.x - car.x) * car.vx + (self.y - car.y) * car.vy > 0 and abs(car.speed) > 7:
                self.knock_down(Shot.RUN_OVER)

    def knock_down(self, shot: Shot) -> None:
        if not self._down_frames:
            self._down_frames, self.vx, self.vy = frames(1.5), 0.0, 0.0
            self._city.play(shot, self.x, self.y)

    def landed(self, air_frames: int) -> None:
        city = self._city
        if air_frames >= frames(0.5):
            city.score += air_frames * 10
            if air_frames > self._longest_jump > 0:
                city.announce("Longest jump yet!", Announcer.RECORD)
            else:
                city.banner.show(f"Jump: {air_frames * 10} points", 2)
                city.engine.voices.play_cheer()
            self._longest_jump = max(self._longest_jump, air_frames)

    # Getting in and out

    def _within_reach(self) -> Ride | None:
        city = self._city
        cars = (car for car in city.grid.near(self.x, self.y) if car.usable and not car.carried)
        gaps = {
            ride: ride.gap_to(self.x, self.y) - (_BOAT_REACH if ride.riding == "boat" else _REACH)
            for ride in (*cars, *city.machines())
            if abs(ride.speed) < 16
        }
        return min((ride for ride in gaps if gaps[ride] < 0), key=gaps.__getitem__, default=None)

    def _use(self) -> None:
        if self.ride is not None:
            self._get_out(self.ride)
        elif not self._city.errands.use() and (ride := self._within_reach()):
            self._get_in(ride)

    def _get_in(self, ride: Ride) -> None:
        city = self._city
        city.play(Shot.DOOR_OPEN, ride.x, ride.y, ride.owner)
        city.later(7, lambda: city.play(Shot.DOOR_SHUT, ride.x, ride.y, ride.owner))
        running = True
        if isinstance(ride, Vehicle):
            running = bool(ride.sound.engine_on)
            if running:
                city.later(3, lambda: city.play(Shot.PULLED_OUT, ride.x, ride.y))
                city.people.bail_out(ride)
                city.shout(ride)
                city.police.report(Crime.STOLEN_CAR, ride.x, ride.y)
        self.take(ride)
        if isinstance(ride, Vehicle):
            ride.sound.enter_delay = _GETTING_IN if running else _GETTING_IN + 6
        if not running:
            city.later(9, lambda: city.play(Shot.STARTER, ride.x, ride.y, ride.owner))

    def take(self, ride: Ride) -> None:
        """Be in it, at once."""
        self._let_go()
        self.ride, self._down_frames = ride, 0
        if isinstance(ride, Vehicle):
            ride.vacate()
            ride.stop_alarm()
            ride.sound.engine_on = 1
        ride.controls = Controls()
        self.follow_ride()

    def _get_out(self, ride: Ride) -> None:
        city, spot = self._city, ride.exit_spot()
        if spot is None:
            city.banner.show("Stop first" if ride.riding == "train" else "Nowhere to step out", 1.2)
            return
        self.step_out(*spot)
        city.play(Shot.DOOR_OPEN, ride.x, ride.y, ride.owner)
        city.later(7, lambda: city.play(Shot.DOOR_SHUT, ride.x, ride.y, ride.owner))
        if abs(ride.speed) > _BAIL_OUT_SPEED:
            self.knock_down(Shot.GROAN_HIGH)

    def step_out(self, x: float, y: float) -> None:
        self._let_go()
        self.id, self.x, self.y, self.vx, self.vy, self.altitude = self._city.new_id(), x, y, 0.0, 0.0, 0.0

    def _let_go(self) -> None:
        if isinstance(self.ride, Vehicle):
            self.ride.vacate()
        elif self.ride is not None:
            self.ride.controls = None
        self.ride = None

    def cut_to(self, place: Ride | tuple[float, float]) -> None:
        """Jump to a vehicle or a spot, somewhere else on the map."""
        if isinstance(place, Ride):
            # The sound code reads a car's station only when no station is playing.
            if isinstance(self.ride, Vehicle) and not self._city.engine.music.sequential:
                self._city.engine.music.stop()
            self.take(place)
        else:
            self.step_out(*place)
        self.cuts += 1
        self._city.place_listener()

    def back_to_the_road(self) -> None:
        """Put the player's car, repaired, in the nearest lane. Anyone without one is given one."""
        city, car = self._city, self.ride
        spots = streets.nearest_spots(self.x, self.y, self.heading)
        spot = next((spot for spot in spots if city.lane_is_free(spot)), spots[0])
        if isinstance(car, Vehicle) and car.usable and not car.model.floats:
            car.id, car.x, car.y, car.heading = city.new_id(), spot.x, spot.y, spot.heading
            car.spin = car.climb = car.altitude = 0.0
            car.carried = False
            car.set_speed(0)
            car.set_damage(0)
            self.cuts += 1
        else:
            model = car.model if isinstance(car, Vehicle) and not car.model.floats else MODELS["saloon"]
            self.cut_to(city.add_vehicle(model, spot.x, spot.y, spot.heading))

    # The radio

    def tune(self, station: int) -> None:
        if isinstance(self.ride, Vehicle):
            self.ride.sound.radio = station
            self._city.engine.music.stop()

    def _step_station(self, way: int) -> None:
        engine = self._city.engine
        if not isinstance(self.ride, Vehicle) or not engine.levels.music_wanted or engine.music.sequential:
            return
        rows = range(len(engine.tables.stations))
        dial = [row for row in rows if row < min(FIXED_STATIONS) or row > ON_FOOT_STATION][::way]
        now = self.ride.sound.radio
        self.tune(next((station for station in dial if (station - now) * way > 0), dial[0]))
        engine.effects.play_tuning()

    def radio_note(self) -> str:
        engine = self._city.engine
        if not engine.levels.music_wanted:
            return "Music is off" if engine.levels.music_available else "These sounds have no music"
        if engine.music.sequential:
            return "Sequential music: no stations"
        if self.ride is None:
            return "No radio on foot: radios are in cars"
        if not isinstance(self.ride, Vehicle):
            return f"The {self.ride.label} has no radio"
        return "This station has one track" if self.ride.sound.radio in FIXED_STATIONS else ""

    # Weapons

    def arm(self, weapon: str) -> None:
        if weapon not in self._weapons:
            self._weapons.append(weapon)
        self.weapon = weapon

    def disarm(self) -> None:
        self.weapon, self._weapons = "fists", ["fists"]

    def weapon_in_hand(self) -> str:
        """Empty where nothing can be fired."""
        if self.ride is None:
            return self.weapon
        if not isinstance(self.ride, Vehicle) or not self.ride.usable:
            return ""
        return "rockets" if self.ride.model.shape == "tank" else "" if self.weapon == "fists" else self.weapon

    def _fire(self) -> None:
        if weapon := self.weapon_in_hand():
            car = self.ride if isinstance(self.ride, Vehicle) else None
            muzzle = car.spine if car else 0.0
            x, y = self.x + math.cos(self.heading) * muzzle, self.y + math.sin(self.heading) * muzzle
            self._fire_at = self._city.frame + WEAPONS[weapon].every
            self._city.weapons.fire(weapon, x, y, self.heading, car)

    def hint(self) -> str:
        if self.ride is not None:
            return self.ride.hint()
        if hint := self._city.errands.hint():
            return hint
        ride = self._within_reach()
        return f"Enter: {ride.verb} the {ride.label}" if ride else ""

    def view(self) -> PersonView:
        pose: Pose = "down" if self._down_frames else "run" if self.vx or self.vy else "stand"
        return PersonView(self.id, self.x, self.y, self.heading, pose, "player", _SHIRT)
