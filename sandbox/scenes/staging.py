"""Putting a scene's things in the city, and carrying out its events."""

import math
from collections.abc import Mapping

from sandbox.scenes import streets
from sandbox.scenes.city import City
from sandbox.scenes.controls import HANDS_OFF
from sandbox.scenes.crane import Crane
from sandbox.scenes.cues import Crime
from sandbox.scenes.helicopter import Helicopter
from sandbox.scenes.models import MODELS
from sandbox.scenes.police import Pursuer
from sandbox.scenes.ride import Ride
from sandbox.scenes.scene import Event, Scene, Thing
from sandbox.scenes.traffic import Cruiser, LaneDriver
from sandbox.scenes.train import AUTO_SPEED, Train, distance_round
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.weapons import Crate

_TRAFFIC_SPEED = 10


def stage(scene: Scene, city: City) -> dict[str, Ride]:
    """Returns the things that have names."""
    named = {}
    for thing in scene.things:
        ride = _place(thing, city)
        if ride and thing.name:
            named[thing.name] = ride
    city.player.arm(scene.player.weapon)
    if scene.player.inside:
        city.player.take(named[scene.player.inside])
    city.place_listener()
    city.settle()
    return named


def _place(thing: Thing, city: City) -> Ride | None:
    match thing.kind:
        case "car":
            return _place_car(thing, city)
        case "train":
            city.train = Train(city, distance_round(*thing.position), thing.speed, thing.speed or AUTO_SPEED)
            return city.train
        case "crane":
            city.cranes.append(Crane(city, len(city.cranes), *thing.position))
            return city.cranes[-1]
        case "helicopter":
            city.heli = Helicopter(city, *thing.position, landed=thing.landed)
            return city.heli
        case "crate":
            city.weapons.crates.append(Crate(*thing.position, thing.model))
            return None


def _place_car(thing: Thing, city: City) -> Vehicle:
    car = city.add_vehicle(MODELS[thing.model], *thing.position, thing.heading)
    car.named = True
    car.set_speed(thing.speed)
    car.sound.engine_on = int(thing.driver != "parked")
    if thing.driver == "script":
        car.controls = HANDS_OFF
    elif thing.driver == "cruise":
        car.driver = Cruiser(thing.speed)
    elif thing.driver == "chase":
        Pursuer(car)
    elif thing.driver == "traffic":
        spots = streets.nearest_spots(car.x, car.y, car.heading)
        spot = min(spots, key=lambda spot: math.hypot(spot.x - car.x, spot.y - car.y))
        car.x, car.y, car.heading = spot.x, spot.y, spot.heading
        LaneDriver(car, city, spot, thing.speed or _TRAFFIC_SPEED)
    _set_state(car, thing.state)
    return car


def _set_state(car: Vehicle, state: Mapping[str, int]) -> None:
    for key, value in state.items():
        if key == "damage":
            car.set_damage(value)
        else:
            setattr(car.sound, key, value)


def perform(event: Event, city: City, named: Mapping[str, Ride]) -> None:
    player, car = city.player, named.get(event.who)
    x, y = event.position or (player.x, player.y)
    if isinstance(car, Vehicle):
        if car.usable:
            _perform_on(car, event, city)
        return
    match event.action:
        case "move":
            player.cut_to((x, y))
            city.settle()
        case "explode":
            city.weapons.explode(x, y)
        case "call_out":
            city.traffic.call_out(event.text)
        case "report":
            city.police.broadcast(Crime(event.number), x, y)
        case "ring_phone":
            city.errands.ring(event.number)
        case "ring_bell":
            city.errands.ring_bell()
        case "sound":
            city.play(event.number, x, y)
        case "voice":
            city.engine.voices.play(event.number)
        case "caption":
            city.subtitle.show(event.text, 4)


def _perform_on(car: Vehicle, event: Event, city: City) -> None:
    if event.action == "explode":
        car.blow_up(city)
    elif event.action == "move":
        city.player.cut_to(car)
        city.settle()
    else:
        _set_state(car, event.state)
        if "radio" in event.state and car is city.player.ride:
            city.player.tune(event.state["radio"])
