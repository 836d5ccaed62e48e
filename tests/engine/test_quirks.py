"""One test for each row of docs/quirks.md."""

import numpy as np
import pytest

from sandbox.engine.formats.bank import Bank
from sandbox.engine.samples import Sample
from sandbox.engine.timer import Timer
from sandbox.engine.world import BLOCK, Heli, HeliState
from tests.engine.rig import RATE, STEP, ToneData, car, driving, game, level, pitch, playing, run, street

ROOF = [(-BLOCK, -BLOCK, BLOCK, BLOCK)]


def test_earshot_is_a_diamond():
    assert level(run(game(), street(car(13, 0)))) > 0
    assert level(run(game(), street(car(8.5, 8.5)))) == 0


@pytest.mark.parametrize(
    "play",
    [
        lambda engine, y: engine.effects.play_at(0, y, 0, 6),
        lambda engine, y: engine.voices.play_cop(0, y, 0, 0x15, 0),
    ],
)
def test_one_shots_and_voices_are_as_loud_far_away_as_close_by(play):
    near, far = game(), game()
    play(near, 0)
    play(far, 15 * BLOCK)
    assert level(run(near)) == level(run(far)) > 0


def test_every_one_shot_is_detuned_alternately_up_and_down():
    engine, pitches = game(), []
    for _ in range(6):
        engine.effects.play_at(0, 0, 0, 6)
        pitches.append(pitch(run(engine, steps=30)))
    assert np.sign(np.array(pitches) - 441).tolist() == [1, -1] * 3


def test_the_engine_note_drops_at_every_tenth_speed():
    slower, faster = (pitch(run(game(), driving(car(speed=speed)), 8)) for speed in (9, 10))
    assert faster < 0.6 * slower


