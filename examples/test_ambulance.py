"""A sound test as a user would write it. Run it with `pytest examples/test_ambulance.py`."""

from pathlib import Path

from sandbox import Controls

SCENE = Path(__file__).with_name("ambulance.toml")


def test_the_scene_meets_its_own_expectations(sound_sandbox):
    sound_sandbox.run(SCENE).check()


def test_the_siren_drops_as_it_passes(sound_sandbox):
    pitch = sound_sandbox.run(SCENE).pitch(sound="siren_*")
    assert pitch.between(1, 2).median - pitch.between(3, 4).median > 1


def test_the_horn_sounds_only_while_it_is_held(sound_sandbox):
    drive = sound_sandbox.start("gears")
    drive.advance(0.5, Controls(horn=True)).advance(1.5)
    drive.expect(during=(0, 0.5), sound="horn_*", heard=True)
    drive.expect(during=(1.8, 2), sound="horn_*", heard=False)
