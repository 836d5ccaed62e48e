"""One road vehicle or boat: its state, horn and siren, and how it is damaged, burns and sinks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from sandbox.engine.car_loops import HEAVY_ENGINE
from sandbox.engine.engine_note import BUS
from sandbox.engine.formats.cars import CarSound
from sandbox.engine.players.handle import Owner
from sandbox.engine.world import Car
from sandbox.scenes import handling
from sandbox.scenes.controls import Controls
from sandbox.scenes.cues import Shot
from sandbox.scenes.models import Model
from sandbox.scenes.ride import Ride
from sandbox.scenes.terrain import Point, block_key, clamp, footing_near, frames
from sandbox.scenes.view import VehicleView

if TYPE_CHECKING:
    from sandbox.scenes.city import City

ON_FIRE, WRECKED = 100, 101
"""Damage. The sound code still plays the engine at 100, and only the fire above it."""
SIREN_OFF, SIREN_ON, SIREN_HELD = range(3)
HEARD_SKID = 12
_FUSE = frames(5)
_EMBERS = frames(10)
_ALARM = frames(8)
_HOLD = 6
"""Frames after which the horn key counts as held, not tapped."""
_HOOT = 40


class Driver(Protocol):
    def drive(self, car: Vehicle, city: City) -> None:
        """Move the car by one frame."""

    def bumped(self, car: Vehicle, city: City, impact: float) -> None: ...


class Vehicle(Ride):
    def __init__(self, city: City, slot: int, model: Model, x: float, y: float, heading: float) -> None:
        super().__init__(city, Owner("car", slot), x, y, heading, model.width / 2)
        self.model = model
        self.label = model.label
        self.riding = "boat" if model.floats else "car"
        self.verb = "ride" if model.shape == "bike" else "drive"
        self.colour = city.random.choice(model.colours)
        self.half_length = model.length / 2
        self.spine = self.half_length - self.radius
        """A vehicle collides as a capsule: all points within `radius` of a line this far fore and aft."""
        self.sound = Car(radius=self.half_length, horn_pattern=-1)
        self.fit(city.car_sounds.get(model.name, model.sound))
        self.driver: Driver | None = None
        self.on_rails = False
        """Moved along a lane, without forces. Two such cars never touch."""
        self.named = False
        """Placed by a scene file, and so never tidied away."""
        self.carried = self.sinking = self.gone = self.braking = False
        self.spin = self.climb = self.steer = self.damage = 0.0
        self.fire_frames = self.alarm_frames = self.quiet_until = self.air_frames = 0
        self._footprint: Sequence[int] = ()
        self._footprint_at: Point | None = None
        self._horn_frames = 0
        self._siren_was_on = False
        self.place(self.sound)

    def fit(self, sound: CarSound) -> None:
        car = self.sound
        car.convertible, car.engine, car.radio, car.horn, car.sound_fn, car.fast_change = sound

    @property
    def usable(self) -> bool:
        return self.damage < WRECKED and not self.sinking and not self.gone

    def step(self, city: City) -> None:
        sound = self.sound
        if self.fire_frames or self.alarm_frames:
            self._count_down(city)
        if self.carried or self.sinking:
            self._hang(city)
        elif self.driver is not None:
            self.driver.drive(self, city)
            if sound.horn_time:
                sound.horn_time -= 1
        elif self.controls is not None:
            self._obey(self.controls, city)
        elif self.vx or self.vy or self.spin or self.altitude:
            handling.drive(self, city, 0.0, 0.0, brake=True)
        else:
            return
        self.place(sound)
        sound.speed = round(self.speed)
        if sound.gear < 0 and sound.engine == HEAVY_ENGINE and sound.sound_fn != BUS:
            # The sound code beeps only at a positive speed, while a bus's reverse note needs a negative one.
            sound.speed = abs(sound.speed)

    def _obey(self, controls: Controls, city: City) -> None:
        sound = self.sound
        self._sound_horn(controls.honking)
        if sound.enter_delay:
            sound.enter_delay -= 1
            handling.drive(self, city, 0.0, 0.0, brake=True)
        else:
            handling.drive(self, city, controls.throttle, controls.steer, handbrake=controls.handbrake)

    def _sound_horn(self, down: bool) -> None:
        """With beacons, a tap turns the siren on or off, and holding the key changes its tone."""
        sound = self.sound
        sound.control = 1
        if not self.model.beacons:
            sound.horn_time = int(down)
        elif down:
            if not self._horn_frames:
                self._siren_was_on = sound.siren != SIREN_OFF
            self._horn_frames += 1
            sound.siren = SIREN_HELD if self._horn_frames > _HOLD else SIREN_ON
        elif self._horn_frames:
            sound.siren = SIREN_OFF if self._siren_was_on and self._horn_frames <= _HOLD else SIREN_ON
            self._horn_frames = 0

    def hoot(self, pattern: int) -> None:
        if not self.sound.horn_time:
            self.sound.control, self.sound.horn_time, self.sound.horn_pattern = 0, _HOOT, pattern

    def vacate(self) -> None:
        """Whoever drove it is gone."""
        self.driver, self.controls, self.on_rails, self.braking = None, None, False, False
        sound = self.sound
        sound.engine_on = sound.horn_time = sound.handbrake = sound.enter_delay = sound.control = 0
        sound.skid = 0.0
        sound.siren = min(sound.siren, SIREN_ON)
        self._horn_frames = 0

    def set_off_alarm(self) -> None:
        if self.usable and not (self.sound.engine_on or self.model.beacons or self.model.floats):
            self.alarm_frames, self.sound.siren = _ALARM, SIREN_ON

    def stop_alarm(self) -> None:
        if self.alarm_frames:
            self.alarm_frames = self.sound.siren = 0

    def _count_down(self, city: City) -> None:
        if self.alarm_frames == 1:
            self.stop_alarm()
        elif self.alarm_frames:
            self.alarm_frames -= 1
        if self.fire_frames:
            self.fire_frames -= 1
            if not self.fire_frames:
                self.sound.burning = 0
                self.blow_up(city)

    def _hang(self, city: City) -> None:
        """On a crane's hook, or going under."""
        self.vx = self.vy = self.speed = self.spin = self.sound.skid = 0.0
        if self.sinking:
            self.altitude -= 1.5
            if self.altitude < -40:
                city.remove(self)

    def set_damage(self, damage: float) -> None:
        self.damage = damage
        self.sound.damage = int(damage)
        if damage < ON_FIRE:
            self.fire_frames = self.sound.burning = 0
        elif not self.fire_frames:
            self.fire_frames, self.sound.burning = _FUSE, 1

    def hurt(self, city: City, damage: float) -> None:
        if not self.usable:
            return
        self.set_off_alarm()
        was_burning = self.fire_frames
        armour = clamp(self.model.mass, 0.8, 8)
        self.set_damage(min(ON_FIRE, self.damage + damage / armour))
        if self.fire_frames and not was_burning:
            city.play(Shot.TYRE_BURST, self.x, self.y, self.owner)

    def blow_up(self, city: City) -> None:
        if not self.usable:
            return
        self.vacate()
        self.set_damage(WRECKED)
        self.fire_frames, self.alarm_frames, self.sound.siren = _EMBERS, 0, SIREN_OFF
        if not self.model.floats:
            self.climb, self.altitude = 7.0, self.altitude + 1
        city.weapons.explode(self.x, self.y, self.owner)

    def sink(self, city: City) -> None:
        self.vacate()
        self.sinking = True
        self.fire_frames = self.alarm_frames = self.sound.burning = self.sound.siren = 0
        city.play(Shot.SPLASH, self.x, self.y, self.owner, follow=False)
        city.show("splash", self.x, self.y)

    def nearest_on_spine(self, x: float, y: float) -> Point:
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        along = clamp((x - self.x) * cos + (y - self.y) * sin, -self.spine, self.spine)
        return self.x + cos * along, self.y + sin * along

    def footprint(self) -> Sequence[int]:
        """The keys of the blocks under its middle and corners."""
        if self._footprint_at != (self.x, self.y):
            self._footprint_at = self.x, self.y
            cos, sin = math.cos(self.heading), math.sin(self.heading)
            corners = (
                block_key(self.x + cos * along - sin * across, self.y + sin * along + cos * across)
                for along in (-self.spine, self.spine)
                for across in (-self.radius, self.radius)
            )
            self._footprint = sorted({block_key(self.x, self.y), *corners})
        return self._footprint

    def gap_to(self, x: float, y: float) -> float:
        return math.dist(self.nearest_on_spine(x, y), (x, y)) - self.radius + abs(self.altitude) * 4

    def exit_spot(self) -> Point | None:
        if self.model.floats:
            return footing_near(self.x, self.y, self.heading, self.radius + 12, self.half_length + 80)
        return super().exit_spot()

    def hint(self) -> str:
        if self.fire_frames:
            return "On fire! Enter: get out    R: repair"
        if abs(self.speed) > 2:
            return ""
        if self.model.floats:
            return "Enter: go ashore" if self.exit_spot() else "R: back to the road"
        if self.model.beacons:
            return "H: tap for the siren, hold for its other tone"
        return "F: fire a rocket" if self.model.shape == "tank" else ""

    def view(self) -> VehicleView:
        sound = self.sound
        return VehicleView(
            self.id, self.owner, self.model.name, self.colour, self.x, self.y, self.heading, self.altitude,
            self.speed, sound.damage, bool(sound.engine_on), self.braking,
            abs(self.speed) > 8 if self.model.floats else sound.skid > HEARD_SKID,
            sound.horn_time > 0, sound.siren > 0, bool(sound.burning), self.damage >= WRECKED,
        )  # fmt: skip
