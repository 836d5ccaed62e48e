"""Judging an expectation against what was rendered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.api.audio import FULL_SCALE, HEARD_DB, Audio
from sandbox.api.clicks import BLOCK_SECONDS, CONTEXT_SECONDS, find_clicks
from sandbox.api.expectation import (
    LEAST_CHANGE,
    SHORTEST_COURSE_SECONDS,
    SHORTEST_SECONDS,
    Expectation,
    scanner_words,
)
from sandbox.api.history import ChannelState, listed
from sandbox.api.pitch import STEP_SECONDS, Curve, Pitch
from sandbox.api.selection import WHOLE_MIX
from sandbox.api.takes import Takes
from sandbox.assets.music import STATION_NAMES
from sandbox.engine.music import ON_FOOT_STATION

PARTS = 4
"""A window is also measured in quarters, since an average hides a sound that goes there and back."""
FAINT_DB = 20
"""A quarter this far under the loudest is an echo or a tail, and has no say in the side."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    passed: bool
    place: str
    start: float
    end: float
    subject: str
    expected: str
    measured: str
    note: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        when, note = f"{self.start:g} to {self.end:g} s", f"  ({self.note})" if self.note else ""
        if self.passed:
            return f"ok    {when:<14} {self.subject} {self.expected}: {self.measured}{note}"
        lines = (f"FAIL  {when:<14} {self.subject}{note}", "expected: " + self.expected)
        return "\n        ".join((*lines, "measured: " + self.measured, "at:       " + self.place))


class Finding(NamedTuple):
    expected: str
    passed: bool
    measured: str | None
    """None when there was nothing to measure."""


def judge_all(expectations: Sequence[Expectation], takes: Takes) -> list[Verdict]:
    """Those that apply to the player, in their own order."""
    applicable = [e for e in expectations if takes.mix.driver.name in e.players]
    # With each part's latest window first, its stem is rendered once, and no further than is needed.
    order = sorted(applicable, key=lambda e: (e.selection.source, e.selection.label, -e.end))
    verdicts = {id(expectation): _judge(expectation, takes) for expectation in order}
    return [verdicts[id(expectation)] for expectation in applicable]


def _judge(e: Expectation, takes: Takes) -> Verdict:
    expected, passed, measured = _JUDGES[e.claim](e, takes, takes.audio(e.selection, e.start, e.end))
    return Verdict(
        passed=passed,
        place=f"{e.place}: {e.claim}",
        start=e.start,
        end=e.end,
        subject=e.selection.label,
        expected=expected,
        measured=measured or _explain_silence(e, takes),
        note=e.note,
    )


def _explain_silence(e: Expectation, takes: Takes) -> str:
    if states := takes.history(e.selection, e.start, e.end):
        volume = max(state.volume for state in states)
        return f"silence, though {listed(s.sound for s in states)} played, at a volume of up to {volume}"
    reasons = takes.reasons_for_silence(e.selection, e.start, e.end)
    others = listed(f"{s.sound} ({s.source})" for s in takes.history(WHOLE_MIX, e.start, e.end))
    return f"silence{f' ({listed(reasons)})' if reasons else ''}; playing then: {others}"


