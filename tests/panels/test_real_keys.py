"""The panels in a real window, worked with a real keyboard and mouse."""

import numpy as np
import pytest

from sandbox.engine.data import Tables
from sandbox.ui.draw.style import CYAN, GREEN, TEXT
from sandbox.ui.settings import Settings, load_settings
from tests.live.pulse import wait_for
from tests.panels.rig import car, rms, scene, strongest_hz, write_tone
from tests.window.desktop import desktop  # noqa: F401

# Places in a window of 1280 x 720
SECOND_LOOPS_METER = 1241, 254
SLIDER_START, SLIDER_KNOB = (612, 615), (728, 615)
PLAYER_MILES, COMPRESSOR_OFF = (1104, 62), (1240, 278)
SOUND_FRAMES, STEP_FRAMES = 630, 945


def click(game, place, button=1):
    game.desktop.xdotool("mousemove", *place, "click", button)


def open_panel(game, key, place, colour):
    """It takes clicks once it has drawn what the audio process told it."""
    game.tap(key)
    wait_for(lambda: tuple(game.pixels()[place[::-1]]) == colour)


def lean_db(game):
    """To the right. Silence, which a busy machine may put anywhere, gives NaN."""
    left, right = (rms(side) or np.nan for side in game.wait(0.2).T)
    return 20 * np.log10(right / left)


def engine_is_at(game, speed):
    rate_hz = Tables().gear_rates[speed and speed + 1]
    return strongest_hz(game.wait(0.2), 22050) == pytest.approx(1000 * rate_hz / 41000, rel=0.01)


def last_burst_frames(game):
    sounding = np.flatnonzero(game.audio().any(axis=1))
    return np.ptp(np.split(sounding, np.flatnonzero(np.diff(sounding) > 200) + 1)[-1])


def test_keys_and_clicks_mute_pause_audition_and_save(desktop, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SANDBOX_CONFIG", str(tmp_path / "config"))
    write_tone("mod/engine_saloon.wav", 1000)
    with desktop.play(scene(car("left", 55), car("right", 70)), "--mod", "mod") as game:
        open_panel(game, "F3", SECOND_LOOPS_METER, GREEN)
        wait_for(lambda: abs(lean_db(game)) < 2)
        # The engine hands out channels from the farthest loop, so the second has the nearer, left car.
        click(game, SECOND_LOOPS_METER, 3)
        wait_for(lambda: lean_db(game) > 3)
        game.tap("z")
        wait_for(lambda: lean_db(game) < -3)
        game.tap("comma")
        wait_for(lambda: not game.wait(0.3).any())
        game.tap("period")
        wait_for(lambda: SOUND_FRAMES < last_burst_frames(game) < STEP_FRAMES)

        open_panel(game, "F4", SLIDER_KNOB, TEXT)
        game.tap("space")
        wait_for(lambda: engine_is_at(game, speed=6))
        click(game, SLIDER_START)
        wait_for(lambda: engine_is_at(game, speed=0))

        open_panel(game, "F2", PLAYER_MILES, CYAN)
        wait_for(lambda: abs(lean_db(game)) < 2)
        click(game, COMPRESSOR_OFF)
        wait_for(lambda: load_settings() == Settings(compressor=False))
        status, complaints = game.quit()
        assert status == 130 and "Traceback" not in complaints
