"""Handing each expectation to its judge, and explaining a silence that left nothing to measure."""

from collections.abc import Callable, Sequence

from sandbox.api import content_claims, course_claims
from sandbox.api.audio import Audio
from sandbox.api.expectation import Expectation
from sandbox.api.history import listed
from sandbox.api.selection import WHOLE_MIX
from sandbox.api.takes import Takes
from sandbox.api.verdict import Finding, Verdict

_JUDGES: dict[str, Callable[[Expectation, Takes, Audio], Finding]] = {
    "heard": content_claims.judge_heard,
    "station": content_claims.judge_station,
    "says": content_claims.judge_says,
    "clipping": content_claims.judge_clipping,
    "clicks": content_claims.judge_clicks,
    "max_peak": content_claims.judge_max_peak,
    "level": course_claims.judge_level,
    "pitch": course_claims.judge_pitch,
    "side": course_claims.judge_side,
    "max_level_jump": course_claims.judge_max_level_jump,
    "max_pitch_jump": course_claims.judge_max_pitch_jump,
}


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
    # The scanner's many words would crowd out the rest.
    others = listed(
        s.source if s.source == "scanner" else f"{s.sound} ({s.source})"
        for s in takes.history(WHOLE_MIX, e.start, e.end)
    )
    return f"silence{f' ({listed(reasons)})' if reasons else ''}; playing then: {others}"
