"""Everything in the street, stepped in a fixed order, and what the engine and the window learn of it."""

import heapq
import itertools
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sandbox.engine.engine import Engine
from sandbox.engine.formats.cars import CarSound
from sandbox.engine.players.handle import NOBODY, Owner
from sandbox.engine.world import PIXEL, Car, Kind, SndWorld
from sandbox.scenes import streets
from sandbox.scenes.city_map import BLOCK_PIXELS
from sandbox.scenes.collisions import Grid, collide_all
from sandbox.scenes.controls import Controls
from sandbox.scenes.crane import Crane
from sandbox.scenes.cues import Announcer, Shot
from sandbox.scenes.errands import Errands
from sandbox.scenes.helicopter import Helicopter
from sandbox.scenes.landmarks import APPEAR_WITHIN, Landmarks
from sandbox.scenes.models import Model
from sandbox.scenes.people import LEADER, People
from sandbox.scenes.player import Player
from sandbox.scenes.police import Police
from sandbox.scenes.ride import Ride
from sandbox.scenes.scene import Scene
from sandbox.scenes.settings import Settings
from sandbox.scenes.terrain import Point, district_at, frames
from sandbox.scenes.traffic import Traffic
from sandbox.scenes.train import Train
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.view import EffectKind, EffectView, EmitterView, View
from sandbox.scenes.weapons import Weapons

_EFFECT_LIFE = {"explosion": 22, "shot": 2, "flame": 6, "spark": 5, "splash": 18, "dust": 12, "splinters": 10}
_SHOUT_LIFE, _SHOUT_CALLS = 24, 6
_TIDY_EVERY = 16
_MOST_ABANDONED = 64
_OUT_OF_SIGHT = 24 * BLOCK_PIXELS


@dataclass(slots=True)
class Caption:
    """Text that stays up for a while."""

    settings: Settings
    text: str = ""
    frames_left: int = 0

    def show(self, text: str, seconds: float) -> None:
        self.text, self.frames_left = text, frames(seconds * self.settings.reading_time)

    def step(self) -> None:
        self.frames_left -= 1
        if self.frames_left <= 0:
            self.text = ""


