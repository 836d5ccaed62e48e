"""The oscillators, envelopes, filters and resonators that every built-in sound is made of.

Signals are one-dimensional float arrays, and phases are in cycles. Filters work on the whole signal with
one FFT and have the response of an analogue circuit, so they do not ring before a transient. With
`loop=True` the signal is one period of an endless one: tails wrap round, and there is no seam.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
AnyFloats = NDArray[np.floating[Any]]
Floats = TypeVar("Floats", bound=AnyFloats)
Spectrum = NDArray[np.complex128]
Response = Callable[[Signal], Spectrum]
"""A filter: its complex gain at each frequency in Hz."""

TAU = 2 * np.pi
FILTER_TAIL_SECONDS = 0.1


def times(frames: int, rate_hz: float) -> Signal:
    """The time of each frame in seconds."""
    return np.arange(frames, dtype=np.float64) / rate_hz


def from_db(db: float) -> float:
    return float(10 ** (db / 20))


def note_hz(midi_note: float) -> float:
    """69 is the A above middle C, and each semitone is 1."""
    return float(440 * 2 ** ((midi_note - 69) / 12))


def rms(signal: Signal) -> float:
    return float(np.sqrt(np.mean(np.square(signal))))


def to_rms(signal: Signal, level: float = 1.0) -> Signal:
    return signal * (level / rms(signal))


def to_peak(signal: Signal, level: float = 1.0) -> Signal:
    return signal * (level / float(np.abs(signal).max()))


def saturate(signal: Signal, drive: float) -> Signal:
    """Soft clipping, to a peak of 1. It adds harmonics, so low-pass after it."""
    return np.tanh(to_peak(signal, drive)) / float(np.tanh(drive))


def add_at(target: AnyFloats, signal: AnyFloats, start: int, *, loop: bool = False) -> None:
    """Mix `signal` in from frame `start`. What overhangs is cut off, or in a loop wraps round."""
    if loop:
        start %= len(target)
    fits = max(0, min(len(signal), len(target) - start))
    target[start : start + fits] += signal[:fits]
    if loop and fits < len(signal):
        add_at(target, signal[fits:], 0, loop=True)


# Oscillators


def phase(hz: float | Signal, frames: int, rate_hz: float, *, loop: bool = False) -> Signal:
    """The running phase of a steady or changing pitch. A loop is retuned to a whole number of cycles."""
    steps = np.broadcast_to(np.asarray(hz, np.float64) / rate_hz, frames)
    cycles = np.cumsum(steps)
    scale = max(1, round(float(cycles[-1]))) / float(cycles[-1]) if loop else 1.0
    return np.asarray((cycles - steps) * scale)


def sine(cycles: Signal) -> Signal:
    # Single precision is several times quicker, and exact enough once the whole cycles are gone.
    return np.sin((TAU * (cycles - np.floor(cycles))).astype(np.float32)).astype(np.float64)


def harmonics(cycles: Signal, gains: Iterable[float | Signal]) -> Signal:
    """Harmonics 1, 2, 3... of a phase, each with a steady or changing gain."""
    total = np.zeros(len(cycles))
    for number, gain in enumerate(gains, 1):
        total += gain * sine(number * cycles)
    return total


def saw(cycles: Signal, count: int) -> Signal:
    """A sawtooth of `count` harmonics."""
    return harmonics(cycles, (1 / number for number in range(1, count + 1)))


def square(cycles: Signal, count: int) -> Signal:
    """A square wave of the odd harmonics up to `count`."""
    return harmonics(cycles, (number % 2 / number for number in range(1, count + 1)))


def buzz(cycles: Signal, count: int) -> Signal:
    """A pulse train of `count` equally strong harmonics, at the cost of two sines."""
    half_angle = np.pi * (cycles - np.round(cycles)) + 1e-9
    return np.asarray(np.sin((2 * count + 1) * half_angle) / (2 * np.sin(half_angle)) - 0.5)


def noise(rng: np.random.Generator, frames: int) -> Signal:
    """White noise of RMS 1."""
    return rng.standard_normal(frames)


def wander(rng: np.random.Generator, frames: int, rate_hz: float, speed_hz: float) -> Signal:
    """A smooth random curve of RMS 1 that changes up to `speed_hz` times a second, and loops."""
    count = max(1, round(speed_hz * frames / rate_hz))
    spectrum = np.concatenate([[0], noise(rng, count) + 1j * noise(rng, count)])
    return to_rms(np.fft.irfft(spectrum, frames))


# Envelopes


def decay(frames: int, rate_hz: float, tau: float) -> Signal:
    """From 1 toward 0, with a time constant of `tau` seconds."""
    return np.exp(times(frames, rate_hz) / -tau)


def contour(frames: int, points: Sequence[tuple[float, float]]) -> Signal:
    """Straight lines through (position from 0 to 1, value) points."""
    positions, values = zip(*points, strict=True)
    return np.asarray(np.interp(np.arange(frames) / frames, positions, values), np.float64)


def glide(frames: int, rate_hz: float, start: float, end: float, tau: float) -> Signal:
    """From `start` toward `end`, with a time constant of `tau` seconds."""
    return end + (start - end) * decay(frames, rate_hz, tau)


def fade(signal: Floats, rate_hz: float, attack: float, release: float) -> Floats:
    """`signal` with raised-cosine edges of so many seconds."""
    faded = signal.copy()
    for edge, seconds in ((faded, attack), (faded[::-1], release)):
        count = min(len(edge), round(seconds * rate_hz))
        edge[:count] *= np.sin(np.linspace(0, np.pi / 2, count)) ** 2
    return faded


# Filters


def low(cutoff_hz: float, order: int = 2) -> Response:
    """A Butterworth low-pass, falling 6 dB an octave for each order."""
    poles = np.exp(1j * np.pi * (2 * np.arange(order) + order + 1) / (2 * order))

    def response(hz: Signal) -> Spectrum:
        s = 1j * hz / cutoff_hz
        denominator = np.ones(len(hz), np.complex128)
        for pole in poles:
            denominator *= s - pole
        return np.asarray(1 / denominator)

    return response


def high(cutoff_hz: float, order: int = 2) -> Response:
    """The matching high-pass."""
    return lambda hz: low(cutoff_hz, order)(hz) * (1j * hz / cutoff_hz) ** order


def band(low_hz: float, high_hz: float, order: int = 2) -> Response:
    return lambda hz: high(low_hz, order)(hz) * low(high_hz, order)(hz)


def resonances(peaks: Iterable[tuple[float, float, float]], dry: float = 0.0) -> Response:
    """Resonators side by side, each (Hz, Q, gain at its peak), and `dry` of the input."""
    peaks = tuple(peaks)

    def response(hz: Signal) -> Spectrum:
        total = np.full(len(hz), dry, np.complex128)
        for centre_hz, q, gain in peaks:
            ratio = hz / centre_hz
            total += gain * (1j * ratio / q) / (1 - ratio**2 + 1j * ratio / q)
        return total

    return response


def pipe(round_trip: float, feedback: float, damping_hz: float) -> Response:
    """A tube that echoes every `round_trip` seconds, duller each time. An open end's feedback is negative."""
    return lambda hz: 1 / (1 - feedback * low(damping_hz, 1)(hz) * np.exp(-1j * TAU * hz * round_trip))


