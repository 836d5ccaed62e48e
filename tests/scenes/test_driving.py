import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engine.samples import Sample
from sandbox.scenes.city_map import Ground
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.cues import Shot
from sandbox.scenes.models import MODELS
from sandbox.scenes.terrain import WALLS, ground_at
from tests.scenes.rig import Game, in_car


@pytest.mark.parametrize(("speed", "skids"), [(12, False), (30, True)])
def test_tyres_let_go_only_in_a_fast_corner(speed, skids):
    game = in_car(position=(70, 98), speed=speed)
    game.hold(0.7, throttle=speed / 30, steer=-1)
    assert (Sample.SKID in game.log.samples) == skids == game.view.vehicles[0].skidding


def test_an_axis_that_is_not_a_number_is_refused():
    with pytest.raises(ValueError, match="NaN"):
        Controls(throttle=math.nan)


def test_the_handbrake_turns_a_car_more_sharply():
    turned = []
    for handbrake in (False, True):
        game = in_car(position=(70, 98), speed=28)
        game.hold(0.6, steer=-1, handbrake=handbrake)
        turned.append(-game.view.heading)
    assert turned[1] > 1.5 * turned[0] > 0


def test_the_brake_stops_a_truck_and_then_backs_it_up_beeping():
    game = in_car("truck", speed=15)
    game.until(lambda view: view.speed <= 0, 1, throttle=-1)
    assert Sample.REVERSING_BEEP not in game.log.samples
    game.hold(1.5, throttle=-1)
    assert game.view.speed < -5
    assert Sample.REVERSING_BEEP in game.log.samples


@pytest.mark.parametrize(
    ("speed", "crash"), [(6, Shot.CRASH_LIGHT), (14, Shot.CRASH_MEDIUM), (30, Shot.CRASH_HEAVY)]
)
def test_a_harder_crash_sounds_harder_and_passes_its_momentum_on(speed, crash):
    game = in_car(speed=speed, others=[{"position": [21.5, 72.5]}])
    game.until(lambda view: view.vehicles[1].x > 21.5 * 64, 1)
    game.hold(0.01)
    assert crash in game.log.samples
    assert game.view.vehicles[1].speed > game.view.vehicles[0].speed


@settings(max_examples=40)
@given(st.sampled_from([n for n, m in MODELS.items() if not m.floats]), st.integers(0, 359), st.floats(-1, 1))
def test_nothing_drives_through_a_wall(model, heading, steer):
    game = in_car(model, (22, 62), heading=heading, speed=MODELS[model].top_speed)
    for _ in game.steps(1.5, throttle=1, steer=steer):
        assert ground_at(game.city.player.x, game.city.player.y) not in WALLS


def test_a_car_with_its_nose_to_a_wall_can_steer_off_it():
    game = in_car(position=(78, 53.5), heading="south")
    game.hold(1.5, throttle=1)
    assert abs(game.view.speed) < 1
    game.until(lambda view: view.speed > 8, 4, throttle=1, steer=1)


def test_a_burning_car_explodes_and_throws_its_driver_clear():
    game = in_car(position=(78, 50), heading="south", speed=30, damage=95)
    game.until(lambda view: view.vehicles[0].burning, 1, throttle=1)
    game.until(lambda view: view.riding == "foot", 6)
    assert {Shot.CRASH_WALL, Sample.FIRE, Shot.EXPLOSION} <= set(game.log.samples)
    assert game.view.vehicles[0].wrecked


@pytest.mark.parametrize(("throttle", "outcome"), [(1, Shot.CAR_LANDS), (0.25, Shot.SPLASH)])
def test_the_ramp_clears_the_pond_only_at_speed(throttle, outcome):
    game = Game()
    game.hold(0.1, attraction="ramp")
    game.until(lambda view: outcome in game.log.samples, 8, throttle=throttle)
    assert (game.view.x > 95 * 64) == (outcome == Shot.CAR_LANDS)


def test_a_car_that_sinks_is_replaced_on_the_road():
    game = in_car("jeep", (50, 104), heading="south")
    game.until(lambda view: view.cuts, 5, throttle=1)
    assert (game.view.ride_name, ground_at(game.view.x, game.view.y)) == ("jeep", Ground.ROAD)


@pytest.mark.parametrize("attraction", ["train", "crane", "helicopter", "boat", "ramp", "square"])
def test_reset_gives_a_sound_car_on_the_road_from_anywhere(attraction):
    game = Game()
    game.hold(1.5, attraction=attraction, throttle=1)
    game.press(Press.RESET)
    view = game.view
    assert (view.riding, view.damage, ground_at(view.x, view.y)) == ("car", 0, Ground.ROAD)


def test_the_sound_code_is_told_where_a_crash_has_left_each_car():
    game = in_car(speed=20, others=[{"position": [23, 72.5]}])
    for _ in game.steps(1, throttle=1):
        heard = [car.x for car in game.engine.world.cars]
        assert heard == [int(car.x * 65536) for car in game.view.vehicles]
    assert game.view.damage


def test_the_tanks_rocket_is_followed_by_its_sound_and_wrecks_a_car():
    game = in_car("tank", others=[{"position": [28, 72.5]}])
    game.press(Press.FIRE)
    game.hold(0.3)
    (rocket,) = game.view.rockets
    assert game.engine.world.movers[rocket.owner].x == int(rocket.x * 65536)
    assert any(shot.follows and shot.voice.owner == rocket.owner for shot in game.engine.one_shots())
    game.until(lambda view: view.vehicles[1].wrecked, 2)
    assert not game.engine.world.movers


def test_a_rocket_that_hits_nothing_blows_up_within_earshot():
    game = in_car("tank", position=(76, 36), heading=45)
    game.press(Press.FIRE)
    game.until(lambda view: not view.rockets, 2)
    assert Shot.EXPLOSION in game.log.samples


def test_a_frenzy_crate_gives_every_weapon_and_each_has_its_sound():
    game = Game(player={"position": [20, 72]}, crate=[{"contents": "frenzy", "position": [21, 72]}])
    game.walk_to(21, 72)
    for _ in range(6):
        game.hold(0.1, fire=True)
        game.hold(1.4, presses=(Press.NEXT_WEAPON,))
    guns = {Shot.PUNCH, Shot.PISTOL, Shot.MACHINE_GUN, Shot.SHOTGUN, Shot.FLAMETHROWER, Shot.ROCKET}
    assert {Shot.CRATE_BREAK, Shot.PICKUP_POWER, *guns} <= set(game.log.samples)


@pytest.mark.parametrize(("throttle", "shocked"), [(1, False), (0, True)])
def test_the_rails_shock_only_those_who_linger(throttle, shocked):
    game = Game(player={"position": [50, 4.9]})
    game.hold(1.5, throttle=throttle)
    assert (Shot.ELECTROCUTED in game.log.samples) == shocked


def test_headings_never_jump_so_that_a_window_can_interpolate_them():
    game = Game()
    game.hold(0.1, attraction="train")
    heading = game.view.heading
    for _ in game.steps(20, throttle=1):
        assert abs(game.city.train.heading - heading) < 0.3
        heading = game.city.train.heading
    assert heading > 3 * math.pi
