import os
import shutil

import numpy as np
import pytest

from sandbox.assets import manifest
from sandbox.assets.bank_commands import extract_bank
from sandbox.assets.export import write_assets
from sandbox.assets.folder import GameFolder
from sandbox.assets.sounds import open_sounds
from sandbox.engine.data import Tables, horn_pattern
from sandbox.engine.players.loudness import loudness
from sandbox.errors import DataError
from tests.modding.builders import (
    CONFORMANCE,
    DOOR,
    SIREN,
    hear_everything,
    level_db,
    make_bank,
    pitch_hz,
    read_all,
    run,
    save,
    snapshot,
    start_engine,
    tone,
)

EVERY_CITY = {("LEVEL001", 66), ("LEVEL002", 66), ("LEVEL003", 66)}


def replaced(sounds):
    """(bank, number) of everything that is not as it was."""
    samples = {
        (name, number)
        for name in manifest.GAME_BANKS
        for number in range(len(make_bank(name).records))
        if sounds.bank(name).sample(number) != make_bank(name).sample(number)
    }
    streams = manifest.entries("MUSIC") + manifest.entries("CUTSCENE")
    return samples | {
        (entry.bank, entry.number)
        for entry in streams
        if not np.array_equal(read_all(sounds.stream(entry)), read_all(sounds.originals.stream(entry)))
    }


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *(
            (name, EVERY_CITY)
            for name in ("066", "66", "0x42", "066 my siren", "Siren-Wail.WAV", "level/066")
        ),
        ("level002/066", {("LEVEL002", 66)}),
        ("LEVEL003/siren_wail", {("LEVEL003", 66)}),
        ("LEVEL000/001", {("LEVEL000", 1)}),
        ("VocalCom/066", {("VOCALCOM", 66)}),
        ("announcer_passed", {("VOCALCOM", 1)}),
        ("001_announcer_passed", {("VOCALCOM", 1)}),
        ("MUSIC/track03", {("MUSIC", 2)}),
        ("Music/002", {("MUSIC", 2)}),
        ("Track10", {("MUSIC", 9)}),
        ("brass_tacks", {("MUSIC", 1)}),
        ("Cutscene/4", {("CUTSCENE", 4)}),
    ],
)
def test_a_file_replaces_just_what_its_name_and_folder_say(name, expected, game, mod):
    save(mod / name, tone(1000))
    assert replaced(open_sounds(game, mod)) == expected


def test_a_citys_own_file_comes_before_the_one_for_every_city(game, mod):
    save(mod / "066", tone(500))
    save(mod / "LEVEL002/066", tone(700))
    sounds = open_sounds(game, mod)
    pitches = [pitch_hz(sounds.compare(SIREN, city).replacement.to_float(), 11025) for city in (1, 2, 3)]
    assert pitches == pytest.approx([500, 700, 500], rel=0.005)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("siren_wial", "siren_wial.wav: matches no sample; did you mean 'siren_wail'?"),
        ("siren", "siren.wav: matches no sample; did you mean 'siren_wail'?"),
        ("explsion", "did you mean 'explosion'?"),
        ("131", "131.wav: matches no sample; LEVEL has the numbers 000 to 130"),
        ("Music/Track11", "Track11.wav: matches no track: they run from Track1 to Track10"),
        ("Music/siren_wail", "siren_wail belongs at the top of the mod"),
        ("Musik/Track1", "Musik: not used: a mod's subfolders are Music, Cutscene"),
    ],
)
def test_a_file_that_matches_nothing_is_named_with_the_nearest_name(name, message, game, mod):
    save(mod / name, tone(1000))
    sounds = open_sounds(game, mod)
    assert sum(message in line for line in sounds.report) == 1
    assert replaced(sounds) == set()


def test_of_two_files_for_one_sample_the_older_is_named_and_scraps_are_ignored(game, mod):
    os.utime(save(mod / "066", tone(500)), (1e9, 1e9))
    save(mod / "siren_wail", tone(700))
    for scrap in ("._066.wav", "066.wav~", "066.aup3", "README.txt"):
        (mod / scrap).write_bytes(b"scrap")
    report = open_sounds(game, mod).mod.report
    assert len(report) == 3
    assert "066.wav: not used, because siren_wail.wav is a later file" in report[2]


def test_a_backup_copy_does_not_hide_its_original(game, mod):
    shutil.copy2(save(mod / "066", tone(500)), mod / "066 - Copy.wav")
    assert open_sounds(game, mod).compare(SIREN).path.name == "066.wav"


@pytest.mark.parametrize(
    ("name", "message"),
    [("mod.toml.txt", "take .txt off its name"), ("mod.toml", "siren_wail, and no file replaces that")],
)
def test_settings_that_have_no_effect_are_named(name, message, game, mod):
    (mod / name).write_text("[sounds.066]\ngain_db = -3")
    assert message in open_sounds(game, mod).report[-1]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only some users make links")
