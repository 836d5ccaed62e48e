"""Walk up to each kind of thing, take it over with the ordinary controls, and listen."""

import math

import pytest

from sandbox.engine.music import MusicState
from sandbox.engine.samples import Sample
from sandbox.engine.world import CraneState, HeliState
from sandbox.scenes.city_map import ATTRACTIONS
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.cues import Shot
from sandbox.scenes.models import MODELS
from tests.scenes.rig import Game, in_car, pitch_ratio, rms

CRANE = {"crane": [{"position": [99.5, 82.5]}], "player": {"position": [96.5, 82.5]}}
LOAD = {"name": "load", "position": [103.1, 82.5]}


def board(game, x, y, hint):
    assert game.view.hint == ""
    game.walk_to(x, y)
    assert game.view.hint == hint
    game.press(Press.USE)
    game.hold(2)


def test_a_car_is_silent_until_started_and_then_revs():
    game = Game(player={"position": [18, 71.8]}, car=[{"position": [21, 72.5]}])
    assert rms(game.hold(0.5)) == 0
    board(game, 21, 71.9, "Enter: drive the saloon")
    idle = game.hold(0.5)
    game.hold(5, throttle=1)
    driving = game.hold(0.5, throttle=1)
    assert {Shot.DOOR_OPEN, Shot.DOOR_SHUT, Shot.STARTER} <= set(game.log.samples)
    assert rms(driving) > 1.5 * rms(idle) > 0
    assert pitch_ratio(driving, idle) > 2


def test_a_boat_is_boarded_from_the_jetty_and_revs():
    boat = {"model": "boat", "position": [60.5, 110.5], "heading": "south"}
    game = Game(player={"position": [59, 106.5]}, car=[boat])
    board(game, 59.6, 110.3, "Enter: drive the boat")
    idle = game.hold(0.5)
    game.hold(2.5, throttle=0.5)
    assert pitch_ratio(game.hold(0.5, throttle=0.5), idle) == pytest.approx(36050 / 22050, rel=0.03)
    game.press(Press.USE)
    assert (game.view.riding, game.view.banner) == ("boat", "Nowhere to step out")


def test_the_train_waits_to_be_boarded_and_rumbles_faster():
    game = Game(player={"position": [8, 58]}, train={"position": [4.5, 58]})
    board(game, 5.4, 58, "Enter: drive the train")
    assert rms(game.hold(0.5)) == 0
    game.hold(1.5, throttle=1)
    slow = game.hold(1)
    game.until(lambda view: view.speed == 80, 10, throttle=1)
    assert pitch_ratio(game.hold(1, throttle=1), slow) > 1.6
    game.until(lambda view: view.speed <= 0, 5, handbrake=True)
    game.hold(0.1)
    assert rms(game.hold(0.5)) == 0


def test_the_trains_doors_open_at_stations_only():
    game = Game()
    game.hold(0.1, attraction="train")
    game.hold(1, handbrake=True)
    assert game.view.trains[0].doors == 1
    game.hold(3, throttle=1)
    game.hold(2, handbrake=True)
    game.hold(0.1)
    game.hold(1, handbrake=True)
    assert (game.view.speed, game.view.trains[0].doors) == (0, 0)
    assert game.log.samples.count(Shot.TRAIN_DOORS) == 2


def test_left_alone_the_train_serves_both_stations_and_wrecks_what_is_on_the_line():
    game = Game(
        train={"position": [60, 4.5], "speed": 60},
        player={"position": [80, 7]},
        car=[{"position": [80, 4.5]}],
    )
    for station_x in (119.5, 4.5):
        game.until(lambda view: view.trains[0].doors == 0, 12)
        game.until(lambda view: view.trains[0].doors == 1, 25)
        assert game.view.trains[0].carriages[0][0] == pytest.approx(station_x * 64)
    assert Shot.TRAIN_WRECK in game.log.samples


def test_a_crane_works_harder_when_it_swings():
    game = Game(**CRANE)
    board(game, 98.6, 82.5, "Enter: work the crane")
    idle = game.hold(1)
    game.hold(0.6, steer=1)
    swinging = game.hold(1, steer=1)
    assert rms(swinging) == pytest.approx(2 * rms(idle), rel=0.1)
    assert pitch_ratio(swinging, idle) == pytest.approx(14000 / 12000, rel=0.02)


