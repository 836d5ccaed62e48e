"""Test signals, short ways to play them through a `Driver`, and measurements of what comes out."""

import io
from typing import Any

import numpy as np
import soundfile

from sandbox.engine.formats.adpcm import open_wav
from sandbox.engine.formats.pcm import Clip, PcmSource
from sandbox.engine.players.choose import PlayerOptions, open_player
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import FOREVER, Place, Room, Voice
from sandbox.engine.players.stream import Stream

RATE = 22050
OUTPUTS: dict[str, dict[str, Any]] = {
    "miles": {"name": "miles"},
    "soft": {"name": "soft"},
    "uhj": {"name": "openal"},
    "hrtf": {"name": "openal", "hrtf": True},
    "quad": {"name": "openal", "channels": 4},
    "5.1": {"name": "openal", "channels": 6},
    "7.1": {"name": "openal", "channels": 8},
}


def player(output: str, **options: Any) -> Driver:
    """Without the bus, unless it is asked for."""
    return open_player(PlayerOptions(**{"bus": False, **OUTPUTS[output], **options}))


def tone(hz: float, seconds: float = 1.0, level: float = 0.25, rate_hz: int = RATE) -> np.ndarray:
    return level * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate_hz)) / rate_hz)


def pink_noise(seconds: float = 0.5, top_hz: float = 5000) -> np.ndarray:
    """From 80 Hz up, which is where the game's sounds have their energy. It loops without a seam."""
    frames = round(seconds * RATE)
    hz = np.fft.rfftfreq(frames, 1 / RATE)
    phases = np.exp(2j * np.pi * np.random.default_rng(1).random(len(hz)))
    noise = np.fft.irfft(phases * ((hz >= 80) & (hz <= top_hz)) / np.sqrt(hz + 1), frames)
    return 0.08 * noise / noise.std()


def clip(signal: np.ndarray) -> Clip:
    data = np.round(signal * 32767).astype("<i2").tobytes()
    return Clip(data, 0, len(data), 1 if signal.ndim == 1 else 2, 16)


def wav(signal: np.ndarray, subtype: str = "PCM_16", rate_hz: int = RATE) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, signal, rate_hz, subtype, format="WAV")
    return file.getvalue()


def source(data: bytes) -> PcmSource:
    return open_wav(io.BytesIO(data), "test.wav")


def play(
    driver: Driver,
    signal: np.ndarray,
    place: Place | None = None,
    *,
    volume: int = 127,
    pan: int = 64,
    laps: int = FOREVER,
    rate_hz: int = RATE,
    room: Room = Room.DRY,
) -> Voice:
    voice = driver.allocate_3d_sample() if place else driver.allocate_sample()
    driver.set_sample_clip(voice, clip(signal))
    driver.set_sample_rate(voice, rate_hz)
    driver.set_sample_volume(voice, volume)
    driver.set_sample_pan(voice, pan)
    driver.set_sample_loop_count(voice, laps)
    driver.set_sample_place(voice, place)
    driver.set_sample_room(voice, room)
    driver.start_sample(voice)
    return voice


def stream(driver: Driver, data: bytes, laps: int = 1) -> Stream:
    opened = driver.open_stream(source(data))
    driver.set_stream_volume(opened, 127)
    driver.set_stream_loop_count(opened, laps)
    driver.start_stream(opened)
    return opened


def listen(driver: Driver, seconds: float) -> np.ndarray:
    return driver.render(round(seconds * driver.rate_hz)) / 32768


def settled(driver: Driver, seconds: float = 0.1) -> np.ndarray:
    """What is heard once any fade is over."""
    listen(driver, 0.04)
    return listen(driver, seconds)


def heard(
    output: str, signal: np.ndarray, place: Place | None = None, seconds: float = 0.1, **how: Any
) -> np.ndarray:
    """One sound alone in a new player."""
    driver = player(output)
    play(driver, signal, place, **how)
    return settled(driver, seconds)


def rms(audio: np.ndarray) -> np.ndarray:
    """Of each channel."""
    return np.sqrt(np.mean(audio**2, axis=0))


def db(ratio: Any) -> Any:
    return 20 * np.log10(np.maximum(ratio, 1e-12))


def power_db(audio: np.ndarray) -> float:
    """Of all channels together."""
    return db(np.linalg.norm(rms(audio)))


def component(audio: np.ndarray, hz: float, rate_hz: int) -> np.ndarray:
    """The complex amplitude of each channel at `hz`."""
    window = np.blackman(len(audio))
    return 2 * (window * np.exp(-2j * np.pi * hz * np.arange(len(audio)) / rate_hz)) @ audio / window.sum()


def pitch_hz(audio: np.ndarray, rate_hz: int) -> float:
    size = 1 << 17
    spectrum = np.abs(np.fft.rfft(audio.T * np.hanning(len(audio)), size)).sum(axis=0)
    return spectrum.argmax() * rate_hz / size


def right_ear_leads_us(audio: np.ndarray) -> float:
    """At 48 kHz, from the frequencies at which ears go by timing."""
    left, right = np.fft.rfft(audio.T)
    low = np.fft.rfftfreq(len(audio), 1 / 48000) < 1500
    lag = np.fft.fftshift(np.fft.irfft(left * right.conj() * low)).argmax() - len(audio) // 2
    return lag / 48000 * 1e6


def around(degrees: float, distance: float = 1.0, **place: Any) -> Place:
    """Level with the listener: 0 is ahead and 90 to the right."""
    angle = np.radians(degrees)
    return Place((distance * float(np.sin(angle)), 0.0, distance * float(np.cos(angle))), **place)
