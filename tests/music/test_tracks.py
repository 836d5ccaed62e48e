"""The ten tracks, measured from the audio that the engine is given."""

from contextlib import closing
from functools import cache
from itertools import combinations, groupby

import numpy as np
import pyloudnorm
import pytest

from sandbox.assets import music
from sandbox.assets.builtin import builtin_data
from sandbox.assets.music.score import STEPS_PER_BAR, Drum, bar_count, notes, pitch_class
from sandbox.engine.data import GAME_TRACKS, Tables

RATE = music.TRACK_RATE_HZ
ON_FOOT = 8
HOP = 128
each_track = pytest.mark.parametrize("number", range(GAME_TRACKS), ids=music.TRACK_NAMES)


@cache
def track(number):
    with closing(builtin_data().track(number)) as source:
        assert source.format == (RATE, 2, 16)
        return np.frombuffer(source.read(0, source.length), "<i2").reshape(-1, 2)


def mono(number):
    return track(number).mean(axis=1, dtype=np.float32)


def pieces(signal, size):
    return signal[: len(signal) // size * size].reshape(-1, size)


def spectrogram(signal, size):
    return np.abs(np.fft.rfft(pieces(signal, size) * np.hanning(size))) ** 2, np.fft.rfftfreq(size, 1 / RATE)


@cache
def pitch_profile(number):
    """The share of each pitch class in the spectral peaks of 150 to 2000 Hz."""
    power, hz = spectrogram(mono(number), 8192)
    peaks = np.where((power > np.roll(power, 1, 1)) & (power > np.roll(power, -1, 1)), power, 0).sum(axis=0)
    band = (hz > 150) & (hz < 2000)
    classes = np.round(69 + 12 * np.log2(hz[band] / 440)).astype(int) % 12
    return np.bincount(classes, peaks[band]) / peaks[band].sum()


def bars_of_notes(song):
    bars = [set() for _ in range(bar_count(song))]
    for note in notes(song):
        bar, step = divmod(note.step, STEPS_PER_BAR)
        bars[bar].add((note.part, step, note.steps, note.pitches))
    return bars


def test_every_station_and_track_has_a_name_of_its_own():
    assert len(set(music.STATION_NAMES)) == len(Tables().stations)
    assert len(set(music.TRACK_TITLES)) == GAME_TRACKS
    assert music.TRACK_TITLES[4] == "Gravel and Chrome"


def test_the_tracks_are_level_matched_and_the_one_on_foot_is_quieter():
    levels = [pyloudnorm.Meter(RATE).integrated_loudness(track(n) / 32768) for n in range(GAME_TRACKS)]
    on_foot = levels.pop(ON_FOOT)
    assert max(levels) - min(levels) < 1
    assert np.mean(levels) == pytest.approx(-20, abs=1)
    assert np.mean(levels) - on_foot == pytest.approx(6, abs=1)


@each_track
def test_a_track_lasts_a_minute_leaves_headroom_and_never_falls_silent(number):
    assert len(track(number)) >= 60 * RATE
    assert np.abs(track(number)).max() <= 10000
    assert pieces(mono(number), RATE).std(axis=1).min() > mono(number).std() / 10 ** (12 / 20)


@each_track
def test_the_loop_has_no_click(number):
    """A jump shows in the second difference, which is compared with that of the next few milliseconds."""
    around = np.concatenate([track(number)[-200:], track(number)[:200]]).astype(float)
    bend = np.abs(np.diff(around, 2, axis=0))
    assert bend[198:200].max() <= np.delete(bend, [198, 199], axis=0).max()
    assert around[:200].std() > 100


@each_track
def test_a_track_is_stereo_with_its_bass_in_the_centre(number):
    middle, hz = spectrogram(mono(number), 4096)
    side, _ = spectrogram(np.diff(track(number).astype(np.float32))[:, 0] / 2, 4096)
    assert side[:, hz < 90].sum() < 0.02 * middle[:, hz < 90].sum()
    assert 0.05 < side[:, hz > 300].sum() / middle[:, hz > 300].sum() < 1
    left, right = track(number).std(axis=0)
    assert abs(20 * np.log10(left / right)) < 1.5


@each_track
def test_the_bass_sounds_in_every_section(number):
    power, hz = spectrogram(mono(number), 2048)
    song = music.song(number)
    ends = np.cumsum([len(section.chords.split("|")) for section in song.form])
    for section in np.split(power, ends[:-1] * len(power) // ends[-1]):
        assert 0.05 < section[:, hz < 130].sum() / section.sum() < 0.85


@each_track
def test_onsets_repeat_at_the_written_tempo(number):
    level = np.log(pieces(np.diff(mono(number)), HOP).std(axis=1) + 10)
    onsets = np.maximum(level[3:] - level[:-3], 0)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(onsets - onsets.mean())) ** 2)
    bar = 4 * 60 / music.song(number).bpm * RATE / HOP
    nearby = np.arange(round(0.9 * bar), round(1.1 * bar))
    assert nearby[likeness[nearby].argmax()] == pytest.approx(bar, rel=0.01)


@each_track
def test_the_pitched_power_is_in_key(number):
    scale = [pitch_class(name) for name in music.song(number).scale.split()]
    assert pitch_profile(number)[scale].sum() > 0.85


def test_no_two_tracks_share_both_tempo_and_notes():
    for a, b in combinations(range(GAME_TRACKS), 2):
        same_tempo = music.song(a).bpm == pytest.approx(music.song(b).bpm, rel=0.06)
        assert not same_tempo or np.corrcoef(pitch_profile(a), pitch_profile(b))[0, 1] < 0.9


@each_track
def test_no_eight_bars_come_twice_running_even_across_the_loop(number):
    bars = bars_of_notes(music.song(number))
    twice = bars + bars
    for start in range(len(bars)):
        assert twice[start : start + 8] != twice[start + 8 : start + 16]


@each_track
def test_the_line_up_changes_from_section_to_section(number):
    song = music.song(number)
    line_ups = [{part for part, line in section.lines.items() if line} for section in song.form]
    assert len(list(groupby(line_ups))) == len(line_ups) >= 4
    assert {note.part for note in notes(song)} == set(song.parts)
    assert any(isinstance(part, Drum) for part in song.parts.values())


def test_the_car_radios_are_short_seamless_bars_of_different_tracks():
    loops = [music.car_radio_loop(number, 6000) for number in range(5)]
    assert len({len(loop) for loop in loops}) == 5
    for loop, (number, _) in zip(loops, music.CAR_RADIO_BARS, strict=True):
        assert len(loop) / 6000 == pytest.approx(240 / music.song(number).bpm, rel=0.001)
        assert loop.std() > 0.15 * np.abs(loop).max()
        power = np.abs(np.fft.rfft(loop)) ** 2
        # A jump at the seam would spread over the top of the band, which is otherwise empty.
        assert power[int(0.82 * len(power)) :].sum() < 1e-9 * power.sum()
