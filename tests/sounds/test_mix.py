"""The levels in the manifest: a busy street does not clip, and quiet things outlast the 8-bit output."""

import numpy as np
import pytest

from sandbox.assets import manifest
from sandbox.assets.builtin import builtin_data
from sandbox.assets.synth import dsp
from sandbox.engine.engine import Engine
from sandbox.engine.players.loudness import loudness
from sandbox.engine.world import BLOCK, Car, Heli, HeliState, SndWorld, Train
from scripts.audition import GAME_FRAME, RATE_HZ, played, rate_range
from tests.sounds.measures import FIRST_CITY, entry, steps

ENGINES = [sound.name for sound in manifest.entries(FIRST_CITY) if sound.name.startswith("engine_")]


def jam(station):
    """Ten loops within two blocks of the player, whose radio is on."""
    traffic = [Car(engine_on=1, speed=20 + n, engine=n, x=(n - 3) * BLOCK // 2) for n in (1, 3, 4, 5, 7)]
    traffic[0].siren, traffic[0].horn = 1, 127
    return SndWorld(
        cars=[Car(engine_on=1, speed=43, engine=2, radio=station, skid=20), *traffic],
        trains=[Train(y=BLOCK, speed=50)],
        heli=Heli(y=-BLOCK, state=HeliState.FLY_IN),
    )


def clipped_share(station, *, scanner):
    engine = Engine(builtin_data())
    engine.enter_game()
    engine.set_world(jam(station))
    frames = []
    for frame in range(200):
        if scanner and frame == 50:
            engine.scanner.report(28, 0, 7, station + 1)
        engine.update()
        frames.append(engine.render(GAME_FRAME))
    assert len(engine.sounding()) >= 10
    return np.mean(np.abs(np.concatenate(frames[50:]).astype(int)) >= 32767)


@pytest.mark.parametrize("station", range(6))
def test_ten_close_loops_and_the_radio_do_not_clip(station):
    assert clipped_share(station, scanner=False) < 0.00001


def test_the_scanner_over_all_of_that_rarely_clips():
    assert np.mean([clipped_share(station, scanner=True) for station in range(6)]) < 0.00005


@pytest.mark.parametrize(
    ("name", "volume"),
    [
        # Idling traffic, a telephone and a fire 8 blocks away; a step as the player hears it.
        *((name, 15) for name in ENGINES),
        ("phone", 12),
        ("fire", 18),
        ("step_right", 63),
    ],
)
def test_a_quiet_sound_stands_above_the_noise_of_the_8_bit_output(name, volume):
    sound = entry(name)
    rate_hz = rate_range(sound)[0]
    seconds = len(steps(FIRST_CITY, sound)) / rate_hz
    fine, coarse = (
        played(FIRST_CITY, sound, seconds, [rate_hz], volume=volume, bits=bits) for bits in (16, 8)
    )
    assert np.std(fine) > dsp.from_db(10) * np.std(coarse - fine)


def test_the_engines_are_about_equally_loud_when_cruising():
    cruising = [played(FIRST_CITY, entry(name), 2, [sum(rate_range(entry(name))) // 2]) for name in ENGINES]
    assert np.ptp([loudness(audio[:, None], RATE_HZ) for audio in cruising]) < 4