def _heard(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected, at = "is heard" if e.value else "is silent", audio.heard_at
    if at is None:
        return Finding(expected, not e.value, None if e.value else f"{audio.level_db:.1f} dB")
    measured = f"{audio.level_db:.1f} dB, from {at:.2f} s"
    if not e.value:
        measured += f", playing {listed(s.sound for s in takes.history(e.selection, e.start, e.end))}"
    return Finding(expected, e.value, measured)


def _level(e: Expectation, takes: Takes, audio: Audio) -> Finding:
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


def _heard_part(audio: Audio) -> Audio:
    times, levels = audio.levels(SHORTEST_SECONDS)
    heard, edges = np.flatnonzero(levels > HEARD_DB), [*times, audio.end]
    return audio.between(edges[heard[0]], edges[heard[-1] + 1]) if len(heard) else audio


def _quarters(audio: Audio) -> list[Audio]:
    return [audio.between(*part) for part in pairwise(np.linspace(audio.start, audio.end, PARTS + 1))]


def _pitch(e: Expectation, takes: Takes, audio: Audio) -> Finding:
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


def _no_pitch(expected: str, audio: Audio) -> Finding:
    cause = "no pitch, since its sample is not recognised in enough whole steps (43 ms)"
    return Finding(expected, False, cause if audio.heard else None)


def _naming(finding: Finding, e: Expectation, pitch: Pitch) -> Finding:
    """Says which sound and thing was measured, where the table leaves that open."""
    names = [pitch.sound] * (len(e.selection.sounds) != 1)
    names += [pitch.source] * (pitch.source != e.selection.source)
    return finding._replace(measured=f"{finding.measured}, in {' of '.join(names)}") if names else finding


def _noting_span(finding: Finding, e: Expectation, start: float, end: float) -> Finding:
    if max(start - e.start, e.end - end) < 2 * STEP_SECONDS:
        return finding
    return finding._replace(measured=f"{finding.measured}, heard from {start:.2f} to {end:.2f} s")


def _trend_text(e: Expectation, unit: str) -> str:
    if e.value == "steady":
        return f"keeps its {e.claim} within {_amount(e.by, unit)}"
    return f"{e.value} in {e.claim} by at least {_amount(e.by, unit)}"


def _trend(e: Expectation, values: list[float], unit: str) -> Finding:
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


def _amount(value: float, unit: str) -> str:
    return f"{value:g} {unit.removesuffix('s') if value == 1 else unit}"


def _side(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = "is in the centre" if e.value == "centre" else f"is on the {e.value}"
    if not audio.heard:
        return Finding(expected, False, None)
    if audio.side != e.value or e.end - e.start < SHORTEST_COURSE_SECONDS:
        return Finding(expected, audio.side == e.value, _balance(audio))
    quarters = _quarters(audio)
    floor = max(quarter.level_db for quarter in quarters) - FAINT_DB
    for part in quarters:
        if part.level_db > floor and part.side not in (e.value, "centre", None):
            return Finding(expected, False, f"from {part.start:.2f} to {part.end:.2f} s {_balance(part)}")
    return Finding(expected, True, _balance(audio))


def _balance(audio: Audio) -> str:
    balance = audio.balance_db
    louder = f"the {'right' if balance > 0 else 'left'} is louder by {abs(balance):.1f} dB"
    return louder if round(balance, 1) else "both sides are as loud"


def _station(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    states = [state for state in _audible(e, takes, audio) if state.channel == "music"]
    measured = listed(f"{state.sound} on {_station_name(state.station)}" for state in states)
    passed = {state.station for state in states} == {e.value}
    return Finding(f"is {_station_name(e.value)}", passed, measured if audio.heard else None)


def _station_name(station: int | None) -> str:
    if station is None or station == ON_FOOT_STATION:
        return "no station"
    return STATION_NAMES[station] if 0 <= station < len(STATION_NAMES) else f"station {station}"


def _says(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    words = {sound: word for word, sound in scanner_words().items()}
    spoken = [words[state.sound] for state in _audible(e, takes, audio) if state.sound in words]
    said = [word for word, before in zip(spoken, ["", *spoken], strict=False) if word != before]
    rest = iter(said)
    passed = all(word in rest for word in e.value)
    return Finding(f'says "{" ".join(e.value)}"', passed, f'"{" ".join(said)}"' if audio.heard else None)


def _audible(e: Expectation, takes: Takes, audio: Audio) -> list[ChannelState]:
    """The history of the steps in which the stem can be heard, with the one under way at the start."""
    begun = max((time for time in takes.mix.step_times if time <= e.start), default=0)
    return [
        state
        for state in takes.history(e.selection, begun, e.end)
        if audio.between(
            max(state.seconds, e.start), np.clip(state.seconds + STEP_SECONDS, e.start, e.end)
        ).heard
    ]


def _clipping(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    times = audio.clipped
    measured = _counted(times, "clipped frame") if len(times) else f"the peak is {audio.peak_db:.1f} dB"
    return Finding("clips" if e.value else "does not clip", bool(len(times)) == e.value, measured)


def _clicks(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    # Cut off from what surrounds it, any loud sound at the window's edge would stand out.
    played = takes.mix.runner.seconds
    wider = takes.audio(e.selection, max(e.start - CONTEXT_SECONDS, 0), min(e.end + CONTEXT_SECONDS, played))
    frames, least_found = find_clicks(wider.pcm, wider.rate_hz)
    times = wider.start + frames / wider.rate_hz
    times = times[(e.start - BLOCK_SECONDS < times) & (times < e.end)]
    none = f"none, though a step under {min(least_found / FULL_SCALE, 1):.0%} of full scale could hide"
    measured = _counted(times, "click") if len(times) else none
    return Finding("clicks" if e.value else "has no clicks", bool(len(times)) == e.value, measured)


def _counted(times: Curve, what: str) -> str:
    return f"{len(times):,} {what}{'s, the first' if len(times) > 1 else ''} at {times[0]:.3f} s"


def _max_peak(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    measured = f"{audio.peak_db:.2f} dB at {audio.peak_at:.2f} s"
    return Finding(f"peaks at {e.value:g} dB or less", audio.peak_db <= e.value, measured)


def _max_level_jump(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = f"changes level by at most {e.value:g} dB a step"
    if not audio.heard:
        return Finding(expected, False, None)
    starts = [time for time in takes.mix.step_times if e.start <= time <= e.end]
    levels = [max(audio.between(*step).level_db, HEARD_DB) for step in pairwise(starts)]
    return _largest_jump(e, expected, np.array(starts[1:-1]), np.diff(levels), "dB")


def _max_pitch_jump(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = f"changes pitch by at most {_amount(e.value, 'semitones')} a step"
    pitch = takes.pitch(e.selection, e.start, e.end)
    if len(pitch.seconds) < 2:
        return _no_pitch(expected, audio)
    jumps = np.diff(pitch.semitones) / np.maximum(np.rint(np.diff(pitch.seconds) / STEP_SECONDS), 1)
    times = pitch.seconds[1:] - STEP_SECONDS / 2
    return _naming(_largest_jump(e, expected, times, jumps, "semitones"), e, pitch)


def _largest_jump(e: Expectation, expected: str, times: Curve, jumps: Curve, unit: str) -> Finding:
    at = np.abs(jumps).argmax()
    return Finding(expected, bool(abs(jumps[at]) <= e.value), f"{jumps[at]:+.2f} {unit} at {times[at]:.2f} s")


_JUDGES: dict[str, Callable[[Expectation, Takes, Audio], Finding]] = {
    "heard": _heard,
    "level": _level,
    "pitch": _pitch,
    "side": _side,
    "station": _station,
    "says": _says,
    "clipping": _clipping,
    "clicks": _clicks,
    "max_peak": _max_peak,
    "max_level_jump": _max_level_jump,
    "max_pitch_jump": _max_pitch_jump,
}
