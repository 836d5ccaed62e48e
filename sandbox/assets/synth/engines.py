"""Engines: exhaust pulses in firing order, through a pipe and a silencer.

The game revs an engine by playing its loop faster, so nothing here is in Hz. Time is counted in firings and
pitch in multiples of the firing rate, which is the playback rate over `Motor.period`.
"""

from dataclasses import dataclass

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take


@dataclass(frozen=True, slots=True)
class Motor:
    period: int
    """Frames from one firing to the next, on average."""
    cycles: int
    """Times that every cylinder fires in the loop."""
    cylinders: tuple[tuple[float, float], ...]
    """In firing order: how late each pulse leaves the exhaust, in firings, and how strong it is."""
    silencer: tuple[tuple[float, float, float], ...]
    """Resonances: (pitch, Q, gain)."""
    pulse: float
    """Time constant of a pulse, in firings. Short is a bark, long a hum."""
    pipe: tuple[float, float]
    """The exhaust pipe's round trip in firings, and how much comes back."""
    rasp: float
    """Turbulence in each pulse."""
    roughness: float
    """How much one firing differs from the next."""
    drive: float
    top: float = 0.143
    """In cycles a frame: what reaches 11025 Hz at the fastest rate that the game plays it."""

    @property
    def firings(self) -> int:
        return self.cycles * len(self.cylinders)

    @property
    def frames(self) -> int:
        return self.firings * self.period


def _even(*strengths: float) -> tuple[tuple[float, float], ...]:
    return tuple((0.0, strength) for strength in strengths)


def _banked(order: str, late: float, strength: float) -> tuple[tuple[float, float], ...]:
    """Two banks that fire in `order`. The right one's pipe is longer, and that limp is the burble."""
    return tuple((late, strength) if side == "R" else (0.0, 1.0) for side in order)


# fmt: off
MOTORS = {
    "engine_saloon": Motor(
        600, 6, _even(1, 0.93, 0.98, 0.9), ((1, 2, 0.3), (3, 2.5, 0.8), (7, 2.5, 1.2), (14, 2, 0.35)),
        pulse=0.07, pipe=(0.21, -0.3), rasp=0.2, roughness=0.04, drive=1.5),
    "engine_compact": Motor(
        470, 9, _even(1, 0.72, 0.86), ((2, 3, 0.3), (5, 6, 1.3), (11, 7, 2.2), (19, 4, 0.9)),
        pulse=0.06, pipe=(0.09, -0.45), rasp=0.25, roughness=0.05, drive=2.5),
    "engine_sports": Motor(
        300, 8, _banked("LRLRLR", 0.05, 0.82), ((1, 3, 0.35), (3, 4, 1), (6, 4, 1.7), (12, 3, 1.8)),
        pulse=0.06, pipe=(0.33, 0.45), rasp=0.4, roughness=0.04, drive=4),
    "engine_v8": Motor(
        440, 4, _banked("LRRLRLLR", 0.3, 0.45), ((0.65, 2.5, 1), (1.6, 3, 1), (4.4, 3, 1.7), (10, 2, 0.9)),
        pulse=0.09, pipe=(0.62, -0.45), rasp=0.3, roughness=0.08, drive=3),
    "engine_van": Motor(
        680, 6, _even(1, 0.8, 0.95, 0.85), ((1, 3, 0.3), (2, 3, 0.5), (6, 3, 1.3), (13, 3, 1.3)),
        pulse=0.08, pipe=(0.4, -0.3), rasp=0.5, roughness=0.07, drive=2),
    # Its cylinders fire 315 and 405 degrees apart.
    "engine_bike": Motor(
        860, 9, ((0, 1), (-0.125, 0.8)), ((2, 2, 0.5), (6, 2.5, 1), (13, 2.5, 1.5), (27, 2, 1.3)),
        pulse=0.03, pipe=(0.11, -0.55), rasp=0.6, roughness=0.1, drive=3),
    "engine_bus": Motor(
        170, 12, _even(1, 0.85, 0.95, 0.8, 1, 0.9), ((1, 3, 0.4), (2, 3, 0.7), (5, 4, 1.8), (9, 3, 1.5)),
        pulse=0.09, pipe=(0.3, -0.35), rasp=0.5, roughness=0.07, drive=2.5, top=0.25),
    "engine_boxer": Motor(
        560, 6, _banked("LLRR", 0.16, 0.6), ((1.5, 3, 0.6), (3.5, 3, 0.8), (9, 3, 1.1), (27, 12, 2.8)),
        pulse=0.05, pipe=(0.15, -0.3), rasp=0.55, roughness=0.07, drive=2),
    "engine_model": Motor(
        200, 56, _even(1), ((1, 2, 0.3), (3, 4, 1), (5, 4, 1.6), (9, 4, 1.6)),
        pulse=0.06, pipe=(0.25, 0.3), rasp=0.12, roughness=0.05, drive=3, top=0.07),
    "engine_tank": Motor(
        200, 7, _banked("LRLRLRLRLRLR", 0.12, 0.6), ((0.5, 2, 0.6), (2, 3, 1.3), (8, 2, 2.2), (14, 2, 1.3)),
        pulse=0.08, pipe=(0.7, -0.4), rasp=0.6, roughness=0.12, drive=4, top=0.25),
    "engine_boat": Motor(
        520, 16, _even(1, 0.5), ((1, 4, 0.3), (2.5, 5, 0.9), (5, 4, 1.7), (9, 3, 0.9)),
        pulse=0.1, pipe=(0.5, -0.4), rasp=0.4, roughness=0.22, drive=2),
}
# fmt: on


