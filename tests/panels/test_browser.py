from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest

from sandbox.assets.manifest import LEVEL, MUSIC, all_entries, find
from sandbox.assets.sounds import open_sounds
from sandbox.engine.data import Tables
from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.ui.browser.report import Browse, Play, Stop
from sandbox.ui.browser.shelves import ALL, GROUPS, REPLACED, matching
from sandbox.ui.messages import ClosePanel, NextPlayer
from tests.panels.rig import rms, scene, strongest_hz, write_tone

ENGINE = find(LEVEL, "engine_saloon")
FADE_FRAMES = 265


def heard_hz(rig, settle=0.1):
    rig.listen(settle)
    return strongest_hz(rig.listen(0.3), rig.rate_hz)


def opened(play, **keywords):
    rig = play(scene(), **keywords)
    rig.draw()
    rig.press("F4")
    return rig


@pytest.mark.parametrize("in_game", [True, False])
def test_every_entry_is_heard(play, in_game):
    rig = play(scene())
    rig.send(Browse(entry=ENGINE))
    rig.feed()
    for entry in all_entries():
        rig.send(Browse(entry=entry, in_game=in_game, speed=0.5), Play(0.3))
        assert any(np.abs(rig.feed()).max() > 200 for _ in range(35)), entry.name


@pytest.mark.parametrize("player", PLAYER_NAMES)
def test_an_engine_is_raw_at_its_own_pitch_and_in_game_at_that_of_its_speed(play, player):
    rig = play(scene(), mod=write_tone("mod/engine_saloon.wav", 1000).parent, player=player)
    rig.send(Browse(entry=ENGINE, in_game=False), Play())
    assert heard_hz(rig) == pytest.approx(1000, rel=0.005)
    rig.send(Browse(entry=ENGINE), Play())
    assert heard_hz(rig) == pytest.approx(1000 * Tables().gear_rates[0] / 41000, rel=0.005)
    rig.send(Browse(entry=ENGINE, speed=5 / 30))
    assert rig.snapshot.browsing.top_speed == 30
    assert heard_hz(rig, settle=0.8) == pytest.approx(1000 * Tables().gear_rates[6] / 41000, rel=0.005)


def test_a_horn_is_heard_alone_at_its_models_pitch(play):
    rig = play(scene(), mod=write_tone("mod/horn_saloon.wav", 1000, 20000).parent)
    rig.send(Browse(entry=find(LEVEL, "horn_saloon")), Play())
    rig.listen(0.1)
    power = np.abs(np.fft.rfft(rig.listen(1)[:, 0])) ** 2
    assert power.argmax() == pytest.approx(1000 * (20000 + 2 * 512) / 20000, abs=2)
    assert power[20:800].sum() < 0.01 * power.sum()


def test_it_is_silent_until_asked_and_after_stop_and_at_a_one_shots_end(play):
    rig = opened(play)
    assert not rig.listen(0.2).any()
    rig.press("space")
    assert rms(rig.listen(0.2)) > 100
    rig.send(Stop())
    assert not rig.feed()[FADE_FRAMES:].any() and not rig.listen(0.2).any()
    rig.send(Browse(entry=find(LEVEL, "punch")), Play())
    rig.listen(2)
    assert rig.snapshot.browsing.playing is None


@pytest.mark.parametrize("in_game", [True, False])
@pytest.mark.parametrize("player", PLAYER_NAMES)
def test_starting_switching_and_stopping_do_not_click(play, player, in_game):
    rig = play(scene(), mod=write_tone("mod/engine_saloon.wav", 101).parent, player=player)
    asked = Browse(entry=ENGINE, in_game=in_game)
    rig.send(asked)
    pieces = [rig.listen(0.1)]
    for requests in ([Play()], [Play()], [replace(asked, city=2), Play()], [Stop()], [Play()], [Stop()]):
        rig.send(*requests)
        pieces.append(rig.listen(0.14))
    pcm = np.concatenate(pieces).astype(int)
    # The sample has 8 bits, and with its dither moves by up to 9% of this tone.
    assert np.abs(np.diff(pcm, axis=0)).max() < 0.15 * np.abs(pcm).max()


