"""Makes the built-in banks and cutscenes from the manifest: each sample by its recipe, at its level."""

import zlib
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np

from sandbox.assets import manifest
from sandbox.assets.manifest import Entry
from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take
from sandbox.engine.formats.bank import FRONTEND_BANK, VOICE_BANK, Bank, sample_layout
from sandbox.engine.formats.pcm import Pcm
from sandbox.errors import DataError

BANK_NAMES = (FRONTEND_BANK, *manifest.CITY_BANKS, VOICE_BANK)
SPEECH_FOLDER = Path(__file__).parents[1] / "speech"
FIRST_CAR_RADIO = 126
SILENT_BYTE = b"\x80"
ONE_SHOT_TOP_HZ = 9800
"""What still fits below 11025 Hz when jitter plays a one-shot an eighth faster."""


def speech_path(entry: Entry) -> Path:
    return SPEECH_FOLDER / f"{entry.name}.flac"


def at_level(signal: Signal, entry: Entry) -> Signal:
    """`signal` at the manifest's level, in 128ths of full scale."""
    measure, level = entry.level.split()
    return {"peak": dsp.to_peak, "rms": dsp.to_rms}[measure](signal, float(level)).clip(-127, 127)


def _speech(entry: Entry) -> Signal:
    import soundfile

    with speech_path(entry).open("rb") as file:
        return np.asarray(soundfile.read(file)[0])


def _car_radio(entry: Entry) -> Signal:
    from sandbox.assets.music import car_radio_loop

    return np.asarray(car_radio_loop(entry.number - FIRST_CAR_RADIO), np.float64)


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
            signal = _car_radio(entry)
    steps = at_level(signal, entry)
    stored = (np.round(steps) + 128).astype(np.uint8) if bits == 8 else np.round(steps * 256).astype("<i2")
    data = bytes(stored.tobytes())
    # A tail that has sunk below 8 bits would only keep one of the three shot handles busy.
    return data.rstrip(SILENT_BYTE) + SILENT_BYTE if bits == 8 and not entry.loop else data


def make_bank(name: str) -> Bank:
    """One of `BANK_NAMES`. The cities' banks share what does not differ, so the second is quick."""
    if name not in BANK_NAMES:
        raise DataError(f"{name}: there is no such built-in bank; they are {', '.join(BANK_NAMES)}")
    samples = []
    for entry in manifest.entries(name):
        city = manifest.CITY_BANKS.index(name) + 1 if entry.made.endswith("by-city") else 0
        _, bits = sample_layout(name, entry.number)
        samples.append((_sample(entry, city, bits), entry.rate_hz))
    return Bank.of(samples)


def make_cutscene(number: int) -> Pcm:
    """Cutscene speech 0..5: mono, at the manifest's 22050 Hz."""
    return np.frombuffer(_sample(manifest.entries(manifest.CUTSCENE)[number], 0, 16), "<i2").reshape(-1, 1)
