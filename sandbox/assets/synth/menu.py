"""The frontend's 16-bit sounds, all in D major so that quick presses make no discord."""

import numpy as np

from sandbox.assets.synth import dsp
from sandbox.assets.synth.dsp import Signal
from sandbox.assets.synth.signals import chime
from sandbox.assets.synth.take import Event, Take
from sandbox.assets.synth.weapons import latch


def _hz(semitones: float) -> float:
    """Counted from the D above middle C."""
    return dsp.note_hz(62 + semitones)


def _block(take: Take, semitones: int) -> Signal:
    hz = _hz(semitones)
    wood = take.ring((hz, 0.022, 1), (2.76 * hz, 0.008, 0.4), (5.4 * hz, 0.004, 0.15))
    return take.mix(0.14, (0, wood), (0, 0.2 * take.burst(1500, 6000, 0.002)))


def _run(take: Take, semitones: tuple[int, ...], gap: float, tau: float) -> list[Event]:
    return [(step * gap, chime(take, _hz(note), tau)) for step, note in enumerate(semitones)]


def _swish(take: Take, seconds: float, *pitches: float) -> Signal:
    bands = [dsp.resonances([(hz, 3, 1)]) for hz in pitches]
    air = take.sweep(
        take.noise(seconds, 200, 8000), bands, take.contour(seconds, (0, 0), (1, len(bands) - 1))
    )
    return dsp.to_peak(air) * take.contour(seconds, (0, 0.3), (0.4, 1), (1, 0))


def _stereo(take: Take, dry: Signal, pan: Signal) -> Signal:
    """`dry` moved along `pan` (0 left, 1 right), with a room of its own on each side."""
    sides = np.cos(pan * np.pi / 2), np.sin(pan * np.pi / 2)
    return np.stack([take.room(dry * side, 0.05, 0.3) for side in sides], axis=1)


def _sideways(take: Take, semitones: int, side: float) -> Signal:
    dry = take.mix(0.28, (0, _block(take, semitones)), (0, 0.35 * _swish(take, 0.14, 1200, 2200, 3600)))
    return _stereo(take, dry, take.glide(0.28, 0.5, side, 0.02))


def menu_left(take: Take) -> Signal:
    return _sideways(take, 14, 0.08)


def menu_right(take: Take) -> Signal:
    return _sideways(take, 16, 0.92)


def menu_enter(take: Take) -> Signal:
    dry = take.mix(0.7, *_run(take, (0, 7, 12, 16, 19), 0.035, 0.11), (0, take.chirp(150, 73, 0.05)))
    return _stereo(take, dry, 0.5 + 0.35 * take.sine(0.7, 7) * take.decay(0.7, 0.3))


def menu_player(take: Take) -> Signal:
    return take.mix(0.45, (0, _swish(take, 0.16, 600, 1300, 2800)), (0.11, chime(take, _hz(19), 0.06)))


def menu_back(take: Take) -> Signal:
    return take.mix(0.4, *_run(take, (7, 0), 0.07, 0.06))


def menu_constant_music(take: Take) -> Signal:
    return take.mix(0.6, *_run(take, (12, 14, 16, 19, 21, 24), 0.055, 0.05))


def menu_radio_mode(take: Take) -> Signal:
    dial = take.sine(0.2, take.glide(0.2, 2400, _hz(12), 0.05)) + 0.4 * take.noise(0.2, 400, 3500)
    chord = [(0.17, chime(take, _hz(note), 0.08)) for note in (12, 16, 19)]
    return take.mix(0.62, (0, 0.7 * take.fade(dial, 0.004, 0.05)), *chord)


def menu_up(take: Take) -> Signal:
    return _block(take, 19)


def menu_down(take: Take) -> Signal:
    return _block(take, 12)


def _ticks(take: Take, count: int) -> Signal:
    tick = _block(take, 24)
    return take.mix(0.5, *((0.4 * step / count, tick) for step in range(count)))


def menu_text_slow(take: Take) -> Signal:
    return _ticks(take, 3)


def menu_text_normal(take: Take) -> Signal:
    return _ticks(take, 5)


def menu_text_fast(take: Take) -> Signal:
    return _ticks(take, 8)


def menu_type(take: Take) -> Signal:
    return take.mix(
        0.11,
        (0, 0.4 * latch(take, 2600)),
        (0.018, latch(take, 1700)),
        (0.018, 0.5 * take.chirp(300, 190, 0.012)),
    )


def menu_delete(take: Take) -> Signal:
    return take.mix(0.16, (0, latch(take, 900)), (0.01, 0.5 * _swish(take, 0.12, 2800, 1400, 700)))


def menu_volume(take: Take) -> Signal:
    return take.mix(0.45, *_run(take, (0, 12), 0, 0.08))


def _brass(take: Take, seconds: float, *semitones: int) -> Signal:
    """A section whose tone opens with the breath and closes again."""
    players = [
        dsp.saw(take.phase(seconds, _hz(note + detune)), 12) for note in semitones for detune in (-0.06, 0.06)
    ]
    breath = take.glide(seconds, 0, 1, 0.015) * take.glide(seconds, 1, 0.3, 0.25)
    tone = take.sweep(np.sum(players, axis=0), [dsp.low(700), dsp.low(4000)], breath)
    return take.fade(dsp.to_peak(tone), 0.006, seconds / 2)


def menu_exit(take: Take) -> Signal:
    """Two stabs climb to the home chord: flat six, flat seven, one."""
    kick = 0.6 * take.chirp(150, 55, 0.06)
    stabs = (0, _brass(take, 0.16, -16, -4, 0, 3)), (0.18, _brass(take, 0.16, -14, -2, 2, 5))
    home = (0.36, _brass(take, 0.9, -12, 0, 4, 7, 12)), (0.36, 0.2 * take.burst(4000, 9000, 0.18))
    sparkle = [(0.36 + start, 0.2 * note) for start, note in _run(take, (19, 24, 28, 31), 0.06, 0.12)]
    return take.room(take.mix(1.5, *stabs, *home, *sparkle, (0, kick), (0.18, kick), (0.36, kick)), 0.12, 0.3)
