import random
from itertools import islice

import pytest

from sandbox.options import RunOptions
from sandbox.scenes import Recording, load_scene, parse_scene
from sandbox.scenes.controls import Press
from tests.scenes.random_drive import random_controls
from tests.scenes.rig import Game


def watch(game):
    seen = []
    game.simulation.on_controls.append(lambda controls, seconds: seen.append((controls, seconds)))
    return seen


@pytest.mark.parametrize(
    ("scene", "options"),
    [("city", RunOptions(seed=5)), ("chase", RunOptions(music=3)), ("frontend", RunOptions(music="off"))],
)
def test_a_recorded_drive_gives_the_same_controls_on_the_same_steps_and_the_same_bytes(
    tmp_path, scene, options
):
    game = Game(scene, options)
    recording, played = Recording(game.simulation), watch(game)
    audio = game.hold(4.2).tobytes()
    audio += game.hold(0.1, presses=(Press.FOCUS_LOST,)).tobytes()
    for controls in islice(random_controls(random.Random(3), game.simulation), 500):
        game.runner.control(controls)
        audio += game.runner.render_step().tobytes()
    recording.save(tmp_path / "drive.toml", game.runner.seconds)

    replay = Game(load_scene(tmp_path / "drive.toml"))
    replayed = watch(replay)
    again = replay.runner.render(round(replay.simulation.scene.seconds * 22050)).tobytes()
    assert replayed == played
    assert again == audio


def test_typed_text_stays_text():
    game = Game("frontend")
    recording = Recording(game.simulation)
    typed = 'a"\\\n\x7f😀\n[[event]]'
    game.hold(0.1, typed=typed, presses=(Press.DOWN,))
    assert parse_scene(recording.text(0.1)).cues[0].controls.typed == typed


def test_an_edit_changes_the_sound_and_ends_the_recording():
    game, untouched = Game("gears"), Game("gears")
    recording = Recording(game.simulation)
    assert game.hold(2).tobytes() == untouched.hold(2).tobytes()
    game.simulation.set_car_sound(game.simulation.owners["car"], engine=5)
    assert game.hold(1).tobytes() != untouched.hold(1).tobytes()
    assert parse_scene(recording.text(3)).seconds == pytest.approx(2, abs=0.05)


def test_the_players_scripted_controls_are_recorded_once_in_any_case():
    game = Game(control=[{"at": 0, "who": "Player", "horn": True}])
    recording = Recording(game.simulation)
    game.hold(0.2)
    assert recording.text(0.2).count("[[control]]") == 1
