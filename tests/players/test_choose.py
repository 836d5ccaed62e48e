"""Choosing a player, and describing its output."""

import subprocess
import sys

import pytest

from sandbox.engine.players.choose import PLAYER_NAMES, PlayerOptions, open_player
from sandbox.engine.players.speakers import channel_mask
from sandbox.errors import PlayerError


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_each_player_takes_the_format_that_it_can(name):
    driver = open_player(PlayerOptions(name, rate_hz=44100, channels=6))
    expected = (22050, 2) if name == "miles" else (44100, 6)
    assert (driver.name, driver.rate_hz, driver.render(5).shape[1]) == (name, *expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "opnal"}, "did you mean 'openal'"),
        ({"bits": 12}, "8 or 16, not 12"),
        ({"rate_hz": 0}, "8000 to 192000 Hz, not 0"),
        ({"channels": 5}, "2, 4, 6 or 8, not 5"),
        ({"doppler_factor": float("nan")}, "0 to 100, not nan"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(PlayerError, match=message):
        PlayerOptions(**options)


@pytest.mark.parametrize(
    ("device", "headphones"),
    [("Headphones (Realtek)", True), ("USB HEADSET", True), ("Ann's AirPods Pro", True),
     ("Galaxy Buds2", True), ("Earphone", True), ("Speakers (Realtek)", False), ("", False)],
)  # fmt: skip
def test_the_devices_name_decides_hrtf_unless_it_is_forced(device, headphones):
    assert PlayerOptions().for_device(device).hrtf is headphones
    assert PlayerOptions(hrtf=not headphones).for_device(device).hrtf is not headphones


def test_channel_masks_are_the_standard_ones():
    assert [channel_mask(channels) for channels in (2, 4, 6, 8)] == [0x3, 0x33, 0x3F, 0x63F]


def test_choosing_loads_no_player():
    script = "import sys, sandbox.engine.players.choose; print({'numpy', 'ctypes'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