def test_links_are_followed_but_not_to_nowhere_nor_into_the_game(game, mod, tmp_path):
    (mod / "066.wav").symlink_to(save(tmp_path / "elsewhere", tone(500)))
    assert replaced(open_sounds(game, mod)) == EVERY_CITY
    (tmp_path / "out").mkdir()
    (tmp_path / "out/GTADATA").symlink_to(game / "GTADATA")
    with pytest.raises(DataError, match="never written to"):
        write_assets(tmp_path / "out", open_sounds(game, mod), force=True)
    (tmp_path / "elsewhere.wav").unlink()
    with pytest.raises(DataError, match=r"066\.wav: cannot be read"):
        open_sounds(game, mod)


def test_loudness_is_matched_to_each_citys_original_and_to_the_track(game, mod):
    for name in ("066", "door_shut", "Track1", "Cutscene/0"):
        save(mod / name, tone(3000, level=0.9))
    sounds = open_sounds(game, mod)
    for entry, city in ((SIREN, 1), (SIREN, 2), (SIREN, 3), (DOOR, 1)):
        before, after, _ = sounds.compare(entry, city)
        assert loudness(after.to_float(), 11025) == pytest.approx(loudness(before.to_float(), 11025), abs=0.3)
    for entry in (manifest.find("MUSIC", 0), manifest.find("CUTSCENE", 0)):
        before, after = read_all(sounds.originals.stream(entry)), read_all(sounds.stream(entry))
        assert loudness(after, 22050) == pytest.approx(loudness(before, 22050), abs=0.3)


def test_a_sound_too_peaky_to_match_is_not_clipped_and_says_so(game, mod):
    audio = tone(500, rate_hz=11025, level=0.01)
    audio[1000] = 0.5
    save(mod / "door_shut", audio, 11025)
    sounds = open_sounds(game, mod)
    assert (sounds.compare(DOOR).replacement.to_float() > 0.9).sum() == 1
    assert sum("left too quiet by" in line for line in sounds.report) == 1


def test_a_scanner_word_is_stored_at_the_rate_that_the_game_plays_it(game, mod):
    save(mod / "scanner_ten", tone(500, rate_hz=44100), 44100)
    sounds = open_sounds(game, mod)
    assert pitch_hz(sounds.compare(manifest.find("LEVEL", 82)).replacement.to_float(), 6000) == pytest.approx(
        500, rel=0.005
    )


def test_an_extracted_bank_used_as_a_mod_changes_nothing_in_any_city(game, mod):
    extract_bank(game / "GTADATA/AUDIO/VOCALCOM.SDT", mod / "VOCALCOM")
    extract_bank(game / "GTADATA/AUDIO/LEVEL002.SDT", mod)
    sounds = open_sounds(game, mod)
    assert replaced(sounds) == set()
    assert sounds.mod.report == [f"Mod in {mod}: 202 sounds (202 not yet edited)"]


def test_a_bank_extracted_from_one_game_works_as_a_mod_over_another(game, mod):
    extract_bank(CONFORMANCE / "LEVEL001.SDT", mod)
    sounds = open_sounds(game, mod)
    assert replaced(sounds) > EVERY_CITY
    assert ("LEVEL001", 5) not in replaced(sounds)
    assert sum("005_starter.wav: it holds no audio" in line for line in sounds.report) == 1
    assert "and 120 more" in sounds.mod.report[11]


def test_a_voice_that_is_too_long_is_refused_with_the_length_that_would_fit(game, mod):
    save(mod / "announcer_passed", tone(500, 3.5))
    with pytest.raises(DataError, match=r"announcer_passed\.wav: too long.* the limit is 2\.94 s"):
        open_sounds(game, mod)


SETTINGS = """format = 1
name = "Test"
gear_rates = [9000, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
[stations]
1 = ["harbour_echo", "Track1", 2]
[horns]
3 = [5, 5, 5]
[cars.taxi]
engine = 2
[sounds."066.wav"]
gain_db = -6
rate_hz = 22050
"""


