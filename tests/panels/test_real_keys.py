"""The panels in a real window, worked with a real keyboard and mouse."""

import numpy as np

from sandbox.ui.settings import Settings, load_settings
from tests.live.pulse import wait_for
from tests.panels.rig import car, rms, scene, strongest_hz
from tests.window.desktop import desktop  # noqa: F401

# Places in a window of 1280 x 720
FIRST_LOOPS_ROW = 850, 238
SLIDER_END = 1185, 616
COMPRESSOR_OFF = 1240, 278


def click(game, place, button=1):
    game.desktop.xdotool("mousemove", *place, "click", button)


def lean_db(game):
    left, right = game.wait(0.2).T
    return 20 * np.log10((rms(right) + 1) / (rms(left) + 1))


def open_panel(game, key):
    before = game.pixels()[:40, -400:].copy()
    game.tap(key)
    wait_for(lambda: not np.array_equal(game.pixels()[:40, -400:], before))
    game.wait(0.3)


def test_keys_and_clicks_mute_pause_audition_and_save(desktop, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SANDBOX_CONFIG", str(tmp_path / "config"))
    with desktop.play(scene(car("left", 55), car("right", 70))) as game:
        open_panel(game, "F3")
        assert abs(lean_db(game)) < 2
        click(game, FIRST_LOOPS_ROW, 3)
        wait_for(lambda: lean_db(game) > 3)
        game.tap("z")
        wait_for(lambda: lean_db(game) < -3)
        game.tap("comma")
        wait_for(lambda: not game.wait(0.2).any())
        paused_at = game.seconds
        game.tap("period")
        wait_for(lambda: game.audio(paused_at).any())
        game.wait(0.3)
        assert 900 < np.ptp(np.flatnonzero(game.audio(paused_at).any(axis=1))) < 945

        open_panel(game, "F4")
        game.tap("space")
        wait_for(lambda: game.wait(0.2).any())
        slow_hz = strongest_hz(game.wait(0.3), 22050)
        click(game, SLIDER_END)
        wait_for(lambda: strongest_hz(game.wait(0.3), 22050) > 1.2 * slow_hz)

        open_panel(game, "F2")
        wait_for(lambda: game.wait(0.2).any() and abs(lean_db(game)) < 2)
        click(game, COMPRESSOR_OFF)
        wait_for(lambda: load_settings() == Settings(compressor=False))
        assert game.quit() == (130, "")
