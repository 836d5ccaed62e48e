"""What a recipe is handed: its rate, city and random numbers, and `dsp` measured in seconds and Hz."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Response, Signal

T = TypeVar("T")
Event = tuple[float, Signal]
"""A sound and the second at which it starts."""

AUDIBLE_TAUS = 6
"""After so many time constants a decay is 52 dB down, below the 8-bit floor."""


@dataclass(frozen=True, slots=True)
class Take:
    rate_hz: int
    loop: bool
    city: int
    rng: np.random.Generator

    def by_city(self, *choices: T) -> T:
        return choices[self.city - 1]

    def frames(self, seconds: float) -> int:
        return round(seconds * self.rate_hz)

    def between(self, low: float, high: float) -> float:
        """A random value, even on a logarithmic scale."""
        return low * float((high / low) ** self.rng.random())

    # Curves

    def contour(self, seconds: float, *points: tuple[float, float]) -> Signal:
        return dsp.contour(self.frames(seconds), points)

    def decay(self, seconds: float, tau: float) -> Signal:
        return dsp.decay(self.frames(seconds), self.rate_hz, tau)

    def glide(self, seconds: float, start: float, end: float, tau: float) -> Signal:
        return dsp.glide(self.frames(seconds), self.rate_hz, start, end, tau)

    def wander(self, seconds: float, speed_hz: float) -> Signal:
        return dsp.wander(self.rng, self.frames(seconds), self.rate_hz, speed_hz)

    def phase(self, seconds: float, hz: float | Signal) -> Signal:
        return dsp.phase(hz, self.frames(seconds), self.rate_hz, loop=self.loop)

    # Sources

    def sine(self, seconds: float, hz: float | Signal) -> Signal:
        return dsp.sine(self.phase(seconds, hz))

    def noise(self, seconds: float, low_hz: float, high_hz: float, order: int = 2) -> Signal:
        """A band of noise, of RMS 1."""
        return dsp.coloured_noise(
            self.rng, self.frames(seconds), self.rate_hz, dsp.band(low_hz, high_hz, order)
        )

    def burst(self, low_hz: float, high_hz: float, tau: float) -> Signal:
        """A band of noise that starts at once and decays, of peak 1."""
        seconds = AUDIBLE_TAUS * tau
        return dsp.to_peak(self.noise(seconds, low_hz, high_hz) * self.decay(seconds, tau))

    def chirp(self, start_hz: float, end_hz: float, tau: float) -> Signal:
        return dsp.chirp(self.frames(AUDIBLE_TAUS * tau), self.rate_hz, start_hz, end_hz, tau, tau)

    def ring(self, *partials: tuple[float, float, float]) -> Signal:
        """A struck body of (Hz, time constant, gain) modes, of peak 1."""
        frames = self.frames(AUDIBLE_TAUS * max(tau for _, tau, _ in partials))
        return dsp.to_peak(dsp.modes(frames, self.rate_hz, partials))

    def clang(self, low_hz: float, high_hz: float, tau: float, count: int) -> Signal:
        """A struck body of `count` random modes, of which the higher die sooner."""
        pitches = [self.between(low_hz, high_hz) for _ in range(count)]
        return self.ring(*((hz, tau * (low_hz / hz) ** 0.5, self.rng.uniform(-1, 1)) for hz in pitches))

    # Putting together

    def fade(self, signal: Signal, attack: float, release: float) -> Signal:
        return dsp.fade(signal, self.rate_hz, attack, release)

    def filter(self, signal: Signal, *responses: Response) -> Signal:
        return dsp.filtered(signal, self.rate_hz, *responses, loop=self.loop)

    def sweep(self, signal: Signal, responses: Sequence[Response], position: Signal) -> Signal:
        return dsp.sweep(signal, self.rate_hz, responses, position)

    def room(self, signal: Signal, tau: float, wet: float) -> Signal:
        return dsp.room(signal, self.rate_hz, self.rng, tau, wet, loop=self.loop)

    def mix(self, seconds: float, *events: Event) -> Signal:
        total = np.zeros(self.frames(seconds))
        for start, signal in events:
            dsp.add_at(total, signal, self.frames(start), loop=self.loop)
        return total

    def debris(self, count: int, start: float, end: float, piece: Callable[[], Signal]) -> list[Event]:
        """`count` pieces that land between two times, ever fewer and softer."""
        lateness = self.rng.random(count) ** 1.6
        return [
            (start + late * (end - start), piece() * (1 - 0.8 * late) * self.between(0.4, 1))
            for late in lateness
        ]
