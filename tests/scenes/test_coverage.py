"""Between them, the built-in scenes sound everything that the engine can play."""

from collections import defaultdict

import pytest

from sandbox.engine.modes import Mode
from sandbox.engine.music import MusicState
from sandbox.engine.samples import Sample
from sandbox.engine.world import Car, CraneState, HeliState, Kind
from sandbox.scenes import builtin_scenes
from tests.scenes.rig import Game


def row_of(offer, world):
    """The row of the loop tables that made an offer."""
    if offer.kind != "car":
        return offer.kind
    car, sample = world.cars[offer.source], offer.sample
    mine = world.player_kind == Kind.CAR and world.player_id == offer.source
    if sample == Sample.FIRST_ENGINE + car.engine:
        doubled = sample == Sample.MODEL_CAR_ENGINE
        return (
            "engine, airborne" if car.airborne else "engine, doubled" if doubled else f"engine {car.sound_fn}"
        )
    if Sample.FIRST_HORN <= sample < Sample.CAR_ALARM:
        if car.siren:
            return f"siren {car.siren}, horn"
        return "player's horn" if mine else "horn by key" if car.control else "horn by pattern"
    if sample == Sample.CAR_ALARM:
        return f"car alarm {offer.source % 3}"
    if sample in (Sample.SIREN, Sample.FAST_SIREN):
        return f"siren {car.siren}, {'emergency' if car.horn >= 60 else 'fire engine'}"
    if sample == Sample.SKID:
        return "skid, bus" if car.sound_fn == 5 else "skid, player" if mine else "skid, other"
    return sample


@pytest.fixture(scope="module")
def heard():
    heard = defaultdict(set)
    for scene in builtin_scenes():
        game = Game(scene)
        engine = game.engine
        for pcm in game.steps(scene.seconds or 1):
            world = engine.world
            heard["music"].add(engine.music.state)
            heard["kinds"].add(world.player_kind)
            heard["crane"].update(crane.state for crane in world.cranes)
            heard["heli"].add(world.heli and world.heli.state)
            if not pcm.any():
                continue
            if engine.music.sequential and engine.music.stream:
                heard["music"].add("sequential")
            for channel in engine.sounding():
                if channel.voice.volume <= 0:
                    continue
                if offer := getattr(channel, "offer", None):
                    heard["rows"].add(row_of(offer, world))
                    if offer.kind == "car" and game.runner.steps % 4 == 0:
                        car = world.cars[offer.source]
                        heard["fields"].update(name for name in Car.__slots__ if getattr(car, name))
                else:
                    heard[channel.bank].add(channel.sample)
                    heard["handles"].add(channel.name.rstrip("0123456789"))
                    heard["owners"].add(channel.voice.owner.kind)
            if engine.mode is Mode.FRONTEND and engine.cutscene.status() > 0:
                heard["owners"].add("cutscene")
            if any(car and car.enter_delay for car in world.cars):
                heard["fields"].add("enter_delay")
        engine.shutdown()
        heard["music"].add(engine.music.state)
    return heard


def test_every_loop_row_sounds(heard):
    rows = {
        Sample.FIRE, Sample.REVERSING_BEEP, Sample.RADIO_STATIC, Sample.DAMAGED_ENGINE,
        *range(Sample.FIRST_CAR_RADIO, Sample.FIRST_CAR_RADIO + 5),
        *(f"engine {sound_fn}" for sound_fn in range(6)), "engine, airborne", "engine, doubled",
        "siren 1, emergency", "siren 1, fire engine", "siren 2, emergency", "siren 2, fire engine",
        "siren 2, horn", "car alarm 0", "siren 1, horn", "car alarm 2",
        "skid, player", "skid, other", "skid, bus", "player's horn", "horn by key", "horn by pattern",
        "train", "crane", "bell", "alarm", "phone", "heli", "leader",
    }  # fmt: skip
    assert rows - heard["rows"] == set()


@pytest.mark.parametrize(
    ("family", "samples"),
    {
        "doors": range(2),
        "pickups, by PlayUI": range(2, 5),
        "crashes": range(6, 10),
        "footsteps, by PlayAtXY": range(19, 21),
        "screams": range(21, 24),
        "tuning": range(29, 33),
        "guns": range(33, 36),
        "rocket": [Sample.ROCKET],
        "explosion": [Sample.EXPLOSION],
        "pager": [Sample.PAGER],
        "air brake": [Sample.AIR_BRAKE],
        "pause": [Sample.PAUSE],
        "PlayAtObject": range(76, 78),
        "scanner": range(100, 120),
    }.items(),
)
def test_every_family_of_one_shots_sounds(heard, family, samples):
    assert heard["LEVEL001"] & set(samples)


def test_every_handle_and_frontend_sound_is_used(heard):
    assert heard["LEVEL000"] == set(range(16))
    assert {"talk", "scanner", "menu", "cutscene"} <= heard["owners"]
    assert heard["handles"] == {"shot", "pos3d", "talk", "menu", "voice", "stereo", "mono", "draining"}


@pytest.mark.parametrize(
    ("call", "voices"),
    {
        "PlayVoice": range(7),
        "RandomVoice": range(7, 11),
        "PedVoice": range(18, 30),
        "Scream": range(30, 51),
        "VoiceB": range(52, 61),
        "VoiceC": range(62, 70),
    }.items(),
)
def test_every_voice_call_sounds(heard, call, voices):
    assert heard["VOCALCOM"] & set(voices)


def test_every_music_state_is_reached(heard):
    assert heard["music"] == {*MusicState, "sequential"}


def test_every_field_of_the_world_is_used(heard):
    assert heard["fields"] == set(Car.__slots__)
    assert heard["kinds"] == set(Kind)
    assert heard["heli"] >= set(HeliState)
    # A full yard and a spoiled load take a player's meddling: see test_rides.py.
    assert heard["crane"] == set(CraneState) - {CraneState.FULL, CraneState.SPOILED}
