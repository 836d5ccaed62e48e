"""An engine over sound data that a test can reason about: every sample and track is a known signal."""

import io
import wave

import numpy as np

from sandbox.engine.engine import Engine
from sandbox.engine.formats.bank import Bank
from sandbox.engine.formats.wav import WavSource
from sandbox.engine.observer import Observer
from sandbox.engine.world import BLOCK, Car, Kind, SndHost, SndWorld
from sandbox.errors import DataError

STEP = 945
RATE = 11025
TONE_PERIOD = 25
TRACK_FRAMES = 22050


def wav_source(frames, *, rate=22050, keep_bytes=None):
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((frames.shape[1], 2, rate, 0, "NONE", ""))
        wav.writeframes(frames.astype("<i2").tobytes())
    return WavSource(io.BytesIO(file.getvalue()[:keep_bytes]), "test.wav")


class ToneData:
    """Every sample is a second of 441 Hz. Track n is a constant 1000 (n + 1), on the left only."""

    track_count = 10

    def __init__(self):
        tone = np.sin(2 * np.pi * np.arange(RATE) / TONE_PERIOD)
        level = Bank.of([((128 + 60 * tone).round().astype(np.uint8).tobytes(), RATE)] * 131)
        frontend = Bank.of([((8000 * tone).astype("<i2").tobytes(), RATE)] * 16)
        self.banks = {"LEVEL000": frontend, "LEVEL001": level, "LEVEL002": level, "VOCALCOM": level}
        self.missing_tracks = set()

    def bank(self, name):
        if name not in self.banks:
            raise DataError(f"{name}.SDT is missing")
        return self.banks[name]

    def track(self, number):
        if number in self.missing_tracks:
            return None
        return wav_source(np.tile([1000 * (number + 1), 0], (TRACK_FRAMES, 1)))

    def cutscene(self, number):
        return wav_source(np.full((TRACK_FRAMES, 2), 500))


class Diary(Observer):
    def __init__(self):
        self.reasons = []
        self.left_out = []

    def ranked(self, offers, kept):
        self.left_out = [offer.owner for offer in offers[kept:]]

    def silenced(self, owner, why, bank="", sample=-1):
        self.reasons.append((owner, why))


def game(*, music=False, driver=None, data=None, **host):
    engine = Engine(data or ToneData(), SndHost(**host), driver=driver)
    engine.levels.set_music_enabled(music)
    engine.enter_game()
    return engine


def car(x=0.0, y=0.0, **fields):
    """A running car, so many blocks from the origin."""
    return Car(x=int(x * BLOCK), y=int(y * BLOCK), **{"engine_on": 1, **fields})


def street(*cars, **fields):
    return SndWorld(cars=list(cars), player_kind=Kind.ON_FOOT, view_kind=Kind.ON_FOOT, **fields)


def driving(*cars):
    return SndWorld(cars=list(cars))


def run(engine, world=None, steps=1):
    if world:
        engine.set_world(world)
    frames = round(engine.driver.rate_hz * 3 / 70)
    return np.concatenate([(engine.update(), engine.render(frames))[1] for _ in range(steps)]).astype(float)


def playing(engine):
    return [loop for loop in engine.loops if loop.offer]


def level(pcm):
    return np.sqrt(np.mean(np.square(pcm, dtype=float)))


def pitch(pcm, rate=22050):
    mono = pcm.sum(axis=1) * np.hanning(len(pcm))
    return np.abs(np.fft.rfft(mono, 1 << 18)).argmax() * rate / (1 << 18)
