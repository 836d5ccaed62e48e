"""Sounds that are mostly shaped noise: fire, water and the radio between stations."""

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take

TUNING_SECONDS = 0.4


def fire(take: Take) -> Signal:
    roar = take.noise(2, 50, 260) * (1 + 0.3 * take.wander(2, 5))
    flames = take.noise(2, 250, 900) * (1 + 0.5 * take.wander(2, 9))
    hiss = dsp.to_rms(take.noise(2, 1200, 4500) * take.wander(2, 12) ** 2)

    def crackle() -> Signal:
        hz = take.between(700, 2600)
        return take.burst(hz, 1.8 * hz, take.between(0.0015, 0.006)) * take.between(0.3, 1)

    crackles = take.mix(2, *((start, crackle()) for start in take.rng.uniform(0, 2, 46)))
    return dsp.saturate(0.55 * roar + 0.4 * flames + 0.22 * hiss + 8 * crackles, 1.8)


def splash(take: Take) -> Signal:
    def bubble() -> Signal:
        hz = take.between(450, 1900)
        return 0.45 * take.chirp(hz, 1.7 * hz, 12 / hz)

    spray = take.noise(0.7, 700, 3500) * take.contour(0.7, (0, 0), (0.15, 1), (0.45, 0.35), (1, 0))
    return take.mix(
        0.75,
        (0, 1.3 * take.burst(400, 3500, 0.05)),
        (0.01, 0.3 * take.chirp(130, 330, 0.04)),
        (0.04, 0.24 * spray * (1 + 0.35 * take.wander(0.7, 40))),
        *take.debris(20, 0.1, 0.62, bubble),
    )


def _static(take: Take, seconds: float) -> Signal:
    hiss = take.noise(seconds, 300, 3200) * (1 + 0.18 * take.wander(seconds, 14))
    starts = take.rng.uniform(0, seconds, round(15 * seconds))
    clicks = take.mix(seconds, *((start, take.burst(400, 3500, 0.002)) for start in starts))
    return hiss + 4 * clicks


def radio_static(take: Take) -> Signal:
    return _static(take, 1)


def _tuning(take: Take, found: Signal) -> Signal:
    """What the dial passes, in static, through a small loudspeaker."""
    heard = take.filter(0.4 * _static(take, TUNING_SECONDS) + found, dsp.band(250, 3500))
    return take.fade(dsp.saturate(heard, 1.5), 0.003, 0.07)


def _whistle(take: Take, *points: tuple[float, float]) -> Signal:
    """The beat against a carrier. A hand on the dial is not steady."""
    hz = take.contour(TUNING_SECONDS, *points) * (1 + 0.03 * take.wander(TUNING_SECONDS, 15))
    return take.sine(TUNING_SECONDS, hz)


def tuning_down(take: Take) -> Signal:
    return _tuning(take, _whistle(take, (0, 2000), (0.5, 850), (1, 400)))


def tuning_up(take: Take) -> Signal:
    return _tuning(take, _whistle(take, (0, 900), (0.25, 250), (1, 2300)))


def tuning_stations(take: Take) -> Signal:
    def scrap(*chord: float) -> Signal:
        return take.fade(np.sum([dsp.saw(take.phase(0.1, hz), 7) for hz in chord], axis=0), 0.02, 0.02)

    scraps = (0.02, scrap(220, 277, 330)), (0.15, scrap(392, 466)), (0.27, scrap(147, 294, 370))
    return _tuning(take, take.mix(TUNING_SECONDS, *scraps))


def tuning_morse(take: Take) -> Signal:
    dot, dash = (take.fade(np.ones(take.frames(seconds)), 0.004, 0.004) for seconds in (0.035, 0.1))
    key = take.mix(TUNING_SECONDS, (0.01, dot), (0.08, dash), (0.215, dot), (0.285, dot))
    return _tuning(take, 1.3 * key * _whistle(take, (0, 1300), (1, 950)))
