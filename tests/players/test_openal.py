"""What only OpenAL Soft does, measured with the real library."""

import ctypes.util
import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sandbox.engine.players.handle import FOREVER, Room
from sandbox.engine.players.openal import buffers, library
from sandbox.engine.players.speakers import LAYOUTS, Speaker
from sandbox.errors import PlayerError
from tests.players.rig import (
    around,
    clip,
    component,
    db,
    heard,
    listen,
    pink_noise,
    play,
    player,
    power_db,
    right_ear_leads_us,
    rms,
    settled,
    stream,
    tone,
    wav,
)

BURST = pink_noise(0.02) * 8


@pytest.mark.parametrize(("degrees", "low", "high"), [(90, 600, 950), (-90, -950, -600), (0, -25, 25)])
def test_hrtf_delays_the_far_ear(degrees, low, high):
    assert low < right_ear_leads_us(heard("hrtf", pink_noise(), around(degrees))) < high


def test_hrtf_is_duller_behind_than_ahead():
    ahead, behind = (power_db(heard("hrtf", tone(4000), around(degrees))) for degrees in (0, 180))
    assert behind < ahead - 2


@pytest.mark.parametrize(("degrees", "phase"), [(0, 35), (180, -115)])
def test_uhj_carries_front_and_back_as_phase(degrees, phase):
    left, right = component(heard("uhj", tone(1000), around(degrees)), 1000, 48000)
    assert np.degrees(np.angle(left / right)) == pytest.approx(phase, abs=3)


@pytest.mark.parametrize("pan", [0, 32, 96])
def test_a_pan_is_an_angle_a_metre_ahead_and_keeps_its_power(pan):
    flat = heard("uhj", tone(200), pan=pan)
    # An endless placed loop would fade in, and the encoder's filters remember that for long.
    placed = heard("uhj", tone(200), around((pan - 64) / 64 * 90), laps=100)
    assert flat == pytest.approx(2**0.5 * placed, abs=2e-4)
    assert power_db(flat) == pytest.approx(power_db(heard("uhj", tone(200))), abs=1)


@pytest.mark.parametrize(
    ("output", "degrees", "speaker"),
    [
        ("quad", -45, Speaker.FRONT_LEFT), ("quad", 135, Speaker.BACK_RIGHT),
        ("5.1", 0, Speaker.CENTRE), ("5.1", 40, Speaker.FRONT_RIGHT), ("5.1", -110, Speaker.BACK_LEFT),
        ("7.1", -90, Speaker.SIDE_LEFT), ("7.1", 90, Speaker.SIDE_RIGHT), ("7.1", 150, Speaker.BACK_RIGHT),
    ],
)  # fmt: skip
def test_surround_channels_are_in_wav_order(output, degrees, speaker):
    levels = rms(heard(output, tone(200) if speaker is Speaker.CENTRE else tone(2000), around(degrees)))
    assert LAYOUTS[len(levels)][levels.argmax()] is speaker


@pytest.mark.parametrize("output", ["5.1", "7.1"])
def test_the_subwoofer_takes_half_of_the_lows_of_placed_sounds(output):
    def subwoofer(hz, place):
        return rms(heard(output, tone(hz), place))[3] / rms(tone(hz))

    assert subwoofer(60, around(0, 1)) == pytest.approx(0.496, abs=0.005)
    assert subwoofer(60, around(0, 4)) == pytest.approx(0.124, abs=0.002)
    assert subwoofer(5000, around(0, 1)) < 0.01
    assert subwoofer(60, None) == 0


@pytest.mark.parametrize(("radius", "apart_db"), [(0, 14.9), (1, 4.7), (10, 0.2)])
def test_a_big_source_close_by_surrounds_the_listener(radius, apart_db):
    left, right = db(rms(heard("uhj", pink_noise(), around(90, 0.7, radius=radius))))
    assert right - left == pytest.approx(apart_db, abs=0.6)


@pytest.mark.parametrize(("hz", "loss_db"), [(5000, -5), (200, 0)])
def test_the_air_takes_the_highs(hz, loss_db):
    near, far = (power_db(heard("uhj", tone(hz, level=0.9), around(0, metres))) for metres in (1, 101))
    assert far - near + db(101) == pytest.approx(loss_db, abs=0.2)


def tail(room, seconds=0.3, *, surroundings=Room.STREET, distance=1, **options):
    """What is left once a burst is over."""
    driver = player("uhj", **options)
    driver.set_listener((0, 0, 0), surroundings)
    play(driver, BURST, around(0, distance), laps=1, room=room)
    return settled(driver, seconds)


@pytest.mark.parametrize(
    ("room", "seconds"),
    [(Room.STREET, 1.49), (Room.TUNNEL, 3.89), (Room.SMALL_ROOM, 0.79), (Room.CABIN, 0.17)],
)
def test_each_room_rings_for_about_its_presets_decay_time(room, seconds):
    driver = player("hrtf")
    play(driver, np.hanning(7), around(0), laps=1, room=room)
    listen(driver, 0.005)
    remaining = np.cumsum((listen(driver, seconds) ** 2).sum(axis=1)[::-1])[::-1]
    decay = db(remaining / remaining[0]) / 2
    fitted = np.flatnonzero((decay < -5) & (decay > -25))
    assert -60 / np.polyfit(fitted / 48000, decay[fitted], 1)[0] == pytest.approx(seconds, rel=0.2)


