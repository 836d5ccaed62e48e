"""Measurements that stand in for ears, and short ways to get at a built-in sound."""

import numpy as np

from sandbox.assets import manifest
from sandbox.assets.synth.dsp import Signal
from scripts.audition import RATE_HZ, clip_of, played

FIRST_CITY = manifest.CITY_BANKS[0]


def entry(name: str, bank: str = FIRST_CITY) -> manifest.Entry:
    found = manifest.find(bank, name)
    assert found, name
    return found


def steps(bank: str, sound: manifest.Entry) -> Signal:
    """The stored sample in 128ths of full scale, shaped (frames, channels)."""
    return clip_of(bank, sound).to_float().astype(np.float64) * 128


def hear(name: str, seconds: float, rate_hz: int | None = None, bank: str = FIRST_CITY) -> Signal:
    sound = entry(name, bank)
    return played(bank, sound, seconds, [rate_hz or sound.rate_hz])


def spectrum(audio: Signal, rate_hz: float = RATE_HZ) -> tuple[Signal, Signal]:
    """Frequencies, and the power at each."""
    power = np.abs(np.fft.rfft((audio - audio.mean()) * np.hanning(len(audio)))) ** 2
    return np.fft.rfftfreq(len(audio), 1 / rate_hz), power


def strongest_hz(audio: Signal, low_hz: float = 0, high_hz: float = RATE_HZ) -> float:
    hz, power = spectrum(audio)
    return hz[np.argmax(power * ((hz >= low_hz) & (hz <= high_hz)))]


def share(audio: Signal, low_hz: float, high_hz: float = RATE_HZ) -> float:
    """The part of the power that lies in a band."""
    hz, power = spectrum(audio)
    return power[(hz >= low_hz) & (hz <= high_hz)].sum() / power.sum()


def centroid_hz(audio: Signal) -> float:
    hz, power = spectrum(audio)
    return hz @ power / power.sum()


def pitch_track(audio: Signal) -> Signal:
    """The strongest frequency of each 40 ms."""
    size = RATE_HZ // 25
    windows = audio[: len(audio) // size * size].reshape(-1, size) * np.hanning(size)
    return np.abs(np.fft.rfft(windows, 8 * size)).argmax(axis=1) * RATE_HZ / (8 * size)


def third_octaves_db(audio: Signal) -> Signal:
    """The shape of the spectrum from 50 Hz to 8 kHz, down to 30 dB below its strongest band."""
    hz, power = spectrum(audio)
    bands, _ = np.histogram(hz, 50 * 2 ** (np.arange(23) / 3), weights=power)
    return 10 * np.log10(np.maximum(bands / bands.max(), 1e-3))
