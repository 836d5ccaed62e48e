from contextlib import closing

import numpy as np
import pytest

from sandbox.assets.builtin import builtin_data
from sandbox.assets.sounds import open_sounds
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.traces.recorder import recording_trace
from sandbox.traces.replay import replay


@pytest.mark.parametrize("name", ["radio", "chase", "tunnel", "frontend", "cutscene", "tour"])
def test_a_scenes_trace_replays_to_its_bytes(tmp_path, name):
    scene, path = load_scene(name), tmp_path / "t.jsonl"
    with (
        recording_trace(path, "") as recorder,
        closing(Runner(scene, open_sounds(), RunOptions(), recorder.attach)) as runner,
    ):
        rendered = runner.render(round(scene.seconds * 22050))
    pieces = []
    list(replay(path, builtin_data(), pieces.append))
    assert rendered.any() and np.array_equal(np.concatenate(pieces), rendered)
    assert "Sandbox_" not in path.read_text()


def test_the_commands_agree_with_a_gzipped_trace_and_8_bits(cli, tmp_path):
    assert cli("render", "gears", "--original", "--music", "3", "--trace", "t.jsonl.gz").returncode == 0
    assert cli("replay", "t.jsonl.gz", "-o", "again.wav").returncode == 0
    assert (tmp_path / "again.wav").read_bytes() == (tmp_path / "gears.wav").read_bytes()


def test_a_modern_player_has_no_trace(cli, tmp_path):
    done = cli("render", "flyby", "--player", "soft", "--trace", "t.jsonl")
    assert done.returncode == 2 and "--player miles" in done.stderr
    assert not list(tmp_path.iterdir())
