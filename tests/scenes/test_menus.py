import pytest

from sandbox.engine.modes import Mode
from sandbox.engine.samples import Sample
from sandbox.scenes.controls import Press
from sandbox.scenes.cues import Announcer
from tests.scenes.rig import Game, in_car, rms


def choose(game, label, press=Press.SELECT, times=1):
    for _ in game.view.menu.items:
        if game.view.menu.items[game.view.menu.selected].label == label:
            return game.press(*[press] * times)
        game.press(Press.DOWN)
    raise AssertionError(f"no {label} in the menu")


def test_the_title_menu_has_music_at_once_and_leaves_with_the_jingle_into_the_chosen_city():
    game = Game(start="title", music="radio")
    assert game.engine.mode is Mode.FRONTEND
    assert rms(game.hold(0.5)) > 500
    choose(game, "City bank", Press.LEFT)
    choose(game, "Drive")
    assert (game.engine.mode, game.engine.bank_number, game.view.menu) == (Mode.GAME, 3, None)
    assert game.log.samples[-1] == Sample.EXIT_JINGLE
    assert game.log.voices == [Announcer.TITLE]


def test_quitting_finishes_only_when_the_jingle_has():
    game = Game("city")
    game.press(Press.PAUSE)
    choose(game, "Quit")
    assert rms(game.hold(0.5)) > 100
    assert not game.simulation.finished
    game.until(lambda view: game.simulation.finished, 6)


def test_a_cutscene_speaks_in_place_of_the_music_which_then_comes_back():
    game = Game(start="title", music="radio")
    choose(game, "Cutscene")
    game.hold(1)
    assert game.engine.music.stream is None
    assert rms(game.hold(1)) > 300
    game.until(lambda view: view.menu.screen == "title", 30)
    assert rms(game.hold(0.5)) > 500


def test_losing_focus_pauses_and_coming_back_resumes_the_music_alone():
    game = in_car(speed=20, tables={"music": "radio"})
    game.hold(1.5)
    game.press(Press.FOCUS_LOST)
    x = game.view.x
    game.hold(1.5)
    assert rms(game.hold(0.5)) == 0
    game.press(Press.FOCUS_GAINED)
    game.hold(1.5)
    assert rms(game.hold(0.5)) > 500
    assert game.view.x == x
    assert all(loop.voice.volume == 0 for loop in game.engine.loops)
    choose(game, "Continue")
    assert game.view.x > x
    assert game.engine.music.stream.volume > 0
    assert any(loop.voice.volume for loop in game.engine.loops)


def test_the_streets_subtitle_does_not_follow_into_the_title_menu():
    game = Game(event=[{"at": 0, "do": "caption", "text": "Hello"}])
    game.hold(0.1)
    game.press(Press.PAUSE)
    assert game.view.subtitle == "Hello"
    choose(game, "Title menu")
    assert game.view.subtitle == ""


def test_a_script_that_has_ended_no_longer_claims_the_controls():
    game = Game(seconds=0.5)
    game.hold(0.1)
    assert game.view.scripted
    game.hold(0.5)
    assert not game.view.scripted


def test_a_script_is_not_paused_by_focus_and_gives_way_to_a_touch():
    game = Game("gears")
    game.hold(2, presses=(Press.FOCUS_LOST,))
    assert game.view.scripted
    assert game.view.speed > 10
    game.hold(0.1, horn=True)
    game.hold(6)
    assert not game.view.scripted
    assert game.view.speed < 5
    assert not game.simulation.finished


def test_effects_come_back_when_their_level_leaves_zero():
    game = in_car(tables={"event": [{"at": 0, "do": "ring_bell"}]}, position=(62, 52.5))
    before = rms(game.hold(1))
    for press, times, level in ((Press.LEFT, 7, 0), (Press.RIGHT, 1, before)):
        game.press(Press.PAUSE)
        choose(game, "Options")
        choose(game, "Sound effects", press, times)
        assert "engines" in game.view.menu.items[0].note
        game.press(Press.BACK, Press.BACK)
        game.hold(1)
        assert rms(game.hold(1)) == pytest.approx(level, rel=0.1)


def test_sequential_music_plays_on_foot_as_in_a_car():
    game = in_car(tables={"music": "radio"})
    game.press(Press.PAUSE)
    choose(game, "Options")
    choose(game, "Music mode")
    game.press(Press.BACK, Press.BACK)
    track = game.engine.music.playing_track
    game.press(Press.USE)
    game.hold(1.5)
    assert (game.view.riding, game.engine.music.playing_track) == ("foot", track)
    assert rms(game.hold(0.5)) > 500


def test_the_phone_uses_the_name_that_was_typed():
    game = Game(start="title", city={"phones": True}, player={"position": [57, 54.5]})
    choose(game, "Name")
    game.press(*[Press.DELETE] * 5)
    game.hold(0.1, typed="Zoë {x}")
    game.press(Press.SELECT)
    choose(game, "Drive")
    game.hold(0.5)
    game.press(Press.USE)
    assert "Zoë {x}" in game.view.subtitle
