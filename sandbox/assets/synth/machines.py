"""The city's heavy machinery, tyres and compressed air."""

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take


def train(take: Take) -> Signal:
    """A steel viaduct, a light tram, or heavy freight. Each wheel of two bogies drops into the rail joint."""
    seconds = 1.3
    wheels, clack_hz, motor_hz, rumble_hz = take.by_city(
        ((0, 0.11, 0.5, 0.61), 420, 310, 300),
        ((0, 0.16, 0.5, 0.66), 610, 520, 420),
        ((0, 0.08, 0.16, 0.5, 0.58, 0.66), 290, 95, 220),
    )

    def clack() -> Signal:
        hz = clack_hz * take.between(0.93, 1.07)
        steel = take.ring((hz, 0.02, 1), (2.14 * hz, 0.016, 0.8), (3.7 * hz, 0.01, 0.5))
        return take.mix(
            0.2, (0, steel), (0, 0.45 * take.chirp(150, 80, 0.03)), (0, take.burst(500, 3000, 0.012))
        )

    joints = take.mix(
        seconds, *((seconds * (wheel + 0.1), clack() * take.between(0.75, 1)) for wheel in wheels)
    )
    rumble = take.noise(seconds, 50, rumble_hz) * (1 + 0.2 * take.wander(seconds, 6))
    motor = dsp.saw(take.phase(seconds, motor_hz), 4)
    rails = take.noise(seconds, 900, 2600)
    return dsp.saturate(
        dsp.to_rms(take.room(joints, 0.05, 0.5)) + 0.5 * rumble + 0.22 * motor + 0.14 * rails, 2
    )


def crane(take: Take) -> Signal:
    load = 1 + 0.006 * take.wander(1, 4)
    motor = take.filter(dsp.saw(take.phase(1, 100 * load), 12), dsp.resonances([(400, 2, 1.5)], dry=0.7))
    gears = dsp.harmonics(take.phase(1, 700 * load), (1, 0.4, 0.15)) * (1 + 0.4 * take.sine(1, 6))
    pawl = take.clang(1100, 3200, 0.014, 7)
    chain = take.mix(1, *((link / 12, pawl * take.between(0.7, 1)) for link in range(12)))
    return dsp.to_rms(motor) + 0.5 * gears + 0.7 * dsp.to_rms(chain) + 0.15 * take.noise(1, 300, 2000)


def helicopter(take: Take) -> Signal:
    """Two blades at 390 rpm, of which one slaps a little harder."""
    slaps, seconds = 10, 10 / 13

    def slap() -> Signal:
        thud = take.ring((70, 0.018, 0.7), (165, 0.012, 0.9), (340, 0.007, 0.7))
        return take.mix(0.11, (0, thud), (0, 1.7 * take.burst(150, 1100, 0.015)))

    rotor = take.mix(seconds, *((blade / 13, slap() * (1 - 0.2 * (blade % 2))) for blade in range(slaps)))
    downwash = take.noise(seconds, 300, 2500) * (1 + 0.7 * take.sine(seconds, 13))
    tail = dsp.saw(take.phase(seconds, 78), 12)
    turbine = dsp.harmonics(take.phase(seconds, 2400 * (1 + 0.001 * take.wander(seconds, 8))), (1, 0.3))
    return dsp.to_rms(dsp.saturate(rotor, 1.8)) + 0.2 * downwash + 0.25 * tail + 0.09 * turbine


def skid(take: Take) -> Signal:
    """Rubber sticks and slips at two unsteady pitches, over the scrub of the road."""
    total = 0.25 * take.noise(1, 400, 2000) + 0.12 * take.noise(1, 80, 300)
    for hz, gain in ((850, 1.0), (1270, 0.65)):
        pitch = hz * (1 + 0.014 * take.wander(1, 5) + 0.014 * take.wander(1, 40))
        grip = np.maximum(0.15, 1 + 0.35 * take.wander(1, 18))
        total += gain * grip * dsp.harmonics(take.phase(1, pitch), (1, 0.3, 0.1))
    return total


def air_brake(take: Take) -> Signal:
    """The valve clicks, and the hiss drops in pitch as the pressure goes."""
    seconds = 0.55
    nozzle = [dsp.band(3000, 6000), dsp.band(1300, 3200)]
    air = take.sweep(take.noise(seconds, 500, 7000), nozzle, take.contour(seconds, (0, 0), (1, 1)))
    pressure = take.contour(seconds, (0, 0.3), (0.02, 1), (0.25, 0.65), (0.55, 0.2), (1, 0))
    return take.mix(seconds, (0, dsp.to_peak(air * pressure)), (0, 0.4 * take.clang(500, 1800, 0.012, 4)))
