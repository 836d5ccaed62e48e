"""Finding the first place where another port's lines differ from ours."""

import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from sandbox.traces.lines import json_lines
from sandbox.traces.replay import Report

ITEM_NAMES = {
    "loops": ("source", "sample", "rate", "volume", "pan"),
    "voices": ("rate", "volume", "pan"),
    "music": ("state", "station", "track", "stream volume", "stream position"),
}
# The CRC comes last, since a difference in the state explains it.
FIELD_ORDER = ("line", "returns", "loops", "voices", "music", "crc")


def first_difference(reports: Iterable[Report], expected: Path) -> tuple[int, str | None]:
    """How many lines agree, and a sentence on the first that does not."""
    agreed = 0
    for ours, numbered in zip_longest(reports, json_lines(expected)):
        if numbered is None:
            return agreed, f"{expected} ends before the report of trace line {ours['line']}"
        number, theirs = numbered
        if ours is None:
            return agreed, f"{expected}: line {number}: the trace has ended, and the file goes on"
        if ours != theirs:
            field, wanted, got = next(_differences(theirs, ours))
            hint = " (the state agrees, so look at the mixer)" if field == "crc" else ""
            place = f"{expected}: line {number} (trace line {ours['line']})"
            return agreed, f"{place}: {field}: expected {_shown(wanted)}, replayed {_shown(got)}{hint}"
        agreed += 1
    return agreed, None


def _differences(theirs: Report, ours: Report) -> Iterator[tuple[str, object, object]]:
    for key in dict.fromkeys([*FIELD_ORDER, *theirs]):
        if (key in theirs) != (key in ours) or theirs.get(key) != ours.get(key):
            yield _narrow(key, ITEM_NAMES.get(key, ()), theirs.get(key), ours.get(key))


def _narrow(field: str, names: tuple[str, ...], wanted: object, got: object) -> tuple[str, object, object]:
    """Follow two unequal values down to the smallest part in which they differ."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key in {**got, **wanted}:
            if wanted.get(key) != got.get(key):
                return _narrow(f"{field}.{key}", names, wanted.get(key), got.get(key))
    elif isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        index = next(index for index in range(len(got)) if wanted[index] != got[index])
        part = f"{field}[{index}]" if field == "loops" else f"{field}.{names[index]}"
        return _narrow(part, names, wanted[index], got[index])
    return field, wanted, got


def _shown(value: object) -> str:
    return "nothing" if value is None else json.dumps(value)[:200]
