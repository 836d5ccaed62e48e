"""The modern players as the built-in scenes drive them."""

from contextlib import closing

import numpy as np
import pytest

from sandbox.assets.sounds import open_sounds
from sandbox.engine.players.choose import PlayerOptions
from sandbox.engine.players.handle import Room
from sandbox.engine.players.loudness import loudness
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from tests.players.rig import OUTPUTS, db, power_db, right_ear_leads_us

RATE = 48000
FLYBY_METRES_PER_SECOND = 25 * 4 / 64 * 70 / 3


def start(scene, output, music=None, **options):
    player = PlayerOptions(**OUTPUTS[output], **options)
    return closing(Runner(load_scene(scene), open_sounds(), RunOptions(player=player, music=music)))


def render(scene, output, seconds=None, **options):
    with start(scene, output, **options) as runner:
        return runner.render(round((seconds or runner.scene.seconds) * runner.engine.driver.rate_hz)) / 32768


def before_and_after_passing(audio):
    middle = len(audio) // 2
    return audio[middle - 80_000 : middle - 40_000], audio[middle + 40_000 : middle + 80_000]


def test_the_delay_between_the_ears_changes_sign_as_the_car_passes():
    before, after = map(right_ear_leads_us, before_and_after_passing(render("flyby", "hrtf")))
    assert before < -500 and after > 500


@pytest.mark.parametrize("output", ["soft", "uhj"])
def test_the_siren_bends_as_the_formula_says(output):
    def on_a_log_scale(audio):
        spectrum = np.abs(np.fft.rfft(audio.T * np.hanning(len(audio)))).sum(axis=0)
        return np.interp(500 * 1.0005 ** np.arange(4000), np.fft.rfftfreq(len(audio), 1 / RATE), spectrum)

    unbent = on_a_log_scale(render("flyby", "soft", doppler_factor=0))
    shifts = [
        1.0005 ** (np.correlate(on_a_log_scale(audio), unbent, "full").argmax() - len(unbent) + 1)
        for audio in before_and_after_passing(render("flyby", output))
    ]
    expected = [343.3 / (343.3 + sign * FLYBY_METRES_PER_SECOND) for sign in (-1, 1)]
    assert shifts == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize(("reverb", "low", "high"), [(True, -50, -15), (False, -300, -80)])
def test_the_tunnel_rings_on_after_everything_is_muted(reverb, low, high):
    with start("tunnel", "uhj", music="off", reverb=reverb) as runner:
        driver = runner.engine.driver
        while driver.surroundings is not Room.TUNNEL:
            runner.render_step()
            assert runner.seconds < runner.scene.seconds
        sounding = runner.render(2 * RATE)[RATE:]
        driver.audible = lambda owner: False
        ringing = runner.render(RATE)[RATE * 3 // 4 :]
    assert low < power_db(ringing / 32768) - power_db(sounding / 32768) < high


@pytest.mark.parametrize("output", ["soft", "hrtf"])
@pytest.mark.parametrize("scene", ["chase", "crowd"])
def test_busy_scenes_stay_under_the_ceiling(scene, output):
    assert -20 < db(abs(render(scene, output, 5, compressor=False)).max()) <= -0.3


@pytest.mark.parametrize("output", ["soft", "uhj", "hrtf"])
@pytest.mark.parametrize("scene", ["flyby", "tunnel"])
def test_a_scene_is_about_as_loud_as_with_miles(scene, output):
    miles = loudness(render(scene, "miles", 4), 22050)
    assert loudness(render(scene, output, 4), RATE) == pytest.approx(miles, abs=2.5)


@pytest.mark.parametrize("output", ["miles", "soft", "uhj"])
def test_a_reload_does_not_disturb_the_samples_that_it_leaves_as_they_were(output):
    with start("crowd", output, music="off") as calm, start("crowd", output, music="off") as reloaded:
        assert calm.render(10_000).any() and reloaded.render(10_000).any()
        reloaded.reload_sounds()
        assert np.array_equal(calm.render(5000), reloaded.render(5000))
