"""Sounds that are meant to be noticed: horns, sirens, bells and beeps. Most are different in each city."""

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take

HORN_SECONDS = 0.22
HORN_TOP_HZ = 3800
SIREN_TOP_HZ = 3600
"""The mixer would mirror a higher harmonic to a whistle that moves the wrong way."""
BELL_MODES = (
    (1, 0.4, 1),
    (2, 0.25, 0.5),
    (2.49, 0.2, 0.8),
    (3, 0.12, 0.3),
    (3.05, 0.12, 0.3),
    (6.24, 0.04, 0.2),
)
"""Of a small gong: (multiple of the pitch, time constant, gain)."""


def _horn(take: Take, pitches: tuple[float, ...], flare_hz: float, brassiness: float, wear: float) -> Signal:
    """Diaphragms that slap their stops, behind a flare that favours `flare_hz`."""
    tuning = take.by_city(1.0, 1.09, 0.92)
    total = np.zeros(take.frames(HORN_SECONDS))
    for hz in pitches:
        cycles = take.phase(HORN_SECONDS, hz * tuning * (1 + wear * take.wander(HORN_SECONDS, 60)))
        count = int(HORN_TOP_HZ / (hz * tuning))
        # Staggered phases keep the peak low, so a horn can be loud without clipping the sum.
        for number in range(1, count + 1):
            total += dsp.sine(number * cycles + number**2 / (2 * count)) / number
    flare = dsp.resonances([(flare_hz, 3, brassiness)], dry=1)
    return take.filter(total, flare, dsp.high(250), dsp.ceiling(HORN_TOP_HZ))


def horn_saloon(take: Take) -> Signal:
    return _horn(take, (415, 500), 2000, 2.5, 0.001)


def horn_luxury(take: Take) -> Signal:
    return _horn(take, (350, 435), 1100, 1.2, 0.0005)


def horn_compact(take: Take) -> Signal:
    return _horn(take, (500,), 2500, 5, 0.002)


def horn_van(take: Take) -> Signal:
    return _horn(take, (300, 375), 1700, 3.5, 0.006)


def horn_sports(take: Take) -> Signal:
    return _horn(take, (560, 670), 1800, 2.5, 0.001)


def horn_truck(take: Take) -> Signal:
    return _horn(take, (150, 180), 800, 3, 0.002)


def _siren(take: Take, hz: Signal) -> Signal:
    """The first city's is a loudspeaker, the second's a pair of air trumpets, the third's a rotor."""
    timbre = take.by_city((1, 0.2, 0.45, 0.1, 0.22, 0.06), (1, 0.6, 0.45, 0.3, 0.2), (1, 0.4, 0.2, 0.12))
    cycles = take.phase(len(hz) / take.rate_hz, hz)
    return dsp.harmonics(cycles, timbre[: int(SIREN_TOP_HZ / hz.max())])


def siren_wail(take: Take) -> Signal:
    seconds, low_hz, high_hz, rising = take.by_city(
        (3.0, 550, 1100, 0.4), (1.6, 620, 1180, 0.5), (3.0, 380, 900, 0.25)
    )
    # Each leg slows as it nears its end, like a capacitor charging or a rotor coming up to speed.
    up = dsp.to_peak(1 - take.decay(seconds * rising, seconds * rising / 2.5))
    down = 1 - dsp.to_peak(1 - take.decay(seconds * (1 - rising), seconds * (1 - rising) / 1.3))
    return _siren(take, low_hz + (high_hz - low_hz) * np.concatenate([up, down]))


def siren_two_tone(take: Take) -> Signal:
    seconds, high_hz, low_hz = take.by_city((1.0, 580, 435), (1.3, 622, 415), (0.8, 770, 610))
    return _siren(take, take.contour(seconds, (0, low_hz), (0.01, high_hz), (0.5, high_hz), (0.51, low_hz)))


def car_alarm(take: Take) -> Signal:
    """Yelps, whoops or a warble. It is also played 1.7 times as fast."""
    yelps = ((0, 550), (0.3, 1100), (0.5, 550), (0.8, 1100), (1, 550))
    whoop = ((0, 500), (0.95, 1150), (1, 500))
    warble = tuple((step / 16, (720, 720, 1020, 1020)[step % 4]) for step in range(17))
    return _siren(take, take.contour(0.6, *take.by_city(yelps, whoop, warble)))


def _gong(take: Take, hz: float, damping: float = 1.0) -> Signal:
    return take.ring(*((hz * ratio, tau / damping, gain) for ratio, tau, gain in BELL_MODES))


def bell(take: Take) -> Signal:
    hz, strikes_hz = take.by_city((780, 16), (1010, 20), (590, 13))
    strikes = 9
    gong = _gong(take, hz, 3.5)
    blows = []
    for strike in range(strikes):
        start = (strike + take.between(0.96, 1.04)) / strikes_hz
        blows += [(start, gong * take.between(0.8, 1)), (start, 0.5 * take.burst(1500, 5000, 0.003))]
    return take.mix(strikes / strikes_hz, *blows)


def phone(take: Take) -> Signal:
    """One long ring on two gongs, a double ring, or an electronic trill."""
    if take.city == 3:
        trill = dsp.square(take.phase(0.9, np.where(take.sine(0.9, 13) > 0, 1250.0, 990.0)), 3)
        return take.mix(2, (0, take.fade(trill, 0.005, 0.02)))
    pitches, bursts = take.by_city(((520, 650), [range(20)]), ((880, 1060), [range(8), range(12, 20)]))
    gongs = [_gong(take, hz, 1.5) for hz in pitches]
    strikes = [strike for burst in bursts for strike in burst]
    ringing = take.mix(2.2, *((strike / 20, gongs[strike % 2] * take.between(0.8, 1)) for strike in strikes))
    return dsp.saturate(ringing, 1.2)


def _beep(take: Take, seconds: float, hz: float) -> Signal:
    """Tuned to a whole number of frames a cycle, so that the mixer's images of it are its harmonics."""
    period = round(take.rate_hz / hz)
    cycles = np.arange(take.frames(seconds)) / period
    return take.fade(dsp.harmonics(cycles, (1, 0.06, 0.12)), 0.005, 0.005)


def reversing_beep(take: Take) -> Signal:
    return take.room(take.mix(0.8, (0, _beep(take, 0.4, 1000))), 0.04, 0.2)


def countdown(take: Take) -> Signal:
    """The game's second is 25 of its frames."""
    return take.mix(1.07, (0, _beep(take, 0.08, 1800)))


def pager(take: Take) -> Signal:
    beep = _beep(take, 0.08, 2000)
    return take.mix(0.24, (0, beep), (0.13, beep))


def chime(take: Take, hz: float, tau: float) -> Signal:
    """A tuned metal bar."""
    return take.ring((hz, tau, 1), (2 * hz, tau / 2, 0.25), (4.02 * hz, tau / 5, 0.2))


def pause(take: Take) -> Signal:
    return take.mix(0.3, (0, chime(take, 784, 0.05)), (0.08, chime(take, 523, 0.05)))


def pickup_bonus(take: Take) -> Signal:
    return take.mix(
        0.32, *((0.05 * step, chime(take, hz, 0.05)) for step, hz in enumerate((988, 1245, 1480)))
    )


def pickup_power(take: Take) -> Signal:
    hz = take.contour(0.3, (0, 330), (1, 1100)) * (1 + 0.1 * take.sine(0.3, 28))
    return take.fade(dsp.square(take.phase(0.3, hz), 5), 0.004, 0.15)
