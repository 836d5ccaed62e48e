"""Faults, against the running program."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from sandbox.assets.builtin import builtin_files
from tests.live.program import ROOT, playing
from tests.live.pulse import RATE_HZ, silences_ms, wait_for


def sounds_for(heard, seconds=0.5):
    """Wait until that much more sound has been played."""
    before = heard().any(axis=1).sum()
    wait_for(lambda: heard().any(axis=1).sum() > before + seconds * RATE_HZ)


@pytest.fixture
def on_disk(tmp_path):
    """SDL's disk driver: the environment, and a function that returns what SDL has been given."""
    path = tmp_path / "sdl.raw"
    path.touch()
    environment = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(path)}
    return environment, lambda: np.fromfile(path, "<i2", path.stat().st_size // 4 * 2).reshape(-1, 2)


def test_with_no_device_it_says_so_once_and_sounds_when_a_server_comes_dies_and_comes_back(pulse):
    with playing("crowd", **pulse.environment) as play:
        for _ in range(2):
            assert "No audio device" in play.stderr.readline()
            pulse.start()
            assert "Sound is on, through speakers" in play.stderr.readline()
            with pulse.listening() as heard:
                sounds_for(heard)
            pulse.kill()
        play.terminate()
        assert "Traceback" not in play.finish()[1] and play.processes() == []


def test_the_sound_goes_on_while_the_window_is_frozen_for_five_seconds(pulse):
    pulse.start()
    with pulse.listening() as heard, playing("crowd", **pulse.environment) as play:
        sounds_for(heard)
        play.send_signal(signal.SIGSTOP)
        sounds_for(heard, 5)
        play.send_signal(signal.SIGCONT)
        sounds_for(heard)
        assert play.poll() is None


def test_after_sleep_it_goes_on_from_where_it_was(pulse, cli, tmp_path):
    pulse.start()
    words = "crowd", "--seconds", 3
    with pulse.listening() as heard, playing(*words, **pulse.environment) as play:
        sounds_for(heard)
        play.signal_both(signal.SIGSTOP)
        time.sleep(2)
        play.signal_both(signal.SIGCONT)
        assert play.finish() == (0, "")
        pcm = heard()
    # Nothing was skipped to catch up, and nothing was played twice.
    sounding = np.ptp(np.flatnonzero(pcm.any(axis=1))) / RATE_HZ - sum(silences_ms(pcm)) / 1000
    assert sounding == pytest.approx(3, abs=0.25)


def test_when_the_audio_process_dies_the_window_ends_with_one_message(linux, on_disk):
    environment, heard = on_disk
    with playing(**environment) as play:
        sounds_for(heard, 0.1)
        os.kill(play.audio_pid, signal.SIGKILL)
        assert play.finish() == (2, "sound-sandbox: the audio process died (exit status -9)\n")
        assert play.processes() == []


@pytest.mark.parametrize("ending", ["Ctrl-C", "SIGTERM", "SIGKILL"])
def test_however_the_window_ends_the_audio_ends_too_and_the_drive_is_saved(linux, on_disk, tmp_path, ending):
    environment, heard = on_disk
    with playing("--record", "drive.toml", cwd=tmp_path, **environment) as play:
        sounds_for(heard, 0.1)
        if ending == "Ctrl-C":
            play.signal_both(signal.SIGINT)
        else:
            play.send_signal(signal.Signals[ending])
        _, errors = play.finish()
        wait_for(lambda: play.processes() == [])
    assert errors.startswith("Saved") and errors.count("\n") == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drive.toml", "sdl.raw"]


def test_music_that_is_deleted_while_it_plays_plays_on(linux, on_disk, cli, tmp_path):
    environment, heard = on_disk
    assert cli("assets", "game").returncode == 0
    with playing(
        "radio", "--data", "game", "--music", 0, "--seconds", 6, cwd=tmp_path, **environment
    ) as play:
        sounds_for(heard, 0.1)
        for track in (tmp_path / "game" / "Music").iterdir():
            track.unlink()
        status, errors = play.finish()
    assert status == 0 and "Traceback" not in errors and errors.count("\n") < 15
    assert heard()[-3 * 22050 :].any()


def test_a_disk_that_fills_during_render_leaves_the_old_file_whole(linux, tmp_path):
    import resource

    (tmp_path / "out.wav").write_text("precious")
    done = subprocess.run(
        [sys.executable, "-m", "sandbox", "render", "crowd", "-o", "out.wav", "--trace", "out.jsonl.gz"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (
        2,
        "sound-sandbox: out.wav: cannot be written: File too large\n",
    )
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.wav": "precious"}


def test_with_garbage_for_a_cache_and_for_settings_it_plays(linux, on_disk, tmp_path):
    environment, heard = on_disk
    garbage = np.random.default_rng(0).bytes(3000)
    for path in builtin_files().values():
        copy = tmp_path / "cache" / path.relative_to(os.environ["SANDBOX_CACHE"])
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(garbage)
    (tmp_path / "settings.toml").write_bytes(garbage)
    folders = {"SANDBOX_CACHE": str(tmp_path / "cache"), "SANDBOX_CONFIG": str(tmp_path)}
    with playing("gears", "--seconds", 0.5, **environment, **folders) as play:
        status, errors = play.finish()
    assert (status, errors.count("\n")) == (0, 1) and "settings.toml" in errors
    assert heard().any()