def ceiling(top_hz: float) -> Response:
    """Removes everything above `top_hz`, sloping over the quarter below it: the guard against aliasing."""
    return lambda hz: np.sin(np.clip(4 * (1 - hz / top_hz), 0, 1) * np.pi / 2) ** 2 + 0j


def _fft_size(frames: int) -> int:
    """The next size at which an FFT is quick."""
    return min(odd << (-(-frames // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15))


def filtered(signal: Signal, rate_hz: float, *responses: Response, loop: bool = False) -> Signal:
    """`signal` through each of the filters in turn, at its own length."""
    size = len(signal) if loop else _fft_size(len(signal) + round(FILTER_TAIL_SECONDS * rate_hz))
    spectrum = np.fft.rfft(signal, size)
    hz = np.fft.rfftfreq(size, 1 / rate_hz).astype(np.float64)
    for response in responses:
        spectrum *= response(hz)
    return np.fft.irfft(spectrum, size)[: len(signal)]


def coloured_noise(rng: np.random.Generator, frames: int, rate_hz: float, *responses: Response) -> Signal:
    """Filtered noise of RMS 1, which loops."""
    return to_rms(filtered(noise(rng, frames), rate_hz, *responses, loop=True))


def sweep(signal: Signal, rate_hz: float, responses: Sequence[Response], position: Signal) -> Signal:
    """A moving filter: at each frame, `position` (0 to the last index) blends two of the `responses`."""
    total = np.zeros(len(signal))
    for index, response in enumerate(responses):
        total += filtered(signal, rate_hz, response) * np.maximum(0, 1 - np.abs(position - index))
    return total


# Resonating bodies and rooms


def modes(frames: int, rate_hz: float, partials: Iterable[tuple[float, float, float]]) -> Signal:
    """A struck body: decaying sines, each (Hz, time constant in seconds, gain). Any too high are left out."""
    total = np.zeros(frames)
    for hz, tau, gain in partials:
        if hz < 0.45 * rate_hz:
            audible = min(frames, round(9 * tau * rate_hz))
            total[:audible] += gain * sine(hz * times(audible, rate_hz)) * decay(audible, rate_hz, tau)
    return total


def chirp(
    frames: int, rate_hz: float, start_hz: float, end_hz: float, slide_tau: float, tau: float
) -> Signal:
    """A decaying sine that slides: falling it is a drumhead or a thump, rising a bubble."""
    hz = glide(frames, rate_hz, start_hz, end_hz, slide_tau)
    return sine(phase(hz, frames, rate_hz)) * decay(frames, rate_hz, tau)


def convolve(signal: Signal, impulse: Signal, *, loop: bool = False) -> Signal:
    """`signal` played through `impulse`, at its own length."""
    kernel = np.zeros(len(signal) if loop else _fft_size(len(signal) + len(impulse)))
    add_at(kernel, impulse, 0, loop=True)
    return np.fft.irfft(np.fft.rfft(signal, len(kernel)) * np.fft.rfft(kernel), len(kernel))[: len(signal)]


def room(
    signal: Signal, rate_hz: float, rng: np.random.Generator, tau: float, wet: float, *, loop: bool = False
) -> Signal:
    """`signal` and `wet` of its diffuse echo, which dies with a time constant of `tau` seconds."""
    frames = round(6 * tau * rate_hz)
    tail = coloured_noise(rng, frames, rate_hz, low(3000, 1)) * decay(frames, rate_hz, tau)
    tail = fade(tail, rate_hz, 0.02, 0)
    return signal + convolve(signal, tail * (wet / float(np.linalg.norm(tail))), loop=loop)
