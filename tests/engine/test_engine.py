import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engine.calls import CALLS
from sandbox.engine.data import Tables
from sandbox.engine.engine import Engine
from sandbox.engine.formats.bank import Bank
from sandbox.engine.modes import Mode
from sandbox.engine.observer import Why
from sandbox.engine.players.choose import PlayerOptions, open_player
from sandbox.engine.players.handle import Owner
from sandbox.engine.timer import Timer
from sandbox.engine.world import BLOCK, Car, SndWorld
from sandbox.errors import DataError
from sandbox.traces.replay import describe
from sandbox.traces.schema import FIELDS
from tests.engine.rig import STEP, Diary, ToneData, car, driving, game, level, pitch, playing, run, street

DATA = ToneData()
any_cars = st.builds(
    Car,
    **{
        name: st.integers(-2, 12) | st.integers(-200, 200)
        for name in FIELDS[Car].keys() - {"x", "y", "engine_on"}
    }
    | dict.fromkeys(["enter_delay", "burning", "damage"], st.sampled_from([0, 0, 0, 1, 70, 101]))
    | dict.fromkeys("xy", st.integers(-9, 9).map(BLOCK.__mul__)),
    engine_on=st.sampled_from([1, 1, 1, 0]),
)


def test_a_nearer_shot_takes_the_farthest_channel_and_a_farther_one_is_dropped():
    engine = game()
    engine.observer = diary = Diary()
    for number, blocks in enumerate([5, 9, 7, 10, 1]):
        engine.effects.play_at(blocks * BLOCK, 0, 0, 6, owner=Owner("effect", number))
    assert [shot.voice.owner.number for shot in engine.one_shots()] == [0, 4, 2]
    assert diary.reasons == [(("effect", 3), Why.SHOTS_BUSY), (("effect", 1), Why.CHANNEL_TAKEN)]


def test_the_observer_hears_why_each_car_is_silent():
    engine = game()
    engine.observer = diary = Diary()
    run(engine, street(car(20), car(engine_on=0), car(damage=101), *(car(n) for n in range(11))))
    assert [why for _, why in diary.reasons] == [Why.OUT_OF_RANGE, Why.ENGINE_OFF, Why.WRECKED]
    assert diary.left_out == [("car", 13)]


@settings(max_examples=30)
@given(st.lists(st.lists(any_cars, min_size=14, max_size=18), min_size=2, max_size=3), st.integers(0, 20))
def test_an_observer_changes_nothing(worlds, player_id):
    plain, observed = game(music=True, data=DATA), game(music=True, data=DATA)
    observed.observer = Diary()
    for cars in worlds:
        world = SndWorld(cars=cars, player_id=player_id)
        assert np.array_equal(run(plain, world), run(observed, world))
        assert describe(plain) == describe(observed)
        assert [loop.rate_slew_hz for loop in plain.loops] == [loop.rate_slew_hz for loop in observed.loops]


@given(
    st.lists(
        st.tuples(st.sampled_from(sorted(CALLS)), st.integers(-3, 140) | st.integers(-(2**31), 2**31 - 1)),
        max_size=40,
    )
)
def test_no_calls_break_the_engine_or_leak_a_handle(calls):
    engine = game(music=True, data=DATA)
    for name, number in calls:
        part, method, arguments = CALLS[name]
        target = getattr(getattr(engine, part) if part else engine, method)
        with contextlib.suppress(DataError):
            if callable(target):
                target(*["x" * (number % 120) if word == "text" else number for word in arguments.split()])
        run(engine)
    engine.shutdown()
    engine.render(5 * 22050)
    assert not engine.frontend_draining()
    assert engine.driver.voices == engine.driver.streams == []


def test_a_missing_bank_fails_the_call_and_the_old_one_plays_on():
    engine = game()
    with pytest.raises(DataError, match="LEVEL003"):
        engine.reset(3)
    assert engine.bank_number == 1 and level(run(engine, street(car()))) > 0


def test_two_engines_share_nothing():
    alone = game(data=DATA)
    alone.effects.play_at_object(0, 0, 0)
    first, second = game(data=DATA), game(data=DATA)
    for engine in (first, second):
        engine.effects.play_at_object(0, 0, 0)
    assert np.array_equal(run(first), run(alone)) and np.array_equal(run(second, steps=2)[STEP:], run(alone))


def test_with_the_sound_option_off_no_mode_or_timer_starts():
    engine = Engine(DATA, sound=False)
    engine.enter_game()
    engine.timer.set_enabled(True)
    engine.timer.start()
    assert engine.mode is Mode.NONE and engine.timer.wait_ticks(3)


def test_a_demo_without_music_plays_only_effects():
    engine = Engine(DATA, music=False)
    engine.enter_game()
    assert level(run(engine, steps=30)) == 0 < level(run(engine, street(car())))


