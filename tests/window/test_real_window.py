"""The real program in a real window, with real key presses."""

import os
import subprocess
import sys
import tomllib

import numpy as np
import pytest

from sandbox.ui.draw.style import AMBER, INK
from tests.live.pulse import wait_for
from tests.window.rig import pixels_near

EMPTY_STREET = """\
format = 1
music = "off"
[player]
in = "car"
[[car]]
name = "car"
model = "sports_car"
position = [14, 72.5]
heading = "east"
"""


def loudness(audio):
    return np.sqrt(np.mean(audio.astype(float) ** 2))


def centre_hz(audio):
    power = np.abs(np.fft.rfft(audio[-8192:].mean(axis=1))) ** 2
    return np.average(np.fft.rfftfreq(8192, 1 / 22050), weights=power)


def test_keys_drive_the_car_and_the_engine_climbs(desktop, tmp_path):
    (tmp_path / "street.toml").write_text(EMPTY_STREET)
    with desktop.play("street.toml", "--record", "drive.toml") as game:
        idling = game.wait(0.6)
        driving = game.hold(1.6, "Up")
        game.hold(0.3, "a", "space")
        game.tap("h", "e", "t", "2")
        game.wait(0.5)
        assert "Traceback" not in game.quit()[1]

    assert centre_hz(driving) > 1.5 * centre_hz(idling)
    recorded = tomllib.loads((tmp_path / "drive.toml").read_text())["control"]
    assert [table["throttle"] for table in recorded if "throttle" in table] == [1, 0]
    assert [table["steer"] for table in recorded if "steer" in table] == [-1, 0]
    assert [table["handbrake"] for table in recorded if "handbrake" in table] == [True, False]
    presses = [press for table in recorded for press in table.get("press", ()) if "focus" not in press]
    assert presses == ["handbrake", "horn", "next_station", "next_track"]
    assert [table["go_to"] for table in recorded if "go_to" in table] == ["train"]


def test_it_fills_a_resized_window_shows_help_and_quits_from_the_pause_menu(desktop):
    with desktop.play("city") as game:
        game.resize(1600, 900)
        wait_for(lambda: game.pixels()[1::20, 1::20].any(axis=-1).all())
        game.tap("F1")
        wait_for(lambda: pixels_near(game.pixels()[::10, ::10], INK, 1) > 0.4 * 160 * 90)
        playing = game.wait(1.2)
        game.tap("Escape", "Escape")
        wait_for(lambda: pixels_near(game.pixels()[::4, ::4], AMBER, 1) > 1000)
        game.wait(0.3)
        assert loudness(game.wait(0.3)) < 0.05 * loudness(playing)
        game.tap("Up", "Return")
        assert game.program.finish() == (0, "")


@pytest.mark.parametrize(("driver", "expected"), [(None, "False"), ("dummy", "True"), ("x11", "True")])
def test_a_display_is_one_that_sdl_finds_or_the_user_names(desktop, driver, expected):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment |= {"dummy": {"SDL_VIDEODRIVER": "dummy"}, "x11": {"DISPLAY": desktop.display}, None: {}}[
        driver
    ]
    code = "from sandbox.ui.window import has_display; print(has_display())"
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True
    )
    assert (done.stdout.strip(), done.stderr) == (expected, "")
