"""Corners of C's number types, which the conformance traces do not reach."""

import json

import pytest

from sandbox.engine.samples import Sample
from sandbox.errors import TraceError
from sandbox.traces.replay import replay
from tests.engine.rig import ToneData

ENTER, UPDATE, RENDER = {"call": "Audio_EnterGame"}, {"call": "Audio_Update"}, {"render": 100}


@pytest.fixture
def last_report(tmp_path):
    def run(*steps, **tables):
        path = tmp_path / "edge.jsonl"
        lines = [{"trace": 1, "tables": tables}, ENTER, *steps, UPDATE, RENDER]
        path.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
        return list(replay(path, ToneData()))[-1]

    return run


def one_car(**fields):
    return {"world": {"cars": [{"engine_on": 1, **fields}]}}


def loop_rates(report):
    return {loop[1]: loop[2] for loop in report["loops"] if loop}


def test_the_skid_force_is_a_32_bit_float(last_report):
    assert loop_rates(last_report(one_car(skid=12.9999999)))[Sample.SKID] == 8000 + 150 * 13
    assert Sample.SKID not in loop_rates(last_report(one_car(skid=12.99999)))


def test_a_skid_too_big_for_a_32_bit_float_is_refused(last_report):
    with pytest.raises(TraceError, match="line 3: skid of a car"):
        last_report(one_car(skid=1e39))


def test_gear_rates_are_unsigned_and_loop_rates_signed(last_report):
    report = last_report(one_car(airborne=1, damage=60), gear_rates=[2**32 - 100] * 13)
    assert loop_rates(report) == {Sample.FIRST_ENGINE: -300, Sample.DAMAGED_ENGINE: -100}


def test_a_negative_track_number_advances_by_the_remainder_of_c(last_report):
    sequential = {"call": "Music_SetSequential", "args": [True]}
    report = last_report(one_car(), UPDATE, sequential, {"call": "Music_Stop"}, stations=[[-3] * 3] * 9)
    assert report["music"][2] == -2
