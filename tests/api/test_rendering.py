import sys
import tracemalloc

import numpy as np
import pytest
import soundfile

import sandbox
from sandbox.api import plot
from sandbox.runner import Runner


def test_flyby_moves_from_left_to_right_swells_and_falls_by_a_semitone_and_a_half(cli, tmp_path):
    """Measured from the file with numpy alone, so that it does not lean on the package's own measures."""
    assert "siren_two_tone" in cli("render", "flyby", "-o", "flyby.wav").stdout
    audio, rate = soundfile.read(tmp_path / "flyby.wav")
    power = np.array([np.mean(part**2, axis=0) for part in np.array_split(audio, 8)[1:7]])
    balance, level = np.log(power[:, 1] / power[:, 0]), power.sum(axis=1)
    assert all(np.diff(balance) > 0) and balance[0] < -1 and balance[-1] > 1
    assert all(np.diff(level[:3]) > 0) and all(np.diff(level[3:]) < 0) and level[2] > 4 * level[0]

    def siren_spectrum(start):
        # A second holds both of its tones.
        second = audio[round(start * rate) :][:rate].sum(axis=1)
        return np.interp(
            380 * 2 ** (np.arange(1200) / 1200), np.arange(rate // 2 + 1), abs(np.fft.rfft(second))
        )

    cents = np.correlate(siren_spectrum(0.8) ** 2, siren_spectrum(2.2) ** 2, "full").argmax() - 1199
    assert 150 <= cents < 200


def test_render_says_what_sounded_or_that_nothing_did(tmp_path):
    assert sandbox.render("flyby", tmp_path / "a.wav").endswith("sounded: siren_two_tone, engine_v8")
    assert sandbox.render("flyby", tmp_path / "a.wav", seconds=0.2).endswith("sounded: nothing")


@pytest.mark.parametrize(
    ("scene", "seconds", "player"), [("chase", 2, "miles"), ("flyby", 2, "openal"), ("flyby", 0.001, "soft")]
)
def test_a_plot_is_a_picture_and_leaves_the_audio_as_it_is(scene, seconds, player, tmp_path):
    sandbox.render(scene, tmp_path / "a.wav", seconds=seconds, player=player, plot=tmp_path / "a.PNG")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    written = soundfile.read(tmp_path / "a.wav", dtype="int16")[0]
    assert np.array_equal(written, sandbox.run(scene, seconds, player=player).audio)


@pytest.mark.parametrize("seconds", [2, 60])
def test_the_spectrogram_puts_a_tone_at_its_time_pitch_and_level(seconds):
    times = np.arange(seconds * 22050) / 22050
    wave = 16384 * np.sin(2 * np.pi * 1000 * times) * (times > seconds / 2)
    spectrogram = plot.Spectrogram(22050, len(wave))
    for piece in np.array_split(wave.astype(np.int16)[:, None], 23 * seconds):
        spectrogram.add(piece)
    levels = spectrogram.finish()
    hz = np.geomspace(plot.LOWEST_HZ, plot.HIGHEST_HZ, plot.ROWS)[levels[:, 900].argmax()]
    assert hz == pytest.approx(1000, rel=0.02) and levels[:, :580].max() < -100
    assert levels[:, 620:1180].max(axis=0) == pytest.approx(-6, abs=1.6)


def test_memory_does_not_grow_with_the_length(tmp_path, monkeypatch):
    monkeypatch.setattr(plot.Plot, "save", lambda *_: None)
    sounds = sandbox.open_sounds()

    def peak(seconds):
        tracemalloc.start()
        sandbox.render("gears", tmp_path / "a.wav", seconds=seconds, plot=tmp_path / "a.png", sounds=sounds)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    sandbox.render("gears", tmp_path / "a.wav", seconds=1, sounds=sounds)
    # Keeping the 30 s would take 2.6 MB, each time. One of Python's own tables may grow once.
    limit = peak(3) + 500_000
    assert peak(30) < limit or peak(30) < limit


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"output": "missing/a.wav", "plot": "a.png"}, "a.wav: cannot be written"),
        ({"plot": "missing/a.png"}, "a.png: cannot be written"),
        ({"plot": "a.png", "screenshot": "missing/b.png"}, "b.png: cannot be written"),
        ({"plot": "a.png", "trace": "missing/a.jsonl"}, "a.jsonl: cannot be written"),
        ({"output": "a.png", "plot": "b.png"}, "must end in .wav"),
        ({"plot": "a.bmp"}, "must end in .png"),
        ({"plot": "a.png"}, "needs matplotlib"),
    ],
)
def test_what_cannot_be_written_is_refused_before_rendering(files, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Runner, "render_step", lambda *_: pytest.fail("it began to render"))
    if "matplotlib" in message:
        monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(sandbox.SandboxError, match=message):
        sandbox.render("flyby", **{"output": "a.wav", **files})
    assert list(tmp_path.iterdir()) == []


def test_a_failure_at_the_end_leaves_the_old_files_and_no_others(tmp_path, monkeypatch):
    def fill_the_disk(self, path, file_format):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(plot.Plot, "save", fill_the_disk)
    (tmp_path / "a.wav").write_bytes(b"old")
    with pytest.raises(sandbox.SandboxError, match=r"a\.png: cannot be written: No space"):
        sandbox.render("flyby", tmp_path / "a.wav", plot=tmp_path / "a.png", trace=tmp_path / "a.jsonl")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.wav", b"old")]


def test_one_file_cannot_be_both_the_audio_and_the_trace(tmp_path):
    with pytest.raises(sandbox.SandboxError, match="named twice"):
        sandbox.render("flyby", tmp_path / "a.wav", trace=tmp_path / "a.wav")
    assert not list(tmp_path.iterdir())
