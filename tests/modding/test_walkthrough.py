"""docs/modding.md, followed with the real program."""

import os
import re
import shlex
import subprocess
import sys
import time

import numpy as np
import pytest

from sandbox.assets.bank_pair import read_bank
from sandbox.assets.convert import Sample
from sandbox.assets.sounds import open_sounds
from sandbox.scenes.game_cars import vehicle_sounds
from tests.conftest import ROOT
from tests.modding.builders import pitch_hz, save, tone

MANUAL = (ROOT / "docs/modding.md").read_text(encoding="utf-8")
PARKED_SIREN = """format = 1
music = "off"
[player]
position = [62, 74.5]
[[car]]
model = "police"
position = [62, 73.5]
siren = "on"
"""
NEW_SIREN_HZ = 2500


def wait_to_hear(path, wanted, game):
    """Wait until the last fifth of a second that reached the device has a pitch that is `wanted`."""
    deadline = time.monotonic() + 60
    while game.poll() is None and time.monotonic() < deadline:
        raw = path.read_bytes() if path.exists() else b""
        last = np.frombuffer(raw[: len(raw) // 4 * 4], "<i2").reshape(-1, 2)[-4410:]
        if last.any() and wanted(pitch_hz(last, 22050)):
            return
        time.sleep(0.1)
    pytest.fail("it was never heard")


def test_extract_edit_the_siren_hear_it_live_and_pack(cli, tmp_path):
    steps = re.findall(r"^   sound-sandbox (.*)", MANUAL, re.MULTILINE)
    assets, extract, play, pack = map(shlex.split, steps)
    assert [cli(*words).returncode for words in (assets, extract)] == [0, 0]

    (tmp_path / "parked.toml").write_text(PARKED_SIREN)
    device = tmp_path / "device.raw"
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(device)}
    command = [sys.executable, "-m", "sandbox", *play, "parked.toml"]
    with subprocess.Popen(
        command, cwd=tmp_path, env={**os.environ, **drivers, "PYTHONPATH": str(ROOT)}
    ) as game:
        try:
            wait_to_hear(device, lambda hz: 400 < hz < 600, game)
            siren = re.search(r"`(samples/\S+\.wav)`", MANUAL)[1]
            save(tmp_path / siren, tone(NEW_SIREN_HZ, 1, 48000, channels=2), 48000, "24-bit")
            wait_to_hear(device, lambda hz: abs(hz - NEW_SIREN_HZ) < 10, game)
        finally:
            game.terminate()

    assert cli(*pack).returncode == 0
    packed = Sample.of(read_bank(tmp_path / pack[-1]), "LEVEL001", 67)
    assert pitch_hz(packed.to_float(), packed.format.rate_hz) == pytest.approx(NEW_SIREN_HZ, rel=0.005)
    again = cli(*pack)
    assert (again.returncode, again.stdout, again.stderr.count("\n")) == (2, "", 1)


def test_the_manuals_mod_toml_is_taken_whole(game, mod):
    (mod / "mod.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    sounds = open_sounds(game, mod)
    assert (sounds.tables.gear_rates[0], sounds.tables.stations[1]) == (16000, (7, 0, 2))
    assert vehicle_sounds(sounds.car_sounds)["taxi"].horn == 45
