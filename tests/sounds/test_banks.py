"""What holds for every built-in sample: the game's limits, the manifest, seams and edges."""

import hashlib
import subprocess
import sys

import numpy as np
import pytest

from sandbox.assets import manifest
from sandbox.assets.synth import dsp
from sandbox.assets.synth.banks import SPEECH_FOLDER, make_bank, make_cutscene, speech_path
from sandbox.engine.data import CUTSCENES, GAME_TRACKS
from sandbox.engine.formats import bank as formats
from sandbox.engine.samples import Sample
from sandbox.errors import DataError
from tests.sounds.measures import FIRST_CITY, entry, steps

SOUNDS = [(bank, sound) for bank in manifest.GAME_BANKS for sound in manifest.entries(bank)]
SPEECH = [sound for sound in manifest.all_entries() if sound.words]


def failing(holds, sounds=SOUNDS):
    return [f"{bank} {sound.name}" for bank, sound in sounds if not holds(sound, steps(bank, sound))]


@pytest.mark.parametrize(
    ("section", "count"),
    list(zip(manifest.SECTIONS, (131, 16, 71, CUTSCENES, GAME_TRACKS), strict=True)),
)
def test_the_manifest_describes_every_number_once(section, count):
    sounds = manifest.entries(section)
    assert [sound.number for sound in sounds] == list(range(count))
    assert len({sound.name for sound in sounds}) == count
    assert all(sound.description and sound.licence and sound.made for sound in sounds)


def test_a_sound_is_found_by_number_or_name_in_any_city():
    assert manifest.find("LEVEL003", "explosion") == manifest.find(manifest.LEVEL, 0x27)
    assert manifest.find("LEVEL001", 131) is None
    assert manifest.find("LEVEL009", 0) is None


def test_the_scanner_says_the_words_that_the_engine_means():
    words = [sound.words.strip(".!,").upper() for sound in manifest.entries(manifest.LEVEL)]
    for name in ("TEN", "NORTH", "EAST", "SOUTH", "WEST", "CENTRAL"):
        assert words[getattr(Sample, name)] == name


@pytest.mark.parametrize("name", manifest.GAME_BANKS)
def test_a_bank_is_laid_out_without_gaps_and_fits_the_games_buffers(name):
    bank = make_bank(name)
    lengths = [record.length for record in bank.records]
    assert [record.rate_hz for record in bank.records] == [sound.rate_hz for sound in manifest.entries(name)]
    assert [record.offset for record in bank.records] + [len(bank.raw)] == [0, *np.cumsum(lengths)]
    if name == formats.VOICE_BANK:
        assert max(lengths) <= formats.MAX_VOICE_BYTES
    else:
        assert len(bank.raw) <= formats.MAX_LEVEL_BYTES


def test_an_unknown_bank_is_refused_by_name():
    with pytest.raises(DataError, match=r"LEVEL004.*LEVEL003"):
        make_bank("LEVEL004")


def test_another_process_makes_the_same_bytes():
    code = (
        "import sys; from sandbox.assets.synth.banks import make_bank; "
        "sys.stdout.buffer.write(make_bank('LEVEL002').raw)"
    )
    made = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert hashlib.sha256(made).digest() == hashlib.sha256(make_bank("LEVEL002").raw).digest()


def test_no_sound_is_empty_or_a_copy_of_another_at_any_level():
    banks = (formats.FRONTEND_BANK, FIRST_CITY, formats.VOICE_BANK)
    named = {sound.name: steps(bank, sound)[:, 0] for bank, sound in SOUNDS if bank in banks}
    named |= {f"cutscene {number}": make_cutscene(number)[:, 0] / 256 for number in range(CUTSCENES)}
    assert [name for name, samples in named.items() if len(samples) < 1000 or dsp.rms(samples) < 2] == []
    shapes = np.array([np.pad(samples, (0, 16000))[:16000] for samples in named.values()])
    alike = np.argwhere(np.triu(np.abs(np.corrcoef(shapes)), 1) > 0.8)
    assert [(list(named)[first], list(named)[second]) for first, second in alike] == []


def test_the_cities_differ_in_exactly_the_sounds_marked_so():
    banks = [make_bank(name) for name in manifest.CITY_BANKS]
    for sound in manifest.entries(manifest.LEVEL):
        versions = {bank.sample(sound.number) for bank in banks}
        assert len(versions) == (3 if sound.made.endswith("by-city") else 1), sound.name


def test_every_sample_is_centred_unclipped_and_at_its_stated_level():
    def holds(sound, samples):
        measure, level = sound.level.split()
        peak = np.abs(samples).max()
        actual = peak if measure == "peak" else dsp.rms(samples)
        return abs(samples.mean()) < 1 and peak < 127 and actual == pytest.approx(float(level), rel=0.03)

    assert failing(holds) == []


def test_loops_are_long_and_have_no_seam():
    def holds(_, samples):
        # Against the ordinary steps, not the largest, which one click anywhere would excuse.
        usual = np.percentile(np.abs(np.diff(samples[:, 0])), 99.5)
        return len(samples) > 4000 and abs(samples[0, 0] - samples[-1, 0]) <= usual

    assert failing(holds, [(bank, sound) for bank, sound in SOUNDS if sound.loop]) == []


def test_one_shots_start_promptly_and_end_in_silence():
    def holds(sound, samples):
        start = samples[: round((0.06 if sound.words else 0.01) * sound.rate_hz)]
        return np.abs(start).max() > 2 and np.abs(samples[-2:]).max() <= 2

    assert failing(holds, [(bank, sound) for bank, sound in SOUNDS if not sound.loop]) == []


def test_the_left_and_right_menu_sounds_are_on_their_sides():
    for name, side in (("menu_left", 0), ("menu_right", 1)):
        samples = steps(formats.FRONTEND_BANK, entry(name, formats.FRONTEND_BANK))
        assert dsp.rms(samples[:, side]) > 1.5 * dsp.rms(samples[:, 1 - side])


def test_each_speech_clip_was_made_from_the_words_in_the_manifest():
    expected = [
        f"{hashlib.sha256(speech_path(sound).read_bytes()).hexdigest()[:16]} {sound.name} {sound.words}"
        for sound in SPEECH
    ]
    assert (SPEECH_FOLDER / "checksums.txt").read_text(encoding="utf-8").splitlines() == expected
    assert len(list(SPEECH_FOLDER.glob("*.flac"))) == len(SPEECH)


def test_speech_in_the_street_has_no_spikes_to_clip_the_mixer():
    def holds(_, samples):
        return np.abs(samples).max() < 3.2 * dsp.rms(samples)

    assert failing(holds, [(bank, sound) for bank, sound in SOUNDS if sound.words]) == []


def test_speech_lasts_about_as_long_as_its_words():
    """A voice sometimes adds a murmur after its line."""

    def holds(sound, samples):
        return 0.3 <= len(samples) / sound.rate_hz <= min(2, 0.75 + 0.06 * len(sound.words))

    assert failing(holds, [(bank, sound) for bank, sound in SOUNDS if sound.words]) == []
