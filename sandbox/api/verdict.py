"""What judging an expectation comes to, and how `check` prints it."""

from dataclasses import dataclass
from typing import NamedTuple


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
