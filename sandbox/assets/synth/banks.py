"""Makes the built-in banks and cutscenes from the manifest: each sample by its recipe, at its level."""

import zlib
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import soundfile

from sandbox.assets import manifest
from sandbox.assets.manifest import GAME_BANKS, Entry
from sandbox.assets.music import car_radio_loop
from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take
from sandbox.engine.formats.bank import Bank, sample_layout
from sandbox.engine.formats.pcm import Pcm
from sandbox.errors import DataError

SPEECH_FOLDER = Path(__file__).parents[1] / "speech"
FIRST_CAR_RADIO = 126
FAINT_BYTES = bytes((127, 128, 129))
ONE_SHOT_TOP_HZ = 9800
"""What still fits below 11025 Hz when jitter plays a one-shot an eighth faster."""


def speech_path(entry: Entry) -> Path:
    return SPEECH_FOLDER / f"{entry.name}.flac"


def at_level(signal: Signal, entry: Entry) -> Signal:
    """`signal` at the manifest's level, in 128ths of full scale."""
    measure, level = entry.level.split()
    return {"peak": dsp.to_peak, "rms": dsp.to_rms}[measure](signal, float(level)).clip(-127, 127)


def _speech(entry: Entry) -> Signal:
    with speech_path(entry).open("rb") as file:
        return np.asarray(soundfile.read(file)[0])


def _tidy_one_shot(signal: Signal, rate_hz: int) -> Signal:
    """Without offset or anything that would alias, and ending in silence."""
    clean = dsp.filtered(signal, rate_hz, dsp.high(30, 1), dsp.ceiling(ONE_SHOT_TOP_HZ))
    return dsp.fade(clean, rate_hz, 0, 0.12 * len(signal) / rate_hz)


def _synthesised(entry: Entry, module: str, city: int) -> Signal:
    recipe: Callable[[Take], Signal] = getattr(import_module(f"{__package__}.{module}"), entry.name)
    # Seeded by name, so that changing one recipe changes no other sound.
    rng = np.random.default_rng([zlib.crc32(entry.name.encode()), city])
    signal = recipe(Take(entry.rate_hz, entry.loop, city, rng))
    if entry.loop:
        return signal - float(signal.mean())
    return np.apply_along_axis(_tidy_one_shot, 0, signal, entry.rate_hz)


@cache
def _sample(entry: Entry, city: int, bits: int) -> bytes:
    match entry.made.split():
        case ["synth", module, *_]:
            signal = _synthesised(entry, module, city)
        case ["piper", *_]:
            signal = _speech(entry)
        case _:
            signal = car_radio_loop(entry.number - FIRST_CAR_RADIO, entry.rate_hz)
    steps = at_level(signal, entry)
    stored = (np.round(steps) + 128).astype(np.uint8) if bits == 8 else np.round(steps * 256).astype("<i2")
    data = bytes(stored.tobytes())
    if bits == 16 or entry.loop or entry.words:
        return data
    # A tail that has sunk to the last of 8 bits would only crackle, and keep a shot handle busy.
    return data.rstrip(FAINT_BYTES) + b"\x80"


def make_bank(name: str) -> Bank:
    """One of `GAME_BANKS`. The cities' banks share what does not differ, so the second is quick."""
    if name not in GAME_BANKS:
        raise DataError(f"{name}: there is no such built-in bank; they are {', '.join(GAME_BANKS)}")
    samples = []
    for entry in manifest.entries(name):
        city = manifest.CITY_BANKS.index(name) + 1 if entry.made.endswith("by-city") else 0
        _, bits = sample_layout(name, entry.number)
        samples.append((_sample(entry, city, bits), entry.rate_hz))
    return Bank.of(samples)


def make_cutscene(number: int) -> Pcm:
    """Cutscene speech 0..5: mono, at the manifest's rate."""
    return np.frombuffer(_sample(manifest.entries(manifest.CUTSCENE)[number], 0, 16), "<i2").reshape(-1, 1)
