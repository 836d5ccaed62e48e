"""For each sample, a situation in which the game plays it. The engine then decides rate, volume and pan."""

from collections.abc import Mapping
from dataclasses import dataclass

from sandbox.assets.manifest import CUTSCENE, LEVEL, MUSIC, Entry
from sandbox.engine.car_loops import CAR_RADIOS, FIRST_SIREN_HORN, HEAVY_ENGINE, REVERSE
from sandbox.engine.engine import Engine
from sandbox.engine.formats.bank import FRONTEND_BANK, VOICE_BANK
from sandbox.engine.formats.cars import CarSound
from sandbox.engine.samples import Sample
from sandbox.engine.world import BLOCK, Body, Car, Crane, CraneState, Heli, HeliState, SndWorld, Train
from sandbox.scenes import train
from sandbox.scenes.cues import Shot
from sandbox.scenes.models import MODELS, Model

OWN_SLOT = 2
"""A car in this slot has the plainest of the three kinds of theft alarm."""
AHEAD = (0, -BLOCK, 0)
"""The listener is at the origin."""
PICKUPS = (Shot.PICKUP_WEAPON, Shot.PICKUP_BONUS, Shot.PICKUP_POWER)
NOISES = (*range(Sample.FIRST_TUNING, Shot.PISTOL), Sample.PAGER, Sample.PAUSE)
CAR_STATES: dict[int, tuple[str, dict[str, int]]] = {
    Sample.CAR_ALARM: ("A car's theft alarm", {"siren": 1}),
    Sample.SKID: ("Your car slides", {"skid": 21, "speed": 20}),
    Sample.FAST_SIREN: ("A police car, its horn held", {"siren": 2, "horn": FIRST_SIREN_HORN}),
    Sample.SIREN: ("A police car", {"siren": 1, "horn": FIRST_SIREN_HORN}),
    Sample.REVERSING_BEEP: ("A truck reverses", {"gear": REVERSE, "speed": 3, "engine": HEAVY_ENGINE}),
    Sample.RADIO_STATIC: ("Your radio, in a tunnel", {}),
    Sample.FIRE: ("A burning car", {"burning": 1}),
    **{
        sample: ("A convertible's radio", {"convertible": 1, "radio": radio})
        for radio, sample in CAR_RADIOS.items()
    },
}


@dataclass(frozen=True, slots=True)
class Setting:
    description: str
    mover: Car | Train | None = None
    """What has a speed that bears on the sound."""
    top_speed: int = 0


def stage(engine: Engine, entry: Entry, city: int, car_sounds: Mapping[str, CarSound]) -> Setting:
    """Start a new engine's mode, and make it play `entry` now or in its next update."""
    number = entry.number
    engine.levels.set_music_enabled(entry.bank == LEVEL and number == Sample.RADIO_STATIC)
    if entry.bank in (FRONTEND_BANK, CUTSCENE):
        engine.enter_frontend()
        (engine.cutscene.play if entry.bank == CUTSCENE else engine.effects.play_frontend)(number)
        return Setting("A cutscene" if entry.bank == CUTSCENE else "The menu")
    engine.enter_game()
    engine.reset(city)
    if entry.bank == MUSIC:
        engine.music.request(number)
        return Setting("The radio")
    if entry.bank == VOICE_BANK:
        engine.voices.play(number)
        return Setting("A voice")
    if entry.loop:
        return _stage_car(engine, number, car_sounds) or _stage_machine(engine, number)
    if entry.words:
        engine.scanner.queue = [number]
        return Setting("The police scanner")
    if number in NOISES:
        engine.effects.start_noise(number)
        return Setting("Inside the car")
    (engine.effects.play_ui if number in PICKUPS else engine.effects.play_at)(*AHEAD, number)
    return Setting("A block ahead, detuned by chance")


def _stage_car(engine: Engine, sample: int, car_sounds: Mapping[str, CarSound]) -> Setting | None:
    car = Car(engine_on=1, control=1)
    fleet = [(model, car_sounds.get(name, model.sound)) for name, model in MODELS.items()]
    if sample in CAR_STATES:
        description, state = CAR_STATES[sample]
        setting = Setting(description)
        if sample == Sample.RADIO_STATIC:
            engine.host.covered = [(-BLOCK, -BLOCK, BLOCK, BLOCK)]
    elif Sample.FIRST_HORN <= sample < Sample.CAR_ALARM:
        lowest = 10 * (sample - Sample.FIRST_HORN)
        model, sound = _first(fleet, "horn", range(lowest, lowest + 10))
        setting, state = Setting(f"Your {model.label}'s horn"), {"horn": sound.horn, "horn_time": 1}
    elif Sample.FIRST_ENGINE <= sample < Sample.FIRST_HORN and sample != Sample.TRAIN:
        number = sample - Sample.FIRST_ENGINE
        model, sound = _first(fleet, "engine", range(number, number + 1))
        setting = Setting(f"Your {model.label}", car, round(model.top_speed))
        state = {"engine": number, "sound_fn": sound.sound_fn, "fast_change": sound.fast_change}
    else:
        return None
    for field, value in state.items():
        setattr(car, field, value)
    engine.set_world(SndWorld(cars=[*[None] * OWN_SLOT, car], player_id=OWN_SLOT, view_id=OWN_SLOT))
    return setting


def _first(fleet: list[tuple[Model, CarSound]], field: str, values: range) -> tuple[Model, CarSound]:
    """The first model whose sound has one of these values, or else the first of all, refitted."""
    refitted = fleet[0][0], fleet[0][1]._replace(**{field: values[0]})
    return next((pair for pair in fleet if getattr(pair[1], field) in values), refitted)


def _stage_machine(engine: Engine, sample: int) -> Setting:
    x, y, _ = AHEAD
    world = engine.world
    match sample:
        case Sample.TRAIN:
            world.trains = [Train(x=x, y=y, pan_x=x)]
            return Setting("The train, which is silent at rest", world.trains[0], train.TOP_SPEED)
        case Sample.CRANE:
            world.cranes = [Crane(x=x, y=y, state=CraneState.CARRY)]
        case Sample.HELICOPTER:
            world.heli = Heli(x=x, y=y, state=HeliState.FLY_IN)
        case Sample.CHANT:
            world.leader = Body(x=x, y=y)
        case Sample.BELL:
            engine.emitters.set_bell(0, *AHEAD)
        case Sample.PHONE:
            engine.emitters.set_phone(0, *AHEAD)
        case Sample.COUNTDOWN:
            engine.emitters.enable_alarm()
            return Setting("The pager")
    return Setting("A block ahead")