def test_a_one_shot_keeps_its_attack_when_it_cuts_in(play):
    rig = play(scene())
    shot = Browse(entry=find(LEVEL, "pistol"), in_game=False)
    rig.send(Browse(entry=ENGINE), Play())
    rig.listen(0.1)
    rig.send(shot, Play())
    raw = rig.runner.sounds.compare(shot.entry).original
    expected = 32768 * rms(raw.to_float()[: 200 * raw.format.rate_hz // rig.rate_hz])
    assert rms(rig.feed()[:200]) == pytest.approx(expected, rel=0.15)


def test_a_track_starts_where_it_is_asked_to_and_follows_a_new_player(play):
    rig = play(scene())
    rig.send(Browse(entry=find(MUSIC, 2)), Play(0.5))
    rig.listen(0.2)
    assert rig.snapshot.browsing.playing.share == pytest.approx(0.5, abs=0.01)
    rig.listen(3)
    before = rig.snapshot.browsing.playing.share
    rig.send(NextPlayer())
    rig.feed()
    assert len(pcm := rig.feed()) == 48000 // 35 and rms(pcm) > 100
    assert rig.snapshot.browsing.playing.share == pytest.approx(before, abs=0.005)


def test_auditions_change_neither_the_game_nor_its_recording(play):
    rig = play("crowd", record=Path("drive.toml"))
    rig.listen(0.3)
    rig.draw()
    rig.press("F4")
    start = rig.runner.engine.driver.frames_rendered
    rig.press("space", "right", "up", "up", "up", "G", "Y", "W", "H", "E", "return")
    rig.send(ClosePanel())
    rig.feed()
    played = rig.listen(1)
    assert rig.snapshot.recording and rig.snapshot.view.scripted and rig.snapshot.browsing is None
    untouched = Runner(load_scene("crowd"), open_sounds(), RunOptions()).render(start + len(played))
    assert np.array_equal(played[FADE_FRAMES:], untouched[start + FADE_FRAMES :])


def test_a_dropped_file_is_played_compared_followed_and_undone(play):
    rig = opened(play)
    rig.press("G")
    original_hz = heard_hz(rig)
    rig.event(pygame.DROPFILE, file=str(write_tone("mine.wav", 1000)))
    detail = rig.until(lambda s: s.browsing.replaced and s.browsing.detail.replacement and s.browsing.detail)
    assert (detail.entry, detail.file, detail.replacement.seconds) == (ENGINE, "mine.wav", 1.0)
    assert heard_hz(rig) == pytest.approx(1000, rel=0.005)
    rig.draw()
    rig.press("C")
    assert heard_hz(rig) == pytest.approx(original_hz, abs=3)
    rig.press("C")
    write_tone("mine.wav", 1500, 22050)
    rig.until(lambda s: s.browsing.detail.replacement != detail.replacement)
    assert heard_hz(rig) == pytest.approx(1500, rel=0.005)
    rig.press("delete")
    rig.until(lambda s: not s.browsing.replaced)
    assert heard_hz(rig) == pytest.approx(original_hz, abs=3)


def test_a_broken_file_is_named_on_the_page(play):
    rig = opened(play)
    Path("broken.wav").write_bytes(b"RIFF")
    rig.event(pygame.DROPFILE, file="broken.wav")
    rig.until(lambda snapshot: snapshot.notices)
    assert any("broken.wav" in text for text, _ in rig.writing()) and not rig.snapshot.browsing.replaced


def test_waveforms_have_the_samples_peak_and_length(play):
    rig = opened(play)
    browsing = rig.until(lambda snapshot: snapshot.browsing.thumbnails and snapshot.browsing)
    assert len(browsing.thumbnails) == len(all_entries())
    assert all(waveform.seconds > 0 and any(waveform.highs) for waveform in browsing.thumbnails)
    sample = rig.runner.sounds.compare(ENGINE).original
    assert np.frombuffer(browsing.detail.original.highs, np.int8).max() == max(sample.data) - 128
    assert browsing.detail.original.seconds == sample.seconds


def test_typing_finds_a_sample_and_reaches_neither_game_nor_window(play):
    rig = opened(play)
    rig.press("F", *"bin", "return")
    assert rig.until(lambda s: s.browsing.detail.entry.name == "bin_clatter")
    assert rig.snapshot.output.player == "miles"
    assert "engine_saloon" not in [text for text, _ in rig.writing()]
    rig.press("F", "escape")
    assert "door_open" in [text for text, _ in rig.writing()]


def test_the_slider_follows_the_mouse(play):
    rig = opened(play)
    place = next(place for text, place in rig.writing() if text == "6 of 30")
    rig.session.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(place.left - 100, place.centery), button=1))
    rig.event(pygame.MOUSEMOTION, pos=(0, 0))
    rig.listen(1)
    assert rig.snapshot.browsing.playing.rate_hz == Tables().gear_rates[0]


def test_each_entry_is_in_one_group():
    groups = [matching(group, "", frozenset()) for group in GROUPS if group not in (ALL, REPLACED)]
    assert all(groups) and sorted(sum(groups, ())) == list(range(len(all_entries())))
    assert [all_entries()[n].name for n in matching(ALL, "LEVEL 067", frozenset())] == ["siren_two_tone"]
