import math
from pathlib import Path

import numpy as np
import pygame
import pytest

from sandbox.assets.manifest import LEVEL, entries
from sandbox.assets.sounds import open_sounds
from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.scenes.city_map import DISTRICTS
from sandbox.scenes.controls import Controls, Press
from sandbox.ui.draw.style import Style
from sandbox.ui.inspector.refitting import DIALS
from sandbox.ui.inspector.report import Heard, Inspect, StepOnce
from sandbox.ui.inspector.scope import Scope, height_share
from sandbox.ui.messages import ClosePanel, NextPlayer
from sandbox.ui.sheet import WELL, Sheet
from tests.panels.rig import car, rms, scene

FADE_FRAMES = 265


def two_cars():
    return scene(car("left", 59, engine=1), car("right", 65, model="bus"))


def sound_at(x, sample=39, at=0.1):
    return f'[[event]]\nat = {at}\ndo = "sound"\nsample = {sample}\nposition = [{x}, 74.5]\n'


def reasons(rig, name):
    return [s.why for s in rig.snapshot.inspection.silences if s.owner == rig.owner(name)]


def loop_of(rig, name):
    return next(loop for loop in rig.snapshot.inspection.loops if loop.owner == rig.owner(name))


def test_closed_it_observes_nothing_and_sends_nothing(play):
    rig = play(two_cars())
    rig.draw()
    rig.press("F3", "V", "Z", "comma")
    assert rig.runner.engine.observer and rig.runner.engine.driver.audible and rig.snapshot.inspection
    rig.press("F3")
    steps = rig.runner.steps
    assert rms(rig.listen(0.3)) > 100 and rig.runner.steps > steps
    assert rig.runner.engine.observer is rig.runner.engine.driver.audible is rig.snapshot.inspection is None
    assert not rig.runner.after_step


@pytest.mark.parametrize("player", PLAYER_NAMES)
def test_watching_changes_no_byte(play, player):
    plain, watched = play("crowd", player=player), play("crowd", player=player)
    watched.send(Inspect())
    for _ in range(30):
        assert np.array_equal(watched.feed(), plain.feed())
        assert watched.snapshot.inspection


@pytest.mark.parametrize(("player", "left_out"), [("miles", ["11th nearest"]), ("soft", [])])
def test_it_says_why_a_car_is_silent(play, player, left_out):
    queue = [car(f"n{n}", 62 + 1.1 * n) for n in range(1, 12)]
    others = car("far", 40), car("parked", 60, driver="parked"), car("odd", 48, sound_fn=6)
    rig = play(scene(*queue, *others), player=player)
    rig.send(Inspect())
    rig.listen(0.2)
    assert reasons(rig, "n10") == []
    assert reasons(rig, "n11") == left_out
    assert reasons(rig, "far") == ["out of range"]
    assert reasons(rig, "parked") == ["engine off"]
    assert reasons(rig, "odd") == ["unknown sound function"]
    assert (
        loop_of(rig, "n3")[1:4] == ("engine_saloon", rig.owner("n3"), True) and loop_of(rig, "n3").rank == 3
    )


def test_a_parked_car_that_burns_is_not_called_silent(play):
    rig = play(scene(car("lit", 60, driver="parked", damage=100), car("cold", 65, driver="parked")))
    rig.draw()
    rig.press("F3", "V")
    written = [text for text, _ in rig.writing()]
    assert written.count("its other loops") == written.count("all its loops") == 1
    assert "plays fire · engine off" in written


def test_it_says_why_a_shot_was_lost_and_then_forgets(play):
    shots = [
        sound_at(70, 10),
        sound_at(66),
        sound_at(65),
        sound_at(63, 33, 0.2),
        *[sound_at(75, 37, 0.25)] * 2,
    ]
    rig = play(scene(*shots))
    rig.send(Inspect())
    rig.listen(0.4)
    assert [(s.sample, s.why, s.times) for s in rig.snapshot.inspection.silences if s.times] == [
        ("shotgun", "three nearer shots are playing", 2),
        ("train_wreck", "channel taken by a nearer shot", 1),
    ]
    rig.listen(3.2)
    assert not [s for s in rig.snapshot.inspection.silences if s.times]


