"""Claims about how level, pitch and side go through a window."""

from itertools import pairwise

import numpy as np

from sandbox.api.audio import CENTRE_DB, HEARD_DB, Audio
from sandbox.api.expectation import LEAST_CHANGE, SHORTEST_COURSE_SECONDS, SHORTEST_SECONDS, Expectation
from sandbox.api.pitch import STEP_SECONDS, Curve, Pitch
from sandbox.api.takes import Takes
from sandbox.api.verdict import Finding

PARTS = 4
"""A window is measured in quarters, since an average hides a sound that goes there and back."""
FAINT_DB = 20
"""A quarter this far under the loudest is an echo or a tail, and has no say in the side."""


def judge_level(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    if isinstance(e.value, str):
        if not audio.heard:
            return Finding(_trend_text(e, "dB"), False, None)
        # A sound that merely starts late has not risen, but neither has it been steady.
        part = audio if e.value == "steady" else _heard_part(audio)
        finding = _trend(e, [quarter.level_db for quarter in _quarters(part)], "dB")
        return _noting_span(finding, e, part.start, part.end)
    low, high = e.value
    passed = low <= audio.level_db <= high
    measured = f"{audio.level_db:.1f} dB" if passed or audio.heard else None
    return Finding(f"is at {low:g} to {high:g} dB", passed, measured)


def judge_pitch(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    pitch, is_trend = takes.pitch(e.selection, e.start, e.end), isinstance(e.value, str)
    if is_trend:
        expected = _trend_text(e, "semitones")
    else:
        expected = "is {:+g} to {:+g} semitones from its dry sample".format(*e.value)
    if len(pitch.seconds) < (2 if is_trend else 1):
        return _no_pitch(expected, audio)
    medians = [float(np.median(part)) for part in np.array_split(pitch.semitones, PARTS) if len(part)]
    if is_trend:
        finding = _trend(e, medians, "semitones")
    else:
        passed = e.value[0] <= min(medians) and max(medians) <= e.value[1]
        ends = dict.fromkeys(f"{end(medians):+z.2f}" for end in (min, max))
        finding = Finding(expected, passed, f"{' to '.join(ends)} semitones")
    first, last = pitch.seconds[0] - STEP_SECONDS / 2, pitch.seconds[-1] + STEP_SECONDS / 2
    return _noting_span(_naming(finding, e, pitch), e, first, last)


def judge_side(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = "is in the centre" if e.value == "centre" else f"is on the {e.value}"
    if not audio.heard:
        return Finding(expected, False, None)
    if audio.side != e.value:
        near = f", and up to {CENTRE_DB} dB is the centre" if audio.side == "centre" else ""
        return Finding(expected, False, _balance(audio) + near)
    quarters = _quarters(audio) if round(e.end - e.start, 6) >= SHORTEST_COURSE_SECONDS else [audio]
    floor = max(quarter.level_db for quarter in quarters) - FAINT_DB
    for part in quarters:
        if part.level_db > floor and part.side not in (e.value, "centre", None):
            return Finding(expected, False, f"from {part.start:.2f} to {part.end:.2f} s {_balance(part)}")
    return Finding(expected, True, _balance(audio))


def judge_max_level_jump(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = f"changes level by at most {e.value:g} dB a step"
    if not audio.heard:
        return Finding(expected, False, None)
    starts = [time for time in takes.mix.step_times if e.start <= time <= e.end]
    levels = [max(audio.between(*step).level_db, HEARD_DB) for step in pairwise(starts)]
    return _largest_jump(e, expected, np.array(starts[1:-1]), np.diff(levels), "dB")


def judge_max_pitch_jump(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = f"changes pitch by at most {_amount(e.value, 'semitones')} a step"
    pitch = takes.pitch(e.selection, e.start, e.end)
    if len(pitch.seconds) < 2:
        return _no_pitch(expected, audio)
    jumps = np.diff(pitch.semitones) / np.maximum(np.rint(np.diff(pitch.seconds) / STEP_SECONDS), 1)
    times = pitch.seconds[1:] - STEP_SECONDS / 2
    return _naming(_largest_jump(e, expected, times, jumps, "semitones"), e, pitch)


def _heard_part(audio: Audio) -> Audio:
    times, levels = audio.levels(SHORTEST_SECONDS)
    heard, edges = np.flatnonzero(levels > HEARD_DB), [*times, audio.end]
    return audio.between(edges[heard[0]], edges[heard[-1] + 1]) if len(heard) else audio


def _quarters(audio: Audio) -> list[Audio]:
    return [audio.between(*part) for part in pairwise(np.linspace(audio.start, audio.end, PARTS + 1))]


def _trend(e: Expectation, values: list[float], unit: str) -> Finding:
    """A rise may dip on its way: by half of what it gains, or by what would not count as a fall."""
    expected, course = _trend_text(e, unit), ", ".join(f"{value:z.1f}" for value in values)
    if e.value == "steady":
        spread = max(values) - min(values)
        return Finding(expected, spread <= e.by, f"{spread:.2f} {unit} apart ({course})")
    climb = np.array(values) * (1 if e.value == "rises" else -1)
    setback = float((np.maximum.accumulate(climb) - climb).max())
    gain = float(climb[-1] - climb[0])
    enough, turns = gain >= e.by, setback > max(gain / 2, LEAST_CHANGE[e.claim][1])
    measured = f"{values[-1] - values[0]:+z.2f} {unit} ({course})"
    if enough and turns:
        measured += f", but it turns back by {setback:.1f}"
    return Finding(expected, enough and not turns, measured)


def _trend_text(e: Expectation, unit: str) -> str:
    if e.value == "steady":
        return f"keeps its {e.claim} within {_amount(e.by, unit)}"
    return f"{e.value} in {e.claim} by at least {_amount(e.by, unit)}"


def _largest_jump(e: Expectation, expected: str, times: Curve, jumps: Curve, unit: str) -> Finding:
    at = np.abs(jumps).argmax()
    return Finding(expected, bool(abs(jumps[at]) <= e.value), f"{jumps[at]:+.2f} {unit} at {times[at]:.2f} s")


def _balance(audio: Audio) -> str:
    balance = audio.balance_db
    louder = f"the {'right' if balance > 0 else 'left'} is louder by {abs(balance):.1f} dB"
    return louder if round(balance, 1) else "both sides are as loud"


def _no_pitch(expected: str, audio: Audio) -> Finding:
    cause = "no pitch, since its sample is not recognised in enough whole steps (43 ms)"
    return Finding(expected, False, cause if audio.heard else None)


def _naming(finding: Finding, e: Expectation, pitch: Pitch) -> Finding:
    """Says which sound and thing was measured, where the table leaves that open."""
    if len(e.selection.sounds) == 1 and pitch.source == e.selection.source:
        return finding
    return finding._replace(measured=f"{finding.measured}, in {pitch.sound} ({pitch.source})")


def _noting_span(finding: Finding, e: Expectation, start: float, end: float) -> Finding:
    if max(start - e.start, e.end - end) < 2 * STEP_SECONDS:
        return finding
    return finding._replace(measured=f"{finding.measured}, heard from {start:.2f} to {end:.2f} s")


def _amount(value: float, unit: str) -> str:
    return f"{value:g} {unit.removesuffix('s') if value == 1 else unit}"
