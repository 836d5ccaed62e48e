"""Each family has the pitch, rhythm or texture that makes it what it is, as the mixer plays it."""

import numpy as np
import pytest

from sandbox.assets.manifest import CITY_BANKS
from sandbox.assets.synth import dsp
from scripts.audition import RATE_HZ
from tests.sounds.measures import (
    FIRST_CITY,
    centroid_hz,
    entry,
    hear,
    pitch_track,
    share,
    spectrum,
    steps,
    strongest_hz,
)


def whole(name):
    sound = entry(name)
    return hear(name, len(steps(FIRST_CITY, sound)) / sound.rate_hz)


@pytest.mark.parametrize(
    ("name", "pitches", "tolerance"),
    [
        ("horn_saloon", (415, 500), 0.03),
        ("horn_luxury", (350, 435), 0.03),
        ("horn_compact", (500,), 0.03),
        ("horn_van", (300, 375), 0.03),
        ("horn_sports", (560, 670), 0.03),
        ("horn_truck", (150, 180), 0.03),
        ("reversing_beep", (1000,), 0.03),
        ("countdown", (1800,), 0.03),
        ("skid", (850, 1270), 0.05),
        ("phone", (520, 650), 0.03),
        ("crane", (100, 700), 0.03),
    ],
)
def test_a_tonal_loop_sounds_its_pitches(name, pitches, tolerance):
    audio = hear(name, 4)
    for hz in pitches:
        assert strongest_hz(audio, 0.9 * hz, 1.1 * hz) == pytest.approx(hz, rel=tolerance)
        assert share(audio, hz * (1 - tolerance), hz * (1 + tolerance)) > 0.004


@pytest.mark.parametrize("name", ["countdown", "reversing_beep"])
def test_the_mixer_adds_only_harmonics_to_a_beep(name):
    audio = hear(name, 0.08)
    pitch_hz = strongest_hz(audio)
    harmonics = np.arange(pitch_hz, RATE_HZ / 2 + 100, pitch_hz)
    assert sum(share(audio, hz - 90, hz + 90) for hz in harmonics) > 0.999


def test_the_pager_beeps_at_two_kilohertz():
    assert strongest_hz(whole("pager")) == pytest.approx(2000, rel=0.03)


@pytest.mark.parametrize(
    ("bank", "notes"), list(zip(CITY_BANKS, [(435, 580), (415, 622), (610, 770)], strict=True))
)
def test_the_two_tone_siren_holds_two_steady_notes(bank, notes):
    pitches = pitch_track(hear("siren_two_tone", 4, bank=bank))
    assert np.percentile(pitches, [10, 40, 60, 90]) == pytest.approx(np.repeat(notes, 2), rel=0.015)


@pytest.mark.parametrize(
    ("bank", "ends"), list(zip(CITY_BANKS, [(550, 1100), (620, 1180), (380, 900)], strict=True))
)
def test_the_wail_glides_over_its_range(bank, ends):
    pitches = pitch_track(hear("siren_wail", 6, bank=bank))
    assert (pitches.min(), pitches.max()) == pytest.approx(ends, rel=0.03)
    assert np.abs(np.diff(pitches)).max() < 90


def test_the_procession_sings_its_tune():
    notes = hear("chant", 3.2).reshape(8, -1)[:, RATE_HZ // 8 :]
    for note, semitones in zip(notes, (0, 0, 3, 5, 7, 5, 3, 0), strict=True):
        fourth_harmonic = 4 * 131 * 2 ** (semitones / 12)
        found = strongest_hz(note, 0.85 * fourth_harmonic, 1.15 * fourth_harmonic)
        assert found == pytest.approx(fourth_harmonic, rel=0.03)


@pytest.mark.parametrize(
    ("name", "rate_hz", "above_hz", "beats_hz"),
    [
        ("helicopter", 22000, 100, 13),
        ("helicopter", 16000, 100, 13 * 16 / 22),
        ("crane", 14000, 1500, 12),
        ("bell", 22050, 1000, 16),
        ("phone", 11025, 3000, 20),
        ("train", 10000, 400, 2 / 1.3),
    ],
)
def test_a_machine_beats_at_its_rate(name, rate_hz, above_hz, beats_hz):
    strikes = np.abs(dsp.filtered(hear(name, 8, rate_hz), RATE_HZ, dsp.high(above_hz, 4)))
    assert strongest_hz(strikes, 0.3 * beats_hz, 3 * beats_hz) == pytest.approx(beats_hz, rel=0.05)


def test_the_bell_has_a_strong_partial_that_is_no_harmonic():
    assert share(hear("bell", 2), 2.4 * 780, 2.6 * 780) > 0.08


def test_static_is_flat_across_its_band():
    hz, power = spectrum(hear("radio_static", 1))
    band = power[(hz > 300) & (hz < 3000)]
    assert np.exp(np.log(band).mean()) / band.mean() > 0.4


def test_fire_crackles():
    assert np.mean(dsp.to_rms(hear("fire", 2)) ** 4) > 4


@pytest.mark.parametrize(
    "name",
    [
        "door_shut",
        "crash_light",
        "crash_medium",
        "crash_wall",
        "train_wreck",
        "punch",
        "pistol",
        "shotgun",
        "explosion",
    ],
)
def test_an_impact_is_loudest_at_once_and_then_dulls(name):
    audio = whole(name)
    first, rest = audio[: RATE_HZ // 20], audio[RATE_HZ // 20 :]
    assert np.abs(first).max() > 0.9 * np.abs(rest).max()
    assert dsp.rms(first) > 2 * dsp.rms(rest)
    assert centroid_hz(rest) < centroid_hz(first)


def test_harder_crashes_are_longer_and_louder_and_the_hardest_breaks_glass():
    light, medium, heavy = (whole(f"crash_{strength}") for strength in ("light", "medium", "heavy"))
    assert 1.5 * len(light) < len(medium) < len(heavy) / 1.5
    assert 2 * light @ light < medium @ medium < heavy @ heavy / 2
    assert share(heavy[len(heavy) // 2 :], 2300) > 2 * share(medium[len(medium) // 2 :], 2300)


@pytest.mark.parametrize(
    "name", ["crash_light", "crash_heavy", "crash_wall", "punch", "step_left", "explosion"]
)
def test_an_impact_is_more_than_a_bass_drum(name):
    audio = whole(name)
    assert dsp.rms(dsp.filtered(audio, RATE_HZ, dsp.high(200, 4))) > 0.6 * dsp.rms(audio)