def test_it_says_when_a_voice_is_rate_limited(play):
    rig = play(scene())
    rig.send(Inspect())
    rig.runner.engine.voices.play_shout(*rig.runner.engine.host.listener)
    assert rig.snapshot.inspection.silences[0].why == "rate-limited"


def test_it_lists_the_words_that_the_scanner_has_yet_to_say(play):
    rig = play(scene('[[event]]\nat = 0\ndo = "report"\ncrime = "shooting"\n'))
    rig.send(Inspect())
    rig.listen(0.2)
    inspection = rig.snapshot.inspection
    assert len(inspection.scanner) == len(rig.runner.engine.scanner.queue) > 3
    assert inspection.scanner[:2] == ("Ten", "Thirty-five") and inspection.scanner[-1] == "Over"
    assert any(c.playing and c.sample.startswith("scanner_opening") for c in inspection.others)


def test_scanner_words_are_shown_without_the_synthesisers_punctuation():
    captions = [entry.caption for entry in entries(LEVEL) if entry.words]
    assert not set("".join(captions)) & set(".,!?")
    assert [entry.caption for entry in entries(LEVEL)[100:120]] == list(DISTRICTS)


def test_a_rate_is_shown_on_its_way_to_a_target_that_holds_the_doppler_term(play):
    rig = play("flyby")
    rig.send(Inspect())
    sirens = []
    for _ in range(125):
        rig.feed()
        sirens += [loop for loop in rig.snapshot.inspection.loops if loop.sample == "siren_two_tone"]
    coming, going = sirens[10], sirens[-10]
    assert coming.doppler_hz > 400 and going.doppler_hz < -400 and coming.pan.now < 64 < going.pan.now
    assert all(siren.rate_hz.target == 11025 + siren.doppler_hz for siren in sirens)
    assert any(siren.rate_hz.now != siren.rate_hz.target for siren in sirens)


@pytest.mark.parametrize("player", ["soft", "openal"])
def test_a_3d_player_shows_its_own_doppler_distance_and_bearing(play, player):
    rig = play("flyby", player=player)
    rig.send(Inspect())
    rig.listen(1)
    coming = loop_of(rig, "police")
    rig.listen(2)
    going = loop_of(rig, "police")
    metres_per_second = 25 * 70 / 3 / 16
    assert coming.placed.pitch == pytest.approx(1 / (1 - metres_per_second / 343.3), abs=0.006)
    assert going.placed.pitch == pytest.approx(1 / (1 + metres_per_second / 343.3), abs=0.006)
    assert coming.doppler_hz is None
    assert -90 < coming.placed.bearing_degrees < -75 and 75 < going.placed.bearing_degrees < 90
    assert coming.placed.metres == pytest.approx(37, abs=3)


@pytest.mark.parametrize(("player", "pan_db"), [("miles", 0), ("soft", -3)])
def test_a_meter_reads_the_level_of_its_channel(play, player, pan_db):
    rig = play(scene(car("ahead", 62, 70)), player=player, compressor=False)
    rig.send(Inspect())
    rig.listen(0.3)
    readings = [(np.abs(rig.feed()).max() / 32768, loop_of(rig, "ahead").peak) for _ in range(20)]
    heard, shown = np.max(readings, axis=0)
    assert 20 * math.log10(heard / shown) == pytest.approx(pan_db, abs=1)


