"""Claims about what a window holds: sound, a station, words, clipping, clicks and peaks."""

from itertools import groupby

import numpy as np

from sandbox.api.audio import FULL_SCALE, Audio
from sandbox.api.clicks import BLOCK_SECONDS, CONTEXT_SECONDS, find_clicks
from sandbox.api.expectation import Expectation, scanner_words
from sandbox.api.history import ChannelState, listed
from sandbox.api.pitch import STEP_SECONDS, Curve
from sandbox.api.takes import Takes
from sandbox.api.verdict import Finding
from sandbox.assets.music import STATION_NAMES
from sandbox.engine.music import ON_FOOT_STATION


def judge_heard(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    expected, at = "is heard" if e.value else "is silent", audio.heard_at
    if at is None:
        return Finding(expected, not e.value, None if e.value else f"{audio.level_db:.1f} dB")
    measured = f"{audio.level_db:.1f} dB, from {at:.2f} s"
    if not e.value:
        measured += f", playing {listed(s.sound for s in takes.history(e.selection, e.start, e.end))}"
    return Finding(expected, e.value, measured)


def judge_station(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    states = [state for state in _audible(e, takes, audio) if state.channel == "music"]
    measured = listed(f"{state.sound} on {_station_name(state.station)}" for state in states)
    passed = {state.station for state in states} == {e.value}
    return Finding(f"is {_station_name(e.value)}", passed, measured if audio.heard else None)


def judge_says(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    words = {sound: word for word, sound in scanner_words().items()}
    spoken = (words[state.sound] for state in _audible(e, takes, audio) if state.sound in words)
    said = [word for word, _ in groupby(spoken)]
    rest = iter(said)
    passed = all(word in rest for word in e.value)
    return Finding(f'says "{" ".join(e.value)}"', passed, f'"{" ".join(said)}"' if audio.heard else None)


def judge_clipping(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    times = audio.clipped
    measured = _counted(times, "clipped frame") if len(times) else f"the peak is {audio.peak_db:.1f} dB"
    return Finding("clips" if e.value else "does not clip", bool(len(times)) == e.value, measured)


def judge_clicks(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    # Cut off from what surrounds it, any loud sound at the window's edge would stand out.
    played = takes.mix.runner.seconds
    wider = takes.audio(e.selection, max(e.start - CONTEXT_SECONDS, 0), min(e.end + CONTEXT_SECONDS, played))
    frames, least_found = find_clicks(wider.pcm, wider.rate_hz)
    times = wider.start + frames / wider.rate_hz
    times = times[(e.start - BLOCK_SECONDS < times) & (times < e.end)]
    step = f"a step under {least_found / FULL_SCALE:.0%} of full scale" if least_found < FULL_SCALE else "any"
    none = f"none, though {step} could hide in it"
    measured = _counted(times, "click") if len(times) else none
    return Finding("clicks" if e.value else "has no clicks", bool(len(times)) == e.value, measured)


def judge_max_peak(e: Expectation, takes: Takes, audio: Audio) -> Finding:
    measured = f"{audio.peak_db:.2f} dB at {audio.peak_at:.2f} s"
    return Finding(f"peaks at {e.value:g} dB or less", audio.peak_db <= e.value, measured)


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


def _station_name(station: int | None) -> str:
    if station is None or station == ON_FOOT_STATION:
        return "no station"
    return STATION_NAMES[station] if 0 <= station < len(STATION_NAMES) else f"station {station}"


def _counted(times: Curve, what: str) -> str:
    return f"{len(times):,} {what}{'s, the first' if len(times) > 1 else ''} at {times[0]:.3f} s"
