"""Guns and explosions."""

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take


def latch(take: Take, hz: float) -> Signal:
    """A small steel part snaps home."""
    steel = take.ring((hz, 0.007, 1), (1.53 * hz, 0.005, 0.7), (2.2 * hz, 0.004, 0.5))
    return dsp.to_peak(take.mix(0.045, (0, steel), (0, take.burst(hz / 2, 2.5 * hz, 0.003))))


def blast(take: Take, seconds: float, tau: float) -> Signal:
    """Noise that dulls as it dies, over a falling boom."""
    cutoffs = [dsp.low(hz) for hz in (4000, 1600, 700, 280)]
    air = take.sweep(take.noise(seconds, 40, 5000), cutoffs, take.glide(seconds, 0, 3, 1.3 * tau))
    # A narrower band has less power, which is given back so that the rumble lasts.
    rolling = take.glide(seconds, 1, 3.5, 2 * tau) * (1 + 0.25 * take.wander(seconds, 14))
    boom = take.mix(seconds, (0, take.chirp(95, 35, tau / 2)))
    return dsp.saturate(air * rolling * take.decay(seconds, tau) + 0.8 * boom, 4.5)


def _shot(take: Take, seconds: float, tau: float, body_hz: float) -> Signal:
    """The muzzle's crack and thump, and their slap back from the houses."""
    muzzle = take.mix(
        seconds,
        (0, 1.7 * take.burst(900, 6000, tau / 2)),
        (0, take.burst(body_hz, 8 * body_hz, tau)),
        (0, 0.35 * take.chirp(1.6 * body_hz, 0.4 * body_hz, 0.7 * tau)),
    )
    report = dsp.saturate(muzzle, 5)
    slap = take.filter(report, dsp.low(1500))
    return take.room(take.mix(seconds, (0, report), (3.5 * tau, 0.13 * slap)), 2.5 * tau, 0.3)


def pistol(take: Take) -> Signal:
    return _shot(take, 0.3, 0.024, 260)


def machine_gun(take: Take) -> Signal:
    return take.mix(0.15, (0, _shot(take, 0.15, 0.014, 170)), (0.045, 0.2 * latch(take, 2100)))


def shotgun(take: Take) -> Signal:
    return _shot(take, 0.5, 0.05, 130)


def explosion(take: Take) -> Signal:
    wreckage = take.debris(16, 0.35, 1.7, lambda: 0.6 * take.clang(700, 3600, 0.04, 5))
    return take.mix(2.2, (0, blast(take, 2.2, 0.5)), *wreckage)


def flamethrower(take: Take) -> Signal:
    roar = take.noise(0.5, 90, 700) * (1 + 0.4 * take.wander(0.5, 35))
    jet = take.noise(0.5, 1200, 4000) * take.glide(0.5, 0.7, 0.2, 0.08)
    return dsp.saturate(roar + jet, 2) * take.contour(0.5, (0, 0.3), (0.08, 1), (0.55, 0.8), (1, 0))


def rocket(take: Take) -> Signal:
    receding = [dsp.resonances([(hz, 2.5, 1)], dry=0.1) for hz in (2800, 1900, 1250, 800)]
    motor = take.sweep(take.noise(0.75, 150, 5000), receding, take.contour(0.75, (0, 0), (1, 3)))
    motor *= take.contour(0.75, (0, 0), (0.08, 1), (0.4, 0.65), (1, 0)) * (1 + 0.3 * take.wander(0.75, 70))
    return take.mix(0.77, (0, blast(take, 0.25, 0.035)), (0.02, 0.9 * dsp.to_peak(motor)))


def ricochet(take: Take) -> Signal:
    """The bullet tumbles as it leaves, which makes its whine flutter."""
    hz = take.glide(0.3, 3300, 1100, 0.14) * (1 + 0.025 * take.sine(0.3, 85))
    whine = take.sine(0.3, hz) * take.decay(0.3, 0.1) * (1 + 0.4 * take.wander(0.3, 150))
    return take.mix(0.31, (0, take.burst(1200, 7000, 0.007)), (0.008, 0.45 * take.fade(whine, 0.01, 0.08)))


def _slide(take: Take, seconds: float) -> Signal:
    return 0.06 * take.fade(take.noise(seconds, 1200, 3500), seconds / 2, 0.01)


def pickup_weapon(take: Take) -> Signal:
    back = (0, 0.7 * latch(take, 1500)), (0.01, _slide(take, 0.06))
    home = (0.09, _slide(take, 0.05)), (0.14, latch(take, 1100)), (0.14, 0.25 * take.chirp(260, 160, 0.012))
    return take.mix(0.23, *back, *home)


def reload(take: Take) -> Signal:
    seated = (0.17, latch(take, 750)), (0.17, 0.3 * take.chirp(220, 130, 0.015))
    return take.mix(
        0.34,
        (0, 0.5 * latch(take, 2000)),
        (0.06, _slide(take, 0.11)),
        *seated,
        (0.28, 0.7 * latch(take, 1600)),
    )