class City:
    def __init__(
        self, scene: Scene, engine: Engine, settings: Settings, sounds: Mapping[str, CarSound]
    ) -> None:
        self.engine = engine
        self.settings = settings
        self.car_sounds = sounds
        self.random = random.Random(scene.seed)
        self.new_id = itertools.count(1).__next__
        self.frame = self.score = 0
        self.green = streets.green_axis(0)
        self.subtitle, self.banner = Caption(settings), Caption(settings)
        self.vehicles: list[Vehicle] = []
        self.train: Train | None = None
        self.cranes: list[Crane] = []
        self.heli: Helicopter | None = None
        self.grid = Grid()
        self._slots: list[Car | None] = []
        self._free_slots: list[int] = []
        self._world = SndWorld(cars=self._slots)
        self._effects: list[tuple[int, EffectView]] = []
        self._due: dict[int, list[Callable[[], object]]] = {}
        self._shake = 0.0

        life = scene.life
        self.player = Player(self, *scene.player.position, scene.player.heading)
        self.weapons = Weapons(self)
        self.police = Police(self, on_duty=life.police)
        self.errands = Errands(self, phones_ring=life.phones)
        self.people = People(self, life.pedestrians, procession=life.procession)
        self.traffic = Traffic(self, life.traffic, life.traffic_radius, call_outs=life.police)
        self.landmarks = Landmarks(self, present=life.landmarks)

    def step(self, controls: Controls) -> None:
        """One game frame, ending with the world in the engine's hands."""
        self.frame += 1
        self.green = streets.green_axis(self.frame)
        if controls.attraction:
            self.landmarks.visit(controls.attraction)
        self.player.step(controls)
        for car in self.vehicles[:]:
            car.step(self)
        self.grid = Grid(self.vehicles)
        collide_all(self)
        for machine in (self.train, self.heli, *self.cranes):
            if machine is not None:
                machine.step(self)
        self.player.follow_ride()
        self.place_listener()
        for action in self._due.pop(self.frame, ()):
            action()
        for part in (
            self.weapons,
            self.people,
            self.traffic,
            self.police,
            self.errands,
            self.subtitle,
            self.banner,
        ):
            part.step()
        if self.frame % _TIDY_EVERY == 0:
            self._tidy()
            self.landmarks.park(_OUT_OF_SIGHT)
        self._shake *= 0.8
        self._publish()

    def settle(self) -> None:
        """Fill the player's surroundings at once: at the start, and after a jump."""
        self._tidy()
        self.landmarks.park(0)
        self.traffic.refill()
        self.people.refill()
        self.grid = Grid(self.vehicles)

    # Vehicles

    def add_vehicle(self, model: Model, x: float, y: float, heading: float) -> Vehicle:
        """It takes the lowest free slot, as in the game."""
        slot = heapq.heappop(self._free_slots) if self._free_slots else len(self._slots)
        car = Vehicle(self, slot, model, x, y, heading)
        self._slots[slot : slot + 1] = [car.sound]
        self.vehicles.append(car)
        self.grid.add(car)
        return car

    def remove(self, car: Vehicle) -> None:
        if not car.gone:
            car.vacate()
            car.gone, car.carried = True, False
            self.vehicles.remove(car)
            self._slots[car.owner.number] = None
            # A name goes on meaning its car. Any other slot rests, so that no loop passes to its next car.
            if not car.named:
                self.later(2, lambda: heapq.heappush(self._free_slots, car.owner.number))

    def lane_is_free(self, spot: streets.Spot) -> bool:
        dx, dy = spot.direction
        return not any(
            abs((car.y - spot.y) * dx - (car.x - spot.x) * dy) < (48 if car.on_rails else 70)
            and abs((car.x - spot.x) * dx + (car.y - spot.y) * dy) < car.half_length + 84
            for car in self.grid.near(spot.x, spot.y)
        )

    def _tidy(self) -> None:
        """Take away what the player has left far behind, and the oldest of too many abandoned cars."""
        spare = [car for car in self.grid.loose if not car.named and car is not self.player.ride]
        for age, car in enumerate(reversed(spare)):
            far = self.distance(car.x, car.y) > APPEAR_WITHIN + 4 * BLOCK_PIXELS
            if far or (age >= _MOST_ABANDONED and not car.driver):
                self.remove(car)

    def machines(self) -> list[Ride]:
        heli = self.heli if self.heli and self.heli.present else None
        return [machine for machine in (self.train, heli, *self.cranes) if machine is not None]

    # Services for the things in the street

    def distance(self, x: float, y: float) -> float:
        """From the player, as the sound code measures it."""
        return abs(x - self.player.x) + abs(y - self.player.y)

    def later(self, delay_frames: int, action: Callable[[], object]) -> None:
        self._due.setdefault(self.frame + delay_frames, []).append(action)

    def play(
        self, shot: Shot | int, x: float, y: float, owner: Owner = NOBODY, *, follow: bool = True
    ) -> None:
        follow = follow and owner is not NOBODY
        self.engine.effects.play_at(int(x * PIXEL), int(y * PIXEL), 0, int(shot), owner=owner, follow=follow)

    def shout(self, car: Vehicle) -> None:
        """The sound code lets through only one call in five to ten, so the driver keeps at it."""

        def call() -> None:
            x, y = int(car.x * PIXEL), int(car.y * PIXEL)
            self.engine.voices.play_shout(x, y, 0, owner=car.owner, follow=True)

        self.show("shout", car.x, car.y)
        for delay in range(1, _SHOUT_CALLS + 1):
            self.later(delay, call)

    def announce(self, banner: str, voice: Announcer) -> None:
        self.banner.show(banner, 2.5)
        self.engine.voices.play(int(voice))

    def show(self, kind: EffectKind, x: float, y: float, end: Point | None = None) -> None:
        self._effects = [(born, effect) for born, effect in self._effects if self.frame - born < effect.life]
        life = _EFFECT_LIFE.get(kind, _SHOUT_LIFE)
        self._effects.append((self.frame, EffectView(self.new_id(), kind, x, y, *(end or (x, y)), 0, life)))

    def jolt(self, x: float, y: float, force: float) -> None:
        """Shake the camera, the more the nearer."""
        self._shake = max(self._shake, min(force, 1.0) * (1 - self.distance(x, y) / (9 * BLOCK_PIXELS)))

    # What others are told

    def place_listener(self) -> None:
        self.engine.host.listener = int(self.player.x * PIXEL), int(self.player.y * PIXEL), 0

    def _publish(self) -> None:
        world, player, ride = self._world, self.player, self.player.ride
        kind = Kind.ON_FOOT if ride is None else Kind.CAR if isinstance(ride, Vehicle) else Kind.OTHER
        world.player_kind = world.view_kind = int(kind)
        world.player_id = world.view_id = ride.owner.number if ride else 0
        world.trains = (self.train.sound,) if self.train else ()
        world.cranes = [crane.sound for crane in self.cranes]
        world.heli = self.heli.sound if self.heli else None
        world.leader = self.people.chanting()
        world.movers = {rocket.owner: rocket.body() for rocket in self.weapons.rockets}
        world.listener_velocity, world.listener_altitude = (player.vx, player.vy), player.altitude
        self.engine.set_world(world)

    def view(self) -> View:
        player, ride, errands = self.player, self.player.ride, self.errands
        people = self.people.everyone()
        leader = self.people.marchers[0] if self.people.marchers else None
        return View(
            x=player.x,
            y=player.y,
            vx=player.vx,
            vy=player.vy,
            heading=player.heading,
            altitude=player.altitude,
            speed=ride.speed if ride else abs(complex(player.vx, player.vy)),
            cuts=player.cuts,
            riding=ride.riding if ride else "foot",
            ride=ride.owner if ride else None,
            ride_name=ride.label if ride else "",
            damage=ride.sound.damage if isinstance(ride, Vehicle) else 0,
            district=district_at(player.x, player.y),
            weapon=player.weapon_in_hand().replace("_", " "),
            wanted=self.police.wanted,
            score=self.score,
            shake=self._shake,
            hint=player.hint(),
            radio_note=player.radio_note(),
            subtitle=self.subtitle.text,
            banner=self.banner.text,
            pager=errands.pager,
            countdown=errands.countdown,
            goal=errands.goal,
            green=self.green,
            vehicles=tuple(car.view() for car in self.vehicles),
            people=(*(person.view() for person in people), *([] if ride else [player.view()])),
            trains=(self.train.view(),) if self.train else (),
            cranes=tuple(crane.view() for crane in self.cranes),
            heli=self.heli.view() if self.heli and self.heli.present else None,
            rockets=tuple(rocket.view() for rocket in self.weapons.rockets),
            crates=self.weapons.crate_views(),
            effects=tuple(
                e._replace(age=self.frame - born) for born, e in self._effects if self.frame - born < e.life
            ),
            ringing=errands.ringing(),
            leader=EmitterView(LEADER, leader.x, leader.y) if leader else None,
        )