def test_the_player_lifts_a_car_with_the_crane_and_puts_it_elsewhere():
    game = Game(**CRANE, car=[LOAD])
    game.hold(0.1, attraction="crane")
    assert game.view.hint == "Space: pick it up"
    game.hold(2.5, handbrake=True)
    assert game.view.vehicles[0].altitude > 80
    game.hold(2, steer=1)
    game.hold(3, handbrake=True)
    car = game.view.vehicles[0]
    assert (car.altitude, car.damage) == (0, 0)
    assert math.dist((car.x, car.y), (103.1 * 64, 82.5 * 64)) > 200


def test_a_tap_that_falls_between_two_steps_still_works_the_hook():
    game = Game(**CRANE, car=[LOAD])
    game.hold(0.1, attraction="crane")
    game.runner.control(Controls(handbrake=True, presses=(Press.HANDBRAKE,)))
    game.until(lambda view: view.vehicles[0].altitude > 80, 3)


def test_the_cranes_key_always_finds_the_hook_over_its_car():
    game = Game("city")
    for attraction in ("crane", "boat", "crane"):
        game.hold(0.1, attraction=attraction)
        assert (game.view.hint == "Space: pick it up") == (attraction == "crane")
        game.hold(0.5, steer=1)


def test_a_crane_falls_silent_when_both_bays_are_full():
    game = Game(**CRANE, car=[LOAD, {"position": [99.5, 78.9]}])
    game.until(lambda view: view.cranes[0].state == CraneState.FULL, 2)
    assert rms(game.hold(0.5)) == 0


def test_a_crane_will_not_lift_a_wreck():
    game = Game(**CRANE, car=[LOAD], event=[{"at": 0, "do": "explode", "who": "load"}])
    game.until(lambda view: view.cranes[0].state == CraneState.SPOILED, 5)


def test_the_helicopters_rotor_winds_up_to_fly_and_down_to_land():
    game = Game(player={"position": [104.5, 22]}, helicopter={"position": [104.5, 19.5], "landed": True})
    board(game, 104.5, 20.3, "Enter: fly the helicopter")
    game.hold(1)
    waiting = game.hold(1)
    game.until(lambda view: view.heli.state == HeliState.FLY_OUT, 3, handbrake=True)
    game.hold(1, throttle=1)
    game.hold(2)
    assert pitch_ratio(game.hold(1), waiting) == pytest.approx(22000 / 16000, rel=0.02)
    game.until(lambda view: view.hint == "Space: land", 3, throttle=0.25)
    game.until(lambda view: view.altitude == 0, 4, handbrake=True)
    game.hold(0.5)
    assert pitch_ratio(game.hold(1), waiting) == pytest.approx(1, rel=0.02)
    game.press(Press.USE)
    assert game.view.riding == "foot"
    assert game.view.x < 101 * 64


def test_no_two_models_sound_or_handle_alike():
    audio, speeds = set(), set()
    for name, model in MODELS.items():
        game = in_car(name, (10, 121) if model.floats else (20, 72.5))
        audio.add(game.hold(1, throttle=1, steer=0.25, horn=True).tobytes())
        speeds.add((game.view.speed, game.view.heading))
    assert len(audio) == len(speeds) == len(MODELS) >= 13


def test_each_number_key_hands_over_the_controls_and_the_radio_follows():
    game = Game("city")
    rides = {}
    for attraction in ATTRACTIONS:
        game.hold(0.2, attraction=attraction.name)
        view, music = game.view, game.engine.music
        rides[attraction.name] = view.riding
        if view.riding in ("car", "boat"):
            model = next(car.model for car in view.vehicles if car.owner == view.ride)
            assert (music.state, music.station) == (MusicState.STATION, MODELS[model].sound.radio)
        else:
            assert "no radio" in view.radio_note.lower()
    assert set(rides.values()) == {"car", "train", "crane", "heli", "boat", "foot"}


def test_a_scene_without_the_motor_show_gains_it():
    game = Game()
    game.hold(0.1, attraction="cars")
    assert {car.model for car in game.view.vehicles} == {n for n, model in MODELS.items() if not model.floats}


def test_a_tap_switches_the_siren_and_holding_changes_its_tone():
    game = in_car("police")

    def sirens():
        return {loop.sample for loop in game.engine.loops if loop.offer} & {Sample.SIREN, Sample.FAST_SIREN}

    game.press(Press.HORN)
    game.hold(0.2)
    assert sirens() == {Sample.SIREN}
    game.hold(0.6, horn=True)
    assert sirens() == {Sample.FAST_SIREN}
    game.hold(0.2)
    assert sirens() == {Sample.SIREN}
    game.press(Press.HORN)
    game.hold(0.2)
    assert sirens() == set()