@pytest.mark.parametrize("player", PLAYER_NAMES)
def test_solo_and_mute_are_heard(play, player):
    def lean_db(**wishes):
        rig.send(Inspect(**{key: frozenset({rig.owner(name)}) for key, name in wishes.items()}))
        left, right = rig.listen(0.5)[-rig.rate_hz // 4 :].T
        return 20 * math.log10(rms(right) / rms(left))

    rig = play(scene(car("left", 54), car("right", 70)), player=player, reverb=False)
    assert abs(lean_db()) < 2
    assert lean_db(solo="left") < -3
    assert lean_db(muted="left") > 3
    rig.send(Inspect(muted=frozenset(rig.runner.simulation.owners.values())))
    assert rms(rig.listen(0.5)[-1000:]) < 1


def test_a_step_is_one_game_frame_and_a_pause_is_silent(play):
    rig = play(two_cars())
    rig.draw()
    rig.press("F3", "comma")
    steps = rig.runner.steps
    assert not rig.listen(0.3).any() and rig.runner.steps == steps
    rig.send(StepOnce())
    step = rig.feed()
    assert len(step) == 945 and rms(step) > 100
    rig.press("period")
    assert not rig.listen(0.2).any() and rig.runner.steps == steps + 2


def test_solo_mute_and_pause_change_neither_the_recording_nor_what_follows(play):
    rig = play("crowd", record=Path("drive.toml"))
    rig.send(Controls(throttle=1))
    own = rig.owner("car")
    for request in (Inspect(solo=frozenset({own})), Inspect(muted=frozenset({own}), paused=True), StepOnce()):
        rig.send(request)
        rig.listen(0.3)
    rig.send(Controls(throttle=1, presses=(Press.FOCUS_LOST,)), ClosePanel())
    rig.feed()
    start = rig.runner.engine.driver.frames_rendered
    played = rig.listen(0.5)
    assert rig.snapshot.recording and not rig.snapshot.view.menu
    rig.close()
    replayed = Runner(load_scene("drive.toml"), open_sounds(), RunOptions()).render(start + len(played))
    assert np.array_equal(played[FADE_FRAMES:], replayed[start + FADE_FRAMES :])


@pytest.mark.parametrize("player", ["soft", "openal"])
def test_a_3d_player_forgets_a_solo_once_its_bus_and_reverb_have(play, player):
    plain, soloed = play(two_cars(), player=player), play(two_cars(), player=player)
    soloed.send(Inspect(solo=frozenset({soloed.owner("left")})))
    assert not np.array_equal(plain.listen(0.3), soloed.listen(0.3))
    soloed.send(ClosePanel())
    difference = plain.listen(3).astype(int) - soloed.listen(3)
    assert np.abs(difference[-plain.rate_hz // 2 :]).max() <= (player == "openal")


def test_a_car_is_refitted_as_it_runs_and_that_ends_the_recording(play):
    rig = play(two_cars(), record=Path("drive.toml"))
    rig.draw()
    rig.press("F3")
    rig.click_on("saloon 0")
    assert rig.snapshot.recording and loop_of(rig, "left").rate_hz.target == 18000
    rig.press("G", "G", "J", "U")
    rig.press("G", mod=pygame.KMOD_SHIFT)
    sound = rig.runner.simulation.car_sound(rig.owner("left"))
    assert (sound.engine, sound.horn, sound.sound_fn) == (2, 12, 1)
    assert (loop_of(rig, "left").sample, loop_of(rig, "left").rate_hz.target) == ("engine_sports", 9000)
    assert not rig.snapshot.recording


def test_keys_that_come_faster_than_the_answers_all_count(play):
    rig = play(two_cars())
    rig.draw()
    rig.press("F3")
    for scancode in (pygame.KSCAN_G, pygame.KSCAN_V, pygame.KSCAN_G, pygame.KSCAN_G):
        rig.session.handle(pygame.Event(pygame.KEYDOWN, scancode=scancode, mod=0, unicode=""))
    assert rig.runner.simulation.car_sound(rig.owner("left")).engine == 3


def test_the_function_dial_reaches_one_that_the_game_lacks(play):
    rig = play(two_cars())
    rig.draw()
    rig.press("F3")
    rig.click_on("saloon 0")
    rig.press("U", mod=pygame.KMOD_SHIFT)
    assert reasons(rig, "left") == ["unknown sound function"]


def test_the_horn_dial_keeps_the_pitch_and_passes_through_the_siren():
    horn = DIALS["horn"]
    assert [horn.turned(value, 1) for value in (4, 54, 64, 127)] == [14, 64, 4, 7]
    assert [horn.describe(value) for value in (54, 64)] == ["truck", "siren only"]


def test_clicks_choose_solo_and_mute_in_the_list_and_in_the_street(play):
    rig = play(two_cars())
    rig.draw()
    rig.press("F3")
    left, right = rig.owner("left"), rig.owner("right")
    rig.click_on("engine_bus")
    assert rig.runner.engine.driver.audible is None
    rig.click_on("engine_bus")
    assert [rig.runner.engine.driver.audible(owner) for owner in (left, right)] == [False, True]
    assert any(text.startswith("bus 1 solo") for text, _ in rig.writing())
    rig.press("C")
    frame = rig.session._frame
    bus = next(vehicle for vehicle in frame.view.vehicles if vehicle.owner == right)
    rig.click(frame.camera.to_screen(bus.x, bus.y), pygame.BUTTON_RIGHT)
    assert [rig.runner.engine.driver.audible(owner) for owner in (left, right)] == [True, False]


def test_it_carries_on_through_a_new_player_and_a_restart(play):
    rig = play(two_cars())
    rig.send(Inspect(solo=frozenset({rig.owner("left")})), NextPlayer())
    rig.listen(0.2)
    assert len(rig.snapshot.inspection.loops) == 32 and not rig.runner.engine.driver.audible(
        rig.owner("right")
    )
    scene(car("far", 40))
    rig.until(lambda _: "far" in rig.runner.simulation.owners)
    rig.listen(0.1)
    assert reasons(rig, "far") == ["out of range"]


def test_clipping_is_counted(play):
    rig = play(scene(*[sound_at(62, at=0.3)] * 3))
    rig.send(Inspect())
    rig.listen(0.2)
    assert rig.snapshot.inspection.heard.clipped == 0
    pcm = rig.listen(1)
    assert rig.snapshot.inspection.heard.clipped == np.isin(pcm, (-32768, 32767)).sum() > 0


@pytest.mark.parametrize("rate_hz", [22050, 48000])
def test_the_scope_shows_a_tone_at_its_height_and_level(rate_hz):
    tone = np.sin(2 * np.pi * 1000 * np.arange(rate_hz // 4) / rate_hz)
    pcm = (tone[:, None] * [3277, 328]).astype(np.int16)
    sheet, scope = Sheet(), Scope()
    sheet.style = Style(pygame.Surface((1280, 720), depth=32))
    scope.draw(sheet, pygame.Rect(0, 0, 400, 140), Heard(pcm, rate_hz, 0.25, 0))
    column = pygame.surfarray.array3d(scope.picture)[-1].sum(axis=1)
    assert 1 - column.argmax() / len(column) == pytest.approx(height_share(1000), abs=0.02)
    assert scope.levels_db == pytest.approx([-20, -40], abs=0.1) and not scope.clipping
    scope.draw(sheet, pygame.Rect(0, 0, 400, 140), Heard(pcm, rate_hz, 0.3, 1))
    assert scope.clipping
    scope.draw(sheet, pygame.Rect(0, 0, 400, 140), Heard(pcm, rate_hz, 3.0, 1))
    assert not scope.clipping


def test_the_spectrogram_has_no_hole_where_the_player_changed_or_the_window_stalled(play):
    rig = play("crowd")
    rig.draw()
    rig.press("F3", "tab")
    for seconds in (0.03, 0.03, 0.03, 0.6, 0.03):
        rig.listen(seconds)
        rig.draw()
    columns = pygame.surfarray.array3d(rig.session._panel._scope.picture)[-60:]
    assert (columns != WELL).any(axis=(1, 2)).all()
