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

def test_misspelt(sound_sandbox):
    sound_sandbox.start("flyby").step().expect(source="polise", heard=True)

def test_player(sound_sandbox):
    assert sound_sandbox.start("flyby").player == sound_sandbox.player

def test_without_the_fixture():
    pass
"""


def run_pytest(tmp_path, *players):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (plugin,) = project["entry-points"]["pytest11"].values()
    (tmp_path / "test_mine.py").write_text(USERS_TESTS)
    options = [
        "-p",
        plugin,
        f"--basetemp={tmp_path / 'temp'}",
        *(f"--sound-player={name}" for name in players),
    ]
    return subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )


def test_a_misspelt_player_is_refused_before_any_test(tmp_path):
    result = run_pytest(tmp_path, "sof")
    assert result.returncode == 4 and "did you mean 'soft'" in result.stderr


def test_a_users_failing_test_says_what_sounded_and_leaves_a_wav(tmp_path):
    output = run_pytest(tmp_path, "miles", "soft").stdout
    assert "4 failed, 3 passed" in output and "did you mean 'police'" in output
    assert "running.py" not in output and "toml_tables.py" not in output
    assert "measured: the left is louder" in output and "s  siren_two_tone (police)" in output
    recordings = [soundfile.info(path) for path in re.findall(r"Listen to (.*)", output)]
    assert [(info.duration, info.samplerate) for info in recordings[:2]] == [(4, 22050), (4, 48000)]
