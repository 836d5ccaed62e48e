"""Bodies and wordless voices. Words are in `sandbox/assets/speech`."""

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.take import Take

FORMANTS_HZ = {
    "a": (760, 1150, 2500, 3400),
    "e": (560, 1750, 2500, 3400),
    "o": (460, 820, 2550, 3300),
    "u": (620, 1180, 2350, 3300),
    "m": (270, 900, 2300, 3200),
}
"""Of a man's vowels, and of a hum."""


def _mouth(vowel: str, size: float) -> dsp.Response:
    # Neighbouring formants alternate in sign, or they would cancel in the valley between them.
    shapes = zip(FORMANTS_HZ[vowel], (6, 8, 12, 12), (1, -0.75, 0.35, -0.18), strict=True)
    return dsp.resonances([(hz / size, q, gain) for hz, q, gain in shapes])


def _folds(take: Take, hz: Signal, strain: float) -> Signal:
    """The vocal folds. Under strain they flutter at 30-150 Hz, which is what tells a scream from a song."""
    seconds = len(hz) / take.rate_hz
    unsteady = 1 + 0.008 * take.wander(seconds, 9) + 0.02 * strain * take.wander(seconds, 90)
    cycles = take.phase(seconds, hz * unsteady)
    pulses = dsp.to_rms(dsp.buzz(cycles, int(0.45 * take.rate_hz / hz.max())))
    flutter = 1 + strain * (0.4 * take.wander(seconds, 130) + 0.35 * dsp.sine(cycles / 2))
    return pulses * flutter + (0.08 + 0.3 * strain) * dsp.noise(take.rng, len(hz))


def _cry(
    take: Take, seconds: float, pitches: tuple[float, ...], vowels: str, size: float, strain: float
) -> Signal:
    """A voice that passes evenly through `pitches` and `vowels`. A `size` below 1 is a smaller throat."""
    steps = take.contour(seconds, *zip(np.linspace(0, 1, len(pitches)), pitches, strict=True))
    hz = pitches[0] + dsp.filtered(steps - pitches[0], take.rate_hz, dsp.low(9))
    mouths = [_mouth(vowel, size) for vowel in vowels]
    voice = take.sweep(_folds(take, hz, strain), mouths, take.contour(seconds, (0, 0), (1, len(vowels) - 1)))
    breath = take.contour(seconds, (0, 0.3), (0.1, 1), (0.6, 0.85), (1, 0))
    return dsp.saturate(voice, 1 + strain) * breath


def scream_high(take: Take) -> Signal:
    return _cry(take, 0.7, (620, 960, 1010, 980, 900, 600), "aae", 0.8, 0.6)


def scream_low(take: Take) -> Signal:
    return _cry(take, 0.6, (220, 390, 410, 370, 240), "oaau", 1, 0.7)


def scream_short(take: Take) -> Signal:
    return _cry(take, 0.36, (520, 880, 800, 500), "ea", 0.85, 0.5)


def scream_burning(take: Take) -> Signal:
    return _cry(take, 0.95, (380, 600, 520, 660, 540, 690, 560, 330), "aeaeao", 0.95, 1)


def groan_low(take: Take) -> Signal:
    return _cry(take, 0.55, (190, 175, 130, 95, 65), "auom", 1.05, 0.6)


def groan_high(take: Take) -> Signal:
    return _cry(take, 0.5, (480, 450, 330, 210), "auo", 0.85, 0.4)


def electrocuted(take: Take) -> Signal:
    shudder = _cry(take, 0.7, (300, 380, 370, 390, 280), "eea", 1, 0.8) * (1 + 0.8 * take.sine(0.7, 17))
    arc = dsp.to_peak(dsp.buzz(take.phase(0.7, 100), 45) * take.noise(0.7, 20, 3000))
    return take.fade(dsp.saturate(shudder + 1.6 * arc * (take.wander(0.7, 18) > -0.6), 2), 0, 0.12)


def burp(take: Take) -> Signal:
    return _cry(take, 0.42, (70, 92, 80, 68, 52), "ouaom", 1.15, 1)