@pytest.mark.parametrize(
    "saved", [SETTINGS, "\ufeff\r\n" + SETTINGS.replace("\n", "\r\n")], ids=["clean", "Windows"]
)
def test_mod_toml_changes_tables_cars_and_sounds(saved, game, mod):
    (mod / "MOD.TOML").write_bytes(saved.encode())
    save(mod / "siren_wail", tone(860, level=0.7))
    sounds = open_sounds(game, mod)
    assert sounds.tables.stations[:2] == (Tables().stations[0], (7, 0, 2))
    assert sounds.tables.horn_patterns[3] == horn_pattern(5, 5, 5)
    assert sounds.car_sounds.changes == {"taxi": {"engine": 2}}
    before, after, _ = sounds.compare(SIREN)
    assert after.format.rate_hz == 22050
    assert level_db(after.to_float()) == pytest.approx(level_db(before.to_float()) - 6, abs=0.3)
    engine = start_engine(sounds, engine_on=1, radio=1)
    assert pitch_hz(run(engine, 20), 22050) == pytest.approx(650 * 9000 / 41000, rel=0.005)
    assert engine.music.playing_track == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnew_key = 1", "reads only format = 1"),
        ("gear_rate = []", "did you mean 'gear_rates'"),
        ("gear_rates = [1, 2]", "gear_rates: must be 13 numbers"),
        ("[stations]\n9 = [1, 2, 3]", "there is no row '9': they run from 0 to 8"),
        ("[stations]\n1 = [1, 2, 10]", r"\[stations\]: 1: a track is a name, or a number from 0 to 9"),
        ("[stations]\n1 = [1, 2, 'brass_tax']", "did you mean 'brass_tacks'"),
        ("[horns]\n0 = [30, 30]", "add up to 60 frames"),
        ("[cars.taxi]\nhorn = 300", r"\[cars.taxi\]: horn: must be from 0 to 127"),
        ("[sounds.siren_wale]\ngain_db = 1", "did you mean 'siren_wail'"),
        ("[sounds.066]\n[sounds.siren_wail]", "an earlier table is also for LEVEL 066"),
        ("[sounds.door_shut]\nloop_start = 1", "door_shut does not loop"),
        ("[sounds.Track1]\nrate_hz = 44100", "only samples and voices have one"),
        ("match_loudness = no", "not valid TOML.*line 1"),
    ],
)
def test_a_mistake_in_mod_toml_is_refused_with_its_place(text, message, game, mod):
    (mod / "mod.toml").write_text(text)
    with pytest.raises(DataError, match=rf"mod\.toml: .*{message}"):
        open_sounds(game, mod)


def test_cutscene_speech_is_brought_down_to_the_music_that_it_follows_but_never_up(game, mod):
    (mod / "mod.toml").write_text("match_loudness = false")
    save(mod / "Track2", tone(500, level=0.9))
    sounds = open_sounds(game, mod)
    as_it_is = loudness(read_all(sounds.cutscene(0)), 22050)
    music = loudness(read_all(sounds.track(0)), 22050)
    assert as_it_is > music + 10
    sounds.speech_follows = lambda: 0
    assert loudness(read_all(sounds.cutscene(0)), 22050) == pytest.approx(music, abs=0.1)
    sounds.speech_follows = lambda: 1
    assert loudness(read_all(sounds.cutscene(0)), 22050) == pytest.approx(as_it_is)


def test_assets_writes_what_was_heard_in_a_form_that_the_game_loads_as_it_is(game, mod, tmp_path):
    for name, encoding in (
        ("066", "flac"),
        ("Track5", "ogg"),
        ("menu_right", "mp3"),
        ("Cutscene/2", "float"),
    ):
        save(mod / name, tone(700, 1, 48000), 48000, encoding)
    sounds = open_sounds(game, mod)
    write_assets(tmp_path / "out", sounds)
    written = GameFolder(tmp_path / "out")
    written.tables = Tables()
    assert np.array_equal(hear_everything(written), hear_everything(sounds))
    assert written.track(4).format == (22050, 2, 16)


def test_assets_replaces_a_differing_file_only_by_force_and_never_in_the_game(game, mod, tmp_path):
    out = tmp_path / "out"
    write_assets(out, open_sounds(game))
    write_assets(out, open_sounds(game))
    before = snapshot(out)
    save(mod / "Track5", tone(700))
    (mod / "mod.toml").write_text("[horns]\n0 = [1]\n[sounds.Track5]\nloop_start = 0.1")
    sounds = open_sounds(game, mod)
    with pytest.raises(DataError, match=r"Track5\.wav: it is already there.*--force"):
        write_assets(out, sounds)
    assert snapshot(out) == before
    _, tables, loop = write_assets(out, sounds, force=True)
    assert [path.name for path, content in snapshot(out).items() if content != before[path]] == ["Track5.wav"]
    assert "were not written" in tables
    assert "loop it from its very start" in loop
    with pytest.raises(DataError, match="never written to"):
        write_assets(game, sounds, force=True)


def test_a_bank_over_1_mb_plays_with_a_warning_but_is_not_written(game, mod, tmp_path):
    save(mod / "engine_sports", tone(500, 20, 8000), 8000)
    sounds = open_sounds(game, mod, live=True)
    assert level_db(run(start_engine(sounds, engine_on=1, engine=2), 3)) > -40
    assert "the real game cannot load LEVEL001" in sounds.report[-1]
    with pytest.raises(
        DataError, match=r"over the game's limit of 1 MB.* shorten engine_sports\.wav from 20\.00 s to 17\."
    ):
        write_assets(tmp_path / "out", sounds)
    assert not (tmp_path / "out").exists()
