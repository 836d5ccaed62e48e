"""What `soft` and `openal` both add: places, smoothness, and streams that keep their channels."""

import numpy as np
import pytest

from sandbox.engine.players.handle import FOREVER, Cone, Owner, Place, Room
from sandbox.engine.players.loudness import loudness
from tests.players.rig import (
    RATE,
    around,
    clip,
    component,
    db,
    heard,
    listen,
    pink_noise,
    pitch_hz,
    play,
    player,
    power_db,
    rms,
    settled,
    stream,
    tone,
    wav,
)

C = 343.3
LOW = tone(200)


@pytest.fixture(params=["soft", "uhj"])
def output(request):
    return request.param


def gain(output, place, reference):
    return 10 ** ((power_db(heard(output, LOW, place)) - power_db(heard(output, LOW, reference))) / 20)


@pytest.mark.parametrize(("distance", "expected"), [(2, 1), (6, 1), (12, 0.5), (24, 0.25), (90, 0.2)])
def test_volume_falls_as_the_minimum_over_the_distance(output, distance, expected):
    place = around(0, distance, min_distance=6, max_distance=30)
    assert gain(output, place, around(0)) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(("turned", "expected"), [(0, 1), (55, 1), (105, 0.75), (155, 0.5), (180, 0.5)])
def test_a_cone_is_quieter_facing_away(output, turned, expected):
    place = around(40, facing=around(220 + turned, 3).position, cone=Cone(120, 300, 0.5))
    assert gain(output, place, around(40)) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("velocity", "factor", "receding"),
    [((0, 0, 36), 1, 36), ((0, 0, -36), 1, -36), ((36, 0, 0), 1, 0), ((0, 0, 5), 10, 50), ((0, 0, 36), 0, 0),
     ((0, 0, 900), 1, C / 2), ((0, 0, -90), 10, -C / 2)],
)  # fmt: skip
def test_doppler_follows_the_speed_along_the_line(output, velocity, factor, receding):
    driver = player(output, doppler_factor=factor)
    play(driver, tone(1000), around(0, 5, velocity=velocity))
    assert pitch_hz(settled(driver), 48000) == pytest.approx(1000 * C / (C + receding), rel=0.001)


@pytest.mark.parametrize(("output", "shift"), [("soft", C / (C - 60)), ("uhj", (C + 60) / C)])
def test_a_moving_listener_shifts_what_stands_but_not_what_moves_along(output, shift):
    driver = player(output)
    driver.set_listener((0, 0, 60), Room.STREET)
    voice = play(driver, tone(1000), around(0, 5))
    assert pitch_hz(settled(driver), 48000) == pytest.approx(1000 * shift, rel=0.001)
    driver.set_sample_place(voice, around(0, 5, velocity=(0, 0, 60)))
    assert pitch_hz(settled(driver), 48000) == pytest.approx(1000, rel=0.001)


def test_a_shifted_sample_is_done_when_it_is_last_heard(output):
    driver = player(output)
    voice = play(driver, tone(1000, 0.2), around(0, velocity=(0, 0, C / 2)), laps=1)
    last_heard = np.flatnonzero(abs(listen(driver, 0.4)[:, 0]) > 0.05)[-1]
    assert last_heard / 48 == pytest.approx(300, abs=2)
    assert voice.ended_ms == pytest.approx(300, abs=1)


@pytest.mark.parametrize("factor", [0.1, 3.0])
def test_a_voices_gain_scales_it_past_the_volumes_steps(output, factor):
    driver = player(output)
    voice = play(driver, LOW, around(0))
    plain = rms(settled(driver))
    driver.set_sample_place(voice, around(0), factor)
    assert rms(settled(driver)) == pytest.approx(plain * factor, rel=0.005)


def test_a_placed_stereo_sample_comes_from_one_point(output):
    assert heard(output, np.c_[2 * LOW, 0 * LOW], around(70)) == pytest.approx(
        heard(output, LOW, around(70)), abs=1e-4
    )


def test_a_sound_at_the_listener_is_in_the_middle(output):
    left, right = rms(heard(output, LOW, Place((0, 0, 0), (9, 0, 0), cone=Cone(120, 300, 0.5))))
    assert left == pytest.approx(right, rel=0.01) and left > 0.09