@given(st.sampled_from([22050, 44100, 48000, 96000]), st.integers(0, 5000), st.integers(1, 5))
def test_the_timer_knows_the_first_frame_at_which_a_tick_is_due(rate, already, more):
    timer = Timer(rate)
    timer.start()
    timer.advance(already)
    wanted = timer.ticks() + more
    timer.advance(timer.frames_until(wanted) - 1)
    assert timer.ticks() == wanted - 1
    timer.advance(1)
    assert timer.ticks() == wanted


def test_reloading_restarts_only_the_loop_whose_sample_changed_and_keeps_the_music():
    data = ToneData()
    engine = game(music=True, data=data)
    run(engine, driving(car(), car(1, engine=1)), 30)
    kept, position = playing(engine)[0].voice.seeks, engine.music.stream.position
    bank = data.banks["LEVEL001"]
    data.banks["LEVEL001"] = Bank.of((b"\x80" if n == 0x2D else bank.sample(n), 11025) for n in range(131))
    engine.reload_data()
    engine.update()
    other, own = playing(engine)
    assert (other.voice.seeks, own.voice.clip.length) == (kept, 1)
    assert (engine.music.stream.position, engine.music.stream.volume) == (position, 127)


def test_a_station_of_extra_tracks_goes_on_to_the_next_by_itself():
    data = ToneData()
    data.track_count = 12
    engine = Engine(data, tables=Tables(stations=[(10, 11)]))
    engine.enter_game()
    heard = run(engine, driving(car(engine_on=0)), 90)[:, 0]
    levels = heard[heard > 0]
    changes = levels[np.flatnonzero(np.diff(levels, prepend=0))]
    assert np.round(changes / 1000 * 128 / 108).tolist() == [12, 11, 12]


class TestModernPlacement:
    @staticmethod
    def soft(**keywords):
        return game(
            driver=open_player(PlayerOptions("soft", rate_hz=22050, bus=False)), data=DATA, **keywords
        )

    def test_it_has_as_many_loops_as_3d_samples(self):
        engine = self.soft()
        run(engine, street(*(car(n / 4) for n in range(40))))
        assert len(playing(engine)) == 32

    def test_a_one_shot_fades_with_distance_and_is_gone_at_the_edge_of_earshot(self):
        levels = []
        for blocks in (1, 4, 8, 15.99):
            engine = self.soft()
            engine.effects.play_at(0, int(blocks * BLOCK), 0, 6)
            levels.append(level(run(engine, steps=4)))
        assert levels[1] / levels[0] == pytest.approx(6 / np.hypot(16, 2), rel=0.02)
        assert levels[2] / levels[0] == pytest.approx(6 / np.hypot(32, 2), rel=0.02)
        assert levels[3] < levels[0] / 1000

    def test_loops_follow_the_sfx_level_and_zero_can_be_undone(self):
        engine, levels = self.soft(), []
        for sfx in (7, 0, 4):
            engine.levels.set_sfx_level(sfx)
            levels.append(level(run(engine, street(car()), 6)[-2 * STEP :]))
        assert (levels[1], levels[2] / levels[0]) == (0, pytest.approx(73 / 127, rel=0.02))

    def test_a_siren_is_half_as_loud_behind_its_car(self):
        toward, away = (
            level(run(self.soft(), street(car(-8, heading=heading, siren=1, horn=127, engine_on=0)), 4))
            for heading in (0, np.pi)
        )
        assert away / toward == pytest.approx(0.5, rel=0.02)

    def test_cars_of_one_model_are_a_quarter_tone_apart(self):
        first, second = (pitch(run(self.soft(), street(*cars), 8)) for cars in ([car()], [None, car()]))
        assert second / first == pytest.approx(2 ** (1 / 24), rel=0.001)

    def test_the_players_own_engine_is_not_shifted(self):
        world = driving(car(1, vx=-30))
        assert pitch(run(self.soft(), world, 8)) == pytest.approx(pitch(run(game(), world, 8)), rel=0.001)

    def test_a_following_sound_moves_with_its_owner_and_ends_with_it(self):
        engine, rocket = self.soft(), Owner("effect", 1)
        engine.effects.play_at(0, 0, 0, 6, owner=rocket, follow=True)
        for blocks, louder in ((-3, 0), (3, 1)):
            pcm = run(engine, street(movers={rocket: car(blocks)}), 2)[STEP:]
            assert level(pcm[:, louder]) > 10 * level(pcm[:, 1 - louder])
        assert level(run(engine, street(), 2)[STEP:]) == 0

    def test_a_track_never_has_its_channels_swapped(self):
        pcm = run(self.soft(music=True, time=3), driving(car(engine_on=0)), 28)
        assert pcm[:, 0].any() and not pcm[:, 1].any()

    def test_changing_player_keeps_the_music_and_brings_the_loops_back(self):
        engine = game(music=True, data=DATA)
        run(engine, driving(car()), 30)
        for name in ("soft", "miles"):
            position = engine.music.stream.position
            engine.change_driver(open_player(PlayerOptions(name)))
            assert abs(engine.music.stream.position - position) < 4
            run(engine)
            assert [channel.sample for channel in engine.sounding()] == [0x2D]
