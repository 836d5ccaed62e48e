"""The notation, and the sequencer that plays it."""

from dataclasses import replace

import numpy as np
import pytest

from sandbox.assets.music import TRACK_RATE_HZ, drums, instruments
from sandbox.assets.music.score import Drum, Part, Section, Song, Tone, notes, pitch
from sandbox.assets.music.sequencer import play, step_frames
from sandbox.assets.music.wavetable import Synth

PARTS = {"rim": Drum(drums.rim, 0), "lead": Part(instruments.whistle, 0, low="C4")}
SYNTHS = {name: synth for name, synth in vars(instruments).items() if isinstance(synth, Synth)}


def song_of(chords, fill=None, **lines):
    return Song(bpm=120, scale="C", parts=PARTS, form=(Section(chords, lines, fill or {}),))


def written(song):
    return [(note.step, note.steps, note.pitches) for note in notes(song)]


def pitches(*names):
    return tuple(map(pitch, names))


def strongest_hz(sound):
    spectrum = np.abs(np.fft.rfft(sound * np.hanning(len(sound)), 1 << 17))
    return spectrum.argmax() * TRACK_RATE_HZ / (1 << 17)


def test_a_length_carries_on_and_a_tie_crosses_the_bar():
    assert written(song_of("C | C", lead="A4:4 . Bb4:8 | _:2 C5+E5:14")) == [
        (0, 4, (69,)),
        (8, 10, (70,)),
        (18, 14, (72, 76)),
    ]


def test_degrees_voicings_and_approaches_follow_the_chords():
    assert [note.pitches for note in notes(song_of("Am | F/A G7", lead="1:4 3 * > | 1:4 b 7 5,"))] == [
        *map(pitches, ("A4", "C5")),
        pitches("C4", "E4", "A4"),
        *map(pitches, ("Ab4", "A4", "F4", "F5", "D4")),
    ]


def test_a_line_repeats_until_its_fill():
    song = song_of("C | C | C", {"rim": "..o"}, rim="X...x")
    assert [(note.step, note.velocity) for note in notes(song)] == [
        (0, 1),
        (4, 0.7),
        (16, 1),
        (20, 0.7),
        (34, 0.3),
    ]


@pytest.mark.parametrize(
    ("song", "message"),
    [
        (song_of("C | C", lead="C4:16 | C4:15"), "lead, bar 2: 'C4:15' has 15 steps"),
        (song_of("C", lead=".:8 ~C4"), "no note to go on from"),
        (song_of("C", lead="H4:16"), "lead, bar 1: 'H4:16' is not a note"),
        (song_of("C", rim="x" * 17), "more than 16 steps"),
        (song_of("C", rim="x.y"), "rim, bar 1"),
        (song_of("Cmoll"), "'Cmoll' is not a chord"),
        (song_of("C", tuba="C2:16"), "no part named 'tuba'"),
    ],
)
def test_a_slip_in_a_score_is_named(song, message):
    with pytest.raises(ValueError, match=message):
        notes(song)


@pytest.mark.parametrize(
    ("swing_steps", "grid", "late_steps"), [(1, ".x", 1.5), (2, "..x", 3), (2, "....x", 4)]
)
def test_swing_delays_only_the_off_beats(swing_steps, grid, late_steps):
    song = replace(song_of("C", rim=grid), swing=0.75, swing_steps=swing_steps)
    onset = np.flatnonzero(play(song, notes(song), 1)[0])[0]
    assert onset == pytest.approx(late_steps * step_frames(song), abs=2)


def test_a_slide_changes_pitch_without_a_new_attack():
    song = song_of("C", lead="A4:8 ~E5")
    left = play(song, notes(song), 1)[0]
    middle = len(left) // 2
    assert strongest_hz(left[:8000]) == pytest.approx(440, rel=0.01)
    assert strongest_hz(left[middle + 4000 : middle + 16000]) == pytest.approx(659.3, rel=0.01)
    level = left[middle - 4000 : middle + 4000].reshape(-1, 200).std(axis=1)
    assert level.min() > 0.8 * level.max()


def test_echoes_past_the_end_come_round_to_the_start_on_the_other_side():
    song = replace(song_of("C", rim="..............X"), parts={"rim": Drum(drums.rim, 0, echo=0.5)})
    left, right, _ = play(song, notes(song), 1)[:, : 6 * step_frames(song)].reshape(3, 6, -1).std(axis=2)
    assert right[1] > 2 * left[1] > 0
    assert left[4] > 2 * right[4] > 0
    assert left[0] == left[3] == 0


@pytest.mark.parametrize("name", SYNTHS)
def test_an_instrument_is_in_tune_and_neither_clicks_nor_aliases(name):
    hz = 220 if "bass" in name or name.startswith("_") else 1046.5
    synth = replace(SYNTHS[name], vibrato_cents=0, unison_cents=((0,),), noise=None)
    sound = synth(Tone(hz, 0.5))[0]
    assert max(abs(sound[0]), abs(sound[-1])) < 1e-3 * np.abs(sound).max()
    power = np.abs(np.fft.rfft(sound * np.hanning(len(sound)))) ** 2
    harmonic = np.fft.rfftfreq(len(sound), 1 / TRACK_RATE_HZ) / hz
    off_pitch = np.abs(harmonic - np.round(harmonic)) * hz > 25
    assert power[off_pitch].sum() < 1e-3 * power.sum()
