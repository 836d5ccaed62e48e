"""Claims that an average over the window, or its two ends alone, would get wrong."""

import numpy as np
import pytest

import sandbox
from sandbox.assets.manifest import LEVEL, entries

SAMPLES = {entry.name: entry.number for entry in entries(LEVEL)}
SIREN = {"model": "police", "siren": "on"}


def played(seconds, **keys):
    scene = sandbox.build_scene(seconds=seconds, music="off", player={"position": [62, 74.5]}, **keys)
    return sandbox.run(scene)


@pytest.fixture(scope="module")
def flyby():
    return sandbox.run("flyby")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"during": (0.8, 3.2), "level": "steady"}, "dB apart"),
        ({"during": (0.4, 3.5), "level": "rises", "by_db": 0.5}, "but it turns back by"),
        ({"during": (0.6, 3.4), "side": "centre"}, r"from 0\.60 to 1\.30 s the left is louder"),
        ({"during": (0.6, 2.9), "source": "police", "pitch": (0.5, 1)}, r"-0\.8\d to \+0\.8\d semitones"),
    ],
)
def test_a_sound_that_comes_and_goes_is_not_taken_for_its_average(flyby, keys, message):
    with pytest.raises(AssertionError, match=message):
        flyby.expect(**keys)


@pytest.mark.parametrize("trend", ["rises", "steady"])
def test_a_sound_that_starts_late_has_neither_risen_nor_been_steady(trend):
    car = {"name": "van", "model": "van", "position": [63, 73.5], "driver": "script"}
    run = played(3, car=[car], control=[{"at": 1, "who": "van", "horn": True}])
    run.expect(during=(1.5, 3), sound="horn_*", level="steady")
    with pytest.raises(AssertionError):
        run.expect(sound="horn_*", level=trend)


def test_pitch_follows_one_of_two_cars_with_the_same_siren():
    near = {"name": "near", "position": [54, 73.5], "speed": 20, **SIREN}
    far = {"name": "far", "position": [68, 72.5], "speed": 20, **SIREN}
    run = played(0.9, car=[near, far])
    either, coming, going = (run.pitch(source, sound="siren_*") for source in (None, "near", "far"))
    assert coming.median > 0.5 and going.median < -0.5
    assert either.source == "near" and np.array_equal(either.semitones, coming.semitones)


@pytest.mark.parametrize("sound", ["air_brake", "glass_smash"])
def test_a_hiss_is_not_measured_lower_than_it_plays(sound):
    pitch = played(0.6, event=[{"at": 0.1, "do": "sound", "sample": SAMPLES[sound]}]).pitch(sound=sound)
    assert len(pitch.semitones) > 5 and np.ptp(pitch.semitones) < 0.3


def test_the_edge_of_a_window_makes_no_click_and_hides_none():
    run = sandbox.run("radio", 2)
    (at,) = run.audio.clicks
    run.expect(during=(at, at + 0.01), clicks=True).expect(during=(at - 0.01, at + 0.002), clicks=True)
    for start in np.arange(at + 0.002, 1.9, 0.037):
        run.expect(during=(start, start + 0.011), clicks=False)
