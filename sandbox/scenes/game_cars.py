"""Gives each vehicle of our catalogue the sound of the game's most similar model, then a mod's changes."""

from collections.abc import Sequence

from sandbox.engine.car_loops import FIRST_SIREN_HORN, HEAVY_ENGINE
from sandbox.engine.engine_note import BUS
from sandbox.engine.formats.cars import CarModel, CarSound, CarSounds
from sandbox.errors import DataError, nearest_hint
from sandbox.scenes.models import MODELS, Model

KIND_BY_ENGINE = {5: "bike", 9: "model car", 10: "train", 11: "tank", 12: "boat"}
# Enough to spread similar vehicles over similar models, and too little to make a van a sports car.
REUSE_COST = 0.15


def vehicle_sounds(cars: CarSounds) -> dict[str, CarSound]:
    """The sound of each vehicle that does not keep the catalogue's, as `Simulation` takes them."""
    sounds = {name: model.sound for name, model in match_models(cars.models).items()}
    by_number = {model.model: model.sound for model in cars.models}
    for name, change in cars.changes.items():
        place = f"{cars.source}: [cars.{name}]"
        if name not in MODELS:
            raise DataError(f"{place}: there is no such vehicle; {nearest_hint(name, MODELS)}")
        fields = dict(change)
        sound = sounds.get(name, MODELS[name].sound)
        # A mod must also work without the game, where there are no models to choose from.
        if (number := fields.pop("model", None)) is not None and by_number:
            if number not in by_number:
                known = ", ".join(map(str, sorted(by_number)))
                raise DataError(f"{place}: the game has no model {number}; it has {known}")
            sound = by_number[number]
        sounds[name] = sound._replace(**fields)
    return sounds


def match_models(models: Sequence[CarModel]) -> dict[str, CarModel]:
    """For each of our vehicles, the game's model of the same kind that is nearest in length and speed.

    A style file holds no names, so its models are told apart by what they are like.
    """
    matched: dict[str, CarModel] = {}
    for vehicle in MODELS.values():
        alike = [model for model in models if _kind(model.sound) == _kind(vehicle.sound)]
        if alike:
            taken = list(matched.values())
            costs = [_difference(vehicle, model) + REUSE_COST * taken.count(model) for model in alike]
            matched[vehicle.name] = alike[costs.index(min(costs))]
    return matched


def _kind(sound: CarSound) -> str:
    if sound.engine in KIND_BY_ENGINE:
        return KIND_BY_ENGINE[sound.engine]
    if sound.horn >= FIRST_SIREN_HORN:
        return "emergency"
    if sound.sound_fn == BUS:
        return "bus"
    if sound.engine == HEAVY_ENGINE:
        return "truck"
    return "convertible" if sound.convertible else "car"


def _difference(vehicle: Model, model: CarModel) -> float:
    return abs(model.length / vehicle.length - 1) + abs(model.top_speed / vehicle.top_speed - 1)