def test_doppler_adds_the_same_hz_to_every_rate():
    bends = []
    for sound_fn in (0, 1):
        engine = game()
        run(engine, street(car(0, 5, sound_fn=sound_fn)))
        before = playing(engine)[0].rate_hz
        run(engine, street(car(0, 4.75, sound_fn=sound_fn)))
        bends.append(playing(engine)[0].rate_hz - before)
    assert bends == [BLOCK // 4 // 3000] * 2


def test_a_rate_within_one_percent_of_22050_is_not_resampled():
    idle, reversing = (run(game(), street(car(sound_fn=2, speed=speed)), 8) for speed in (0, -1))
    stuck = game()
    run(stuck, street(car(0, 0.1, sound_fn=2)))
    run(stuck, street(car(0, 0, sound_fn=2)))
    assert playing(stuck)[0].rate_hz == 22050 + 139
    assert pitch(stuck.render(8 * STEP)) == pytest.approx(pitch(idle), abs=0.5)
    assert pitch(reversing) > pitch(idle) + 10


def test_loops_ignore_the_sfx_level():
    quiet = game()
    quiet.levels.set_sfx_level(1)
    assert np.array_equal(run(quiet, street(car())), run(game(), street(car())))


def test_sfx_level_zero_turns_effects_off_until_a_mode_starts():
    engine = game()
    engine.levels.set_sfx_level(0)
    engine.levels.set_sfx_level(7)
    assert level(run(engine, street(car()))) == 0
    engine.shutdown()
    engine.enter_game()
    assert level(run(engine)) > 0


def test_resuming_leaves_one_shots_silent():
    engine = game()
    engine.voices.play(0)
    engine.resume()
    assert engine.one_shots() and level(run(engine)) == 0


def test_stop_all_silences_a_loop_for_as_long_as_it_is_wanted():
    engine = game()
    run(engine, street(car()))
    engine.stop_all()
    assert level(run(engine, steps=5)) == 0 and playing(engine)


def test_the_frontend_pans_at_random_but_never_left():
    engine, balances = game(), set()
    engine.enter_frontend()
    for _ in range(20):
        engine.effects.play_frontend(5)
        left, right = engine.render(RATE * 3).T
        balances.add(level(left) / level(right))
    assert len(balances) > 5 and max(balances) <= 1


def test_the_exit_jingle_obeys_the_music_switch_and_not_the_sfx_one():
    heard = []
    for music in (True, False):
        engine = game(music=music)
        engine.enter_frontend()
        engine.levels.set_sfx_enabled(not music)
        engine.enter_game()
        heard.append(level(engine.render(STEP)) > 0)
    assert heard == [True, False]


def test_the_damaged_engine_inherits_the_pan_of_the_static():
    engine = game(music=True, covered=[(0, 0, 9 * BLOCK, BLOCK)])
    run(engine, driving(car(8, 0, damage=80)))
    pans = {loop.sample: loop.pan for loop in playing(engine)}
    assert (pans[Sample.DAMAGED_ENGINE], pans[Sample.FIRST_ENGINE]) == (64, 95)


def test_the_next_cars_siren_inherits_the_players_fast_slew():
    slews = []
    for world in (driving, street):
        engine = game()
        run(engine, world(car(), car(1, siren=1, horn=127)))
        slews += [loop.rate_slew_hz for loop in playing(engine) if loop.sample == Sample.SIREN]
    assert slews == [3000, 500]


def test_an_unknown_sound_function_takes_a_place_and_no_channel():
    assert level(run(game(), street(*[car(sound_fn=9)] * 10, car(1)))) == 0


def test_a_negative_skid_force_counts_as_a_huge_one():
    engine = game()
    run(engine, street(car(skid=-2.0)))
    assert {loop.sample: loop.rate_hz for loop in playing(engine)}[Sample.SKID] == 7700


def test_the_hiss_jumps_up_on_leaving_a_tunnel():
    engine = game(music=True, covered=ROOF)
    run(engine, driving(car()), 10)
    hiss = next(loop for loop in playing(engine) if loop.sample == Sample.RADIO_STATIC)
    inside = hiss.offer.volume
    run(engine, driving(car(2)))
    assert (inside, hiss.offer.volume) == (50, 90)


def test_the_rotor_changes_speed_only_within_earshot():
    engine = game()
    run(engine, street(heli=Heli(x=20 * BLOCK, state=HeliState.WAIT)), 80)
    run(engine, street(heli=Heli(state=HeliState.WAIT)))
    assert playing(engine)[0].rate_hz == 21900


def test_phones_ring_on_into_the_next_game_and_bells_do_not():
    engine = game()
    engine.emitters.set_phone(0, 0, 0, 0)
    engine.emitters.set_bell(0, 0, 0, 0)
    engine.shutdown()
    engine.enter_game()
    run(engine)
    assert [loop.sample for loop in playing(engine)] == [Sample.PHONE]


def test_shouts_out_of_earshot_wrap_the_counter_that_limits_them():
    def heard_after(far_calls):
        engine = game()
        for y in [20 * BLOCK] * far_calls + [0]:
            engine.voices.play_shout(0, y, 0)
        return level(run(engine)) > 0

    assert (heard_after(100), heard_after(140)) == (True, False)


def test_the_scanner_speaks_at_6000_hz_whatever_the_samples_rate():
    engine = game()
    engine.scanner.report(14, 0, 2, 1)
    assert pitch(run(engine, steps=8)) == pytest.approx(441 * 6000 / RATE, abs=1)


def test_a_short_bank_table_keeps_the_old_records_over_the_new_bytes():
    data = ToneData()
    data.banks["LEVEL002"] = Bank((), bytes([192]) * len(data.banks["LEVEL001"].raw))
    engine = game(data=data)
    engine.reset(2)
    engine.effects.play_pager()
    assert len(set(engine.render(STEP)[:, 0]) - {0}) == 1


def test_a_track_is_silent_for_its_first_26_frames():
    steps = run(game(music=True), driving(car(engine_on=0)), 28).reshape(28, -1)
    assert steps.any(axis=1).tolist() == [False] * 26 + [True] * 2


@pytest.mark.parametrize(("time", "side"), [(2, 0), (3, 1)])
def test_a_track_that_starts_between_frames_has_its_channels_swapped(time, side):
    pcm = run(game(music=True, time=time), driving(car(engine_on=0)), 28)
    assert pcm[:, side].any() and not pcm[:, 1 - side].any()


def test_a_new_station_is_read_only_once_the_music_has_stopped():
    engine = game(music=True)
    run(engine, driving(car(radio=1)))
    run(engine, driving(car(radio=2)))
    assert engine.music.station == 1
    engine.music.stop()
    run(engine)
    assert engine.music.station == 2


def test_station_nine_reads_variables_as_tracks():
    engine = game(music=True)
    run(engine, driving(car(radio=9)))
    tracks = [engine.music.track]
    for _ in range(2):
        engine.music.next_station()
        tracks.append(engine.music.track)
    assert tracks == [1, 9, 24]


def test_sequential_mode_saves_a_position_under_the_next_track():
    engine = game(music=True)
    engine.music.set_sequential(True)
    run(engine, steps=3)
    engine.music.stop()
    engine.update()
    assert (engine.music.playing_track, engine.music.stream.position) == (1, 3 * STEP * 4)


def test_a_missing_track_inherits_a_length_and_its_station_is_silent():
    data = ToneData()
    data.missing_tracks = {7}
    engine = game(music=True, data=data)
    assert engine.levels.music_available
    assert level(run(engine, driving(car(engine_on=0, radio=2)), 30)) == 0


def test_a_slow_frame_is_never_caught_up():
    timer = Timer(22050)
    timer.set_enabled(True)
    timer.start()
    timer.advance(3 * STEP)
    assert (timer.wait_ticks(3), timer.wait_ticks(3)) == (True, False)