@pytest.mark.parametrize("output", ["uhj", "hrtf", "quad", "5.1", "7.1"])
def test_a_placed_sound_is_on_average_as_loud_as_with_soft(output):
    def mean_loudness(output):
        places = [around(degrees) for degrees in (0, 60, 120, 180)]
        return np.mean([loudness(heard(output, pink_noise(0.2), place, 0.2), 48000) for place in places])

    assert mean_loudness(output) == pytest.approx(mean_loudness("soft"), abs=1)


@pytest.mark.parametrize("rate_hz", [22050, 44100, 96000, 192000])
def test_hrtf_is_as_loud_at_every_output_rate(rate_hz):
    def loudness_at(rate_hz):
        driver = player("hrtf", rate_hz=rate_hz)
        play(driver, pink_noise(0.2), around(30))
        return loudness(settled(driver, 0.2), rate_hz)

    assert loudness_at(rate_hz) == pytest.approx(loudness_at(48000), abs=1.5)


def splatter_db(audio):
    """The highest peak left above 4 kHz, against the 0.25 of a low tone."""
    spectrum = np.fft.rfft(audio.T * np.hanning(len(audio)))
    spectrum[:, : len(audio) * 4000 // 48000] = 0
    return db(abs(np.fft.irfft(spectrum)).max() / 0.25)


CHANGES = {
    "volume": lambda driver, voice, music: driver.set_sample_volume(voice, 0),
    "master": lambda driver, voice, music: driver.set_master_volume(0),
    "pan": lambda driver, voice, music: driver.set_sample_pan(voice, 64),
    "pan across": lambda driver, voice, music: driver.set_sample_pan(voice, 127),
    "place": lambda driver, voice, music: driver.set_sample_place(voice, around(100, 3)),
    "mute": lambda driver, voice, music: setattr(driver, "audible", lambda owner: False),
    "end": lambda driver, voice, music: driver.end_sample(voice),
    "release": lambda driver, voice, music: driver.release_sample(voice),
    "steal": lambda driver, voice, music: driver.set_sample_clip(voice, clip(tone(90))),
    "loop count": lambda driver, voice, music: driver.set_sample_loop_count(voice, 2),
    "stream volume": lambda driver, voice, music: driver.set_stream_volume(music, 0),
    "seek": lambda driver, voice, music: driver.set_stream_position(music, 330),
    "close": lambda driver, voice, music: driver.close_stream(music),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("output", ["soft", "uhj", "hrtf"])
def test_a_change_does_not_click(output, change):
    driver = player(output)
    voice, music = play(driver, tone(100), pan=5), stream(driver, wav(tone(100)))
    listen(driver, 0.02)
    before = driver.render(1080)  # Ends on a crest, where a step would leave -7 dB.
    CHANGES[change](driver, voice, music)
    assert splatter_db(np.concatenate([before, driver.render(1080)]) / 32768) < -40


def test_sounds_that_are_taken_over_fade_in(output):
    old, new = player("miles"), player(output)
    play(old, tone(100))
    stream(old, wav(tone(100)))
    listen(old, 0.0425)
    new.take_over(old)
    assert splatter_db(np.concatenate([np.zeros((960, 2)), listen(new, 0.02)])) < -40


@pytest.mark.parametrize("volume", [127, 10])
def test_a_placed_loop_that_begins_on_a_crest_does_not_click(output, volume):
    driver = player(output)
    before = listen(driver, 0.02)
    play(driver, np.roll(tone(100), -55), around(30), volume=volume)
    assert splatter_db(np.concatenate([before, listen(driver, 0.02)]) * 127 / volume) < -40


def test_a_sample_keeps_its_attack(output):
    driver = player(output)
    play(driver, tone(2000))
    assert abs(listen(driver, 0.002)).max() > 0.2


def test_a_stream_is_unbroken_in_renders_of_any_size(output):
    driver = player(output)
    stream(driver, wav(tone(100, 0.1)), laps=FOREVER)
    audio = np.concatenate([driver.render(frames) for frames in (1, 2057, 3, 1392, 665, 9000, 255, 4000)])
    assert splatter_db(audio / 32768) < -70


def test_streams_never_swap_channels(output):
    data = bytearray(wav(np.c_[tone(400, 0.1), np.zeros(RATE // 10)]) + b"\0\0")
    data[40:44] = (len(data) - 44).to_bytes(4, "little")
    driver = player(output)
    driver.set_stream_position(stream(driver, bytes(data), laps=FOREVER), 1002)
    left, right = rms(listen(driver, 0.35))
    assert left > 0.17 and right == 0


def test_adpcm_positions_and_loops_fall_on_blocks(output):
    driver = player(output)
    music = stream(driver, wav(tone(400), "IMA_ADPCM"), laps=FOREVER)
    block = music.source.block_bytes
    driver.set_stream_loop_block(music, block + 50, 4 * block + 50)
    driver.set_stream_position(music, 3 * block + 50)
    assert (music.loop_start, music.position, music.loop_end) == (block, 3 * block, 4 * block)
    assert rms(listen(driver, 0.3)).min() > 0.17
    assert block <= music.position < 4 * block


def test_stems_add_up_to_the_mix_before_the_bus(output):
    def stem(*kinds):
        driver = player(output)
        driver.audible = lambda owner: owner.kind in kinds
        play(driver, pink_noise(), around(50, 2), room=Room.TUNNEL).owner = Owner("car")
        stream(driver, wav(LOW)).owner = Owner("music")
        return driver.render(9000).astype(int)

    assert stem("car").any() and stem("music").any()
    assert abs(stem("car") + stem("music") - stem("car", "music")).max() <= 1


@pytest.mark.parametrize("compressor", [True, False])
def test_a_pile_of_loud_sounds_stays_under_the_ceiling(output, compressor):
    driver = player(output, bus=True, compressor=compressor)
    for number in range(20):
        play(driver, tone(100 + 30 * number, 0.2, level=1), around(18 * number))
    assert -1 < db(abs(listen(driver, 0.2)).max()) <= -0.3


@pytest.mark.parametrize("rate_hz", [8000, 22050, 44100, 96000])
def test_any_output_rate_plays_the_same_note(output, rate_hz):
    driver = player(output, rate_hz=rate_hz, bus=True, compressor=False)
    stream(driver, wav(tone(500)))
    assert abs(component(settled(driver), 500, rate_hz)) == pytest.approx(0.25, rel=0.01)


@pytest.mark.parametrize(("output", "low", "high"), [("soft", -22, -20), ("uhj", -200, -60)])
def test_linear_interpolation_leaves_an_image_and_bsinc24_does_not(output, low, high):
    audio = heard(output, tone(5000))
    assert low < db(abs(component(audio, RATE - 5000, 48000) / component(audio, 5000, 48000)))[0] < high


@pytest.mark.parametrize(
    ("pan", "gains"), [(0, (1, 0)), (16, (1, 0.25)), (64, (1, 1)), (106, (1 / 3, 1)), (127, (0, 1))]
)
def test_soft_pans_a_sample_as_a_balance(pan, gains):
    assert rms(heard("soft", LOW, pan=pan)) / rms(LOW) == pytest.approx(gains, abs=0.001)


@pytest.mark.parametrize("degrees", [-90, -30, 0, 45, 135, 180])
def test_soft_places_a_sample_left_and_right_with_equal_power(degrees):
    angle = (np.sin(np.radians(degrees)) + 1) * np.pi / 4
    gains = rms(heard("soft", LOW, around(degrees))) / rms(LOW)
    assert gains == pytest.approx([np.cos(angle), np.sin(angle)], abs=0.001)


def test_soft_is_linear_interpolation_round_a_loop():
    signal = np.random.default_rng(0).integers(-9000, 9000, 37)
    driver = player("soft")
    play(driver, signal / 32767, rate_hz=18000)
    expected = np.interp(np.arange(3000) * 18000 / 48000, np.arange(37), signal, period=37)
    assert np.array_equal(driver.render(3000)[:, 0], np.rint(expected))


def test_soft_clips_without_the_bus_and_fills_only_the_front_pair():
    driver = player("soft", channels=6)
    play(driver, 4 * LOW)
    play(driver, 4 * LOW)
    pcm = driver.render(1000)
    assert (pcm.min(), pcm.max(), pcm[:, 2:].any()) == (-32768, 32767, False)