def _strikes(take: Take, motor: Motor) -> Signal:
    """An impulse at each firing."""
    late, strength = np.tile(np.transpose(motor.cylinders), motor.cycles)
    late = late + 0.12 * motor.roughness * dsp.noise(take.rng, motor.firings)
    strength = strength * (1 + motor.roughness * dsp.noise(take.rng, motor.firings))
    strikes = np.zeros(motor.frames)
    # Half a firing in, so that the lap, where the mixer drops part of a frame, falls between two pulses.
    starts = np.round((np.arange(motor.firings) + 0.5 + late) * motor.period).astype(int)
    strikes[starts % motor.frames] = strength
    return strikes


def _pulses(motor: Motor, strikes: Signal, tau: float) -> Signal:
    return dsp.convolve(strikes, dsp.decay(motor.period, motor.period, tau), loop=True)


def _band(take: Take, motor: Motor, low: float, high: float) -> Signal:
    return dsp.coloured_noise(take.rng, motor.frames, motor.period, dsp.band(low, high, 3))


def _exhaust(take: Take, motor: Motor, strikes: Signal) -> Signal:
    gas = _pulses(motor, strikes, motor.pulse) * (1 + motor.rasp * _band(take, motor, 2, 30))
    system = dsp.pipe(*motor.pipe, 20), dsp.resonances(motor.silencer, dry=0.05), dsp.high(0.25)
    return dsp.to_rms(dsp.saturate(dsp.filtered(gas, motor.period, *system, loop=True), motor.drive))