def fart(take: Take) -> Signal:
    hz = take.contour(0.45, (0, 105), (0.3, 78), (0.75, 55), (1, 95)) * (1 + 0.1 * take.wander(0.45, 35))
    flaps = dsp.buzz(take.phase(0.45, hz), 36) * (1 + 0.35 * take.wander(0.45, 50))
    body = take.filter(flaps, dsp.resonances([(240, 3, 1), (560, 3, 0.5), (1300, 2, 0.12)]))
    return take.fade(dsp.saturate(body, 2), 0.004, 0.12)


def _blow(take: Take, hz: float, tau: float) -> Signal:
    layers = (
        0.45 * take.chirp(hz, hz / 2.5, tau),
        1.2 * take.burst(200, 900, tau),
        1.4 * take.burst(900, 4000, tau / 3),
    )
    return dsp.saturate(take.mix(6 * tau, *((0, layer) for layer in layers)), 2)


def punch(take: Take) -> Signal:
    return _blow(take, 190, 0.026)


def run_over(take: Take) -> Signal:
    crunch = take.debris(8, 0.01, 0.12, lambda: 0.4 * take.burst(700, 3000, 0.004))
    return take.mix(0.36, (0, _blow(take, 130, 0.04)), (0.14, 0.65 * _blow(take, 105, 0.035)), *crunch)


def pulled_out(take: Take) -> Signal:
    cloth = take.noise(0.22, 700, 3500) * np.abs(take.wander(0.22, 35)) * take.decay(0.22, 0.09)
    grunt = _cry(take, 0.2, (170, 215, 130), "ue", 1, 0.6)
    return take.mix(0.42, (0, 0.7 * dsp.to_peak(cloth)), (0.07, grunt), (0.28, 0.6 * _blow(take, 120, 0.022)))


def _step(take: Take, hz: float, roll: float) -> Signal:
    """The heel, and `roll` seconds later the sole."""
    heel = (0, 0.25 * take.chirp(170, 110, 0.012)), (0, take.burst(0.6 * hz, 1.8 * hz, 0.011))
    return take.mix(0.1, *heel, (roll, 0.4 * take.burst(hz, 4 * hz, 0.01)))


def step_left(take: Take) -> Signal:
    return _step(take, 1100, 0.035)


def step_right(take: Take) -> Signal:
    return _step(take, 1400, 0.03)


def chant(take: Take) -> Signal:
    """Five men and two women on a wordless tune of eight notes, with a drum and finger cymbals."""
    seconds, notes = 3.2, 8
    beat = seconds / notes
    tune = take.by_city((0, 0, 3, 5, 7, 5, 3, 0), (7, 7, 9, 7, 4, 2, 4, 0), (0, 1, 4, 5, 4, 1, -2, 0))
    frames = take.frames(beat)
    melody = take.filter(np.repeat(131 * 2 ** (np.array(tune) / 12), frames), dsp.low(10))
    choir = np.zeros(len(melody))
    for pitch in (0.99, 0.995, 1, 1.005, 1.01, 1.995, 2.008):
        sung = np.roll(melody, take.frames(take.between(0.003, 0.04))) * (1 + 0.004 * take.wander(seconds, 7))
        choir += dsp.to_rms(dsp.buzz(take.phase(seconds, pitch * sung), int(3400 / (pitch * melody.max()))))
    # The lips close into a hum before each note, which opens on "ah" and "oh" in turn.
    opening = take.contour(beat, (0, 0), (0.15, 1), (0.8, 1), (1, 0))
    shut = np.zeros(frames)
    weights = {"a": (opening, shut), "o": (shut, opening), "m": (0.6 * (1 - opening),) * 2}
    voices = np.sum(
        [
            take.filter(choir, _mouth(vowel, 1), dsp.low(900, 1)) * np.tile(np.concatenate(pair), notes // 2)
            for vowel, pair in weights.items()
        ],
        axis=0,
    )
    drum = take.mix(0.4, (0, take.chirp(170, 85, 0.06)), (0, 0.5 * take.burst(300, 1500, 0.01)))
    cymbals = take.ring((2480, 0.09, 1), (2530, 0.09, 0.7), (3310, 0.05, 0.6))
    band = take.mix(
        seconds,
        *((note * beat, drum) for note in range(notes)),
        *(((note + 0.5) * beat, 0.3 * cymbals) for note in range(1, notes, 2)),
    )
    return take.room(dsp.to_rms(voices) + 1.5 * band, 0.12, 0.35)
