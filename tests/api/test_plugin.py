import os
import re
import subprocess
import sys
import tomllib

import soundfile

from tests.conftest import ROOT

USERS_TESTS = """
def test_wrong_side(sound_sandbox):
    sound_sandbox.run("flyby").expect(during=(0.6, 1.8), source="police", side="right")

def test_player(sound_sandbox):
    assert sound_sandbox.start("flyby").player == sound_sandbox.player

def test_without_the_fixture():
    pass
"""


def test_a_users_failing_test_says_what_sounded_and_leaves_a_wav(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (plugin,) = project["entry-points"]["pytest11"].values()
    (tmp_path / "test_mine.py").write_text(USERS_TESTS)
    options = ["-p", plugin, "--sound-player=miles", "--sound-player=soft", f"--basetemp={tmp_path / 'temp'}"]
    output = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    ).stdout
    assert "2 failed, 3 passed" in output and "running.py" not in output
    assert "measured: the left is louder" in output and "s  siren_two_tone (police)" in output
    recordings = [soundfile.info(path) for path in re.findall(r"Listen to (.*)", output)]
    assert [(info.duration, info.samplerate) for info in recordings] == [(4, 22050), (4, 48000)]