def _clatter(take: Take, motor: Motor, strikes: Signal, low: float, high: float) -> Signal:
    """A diesel's knock: the block rings briefly at each ignition, well before the exhaust valve opens."""
    ignitions = np.roll(strikes, -motor.period // 3)
    return dsp.to_rms(dsp.saturate(_pulses(motor, ignitions, 0.07) * _band(take, motor, low, high), 3))


def _whine(take: Take, motor: Motor, pitch: float, drift: float) -> Signal:
    wobble = 1 + drift * dsp.wander(take.rng, motor.frames, motor.period, 0.2)
    return dsp.sine(dsp.phase(pitch * wobble, motor.frames, motor.period, loop=True))


def _finish(motor: Motor, signal: Signal) -> Signal:
    return dsp.filtered(signal, motor.period, dsp.ceiling(motor.top * motor.period), loop=True)


def _petrol(take: Take, name: str) -> Signal:
    motor = MOTORS[name]
    return _finish(motor, _exhaust(take, motor, _strikes(take, motor)))


def engine_saloon(take: Take) -> Signal:
    return _petrol(take, "engine_saloon")


def engine_compact(take: Take) -> Signal:
    return _petrol(take, "engine_compact")


def engine_sports(take: Take) -> Signal:
    return _petrol(take, "engine_sports")


def engine_v8(take: Take) -> Signal:
    return _petrol(take, "engine_v8")


def engine_bike(take: Take) -> Signal:
    return _petrol(take, "engine_bike")


def engine_boxer(take: Take) -> Signal:
    return _petrol(take, "engine_boxer")


def engine_model(take: Take) -> Signal:
    return _petrol(take, "engine_model")


def engine_van(take: Take) -> Signal:
    motor = MOTORS["engine_van"]
    strikes = _strikes(take, motor)
    return _finish(motor, _exhaust(take, motor, strikes) + 0.45 * _clatter(take, motor, strikes, 18, 36))


def engine_bus(take: Take) -> Signal:
    motor = MOTORS["engine_bus"]
    strikes = _strikes(take, motor)
    knock = 0.4 * _clatter(take, motor, strikes, 12, 28)
    turbo = 0.2 * _whine(take, motor, 26.5, 0.002)
    return _finish(motor, _exhaust(take, motor, strikes) + knock + turbo)


def engine_tank(take: Take) -> Signal:
    motor = MOTORS["engine_tank"]
    tracks = np.zeros(motor.frames)
    for link, start in enumerate(range(0, motor.frames, 6 * motor.period)):
        plate = [(pitch * take.between(0.96, 1.04), 0.7, 1) for pitch in (6.3, 10.2, 15.1, 21.6)]
        clank = dsp.modes(5 * motor.period, motor.period, plate)
        dsp.add_at(tracks, clank * (1 - 0.35 * (link % 2)), start, loop=True)
    rubbing = np.maximum(0, dsp.wander(take.rng, motor.frames, motor.period, 0.06))
    squeal = 0.3 * rubbing * _whine(take, motor, 25, 0.015)
    hull = _exhaust(take, motor, _strikes(take, motor)) + 0.7 * dsp.to_rms(tracks)
    return _finish(motor, dsp.to_rms(dsp.saturate(hull, 2), dsp.rms(hull)) + squeal)


def engine_boat(take: Take) -> Signal:
    motor = MOTORS["engine_boat"]
    bubbles = np.zeros(motor.frames)
    frames = 3 * motor.period
    for start in take.rng.integers(motor.frames, size=24):
        pitch = take.between(5, 15) * dsp.contour(frames, [(0, 1), (1, 1.8)])
        bubble = dsp.sine(dsp.phase(pitch, frames, motor.period)) * dsp.decay(frames, motor.period, 0.5)
        dsp.add_at(bubbles, bubble, start, loop=True)
    wash = _band(take, motor, 10, 28) * (1 + 0.3 * dsp.wander(take.rng, motor.frames, motor.period, 0.15))
    spray = _band(take, motor, 30, 70) * (1 + 0.5 * dsp.wander(take.rng, motor.frames, motor.period, 0.4))
    water = 0.4 * dsp.to_rms(bubbles) + 0.25 * wash + 0.16 * spray
    return _finish(motor, _exhaust(take, motor, _strikes(take, motor)) + water)


def engine_damage(take: Take) -> Signal:
    """No exhaust note, since it plays over the car's own engine: a knocking bearing and loose tin."""
    motor = MOTORS["engine_saloon"]
    strikes = _strikes(take, motor)
    knocks = np.zeros(motor.frames)
    struck = take.rng.permutation(np.flatnonzero(strikes))[: motor.firings // 3]
    knocks[struck] = take.rng.uniform(0.5, 1, len(struck))
    bearing = dsp.modes(3 * motor.period, motor.period, [(12, 0.3, 1), (19.3, 0.25, 0.6), (28.2, 0.2, 0.8)])
    rattle = _clatter(take, motor, strikes, 30, 60)
    return _finish(
        motor, dsp.to_rms(dsp.saturate(dsp.convolve(knocks, bearing, loop=True), 2.5)) + 0.3 * rattle
    )


def starter(take: Take) -> Signal:
    """The starter labours over four compressions; then the engine catches, flares and settles."""
    cranking, running = 0.5, 0.6
    compression = take.sine(cranking, 8)
    gears = dsp.saw(take.phase(cranking, 190 * (1 + 0.16 * compression)), 14) * (1 + 0.6 * compression)
    crank = take.filter(gears + take.noise(cranking, 600, 2500) * 0.25, dsp.band(300, 2500))
    firing = take.phase(running, take.contour(running, (0, 22), (0.3, 85), (0.5, 70), (1, 32)))
    gas = dsp.buzz(firing, 40) * (1 + 0.4 * take.noise(running, 50, 800))
    body = take.filter(gas, dsp.resonances([(110, 4, 1), (290, 6, 0.9), (700, 4, 0.3)]), dsp.low(1500))
    flare = dsp.saturate(body, 4) * take.contour(running, (0, 0.6), (0.3, 1), (1, 0.1))
    return take.mix(
        1.03,
        (0, 0.6 * take.clang(900, 3000, 0.01, 5)),
        (0.01, 0.55 * take.fade(dsp.to_peak(crank), 0.02, 0.08)),
        (0.43, flare),
    )
