import math
import pickle

import pytest

from sandbox.engine.data import Tables
from sandbox.engine.samples import Sample
from sandbox.options import RunOptions
from sandbox.scenes.city_map import DISTRICTS, Ground
from sandbox.scenes.controls import HANDS_OFF, Press
from sandbox.scenes.cues import Announcer, Shot
from sandbox.scenes.terrain import district_at, ground_at
from tests.scenes.random_drive import drive
from tests.scenes.rig import Game, in_car, sounds


@pytest.mark.parametrize("throttle", [0, 0.5])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_free_play_starts_with_the_radio_on_and_a_police_car_passing_fast(seed, throttle):
    game = Game("city", RunOptions(seed=seed))

    def passing(view):
        sirens = [car for car in view.vehicles if car.model == "police" and car.flashing and car.speed > 20]
        return any(math.hypot(car.x - view.x, car.y - view.y) < 200 for car in sirens)

    game.until(passing, 15, throttle=throttle)
    assert game.view.riding == "car"
    assert Sample.SIREN in game.log.samples
    assert game.engine.music.stream.volume > 0


def test_the_keys_reach_every_station_and_each_of_its_tracks():
    game = in_car(tables={"music": "radio"})
    heard = set()
    for _ in range(6):
        game.press(Press.NEXT_STATION)
        for _ in range(3):
            game.press(Press.NEXT_TRACK)
            heard.add((game.engine.music.station, game.engine.music.playing_track))
    assert heard == {(station, track) for station in range(6) for track in Tables().stations[station]}
    game.press(Press.PREVIOUS_STATION, Press.PREVIOUS_STATION)
    assert game.engine.music.station == 5


def test_the_crowd_keeps_forty_cars_in_earshot_on_the_road_and_apart():
    city = Game("crowd").city
    counts = []
    for frame in range(1400):
        city.step(HANDS_OFF)
        if frame % 20 == 0:
            cars = city.traffic.cars
            counts.append(sum(city.distance(car.x, car.y) < 1024 for car in cars))
            assert all(ground_at(car.x, car.y) == Ground.ROAD for car in cars)
            for n, car in enumerate(cars):
                assert all(car.gap_to(other.x, other.y) > other.radius for other in cars[:n])
    assert min(counts) >= 36
    assert sum(counts) / len(counts) > 39


def test_traffic_waits_at_a_red_light():
    game = Game(
        player={"position": [55, 45]}, car=[{"position": [51.5, 44], "heading": "south", "driver": "traffic"}]
    )
    game.until(lambda view: view.green == "y", 10)
    assert game.view.vehicles[0].speed < 1
    assert 48 < game.view.vehicles[0].y / 64 < 48.5
    game.until(lambda view: view.vehicles[0].y > 55 * 64, 3)


def test_a_blocked_driver_hoots_and_then_goes_round_without_touching():
    game = in_car(position=(44, 73.5), others=[{"position": [37, 73.5], "driver": "traffic"}])
    game.until(lambda view: view.vehicles[1].honking, 4)
    game.until(lambda view: view.vehicles[1].x > 46 * 64, 8)
    assert game.view.x == 44 * 64


def test_a_bus_calls_at_its_stop_with_a_hiss():
    game = Game(
        player={"position": [44, 54.6]}, car=[{"model": "bus", "position": [38, 53.5], "driver": "traffic"}]
    )
    game.until(lambda view: Sample.AIR_BRAKE in game.log.samples, 4)
    assert game.view.vehicles[0].x / 64 == pytest.approx(45, abs=1.2)
    game.until(lambda view: view.vehicles[0].speed > 3, 4)


def test_a_shot_scatters_people_and_stops_the_chant_for_a_while():
    game = Game(
        city={"pedestrians": 60, "procession": True}, player={"position": [62, 55], "weapon": "pistol"}
    )
    game.hold(0.5)
    game.press(Press.FIRE)
    assert sum(person.pose == "run" for person in game.view.people) > 8
    assert game.engine.world.leader is None
    assert game.log.voices
    game.hold(4)
    assert game.log.samples.count(Sample.CHANT) == 2


def test_a_phone_gives_a_job_that_can_be_done():
    game = Game(city={"phones": True}, player={"position": [57, 54.5]})
    game.until(lambda view: view.hint == "Enter: answer the phone", 1)
    game.press(Press.USE)
    assert district_at(*game.view.goal) in game.view.subtitle
    game.hold(4.5)
    assert Sample.PAGER in game.log.samples
    for _ in range(2):
        game.city.player.cut_to(game.view.goal)
        game.hold(0.1)
    assert game.log.voices == [Announcer.CHECKPOINT, Announcer.PASSED]
    assert game.view.countdown is None


def test_a_jump_to_an_attraction_drops_the_job():
    game = Game(city={"phones": True}, player={"position": [57, 54.5]})
    game.until(lambda view: view.hint == "Enter: answer the phone", 1)
    game.press(Press.USE)
    assert game.view.pager
    game.hold(0.1, attraction="train")
    assert (game.view.pager, game.view.countdown, game.view.banner) == ("", None, "Train")


def test_robbing_the_bank_is_reported_rightly_and_ends_in_arrest():
    game = Game(city={"police": True}, player={"position": [62, 49.6]})
    game.press(Press.USE)
    game.until(lambda view: Sample.SIGN_OFF in game.log.words, 8)
    district = Sample.FIRST_DISTRICT + DISTRICTS.index("Grand Avenue")
    assert game.log.words[1:] == [Sample.TEN, 0x5C, 0x61, Sample.SOUTH, district, Sample.SIGN_OFF]
    assert Sample.BELL in game.log.samples
    game.until(lambda view: Announcer.ARRESTED in game.log.voices, 15)
    assert game.view.wanted == 0


def test_taking_a_driven_car_is_reported_as_stolen():
    taxi = {"model": "taxi", "position": [16.5, 73.5], "driver": "script"}
    game = Game(city={"police": True}, player={"position": [16.5, 74.2]}, car=[taxi])
    game.press(Press.USE)
    game.hold(0.5)
    assert game.view.subtitle == "Scanner: 10-28 (stolen car) in north-west Riverside"
    assert Shot.PULLED_OUT in game.log.samples


def test_the_police_can_be_lost():
    game = Game(city={"police": True}, player={"position": [41, 117], "weapon": "pistol"})
    game.press(Press.FIRE)
    assert game.view.wanted == 2
    game.until(lambda view: Announcer.ESCAPED in game.log.voices, 16)


def test_the_seed_decides_the_traffic():
    first, again, other = (Game("city", RunOptions(seed=seed)).hold(2).tobytes() for seed in (7, 7, 8))
    assert first == again != other


def test_a_view_is_small_and_survives_pickling():
    game = Game("city")
    game.hold(1, attraction="cars")
    packed = pickle.dumps(game.view)
    assert pickle.loads(packed) == game.view
    assert len(packed) < 12_000


@pytest.mark.parametrize("seed", [11, 12])
def test_random_controls_break_nothing(seed):
    assert list(drive(sounds(), seed, seconds=90)) == []
