"""What every player does with the same `Driver` calls."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engine.formats.pcm import Clip
from sandbox.engine.players.driver import SAMPLE_POOL, STREAM_POOL
from sandbox.engine.players.handle import FOREVER, Cone, Owner, Place, Room, Status
from sandbox.engine.players.loudness import loudness
from tests.players.rig import (
    RATE,
    clip,
    component,
    db,
    heard,
    listen,
    pink_noise,
    pitch_hz,
    play,
    player,
    rms,
    settled,
    source,
    stream,
    tone,
    wav,
)

THREE = ["miles", "soft", "uhj"]
SILENCE = 0.002
"""Leaves room for the UHJ encoder, whose all-pass filters take a while to settle."""
TWO_NOTES = np.concatenate([tone(400, 0.2), tone(1000, 0.2)])


@pytest.fixture(params=THREE)
def driver(request):
    opened = player(request.param)
    yield opened
    opened.close()


def note(driver, seconds=0.06):
    return pitch_hz(settled(driver, seconds), driver.rate_hz)


def test_nothing_playing_is_silence_and_the_clock_counts_it(driver):
    pcm = driver.render(driver.rate_hz // 2)
    assert (pcm.shape, pcm.dtype, pcm.any()) == ((driver.rate_hz // 2, 2), np.int16, False)
    assert driver.render(0).shape == (0, 2)
    assert driver.ms_count() == 500


def test_the_pools_are_fixed(driver):
    voices = [driver.allocate_sample() for _ in range(SAMPLE_POOL)]
    assert all(voices) and driver.allocate_sample() is None
    driver.release_sample(voices[0])
    assert driver.allocate_sample()
    assert (
        len(list(iter(driver.allocate_3d_sample, None)))
        == {"miles": 0, "soft": 32, "openal": 64}[driver.name]
    )
    assert len(list(iter(lambda: driver.open_stream(source(wav(tone(400, 0.01)))), None))) == STREAM_POOL


@pytest.mark.parametrize("rate_hz", [8000, 22050, 40000])
def test_a_sample_plays_at_its_own_rate(driver, rate_hz):
    play(driver, tone(1000), rate_hz=rate_hz)
    assert note(driver) == pytest.approx(1000 * rate_hz / RATE, rel=0.002)


def test_a_change_of_rate_keeps_the_place(driver):
    voice = play(driver, TWO_NOTES)
    listen(driver, 0.2)
    driver.set_sample_rate(voice, RATE // 2)
    assert note(driver) == pytest.approx(500, rel=0.01)


def test_volume_and_master_volume_multiply_and_are_clamped(driver):
    voice = play(driver, tone(500), volume=400)
    full = rms(settled(driver))
    driver.set_sample_volume(voice, 64)
    assert rms(settled(driver)) / full == pytest.approx(64 / 127, rel=0.02)
    driver.set_master_volume(64)
    assert rms(settled(driver)) / full == pytest.approx((64 / 127) ** 2, rel=0.02)
    driver.set_sample_volume(voice, -5)
    assert rms(settled(driver)).max() < SILENCE


def test_pan_moves_a_sample_from_left_to_right(driver):
    voice, right_over_left = play(driver, tone(500)), []
    for pan in (-9, 32, 64, 96, 200):
        driver.set_sample_pan(voice, pan)
        right_over_left.append(np.diff(db(rms(settled(driver))))[0])
    assert right_over_left == sorted(right_over_left)
    assert right_over_left[0] < -12 and abs(right_over_left[2]) < 0.2 and right_over_left[4] > 12


@pytest.mark.parametrize("laps", [1, 3])
def test_a_sample_plays_its_loop_count_and_is_done(driver, laps):
    voice = play(driver, tone(500, 0.1), laps=laps)
    assert rms(listen(driver, 0.1 * laps - 0.01)[-200:]).min() > 0.1
    assert (driver.sample_status(voice), voice.loop_count) == (Status.PLAYING, 1)
    assert rms(settled(driver)).max() < SILENCE
    assert driver.sample_status(voice) is Status.DONE
    assert voice.ended_ms == pytest.approx(100 * laps, abs=1)


def test_a_loop_goes_on_without_a_seam_until_its_count_is_set_to_one(driver):
    voice = play(driver, tone(441, 50 / RATE))
    audio = settled(driver, 0.2)
    assert abs(component(audio, 441, driver.rate_hz)) == pytest.approx(rms(audio) * 2**0.5, rel=0.01)
    driver.set_sample_loop_count(voice, 1)
    assert rms(settled(driver)).max() < SILENCE
    assert driver.sample_status(voice) is Status.DONE


def test_a_stopped_sample_resumes_where_it_was_and_starting_rewinds(driver):
    voice = play(driver, TWO_NOTES)
    listen(driver, 0.2)
    driver.stop_sample(voice)
    assert rms(settled(driver, 0.15)).max() < SILENCE
    assert driver.sample_status(voice) is Status.STOPPED
    driver.resume_sample(voice)
    assert note(driver) == pytest.approx(1000, rel=0.01)
    driver.start_sample(voice)
    assert note(driver) == pytest.approx(400, rel=0.01)


def test_a_released_sample_is_silent_unless_it_drains(driver):
    driver.release_sample(play(driver, tone(400)), drain=True)
    voice = play(driver, tone(1000, level=0.5))
    listen(driver, 0.02)
    driver.release_sample(voice)
    assert note(driver) == pytest.approx(400, rel=0.01)


@pytest.mark.parametrize("nothing", [None, Clip(b"", 0, 0)])
def test_a_sample_without_data_ends_even_when_looped(driver, nothing):
    voice = play(driver, tone(400))
    driver.set_sample_clip(voice, nothing)
    assert not driver.render(100).any()
    assert driver.sample_status(voice) is Status.DONE


def test_a_sample_that_was_never_given_data_is_done(driver):
    voice = driver.allocate_sample()
    driver.start_sample(voice)
    assert not listen(driver, 0.01).any() and driver.sample_status(voice) is Status.DONE


def test_eight_bit_samples_are_as_loud_as_sixteen(driver):
    voice = play(driver, tone(500))
    sixteen = rms(settled(driver))
    data = np.round(tone(500) * 128 + 128).astype(np.uint8).tobytes()
    driver.set_sample_clip(voice, Clip(b"skipped" + data, 7, len(data)))
    assert rms(settled(driver)) == pytest.approx(sixteen, rel=0.01)


@pytest.mark.parametrize("streamed", [False, True])
def test_stereo_plays_to_the_speakers_as_it_is(driver, streamed):
    signal = np.c_[tone(400), tone(1000, level=0.125)]
    stream(driver, wav(signal)) if streamed else play(driver, signal)
    audio = settled(driver)
    assert abs(component(audio, 400, driver.rate_hz)) == pytest.approx([0.25, 0], abs=0.002)
    assert abs(component(audio, 1000, driver.rate_hz)) == pytest.approx([0, 0.125], abs=0.002)


def test_a_muted_owner_runs_on_unheard(driver):
    voice, music = play(driver, TWO_NOTES), stream(driver, wav(TWO_NOTES))
    voice.owner, music.owner = Owner("car", 1), Owner("music")
    driver.audible = lambda owner: False
    assert not listen(driver, 0.2).any()
    for kind in ("car", "music"):
        driver.audible = lambda owner, kind=kind: owner.kind == kind
        assert note(driver, 0.04) == pytest.approx(1000, rel=0.01)


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16", "IMA_ADPCM"])
def test_a_stream_plays_to_its_end(driver, subtype):
    music = stream(driver, wav(TWO_NOTES, subtype))
    assert rms(settled(driver, 0.06)) == pytest.approx(0.25 / 2**0.5, rel=0.02)
    assert driver.stream_position(music) / music.frame_bytes == pytest.approx(0.1 * RATE, abs=1)
    listen(driver, 0.1)
    assert note(driver) == pytest.approx(1000, rel=0.01)
    listen(driver, 0.15)
    assert (driver.stream_status(music), music.position) == (Status.DONE, music.source.length)
    assert rms(listen(driver, 0.05)).max() < SILENCE


def test_a_stream_pauses_seeks_and_closes(driver):
    music = stream(driver, wav(TWO_NOTES))
    listen(driver, 0.2)
    driver.pause_stream(music)
    assert rms(settled(driver, 0.15)).max() < SILENCE
    driver.start_stream(music)
    assert note(driver) == pytest.approx(1000, rel=0.01)
    driver.set_stream_position(music, 100)
    assert note(driver) == pytest.approx(400, rel=0.01)
    driver.close_stream(music)
    assert rms(settled(driver)).max() < SILENCE


def test_a_stream_repeats_its_loop_block_and_then_runs_on(driver):
    music = stream(driver, wav(np.concatenate([TWO_NOTES, tone(2000, 0.2)])), laps=3)
    driver.set_stream_loop_block(music, music.source.length // 3, music.source.length * 2 // 3)
    assert [note(driver, 0.16) for _ in range(5)] == pytest.approx([400, 1000, 1000, 1000, 2000], rel=0.01)


def test_a_truncated_stream_fails_at_the_missing_frame(driver):
    music = stream(driver, wav(tone(400))[: 44 + 4000], laps=FOREVER)
    assert rms(listen(driver, 0.08)).min() > 0.1
    assert rms(settled(driver)).max() < SILENCE
    assert (driver.stream_status(music), driver.stream_position(music)) == (None, 4000)


@pytest.mark.parametrize(("first", "second"), list(itertools.product(THREE, repeat=2)))
def test_a_player_takes_over_in_mid_sound(first, second):
    old, new = player(first), player(second)
    voice = play(old, TWO_NOTES, laps=2)
    music = stream(old, wav(np.concatenate([tone(2000, 0.6), tone(3000, 0.4)])))
    listen(old, 0.6)
    new.take_over(old)
    old.close()
    audio = settled(new)
    levels = [abs(component(audio, hz, new.rate_hz)).mean() for hz in (400, 1000, 2000, 3000)]
    assert levels == pytest.approx([0, 0.25, 0, 0.25], abs=0.02)
    listen(new, 0.16)
    assert (voice.status, voice.ended_ms) == (Status.DONE, pytest.approx(800, abs=1))
    assert music.position / 2 == pytest.approx(0.9 * RATE, abs=2)


@pytest.mark.parametrize("output", ["soft", "uhj", "hrtf", "quad", "5.1", "7.1"])
@pytest.mark.parametrize("channels", [1, 2])
def test_the_same_calls_are_as_loud_as_with_miles(output, channels):
    noise = pink_noise() if channels == 1 else np.c_[pink_noise(), pink_noise()[::-1]]
    miles = loudness(heard("miles", noise, seconds=0.5, volume=90), RATE)
    assert loudness(heard(output, noise, seconds=0.5, volume=90), 48000) == pytest.approx(miles, abs=1)


def perform(driver, seed, cuts):
    """Random calls of every kind, with the renders between them cut at `cuts`."""
    random = np.random.default_rng(seed)
    sounds = [random.uniform(-0.4, 0.4, shape) for shape in (3, 90, 1500, (700, 2))]
    voices = [play(driver, sound, laps=laps) for sound, laps in zip(sounds, (0, 9, 1, 2), strict=True)]
    music = stream(driver, wav(sounds[3], rate_hz=32000), laps=4)
    calls = [
        lambda voice, n: driver.set_sample_volume(voice, n % 128),
        lambda voice, n: driver.set_sample_pan(voice, n % 128),
        lambda voice, n: driver.set_sample_rate(voice, n * 60),
        lambda voice, n: driver.set_sample_loop_count(voice, n % 4),
        lambda voice, n: driver.set_sample_clip(voice, clip(sounds[n % 4])),
        lambda voice, n: driver.set_sample_room(voice, list(Room)[n % len(Room)]),
        lambda voice, n: driver.set_sample_place(
            voice, Place((n % 7 - 3, -2, n % 5), (n % 40, 0, 0), cone=Cone(120, 300, 0.5), radius=n % 3)
        ),
        lambda voice, n: driver.start_sample(voice),
        lambda voice, n: driver.stop_sample(voice),
        lambda voice, n: driver.resume_sample(voice),
        lambda voice, n: driver.end_sample(voice),
        lambda voice, n: driver.set_stream_position(music, 3 * n),
        lambda voice, n: driver.set_stream_loop_count(music, n % 3),
        lambda voice, n: driver.set_stream_volume(music, n % 128),
        lambda voice, n: driver.start_stream(music),
    ]
    audio, states = [], []
    for _ in range(12):
        for _ in range(3):
            calls[random.integers(len(calls))](voices[random.integers(4)], int(random.integers(1000)))
        frames = int(2 ** random.uniform(0, 12))
        edges = [0, *sorted(cut % frames for cut in cuts), frames]
        audio += [driver.render(end - start) for start, end in itertools.pairwise(edges)]
        states.append([(voice.status, voice.loop_count, voice.ended_ms) for voice in voices])
        states.append((music.status, music.position, music.loop_count))
    driver.close()
    return np.concatenate(audio).tobytes(), states


@pytest.mark.parametrize("output", [*THREE, "hrtf", "5.1"])
@settings(max_examples=20, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), cuts=st.lists(st.integers(0, 4096), min_size=1, max_size=5))
def test_nothing_depends_on_how_rendering_is_split(output, seed, cuts):
    assert perform(player(output, bus=True), seed, cuts) == perform(player(output, bus=True), seed, [])


@pytest.mark.parametrize("output", THREE)
def test_two_players_share_nothing(output):
    alone, first, second = (player(output) for _ in range(3))
    for each in (alone, first):
        play(each, tone(400), room=Room.TUNNEL)
    expected = alone.render(3000)
    pieces = [first.render(1000)]
    play(second, tone(900), room=Room.TUNNEL)
    second.render(700)
    pieces.append(first.render(1000))
    second.close()
    assert np.array_equal(np.concatenate([*pieces, first.render(1000)]), expected)