def test_nothing_rings_when_dry_or_with_reverb_off():
    assert power_db(tail(Room.TUNNEL)) > -60
    assert max(power_db(tail(Room.DRY)), power_db(tail(Room.TUNNEL, reverb=False))) < -70


@pytest.mark.parametrize("room", [Room.STREET, Room.TUNNEL])
def test_the_surroundings_are_the_listeners_room(room):
    assert np.array_equal(tail(Room.SURROUNDINGS, surroundings=room), tail(room))


def test_reverb_falls_off_with_distance_as_the_sound_does():
    assert power_db(tail(Room.STREET, distance=4)) - power_db(tail(Room.STREET)) == pytest.approx(
        -12, abs=0.3
    )


def test_a_tunnel_rings_on_behind_a_listener_who_leaves_it():
    driver = player("uhj")
    driver.set_listener((0, 0, 0), Room.TUNNEL)
    play(driver, BURST, around(0), laps=1, room=Room.SURROUNDINGS)
    listen(driver, 0.04)
    driver.set_listener((0, 0, 0), Room.STREET)
    assert np.array_equal(listen(driver, 0.3), tail(Room.TUNNEL))


@pytest.mark.parametrize("output", ["uhj", "hrtf"])
def test_a_stream_can_send_to_a_room(output):
    driver = player(output)
    driver.set_stream_room(stream(driver, wav(BURST)), Room.SMALL_ROOM)
    assert power_db(settled(driver)) > -60


def test_a_sound_is_decoded_once_even_across_reloads_of_its_bank():
    driver = player("uhj")
    voice = play(driver, BURST)
    driver.render(1)
    held = driver.objects_held()
    for _ in range(20):
        driver.set_sample_clip(voice, clip(BURST))
        driver.render(1000)
    assert driver.objects_held() == held == 2


def test_edited_samples_and_long_streams_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(buffers, "KEPT_BYTES", 50_000)
    driver = player("uhj")
    play(driver, tone(400, 0.1))
    voice = play(driver, BURST, volume=0)
    stream(driver, wav(np.zeros(500)), laps=FOREVER)
    for edit in range(200):
        driver.set_sample_clip(voice, clip(BURST * (1 - edit / 400)))
        driver.close_stream(stream(driver, wav(BURST)))
        driver.render(700)
        assert driver.objects_held() < 16
    assert rms(settled(driver)).min() > 0.15
    driver.close()
    assert driver.objects_held() == 0


def test_a_forgotten_player_frees_its_device():
    driver = player("hrtf")
    play(driver, BURST, around(0), room=Room.CABIN)
    driver.render(100)
    (sound,) = driver._sounds.values()
    objects = sound.device.objects
    assert objects["Sources"]
    del driver, sound
    gc.collect()
    assert not any(objects.values())


def test_a_closed_player_refuses_to_render():
    driver = player("uhj")
    driver.close()
    driver.close()
    with pytest.raises(PlayerError, match="closed"):
        driver.render(1)


def test_players_on_two_threads_do_not_meet():
    def run(hz):
        driver = player("hrtf")
        voice, pieces = play(driver, tone(hz), around(0)), []
        for degrees in range(100):
            driver.set_sample_place(voice, around(degrees))
            pieces.append(driver.render(300))
        return np.concatenate(pieces).tobytes()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, (300, 700))) == [run(300), run(700)]


def test_a_users_settings_do_not_reach_the_render(tmp_path):
    settings = "[general]\nvolume-adjust = -12\nhrtf-mode = ambi1\nhrtf-size = 8\n[reverb]\nboost = 9\n"
    for name in ("alsoft.conf", ".alsoftrc", "alsoft.ini"):
        (tmp_path / name).write_text(settings)
    script = (
        "import sys; from tests.players.rig import *;"
        "sys.stdout.buffer.write(heard('hrtf', tone(900), around(70), room=Room.STREET).tobytes())"
    )
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(tmp_path))
    environment = (
        os.environ
        | homes
        | {"ALSOFT_CONF": str(tmp_path / "alsoft.conf"), "PYTHONPATH": os.pathsep.join(sys.path)}
    )
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert run.stdout == heard("hrtf", tone(900), around(70), room=Room.STREET).tobytes()
    assert run.stderr == b""


def test_a_named_library_that_cannot_load_says_why(monkeypatch, tmp_path):
    (tmp_path / "openal.so").write_text("not a library")
    monkeypatch.setenv("SANDBOX_OPENAL", str(tmp_path / "openal.so"))
    with pytest.raises(PlayerError, match=r"cannot start: .*openal\.so: .+SANDBOX_OPENAL"):
        player("uhj")


def test_some_other_library_is_refused(monkeypatch):
    monkeypatch.setenv("SANDBOX_OPENAL", np._core._multiarray_umath.__file__)
    with pytest.raises(PlayerError, match="it is not OpenAL"):
        player("uhj")


def test_no_library_at_all_says_what_to_install(monkeypatch):
    monkeypatch.delenv("SANDBOX_OPENAL", raising=False)
    monkeypatch.setattr(library, "WHEELS", ())
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: None)
    with pytest.raises(PlayerError, match=r"it is not installed \(install OpenAL Soft 1\.22"):
        player("uhj")
