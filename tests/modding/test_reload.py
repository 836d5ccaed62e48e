import os
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from sandbox.assets import mod as mod_module
from sandbox.assets.news import News
from sandbox.assets.sounds import open_sounds
from sandbox.engine.data import Tables
from sandbox.engine.players.loudness import loudness
from sandbox.errors import DataError
from tests.modding.builders import (
    FIRST_TRACK,
    FRAME,
    SIREN,
    level_db,
    make_bank,
    pitch_hz,
    read_all,
    run,
    save,
    settle,
    snapshot,
    start_engine,
    tone,
)


def siren_hz(sounds):
    before, after, _ = sounds.compare(SIREN)
    assert sounds.bank("LEVEL001").sample(66) == (after or before).data
    return round(pitch_hz((after or before).to_float(), 11025))


def test_a_saved_sample_takes_over_a_playing_loop_with_no_gap(game, mod):
    sounds = open_sounds(game, mod, live=True)
    engine = start_engine(sounds, siren=2, horn=127)
    before = run(engine, 8)
    save(mod / "siren_wail", tone(500))
    news = settle(sounds)
    assert news.changed
    assert "siren_wail.wav replaces LEVEL 066" in news.messages[0]
    engine.reload_data(sounds.tables)
    after = run(engine, 8)
    assert (pitch_hz(before, 22050), pitch_hz(after, 22050)) == pytest.approx((860, 500), rel=0.005)
    hundredths = np.concatenate([before, after]).reshape(-1, FRAME // 5, 2)
    assert min(map(level_db, hundredths)) > level_db(before) - 3
    assert settle(sounds) == News()


def test_only_the_file_that_changed_is_converted_again(game, mod, monkeypatch):
    for name in ("001", "066", "Track1"):
        save(mod / name, tone(500))
    sounds = open_sounds(game, mod, live=True)
    prepared, prepare = [], mod_module.prepare
    monkeypatch.setattr(
        mod_module, "prepare", lambda path, *a, **k: prepared.append(path.name) or prepare(path, *a, **k)
    )
    save(mod / "066", tone(600, 0.4))
    settle(sounds)
    assert (prepared, siren_hz(sounds)) == (["066.wav"], 600)


def test_a_half_written_sample_keeps_the_old_sound_and_says_why_once(game, mod):
    path = save(mod / "066", tone(500))
    sounds = open_sounds(game, mod, live=True)
    whole = save(mod.parent / "next", tone(700)).read_bytes()
    path.write_bytes(whole[:9000])
    (message,), changed = settle(sounds)
    assert "066.wav: truncated, or still being written" in message
    assert (changed, siren_hz(sounds), settle(sounds)) == (False, 500, News())
    path.write_bytes(whole)
    assert settle(sounds).changed
    assert siren_hz(sounds) == 700


@pytest.mark.parametrize("dropped", [False, True])
def test_a_track_that_is_overwritten_with_rubbish_plays_on(dropped, game, mod):
    path = save(mod / "Track1", tone(500, 2), encoding="flac")
    sounds = open_sounds(game, None if dropped else mod, live=True)
    if dropped:
        sounds.replace(FIRST_TRACK, path)
    before = read_all(sounds.track(0))
    path.write_bytes(b"rubbish")
    assert "Track1.flac: byte 0: not an audio file" in settle(sounds).messages[0]
    assert np.array_equal(read_all(sounds.track(0)), before)


def test_a_file_that_is_still_growing_or_being_swapped_in_is_waited_for(game, mod):
    path = save(mod / "066", tone(500))
    sounds = open_sounds(game, mod, live=True)
    whole = save(mod.parent / "next", tone(700)).read_bytes()
    path.unlink()
    assert sounds.refresh() == News()
    for size in (0, 100, 9000, len(whole)):
        path.write_bytes(whole[:size])
        assert sounds.refresh() == News()
    assert sounds.refresh().changed
    assert siren_hz(sounds) == 700


def test_a_file_that_its_editor_keeps_locked_is_taken_up_when_it_is_let_go(game, mod, monkeypatch):
    sounds = open_sounds(game, mod, live=True)
    path, real_open = save(mod / "066", tone(500)), Path.open

    def as_on_windows(self, *arguments):
        if self == path:
            raise PermissionError(13, "Permission denied")
        return real_open(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", as_on_windows)
        assert "066.wav: cannot be read" in settle(sounds).messages[0]
        assert settle(sounds) == News()
    assert settle(sounds).changed
    assert siren_hz(sounds) == 500


def test_of_two_files_for_one_sample_the_one_just_saved_is_heard(game, mod):
    sounds = open_sounds(game, mod, live=True)
    for second, (name, hz) in enumerate([("066", 500), ("siren_wail", 600), ("066", 700)]):
        os.utime(save(mod / name, tone(hz)), (1e9 + 2 * second,) * 2)
        settle(sounds)
        assert siren_hz(sounds) == hz


def test_removing_a_file_brings_the_original_back(game, mod):
    path = save(mod / "066", tone(500))
    sounds = open_sounds(game, mod, live=True)
    path.unlink()
    assert settle(sounds) == News(("066.wav no longer replaces LEVEL 066, siren_wail",), True)
    assert sounds.bank("LEVEL002") == make_bank("LEVEL002")


def test_a_broken_file_stops_a_render_but_not_live_play(game, mod):
    (mod / "066.wav").touch()
    with pytest.raises(DataError, match=r"066\.wav: the file is empty"):
        open_sounds(game, mod)
    sounds = open_sounds(game, mod, live=True)
    assert "066.wav: the file is empty" in sounds.report[-1]
    assert siren_hz(sounds) == 860


def test_mod_toml_is_followed_and_a_mistake_in_it_keeps_the_old_settings(game, mod):
    save(mod / "066", tone(500))
    sounds = open_sounds(game, mod, live=True)
    before = level_db(sounds.compare(SIREN).replacement.to_float())
    (mod / "mod.toml").write_text("[stations]\n0 = [1, 1, 1]\n[sounds.066]\ngain_db = -10")
    assert settle(sounds).changed
    assert level_db(sounds.compare(SIREN).replacement.to_float()) == pytest.approx(before - 10, abs=0.2)
    (mod / "mod.toml").write_text("[stations")
    assert "The old settings stay" in settle(sounds).messages[0]
    assert sounds.tables.stations[0] == (1, 1, 1)
    (mod / "mod.toml").unlink()
    settle(sounds)
    assert sounds.tables == Tables()


def test_a_dropped_file_replaces_a_sample_in_memory_follows_its_saves_and_can_be_undone(game, tmp_path):
    sounds = open_sounds(game)
    path = save(tmp_path / "any name", tone(500))
    before = snapshot(tmp_path) | snapshot(game)
    assert sounds.replace(SIREN, path).changed
    assert sounds.replace(FIRST_TRACK, str(path)).changed
    assert (siren_hz(sounds), round(pitch_hz(read_all(sounds.track(0)), 22050))) == (500, 500)
    assert snapshot(tmp_path) | snapshot(game) == before
    assert settle(sounds) == News()
    save(path, tone(700, 0.4))
    assert settle(sounds).changed
    assert siren_hz(sounds) == 700
    assert not sounds.replace(SIREN, tmp_path).changed
    assert siren_hz(sounds) == 700
    assert sounds.restore(SIREN).changed
    assert siren_hz(sounds) == 860


def test_of_a_drop_and_a_save_the_later_is_heard(game, mod):
    save(mod / "LEVEL001/066", tone(400))
    sounds = open_sounds(game, mod, live=True)
    sounds.replace(SIREN, save(mod.parent / "dropped", tone(500)))
    assert siren_hz(sounds) == 500
    save(mod / "LEVEL001/066", tone(600, 0.4))
    settle(sounds)
    assert siren_hz(sounds) == 600
    assert sounds.bank("LEVEL002") == make_bank("LEVEL002")


def test_a_folder_of_music_is_a_station_that_plays_in_order_at_one_loudness(game, tmp_path):
    music = tmp_path / "Road Trip"
    save(music / "2 two", tone(500, 1.5, 44100, 0.9, 2), 44100, "mp3")
    save(music / "10 ten", tone(700, 0.5, 8000, 0.05), 8000, "flac")
    save(music / "More/café", tone(900, 0.5, 48000, 0.3), 48000, "ogg")
    (music / "cover.jpg").touch()
    (music / "3 broken.mp3").write_bytes(b"<html>")
    sounds = open_sounds(game, radio=music)
    assert sounds.station_name(sounds.own_station) == "Road Trip"
    assert [sounds.track_name(n) for n in range(10, sounds.track_count + 1)] == [
        "2 two",
        "10 ten",
        "café",
        "",
    ]
    assert "3 broken.mp3: byte 0: not an audio file" in sounds.report[-1]
    levels = [loudness(read_all(sounds.track(number)), 22050) for number in (0, 10, 11, 12)]
    assert max(levels) - min(levels) < 0.3
    heard = run(start_engine(sounds, radio=sounds.own_station), 75)
    pitches = [pitch_hz(heard[round(at * 22050) :][:4000], 22050) for at in (1.25, 1.7, 2.25, 2.9)]
    assert pitches == pytest.approx([500, 700, 900, 500], rel=0.005)


def test_a_dropped_song_joins_the_radio_and_one_that_vanishes_leaves_it(game, tmp_path):
    sounds = open_sounds(game)
    (tmp_path / "notes.txt").write_text("no music")
    assert not sounds.add_to_radio(tmp_path / "notes.txt").changed
    assert sounds.own_station is None
    first, second = (save(tmp_path / name, tone(500)) for name in ("first", "second"))
    assert sounds.add_to_radio(first) == News(("first joins Your station",), True)
    sounds.add_to_radio(second)
    assert sounds.tables.stations[sounds.own_station] == (10, 11)
    first.unlink()
    assert sounds.track(10).read(0, 100) == b""
    assert "first.wav: cannot be read" in sounds.refresh().messages[0]
    assert sounds.tables.stations[sounds.own_station] == (11,)


def test_an_hour_long_song_is_not_held_in_memory(game, tmp_path):
    path = save(tmp_path / "long", tone(500, 1, 8000), 8000)
    wav = path.read_bytes()
    with path.open("wb") as file:
        file.write(wav[:40] + b"\xff" * 4)
        file.seek(44 + 3599 * 16000)
        file.write(wav[44:])
    tracemalloc.start()
    source = open_sounds(game, radio=path).track(10)
    last_second = source.read(source.length - 88200, 88200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert source.length == 3600 * 88200
    assert pitch_hz(np.frombuffer(last_second, "<i2").reshape(-1, 2), 22050) == pytest.approx(500, rel=0.005)
    assert peak < 25e6


def test_a_song_whose_name_is_not_utf_8_plays_under_a_name_that_can_be_shown(game, tmp_path):
    # Only Linux allows such a name.
    name = "caf\udce9" if sys.platform == "linux" else "cafe"
    sounds = open_sounds(game)
    news = sounds.add_to_radio(save(tmp_path / "song", tone(500)).rename(tmp_path / f"{name}.wav"))
    assert (news.messages[0] + sounds.track_name(10)).encode().count(b"caf") == 2
    assert pitch_hz(read_all(sounds.track(10)), 22050) == pytest.approx(500, rel=0.005)
