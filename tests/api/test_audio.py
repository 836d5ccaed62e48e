import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sandbox import Audio, SandboxError

RATE = 22050


def tone(*gains, seconds=1.0, hz=441):
    wave = np.sin(2 * np.pi * hz * np.arange(round(seconds * RATE)) / RATE)
    return np.rint(np.outer(wave, gains) * 32767).astype(np.int16)


def test_level_and_peak_of_a_half_scale_sine():
    audio = Audio(tone(0.5, 0.5), RATE)
    assert (audio.level_db, audio.peak_db) == pytest.approx((-9.03, -6.03), abs=0.02)
    assert audio.levels(0.1)[1] == pytest.approx([-9.03] * 10, abs=0.03)


@pytest.mark.parametrize(
    ("gains", "side"),
    [
        ((0.5, 0.4), "left"),
        ((0.45, 0.5), "centre"),
        ((0, 0.5), "right"),
        ((0, 0), None),
        ((0, 0, 0.9, 0.9, 0.1, 0), "left"),
        ((0, 0, 0, 0, 0, 0, 0, 0.1), "right"),
    ],
)
def test_the_side_counts_every_speaker_on_it(gains, side):
    assert Audio(tone(*gains), RATE).side == side


def test_a_short_sound_in_a_long_silence_is_heard_when_it_starts():
    pcm = np.zeros((30 * RATE, 2), np.int16)
    pcm[20 * RATE : 20 * RATE + 2205] = tone(0.005, 0.005, seconds=0.1)
    audio = Audio(pcm, RATE)
    assert audio.level_db < -60 and audio.between(10, 30).heard_at == pytest.approx(20, abs=0.05)
    assert not audio.between(0, 19.9).heard


def test_a_piece_keeps_the_scenes_time_and_cannot_reach_outside():
    piece = Audio(tone(1, 1), RATE).between(0.2, 0.8).between(0.4, 0.6)
    assert (piece.start, piece.end, np.asarray(piece).shape) == (0.4, 0.6, (4410, 2))
    with pytest.raises(SandboxError, match=r"it runs from 0\.4 to 0\.6 s"):
        piece.between(0.5, 0.7)


@pytest.mark.parametrize("full_scale", [32767, -32768, 127 * 256])
def test_one_sample_at_full_scale_is_clipping(full_scale):
    pcm = tone(0.9, 0.9)
    assert not len(Audio(pcm, RATE).clipped)
    pcm[RATE // 2, 1] = full_scale
    assert list(Audio(pcm, RATE).clipped) == [0.5]


@pytest.mark.parametrize("frame", range(11012, 11037, 6))
def test_a_splice_clicks_once(frame):
    pcm = tone(0.3, 0.3)
    assert not len(Audio(pcm, RATE).clicks)
    pcm[frame:, 0] += 2000
    assert Audio(pcm, RATE).clicks == pytest.approx([frame / RATE], abs=0.002)


def test_a_bang_and_a_buzz_are_not_clicks():
    noise = np.random.default_rng(1).normal(0, 5000, (RATE, 2)) * np.exp(-np.arange(RATE) / 2000)[:, None]
    assert not len(Audio(np.concatenate([0 * noise, noise]).astype(np.int16), RATE).clicks)
    assert not len(Audio(np.sign(tone(1, 1, hz=60)) * np.int16(9000), RATE).clicks)


def test_a_knock_is_not_a_click_but_a_tone_cut_in_or_out_is():
    silence, cut = tone(0, 0, seconds=0.2), tone(0.3, 0.3, seconds=0.5)[12:]
    knock = np.rint(cut * np.exp(-np.arange(len(cut)) / 400)[:, None]).astype(np.int16)
    assert not len(Audio(np.concatenate([silence, knock]), RATE).clicks)
    clicks = Audio(np.concatenate([silence, cut[:-10], silence]), RATE).clicks
    assert clicks == pytest.approx([0.2, 0.7], abs=0.003)


@pytest.mark.parametrize("pcm", [tone(1, 1) / 32768, tone(1, 1)[:, 0], tone(1, 1, 1)])
def test_an_array_that_would_be_mismeasured_is_refused(pcm):
    with pytest.raises(SandboxError, match="needs int16 shaped"):
        Audio(pcm, RATE)


@given(arrays(np.int16, st.tuples(st.integers(0, 60), st.sampled_from([2, 6]))))
def test_any_audio_however_short_has_finite_measures(pcm):
    audio = Audio(pcm, RATE)
    assert -120 <= audio.level_db <= audio.peak_db + 1e-6 <= 1e-6
    assert np.isfinite(audio.balance_db) and len(audio.clicks) <= len(pcm) and repr(audio)


def test_a_saved_file_reads_back_the_same(tmp_path):
    audio = Audio(tone(0.5, 0.1), RATE)
    audio.save(tmp_path / "tone.wav")
    samples, rate = soundfile.read(tmp_path / "tone.wav", dtype="float32")
    assert rate == RATE and np.array_equal(samples, audio.samples)
