"""Judging an expectation against what was rendered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.api.audio import Audio
from sandbox.api.expectation import Expectation, scanner_words
from sandbox.api.history import ChannelState, listed
from sandbox.api.pitch import STEP_SECONDS, Curve, Pitch
from sandbox.api.selection import WHOLE_MIX
from sandbox.api.takes import Takes
from sandbox.assets.music import STATION_NAMES
from sandbox.engine.music import ON_FOOT_STATION

TREND_SHARE = 1 / 4
"""A trend compares this much of the start of the window with as much of its end."""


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
        first, last = (audio.between(*part).level_db for part in _ends(e))
        finding = _trend(e, first, last, "level", "dB")
        return finding if audio.heard else Finding(finding.expected, False, None)
    low, high = e.value
    passed = low <= audio.level_db <= high
    measured = f"{audio.level_db:.1f} dB" if passed or audio.heard else None
    return Finding(f"is at {low:g} to {high:g} dB", passed, measured)


def _pitch(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    pitch = takes.pitch(e.selection, e.start, e.end)
    if isinstance(e.value, str):
        first, last = (pitch.between(*part).median for part in _ends(e))
        finding = _trend(e, first, last, "pitch", "semitones")
        for (start, end), value in zip(_ends(e), (first, last), strict=True):
            if np.isnan(value):
                return _no_pitch(finding.expected, audio, start, end)
    else:
        low, high = e.value
        expected = f"is {low:+g} to {high:+g} semitones from its dry sample"
        if np.isnan(pitch.median):
            return _no_pitch(expected, audio, e.start, e.end)
        finding = Finding(expected, low <= pitch.median <= high, f"{pitch.median:+z.2f} semitones")
    return _naming(finding, e, pitch)


def _no_pitch(expected: str, audio: Audio, start: float, end: float) -> Finding:
    cause = f"no pitch from {start:g} to {end:g} s, where its sample is not heard for a whole step (43 ms)"
    return Finding(expected, False, cause if audio.heard else None)


def _naming(finding: Finding, e: Expectation, pitch: Pitch) -> Finding:
    if len(e.selection.sounds) == 1:
        return finding
    return finding._replace(measured=f"{finding.measured}, in {pitch.sound}")


def _ends(e: Expectation) -> tuple[tuple[float, float], tuple[float, float]]:
    part = (e.end - e.start) * TREND_SHARE
    return (e.start, e.start + part), (e.end - part, e.end)


def _trend(e: Expectation, first: float, last: float, what: str, unit: str) -> Finding:
    change = last - first
    measured = f"{change:+z.2f} {unit}, from {first:z.1f} to {last:z.1f}"
    if e.value == "steady":
        return Finding(f"keeps its {what} within {_amount(e.by, unit)}", abs(change) <= e.by, measured)
    passed = (change if e.value == "rises" else -change) >= e.by
    return Finding(f"{e.value} in {what} by at least {_amount(e.by, unit)}", passed, measured)


def _amount(value: float, unit: str) -> str:
    return f"{value:g} {unit.removesuffix('s') if value == 1 else unit}"


def _side(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    side, balance = audio.side, audio.balance_db
    louder = f"the {'right' if balance > 0 else 'left'} is louder by {abs(balance):.1f} dB"
    measured = louder if round(balance, 1) else "both sides are as loud"
    expected = "is in the centre" if e.value == "centre" else f"is on the {e.value}"
    return Finding(expected, side == e.value, measured if side else None)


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
    """The history of the steps in which the stem can be heard."""
    return [
        state
        for state in takes.history(e.selection, e.start, e.end)
        if audio.between(state.seconds, min(state.seconds + STEP_SECONDS, e.end)).heard
    ]


def _clipping(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    times = audio.clipped
    measured = _counted(times, "clipped frame") if len(times) else f"the peak is {audio.peak_db:.1f} dB"
    return Finding("clips" if e.value else "does not clip", bool(len(times)) == e.value, measured)


def _clicks(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    times = audio.clicks
    measured = _counted(times, "click") if len(times) else "none"
    return Finding("clicks" if e.value else "has no clicks", bool(len(times)) == e.value, measured)


def _counted(times: Curve, what: str) -> str:
    return f"{len(times):,} {what}{'s, the first' if len(times) > 1 else ''} at {times[0]:.3f} s"


def _max_peak(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    measured = f"{audio.peak_db:.2f} dB at {audio.peak_at:.2f} s"
    return Finding(f"peaks at {e.value:g} dB or less", audio.peak_db <= e.value, measured)


def _max_level_jump(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = f"changes level by at most {e.value:g} dB a step"
    starts = sorted({state.seconds for state in takes.history(WHOLE_MIX, e.start, e.end)})
    if not audio.heard:
        return Finding(expected, False, None)
    if len(starts) < 3:
        return Finding(expected, False, "it does not play for two whole steps")
    levels = [audio.between(*step).level_db for step in pairwise(starts)]
    return _largest_jump(e, expected, np.array(starts[1:-1]), np.diff(levels), "dB")


def _max_pitch_jump(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected = f"changes pitch by at most {_amount(e.value, 'semitones')} a step"
    pitch = takes.pitch(e.selection, e.start, e.end)
    if len(pitch.seconds) < 2:
        return _no_pitch(expected, audio, e.start, e.end)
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
